"""Postures: what they cost, and changing them."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import OTHER, RISE, Maneuver, Option
from rollunder.engine.field import movement
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import (
    CRAWLING,
    CROUCHING,
    GROIN,
    KNEELING,
    LEG,
    LYING,
    SITTING,
    STANDING,
)
from rollunder.engine.state.marks import FLAG
from rollunder.engine.state.part import Part
from rollunder.engine.worth.appraisal import Appraisal
from rollunder.engine.worth.scale import TRIFLE, UNWISE
from rollunder.model.character import Character
from rollunder.model.encounter import POSTURES
from rollunder.packs.core.hitting.arms import shoots
from rollunder.packs.core.hitting.ranged import at_the_ground

# By posture: standing, crouching, kneeling, sitting, crawling, lying.
_ATTACK: Final = vec[i64]([0, -2, -2, -2, -4, -4])
_DEFENSE: Final = vec[i64]([0, 0, -2, -2, -3, -3])
_THIRDS_OF_MOVE: Final = vec[i64]([3, 2, 1, 0, 1, 0])
_WHEN: Final = ["No", "Now", "After acting"]


def attack_penalty(posture: i64) -> i64:
    return _ATTACK[posture]


def low_profile(target: Fighter, part: Part) -> i64:
    """Return the penalty to hit a part at range for its owner's posture."""
    trunk = part.kind <= GROIN or part.kind == LEG
    return -2 if trunk and target.posture != STANDING else 0


class Posture(Rule):
    id = "core.posture"
    summary = "Low postures hinder melee attacks, defenses and Move, and are -2 to hit at range."
    source = "B551"

    @override
    def melee_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        posture = strike.attacker.posture
        if posture != STANDING:
            roll.add(_ATTACK[posture], POSTURES[posture])

    @override
    def ranged_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        if strike.target.posture != STANDING and not at_the_ground(strike):
            roll.add(low_profile(strike.target, strike.part), "low target")

    @override
    def defense_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        posture = strike.target.posture
        if posture != STANDING:
            roll.add(_DEFENSE[posture], POSTURES[posture])

    @override
    def move_modifier(self, fight: Fight, fighter: Fighter, move: i64) -> i64:
        if fighter.posture == STANDING or move == 0:
            return move
        if fighter.posture == SITTING:
            return 0
        slowed = move * _THIRDS_OF_MOVE[fighter.posture] // 3
        return slowed if slowed > 1 else 1


class Crouching(Rule):
    id = "core.crouching"
    summary = (
        "Crouching is free as a turn starts, or at its end after no more than a step. Rising from "
        "a crouch is free."
    )
    source = "B368"

    @override
    def prepare(self, fight: Fight) -> None:
        self.afterward = fight.claim_mark(name="afterward", kind=FLAG)
        # A crouch is of use only under fire.
        self.idle = not any(
            each.start_posture == CROUCHING or shoots(each) for each in fight.fighters
        )

    @override
    def weapon_chosen(self, fight: Fight, fighter: Fighter) -> None:
        if fighter.posture > CROUCHING or fighter.aloft > 0 or fight.field.is_paired(fighter):
            return
        if fighter.posture == CROUCHING:
            if fight.confirm(fighter, "Rise from the crouch?", not _in_a_firefight(fight, fighter)):
                status.set_posture(fight, fighter, STANDING)
            return
        when = fight.pick(fighter, "Crouch?", _WHEN, 2 if _in_a_firefight(fight, fighter) else 0)
        if when == 1:
            status.set_posture(fight, fighter, CROUCHING)
        elif when == 2:
            fighter.marks[self.afterward] = 1

    @override
    def turn_ended(self, fight: Fight, fighter: Fighter) -> None:
        if fighter.marks[self.afterward] != 0:
            fighter.marks[self.afterward] = 0
            able = fighter.posture == STANDING and not fighter.stunned and fighter.aloft == 0
            if able and fighter.moved <= movement.step_allowance(fight, fighter):
                status.set_posture(fight, fighter, CROUCHING)


def _in_a_firefight(fight: Fight, fighter: Fighter) -> bool:
    """Say whether a crouch costs nothing: it is trading shots, and nobody is upon it."""
    return fighter.weapon.ranged and fighter.target.weapon.ranged and _at_leisure(fight, fighter)


def _at_leisure(fight: Fight, fighter: Fighter) -> bool:
    foe, weapon = fighter.target, fighter.weapon
    if not weapon.reaches(fight.field.yards(fighter, foe)):
        return False
    view = fighter.tactic.view(fight, fighter, weapon, foe)
    if view is None or not view.cunning or weapon.thrown or fighter.z > 0.0:
        return False
    nearest = fight.nearest_foe(fighter)
    return fight.field.yards(fighter, nearest) > (2 if nearest.weapon.ranged else nearest.move + 2)


def _is_legless(sheet: Character) -> bool:
    return any(each.name.startswith("No Legs") for each in sheet.traits)


class _Change(Maneuver):
    def __init__(self, fight: Fight, posture: i64, role: i64) -> None:
        super().__init__(
            f"change-posture-{POSTURES[posture]}", f"Change Posture ({POSTURES[posture]})", role
        )
        self.posture = posture
        self.legless = [_is_legless(each.character) for each in fight.profiles]
        crouching = fight.find(Crouching)
        self.crouch_is_free = crouching is not None and not crouching.idle

    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        fighter = action.fighter
        if fighter.posture == self.posture or (fighter.lame and self.posture <= KNEELING):
            return False
        if self.crouch_is_free and self.posture == CROUCHING and fighter.posture == STANDING:
            return False
        if self.legless[fighter.profile]:
            return self.posture in (STANDING, LYING)
        return fighter.posture != LYING or self.posture >= KNEELING

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        status.set_posture(fight, action.fighter, self.posture)


class _Rise(_Change):
    """Kneeling and standing up, which are the only changes that a bot weighs."""

    @override
    def worth(self, view: Appraisal, action: Action) -> float:
        fighter, weapon = view.fighter, view.weapon
        if self.posture == KNEELING and fighter.posture <= KNEELING:
            return UNWISE
        if self.crouch_is_free and fighter.posture == CROUCHING:
            return UNWISE
        if weapon.ranged and view.short <= 0:
            # A shot is as good from the ground, until a foe comes near or the range must be closed.
            near = not view.foe.weapon.ranged and view.yards <= 2 * view.foe.move
            if near and fighter.posture == LYING:
                return 1.5 * view.best_rate
            return 3.0 * TRIFLE if view.fair_shot else 0.25 * view.best_rate
        if fighter.posture <= KNEELING and view.short <= 0 and weapon.ready:
            return 3.0 * TRIFLE  # It can stand as the step of a blow.
        return 1.3 * view.rate * (1.0 if self.posture == STANDING else 0.99)


class ChangePosture(Rule):
    id = "core.change-posture"
    summary = "Change Posture takes a turn; from lying to standing takes two, or one with No Legs."
    source = "B364; our ruling"

    @override
    def offer(self, fight: Fight) -> list[Option]:
        options: list[Option] = [_Rise(fight, KNEELING, RISE), _Rise(fight, STANDING, RISE)]
        options += [
            _Change(fight, posture, OTHER) for posture in (CROUCHING, SITTING, CRAWLING, LYING)
        ]
        return options
