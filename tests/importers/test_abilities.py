"""Abilities from files and from other programs' sheets."""

import json

import pytest

from rollunder.engine.rules.omissions import unsupported
from rollunder.importers.encounters import load_encounter
from rollunder.importers.fighters import read_fighter
from rollunder.importers.toml.abilities import bundled_rows
from rollunder.importers.toml.writer import write_character
from rollunder.model.errors import InputError
from rollunder.simulation.setup import stage
from rollunder.simulation.trust import of_fight
from story import ruleset, sheet


def gcs_caster(*spells, **keys):
    rows = [{"points": 4, "difficulty": "iq/h"} | each for each in spells]
    data = {"version": 5, "total_points": 0, "profile": {"name": "Ann"}, "spells": rows, **keys}
    torso = {"id": "torso", "table_name": "Torso", "slots": 16}
    data["settings"] = {"body_type": {"roll": "3d", "locations": [torso]}}
    data["attributes"] = [{"attr_id": name} for name in ("st", "dx", "iq", "ht", "hp", "fp")]
    return json.dumps(data).encode()


def own(character):
    return {each.name: each for each in character.abilities}


def test_every_bundled_row_loads_and_is_written_back_whole():
    spells, items = bundled_rows("spell"), bundled_rows("item")
    ann = sheet(
        spells=dict.fromkeys(spells, 14),
        gear=list(items),
        abilities=list(bundled_rows("power")),
        beforehand=[{"use": "Shield", "levels": 2, "on": ["Bob"]}],
    )
    assert len(spells) >= 70
    assert all(each.acts for each in ann.abilities)
    assert write_character(ann)[1] == []


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"abilities": [{"damage": "1d burn"}]}, r"abilities\[1\].name: this key is required"),
        ({"abilities": [{"name": "X", "rnage": 2}]}, r'abilities\[1\].rnage: .*"range"'),
        ({"abilities": [{"name": "X", "resist": "luck"}]}, r'resist: .*like "HT"'),
        ({"abilities": [{"name": "X", "damage": "lots"}]}, r"abilities\[1\].damage: "),
        ({"abilities": [{"name": "X", "modifiers": {"dodg": 1}}]}, r'modifiers: .*"dodge"'),
        ({"abilities": [{"name": "X", "when": "aura", "damage": "1d cr"}]}, "area: an aura"),
        ({"abilities": [{"name": "X", "time": 0}]}, "time: must be at least 1"),
        ({"abilities": [{"name": "X", "upkeep": "lots"}]}, 'upkeep: must be "half"'),
        ({"abilities": [{"name": "X", "skill": "Stare"}]}, "skill: .*neither an attribute"),
        ({"abilities": [{"use": "Stun"}]}, "level: a spell needs"),
        ({"spells": {"Stun": 0}}, "spells.Stun: give the caster's skill"),
        ({"spells": {"Fireball": {"level": 12, "cost": 2}}}, r"cost: .*\[\[attacks\]\]"),
        ({"gear": ["minor heeling potion"]}, r"gear\[1\]: .*Minor healing potion"),
        ({"spells": {"Stun": 12}, "beforehand": ["Stun"]}, r"beforehand\[1\]: Stun does nothing"),
    ],
)
def test_a_malformed_ability_names_its_file_field_and_fix(keys, message):
    with pytest.raises(InputError, match=f"^Ann: .*{message}"):
        sheet(**keys)


def test_a_gcs_row_gives_the_cost_upkeep_time_and_duration():
    shield = {"name": "Shield", "casting_cost": "3 per DB", "maintenance_cost": "Same"}
    shield |= {"casting_time": "2 secs", "duration": "10 min"}
    rows = (shield, {"name": "Blur", "casting_cost": "2 to 6#"}, {"name": "Stun"})
    found = own(read_fighter(gcs_caster(*rows), "ann.gcs"))
    ward = found["Shield"]
    assert (ward.level, ward.cost, ward.upkeep, ward.time, ward.lasts) == (10, 3, "same", 2, 600)
    assert (found["Blur"].cost, found["Blur"].levels, found["Stun"].cost) == (2, 3, 2)


def test_only_a_spell_that_could_bear_on_a_fight_is_reported():
    rows = [{"name": "Scry", "spell_class": "Info"}, {"name": "Create Food"}, {"name": "Warp"}]
    ann = read_fighter(gcs_caster(*rows), "ann.gcs")
    assert unsupported(ann, ruleset()) == ["Spells are left to the GM: Warp"]


def test_gcs_gear_gives_potions_and_energy():
    gear = [
        {"description": "Minor Healing Potion", "quantity": 2},
        {"description": "5 pt Powerstone", "quantity": 1},
        {"description": "Ring", "quantity": 1, "local_notes": "A power item with 7 FP"},
    ]
    ann = read_fighter(gcs_caster({"name": "Stun"}, equipment=gear), "ann.gcs")
    assert [each.uses for each in ann.abilities[1:]] == [2, 5, 7]
    assert unsupported(ann, ruleset()) == []


def test_foundry_and_gca_rows_give_their_costs():
    row = {"name": "Haste", "import": 15, "cost": "3/pt", "maintain": "Same", "casttime": "4 sec"}
    scores = {name: {"import": 10} for name in ("ST", "DX", "IQ", "HT")}
    actor = {
        "name": "Ann",
        "items": [],
        "system": {"attributes": scores, "skills": [], "spells": [row]},
    }
    traits = "".join(f"<trait><name>{n}</name><score>10</score></trait>" for n in scores)
    columns = "<ref><castingcost>3/S</castingcost><time>4 sec.</time></ref>"
    spell = f"<spells><trait><name>Haste</name><level>15</level>{columns}</trait></spells>"
    lists = f"<attributes>{traits}</attributes>{spell}"
    xml = f"<gca5><character><traits>{lists}</traits></character></gca5>"
    for text in (json.dumps(actor), xml):
        haste = own(read_fighter(text.encode(), "ann"))["Haste"]
        assert (haste.level, haste.cost, haste.upkeep, haste.time) == (15, 3, "same", 4)


@pytest.mark.parametrize(("added", "trust"), [("", "low"), (", spells = { Stun = 20 }", "whole")])
def test_unnamed_spells_leave_low_trust_until_the_encounter_names_some(tmp_path, added, trust):
    (tmp_path / "lich.gcs").write_bytes(gcs_caster({"name": "Dozens of Spells at 20+"}))
    sides = f'[[sides]]\nmembers = ["knight"]\n[[sides]]\nmembers = [{{ use = "lich.gcs"{added} }}]'
    (tmp_path / "tomb.toml").write_text(f'mana = "low"\n{sides}')
    encounter = load_encounter(tmp_path / "tomb.toml")
    assert encounter.settings == (("mana", 1),)
    assert of_fight(stage(encounter), [0.01, 0.99]).level == trust
