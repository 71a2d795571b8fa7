"""Straight moves across hexes: knockback, a stampede, a weapon that is sent flying."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from rollunder.engine.field.board import NOWHERE
from rollunder.engine.field.lattice import step_x, step_y, way_of

if TYPE_CHECKING:
    from rollunder.engine.field.hexes import HexField

_STRAY: Final = 0.7
"""The furthest that a centre lies from a line that is said to pass through its hex."""


def hexes_along(field: HexField, start: i64, dx: float, dy: float, count: i64) -> list[int]:
    """List the hexes that lie along a unit vector from one, up to a wall or a shut door."""
    board, nearest = field.board, way_of(dx, dy)
    x, y = board.x(start), board.y(start)
    found: list[int] = []
    one = start
    while len(found) < count:
        best: i64 = NOWHERE
        least = _STRAY
        for turn in range(5, 8):
            way = (nearest + turn) % 6
            other = field.open_to(one, way)
            if other != NOWHERE and step_x(way) * dx + step_y(way) * dy > 0.51:
                off = abs((board.x(other) - x) * dy - (board.y(other) - y) * dx)
                if off < least:
                    best, least = other, off
        if best == NOWHERE:
            break
        found.append(best)
        one = best
    return found
