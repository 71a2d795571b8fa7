"""The JSON export of Watabou's One Page Dungeon. It gives the floor, and the walls follow."""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise, product
from typing import Annotated, Any

from pydantic import Field

from rollunder.importers import limits
from rollunder.importers.maps import lines
from rollunder.importers.maps.chart import (
    DOOR_DR,
    DOOR_HP,
    IRON_DR,
    IRON_HP,
    Chart,
    check_count,
    check_size,
    counted,
)
from rollunder.importers.maps.files import Record, Spot
from rollunder.importers.maps.squares import Edge, Scale, Square, border
from rollunder.importers.place import Place
from rollunder.importers.toml.schema import validate
from rollunder.model.maps import Door, Map, Patch, Point, Segment

_OPEN, _DOORS, _EXITS = (0, 2, 9), (1, 5, 7), (3, 8)
_PORTCULLIS, _SECRET, _STEEL = 4, 6, 7
_COLUMN = 0.3
"""Our ruling, as the file gives no size: how many squares across a column is."""
_SIDES_OF_A_CIRCLE = 32

_Cell = Annotated[int, Field(ge=-limits.YARDS, le=limits.YARDS)]
_Size = Annotated[int, Field(ge=1, le=limits.YARDS)]


class _Rect(Record):
    x: _Cell
    y: _Cell
    w: _Size
    h: _Size
    rotunda: bool = False

    def squares(self) -> set[Square]:
        return set(product(range(self.x, self.x + self.w), range(self.y, self.y + self.h)))


class _Door(Record):
    x: _Cell
    y: _Cell
    dir: Spot
    type: int = 0


