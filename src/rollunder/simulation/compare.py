"""What a change does to a fight, measured on paired dice."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from rollunder.model.documents import INLINE
from rollunder.model.encounter import Encounter
from rollunder.simulation import intervals, precision, trust
from rollunder.simulation.changes import Change
from rollunder.simulation.intervals import Interval
from rollunder.simulation.job import Job
from rollunder.simulation.precision import Effort
from rollunder.simulation.runner import Runner
from rollunder.simulation.summary import Summary, simulate, summarise
from rollunder.simulation.tally import MEASURES, Counts
from rollunder.simulation.trust import Trust

_AT_ONCE = 8
"""Variants in one job, which bounds the fights that each process holds."""


@dataclass(frozen=True)
class Shift:
    """One measure's mean before and after a change."""

    baseline: float
    variant: float
    change: float
    interval: Interval
    real: bool


Difference = Mapping[str, Shift]
"""For each of the `MEASURES`."""


@dataclass(frozen=True)
class Comparison:
    side: str
    baseline: Summary
    variant: Summary
    difference: Difference
    identical: bool
    """Every pair of runs came out the same."""
    needs: tuple[str, ...]
    takes_along: tuple[str, ...]
    already: tuple[str, ...]
    """These three are the `Change`'s, and the last is its `moot`."""
    interrupted: bool
    trust: Trust = field(metadata=INLINE)


@dataclass(frozen=True)
class Switch:
    """One rule of a ranking, tried alone."""

    rule: str
    needs: tuple[str, ...]
    takes_along: tuple[str, ...]
    runs: int
    difference: Difference
    identical: bool

    @property
    def stands_out(self) -> bool:
        return any(shift.real for shift in self.difference.values())


@dataclass(frozen=True)
class Ranking:
    side: str
    baseline: Summary
    each: tuple[Switch, ...]
    interrupted: bool
    trust: Trust = field(metadata=INLINE)


def _difference(base: Counts, variant: Counts, side: int, questions: int) -> Difference:
    """Return each measure before and after, with a 95% interval for the change.

    A change is `real` if its interval would still exclude zero when widened to allow for the
    number of `questions` asked at once (Bonferroni), so chance alone seldom gives any.
    """
    runs = base["totals"][0][0]
    measures = {}
    for column, name in enumerate(MEASURES):
        before, after = base["sums"][side][column], variant["sums"][side][column]
        squares = variant["squared_changes"][side][column]
        low, high = intervals.of_change(after - before, squares, runs, 1 - 0.05 / questions)
        measures[name] = Shift(
            baseline=before / runs,
            variant=after / runs,
            change=(after - before) / runs,
            interval=intervals.of_change(after - before, squares, runs),
            real=low > 0 or high < 0,
        )
    return measures


def _identical(variant: Counts) -> bool:
    return not any(map(any, variant["squared_changes"]))


def compare(runner: Runner, change: Change, side: int, effort: Effort, seed: int) -> Comparison:
    """Measure a change, for the side at one place in both encounters."""
    job = Job((change.baseline, change.variant), seed)
    job.fights()  # Staging is no part of the time.
    began = time.perf_counter()
    counts = precision.play(runner, job, effort, precision.of_change(side))
    found = compared(change, job, counts, side, seconds=time.perf_counter() - began)
    return replace(found, interrupted=runner.interrupted)


def compared(
    change: Change, job: Job, counts: list[Counts], side: int, *, seconds: float = 0, looks: int = 1
) -> Comparison:
    """Judge a change by the totals of its job. `looks` is how often that may be done in all."""
    baseline, variant = (
        summarise(*pair, job.seed, seconds) for pair in zip(job.fights(), counts, strict=True)
    )
    return Comparison(
        side=change.baseline.sides[side].name,
        baseline=baseline,
        variant=variant,
        difference=_difference(counts[0], counts[1], side, looks * len(MEASURES)),
        identical=_identical(counts[1]),
        needs=change.needs,
        takes_along=change.takes_along,
        already=change.moot,
        interrupted=False,
        trust=trust.of_both(baseline.trust, variant.trust),
    )


def batches(changes: list[Change]) -> list[list[Change]]:
    """Group the changes that can be played beside one baseline."""
    alike: dict[tuple[str, ...], list[Change]] = {}
    for change in changes:
        alike.setdefault(change.needs, []).append(change)
    return [
        group[start : start + _AT_ONCE]
        for group in alike.values()
        for start in range(0, len(group), _AT_ONCE)
    ]


def compare_each(
    runner: Runner, baseline: Encounter, changes: list[Change], side: int, effort: Effort, seed: int
) -> Ranking:
    """Try each change alone, and rank them by how far they move the side's chance of winning."""
    summary = simulate(runner, Job((baseline,), seed), effort)
    ranking = []
    for group in batches(changes):
        if runner.interrupted:
            break
        job = Job((group[0].baseline, *(change.variant for change in group)), seed)
        before, *afters = precision.play(runner, job, effort, precision.of_change(side))
        for change, after in zip(group, afters, strict=True):
            ranking.append(
                Switch(
                    rule=change.name,
                    needs=change.needs,
                    takes_along=change.takes_along,
                    runs=after["totals"][0][0],
                    difference=_difference(before, after, side, len(changes) * len(MEASURES)),
                    identical=_identical(after),
                )
            )
    return Ranking(
        side=baseline.sides[side].name,
        baseline=summary,
        each=tuple(sorted(ranking, key=_effect, reverse=True)),
        interrupted=runner.interrupted,
        trust=trust.of_both(summary.trust, summary.trust),
    )


def _effect(switch: Switch) -> tuple[float, ...]:
    sizes = (abs(switch.difference[name].change) for name in ("win", "deaths", "seconds"))
    return (switch.stands_out, *sizes)
