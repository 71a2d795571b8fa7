"""The tactic that looks ahead."""

import pytest

from rollunder import simulate
from rollunder.build import engine_kind
from rollunder.engine.actions import turns
from rollunder.engine.actions.action import in_hand
from rollunder.engine.resolve.dice_source import Script
from rollunder.engine.state import snapshot
from rollunder.engine.state.copying import reseed
from rollunder.simulation.history import Historian
from rollunder.simulation.setup import stage
from story import encounter, member, sheet

compiled = pytest.mark.skipif(engine_kind() != "compiled", reason="it plays thousands of copies")
DUELIST = sheet("Duelist", dx=13, skills={"Broadsword": 14}, weapons=["broadsword"])


def opened(rules=(), watchers=()):
    sides = member(DUELIST, name="Ann"), member(DUELIST, name="Bob", tactic="expert")
    fight = stage(encounter(*sides, rules=rules), watchers)
    turns.begin(fight, 1, 0)
    turns.advance(fight)
    return fight, in_hand(fight.fighters[1], fight.menu.nothing)


@pytest.mark.parametrize("rules", [(), ("pace.pre-rolled",)])
def test_its_copies_go_the_same_whatever_the_real_dice_will_be(rules):
    def foreseen(seed, script):
        fight, start = opened(rules)
        reseed(fight, seed, seed)
        fight.dice_source = script
        attack = start.doing(next(each for each in fight.menu.maneuvers if each.id == "attack"))
        return [start.fighter.tactic.foresee(fight, attack, play) for play in range(12)]

    script = Script([3] * 50)
    assert foreseen(1, None) == foreseen(2, None) == foreseen(3, script)
    assert len(set(foreseen(1, None))) > 1
    assert script.used == 0


def test_its_copies_go_the_same_in_a_fight_that_is_watched_for_a_report():
    def foreseen(watchers):
        fight, start = opened(watchers=watchers)
        attack = start.doing(next(each for each in fight.menu.maneuvers if each.id == "attack"))
        return [start.fighter.tactic.foresee(fight, attack, play) for play in range(12)]

    assert foreseen([Historian]) == foreseen([])


@compiled
def test_looking_ahead_leaves_the_fight_as_it_was():
    fight, start = opened()
    before = snapshot.save(fight)
    start.fighter.tactic.action(fight, start)
    assert snapshot.save(fight) == before


@compiled
def test_its_results_do_not_depend_on_the_workers():
    fight = encounter(member(DUELIST, name="Ann", tactic="expert"), DUELIST, distance=3)
    alone, shared = (simulate(fight, runs=8, seed=1, jobs=jobs) for jobs in (1, 2))
    assert (alone["wins"], alone["turns"]) == (shared["wins"], shared["turns"])
