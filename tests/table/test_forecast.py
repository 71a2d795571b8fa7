"""Odds from where a fight stands."""

import re
from pathlib import Path

import pytest

from rollunder import simulate
from rollunder.present import outlook
from rollunder.table.play import forecast
from rollunder.table.prepare import balancing
from rollunder.table.prepare import odds as prepared
from story import FARMYARD, encounter, member, sheet


def odds(table):
    return outlook.document(forecast.of_position(table.game.encounter, table.game.position))


@pytest.fixture(autouse=True)
def fewer_runs(monkeypatch):
    monkeypatch.setattr(forecast, "RUNS", 400)
    monkeypatch.setattr(forecast, "_SECONDS", 1e9)


def test_before_the_fight_they_are_those_of_the_simulator(play):
    setup = encounter("melee-raider", "orc", distance=3)
    expected = simulate(setup, runs=1000, seed=9)["sides"][0]["win"]
    assert 0.1 < expected < 0.9
    assert odds(play(setup))["sides"][0]["win"] == pytest.approx(expected, abs=0.1)


def test_they_count_a_roll_made_earlier_in_the_same_turn(play):
    gun = {"name": "Gun", "level": 10, "damage": "100d pi", "range": "100"}
    ann, bob = (sheet(n, speed=s, dodge=False, attacks=[gun]) for n, s in (("Ann", 9), ("Bob", 5)))
    table = play(encounter(ann, bob, distance=10)).answer()
    assert odds(table)["sides"][0]["win"] < 0.9
    table.answer(6, maneuver="Attack", location="torso")
    assert table.asking == ("Ann", "damage")
    assert odds(table)["sides"][0]["win"] == 1


def test_they_give_the_risks_of_being_wiped_out_and_of_infection(play):
    gun = {"name": "Gun", "level": 30, "damage": "100d pi", "range": "100"}
    ann = member(sheet("Ann", speed=9, attacks=[gun]), infected=True)
    foes = [sheet("Bob", dodge=False), sheet("Cy")]
    table = play(encounter(ann, foes, distance=90, rules=["zombies.infection"]))
    table.edit("remove", fighter="Cy")
    found = odds(table)
    assert [side["wiped_out"] for side in found["sides"]] == pytest.approx([0, 1], abs=0.02)
    assert found["sides"][0]["conditions"]["infected"] == pytest.approx(1, abs=0.02)
    assert re.fullmatch("They are wiped out in .*, and a survivor is infected .*", found["risks"])


def test_a_dead_horse_is_no_death_and_a_live_one_no_survivor(play):
    riders = [member(sheet("Ann"), at=(0, 0)), member("horse", name="Nag", mount_of="Ann")]
    table = play(encounter(riders, sheet("Bob"), distance=90))
    table.edit("change", fighter="Ann", state="dead")
    assert odds(table)["sides"][0]["wiped_out"] == 1
    table = play(encounter(riders, sheet("Bob"), distance=90))
    table.edit("remove", fighter="Bob")
    table.edit("change", fighter="Nag", state="dead")
    assert odds(table)["sides"][0]["any_death"] == 0


def against(foe):
    return {"distance": 1, "sides": [{"members": ["peasant"]}, {"members": [foe]}]}


def balanced(library, plan, win):
    return balancing.balanced(library, balancing.Wanted(encounter=plan, side=1, win=win))


def test_balance_says_when_no_count_will_do(library):
    found = balanced(library, against("hill-giant"), 0.8)
    assert (found["reached"], found["interrupted"]) == (False, False)


def test_balance_says_when_its_time_ran_out(library, monkeypatch):
    monkeypatch.setattr(balancing, "_SECONDS", 0.0)
    monkeypatch.setattr(forecast, "_GRACE", 0.0)
    assert balanced(library, against("dog"), 0.5)["interrupted"]


def test_balance_says_why_its_curve_turns_back(library, monkeypatch):
    monkeypatch.setattr(balancing, "_SECONDS", 1e9)
    for module in (balancing, prepared):
        monkeypatch.setattr(module, "RUNS", 3000)  # The turn is one of a few points.
    # Six are two to one against three, and so a horde. Their odds lead the search to the turn.
    plan = library.plan(library.add_encounter(Path(FARMYARD).read_bytes(), "yard.toml"))
    plan["sides"][1]["members"][0]["count"] = 6
    plan["rules"] = ["zombies", "-core.unluckiness"]
    win = prepared.of_plan(library, plan)["sides"][0]["win"]
    verdict = balanced(library, plan, win)["verdict"]
    assert re.search("The curve turns back, .* with 5 to .* with 6: .*horde", verdict)
