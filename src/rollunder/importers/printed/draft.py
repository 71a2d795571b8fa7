"""A fighter as another format prints it, gathered in the keys of a character file.

A bad attribute stops the import. A bad attack, skill or trait is left out and listed, since the
rest of the fighter is still of use.
"""

import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import Any

from rollunder.importers import limits
from rollunder.importers.place import Place
from rollunder.importers.printed.protection import (
    Protection,
    armor_layers,
    location_key,
    read_protection,
)
from rollunder.importers.printed.weapons import usual_shots
from rollunder.importers.special import read_attack
from rollunder.importers.spells import SheetItem, SheetSpell, is_known_item, with_items, with_spells
from rollunder.importers.tags import limb_tag, noted_tags
from rollunder.importers.text import abridged, clean, plain, quoted, short_name, without_codes
from rollunder.importers.toml.armor import with_dr_line
from rollunder.importers.toml.attacks import build_attack
from rollunder.importers.toml.character import read_character
from rollunder.importers.toml.character_schema import AttackTable
from rollunder.importers.toml.schema import validate
from rollunder.importers.traits import changes_figures, merged, read_trait
from rollunder.model.attack import Attack
from rollunder.model.bearing import is_fighting_gear
from rollunder.model.character import Character, Trait
from rollunder.model.errors import InputError
from rollunder.model.names import family, key
from rollunder.model.special import PLAIN

Row = dict[str, Any]

_OPTIONAL = ("st", "reach", "parry", "acc", "rof", "shots", "rcl", "bulk", "weight", "min_range")
_TECH_LEVEL = re.compile(r"/ ?TL ?[\d^]*", re.IGNORECASE)
_EFFECT = re.compile(
    r"\b(?:cone|cyclic|poison|venom|resist|paraly|afflict|binding|recharge|area|constrict|drain|"
    r"follow-? ?up|linked|aura|melee attack|side effect|explosion)|\+ [a-z]",
    re.IGNORECASE,
)
_NONE = re.compile(r"-+|n/?a|none|no", re.IGNORECASE)
_NOWHERE = Place("")
_LEAST_PARRY = 4
"""A weapon table's column takes a lower figure for a modifier."""


def short(text: str) -> str:
    return clean(without_codes(text[: 10 * limits.TEXT])[: limits.TEXT])


def whole(text: object) -> int | None:
    """Return the whole number that a figure such as "-4*", "1,200" or "12 (14)" starts with."""
    found = re.match(r" ?([+-]?\d{1,12}(?:[.,']\d{3}(?!\d)){0,3})", plain(short(str(text))))
    return int(re.sub(r"[.,']", "", found[1])) if found else None


def is_none(text: str) -> bool:
    """Tell whether a figure is a dash or the like."""
    return bool(_NONE.fullmatch(plain(text)))


def skill_name(text: str) -> str:
    return clean(_TECH_LEVEL.sub("", text))


