"""Playing on a map: reach, routes, areas, doors and the GM's edits."""

import math
from itertools import pairwise

import pytest

from rollunder.importers.fighters import load_fighter
from rollunder.model.errors import InputError
from rollunder.table.views import maps, screens
from seeing import PITCH, WALK, centres, hexes_apart, on_a_map
from story import sheet

HALL = "\n".join(["#" * 23, *["#" + "." * 21 + "#"] * 15, "#" * 23])
ROOMS = """\
###########
#....#....#
#1...+...2#
#....#....#
###########"""
RAY = {"name": "Ray", "level": 14, "range": 8, "damage": "1d burn", "hands": 0}


def at(table, name):
    return tuple(table.card(name)["at"])


def door_of(table):
    [door] = screens.for_gm(table.game)["map"]["doors"]
    return door


@pytest.fixture
def rooms(play, ann):
    return play(on_a_map({"grid": ROOMS}, [ann], [sheet("Bob", move=0)])).answer()


def test_each_hex_straight_ahead_costs_a_point_and_bad_footing_one_more(play, ann):
    rough = {"grid": HALL, "rough": [{"at": [6.2, 1], "to": [6.2, 15]}]}
    for place, costs in (({"grid": HALL}, [1, 2, 3, 4, 5, 6, 7]), (rough, [1, 2, 4, 5, 6, 7])):
        table = play(on_a_map(place, [(ann, (3.25, 7))], [(sheet("Bob"), (20.25, 7))])).answer()
        walk = table.form()["walk"]
        ahead = [e for e in walk["reach"] if e["route"][-1][1] == 7 and e["route"][-1][0] > 4]
        assert walk["move"] == 7
        assert [way["cost"] for way in sorted(ahead, key=lambda e: e["route"][-1])] == costs


def test_every_hex_in_reach_is_one_that_the_move_then_ends_in(rooms):
    reach = rooms.form()["walk"]["reach"]
    assert len(reach) > 10
    for way in reach:
        end = way["route"][-1]
        assert end[0] < 5  # The door is shut.
        assert all(hexes_apart(*pair) == 1 for pair in pairwise(way["route"]))
        rooms.answer(maneuver=WALK, where=[end[0] + 0.1, end[1] - 0.1])
        assert math.dist(at(rooms, "Ann"), end) < 0.01
        rooms.game.undo(rooms.game.version)


def area_of(play, attack, **picks):
    us, them = [(sheet("Ann", speed=7, attacks=[attack]), (3.25, 7))], [(sheet("Bob"), (9.25, 7))]
    table = play(on_a_map({"grid": HALL}, us, them)).answer()
    area = table.form(weapon=attack["name"], **{"maneuver": "Attack"} | picks)["area"]
    return area and centres(area)


def test_an_area_is_shown_before_it_is_loosed(play):
    # A radius of 3 is the hex and two rings: 1 + 6 + 12.
    hexes = area_of(play, RAY | {"area": 3})
    assert len(hexes) == 19
    assert {hexes_apart(each, (9.25, 7)) for each in hexes} == {0, 1, 2}
    assert area_of(play, RAY) is None
    assert area_of(play, RAY | {"area": 3}, maneuver="Do Nothing") is None


def test_a_cone_is_shown_from_its_user_to_its_range(play):
    hexes = area_of(play, RAY | {"cone": 4})
    assert sorted(x for x, y in hexes if abs(y - 7) < 0.1) == [3.25 + n for n in range(1, 9)]
    assert all(abs(y - 7) <= max(0.5, (x - 3.25) / 4) + 0.01 for x, y in hexes)
    assert any(abs(y - 7) > 0.9 * PITCH for _, y in hexes)


def test_a_blast_is_shown_out_to_two_yards_a_die(play):
    assert len(area_of(play, RAY | {"damage": "2d cr ex"})) == 1 + 6 + 12 + 18 + 24


def test_suppression_fire_is_shown_round_its_point_and_along_its_line(play):
    gun = {"name": "Gun", "level": 12, "damage": "1d pi", "range": 99, "rof": 10, "shots": 30}
    hexes = area_of(play, gun, maneuver="All-Out Attack (Suppression Fire)", where=[13.2, 7.0])
    assert {(x + 0.25, 7) for x in range(4, 15)} <= {(x, round(y)) for x, y in hexes}
    assert all(abs(y - 7) < 1 and x < 14.3 for x, y in hexes)


