"""The field of an encounter that has a map: one-yard hexes, with walls and doors between them.

Fighters stand at centres. One who enters close combat stands a hair from its foe, on the side
from which it came, so that each still has a front and a back. The map's y runs down the page, so
left and right are the mirror of the plane's.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.field import plane, routes, standing
from rollunder.engine.field.board import CLEAR, NOWHERE, WALLED, board_of
from rollunder.engine.field.cover import Shelter
from rollunder.engine.field.crowd import from_edge
from rollunder.engine.field.doors import Doorway
from rollunder.engine.field.field import NEVER, Field
from rollunder.engine.field.lattice import span, step_x, step_y, steps, way_of
from rollunder.engine.field.lines import hexes_along
from rollunder.engine.field.plane import length, whole
from rollunder.engine.field.router import Router
from rollunder.engine.field.walks import FAR
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import BEHIND, FRONT, LEFT, RIGHT
from rollunder.engine.state.marks import FLAG
from rollunder.engine.state.spot import Spot
from rollunder.model.encounter import Cover

if TYPE_CHECKING:
    from rollunder.engine.field.path import Path
    from rollunder.engine.state.fight import Fight
    from rollunder.model.maps import Map

_GUESSED: Final = 15.0
"""How far off a foe is taken to be, by a side that has neither seen nor heard it."""
_LOCKED_TOLL: Final = 25
"""The yards that a fighter would walk, sooner than break a door down."""
_CORNER: Final = Cover("the wall", (0.0, 0.0), dr=156, low=False)
"""Our ruling: a map does not say what its walls are, so each is a foot of stone (B558)."""
_LOOK_AHEAD: Final = 3
_STRETCH: Final = 0.25
"""A door does not lie along hex sides, so a hex next to it may be over a yard from it."""


@final
class HexField(Field):
    def __init__(self, fight: Fight, place: Map) -> None:
        super().__init__(fight.fighters, fight.encounter.cover)
        self.hexed = True
        self.fight = fight
        self.board = board_of(place)
        self.walled = self.board.walled
        self.has_cover = self.has_cover or len(place.walls) > 0
        self.corner = Shelter(_CORNER)
        fight.claimant = "field"
        self.locks: i64 = fight.claim_mark(name="locks")
        self.unknown: i64 = fight.claim_mark(name="unknown")
        """On a fighter: a bit for each side that has neither seen nor heard it."""
        self.set_out: i64 = fight.claim_mark(name="set out")
        """On a fighter who has yet to move this turn: 1 more than the direction that it faced."""
        self.rooted: i64 = fight.claim_mark(name="rooted", kind=FLAG)
        """On a fighter: it has no turn left to make, this turn."""
        self.piled: i64 = fight.claim_mark(name="piled", kind=FLAG)
        """On a fighter: it may be in another's hex. On the fight: somebody may be."""
        self.doors = [Doorway(fight, n, door, self.locks) for n, door in enumerate(place.doors)]
        self.router = Router(self)
        self.goings = routes.Goings(self)
        standing.line_up(self)

    # Hexes.

    def hex_of(self, spot: Spot) -> i64:
        """Return the hex of a spot, or NOWHERE for one in rock."""
        if isinstance(spot, Fighter):
            return self.board.locate(spot)
        return self.board.hex_at(spot.x, spot.y)

    def centre(self, one: i64) -> Spot:
        return Spot(self.board.x(one), self.board.y(one))

    def next_spot(self, spot: Spot, way: i64) -> Spot:
        """Return the point a yard from a spot in one direction, whatever is there."""
        return Spot(spot.x + step_x(way), spot.y + step_y(way))

    def shut_door(self, gate: i64) -> i64:
        """Return the index of a shut door among those on a line, or -1."""
        for door in self.board.door_sets[gate]:
            if self.doors[door].is_shut:
                return door
        return -1

    def toll(self, door: i64) -> i64:
        """Return what a shut door adds to a walk."""
        return _LOCKED_TOLL if self.doors[door].is_locked else 0

    def _passes(self, gate: i64) -> bool:
        return gate == CLEAR or (gate != WALLED and self.shut_door(gate) < 0)

    def open_to(self, one: i64, way: i64) -> i64:
        """Return the next hex one way, or NOWHERE if a wall or a shut door is between."""
        other = self.board.next_to(one, way)
        if other == NOWHERE or self._passes(self.board.gate(one, way)):
            return other
        return NOWHERE

    def sees(self, one: i64, other: i64) -> bool:
        """Say whether the line between two hexes is clear, with the doors as they now are."""
        return self._passes(self.board.sight(one, other))

    @override
    def is_clear(self, one: Spot, other: Spot) -> bool:
        if not self.walled:
            return True
        board = self.board
        if isinstance(one, Fighter) and isinstance(other, Fighter):
            return self.sees(board.locate(one), board.locate(other))
        first, second = board.centred_at(one.x, one.y), board.centred_at(other.x, other.y)
        if board.is_centre(first, one.x, one.y) and board.is_centre(second, other.x, other.y):
            return self.sees(first, second)
        return self._passes(board.on_line(one.x, one.y, other.x, other.y, False))

    def can_pass(self, one: Spot, other: Spot) -> bool:
        """Say whether no wall, bars or shut door lies between two points."""
        return self._passes(self.board.on_line(one.x, one.y, other.x, other.y, True))

    @override
    def shelter(self, target: Spot, attacker: Spot) -> Shelter | None:
        """The edge of a wall is cover too."""
        if self.walled:
            one, viewer = self.hex_of(target), self.hex_of(attacker)
            if min(one, viewer) != NOWHERE and self.board.corners.shields(one, viewer):
                return self.corner
        return super().shelter(target, attacker)

    @override
    def knows(self, fighter: Fighter, foe: Fighter) -> bool:
        return (foe.marks[self.unknown] >> fighter.side) & 1 == 0

    # Distance.

    @override
    def gap(self, one: Fighter, other: Fighter) -> float:
        """Count hexes. With no clear line between the two, it is a little more than the walk."""
        board = self.board
        first, second = board.locate(one), board.locate(other)
        if self.walled and not self.sees(first, second):
            return float(board.walk(second, first) + 1) if self.knows(one, other) else _GUESSED
        if self.bulky:
            gap = self._between_edges(one, other, other.x - one.x, other.y - one.y)
        else:
            gap = float(steps(other.column - one.column, other.row - one.row))
        if board.cliffs and one.aloft + other.aloft == 0:
            reach = board.up_the_cliff(first, second)
            return max(gap, float(reach)) if reach > 0 else gap
        return gap

    @override
    def yards(self, one: Fighter, other: Fighter) -> i64:
        board = self.board
        first, second = board.locate(one), board.locate(other)
        if self.bulky or board.cliffs or (self.walled and not self.sees(first, second)):
            return whole(self.gap(one, other))
        return steps(other.column - one.column, other.row - one.row)

    @override
    def in_close_combat(self, one: Fighter, other: Fighter) -> bool:
        if self.bulky:
            return self.yards(one, other) == 0
        return abs(one.x - other.x) < 0.25 and abs(one.y - other.y) < 0.25

    @override
    def ground(self, spot: Spot) -> float:
        one = self.hex_of(spot) if self.board.uneven else NOWHERE
        return 0.0 if one == NOWHERE else self.board.height(one)

    def _between_edges(self, one: Fighter, other: Fighter, dx: float, dy: float) -> float:
        hexes = float(whole(span(dx, dy)))
        if self.bulky and hexes > 0.0:
            return hexes + plane.between_edges(one, other, dx, dy) - length(dx, dy)
        return hexes

    @override
    def yards_to(self, one: Spot, other: Spot) -> i64:
        return whole(span(other.x - one.x, other.y - one.y))

    @override
    def nearest(self, fighter: Fighter, others: list[Fighter]) -> Fighter:
        """A foe that is known comes before any that is not."""
        nearest, least = fighter, NEVER
        for other in others:
            if other.fighting and (self.bulky or self.is_within(fighter, other, least)):
                gap = self.gap(fighter, other) if self.knows(fighter, other) else 2.0 * FAR
                if gap < least:
                    nearest, least = other, gap
        return nearest

    # Arcs and facing.

    def facing(self, fighter: Fighter) -> i64:
        """Return the hex side that a fighter faces."""
        return way_of(fighter.face_x, fighter.face_y)

    def face_way(self, fighter: Fighter, way: i64) -> None:
        fighter.face_x = step_x(way)
        fighter.face_y = step_y(way)

    @override
    def arc(self, fighter: Fighter, spot: Spot) -> i64:
        return self.arc_facing(self.facing(fighter), fighter, spot)

    def arc_facing(self, way: i64, fighter: Fighter, spot: Spot) -> i64:
        dx, dy, face_x, face_y = spot.x - fighter.x, spot.y - fighter.y, step_x(way), step_y(way)
        ahead, squared = dx * face_x + dy * face_y, dx * dx + dy * dy
        if ahead >= 0.0 or ahead * ahead <= 1e-4 * squared:
            return FRONT
        if ahead * ahead > 0.76 * squared:
            return BEHIND
        return RIGHT if face_x * dy - face_y * dx > 0.0 else LEFT

    @override
    def turn_to(self, fighter: Fighter, foe: Fighter) -> None:
        if fighter.marks[self.rooted] != 0:
            return
        if self.is_clear(fighter, foe):
            self.face(fighter, foe)
        elif self.knows(fighter, foe):
            self.face(fighter, self._way_toward(fighter, foe))

    def _way_toward(self, fighter: Fighter, spot: Spot) -> Spot:
        """Return a point a few yards along the walk to a spot."""
        board, one = self.board, self.hex_of(fighter)
        walk = board.atlas.plain.walk_from(self.hex_of(spot))
        for _yard in range(_LOOK_AHEAD):
            one = walk.downhill(one)
        return self.centre(one)

    # Places.

    @override
    def put(self, thing: Spot, spot: Spot) -> None:
        """A fighter goes to the nearest free hex, unless it is put with another."""
        if isinstance(thing, Fighter):
            if isinstance(spot, Fighter):
                self.watch(thing)
            else:
                spot = self.nearest_free(thing, spot)
        thing.x = spot.x
        thing.y = spot.y

    @override
    def join(self, fighter: Fighter, other: Fighter) -> None:
        if self.bulky and self.gap(fighter, other) < float(self.yards_to(fighter, other)):
            path = routes.in_range(self, fighter, other, 0, 0, self.yards(fighter, other), True)
            path.put(path.distance)
        if self.yards(fighter, other) > 0:
            spot = standing.close_to(other, fighter.x - other.x, fighter.y - other.y)
            fighter.x, fighter.y = spot.x, spot.y
        self.watch(fighter)

    @override
    def nearest_free(self, fighter: Fighter, spot: Spot) -> Spot:
        return self.centre(standing.nearest_free(self, fighter, spot))

    @override
    def beside(self, fighter: Fighter) -> Spot:
        yards = fighter.half_width + 1.0
        right = Spot(fighter.x - fighter.face_y * yards, fighter.y + fighter.face_x * yards)
        return self.landing(fighter, right)

    @override
    def landing(self, start: Spot, spot: Spot) -> Spot:
        one, apart = standing.hex_near(self, start), self.distance(start, spot)
        wanted = self.hex_of(spot)
        if wanted != NOWHERE and self.sees(one, wanted):
            return self.centre(wanted)
        if apart > 1e-6:
            dx, dy = (spot.x - start.x) / apart, (spot.y - start.y) / apart
            for each in hexes_along(self, one, dx, dy, self.yards_to(start, spot)):
                one = each
        return self.centre(one)

    @override
    def frontage(self, fighter: Fighter) -> i64:
        one, walls = self.hex_of(fighter), i64(0)
        for way in range(0 if self.board.bare else 6):
            if self.board.next_to(one, way) == NOWHERE:
                walls += 1
        return max(1, super().frontage(fighter) + 1 - walls)

    @override
    def at_exit(self, fighter: Fighter) -> bool:
        return self.board.is_exit(self.hex_of(fighter))

    # Routes.

    @override
    def straight(self, fighter: Fighter, dx: float, dy: float, distance: float) -> Path:
        return routes.straight(self, fighter, dx, dy, whole(distance), False)

    @override
    def through(self, fighter: Fighter, dx: float, dy: float, distance: float) -> Path:
        return routes.straight(self, fighter, dx, dy, whole(distance), True)

    @override
    def away_from(self, fighter: Fighter, spot: Spot, distance: float) -> Path:
        return routes.away(self, fighter, spot, whole(distance), True)

    @override
    def escape_from(self, fighter: Fighter, spot: Spot, most: i64) -> Path:
        return routes.away(self, fighter, spot, most, False)

    @override
    def can_give_way(self, fighter: Fighter, spot: Spot) -> bool:
        return routes.can_step_away(self, fighter, spot)

    @override
    def past(self, fighter: Fighter, other: Fighter, yards: float) -> Path:
        apart = float(self.yards_to(fighter, other))
        path = self.toward(fighter, other, apart + (apart - self.gap(fighter, other)) + yards)
        return path if path.distance > apart else routes.round_the_back(self, path, other)

    @override
    def clear_through(self, fighter: Fighter, other: Fighter) -> Path:
        return self.past(fighter, other, 1.0)

    @override
    def to_range(self, fighter: Fighter, nearest: i64, farthest: i64, most: i64) -> Path:
        backing = self.yards(fighter, fighter.target) < nearest
        return routes.in_range(self, fighter, fighter.target, nearest, farthest, most, backing)

    @override
    def can_come(
        self, fighter: Fighter, foe: Fighter, nearest: i64, farthest: i64, forward: i64, back: i64
    ) -> bool:
        yards = self.board.apart(self.board.locate(fighter), self.board.locate(foe))
        if self.bulky:
            yards = whole(self._between_edges(fighter, foe, foe.x - fighter.x, foe.y - fighter.y))
        if yards - forward > farthest or nearest > farthest:
            return False
        if self.board.cliffs:
            yards = self.yards(fighter, foe)
        if nearest <= yards <= farthest and self.is_clear(fighter, foe):
            return True
        most = back if yards < nearest else forward
        return most > 0 and routes.can_arrive(self, fighter, foe, nearest, farthest, most)

    @override
    def to_spot(self, fighter: Fighter, spot: Spot, most: i64) -> Path:
        one = self.hex_of(spot)
        if one == NOWHERE:
            one = self.hex_of(self.landing(fighter, spot))
        return routes.to_hex(self, fighter, one, most)

    @override
    def to_exit(self, fighter: Fighter, most: i64) -> Path:
        return routes.to_exit(self, fighter, most)

    def to_door(self, fighter: Fighter, door: Doorway, most: i64) -> Path | None:
        """Return the way to where a door is in reach, if so much Move is enough."""
        yards = 1.0 + fighter.half_length + _STRETCH
        if not self.is_within(fighter, door, door.half_width + yards + float(most)):
            return None
        for path in [routes.stay(fighter), *self.in_reach(fighter, most)]:
            spot = path.at(path.distance)
            touched = door.touched_from(spot)
            if self.distance(spot, touched) <= yards and self.is_clear(spot, touched):
                return path
        return None

    def is_wedged(self, door: Doorway) -> bool:
        """Say whether a big body lies in a doorway, or one fighter holds another across it."""
        for each in self.fighters:
            other, bulk = each.holding, each.half_length + each.half_width
            if other is not None and door.leaf.meets(
                each.x, each.y, other.x - each.x, other.y - each.y
            ):
                return True
            if bulk > 0.0 and each.fighting and from_edge(each, door.x, door.y) < 0.25:
                return True
        return False

    def in_reach(self, fighter: Fighter, most: i64) -> list[Path]:
        """List the cheapest way to each hex in which a move can end."""
        return routes.in_reach(self, fighter, most)

    @override
    def settle(self, path: Path, disturbed: bool) -> None:
        standing.settle(self, path, disturbed)

    @override
    def watch(self, fighter: Fighter) -> None:
        fighter.marks[self.piled] = 1
        self.fight.marks[self.piled] = 1

    @override
    def sort_out(self) -> list[Fighter]:
        return standing.sort_out(self)

    @override
    def yards_along(self, path: Path, along: float, other: Fighter) -> i64:
        """It is very far where there is no clear line."""
        spot = path.at(along)
        if not self.is_clear(spot, other):
            return FAR
        return whole(self._between_edges(other, path.fighter, spot.x - other.x, spot.y - other.y))

    @override
    def runs_over(self, path: Path, spot: Spot) -> float:
        mover = path.fighter
        for yard in range(whole(path.distance) + 1):
            at = path.at(float(yard))
            apart = from_edge(mover, mover.x + spot.x - at.x, mover.y + spot.y - at.y)
            if apart < 0.67 and self.is_clear(at, spot):
                return float(yard)
        return NEVER
