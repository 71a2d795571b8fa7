"""A fighter's own Move anchors its feats."""

import random

import pytest

import rollunder
import samples
from rollunder.model.documents import as_data
from rollunder.physique import sheets
from rollunder.physique.given import Given, body_for
from rollunder.tools.feats.card import card
from rollunder.tools.feats.chase import chase
from story import sheet

BEASTS = ("bear", "boar", "dog", "giant-rat", "lion", "viper", "wolf", "detective-avery", "giant")
ELEPHANT = sheet("Elephant", st=45, dx=12, sm=3, move=4, weight=12000, body="quadruped")


def feats(who, **flags):
    return as_data(
        card(body_for(rollunder.load_fighter(who) if isinstance(who, str) else who, Given(**flags)))
    )


@pytest.mark.parametrize(("name", "move"), [("lion", 10), ("bear", 7), ("detective-avery", 5)])
def test_a_fighter_runs_at_its_move(name, move):
    found = feats(name)
    assert (found["basis"], found["run"]["move"]) == ("sheet", pytest.approx(move))


def test_enhanced_move_doubles_it_and_a_flier_has_its_air_move():
    horse = sheet(st=20, sm=1, move=9, weight=1100, traits=["Enhanced Move (Ground)", "Flight"])
    assert (feats(horse)["run"]["move"], feats(horse)["fly"]["move"]) == pytest.approx((18, 10))


def test_a_load_slows_it_in_the_ratio_that_gulliver_gives():
    def slowing(**flags):
        return (
            feats("lion", load="150", **flags)["run"]["move"]
            / feats("lion", **flags)["run"]["move"]
        )

    assert slowing() == pytest.approx(slowing(gulliver=True))
    assert slowing() < 1


def test_an_elephant_jumps_about_as_its_move_says_and_keeps_its_jd():
    held, pure = feats(ELEPHANT)["jump"], feats(ELEPHANT, gulliver=True)["jump"]
    assert held["distance_factor"] == pure["distance_factor"]
    assert held["broad"] == pytest.approx(1.25 * (2 * 4 - 3) / 3)


def test_the_card_says_which_figures_it_shows(run):
    assert "held to the Move on its sheet" in run("feats", "lion")[1]
    for words in (["lion", "--gulliver"], ["--st", "12"]):
        assert "These are pure GULLIVER" in run("feats", *words)[1]


def test_sm_wins_over_a_weight_and_a_height_that_clash_with_it():
    keys = {"st": 4, "sm": -6, "speed": 6, "move": 2, "traits": ["Flight (Winged)"]}
    found = feats(sheet(weight=116, height=64, **keys))
    assert found["body"] == feats(sheet(**keys))["body"]
    assert sum("does not suit SM -6" in line for line in found["assumed"]) == 2
    assert found["fly"]["move"] == pytest.approx(12)
    assert feats(ELEPHANT)["body"]["weight"] == 12000


def animals():
    found = [*map(rollunder.load_fighter, BEASTS), ELEPHANT]
    real = map(
        rollunder.load_fighter,
        samples.sheets("current/Fen Hound.gcs", "library/Basic Set/**/*.gcs"),
    )
    return found + [each for each in real if each.iq <= 6 and body_for(each).home == "land"]


def test_the_faster_of_two_animals_wins_a_long_chase_on_the_ground():
    ground = {"seconds": 120, "medium": "land"}
    chooser = random.Random(1)
    runners = [each for each in animals() if each.move and not feats(each)["run"]["cannot"]]
    for _ in range(25):
        pair = sorted(chooser.sample(runners, 2), key=lambda e: e.move * sheets.top_speed(e))
        slow, fast = (each.move * sheets.top_speed(each) for each in pair)
        if fast - slow >= 1:
            bodies = [body_for(each) for each in pair]
            names = [each.name for each in pair]
            assert as_data(chase(*reversed(bodies), "20", **ground))["catch"] > 0.95, names
            assert as_data(chase(*bodies, "40", **ground))["catch"] < 0.05, names


def test_a_bear_catches_a_detective(document):
    assert document("chase", "bear", "detective-avery", "--head-start", 1)["catch"] > 0.99


def test_a_flier_gives_chase_on_the_wing_unless_it_is_held_to_the_ground():
    # Basic Speed 6 gives an air Move of 12 (B56), against a runner's 5.
    hawk = body_for(sheet("Hawk", speed=6, move=1, traits=["Flight"]), Given())
    man = body_for(sheet("Man"), Given())
    found = as_data(chase(hawk, man, "10"))
    assert (found["medium"], found["quarry_medium"]) == ("air", "land")
    assert found["catch"] == pytest.approx(1)
    assert as_data(chase(hawk, man, "10", medium="land"))["catch"] == pytest.approx(0)


def test_a_chase_with_a_water_creature_is_swum():
    fish = body_for(sheet("Fish", move=7, traits=["No Legs (Aquatic)"]), Given())
    found = as_data(chase(fish, body_for(sheet("Man"), Given()), "10"))
    assert (found["medium"], found["catch"]) == ("water", pytest.approx(1))
