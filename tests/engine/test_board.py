"""Hexes laid over a map, against plain geometry."""

import heapq
import math
import random

import pytest

from places import at, crosses, dungeon_text, grid, hall, over, stood
from rollunder.engine.field.board import WALLED, Board
from rollunder.engine.field.walks import FAR
from rollunder.model.maps import Door, Map
from story import Story, sheet


def split_hall(angle, x, y, gap, *, door=False):
    """Return a map that a wall parts, but for one gap, and a point well to each side."""
    dx, dy = math.cos(angle), math.sin(angle)

    def along(yards):
        return (x + yards * dx, y + yards * dy)

    walls = ((*along(-20), *along(-gap / 2)), (*along(gap / 2), *along(20)))
    doors = (Door("Door", (*along(-gap / 2), *along(gap / 2)), 1, 1),) if door else ()
    place = Map(box=(-5.0, -5.0, 5.0, 5.0), walls=walls, doors=doors)
    return Board(place), (x - 3 * dy, y + 3 * dx), (x + 3 * dy, y - 3 * dx)


def anywhere(chooser):
    return chooser.uniform(0, math.pi), chooser.uniform(-0.5, 0.5), chooser.uniform(-0.5, 0.5)


def test_a_gap_of_a_yard_can_be_walked_at_any_angle_and_a_whole_wall_cannot():
    chooser = random.Random(1)
    for _ in range(150):
        where = anywhere(chooser)
        for gap, passable in ((1.0, True), (0.0, False)):
            board, one, other = split_hall(*where, gap)
            assert (board.walk(board.hex_at(*one), board.hex_at(*other)) < FAR) == passable, where


def test_a_passage_a_yard_wide_can_be_walked_at_any_angle():
    chooser = random.Random(2)
    for _ in range(150):
        angle, x, y = anywhere(chooser)
        dx, dy = math.cos(angle), math.sin(angle)
        walls = []
        for side in (-0.5, 0.5):
            ends = [(x + n * dx - side * dy, y + n * dy + side * dx) for n in (-4, 4)]
            walls.append((*ends[0], *ends[1]))
            walls += [(*end, end[0] - 60 * side * dy, end[1] + 60 * side * dx) for end in ends]
        board = Board(Map(box=(-8.0, -8.0, 8.0, 8.0), walls=tuple(walls)))
        one, other = (board.hex_at(x + n * dx, y + n * dy) for n in (-6, 6))
        assert board.walk(one, other) < FAR, (angle, x, y)


def test_a_door_a_yard_wide_holds_one():
    chooser = random.Random(3)
    for _ in range(150):
        board, one, other = split_hall(*anywhere(chooser), 1.0, door=True)
        ways = [(n, way) for n in board.hexes() for way in range(6) if board.next_to(n, way) >= 0]
        links = [{n, board.next_to(n, way)} for n, way in ways if board.gate(n, way)]
        assert set.intersection(*links)
        assert board.walk(board.hex_at(*one), board.hex_at(*other)) < FAR


@pytest.mark.parametrize("yards", [1.0, 5 / 3])
def test_squares_that_touch_on_a_grid_are_joined_by_hexes(yards):
    for seed in range(8):
        text = dungeon_text(random.Random(seed), 30, 20, 5)
        rows, board = text.split(), Board(grid(text, yards))
        floor = {(x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if c in ".~o>"}
        hexes = {square: board.hex_at(square[0] * yards, square[1] * yards) for square in floor}
        for (x, y), one in hexes.items():
            for other in {(x + 1, y), (x, y + 1)} & floor:
                assert one >= 0
                assert board.walk(one, hexes[other]) <= 4, (seed, x, y)


def test_sight_is_stopped_just_where_a_line_crosses_a_wall():
    chooser = random.Random(4)
    place = grid(dungeon_text(chooser, 30, 20, 8))
    board = Board(place)
    seen = set()
    for _ in range(1500):
        pair = chooser.sample(board.hexes(), 2)
        start, end = ((board.x(each), board.y(each)) for each in pair)
        walled = any(crosses(line, start, end) for line in place.walls)
        grazes = any(
            abs(math.dist(start, p) + math.dist(p, end) - math.dist(start, end)) < 1e-3
            for line in place.walls
            for p in (line[:2], line[2:])
        )
        assert grazes or (board.sight(*pair) == WALLED) == walled
        seen.add(walled)
    assert seen == {True, False}


def cheapest(board, start, blocked, most):
    """Search hexes and facings, with turning on the spot as a move of its own (B387)."""
    best, queue = {}, [(0, start, 0)]
    while queue:
        cost, one, facing = heapq.heappop(queue)
        if (one, facing) in best or cost > most:
            continue
        best[one, facing] = cost
        for turn in (1, 5):
            heapq.heappush(queue, (cost + 1, one, (facing + turn) % 6))
        for way in range(6):
            other = board.next_to(one, way)
            if other >= 0 and other not in blocked:
                ahead = (way - facing) % 6 in (0, 1, 5)
                price = (1 if ahead else 2) + board.is_rough(other)
                heapq.heappush(queue, (cost + price, other, way if ahead else facing))
    found = {}
    for (one, _), cost in best.items():
        found[one] = min(cost, found.get(one, most))
    return {one: cost for one, cost in found.items() if one != start}


@pytest.mark.parametrize("seed", range(6))
def test_the_hexes_in_reach_and_their_costs_are_those_of_a_plain_search(seed):
    chooser = random.Random(seed)
    cells = [(column, row) for column in range(-4, 5) for row in range(-4, 5) if column or row]
    chooser.shuffle(cells)
    walls = tuple(tuple(chooser.uniform(-5, 5) for _ in range(4)) for _ in range(2))
    foes = [stood(sheet(f"Foe {n}"), *cell) for n, cell in enumerate(cells[:8])]
    place = hall(walls=walls, rough=over(*cells[8:28]))
    story = Story(stood(sheet(), 0, facing=(19.0, 0.07)), foes, map=place)
    field, ann = story.fight.field, story["Ann"]
    blocked = {field.hex_of(each) for each in story.fight.foes[0]}
    paths = {field.hex_of(path.at(path.distance)): path for path in field.in_reach(ann, 7)}
    found = {one: path.cost for one, path in paths.items()}
    assert found == cheapest(field.board, field.hex_of(ann), blocked, 7)
    for one, cost in found.items():
        path = field.to_spot(ann, field.centre(one), 7)
        assert (at(path.at(path.distance)), path.cost) == (at(field.centre(one)), cost)
