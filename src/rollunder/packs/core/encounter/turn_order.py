"""Who acts when, and who is caught unready."""

from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.rules.rule import Rule, TraitRule
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import IQ
from rollunder.packs.core.harm.wounds import Stun
from rollunder.packs.core.heroes.nerves import DangerSense

_FOR_FREEZING: Final = "seconds frozen"
_FOR_INITIATIVE: Final = "initiative"
_REFLEXES: Final = "Combat Reflexes"


class TurnOrder(Rule):
    id = "core.turn-order"
    summary = "Turns go by Basic Speed, then DX, then chance."
    source = "B363"

    @override
    def initiative(self, fighter: Fighter) -> float:
        return fighter.speed


class TimeSense(TraitRule):
    id = "core.time-sense"
    summary = "Enhanced Time Sense acts before all who lack it, and includes Combat Reflexes."
    source = "B52"
    traits = ("Enhanced Time Sense",)

    @override
    def lined_up(self, fight: Fight) -> None:
        quick = [each for each in fight.order if self.levels[each.index] > 0]
        slow = [each for each in fight.order if self.levels[each.index] == 0]
        for place, fighter in enumerate(quick + slow):
            fight.order[place] = fighter
            fighter.place = place


def still_fighting(fight: Fight, side: i64) -> list[Fighter]:
    return [fighter for fighter in fight.fighters if fighter.side == side and fighter.fighting]


def surprise(fight: Fight, side: i64, total: bool = False) -> None:
    """Stun a whole side, until each makes an IQ roll. Total surprise first freezes it."""
    stun, sense = fight.find(Stun), fight.find(DangerSense)
    seconds: i64 = 0
    for fighter in still_fighting(fight, side):
        if sense is not None and sense.forewarns(fight, fighter):
            continue
        if total and fighter.character.trait(_REFLEXES) == 0:
            if seconds == 0:
                seconds = fight.dice(fighter, _FOR_FREEZING, 1)
            fight.tell("frozen", fighter, seconds)
            status.stun(fight, fighter, IQ, seconds + 1)
        else:
            fight.tell("surprised", fighter)
            status.stun(fight, fighter, IQ)
            if stun is not None:
                fighter.marks[stun.easing] = 1


def _leadership(fighter: Fighter) -> int:
    return fighter.character.skill("Leadership")


def _initiative(fight: Fight, leader: Fighter, leaders: list[Fighter]) -> i64:
    bonus: i64 = 0
    if leader.character.trait(_REFLEXES):
        bonus = 2
    elif any(each.character.trait(_REFLEXES) for each in still_fighting(fight, leader.side)):
        bonus = 1
    if all(leader.iq > other.iq for other in leaders if other is not leader):
        bonus += 1
    if leader.character.skill("Tactics"):
        bonus += 1
    total = fight.dice(leader, _FOR_INITIATIVE, 1, bonus)
    fight.tell("initiative", leader, total, f"1d+{int(bonus)}" if bonus > 0 else "1d")
    return total


class Surprise(Rule):
    id = "core.surprise"
    summary = (
        "A surprised side is stunned until each rolls IQ, at +1 for each failure. Total surprise "
        "freezes for 1d seconds, with no bonus after. Leaders can roll 1d for who is surprised."
    )
    source = "B393"
    needs = ("core.stun",)
    phrases = {
        "surprised": "{actor} is taken by surprise.",
        "frozen": "{actor} is taken wholly by surprise, and freezes for {amount} s.",
        "initiative": "{actor} rolls {what} for the side's initiative: {amount}.",
    }

    @override
    def prepare(self, fight: Fight) -> None:
        kinds = [side.surprised for side in fight.encounter.sides]
        self.sides = [index for index, kind in enumerate(kinds) if kind and kind != "initiative"]
        self.rolled = "initiative" in kinds

    @override
    def hides(self, fight: Fight, viewer: Fighter, seen: Fighter) -> bool:
        return fight.opening and viewer.side in self.sides

    @override
    def fight_started(self, fight: Fight) -> None:
        for side in self.sides:
            surprise(fight, side, fight.encounter.sides[side].surprised == "total")
        if self.rolled:
            self._roll_for_it(fight)

    def _roll_for_it(self, fight: Fight) -> None:
        """Surprise each side, of those that are not already, whose leader is outrolled."""
        sides = [still_fighting(fight, side) for side in range(len(fight.standing))]
        leaders = [
            max(members, key=_leadership)
            for side, members in enumerate(sides)
            if members and side not in self.sides
        ]
        if len(leaders) > 1:
            totals = [int(_initiative(fight, leader, leaders)) for leader in leaders]
            for index, leader in enumerate(leaders):
                if totals[index] < max(totals):
                    surprise(fight, leader.side)
