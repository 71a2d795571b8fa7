"""A map that is typed as rows of characters."""

from collections import defaultdict
from collections.abc import Iterator

from rollunder.importers.maps.chart import DOOR_DR, DOOR_HP, Chart, check_size
from rollunder.importers.maps.squares import Scale, Square, border
from rollunder.importers.text import quoted
from rollunder.model.encounter import Cover
from rollunder.model.errors import InputError
from rollunder.model.maps import Door, Map

COVER_DR = 2
"""Our ruling: what is not named is as stout as a door."""
_ROCK, _DOORS, _STARTS = "# ", "+'", "123456789"
_FLOOR = ".~o>" + _DOORS + _STARTS
_AS_TYPED = str.maketrans(
    {"\xa0": " ", "\u2018": "'", "\u2019": "'", "\u2026": "...", "\u200b": None, "O": "o"}
)
"""Undoes what a word processor does to a grid."""


def read_grid(text: str, scale: Scale) -> Chart:
    """Raises `InputError` with the row and column of a fault, counted from 0 as places are."""
    rows = [row.rstrip() for row in text.translate(_AS_TYPED).rstrip().split("\n")]
    width, height = max(map(len, rows)), len(rows)
    box = scale.span(0, 0, width, height)
    check_size(box)
    marked = _marked(rows)
    floor = {square for symbol in _FLOOR for square in marked[symbol]}
    if not floor:
        raise InputError('the grid has no floor. Mark it with ".".')
    bars = set(marked["="])
    # Ground that runs to the edge of the grid ends there, with no wall.
    walls = (e for e in border(floor | bars) if 0 <= e[1][0] < width and 0 <= e[1][1] < height)
    return Chart(
        Map(
            box=box,
            floor=scale.patches(floor),
            walls=scale.lines(walls),
            bars=scale.lines(edge for edge in border(bars) if edge[1] in floor),
            doors=tuple(_doors({s: mark for mark in _DOORS for s in marked[mark]}, floor, scale)),
            rough=scale.patches(marked["~"]),
            exits=scale.patches(marked[">"]),
        ),
        starts={int(n) - 1: tuple(map(scale.patch, marked[n])) for n in _STARTS if marked[n]},
        cover=tuple(Cover("cover", scale.centre(s), scale.yards, COVER_DR) for s in marked["o"]),
    )


def _marked(rows: list[str]) -> dict[str, list[Square]]:
    marked: dict[str, list[Square]] = defaultdict(list)
    for row, symbols in enumerate(rows):
        for column, symbol in enumerate(symbols):
            if symbol in _FLOOR or symbol == "=":
                marked[symbol].append((column, row))
            elif symbol not in _ROCK:
                what = "a tab" if symbol == "\t" else quoted(symbol)
                raise InputError(
                    f"{what} in column {column} of row {row} means nothing in a grid. Use # or a "
                    "space (rock), . (floor), + or ' (a door), = (bars), ~ (bad footing), "
                    "o (cover), > (an exit) or 1 to 9 (a side's start)."
                )
    return marked


def _doors(doors: dict[Square, str], floor: set[Square], scale: Scale) -> Iterator[Door]:
    """Hang each door across the middle of its square. Those side by side are one wide door."""
    along = {square: _along(square, doors, floor) for square in doors}
    leaves = {square: (along[square], doors[square]) for square in doors}
    number = 0
    for x, y in sorted(doors, key=lambda square: square[::-1]):
        right, down = along[x, y]
        if leaves.get((x - right, y - down)) == leaves[x, y]:
            continue
        wide = 1
        while leaves.get((x + wide * right, y + wide * down)) == leaves[x, y]:
            wide += 1
        left, top = x + down / 2, y + right / 2
        line = scale.span(left, top, left + wide * right, top + wide * down)
        number += 1
        yield Door(
            f"Door {number}", line, DOOR_DR, DOOR_HP, "shut" if doors[x, y] == "+" else "open"
        )


def _along(square: Square, doors: dict[Square, str], floor: set[Square]) -> Square:
    """Return the way that a door lies: toward the walls that hold it."""

    def held(right: int, down: int) -> bool:
        x, y = square
        while (x, y) in doors:
            x, y = x + right, y + down
        return (x, y) not in floor

    across, upright = held(1, 0) + held(-1, 0), held(0, 1) + held(0, -1)
    if max(across, upright) < 2:
        raise InputError(
            f"the door in column {square[0]} of row {square[1]} can be walked round. "
            "Put a wall at each end of it: left and right, or above and below."
        )
    return (1, 0) if across > upright else (0, 1)
