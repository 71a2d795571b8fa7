"""Load whatever `rate` is given: fighters, rating files and encounters."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from pathlib import Path

from rollunder.importers import fighters
from rollunder.importers.documents import parse_document, read_document
from rollunder.importers.encounters import read_encounter_file
from rollunder.importers.fighters import load_fighter
from rollunder.importers.files import bundled, locate
from rollunder.importers.place import Place
from rollunder.importers.text import quoted
from rollunder.importers.toml.encounter import build_encounter
from rollunder.importers.toml.encounter_schema import EncounterTable
from rollunder.importers.toml.schema import validate
from rollunder.model.encounter import Encounter
from rollunder.model.errors import InputError, did_you_mean
from rollunder.model.names import key
from rollunder.tools.threat.entries import read_fighter, read_trap
from rollunder.tools.threat.prices import saved_points
from rollunder.tools.threat.riders import mounted
from rollunder.tools.threat.schema import RatingTable
from rollunder.tools.threat.subjects import Subject, Trap


@dataclass
class Roster:
    """Fighters and traps, in the order given."""

    fighters: list[Subject] = field(default_factory=list)
    traps: list[Trap] = field(default_factory=list)


def _keys(name: str) -> set[str]:
    """Return the top keys of a TOML file."""
    if key(name) in bundled("encounter"):
        return {"sides"}
    try:
        path, place = locate(name, "fighter")
    except InputError:
        if Path(name).name == name and "." not in name:
            hint = did_you_mean(name, [*bundled("fighter"), *bundled("encounter")])
            raise InputError(f"unknown fighter or encounter {quoted(name)}. {hint}") from None
        raise
    document = read_document(path, place)
    return set(map(key, document.data)) if document.kind == "toml" else set()


def is_encounter(name: str) -> bool:
    return "sides" in _keys(name)


def load_subject(name: str, relative_to: Path | None = None) -> Subject:
    """Load a fighter, with the cost of its traits if its sheet has them."""
    character = load_fighter(name, relative_to=relative_to)
    path, place = locate(name, "fighter", relative_to)
    document = read_document(path, place)
    return Subject(character, saved_points(document.data, place) if document.kind == "gcs" else {})


def read_subject(content: bytes, name: str) -> Subject:
    """Do the same from a file's content, which may name no path."""
    document, place = parse_document(content, Place(name)), Place(name)
    points = saved_points(document.data, place) if document.kind == "gcs" else {}
    return Subject(fighters.read_fighter(content, name), points)


def load_roster(names: Iterable[str]) -> Roster:
    """Load fighters and rating files. Raises `InputError`."""
    roster = Roster()
    for name in names:
        keys = _keys(name)
        if "sides" in keys:
            raise InputError(f"{name}: this is an encounter. Rate it alone.")
        if not keys & {"fighters", "traps", "fighter", "trap"}:
            roster.fighters.append(load_subject(name))
            continue
        path, place = locate(name, "fighter")
        table = validate(RatingTable, read_document(path, place).data, place)
        if not table.fighters and not table.traps:
            raise place.error("there is nothing to rate. Add [[fighters]] or [[traps]].")
        load = cache(partial(load_subject, relative_to=path.parent))
        for index, fighter in enumerate(table.fighters):
            roster.fighters.append(read_fighter(fighter, load, place / "fighters" / index))
        for index, trap in enumerate(table.traps):
            roster.traps.append(read_trap(trap, place / "traps" / index))
    return roster


def load_sides(name: str, files: Sequence[str] = ()) -> tuple[Encounter, list[list[Subject]]]:
    """Load an encounter, and each side's fighters with their counts.

    A fighter in `files` is rated in place of the members whose sheet has its name.
    """
    table, place, stem, fighter = read_encounter_file(name)
    encounter = build_encounter(table, place, stem, fighter)
    folder = locate(name, "encounter")[0].parent
    load = partial(load_subject, relative_to=folder)
    return encounter, subjects_of(table, encounter, load, _stand_ins(files, encounter))


def subjects_of(
    table: EncounterTable,
    encounter: Encounter,
    load: Callable[[str], Subject],
    stand_ins: dict[str, Subject],
) -> list[list[Subject]]:
    sides = []
    for listed, side in zip(table.sides, encounter.sides, strict=True):
        subjects: list[Subject] = []
        members = iter(side.members)
        mounts = {each.mount_of: each.character for each in side.members if each.mount_of}
        for entry in (entry for entry in listed.members if entry.count):
            member = [next(members) for _ in range(entry.count)][-1]
            character = member.character
            own = replace(load(entry.use), character=character)
            subject = stand_ins.get(key(character.name), own)
            named = replace(subject.character, name=entry.name or character.name)
            subject, mount = (
                replace(subject, character=named, count=entry.count),
                mounts.get(member.name),
            )
            subjects += [subject] if mount is None else mounted(subject, mount)
        sides.append(subjects)
    return sides


def _stand_ins(files: Sequence[str], encounter: Encounter) -> dict[str, Subject]:
    sheets = [member.character.name for side in encounter.sides for member in side.members]
    found = {}
    for file in files:
        if is_encounter(file):
            raise InputError(f"{file}: this is a second encounter. Rate one at a time.")
        roster = load_roster([file])
        if roster.traps or any(each.swarm or each.count > 1 for each in roster.fighters):
            raise InputError(
                f"{file}: an encounter has its own counts, and no traps or swarms. "
                "Rate those with --against."
            )
        for each in roster.fighters:
            name = each.character.name
            if key(name) not in map(key, sheets):
                hint = did_you_mean(name, sheets)
                raise InputError(f"{file}: the encounter has no sheet {quoted(name)}. {hint}")
            found[key(name)] = each
    return found
