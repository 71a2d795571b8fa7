"""An encounter's [map]: its grid, file or open ground, and what the GM adds to it."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from rollunder.importers.files import locate_from
from rollunder.importers.inputs import note_read
from rollunder.importers.maps import additions
from rollunder.importers.maps.chart import Chart, check_detail, check_size
from rollunder.importers.maps.files import MapFile, parse_map, read_map_file
from rollunder.importers.maps.grid import read_grid
from rollunder.importers.maps.one_page import read_one_page
from rollunder.importers.maps.schema import MapTable
from rollunder.importers.maps.squares import Scale
from rollunder.importers.maps.uvtt import NO_WALLS, read_uvtt
from rollunder.importers.place import Place
from rollunder.model.maps import Map, Point

Finder = Callable[[str], tuple[Path, Place]]
"""Gives the map file that a name means, and its name for messages."""

FIVE_FEET = 5 / 3
_MARGIN = 40.0
"""Yards of open ground that are kept round all that is named on it."""


def read_map(table: MapTable, place: Place, stands: Iterable[Point], find: Finder | None) -> Chart:
    """`stands` is where fighters would be on the plane. With no `find`, a file is a path."""
    if (table.grid is not None) + (table.file is not None) + table.open != 1:
        raise place.error('give a map just one of grid = """...""", file = "..." and open = true.')
    scale = scale_of(table)
    if table.grid is not None:
        with (place / "grid").blamed():
            chart = read_grid(table.grid, scale)
    elif table.file is not None:
        chart = _from_file(table, table.file, place / "file", find)
        if table.walls:
            notes = tuple(each for each in chart.map.notes if not each.startswith(NO_WALLS))
            chart = replace(chart, map=replace(chart.map, notes=notes))
    else:
        with place.blamed():
            chart = _open_ground(additions.points_of(table), stands)
    chart = additions.with_additions(chart, table, place, scale)
    with place.blamed():
        check_detail(chart.map)
    additions.check_ground(chart.map, table, place)
    return chart


def scale_of(table: MapTable) -> Scale:
    return Scale(table.yards_per_square or (1.0 if table.file is None else FIVE_FEET))


def _open_ground(named: list[Point], stands: Iterable[Point]) -> Chart:
    if not named:
        return Chart(Map(), open_ground=True)
    xs, ys = zip(*named, *stands, strict=True)
    box = (min(xs) - _MARGIN, min(ys) - _MARGIN, max(xs) + _MARGIN, max(ys) + _MARGIN)
    check_size(box)
    return Chart(Map(box), open_ground=True)


def _from_file(table: MapTable, name: str, place: Place, find: Finder | None) -> Chart:
    if find is None:
        path, its_place = locate_from(place, name, "map")
    else:
        with place.blamed():
            path, its_place = find(name)
    scale = scale_of(table)
    with place.blamed():
        return _chart_of(path.resolve(), _stamp(path), its_place, scale, table.windows)


def _stamp(path: Path) -> tuple[int, ...]:
    """Return what changes when a file does. One that cannot be read fails later, with a reason."""
    try:
        status = path.stat()
        if path.is_file():
            with path.open("rb") as file:
                note_read(file)
    except OSError:
        return ()
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


@lru_cache(4)
def _chart_of(path: Path, _: tuple[int, ...], place: Place, scale: Scale, windows: bool) -> Chart:
    """Kept, since `balance` and the table build one encounter again and again."""
    return _read(read_map_file(path, place), place, scale, str(path), windows)


def check_file(content: bytes, place: Place) -> None:
    """Raise `InputError` unless some bytes are a map that can be read."""
    _read(parse_map(content, place), place, Scale(FIVE_FEET), "", windows=True)


def _read(file: MapFile, place: Place, scale: Scale, source: str, windows: bool) -> Chart:
    if "rects" in file.data:
        return read_one_page(file.data, place, scale)
    return read_uvtt(file, place, scale, source, windows)
