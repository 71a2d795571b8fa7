"""Who stands in the hexes round a mover.

It is looked up afresh for each move, so nothing has to be kept in step with snapshots and copies.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rollunder.engine.field import plane
from rollunder.engine.field.lattice import PITCH, span
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import FLED

if TYPE_CHECKING:
    from rollunder.engine.field.board import Board

_BITS: Final = 12
_COUNT: Final = (1 << _BITS) - 1
ONE_FOE: Final = 1
_FRIEND: Final = 1 << _BITS
_FALLEN: Final = 1 << (2 * _BITS)
_SURVEY: Final = 1 << (3 * _BITS)
_SURVEYS: Final = 1 << 24
HEADROOM: Final = 2.0
"""Fighters whose heights differ by this many yards pass over and under each other."""


def foes_in(cell: i64) -> i64:
    return cell & _COUNT


def friends_in(cell: i64) -> i64:
    return (cell >> _BITS) & _COUNT


def fallen_in(cell: i64) -> i64:
    return cell >> (2 * _BITS)


def is_free(cell: i64) -> bool:
    """Say whether a move may end there. One can stand over the fallen."""
    return cell & (_FALLEN - 1) == 0


def are_level(one: Fighter, other: Fighter) -> bool:
    return one.aloft + other.aloft == 0 or abs(one.z - other.z) < HEADROOM


@final
class Crowd:
    """A square of slots, one for each hex, with the mover's in the middle."""

    def __init__(self, board: Board, fighters: list[Fighter], radius: i64) -> None:
        self.board = board
        self.fighters = vec[Fighter](fighters)
        self.radius = radius
        self.width: i64 = 2 * radius + 3
        self.size: i64 = self.width * self.width
        self.middle: i64 = (self.size - 1) // 2
        width = self.width
        self.strides = vec[i64]([1, width, width - 1, -1, -width, 1 - width])
        """From a slot to the next, each way."""
        self.bulk: float = max(each.half_length + each.half_width for each in fighters)
        self.engaged: Fighter | None = None
        """A foe in the mover's own hex."""
        self._cells = vec[i64]([0] * self.size)
        self._survey: i64 = 0

    def at(self, slot: i64) -> i64:
        """Return a hex's counts, for `foes_in` and the like."""
        return max(0, self._cells[slot] - self._survey)

    def _add(self, row: i64, column: i64, kind: i64) -> None:
        if abs(row) <= self.radius and abs(column) <= self.radius:
            slot = self.middle + row * self.width + column
            self._cells[slot] = max(self._cells[slot], self._survey) + kind

    def survey(self, mover: Fighter, yards: i64, underfoot: i64) -> None:
        """Find all within some yards. A foe up to the SM `underfoot` is passed as a friend is."""
        if self._survey == _SURVEY * _SURVEYS:
            self._cells, self._survey = vec[i64]([0] * self.size), 0
        self._survey += _SURVEY
        self.engaged = None
        board = self.board
        board.locate(mover)
        girth = min(mover.half_length, mover.half_width)
        x, y, most = mover.x, mover.y, float(yards) + 0.25 + girth + self.bulk
        for each in self.fighters:
            dx, dy = each.x - x, each.y - y
            if abs(dy) > most or abs(dx) > most or each is mover:
                continue
            spread = girth + each.half_length + each.half_width
            board.locate(each)
            row, column = each.row - mover.row, each.column - mover.column
            if each.fighting and are_level(mover, each):
                kind: i64 = _FRIEND
                if each.side != mover.side and each.sm <= underfoot:
                    spread = 0.0
                elif each.side != mover.side:
                    kind = ONE_FOE
                    if row == 0 and column == 0:
                        self.engaged = each
                self._add(row, column, kind)
                if spread > 0.0 and _apart(each, -dx, -dy) - girth >= 0.5:
                    self._spread(each, row, column, kind, girth)
            elif each.state > FLED and mover.aloft == 0:
                self._add(row, column, _FALLEN)

    def _spread(self, body: Fighter, row: i64, column: i64, kind: i64, girth: float) -> None:
        """Mark the other hexes in which the mover would overlap a body."""
        most = i64(max(body.half_length, body.half_width) + girth + 0.5)
        for down in range(-most, most + 1):
            for across in range(-most, most + 1):
                dx, dy = float(across) + 0.5 * float(down), PITCH * float(down)
                if (down != 0 or across != 0) and _apart(body, dx, dy) - girth < 0.5:
                    self._add(row + down, column + across, kind)


def _apart(body: Fighter, dx: float, dy: float) -> float:
    """Return the hexes from a body's edge to a point that lies so far from its centre."""
    distance = plane.length(dx, dy)
    if distance < 0.1:
        return 0.0
    return span(dx, dy) - plane.overhang(body, dx / distance, dy / distance)


def from_edge(body: Fighter, x: float, y: float) -> float:
    return _apart(body, x - body.x, y - body.y)
