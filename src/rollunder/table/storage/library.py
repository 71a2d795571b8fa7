"""The GM's own fighters, maps and encounters, kept as the files that the command line reads.

A plan is an encounter file's content as plain data. Its members `use` a bundled name, or the name
of a kept file. Its map's `file` is the name of a kept map.
"""

import hashlib
import io
import zipfile
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path, PureWindowsPath
from typing import Any

import tomli_w

from rollunder.importers.catalogue import bundled_catalogue
from rollunder.importers.documents import parse_document
from rollunder.importers.encounters import checked_table
from rollunder.importers.fighters import read_fighter
from rollunder.importers.files import MAP_SUFFIXES, SUFFIXES, bundled
from rollunder.importers.maps.reader import check_file
from rollunder.importers.place import Place
from rollunder.importers.text import clean, quoted
from rollunder.importers.toml.encounter import build_encounter, encounter_table
from rollunder.importers.toml.encounter_schema import EncounterTable
from rollunder.model.character import Character
from rollunder.model.encounter import Encounter
from rollunder.model.errors import InputError
from rollunder.model.names import key
from rollunder.table.storage import uploads
from rollunder.table.storage.journal import StaleError
from rollunder.table.storage.shelf import Shelf, slug

Plan = dict[str, Any]

_PLAN = Place("the encounter")
_parsed = lru_cache(256)(read_fighter)


def _members(plan: Plan) -> list[dict[str, Any]]:
    """List the tables that name a fighter: each member's, and then each mount's."""
    members = [member for side in plan.get("sides", ()) for member in side.get("members", ())]
    return members + [each["mount"] for each in members if isinstance(each.get("mount"), dict)]


def _map_file(plan: Plan) -> str:
    return str(plan.get("map", {}).get("file", ""))


def _as_plan(table: EncounterTable) -> Plan:
    return table.model_dump(mode="json", exclude_unset=True, exclude_none=True)


def tidy(data: Plan, place: Place = _PLAN) -> Plan:
    """Check a plan's keys, and spell it the one way that the page expects."""
    return _as_plan(encounter_table(data, place))


def _written(plan: Plan) -> bytes:
    try:
        return tomli_w.dumps(plan, multiline_strings="map" in plan).encode()
    except UnicodeEncodeError as error:
        line = error.object[: error.end].rpartition("\n")[2].strip()
        raise _PLAN.error(f"{quoted(line)} ends in half a character. Type it again.") from None


def _figures(character: Character) -> str:
    return f"ST {character.st}, DX {character.dx}, HT {character.ht}, {character.hp} HP"


def version_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


