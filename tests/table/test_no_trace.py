"""Nothing that a player is sent holds a trace of a hidden foe."""

import json
import random
from dataclasses import replace

import pytest

from mixes import staged
from rollunder.model.encounter import Member, Side
from rollunder.model.errors import InputError
from rollunder.table.views import maps, screens
from rollunder.table.views.sheet import sheet_of
from seeing import WALK, on_a_map
from story import encounter, member, sheet

BREATH = {"name": "Wyrmfire", "level": 14, "damage": "1d burn", "range": 12, "cone": 5, "hands": 0}
FANG = {"name": "Nightfang", "level": 14, "damage": "1d imp", "follow_up": "1 tox", "cycles": 3}
WEB = {"name": "Gloomweb", "level": 14, "range": 9, "binding": 9, "hands": 0}
SECRETS = ("Zyx", "Wyrmfire", "Nightfang", "Gloomweb", "Skulkers")
HALL = "\n".join(
    ["#" * 24, "#1" + "." * 12 + "2" + "." * 8 + "#", *["#" + "." * 22 + "#"] * 9, "#" * 24]
)


def sent(table, **picks):
    """All that the first side's players could get."""
    game, ours = table.game, sorted(table.game.names_on(0))
    found = screens.for_side(game, 0) | screens.for_player(game, *screens.seated(game, ours))
    found["log"] = screens.log(game, 0)
    found["form"] = table.form(0, **picks) if table.asking[0] in ours else None
    found["ground"] = game.survey and maps.ground_for(game, 0)
    fight = game.standing().fight
    found["own"] = [sheet_of(fight, each) for each in fight.fighters if each.name in ours]
    return found


def differences(one, other, where=()):
    if isinstance(one, dict) and isinstance(other, dict) and one.keys() == other.keys():
        return [each for key in one for each in differences(one[key], other[key], (*where, key))]
    if isinstance(one, list | tuple) and isinstance(other, list | tuple) and len(one) == len(other):
        return differences(dict(enumerate(one)), dict(enumerate(other)), where)
    return [] if one == other else [(where, one, other)]


def hide(table, names):
    edits = [{"kind": "change", "fighter": name, "hidden": True} for name in names]
    table.edit("several", edits=edits)


def skulkers(chooser):
    attacks = chooser.sample([BREATH, FANG, WEB], chooser.randint(1, 3))
    return [sheet(f"Zyx {n + 1}", attacks=[each], hp=25, speed=6) for n, each in enumerate(attacks)]


def in_the_hall(chooser, foes):
    ours = [sheet(name, weapons=["spear"], skills={"Spear": 13}, hp=30) for name in ("Ann", "Cy")]
    placed = [(each, (chooser.randint(5, 20), chooser.randint(2, 9))) for each in foes]
    rules = chooser.sample(["visibility", "compendium", "aiming", "size"], 2)
    return on_a_map({"grid": HALL}, ours, [sheet("Bob"), *placed], rules=rules)


def in_the_open(chooser, foes, seed):
    setup = staged(7000 + seed).encounter
    placed = [Member(e.name, e, (chooser.uniform(-9, 9), chooser.uniform(-9, 9))) for e in foes]
    return replace(setup, sides=(*setup.sides, Side("Skulkers", tuple(placed))))


@pytest.mark.parametrize("seed", range(16))
def test_whatever_hidden_foes_and_the_gm_do_no_name_or_place_is_sent(play, seed):
    chooser = random.Random(seed)
    foes = skulkers(chooser)
    table = play(in_the_hall(chooser, foes) if seed % 2 else in_the_open(chooser, foes, seed), seed)
    hide(table, [each.name for each in foes])
    we = table.game.encounter.sides[0].members[0].name
    deeds = [
        "hurt Zyx 1 2 cr",
        f"roll {we} Per vs Zyx 1 DX",
        f"order {we} before Zyx 1",
        "roll Zyx 1 HT",
    ]
    deeds += [f"mod {we} -1 zyx 1's stare", f"face {we} Zyx 1", "do Zyx 1 howls", "fall Zyx 1 1"]
    for _ in range(20):
        text = json.dumps(sent(table))
        assert not [each for each in SECRETS if each.lower() in text.lower()]
        for each in foes if table.game.survey is None else ():
            x, y = table.card(each.name)["at"]
            there = [c for c in table.game.scene["fighters"] if tuple(c["at"]) == (x, y)]
            assert len(there) > 1 or json.dumps([x, y]) not in text
        if table.game.scene["ending"]:
            break
        if chooser.random() < 0.25:
            table.type(chooser.choice(deeds))
        else:
            table.answer()
    assert any(each in " ".join(table.log()) for each in SECRETS)


