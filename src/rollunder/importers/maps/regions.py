"""Which floor is joined to which, and which of it is a sensible place to fight."""

from collections import deque
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from itertools import islice

from rollunder.engine.field.board import CLEAR, NOWHERE, Board, board_of
from rollunder.importers.maps import lines
from rollunder.importers.maps.chart import Chart
from rollunder.model.maps import Point

_OUTDOORS = 0.04
_UNFURNISHED = 0.15
"""What a hex counts for if its ground runs all round the picture, or has no door and no lamp."""


class Floor:
    """A bounded map's hexes, for one who would put fighters on them."""

    def __init__(self, chart: Chart) -> None:
        self.chart = chart
        self.board: Board = board_of(chart.map)
        self.hexes = self.board.hexes()

    def point(self, one: int) -> Point:
        return round(self.board.x(one), 6), round(self.board.y(one), 6)

    def spread(self, starts: Iterable[int], doors: bool = True) -> Iterator[tuple[int, int]]:
        """Yield the hexes that can be walked to, nearest first, each with its yards."""
        board, yards = self.board, dict.fromkeys(starts, 0)
        waiting = deque(yards)
        while waiting:
            one = waiting.popleft()
            yield one, yards[one]
            for way in range(6):
                other = board.next_to(one, way)
                new = other != NOWHERE and other not in yards
                if new and (doors or board.gate(one, way) == CLEAR):
                    yards[other] = yards[one] + 1
                    waiting.append(other)

    def parts(self, hexes: Iterable[int], doors: bool = True) -> list[list[int]]:
        """Sort hexes into regions; or, with the doors shut, into rooms."""
        seen: set[int] = set()
        found = []
        for one in hexes:
            if one not in seen:
                found.append([each for each, _ in self.spread([one], doors)])
                seen.update(found[-1])
        return found

    @cached_property
    def regions(self) -> list[list[int]]:
        return self.parts(self.hexes)

    @cached_property
    def region_of(self) -> dict[int, int]:
        return {one: index for index, region in enumerate(self.regions) for one in region}

    @cached_property
    def edge(self) -> set[int]:
        """The hexes from which the ground runs on past the edge of the map."""
        left, top, right, bottom = self.chart.map.box or (0, 0, 0, 0)
        board, found = self.board, set()
        for one in self.hexes:
            x, y = board.x(one), board.y(one)
            if min(x - left, right - x, y - top, bottom - y) < 1:
                beyond = [(left - 0.01, y), (right + 0.01, y), (x, top - 0.01), (x, bottom + 0.01)]
                near = (to for to in beyond if abs(to[0] - x) + abs(to[1] - y) < 1.01)
                if any(board.on_line(x, y, *to, True) == CLEAR for to in near):
                    found.add(one)
        return found

    @cached_property
    def _furnished(self) -> set[int]:
        """The hexes by a door or under a lamp. The solid parts of a drawn map have neither."""
        board = self.board
        lit = {board.hex_at(*light.at) for light in self.chart.lights} - {NOWHERE}
        if not self.chart.map.doors:
            return lit
        return lit | {one for one in self.hexes if any(board.gate(one, way) for way in range(6))}

    def is_solid(self, part: list[int]) -> bool:
        """Say whether some joined hexes are the inside of a pillar or the like."""
        points = [self.point(one) for one in (part[0], part[len(part) // 2], part[-1])]
        within = (all(lines.encloses(each, at) for at in points) for each in self.chart.solids)
        return 2 * len(part) < len(self.hexes) and any(within)

    def best(self, parts: Collection[list[int]]) -> list[list[int]]:
        """List the largest few regions or rooms. What may be outside the walls counts little."""

        def worth(part: list[int]) -> float:
            if self.chart.map.floor:
                return len(part)
            inner = 1 - len(self.edge.intersection(part)) / max(1, len(self.edge))
            bare = self._furnished and self._furnished.isdisjoint(part)
            return len(part) * max(_OUTDOORS, inner * inner) * (_UNFURNISHED if bare else 1)

        ranked = sorted(parts, key=worth, reverse=True)
        few = list(islice((part for part in ranked if not self.is_solid(part)), 4)) or ranked[:1]
        return [part for part in few if 2 * worth(part) >= worth(few[0])]

    def heart(self, room: list[int]) -> tuple[int, int]:
        """Return how far from its walls one can be in a room, and the most central such hex."""
        board, inside = self.board, set(room)
        rim = [one for one in room if sum(n in inside for n in board.neighbours(one)) < 6]
        depths = dict(self.spread(rim, doors=False))
        x, y = (sum(map(of, room)) / len(room) for of in (board.x, board.y))
        one = max(depths, key=lambda n: (depths[n], -abs(board.x(n) - x) - abs(board.y(n) - y)))
        return depths[one], one