class Library:
    def __init__(self, folder: Path) -> None:
        self.fighters = Shelf(folder / "fighters")
        self.encounters = Shelf(folder / "encounters")
        self.maps = Shelf(folder / "maps")

    # Fighters.

    def sheet(self, use: str) -> bytes:
        if key(use) in (files := bundled("fighter")):
            return files[key(use)].read_bytes()
        if use not in self.fighters.files():
            raise InputError(f"there is no fighter {quoted(use)} here. Add its sheet first.")
        return self.fighters.read(use)

    def fighter(self, use: str) -> Character:
        return _parsed(self.sheet(use), use)

    def add_fighter(self, content: bytes, file_name: str) -> str:
        """Keep a sheet just as it is, once it has proved readable. Return what to `use`."""
        given = PureWindowsPath(clean(file_name[-200:]))
        character = read_fighter(content, given.name or "the stat block")
        suffix = given.suffix.lower() if given.suffix.lower() in SUFFIXES else ".txt"
        origins = [str(given)] if given.name else []
        return self._shelve(given.stem or character.name, suffix, content, origins)

    def add_made(self, name: str, text: str) -> str:
        """Keep a character file that we wrote. It is never taken for an upload."""
        return self._shelve(name, ".toml", text.encode(), [])

    def _shelve(self, title: str, suffix: str, content: bytes, origins: list[str]) -> str:
        before = self.fighters.files()
        name = self.fighters.add(title, suffix, content)
        if origins or name not in before:
            earlier = self.fighters.origins(name) if name in before else None
            self.fighters.note_origins(name, [*(earlier or ()), *origins])
        return name

    def _origins(self) -> uploads.Origins:
        return {name: self.fighters.origins(name) for name in self.fighters.files()}

    def older_sheet(self, name: str, file_name: str) -> str | None:
        """Return the one other kept sheet of the same file and character, if there is one."""
        others = {kept: names for kept, names in self._origins().items() if kept != name}
        older = uploads.match([file_name], others)[0].get(file_name) if file_name else None
        is_same = older and self._entry(older)["name"] == self.fighter(name).name
        return older if is_same else None

    def supersede(self, older: str, newer: str) -> None:
        """Put one kept sheet in the place of another, so that kept encounters use it."""
        if older != newer:
            self.fighters.replace(older, self.fighters.read(newer))
            self.fighters.delete(newer)

    def _entry(self, name: str) -> dict[str, Any]:
        try:
            character = self.fighter(name)
            about = {"name": character.name, "description": f"{_figures(character)} ({name})"}
        except InputError as error:
            about = {"name": name, "description": str(error)}
        return {"id": name, "group": "Yours", "kept": True, **about}

    def fighter_list(self) -> list[dict[str, Any]]:
        kept = map(self._entry, self.fighters.files())
        return [*kept, *map(dict, bundled_catalogue()["fighters"])]

    # Maps.

    def add_map(self, content: bytes, file_name: str) -> str:
        """Keep a map file just as it is, once it has proved readable. Return its name."""
        given = PureWindowsPath(clean(file_name[-200:]))
        check_file(content, Place(given.name or "the map"))
        suffix = given.suffix.lower() if given.suffix.lower() in MAP_SUFFIXES else ".json"
        name = self.maps.add(given.stem or "map", suffix, content)
        self.maps.note_origins(name, [*(self.maps.origins(name) or ()), str(given)])
        return name

    def _find_map(self, name: str) -> tuple[Path, Place]:
        if name not in (files := self.maps.files()):
            raise InputError(f"there is no map {quoted(name)} here. Add its file first.")
        return files[name], Place(name)

    # Encounters.

    def plan(self, name: str) -> Plan:
        return self.versioned_plan(name)[0]

    def versioned_plan(self, name: str) -> tuple[Plan, str]:
        files = bundled("encounter")
        content = files[name].read_bytes() if name in files else self.encounters.read(name)
        table = checked_table(parse_document(content, Place(name)), Place(name))
        return _as_plan(table), version_of(content)

    def encounter(self, plan: Plan) -> Encounter:
        table = encounter_table(plan, _PLAN)
        return build_encounter(table, _PLAN, "An encounter", cache(self.fighter), self._find_map)

    def keep(self, plan: Plan, name: str | None = None, seen: str | None = None) -> str:
        """Keep a plan, in place of `name` if that is given. It need not be ready to fight.

        Raises `StaleError` if that file is no longer at the version `seen`.
        """
        plan = tidy(plan)
        content = _written(plan)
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

        Raises `WhichSheetError` rather than guess.
        """
        given, chosen = PureWindowsPath(file_name[-200:]), chosen or {}
        place = Place(given.name)
        table = checked_table(parse_document(content, place), place)
        plan: Plan = {"name": given.stem or "An encounter"} | _as_plan(table)
        # With no suffix it is a bundled name, or a slip in one.
        own = [each for each in _members(plan) if PureWindowsPath(each["use"]).suffix]
        found, doubts = uploads.match((each["use"] for each in own), self._origins())
        if map_path := _map_file(plan):
            kept = {name: self.maps.origins(name) for name in self.maps.files()}
            its_file, its_doubt = uploads.match([map_path], kept)
            found, doubts = found | its_file, doubts | its_doubt
        if doubts := {path: likely for path, likely in doubts.items() if path not in chosen}:
            raise uploads.WhichSheetError(doubts, self._entry, map_path)
        if map_path:
            plan["map"]["file"] = {**found, **chosen}[map_path]
        for member in own:
            member["use"] = {**found, **chosen}[member["use"]]
        build_encounter(encounter_table(plan, place), place, "", self.fighter, self._find_map)
        return self.keep(plan)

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

    def download(self, plan: Plan) -> tuple[str, bytes]:
        """Return a file's name and content: the TOML alone, or a zip with the files it uses."""
        plan = tidy(plan)
        stem = slug(plan.get("name", "encounter"))
        own = [each for each in _members(plan) if each["use"] in self.fighters.files()]
        has_map = _map_file(plan) in self.maps.files()
        if not own and not has_map:
            return f"{stem}.toml", _written(plan)
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
            for name in dict.fromkeys(each["use"] for each in own):
                archive.writestr(f"sheets/{name}", self.fighters.read(name))
            for each in own:
                each["use"] = f"sheets/{each['use']}"
            if has_map:
                archive.writestr(f"maps/{_map_file(plan)}", self.maps.read(_map_file(plan)))
                plan["map"]["file"] = f"maps/{_map_file(plan)}"
            archive.writestr(f"{stem}.toml", _written(plan))
        return f"{stem}.zip", buffer.getvalue()
