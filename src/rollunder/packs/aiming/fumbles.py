"""A critical failure to aim: the plain result, and the table."""

from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.resolve import attack
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import DODGE, PER
from rollunder.engine.state.marks import FLAG
from rollunder.engine.state.weapon import Weapon
from rollunder.packs.aiming.advice import can_shoot
from rollunder.packs.aiming.attempt import ALL_OUT_AIM, FOR_AIMING, AimRule, Attempt, is_gun
from rollunder.packs.aiming.focus import Pin, is_aiming
from rollunder.packs.core.maneuvers.aim import spoil_aim
from rollunder.packs.core.maneuvers.ready import unready

_FOR_CRITICAL_FAILURE_TO_AIM: Final = "critical failure to aim"
_FOR_MISALIGNED_SIGHTS: Final = "misaligned sights"
_FOR_NOTICING_THE_MISTAKE: Final = "noticing the mistake"

_GENERAL_AREA: Final = 5
"""Yards from the target within which another foe can be mistaken for it."""


def _unsettle(fight: Fight, fighter: Fighter) -> None:
    fighter.aim = 0
    unready(fight, fighter, fighter.weapon.item)


class CriticalFailure(AimRule):
    id = "aiming.critical-failure"
    summary = "A critical failure to aim makes the weapon unready."
    source = "On Target, p. 24"

    @override
    def aim_rolled(self, fight: Fight, attempt: Attempt, roll: Roll) -> None:
        if roll.fumbled:
            _unsettle(fight, attempt.fighter)


class CriticalFailureTable(AimRule):
    id = "aiming.critical-failure-table"
    summary = (
        "A critical failure to aim rolls 1d: a stray shot, a wrong target, bad sights, nerves."
    )
    source = "On Target, p. 25"
    optional = True
    replaces = ("aiming.critical-failure",)
    phrases = {
        "mashed-trigger": "{actor} jerks the trigger.",
        "wasted-shot": "The shot goes nowhere.",
        "wrong-target": "{actor} has lined up on {other} by mistake.",
        "fixated": "{actor} is fixated: -2 to Per and Dodge.",
        "bumped-sights": "{actor} knocks the sights of the {what} out by {amount}.",
        "flustered": "{actor} is flustered: -4 to shoot until the end of the next turn.",
    }

    @override
    def prepare(self, fight: Fight) -> None:
        super().prepare(fight)
        self.pin = Pin(fight, self.aiming)
        self.mistaken = self.aiming.claim(fight, "mistaken", FLAG)
        self.fixated = fight.claim_mark(name="fixated", kind=FLAG)
        self.flustered = fight.claim_mark(name="flustered")
        """Turns yet to end."""
        most = max(len(each.items) for each in fight.profiles)
        self.bumped: list[i64] = [fight.claim_mark(name=f"bumped {n + 1}") for n in range(most)]
        """By item."""

    @override
    def aim_rolled(self, fight: Fight, attempt: Attempt, roll: Roll) -> None:
        if not roll.fumbled:
            return
        fighter, weapon = attempt.fighter, attempt.weapon
        result = fight.dice(fighter, _FOR_CRITICAL_FAILURE_TO_AIM, 1)
        while result == 4 and attempt.focus == ALL_OUT_AIM:
            result = fight.dice(fighter, _FOR_CRITICAL_FAILURE_TO_AIM, 1)
        if result == 1:
            _mash_trigger(fight, attempt)
        elif result == 2:
            _unsettle(fight, fighter)
        elif result == 3:
            self._mistake(fight, attempt)
        elif result == 4:
            fighter.marks[self.fixated] = 1
            fight.tell("fixated", fighter)
        elif result == 6:
            fighter.marks[self.flustered] = 2
            fight.tell("flustered", fighter)
        elif weapon.scope > 0 or (is_gun(weapon) and weapon.hands == 2):
            error = fight.dice(fighter, _FOR_MISALIGNED_SIGHTS, 1)
            fighter.marks[self.bumped[fighter.items.index(weapon.item)]] += error
            fight.tell("bumped-sights", fighter, error, weapon.item.name)
            spoil_aim(fight, fighter)

    def _mistake(self, fight: Fight, attempt: Attempt) -> None:
        fighter, meant = attempt.fighter, attempt.target
        wrong, least = meant, float(_GENERAL_AREA) + 0.5
        for foe in fight.field.in_sight(fighter, fight.foes[fighter.side]):
            if foe is not meant and fight.field.gap(foe, meant) < least:
                wrong, least = foe, fight.field.gap(foe, meant)
        if wrong is meant:
            return
        fight.tell("wrong-target", fighter, other=wrong)
        roll = fight.check(fighter, _FOR_NOTICING_THE_MISTAKE, PER)
        fight.add_sight(roll, wrong)
        if fight.throw(roll).succeeded:
            spoil_aim(fight, fighter)
        else:
            status.set_target(fight, fighter, wrong)
            self.aiming.lock(fight, fighter, wrong.torso, self.aiming.roll_bonus(fight, fighter))
            fighter.marks[self.mistaken] = 1

    @override
    def turn_started(self, fight: Fight, fighter: Fighter) -> None:
        fighter.marks[self.fixated] = 0
        self.pin.release(fighter)
        if fighter.marks[self.mistaken] > 0 and is_aiming(fight, fighter):
            self.pin.fix(fighter)
        fighter.marks[self.mistaken] = 0

    @override
    def weapon_chosen(self, fight: Fight, fighter: Fighter) -> None:
        self.pin.enforce(fight, fighter)

    @override
    def turn_ended(self, fight: Fight, fighter: Fighter) -> None:
        fighter.marks[self.flustered] = max(0, fighter.marks[self.flustered] - 1)

    @override
    def acc_modifier(self, fighter: Fighter, weapon: Weapon) -> i64:
        return -fighter.marks[self.bumped[fighter.items.index(weapon.item)]]

    @override
    def ranged_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        if strike.attacker.marks[self.flustered] > 0:
            roll.add(-4, "flustered")

    @override
    def defense_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        if strike.target.marks[self.fixated] > 0 and strike.defense.kind == DODGE:
            roll.add(-2, "fixated")

    @override
    def check_modifier(self, fight: Fight, roll: Roll) -> None:
        if roll.attribute == PER and roll.fighter.marks[self.fixated] > 0:
            roll.add(-2, "fixated")
        elif roll.fighter.marks[self.flustered] > 0 and roll.purpose == FOR_AIMING:
            roll.add(-4, "flustered")


def _mash_trigger(fight: Fight, attempt: Attempt) -> None:
    fighter, weapon = attempt.fighter, attempt.weapon
    fight.tell("mashed-trigger", fighter)
    if attempt.holding and can_shoot(fight, fighter):
        strike = Strike(fight, fighter, weapon, attempt.target)
        strike.part = attempt.part
        attack.resolve(fight, strike)
    else:
        if weapon.needs_load:
            weapon.item.loaded -= 1
        fight.tell("wasted-shot", fighter)
    fighter.aim = 0
