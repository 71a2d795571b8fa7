"""From the squares of a grid to patches and walls in yards."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from rollunder.model.maps import Box, Patch, Point, Segment

Square = tuple[int, int]
"""A column and a row."""
Edge = tuple[Square, Square]
"""The side that two squares share."""
STEPS = ((1, 0), (-1, 0), (0, 1), (0, -1))


@dataclass(frozen=True)
class Scale:
    """Square (c, r) runs from corner (c, r) to corner (c + 1, r + 1), and is centred on c, r."""

    yards: float

    def point(self, x: float, y: float) -> Point:
        """Return the place of a point that is counted in corners."""
        return round((x - 0.5) * self.yards, 6) + 0.0, round((y - 0.5) * self.yards, 6) + 0.0

    def span(self, x: float, y: float, to_x: float, to_y: float) -> Box:
        """Return a box or a segment between two such points."""
        return (*self.point(x, y), *self.point(to_x, to_y))

    def centre(self, square: Square) -> Point:
        return self.point(square[0] + 0.5, square[1] + 0.5)

    def patch(self, square: Square) -> Patch:
        return Patch(self.span(*square, square[0] + 1, square[1] + 1))

    def patches(self, squares: Iterable[Square]) -> tuple[Patch, ...]:
        """Cover the squares with few rectangles."""
        strips = _runs(((row,), column) for column, row in squares)
        blocks = _runs(((left, right), row) for (row,), left, right in strips)
        return tuple(
            Patch(self.span(left, top, right, bottom)) for (left, right), top, bottom in blocks
        )

    def lines(self, edges: Iterable[Edge]) -> tuple[Segment, ...]:
        """Join the edges that run on from each other."""
        pieces = (
            ((0, max(y, to_y)), x) if x == to_x else ((1, max(x, to_x)), y)
            for (x, y), (to_x, to_y) in edges
        )
        return tuple(
            self.span(at, start, at, end) if upright else self.span(start, at, end, at)
            for (upright, at), start, end in _runs(pieces)
        )


def border(squares: Collection[Square]) -> Iterator[Edge]:
    """Yield the edges round some squares, each from the square within to the one without."""
    for x, y in squares:
        for right, down in STEPS:
            if (x + right, y + down) not in squares:
                yield (x, y), (x + right, y + down)


def _runs(
    pieces: Iterable[tuple[tuple[int, ...], int]],
) -> list[tuple[tuple[int, ...], int, int]]:
    """Gather the numbers of each group into ranges: the group, the first, and one past the last."""
    runs: list[tuple[tuple[int, ...], int, int]] = []
    for group, number in sorted(set(pieces)):
        if runs and runs[-1][0] == group and runs[-1][2] == number:
            runs[-1] = (group, runs[-1][1], number + 1)
        else:
            runs.append((group, number, number + 1))
    return runs
