"""What every use of extra effort in combat shares: its price, and its risk (B357)."""

from typing import Final

from mypy_extensions import i64

from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.packs.core.harm.hit_points import least_untired, tire

_FP: Final = 0.1
PHRASES: Final[dict[str, str]] = {
    "extra-effort": "{actor} spends 1 FP on {what}.",
    "overstrained": "{actor} wrenches {what}.",
}
"""For the `phrases` of a rule that calls `exert` and `overstrain`."""


def can_exert(fighter: Fighter) -> bool:
    """Say whether a fighter has FP to spend, and would not faint for spending one."""
    return fighter.max_fp > 0 and fighter.fp - 1 > -fighter.max_fp


def fp_to_spare(fighter: Fighter) -> i64:
    """Return the FP that a fighter can spend without falling under a third."""
    return max(0, fighter.fp - least_untired(fighter))


def price(fighter: Fighter) -> float:
    """Return what a bot asks of 1 FP, which rises as they run out."""
    return _FP * (1.0 + 2.0 / float(1 + fp_to_spare(fighter)))


def exert(fight: Fight, fighter: Fighter, what: str) -> None:
    """Pay the FP, which comes before the roll."""
    fight.tell("extra-effort", fighter, what=what)
    tire(fight, fighter, 1)


def overstrain(fight: Fight, fighter: Fighter, leg: bool) -> None:
    """On a critical failure, take 1 HP past DR: in the leg for a dodge or a kick, else the arm."""
    fight.tell("overstrained", fighter, what="a leg" if leg else "an arm")
    status.injure(fight, fighter, 1)