@pytest.mark.parametrize("on_hexes", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_fights_that_differ_only_in_who_lies_hidden_are_sent_alike(play, on_hexes, seed):
    def sitting(places):
        ours = [
            (sheet(n, speed=s, weapons=["spear"], hp=40), (3, y))
            for n, s, y in (("Ann", 9, 3), ("Cy", 8, 6))
        ]
        lurker = sheet("Zyx", weapons=["spear"], speed=12)
        theirs = [(sheet("Bob", speed=20, move=5, hp=40), (14, 5))]
        theirs += [(replace(lurker, name=f"Zyx {n}"), at) for n, at in enumerate(places, 1)]
        if on_hexes:
            setup = on_a_map({"grid": HALL}, ours, theirs)
        else:
            setup = encounter(
                *([member(who, at=at) for who, at in side] for side in (ours, theirs))
            )
        table, names = play(setup, seed), [who.name for who, _ in theirs[1:]]
        hide(table, names)
        table.edit("control", fighters=[*names, "Bob"], run_by="person")
        return table

    def on_to_a_player(table):
        while table.asking[0] not in ("Ann", "Cy"):
            waits = "Wait" if table.asking[0].startswith("Zyx") else "Do Nothing"
            picks = {"maneuver": waits} | ({"target": "Ann"} if table.asking[0] == "Bob" else {})
            table.answer(**picks if table.asking[0] else {})

    chooser = random.Random(seed)
    near = [(chooser.randint(6, 8), y) for y in (2, 5, 8)]
    few, many = sitting([(21, 9)]), sitting(near)
    assert differences(sent(few), sent(many)) == []
    for _ in range(4):
        on_to_a_player(few), on_to_a_player(many)
        for picks in ({"maneuver": "Move"}, {"maneuver": WALK, "where": [9.0, 4.0]}):
            assert differences(sent(few, **picks), sent(many, **picks)) == []
        for table in (few, many):
            table.game.answer(table.game.version, [("maneuver", "Do Nothing")], None, 0)


def test_a_move_that_a_hidden_wait_cuts_short_is_still_taken(play):
    ann = member(sheet("Ann", speed=7, weapons=["spear"], skills={"Spear": 14}), at=(0, 0))
    lurker = member(sheet("Zyx", speed=9, weapons=["spear"], skills={"Spear": 30}), at=(3, 1))
    table = play(encounter(ann, [member(sheet("Bob"), at=(6, 0)), lurker]))
    hide(table, ["Zyx"])
    table.edit("control", fighters=["Zyx"], run_by="person")
    table.answer().answer(maneuver="Wait", **{"Wait until?": "A foe comes within reach"})
    charge = [("maneuver", "Move and Attack")]
    assert table.game.form(charge, 0)["roll"]["purpose"] == "attack"
    with pytest.raises(InputError, match="show from 3 to 18"):
        table.game.answer(table.game.version, charge, 99, 0)
    table.game.answer(table.game.version, charge, 8, 0)
    assert (table.asking[0], table.game.scene["because"]) == ("Zyx", "wait")
    assert "Ann is interrupted, and the 8 is not used." in table.log(0)


@pytest.mark.parametrize("on_hexes", [False, True])
def test_no_count_of_steps_tells_how_many_hidden_foes_the_gm_runs(play, saves, on_hexes):
    def views_sent(count):
        ours = [(sheet("Ann", speed=9), (3, 3))]
        lurkers = [(sheet(f"Zyx {n}", speed=7), (20, 2 + n)) for n in range(count)]
        theirs = [(sheet("Bob"), (14, 5)), *lurkers]
        on_the_plane = ([member(who, at=at) for who, at in side] for side in (ours, theirs))
        table = play(
            on_a_map({"grid": HALL}, ours, theirs) if on_hexes else encounter(*on_the_plane)
        )
        names, views = [who.name for who, _ in lurkers], []
        hide(table, names)
        table.edit("control", fighters=[*names, "Bob"], run_by="person")

        def look():
            view = screens.for_side(table.game, 0) | screens.for_player(table.game, "Ann")
            views.extend([view] * (view not in views[-1:]))

        table.answer()
        while table.game.scene["second"] < 3:
            look()
            who = table.asking[0]
            table.answer(maneuver="Do Nothing")
            if who in names and table.asking[0] in names:
                table.game.undo(table.game.version), look()
                table.game.redo(table.game.version), look()
                table.type(f"hurt {who} 1 cr"), look()
                saves.close()
        return views

    few, many = views_sent(1), views_sent(4)
    assert differences(few, many) == []
    versions = [view["version"] for view in many]
    assert versions == list(range(versions[0], versions[0] + 2 * 3))
