"""What a grid or a map file gives an encounter."""

from dataclasses import dataclass, field

from rollunder.importers import limits
from rollunder.model.encounter import Cover, Light
from rollunder.model.errors import InputError
from rollunder.model.maps import Box, Map, Patch

DOOR_DR, DOOR_HP = 2, 29
"""Two inches of wood (B558)."""


@dataclass(frozen=True)
class Chart:
    """A map, and what is marked on it that belongs to the encounter."""

    map: Map
    starts: dict[int, tuple[Patch, ...]] = field(default_factory=dict)
    """The squares on which each side starts, by its index."""
    cover: tuple[Cover, ...] = ()
    lights: tuple[Light, ...] = ()


def check_size(box: Box) -> None:
    """Refuse a map that is too big, before any work is done on it."""
    wide, high = box[2] - box[0], box[3] - box[1]
    if wide * high > limits.MAP_SQUARE_YARDS or max(wide, high) > limits.MAP_YARDS:
        raise InputError(
            f"the map is {wide:,.0f} by {high:,.0f} yards. The limit is "
            f"{limits.MAP_SQUARE_YARDS:,} square yards, and {limits.MAP_YARDS:,} yards a side. "
            "Crop it, or check yards_per_square."
        )
