"""Choking and squeezing a held foe."""

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import TAKEDOWN, Option
from rollunder.engine.resolve import injury
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.wound import Wound
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import CRUSHING, NECK
from rollunder.engine.state.marks import FLAG
from rollunder.engine.state.part import Part
from rollunder.engine.state.weapon import Weapon, bare
from rollunder.engine.worth import wounds
from rollunder.engine.worth.appraisal import Appraisal
from rollunder.engine.worth.scale import (
    UNWISE,
)
from rollunder.model.attack import Attack
from rollunder.model.character import Character
from rollunder.model.damage import Damage
from rollunder.model.training import has_hands
from rollunder.packs.core.close_combat.grapple import (
    CHOKE_HOLD,
    FollowUp,
    grapple_of,
    implied_grapple,
)
from rollunder.packs.core.close_combat.unarmed import has_attack, with_attack
from rollunder.packs.core.close_combat.wrestling import (
    FOR_CHOKING,
    FOR_RESISTING_A_CHOKE,
    FOR_RESISTING_A_SQUEEZE,
    FOR_SQUEEZING,
    resisting_roll,
    strength_roll,
    usual_margin,
)
from rollunder.packs.core.harm.hit_points import tire


def pressure(name: str) -> Weapon:
    """Return a weapon for crushing damage that a contest deals."""
    return bare(Attack(name, 0, Damage(0, 0, "cr"), hands=0))


def crush_worth(victim: Fighter, part: Part, lead: i64) -> float:
    """Return the worth of a second's choking, with a level so much the higher."""
    harm = usual_margin(lead - part.dr[CRUSHING]) * (1.5 if part.acts_as == NECK else 1.0)
    breath = 0.0 if victim.max_fp == 0 else min(1.0, harm) * 0.5 / float(victim.max_fp)
    return min(1.0, wounds.of_injury(victim, harm) + breath)


class _Crush(FollowUp):
    """A Quick Contest whose margin is damage to the part that is held."""

    def __init__(self, fight: Fight, key: str, label: str) -> None:
        super().__init__(key, label, TAKEDOWN)
        self.weapon = pressure(key)
        self.grapple = grapple_of(fight)
        self.arms = [has_hands(each.character) for each in fight.fighters]

    def own_roll(self, fight: Fight, fighter: Fighter) -> Roll:
        raise NotImplementedError

    def other_roll(self, fight: Fight, victim: Fighter) -> Roll:
        raise NotImplementedError

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        fighter = action.fighter
        victim = fighter.target
        lead = fight.contest(self.own_roll(fight, fighter), self.other_roll(fight, victim))
        fighter.attacked = True
        if lead <= 0:
            fight.tell("withstands", victim)
            return
        wound = Wound(victim, self.grapple.part_held(fighter, victim), self.weapon, None)
        wound.adds = lead
        injury.deal(fight, wound)
        choking = fight.find(Choking)
        if wound.injury > 0 and choking is not None:
            choking.stifle(fight, fighter, victim)

    @override
    def worth(self, view: Appraisal, action: Action) -> float:
        fight, fighter, foe = view.fight, view.fighter, view.foe
        if fighter.holding is not foe or not self.allowed(fight, action):
            return UNWISE
        lead = self.own_roll(fight, fighter).level - self.other_roll(fight, foe).level
        return crush_worth(foe, self.grapple.part_held(fighter, foe), lead)


class _Choke(_Crush):
    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        fighter = action.fighter
        if not super().allowed(fight, action) or not self.arms[fighter.index]:
            return False
        return self.grapple.part_held(fighter, action.target).kind == NECK

    @override
    def own_roll(self, fight: Fight, fighter: Fighter) -> Roll:
        roll = strength_roll(fight, fighter, FOR_CHOKING)
        roll.add(-5 if fighter.grip < 2 else 0, "one hand")
        roll.add(3 if fighter.marks[self.grapple.hold] == CHOKE_HOLD else 0, "Choke Hold")
        return roll

    @override
    def other_roll(self, fight: Fight, victim: Fighter) -> Roll:
        return resisting_roll(fight, victim, FOR_RESISTING_A_CHOKE)

    @override
    def promise(self, fight: Fight, holder: Fighter, victim: Fighter, part: Part) -> float:
        if part.kind != NECK or not self.arms[holder.index]:
            return 0.0
        own = strength_roll(fight, holder, FOR_CHOKING)
        return crush_worth(victim, part, own.level - self.other_roll(fight, victim).level)


