"""Which standing order serves the first side best, measured on the same dice."""

import time
from dataclasses import dataclass, replace

from rollunder.model.encounter import PLANS, Encounter
from rollunder.model.errors import InputError, did_you_mean
from rollunder.model.names import key
from rollunder.simulation import intervals, precision
from rollunder.simulation.digest import Digest
from rollunder.simulation.intervals import Interval
from rollunder.simulation.job import Job
from rollunder.simulation.precision import Effort
from rollunder.simulation.runner import Runner
from rollunder.simulation.summary import Summary, summarise
from rollunder.simulation.tally import MEASURES


@dataclass(frozen=True)
class PlanTrial:
    name: str
    win: float
    win_interval: Interval
    any_death: float
    differs: bool
    """Its wins stand out from those of the side's own plan, allowing for how many were tried."""


def with_plan(encounter: Encounter, plan: str | None, side: int = 0) -> Encounter:
    """Return an encounter in which a side follows a plan; the same one, given none."""
    if plan is None:
        return encounter
    if key(plan) not in PLANS:
        raise InputError(f'--plan: there is no plan "{plan}". {did_you_mean(plan, PLANS)}')
    sides = list(encounter.sides)
    sides[side] = replace(sides[side], plan=key(plan))
    return replace(encounter, sides=tuple(sides))


def under_each_plan(encounter: Encounter) -> tuple[Encounter, ...]:
    """Return an encounter as it is, and then with its first side under each other plan."""
    others = [plan for plan in PLANS if plan != encounter.sides[0].plan]
    return (encounter, *(with_plan(encounter, plan) for plan in others))


def rank(
    runner: Runner, job: Job, effort: Effort, digest: Digest | None = None
) -> tuple[Summary, tuple[PlanTrial, ...]]:
    """Play a job of `under_each_plan`. Return its first encounter's summary, and the ranking."""
    fights = job.fights()
    began = time.perf_counter()
    totals = precision.play(runner, job, effort, precision.of_wins, digest)
    seconds = (time.perf_counter() - began) / len(fights)
    runs, own = totals[0]["totals"][0][0], totals[0]["sums"][0]
    win, death = MEASURES.index("win"), MEASURES.index("any_death")
    trials = []
    for fight, counts in zip(fights, totals, strict=True):
        sums = counts["sums"][0]
        low, high = intervals.of_change(
            sums[win] - own[win], counts["squared_changes"][0][win], runs, 1 - 0.05 / len(fights)
        )
        trials.append(
            PlanTrial(
                name=fight.encounter.sides[0].plan,
                win=sums[win] / runs,
                win_interval=intervals.of_share(sums[win], runs),
                any_death=sums[death] / runs,
                differs=low > 0 or high < 0,
            )
        )
    ranked = tuple(sorted(trials, key=lambda trial: -trial.win))
    return summarise(fights[0], totals[0], job.seed, seconds), ranked
