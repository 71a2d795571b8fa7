"""Making a gap of a yard hold one fighter, where two rows of hexes would fit through it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from rollunder.engine.field.lattice import PITCH, step_x, step_y
from rollunder.engine.field.plane import length

if TYPE_CHECKING:
    from rollunder.engine.field.barriers import Barrier
    from rollunder.engine.field.board import Board

_SLIVER: Final = 0.2
"""A hex whose centre is this near a wall is mostly wall. It stays only if a way needs it."""
_NARROW_DOOR: Final = 1.25


def narrow(board: Board) -> None:
    rooms = [board.barriers.room(board.xs[n], board.ys[n], _SLIVER) for n in range(board.count)]
    for room, one in sorted([(room, n) for n, room in enumerate(rooms) if room < _SLIVER]):
        if room < 1e-6 or _is_spare(board, one):
            board.remove(one)
    for door in board.barriers.doors:
        if length(door.dx, door.dy) <= _NARROW_DOOR:
            _one_abreast(board, door)


def _is_spare(board: Board, one: i64) -> bool:
    """Say whether a hex's neighbours are joined round it, so that no way needs it."""
    neighbours, joins = 0, 0
    for way in range(6):
        other = board.next_to(one, way)
        if other >= 0:
            neighbours += 1
            following = board.next_to(one, (way + 1) % 6)
            if following >= 0 and board.next_to(other, (way + 2) % 6) == following:
                joins += 1
    return neighbours != 1 and joins >= neighbours - 1


def _one_abreast(board: Board, door: Barrier) -> None:
    """Cut the links through a door that do not pass its most central hex."""
    x, y = door.x + door.dx / 2.0, door.y + door.dy / 2.0
    through: list[tuple[float, int, int]] = []
    for row in range(-2, 3):
        for column in range(-2, 3):
            one = board.centred_at(x + float(column), y + PITCH * float(row))
            for way in range(6 if one >= 0 else 0):
                at_x, at_y = board.xs[one], board.ys[one]
                if board.next_to(one, way) >= 0 and door.meets(
                    at_x, at_y, step_x(way), step_y(way)
                ):
                    through.append((length(at_x - x, at_y - y), one, way))
    if through:
        kept = min(through)[1]
        for _, end, out in through:
            if kept not in (end, board.next_to(end, out)):
                board.cut(end, out)
