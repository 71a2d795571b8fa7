"""Keeping one fighter to a hex, but for close combat."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from rollunder.engine.field.board import NOWHERE
from rollunder.engine.field.crowd import are_level, from_edge
from rollunder.engine.field.lattice import step_x, step_y, way_of
from rollunder.engine.field.plane import length, whole
from rollunder.engine.state.spot import Spot

if TYPE_CHECKING:
    from rollunder.engine.field.hexes import HexField
    from rollunder.engine.field.path import Path
    from rollunder.engine.state.fighter import Fighter

_HAIR: Final = 0.001
_MOST_TRIED: Final = 20_000


def close_to(foe: Fighter, dx: float, dy: float) -> Spot:
    """Return where one stands in a foe's hex, on the side that a vector points to."""
    way = way_of(dx, dy)
    return Spot(foe.x + _HAIR * step_x(way), foe.y + _HAIR * step_y(way))


def _share(one: Spot, other: Spot) -> bool:
    return abs(one.x - other.x) < 0.25 and abs(one.y - other.y) < 0.25


def is_taken(field: HexField, mover: Fighter, spot: Spot) -> bool:
    """Say whether another who is still fighting has its own hex at a centre."""
    for each in field.fighters:
        if _share(each, spot) and each.fighting and each is not mover and are_level(each, mover):
            return True
    return False


def hex_near(field: HexField, spot: Spot) -> i64:
    """Return a spot's hex or, for one in rock, the nearest."""
    board, one = field.board, field.hex_of(spot)
    if one != NOWHERE:
        return one
    return min([(length(board.x(n) - spot.x, board.y(n) - spot.y), n) for n in board.hexes()])[1]


def _nearest_clear(field: HexField, mover: Fighter, spot: Spot, others: list[Fighter]) -> i64:
    """Return the nearest hex in which a mover is clear of some others, by the shortest walk."""
    first = hex_near(field, spot)
    taken = {int(field.hex_of(each)) for each in others}
    girth = min(mover.half_length, mover.half_width)
    wide = [each for each in others if girth + each.half_length + each.half_width > 0.0]
    board = field.board
    # In a place that is too small for their bodies, each still has a hex of its own.
    for doors_stop, bodies in ((True, wide), (False, wide), (False, [])):
        queue, seen = [int(first)], {int(first)}
        for one in queue:
            x, y = board.x(one), board.y(one)
            if one not in taken and all(from_edge(each, x, y) - girth >= 0.5 for each in bodies):
                return one
            for way in range(6):
                other = int(field.open_to(one, way) if doors_stop else board.next_to(one, way))
                if other != NOWHERE and other not in seen and len(queue) < _MOST_TRIED:
                    seen.add(other)
                    queue.append(other)
    return first


def nearest_free(field: HexField, mover: Fighter, spot: Spot) -> i64:
    others = [e for e in field.fighters if e.fighting and e is not mover and are_level(e, mover)]
    return _nearest_clear(field, mover, spot, others)


def line_up(field: HexField) -> None:
    """Start each fighter in a hex of its own, the biggest first.

    Foes who are given the very same point start in close combat.
    """
    placed: list[Fighter] = []
    taken: set[int] = set()
    given: dict[tuple[float, float], Fighter] = {}
    for fighter in sorted(field.fighters, key=lambda each: -each.half_length - each.half_width):
        member = fighter.member
        spot = Spot(member.at[0], member.at[1])
        one, there = hex_near(field, spot), given.get(member.at)
        if there is not None and there.side != fighter.side and not member.in_ranks:
            fighter.start = close_to(there, 1.0, 0.0)
        elif member.arrives > 0 or member.arrival > 0 or member.mount_of:
            fighter.start = field.centre(one)
        else:
            if field.bulky or one in taken:
                one = _nearest_clear(field, fighter, spot, placed)
            fighter.start = field.centre(one)
            placed.append(fighter)
            taken.add(one)
            if not member.in_ranks:
                given.setdefault(member.at, fighter)
        fighter.x, fighter.y = fighter.start.x, fighter.start.y


def _has_foe(field: HexField, mover: Fighter, spot: Spot) -> bool:
    foes = field.fight.foes[mover.side]
    return any(_share(foe, spot) and foe.fighting and are_level(foe, mover) for foe in foes)


def settle(field: HexField, path: Path, disturbed: bool) -> None:
    """Draw a move that has been cut short, or overtaken by events, back to a free hex."""
    route, mover = path.route, path.fighter
    if route is None:
        return
    spots, last = route.spots, len(route.spots) - 1
    steps = min(whole(path.distance), last)
    closing = _share(spots[last], mover.target) and not route.tramples
    if disturbed and not route.tramples:
        for step in range(steps, 0, -1):
            if _has_foe(field, mover, spots[step]) and not (closing and step == last):
                steps = step - 1
    if disturbed or steps < last:
        while (
            steps > 0 and not (closing and steps == last) and is_taken(field, mover, spots[steps])
        ):
            steps -= 1
    if steps < last:
        route.door = None
        if steps > 0 and route.facing >= 0:
            route.facing = way_of(
                spots[steps].x - spots[steps - 1].x, spots[steps].y - spots[steps - 1].y
            )
    path.distance = float(steps)
    if closing or path.halted >= 0.0 or mover.aloft > 0:
        field.watch(mover)


def sort_out(field: HexField) -> list[Fighter]:
    """Part friends who are left in one hex with no foe in it, and return those who moved."""
    moved: list[Fighter] = []
    if field.fight.marks[field.piled] == 0:
        return moved
    field.fight.marks[field.piled] = 0
    for watched in field.fighters:
        if watched.marks[field.piled] == 0:
            continue
        watched.marks[field.piled] = 0
        fighter = field.rider_of(watched) or watched
        foe = fighter.target
        if fighter.fighting and foe.fighting and foe.side != fighter.side and _share(foe, fighter):
            field.watch(fighter)
            continue
        friends, foes, mount = False, False, field.mount_of(fighter)
        for each in field.fighters if fighter.fighting else []:
            if _share(each, fighter) and each.fighting and each not in (fighter, mount):
                foes = foes or each.side != fighter.side
                friends = friends or (each.side == fighter.side and are_level(each, fighter))
        if fighter.fighting and friends and not foes:
            field.put(fighter, fighter.here())
            if mount is not None:
                field.carry(fighter, mount)
            moved.append(fighter)
        elif fighter.fighting and (foes or fighter.aloft > 0):
            field.watch(fighter)
    return moved