def test_a_maneuver_says_which_things_it_can_be_done_to(rooms):
    def deeds():
        [row] = [row for row in rooms.form()["rows"] if row["topic"] == "maneuver"]
        return {each["label"]: each["things"] for each in row["options"] if "things" in each}

    assert deeds() == {}
    rooms.edit("place", fighter="Ann", at=[4.3, 2])
    assert deeds()["Ready (open a door)"] == ["Door 1"]
    assert "Ready (shut a door)" not in deeds()
    rooms.answer(maneuver="Ready (open a door)")
    assert door_of(rooms)["state"] == "open"


def test_the_gm_works_a_door_and_can_undo_it(rooms):
    states = ["open", "broken", "locked", "shut"]
    for state in states:
        rooms.edit("door", door="door 1", state=state)
        assert door_of(rooms)["state"] == state
        through = any(way["route"][-1][0] > 5 for way in rooms.form()["walk"]["reach"])
        assert through == (state in ("open", "broken"))
    for state in reversed(["shut", *states[:-1]]):
        rooms.game.undo(rooms.game.version)
        assert door_of(rooms)["state"] == state
    with pytest.raises(InputError, match="Door 1"):
        rooms.edit("door", door="Door 2", state="open")
    with pytest.raises(InputError, match="ajar"):
        rooms.edit("door", door="Door 1", state="ajar")


def test_a_dragged_fighter_lands_on_a_free_hex(rooms):
    bob = at(rooms, "Bob")
    rooms.edit("place", fighter="Ann", at=list(bob))
    assert hexes_apart(at(rooms, "Ann"), bob) == 1
    rooms.edit("place", fighter="Ann", at=[-40, 2])
    x, y = at(rooms, "Ann")
    assert 0.5 < x < 1.5
    assert 0.5 < y < 3.5


def test_a_foe_who_is_set_down_in_plain_view_can_be_attacked(play, ann):
    apart = "#" * 40 + "\n#1...+" + "." * 32 + "2#\n" + "#" * 40
    table = play(on_a_map({"grid": apart}, [ann], [sheet("Bob", move=0)])).answer()
    table.edit("place", fighter="Bob", at=[2.3, 1])
    assert table.form(maneuver="Attack")["roll"]["purpose"] == "attack"


def test_fighters_added_in_mid_fight_each_get_a_hex_in_their_sides_room(rooms):
    rooms.game.add(rooms.game.version, "Them", load_fighter("dog"), 5, None)
    places = [tuple(card["at"]) for card in rooms.game.scene["fighters"] if card["side"] == 1]
    assert len({(round(x, 1), round(y, 1)) for x, y in places}) == 6
    assert all(5 < x < 9.5 and 0.5 < y < 3.5 for x, y in places)


def test_lamplight_is_drawn_as_far_as_a_shut_door(play, ann):
    lamp = {"name": "torchlight", "at": [4, 2]}
    table = play(on_a_map({"grid": ROOMS}, [ann], [sheet("Bob")], light=-5, lights=[lamp]))
    assert max(centres(screens.for_gm(table.game)["map"]["lit"]))[0] < 5
    table.edit("door", door="Door 1", state="open")
    assert 7.5 < max(centres(screens.for_gm(table.game)["map"]["lit"]))[0] < 8.5


def test_endless_hexes_hide_no_ground(play, ann):
    table = play(on_a_map({"open": True}, [ann], [sheet("Bob")])).answer()
    assert maps.ground_for(table.game, 0)["box"] is None
    assert table.form(0)["walk"] == table.form()["walk"]
    table.answer(maneuver=WALK, where=[-2.0, 0.0])
    assert at(table, "Ann") == (-2, 0)


def test_a_fight_with_no_map_has_none_to_send(duel):
    assert screens.for_gm(duel.game)["map"] is screens.for_side(duel.game, 0)["map"] is None
    assert "walk" not in duel.form()
    with pytest.raises(InputError, match="no doors"):
        duel.edit("door", door="Door 1", state="open")
