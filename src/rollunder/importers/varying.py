"""An encounter file with the count of one of its members left open."""

from pathlib import Path

from rollunder.importers import limits
from rollunder.importers.encounters import read_encounter_file
from rollunder.importers.toml.encounter import build_encounter
from rollunder.model.encounter import Encounter
from rollunder.model.errors import did_you_mean
from rollunder.model.names import key


class Varying:
    """Raises `InputError` unless `name` picks out exactly one entry among the sides' members."""

    def __init__(self, name_or_path: str | Path, name: str) -> None:
        self._table, self._place, self._name, self._load = read_encounter_file(name_or_path)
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
        own = members[self._index].count
        everyone = sum(member.count for table in self._table.sides for member in table.members)
        others = sum(member.count for member in members) - own
        goal = self._table.sides[self.side].goal
        needed = 1 if isinstance(goal, str) else goal.escape or 1
        self.counts = range(max(0, needed - others), limits.FIGHTERS - everyone + own + 1)
        """The counts that make a legal encounter."""

    def with_count(self, count: int) -> Encounter:
        table = self._table.model_copy(deep=True)
        members = table.sides[self.side].members
        members[self._index] = members[self._index].model_copy(update={"count": count})
        return build_encounter(table, self._place, self._name, self._load)
