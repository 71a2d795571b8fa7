"""What a series and advice cost, as ratios in one run: `python dev.py bench day`.

The legs take turns, and the best round of each counts. Time is CPU time.
"""

import resource
import statistics
import time
from collections.abc import Callable

from rollunder import load_encounter
from rollunder.engine.actions.turns import begin, play_out
from rollunder.importers.series import load_series
from rollunder.simulation.days import Day, count_days
from rollunder.simulation.setup import stage
from rollunder.simulation.tally import count_runs
from rollunder.table.play import advice, forecast
from rollunder.table.play.live import LiveFight

ROUNDS = 5
RUNS = 300
ENCOUNTER = "last-stand"


def best(*legs: Callable[[], object]) -> list[float]:
    found = [float("inf")] * len(legs)
    for _ in range(ROUNDS):
        for index, leg in enumerate(legs):
            began = time.process_time()
            leg()
            found[index] = min(found[index], time.process_time() - began)
    return found


def overhead(day: Day) -> float:
    """Return the time of some days over that of their fights, each lined up and played."""
    clock, fought = time.perf_counter, []  # The clock of CPU time is too slow to read so often.
    ratios = []
    for start in range(0, 5 * RUNS, 10):
        playing, began = 0.0, clock()
        for run in range(start, start + 10):
            for fight in day.stages(1, run):
                playing -= clock()
                play_out(fight)
                playing += clock()
                fought.append(fight)
        whole = clock() - began
        playing -= clock()
        while fought:
            begin(fought.pop(), 1, 0)
        ratios.append(whole / (playing + clock()))
    return statistics.median(ratios)


def series() -> None:
    day = Day([stage(each) for each in load_series([ENCOUNTER] * 10)], 10)
    alone = [stage(load_encounter(ENCOUNTER))]
    together, apart = best(
        lambda: count_days(day, 1, 0, RUNS), lambda: count_runs(alone, 1, 0, 10 * RUNS)
    )
    counts = count_days(day, 1, 0, RUNS)
    fought = sum(row[0] for row in counts["stages"]) / RUNS
    turns = counts["totals"][0][1] / count_runs(alone, 1, 0, 10 * RUNS)[0]["totals"][0][1]
    print(f"A series of ten against ten fresh fights: {together / apart:.2f}")
    print(f"  {fought:.1f} are reached, in {turns:.2f} times the turns")
    print(f"Against the very fights that it plays: {overhead(day):.2f}")
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    count_days(day, 1, 0, 30 * RUNS)
    after = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(f"Peak memory after {30 * RUNS:,} runs against {RUNS}: {after / before:.2f}")


def advising() -> None:
    encounter = load_encounter(ENCOUNTER)
    live = LiveFight(encounter)
    position, ask, _ = live.settle(live.opening([e.name for e in encounter.sides[0].members], 1))
    while ask.kind != "choice":
        position, ask, _ = live.settle(position.then(ask.entry(None)))
    advised, odds = best(
        lambda: advice.advise(encounter, position, []),
        lambda: forecast.of_position(encounter, position),
    )
    print(f"Advice against the live odds: {advised / odds:.2f}")
    for each in advice.advise(encounter, position, [])["choices"]:
        low, high = each["win_interval"]
        print(f"  {each['label']}: {low:.0%} to {high:.0%}")


if __name__ == "__main__":
    series()
    advising()
