"""Finding the count that gives a wanted chance, with runs spent where it is in doubt.

A count is of one member, or is any other whole figure of an encounter.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from rollunder.model.documents import INLINE
from rollunder.model.encounter import Encounter
from rollunder.model.errors import InputError
from rollunder.simulation import intervals
from rollunder.simulation.intervals import Interval
from rollunder.simulation.job import Job
from rollunder.simulation.runner import Runner
from rollunder.simulation.setup import stage, with_rules
from rollunder.simulation.summary import SideSummary, summarise
from rollunder.simulation.tally import MEASURES, Counts, add
from rollunder.simulation.trust import Trust

_FIRST_RUNS = 100
_SURE = 0.999
"""Each count is looked at several times, so a count is settled only at this confidence."""
_NEIGHBOURS = 2


@dataclass(frozen=True)
class Goal:
    side: int
    measure: Literal["win", "any_death"]
    chance: float
    rising: bool
    """The chance goes up with the count."""

    def as_document(self) -> dict[str, float]:
        return {self.measure: self.chance}


@dataclass(frozen=True)
class Trial:
    """The chances of the goal's side at one count."""

    count: int
    runs: int
    win: float
    win_interval: Interval
    any_death: float
    any_death_interval: Interval

    def chance(self, goal: Goal) -> float:
        return self.win if goal.measure == "win" else self.any_death

    def interval(self, goal: Goal) -> Interval:
        return self.win_interval if goal.measure == "win" else self.any_death_interval


@dataclass(frozen=True)
class Cause:
    """A rule that goes by the numbers on each side."""

    rule: str
    by_numbers: str


@dataclass(frozen=True)
class TurnBack:
    """Two counts between which the chance surely moves the wrong way."""

    counts: tuple[int, int]
    cause: Cause | None


@dataclass(frozen=True)
class Balance:
    encounter: str
    side: str
    goal: Goal
    seed: int
    best: Trial = field(metadata=INLINE)
    reached: bool
    total_runs: int
    curve: tuple[Trial, ...]
    tactics: Mapping[str, str]
    """By sheet."""
    turns_back: TurnBack | None
    sides: tuple[SideSummary, ...]
    """At the best count."""
    interrupted: bool
    trust: Trust = field(metadata=INLINE)


class _Point:
    """One count, and the runs spent on it so far."""

    def __init__(self, job: Job, goal: Goal) -> None:
        self.job = job
        self.goal = goal
        self.counts: Counts = {}
        self.runs = 0

    def extend(self, runner: Runner, runs: int) -> None:
        [more] = runner.count(self.job, self.runs, runs)
        if self.counts:
            add(self.counts, more)
        else:
            self.counts = more
        self.runs = self.counts["totals"][0][0]

    def total(self, measure: str) -> int:
        return self.counts["sums"][self.goal.side][MEASURES.index(measure)]

    @property
    def error(self) -> float:
        return self.total(self.goal.measure) / self.runs - self.goal.chance

    @property
    def too_many(self) -> bool:
        return self.error >= 0 if self.goal.rising else self.error <= 0

    def bounds(self) -> Interval:
        return intervals.of_share(self.total(self.goal.measure), self.runs)

    def errors(self) -> tuple[float, float]:
        """Return the least and the most that its distance from the goal can well be."""
        bounds = intervals.of_share(self.total(self.goal.measure), self.runs, _SURE)
        low, high = (bound - self.goal.chance for bound in bounds)
        return max(0.0, low, -high), max(-low, high)


def _turns_back(fewer: _Point, more: _Point) -> bool:
    """Say whether the chance surely moves the wrong way from one count to a greater."""
    low, high = (more, fewer) if fewer.goal.rising else (fewer, more)
    return low.bounds()[1] < high.bounds()[0]


