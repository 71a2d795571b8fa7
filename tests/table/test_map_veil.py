"""What players are sent of a map."""

import io
import json
import math
import os
import random
import struct
import zlib
from dataclasses import replace

import pytest
from PIL import Image
from pydantic_core import to_json

from rollunder.importers.fighters import load_fighter
from rollunder.model.errors import InputError
from rollunder.table.views import maps, screens
from seeing import PITCH, WALK, is_clear, on_a_map, two_halves, warren
from story import encounter, member, sheet

FIGHTS = int(os.environ.get("ROLLUNDER_MAP_FIGHTS", "6"))
ROOMS = """\
################
#....#....#....#
#1...+....+...2#
#....#....#....#
################"""
STILL = sheet("Bob", move=0, iq=5)
"""He neither walks nor opens doors."""


def sent(table, name="Ann", **picks):
    """Return all that one player's browser can get, but for the picture."""
    game = table.game
    parts = {
        **screens.for_side(game, 0),
        **screens.for_player(game, name),
        "whole log": screens.log(game, 0),
        "ground": maps.ground_for(game, 0),
        "form": table.form(0, **picks) if table.asking[0] == name else None,
    }
    return json.loads(to_json(parts))


def corners(region):
    hexes = [(x + n, y) for x, y, count in region["runs"] for n in range(count)]
    return hexes + [corner for shape in region["shapes"] for corner in shape]


def east_edge(table):
    return max(x for x, _ in corners(sent(table)["ground"]["floor"]))


def doors(table):
    return {door["name"]: door["state"] for door in sent(table)["map"]["doors"]}


@pytest.fixture
def rooms(play, ann):
    return play(on_a_map({"grid": ROOMS}, [ann], [STILL])).answer()


def test_two_dungeons_that_differ_only_out_of_sight_are_sent_alike(play, ann):
    other = """\
#######################
#....#~~.o#...........#
#1...+.~..'....=.....2#
#....#.>..#....=......#
########+##############
       #.#
       ###"""
    lamp = {"name": "torchlight", "at": [8, 2]}
    plain = play(on_a_map({"grid": ROOMS}, [ann], [STILL])).answer()
    rich = play(on_a_map({"grid": other}, [ann], [STILL, sheet("Cy", move=0, iq=5)], lights=[lamp]))
    rich.answer().edit("door", door="Door 1", state="locked")
    plain.edit("door", door="Door 2", state="open")
    for picks in ({}, {"maneuver": WALK}, {"maneuver": WALK, "where": [8.0, 2.0]}):
        assert sent(plain, **picks) == sent(rich, **picks)
    assert screens.for_gm(plain.game)["map"] != screens.for_gm(rich.game)["map"]


def test_reach_and_routes_do_not_bend_round_a_hidden_foe(play, ann):
    def with_lurker_at(point):
        them = [(STILL, (4, 1)), (sheet("Lurker", move=0), point)]
        table = play(on_a_map({"grid": ROOMS}, [(ann, (1, 2))], them)).answer()
        table.edit("change", fighter="Lurker", hidden=True)
        return table

    near, far = with_lurker_at((2, 2)), with_lurker_at((13, 2))
    picks = {"target": "Bob", "maneuver": WALK, "where": [3.25, 1.8]}
    for part in ("walk", "route", "ends_at"):
        assert near.form(0, **picks)[part] == far.form(0, **picks)[part]
    assert near.form(**picks)["walk"] != far.form(**picks)["walk"]
    assert len(near.form(0, **picks)["route"]) == 3


def test_ground_is_remembered_and_is_undone_and_restored_with_the_fight(rooms, saves):
    assert east_edge(rooms) == 5
    rooms.edit("door", door="Door 1", state="open")
    rooms.edit("door", door="Door 1", state="shut")
    remembered = sent(rooms)
    assert east_edge(rooms) == 10
    assert all(x >= 5 for x, _ in corners(remembered["ground"]["dim"]))
    assert corners(remembered["ground"]["dim"])
    exported = to_json(rooms.game.journal.export())
    saves.close()
    assert sent(rooms) == remembered
    for _ in range(2):
        rooms.game.undo(rooms.game.version)
    assert east_edge(rooms) == 5
    rooms.id = saves.take_in(exported)
    assert sent(rooms) == remembered


