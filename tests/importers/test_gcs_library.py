"""Whole GCS sheets, against the figures that are saved in them."""

import json
import re
import runpy
from pathlib import Path

import pytest

from rollunder.cli.options import ruleset_for
from rollunder.importers.fighters import load_fighter, read_fighter
from rollunder.model.attack import TAGS
from rollunder.model.body import LOCATION_KINDS
from rollunder.model.damage import dice_text
from rollunder.model.documents import as_data
from rollunder.model.errors import InputError
from rollunder.packs.catalogue import all_packs
from rollunder.tools.sheet.figures import describe
from samples import OWN, each_sheet, own, real


def enabled(rows):
    for row in rows:
        if not row.get("disabled"):
            yield row
            yield from enabled(row.get("children", []))


def dice_of(damage):
    """Return the roll and the type that some damage begins with, or None if it has none."""
    found = re.match(r"(\d[\dd+x-]*)\S* ([a-z]+[+-]*)", str(damage))
    return found and found.groups()


@each_sheet("current/*")
def test_figures_match_the_sheet(path):
    hero, sheet = load_fighter(path), json.loads(path.read_bytes())
    saved = {row["attr_id"]: row.get("calc", {}) for row in sheet["attributes"]}
    for name in ("st", "dx", "iq", "ht", "hp", "will", "per"):
        assert getattr(hero, name) == saved[name]["value"]
    calc = sheet["calc"]
    assert (dice_text(*hero.thrust), dice_text(*hero.swing)) == (calc["thrust"], calc["swing"])
    dodge = hero.dodge + hero.db + hero.trait("Combat Reflexes")
    if saved["hp"]["current"] < saved["hp"]["value"] or not hero.fp:
        assert dodge == int(hero.speed) + 3 - hero.encumbrance + calc.get("dodge_bonus", 0)
    else:
        assert (hero.move, dodge) == (
            calc["move"][hero.encumbrance],
            calc["dodge"][hero.encumbrance],
        )


@each_sheet("current/*")
def test_the_body_matches_the_sheet_and_covers_its_roll(path):
    hero, sheet = load_fighter(path), json.loads(path.read_bytes())
    parts = hero.body.locations
    saved = [row["calc"]["dr"]["all"] for row in sheet["settings"]["body_type"]["locations"]]
    assert [hero.dr(part) for part in parts] == saved
    assert sum(part.slots for part in parts) == 16
    assert hero.body.has("torso")
    assert all(part.kind in LOCATION_KINDS for part in parts)


@each_sheet("current/*")
def test_each_weapon_is_an_attack_or_a_note(path):
    hero, sheet = load_fighter(path), json.loads(path.read_bytes())
    bonus = hero.db + hero.trait("Combat Reflexes")
    found = {(a.level, str(a.damage), a.parry and a.parry + bonus) for a in hero.attacks}
    for row in enabled([*sheet["traits"], *sheet.get("equipment", []), *sheet.get("spells", [])]):
        for weapon in row.get("weapons", []):
            calc = weapon.get("calc", {})
            parry = int(re.match(r"\d+", calc["parry"])[0]) if "parry" in calc else None
            name = row.get("name") or row["description"]
            name = weapon["usage"] if name == "Natural Attacks" else name
            noted = any(name in note for note in hero.unsupported)
            if noted or (calc.get("level"), calc.get("damage"), parry) in found:
                continue
            names = {name, weapon.get("usage")}
            if names & {"Squeeze", "Constriction Attack"} and "level" not in calc:
                continue  # A maneuver retold.
            # A power, an aura or a hold has the line's level and dice, with marks of its own.
            played = [each for each in (*hero.attacks, *hero.abilities) if each.name in names]
            assert any(
                calc.get("level", each.level) == each.level
                and dice_of(each.damage) == dice_of(calc.get("damage"))
                for each in played
            ), names
    known = {*TAGS, *(tag for pack in all_packs() for rule in pack.rules for tag in rule.tags)}
    assert all(attack.tags <= known for attack in hero.attacks)


@each_sheet("equipment/*")
def test_a_library_is_no_character(path):
    with pytest.raises(InputError, match="GCS library"):
        load_fighter(path)


@each_sheet("equipment/*.eqp")
def test_each_equipment_list_opens(path, fighter):
    assert fighter(f"libraries = '{path}'\nweapons = 'Axe'").attacks[0].damage.type == "cut"


@each_sheet("older/*")
def test_each_version_of_a_sheet_gives_the_same_fighter(path):
    def figures(hero):
        attacks = {(a.level, str(a.damage), a.parry, a.reach) for a in hero.attacks}
        dr = {part.key: hero.dr(part) for part in hero.body.locations}
        scores = (hero.st, hero.dx, hero.iq, hero.ht, hero.hp, hero.will, hero.per, hero.fp)
        return scores, hero.speed, hero.move, hero.dodge, hero.sm, attacks, dr, set(hero.skills)

    # This one holds the figures that GCS saved, and the oldest hold none.
    version = "v2" if path.is_relative_to(OWN) else "2022-04"
    later = load_fighter(path.with_name(f"{version} {path.name.partition(' ')[2]}"))
    assert figures(load_fighter(path)) == figures(later)


def agreement(folder):
    benchmark = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "gcs_agreement.py"))
    return benchmark["measure"](folder)


def test_our_own_sheets_give_every_figure_that_was_worked_out_for_them():
    agreed, total, misses = agreement(OWN)
    assert (misses, agreed) == ([], total)
    assert all(total[kind] for kind in ("DR", "Parry and Block", "spells", "whole fighters"))


def test_agreement_with_gcs_once_its_figures_are_stripped():
    agreed, total, misses = agreement(real("sheets"))
    for kind in ("sheets read", "attributes", "Dodge", "Move", "thrust", "swing", "DR"):
        assert agreed[kind] == total[kind] > 0, misses
    for kind in ("weapon levels", "weapon damages", "Parry and Block", "skills", "whole fighters"):
        assert agreed[kind] >= 0.98 * total[kind] > 0, misses


@each_sheet("current/*")
def test_without_calc_the_sheet_command_has_the_figures_of_gcs(path):
    sheet = json.loads(path.read_bytes())
    bare = json.loads(path.read_bytes(), object_hook=lambda row: (row.pop("calc", 0), row)[1])
    hero = read_fighter(json.dumps(bare).encode(), path.name)
    shown, calc = as_data(describe(hero, ruleset_for(None))), sheet["calc"]
    assert (shown["move"], shown["dodge"]) in zip(calc["move"], calc["dodge"], strict=True)
    values = {row["attr_id"]: row["calc"]["value"] for row in sheet["attributes"] if "calc" in row}
    assert shown["gcs"]["attributes"] == values
    rows = (sheet.get(name, []) for name in ("equipment", "traits", "skills", "spells"))
    lines = [
        w.get("calc", {}) for each in rows for r in enabled(each) for w in r.get("weapons", [])
    ]
    assert [(each["level"], each["damage"]) for each in shown["gcs"]["weapons"]] == [
        (line.get("level", 0), line.get("damage", "")) for line in lines
    ]


def attacks_listed(path):
    shown = as_data(describe(load_fighter(path), ruleset_for(None)))
    return [each["name"] for each in shown["attacks"]]


def test_a_sheet_lists_an_attack_that_only_binds():
    assert "Binding" in attacks_listed(own("Cellar Creep"))


def test_the_jelly_engulfs():
    assert "Engulf" in attacks_listed(real("sheets/current/Jelly.gcs"))
