"""A success roll: the explanation is the calculation."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64, mypyc_attr

from rollunder.dice.success import CRITICAL_FAILURE, CRITICAL_SUCCESS, FAILURE, SUCCESS
from rollunder.engine.state.kinds import UNLIMITED

if TYPE_CHECKING:
    from rollunder.engine.state.fighter import Fighter


@final
@mypyc_attr(free_list_len=1, acyclic=True)
class Roll:
    """A level that rules add to, and then the dice against it."""

    def __init__(
        self, fighter: Fighter, purpose: str, attribute: i64, base: i64, label: str, itemise: bool
    ) -> None:
        self.fighter: Final = fighter
        self.purpose = purpose
        """What it decides: "attack", "defense", "knockdown"."""
        self.attribute = attribute
        """The attribute behind it, from `kinds`."""
        self.base = base
        self.label = label
        """What `base` is: "Broadsword", "HT"."""
        self.level = base
        self.modifiers: list[tuple[str, int]] | None = [] if itemise else None
        self.ceiling: i64 = UNLIMITED
        self.ceiling_label = ""
        self.not_toward_criticals: i64 = 0
        self.ranged: bool = False
        """It is a ranged attack, which fails critically on a 17 or 18 alone."""
        self.margin_needed: i64 = 0
        """A success by less than this does no good."""
        self.total: i64 = 0
        self.outcome: i64 = FAILURE

    def add(self, value: i64, label: str) -> None:
        """Add a modifier. Pass a label that already exists: bulk runs never read it."""
        self.level += value
        if self.modifiers is not None:
            self._itemise(value, label)

    def _itemise(self, value: i64, label: str) -> None:
        # Apart, so that `add` is small enough for the C compiler to inline.
        if self.modifiers is not None and value != 0:
            self.modifiers.append((label, int(value)))

    def cap(self, ceiling: i64, label: str) -> None:
        """Hold the final level to `ceiling`, whatever is added before or after."""
        if ceiling < self.ceiling:
            self.ceiling = ceiling
            self.ceiling_label = label

    def settle(self) -> None:
        """Apply the cap, as one more modifier."""
        if self.level > self.ceiling:
            self.add(self.ceiling - self.level, self.ceiling_label)

    @property
    def succeeded(self) -> bool:
        return self.outcome >= SUCCESS

    @property
    def critical(self) -> bool:
        return self.outcome == CRITICAL_SUCCESS

    @property
    def fumbled(self) -> bool:
        return self.outcome == CRITICAL_FAILURE

    @property
    def margin(self) -> i64:
        """Level minus dice: at least 0 on a success, at most -1 on a failure."""
        margin = self.level - self.total
        if self.outcome >= SUCCESS:
            return max(0, margin)
        return min(-1, margin)
