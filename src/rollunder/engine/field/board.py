"""A map's hexes and the links between them: all that no fight can change.

A hex is a number. Walls are segments that cut the links between centres.
"""

from __future__ import annotations

import math
import threading
from typing import TYPE_CHECKING, Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from rollunder.engine.field.barriers import Barriers
from rollunder.engine.field.lattice import PITCH, nearest_whole, step_x, step_y, steps
from rollunder.engine.field.lookouts import Tour
from rollunder.engine.field.narrowing import narrow
from rollunder.engine.field.plane import length
from rollunder.engine.field.screens import THICKET, Corners, brush_between
from rollunder.engine.field.walks import Atlas
from rollunder.model.maps import Box, Map, Patch

if TYPE_CHECKING:
    from rollunder.engine.state.fighter import Fighter

NOWHERE: Final = -1

CLEAR: Final = 0
WALLED: Final = 1
"""What lies on a line. Any other number is a place in `Board.door_sets`."""

CLIFF: Final = 2.0
"""A rise of more yards than this is out of reach (B402) and, by our ruling, too high a step."""

_ROUGH: Final = 1
_BRUSH: Final = 2
_EXIT: Final = 4

_SHIFT_X: Final = 0.25
_SHIFT_Y: Final = 0.07
"""No centre lies on the edge of a square of a yard or of five feet."""
_ROW_BITS: Final = 26
_ROW: Final = 1 << _ROW_BITS
_MIDDLE: Final = _ROW // 2
"""Endless hexes are numbered by row and by place along it, from the middle of a huge board."""
_SIGHTS: Final = 1 << 17
"""How many lines of sight are kept."""
_SIGHT_BITS: Final = 20
_MOST_ROOM: Final = 3.0
_KEPT: Final = 4
_local: Final = threading.local()
"""A board fills its stores as it is asked, so each thread has its own."""


