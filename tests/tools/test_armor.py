"""Loadouts as files and as `rollunder armor` shows them. DR is from the article's tables."""

import json
import subprocess
import sys
import tomllib

import pytest

import rollunder
from rollunder.importers.catalogue import bundled_catalogue
from rollunder.importers.encounters import load_encounter
from rollunder.importers.fighters import load_fighter, read_fighter
from rollunder.importers.files import bundled
from rollunder.importers.saved import encounter_from_data, encounter_to_data
from rollunder.importers.toml.loadout import bundled_loadout, load_loadout
from rollunder.importers.toml.writer import write_character
from rollunder.model.documents import as_data
from rollunder.model.errors import InputError
from rollunder.tools.armor.suit import describe
from story import hit, sheet

PLACES = "skull face jaw neck torso back groin shoulder upper_arm wrist hand thigh knee shin foot"
PRINTED = {
    "conquistador-infantry": "7 0 3 3 3 3 3 3 0 0 0 0 4 0 1",
    "conquistador-cavalry": "8 0 4 4 7 4 5 3 3 3 0 2 6 2 0",
    "conquistador-strike-force": "7 0 3 3 3 3 0 3 0 0 0 2 6 2 1",
    "aztec-warrior": "4 0 0 0 3 3 0 0 0 0 0 0 0 0 0",
    "aztec-war-leader": "4 4 4 0 3 3 0 0 3 3 0 0 0 3 0",
    "shoshone-warrior": "4 0 0 0 4 4 0 0 0 0 0 0 0 0 0",
    "tlingit-warrior": "7 3 3 3 3 3 3 0 0 0 2 0 0 2 2",
}
VEST = 'name = "Mine"\n[[pieces]]\nname = "Vest"\ncovers = "chest"\ndr = 5\n'


def bundled_armor(name):
    return describe([bundled_loadout(name)])


