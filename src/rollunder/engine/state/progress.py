"""How far a fight has got."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from rollunder.engine.state.kinds import DRAW, UNLIMITED


class Progress:
    """The fight's own changing numbers. A snapshot finds and saves every one of them."""

    def __init__(self) -> None:
        self.origin: i64 = 0
        """The state in which the run's dice began."""
        self.opening: bool = True
        """Fighters are taking up their weapons, and the first second has not begun."""
        self.second: i64 = 0
        self.cursor: i64 = 0
        """The place in `order` of the next to act."""
        self.second_over: bool = False
        """The rules have had their say on the end of this second."""
        self.over: bool = False
        self.winner: i64 = DRAW
        self.sides_left: i64 = 0
        self.quiet_seconds: i64 = 0
        """Seconds since anyone still fighting was hurt or the sides came closer."""
        self.closest: float = float(UNLIMITED)
        self.mode: i64 = 0
        """Bits that rules set while they change what wounds do: see `Fight.claim_mode`."""
        self.turns: i64 = 0
        self.attacks: i64 = 0
        self.rolls: i64 = 0

    def clear(self) -> None:
        self.copy_numbers(_FRESH)

    def copy_numbers(self, other: Progress) -> None:
        self.origin = other.origin
        self.opening = other.opening
        self.second = other.second
        self.cursor = other.cursor
        self.second_over = other.second_over
        self.over = other.over
        self.winner = other.winner
        self.sides_left = other.sides_left
        self.quiet_seconds = other.quiet_seconds
        self.closest = other.closest
        self.mode = other.mode
        self.turns = other.turns
        self.attacks = other.attacks
        self.rolls = other.rolls


_FRESH: Final = Progress()
