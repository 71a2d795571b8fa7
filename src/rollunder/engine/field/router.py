"""Finding a way across hexes, round walls and bodies.

A search first looks for a way to arrive with the Move that there is. Failing that, it looks a
little past the end of the move, guided by the walks that the board keeps.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from rollunder.engine.field.board import CLEAR, NOWHERE
from rollunder.engine.field.crowd import ONE_FOE, Crowd, fallen_in, foes_in, friends_in, is_free
from rollunder.engine.field.heap import Heap
from rollunder.engine.field.lattice import sides_between, turned_toward, way_of
from rollunder.engine.field.plane import whole
from rollunder.engine.field.walks import SQUEEZE

if TYPE_CHECKING:
    from rollunder.engine.field.goals import Goal
    from rollunder.engine.field.hexes import HexField
    from rollunder.engine.state.fighter import Fighter

NO_NODE: Final = -1
ANY_FACING: Final = -1
MOST_IN_A_HEX: Final = 4
"""Our ruling: no more can grapple in a yard of ground."""

_HEX: Final = 0
_SLOT: Final = 1
_COST: Final = 2
_FACING: Final = 3
_PARENT: Final = 4
_STEPS: Final = 5
_DOOR: Final = 6
"""The shut door that was passed to get here, or -1."""
_FIELDS: Final = 7

_TURNS: Final = vec[i64]([0, 1, 5, 2, 4, 3])
_NODE_BITS: Final = 26
_TIE_BITS: Final = 18
_SEARCH: Final = 1 << 16
_LOOK_PAST: Final = 4
_DETOUR: Final = 8
_MOST_TRIED: Final = 25
"""How far beyond its Move a mover looks, the most that it will go out of its way to get round
bodies, and the hexes that it tries in doing so."""


@final
class Tariff:
    """The points of Move that a hex costs on top of 1. A rule sets them."""

    def __init__(self) -> None:
        self.turn: i64 = 0
        """For each hex side past the first that one turns to enter it."""
        self.body: i64 = 0
        """For each friend or fallen body in it."""
        self.rough: i64 = 0
        """For bad footing, and for each yard up or down."""


@final
class Router:
    """A node is a way to arrive in a hex: an index into `nodes`, which the next search reuses."""

    def __init__(self, field: HexField) -> None:
        self.field = field
        self.board = field.board
        self.tariff = Tariff()
        self.crowd = Crowd(field.board, field.fighters, 0)
        self.nodes = vec[i64]()
        self.end: i64 = 0
        self.door: i64 = -1
        """The shut door at which the last route had to stop."""
        self.fence = b""
        """If it has a flag for each hex, only those flagged are entered. Only the table sets it."""
        self._order = Heap()
        self._best = vec[i64]()
        self._search: i64 = 0
        self._most: i64 = 0
        self._range: i64 = 0
        self._start: i64 = 0
        self._facing: i64 = ANY_FACING
        self.flat: bool = False
        self._afoot: bool = True
        self._girth = 0.0
        self._own_side: i64 = ANY_FACING

    def set_out(self, mover: Fighter, most: i64, facing: i64, flat: bool, ahead: bool) -> None:
        """Get ready for one mover's searches. With `flat`, as for a step, each hex costs 1."""
        self._most, self._facing, self.flat = most, facing, flat
        self._range = most + _LOOK_PAST if ahead else most
        if self._range > self.crowd.radius or len(self._best) == 0:
            self.crowd = Crowd(self.board, self.field.fighters, self._range + _LOOK_PAST)
            self._best = vec[i64]([0] * (6 * self.crowd.size))
        self.crowd.survey(mover, self._range, self.field.steps_over[mover.index])
        self._start = self.field.hex_of(mover)
        self._afoot = mover.aloft == 0
        self._girth = min(mover.half_length, mover.half_width)
        self._own_side = ANY_FACING
        self.door = -1
        foe = self.crowd.engaged
        if foe is not None and not foe.is_at(mover):
            self._own_side = way_of(mover.x - foe.x, mover.y - foe.y)

    def may_leave(self, way: i64) -> bool:
        """One who is in close combat can leave only on its own side of the hex."""
        return self._own_side < 0 or sides_between(self._own_side, way) <= 1

    def hex(self, node: i64) -> i64:
        return self.nodes[node + _HEX]

    def cost(self, node: i64) -> i64:
        return self.nodes[node + _COST]

    def facing(self, node: i64) -> i64:
        return self.nodes[node + _FACING]

    def parent(self, node: i64) -> i64:
        return self.nodes[node + _PARENT]

    def reached(self) -> vec[i64]:
        """List the nodes of the last search, but for its start."""
        return vec[i64]([_FIELDS * node for node in range(1, self.end // _FIELDS)])

    def can_end(self, node: i64) -> bool:
        return node == 0 or is_free(self.crowd.at(self.nodes[node + _SLOT]))

    # Searches.

    def beeline(self, goal: Goal) -> i64:
        """Go on toward a goal by hexes that each cost 1 and gain 1, which no search could better.

        Return where that meets the goal or ends the move, or NO_NODE if something is in the way.
        """
        self._begin()
        board, crowd = self.board, self.crowd
        node: i64 = 0
        one, slot, facing = self._start, crowd.middle, self._facing
        left = goal.left(one)
        for steps in range(1, min(left, self._most) + 1):
            best, straight = i64(-1), goal.way_from(one)
            for turn in range(6):
                way = (straight + _TURNS[turn]) % 6
                if not self.flat and sides_between(facing, way) > 1:
                    continue
                other = board.next_to(one, way)
                if other == NOWHERE or (node == 0 and not self.may_leave(way)):
                    continue
                cell = crowd.at(slot + crowd.strides[way])
                if goal.left(other) == left - steps and self._is_plain(one, way, other, cell, goal):
                    best = way
                    break
            if best < 0:
                return NO_NODE
            one, slot, facing = board.next_to(one, best), slot + crowd.strides[best], best
            node = self._add(one, slot, steps, facing, node, steps, -1)
        if left > self._most:
            return node
        return node if self._ends(node, goal) and self._turns_to(node, goal.foe) else NO_NODE

    def _is_plain(self, last: i64, way: i64, one: i64, cell: i64, goal: Goal) -> bool:
        lone_foe = goal.closes and one == goal.place and cell == ONE_FOE
        if (cell != 0 and not lone_foe) or (len(self.fence) > 0 and self.fence[one] == 0):
            return False
        return self.field.open_to(last, way) == one and self._price(last, one, 0) == 1

    def arrive(self, goal: Goal, exact: bool) -> i64:
        """Return the cheapest way to meet a goal within the move, or NO_NODE.

        Unless it is `exact`, only the first facing with which a hex is reached is followed up.
        """
        self._begin()
        while self._order.size > 0:
            node = self._order.pop() & ((1 << _NODE_BITS) - 1)
            if node > 0 and self._ends(node, goal) and self._turns_to(node, goal.foe):
                return node
            self._expand(node, goal, False, exact)
        return NO_NODE

    def flood(self, goal: Goal) -> list[int]:
        """List the cheapest way to each hex in which the move can end. No hex meets `goal`."""
        self.arrive(goal, True)
        ways: dict[int, int] = {}
        for node in self.reached():
            one = self.hex(node)
            cheaper = one not in ways or self.cost(node) < self.cost(ways[one])
            if cheaper and one != self._start and self.can_end(node):
                ways[one] = node
        return list(ways.values())

    def head_for(self, goal: Goal) -> i64:
        """Return as much of the way to a goal as the move allows, which may be none: node 0."""
        self._begin()
        first = goal.left(self._start)
        nearest: i64 = 0
        least = first
        for _tried in range(_MOST_TRIED + self._most):
            if self._order.size == 0:
                break
            node = self._order.pop() & ((1 << _NODE_BITS) - 1)
            cost, left = self.cost(node), goal.left(self.hex(node))
            if cost + left > first + _DETOUR and self._girth == 0.0:
                break
            door = self.nodes[node + _DOOR]
            if door >= 0 or self._is_far_enough(node, first - left) or self._ends(node, goal):
                stop = self._last_stop(node)
                if door >= 0 and stop == self.parent(node):
                    self.door = door
                if stop > 0 or self.door >= 0:
                    return stop
            elif left < least and cost <= self._most and self.can_end(node):
                nearest, least = node, left
            if door < 0:
                self._expand(node, goal, True, False)
        return nearest

    def _is_far_enough(self, node: i64, gained: i64) -> bool:
        cost, most = self.cost(node), self._most
        if gained <= 0 or cost < most or not self.can_end(node):
            return False
        return gained >= most - 2 or cost >= self._range

    def _last_stop(self, node: i64) -> i64:
        while node > 0 and (
            self.cost(node) > self._most or self.nodes[node + _DOOR] >= 0 or not self.can_end(node)
        ):
            node = self.parent(node)
        return node

    def _ends(self, node: i64, goal: Goal) -> bool:
        one, cell = self.hex(node), self.crowd.at(self.nodes[node + _SLOT])
        room = is_free(cell) or (goal.closes and (one == goal.place or friends_in(cell) == 0))
        return node > 0 and room and goal.is_met(one)

    def _turns_to(self, node: i64, foe: Fighter | None) -> bool:
        """Pay for the turn that brings a foe in front, if there is Move left for it."""
        one, facing = self.hex(node), self.facing(node)
        if foe is None or self.flat or self.nodes[node + _STEPS] == 1:
            return True
        dx, dy = foe.x - self.board.x(one), foe.y - self.board.y(one)
        wanted = facing if abs(dx) + abs(dy) < 0.1 else way_of(dx, dy)
        sides = sides_between(facing, wanted) - 1
        if sides > 0:
            cost = self.cost(node) + sides * self.tariff.turn
            if cost > self._most:
                return False
            self.nodes[node + _COST] = cost
            self.nodes[node + _FACING] = turned_toward(facing, wanted, sides)
        return True

    # One step of a search.

    def _begin(self) -> None:
        self._search += _SEARCH
        self._order.size = 0
        self.end = 0
        self._add(self._start, self.crowd.middle, 0, self._facing, NO_NODE, 0, -1)
        self._order.push(0)

    def _add(
        self, one: i64, slot: i64, cost: i64, facing: i64, parent: i64, steps: i64, door: i64
    ) -> i64:
        node = self.end
        self.end += _FIELDS
        while len(self.nodes) < self.end:
            self.nodes = append(self.nodes, 0)
        nodes = self.nodes
        nodes[node + _HEX] = one
        nodes[node + _SLOT] = slot
        nodes[node + _COST] = cost
        nodes[node + _FACING] = facing
        nodes[node + _PARENT] = parent
        nodes[node + _STEPS] = steps
        nodes[node + _DOOR] = door
        return node

    def _expand(self, node: i64, goal: Goal, ahead: bool, exact: bool) -> None:
        board, crowd, nodes = self.board, self.crowd, self.nodes
        one, slot, spent = nodes[node + _HEX], nodes[node + _SLOT], nodes[node + _COST]
        facing, steps = nodes[node + _FACING], nodes[node + _STEPS]
        if steps >= self._range or (node > 0 and foes_in(crowd.at(slot)) > 0):
            return
        fenced = len(self.fence) > 0
        for way in range(6):
            other, into = board.next_to(one, way), slot + crowd.strides[way]
            if other == NOWHERE or into == crowd.middle:
                continue
            if fenced and self.fence[other] == 0:
                continue
            if not exact and self._best[6 * into] >= self._search - spent - 1:
                continue
            if node == 0 and not self.may_leave(way):
                continue
            gate, cell = board.gate(one, way), crowd.at(into)
            door: i64 = -1
            if gate != CLEAR:
                door = self.field.shut_door(gate)
                if door >= 0 and not ahead:
                    continue
                if door >= 0:
                    cell = 0  # Whoever is behind it is not yet in the way.
            if foes_in(cell) > 0 and not (
                goal.closes
                and foes_in(cell) + friends_in(cell) < MOST_IN_A_HEX
                and goal.is_met(other)
            ):
                continue
            cost = spent + self._price(one, other, cell)
            if door >= 0:
                cost += self.field.toll(door)
            sides: i64 = 0
            if facing >= 0 and not self.flat:
                sides = max(0, sides_between(facing, way) - 1)
            turn = self.tariff.turn
            self._offer(node, other, into, cost + sides * turn, way, door, goal, ahead, exact)
            if exact and sides > 0:  # Sideways or backward, with no turn.
                self._offer(node, other, into, cost + turn, facing, door, goal, ahead, exact)

    def _price(self, last: i64, one: i64, cell: i64) -> i64:
        if self._girth > 0.0 and self.board.room(one) < self._girth:
            return SQUEEZE
        if self.flat:
            return 1
        cost = 1 + self.tariff.body * (friends_in(cell) + fallen_in(cell))
        if self._afoot and self.board.is_rough(one):
            cost += self.tariff.rough
        if self._afoot and self.board.uneven:
            cost += self.tariff.rough * whole(abs(self.board.height(one) - self.board.height(last)))
        return cost

    def _offer(
        self,
        parent: i64,
        one: i64,
        slot: i64,
        cost: i64,
        facing: i64,
        door: i64,
        goal: Goal,
        ahead: bool,
        exact: bool,
    ) -> None:
        if parent == 0 and door < 0:
            cost = min(cost, self._most)  # One hex can always be entered.
        state = 6 * slot + facing if exact else 6 * slot
        if self._best[state] >= self._search - cost:
            return
        total = cost + (goal.left(one) if ahead else goal.least(one))
        if total > self._most and not ahead:
            return
        self._best[state] = self._search - cost
        node = self._add(one, slot, cost, facing, parent, self.nodes[parent + _STEPS] + 1, door)
        tie = min(goal.off_line(one), (1 << _TIE_BITS) - 1)
        self._order.push((((total << _TIE_BITS) + tie) << _NODE_BITS) + node)
