"""Geometry on the open plane, in yards. It is private to the field."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

if TYPE_CHECKING:
    from rollunder.engine.state.fighter import Fighter
    from rollunder.engine.state.spot import Spot

_SWEEP_SAMPLES: Final = 12


def length(dx: float, dy: float) -> float:
    # Not `hypot`, whose last digit differs between Python and the C library.
    return math.sqrt(dx * dx + dy * dy)


def whole(distance: float) -> i64:
    """Round a distance to whole yards, and never below 0."""
    if distance < 1.5:  # As most are, and a conversion is a call.
        return i64(distance >= 0.5)
    return i64(distance + 0.5)


def overhang(fighter: Fighter, dx: float, dy: float) -> float:
    """Return how far a body spreads past its own hex along the unit vector (dx, dy)."""
    along = dx * fighter.face_x + dy * fighter.face_y
    across = dx * fighter.face_y - dy * fighter.face_x
    return length(along * fighter.half_length, across * fighter.half_width)


def between_edges(one: Fighter, other: Fighter, dx: float, dy: float) -> float:
    """Return the distance between two bodies whose centres are (dx, dy) apart."""
    distance = length(dx, dy)
    if one.half_length + one.half_width + other.half_length + other.half_width == 0.0:
        return distance
    if distance == 0.0:
        return 0.0
    dx /= distance
    dy /= distance
    return distance - overhang(one, dx, dy) - overhang(other, dx, dy)


def crosses(dx: float, dy: float, x: float, y: float, radius: float) -> bool:
    """Say whether the line from the origin to (dx, dy) passes through a disc at (x, y)."""
    squared = dx * dx + dy * dy
    along = x * dx + y * dy
    if along <= 0.0 or along >= squared:
        return False
    across = x * dy - y * dx
    return across * across <= radius * radius * squared


def _covers(body: Fighter, face_x: float, face_y: float, spot: Spot) -> bool:
    dx, dy = spot.x - body.x, spot.y - body.y
    along, across = abs(dx * face_x + dy * face_y), abs(dx * face_y - dy * face_x)
    return along <= body.half_length and across <= body.half_width + 0.5


def sweeps(body: Fighter, from_x: float, from_y: float, spot: Spot) -> bool:
    """Say whether turning from an old facing to the present one carries a body over a spot."""
    if _covers(body, from_x, from_y, spot):
        return False
    to_x, to_y = body.face_x, body.face_y
    mid_x, mid_y = from_x + to_x, from_y + to_y
    span = length(mid_x, mid_y)
    mid_x, mid_y = (-from_y, from_x) if span < 1e-3 else (mid_x / span, mid_y / span)
    for end_x, end_y in [(from_x, from_y), (to_x, to_y)]:
        for sample in range(_SWEEP_SAMPLES + 1):
            share = float(sample) / float(_SWEEP_SAMPLES)
            x, y = end_x + (mid_x - end_x) * share, end_y + (mid_y - end_y) * share
            if _covers(body, x / length(x, y), y / length(x, y), spot):
                return True
    return False
