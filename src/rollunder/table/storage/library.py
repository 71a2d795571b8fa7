"""The GM's own fighters, maps, gear and encounters, kept as the files that the command line reads.

A plan is an encounter file's content as plain data. Its members `use` a bundled name, or the name
of a kept file. Its map's `file` is the name of a kept map, and `libraries` are kept ones too.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cache
from pathlib import Path, PureWindowsPath
from typing import Any

from typing_extensions import override

from rollunder.importers.catalogue import bundled_catalogue
from rollunder.importers.documents import parse_document
from rollunder.importers.encounters import checked_table
from rollunder.importers.files import MAP_SUFFIXES, as_text, bundled
from rollunder.importers.following import as_plan, followed, members_of, roster
from rollunder.importers.gcs.library import read_library
from rollunder.importers.maps.reader import check_file
from rollunder.importers.place import Place
from rollunder.importers.text import quoted
from rollunder.importers.toml.amending import amended
from rollunder.importers.toml.encounter import build_encounter, encounter_table
from rollunder.importers.toml.sides import Loader
from rollunder.importers.toml.text import toml_text
from rollunder.model.encounter import Encounter
from rollunder.model.errors import InputError
from rollunder.table.storage import uploads
from rollunder.table.storage.corrections import Corrections
from rollunder.table.storage.journal import StaleError
from rollunder.table.storage.kept_fighters import KeptFighters
from rollunder.table.storage.shelf import Shelf, version_of
from rollunder.tactics.targets import FOCUSES

Plan = dict[str, Any]

PLAN = Place("the encounter")


def libraries_of(plan: Plan) -> list[str]:
    return [name for member in members_of(plan) for name in member.get("libraries", ())]


def map_file(plan: Plan) -> str:
    return str(plan.get("map", {}).get("file", ""))


def tidy(data: Plan) -> Plan:
    """Check a plan's keys, and spell it the one way that the page expects."""
    return as_plan(encounter_table(data, PLAN))


def read_plan(content: bytes, place: Place) -> Plan:
    return as_plan(checked_table(parse_document(content, place), place))


def written(plan: Plan, like: bytes = b"") -> bytes:
    """Write a tidy plan, with the comments and the layout of the file that it is `like`."""
    try:
        content = toml_text(plan).encode()
        if not like:
            return content
        return amended(as_text(like), plan, lambda text: read_plan(text.encode(), PLAN)).encode()
    except UnicodeEncodeError as error:
        line = error.object[: error.end].rpartition("\n")[2].strip()
        raise PLAN.error(f"{quoted(line)} ends in half a character. Type it again.") from None


