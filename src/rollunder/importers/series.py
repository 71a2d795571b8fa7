"""Several encounters, each with the first one's first side in place of its own."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from rollunder.importers import moving
from rollunder.importers.encounters import read_encounter_file
from rollunder.importers.maps.reader import Finder
from rollunder.importers.place import Place
from rollunder.importers.toml.encounter import build_encounter
from rollunder.importers.toml.encounter_schema import EncounterTable, MemberTable
from rollunder.importers.toml.sides import Loader
from rollunder.model.character import Character
from rollunder.model.encounter import Encounter
from rollunder.model.lasting import FRESH
from rollunder.model.names import key

_OF_THE_PARTY = "\0"
"""Goes before the name of a fighter that is the first file's to find."""
_WHERE = ("at", "facing", "height", "posture", "ready", "arrives", "cover")
"""What an encounter says of a member's start, which the next one need not share."""


def _identity(member: MemberTable) -> tuple[str, int]:
    return key(member.name or member.use), member.count


def _restarted(member: MemberTable, own: list[MemberTable]) -> MemberTable:
    """Start a member as a later encounter starts its namesake, or else with the rest."""
    same = next((e for e in own if _identity(e) == _identity(member)), MemberTable(use=member.use))
    return member.model_copy(update={name: getattr(same, name) for name in _WHERE})


def _party_in(folder: Path | None, first: EncounterTable, home: Path | None) -> list[MemberTable]:
    """Return the first file's party as a file in another folder would list it."""
    from_there = moving.between(home, folder)

    def rename(name: str, kind: str) -> str:
        return _OF_THE_PARTY + name if kind == "fighter" else from_there(name, kind)

    return [moving.moved(each, rename) for each in first.sides[0].members]


def _foes(encounter: Encounter) -> set[str]:
    """Return every name by which a `focus` could mean a foe of the party."""
    foes = (each for side in encounter.sides[1:] for each in side.members)
    return {key(name) for each in foes for name in (each.name, each.character.name)}


def load_series(names: Sequence[str]) -> tuple[Encounter, ...]:
    """Load encounters to be fought in turn. Raises `InputError`."""
    return series_of([read_encounter_file(name) for name in names])


def series_of(
    files: Sequence[tuple[EncounterTable, Place, str, Loader]], find_map: Finder | None = None
) -> tuple[Encounter, ...]:
    """Build a series from each file's tables, place, name and loader."""
    first, first_place, _, load_party = files[0]
    found = [build_encounter(*files[0], find_map)]
    for own_table, place, stem, load_own in files[1:]:
        table = own_table
        if table.sides:
            listed = _party_in(place.folder, first, first_place.folder)
            members = [_restarted(each, table.sides[0].members) for each in listed]
            keys = {"members": members, "name": found[0].sides[0].name}
            table = table.model_copy(
                update={"sides": [table.sides[0].model_copy(update=keys), *table.sides[1:]]}
            )

        def load(use: str, own: Loader = load_own) -> Character:
            return load_party(use[1:]) if use.startswith(_OF_THE_PARTY) else own(use)

        encounter = build_encounter(table, place, stem, load, find_map)
        party, *foes = encounter.sides
        gone = _foes(found[0]) - _foes(encounter)
        fresh = tuple(
            replace(each, lasting=FRESH, focus="" if key(each.focus) in gone else each.focus)
            for each in party.members
        )
        found.append(replace(encounter, sides=(replace(party, members=fresh), *foes)))
    return tuple(found)
