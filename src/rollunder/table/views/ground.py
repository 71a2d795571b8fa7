"""A map as shapes for the page to draw: all of it for the GM, and what it has seen for a side.

A region has `runs` of plain hexes, each an x, a y and a count along the row, and `shapes`, each a
list of corners.
"""

import math
import zlib
from collections import defaultdict
from collections.abc import Iterable
from itertools import compress
from typing import Any

from pydantic_core import to_json

from rollunder.engine.field.barriers import BARS, WALL, Barrier
from rollunder.model.maps import Box, Patch, Point, Segment
from rollunder.table.views.explored import Known
from rollunder.table.views.tiles import Tiles

Ground = dict[str, Any]

_ROUND = [(math.cos(n * math.tau / 48), math.sin(n * math.tau / 48)) for n in range(48)]
_GAP = 0.3
"""Pieces of one wall that are fewer yards apart than this are drawn as one."""


def key_of(data: Any) -> str:
    """Return what changes when some data does, so that a page knows when to fetch it again."""
    return f"{zlib.crc32(to_json(data)):08x}"


def _rounded(numbers: Iterable[float]) -> list[float]:
    return [round(each, 2) for each in numbers]


def region(tiles: Tiles, hexes: Iterable[int], *, fitted: bool = True) -> Ground:
    """Unless it is `fitted` to the walls, it has only plain hexes, and so is much smaller."""
    runs: list[list[float]] = []
    shapes = []
    for y, x, one in sorted((*tiles.centre(one)[::-1], one) for one in hexes):
        if fitted and (tile := tiles.of(one)) is not None:
            shapes.append(tile.outline)
        elif runs and runs[-1][1] == round(y, 3) and abs(runs[-1][0] + runs[-1][2] - x) < 0.1:
            runs[-1][2] += 1
        else:
            runs.append([x, round(y, 3), 1])
    return {"runs": runs, "shapes": shapes}


def _outline(patch: Patch) -> list[Point]:
    left, top, right, bottom = patch.box
    if not patch.round:
        return [(left, top), (right, top), (right, bottom), (left, bottom)]
    x, y, wide, high = (
        (left + right) / 2,
        (top + bottom) / 2,
        (right - left) / 2,
        (bottom - top) / 2,
    )
    return [(round(x + wide * a, 2), round(y + high * b, 2)) for a, b in _ROUND]


def _terrain(tiles: Tiles, hexes: list[int]) -> Ground:
    board = tiles.board
    heights = defaultdict(list)
    for one in filter(board.height, hexes):
        heights[board.height(one)].append(one)
    return {
        "rough": region(tiles, filter(board.is_rough, hexes)),
        "brush": region(tiles, filter(board.is_brush, hexes)),
        "exits": region(tiles, filter(board.is_exit, hexes)),
        "raised": [
            {"height": height, "at": _middle(tiles, level), **region(tiles, level)}
            for height, level in sorted(heights.items())
        ],
    }


def _middle(tiles: Tiles, hexes: list[int]) -> Point:
    """Return the centre of the hex that is nearest to the middle of some."""
    centres = [tiles.centre(one) for one in hexes]
    mean = [sum(axis) / len(centres) for axis in zip(*centres, strict=True)]
    return min(centres, key=lambda centre: math.dist(centre, mean))


def whole(tiles: Tiles) -> Ground:
    """Describe all of a map. An endless one has no `box`."""
    place, board = tiles.place, tiles.board
    floor = place.floor or ([Patch(place.box)] if place.box else [])
    return {
        "origin": (board.origin_x, board.origin_y),
        "box": place.box,
        "floor": {"runs": [], "shapes": [_outline(patch) for patch in floor]},
        "dim": region(tiles, ()),
        "walls": [_rounded(line) for line in place.walls],
        "bars": [_rounded(line) for line in place.bars],
        **_terrain(tiles, board.hexes()),
    }


def _seen_barriers(tiles: Tiles, hexes: list[int]) -> dict[int, list[list[float]]]:
    """Return, by kind, the stretches of barrier that bound some hexes' tiles."""
    pieces: dict[Barrier, list[tuple[float, float]]] = defaultdict(list)
    for tile in filter(None, map(tiles.of, hexes)):
        for barrier, start, stop in tile.pieces:
            pieces[barrier].append((start, stop))
    found: dict[int, list[list[float]]] = defaultdict(list)
    for barrier, shares in pieces.items():
        joined: list[list[float]] = []
        gap = _GAP / math.hypot(barrier.dx, barrier.dy)
        for start, stop in sorted(shares):
            if joined and start - joined[-1][1] < gap:
                joined[-1][1] = max(joined[-1][1], stop)
            else:
                joined.append([start, stop])
        found[barrier.kind] += [_rounded(_stretch(barrier, *each)) for each in joined]
    return found


def _stretch(line: Barrier, start: float, stop: float) -> Segment:
    x, y = line.x, line.y
    return x + line.dx * start, y + line.dy * start, x + line.dx * stop, y + line.dy * stop


def seen_hexes(known: Known) -> list[int]:
    return list(compress(range(len(known.seen)), known.seen))


def window(tiles: Tiles, hexes: list[int]) -> Box:
    """Return a box in whole yards round the tiles of some hexes."""
    xs, ys = zip(*map(tiles.centre, hexes), strict=True) if hexes else ((0.0,), (0.0,))
    return min(xs) // 1 - 2, min(ys) // 1 - 2, max(xs) // 1 + 3, max(ys) // 1 + 3


def as_known(tiles: Tiles, known: Known) -> Ground:
    """Describe what a side has seen of a map. What it does not see now is `dim`."""
    hexes, now = seen_hexes(known), known.now
    barriers = _seen_barriers(tiles, hexes)
    return {
        "origin": (tiles.board.origin_x, tiles.board.origin_y),
        "box": window(tiles, hexes),
        "floor": region(tiles, hexes),
        "dim": region(tiles, (one for one in hexes if now is None or not now.sees(one))),
        "walls": sorted(barriers[WALL]),
        "bars": sorted(barriers[BARS]),
        **_terrain(tiles, hexes),
    }
