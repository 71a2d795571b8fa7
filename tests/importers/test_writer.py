"""A fighter written as a character file loads back as the same fighter."""

import json
from dataclasses import replace

import pytest

from rollunder.importers.fighters import bundled_fighters, load_fighter, read_fighter
from rollunder.importers.toml.writer import write_character
from rollunder.model.body import Armor
from rollunder.model.errors import InputError
from rollunder.physique.given import body_for
from rollunder.tools.sheet.figures import describe
from samples import each_sheet
from story import ruleset, sheet


@pytest.fixture
def reloaded(tmp_path):
    def save_and_load(character):
        text, lost = write_character(character)
        (tmp_path / "saved.toml").write_text(text, encoding="utf-8")
        return load_fighter(tmp_path / "saved.toml"), lost

    return save_and_load


def in_order(character):
    traits, skills = sorted(character.traits, key=repr), sorted(character.skills)
    return replace(character, traits=tuple(traits), skills=tuple(skills))


@pytest.mark.parametrize("name", bundled_fighters())
def test_a_bundled_fighter_comes_back_the_same(name, reloaded):
    loaded, lost = reloaded(load_fighter(name))
    assert (in_order(loaded), lost) == (in_order(load_fighter(name)), [])


@each_sheet("current/*.gcs")
def test_a_gcs_sheet_comes_back_with_the_same_figures(path, reloaded):
    original = replace(load_fighter(path), sheet_counts_db=False, printout=None)
    loaded, lost = reloaded(original)
    assert lost == []
    assert body_for(loaded) == body_for(original)
    if not any(attack.st_penalty for attack in original.attacks):
        assert describe(in_order(loaded), ruleset()) == describe(in_order(original), ruleset())


def test_what_encumbrance_took_off_a_skill_comes_back(reloaded):
    """50 lb is Medium at ST 10, so Climbing at DX+2 is printed as 10."""
    climbing = {"name": "Climbing", "difficulty": "dx/a", "points": 8}
    data = {
        "version": 5,
        "attributes": [{"attr_id": name} for name in ("st", "dx", "iq", "ht")],
        "skills": [climbing | {"encumbrance_penalty_multiplier": 1}],
        "equipment": [{"description": "Pack", "quantity": 1, "base_weight": "50 lb"}],
    }
    loaded, lost = reloaded(read_fighter(json.dumps(data).encode(), "ann.gcs"))
    assert (loaded.skill("Climbing"), body_for(loaded).skills, lost) == (10, {"climbing": 12}, [])


def test_traits_that_change_figures_are_not_counted_twice(reloaded):
    traits = [
        "Striking ST 4",
        "Damage Resistance 3",
        "Enhanced Dodge",
        "Combat Reflexes",
        "Quadruped",
    ]
    original = sheet('Zoë "Z" O\'Neil', traits=traits, load=50, weapons=["axe", "longbow"])
    loaded, lost = reloaded(original)
    assert (in_order(loaded), lost) == (in_order(original), [])


def test_what_a_file_cannot_hold_is_named(reloaded):
    original = replace(sheet(), armor=(Armor("Apron", frozenset({"torso"}), 2),))
    assert reloaded(original)[1] == ["Apron also covers the vitals"]


def test_a_body_plan_needs_a_torso():
    with pytest.raises(InputError, match=r"body_plan\.locations: give at least one"):
        sheet(body_plan={"locations": [{"name": "tail", "kind": "extremity"}]})


def test_a_minimum_range_lies_within_the_range():
    with pytest.raises(InputError, match="min_range: must be at most"):
        sheet(
            attacks=[{"name": "Mortar", "level": 9, "damage": "1d cr", "range": 5, "min_range": 9}]
        )
