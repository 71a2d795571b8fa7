"""Attacks that trained grapplers have: what they share, and those that throw a foe."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64
from typing_extensions import override

from rollunder.dice.success import chance
from rollunder.engine.actions import legality
from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import OTHER, Option
from rollunder.engine.field import movement
from rollunder.engine.resolve import attack, purposes
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import (
    DX,
    HT,
    LYING,
    PARRY,
    STANDING,
)
from rollunder.engine.state.marks import FIGHTER
from rollunder.engine.state.part import Part
from rollunder.engine.state.weapon import HitEffect, Weapon, bare
from rollunder.engine.worth.appraisal import Appraisal
from rollunder.engine.worth.scale import (
    CUNNING,
    UNWISE,
    to_land,
    to_win,
)
from rollunder.model.attack import Attack
from rollunder.packs.core.close_combat.grapple import FollowUp, free_hands, grapple_of, release
from rollunder.packs.core.close_combat.unarmed import best_skill
from rollunder.packs.core.close_combat.wrestling import better, strength_roll
from rollunder.packs.core.hitting.declaring import choose_style
from rollunder.packs.core.techniques.blows import trained_level
from rollunder.packs.core.techniques.levels import technique

_FOR_A_FALL: Final = "taking a throw"
_FOR_SWEEPING: Final = "sweeping"


def trained_move(
    name: str, level: int, effect: HitEffect, skill: str, tag: str = "grapple"
) -> Weapon:
    """Return a bare-handed attack that is on no sheet."""
    tags = frozenset({tag})
    weapon = bare(Attack(name, level, None, skill=skill, hands=0, reach=(0, 0), tags=tags))
    weapon.effect = effect
    return weapon


class TrainedAttack(FollowUp):
    """A step into close combat and one attack, for those who have a weapon in `moves`."""

    def __init__(self, key: str, label: str, moves: list[Weapon | None], hands: i64) -> None:
        super().__init__(key, label, OTHER)
        self.moves = moves
        """By profile."""
        self.hands = hands
        """Those that must be free."""

    def opening(self, fight: Fight, fighter: Fighter, foe: Fighter) -> bool:
        return True

    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        fighter, foe = action.fighter, action.target
        move = self.moves[fighter.profile]
        if (
            move is None
            or not self.opening(fight, fighter, foe)
            or free_hands(fighter) < self.hands
        ):
            return False
        if fight.field.yards(fighter, foe) > movement.step_allowance(fight, fighter):
            return False
        return foe.z == fighter.z and legality.may_target(
            fight, Strike(fight, fighter, move, foe), self.part(foe)
        )

    def part(self, foe: Fighter) -> Part:
        """Return what it must be able to reach."""
        return foe.torso

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        fighter = action.fighter
        move, foe = self.moves[fighter.profile], fighter.target
        movement.take_distance(fight, fighter, 0, 0, movement.step_allowance(fight, fighter))
        if move is None or fighter.stunned or not (fighter.fighting and foe.fighting):
            return
        strike = Strike(fight, fighter, move, foe)
        if strike.yards == 0:
            choose_style(fight, strike)
            attack.resolve(fight, strike)

    def gain(self, view: Appraisal, move: Weapon) -> float:
        """Return the worth of a hit."""
        raise NotImplementedError

    @override
    def suits(self, fighter: Fighter, weapon: Weapon, craft: i64) -> bool:
        return craft == CUNNING and self.moves[fighter.profile] is not None

    @override
    def worth(self, view: Appraisal, action: Action) -> float:
        if view.yards > 2:
            return UNWISE
        fight, fighter, foe = view.fight, view.fighter, view.foe
        move = self.moves[fighter.profile]
        if move is None or not self.allowed(fight, action):
            return UNWISE
        own = Appraisal(fight, fighter, move, foe, view.matchups, view.manner)
        return to_land(own.level, own.level, own.guard) * self.gain(view, move) - own.prospect.cost


class AfterAParry(Rule):
    """A rule for a move that follows a grapple, or a parry with one of some skills."""

    def skills(self) -> tuple[str, ...]:
        raise NotImplementedError

    @override
    def prepare(self, fight: Fight) -> None:
        self.parried = fight.claim_mark(name="parried", kind=FIGHTER)
        self.levels = vec[i64]([each.character.skill(*self.skills()) for each in fight.profiles])
        self.idle = not any(self.levels)
        if not self.idle:
            grapple_of(fight).contacts.append(self.parried)

    @override
    def concerns(self, fighter: Fighter) -> bool:
        return self.levels[fighter.profile] > 0

    @override
    def defense_rolled(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        """A bare hand parries with its best skill. That counts if this one would have done."""
        target, guard = strike.target, strike.guard
        level = self.levels[target.profile]
        if level == 0 or strike.defense.kind != PARRY or not roll.succeeded or strike.weapon.ranged:
            return
        if guard.punch or guard.grapple:
            used: i64 = target.character.skill(guard.parry_skill, default=target.dx)
            if guard.unarmed and roll.margin >= used // 2 - level // 2:
                target.mark_fighter(self.parried, strike.attacker)

    @override
    def turn_ended(self, fight: Fight, fighter: Fighter) -> None:
        fighter.marks[self.parried] = 0

    def has_contact(self, fighter: Fighter, foe: Fighter) -> bool:
        return fighter.holding is foe or fighter.has_marked(self.parried, foe)


class _Thrown(HitEffect):
    @override
    def land(self, fight: Fight, strike: Strike) -> None:
        thrower, victim = strike.attacker, strike.target
        fight.tell("thrown", thrower, other=victim)
        status.fall(fight, victim)
        release(fight, thrower)
        release(fight, victim)
        if not fight.throw(fight.check(victim, _FOR_A_FALL, HT)).succeeded:
            status.stun(fight, victim)


class _Throw(TrainedAttack):
    def __init__(self, rule: AfterAParry, moves: list[Weapon | None]) -> None:
        super().__init__("judo-throw", "Judo Throw", moves, 1)
        self.rule = rule

    @override
    def opening(self, fight: Fight, fighter: Fighter, foe: Fighter) -> bool:
        return foe.posture != LYING and self.rule.has_contact(fighter, foe)

    @override
    def gain(self, view: Appraisal, move: Weapon) -> float:
        return view.felling() * (2.0 - chance(view.foe.ht))


class JudoThrow(AfterAParry):
    id = "core.judo-throw"
    summary = (
        "On the turn after a Judo parry, or with a hold, attack with Judo to throw the foe down, "
        "stunned unless it makes a HT roll."
    )
    source = "B203"
    needs = ("core.grapple",)
    reads_skills = ("Judo Throw",)
    phrases = {"thrown": "{actor} throws {other}."}

    @override
    def skills(self) -> tuple[str, ...]:
        return ("Judo",)

    @override
    def offer(self, fight: Fight) -> list[Option]:
        moves: list[Weapon | None] = []
        for each in fight.profiles:
            judo = self.levels[each.profile]
            level = trained_level(fight, each.character, ("judo-throw", "throws"), judo, 0, 0)
            moves.append(trained_move("Judo Throw", level, _Thrown(), "Judo") if judo else None)
        return [_Throw(self, moves)]


class _Swept(HitEffect):
    @override
    def land(self, fight: Fight, strike: Strike) -> None:
        sweeper, victim = strike.attacker, strike.target
        skill = fight.skill_check(sweeper, _FOR_SWEEPING, DX, strike.weapon.level, "Sweep")
        own = better(skill, strength_roll(fight, sweeper, _FOR_SWEEPING))
        footing = fight.check(victim, purposes.BALANCE, DX)
        if fight.contest(own, better(footing, strength_roll(fight, victim, purposes.BALANCE))) > 0:
            status.fall(fight, victim)
        else:
            fight.tell("takedown-tied", sweeper, other=victim)


class _Sweep(TrainedAttack):
    @override
    def opening(self, fight: Fight, fighter: Fighter, foe: Fighter) -> bool:
        return foe.posture == STANDING and not fighter.lame

    @override
    def gain(self, view: Appraisal, move: Weapon) -> float:
        foe = view.foe
        return view.felling() * to_win(max(move.level, view.fighter.st) - max(foe.st, foe.dx))


class Sweep(Rule):
    id = "core.sweep"
    summary = (
        "With the Sweep technique, hit and win a Quick Contest of Sweep or ST against ST or DX to "
        "fell a foe."
    )
    source = "B232"
    reads_skills = ("Sweep",)

    @override
    def prepare(self, fight: Fight) -> None:
        self.idle = not any(technique(each.character, ("sweep",)) for each in fight.profiles)

    @override
    def offer(self, fight: Fight) -> list[Option]:
        moves: list[Weapon | None] = []
        for each in fight.profiles:
            sheet = each.character
            skill, base = best_skill(sheet, "Judo", "Karate", "Sumo Wrestling")
            level = trained_level(fight, sheet, ("sweep",), base, -3, 0)
            listed = technique(sheet, ("sweep",)) > 0
            moves.append(trained_move("Sweep", level, _Swept(), skill, "kick") if listed else None)
        return [_Sweep("sweep", "Sweep", moves, 0)]
