"""One try at an aim, and the hooks by which the pack's rules shape it."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, Final, final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import NONE
from rollunder.engine.state.part import Part
from rollunder.engine.state.weapon import Weapon
from rollunder.packs.core.hitting.arms import shoots

if TYPE_CHECKING:
    from rollunder.packs.aiming.roll import AimingRoll

# How much awareness an aim gives up. 0 is no aim.
PLAIN_AIM: Final = 1
COMMITTED_AIM: Final = 2
ALL_OUT_AIM: Final = 3
FOCUS_NAMES: Final[list[str]] = ["No", "Aim", "Committed Aim", "All-Out Aim"]

FOR_AIMING: Final = "aiming"
"""The purpose of the roll."""

SINGLE_SHOTS: Final = 3
"""The most shots in one attack that are not automatic fire (B58)."""


def is_gun(weapon: Weapon) -> bool:
    return weapon.firearm or weapon.beam


@final
class Attempt:
    """Making one changes nothing, so advice can ask "what if?" with it."""

    def __init__(self, fighter: Fighter, target: Fighter, focus: i64) -> None:
        self.fighter = fighter
        self.weapon: Weapon = fighter.weapon
        self.target = target
        self.part: Part = target.torso
        self.focus = focus
        self.terms: list[tuple[int, str]] = []
        """Labelled modifiers that only this attempt gets."""
        self.whole_turn: bool = False
        """It is the fighter's maneuver, and no free action."""
        self.holding: bool = False
        """The fighter was already on target."""


class Accuracy:
    """What a successful aim is worth. `least` is the smallest bonus that the weapon can give."""

    def roll(self, fight: Fight, fighter: Fighter, acc: i64, least: i64) -> i64:
        return self.usual(acc, least)

    def usual(self, acc: i64, least: i64) -> i64:
        return max(0, acc)

    def best(self, acc: i64, least: i64) -> i64:
        """Return the most that one roll gives."""
        return self.usual(acc, least)

    def limit(self, acc: i64, least: i64) -> i64:
        """Return the most that holding the aim gives."""
        return self.best(acc, least) + 2

    def held(self, bonus: i64, fresh: i64) -> i64:
        """Return the bonus after one more success, which alone would have given `fresh`."""
        return min(max(bonus + 1, fresh), fresh + 2)


class AimRule(Rule):
    """A rule that builds on the aiming roll, which calls these hooks in the pack's order."""

    needs: ClassVar[tuple[str, ...]] = ("aiming.roll",)

    aiming: AimingRoll
    """Set before `prepare`."""

    @override
    def prepare(self, fight: Fight) -> None:
        self.idle = self.aiming.idle

    @override
    def concerns(self, fighter: Fighter) -> bool:
        return shoots(fighter)

    def bars_aim(self, fighter: Fighter, weapon: Weapon) -> bool:
        return False

    def braces(self, fighter: Fighter, weapon: Weapon) -> bool:
        """Say whether it gives the weapon a brace that moves with the shooter."""
        return False

    def aim_modifier(self, fight: Fight, attempt: Attempt, roll: Roll) -> None:
        """Modify an aiming roll."""

    def acc_modifier(self, fighter: Fighter, weapon: Weapon) -> i64:
        """Return what it adds to the Acc behind an aim."""
        return 0

    def move_while_aiming(self, fight: Fight, attempt: Attempt) -> bool:
        """Make the movement of an Aim maneuver in place of the usual step, and return True."""
        return False

    def aim_taken(self, fight: Fight, attempt: Attempt) -> None:
        """React to an aim before it is rolled for."""

    def aim_rolled(self, fight: Fight, attempt: Attempt, roll: Roll) -> None:
        """React to the roll. A first success has already put the fighter on target."""

    def kept_bonus(self, strike: Strike, bonus: i64) -> i64:
        """Return the bonus that is left after an aimed shot, or NONE. It may change marks."""
        return NONE


class AimTrait(AimRule):
    """Idle unless somebody shoots and somebody has the first of its `traits`."""

    @override
    def prepare(self, fight: Fight) -> None:
        self.levels = fight.trait_levels(self.traits[0])
        self.idle = self.aiming.idle or not any(self.levels)
