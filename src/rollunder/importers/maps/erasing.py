"""Taking a map's own walls, bars and doors out of some rectangles. Rock is dug out by squares."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rollunder.importers.maps import lines
from rollunder.importers.maps.chart import Chart
from rollunder.importers.maps.schema import ErasedTable
from rollunder.importers.maps.squares import Edge, Scale
from rollunder.model.maps import Box, Door, Map, Patch, Point, Segment

_HAIR = 0.001


def box_of(table: ErasedTable, place: Map, scale: Scale) -> Box | None:
    """Return the part of a map that is meant, if any: the yard round each corner, or its square."""
    xs, ys = zip(table.at, table.to or table.at, strict=True)
    if place.floor:
        columns, rows = ([round(each / scale.yards) for each in axis] for axis in (xs, ys))
        box = scale.span(min(columns), min(rows), max(columns) + 1, max(rows) + 1)
    else:
        box = min(xs) - 0.5, min(ys) - 0.5, max(xs) + 0.5, max(ys) + 0.5
    edge = place.box or box
    box = max(box[0], edge[0]), max(box[1], edge[1]), min(box[2], edge[2]), min(box[3], edge[3])
    return box if box[0] < box[2] and box[1] < box[3] else None


def without_walls(chart: Chart, box: Box, scale: Scale) -> Chart:
    place = chart.map
    walls, bars = (lines.outside(each, _wider(box)) for each in (place.walls, place.bars))
    if place.floor:
        rock = [edge for edge in _rim(box, scale) if not _is_floor(place, _beyond(edge, scale))]
        barred = {edge for edge in rock if _is_on(place.bars, _beyond(edge, scale))}
        walls += scale.lines(edge for edge in rock if edge not in barred)
        bars += scale.lines(barred)
    floor = (*place.floor, Patch(box)) if place.floor else ()
    whole = (
        each
        for each in chart.solids
        if not any(lines.clipped(side, box) for side in lines.through([*each, each[0]]))
    )
    place = replace(place, walls=walls, bars=bars, floor=floor)
    return replace(chart, map=place, solids=tuple(whole))


def without_doors(chart: Chart, own: Sequence[Door], boxes: Sequence[Box]) -> Chart:
    """Take out those of a map's `own` doors whose middles are in some boxes."""
    gone = {e.line for e in own if any(_holds(_wider(b), lines.middle(e.line)) for b in boxes)}
    doors, sealed = (
        tuple(each for each in some if each.line not in gone)
        for some in (chart.map.doors, chart.sealed)
    )
    return replace(chart, map=replace(chart.map, doors=doors), sealed=sealed)


def _wider(box: Box) -> Box:
    return box[0] - _HAIR, box[1] - _HAIR, box[2] + _HAIR, box[3] + _HAIR


def _holds(box: Box, point: Point) -> bool:
    return box[0] <= point[0] <= box[2] and box[1] <= point[1] <= box[3]


def _rim(box: Box, scale: Scale) -> Iterator[Edge]:
    """Yield each outer side of a box's squares, as the square within and the one without."""
    left, top, right, bottom = (round(each / scale.yards + 0.5) for each in box)
    for x in range(left, right):
        yield from (((x, top), (x, top - 1)), ((x, bottom - 1), (x, bottom)))
    for y in range(top, bottom):
        yield from (((left, y), (left - 1, y)), ((right - 1, y), (right, y)))


def _beyond(edge: Edge, scale: Scale) -> Point:
    return lines.at_share((*scale.centre(edge[0]), *scale.centre(edge[1])), 0.5 + _HAIR)


def _is_on(some: Sequence[Segment], point: Point) -> bool:
    return any(lines.distance(each, point) < 0.2 for each in some)


def _is_floor(place: Map, point: Point) -> bool:
    for patch in (each for each in place.floor if _holds(each.box, point)):
        left, top, right, bottom = patch.box
        x, y = (point[0] - left) / (right - left) - 0.5, (point[1] - top) / (bottom - top) - 0.5
        if not patch.round or x * x + y * y <= 0.25:
            return True
    return False