def test_a_door_out_of_sight_stays_as_it_was_last_seen(rooms):
    assert doors(rooms) == {"Door 1": "shut"}
    rooms.edit("door", door="Door 1", state="open")
    assert doors(rooms) == {"Door 1": "open", "Door 2": "shut"}
    rooms.edit("door", door="Door 1", state="locked")
    rooms.edit("door", door="Door 2", state="broken")
    assert doors(rooms) == {"Door 1": "shut", "Door 2": "shut"}
    rooms.edit("door", door="Door 1", state="open")
    assert doors(rooms) == {"Door 1": "open", "Door 2": "broken"}


def test_what_is_passed_on_the_way_is_seen(play, ann):
    grid = "#########\n#1......#\n####.####\n   #.#\n   #.#\n   #.#\n   #+#\n   #2#\n   ###"
    table = play(on_a_map({"grid": grid}, [ann], [STILL])).answer()
    assert doors(table) == {}
    table.answer(maneuver=WALK, where=[7.0, 1.0])
    assert table.card("Ann")["at"][0] > 6
    assert max(y for _, y in corners(sent(table)["ground"]["dim"])) > 3


def test_a_player_cannot_point_at_ground_that_has_not_been_seen(rooms):
    for point in ([7.0, 2.0], [7.0, 20.0]):  # Floor and rock are refused alike.
        assert rooms.form(0, maneuver=WALK, where=point)["refused"] == ["where"]
        with pytest.raises(InputError, match="cannot choose that point"):
            rooms.game.answer(rooms.game.version, [("maneuver", WALK), ("where", point)], None, 0)


def test_in_total_darkness_only_lamplit_ground_is_seen(play, ann):
    grid = "\n".join(["#" * 40, "#1" + "." * 36 + "2#", "#" * 40])
    lamp = {"name": "candle", "level": -8, "radius": 2, "at": [20, 1]}
    keys = {"light": -10, "rules": ["visibility.light-sources"], "lights": [lamp]}
    dark = play(on_a_map({"grid": grid}, [ann], [STILL], **keys))
    xs = [x for x, _ in corners(sent(dark)["ground"]["floor"])]
    # The candle is -8 for 2 yards and -9 for one more, which rounds out to 3.5.
    assert {x < 4 or 15 < x < 25 for x in xs} == {True}
    assert {x < 4 for x in xs} == {True, False}
    dwarf = sheet("Ann", traits=["Dark Vision"])
    assert east_edge(play(on_a_map({"grid": grid}, [dwarf], [STILL], **keys))) > 38


def test_a_foes_deeds_are_told_only_from_where_it_comes_into_view(play, ann):
    grid = "#######\n#1....#\n#####.#\n#2....#\n#######"
    table = play(on_a_map({"grid": grid}, [ann], [sheet("Bob", move=4, weapons=["axe"])])).answer()
    while "Bob" not in json.dumps(sent(table)):
        table.answer(maneuver="Do Nothing")
    assert len([line for line in table.log() if line.startswith("Bob moves")]) > 1
    assert [line for line in table.log(0) if "Bob" in line] == ["Bob comes into view."]


def test_a_suggested_point_is_not_an_unseen_foes(play, ann):
    table = play(encounter(member(ann, at=(0, 0)), member(sheet("Lurker"), at=(4, 3))))
    table.edit("change", fighter="Lurker", hidden=True)
    draft = table.answer().game.draft([("maneuver", WALK)], 0)
    ask = next(ask for ask, _ in draft.rows if ask.kind == "point")
    draft = table.game.draft([], 0)
    draft.ask(replace(ask, suggested=[4.0, 3.0]))
    assert draft.rows[-1][0].suggested == draft.rows[-1][1] == [0, 0]


