"""What a grid or a map file gives an encounter."""

from dataclasses import dataclass, field, replace

from rollunder.importers import limits
from rollunder.importers.maps.lines import length
from rollunder.model.encounter import Cover, Light
from rollunder.model.errors import InputError
from rollunder.model.maps import Box, Door, Map, Patch, Point

DOOR_DR, DOOR_HP = 2, 29
"""Two inches of wood (B558)."""
IRON_DR, IRON_HP = 12, 47
"""Half an inch of iron (B558)."""


@dataclass(frozen=True)
class Chart:
    """A map, and what is marked on it that belongs to the encounter."""

    map: Map
    starts: dict[int, tuple[Patch, ...]] = field(default_factory=dict)
    """The squares on which each side starts, by its index."""
    cover: tuple[Cover, ...] = ()
    lights: tuple[Light, ...] = ()
    sealed: tuple[Door, ...] = ()
    """Secret doors, windows and portcullises. Each is a wall or bars until the GM names it."""
    solids: tuple[tuple[Point, ...], ...] = ()
    """The outlines of pillars and the like, within which nobody can stand."""
    open_ground: bool = False
    """It has only what the GM added, so the sides line up as on the plane."""

    def noting(self, *notes: str) -> "Chart":
        return replace(self, map=replace(self.map, notes=(*self.map.notes, *notes)))


def counted(count: int, one: str, many: str = "") -> str:
    return f"1 {one}" if count == 1 else f"{count:,} {many or one + 's'}"


def spelt(point: Point) -> str:
    """Write a point as a GM would type it."""
    return f"[{round(point[0], 1) + 0:g}, {round(point[1], 1) + 0:g}]"


def check_size(box: Box) -> None:
    """Refuse a map that is too big, before any work is done on it."""
    wide, high = box[2] - box[0], box[3] - box[1]
    if wide * high > limits.MAP_SQUARE_YARDS or max(wide, high) > limits.MAP_YARDS:
        raise InputError(
            f"the map is {wide:,.0f} by {high:,.0f} yards. The limit is "
            f"{limits.MAP_SQUARE_YARDS:,} square yards, and {limits.MAP_YARDS:,} yards a side. "
            "Crop it, or check yards_per_square."
        )


def check_count(count: float, most: int, what: str) -> None:
    if count > most:
        raise InputError(f"the map has {count:,.0f} {what}. The limit is {most:,}. Crop it.")


def check_detail(place: Map) -> None:
    """Refuse a map that would take too long to lay hexes over."""
    lines = (*place.walls, *place.bars)
    check_count(len(lines), limits.MAP_WALLS, "pieces of wall")
    check_count(sum(map(length, lines)), limits.MAP_WALL_YARDS, "yards of wall")
    check_count(len(place.doors), limits.MAP_DOORS, "doors")
    left, top, right, bottom = place.box or (0, 0, 0, 0)
    boxes = (p.box for p in (*place.floor, *place.rough, *place.brush, *place.raised, *place.exits))
    area = sum(min(b[2] - b[0], right - left) * min(b[3] - b[1], bottom - top) for b in boxes)
    check_count(area, 8 * limits.MAP_SQUARE_YARDS, "square yards of overlapping ground")
