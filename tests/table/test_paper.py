"""What is printed. Levels are checked by arithmetic, and against the rolls of played fights."""

import pytest

from rollunder import load_encounter
from rollunder.engine.actions import turns
from rollunder.importers.files import bundled
from rollunder.simulation.setup import stage
from rollunder.table.paper import pages, rolls

MO = b"""
name = "Mo"
weapons = ["Broadsword", "Medium Shield"]
skills = { Broadsword = 14, Shield = 12 }
"""


def test_a_level_has_the_light_the_shield_and_the_house_rules_and_differs_by_target(library):
    grudge = {
        "label": "Grudge",
        "value": 2,
        "rolls": ["melee", "parry"],
        "when": {"foe-name": "Cy"},
    }
    party = [{"use": "peasant", "name": name} for name in ("Al", "Bo", "Cy")]
    foes = [{"use": library.add_fighter(MO, "mo.toml"), "posture": "kneeling"}]
    plan = {"light": -3, "house_rules": [grudge], "sides": [{"members": party}, {"members": foes}]}
    made = rolls.foes_rolls(library.encounter(plan))["Mo"]

    def levels(name):
        return [(each.level, each.against) for each in made[name]]

    # 14, -3 for the dark and -2 for kneeling.
    assert levels("Broadsword (swung)") == [(9, ()), (11, ("Cy",))]
    # 14 / 2 + 3, +2 for the shield and -2 for kneeling.
    assert levels("Parry (Broadsword)") == [(10, ()), (12, ("Cy",))]
    assert levels("Block") == [(9, ())]


@pytest.mark.parametrize("name", ["orc-raid", "crypt", "dragons-lair"])
def test_a_printed_level_is_the_one_that_a_fight_rolls_a_plain_blow_against(name):
    encounter, checked = load_encounter(name), 0
    printed, fight = rolls.foes_rolls(encounter), stage(encounter)
    fight.listening = True
    seen = {}
    for run in range(8):
        turns.play(fight, 1, run)
        for blow, roll in zip(fight.log, fight.log[1:], strict=False):
            if blow["type"] == "attack" and roll["type"] == "roll" and blow["actor"] in printed:
                seen.setdefault((blow["actor"], blow["weapon"]), []).append(roll)
    for (who, weapon), made in seen.items():
        for each in printed[who].get(weapon, ()):
            labels = {term.partition(" ")[2] for term in each.working.split(", ")[1:]}
            plain = [e["level"] for e in made if {m["label"] for m in e["modifiers"]} == labels]
            checked += len(plain)
            assert set(plain) <= {way.level for way in printed[who][weapon]}
    assert checked


@pytest.mark.parametrize("name", bundled("encounter"))
def test_every_foe_of_a_bundled_encounter_has_something_to_roll(name):
    encounter = load_encounter(name)
    made = rolls.foes_rolls(encounter)
    assert set(made) == {each.name for side in encounter.sides[1:] for each in side.members}
    assert all(made.values())


@pytest.mark.parametrize(
    ("start", "full", "marks"),
    [
        (3, 3, [3, 2, 1, 0, -1, -2, -3]),
        (-1, 3, [-1, -2, -3]),
        (7, 25, [7, 6, 4, 2, 0, *range(-2, -25, -2), -25]),
    ],
)
def test_boxes_count_down_through_zero(start, full, marks):
    assert pages.boxes(start, full) == marks


def test_any_hp_fits_one_row():
    assert max(len(pages.boxes(hp, hp)) for hp in (*range(1, 400), 100_000)) <= 33
