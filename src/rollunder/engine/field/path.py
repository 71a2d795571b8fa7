"""The way that one move takes."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64, mypyc_attr

from rollunder.engine.field.plane import length, whole
from rollunder.engine.state.spot import Spot

if TYPE_CHECKING:
    from rollunder.engine.field.doors import Doorway
    from rollunder.engine.state.fighter import Fighter


@final
@mypyc_attr(acyclic=True)
class Route:
    """The hexes of a path, from the one that it starts in."""

    def __init__(self, spots: list[Spot], cost: i64, facing: i64) -> None:
        self.spots = spots
        self.cost = cost
        self.facing = facing
        """The direction in which the mover faces as it arrives; under 0 if it may face any."""
        self.door: Doorway | None = None
        """The shut door at which it stops."""
        self.speed: i64 = 0
        """The yards that a straight move was to cover, if the ground has cut it short."""
        self.tramples: bool = False
        """It may pass through foes."""


@final
@mypyc_attr(free_list_len=1, acyclic=True)
class Path:
    """A move, made by the field: straight along the unit vector (dx, dy), or by a `route`.

    Rules speak of it in yards along the way, and `move_planned` may shorten it.
    """

    def __init__(self, fighter: Fighter, dx: float, dy: float, distance: float) -> None:
        self.fighter: Final = fighter
        self.from_x = fighter.x
        self.from_y = fighter.y
        self.dx = dx
        self.dy = dy
        self.distance = distance
        self.route: Route | None = None
        self.chosen: bool = False
        """The fighter moves on its own turn: it is no retreat and no knockback."""
        self.forced: bool = False
        self.halted = -1.0
        """How far it had come when it was stopped, if it was."""

    @property
    def cost(self) -> i64:
        """The points of Move that it takes."""
        route = self.route
        if route is None:
            return whole(self.distance)
        return route.cost - (len(route.spots) - 1 - whole(self.distance))

    @property
    def door(self) -> Doorway | None:
        route = self.route
        return None if route is None else route.door

    def at(self, distance: float) -> Spot:
        """Return the point this far along."""
        route = self.route
        if route is None or self.halted >= 0.0:
            return Spot(self.from_x + self.dx * distance, self.from_y + self.dy * distance)
        return route.spots[min(whole(distance), len(route.spots) - 1)]

    def points(self) -> list[tuple[float, float]]:
        """List the points that it passes, from first to last."""
        route = self.route
        if route is None:
            spots = [self.at(0.0), self.at(self.distance)]
        else:
            spots = route.spots[: whole(max(self.distance, self.halted)) + 1]
        return [(round(spot.x, 2), round(spot.y, 2)) for spot in spots]

    def put(self, distance: float) -> None:
        """Bring the fighter this far along, where something is to happen to it."""
        if self.route is None:
            self.fighter.x = self.from_x + self.dx * distance
            self.fighter.y = self.from_y + self.dy * distance
        else:
            spot = self.at(distance)
            self.fighter.x = spot.x
            self.fighter.y = spot.y

    def halt(self, covered: float) -> None:
        """End the move where the fighter now is, having come this far."""
        self.fighter.moved += whole(covered)
        self.from_x = self.fighter.x
        self.from_y = self.fighter.y
        self.distance = 0.0
        self.halted = covered

    def face_along(self) -> None:
        self.fighter.face_x = self.dx
        self.fighter.face_y = self.dy


def routed(fighter: Fighter, route: Route) -> Path:
    """Return the path that takes a route. Its direction is that of the last hex."""
    spots = route.spots
    path = Path(fighter, fighter.face_x, fighter.face_y, float(len(spots) - 1))
    if len(spots) > 1:
        dx, dy = spots[-1].x - spots[-2].x, spots[-1].y - spots[-2].y
        path.dx, path.dy = dx / length(dx, dy), dy / length(dx, dy)
    path.route = route
    return path
