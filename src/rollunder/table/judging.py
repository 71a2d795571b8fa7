"""Measuring what a change does to an encounter, a little at a time, until it can be told.

The fights are looked at only as their number doubles, and a change counts as real only if it
would at any of those looks. So stopping once one stands out finds no more than chance allows.
"""

import time
from dataclasses import dataclass, replace
from typing import Annotated, Any

from pydantic import BaseModel, Field

from rollunder.model.errors import InputError
from rollunder.present import comparison
from rollunder.present.trust import left_out
from rollunder.simulation import changes
from rollunder.simulation.changes import Change
from rollunder.simulation.compare import Comparison, compared
from rollunder.simulation.job import Job
from rollunder.simulation.runner import Runner
from rollunder.simulation.setup import side_index
from rollunder.simulation.tally import Counts, add
from rollunder.table.storage.library import Library, Plan

LOOKS = tuple(250 * 2**n for n in range(11))
_SEED = 1
_SECONDS = 0.7
Name = Annotated[str, Field(max_length=1000)]


def in_screen_words(verdict: str) -> str:
    """A page has a button to play more, and a list for what winners do."""
    spare = verdict.replace('give that side fallen = "spare"', "have that side spare them")
    return spare.replace(" Play more.", "")


class Question(BaseModel, extra="forbid"):
    encounter: Name | Plan
    """The name of a kept or a bundled encounter, or an encounter file's content."""
    rules: Annotated[list[Name], Field(max_length=1000)] = []
    """Packs, rules and house rules to try, as `compare --with` takes them."""
    other: Name | Plan | None = None
    side: Name | None = None

    def posed(self, library: Library) -> "Trial":
        first, second = (
            None
            if each is None
            else library.encounter(library.plan(each) if isinstance(each, str) else each)
            for each in (self.encounter, self.other)
        )
        assert first is not None
        names = changes.names_in(second or first, self.rules)
        change, side = changes.changed(first, names, second, "Trying"), side_index(first, self.side)
        if side >= len(change.variant.sides):
            raise InputError(
                f"{change.variant.name} has no side number {side + 1}. Choose another."
            )
        return Trial(change, side, Job((change.baseline, change.variant), _SEED))


@dataclass(frozen=True)
class Trial:
    """A comparison as far as it has been played."""

    change: Change
    side: int
    job: Job
    counts: list[Counts] | None = None
    found: Comparison | None = None
    """As of the last look."""

    @property
    def runs(self) -> int:
        return self.counts[0]["totals"][0][0] if self.counts else 0

    @property
    def next_look(self) -> int | None:
        return next((each for each in LOOKS if each > self.runs), None)

    def played_on(self) -> "Trial":
        """Play for a moment, or up to the next look."""
        look, began = self.next_look, time.monotonic()
        if look is None:
            return self

        def check(_: int) -> None:
            runner.interrupted = time.monotonic() - began > _SECONDS

        runner = Runner(1, check)
        counts = runner.count(self.job, self.runs, look)
        for total, earlier in zip(counts, self.counts or (), strict=False):
            add(total, earlier)
        further = replace(self, counts=counts)
        if further.runs < look:
            return further
        found = compared(self.change, self.job, counts, self.side, looks=len(LOOKS))
        return replace(further, found=found)

    def document(self) -> dict[str, Any]:
        found = self.found
        progress = {"runs": self.runs, "next": self.next_look}
        if found is None:
            return progress | {"told": False}
        table = comparison.table(found)
        return progress | {
            "told": comparison.is_told(found.difference),
            "verdict": in_screen_words(comparison.verdict(found)),
            "headings": table.headings,
            "rows": table.rows,
            "notes": [
                comparison.basis(found),
                *left_out(found.trust.ignored),
                *found.trust.warnings,
            ],
        }
