"""Playing until an answer is as exact as was wanted."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from rollunder.simulation import intervals
from rollunder.simulation.digest import Digest
from rollunder.simulation.job import Job
from rollunder.simulation.runner import Runner
from rollunder.simulation.tally import MEASURES, Counts, add

_FIRST_LOOK = 400
"""Fewer runs could seem exact by luck, and then the intervals would cover too little."""
_MOST_GROWTH = 8
_LEAST_GROWTH = 1.05
_WIN = MEASURES.index("win")

Margin = Callable[[list[Counts]], float]
"""Gives half the width of the widest 95% interval that matters, as a share."""


@dataclass(frozen=True)
class Effort:
    """How long to play."""

    runs: int
    within: float | None = None
    """Stop before that, once the margin is no more than this share."""


def of_wins(totals: list[Counts]) -> float:
    """The margin of each side's chance of winning, in each encounter."""
    bounds = [
        intervals.of_share(side[_WIN], counts["totals"][0][0])
        for counts in totals
        for side in counts["sums"]
    ]
    return max(high - low for low, high in bounds) / 2


def of_change(side: int) -> Margin:
    """The margin of the change in one side's wins, from the first encounter to each other."""

    def margin(totals: list[Counts]) -> float:
        base, *variants = totals
        bounds = [
            intervals.of_change(
                each["sums"][side][_WIN] - base["sums"][side][_WIN],
                each["squared_changes"][side][_WIN],
                base["totals"][0][0],
            )
            for each in variants
        ]
        return max(high - low for low, high in bounds) / 2

    return margin


def play(
    runner: Runner, job: Job, effort: Effort, margin: Margin, digest: Digest | None = None
) -> list[Counts]:
    """Return the totals of a job's first runs. Where it stops does not depend on the workers."""
    if effort.within is None:
        return runner.count(job, 0, effort.runs, digest)
    totals = runner.count(job, 0, min(_FIRST_LOOK, effort.runs), digest)
    while (runs := totals[0]["totals"][0][0]) < effort.runs and not runner.interrupted:
        over = margin(totals) / effort.within
        if over <= 1:
            break
        # Near 0 or 100% a margin falls faster than the root of the runs, so creep up on it.
        growth = min(_MOST_GROWTH, max(_LEAST_GROWTH, over * over if over < 2 else over * over / 2))
        more = runner.count(job, runs, min(effort.runs, math.ceil(runs * growth)), digest)
        for total, counts in zip(totals, more, strict=True):
            add(total, counts)
    return totals
