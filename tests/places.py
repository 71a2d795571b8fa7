"""Random maps, fights on them, and a referee who checks those by plain geometry."""

import math
import random
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, pairwise

from mixes import random_encounter
from rollunder.engine.actions import turns
from rollunder.engine.field.board import board_of
from rollunder.engine.field.walks import FAR
from rollunder.importers.maps.grid import read_grid
from rollunder.importers.maps.squares import Scale
from rollunder.model.encounter import Cover
from rollunder.model.errors import InputError
from rollunder.model.maps import Door, Map, Patch
from rollunder.plugins import Rule
from rollunder.simulation.setup import stage
from story import member


def grid(text, yards=1.0):
    """Read a typed grid, whatever its indent."""
    return read_grid("\n".join(text.split()), Scale(yards)).map


def dungeon_text(chooser, wide, high, rooms):
    """Rooms that are joined by passages, with doors, pillars, rough ground and an exit."""
    squares = [["#"] * wide for _ in range(high)]
    centres = []
    for _ in range(rooms):
        across, down = chooser.randint(3, 10), chooser.randint(3, 8)
        left, top = chooser.randint(1, wide - across - 1), chooser.randint(1, high - down - 1)
        for y in range(top, top + down):
            squares[y][left : left + across] = chooser.choices(".~o#", (40, 3, 1, 1), k=across)
        centres.append((left + across // 2, top + down // 2))
    for index, (x, y) in enumerate(centres[1:], 1):
        to_x, to_y = min(centres[:index], key=lambda each: math.dist(each, (x, y)))
        for step in range(min(x, to_x), max(x, to_x) + 1):
            squares[y][step] = "."
        for step in range(min(y, to_y), max(y, to_y) + 1):
            squares[step][to_x] = "."
    for y in range(1, high - 1):
        for x in range(1, wide - 1):
            around = squares[y][x - 1] + squares[y][x + 1] + squares[y - 1][x] + squares[y + 1][x]
            if around in ("..##", "##..") and chooser.random() < 0.1:
                squares[y][x] = chooser.choice("++'" if squares[y][x] == "." else "='#")
    if chooser.random() < 0.5:
        x, y = chooser.choice(centres)
        squares[y][x] = squares[y][x].replace(".", ">")
    return "\n".join(map("".join, squares))


def ruin(chooser):
    """Thin walls and doors at every angle, as a map file has them."""

    def line(longest):
        x, y, angle = chooser.uniform(0, 24), chooser.uniform(0, 18), chooser.uniform(0, math.tau)
        length = chooser.uniform(1, longest)
        return (x, y, x + length * math.cos(angle), y + length * math.sin(angle))

    def patch(**keys):
        x, y = chooser.uniform(0, 20), chooser.uniform(0, 14)
        return Patch((x, y, x + 4, y + 4), chooser.random() < 0.5, **keys)

    states = ("open", "shut", "locked")
    return Map(
        box=(0.0, 0.0, 24.0, 18.0),
        walls=tuple(line(10) for _ in range(chooser.randint(0, 14))),
        bars=(line(4),),
        doors=tuple(Door(f"Door {n}", line(3), 1, 10, chooser.choice(states)) for n in range(4)),
        rough=(patch(),),
        brush=(patch(),),
        raised=(patch(height=chooser.choice([0.5, 1.0, 3.0])),),
    )


def random_map(chooser):
    kind = chooser.random()
    if kind < 0.1:
        return Map()
    if kind < 0.4:
        return ruin(chooser)
    text = dungeon_text(chooser, 30, 20, chooser.randint(2, 6))
    return grid(text, chooser.choice([1.0, 1.0, 5 / 3]))


def on_a_map(seed, maps=()):
    """Return a random mix on one of some maps, or on a random one. Its sides can meet."""
    chooser, mix = random.Random(seed), random_encounter(seed)
    place = chooser.choice(maps) if maps and chooser.random() < 0.5 else random_map(chooser)
    plans = [chooser.choice(["advance", "advance", "hold"]) for _ in mix.sides]
    sides = [replace(side, plan=plan) for side, plan in zip(mix.sides, plans, strict=True)]
    if place.box is None:
        return replace(mix, map=place, sides=tuple(sides))
    board = board_of(place)
    hexes = board.hexes()
    regions = [
        [each for each in hexes if board.walk(first, each) < FAR]
        for first in chooser.sample(hexes, 3)
    ]
    region = max(regions, key=len)
    first, apart = chooser.choice(region), chooser.choice([4, 10, 30])
    near = [each for each in region if board.walk(first, each) <= apart]
    starts = [(board.x(each), board.y(each)) for each in chooser.choices(near, k=len(sides))]

    def mustered(side, at):
        members = (replace(each, at=at, in_ranks=True) for each in side.members)
        return replace(side, members=tuple(members))

    cover = tuple(Cover("crate", at, 1.0, 3) for at in starts[: len(mix.cover)])
    return replace(mix, map=place, sides=tuple(map(mustered, sides, starts)), cover=cover)


def staged_on_a_map(seed, watchers=()):
    """Return the first fight on a map, from a seed, whose rules load."""
    for attempt in range(100):
        with suppress(InputError):
            return stage(on_a_map(seed * 100 + attempt), watchers)
    raise AssertionError("no mix of rules loaded")


def _turn(a, b, c):
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def crosses(line, start, end):
    """Say whether a segment passes through another, by more than two can stand apart in a hex."""
    one, other = line[:2], line[2:]
    if _turn(one, other, start) * _turn(one, other, end) >= 0:
        return False
    sides = [_turn(start, end, each) / math.dist(start, end) for each in (one, other)]
    return sides[0] * sides[1] < 0 and min(map(abs, sides)) > 0.01


def _squares(x, y, to_x, to_y):
    columns = range(int(min(x, to_x) // 8), int(max(x, to_x) // 8) + 1)
    return [
        (c, r) for c in columns for r in range(int(min(y, to_y) // 8), int(max(y, to_y) // 8) + 1)
    ]


def at(spot):
    return (spot.x, spot.y)


class MapReferee(Rule):
    id = "referee.map"

    def prepare(self, fight):
        place = fight.encounter.map
        self.idle = place is None
        self.lines = defaultdict(list)
        for afoot, lines in ((False, place.walls), (True, place.bars)) if place else ():
            for line in lines:
                for square in _squares(*line):
                    self.lines[square].append((line, afoot))

    def walled(self, fight, start, end, *, afoot=False):
        near = (each for square in _squares(*start, *end) for each in self.lines[square])
        lines = [line for line, bars in near if afoot or not bars]
        lines += [door.line for door in fight.field.doors if door.is_shut]
        return any(crosses(line, start, end) for line in lines)

    def moved(self, fight, path):
        name = path.fighter.name
        steps = [at(path.at(float(n))) for n in range(round(path.distance) + 1)]
        for start, end in pairwise(steps):
            assert abs(math.dist(start, end) - 1) < 0.05, f"{name} skips from {start} to {end}"
            assert not self.walled(fight, start, end, afoot=True), f"{name} walks through a wall"

    def attack_rolled(self, fight, strike):
        attacker, target = strike.attacker, strike.target
        what = f"{attacker.name}'s {strike.weapon.label} at {target.name}"
        assert not self.walled(fight, at(attacker), at(target)), f"{what} passes a wall"

    def attack_landing(self, fight, strike):
        if strike.weapon.tagged("aura"):
            return  # It touched in a blow that was checked, before knockback parted the two.
        source = strike.attacker
        if strike.weapon.special.area and strike.point is not None:
            source = strike.point
        if not strike.defended and strike.evasion is None:
            assert not self.walled(fight, at(source), at(strike.target)), "a hit passes a wall"


def check_places(fight):
    """Everyone is at a centre, and friends share a hex only where a foe is in it too."""
    field, hexes = fight.field, defaultdict(list)
    for each in fight.fighters:
        rider = field.rider_of(each)
        if each.fighting and rider is not None:
            assert at(each) == at(rider), f"{each.name} is not under its rider"
        elif each.fighting:
            one = field.board.centred_at(each.x, each.y)
            assert field.board.is_centre(one, each.x, each.y), f"{each.name} is in no hex"
            hexes[one].append(each)
    for sharing in hexes.values():
        if len({each.side for each in sharing}) == 1:
            for one, other in combinations(sharing, 2):
                flying = one.aloft + other.aloft > 0 and abs(one.z - other.z) >= 2
                assert flying, f"{one.name} and {other.name} share a hex"


def play_checked(fight, seed, run):
    turns.begin(fight, seed, run)
    while not fight.over:
        turns.advance(fight)
        check_places(fight)


def hex_at(column, row):
    """Return a centre on a bounded map. Odd rows lie half a yard to the right."""
    return (0.25 + column + 0.5 * (row % 2), 0.07 + row * math.sqrt(3) / 2)


def hall(**keys):
    """Return bare ground of 30 by 12 yards, with any field of `Map`."""
    return Map(box=(-10.0, -6.0, 20.0, 6.0), **keys)


def over(*hexes, **keys):
    """Return a patch over each of some (column, row)."""
    centres = [hex_at(*each) for each in hexes]
    return tuple(Patch((x - 0.1, y - 0.1, x + 0.1, y + 0.1), **keys) for x, y in centres)


def wall_at(x, gap=None):
    """Return a wall across the hall, whole or with a gap from one y to another."""
    return ((x, -7.0, x, 7.0),) if gap is None else ((x, -7.0, x, gap[0]), (x, gap[1], x, 7.0))


def stood(who, column, row=0, **keys):
    return member(who, at=hex_at(column, row), **keys)


def is_in(fighter, column, row=0):
    return math.dist(at(fighter), hex_at(column, row)) < 0.05
