"""Walking distances. Each is worked out when it is first asked for, and kept across runs."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from librt.vecs import vec
from mypy_extensions import i16, i64

from rollunder.engine.field.heap import Heap

if TYPE_CHECKING:
    from rollunder.engine.field.board import Board

FAR: Final = 32000
"""The walk between two hexes that no way joins."""
SQUEEZE: Final = 40
"""What a hex costs a body too wide for it, so that it still finds the nearest it can get."""
_MOST_KEPT: Final = 40_000_000
"""Distances, of two bytes each."""
_HEX_BITS: Final = 24


@final
class Walk:
    """The cost of getting from every hex to the nearest of some, found outward from them."""

    def __init__(self, going: Going, goals: list[int]) -> None:
        self.going = going
        self.costs = vec[i16]([FAR] * going.board.count)
        self.settled: i64 = 0
        """No cost up to this will change."""
        self.order = Heap()
        for goal in goals:
            self.costs[goal] = 0
            self.order.push(goal)

    def close(self, one: i64) -> None:
        """Keep the walk out of a hex, whose own cost then means nothing."""
        self.costs[one] = i16(-1)

    def to(self, one: i64) -> i64:
        while i64(self.costs[one]) > self.settled and self.spread() >= 0:
            pass
        return i64(self.costs[one])

    def is_within(self, one: i64, most: i64) -> bool:
        """Say whether a hex costs at most so much, and work out no more than that takes."""
        while i64(self.costs[one]) > most > self.settled and self.spread() >= 0:
            pass
        return i64(self.costs[one]) <= most

    def in_order(self) -> list[int]:
        """List the hexes that are yet to be settled, the nearest first."""
        found: list[int] = []
        one = self.spread()
        while one >= 0:
            found.append(one)
            one = self.spread()
        return found

    def downhill(self, one: i64) -> i64:
        """Return the next hex on the way from one to a goal; itself if there is no nearer."""
        board, best, least = self.going.board, one, self.to(one)
        for way in range(6):
            other = board.links[6 * one + way]
            if other >= 0 and 0 <= i64(self.costs[other]) < least:
                best, least = other, i64(self.costs[other])
        return best

    def spread(self) -> i64:
        """Settle the nearest hex that is not yet, and return it; or -1 if none is left."""
        going, board = self.going, self.going.board
        while self.order.size > 0:
            first = self.order.pop()
            cost, one = first >> _HEX_BITS, first & ((1 << _HEX_BITS) - 1)
            if cost == i64(self.costs[one]):
                self.settled = cost
                cost += going.entering(one)
                for way in range(6):
                    other = board.links[6 * one + way]
                    total = cost + going.passing(board.gates[6 * one + way])
                    if other >= 0 and total < i64(self.costs[other]):
                        self.costs[other] = i16(total)
                        self.order.push((total << _HEX_BITS) + other)
                return one
        self.settled = FAR
        return -1


@final
class Going:
    """What the ground costs to bodies of one width, with the doors in one state."""

    def __init__(self, board: Board, tolls: vec[i64], girth: float) -> None:
        """With a `girth` under 0, every hex costs 1 and every door nothing."""
        self.board = board
        self.tolls = tolls
        self.girth = girth
        self.plain: bool = girth < 0.0
        self.walks: dict[int, Walk] = {}
        self.ways_round: dict[tuple[int, int], int] = {}

    def entering(self, one: i64) -> i64:
        if self.plain:
            return 1
        if self.girth > 0.0 and self.board.room(one) < self.girth:
            return SQUEEZE
        return 2 if self.board.is_rough(one) else 1

    def passing(self, gate: i64) -> i64:
        toll: i64 = 0
        if gate != 0 and not self.plain:
            for door in self.board.door_sets[gate]:
                toll += self.tolls[door]
        return toll

    def walk_from(self, one: i64) -> Walk:
        walk = self.walks.get(one)
        return self._start(one, [one]) if walk is None else walk

    def walk_to_exits(self) -> Walk:
        walk = self.walks.get(-1)
        return self._start(-1, self.board.exits) if walk is None else walk

    def _start(self, name: int, goals: list[int]) -> Walk:
        self.board.atlas.make_room()
        self.walks[name] = Walk(self, goals)
        return self.walks[name]


@final
class Atlas:
    """All the walks that a board keeps."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.plain = Going(board, vec[i64](), -1.0)
        self.goings: dict[tuple[tuple[int, ...], float], Going] = {}
        self.kept: i64 = 0

    def going(self, tolls: tuple[int, ...], girth: float) -> Going:
        """`tolls` has what each door costs to pass, and `girth` is the room that a body needs."""
        if (tolls, girth) not in self.goings:
            self.goings[tolls, girth] = Going(self.board, vec[i64](tolls), girth)
        return self.goings[tolls, girth]

    def make_room(self) -> None:
        """Count one more walk, and forget them all if there are too many."""
        self.kept += self.board.count + 2000
        if self.kept > _MOST_KEPT:
            self.kept = 0
            for going in [self.plain, *self.goings.values()]:
                going.walks.clear()
