"""What a GM adds to any map from the encounter, or erases from it: walls, doors and ground."""

from dataclasses import replace
from itertools import count
from typing import Literal

from rollunder.engine.field.board import board_of
from rollunder.importers.maps import erasing, lines
from rollunder.importers.maps.chart import DOOR_DR, DOOR_HP, Chart, spelt
from rollunder.importers.maps.schema import DoorTable, MapTable, PatchTable, RaisedTable
from rollunder.importers.maps.squares import Scale
from rollunder.importers.place import Place, look_up
from rollunder.importers.text import quoted
from rollunder.model.errors import InputError
from rollunder.model.maps import Box, Door, Map, Patch, Point, Segment
from rollunder.model.names import key

_GROUND = ("rough", "brush", "raised", "exits")
_NEAR_A_DOOR = 1.0
_STATES: dict[str, Literal["open", "shut", "locked"]] = {
    "open": "open",
    "shut": "shut",
    "closed": "shut",
    "locked": "locked",
}


def points_of(table: MapTable) -> list[Point]:
    """List every place that the additions name."""
    found = [point for line in (*table.walls, *table.bars) for point in line]
    found += [point for door in table.doors for point in (door.at, door.to) if point]
    boxes = [_patch(each).box for kind in _GROUND for each in getattr(table, kind)]
    return found + [corner for box in boxes for corner in (box[:2], box[2:])]


def with_additions(chart: Chart, table: MapTable, place: Place, scale: Scale) -> Chart:
    """Raises `InputError` for one that is off the map, or names no door."""
    box = chart.map.box
    if box is None:
        return chart
    own, erased = (*chart.map.doors, *chart.sealed), []
    for index, area in enumerate(table.erase):
        if (part := erasing.box_of(area, chart.map, scale)) is None:
            raise (place / "erase" / index).error(f"{spelt(area.at)} is off the map. {extent(box)}")
        chart = erasing.without_walls(chart, part, scale)
        erased.append(part)
    more: dict[str, tuple[object, ...]] = {}
    for kind in ("walls", "bars"):
        drawn = enumerate(getattr(table, kind))
        more[kind] = tuple(p for i, line in drawn for p in _pieces(line, box, place / kind / i))
    for kind in _GROUND:
        for index, each in enumerate(getattr(table, kind)):
            if each.to is not None and each.radius is not None:
                raise (place / kind / index).error("give `to` or `radius`, and not both.")
        more[kind] = tuple(map(_patch, getattr(table, kind)))
    joined = {kind: (*getattr(chart.map, kind), *added) for kind, added in more.items()}
    chart = replace(chart, map=replace(chart.map, **joined))  # type: ignore[arg-type]
    for index, door in enumerate(table.doors):
        with (place / "doors" / index).blamed():
            chart = _with_door(chart, door, box)
    return erasing.without_doors(chart, own, erased)


def check_ground(whole: Map, table: MapTable, place: Place) -> None:
    """Refuse added ground that covers no floor."""
    for kind in _GROUND:
        for index, each in enumerate(getattr(table, kind)):
            if not board_of(whole).within(_patch(each)):
                raise (place / kind / index).error(
                    f"{spelt(each.at)} is in rock or off the map. {extent(whole.box)}"
                )


def extent(box: Box | None) -> str:
    return f"The map runs from {spelt(box[:2])} to {spelt(box[2:])}, in yards." if box else ""


def _pieces(points: list[Point], box: Box, place: Place) -> list[Segment]:
    pieces = [part for line in lines.through(points) if (part := lines.clipped(line, box))]
    if not pieces:
        raise place.error(f"this line has no length on the map. {extent(box)}")
    return pieces


def _patch(table: PatchTable) -> Patch:
    """It takes in the yard round each point that is named."""
    (x, y), (to_x, to_y) = table.at, table.to or table.at
    pad = 0.5 + (table.radius or 0.0)
    box = (min(x, to_x) - pad, min(y, to_y) - pad, max(x, to_x) + pad, max(y, to_y) + pad)
    return Patch(box, bool(table.radius), table.height if isinstance(table, RaisedTable) else 0.0)


def _with_door(chart: Chart, table: DoorTable, box: Box) -> Chart:
    known = (*chart.map.doors, *chart.sealed)
    if table.at is not None and table.to is not None:
        taken = {key(each.name) for each in known}
        name = next(f"Door {n}" for n in count(1) if key(f"Door {n}") not in taken)
        [line] = _pieces([table.at, table.to], box, Place(""))
        door = Door(name, line, DOOR_DR, DOOR_HP)
    else:
        door = _find(known, table)
    changed = replace(
        door,
        name=table.name if table.name and table.at else door.name,
        state=_STATES[table.state or door.state],
        dr=door.dr if table.dr is None else table.dr,
        hp=table.hp or door.hp,
    )
    if any(each is not door and key(each.name) == key(changed.name) for each in known):
        raise InputError(f"another door is called {quoted(changed.name)}. Rename one.")
    place = chart.map
    if door in place.doors:
        place = replace(place, doors=tuple(changed if e is door else e for e in place.doors))
    else:
        place = replace(
            place,
            doors=(*place.doors, changed),
            walls=lines.with_gaps(place.walls, [door.line]),
            bars=lines.with_gaps(place.bars, [door.line]),
        )
    if table.erased:
        place = replace(place, doors=tuple(each for each in place.doors if each is not changed))
    return replace(chart, map=place, sealed=tuple(e for e in chart.sealed if e is not door))


def _find(known: tuple[Door, ...], table: DoorTable) -> Door:
    at, new = table.at, "For a new door, give both of its ends: from = [x, y], to = [x, y]."
    if not known:
        raise InputError(f"the map has no door. {new}")
    if at is not None:
        door = min(known, key=lambda each: lines.distance(each.line, at))
        if lines.distance(door.line, at) > _NEAR_A_DOOR:
            raise InputError(
                f"there is no door at {spelt(at)}. The nearest is {quoted(door.name)}, at "
                f"{spelt(lines.middle(door.line))}. {new}"
            )
        return door
    if table.name is None or table.to is not None:
        raise InputError(f"say which door, by its name or with at = [x, y]. {new}")
    return look_up(table.name, {each.name: each for each in known}, "door")
