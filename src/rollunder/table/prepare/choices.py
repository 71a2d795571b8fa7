"""The lists that the editor offers, taken from the readers and the rules that accept them."""

from contextlib import suppress
from functools import cache
from typing import Any

from rollunder.importers.catalogue import bundled_catalogue
from rollunder.importers.documents import parse_document
from rollunder.importers.place import Place
from rollunder.importers.skills import COMBAT_SKILLS
from rollunder.importers.toml.libraries import kept_pieces
from rollunder.importers.toml.loadout_schema import LoadoutTable
from rollunder.importers.toml.schema import validate
from rollunder.importers.toml.surroundings import COVER, DIFFICULTY, LIGHT, WEATHER
from rollunder.importers.toml.writer import body_plan
from rollunder.model import ability, special
from rollunder.model.attack import TAGS
from rollunder.model.body import HUMANOID, LOCATION_KINDS, QUADRUPED
from rollunder.model.character import MANEUVERS
from rollunder.model.encounter import PLANS, POSTURES
from rollunder.model.errors import InputError
from rollunder.model.loadout import MATERIALS, REGIONS
from rollunder.packs.catalogue import all_packs
from rollunder.packs.core.encounter import house_rules
from rollunder.table.storage.library import Library
from rollunder.table.storage.own_files import OwnFiles
from rollunder.tactics.morale import MORALES
from rollunder.tactics.styles import STYLES
from rollunder.tactics.targets import FOCUSES
from rollunder.tools.builder.menus import menu
from rollunder.tools.sheet import bundled_abilities


def _one_name_each(named: dict[str, int]) -> list[tuple[int, str]]:
    return sorted({value: name for name, value in reversed(named.items())}.items(), reverse=True)


def _rows(rows: list[dict[str, str]]) -> list[tuple[str, str]]:
    return [(row["id"], f"{row['name']} ({row['description']})") for row in rows]


def own_loadouts(own: OwnFiles) -> list[dict[str, Any]]:
    """Return each kept loadout as a table, to be written into an encounter or a fighter."""
    shelf, found = own.shelves["loadouts"], []
    for name in shelf.files():
        with suppress(InputError):
            table = validate(
                LoadoutTable, parse_document(shelf.read(name), Place(name)).data, Place(name)
            )
            keys = table.model_dump(mode="json", exclude_unset=True, exclude_none=True)
            found.append(keys | {"name": table.name or name})
    return found


def own_equipment(library: Library) -> list[dict[str, Any]]:
    """Name the weapons and the armor in each kept equipment library."""
    kept, found = library.equipment.files(), []
    for name in kept:
        with suppress(InputError):
            pieces = kept_pieces(name, kept)
            found.append(
                {
                    "id": name,
                    "weapons": sorted({each.name for each in pieces if each.is_weapon}),
                    "armor": sorted({way for each in pieces for way in each.armor_names}),
                }
            )
    return found


@cache
def choices() -> dict[str, Any]:
    """A choice is a word, or a value with its label."""
    rules = [rule for pack in all_packs() for rule in pack.rules]
    loadouts, abilities = bundled_catalogue()["loadouts"], bundled_abilities.rows()
    spells, items, powers = (
        _rows([row for row in abilities if row["group"] == group])
        for group in dict.fromkeys(row["group"] for row in abilities)
    )
    return {
        "tactics": list(STYLES),
        "morales": list(MORALES),
        "focuses": list(FOCUSES),
        "plans": PLANS,
        "postures": POSTURES,
        "maneuvers": MANEUVERS,
        "light": _one_name_each(LIGHT | {"dim": -2}),
        "weather": _one_name_each(WEATHER),
        "difficulty": _one_name_each(DIFFICULTY),
        "cover": {name: dr for name, dr in COVER.items() if dr is not None},
        "rolls": house_rules.ROLLS,
        "settings": {
            name: {
                "usual": usual,
                "least": least,
                "most": most,
                "meaning": meaning,
                "rule": rule.id,
            }
            for rule in rules
            for name, (usual, least, most, meaning) in rule.settings.items()
        },
        "weapons": _rows(menu("weapons")),
        "armor": _rows(menu("armor")),
        "loadouts": [(row["id"], row["name"]) for row in loadouts],
        "suits": [(row["id"], row["name"]) for row in loadouts if row["group"] != "Shields"],
        "spells": spells,
        "items": items,
        "powers": powers,
        "traits": sorted({name for rule in rules for name in rule.traits if "*" not in name}),
        "skills": sorted({*COMBAT_SKILLS, *(name for r in rules for name in r.reads_skills)}),
        "tags": sorted({*TAGS, *(tag for rule in rules for tag in rule.tags)}),
        "parts": [each.name for each in HUMANOID.locations],
        "locations": list(dict.fromkeys(each.key for each in HUMANOID.locations)),
        "location_kinds": LOCATION_KINDS,
        "bodies": {each.name: body_plan(each) for each in (HUMANOID, QUADRUPED)},
        "regions": list(REGIONS),
        "materials": list(MATERIALS),
        "afflictions": list(special.CONDITIONS),
        "ability": {
            name.lower(): list(getattr(ability, name))
            for name in (
                *("KINDS", "TRIGGERS", "SUBJECTS", "FALLOFFS", "DELIVERIES", "THREATS"),
                *("BEINGS", "CONDITIONS", "MODIFIERS", "WARDS", "CURES"),
            )
        },
    }
