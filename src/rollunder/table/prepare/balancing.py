"""Finding the count, the figure or the distance at which a plan is as hard as is wanted."""

from copy import deepcopy
from dataclasses import replace
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from rollunder.importers.following import followed, roster
from rollunder.importers.toml.writer import write_character
from rollunder.importers.varying import CHANGED
from rollunder.model.character import Character
from rollunder.model.encounter import Encounter
from rollunder.model.errors import InputError
from rollunder.present.balance import Varied, document
from rollunder.simulation.balance import Goal, balance, fewest, rises
from rollunder.simulation.job import Job, play
from rollunder.table.play.forecast import RUNS, SEED, timed_runner
from rollunder.table.play.game import MOST_FIGHTERS
from rollunder.table.storage.library import Library, Plan, tidy
from rollunder.tactics.targets import FOCUSES
from rollunder.tools.scale.adjusting import FIGURES

Figure = Literal["hp", "dr", "skill", "size"]

_SECONDS = 30.0
_FEWEST_RUNS = 200
_SHARES = 10
"""One value gets the runs that fit in so small a part of the time."""
_PROBE_SECONDS = 0.2
_TYPICAL = 4
"""The place among the values of one that takes about as long as the answer will."""
_MOST_YARDS = 200


class Wanted(BaseModel, extra="forbid"):
    """The first side's chance to `win`, or else its risk of a `death`, and what may change."""

    encounter: Plan
    side: Annotated[int, Field(ge=0)] = 0
    member: Annotated[int, Field(ge=0)] = 0
    by: Literal["count", "distance"] | Figure = "count"
    win: Annotated[float, Field(gt=0, lt=1)] = 0.8
    death: Annotated[float, Field(gt=0, lt=1)] | None = None


class _Dial:
    def __init__(self, library: Library, wanted: Wanted) -> None:
        self.library, self.wanted, self.plan = library, wanted, tidy(wanted.encounter)
        self.load = cache(library.fighter)
        if wanted.by == "distance":
            self.varied, self.values = Varied("", "distance"), range(1, _MOST_YARDS + 1)
            if self.at(1) == self.at(_MOST_YARDS):
                raise InputError("Everyone has a place of their own, so the distance moves nobody.")
            return
        member = self._member(self.plan)
        self.sheet = self.load(member["use"])
        figure = FIGURES.get(wanted.by)
        self.varied = Varied(member.get("name") or self.sheet.name, figure.words if figure else "")
        self.values = figure.values(self.sheet) if figure else self._counts(member)

    def _member(self, plan: Plan) -> dict[str, Any]:
        try:
            member: dict[str, Any] = plan["sides"][self.wanted.side]["members"][self.wanted.member]
        except LookupError:
            raise InputError("Choose a fighter of the encounter to change.") from None
        return member

    def _counts(self, member: dict[str, Any]) -> range:
        own, each = max(1, member.get("count", 1)), 2 if "mount" in member else 1
        least = fewest(self.at, 1, own)
        others = sum(len(e.members) for e in self.at(least).sides) - least * each
        return range(least, max(least, (MOST_FIGHTERS - others) // each) + 1)

    def at(self, value: int) -> Encounter:
        plan, by = deepcopy(self.plan), self.wanted.by
        if by in ("count", "distance"):
            (plan if by == "distance" else self._member(plan))[by] = value
            before, after = (roster(e, lambda use: self.load(use).name) for e in (self.plan, plan))
            return self.library.encounter(followed(plan, before, after, FOCUSES), self.load)
        member, changed = self._member(plan), FIGURES[by].set_to(self.sheet, value)
        member["use"] = CHANGED
        if member.get("hp", 0) > changed.hp:
            member["hp"] = changed.hp

        def load(use: str) -> Character:
            return changed if use == CHANGED else self.load(use)

        return self.library.encounter(plan, load)


def _affordable(dial: _Dial) -> int:
    """Return the most runs to spend on one value, by the pace of a few."""
    job = Job((dial.at(dial.values[min(_TYPICAL, len(dial.values) - 1)]),), SEED)
    batches = [play(job, 0, 2)]
    while len(batches) < 5 and batches[-1].seconds < _PROBE_SECONDS:
        batches.append(play(job, 0, 2 * batches[-1].runs))
    pace = batches[-1].seconds / batches[-1].runs
    return max(_FEWEST_RUNS, min(RUNS, int(_SECONDS / _SHARES / max(pace, 1e-6))))


def balanced(library: Library, wanted: Wanted) -> dict[str, Any]:
    dial, helps = _Dial(library, wanted), wanted.side == 0
    runs, runner = _affordable(dial), timed_runner(_SECONDS)
    if wanted.death is None:
        goal = Goal(0, "win", wanted.win, helps)
    else:
        goal = Goal(0, "any_death", wanted.death, not helps)
    if wanted.by == "distance":
        near, far = dial.at(dial.values[0]), dial.at(dial.values[-1])
        goal = replace(goal, rising=rises(runner, near, far, goal, SEED))
    return document(balance(runner, dial.at, dial.values, goal, runs, SEED), dial.varied)


def keep_adjusted(library: Library, use: str, by: Figure, value: int) -> str:
    """Keep a copy of a fighter with a figure that a search has found. Return what to `use`."""
    sheet, figure = library.fighter(use), FIGURES[by]
    if value not in figure.values(sheet):
        raise InputError(f"{sheet.name} cannot be given {figure.words} {value}.")
    text, _ = write_character(figure.set_to(sheet, value))
    return library.add_made(f"{sheet.name} {figure.words} {value}", text)
