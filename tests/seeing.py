"""Fights on maps for the table's tests, and an oracle of sight that shares no code with it."""

import base64
import io
import json
import math
import random
from pathlib import Path

from PIL import Image

from rollunder.importers.place import Place
from rollunder.importers.toml.encounter import build_encounter, encounter_table

WALK = "Move (to a point)"
PITCH = math.sqrt(3) / 2


def on_a_map(place, us, them, **keys):
    """Make an encounter from the keys of a [map]. A fighter is a sheet, or a sheet and a point."""
    placed = [[e if isinstance(e, tuple) else (e, None) for e in side] for side in (us, them)]
    sheets = {who.name: who for side in placed for who, _ in side}
    members = [
        [{"use": who.name} | ({"at": list(at)} if at else {}) for who, at in side]
        for side in placed
    ]
    sides = [{"name": "Us", "members": members[0]}, {"name": "Them", "members": members[1]}]
    table = encounter_table({"map": place, "sides": sides, **keys}, Place("story"))
    return build_encounter(table, Place("story"), "A story", sheets.get, _path)


def _path(name):
    return Path(name), Place(name)


def centres(region):
    """List the hexes of a region that lies clear of walls."""
    assert not region["shapes"]
    return [(x + n, y) for x, y, count in region["runs"] for n in range(count)]


def hexes_apart(one, other):
    rows = abs(one[1] - other[1]) / PITCH
    return round(max(rows, abs(one[0] - other[0]) + rows / 2))


def _turn(a, b, c):
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def is_clear(one, other, lines):
    """Say whether the segment between two points crosses none of some others outright."""
    for x, y, u, v in lines:
        parts = _turn(one, other, (x, y)) * _turn(one, other, (u, v)) < -1e-3
        if parts and _turn((x, y), (u, v), one) * _turn((x, y), (u, v), other) < -1e-3:
            return False
    return True


def warren(seed):
    """Return a grid of nine rooms, joined by doors, gaps and bars, with things in them."""
    chooser = random.Random(seed)
    rows = [["#" if x % 6 == 0 or y % 5 == 0 else "." for x in range(19)] for y in range(16)]
    for left, top in ((x, y) for x in (0, 6, 12) for y in (0, 5, 10)):
        for mark in chooser.sample("o~#o.", 2):
            rows[top + chooser.randint(2, 3)][left + chooser.randint(2, 4)] = mark
        if left:
            rows[top + chooser.randint(1, 4)][left] = chooser.choice("++'." + "=" * (top > 0))
        if top:
            rows[top][left + chooser.randint(1, 5)] = chooser.choice("++'.")
    rows[1][1], rows[chooser.choice((6, 11))][chooser.choice((7, 13))] = "1", "2"
    return "\n".join(map("".join, rows))


GREEN, RED = (0, 200, 0), (220, 0, 0)


def two_halves(path, image=None):
    """Write a map of 12 by 6 squares that a wall with a door halves. The east half is red."""
    if image is None:
        painted, content = Image.new("RGB", (480, 240), GREEN), io.BytesIO()
        painted.paste(RED, (244, 0, 480, 240))
        painted.save(content, "PNG")
        image = content.getvalue()
    ends = [[{"x": 6, "y": y} for y in pair] for pair in ((0, 2), (3, 6), (2, 3))]
    data = {
        "resolution": {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 12, "y": 6}},
        "line_of_sight": ends[:2],
        "portals": [{"bounds": ends[2], "closed": True}],
        "image": base64.b64encode(image).decode(),
    }
    path.write_text(json.dumps(data))
    return path
