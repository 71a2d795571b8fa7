"""Small map files of our own, as their makers would write them."""

import base64
import json

PNG = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="
)


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def portal(one, other, closed=True):
    return {"bounds": points(one, other), "closed": closed, "freestanding": False}


def hut(**keys):
    """Return a picture of 20 by 20 squares, from (10, 30), with a hut of 8 by 8 in its middle.

    The hut has a door in its west wall and a window in its east wall.
    """
    return {
        "format": 0.3,
        "resolution": {"map_origin": {"x": 10, "y": 30}, "map_size": {"x": 20, "y": 20}},
        "line_of_sight": [
            points((16, 39), (16, 36), (24, 36), (24, 39)),
            points((24, 40), (24, 44), (16, 44), (16, 40)),
        ],
        "portals": [portal((16, 39), (16, 40)), portal((24, 39), (24, 40), closed=False)],
        "image": base64.b64encode(PNG).decode(),
        **keys,
    }


def two_rooms(kind=1, **keys):
    """Return a dungeon: the way in, a square room, a door of some type, and a round room."""
    cells = [{"x": x, "y": 0, "w": 1, "h": 1} for x in (0, 6)]
    return {
        "version": "1.2.4b",
        "rects": [
            {"x": 1, "y": -2, "w": 5, "h": 5},
            {"x": 7, "y": -2, "w": 5, "h": 5, "rotunda": True},
            *cells,
        ],
        "doors": [
            {"x": 0, "y": 0, "dir": {"x": 1, "y": 0}, "type": 3},
            {"x": 6, "y": 0, "dir": {"x": 1, "y": 0}, "type": kind},
        ],
        **keys,
    }


def as_bytes(data):
    return data if isinstance(data, bytes) else json.dumps(data).encode()
