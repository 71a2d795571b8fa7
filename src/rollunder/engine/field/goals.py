"""Where a route is to lead."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.field.crowd import from_edge
from rollunder.engine.field.lattice import steps
from rollunder.engine.field.plane import whole
from rollunder.engine.state.kinds import FRONT

if TYPE_CHECKING:
    from rollunder.engine.field.board import Board
    from rollunder.engine.field.hexes import HexField
    from rollunder.engine.field.walks import Walk
    from rollunder.engine.state.fighter import Fighter

_ARMS_LENGTH: Final = 3
"""A weapon that reaches further is carried along the walk to its target until it has a line."""


class Goal:
    """No hex meets it, so a search for it finds all that can be reached."""

    def __init__(self, board: Board, place: i64) -> None:
        self.board = board
        self.place = place
        """Of two routes that cost the same, the one that keeps nearer to this hex is taken."""
        self.column: i64 = board.column(place)
        self.row: i64 = board.row(place)
        self.foe: Fighter | None = None
        """Whom the mover must have in front of it at the end."""
        self.closes: bool = False
        """It is met in close combat with that foe."""

    def apart(self, one: i64) -> i64:
        return steps(self.board.column(one) - self.column, self.board.row(one) - self.row)

    def off_line(self, one: i64) -> i64:
        """Return the square of the straight distance, which is least along a straight route."""
        across, down = self.board.column(one) - self.column, self.board.row(one) - self.row
        return across * across + across * down + down * down

    def way_from(self, one: i64) -> i64:
        """Return the direction from a hex that points most nearly at `place`."""
        across, down = self.column - self.board.column(one), self.row - self.board.row(one)
        third = -across - down
        if abs(down) <= abs(across) and abs(down) <= abs(third):
            return 0 if across > 0 else 3
        if abs(across) <= abs(third):
            return 1 if down > 0 else 4
        return 2 if down > 0 else 5

    def is_met(self, one: i64) -> bool:
        return False

    def least(self, one: i64) -> i64:
        """Return a number of hexes that no route from a hex can beat."""
        return 0

    def left(self, one: i64) -> i64:
        """Return about what it costs from a hex, round the walls but through any bodies."""
        return 0


@final
class Place(Goal):
    def __init__(self, field: HexField, place: i64, walk: Walk | None) -> None:
        super().__init__(field.board, place)
        self.walk = walk

    @override
    def is_met(self, one: i64) -> bool:
        return one == self.place

    @override
    def least(self, one: i64) -> i64:
        return self.apart(one)

    @override
    def left(self, one: i64) -> i64:
        walk = self.walk
        return self.least(one) if walk is None else walk.to(one)


@final
class Exit(Goal):
    def __init__(self, mover: Fighter, walk: Walk) -> None:
        super().__init__(walk.going.board, walk.going.board.locate(mover))
        self.walk = walk

    @override
    def is_met(self, one: i64) -> bool:
        return self.board.is_exit(one)

    @override
    def least(self, one: i64) -> i64:
        return self.board.atlas.plain.walk_to_exits().to(one)

    @override
    def left(self, one: i64) -> i64:
        return self.walk.to(one)


@final
class Range(Goal):
    """Any hex with a clear line to a foe, from `nearest` to `farthest` yards off."""

    def __init__(
        self, field: HexField, mover: Fighter, foe: Fighter, nearest: i64, farthest: i64
    ) -> None:
        super().__init__(field.board, field.board.locate(foe))
        self.field = field
        self.foe = foe
        self.closes = farthest == 0
        self.body = foe
        self.front = mover.half_length
        self.nearest = nearest
        self.farthest = farthest
        self.over_cliffs = field.board.cliffs and mover.aloft + foe.aloft == 0
        self.flanks: bool = False
        """Only hexes at the foe's side or back will do."""
        self.walk: Walk | None = None

    def _yards(self, one: i64) -> i64:
        board = self.board
        if not self.field.bulky:
            return self.apart(one)
        return whole(from_edge(self.body, board.x(one), board.y(one)) - self.front)

    @override
    def is_met(self, one: i64) -> bool:
        yards = self._yards(one)
        if self.flanks and self.field.arc(self.body, self.field.centre(one)) == FRONT:
            return False
        if self.over_cliffs:
            yards = max(yards, self.field.board.up_the_cliff(one, self.place))
        return self.nearest <= yards <= self.farthest and self.field.sees(one, self.place)

    @override
    def least(self, one: i64) -> i64:
        yards = self._yards(one)
        return self.nearest - yards if yards < self.nearest else max(0, yards - self.farthest)

    @override
    def left(self, one: i64) -> i64:
        least, walk = self.least(one), self.walk
        if walk is None:
            return least
        if least == 0 and self.is_met(one):
            return 0
        spread: i64 = 0
        if self.field.bulky:
            spread = self.apart(one) - self._yards(one)
        least = max(1, least)
        return max(least, walk.to(one) - spread - min(self.farthest, _ARMS_LENGTH))
