"""Taking hold of a foe, and keeping it."""

from dataclasses import replace
from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import TAKEDOWN, Maneuver, Style
from rollunder.engine.field.path import Path
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.resolve.wound import Wound
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import (
    ARM,
    FACE,
    HAND,
    IN_HAND,
    NECK,
    NONE,
)
from rollunder.engine.state.part import Part
from rollunder.engine.state.weapon import HitEffect, Weapon
from rollunder.engine.worth.appraisal import Appraisal
from rollunder.engine.worth.scale import (
    to_win,
)
from rollunder.model.attack import Attack
from rollunder.model.character import Character
from rollunder.model.training import GRAPPLING, has_hands, with_bare_parry
from rollunder.packs.core.close_combat.collisions import give_effect
from rollunder.packs.core.close_combat.unarmed import best_skill, has_attack, with_attack

# What a hold has been made into.
PIN: Final = 1
ARM_LOCK: Final = 2
CHOKE_HOLD: Final = 3
WEAPON_GRAB: Final = 4

_ANY_HOLD: Final = 0.2
"""Its worth to a bot that has settled on a grapple, and is choosing where."""


def seize(
    fight: Fight, holder: Fighter, victim: Fighter, hands: i64, part: Part | None = None
) -> None:
    """Take hold of a part of a foe; with none, of its torso."""
    grapple = fight.find(Grapple)
    if grapple is None or not (victim.fighting and holder.fighting):
        return
    if holder.holding is not victim:
        release(fight, holder)
        holder.holding = victim
        victim.holders += 1
    elif part is None:
        return
    holder.grip = hands
    grapple.forget(holder)
    if part is None or part is victim.torso:
        fight.tell("seize", holder, other=victim)
    else:
        holder.marks[grapple.part] = part.index + 1
        fight.tell("seize-part", holder, what=part.name, other=victim)


def release(fight: Fight, holder: Fighter) -> None:
    victim = holder.holding
    if victim is not None:
        holder.holding = None
        holder.grip = 0
        victim.holders -= 1
        grapple_of(fight).forget(holder)
        if victim.fighting and holder.fighting:
            fight.tell("release", holder, other=victim)


def holders_of(fight: Fight, victim: Fighter) -> list[Fighter]:
    return [foe for foe in fight.foes[victim.side] if foe.holding is victim]


def free(fight: Fight, victim: Fighter) -> None:
    """End every hold on a fighter."""
    if victim.holders > 0:
        for holder in holders_of(fight, victim):
            release(fight, holder)


def free_hands(fighter: Fighter) -> i64:
    """Count the working hands that have no weapon or shield in them."""
    hands = int(fighter.main_hand) + int(fighter.off_hand)
    if fighter.held is not None:
        hands -= fighter.held.hands
    beside = any(item.off_hand and item.place == IN_HAND for item in fighter.items)
    if fighter.off_hand and (beside or fighter.block != NONE):
        hands -= 1
    return max(0, hands)


def haul(fight: Fight, hauled: Fighter, to: Fighter) -> None:
    """Bring one of a grappling pair back into close combat with the other."""
    if fight.field.yards(hauled, to) > 0:
        fight.field.join(hauled, to)


def implied_grapple(character: Character) -> Attack:
    """Return the hold of one whose sheet lists none."""
    skill, level = best_skill(character, *GRAPPLING)
    tags = frozenset({"grapple", "implied"})
    return Attack("Grapple", level, None, skill=skill, hands=0, reach=(0, 0), tags=tags)


def seconds_held(holder: Fighter, victim: Fighter) -> float:
    """Return roughly how long a two-handed hold is of use."""
    return min(4.0, 1.0 / to_win(victim.st - holder.st - 5))


class HoldStyle(Style):
    """A way to grapple that ends in a hold of its own."""

    def take(self, fight: Fight, strike: Strike) -> None:
        raise NotImplementedError


class _Seize(HitEffect):
    def __init__(self, fight: Fight, rule: "Grapple") -> None:
        self.rule = rule
        self.wrestles = [
            each.iq >= 6 or each.character.trait("Constriction Attack") > 0
            for each in fight.profiles
        ]
        """An animal does not think of it, unless that is how it kills."""

    @override
    def land(self, fight: Fight, strike: Strike) -> None:
        holder, style = strike.attacker, strike.style
        if isinstance(style, HoldStyle):
            style.take(fight, strike)
        else:
            seize(fight, holder, strike.target, max(1, free_hands(holder)), strike.part)

    @override
    def worth(self, fight: Fight, strike: Strike) -> float:
        most = 0.0
        for maneuver in fight.menu.by_role[TAKEDOWN]:
            if isinstance(maneuver, FollowUp):
                most = max(
                    most, maneuver.promise(fight, strike.attacker, strike.target, strike.part)
                )
        return _ANY_HOLD + most

    @override
    def moment(self, view: Appraisal, ploy: Weapon) -> float:
        """A hold takes a long weapon out of the fight, and opens ways to do harm."""
        fighter, foe = view.fighter, view.foe
        if view.yards > 1 or fighter.held is not None or foe.holders > 0:
            return 0.0
        if not self.wrestles[fighter.profile]:
            return 0.0
        for mark in self.rule.contacts:
            if fighter.has_marked(mark, foe):
                return 0.0
        most = 0.0
        for opening in view.matchups.prospect(view.fight, fighter, ploy, foe).openings:
            if opening.craft <= view.craft and ploy.level + opening.penalty // 2 >= opening.least:
                most = max(most, opening.worth - _ANY_HOLD)
        gain = max(0.0, most - view.rate)
        armed = foe.held is not None and (foe.weapon.nearest > 0 or foe.weapon.hands == 2)
        if view.cunning and (armed or (foe.held is not None and foe.weapon.ranged)):
            gain += 0.6 * view.stake * view.foes_rate
        return gain * seconds_held(fighter, foe)