class Choking(Rule):
    id = "core.choking"
    summary = (
        "Crush a held neck by the margin of a Quick Contest of ST against ST or HT, at -5 with one "
        "hand. Once hurt so, the victim loses 1 FP a second until it is free."
    )
    source = "B370, B436"
    needs = ("core.grapple",)
    traits = ("Doesn't Breathe",)
    phrases = {"withstands": "{actor} withstands it.", "stifled": "{actor} cannot breathe."}

    @override
    def prepare(self, fight: Fight) -> None:
        self.stifling = fight.claim_mark(name="stifling", kind=FLAG)
        grapple_of(fight).of_a_hold.append(self.stifling)
        self.breathless = fight.trait_levels("Doesn't Breathe")

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [_Choke(fight, "choke", "Choke")]

    def breathes(self, victim: Fighter) -> bool:
        return victim.max_fp > 0 and self.breathless[victim.index] == 0

    def stifle(self, fight: Fight, holder: Fighter, victim: Fighter) -> None:
        if holder.holding is victim and holder.marks[self.stifling] == 0 and self.breathes(victim):
            holder.marks[self.stifling] = 1
            fight.tell("stifled", victim)

    @override
    def turn_ended(self, fight: Fight, fighter: Fighter) -> None:
        if fighter.holders > 0:
            for foe in fight.foes[fighter.side]:
                if foe.holding is fighter and foe.marks[self.stifling] > 0:
                    tire(fight, fighter, 1)
                    return


class _Squeeze(_Crush):
    def __init__(self, fight: Fight) -> None:
        super().__init__(fight, "squeeze", "Squeeze")
        self.coils = fight.trait_levels("Constriction Attack")

    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        fighter, victim = action.fighter, action.target
        if not super().allowed(fight, action):
            return False
        if self.grapple.part_held(fighter, victim) is not victim.torso:
            return False
        if self.coils[fighter.index] > 0:
            return fighter.sm >= victim.sm
        return self.arms[fighter.index] and fighter.grip == 2 and fighter.sm > victim.sm

    @override
    def own_roll(self, fight: Fight, fighter: Fighter) -> Roll:
        roll = strength_roll(fight, fighter, FOR_SQUEEZING)
        roll.add(0 if self.coils[fighter.index] > 0 else -5, "bear hug")
        return roll

    @override
    def other_roll(self, fight: Fight, victim: Fighter) -> Roll:
        return resisting_roll(fight, victim, FOR_RESISTING_A_SQUEEZE)

    @override
    def promise(self, fight: Fight, holder: Fighter, victim: Fighter, part: Part) -> float:
        coils = self.coils[holder.index] > 0 and holder.sm >= victim.sm
        if part is not victim.torso or not (
            coils or (self.arms[holder.index] and holder.sm > victim.sm)
        ):
            return 0.0
        lead = self.own_roll(fight, holder).level - self.other_roll(fight, victim).level
        return crush_worth(victim, part, lead)


class Squeezing(Rule):
    id = "core.squeezing"
    formerly = ("size.squeezing",)
    summary = (
        "Choke a held foe's torso: with Constriction Attack if no smaller, or at -5 if larger."
    )
    source = "B43, B370"
    needs = ("core.grapple", "core.choking")
    traits = ("Constriction Attack",)

    @override
    def adapt(self, character: Character) -> Character:
        """A constrictor takes hold with its body, and needs no hands."""
        if not character.trait("Constriction Attack") or has_attack(character, "grapple"):
            return character
        return with_attack(character, implied_grapple(character))

    @override
    def prepare(self, fight: Fight) -> None:
        alike = len({int(each.sm) for each in fight.profiles}) == 1
        self.idle = alike and not any(fight.trait_levels("Constriction Attack"))

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [_Squeeze(fight)]
