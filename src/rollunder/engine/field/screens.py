"""What hides part of a body: the edge of a wall, and brush."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rollunder.engine.field.plane import length

if TYPE_CHECKING:
    from rollunder.engine.field.board import Board

THICKET: Final = 10
"""So many yards of brush are -10 to see through, which is blindness."""
_KEPT: Final = 1 << 14
_SHOULDER: Final = 0.4
_CLOSE_BY: Final = 1.5


def brush_between(board: Board, one: i64, other: i64) -> i64:
    """Count the hexes of brush on the line between two, but for those two."""
    low, high = min(one, other), max(one, other)
    apart, found = board.apart(low, high), i64(0)
    x, y = board.xs[low], board.ys[low]
    for step in range(1, apart):
        share = float(step) / float(apart)
        each = board.centred_at(x + share * (board.xs[high] - x), y + share * (board.ys[high] - y))
        if each >= 0 and board.is_brush(each):
            found += 1
    return found


@final
class Corners:
    def __init__(self, board: Board) -> None:
        self.board = board
        self._known = vec[i64]([-1] * (_KEPT if board.walled else 0))

    def shields(self, one: i64, viewer: i64) -> bool:
        """Say whether the edge of a wall, close by, hides one shoulder of a body in a hex."""
        board = self.board
        if board.room(one) > _CLOSE_BY or board.apart(one, viewer) < 3:
            return False
        pair, slot = one * board.count + viewer, (one * 40503 + viewer) & (_KEPT - 1)
        if self._known[slot] >> 1 != pair:
            hidden = self._hides(one, viewer, _SHOULDER) or self._hides(one, viewer, -_SHOULDER)
            self._known[slot] = 2 * pair + (1 if hidden else 0)
        return self._known[slot] & 1 == 1

    def _hides(self, one: i64, viewer: i64, aside: float) -> bool:
        """A shoulder that would be in the wall, as along a passage, is not behind it."""
        xs, ys, walls = self.board.xs, self.board.ys, self.board.barriers
        dx, dy = xs[viewer] - xs[one], ys[viewer] - ys[one]
        apart = length(dx, dy)
        x, y = xs[one] + aside * dy / apart, ys[one] - aside * dx / apart
        if walls.between(xs[one], ys[one], x, y, False) is None:
            return False
        share = _CLOSE_BY / apart
        to_x, to_y = x + share * (xs[viewer] - x), y + share * (ys[viewer] - y)
        return walls.between(x, y, to_x, to_y, False) is None
