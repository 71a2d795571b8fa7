"""Where fighters stand on a map."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice, takewhile, zip_longest

from rollunder.engine.field.board import CLEAR, NOWHERE
from rollunder.importers.maps.additions import extent
from rollunder.importers.maps.chart import Chart, spelt
from rollunder.importers.maps.regions import Floor
from rollunder.importers.maps.ways import check_ways, with_exits
from rollunder.importers.place import Place
from rollunder.importers.text import quoted
from rollunder.importers.toml.sides import Entry
from rollunder.model.character import Character
from rollunder.model.encounter import Member, Side
from rollunder.packs.size.frame import Frame

_TRIES = 12
"""Places that are tried for the first side."""
_EFFORT = 60_000
"""Hexes looked at, after which no more are tried."""
_BEHIND_A_DOOR = 4


def placed(
    sides: tuple[Side, ...],
    origins: Mapping[str, Entry],
    chart: Chart,
    distance: float,
    place: Place,
) -> tuple[tuple[Side, ...], Chart]:
    """Give everyone a place on a map. Raises `InputError` if the fight cannot be fought there."""
    if chart.map.box is None:
        return sides, chart  # Their ranks are as on the plane, and staging puts each in a hex.
    chart = with_exits(chart, sides, place)
    placer = _Placer(Floor(chart), sides, origins, place)
    if not placer.floor.hexes:
        raise (place / "map").error("the map is too small to stand on. Check yards_per_square.")
    placer.take_given_places()
    placer.choose_fronts(max(1, round(distance)))
    placer.form_up()
    check_ways(placer.floor, sides, placer.hexes, origins, place)

    def stood(member: Member) -> Member:
        return replace(member, at=placer.floor.point(placer.hexes[member.name]), in_ranks=False)

    sides = tuple(replace(side, members=tuple(map(stood, side.members))) for side in sides)
    return sides, chart.noting(*placer.notes)


def _overhang(character: Character) -> tuple[float, float]:
    """Return the yards by which a body may overhang its hex: at most, and at its narrowest."""
    frame = Frame(character)
    sizes = (frame.length, frame.width)
    return (max(sizes) - 1) / 2, (min(sizes) - 1) / 2


class _Placer:
    def __init__(
        self, floor: Floor, sides: tuple[Side, ...], origins: Mapping[str, Entry], place: Place
    ) -> None:
        self.floor = floor
        self.board = floor.board
        self.sides = sides
        self.origins = origins
        self.place = place
        self.hexes: dict[str, int] = {}
        """Where each member stands, by name."""
        self.taken: set[int] = set()
        self.bodies: set[int] = set()
        """The hexes that big bodies overhang."""
        self.fronts: dict[int, list[int]] = {}
        """The hexes on which each side forms up, by its index."""
        self.notes: list[str] = []

    def take_given_places(self) -> None:
        """Place those who have `at`, and find the marked starts."""
        chart, groups = self.floor.chart, dict[Place, list[Member]]()
        for index, side in enumerate(self.sides):
            for member in side.members:
                entry = self.origins[member.name]
                if entry.table.at is not None or chart.open_ground:
                    groups.setdefault(entry.place, []).append(member)
                    if len(groups[entry.place]) == 1 or entry.table.at is None:
                        self._stand(member, self._hex_of(member, entry))
                        self.fronts.setdefault(index, []).append(self.hexes[member.name])
        for first, *others in groups.values():
            rest = [member for member in others if member.name not in self.hexes]
            self._gather(rest, [self.hexes[first.name]], {})
        for index, squares in sorted(chart.starts.items()):
            if index >= len(self.sides):
                self.notes.append(
                    f"The grid marks a start for side {index + 1}, but there is none."
                )
                continue
            within = [self.board.within(square) for square in squares]
            marks = [one for layer in zip_longest(*within) for one in layer if one is not None]
            if marks:
                self.fronts[index] = list(dict.fromkeys(marks))

    def _hex_of(self, member: Member, entry: Entry) -> int:
        floor, one = self.floor, self.board.hex_at(*member.at)
        if one == NOWHERE and floor.chart.open_ground:  # It is on a wall that the GM drew.
            one = self.board.hex_at(member.at[0] - 0.3, member.at[1] - 0.2)
        if one == NOWHERE or floor.is_solid(floor.regions[floor.region_of[one]]):
            free = (part for part in floor.regions if len(part) > 3 or len(floor.regions) == 1)
            points = (floor.point(each) for part in free for each in part)
            nearest = min(points, key=lambda at: math.dist(at, member.at), default=member.at)
            box = floor.chart.map.box
            inside = box and box[0] <= member.at[0] <= box[2] and box[1] <= member.at[1] <= box[3]
            where = "in rock or a wall." if inside else f"off the map. {extent(box)}"
            raise (entry.place / "at").error(
                f"{member.name} is placed at {spelt(member.at)}, which is {where} "
                f"There is floor at {spelt(nearest)}."
            )
        return one

    def _stand(self, member: Member, one: int) -> None:
        self.hexes[member.name] = one
        self.taken.add(one)
        self.bodies.update(self._round(one, _overhang(member.character)[0]))

    def _round(self, one: int, yards: float) -> Iterator[int]:
        return (
            each for each, _ in takewhile(lambda p: p[1] < yards + 0.9, self.floor.spread([one]))
        )

    # Where each side is.

    def choose_fronts(self, distance: int) -> None:
        """Put each side that has no place about `distance` yards' walk from the nearest other."""
        short = distance
        if not self.fronts:
            first, second, short = self._first_pair(distance)
            self.fronts = {0: [first], 1: [second]}
        for index in range(len(self.sides)):
            if index not in self.fronts:
                others = [one for front in self.fronts.values() for one in front]
                ring, yards, _ = self._ring(others, distance)
                self.fronts[index] = [max(ring, key=lambda one: self._merit(others[0], one))]
                short = min(short, yards)
        if short < 0.8 * distance:
            self.notes.append(
                f"There is no room on the map to start {distance} yards apart, so the sides start "
                f"about {short} apart."
            )

    def _ring(self, starts: list[int], distance: int) -> tuple[list[int], int, int]:
        """Return the hexes at a distance, or else the furthest; that distance; and the effort."""
        near = list(takewhile(lambda pair: pair[1] <= distance, self.floor.spread(starts)))
        yards = near[-1][1]
        return [one for one, walk in near if walk == yards], yards, len(near)

    def _merit(self, foe: int, one: int) -> float:
        """Favour a place that is in sight of the foe, with elbow room."""
        return 4 * (self.board.sight(foe, one) == CLEAR) + min(2.0, self.board.room(one))

    def _first_pair(self, distance: int) -> tuple[int, int, int]:
        floor, need = self.floor, sum(len(side.members) for side in self.sides)
        regions = [part for part in floor.regions if len(part) >= need] or floor.regions
        if any(side.goal == "escape" for side in self.sides):
            regions = [p for p in regions if any(map(self.board.is_exit, p))] or regions
        region = floor.best(regions)[0]
        rooms = floor.parts(region, doors=False)
        halls = floor.best([part for part in rooms if len(part) >= need] or rooms)
        _, heart, room = max((*floor.heart(part), part) for part in halls)
        # Keep indoors, unless the house is too small for the fight.
        outside = {one for p in rooms if p is not room and floor.edge.intersection(p) for one in p}
        ring, _, _ = self._ring([heart], (distance + 1) // 2)
        ring.sort(key=lambda one: (one in outside, self.board.x(one), self.board.y(one)))
        tried: list[tuple[float, int, int, int, int]] = []
        effort = 0
        for first in ring[:: math.ceil(len(ring) / _TRIES)]:
            for yards in dict.fromkeys([distance, round(0.8 * distance) or 1]):
                far, apart, seen = self._ring([first], yards)
                effort += seen
                for second in far:
                    merit = self._merit(first, second) + self._merit(second, first)
                    merit -= 9 * ((first in outside) + (second in outside))
                    merit -= (
                        20 * (1 - apart / distance) + self.board.apart(second, heart) / distance
                    )
                    tried.append((round(merit, 6), -len(tried), first, second, apart))
            if effort > _EFFORT:
                break
        _, _, first, second, apart = max(tried)
        if self.sides[0].goal != "escape" and self.sides[1].goal == "escape":
            return (*self._far_and_near(first, second)[::-1], apart)
        if self.sides[0].goal == "escape":
            return (*self._far_and_near(first, second), apart)
        return first, second, apart

    def _far_and_near(self, one: int, other: int) -> tuple[int, int]:
        """Order two hexes by their walk to an exit: who would escape must get past the foe."""
        for each, _ in self.floor.spread(self.board.exits):
            if each in (one, other):
                return (other, one) if each == one else (one, other)
        return one, other

    # Where each fighter is.

    def form_up(self) -> None:
        """Small sides go first, so that a crowd does not take their ground."""
        self.taken.update(front[0] for front in self.fronts.values())
        for index in sorted(self.fronts, key=lambda index: len(self.sides[index].members)):
            members = [m for m in self.sides[index].members if m.name not in self.hexes]
            front = self.fronts[index]
            if front[0] not in self.hexes.values():
                self.taken.discard(front[0])
            if not members:
                continue
            foes = [one for side, its in self.fronts.items() if side != index for one in its]
            others = (side for side in self.sides if side is not self.sides[index])
            foes += [self.hexes[m.name] for s in others for m in s.members if m.name in self.hexes]
            marked = index in self.floor.chart.starts
            self._gather(members, front, {} if marked else self._too_near(foes, front))

    def _too_near(self, foes: list[int], front: list[int]) -> dict[int, int]:
        """Return by how many yards each hex is nearer to the foe than the front is."""
        walks, own = dict[int, int](), set(front)
        for one, yards in self.floor.spread(foes):
            if one in own:
                return {each: yards - walk for each, walk in walks.items()}
            walks[one] = yards
        return {}

    def _gather(self, members: list[Member], front: list[int], too_near: dict[int, int]) -> None:
        """Stand some members on a front and close behind it, in the order in which they come."""
        if not members:
            return
        sizes = {member.name: _overhang(member.character) for member in members}
        need = sum(round((2 * most + 1) ** 2) for most, _ in sizes.values())
        wanted = 6 * need + len(self.taken) + len(self.bodies) + len(front) + 60
        walks = dict(islice(self.floor.spread(front), wanted))
        room = {one for one, _ in islice(self.floor.spread(front, doors=False), 2 * wanted)}

        def cost(one: int) -> int:
            return walks[one] + 3 * too_near.get(one, 0) + _BEHIND_A_DOOR * (one not in room)

        free = sorted((one for one in walks if one not in self.taken), key=cost)
        for member in sorted(members, key=lambda member: member.arrives > 0):
            if not free and member.arrives:  # It will find a hex when it comes.
                self.hexes[member.name] = front[0]
                continue
            if not free:
                raise (self.origins[member.name].place).error(
                    f"there is no floor left for {quoted(member.name)}: the ground round "
                    f"{spelt(self.floor.point(front[0]))} has only {len(walks):,} hexes. "
                    "Use fewer fighters or a larger map."
                )
            one = self._fitting(free, *sizes[member.name])
            free.remove(one)
            self._stand(member, one)

    def _fitting(self, free: list[int], most: float, least: float) -> int:
        clear = (one for one in free if one not in self.bodies)
        if not most:
            return next(clear, free[0])
        nearest = list(islice(clear, 300))
        for girth in (most, least):
            for one in nearest:
                roomy = self.board.room(one) >= min(girth + 0.3, 3.0)
                if roomy and self.taken.isdisjoint(self._round(one, girth)):
                    return one
        return max(nearest or free, key=self.board.room)
