"""The spells and the magical gear of another program's sheet, as abilities.

A sheet says how a spell is cast, and never what it does. That comes from our row of the same name.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from rollunder.importers import limits
from rollunder.importers.place import Place
from rollunder.importers.text import plain
from rollunder.importers.toml.abilities import bundled_row, with_ability, with_spell
from rollunder.importers.toml.character_schema import AbilityRow
from rollunder.model.ability import MOST_ABILITIES, MOST_LEVELS
from rollunder.model.character import Character
from rollunder.model.names import key

_WHOLE = re.compile(r"[0-9]{1,3}")
_RANGE = re.compile(r"([1-9][0-9]?) ?(?:-|to) ?([1-9][0-9]?)")
_RATE = re.compile(r"([1-9][0-9]?) ?(?:/|per) ?(?:pt|point|db|dr|level)\b.*")
_TIME = re.compile(r"([0-9]{1,3}) ?(sec|min|hr|hour|day)[a-z]*\.?")
_SECONDS = {"sec": 1, "min": 60, "hr": 3600, "hour": 3600, "day": 86400}
_UNNAMED = re.compile(r"\bspells\b", re.IGNORECASE)
_STONE = re.compile(r"\b([0-9]{1,3})[ -]?(?:pt|point)s?\.? power ?stone", re.IGNORECASE)
_HOLDS = re.compile(r"\b([0-9]{1,3}) ?FP\b")


@dataclass(frozen=True)
class SheetSpell:
    """A spell's columns, as they are printed."""

    name: str
    level: int
    cost: str = ""
    upkeep: str = ""
    time: str = ""
    duration: str = ""
    kind: str = ""
    resist: str = ""


@dataclass(frozen=True)
class SheetItem:
    name: str
    count: int = 1
    notes: str = ""


def _tidy(text: str) -> str:
    return plain(text[: limits.TEXT]).lower().replace("#", "").strip()


def _seconds(text: str) -> int:
    found = _TIME.fullmatch(_tidy(text))
    return min(limits.AMOUNT, int(found[1]) * _SECONDS[found[2]]) if found else 0


def _cost(text: str, row: AbilityRow | None) -> dict[str, Any]:
    """Read "2", "1-3" or "2 per DB". Any other form leaves the cost to our row."""
    if _WHOLE.fullmatch(text):
        return {"cost": int(text)}
    if (found := _RANGE.fullmatch(text)) and int(found[2]) >= int(found[1]):
        fixed = row is not None and "levels" not in row.model_fields_set
        levels = min(MOST_LEVELS, int(found[2]) // int(found[1]))
        return {"cost": int(found[1])} | ({} if fixed or (row and row.area) else {"levels": levels})
    if found := _RATE.fullmatch(text):
        return {"cost": int(found[1])} | ({} if row else {"levels": MOST_LEVELS})
    return {}


def _keys(spell: SheetSpell) -> dict[str, Any]:
    row = bundled_row("spell", spell.name)
    keys: dict[str, Any] = {"level": spell.level}
    if row is not None and row.attack is not None:
        return keys
    keys |= _cost(_tidy(spell.cost), row)
    if seconds := _seconds(spell.time):
        keys["time"] = seconds
    upkeep, kind = _tidy(spell.upkeep), _tidy(spell.kind)
    if row is None:
        if re.search(r"info|enchant", kind):
            keys["peaceful"] = True
        if "area" in kind:  # Each level is a yard of radius.
            keys["levels"] = MOST_LEVELS
        if _tidy(spell.resist) in ("st", "dx", "iq", "ht", "will"):
            keys["resist"] = _tidy(spell.resist)
    elif row.upkeep and (upkeep in ("half", "same") or _WHOLE.fullmatch(upkeep)):
        keys["upkeep"] = upkeep
    if row is not None and row.lasts and (lasts := _seconds(spell.duration)):
        keys["lasts"] = lasts
    return keys


def _with_side_effect(owner: Character, name: str) -> Character:
    """Give a sheet's own missile the side effect that no weapon line shows."""
    row = bundled_row("spell", name)
    condition = row.attack.affliction if row and row.attack else None
    attacks = (
        replace(each, special=replace(each.special, affliction=condition))
        if condition and each.special.spell and key(each.name) == key(name)
        else each
        for each in owner.attacks
    )
    return replace(owner, attacks=tuple(attacks))


def with_spells(owner: Character, spells: Iterable[SheetSpell], place: Place) -> Character:
    """Add each spell that is not already a missile among the attacks."""
    thrown = {key(each.name) for each in owner.attacks if each.special.spell}
    unnamed, unusable = [], []
    for spell in spells:
        if key(spell.name) in thrown:
            owner = _with_side_effect(owner, spell.name)
        elif _UNNAMED.search(spell.name):
            unnamed.append(spell.name)
        elif not 0 < spell.level <= limits.LEVEL or len(owner.abilities) >= MOST_ABILITIES:
            unusable.append(spell.name)
        elif key(spell.name):
            owner = with_spell(owner, spell.name, _keys(spell), place / "spells" / spell.name)
    notes = [f"Spells are not named: {name}" for name in unnamed]
    notes += [f"Spells have no level: {', '.join(dict.fromkeys(unusable))}"] if unusable else []
    return replace(owner, unsupported=(*owner.unsupported, *dict.fromkeys(notes)))


def _energy(item: SheetItem) -> int:
    """Return what a powerstone or a power item holds; 0 for anything else."""
    if found := _STONE.search(item.name):
        return int(found[1])
    words = f"{item.name} {item.notes[: 10 * limits.TEXT]}"
    holds = _HOLDS.search(words) if re.search(r"power\s+item", words, re.IGNORECASE) else None
    return int(holds[1]) if holds else 0


def _row_of(item: SheetItem) -> AbilityRow | None:
    row = bundled_row("item", item.name)
    return None if row is None or row.stores or row.attack else row


def is_known_item(item: SheetItem) -> bool:
    return item.count > 0 and bool(_energy(item) or _row_of(item))


def with_items(owner: Character, items: Iterable[SheetItem], place: Place) -> Character:
    """Add the potions and the stores of energy among some gear."""
    stores, counts = 0, dict[str, int]()
    for item in filter(is_known_item, items):
        name, row = item.name, _row_of(item)
        if row is not None:
            name = row.name or name
            counts[name] = min(limits.LEVEL, counts.get(name, 0) + item.count)
            owner = with_ability(owner, name, row, {"kind": "item", "uses": counts[name]}, place)
        for _ in range(min(item.count, MOST_LEVELS - stores) if row is None else 0):
            stores += 1
            counts[name] = counts.get(name, 0) + 1
            own = f"{name} {counts[name]}" if counts[name] > 1 else name
            keys = {"kind": "item", "stores": True, "uses": _energy(item)}
            owner = with_ability(owner, own, None, keys, place)
    return owner