# The picture.


def reds_and_greens(table, side):
    """Count pixels by their colours alone, since one that is transparent is still sent."""
    image = Image.open(io.BytesIO(maps.picture_for(table.game, side)())).convert("RGB")
    colours = image.getcolors(image.width * image.height)
    reds = sum(count for count, (r, g, _) in colours if r > g + 40)
    return reds, sum(count for count, (r, g, _) in colours if g > r + 100)


def pictured(play, ann, path):
    return play(on_a_map({"file": str(path)}, [(ann, (3, 3.3))], [(STILL, (17, 8))]))


def test_the_picture_is_masked_and_outlives_its_file(play, ann, saves, tmp_path):
    path = two_halves(tmp_path / "halves.dd2vtt")
    table = pictured(play, ann, path)
    path.unlink()
    saves.close()
    half = 240 * 240
    assert reds_and_greens(table, None) == pytest.approx((half, half), rel=0.03)
    reds, greens = reds_and_greens(table, 0)
    assert (reds, greens > 0.97 * half) == (0, True)
    table.edit("door", door="Door 1", state="open")
    table.id = saves.take_in(to_json(table.game.journal.export()))
    assert 0.1 * half < reds_and_greens(table, 0)[0] < 0.6 * half


def png_of_size(width, height):
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(bytes(99)))


@pytest.mark.parametrize(
    ("size", "why"), [(13_100, "170 million"), (90_000, "170 million"), (500, "damaged")]
)
def test_a_fight_goes_on_without_a_picture_that_cannot_be_used(play, ann, tmp_path, size, why):
    table = pictured(play, ann, two_halves(tmp_path / "bad.dd2vtt", png_of_size(size, size)))
    assert why in screens.for_gm(table.game)["map"]["notes"][-1]
    assert maps.ground_for(table.game, None)["picture"] is None
    assert why not in json.dumps(sent(table))


# Many fights.


class Oracle:
    """All that a side could have seen: from wherever it has been, with any door that was open."""

    def __init__(self, place):
        self.place, self.eyes, self.opened, self.seen = place, set(), set(), set()
        rows = range(int(place.box[3] / PITCH) + 1)
        hexes = [(0.25 + x + y % 2 / 2, 0.07 + y * PITCH) for y in rows for x in range(-1, 19)]
        boxes = [patch.box for patch in place.floor]
        self.hexes = [
            (x, y) for x, y in hexes if any(a <= x < c and b <= y < d for a, b, c, d in boxes)
        ]

    def follow(self, game, ours):
        events = [event for step in game.steps for event in step.events]
        self.opened |= {e["what"] for e in events if e["type"] in ("opens-door", "breaks-door")}
        self.opened |= {e["name"] for e in game.scene["map"]["doors"] if e["state"] == "open"}
        self.eyes |= {tuple(e["at"]) for e in game.scene["fighters"] if e["name"] in ours}
        moves = [e["route"] for e in events if e["type"] == "move" and e["actor"] in ours]
        self.eyes |= {tuple(at) for route in moves for at in route}
        shut = [door.line for door in self.place.doors if door.name not in self.opened]
        self.lines = [*self.place.walls, *shut]
        fresh = (each for each in self.hexes if each not in self.seen)
        self.seen |= {e for e in fresh if any(is_clear(eye, e, self.lines) for eye in self.eyes)}

    def has_seen(self, door):
        x, y, u, v = door
        along = [(x + (u - x) * n / 10, y + (v - y) * n / 10) for n in range(1, 10)]
        return any(is_clear(eye, point, self.lines) for eye in self.eyes for point in along)

    def allows(self, point):
        """Say whether a point is on the ground of a hex that has been seen, or on its wall."""
        near = (each for each in self.seen if math.dist(each, point) < 1.6)
        x, y = point  # It was rounded.
        about = [(x + dx, y + dy) for dx in (-0.02, 0.02) for dy in (-0.02, 0.02)]
        return any(is_clear(centre, each, self.lines) for centre in near for each in about)


