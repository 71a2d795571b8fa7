"""The geometry of walls as people draw them."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, product

from rollunder.model.maps import Box, Point, Segment

_FINE = 0.1
"""Yards of detail that make no odds on hexes of a yard."""
_CRACK = 0.25
_IN_LINE = 0.2


def length(line: Segment) -> float:
    return math.dist(line[:2], line[2:])


def middle(line: Segment) -> Point:
    return (line[0] + line[2]) / 2, (line[1] + line[3]) / 2


def at_share(line: Segment, share: float) -> Point:
    x, y = (line[i] + share * (line[i + 2] - line[i]) for i in (0, 1))
    return round(x, 6) + 0.0, round(y, 6) + 0.0


def _share_of(line: Segment, point: Point) -> float:
    """Return how far along a line, from 0 at one end to 1 at the other, a point is abreast of."""
    dx, dy = line[2] - line[0], line[3] - line[1]
    return ((point[0] - line[0]) * dx + (point[1] - line[1]) * dy) / (dx * dx + dy * dy)


def distance(line: Segment, point: Point) -> float:
    return math.dist(at_share(line, max(0, min(1, _share_of(line, point)))), point)


def through(points: Sequence[Point]) -> Iterator[Segment]:
    """Yield the pieces of a line through some points, less its finest wrinkles."""
    kept = list(points[:1])
    for point in points[1:-1]:
        if math.dist(point, kept[-1]) >= _FINE:
            kept.append(point)
    return ((*one, *other) for one, other in pairwise([*kept, *points[-1:]]) if one != other)


def clipped(line: Segment, box: Box) -> Segment | None:
    """Return the part of a line that is within a box or on its edge, if there is any."""
    first, last = 0.0, 1.0
    for axis in (0, 1):
        start, run = line[axis], line[axis + 2] - line[axis]
        if run:
            low, high = sorted((box[axis + edge] - start) / run for edge in (0, 2))
            first, last = max(first, low), min(last, high)
        elif not box[axis] <= start <= box[axis + 2]:
            return None
    part = (*at_share(line, first), *at_share(line, last))
    return part if first < last and length(part) > 0 else None


def outside(some: Iterable[Segment], box: Box) -> tuple[Segment, ...]:
    """Return what is left of some lines once all that is within a box is taken out."""
    kept: list[Segment] = []
    for line in some:
        if (part := clipped(line, box)) is None:
            kept.append(line)
        else:
            ends = ((*line[:2], *part[:2]), (*part[2:], *line[2:]))
            kept += (each for each in ends if length(each) > _FINE / 10)
    return tuple(kept)


def cracks(lines: Iterable[Segment]) -> Iterator[Segment]:
    """Yield a piece to join each loose end to another that all but meets it."""
    ends = Counter(end for line in lines for end in (line[:2], line[2:]))
    nearby: dict[tuple[int, int], list[Point]] = defaultdict(list)
    for end in (end for end, count in ends.items() if count == 1):
        x, y = math.floor(end[0] / _CRACK), math.floor(end[1] / _CRACK)
        squares = product((x - 1, x, x + 1), (y - 1, y, y + 1))
        others = [(math.dist(end, each), each) for at in squares for each in nearby[at][-8:]]
        if others and min(others)[0] <= _CRACK:
            yield (*min(others)[1], *end)
        nearby[x, y].append(end)


def with_gaps(walls: Iterable[Segment], gaps: Sequence[Segment]) -> tuple[Segment, ...]:
    """Take out of some walls the stretches that doors are drawn over."""
    kept = list(walls)
    for gap in gaps:
        left, right = min(gap[0], gap[2]) - _IN_LINE, max(gap[0], gap[2]) + _IN_LINE
        far: list[Segment] = []
        for wall in kept:
            if (wall[0] < left and wall[2] < left) or (wall[0] > right and wall[2] > right):
                far.append(wall)
            else:
                far += _without(wall, gap)
        kept = far
    return tuple(kept)


def _without(wall: Segment, gap: Segment) -> list[Segment]:
    ends = sorted((_share_of(wall, end), end) for end in (gap[:2], gap[2:]))
    (first, one), (last, other) = ends
    covered = (min(last, 1) - max(first, 0)) * length(wall)
    if covered < _CRACK or any(math.dist(at_share(wall, s), end) > _IN_LINE for s, end in ends):
        return [wall]
    pieces = [(*wall[:2], *one)] * (first > 0) + [(*other, *wall[2:])] * (last < 1)
    return [piece for piece in pieces if length(piece) > 0]


def encloses(outline: Sequence[Point], point: Point) -> bool:
    x, y = point
    sides = pairwise([*outline, outline[0]])
    crossed = (
        (a[1] > y) != (b[1] > y) and x < a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1])
        for a, b in sides
    )
    return sum(crossed) % 2 == 1