class FollowUp(Maneuver):
    """A move that builds on a hold."""

    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        return action.fighter.holding is action.target

    def promise(self, fight: Fight, holder: Fighter, victim: Fighter, part: Part) -> float:
        """Return the harm that it would do each second, with both hands on a part."""
        return 0.0


class Grapple(Rule):
    id = "core.grapple"
    summary = "Grapple: a close attack with DX or a grappling skill that takes hold of the foe."
    source = "B370; Zombies 3.2"
    reads_skills = ("Judo", "Sumo Wrestling")
    phrases = {
        "seize": "{actor} has hold of {other}.",
        "seize-part": "{actor} has hold of {other}'s {what}.",
        "release": "{actor} loses hold of {other}.",
        "drags": "{actor} drags {other} along.",
    }

    @override
    def adapt(self, character: Character) -> Character:
        if has_attack(character, "grapple") or not has_hands(character):
            # A hold is taken in close combat, whatever reach a file gives it.
            attacks = tuple(
                replace(each, reach=(0, 0)) if each.tags & {"grapple", "holds"} else each
                for each in character.attacks
            )
            return replace(character, attacks=attacks)
        hold = implied_grapple(character)
        # A sheet prints its punch's Parry from the striking skills alone, and that stands.
        printed = max([e.parry or 0 for e in character.attacks if "punch" in e.tags], default=0)
        trained = with_bare_parry(character, hold)
        skill = trained.parry_skill or hold.skill
        better = skill in GRAPPLING and 0 < printed < (trained.parry or 0)
        return with_attack(character, trained if better and character.bare_parry is None else hold)

    @override
    def prepare(self, fight: Fight) -> None:
        give_effect(fight, "grapple", _Seize(fight, self))
        self.part = fight.claim_mark(name="part")
        """One more than the index of the part that a holder has; 0 for the torso."""
        self.hold = fight.claim_mark(name="hold")
        self.next_try = fight.claim_mark(name="next try")
        """The second in which one who is pinned may next struggle."""
        self.of_a_hold: list[i64] = [self.part, self.hold]
        """A holder's marks that end with its hold. Other rules add theirs."""
        self.contacts: list[i64] = []
        """Other rules' marks of a foe who is already as open to a throw or a lock as if held."""

    def forget(self, holder: Fighter) -> None:
        for mark in self.of_a_hold:
            holder.marks[mark] = 0

    def part_held(self, holder: Fighter, victim: Fighter) -> Part:
        place = holder.marks[self.part]
        return victim.torso if place == 0 else victim.parts[place - 1]

    def pinned(self, fight: Fight, victim: Fighter) -> bool:
        if victim.holders > 0:
            for foe in fight.foes[victim.side]:
                if foe.holding is victim and foe.marks[self.hold] == PIN:
                    return True
        return False

    @override
    def bars_weapon(self, fight: Fight, fighter: Fighter, weapon: Weapon, foe: Fighter) -> bool:
        if fighter.holding is None:
            return False
        if weapon.bite or weapon.kick or (weapon.hands == 0 and weapon.ranged):
            return False
        # Hands that hold a foe can do nothing else, and jaws that hold one leave the claws free.
        return not weapon.harms or weapon.hands == 2 or (fighter.grip == 2 and weapon.hands > 0)

    @override
    def target_changed(self, fight: Fight, fighter: Fighter) -> None:
        release(fight, fighter)

    @override
    def moved(self, fight: Fight, path: Path) -> None:
        mover = path.fighter
        if path.distance > 0.0:
            release(fight, mover)
            if path.forced:
                free(fight, mover)
            elif mover.holders > 0:
                for holder in holders_of(fight, mover):
                    haul(fight, holder, mover)
                    fight.tell("drags", mover, other=holder)

    @override
    def condition_changed(self, fight: Fight, fighter: Fighter) -> None:
        if not fighter.fighting:
            release(fight, fighter)
            free(fight, fighter)

    @override
    def wounded(self, fight: Fight, wound: Wound) -> None:
        holder = wound.victim
        if wound.crippling and holder.grip > 0 and wound.part.kind in (ARM, HAND):
            holder.grip -= 1
            if holder.grip == 0:
                release(fight, holder)


def grapple_of(fight: Fight) -> Grapple:
    """Return the rule, for one that needs it or has found a hold."""
    grapple = fight.find(Grapple)
    assert grapple is not None
    return grapple


class GrapplingParts(Rule):
    id = "core.grappling-parts"
    summary = "Grapple the neck, the head or a limb, at half its penalty to hit."
    source = "B370"
    needs = ("core.grapple",)

    def may_hold(self, part: Part) -> bool:
        return part.limb or part.kind in (NECK, FACE)
