"""The one thing about an encounter that `balance` turns up and down."""

from collections.abc import Iterable
from pathlib import Path

from rollunder.engine.rules.ruleset import rule_names
from rollunder.importers.toml.encounter_schema import EncounterTable
from rollunder.importers.toml.writer import write_character
from rollunder.importers.varying import Varying
from rollunder.model.character import Character
from rollunder.model.encounter import Encounter
from rollunder.model.errors import InputError, did_you_mean, within
from rollunder.model.names import key
from rollunder.present.balance import Varied
from rollunder.simulation.balance import fewest
from rollunder.simulation.plans import with_plan
from rollunder.simulation.setup import with_rules
from rollunder.tactics.targets import FOCUSES
from rollunder.tools.scale.adjusting import FIGURES

_KINDS = ("count", *FIGURES, "distance")
_USUAL_MOST = 200
_MOST = {"count": 1000, "distance": 2000, "size": 20, "skill": 99}
_MOST_POINTS = 100_000


class Dial:
    """Raises `InputError` for a member or a figure that cannot be varied."""

    def __init__(self, encounter: str, member: str | None, by: str, most: int | None) -> None:
        self.by, self.file = key(by), Varying(encounter)
        if self.by not in _KINDS:
            raise InputError(f'--by: there is no "{by}" to vary. {did_you_mean(by, _KINDS)}')
        self.side: int | None = None
        """Of the member that is varied."""
        if self.by == "distance":
            if member is not None:
                raise InputError("--by distance changes no member. Leave --vary out.")
            self.varied, values = Varied("", "distance"), range(1, _USUAL_MOST + 1)
        else:
            if member is None:
                raise InputError("Name a member with --vary, or give --by distance.")
            self.file.choose(member)
            self.side, figure = self.file.side, FIGURES.get(self.by)
            self.varied = Varied(self.file.name, figure.words if figure else "")
            values = figure.values(self.file.sheet) if figure else self._counts()
        if most is None:
            most = _USUAL_MOST if self.by == "count" else values[-1]
        most = within("--most", most, max(1, values[0]), _MOST.get(self.by, _MOST_POINTS))
        self.values = range(values[0], 1 + (min(most, values[-1]) if self.by == "count" else most))
        self.rules: list[str] = []
        self.plan: tuple[str | None, int] = (None, 0)
        if self.by == "distance" and self.at(self.values[0]) == self.at(max(values)):
            raise InputError("--by distance: every fighter has a place of its own in this file.")

    def _counts(self) -> range:
        file = self.file
        least = fewest(
            lambda n: file.built(file.with_count(n, FOCUSES)), file.counts.start, file.count
        )
        return range(least, file.counts.stop)

    def add(self, rules: Iterable[str], plan: str | None, side: int) -> None:
        """Have every encounter that it gives take more rules, and a side's plan."""
        self.rules, self.plan = list(rule_names(rules)), (plan, side)

    def _table(self, value: int) -> tuple[EncounterTable, Character | None]:
        if self.by == "count":
            return self.file.with_count(value, FOCUSES), None
        if self.by == "distance":
            return self.file.with_distance(value), None
        return self.file.with_fighter(), FIGURES[self.by].set_to(self.file.sheet, value)

    def at(self, value: int) -> Encounter:
        return with_plan(with_rules(self.file.built(*self._table(value)), self.rules), *self.plan)

    def files(self, value: int, path: Path) -> tuple[dict[Path, str], list[str]]:
        """Return the files that hold the encounter at a value, and what they cannot hold."""
        table, fighter = self._table(value)
        table = table.model_copy(deep=True, update={"rules": [*table.rules, *self.rules]})
        plan, side = self.plan
        if plan is not None:
            table.sides[side] = table.sides[side].model_copy(update={"plan": key(plan)})
        if fighter is None:
            return {path: self.file.text(table, path.parent)}, []
        beside = path.with_name(f"{path.stem}-fighter.toml")
        text, differences = write_character(fighter)
        return {path: self.file.text(table, path.parent, beside.name), beside: text}, differences
