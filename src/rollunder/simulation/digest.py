"""Folding the history of any number of runs into a fixed amount of memory."""

from collections import Counter
from collections.abc import Callable

from rollunder.engine.state.fight import Fight
from rollunder.engine.state.kinds import DRAW, MORTALLY_WOUNDED
from rollunder.simulation.history import SECONDS_KEPT, Blow, History


class Digest:
    """Takes histories in the order of their runs. `on_row` sees each run's number and row."""

    def __init__(
        self, fight: Fight, on_row: Callable[[int, list[int]], None] | None = None
    ) -> None:
        self.fight = fight
        self.on_row = on_row
        self.runs = 0
        self.lengths: Counter[int] = Counter()
        self.causes: Counter[tuple[int, Blow | None]] = Counter()
        self.places: Counter[tuple[int, float, float]] = Counter()
        self._hp_changes: Counter[tuple[int, int]] = Counter()
        self._grades: Counter[tuple[int, int, int]] = Counter()
        self._first_with: dict[tuple[int, int, int], int] = {}
        self._heroes = [each for each in fight.fighters if each.side == 0 and each.rider is None]

    def add(self, history: History) -> None:
        self.causes.update(history.causes)
        self.places.update(history.places)
        self._hp_changes.update(history.hp_changes)
        for row in history.rows:
            grade = self._grade(row)
            self._grades[grade] += 1
            self._first_with.setdefault(grade, self.runs)
            self.lengths[row[1]] += 1
            if self.on_row is not None:
                self.on_row(self.runs, row)
            self.runs += 1

    def _grade(self, row: list[int]) -> tuple[int, int, int]:
        """Rank a run for the first side, best first: by outcome, deaths, then HP lost."""
        deaths = lost = full = 0
        for hero in self._heroes:
            hp, state = row[4 + 2 * hero.index : 6 + 2 * hero.index]
            deaths += state >= MORTALLY_WOUNDED
            lost += min(hero.start_hp - hp, 2 * hero.max_hp)
            full += hero.max_hp
        return 0 if row[0] == 0 else 1 if row[0] == DRAW else 2, deaths, 100 * lost // full

    def notable_runs(self) -> dict[str, int]:
        """Return the first side's median, best and worst runs."""
        grades, passed = sorted(self._grades), 0
        for median in grades:
            passed += self._grades[median]
            if 2 * passed >= self.runs:
                break
        picks = {"typical": median, "best": grades[0], "worst": grades[-1]}
        return {name: self._first_with[grade] for name, grade in picks.items()}

    def hp_over_time(self, side: int) -> list[float]:
        """Return the mean share of its HP that a side still has in the fight, from second 0."""
        members = [fighter for fighter in self.fight.fighters if fighter.side == side]
        total = sum(max(0, int(fighter.start_hp)) for fighter in members) * self.runs
        full = sum(int(fighter.max_hp) for fighter in members) * self.runs
        shares = []
        for second in range(min(max(self.lengths), SECONDS_KEPT) + 1):
            total += self._hp_changes[side, second]
            shares.append(total / full)
        return shares
