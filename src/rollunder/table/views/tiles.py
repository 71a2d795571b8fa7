"""The ground that goes with each hex: its hexagon, fitted to the walls beside it.

Whoever sees a hex is shown its tile, and the pieces of wall that bound the tile.
"""

import math
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from rollunder.engine.field.barriers import WALL, Barrier
from rollunder.engine.field.board import CLEAR, NOWHERE, WALLED, Board
from rollunder.engine.field.lattice import step_x, step_y
from rollunder.model.maps import Map, Point

_EDGE = WALL - 100
"""The kind of the map's own edge, which is no wall."""
_CORNER = 1 / math.sqrt(3)
_TO_A_HEX, _TO_A_WALL, _TO_ROCK = 0.5, 1.1, 1.35
"""How far a tile may go: toward an open neighbour, one behind a wall or a door, and none."""
_FARTHEST = 2 * _TO_ROCK * _CORNER
_SIXTH = math.pi / 3
_HAIR = 1e-4
HEXAGON = tuple(
    (_CORNER * math.cos(_SIXTH * (n - 0.5)), _CORNER * math.sin(_SIXTH * (n - 0.5)))
    for n in range(6)
)


class Piece(NamedTuple):
    barrier: Barrier
    start: float
    stop: float
    """Shares of the barrier's length."""


class Tile(NamedTuple):
    outline: tuple[Point, ...]
    pieces: tuple[Piece, ...]


class _Hit(NamedTuple):
    at: Point
    bound: Barrier | int
    """What is hit, or the direction of the tile's own side."""
    share: float


def _crossing(
    x: float, y: float, dx: float, dy: float, line: Barrier
) -> tuple[float, float] | None:
    """Return how many times (dx, dy) from a point a barrier is met, and at what share of it."""
    across = dx * line.dy - dy * line.dx
    if abs(across) < 1e-12:
        return None
    off_x, off_y = line.x - x, line.y - y
    along, share = (off_x * line.dy - off_y * line.dx) / across, (off_x * dy - off_y * dx) / across
    return (along, share) if along >= 0 and -1e-7 <= share <= 1 + 1e-7 else None


class Tiles:
    """Each is worked out when it is first asked for."""

    def __init__(self, place: Map, board: Board) -> None:
        self.place, self.board = place, board
        left, top, right, bottom = place.box or (0.0, 0.0, 0.0, 0.0)
        corners = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
        self._edges = [Barrier((*one, *other), _EDGE) for one, other in pairwise(corners)]
        self._tiles: dict[int, Tile | None] = {}
        self._around: dict[int, list[int]] = {}

    def centre(self, one: int) -> Point:
        return self.board.x(one), self.board.y(one)

    def _next_to(self, one: int) -> list[int]:
        x, y = self.centre(one)
        return [self.board.centred_at(x + step_x(way), y + step_y(way)) for way in range(6)]

    def around(self, one: int) -> list[int]:
        """List the hexes beside one that no wall parts from it."""
        if one not in self._around:
            beside = (each for each in self._next_to(one) if each != NOWHERE)
            self._around[one] = [each for each in beside if self.board.sight(one, each) != WALLED]
        return self._around[one]

    def near(self, x: float, y: float, yards: float) -> set[int]:
        """Return the hexes whose centres are within some yards of a point."""
        left, top, right, bottom = self.place.box or (x - yards, y - yards, x + yards, y + yards)
        xs = _steps(max(left, x - yards), min(right, x + yards))
        ys = _steps(max(top, y - yards), min(bottom, y + yards))
        found = {self.board.centred_at(across, down) for across in xs for down in ys} - {NOWHERE}
        return {each for each in found if math.dist(self.centre(each), (x, y)) <= yards}

    def beside(self, line: tuple[float, float, float, float]) -> set[int]:
        """Return the hexes near enough to a segment that their tiles may touch it."""
        x, y, to_x, to_y = line
        count = math.ceil(math.dist((x, y), (to_x, to_y))) + 1
        points = (
            (x + (to_x - x) * n / count, y + (to_y - y) * n / count) for n in range(count + 1)
        )
        return {each for point in points for each in self.near(*point, _FARTHEST)}

    def of(self, one: int) -> Tile | None:
        """Return a hex's tile, or None if that is its plain hexagon."""
        if one not in self._tiles:
            self._tiles[one] = self._fitted(one)
        return self._tiles[one]

    def outline(self, one: int) -> Iterable[Point]:
        if (tile := self.of(one)) is not None:
            return tile.outline
        x, y = self.centre(one)
        return [(x + dx, y + dy) for dx, dy in HEXAGON]

    def _fitted(self, one: int) -> Tile | None:
        board = self.board
        if board.endless:
            return None
        x, y = self.centre(one)
        beside = self._next_to(one)
        lines = board.barriers.near(x, y, _FARTHEST)
        if not lines and NOWHERE not in beside:
            return None
        lines += [each for each in self._edges if each.distance(x, y) <= _FARTHEST]
        hits: list[_Hit] = []
        for way, other in enumerate(beside):
            most = _TO_ROCK
            if other != NOWHERE:
                joined = board.on_line(x, y, *self.centre(other), True) == CLEAR
                most = _TO_A_HEX if joined else _TO_A_WALL
            hits += _sweep(x, y, way, most, lines)
        corners, pieces = [], []
        for bound, group in groupby(hits, key=lambda hit: hit.bound):
            along = list(group)
            ends = along[0], along[-1]
            corners += [(round(hit.at[0], 2), round(hit.at[1], 2)) for hit in ends]
            if isinstance(bound, Barrier) and bound.kind != _EDGE:
                pieces.append(Piece(bound, *sorted(hit.share for hit in ends)))
        return Tile(tuple(corner for corner, _ in groupby(corners)), tuple(pieces))


def _steps(low: float, high: float) -> list[float]:
    """Return numbers from one to another, too close together for a hex to lie between two."""
    return [low + 0.8 * n for n in range(math.ceil((high - low) / 0.8) + 1)]


def _sweep(x: float, y: float, way: int, most: float, lines: list[Barrier]) -> Iterator[_Hit]:
    """Yield what bounds one sixth of a tile, whose far side is at most so far from its centre."""
    middle, half = way * _SIXTH, _SIXTH / 2
    (ax, ay), (bx, by) = ((2 * most * a, 2 * most * b) for a, b in (HEXAGON * 2)[way : way + 2])
    turns = [end for e in lines for end in ((e.x - x, e.y - y), (e.x + e.dx - x, e.y + e.dy - y))]
    for line in lines:
        if met := _crossing(x + ax, y + ay, bx - ax, by - ay, line):
            turns.append((ax + (bx - ax) * met[0], ay + (by - ay) * met[0]))
        for other in lines:
            met = _crossing(line.x, line.y, line.dx, line.dy, other)
            if met and met[0] < 1 and 0 < met[1] < 1:
                turns.append((line.x + line.dx * met[0] - x, line.y + line.dy * met[0] - y))
    offs = (math.remainder(math.atan2(dy, dx) - middle, math.tau) for dx, dy in turns)
    within = {off + nudge for off in offs for nudge in (-_HAIR, _HAIR) if abs(off + nudge) < half}
    for off in sorted({-half, half, *within}):
        dx, dy = math.cos(middle + off), math.sin(middle + off)
        bound: Barrier | int = way
        far, share = most / math.cos(off), 0.0
        for line in lines:
            if (met := _crossing(x, y, dx, dy, line)) and met[0] < far:
                far, bound, share = met[0], line, met[1]
        yield _Hit((x + dx * far, y + dy * far), bound, share)
