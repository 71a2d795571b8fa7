"""The paths that a fighter can take across hexes, each from one search of the router."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from rollunder.engine.field import standing
from rollunder.engine.field.board import NOWHERE
from rollunder.engine.field.crowd import is_free
from rollunder.engine.field.goals import Exit, Goal, Place, Range
from rollunder.engine.field.lattice import span, way_of
from rollunder.engine.field.lines import hexes_along
from rollunder.engine.field.path import Path, Route, routed
from rollunder.engine.field.plane import length, whole
from rollunder.engine.field.router import ANY_FACING, NO_NODE, Router
from rollunder.engine.field.walks import FAR
from rollunder.engine.state.spot import Spot

if TYPE_CHECKING:
    from rollunder.engine.field.hexes import HexField
    from rollunder.engine.field.walks import Going, Walk
    from rollunder.engine.state.fighter import Fighter

_MOST_GOINGS: Final = 64
_LONG_REACH: Final = 3
_FASTEST: Final = 250
"""No move on hexes is longer."""


@final
class Goings:
    """Finds the board's walks for the doors that are now locked."""

    def __init__(self, field: HexField) -> None:
        self.field = field
        self._known: dict[int, Going] = {}

    def of(self, mover: Fighter) -> Going:
        field = self.field
        girth = min(mover.half_length, mover.half_width)
        name = field.fight.marks[field.locks] ^ i64(girth * 1000.0)
        going = self._known.get(name)
        if going is None:
            if len(self._known) == _MOST_GOINGS:
                self._known.clear()
            tolls = tuple([int(field.toll(door.index)) for door in field.doors])
            going = self._known[name] = field.board.atlas.going(tolls, girth)
        return going

    def walk(self, mover: Fighter, one: i64) -> Walk | None:
        """Return the walk to a hex; none where the straight way is the best, or the only one."""
        board = self.field.board
        if board.bare or board.endless:
            return None
        walk = self.of(mover).walk_from(one)
        return None if walk.to(self.field.hex_of(mover)) == FAR else walk


def _set_out(field: HexField, mover: Fighter, most: i64, ahead: bool, flat: bool = False) -> None:
    """A move no longer than a step costs 1 a hex, whichever way it goes."""
    flat = flat or 10 * most < mover.move + 10
    facing = mover.marks[field.set_out] - 1
    if facing == ANY_FACING:
        facing = field.facing(mover)
    field.router.set_out(mover, min(most, _FASTEST), facing, flat, ahead)


def stay(mover: Fighter) -> Path:
    return routed(mover, Route([mover.here()], 0, ANY_FACING))


def _path(field: HexField, mover: Fighter, node: i64) -> Path:
    router = field.router
    spots: list[Spot] = []
    each = node
    while each > 0:
        spots.append(field.centre(router.hex(each)))
        each = router.parent(each)
    spots.append(mover.here())
    spots.reverse()
    turned = len(spots) > 2 and not router.flat
    route = Route(spots, router.cost(node), router.facing(node) if turned else ANY_FACING)
    if router.door >= 0:
        route.door = field.doors[router.door]
    return routed(mover, route)


def _arrival(router: Router, goal: Range) -> i64:
    node = router.beeline(goal)
    return router.arrive(goal, False) if node == NO_NODE else node


def can_arrive(
    field: HexField, mover: Fighter, foe: Fighter, nearest: i64, farthest: i64, most: i64
) -> bool:
    _set_out(field, mover, most, False)
    goal = Range(field, mover, foe, nearest, farthest)
    return goal.least(field.hex_of(mover)) <= most and _arrival(field.router, goal) != NO_NODE


def _is_engaged(field: HexField, foe: Fighter, mover: Fighter) -> bool:
    """Say whether a foe faces another, so that the way to come at it is from the side or back."""
    other = foe.target
    return other is not mover and other.fighting and field.is_within(foe, other, 2.5)


def in_range(
    field: HexField,
    mover: Fighter,
    foe: Fighter,
    nearest: i64,
    farthest: i64,
    most: i64,
    flat: bool,
) -> Path:
    router, goal = field.router, Range(field, mover, foe, nearest, farthest)
    _set_out(field, mover, most, True, flat)
    node: i64 = NO_NODE
    least = goal.least(field.hex_of(mover))
    if (
        0 < farthest <= _LONG_REACH
        and not router.flat
        and least < most
        and _is_engaged(field, foe, mover)
    ):
        goal.flanks = True
        node = router.arrive(goal, False)
        goal.flanks = False
    if node == NO_NODE and least <= most:
        node = _arrival(router, goal)
    if node == NO_NODE:
        goal.walk = field.goings.walk(mover, goal.place)
        if least > most:
            node = router.beeline(goal)
        return _path(field, mover, router.head_for(goal) if node == NO_NODE else node)
    path = _path(field, mover, node)
    route = path.route
    if route is not None and router.hex(node) == goal.place:
        route.spots[-1] = standing.close_to(foe, -path.dx, -path.dy)
    return path


