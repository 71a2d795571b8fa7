"""Balancing by a figure or by the distance, and keeping what was found."""

from dataclasses import replace

import pytest

from rollunder import load_encounter
from rollunder.importers.varying import Varying
from rollunder.tools.scale.adjusting import FIGURES
from story import sheet

DUEL = """
distance = 4
[[sides]]
name = "Hero"
members = ["HERO"]
[[sides]]
name = "Lair"
members = ["ogre"]
"""


@pytest.fixture
def duel(tmp_path):
    (tmp_path / "hero.toml").write_text('name = "Hero"\nbased_on = "knight"')
    (tmp_path / "duel.toml").write_text(DUEL.replace("HERO", "hero.toml"))
    return tmp_path / "duel.toml"


def test_skill_moves_every_attack_and_its_parry():
    ann = sheet(skills={"Broadsword": 13}, weapons=["broadsword"])
    sword = FIGURES["skill"].set_to(ann, 18).attacks[0]
    assert (sword.level, sword.parry) == (18, 12)


@pytest.mark.parametrize("dr", [0, 1, 3, 20])
def test_dr_is_set_at_the_torso(dr):
    changed = FIGURES["dr"].set_to(sheet(dr=2, armor=["mail"]), dr)
    assert changed.dr(next(e for e in changed.body.locations if e.kind == "torso")) == dr


@pytest.mark.parametrize("by", ["hp", "dr", "skill", "size"])
def test_a_saved_encounter_gives_the_odds_that_were_found(document, duel, tmp_path, by):
    (tmp_path / "elsewhere").mkdir()
    saved = tmp_path / "elsewhere" / "found.toml"
    words = ("--vary", "ogre", "--by", by, "--win", 0.5, "--runs", 20, "--seed", 1)
    found = document("balance", duel, *words, "--plan", "hold", "--save", saved)
    again = document("simulate", saved, "--runs", found["runs"], "--seed", 1)
    assert (found["by"], again["sides"][0]["win"]) == (by, found["win"])
    assert load_encounter(saved).sides[0].plan == "hold"
    curve = sorted((each["count"], each["win"]) for each in found["curve"])
    assert curve[0][1] > curve[-1][1]


def test_an_encounter_saved_elsewhere_still_finds_its_loadouts(document, tmp_path):
    (tmp_path / "coat.toml").write_text('[[pieces]]\nname = "Coat"\ncovers = ["torso"]\ndr = 7')
    guard = '{ use = "guard", suit = "coat.toml", mount = { use = "horse", wear = "coat.toml" } }'
    own, saved = tmp_path / "own.toml", tmp_path / "elsewhere" / "found.toml"
    own.write_text(f'[[sides]]\nmembers = [{guard}]\n[[sides]]\nmembers = ["orc"]')
    saved.parent.mkdir()
    document("balance", own, "--vary", "orc", "--most", 1, "--runs", 2, "--save", saved)
    assert load_encounter(saved).sides == load_encounter(own).sides


def test_the_distance_is_found_whichever_way_it_tells(document, tmp_path):
    (tmp_path / "range.toml").write_text(DUEL.replace("HERO", "rifleman").replace("ogre", "lion"))
    words = ("balance", tmp_path / "range.toml", "--by", "distance", "--most", 60, "--runs", 100)
    for_hero = document(*words, "--win", 0.85, "--seed", 1)
    for_lion = document(*words, "--win", 0.15, "--side", "Lair", "--seed", 1)
    assert for_hero["reached"]
    assert for_hero["count"] == for_lion["count"] > 3


@pytest.mark.parametrize("name", ["farmhouse", "street", "night-raid", "causeway", "overwatch"])
def test_saving_changes_nothing_but_what_was_varied(tmp_path, name):
    distance = 12
    varying = Varying(name)
    original = varying.built(varying.with_distance(distance))
    path = tmp_path / f"{name}.toml"
    path.write_text(varying.text(varying.with_distance(distance), tmp_path))
    assert load_encounter(path) == replace(original, source=load_encounter(path).source)


@pytest.mark.parametrize(
    ("words", "told"),
    [
        (("porch", "--by", "hp"), "Name a member"),
        (("porch", "--by", "hitpoints", "--vary", "x"), "there is no"),
        (("porch", "--by", "distance", "--vary", "x"), "Leave --vary out"),
        (("guardroom", "--by", "distance"), "a place of its own"),
    ],
)
def test_what_cannot_be_varied_is_refused(run, words, told):
    code, _, err = run("balance", *words)
    assert (code, told in err) == (2, True)


def test_a_file_that_exists_is_not_replaced(run, duel):
    code, _, err = run("balance", duel, "--vary", "ogre", "--save", duel)
    assert (code, "exists" in err, duel.read_text().startswith("\ndistance")) == (2, True, True)