class _Dungeon(Record):
    rects: Annotated[list[_Rect], Field(max_length=limits.MAP_WALLS)]
    doors: Annotated[list[_Door], Field(max_length=5 * limits.MAP_DOORS)] = []
    columns: Annotated[list[Spot], Field(max_length=limits.MAP_WALLS // 4)] = []
    water: Annotated[list[Spot], Field(max_length=limits.MAP_SQUARE_YARDS)] = []


def read_one_page(data: dict[str, Any], place: Place, scale: Scale) -> Chart:
    """Cells keep the file's own numbers, so the way in is centred on [0, 0]."""
    dungeon = validate(_Dungeon, data, place)
    rects = dungeon.rects
    if not rects:
        raise (place / "rects").error("the dungeon has no rooms. Export it again.")
    box = scale.span(
        min(r.x for r in rects),
        min(r.y for r in rects),
        max(r.x + r.w for r in rects),
        max(r.y + r.h for r in rects),
    )
    with place.blamed():
        check_size(box)
        check_count(sum(r.w * r.h for r in rects), limits.MAP_SQUARE_YARDS, "squares of floor")
    rounds = [r for r in rects if r.rotunda]
    plain = {square for r in rects if not r.rotunda for square in r.squares()}
    floor = plain.union(*(r.squares() for r in rounds))
    walls = [*scale.lines(edge for edge in border(plain) if edge[1] not in floor)]
    patches = [*scale.patches(plain)]
    for room in rounds:
        ways = [edge for edge in border(room.squares()) if edge[1] in floor]
        walls += _round_walls(room, ways, scale)
        patches.append(Patch(scale.span(room.x, room.y, room.x + room.w, room.y + room.h), True))
        patches += [Patch(_porch(room, way, scale)) for way in ways]
    solids = [_column(each["x"], each["y"], scale) for each in dungeon.columns]
    walls += [piece for each in solids for piece in lines.through([*each, each[0]])]

    kinds: dict[int, list[_Door]] = defaultdict(list)
    for door in sorted(dungeon.doors, key=lambda door: (door.y, door.x)):
        kinds[1 if door.type in _DOORS else door.type].append(door)
    secret = _hung(kinds[_SECRET], "Secret door", scale)
    barred = _hung(kinds[_PORTCULLIS], "Portcullis", scale)
    water = {(math.floor(each["x"]), math.floor(each["y"])) for each in dungeon.water} & floor
    chart = Chart(
        Map(
            box=box,
            floor=tuple(patches),
            walls=(*walls, *(door.line for door in secret)),
            bars=tuple(door.line for door in barred),
            doors=_hung(kinds[1], "Door", scale),
            rough=scale.patches(water),
            exits=scale.patches((door.x, door.y) for kind in _EXITS for door in kinds[kind]),
        ),
        sealed=(*secret, *barred),
        solids=tuple(solids),
    )
    return chart.noting(*_notes(dungeon, kinds))


def _hung(doors: list[_Door], what: str, scale: Scale) -> tuple[Door, ...]:
    """Hang doors across the middle of their cells."""
    hung = []
    for number, door in enumerate(doors, 1):
        x, y = door.x, door.y
        ends = (x + 0.5, y, x + 0.5, y + 1) if door.dir["x"] else (x, y + 0.5, x + 1, y + 0.5)
        iron = door.type in (_STEEL, _PORTCULLIS)
        dr, hp = (IRON_DR, IRON_HP) if iron else (DOOR_DR, DOOR_HP)
        hung.append(Door(f"{what} {number}", scale.span(*ends), dr, hp))
    return tuple(hung)


def _column(x: float, y: float, scale: Scale) -> tuple[Point, ...]:
    corners = ((-1, -1), (1, -1), (1, 1), (-1, 1))
    return tuple(scale.point(x + dx * _COLUMN / 2, y + dy * _COLUMN / 2) for dx, dy in corners)


def _jambs(room: _Rect, way: Edge) -> list[tuple[Point, Point]]:
    """Return each corner of a way into a round room, and where it meets the circle further in."""
    (x, y), (to_x, to_y) = way
    axis = 0 if x != to_x else 1
    outward = (to_x - x) + (to_y - y)
    centre, radii = (room.x + room.w / 2, room.y + room.h / 2), (room.w / 2, room.h / 2)
    found: list[tuple[Point, Point]] = []
    for side in (0, 1):
        corner = (max(x, to_x), y + side) if axis == 0 else (x + side, max(y, to_y))
        aside = (corner[1 - axis] - centre[1 - axis]) / radii[1 - axis]
        along = centre[axis] + outward * radii[axis] * math.sqrt(max(0.0, 1 - aside * aside))
        found.append((corner, (along, corner[1]) if axis == 0 else (corner[0], along)))
    return found


def _porch(room: _Rect, way: Edge, scale: Scale) -> Segment:
    xs, ys = zip(*(point for jamb in _jambs(room, way) for point in jamb), strict=True)
    return scale.span(min(xs), min(ys), max(xs), max(ys))


def _round_walls(room: _Rect, ways: list[Edge], scale: Scale) -> Iterator[Segment]:
    x, y, wide, high = room.x + room.w / 2, room.y + room.h / 2, room.w / 2, room.h / 2

    def angle(point: Point) -> float:
        return math.atan2((point[1] - y) / high, (point[0] - x) / wide) % math.tau

    turns = (math.tau * (n + 0.37) / _SIDES_OF_A_CIRCLE for n in range(_SIDES_OF_A_CIRCLE))
    rim = {turn: (x + wide * math.cos(turn), y + high * math.sin(turn)) for turn in turns}
    gaps = []
    for way in ways:
        jambs = _jambs(room, way)
        yield from (scale.span(*corner, *inner) for corner, inner in jambs if corner != inner)
        rim |= {angle(inner): inner for _, inner in jambs}
        one, other = (angle(inner) for _, inner in jambs)
        gaps.append((one, other) if (other - one) % math.tau < math.pi else (other, one))
    order = sorted(rim)
    for start, end in pairwise([*order, order[0]]):
        if all((start - first) % math.tau >= (last - first) % math.tau for first, last in gaps):
            yield from lines.through([scale.point(*rim[start]), scale.point(*rim[end])])


def _notes(dungeon: _Dungeon, kinds: dict[int, list[_Door]]) -> Iterator[str]:
    guesses = []
    if kinds[1]:
        guesses.append(f"doors are wood (DR {DOOR_DR}, {DOOR_HP} HP)")
    if any(door.type == _STEEL for door in kinds[1]):
        guesses.append(f"steel doors are iron (DR {IRON_DR}, {IRON_HP} HP)")
    if dungeon.water:
        guesses.append("water is bad footing")
    if dungeon.columns:
        guesses.append(f"columns are {_COLUMN} squares across")
    if guesses:
        yield f"The dungeon's file does not say, so {'; '.join(guesses)}."
    shut = [
        counted(len(kinds[kind]), *words)
        for kind, words in (
            (_SECRET, ("secret door is left as wall", "secret doors are left as wall")),
            (_PORTCULLIS, ("portcullis is down", "portcullises are down")),
        )
        if kinds[kind]
    ]
    if shut:
        yield f"{', and '.join(shut)}. Name one under the map's `doors` to make it a door."
    known = (*_OPEN, *_DOORS, *_EXITS, _PORTCULLIS, _SECRET)
    if unknown := sum(door.type not in known for door in dungeon.doors):
        yield f"{counted(unknown, 'door')} of a type that is not known had to be taken as open."