def _to(field: HexField, mover: Fighter, goal: Goal, most: i64) -> Path:
    start = field.hex_of(mover)
    if most <= 0 or goal.is_met(start):
        return stay(mover)
    _set_out(field, mover, most, True)
    node: i64 = NO_NODE
    if goal.least(start) <= most:
        node = field.router.arrive(goal, True)
    else:
        node = field.router.beeline(goal)
    return _path(field, mover, field.router.head_for(goal) if node == NO_NODE else node)


def to_hex(field: HexField, mover: Fighter, one: i64, most: i64) -> Path:
    return _to(field, mover, Place(field, one, field.goings.walk(mover, one)), most)


def to_exit(field: HexField, mover: Fighter, most: i64) -> Path:
    if not field.board.exits:
        return stay(mover)
    return _to(field, mover, Exit(mover, field.goings.of(mover).walk_to_exits()), most)


def in_reach(field: HexField, mover: Fighter, most: i64) -> list[Path]:
    if most <= 0:
        return []
    _set_out(field, mover, most, False)
    return [
        _path(field, mover, node)
        for node in field.router.flood(Goal(field.board, field.hex_of(mover)))
    ]


def hexes_in_reach(field: HexField, mover: Fighter, most: i64) -> list[int]:
    """List where a move could end, quickly. It may miss a hex that takes a backward step."""
    _set_out(field, mover, most, False)
    router = field.router
    router.arrive(Goal(field.board, field.hex_of(mover)), False)
    return [int(router.hex(node)) for node in router.reached() if router.can_end(node)]


def away(field: HexField, mover: Fighter, spot: Spot, most: i64, flat: bool) -> Path:
    """Return the way to the hex that is furthest from a spot, if any is further than its own."""
    if most <= 0:
        return stay(mover)
    board, router = field.board, field.router
    _set_out(field, mover, most, False, flat)
    x, y = spot.x, spot.y
    if span(mover.x - x, mover.y - y) < 0.5:
        apart = length(mover.x - x, mover.y - y)
        dx, dy = -mover.face_x, -mover.face_y
        if apart > 1e-6:
            dx, dy = (mover.x - x) / apart, (mover.y - y) / apart
        x, y = mover.x - 0.1 * dx, mover.y - 0.1 * dy
    origin, walk = field.hex_of(spot), None
    if most > 2 and board.walled and origin != NOWHERE:
        walk = field.goings.walk(mover, origin)
    now = whole(span(mover.x - x, mover.y - y))
    if walk is not None:
        now = walk.to(field.hex_of(mover))
    best: i64 = 0
    furthest = float(now) + 0.9
    router.arrive(Goal(board, field.hex_of(mover)), False)
    for node in router.reached():
        one = router.hex(node)
        dx, dy = board.x(one) - x, board.y(one) - y
        hexes = whole(span(dx, dy)) if walk is None else walk.to(one)
        score = float(hexes) + 0.001 * length(dx, dy)
        if score > furthest and router.can_end(node):
            best, furthest = node, score
    return _path(field, mover, best)


def can_step_away(field: HexField, mover: Fighter, spot: Spot) -> bool:
    """Say whether `away` would find a hex for a step."""
    router, start = field.router, field.hex_of(mover)
    _set_out(field, mover, 1, False, True)
    crowd, board, now = router.crowd, field.board, field.yards_to(mover, spot)
    for way in range(6):
        other = field.open_to(start, way)
        if other == NOWHERE or not is_free(crowd.at(crowd.middle + crowd.strides[way])):
            continue
        further = whole(span(board.x(other) - spot.x, board.y(other) - spot.y)) > now
        if further and router.may_leave(way):
            return True
    return False


def straight(
    field: HexField, mover: Fighter, dx: float, dy: float, yards: i64, through: bool
) -> Path:
    """Go along a unit vector, as far as a wall; and as far as a body, unless `through` them."""
    hexes = hexes_along(field, field.hex_of(mover), dx, dy, min(yards, _FASTEST))
    walled = len(hexes) < yards
    spots = [mover.here()]
    for one in hexes:
        spot = field.centre(one)
        if not through and standing.is_taken(field, mover, spot):
            walled = False
            break
        spots.append(spot)
    while len(spots) > 1 and standing.is_taken(field, mover, spots[-1]):
        spots.pop()
        walled = False
    route = Route(spots, len(spots) - 1, ANY_FACING)
    route.speed = yards if walled else 0
    route.tramples = through
    path = routed(mover, route)
    path.dx, path.dy = dx, dy
    return path


def round_the_back(field: HexField, straight_on: Path, foe: Fighter) -> Path:
    """Carry a path that has stopped next to a foe through its hex, to any free one behind it."""
    route, mover, place = straight_on.route, straight_on.fighter, field.hex_of(foe)
    if route is None:
        return straight_on
    last = route.spots[-1]
    way = way_of(foe.x - last.x, foe.y - last.y)
    if field.open_to(field.hex_of(last), way) == place:
        for turn in (0, 1, 5):
            one = field.open_to(place, (way + turn) % 6)
            if one != NOWHERE and not standing.is_taken(field, mover, field.centre(one)):
                route.spots += [field.centre(place), field.centre(one)]
                route.cost += 2
                route.speed = 0
                return routed(mover, route)
    return straight_on
