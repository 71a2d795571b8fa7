"""Walls, bars and doors as line segments, sorted into squares so that few need be tried."""

from __future__ import annotations

import math
from typing import Final, final

from mypy_extensions import i64

from rollunder.engine.field.plane import length
from rollunder.model.maps import Box, Map, Segment

WALL: Final = -1
BARS: Final = -2
"""The kinds of barrier. A door's kind is its index."""

_SQUARE: Final = 2.0
_TOUCH: Final = 1e-7


@final
class Barrier:
    def __init__(self, line: Segment, kind: i64) -> None:
        self.x: float = line[0]
        self.y: float = line[1]
        self.dx: float = line[2] - line[0]
        self.dy: float = line[3] - line[1]
        self.kind = kind

    def meets(self, x: float, y: float, dx: float, dy: float) -> bool:
        """Say whether a segment crosses it, or so much as touches it."""
        across = dx * self.dy - dy * self.dx
        if abs(across) < 1e-12:
            return False
        off_x, off_y = self.x - x, self.y - y
        along = (off_x * self.dy - off_y * self.dx) / across
        own = (off_x * dy - off_y * dx) / across
        return -_TOUCH <= along <= 1.0 + _TOUCH and -_TOUCH <= own <= 1.0 + _TOUCH

    def distance(self, x: float, y: float) -> float:
        squared = self.dx * self.dx + self.dy * self.dy
        share = ((x - self.x) * self.dx + (y - self.y) * self.dy) / max(1e-12, squared)
        share = max(0.0, min(1.0, share))
        return length(self.x + share * self.dx - x, self.y + share * self.dy - y)


@final
class Barriers:
    def __init__(self, place: Map, box: Box) -> None:
        self.left: float = box[0]
        self.top: float = box[1]
        self.columns: i64 = i64((box[2] - box[0]) / _SQUARE) + 1
        self.rows: i64 = i64((box[3] - box[1]) / _SQUARE) + 1
        self.squares: list[list[Barrier]] = [[] for _ in range(self.columns * self.rows)]
        self.doors = [Barrier(door.line, index) for index, door in enumerate(place.doors)]
        walls = [Barrier(line, WALL) for line in place.walls]
        for each in [*walls, *[Barrier(line, BARS) for line in place.bars], *self.doors]:
            for square in self._along(each.x, each.y, each.dx, each.dy, 1e-3):
                square.append(each)

    def _column(self, x: float) -> i64:
        return max(0, min(self.columns - 1, i64(math.floor((x - self.left) / _SQUARE))))

    def _row(self, y: float) -> i64:
        return max(0, min(self.rows - 1, i64(math.floor((y - self.top) / _SQUARE))))

    def _along(self, x: float, y: float, dx: float, dy: float, pad: float) -> list[list[Barrier]]:
        """List the squares that a segment comes within `pad` of. Those at the edge run on."""
        if dx < 0.0:
            x, y, dx, dy = x + dx, y + dy, -dx, -dy
        found: list[list[Barrier]] = []
        first, last = self._column(x - pad), self._column(x + dx + pad)
        for column in range(first, last + 1):
            edge = self.left + _SQUARE * float(column)
            enters, leaves = y, y + dy
            if column > first and dx > 1e-9:
                enters = y + dy * max(0.0, min(1.0, (edge - pad - x) / dx))
            if column < last and dx > 1e-9:
                leaves = y + dy * max(0.0, min(1.0, (edge + _SQUARE + pad - x) / dx))
            top, bottom = self._row(min(enters, leaves) - pad), self._row(max(enters, leaves) + pad)
            found += [self.squares[row * self.columns + column] for row in range(top, bottom + 1)]
        return found

    def between(
        self, x: float, y: float, to_x: float, to_y: float, afoot: bool
    ) -> list[int] | None:
        """List the doors on a line, or return None if a wall stops it. Bars stop one `afoot`."""
        dx, dy = to_x - x, to_y - y
        doors: list[int] = []
        for square in self._along(x, y, dx, dy, 0.0):
            for each in square:
                if (afoot or each.kind != BARS) and each.meets(x, y, dx, dy):
                    if each.kind < 0:
                        return None
                    if each.kind not in doors:
                        doors.append(each.kind)
        return doors

    def near(self, x: float, y: float, most: float) -> list[Barrier]:
        """List those that come within some yards of a point."""
        found = {each: 0 for square in self._along(x, y, 0.0, 0.0, most) for each in square}
        return [each for each in found if each.distance(x, y) <= most]

    def room(self, x: float, y: float, most: float) -> float:
        """Return the distance to the nearest wall or bars, up to some most."""
        for square in self._along(x, y, 0.0, 0.0, most):
            for each in square:
                if each.kind < 0:
                    most = min(most, each.distance(x, y))
        return most
