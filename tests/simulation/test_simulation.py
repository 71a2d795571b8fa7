"""Many runs: the same whoever plays them, and over when they cannot end."""

import json
import os
import signal
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

import rollunder
from mixes import end_states
from rollunder.api import simulate_with
from rollunder.build import engine_kind
from rollunder.engine.actions import turns
from rollunder.engine.state import status
from rollunder.engine.state.kinds import UNCONSCIOUS
from rollunder.model.documents import as_data
from rollunder.simulation import intervals
from rollunder.simulation.runner import Runner
from rollunder.simulation.setup import stage
from samples import each_sheet
from story import encounter, member, sheet


def without_time(result):
    return {name: value for name, value in result.items() if name != "seconds"}


def test_results_do_not_depend_on_the_number_of_processes():
    one, three = (rollunder.simulate("porch", runs=700, seed=4, jobs=jobs) for jobs in (1, 3))
    assert without_time(one) == without_time(three)
    assert sum(one["wins"].values()) + one["draws"] == 700


def test_a_simulation_is_the_sum_of_its_narrated_runs():
    told = [rollunder.fight("last-stand", seed=9, run=run) for run in range(12)]
    bulk = rollunder.simulate("last-stand", runs=12, seed=9)
    assert Counter(bulk["wins"]) == Counter(each["winner"] for each in told if each["winner"])
    assert bulk["turns"] == sum(
        event["type"] == "turn" for each in told for event in each["events"]
    )
    for index, row in enumerate(bulk["fighters"]):
        ends = [each["fighters"][index] for each in told]
        assert row["falls"] == sum(end["state"] not in ("fighting", "fled") for end in ends) / 12
        assert row["mean_injury"] == sum(end["max_hp"] - end["hp"] for end in ends) / 12


@pytest.mark.skipif(engine_kind() != "compiled", reason="there is only one build here")
def test_the_compiled_and_interpreted_builds_end_alike():
    code = (
        "import json, mixes, rollunder.build as build;"
        "print(json.dumps([build.engine_kind(), mixes.end_states(120)]))"
    )
    done = subprocess.run(
        [sys.executable, "-c", code],
        cwd=Path(__file__).parents[1],
        env={**os.environ, "ROLLUNDER_INTERPRETED": "1"},
        capture_output=True,
        check=True,
    )
    assert json.loads(done.stdout) == ["interpreted", end_states(120)]


def test_a_mirror_match_is_even():
    twins = [member("melee-raider", name=name) for name in ("Castor", "Pollux")]
    wins = rollunder.simulate(encounter(*twins, distance=6), runs=4000, seed=2)["wins"]
    assert abs(wins["Us"] - wins["Them"]) < 4.5 * 4000**0.5


def test_the_interval_is_wilsons():
    # The worked example in Newcombe (1998): 81 of 263, and 0 of 20.
    assert intervals.of_share(81, 263) == pytest.approx([0.2553, 0.3662], abs=1e-4)
    assert intervals.of_share(0, 20) == pytest.approx([0, 0.1611], abs=1e-4)


def test_a_fight_in_which_nobody_can_be_hurt_is_a_draw_after_one_second():
    result = rollunder.fight(encounter(sheet("Ann", dr=50), sheet("Bob", dr=50)), seed=1)
    assert (result["winner"], result["seconds_elapsed"]) == (None, 1)


def test_a_fight_in_which_nobody_can_get_at_anybody_is_a_draw_after_two_quiet_minutes():
    result = rollunder.fight(
        encounter(sheet("Ann", move=0), sheet("Bob", move=0), distance=9), seed=1
    )
    assert (result["winner"], result["seconds_elapsed"]) == (None, 120)


@pytest.mark.parametrize(("fallen", "ends_at"), [(True, 120), (False, 220)])
def test_only_harm_to_one_who_still_fights_puts_off_a_draw(fallen, ends_at):
    stuck = [sheet(name, move=0) for name in ("Ann", "Bob", "Cat")]
    fight = stage(encounter(stuck[0], stuck[1:], distance=9))
    turns.begin(fight, 1, 0)
    cat = fight.fighters[2]
    if fallen:
        status.put_out(fight, cat, UNCONSCIOUS)
    while fight.second <= 100:
        turns.advance(fight)
    status.injure(fight, cat, 1)
    while not fight.over:
        turns.advance(fight)
    assert fight.second == ends_at


def test_a_long_walk_is_no_stalemate():
    result = rollunder.fight(encounter("slow-zombie", sheet("Bob", move=0), distance=900), seed=1)
    assert result["winner"] is not None
    assert result["seconds_elapsed"] > 900 / 4


@each_sheet("current/*.gcs")
def test_a_gcs_sheet_fights_to_an_end(path):
    hero = member(rollunder.load_fighter(path), name="Hero", morale="fearless")
    result = rollunder.simulate(
        encounter(hero, ["melee-raider", "ranged-raider"], distance=6), runs=10, seed=1
    )
    assert result["attacks"] > 0
    assert result["mean_length"] < 600


def test_ctrl_c_gives_the_results_of_the_first_runs():
    def interrupt(done):
        if done > 20:
            signal.raise_signal(signal.SIGINT)

    porch, before = rollunder.load_encounter("porch"), signal.getsignal(signal.SIGINT)
    with Runner(2, interrupt, stoppable=True) as runner:
        partial = simulate_with(runner, porch, 10**8, seed=1)
    assert (runner.interrupted, 20 < partial.runs < 10**6) == (True, True)
    assert (
        as_data(partial.fighters)
        == rollunder.simulate(porch, runs=partial.runs, seed=1)["fighters"]
    )
    assert signal.getsignal(signal.SIGINT) is before


def test_a_fencer_whose_sheet_has_no_sword_is_pointed_out():
    skills = {"Knife": 11, "Rapier": 15, "Cooking": 16}
    fencer, armed = sheet("Ann", skills=skills), sheet("Bob", skills=skills, weapons=["axe"])
    [warning] = rollunder.fight(encounter(fencer, [armed, sheet("Cy")]), seed=1)["warnings"]
    assert warning.startswith("Ann has Rapier but no weapon.")


SPAWNING = """
import multiprocessing, os, signal, sys
from rollunder.api import load_encounter
from rollunder.simulation.job import Job
from rollunder.simulation.runner import Runner

if __name__ == "__main__":
    multiprocessing.set_start_method("spawn")
    with Runner(2, stoppable=True) as runner:
        future = runner.submit(Job((load_encounter("porch"),), 1), 0, 3)
        os.killpg(0, signal.SIGINT)  # The workers have not imported anything yet.
        print(runner.collect(future).runs, runner.interrupted)
"""


@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
def test_ctrl_c_spares_a_worker_that_is_still_starting(tmp_path):
    (script := tmp_path / "spawning.py").write_text(SPAWNING)
    done = subprocess.run(
        [sys.executable, script],
        capture_output=True,
        text=True,
        check=False,
        start_new_session=True,
    )
    assert (done.stdout, done.stderr) == ("3 True\n", "")