@dataclass
class Draft:
    """Figures, traits and skills are given first, since each attack is worked out from them."""

    place: Place
    figures: Row = field(default_factory=dict)
    """The top-level keys of a character file. None stands for a figure that is not given."""
    traits: list[Trait] = field(default_factory=list)
    skills: dict[str, int] = field(default_factory=dict)
    spells: dict[str, SheetSpell] = field(default_factory=dict)
    items: list[SheetItem] = field(default_factory=list)
    attacks: list[Row] = field(default_factory=list)
    protection: dict[str, Protection] | None = None
    """All the DR at each location key, but the skull's own. None leaves it to the traits."""
    notes: list[str] = field(default_factory=list)
    offered: int = 0
    """How many attacks were given, of use or not."""

    def name(self, text: str, what: str) -> str:
        """Return a name, or refuse one that is over the limit."""
        with self.place.blamed():
            return short_name(clean(text), f"the name of {what}")

    def add_trait(self, name: str, level: int | None = None, details: Sequence[str] = ()) -> None:
        """Add a trait. `details` are its modifiers and notes, which may name its variety."""
        name = clean(name)
        if len(name) > limits.TEXT:  # A long list of modifiers is no part of the name.
            name, _, modifiers = name.partition("(")
            details = [*details, *re.split(r"[;()]", modifiers)[: limits.NESTING]]
        name = abridged(clean(name))
        if level is not None and level < 0:  # Status -2
            name, level = f"{name} {level}", None
        try:
            self.traits += read_trait(name, level, details) if key(name) else []
        except InputError as error:
            self.notes.append(f"{name}: {error}")
        self._count(len(self.traits), "traits")

    def add_skill(self, name: str, level: int | None) -> None:
        name = self.name(skill_name(name), "a skill")
        if level is None or level <= 0 or not re.search(r"[^\W_]", name):
            return
        if level > limits.LEVEL:
            self.ignore(name, f"its level of {level:,}, which is over {limits.LEVEL:,}")
            return
        name = next((each for each in self.skills if each.casefold() == name.casefold()), name)
        self.skills[name] = max(level, self.skills.get(name, 0))
        self._count(len(self.skills), "skills")

    def add_spell(self, name: str, level: int | None, **columns: str) -> None:
        """Add a spell, with any of the columns of a `SheetSpell`."""
        name = self.name(name, "a spell")
        self.spells[name] = SheetSpell(name, level or 0, **columns)
        self._count(len(self.spells), "spells")

    def add_attack(self, row: Row, remarks: Sequence[str] = (), notes: str = "") -> Row | None:
        """Add a row of attack keys, with the modifiers or notes that may make it special.

        `notes` describe the gear, and give only a fuse or a Malf. Return the row as it is kept, or
        None if it is left out.
        """
        self.offered += 1
        self._count(self.offered, "attacks")
        row = {name: value for name, value in row.items() if value not in (None, "", "-", [])}
        row["name"] = self.name(row.get("name", ""), "an attack") or "Attack"
        if "usage" in row:
            row["usage"] = self.name(row["usage"], "an attack's mode")
        if "range" in row and "shots" not in row and (shots := usual_shots(_label(row))):
            row |= {"shots": shots} if row.get("hands") != 0 else {}
        bare = family(row["name"]) in ("natural-attacks", "brawling", "karate", "boxing")
        if bare and limb_tag(row.get("usage", "")):
            row["name"] = row.pop("usage")
        if "range" in row and (noted := noted_tags("; ".join([*remarks, notes]))):
            row["tags"] = sorted({*row.get("tags", ()), *noted})
        kept = self._usable(self._with_effects(row, remarks))
        self.attacks += filter(None, [kept])
        return kept

    def add_gear(self, name: str, count: int = 1) -> bool:
        """List an item that is neither weapon nor armor if it is used in a fight, and say if so."""
        if is_known_item(item := SheetItem(short(clean(name)), count)):
            self.items.append(item)
            return True
        used = is_fighting_gear(short(name))
        if used:
            self.notes.append(f"{self.name(name, 'an item')}: no rule uses this item")
        return used

    def read_dr(self, where: str, text: str) -> Protection:
        if text and not re.search(r"\d", text) and not is_none(text):
            self.ignore(where, f"its DR of {quoted(text)}")
        return read_protection(text)

    def protect(self, where: str, found: Protection, location: str = "") -> None:
        """Give a sheet's total DR to a location. One that is given twice keeps the first."""
        location = location or location_key(where)
        self.protection = self.protection or {}
        kept = self.protection.setdefault(location, found.beyond_bone(location))
        if kept.dr != found.beyond_bone(location).dr:
            self.ignore(where, f"its DR of {found.dr}, since every {location} has the first one's")

    def leave_out(self, label: str, reason: str) -> None:
        self.notes.append(f"{label}: left out, since {reason}")

    def ignore(self, label: str, what: str) -> None:
        self.notes.append(f"{label}: ignores {what}")

    def set_body(self, plan: str) -> None:
        name = short(plan).lower()
        self.figures["body"] = "quadruped" if "quadruped" in name else "humanoid"
        if name not in ("", "humanoid", "humanoid expanded", "quadruped"):
            self.notes.append(f"Body plan {quoted(plan)}: hit as a {self.figures['body']}")

    def _count(self, entries: int, what: str) -> None:
        if entries > limits.ENTRIES:
            raise self.place.error(f"a fighter may have at most {limits.ENTRIES:,} {what}.")

    @cached_property
    def wielder(self) -> Character:
        """The fighter without its attacks, as it stood when first asked for."""
        return read_character(self._table(), self.place, printed=True)

    def built(self, row: Row) -> Attack:
        """Work out a row. Raises `InputError`, though never for one that was kept."""
        return build_attack(validate(AttackTable, row, _NOWHERE), self.wielder, None, _NOWHERE)

    def parry_by_skill(self, row: Row) -> int | None:
        """Return the Parry that a block would print for a row, or None if it cannot parry."""
        score = self.built(row).parry
        return None if score is None else score + min(1, self.wielder.trait("Combat Reflexes"))

    def share_parry(self, printed: int, rows: Sequence[Row], marks: str = "") -> bool:
        """Give one printed Parry to some attacks, and say whether any could take it.

        It is that of the best. The others parry by their own skill and the same bonus, and
        never better than is printed. Its `marks`, U or F, go to the best if that is held.
        """
        own = [(row, score) for row in rows if (score := self.parry_by_skill(row)) is not None]
        best = max((score for _, score in own), default=0)
        for row, score in own:
            given = f"{row.get('parry', '')}{marks * (score == best and self.built(row).hands > 0)}"
            kept = "".join(mark for mark in "UF" if mark in given.upper())
            row["parry"] = (
                f"{max(_LEAST_PARRY, min(printed, score + max(0, printed - best)))}{kept}"
            )
        return bool(own)

    def add_kicking(self) -> None:
        """Add the kick that a Kicking technique gives, where no attack is a kick."""
        level = self.wielder.skill("Kicking")
        if level and not any(limb_tag(row["name"]) == "kick" for row in self.attacks):
            self.add_attack({"name": "Kick", "level": level, "damage": "thr cr"})

    def finish(self) -> Character:
        table = self._table() | {"attacks": _best_of_each(self.attacks)}
        character = read_character(table, self.place, printed=True)
        if self.protection is not None:
            with (self.place / "dr").blamed():
                character = with_dr_line(character, armor_layers(self.protection, character.body))
        character = with_spells(character, self.spells.values(), self.place)
        character = with_items(character, self.items, self.place)
        notes = dict.fromkeys([*map(clean, self.notes), *character.unsupported])
        return replace(character, unsupported=tuple(notes))

    def _table(self) -> Row:
        given = {name: value for name, value in self.figures.items() if value is not None}
        # These fill in the figures that are not given. The others are read already.
        figured = [str(each) for each in self.traits if changes_figures(each.name)]
        fixed = [
            asdict(each) | {"name": short(each.name)}
            for each in merged(self.traits)
            if not changes_figures(each.name)
        ]
        return given | {"traits": figured, "fixed_traits": fixed, "skills": self.skills}

    def _with_effects(self, row: Row, remarks: Sequence[str]) -> Row:
        """Return the row with the keys for any follow-up, affliction, cone or spell."""
        spell = (
            self.spells[row["name"]].level if row["name"] in self.spells and "range" in row else 0
        )
        dice = {"thrust": self.wielder.thrust, "swing": self.wielder.swing}
        try:
            found = read_attack(row.get("damage", ""), remarks, spell=spell, **dice)
        except InputError:
            return row
        # What is left of the damage itself always matters.
        if lost := [each for each in found.unread if each not in remarks or _EFFECT.search(each)]:
            self.ignore(_label(row), f'"{short("; ".join(lost))}"')
        if found.special == PLAIN and list(found.unread) == list(remarks):
            return row
        extras = {n: v for n, v in vars(found.special).items() if v != getattr(PLAIN, n)}
        if found.special.follow_up is not None:
            extras["follow_up"] = str(found.special.follow_up)
        if found.damage is not None:
            # "thr" stays in the figure, since skill and Weapon Master may yet add to it.
            base = found.damage.base
            own = dice["thrust" if base == "thr" else "swing"]
            more = (found.damage.dice - own[0], found.damage.adds - own[1])
            roll = f"{base}{more[0]:+d}d{more[1]:+d}"
            extras["damage"] = found.damage.written_from(roll) if base else str(found.damage)
        return {name: value for name, value in row.items() if name != "damage"} | extras

    def _usable(self, row: Row) -> Row | None:
        """Return the row without the columns that cannot be read, or None if it is of no use."""
        if not self._fault(row):
            return row
        kept = {name: value for name, value in row.items() if name not in _OPTIONAL}
        if fault := self._fault(kept):
            self.leave_out(_label(row), fault)
            return None
        for name in (each for each in _OPTIONAL if each in row):
            if self._fault(kept | {name: row[name]}):
                self.ignore(_label(row), f"its {name} of {quoted(row[name])}")
            else:
                kept[name] = row[name]
        return kept

    def _fault(self, row: Row) -> str:
        """Return why a row makes no attack, without the advice that is meant for a TOML file."""
        try:
            self.built(row)
        except InputError as error:
            column, _, reason = str(error).partition(": ")
            if reason.startswith("give the attack a level") or column == "skill":
                return "it has no skill level"
            if column == "damage" and "damage" not in row:
                return "it has no damage"
            if column == "damage" and "must be" not in reason:
                return f"its damage {quoted(row['damage'])} is no roll with a type"
            return f"its {column} cannot be used: {reason.partition('. ')[0].rstrip('.')}"
        return ""


def _label(row: Row) -> str:
    return f"{row['name']} ({short(row['usage'])})" if "usage" in row else str(row["name"])


def _best_of_each(rows: list[Row]) -> list[Row]:
    """Keep one of a punch that is listed under DX and again under Brawling."""
    best: dict[object, Row] = {}
    for index, row in enumerate(rows):
        same = row["name"].lower() if row["name"].lower() in ("punch", "kick", "bite") else index
        slot = (same, row.get("usage"))
        if slot not in best or row.get("level", 0) >= best[slot].get("level", 0):
            best[slot] = row
    return list(best.values())
