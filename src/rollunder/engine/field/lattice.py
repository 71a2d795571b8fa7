"""The arithmetic of one-yard hexes, whose rows run along x.

A direction is a number from 0, along x, to 5; each is a sixth of a turn on from the last, toward y.
"""

from typing import Final

from mypy_extensions import i64

PITCH: Final = 0.8660254037844386
"""The yards between rows."""


def step_x(way: i64) -> float:
    if way == 0:
        return 1.0
    if way == 3:
        return -1.0
    return 0.5 if way in (1, 5) else -0.5


def step_y(way: i64) -> float:
    if way in (0, 3):
        return 0.0
    return PITCH if way < 3 else -PITCH


def span(dx: float, dy: float) -> float:
    """Return how many hexes apart two centres are."""
    rows = abs(dy) / PITCH
    return max(rows, abs(dx) + 0.5 * rows)


def steps(columns: i64, rows: i64) -> i64:
    """Do the same for a difference in rows, and in columns that slant along direction 1."""
    return (abs(columns) + abs(rows) + abs(columns + rows)) >> 1


def way_of(dx: float, dy: float) -> i64:
    """Return the direction that is nearest to a vector's."""
    if abs(dy) * 2.0 * PITCH <= abs(dx) * 1.000001:
        return 0 if dx >= 0.0 else 3
    if dy > 0.0:
        return 1 if dx >= 0.0 else 2
    return 5 if dx > 0.0 else 4


def sides_between(one: i64, other: i64) -> i64:
    """Return the hex sides through which one turns from a direction to another."""
    sides = one - other if one > other else other - one
    return 6 - sides if sides > 3 else sides


def turned_toward(way: i64, wanted: i64, sides: i64) -> i64:
    """Return the direction that is at most so many hex sides from one, and nearest another."""
    apart = sides_between(way, wanted)
    if apart <= sides:
        return wanted
    return (way + sides if (way + apart) % 6 == wanted else way + 6 - sides) % 6


def nearest_whole(value: float) -> i64:
    # `math.floor` makes an object, at ten times the cost.
    return i64(value + 67108864.5) - 67108864