def run(*arguments):
    command = [sys.executable, "-m", "rollunder", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("name", PRINTED)
def test_dr_by_location_is_the_articles(name):
    places = (place.replace("_", " ") for place in PLACES.split())
    printed = dict(zip(places, map(int, PRINTED[name].split()), strict=True))
    dr = as_data(bundled_armor(name))["dr"]
    assert {place: dr[place] for place in printed} == printed
    for place in ("skull", "neck", "torso", "groin", "hand", "foot"):
        own = 2 if place == "skull" else 0
        assert hit(sheet(wear=name), "9 pi", place)["dr"] == printed[place] + own


@pytest.mark.parametrize(
    ("name", "location", "versus"),
    [
        ("conquistador-infantry", "torso", {"cr": 1}),
        ("conquistador-cavalry", "hand", {"cut": 1}),
        ("aztec-warrior", "torso", {"cut": 4}),
        ("aztec-war-leader", "torso", {"cut": 4}),
        ("shoshone-warrior", "torso", {"cut": 5}),
        ("tlingit-warrior", "foot", {"imp": 1}),
    ],
)
def test_split_dr_is_the_articles(name, location, versus):
    rows = as_data(bundled_armor(name))["locations"]
    assert [row["versus"] for row in rows if row["location"] == location] == [versus]


@pytest.mark.parametrize(
    ("name", "figures"),
    [
        ("rodela", [2, 60, 14, 4, 20, 9]),
        ("otlachimalli", [2, 45, 7, 2, 16, 6]),
        ("cuauhchimalli", [2, 60, 14, 4, 20, 9]),
        ("gapek", [3, 90, 20, 4, 22, 9]),
    ],
)
def test_a_shield_has_its_printed_figures_and_gives_a_block(name, figures):
    [piece] = as_data(bundled_armor(name))["pieces"]
    assert [piece[each] for each in ("db", "cost", "weight", "dr", "hp", "cover_dr")] == figures
    bearer = sheet(wear=name, skills={"Shield": 12})
    assert (bearer.db, bearer.block, hit(bearer, "5 cr")["dr"]) == (figures[0], 9, 0)


def test_an_unknown_figure_leaves_the_total_unknown():
    cost = as_data(bundled_armor("conquistador-cavalry"))["totals"]["cost"]
    assert (cost["total"], cost["at_least"], len(cost["unknown"])) == (None, 8000, 11)


def test_a_file_supplies_the_lost_figures(tmp_path):
    names = ["Shirt", "Pants", "Corselet", "Helmet"]
    pieces = "".join(f'[[pieces]]\nname = "{n}"\ncost = "$1,200"\nweight = 2.5\n' for n in names)
    (tmp_path / "mine.toml").write_text(f'based_on = "shoshone-warrior"\n{pieces}')
    mine = as_data(describe([load_loadout(tmp_path / "mine.toml")]))
    assert [each["total"] for each in mine["totals"].values()] == [4800, 10, None]
    assert mine["dr"]["torso"] == 4


def test_the_diagram_puts_the_one_knee_guard_on_the_wearers_left():
    [knees] = [
        line
        for line in as_data(bundled_armor("conquistador-infantry"))["diagram"].split("\n")
        if "knee" in line
    ]
    assert [word for word in knees.split() if word.isdigit()] == ["0", "4", "4", "0"]


def test_the_list_is_all_that_is_bundled():
    assert sorted(row["id"] for row in bundled_catalogue()["loadouts"]) == list(bundled("loadout"))


@pytest.mark.parametrize("name", bundled("loadout"))
def test_what_is_worn_survives_writing_and_reading(name):
    wearer = sheet(wear=name, dr=1, skills={"Shield": 13})
    text, lost = write_character(wearer)
    assert lost == []
    assert read_fighter(text.encode(), "again").wear == wearer.wear
    assert tomllib.loads(text)["wear"][0]["pieces"]


def test_paths_are_relative_to_the_file_and_a_members_wear_replaces_the_fighters(tmp_path):
    (tmp_path / "kit").mkdir()
    (tmp_path / "kit/vest.toml").write_text(VEST)
    (tmp_path / "kit/ann.toml").write_text('name = "Ann"\nwear = "vest.toml"')
    member = '{ use = "conquistador", wear = "kit/vest.toml" }'
    fight = tmp_path / "fight.toml"
    fight.write_text(f'sides = [{{ members = "kit/ann.toml" }}, {{ members = [{member}] }}]')
    for side in load_encounter(fight).sides:
        wearer = side.members[0].character
        assert ([piece.name for piece in wearer.worn], wearer.db) == (["Vest"], 0)


def test_an_upload_reads_no_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("vest.toml", "vest"):
        (tmp_path / name).write_text(VEST)
        for given in (name, (tmp_path / name).as_posix()):
            with pytest.raises(InputError, match=r"cannot use another file|unknown loadout"):
                read_fighter(f'name = "Ann"\nwear = "{given}"'.encode(), "upload")
            with pytest.raises(InputError, match="unknown loadout"):
                as_data(bundled_armor(given))


def piece(**keys):
    return {"pieces": [{"name": "Vest", "covers": "chest", "dr": 1, **keys}]}


@pytest.mark.parametrize(
    ("wear", "message"),
    [
        ("aztec-warior", 'wear[1]: unknown loadout "aztec-warior". Did you mean "aztec-warrior"?'),
        (piece(covers="sholders"), 'unknown location "sholders". Did you mean "shoulders"?'),
        (piece(on_roll={"fase": 1}), 'on_roll: unknown location "fase". Did you mean "face"?'),
        ({"use": "aztec-warrior", "remove": "helmit"}, 'Did you mean "Helmet"?'),
        ({"use": "aztec-warrior", "pieces": {"name": "Corslet"}}, 'Did you mean "Corselet"?'),
        (piece(on_roll={"face": 7}), "must be rolls of one die"),
        (piece(on_roll={"face": "5-2"}), "must be rolls of one die"),
        (piece(versus={"crash": 1}), "unknown damage type"),
        (piece(penalties={"dx": 1}), "must be at most 0"),
        (piece(db=1), "a shield covers no location"),
        (piece(covers=[]), "this piece covers nothing"),
        ({"pieces": {"name": "Vest", "covers": "chest"}}, "give the piece a dr"),
        ({"pieces": piece()["pieces"] * 2}, 'two pieces are called "Vest"'),
        ({"name": "Nothing"}, "a loadout needs [[pieces]]"),
        (["rodela", "gapek"], "are both shields"),
        (["tlingit-warrior"] * 11, "at most 100 pieces"),
    ],
)
def test_bad_wear_is_explained(wear, message):
    with pytest.raises(InputError) as caught:
        sheet(wear=wear)
    assert message in str(caught.value)


def test_the_command_shows_lists_and_refuses():
    shown = run("armor", "conquistador-infantry", "rodela", "--add", "brigandine", "--json")
    document = json.loads(shown.stdout)
    assert (document["dr"]["torso"], len(document["pieces"])) == (6, 10)
    assert "cost unknown; weight unknown" in run("armor", "aztec-warrior").stdout
    assert "tlingit-warrior" in run("armor").stdout
    refused = run("armor", "tlingit-warior")
    assert (refused.returncode, 'Did you mean "tlingit-warrior"?' in refused.stderr) == (2, True)


def test_the_causeway_is_a_contest():
    wins = rollunder.simulate(load_encounter("causeway"), runs=20, seed=1)["wins"]
    assert min(wins["Conquistadors"], wins["Aztecs"]) > 0


def test_based_on_a_wearer_keeps_or_replaces_its_loadouts():
    assert sheet(based_on="conquistador").wear == load_fighter("conquistador").wear
    assert sheet(based_on="conquistador", wear=[]).wear == ()


def test_a_saved_fight_keeps_what_is_worn():
    causeway = load_encounter("causeway")
    assert encounter_from_data(json.loads(json.dumps(encounter_to_data(causeway)))) == causeway


def test_the_causeways_log_shows_coverage_rolls():
    assert any("coverage roll" in run("fight", "causeway", "--seed", s).stdout for s in "234")
