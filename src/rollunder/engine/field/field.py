"""The ground on which a fight is fought. Every question of distance, arc, route and sight is put
to it, and nothing else moves or turns a fighter.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from librt.vecs import vec
from mypy_extensions import i64

from rollunder.engine.field import plane
from rollunder.engine.field.cover import Shelter
from rollunder.engine.field.lattice import step_x, step_y
from rollunder.engine.field.path import Path
from rollunder.engine.field.plane import length, whole
from rollunder.engine.state.kinds import BEHIND, DROPPED, FRONT, LEFT, NONE, RIGHT, STANDING
from rollunder.engine.state.spot import Spot
from rollunder.model.encounter import Cover

if TYPE_CHECKING:
    from rollunder.engine.field.doors import Doorway
    from rollunder.engine.state.fighter import Fighter

CLOSE: Final = 0.3
"""Fighters in close combat stay this far apart, so that each still has a front and a back."""
NEVER: Final = 1e30
"""Further than any distance."""

_FIGURE_RADIUS: Final = 0.4
_COS_30: Final = 0.866


def _axis(fighter: Fighter, spot: Spot) -> tuple[float, float]:
    """Return the unit vector from a spot to a fighter; backward, from the spot itself."""
    dx, dy = fighter.x - spot.x, fighter.y - spot.y
    apart = length(dx, dy)
    if apart < 1e-6:
        return -fighter.face_x, -fighter.face_y
    return dx / apart, dy / apart


def _yards_back(gap: float, nearest: i64) -> i64:
    """Return how far it is back to `nearest` yards. The gap is negative among a body's hexes."""
    return nearest - whole(gap) + whole(-gap)


