"""The sides of an encounter: who is on them, what they are called and where they stand."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from typing import Any

from rollunder.importers import limits
from rollunder.importers.place import Place
from rollunder.importers.text import quoted
from rollunder.importers.toml.abilities import with_abilities
from rollunder.importers.toml.encounter_schema import MemberTable, SideTable
from rollunder.importers.toml.lasting import read_lasting
from rollunder.importers.toml.layout import Front, fronts
from rollunder.importers.toml.outfit import with_gear, with_traits
from rollunder.importers.toml.suit import with_suit
from rollunder.model.character import Character
from rollunder.model.encounter import Member, Side
from rollunder.model.names import key

Loader = Callable[[str], Character]


@dataclass(frozen=True)
class Entry:
    """One entry of a side's `members`, with its fighter loaded and equipped."""

    table: MemberTable
    character: Character
    place: Place

    @property
    def name(self) -> str:
        return self.table.name or self.character.name


def build_sides(
    tables: list[SideTable], distance: float, load: Loader, place: Place
) -> tuple[tuple[Side, ...], dict[str, Entry]]:
    """Return the sides, and the entry that each member came from, by the member's name."""
    side_names = _check(tables, place)
    rosters = [
        [
            read_entry(member, load, place / s / "members" / m)
            for m, member in enumerate(side.members)
        ]
        for s, side in enumerate(tables)
    ]
    rosters = [[entry for entry in roster for _ in range(entry.table.count)] for roster in rosters]
    everyone = [entry for roster in rosters for entry in roster]
    origins = dict(zip(unique([entry.name for entry in everyone]), everyone, strict=True))
    names = iter(origins)
    sides = tuple(
        Side(
            name=name,
            members=tuple(_members(table, roster, front, names)),
            surprised=True if table.surprised == "partial" else table.surprised,
            fright=table.fright,
            approach="sneak" if table.approach == "sneak" else "ambush" if table.approach else "",
            approach_modifier=table.difficulty,
            helped_by=table.helped_by,
            fallen="kill" if table.fallen == "kill" else "spare" if table.fallen else "",
            plan=table.plan,
            **_goal(table),
        )
        for name, table, roster, front in zip(
            side_names, tables, rosters, fronts(len(tables), distance), strict=True
        )
    )
    return sides, origins


def _goal(table: SideTable) -> dict[str, Any]:
    if isinstance(table.goal, str):
        return {"goal": table.goal}
    [(goal, number)] = table.goal.model_dump(exclude_none=True).items()
    return {"goal": goal, goal: number}


def _check(tables: list[SideTable], place: Place) -> list[str]:
    """Refuse sides that cannot fight, before any file is opened. Return their names."""
    names: dict[str, str] = {}
    total = 0
    for index, side in enumerate(tables):
        name = side.name or f"Side {index + 1}"
        if key(name) in names:
            raise (place / index / "name").error(
                f"two sides are called {quoted(name)}. Rename one."
            )
        names[key(name)] = name
        size = sum(member.count for member in side.members)
        if not size:
            raise (place / index / "members").error(
                f'the side {quoted(name)} is empty. Add a fighter: members = ["slow-zombie"].'
            )
        if _goal(side).get("escape", 0) > size:
            raise (place / index / "goal").error(f"the side has only {size:,} who could escape.")
        total += size + sum(member.count for member in side.members if member.mount)
    if len(tables) < 2:
        raise place.error("a fight needs at least two [[sides]], each with a name and members.")
    if total > limits.FIGHTERS:
        raise place.error(f"{total:,} fighters is over the limit of {limits.FIGHTERS:,}.")
    return list(names.values())


def outgrows_its_sheet(character: Character) -> bool:
    """A rule raises the HP of the zombified, so a file may leave them more than the sheet has."""
    return character.trait("Zombified") > 0


def read_entry(table: MemberTable, load: Loader, place: Place) -> Entry:
    with place.blamed():
        character = load(table.use)
    traits = [*table.traits, *(["Zombified"] if table.zombified else [])]
    character = with_gear(with_traits(character, traits, place / "traits"), table, place)
    character = with_abilities(character, table, place)
    if table.suit is not None:
        character = with_suit(character, table.suit, place / "suit")
    for name, left, full in (("hp", table.hp, character.hp), ("fp", table.fp, character.fp)):
        if left is not None and left > full and not outgrows_its_sheet(character):
            raise (place / name).error(
                f"this is what {character.name} has left, so it is at most {full}. "
                "Raise the maximum in a character file."
            )
    return Entry(table, character, place)


def unique(names: list[str]) -> Iterator[str]:
    """Number the names that occur more than once, passing over any that are taken."""
    uses = Counter(map(key, names))
    numbers = {name: count(1) for name in uses}
    for name in names:
        numbered = (f"{name} {number}" for number in numbers[key(name)])
        yield name if uses[key(name)] == 1 else next(n for n in numbered if key(n) not in uses)


def _members(
    side: SideTable, roster: list[Entry], front: Front, names: Iterator[str]
) -> Iterator[Member]:
    ranks = iter(front.ranks(sum(table.count for table in side.members if table.at is None)))
    placed = (
        spot for t in side.members if t.at and t.count for spot in front.beside(t.at, t.count)
    )
    for entry in roster:
        table = entry.table
        yield Member(
            name=next(names),
            character=entry.character,
            at=next(ranks if table.at is None else placed),
            facing=table.facing,
            elevation=table.height,
            posture=table.posture,
            ready=table.ready,
            arrives=table.arrives,
            tactic=table.tactic,
            morale=table.morale,
            focus=table.focus,
            lasting=read_lasting(table, entry.place),
            in_ranks=table.at is None,
        )
