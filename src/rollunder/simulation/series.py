"""What many runs of several fights in a row came to."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import reduce

from rollunder.model.documents import INLINE
from rollunder.simulation import intervals, precision, trust
from rollunder.simulation.days import SHORTAGES
from rollunder.simulation.intervals import Interval
from rollunder.simulation.job import Job
from rollunder.simulation.precision import Effort
from rollunder.simulation.runner import Runner
from rollunder.simulation.trust import Trust


@dataclass(frozen=True)
class Stage:
    name: str
    reached: int
    won: int
    mean_fighters: float
    hp: float
    fp: float
    """As it begins: those who can fight, and their shares of the whole party's HP and FP."""


@dataclass(frozen=True)
class Series:
    party: str
    rest: int
    seed: int
    runs: int
    seconds: float
    turns: int
    wins: int
    win: float
    win_interval: Interval
    any_death: float
    stages: tuple[Stage, ...]
    runs_out_first: Mapping[str, float]
    """The share of runs in which each was the first thing that the party lacked after a rest."""
    interrupted: bool
    trust: Trust = field(metadata=INLINE)


def play_series(runner: Runner, job: Job, effort: Effort) -> Series:
    fights = job.fights()
    began = time.perf_counter()
    [counts] = precision.play(runner, job, effort, precision.of_wins)
    (runs, turns, deaths), wins = counts["totals"][0], counts["sums"][0][0]
    stages, doubts = [], []
    for fight, (reached, won, able, hp, fp) in zip(fights, counts["stages"], strict=True):
        party = [each for each in fight.fighters if each.side == 0 and each.rider is None]
        times = max(1, reached)
        hp_share = hp / times / sum(int(each.max_hp) for each in party)
        fp_share = fp / times / max(1, sum(int(each.max_fp) for each in party))
        stages.append(Stage(fight.encounter.name, reached, won, able / times, hp_share, fp_share))
        others = [1 - won / times] * (len(fight.standing) - 1)
        doubts.append(trust.of_fight(fight, [won / times, *others]))
    return Series(
        party=fights[0].encounter.sides[0].name,
        rest=job.rest or 0,
        seed=job.seed,
        runs=runs,
        seconds=time.perf_counter() - began,
        turns=turns,
        wins=wins,
        win=wins / runs,
        win_interval=intervals.of_share(wins, runs),
        any_death=deaths / runs,
        stages=tuple(stages),
        runs_out_first={
            n: c / runs for n, c in zip(SHORTAGES, counts["shortages"][0], strict=True)
        },
        interrupted=runner.interrupted,
        trust=reduce(trust.of_both, doubts, doubts[0]),
    )
