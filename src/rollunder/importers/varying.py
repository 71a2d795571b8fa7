"""An encounter file with one thing left open: a member's count or sheet, or the distance."""

from collections.abc import Container
from pathlib import Path

from rollunder.importers import limits, moving
from rollunder.importers.encounters import read_encounter_file
from rollunder.importers.following import as_plan, followed, roster
from rollunder.importers.toml.encounter import build_encounter, encounter_table
from rollunder.importers.toml.encounter_schema import EncounterTable
from rollunder.importers.toml.text import toml_text
from rollunder.model.character import Character
from rollunder.model.encounter import Encounter
from rollunder.model.errors import did_you_mean
from rollunder.model.names import key

CHANGED = "\0changed"
"""Stands for the name of a fighter that is in no file."""


class Varying:
    def __init__(self, name_or_path: str | Path) -> None:
        self._table, self._place, self._name, self._load = read_encounter_file(name_or_path)

    def choose(self, name: str) -> None:
        """Raises `InputError` unless `name` picks out just one entry among the sides' members."""
        entries = {
            (side, index): (
                member.name or self._load(member.use).name,
                member.use,
                Path(member.use).stem,
            )
            for side, table in enumerate(self._table.sides)
            for index, member in enumerate(table.members)
        }
        found = [at for at, names in entries.items() if key(name) in map(key, names)]
        if not found:
            hint = did_you_mean(name, [names[0] for names in entries.values()])
            raise self._place.error(f'--vary: no member is called "{name}". {hint}')
        if len(found) > 1:
            raise self._place.error(
                f'--vary: {len(found)} entries answer to "{name}". Give one a `name`, and use that.'
            )
        self.side, self._index = found[0]
        self.name = entries[found[0]][0]
        members = self._table.sides[self.side].members
        self.count = own = members[self._index].count
        everyone = sum(member.count for table in self._table.sides for member in table.members)
        others = sum(member.count for member in members) - own
        goal = self._table.sides[self.side].goal
        needed = 1 if isinstance(goal, str) else goal.escape or 1
        self.counts = range(max(0, needed - others), limits.FIGHTERS - everyone + own + 1)
        """The counts that make a legal encounter."""

    @property
    def sheet(self) -> Character:
        """The chosen member's fighter, before the encounter adds to it."""
        return self._load(self._table.sides[self.side].members[self._index].use)

    def _with_member(self, **keys: object) -> EncounterTable:
        table = self._table.model_copy(deep=True)
        members = table.sides[self.side].members
        members[self._index] = members[self._index].model_copy(update=keys)
        return table

    def with_count(self, count: int, focuses: Container[str] = ()) -> EncounterTable:
        """Raises `InputError` if that leaves out one whom a lamp, a rule or a bot names."""
        table = self._with_member(count=count)
        plan = as_plan(table)
        before, after = (
            roster(e, lambda use: self._load(use).name) for e in (as_plan(self._table), plan)
        )
        renamed = followed(plan, before, after, focuses)
        return table if renamed == plan else encounter_table(renamed, self._place)

    def with_fighter(self) -> EncounterTable:
        return self._with_member(use=CHANGED)

    def with_distance(self, yards: int) -> EncounterTable:
        return self._table.model_copy(update={"distance": float(yards)})

    def built(self, table: EncounterTable, fighter: Character | None = None) -> Encounter:
        """Return the encounter of one of these tables, given any fighter that it stands for."""

        def load(use: str) -> Character:
            return fighter if fighter is not None and use == CHANGED else self._load(use)

        return build_encounter(table, self._place, self._name, load)

    def text(self, table: EncounterTable, folder: Path, fighter_file: str = "") -> str:
        """Return one of these tables as an encounter file that is to be kept in a folder."""
        from_there = moving.between(self._place.folder, folder)

        def rename(name: str, kind: str) -> str:
            return fighter_file if name == CHANGED else from_there(name, kind)

        table = table.model_copy(deep=True)
        for side in table.sides:
            side.members[:] = [moving.moved(each, rename) for each in side.members]
        data = as_plan(table)
        data.setdefault("name", self._name)
        if "file" in data.get("map", {}):
            data["map"]["file"] = rename(data["map"]["file"], "map")
        return toml_text(data)
