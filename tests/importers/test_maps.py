"""Map files, what a GM adds to a map, and where the sides are put on it."""

import base64
import json
import math
import pickle
from dataclasses import replace
from pathlib import Path

import pytest
import tomlkit

from map_files import PNG, as_bytes, hut, points, portal, two_rooms
from rollunder.engine.actions import turns
from rollunder.engine.field.board import CLEAR, NOWHERE, WALLED, board_of
from rollunder.engine.field.walks import FAR
from rollunder.engine.state.kinds import DRAW
from rollunder.importers import limits
from rollunder.importers.encounters import load_encounter
from rollunder.importers.maps import lines
from rollunder.importers.maps.files import read_picture
from rollunder.importers.saved import encounter_from_data, encounter_to_data
from rollunder.importers.varying import Varying
from rollunder.model.errors import InputError
from rollunder.simulation import trust
from rollunder.simulation.job import Job
from rollunder.simulation.setup import stage
from samples import OTHERS

REAL = [*OTHERS.glob("maps/*.*vtt"), *OTHERS.glob("maps/*.json")]
HALL = "\n".join(["#" * 22, *["#" + "." * 20 + "#"] * 7, "#" * 22])
CELLS = "#########\n#1..{}..2#\n#########"


@pytest.fixture
def write(tmp_path):
    def write(file=None, us=("knight",), them=("orc",), goal="defeat", top=None, **keys):
        if file is not None:
            (tmp_path / "place.json").write_bytes(as_bytes(file))
            keys = {"file": "place.json", "yards_per_square": 1, **keys}
        sides = [{"name": "Us", "members": us, "goal": goal}, {"name": "Them", "members": them}]
        (tmp_path / "e.toml").write_text(
            tomlkit.dumps({**(top or {}), "map": keys, "sides": sides})
        )
        return tmp_path / "e.toml"

    return write


@pytest.fixture
def load(write):
    return lambda *file, **keys: load_encounter(write(*file, **keys))


def hexes(encounter, side):
    return [board_of(encounter.map).hex_at(*each.at) for each in encounter.sides[side].members]


def apart(encounter):
    walk = board_of(encounter.map).walk
    return min(walk(one, other) for one in hexes(encounter, 0) for other in hexes(encounter, 1))


def between(place, one, other):
    """Return what stops sight between two points, and the yards' walk."""
    board = board_of(place)
    one, other = board.hex_at(*one), board.hex_at(*other)
    return board.sight(one, other), board.walk(one, other)


def many(name, count):
    return [{"use": name, "count": count}]


# Universal VTT.


def test_points_are_counted_from_the_origin_in_squares_of_five_feet(write, tmp_path):
    path = write(hut())
    path.write_text(path.read_text().replace("yards_per_square = 1", ""))
    place = load_encounter(path).map
    assert place.box == pytest.approx((-5 / 6, -5 / 6, 32.5, 32.5), abs=1e-5)
    assert place.doors[0].line == pytest.approx((55 / 6, 85 / 6, 55 / 6, 95 / 6), abs=1e-5)


def test_a_crop_keeps_only_what_its_picture_shows(load):
    crop = {"map_origin": {"x": 10, "y": 30}, "map_size": {"x": 10, "y": 20}}
    lamps = [{"position": at, "range": 6} for at in points((18, 40), (22, 40))]
    loaded = load(hut(resolution=crop, lights=lamps))
    assert max(max(wall[0], wall[2]) for wall in loaded.map.walls) == 9.5
    assert (len(loaded.map.doors), loaded.map.bars) == (1, ())
    assert [(each.at, each.radius) for each in loaded.lights] == [((7.5, 9.5), 3)]


def test_a_portal_that_is_not_closed_is_a_window_unless_the_gm_says_not(load):
    loaded = load(hut())
    sight, walk = between(loaded.map, (12, 9), (15, 9))
    assert (sight, walk > 20) == (CLEAR, True)
    assert any("1 window" in each for each in trust.of_fight(stage(loaded)).warnings)
    assert [door.state for door in load(hut(), windows=False).map.doors] == ["shut", "open"]


