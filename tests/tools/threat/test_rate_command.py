"""Classes, encounters, real sheets and bad input."""

import json
from fractions import Fraction

import pytest

from rollunder.importers.encounters import bundled_encounters
from rollunder.importers.fighters import bundled_fighters
from rollunder.tools.threat.classes import threat_class
from samples import sheets
from story import FARMYARD


@pytest.mark.parametrize(
    ("n", "name"),
    [("11", "nuisance"), ("10.5", "fodder"), ("3", "fodder"), ("2.5", "worthy"), ("1", "worthy"),
     ("0.51", "worthy"), ("0.5", "boss"), ("0.1", "boss"), ("0.099", "epic")],
)  # fmt: skip
def test_a_gap_between_classes_goes_to_the_harder(n, name):
    assert threat_class(Fraction(n)) == name


def adds_up(rating):
    sums = {
        group: sum(item["value"] for term in terms.values() for item in term["items"])
        for group, terms in rating["parts"].items()
    }
    totals = (sums["offense"], sums["protection"], max(1, sums["offense"] + sums["protection"]))
    return (rating["offense"], rating["protection"], rating["cer"]) == totals


def test_every_bundled_fighter_is_rated(document, run):
    ratings = document("rate", *bundled_fighters())
    assert all(map(adds_up, ratings))
    assert f"Total CER: {sum(r['cer'] for r in ratings)}" in run("rate", *bundled_fighters())[1]


def test_every_gcs_sheet_is_rated(document, run):
    paths = sheets("current/*.gcs")
    ratings = document("rate", *paths)
    assert len(ratings) == len(paths) > 0
    assert all(map(adds_up, ratings))
    assert run("rate", *paths)[0] == 0


def test_a_gcs_sheet_gives_the_cost_of_its_traits(file, document):
    names = ("st", "dx", "iq", "ht", "will", "per", "hp", "fp", "basic_speed", "basic_move")
    sheet = {
        "version": 5,
        "profile": {"name": "Vampire"},
        "attributes": [{"attr_id": name, "calc": {"value": 10}} for name in names],
        "calc": {
            "thrust": "1d-2",
            "swing": "1d",
            "basic_lift": "20 lb",
            "move": [5] * 5,
            "dodge": [8] * 5,
        },
        "traits": [
            {"name": "Unkillable", "calc": {"points": 35}},
            {"name": "Weakness", "calc": {"points": -60}},
        ],
    }
    path = file(json.dumps(sheet), "vampire.gcs")
    [alone] = document("rate", path)
    assert alone["parts"]["protection"]["dr"]["value"] == 7 - 12
    fight = file('sides = [{ members = "vampire.gcs" }, { members = "dog" }]')
    assert document("rate", fight, "--runs", 1)["sides"][0]["fighters"] == [alone]


def test_a_trap_faces_the_best_delver_or_the_mean_and_talk_faces_the_best(file, document):
    traps = file('traps = [{ name = "A", evade = -10 }, { name = "B", evade = -10, each = true }]')
    found = document("rate", "gothic-knight", "lion", "--against", traps, "--against", "dog")
    wary = [each["traps"] for each in found["party"]]
    assert [trap["n"] for trap in found["traps"]] == [max(wary) / 10, sum(wary) / 20]
    assert found["combat"]["foes"] == found["foes"][0]["cer"]
    assert found["social"]["party"] == max(each["social"] for each in found["party"])


def test_an_encounter_is_classed_beside_the_runs_that_simulate_plays(document, run):
    flags = (FARMYARD, "--runs", 20, "--seed", 3, "--jobs", 1)
    found = document("rate", *flags, "--side", "horde")
    assert found["simulated"]["wins"] == document("simulate", *flags)["wins"]
    people = document("rate", "detective-avery", "farmer-john", "thug-vincent")
    assert found["combat"]["foes"] == sum(each["cer"] for each in people)
    assert found["combat"]["party"] == 10 * document("rate", "slow-zombie")[0]["cer"]
    assert "mindless for Slow Zombie" in " ".join(run("rate", *flags)[1].split())


@pytest.mark.parametrize("name", bundled_encounters())
def test_every_bundled_encounter_is_classed(run, name):
    code, out, _ = run("rate", name, "--runs", 1, "--jobs", 1)
    assert (code, "Class: " in out) == (0, True)


def test_a_rating_file_stands_in_for_an_encounters_sheet(file, document):
    inputs = file('fighters = [{ name = "Slow Zombie", cer = 7 }]')
    assert document("rate", "farmhouse", inputs, "--runs", 1)["sides"][1]["cer"] == 70


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("fighters = []", "there is nothing to rate"),
        ('[[fighter]]\nuse = "dog"', 'fighter: unknown key. Did you mean "fighters"?'),
        ('fighters = ["dgo"]', "fighters[1].use: unknown fighter"),
        ('fighters = [{ name = "Orc" }]', "fighters[1]: name a sheet"),
        ('fighters = [{ use = "dog", cer = 3 }]', "fighters[1].cer: a fighter with a sheet"),
        ('fighters = [{ name = "Orc", cer = 3, swarm = 4 }]', "fighters[1].swarm: this does not"),
        ('fighters = [{ use = "dog", hexes = 2 }]', "fighters[1].hexes: give a swarm"),
        ('fighters = [{ use = "dog", points.Weakness = 5 }]', "the other sign: -5"),
        ('fighters = [{ use = "dog", points.Weaknes = -5 }]', 'Did you mean "Weakness"?'),
        ('fighters = [{ use = "dog", attacks.name = "Bit" }]', 'Did you mean "Bite"?'),
        ('traps = [{ name = "Gas", affliction = "slep" }]', 'Did you mean "sleep"?'),
        ('traps = [{ name = "Gas", detect = "never" }]', "traps[1].detect: unknown word"),
        ('traps = [{ name = "Axe", damage = "sw cut" }]', "traps[1].damage: "),
        ('traps = [{ name = "Axe", shots = 0 }]', "traps[1].shots: must be at least 1"),
    ],
)
def test_a_fault_names_the_file_the_field_and_the_fix(file, run, text, message):
    code, out, err = run("rate", file(text))
    assert (code, out) == (2, "")
    assert "ratings.toml: " in err
    assert message in err


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("farmhous", 'Did you mean "farmhouse"?'),
        ("dog --runs 5", "--runs goes with an encounter"),
        ("dog --depleted 75", "--depleted goes with an encounter or --against"),
        ("dog --ht-weight 4", "from 1 to 3"),
        ("dog --against lion --situation -100", "from -99"),
        ("dog --against farmhouse", "this is an encounter"),
        ("farmhouse --against dog", "--against goes with fighters"),
        ("farmhouse porch", "a second encounter"),
        ("farmhouse dog", 'no sheet "Dog"'),
    ],
)
def test_a_flag_that_cannot_apply_is_refused(run, words, message):
    code, _, err = run("rate", *words.split())
    assert code == 2
    assert message in err


def test_a_class_that_the_simulation_belies_is_not_left_standing(run, document):
    words = ("rate", FARMYARD, "--runs", 30, "--seed", 1, "--rules", "-zombies.horde")
    result, text = document(*words), " ".join(run(*words)[1].split())
    assert (result["combat"]["class"], result["agrees"]) == ("fodder", False)
    assert "The article's class and the simulation disagree" in text
    assert "seldom win" not in text