class _Search:
    def __init__(
        self,
        runner: Runner,
        build: Callable[[int], Encounter],
        goal: Goal,
        most_runs: int,
        seed: int,
    ) -> None:
        self.runner = runner
        self.build = build
        self.goal = goal
        self.most_runs = most_runs
        self.seed = seed
        self.points: dict[int, _Point] = {}

    def glance(self, count: int) -> _Point:
        if count not in self.points:
            self.points[count] = _Point(Job((self.build(count),), self.seed), self.goal)
            self.points[count].extend(self.runner, min(_FIRST_RUNS, self.most_runs))
        return self.points[count]

    def deepen(self, point: _Point) -> bool:
        """Double a point's runs, and say whether it could."""
        if point.runs >= self.most_runs or self.runner.interrupted:
            return False
        point.extend(self.runner, min(2 * point.runs, self.most_runs))
        return True

    def too_many(self, count: int) -> bool:
        point = self.glance(count)
        while point.errors()[0] == 0 and self.deepen(point):
            pass
        return point.too_many

    def crossing(self, least: int, most: int) -> tuple[int, int]:
        """Return neighbouring counts on the two sides of the goal, or an end of the range twice."""
        if self.too_many(least):
            return least, least
        low = high = least
        while not self.too_many(high):
            if high == most or self.runner.interrupted:
                return high, high
            low, high = high, min(most, max(high + 1, 2 * high - min(0, least)))
        while high - low > 1 and not self.runner.interrupted:
            middle = (low + high) // 2
            low, high = (low, middle) if self.too_many(middle) else (middle, high)
        return low, high

    def turn(self) -> tuple[int, int] | None:
        """Spend runs on neighbours that seem out of order, and return the first that surely are."""
        for fewer, more in pairwise(sorted(self.points)):
            one, other = self.points[fewer], self.points[more]
            while other.error != one.error and (other.error < one.error) == self.goal.rising:
                if _turns_back(one, other):
                    return fewer, more
                if not self.deepen(min(one, other, key=lambda point: point.runs)):
                    break
        return None

    def cause(self, fewer: int, more: int) -> Cause | None:
        """Say why the curve turns, if it stops doing so without a rule that goes by numbers."""
        [fight] = self.points[more].job.fights()
        for rule in fight.rules:
            if rule.by_numbers and not rule.idle:
                off = [f"-{r.id}" for r in fight.rules if r is rule or rule.id in r.needs]
                pair = []
                for count in (fewer, more):
                    job = Job((with_rules(self.build(count), off),), self.seed)
                    pair.append(_Point(job, self.goal))
                    pair[-1].extend(self.runner, self.points[count].runs)
                if not _turns_back(*pair):
                    return Cause(rule.id, rule.by_numbers)
        return None

    def closest(self) -> int:
        """Spend runs on every count that might yet be the closest, and on the one that is."""
        while True:
            best = min(self.points, key=lambda count: abs(self.points[count].error))
            bar = self.points[best].errors()[1]
            rivals = [point for point in self.points.values() if point.errors()[0] < bar]
            if not any([self.deepen(point) for point in rivals]):  # noqa: C419 - deepen them all
                return best


def fewest(build: Callable[[int], Encounter], least: int, own: int) -> int:
    """Return the lowest count that can be fought: a goal, a lamp or a rule may need some of it."""
    for count in range(least, own):
        with suppress(InputError):
            stage(build(count))
            return count
    return max(least, own)


def rises(runner: Runner, low: Encounter, high: Encounter, goal: Goal, seed: int) -> bool:
    """Say whether a goal's chance is greater in the second of two encounters."""
    column = MEASURES.index(goal.measure)
    first, second = runner.count(Job((low, high), seed), 0, 4 * _FIRST_RUNS)
    return second["sums"][goal.side][column] > first["sums"][goal.side][column]


def balance(
    runner: Runner,
    build: Callable[[int], Encounter],
    counts: range,
    goal: Goal,
    most_runs: int,
    seed: int,
) -> Balance:
    """Find the count that comes closest to a goal. `build` gives the encounter for a count.

    The search takes the chance to move one way as the count grows. Where a rule breaks that, as
    horde combat can, it looks a little past the turn, and reports it.
    """
    search = _Search(runner, build, goal, most_runs, seed)
    low, high = search.crossing(counts[0], counts[-1])

    def look_around(first: int, last: int) -> None:
        for count in range(first - _NEIGHBOURS, last + _NEIGHBOURS + 1):
            if count in counts and not runner.interrupted:
                search.glance(count)

    look_around(low, high)
    turn = search.turn()
    if turn is not None:
        look_around(turn[1], turn[1])
        turn = search.turn() or turn
    # Past the end of the range every count may be as far off as the next: report the end.
    count = low if low == high else search.closest()
    best = search.points[count]
    while search.deepen(best):
        pass
    curve = tuple(_trial(each, search.points[each]) for each in sorted(search.points))
    [fight] = best.job.fights()
    summary = summarise(fight, best.counts, seed)
    return Balance(
        encounter=summary.encounter,
        side=summary.sides[goal.side].name,
        goal=goal,
        seed=seed,
        best=_trial(count, best),
        reached=low != high or best.errors()[0] == 0,
        total_runs=sum(trial.runs for trial in curve),
        curve=curve,
        tactics=summary.tactics,
        turns_back=None if turn is None else TurnBack(turn, search.cause(*turn)),
        sides=summary.sides,
        interrupted=runner.interrupted,
        trust=summary.trust,
    )


def _trial(count: int, point: _Point) -> Trial:
    runs, wins, deaths = point.runs, point.total("win"), point.total("any_death")
    win_interval, death_interval = (intervals.of_share(each, runs) for each in (wins, deaths))
    return Trial(count, runs, wins / runs, win_interval, deaths / runs, death_interval)