def test_an_objects_outline_is_closed_and_nobody_stands_in_it(load):
    rock = points((10.5, 30.5), (15, 30.5), (15, 35), (10.5, 35))
    assert between(load(hut(objects_line_of_sight=[rock])).map, (2, 2), (2, 8))[1] == FAR
    with pytest.raises(InputError, match=r"at: Knight is placed at \[2, 2\], which is in rock"):
        load(hut(objects_line_of_sight=[rock]), us=[{"use": "knight", "at": [2, 2]}])


def test_a_door_drawn_over_a_wall_opens_it_and_a_crack_does_not(load):
    ring = points((16, 36), (24, 36), (24, 44), (16, 44), (16, 36.2))
    shut = load(hut(line_of_sight=[ring], portals=[])).map
    assert board_of(shut).on_line(4, 5.6, 7, 5.6, False) == WALLED
    opened = load(hut(line_of_sight=[ring], portals=[portal((16, 39), (16, 40))])).map
    assert between(opened, (4, 9), (7, 9))[1] <= 4


@pytest.mark.parametrize(
    "keys",
    [{"format": "1.0"}, {"lights": None, "environment": None}, {"software": {"image": "x"}}],
)
def test_what_converters_write_otherwise_changes_nothing(load, keys):
    assert load(hut(**keys)).map == load(hut()).map


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("/", "\\/").replace("==", "\\u003d\\u003d").encode(),
        lambda text: text.replace('"iVBOR', '"data:image/png;base64,iVBOR').encode(),
    ],
)
def test_the_picture_is_found_however_the_file_was_saved(load, saved):
    assert read_picture(load(saved(json.dumps(hut()))).map.picture) == (PNG, "image/png")


def test_a_path_in_place_of_the_picture_is_left_out_with_a_note(load):
    place = load(hut(image="C:\\maps\\hut.png")).map
    assert place.picture is None
    assert "picture is left out" in place.notes[-1]


def test_a_picture_whose_file_has_changed_is_refused(load):
    picture = load(hut()).map.picture
    load(hut(image=base64.b64encode(PNG + b"more").decode()))
    with pytest.raises(InputError, match="moved or changed"):
        read_picture(picture)


def test_a_file_over_32_mb_is_read_and_its_picture_travels_with_no_job(load):
    loaded = load(hut(image=base64.b64encode(PNG + bytes(30 * 2**20)).decode()))
    assert loaded.map.picture is not None
    assert len(pickle.dumps(Job((loaded,), 1))) < 50_000


def test_a_map_is_whole_after_a_save(load):
    loaded = load(two_rooms(), raised={"at": [3, 0], "height": 1}, goal="escape")
    again = encounter_from_data(json.loads(json.dumps(encounter_to_data(loaded))))
    assert (again.map, again.map.notes) == (loaded.map, loaded.map.notes)
    assert again.sides[0].goal == "escape"
    assert board_of(again.map) is board_of(replace(loaded.map, notes=()))


