"""What the calculators' lists offer, and what each of those names stands for."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from textwrap import shorten
from typing import NamedTuple

from rollunder.api import pick_seed
from rollunder.engine.rules.ruleset import Ruleset, rule_names, select
from rollunder.importers.toml.surroundings import DIFFICULTY, LIGHT, WEATHER
from rollunder.model.character import Character
from rollunder.model.encounter import POSTURES, Encounter
from rollunder.model.errors import InputError
from rollunder.model.loadout import REGIONS
from rollunder.packs.catalogue import all_packs
from rollunder.simulation.setup import with_rules
from rollunder.table.storage.library import Library
from rollunder.table.storage.own_files import OwnFiles
from rollunder.tools.armies.mass_combat import Tables
from rollunder.tools.armies.strategy_wording import label
from rollunder.tools.builder.menus import menu
from rollunder.tools.builder.tables import skill_names
from rollunder.tools.builder.tables import tables as builder_tables
from rollunder.tools.threat.schema import CONDITIONS


class Choice(NamedTuple):
    value: str
    label: str
    group: str = ""


Typed = Callable[[str], list[str]]
"""Gives what another box holds, by its name: one in the same row, or else in the form."""


@dataclass
class Shelves:
    """The `Finder` of a page."""

    library: Library
    own: OwnFiles

    def fighter(self, name: str) -> Character:
        return self.library.fighter(name)

    def encounter(self, name: str, rules: list[str] | None = None) -> Encounter:
        encounter = self.library.encounter(self.library.plan(name))
        return with_rules(encounter, rule_names(rules or ()), "--rules:")

    @staticmethod
    def ruleset(names: list[str] | None) -> Ruleset:
        return select(all_packs(), rule_names(names or ()))

    @staticmethod
    def seed(given: int | None) -> int:
        return pick_seed(given)

    @cached_property
    def fighters(self) -> list[Choice]:
        return _from_library(self.library.fighter_list())

    def choices(self, shelf: str, typed: Typed) -> list[Choice]:
        """A list that depends on another box is empty while that one cannot be read."""
        with suppress(InputError):
            return [Choice(*each) for each in _SHELVES[shelf](self, typed)]
        return []


def _from_library(rows: list[dict[str, str]]) -> list[Choice]:
    """Tell apart kept files that go by one name."""
    names = [row["name"] for row in rows]
    return [
        Choice(
            row["id"],
            row["name"] + (f" ({row['id']})" if names.count(row["name"]) > 1 else ""),
            "Yours" if row.get("kept") else row.get("group") or "Bundled",
        )
        for row in rows
    ]


def _named(names: Iterable[str]) -> list[tuple[str, str]]:
    return [(name, name[:1].upper() + name[1:]) for name in dict.fromkeys(names)]


def _graded(named: dict[str, int]) -> list[tuple[str, str]]:
    return [(name, f"{words} ({named[name]:+})") for name, words in _named(named)]


def _penalties(named: dict[str, int], other: str) -> list[tuple[str, str]]:
    """Offer each penalty once, by its first name if it has one."""
    names = {value: name for name, value in reversed(named.items())}
    return [
        (names.get(value, str(value)), f"{names.get(value, other).capitalize()} ({value})")
        for value in range(-1, -11, -1)
    ]


@cache
def _rules() -> list[Choice]:
    packs = all_packs()
    found = [
        Choice(pack.name, shorten(f"{pack.name}: {pack.summary}", 80), "Add a pack")
        for pack in packs
        if not pack.always_on
    ]
    for sign, deed in (("", "add a rule"), ("-", "switch a rule off")):
        found += [
            Choice(
                sign + rule.id,
                shorten(f"{'Without ' * bool(sign)}{rule.id}: {rule.summary}", 80, placeholder="…"),
                f"{pack.name.capitalize()}: {deed}",
            )
            for pack in packs
            for rule in pack.rules
            if sign or rule.optional or not pack.always_on
        ]
    return found


def _changes(find: Shelves, typed: Typed) -> list[Choice]:
    house = [rule for name in typed("encounter") for rule in find.encounter(name).house_rules]
    return [*(Choice(each.label, each.label, "Its house rules") for each in house), *_rules()]


def _skills(find: Shelves, typed: Typed) -> list[tuple[str, str]]:
    own = [f"{name}" for each in typed("fighter") for name, _ in find.fighter(each).skills]
    attributes = ("ST", "DX", "IQ", "HT", "Will", "Per", "Vision") * bool(typed("fighter"))
    return _named([*attributes, *own, *skill_names(), *builder_tables()["techniques"]])


def _locations(find: Shelves, typed: Typed) -> list[tuple[str, str]]:
    bodies = (find.fighter(name).body for name in typed("fighter"))
    return _named(location.key for body in bodies for location in body.locations)


def _pieces(*, optional: bool) -> Callable[[Shelves, Typed], list[tuple[str, str]]]:
    return lambda find, typed: _named(
        piece.name
        for name in typed("loadout")
        for piece in find.own.loadout(name).pieces
        if piece.optional == optional
    )


@cache
def _menu(*kinds: str) -> list[tuple[str, str]]:
    rows = (row for kind in kinds for row in menu(kind))
    return [
        (e["id"], shorten(f"{e['name']}: {e['description']}", 80, placeholder="…")) for e in rows
    ]


def _lens_options(_: Shelves, typed: Typed) -> list[tuple[str, str]]:
    lenses = (builder_tables()["lenses"].get(name, {}) for name in typed("name"))
    return _named(each for lens in lenses for group in lens.get("choices", ()) for each in group)


def _tables(find: Shelves, typed: Typed) -> Tables:
    return find.own.tables("".join(typed("tables")))


_SHELVES: dict[str, Callable[[Shelves, Typed], Iterable[tuple[str, ...]]]] = {
    "fighters": lambda find, _: find.fighters,
    "encounters": lambda find, _: _from_library(find.library.encounter_list()),
    "sides": lambda find, typed: _named(
        side.name for name in typed("encounter") for side in find.encounter(name).sides
    ),
    "rules": lambda *_: _rules(),
    "changes": _changes,
    "light": lambda *_: _penalties(LIGHT, "dim"),
    "weather": lambda *_: _penalties(WEATHER, "fog or smoke"),
    "difficulties": lambda *_: _graded(DIFFICULTY),
    "postures": lambda *_: _named(POSTURES),
    "skills": _skills,
    "locations": _locations,
    "afflictions": lambda *_: _named(CONDITIONS),
    "loadouts": lambda find, _: find.own.choices("loadouts"),
    "bundled-loadouts": lambda find, _: [
        e for e in find.own.choices("loadouts") if "." not in e[0]
    ],
    "spare-pieces": _pieces(optional=True),
    "worn-pieces": _pieces(optional=False),
    "regions": lambda *_: _named(REGIONS),
    "lenses": lambda *_: _menu("lenses"),
    "lens-options": _lens_options,
    "traits": lambda *_: _menu("traits"),
    "gear": lambda *_: _menu("weapons", "armor", "equipment"),
    "armies": lambda find, _: find.own.choices("armies"),
    "tables": lambda find, _: find.own.choices("tables"),
    "elements": lambda *given: _named(_tables(*given).elements),
    "equipment": lambda *given: _named(_tables(*given).equipment),
    "troops": lambda *given: _named(_tables(*given).troops),
    "features": lambda *given: _named(_tables(*given).features),
    "classes": lambda *given: [
        (form.format(name), words.format(each.name))
        for form, words in (("{}", "{}"), ("({})", "Only against {}"))
        for name, each in _tables(*given).classes.items()
    ],
    "strategies": lambda *given: [(name, label(name)) for name in _tables(*given).strategies],
}
