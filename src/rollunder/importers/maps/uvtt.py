"""Universal VTT, as Dungeondraft, DungeonFog, Arkenforge and others export it."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from rollunder.importers import limits
from rollunder.importers.maps import lines
from rollunder.importers.maps.chart import (
    DOOR_DR,
    DOOR_HP,
    Chart,
    check_count,
    check_size,
    counted,
)
from rollunder.importers.maps.files import MapFile, Number, Record, Spot, Xy, digest_of, image_of
from rollunder.importers.maps.squares import Scale
from rollunder.importers.place import Place
from rollunder.importers.toml.schema import validate
from rollunder.importers.toml.surroundings import LIGHT
from rollunder.model.encounter import Light
from rollunder.model.errors import InputError
from rollunder.model.maps import Door, Map, Picture, Point, Segment

NO_WALLS = "The map's file has no walls"


class _Resolution(Record):
    map_origin: Spot = Xy(x=0, y=0)
    map_size: Spot


class _Portal(Record):
    bounds: list[Spot] = []
    closed: bool = True


class _Light(Record):
    position: Spot
    range: Number = 0
    intensity: float = 1


class _Environment(Record):
    ambient_light: object = ""


class _Export(Record):
    resolution: _Resolution
    line_of_sight: list[list[Spot]] = []
    objects_line_of_sight: list[list[Spot]] = []
    portals: Annotated[list[_Portal], Field(max_length=20 * limits.MAP_DOORS)] = []
    lights: Annotated[list[_Light], Field(max_length=20 * limits.MAP_LAMPS)] = []
    environment: _Environment = _Environment()


class _View:
    """The part of an export that its picture shows. A crop keeps the walls of the whole map."""

    def __init__(self, resolution: _Resolution, scale: Scale) -> None:
        size = resolution.map_size
        if min(size["x"], size["y"]) <= 0:
            raise InputError("resolution.map_size must be more than 0 each way. Export it again.")
        self.origin = resolution.map_origin
        self.scale = scale
        self.box = scale.span(0, 0, size["x"], size["y"])
        check_size(self.box)

    def point(self, spot: Xy) -> Point:
        return self.scale.point(spot["x"] - self.origin["x"], spot["y"] - self.origin["y"])

    def pieces(self, points: list[Point]) -> list[Segment]:
        return [part for line in lines.through(points) if (part := lines.clipped(line, self.box))]

    def shows(self, point: Point) -> bool:
        return self.box[0] <= point[0] <= self.box[2] and self.box[1] <= point[1] <= self.box[3]


def read_uvtt(file: MapFile, place: Place, scale: Scale, source: str, windows: bool) -> Chart:
    """`source` is the file's path. With `windows` false, a portal that is not closed is a door."""
    export = validate(_Export, file.data, place)
    with place.blamed():
        view = _View(export.resolution, scale)
        outlines = [list(map(view.point, each)) for each in export.objects_line_of_sight if each]
        solids = [each for each in outlines if view.pieces([*each, each[0]])]
        drawn = [list(map(view.point, each)) for each in export.line_of_sight]
        walls = [piece for each in drawn for piece in view.pieces(each)]
        portals = _portals(export, view)
        lamps = _lamps(export, view)
        check_count(len(walls), limits.MAP_WALLS, "pieces of wall")
        check_count(len(portals), limits.MAP_DOORS, "doors and windows")
        check_count(len(lamps), limits.MAP_LAMPS, "lights")
    walls = [*lines.with_gaps(walls, list(portals))]
    walls += lines.cracks([*walls, *portals])
    walls += [piece for each in solids for piece in view.pieces([*each, each[0]])]
    panes = [line for line, closed in portals.items() if windows and not closed]
    leaves = [line for line, closed in portals.items() if closed or not windows]
    image = image_of(file)
    chart = Chart(
        Map(
            box=view.box,
            walls=tuple(dict.fromkeys(walls)),
            bars=tuple(panes),
            doors=tuple(
                Door(f"Door {n}", line, DOOR_DR, DOOR_HP, "shut" if portals[line] else "open")
                for n, line in enumerate(leaves, 1)
            ),
            picture=None if image is None else Picture(digest_of(image), view.box, source),
        ),
        lights=lamps,
        sealed=tuple(Door(f"Window {n}", at, DOOR_DR, DOOR_HP) for n, at in enumerate(panes, 1)),
        solids=tuple(map(tuple, solids)),
    )
    return chart.noting(*_notes(export, chart, bool(file.image) and image is None))


def _portals(export: _Export, view: _View) -> dict[Segment, bool]:
    """Say of each portal in view whether it is closed. They are in the order of reading."""
    found: dict[Segment, bool] = {}
    for portal in export.portals:
        for line in view.pieces(sorted(map(view.point, portal.bounds[:2]))):
            found[line] = portal.closed or found.get(line, False)
    return {line: found[line] for line in sorted(found, key=lambda at: lines.middle(at)[::-1])}


def _lamps(export: _Export, view: _View) -> tuple[Light, ...]:
    """A light's range is taken as its dim edge, with the nearer half of it fully lit."""
    lit = (each for each in export.lights if each.range > 0 and each.intensity > 0)
    return tuple(
        Light("lamp", LIGHT["torch"], at, radius=round(each.range * view.scale.yards / 2, 2))
        for each in lit
        if view.shows(at := view.point(each.position))
    )


def _notes(export: _Export, chart: Chart, bad_image: bool) -> Iterator[str]:
    place = chart.map
    if not (place.walls or place.doors or place.bars):
        outside = " within its picture" if export.line_of_sight or export.portals else ""
        yield f"{NO_WALLS}{outside}, so it is all open ground."
    if place.doors:
        yield f"The map's file does not say, so doors are wood (DR {DOOR_DR}, {DOOR_HP} HP)."
    if place.bars:
        yield (
            "The map's file cannot tell a window from an open door, so it is taken to have "
            f"{counted(len(place.bars), 'window')}. Give the map windows = false if not."
        )
    if unplaced := sum(len(each.bounds) < 2 for each in export.portals):
        yield f"{counted(unplaced, 'door')} with no bounds in the map's file had to be left out."
    if str(export.environment.ambient_light).lower()[-6:] not in ("", "ffffff"):
        yield "The map's own dim light is not used. The encounter's `light` says how dark it is."
    if bad_image:
        yield "The map's picture is left out: its file holds no PNG, JPEG or WebP."