@final
class Board:
    def __init__(self, place: Map) -> None:
        self.endless: bool = place.box is None
        box: Box = place.box or (0.0, 0.0, 0.0, 0.0)
        self.origin_x = 0.0 if self.endless else _SHIFT_X
        self.origin_y = 0.0 if self.endless else _SHIFT_Y
        self.overgrown: bool = bool(place.brush) and not self.endless
        self.walled: bool = bool(place.walls or place.doors) or self.overgrown
        """Something on it stops sight."""
        self.bare: bool = not (
            self.walled or place.bars or place.floor or place.rough or place.raised
        )
        """The straight way is always the best."""
        self.barriers = Barriers(place, box)
        self.door_sets: list[vec[i64]] = [vec[i64](), vec[i64]()]
        self._door_codes: dict[tuple[int, ...], int] = {(): CLEAR}
        self._top: i64 = nearest_whole((box[1] - self.origin_y) / PITCH)
        self._left: i64 = nearest_whole(box[0] - self.origin_x) - 1
        self._rows: i64 = nearest_whole((box[3] - box[1]) / PITCH) + 2
        self._columns: i64 = nearest_whole(box[2] - box[0]) + 3
        self._cells = vec[i64]([NOWHERE] * (self._rows * self._columns))
        self.xs = vec[float]()
        self.ys = vec[float]()
        self._slants = vec[i64]()
        self._row_of = vec[i64]()
        if not self.endless:
            for patch in place.floor or (Patch(box),):
                self._lay(patch, box)
        self.count: i64 = len(self.xs)
        self.links = vec[i64]([NOWHERE] * (6 * self.count))
        """The hex that lies each way from each hex, if it can be walked to."""
        self.gates = vec[i64]([CLEAR] * (6 * self.count))
        """The doors on each link."""
        self._join()
        narrow(self)
        self._ground = vec[i64]([0] * self.count)
        self._heights = vec[float]([0.0] * self.count)
        self._rooms = vec[float]([-1.0] * self.count)
        self._sights = vec[i64]([-1] * (_SIGHTS if self.walled else 0))
        self._mark(place)
        self.uneven: bool = bool(place.raised) and not self.endless
        self.cliffs: bool = self.uneven and self._cut_at_cliffs()
        self.exits = [each for each in self.hexes() if self.is_exit(each)]
        self.atlas = Atlas(self)
        self.corners = Corners(self)
        self.tours: dict[int, Tour] = {}

    # Laying it out.

    def _cell(self, row: i64, column: i64) -> i64:
        """Return a place in `_cells`, or NOWHERE. Odd rows lie half a yard to the right."""
        row, column = row - self._top, column - self._left
        if 0 <= row < self._rows and 0 <= column < self._columns:
            return row * self._columns + column
        return NOWHERE

    def _covered(self, patch: Patch) -> list[tuple[int, float, float]]:
        """List the cells whose centres a patch covers, each with its x and y."""
        left, top, right, bottom = patch.box
        found: list[tuple[int, float, float]] = []
        first = max(self._top, nearest_whole((top - self.origin_y) / PITCH))
        last = min(self._top + self._rows, nearest_whole((bottom - self.origin_y) / PITCH))
        start = max(self._left, nearest_whole(left - self.origin_x) - 1)
        stop = min(self._left + self._columns, nearest_whole(right - self.origin_x))
        for row in range(first, last + 1):
            y = self.origin_y + PITCH * float(row)
            for column in range(start, stop + 1):
                x = self.origin_x + float(column) + 0.5 * float(row & 1)
                inside = left <= x < right and top <= y < bottom
                if inside and patch.round:
                    across = (2.0 * x - left - right) / (right - left)
                    inside = length(across, (2.0 * y - top - bottom) / (bottom - top)) <= 1.0
                if inside and self._cell(row, column) != NOWHERE:
                    found.append((self._cell(row, column), x, y))
        return found

    def _lay(self, patch: Patch, box: Box) -> None:
        for cell, x, y in self._covered(patch):
            if self._cells[cell] == NOWHERE and box[0] <= x <= box[2] and box[1] <= y <= box[3]:
                self._cells[cell] = len(self.xs)
                self.xs = append(self.xs, x)
                self.ys = append(self.ys, y)
                row = nearest_whole((y - self.origin_y) / PITCH)
                self._row_of = append(self._row_of, row)
                self._slants = append(
                    self._slants, nearest_whole(x - self.origin_x - 0.5 * float(row))
                )

    def _join(self) -> None:
        for one in range(self.count):
            x, y = self.xs[one], self.ys[one]
            for way in range(3):
                other = self.centred_at(x + step_x(way), y + step_y(way))
                if other != NOWHERE:
                    gate = self.on_line(x, y, self.xs[other], self.ys[other], True)
                    if gate != WALLED:
                        self.links[6 * one + way] = other
                        self.links[6 * other + way + 3] = one
                        self.gates[6 * one + way] = gate
                        self.gates[6 * other + way + 3] = gate

    def cut(self, one: i64, way: i64) -> None:
        other = self.links[6 * one + way]
        if other != NOWHERE:
            self.links[6 * one + way] = NOWHERE
            self.links[6 * other + (way + 3) % 6] = NOWHERE

    def remove(self, one: i64) -> None:
        for way in range(6):
            self.cut(one, way)
        row = nearest_whole((self.ys[one] - self.origin_y) / PITCH)
        column = nearest_whole(self.xs[one] - self.origin_x - 0.5 * float(row & 1))
        self._cells[self._cell(row, column)] = NOWHERE

    def _mark(self, place: Map) -> None:
        for flag, patches in ((_ROUGH, place.rough), (_BRUSH, place.brush), (_EXIT, place.exits)):
            for patch in () if self.endless else patches:
                for each in self.within(patch):
                    self._ground[each] |= flag
        for patch in () if self.endless else place.raised:
            for each in self.within(patch):
                self._heights[each] = patch.height

    def _cut_at_cliffs(self) -> bool:
        """Part the hexes between which nobody can step, and say whether there can be any."""
        for one in range(self.count):
            for way in range(3):
                other = self.links[6 * one + way]
                if other != NOWHERE and self.up_the_cliff(one, other) > 0:
                    self.cut(one, way)
        return max(list(self._heights), default=0.0) > CLIFF

    # Hexes.

    def x(self, one: i64) -> float:
        if self.endless:
            return float((one & (_ROW - 1)) - _MIDDLE) + 0.5 * float((one >> _ROW_BITS) - _MIDDLE)
        return self.xs[one]

    def y(self, one: i64) -> float:
        return PITCH * float((one >> _ROW_BITS) - _MIDDLE) if self.endless else self.ys[one]

    def column(self, one: i64) -> i64:
        """Return a hex's place along its row, in columns that slant along direction 1."""
        return (one & (_ROW - 1)) - _MIDDLE if self.endless else self._slants[one]

    def row(self, one: i64) -> i64:
        return (one >> _ROW_BITS) - _MIDDLE if self.endless else self._row_of[one]

    def locate(self, fighter: Fighter) -> i64:
        """Return a fighter's hex. It is asked for many times between moves, so it is noted."""
        if fighter.x != fighter.hex_x or fighter.y != fighter.hex_y:
            self._note(fighter)
        return fighter.hex

    def _note(self, fighter: Fighter) -> None:
        one = self.hex_at(fighter.x, fighter.y)
        fighter.hex, fighter.hex_x, fighter.hex_y = one, fighter.x, fighter.y
        fighter.column, fighter.row = self.column(one), self.row(one)

    def centred_at(self, x: float, y: float) -> i64:
        """Return the hex whose centre a point is at, or very near."""
        row = nearest_whole((y - self.origin_y) / PITCH)
        if self.endless:
            return (row + _MIDDLE) * _ROW + nearest_whole(x - 0.5 * float(row)) + _MIDDLE
        cell = self._cell(row, nearest_whole(x - self.origin_x - 0.5 * float(row & 1)))
        if cell == NOWHERE:
            return NOWHERE
        return self._cells[cell]

    def is_centre(self, one: i64, x: float, y: float) -> bool:
        return one != NOWHERE and abs(self.x(one) - x) + abs(self.y(one) - y) < 0.05

    def hex_at(self, x: float, y: float) -> i64:
        """Return the nearest hex that a point is not walled off from; NOWHERE if it is in rock."""
        best = self.centred_at(x, y)
        if self.is_centre(best, x, y):
            return best
        best, least = NOWHERE, 1.2
        for row in range(-1, 2):
            for column in range(-1, 2):
                each = self.centred_at(x + float(column), y + PITCH * float(row))
                if each != NOWHERE:
                    apart = length(self.x(each) - x, self.y(each) - y)
                    if (
                        apart < least
                        and self.on_line(x, y, self.x(each), self.y(each), True) == CLEAR
                    ):
                        best, least = each, apart
        return best

    def hexes(self) -> list[int]:
        """List all that can be stood in. An endless board lists none."""
        return [n for n in range(self.count) if self.centred_at(self.xs[n], self.ys[n]) == n]

    def within(self, patch: Patch) -> list[int]:
        found = [int(self._cells[cell]) for cell, _, _ in self._covered(patch)]
        if all(each == NOWHERE for each in found):
            left, top, right, bottom = patch.box
            found = [int(self.hex_at((left + right) / 2.0, (top + bottom) / 2.0))]
        return [each for each in found if each != NOWHERE]

    def next_to(self, one: i64, way: i64) -> i64:
        """Return the hex that lies one way from another, or NOWHERE if it cannot be walked to."""
        if not self.endless:
            return self.links[6 * one + way]
        if way < 3:
            return one + 1 if way == 0 else one + _ROW + 1 - way
        return one - 1 if way == 3 else one - _ROW + way - 4

    def gate(self, one: i64, way: i64) -> i64:
        if self.walled:
            return self.gates[6 * one + way]
        return CLEAR

    def neighbours(self, one: i64) -> list[int]:
        beside = [int(self.next_to(one, way)) for way in range(6)]
        return [each for each in beside if each != NOWHERE]

    def is_rough(self, one: i64) -> bool:
        return not self.bare and not self.endless and self._ground[one] & _ROUGH != 0

    def is_brush(self, one: i64) -> bool:
        return not self.endless and self._ground[one] & _BRUSH != 0

    def is_exit(self, one: i64) -> bool:
        return not self.endless and self._ground[one] & _EXIT != 0

    def height(self, one: i64) -> float:
        return 0.0 if self.endless else self._heights[one]

    def up_the_cliff(self, one: i64, other: i64) -> i64:
        """Return the reach that it takes to strike between two heights, if over a yard; or 0."""
        over = abs(self._heights[one] - self._heights[other]) - CLIFF
        return 1 + i64(math.ceil(over)) if over > 0.0 else 0

    def room(self, one: i64) -> float:
        """Return the distance from a centre to the nearest wall, up to a few yards."""
        if self.endless:
            return _MOST_ROOM
        if self._rooms[one] < 0.0:
            self._rooms[one] = self.barriers.room(self.xs[one], self.ys[one], _MOST_ROOM)
        return self._rooms[one]

    # Lines and walks.

    def on_line(self, x: float, y: float, to_x: float, to_y: float, afoot: bool) -> i64:
        """Say what lies between two points: CLEAR, WALLED or some doors."""
        found = self.barriers.between(x, y, to_x, to_y, afoot)
        if found is None:
            return WALLED
        if not found:
            return CLEAR
        doors = tuple(sorted(found))
        if doors not in self._door_codes:
            self._door_codes[doors] = len(self.door_sets)
            self.door_sets.append(vec[i64](doors))
        return self._door_codes[doors]

    def sight(self, one: i64, other: i64) -> i64:
        """Say what stops sight between two hexes."""
        if not self.walled:
            return CLEAR
        low, high = min(one, other), max(one, other)
        pair, slot = low * self.count + high, (low * 40503 + high) & (_SIGHTS - 1)
        kept = self._sights[slot]
        if kept >> _SIGHT_BITS == pair:
            return kept & ((1 << _SIGHT_BITS) - 1)
        found = self.on_line(self.xs[low], self.ys[low], self.xs[high], self.ys[high], False)
        if self.overgrown and brush_between(self, low, high) >= THICKET:
            found = WALLED
        self._sights[slot] = (pair << _SIGHT_BITS) + found
        return found

    def apart(self, one: i64, other: i64) -> i64:
        """Return the hexes from one to another, through whatever lies between."""
        return steps(self.column(other) - self.column(one), self.row(other) - self.row(one))

    def walk(self, one: i64, other: i64) -> i64:
        """Return the yards from one hex to another with every door open, or FAR."""
        if self.endless:
            return self.apart(one, other)
        return self.atlas.plain.walk_from(one).to(other)


def board_of(place: Map) -> Board:
    """Return a map's board, which is kept for the last few maps."""
    kept: dict[Map, Board] = vars(_local).setdefault("boards", {})
    board = kept.pop(place, None) or Board(place)
    while len(kept) >= _KEPT:
        del kept[next(iter(kept))]
    kept[place] = board
    return board
