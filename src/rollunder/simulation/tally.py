"""Counting the results of many runs in fixed memory. Counts are integers, so sums are exact."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rollunder.engine.actions import turns
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.kinds import DRAW, MORTALLY_WOUNDED, STATES, UNCONSCIOUS

INJURY: Final = len(STATES)
SHOTS: Final = INJURY + 1
FIRST_MARK: Final = SHOTS + 1
"""Columns of a fighter's row, which starts with one for each state."""
MEASURES: Final = ("win", "deaths", "any_death", "falls", "seconds", "rolls")
"""What is measured of each run, for each side. The mortally wounded count as deaths."""

Counts = dict[str, list[list[int]]]
"""Tables of totals by name. The counts of separate runs add up, cell by cell, in any order."""


def add(total: Counts, more: Counts) -> None:
    for name, table in more.items():
        for index, row in enumerate(table):
            mine = total[name][index]
            for column, count in enumerate(row):
                mine[column] += count


def _table(rows: int, columns: int) -> vec[vec[i64]]:
    return vec[vec[i64]]([vec[i64]([0] * columns) for _row in range(rows)])


def _listed(table: vec[vec[i64]]) -> list[list[int]]:
    return [[int(count) for count in row] for row in table]


def _measure(fight: Fight, side: i64, values: vec[i64]) -> None:
    """Fill in the `MEASURES` of a finished run."""
    deaths: i64 = 0
    falls: i64 = 0
    for fighter in fight.fighters:
        if fighter.side == side and fighter.state >= UNCONSCIOUS and fighter.rider is None:
            falls += 1
            if fighter.state >= MORTALLY_WOUNDED:
                deaths += 1
    values[0] = i64(fight.winner == side)
    values[1] = deaths
    values[2] = min(1, deaths)
    values[3] = falls
    values[4] = fight.second
    values[5] = fight.rolls


@final
class _Counter:
    """Watches one fight from outside."""

    def __init__(self, fight: Fight) -> None:
        sides = len(fight.standing)
        self.fight = fight
        self.marks = vec[i64]([mark for _, mark in fight.shown_marks])
        self.totals = _table(1, 4)
        self.fighters = _table(len(fight.fighters), FIRST_MARK + len(self.marks))
        self.ends = _table(sides, 1 + len(self.marks))
        self.sums = _table(sides, len(MEASURES))
        self.squared_changes = _table(sides, len(MEASURES))
        self.measured = _table(2, len(MEASURES))
        """Room for one side's measures, and for the baseline's."""

    def count(self, baseline: Fight) -> None:
        fight, totals, marks = self.fight, self.totals[0], self.marks
        totals[0] += 1
        totals[1] += fight.turns
        totals[2] += fight.attacks
        totals[3] += i64(fight.winner == DRAW)
        for fighter in fight.fighters:
            row = self.fighters[fighter.index]
            row[fighter.state] += 1
            row[INJURY] += fighter.start_hp - fighter.hp
            row[SHOTS] += fighter.shots
            for column in range(len(marks)):
                if fighter.marks[marks[column]] != 0:
                    row[FIRST_MARK + column] += 1
        values, usual = self.measured[0], self.measured[1]
        for side in range(len(self.sums)):
            self._count_end(side)
            _measure(fight, side, values)
            sums, squares = self.sums[side], self.squared_changes[side]
            for column in range(len(values)):
                sums[column] += values[column]
            if baseline is not fight and side < len(baseline.standing):
                _measure(baseline, side, usual)
                for column in range(len(values)):
                    change = values[column] - usual[column]
                    squares[column] += change * change

    def _count_end(self, side: i64) -> None:
        wiped_out, marks = True, self.marks
        marked: i64 = 0
        for fighter in self.fight.fighters:
            if fighter.side == side and fighter.rider is None:
                wiped_out = wiped_out and fighter.state >= UNCONSCIOUS
                if fighter.state < MORTALLY_WOUNDED:
                    for column in range(len(marks)):
                        if fighter.marks[marks[column]] != 0:
                            marked |= 1 << column
        row = self.ends[side]
        row[0] += i64(wiped_out)
        for column in range(len(marks)):
            row[1 + column] += marked >> column & 1

    def counts(self) -> Counts:
        return {
            # Runs, turns, attacks and draws.
            "totals": _listed(self.totals),
            # By fighter: runs ended in each state, HP lost, shots, and runs with each shown mark.
            "fighters": _listed(self.fighters),
            # By side: runs in which it was wiped out, then with each shown mark on a survivor.
            "ends": _listed(self.ends),
            # By side and measure: the sum, and the sum of squared changes from the baseline's run.
            "sums": _listed(self.sums),
            "squared_changes": _listed(self.squared_changes),
        }


def count_runs(fights: list[Fight], seed: i64, start: i64, stop: i64) -> list[Counts]:
    """Play runs `start` to `stop` - 1 of a seed in each fight. The first is the baseline."""
    counters = [_Counter(fight) for fight in fights]
    for run in range(start, stop):
        for counter in counters:
            turns.play(counter.fight, seed, run)
            counter.count(fights[0])
    return [counter.counts() for counter in counters]