class Library(KeptFighters):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self.encounters = Shelf(folder / "encounters")
        self.maps = Shelf(folder / "maps")
        self.equipment = Shelf(folder / "equipment")

    def _kept_plans(self) -> Iterator[tuple[str, Plan]]:
        for name in self.encounters.files():
            with suppress(InputError):
                yield name, self.plan(name)

    def users(self, name: str) -> list[dict[str, str]]:
        """List the kept encounters that use a kept fighter, map or equipment library."""
        return [
            {"id": kept, "name": plan.get("name", kept)}
            for kept, plan in self._kept_plans()
            if name
            in (map_file(plan), *libraries_of(plan), *(each["use"] for each in members_of(plan)))
        ]

    def name_of(self, use: str) -> str:
        try:
            return self.fighter(use).name
        except InputError:
            return use

    @contextmanager
    def _following(self, use: str) -> Iterator[None]:
        """Have kept encounters follow a fighter that the block renames."""
        old = self.name_of(use)
        yield
        if self.name_of(use) == old:
            return
        for name in (each["id"] for each in self.users(use)):
            plan = self.plan(name)
            if (renamed := self.with_new_names(plan, {use: old})) != plan:
                self.keep(renamed, name)

    def with_new_names(self, plan: Plan, old: Mapping[str, str]) -> Plan:
        """Return a tidy plan as it should read now that some sheets have lost their `old` names."""
        now = cache(self.name_of)
        before = roster(plan, lambda use: old.get(use) or now(use))
        return followed(plan, before, roster(plan, now), FOCUSES)

    @override
    def correct(self, name: str, corrections: Corrections, seen: str | None = None) -> None:
        with self._following(name):
            super().correct(name, corrections, seen)

    @override
    def renew(self, name: str, content: bytes, seen: str | None = None) -> None:
        with self._following(name):
            super().renew(name, content, seen)

    def supersede(self, older: str, newer: str) -> None:
        """Put one kept sheet in the place of another, so that kept encounters use it."""
        if older == newer:
            return
        self.renew(older, self.fighters.read(newer))
        self.fighters.note_origins(older, self.fighters.origins(newer) or [])
        if not self.users(newer) and not self.corrections(newer):
            self.fighters.delete(newer)

    # Maps.

    def add_map(self, content: bytes, file_name: str) -> str:
        """Keep a map file just as it is, once it has proved readable. Return its name."""
        given = uploads.given_path(file_name)
        check_file(content, Place(given.name or "the map"))
        suffix = given.suffix.lower() if given.suffix.lower() in MAP_SUFFIXES else ".json"
        name = self.maps.add(given.stem or "map", suffix, content)
        self.maps.note_origins(name, [str(given)])
        return name

    def find_map(self, name: str) -> tuple[Path, Place]:
        if name not in (files := self.maps.files()):
            raise InputError(f"there is no map {quoted(name)} here. Add its file first.")
        return files[name], Place(name)

    # Equipment libraries.

    def add_equipment(self, content: bytes, file_name: str) -> str:
        """Keep a library just as it is, once it has proved readable. Return its name."""
        given = uploads.given_path(file_name)
        place = Place(given.name or "the library")
        read_library(parse_document(content, place), place)
        name = self.equipment.add(given.stem or "equipment", ".eqp", content)
        self.equipment.note_origins(name, [str(given)])
        return name

    def with_equipment(self, place: Place) -> Place:
        return replace(place, libraries=self.equipment.files())

    def _match_equipment(self, plan: Plan, chosen: Mapping[str, str]) -> None:
        """A path in doubt stays a path, which is never opened, for the GM to mend in the editor."""
        kept = {name: self.equipment.origins(name) for name in self.equipment.files()}
        found = {**uploads.match(libraries_of(plan), kept)[0], **chosen}
        for member in members_of(plan):
            for index, path in enumerate(member.get("libraries", ())):
                member["libraries"][index] = found.get(path, f"./{path}" if path in kept else path)

    # Encounters.

    def plan(self, name: str) -> Plan:
        return self.versioned_plan(name)[0]

    def versioned_plan(self, name: str) -> tuple[Plan, str]:
        files = bundled("encounter")
        content = files[name].read_bytes() if name in files else self.encounters.read(name)
        return read_plan(content, Place(name)), version_of(content)

    def encounter(self, plan: Plan, load: Loader | None = None) -> Encounter:
        table, load = encounter_table(plan, PLAN), load or cache(self.fighter)
        return build_encounter(
            table, self.with_equipment(PLAN), "An encounter", load, self.find_map
        )

    def as_typed(self, name: str | None) -> bytes:
        """Return a kept encounter's file, or nothing if there is none or it is not text."""
        with suppress(InputError):
            return as_text(self.encounters.read(name or "")).encode()
        return b""

    def keep(
        self, plan: Plan, name: str | None = None, seen: str | None = None, like: bytes = b""
    ) -> str:
        """Keep a plan, in place of `name` if that is given. It need not be ready to fight.

        It has the comments of the file that it replaces, or else of the one that it is `like`.
        Raises `StaleError` if that file is no longer at the version `seen`.
        """
        plan = tidy(plan)
        content = written(plan, self.as_typed(name) or like)
        if name is None:
            return self.encounters.add(plan.get("name", "encounter"), ".toml", content)
        if seen not in (None, version_of(self.encounters.read(name))):
            raise StaleError(f"{name} has been changed since you opened it, so it was not saved.")
        self.encounters.replace(name, content)
        return name

    def add_encounter(
        self, content: bytes, file_name: str, chosen: Mapping[str, str] | None = None
    ) -> str:
        """Keep an encounter file. A path in it gets the sheet `chosen`, or else uploaded, for it.

        Raises `WhichSheetError` rather than guess. What else is amiss is mended in the editor.
        """
        given, chosen = uploads.given_path(file_name), chosen or {}
        plan: Plan = {"name": given.stem or "An encounter"} | read_plan(content, Place(given.name))
        # With no suffix it is a bundled name, or a slip in one.
        own = [each for each in members_of(plan) if PureWindowsPath(each["use"]).suffix]
        found, doubts = uploads.match((each["use"] for each in own), self.origins())
        if map_path := map_file(plan):
            kept = {name: self.maps.origins(name) for name in self.maps.files()}
            its_file, its_doubt = uploads.match([map_path], kept)
            found, doubts = found | its_file, doubts | its_doubt
        if doubts := {path: likely for path, likely in doubts.items() if path not in chosen}:
            raise uploads.WhichSheetError(doubts, self.entry, map_path)
        if map_path:
            plan["map"]["file"] = {**found, **chosen}[map_path]
        for member in own:
            member["use"] = {**found, **chosen}[member["use"]]
        self._match_equipment(plan, chosen)
        return self.keep(plan, like=content)

    def encounter_list(self) -> list[dict[str, Any]]:
        kept = []
        for name in self.encounters.files():
            try:
                plan = self.plan(name)
                sides = [side.get("name", "a side") for side in plan.get("sides", ())]
                about = {"name": plan.get("name", name), "description": " against ".join(sides)}
            except InputError as error:
                about = {"name": name, "description": str(error)}
            kept.append({"id": name, "kept": True, **about})
        return [*kept, *map(dict, bundled_catalogue()["encounters"])]
