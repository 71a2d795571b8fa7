"""An encounter's ground and starting places, as the shapes of a drawing."""

import base64
from contextlib import suppress
from typing import Any

from rollunder.engine.field.board import board_of
from rollunder.engine.field.lattice import PITCH
from rollunder.engine.state.fight import Fight
from rollunder.importers.maps.files import read_picture
from rollunder.model.errors import InputError
from rollunder.model.maps import Box, Map
from rollunder.present import picture

_WHOLE = 70.0
"""The yards across which hexes can still be counted on a page."""
_MARGIN, _PICTURE_SIDE = 4.0, 1600


def _window(fight: Fight) -> Box:
    """Return the whole map or, if that is large or has no edge, the part round the fighters."""
    place = fight.encounter.map
    box = place.box if place else None
    if box and max(box[2] - box[0], box[3] - box[1]) <= _WHOLE:
        return box[0] - 0.5, box[1] - 0.5, box[2] + 0.5, box[3] + 0.5
    points = [(each.start.x, each.start.y) for each in fight.fighters]
    points += [] if box else [each.at for each in fight.encounter.cover]
    (left, right), (top, bottom) = ((min(axis), max(axis)) for axis in zip(*points, strict=True))
    around = max(_MARGIN, (right - left) / 12, (bottom - top) / 12) * (3 if box else 1)
    near = left - around, top - around, right + around, bottom + around
    if box is None:
        return near
    return max(near[0], box[0]), max(near[1], box[1]), min(near[2], box[2]), min(near[3], box[3])


def _picture(place: Map) -> str | None:
    if place.picture is not None:
        with suppress(InputError):
            image = picture.opened(read_picture(place.picture)[0], _PICTURE_SIDE)
            return "data:image/webp;base64," + base64.b64encode(picture.as_webp(image)).decode()
    return None


def drawing(fight: Fight, numbers: dict[str, int]) -> dict[str, Any]:
    """`numbers` has what to write on each fighter's token."""
    left, top, right, bottom = _window(fight)
    encounter, span = fight.encounter, max(right - left, bottom - top)
    place = encounter.map
    board = place and board_of(place)
    least = max(0.5, span / 75)
    return {
        "window": (left, top, right - left, bottom - top),
        "least": least,
        "map": place,
        "picture": place and _picture(place),
        "hexes": board and span <= 2 * _WHOLE and (board.origin_x, board.origin_y, PITCH),
        "cover": encounter.cover,
        "lamps": [each for each in encounter.lights if not each.carried_by],
        "tokens": [
            {
                "number": numbers[each.name],
                "is_foe": each.side != 0,
                "at": (each.start.x, each.start.y),
                "facing": (each.start_face_x, each.start_face_y),
                "radius": max(least, 0.5 + (each.half_length + each.half_width) / 2),
                "is_late": each.member.arrives > 0,
            }
            # A rider is drawn over its mount.
            for each in sorted(fight.fighters, key=lambda each: not each.member.mount_of)
        ],
    }
