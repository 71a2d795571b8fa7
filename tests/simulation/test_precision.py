"""Playing until an answer is within so many points."""

import random

import pytest

from rollunder.simulation import intervals, precision
from rollunder.simulation.precision import Effort


class Coin:
    """Stands in for a runner: side 0 wins with a known chance."""

    interrupted = False

    def __init__(self, chance, seed):
        self.chance, self.dice = chance, random.Random(seed)

    def count(self, job, start, stop, digest=None):
        runs = stop - start
        wins = sum(self.dice.random() < self.chance for _ in range(runs))
        return [{"totals": [[runs]], "sums": [[wins], [runs - wins]]}]


@pytest.mark.parametrize(("chance", "points"), [(0.5, 3), (0.8, 3), (0.97, 1), (0.995, 0.5)])
def test_intervals_still_cover_about_95_times_in_100(chance, points):
    covered = 0
    for seed in range(1000):
        effort = Effort(10**9, points / 100)
        [counts] = precision.play(Coin(chance, seed), None, effort, precision.of_wins)
        low, high = intervals.of_share(counts["sums"][0][0], counts["totals"][0][0])
        assert high - low <= 2 * points / 100
        covered += low <= chance <= high
    assert 925 <= covered <= 985


def test_it_plays_little_more_than_it_must():
    # An even fight is known to 2 points after (1.96 / 0.02) ** 2 / 4 = 2,401 runs.
    [counts] = precision.play(Coin(0.5, 1), None, Effort(10**9, 0.02), precision.of_wins)
    assert 2390 <= counts["totals"][0][0] <= 2550


def test_simulate_stops_at_the_same_run_on_any_number_of_workers(document):
    words = ("simulate", "porch", "--within", 4, "--seed", 1)
    one, two = document(*words, "--jobs", 1), document(*words, "--jobs", 2)
    assert (one["runs"], one["wins"]) == (two["runs"], two["wins"])
    low, high = one["sides"][0]["win_interval"]
    assert high - low <= 0.08
    assert one["runs"] < 1000


def test_compare_stops_when_the_change_is_known(document):
    result = document("compare", "porch", "--with", "-core.shock", "--within", 4, "--seed", 1)
    low, high = result["difference"]["win"]["interval"]
    assert high - low <= 0.08
    assert result["baseline"]["runs"] < 2000


def test_runs_is_then_the_most_and_falling_short_is_told(run):
    code, out, err = run("simulate", "porch", "--within", 0.1, "--runs", 30)
    assert (code, "30 fights" in out, "short of 0.1" in err) == (0, True, True)


@pytest.mark.parametrize("points", ["0", "-1", "nan", "80"])
def test_a_precision_that_makes_no_sense_is_refused(run, points):
    code, _, err = run("simulate", "porch", "--within", points)
    assert (code, "percentage points" in err) == (2, True)