class Field:
    """The open plane, and the base of `HexField`. At 0 whole yards, two are in close combat."""

    def __init__(self, fighters: list[Fighter], cover: tuple[Cover, ...]) -> None:
        self.fighters = fighters
        self.bulky: bool = False
        """Some body fills more than one hex: see `lineup.make_room`."""
        self.shelters = [Shelter(each) for each in cover]
        self.has_cover: bool = len(cover) > 0
        """There are shelters, or walls with corners."""
        self.steps_over = vec[i64]([NONE] * len(fighters))
        """For each fighter, the largest SM of foe that does not bar its way. A rule sets it."""
        self.parted: i64 = 0
        """The mark of a rider and a mount who are no longer together. A rule sets it."""
        self.hexed: bool = False
        self.walled: bool = False
        """Something on it can stop sight."""
        self.doors: list[Doorway] = []

    def things(self) -> list[Spot]:
        """List what lies about, and the doors."""
        found: list[Spot] = []
        for each in self.fighters:
            found += [item for item in each.items if item.place == DROPPED]
        return [*found, *self.doors]

    # Distance.

    def gap(self, one: Fighter, other: Fighter) -> float:
        """Return the distance between two fighters, from the edge of a body of many hexes."""
        dx, dy = other.x - one.x, other.y - one.y
        return plane.between_edges(one, other, dx, dy) if self.bulky else length(dx, dy)

    def yards(self, one: Fighter, other: Fighter) -> i64:
        if not self.bulky:  # Most who ask are at arm's length, and a square root is slow.
            dx, dy = other.x - one.x, other.y - one.y
            if dx * dx + dy * dy < 2.25:
                return i64(dx * dx + dy * dy >= 0.25)
        return whole(self.gap(one, other))

    def in_close_combat(self, one: Fighter, other: Fighter) -> bool:
        """Say whether two fighters are 0 yards apart. It is quick to say no."""
        return (self.bulky or self.is_within(one, other, 1.0)) and self.yards(one, other) == 0

    def distance(self, one: Spot, other: Spot) -> float:
        """Return the distance from centre to centre."""
        return length(other.x - one.x, other.y - one.y)

    def yards_to(self, one: Spot, other: Spot) -> i64:
        return whole(self.distance(one, other))

    def is_within(self, one: Spot, other: Spot, distance: float) -> bool:
        """Say whether two centres are nearer than a distance. It is quick, for sifting a crowd."""
        dx, dy = other.x - one.x, other.y - one.y
        return dx * dx + dy * dy < distance * distance

    def ground(self, spot: Spot) -> float:
        """Return the height of the ground at a spot. A fighter's `z` is counted from it."""
        return 0.0

    def rise(self, one: Fighter, other: Fighter) -> float:
        """Return how much higher another's feet are."""
        return other.z - one.z + (self.ground(other) - self.ground(one) if self.hexed else 0.0)

    def slant(self, yards: i64, rise: float) -> i64:
        """Return the range to one who is so many yards off, and so many higher."""
        return whole(length(float(yards), rise))

    def nearest(self, fighter: Fighter, others: list[Fighter]) -> Fighter:
        """Return the nearest of some who is still fighting, or the fighter itself if none is."""
        nearest, least = fighter, NEVER
        for other in others:
            if other.fighting:
                gap = self.gap(fighter, other)
                if gap < least:
                    nearest, least = other, gap
        return nearest

    # Arcs and facing.

    def arc(self, fighter: Fighter, spot: Spot) -> i64:
        """Say where a spot lies: the front half circle, a side, or the sixth that is behind."""
        dx = spot.x - fighter.x
        dy = spot.y - fighter.y
        ahead = dx * fighter.face_x + dy * fighter.face_y
        if ahead >= -1e-9:
            return FRONT
        if ahead * ahead > 0.75 * (dx * dx + dy * dy):
            return BEHIND
        return LEFT if fighter.face_x * dy - fighter.face_y * dx > 0.0 else RIGHT

    def is_dead_ahead(self, fighter: Fighter, spot: Spot) -> bool:
        """Say whether a spot lies in the sixth of the circle that a fighter faces."""
        dx, dy = spot.x - fighter.x, spot.y - fighter.y
        return dx * fighter.face_x + dy * fighter.face_y >= _COS_30 * length(dx, dy)

    def to_the_right(self, fighter: Fighter, spot: Spot) -> float:
        """Return how far a spot is from the line that a fighter faces along; negative if left."""
        return (spot.x - fighter.x) * fighter.face_y - (spot.y - fighter.y) * fighter.face_x

    def bearing(self, viewer: Spot, one: Spot, other: Spot) -> float:
        """Return the sine of the angle from one spot to another; 1 or -1 past a right angle."""
        ax, ay = one.x - viewer.x, one.y - viewer.y
        bx, by = other.x - viewer.x, other.y - viewer.y
        across = ax * by - ay * bx
        if ax * bx + ay * by <= 0.0:
            return -1.0 if across < 0.0 else 1.0
        return across / (length(ax, ay) * length(bx, by))

    def face_across(self, one: Fighter, other: Fighter) -> bool:
        """Say whether two facings are nearer to a right angle than to one line."""
        along = one.face_x * other.face_x + one.face_y * other.face_y
        return along * along <= 0.5

    def face(self, fighter: Fighter, spot: Spot) -> None:
        """Turn toward a spot. One underfoot changes nothing."""
        dx, dy = spot.x - fighter.x, spot.y - fighter.y
        distance = length(dx, dy)
        if distance > 1e-6:
            fighter.face_x = dx / distance
            fighter.face_y = dy / distance

    def turn_to(self, fighter: Fighter, foe: Fighter) -> None:
        """Face a foe or, if it is out of sight, the way by which it would come."""
        self.face(fighter, foe)

    def turn_about(self, fighter: Fighter) -> None:
        fighter.face_x = -fighter.face_x
        fighter.face_y = -fighter.face_y

    # Places.

    def put(self, thing: Spot, spot: Spot) -> None:
        """Set a fighter or a thing down somewhere, with no move between."""
        thing.x = spot.x
        thing.y = spot.y

    def mount_of(self, fighter: Fighter) -> Fighter | None:
        """Return the friend that a fighter is riding, and so shares its place with."""
        mount = fighter.mount
        return mount if mount is not None and fighter.marks[self.parted] == 0 else None

    def rider_of(self, fighter: Fighter) -> Fighter | None:
        rider = fighter.rider
        return rider if rider is not None and fighter.marks[self.parted] == 0 else None

    def is_paired(self, fighter: Fighter) -> bool:
        """Say whether a fighter is riding, or is being ridden."""
        return self.mount_of(fighter) is not None or self.rider_of(fighter) is not None

    def carry(self, leader: Fighter, other: Fighter) -> None:
        """Give a rider or a mount the place and the facing of the other."""
        other.x, other.y, other.z = leader.x, leader.y, leader.z
        other.face_x, other.face_y = leader.face_x, leader.face_y

    def join(self, fighter: Fighter, other: Fighter) -> None:
        """Bring a fighter into close combat with another, with no move between."""
        path = self.toward(fighter, other, self.gap(fighter, other) - CLOSE)
        path.put(path.distance)

    def nearest_free(self, fighter: Fighter, spot: Spot) -> Spot:
        """Return the nearest place to a spot in which a fighter can stand."""
        return spot

    def landing(self, start: Spot, spot: Spot) -> Spot:
        """Return where a thing comes to rest that is sent from one point to another."""
        return spot

    def frontage(self, fighter: Fighter) -> i64:
        """Return about how many foes can get at a fighter at once."""
        return 4 + 2 * whole(2.0 * (fighter.half_length + fighter.half_width))

    def at_exit(self, fighter: Fighter) -> bool:
        return False

    def beyond(self, fighter: Fighter, spot: Spot, yards: float) -> Spot:
        """Return the point so far from a fighter on the line through a spot, walls or none."""
        x, y = _axis(fighter, spot)
        return Spot(fighter.x - x * yards, fighter.y - y * yards)

    def ahead_of(self, fighter: Fighter, yards: float) -> Spot:
        return Spot(fighter.x + fighter.face_x * yards, fighter.y + fighter.face_y * yards)

    def beside(self, fighter: Fighter) -> Spot:
        """Return the ground just clear of a body's right flank."""
        yards = fighter.half_width + 1.0
        return Spot(fighter.x + fighter.face_y * yards, fighter.y - fighter.face_x * yards)

    def scattered(self, spot: Spot, way: i64, yards: i64) -> Spot:
        """Return where a thing lands that goes so far from a spot in a direction from 0 to 5."""
        far = Spot(spot.x + step_x(way) * float(yards), spot.y + step_y(way) * float(yards))
        return self.landing(spot, far)

    def mark_spot(self, fighter: Fighter, across: i64, down: i64, spot: Spot) -> None:
        """Keep a point in two of a fighter's marks, of the kind `LENGTH`."""
        fighter.mark_length(across, spot.x)
        fighter.mark_length(down, spot.y)

    def marked_spot(self, fighter: Fighter, across: i64, down: i64) -> Spot:
        return Spot(fighter.marked_length(across), fighter.marked_length(down))

    # Routes.

    def straight(self, fighter: Fighter, dx: float, dy: float, distance: float) -> Path:
        """Return a path along a unit vector, which ends at whatever is in the way."""
        return Path(fighter, dx, dy, distance)

    def through(self, fighter: Fighter, dx: float, dy: float, distance: float) -> Path:
        """Return the same for one who goes over or through other fighters."""
        return Path(fighter, dx, dy, distance)

    def thrown_from(self, fighter: Fighter, spot: Spot, distance: float) -> Path:
        """Return a path straight away from a spot; backward, from the spot itself."""
        x, y = _axis(fighter, spot)
        return self.straight(fighter, x, y, distance)

    def away_from(self, fighter: Fighter, spot: Spot, distance: float) -> Path:
        """Return the best way to give so much ground."""
        return self.thrown_from(fighter, spot, distance)

    def can_give_way(self, fighter: Fighter, spot: Spot) -> bool:
        """Say whether there is somewhere to step that is further from a spot."""
        return True

    def escape_from(self, fighter: Fighter, spot: Spot, most: i64) -> Path:
        """Return the best way to run from a spot, with so many points of Move."""
        return self.thrown_from(fighter, spot, float(most))

    def toward(self, fighter: Fighter, spot: Spot, distance: float) -> Path:
        """Return a path straight at a spot, through any bodies."""
        x, y = _axis(fighter, spot)
        return self.through(fighter, -x, -y, distance)

    def onward(self, fighter: Fighter, distance: float) -> Path:
        """Return a path the way that a fighter faces."""
        return self.straight(fighter, fighter.face_x, fighter.face_y, distance)

    def veered(self, path: Path, ahead: float, left: float) -> Path:
        """Return a straight path as long as one, along a unit vector that is relative to it."""
        dx, dy = ahead * path.dx - left * path.dy, ahead * path.dy + left * path.dx
        return self.straight(path.fighter, dx, dy, path.distance)

    def to_spot(self, fighter: Fighter, spot: Spot, most: i64) -> Path:
        """Return as much of the way to a spot as so many points of Move allow."""
        return self.toward(fighter, spot, min(self.distance(fighter, spot), float(most)))

    def to_exit(self, fighter: Fighter, most: i64) -> Path:
        """Return the same for the nearest exit. It goes nowhere if there is none."""
        return self.onward(fighter, 0.0)

    def to_range(self, fighter: Fighter, nearest: i64, farthest: i64, most: i64) -> Path:
        """Return the same for a place from `nearest` to `farthest` yards from the target."""
        target = fighter.target
        gap = self.gap(fighter, target)
        if whole(gap) <= farthest:
            back = float(most) if _yards_back(gap, nearest) > most else float(nearest) - gap
            return self.thrown_from(fighter, target, back)
        if whole(gap) - farthest > most:
            return self.toward(fighter, target, float(most))
        return self.toward(fighter, target, gap - (float(farthest) if farthest > 0 else CLOSE))

    def can_come(
        self, fighter: Fighter, foe: Fighter, nearest: i64, farthest: i64, forward: i64, back: i64
    ) -> bool:
        """Say whether `to_range` would arrive, with so much Move to go forward or back."""
        gap = self.gap(fighter, foe)
        if whole(gap) - forward > farthest:
            return False
        return nearest == 0 or _yards_back(gap, nearest) <= back

    def past(self, fighter: Fighter, other: Fighter, yards: float) -> Path:
        """Return a path through another's place, to leave some yards between the two bodies."""
        apart = self.distance(fighter, other)
        return self.toward(fighter, other, apart + (apart - self.gap(fighter, other)) + yards)

    def clear_through(self, fighter: Fighter, other: Fighter) -> Path:
        """Do as `past` does, for a yard, even from among the other's hexes."""
        x, y = _axis(fighter, other)
        bodies = plane.overhang(other, x, y) + plane.overhang(fighter, x, y)
        return self.toward(fighter, other, self.distance(fighter, other) + bodies + 1.0)

    def out_of_the_way(self, fighter: Fighter, comer: Fighter, distance: float) -> Path:
        """Return the shortest way off the line that another faces along."""
        way = 1.0 if self.to_the_right(comer, fighter) >= 0.0 else -1.0
        return self.straight(fighter, way * comer.face_y, -way * comer.face_x, distance)

    def settle(self, path: Path, disturbed: bool) -> None:
        """Have a move end where one can, though others may have `disturbed` it."""

    def watch(self, fighter: Fighter) -> None:
        """Have `sort_out` look at one who may be in another's place."""

    def sort_out(self) -> list[Fighter]:
        """Part friends who have been left on top of each other, and list those who moved."""
        return []

    def yards_along(self, path: Path, along: float, other: Fighter) -> i64:
        """Return how far from another the mover would be, part way along a path."""
        dx = path.from_x + path.dx * along - other.x
        dy = path.from_y + path.dy * along - other.y
        return whole(plane.between_edges(other, path.fighter, dx, dy))

    def comes_within(self, path: Path, other: Fighter, yards: i64) -> float:
        """Return how far along a path, by whole yards, the mover is first so near; or NEVER."""
        mover = path.fighter
        sprawl = other.half_length + other.half_width + mover.half_length + mover.half_width
        if self.is_within(other, mover, path.distance + sprawl + float(yards + 1)):
            for yard in range(1, whole(path.distance) + 2):
                along = float(yard) if float(yard) < path.distance else path.distance
                if self.yards_along(path, along, other) <= yards:
                    return along
        return NEVER

    def runs_over(self, path: Path, spot: Spot) -> float:
        """Return how far along a path the mover's body first covers a spot; or NEVER."""
        dx, dy = spot.x - path.from_x, spot.y - path.from_y
        along, across = dx * path.dx + dy * path.dy, abs(dx * path.dy - dy * path.dx)
        front = plane.overhang(path.fighter, path.dx, path.dy)
        if along < -front or across > plane.overhang(path.fighter, path.dy, -path.dx) + 0.5:
            return NEVER
        return max(0.0, along - front)

    # Sight, and lines of fire.

    def is_clear(self, one: Spot, other: Spot) -> bool:
        """Say whether no wall or shut door lies between two spots."""
        return True

    def knows(self, fighter: Fighter, foe: Fighter) -> bool:
        """Say whether a fighter's side has seen or heard a foe."""
        return True

    def in_line(self, one: Spot, other: Spot, spot: Spot, radius: float) -> bool:
        """Say whether a disc at a spot lies across the line between two others."""
        x, y = one.x, one.y
        return plane.crosses(other.x - x, other.y - y, spot.x - x, spot.y - y, radius)

    def in_sight(self, fighter: Fighter, others: list[Fighter]) -> list[Fighter]:
        """List those of some who are still fighting, and to whom a fighter has a clear line."""
        return [each for each in others if each.fighting and self.is_clear(fighter, each)]

    def figures_between(self, one: Fighter, other: Fighter, stand: Spot) -> i64:
        """Count the fighters who would stand in the line between two, with the first at a spot."""
        x, y = (stand.x + other.x) / 2.0, (stand.y + other.y) / 2.0
        wide, deep = abs(stand.x - x) + _FIGURE_RADIUS, abs(stand.y - y) + _FIGURE_RADIUS
        count: i64 = 0
        for each in self.fighters:
            if (
                abs(each.x - x) <= wide
                and abs(each.y - y) <= deep
                and self.in_line(stand, other, each, _FIGURE_RADIUS)
                and each is not one
                and each is not other
                and each.fighting
                and each.posture == STANDING
                and self.rider_of(each) is None
            ):
                count += 1
        return count

    def shelter(self, target: Spot, attacker: Spot) -> Shelter | None:
        """Return the stoutest cover that a target has against an attacker."""
        best: Shelter | None = None
        for shelter in self.shelters:
            if (best is None or shelter.dr > best.dr) and shelter.shields(target, attacker):
                best = shelter
        return best

    def in_lane(self, watcher: Fighter, spot: Spot, reach: i64, width: i64) -> bool:
        """Say whether a spot is in a strip that runs the way that a fighter faces."""
        dx, dy = watcher.face_x * float(reach), watcher.face_y * float(reach)
        inside = plane.crosses(dx, dy, spot.x - watcher.x, spot.y - watcher.y, float(width) / 2.0)
        return inside and self.is_clear(watcher, spot)

    def in_cone(self, user: Fighter, aim: Spot, spot: Spot, reach: i64, width: i64) -> bool:
        """Say whether a spot is in a cone that is `width` yards across from `reach` yards on."""
        x, y = _axis(user, aim)
        dx, dy = user.x - spot.x, user.y - spot.y
        along, across = dx * x + dy * y, abs(dx * y - dy * x)
        if along <= 0.0 or not self.is_clear(user, spot):
            return False
        return 2.0 * across <= max(1.0, float(width) * min(1.0, along / float(max(1, reach))))