@pytest.mark.parametrize(
    ("file", "message"),
    [
        (b"", "the file is empty"),
        (PNG, "only a picture"),
        (as_bytes(hut())[:-20], "cut short in its picture"),
        (as_bytes(hut())[:90], "JSON is broken or cut short"),
        (b"version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"),
        ({"walls": []}, "no map that is known"),
        (hut(resolution={}), r"resolution\.map_size: this key is required"),
        (hut(resolution={"map_size": {"x": 0, "y": 5}}), "more than 0"),
        (hut(resolution={"map_size": {"x": 900, "y": 900}}), "900 by 900 yards. The limit"),
        (hut(line_of_sight=[points((1, math.nan))]), r"line_of_sight\[1\]\[1\]\.y: must be"),
        (hut(line_of_sight=[points((1, "a"))]), "must be a number"),
        (two_rooms(rects=[]), "no rooms"),
        (two_rooms(rects=[{"x": 0, "y": 0, "w": 10**6, "h": 10**6}]), "The limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_file_is_refused_with_the_cause(load, file, message):
    with pytest.raises(InputError, match=rf"map\.file: .*place\.json: .*{message}"):
        load(file)


def test_a_file_over_the_limit_is_refused(load, monkeypatch):
    monkeypatch.setattr(limits, "MAP_FILE_BYTES", 100)
    with pytest.raises(InputError, match="fewer pixels"):
        load(hut())


# One Page Dungeon.


def test_a_dungeon_has_walls_round_its_floor_and_a_round_room_is_round(load):
    place = load(two_rooms(water=points((2, 1)), columns=points((4, 2)))).map
    board = board_of(place)
    assert [door.line for door in place.doors] == [(6, -0.5, 6, 0.5)]
    assert between(place, (3, 0), (9, 0))[1] in (6, 7)
    assert between(place, (5, -2), (9, -2))[0] == WALLED
    assert board.hex_at(11.4, 2.4) == NOWHERE
    assert board.is_exit(board.hex_at(0, 0))
    assert board.is_rough(board.hex_at(2, 1))
    assert board.on_line(3, 1.5, 4, 1.5, False) == WALLED


@pytest.mark.parametrize(
    ("kind", "seen", "walked"), [(0, 1, 1), (2, 1, 1), (4, 1, 0), (6, 0, 0), (9, 1, 1), (77, 1, 1)]
)
def test_each_type_of_joint(load, kind, seen, walked):
    place = load(two_rooms(kind)).map
    sight, walk = between(place, (4, 0), (8, 0))
    assert (sight == CLEAR, walk < FAR) == (seen, walked)
    assert ("not known" in "".join(place.notes)) == (kind == 77)


@pytest.mark.parametrize(("kind", "name"), [(6, "secret door 1"), (4, "Portcullis 1")])
def test_a_secret_door_or_portcullis_that_is_named_is_a_door(load, kind, name):
    place = load(two_rooms(kind), doors=[{"name": name, "state": "open"}]).map
    assert between(place, (4, 0), (8, 0))[1] < FAR


# Additions.


def test_a_gm_adds_a_wall_with_a_door_and_ground(load):
    place = load(
        grid=HALL,
        walls=[[10.5, 0], [10.5, 8]],
        doors={"from": [10.5, 6.5], "to": [10.5, 7.5], "name": "Gate", "state": "locked", "dr": 9},
        rough={"from": [2, 2], "to": [4, 3]},
        brush={"at": [15, 4], "radius": 2},
        raised={"at": [7, 7], "height": 2},
        exits=[20, 1],
    ).map
    board, [gate] = board_of(place), place.doors
    assert (gate.name, gate.state, gate.dr, gate.hp) == ("Gate", "locked", 9, 29)
    assert 12 < between(place, (9, 1), (12, 1))[1] < FAR
    assert [board.is_rough(board.hex_at(x, 2)) for x in (2, 4, 6)] == [True, True, False]
    assert [board.is_brush(board.hex_at(15, y)) for y in (3, 7)] == [True, False]
    assert board.height(board.hex_at(7, 7)) == 2
    assert board.is_exit(board.hex_at(20, 1))


@pytest.mark.parametrize("which", [{"name": "door 1"}, {"at": [4, 1]}])
def test_a_door_is_found_by_its_name_or_its_place(load, which):
    [door] = load(grid=CELLS.format("+"), doors=[which | {"state": "open", "hp": 5}]).map.doors
    assert (door.name, door.state, door.dr, door.hp) == ("Door 1", "open", 2, 5)


def test_open_ground_takes_a_wall(load):
    loaded = load(open=True, walls=[[5, -6], [5, 6]])
    assert 14 < apart(loaded) < 25


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"doors": {"at": [7, 1]}}, r'doors\[1\]: there is no door at .*"Door 1", at \[4, 1\]'),
        ({"doors": {"name": "Dor 1"}}, 'Did you mean "Door 1"'),
        ({"doors": {"state": "open"}}, "say which door"),
        ({"walls": [[50, 50], [60, 50]]}, r"walls\[1\]: this line has no length on the map"),
        ({"walls": [1, 2]}, "two or more points"),
        ({"exits": [40, 1]}, r"exits\[1\]: \[40, 1\] is in rock or off the map"),
        ({"open": True}, "just one of"),
    ],
)
def test_a_bad_addition_is_refused(load, keys, message):
    with pytest.raises(InputError, match=message):
        load(grid=CELLS.format("+"), **keys)


