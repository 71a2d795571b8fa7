"""Fright Checks."""

from functools import cache
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64
from typing_extensions import override

from rollunder.dice.totals import chances
from rollunder.engine.resolve import purposes
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import FLED, HT, NONE, UNCONSCIOUS, WILL
from rollunder.packs.core.harm.hit_points import tire

_FOR_FRIGHT_TABLE: Final = "fright table"
_FOR_FATIGUE: Final = "fatigue"
_FOR_SECONDS_OF_STUN: Final = "seconds of stun"
_FOR_COLLAPSING: Final = "collapsing"


def _roll(fight: Fight, fighter: Fighter, modifier: i64) -> Roll:
    roll = fight.check(fighter, purposes.FRIGHT, WILL)
    roll.add(modifier, "horror")
    roll.cap(13, "Rule of 14")
    return roll


def _only_scars(total: i64) -> bool:
    return total == 13 or 22 <= total <= 25 or 34 <= total <= 37


def chance_to_disable(fight: Fight, fighter: Fighter, modifier: i64) -> float:
    """Return the chance that a Fright Check stuns a fighter, or worse."""
    if fighter.character.trait("Unfazeable"):
        return 0.0
    roll = _roll(fight, fighter, modifier)
    roll.settle()
    return _disabling(roll.level)


@cache
def _disabling(level: int) -> float:
    found = 0.0
    for total, share in chances(3).items():
        if total > max(4, level):
            for result, part in chances(3).items():
                found += 0.0 if _only_scars(result + total - level) else share * part
    return found


def fright_check(fight: Fight, fighter: Fighter, modifier: i64) -> None:
    """Roll a Fright Check and apply the table."""
    if fighter.character.trait("Unfazeable") or not fighter.fighting:
        return
    roll = _roll(fight, fighter, modifier)
    if not fight.throw(roll).succeeded:
        total = fight.dice(fighter, _FOR_FRIGHT_TABLE, 3) - roll.margin
        fight.tell("fright", fighter, total)
        _suffer(fight, fighter, total, roll.level - roll.base)


def _suffer(fight: Fight, fighter: Fighter, total: i64, modifier: i64) -> None:
    if total <= 5:
        status.stun(fight, fighter, NONE)
    elif total <= 9:
        status.stun(fight, fighter, WILL, 1, 0 if total <= 7 else modifier)
    elif total == 12:
        status.stun(fight, fighter, HT, 25 - fighter.ht)
    elif _only_scars(total):
        fight.tell("scarred", fighter)
    elif total <= 16:
        if total in {14, 15}:
            tire(fight, fighter, fight.dice(fighter, _FOR_FATIGUE, 1))
        seconds = fight.dice(fighter, _FOR_SECONDS_OF_STUN, 2 if total == 11 else 1)
        status.stun(fight, fighter, WILL, seconds, modifier)
        if total == 16:
            fight.tell("scarred", fighter)
    elif total in {21, 33}:
        status.put_out(fight, fighter, FLED)
    elif total == 32:
        status.fall(fight, fighter)
        status.injure(fight, fighter, fight.dice(fighter, purposes.DAMAGE, 2))
    else:
        _faint(fight, fighter, total)


def _faint(fight: Fight, fighter: Fighter, total: i64) -> None:
    """Apply a faint, a seizure or a coma. Each outlasts any fight."""
    status.put_out(fight, fighter, UNCONSCIOUS)
    if total in {20, 31}:
        tire(fight, fighter, fight.dice(fighter, _FOR_FATIGUE, 1))
    if total == 19:
        status.injure(fight, fighter, 1)
    elif total in {18, 31} and not fight.throw(fight.check(fighter, _FOR_COLLAPSING, HT)).succeeded:
        status.injure(fight, fighter, 1 if total == 18 else fight.dice(fighter, purposes.DAMAGE, 1))
    elif total in {26, 27} or total >= 38:
        fight.tell("scarred", fighter)


class FrightChecks(Rule):
    id = "core.fright"
    summary = "A side that meets a horror rolls Will, 13 at best, or is stunned, faints or flees."
    source = "B360"
    needs = ("core.stun",)
    traits = ("Fearlessness", "Fearfulness", "Unfazeable")
    phrases = {
        "fright": "{actor} gets {amount} on the Fright Check Table.",
        "scarred": "{actor} will carry a lasting mark that the GM chooses.",
    }

    @override
    def prepare(self, fight: Fight) -> None:
        self.nerve = vec[i64](
            [
                each.character.trait("Fearlessness") - each.character.trait("Fearfulness")
                for each in fight.fighters
            ]
        )
        self.checks: list[tuple[Fighter, int]] = []
        for fighter in fight.fighters:
            modifier = fight.encounter.sides[fighter.side].fright
            if modifier is not None:
                self.checks.append((fighter, modifier))

    @override
    def check_modifier(self, fight: Fight, roll: Roll) -> None:
        if roll.attribute == WILL and roll.purpose == purposes.FRIGHT:
            nerve = self.nerve[roll.fighter.index]
            roll.add(nerve, "Fearlessness" if nerve > 0 else "Fearfulness")

    @override
    def fight_started(self, fight: Fight) -> None:
        for fighter, modifier in self.checks:
            fright_check(fight, fighter, modifier)