def points_in(view):
    ground, form = view["ground"], view["form"] or {}
    regions = [*(ground[e] for e in ("floor", "dim", "rough", "brush", "exits")), form.get("area")]
    regions.append(view["map"]["lit"])
    lines = [*ground["walls"], *ground["bars"]]
    things = [*view["cover"], *view["lights"], *view["map"]["things"]]
    ways = [*(form.get("walk") or {}).get("reach", ()), form]
    pointed = [row[e] for row in form.get("rows", ()) for e in ("best", "chosen")]
    return {
        *(tuple(at) for region in regions if region for at in corners(region)),
        *(at for x, y, u, v in lines for at in ((x, y), (u, v), ((x + u) / 2, (y + v) / 2))),
        *(tuple(each["at"]) for each in things),
        *(tuple(at) for way in ways for at in way.get("route", ())),
        *(tuple(at) for at in pointed if isinstance(at, list)),
    }


def at_random(table, chooser):
    """Answer as a player who mostly takes the advice, and else wanders or tries anything."""
    form, luck = table.form(0), chooser.random()
    rows = {row["topic"]: row for row in form["rows"]}
    if luck < 0.3 and form.get("walk") and form["walk"]["reach"]:
        return {"maneuver": WALK, "where": list(chooser.choice(form["walk"]["reach"])["route"][-1])}
    if luck < 0.45 and "maneuver" in rows:
        return {"maneuver": chooser.choice(rows["maneuver"]["options"])["label"]}
    return {}


@pytest.mark.parametrize("seed", range(FIGHTS))
def test_over_whole_fights_nothing_unseen_is_sent_and_what_is_in_view_is(play, seed):
    chooser = random.Random(seed)
    us, them = (
        [load_fighter(name) for name in chooser.sample(names, 2)]
        for names in (
            ["detective-avery", "farmer-john", "thug-vincent", "knight"],
            ["melee-raider", "ranged-raider", "fast-zombie", "dog"],
        )
    )
    lamps = [{"name": "torchlight", "at": [x, y]} for x in (5, 11, 17) for y in (4, 9, 14)]
    setup = on_a_map({"grid": warren(seed)}, us, them, lights=lamps, light=-(seed % 3))
    table, oracle, checked, shown = play(setup, seed), Oracle(setup.map), set(), []
    ours = [each.name for each in setup.sides[0].members]
    table.edit("control", fighters=ours, real_dice=False)
    for _ in range(30):
        game, asked = table.game, table.asking[0] in ours
        picks = at_random(table, chooser) if asked else {}
        view = sent(table, table.asking[0] if asked else ours[0], **picks)
        oracle.follow(game, ours)
        fresh = points_in(view) - checked
        assert [point for point in fresh if not oracle.allows(point)] == []
        checked |= fresh
        assert all(oracle.has_seen(door["line"]) for door in view["map"]["doors"])

        shut = [e["line"] for e in game.scene["map"]["doors"] if e["state"] in ("shut", "locked")]
        own = [card for card in game.scene["fighters"] if card["side"] == 0]
        eyes = [e["at"] for e in [card for card in own if card["state"] == "fighting"] or own]
        lines = [*setup.map.walls, *shut]
        tokens = {card["name"] for card in view["fighters"]}
        beyond_the_log = json.dumps({k: v for k, v in view.items() if "log" not in k})
        for card in game.scene["fighters"]:
            if card["side"] == 1 and not any(is_clear(eye, card["at"], lines) for eye in eyes):
                assert card["name"] not in beyond_the_log
        assert tokens >= set(ours)
        in_view = [e for e in oracle.hexes if any(is_clear(eye, e, lines) for eye in eyes)]
        shown += map(game.known(0).has, in_view)
        if game.scene["ending"]:
            break
        game.answer(game.version, list(picks.items()), None, 0 if asked else None)
    # The oracle also sees past the very corner of a wall.
    assert sum(shown) > 0.9 * len(shown)