# Placement.


@pytest.mark.parametrize("distance", [1, 6, 12])
def test_sides_start_together_the_distance_apart_and_in_a_hex_each(load, distance):
    loaded = load(grid=HALL, us=many("guard", 4), them=many("orc", 9), top={"distance": distance})
    assert apart(loaded) == distance
    assert len({*hexes(loaded, 0), *hexes(loaded, 1)}) == 13
    for side in loaded.sides:
        assert max(math.dist(a.at, b.at) for a in side.members for b in side.members) < 5.5


def test_a_distance_that_does_not_fit_is_noted(load):
    assert (
        "no room on the map to start 90 yards" in load(grid=HALL, top={"distance": 90}).map.notes[0]
    )


@pytest.mark.parametrize("keys", [{}, {"portals": [], "line_of_sight": None}])
def test_the_sides_start_inside_a_building_and_not_on_the_ground_round_it(load, keys):
    if keys:
        keys["line_of_sight"] = [points((16, 36), (24, 36), (24, 44), (16, 44), (16, 36))]
    loaded = load(hut(**keys), us=many("guard", 3), them=many("orc", 3), top={"distance": 6})
    assert all(5.5 < n < 13.5 for side in loaded.sides for m in side.members for n in m.at)


def test_those_who_do_not_fit_on_their_marks_stand_beside_them(load):
    loaded = load(grid=HALL.replace("#.", "#1", 1), us=many("guard", 5))
    assert math.dist(loaded.sides[0].members[0].at, (1, 1)) < 0.75
    assert all(math.dist(each.at, (1, 1)) < 2.9 for each in loaded.sides[0].members)
    assert len(set(hexes(loaded, 0))) == 5
    assert 7 <= apart(loaded) <= 10


def test_a_group_with_one_place_spreads_over_floor_and_not_into_rock(load):
    loaded = load(grid=CELLS.format("."), us=[{"use": "guard", "count": 3, "at": [1, 1]}])
    assert len(set(hexes(loaded, 0)) - {NOWHERE}) == 3


def test_a_big_body_is_put_where_it_fits(load):
    loaded = load(grid=HALL.replace("#.", "#2", 1), them=["dragon", "orc"])
    dragon, orc = hexes(loaded, 1)
    assert board_of(loaded.map).room(dragon) > 2
    assert board_of(loaded.map).walk(dragon, orc) > 2


def test_members_added_by_vary_get_hexes_of_their_own(write):
    varying = Varying(write(hut()))
    varying.choose("orc")
    larger = varying.built(varying.with_count(40))
    assert len({*hexes(larger, 0), *hexes(larger, 1)} - {NOWHERE}) == 41


