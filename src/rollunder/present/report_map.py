"""The report's map, with where fighters fall."""

import math
from collections.abc import Container, Iterable
from typing import Any

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PatchCollection
from matplotlib.lines import Line2D
from matplotlib.patches import Circle, PathPatch
from matplotlib.patches import Patch as Shape
from matplotlib.path import Path
from matplotlib.transforms import Affine2D
from PIL.Image import Image

from rollunder.model.maps import Box, Map, Patch, Point, Segment
from rollunder.present.figure import inline_svg
from rollunder.present.report_plots import colour_of, short
from rollunder.simulation.digest import Digest

_ROCK, _FLOOR, _WALL, _DOOR = "#d9d4cb", "#ffffff", "#2b2823", "#a9691f"
_GROUNDS = (
    ("rough", "Bad footing", "#c9b07a"),
    ("brush", "Brush", "#8fbf87"),
    ("raised", "Raised", "#c5b8dc"),
    ("exits", "Exit", "#2e9e5b"),
)
_MARGIN = 4.0
_LARGEST = 0.62
"""The radius, in yards, of the disc on the hex where most fall."""


def _starts(digest: Digest, sides: Container[int]) -> list[Point]:
    return [(each.start.x, each.start.y) for each in digest.fight.fighters if each.side in sides]


def _around(points: list[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs) - _MARGIN, min(ys) - _MARGIN, max(xs) + _MARGIN, max(ys) + _MARGIN


def _area(box: Box) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])


def _outline(patch: Patch) -> Path:
    left, top, right, bottom = patch.box
    unit = Path.circle((0.5, 0.5), 0.5) if patch.round else Path.unit_rectangle()
    return unit.transformed(Affine2D().scale(right - left, bottom - top).translate(left, top))


def _draw_ground(axes: Axes, place: Map, picture: Image | None) -> list[Shape | Line2D]:
    """Draw the map, and return the key to it."""
    key: list[Shape | Line2D] = []

    def fill(patches: Iterable[Patch], colour: str, alpha: float) -> Shape:
        outline = Path.make_compound_path(*map(_outline, patches))
        shape = PathPatch(outline, facecolor=colour, alpha=alpha, linewidth=0)
        axes.add_artist(shape)
        return shape

    def stroke(lines: Iterable[Segment], name: str, colour: str, width: float, style: Any) -> None:
        if ends := [(line[:2], line[2:]) for line in lines]:
            drawn = LineCollection(ends, colors=colour, linewidths=width, linestyles=style)
            axes.add_collection(drawn)
            key.append(Line2D([], [], color=colour, linewidth=width, linestyle=style, label=name))

    floor = None
    if picture is not None and place.picture is not None:
        left, top, right, bottom = place.picture.box
        axes.imshow(picture, extent=(left, right, bottom, top), alpha=0.4)
    elif place.box is not None:
        axes.set_facecolor(_ROCK)
        floor = fill(place.floor or [Patch(place.box)], _FLOOR, 1)
    for field, name, colour in _GROUNDS:
        if patches := getattr(place, field):
            shape = fill(patches, colour, 0.5)
            if floor is not None:
                shape.set_clip_path(floor)
            key.append(Shape(color=colour, alpha=0.5, label=name))
    stroke(place.walls, "Wall", _WALL, 1.5, "-")
    stroke(place.bars, "Bars", _WALL, 1.5, ":")
    stroke((door.line for door in place.doors), "Door", _DOOR, 3.5, "-")
    return key


def _drawn(digest: Digest, place: Map, picture: Image | None, window: Box) -> str:
    encounter, most = digest.fight.encounter, max(digest.places.values(), default=1)
    # Seen from afar, a hex is too small to show a disc.
    largest = max(_LARGEST, (window[2] - window[0]) / 110)

    def draw(axes: Axes) -> None:
        key = _draw_ground(axes, place, picture)
        if pieces := [Circle(each.at, 0.4 * each.width) for each in encounter.cover]:
            axes.add_collection(PatchCollection(pieces, color="#978e80", linewidth=0))
            key.append(Line2D([], [], color="#978e80", marker="o", linestyle="", label="Cover"))
        ranked = sorted(digest.places.items(), key=lambda pair: (-pair[1], pair[0]))
        discs = [Circle((x, y), largest * math.sqrt(n / most)) for (_, x, y), n in ranked]
        colours = [colour_of(side) for (side, _, _), _ in ranked]
        style: Any = {"edgecolor": "white", "linewidth": 0.4, "alpha": 0.85, "zorder": 3}
        axes.add_collection(PatchCollection(discs, facecolor=colours, **style))
        for index, side in enumerate(encounter.sides):
            xs, ys = zip(*_starts(digest, [index]), strict=True)
            mark: Any = {"marker": "X", "edgecolors": "white", "linewidths": 0.7, "zorder": 4}
            axes.scatter(xs, ys, 55, colour_of(index), **mark)
            key.append(Shape(color=colour_of(index), label=short(side.name)))
        axes.set(xlim=window[::2], ylim=(window[3], window[1]), aspect="equal", xlabel="Yards")
        axes.figure.legend(handles=key, loc="outside lower center", ncols=5, fontsize=10)

    tall = 7.8 * (window[3] - window[1]) / (window[2] - window[0])
    return inline_svg(1.3 + min(7.5, max(1.2, tall)), draw)


def where_they_fall(digest: Digest, picture: Image | None) -> list[str]:
    """Plot the whole map and, if the fighting keeps to a small part of it, that part too."""
    place = digest.fight.encounter.map
    if place is None:
        return []
    most = max(digest.places.values(), default=0)
    usual = [(x, y) for (_, x, y), count in digest.places.items() if 50 * count >= most]
    if place.box is None:
        starts = _starts(digest, range(len(digest.fight.encounter.sides)))
        return [_drawn(digest, place, picture, _around([*starts, *usual]))]
    windows = [place.box]
    if usual and 6 * _area(close := _around(usual)) < _area(place.box):
        windows.append(close)
    return [_drawn(digest, place, picture, window) for window in windows]