@pytest.mark.parametrize(
    ("joint", "keys", "message"),
    [
        (".", {"us": [{"use": "orc", "at": [3, 2.4]}]}, r"in rock or a wall. There is floor at \["),
        (".", {"us": [{"use": "orc", "at": [30, 1]}]}, "off the map. The map runs from"),
        ("#", {}, r'sides\[1\]: the sides cannot meet: no way leads from "Us"'),
        ("=", {"us": ["wolf"], "them": ["wolf"]}, "cannot meet"),
        (".", {"them": many("orc", 30)}, "there is no floor left"),
        (".", {"goal": "escape"}, "goal: the map has no exit"),
        ("=", {"goal": "escape", "us": ["archer"], "exits": [7, 1]}, "to an exit"),
    ],
)
def test_a_fight_that_cannot_be_fought_there_is_refused(load, joint, keys, message):
    with pytest.raises(InputError, match=message):
        load(grid=CELLS.format(joint), **keys)


def test_an_archer_can_fight_through_bars(load):
    assert apart(load(grid=CELLS.format("="), us=["archer"])) == FAR


def test_a_picture_with_no_exits_is_escaped_by_its_edge(load):
    place = load(hut(), goal="escape").map
    board = board_of(place)
    assert [board.is_exit(board.hex_at(x, 9)) for x in (0, 3, 19)] == [True, False, True]
    assert "edge is taken" in place.notes[-1]


@pytest.mark.parametrize(
    "file", [hut(), two_rooms(), *REAL], ids=["hut", "two rooms", *(path.name for path in REAL)]
)
def test_a_map_file_hosts_a_decided_fight(load, file):
    content = file.read_bytes() if isinstance(file, Path) else file
    party = ["knight", "veteran", "archer"]
    fight = stage(load(content, yards_per_square=5 / 3, us=party, them=many("orc", 5)))
    for run in range(3):
        turns.play(fight, 1, run)
        assert fight.winner != DRAW


def test_an_erased_stretch_of_a_files_wall_is_a_gap(load):
    """The hut's north wall is on y = 5.5, from x = 5.5 to 13.5."""
    place = load(hut(), erase=[{"from": [8, 5], "to": [10, 6]}]).map
    north = sorted((round(x, 2), round(u, 2)) for x, y, u, v in place.walls if y == v == 5.5)
    assert north == [(5.5, 7.5), (10.5, 13.5)]
    assert (len(place.doors), len(place.bars)) == (1, 1)


def test_erasing_takes_the_doors_and_windows_within_it_and_nothing_that_is_drawn(load):
    wall, everything = [[2, 2], [2, 4]], [{"from": [0, 0], "to": [19, 19]}]
    doors = [{"name": "Door 1", "state": "locked"}, {"name": "Mine", "from": [2, 2], "to": [2, 3]}]
    place = load(hut(), erase=everything, walls=[wall], doors=doors).map
    assert (place.walls, place.bars) == (((2, 3, 2, 4),), ())
    assert [door.name for door in place.doors] == ["Mine"]


@pytest.mark.parametrize(
    ("file", "name"), [(two_rooms(), "Door 1"), (two_rooms(6), "Secret door 1")]
)
def test_an_erased_door_leaves_its_doorway(load, file, name):
    erased = load(file, doors=[{"name": name, "erased": True}])
    assert erased.map.doors == ()
    assert erased.map.walls == load(two_rooms()).map.walls


def test_erased_rock_is_a_passage_with_walls_of_its_own(load):
    grid = "#########\n#1..##.2#\n#...##..#\n#########"
    dug = load(grid=grid, erase=[{"from": [4.2, 0.9], "to": [5, 1]}])
    assert apart(dug) == apart(load(grid=grid.replace("1..##", "1...."))) < FAR

    def sides(place):
        """Name each yard of wall by its middle."""
        yards = ((line, round(lines.length(line))) for line in place.walls)
        middles = (lines.at_share(line, (n + 0.5) / m) for line, m in yards for n in range(m))
        return sorted((round(x, 1), round(y, 1)) for x, y in middles)

    assert sides(dug.map) == sides(load(grid=grid.replace("1..##", "1....")).map)


def test_erasing_off_the_map_is_refused(load):
    with pytest.raises(InputError, match=r"map\.erase\[1\]: \[50, 2\] is off the map"):
        load(hut(), erase=[[50, 2]])
