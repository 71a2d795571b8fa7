"""A side's plans, and their ranking."""

import pytest

from rollunder.engine.actions import turns
from rollunder.model.encounter import PLANS
from rollunder.simulation.setup import stage
from rollunder.simulation.tally import count_runs
from story import Story, encounter, left_alone, member, sheet

SCOUT = sheet("Scout", st=11, move=7, skills={"Bow": 14}, weapons=["longbow"])


def wins(plan, runs=20):
    scouts = [member(SCOUT, name=f"Scout {n}") for n in range(2)]
    orcs = [member("orc", name=f"Orc {n}") for n in range(4)]
    fight, won = stage(encounter(scouts, orcs, distance=20, us_side={"plan": plan})), 0
    for run in range(runs):
        turns.play(fight, 1, run)
        won += fight.winner == 0
    return won


@pytest.mark.rule("core.skirmish")
def test_archers_who_are_faster_win_more_by_skirmishing():
    assert wins("skirmish") >= wins("advance") + 6


def test_a_skirmisher_does_not_run_from_one_who_is_as_fast():
    story = Story(SCOUT, "wolf", distance=6, us_side={"plan": "skirmish"})
    assert left_alone(story, "Scout") != "Move (fall back)"


def test_under_leader_they_pass_the_rank_and_file():
    them = [member("orc", at=(3.0, 0.0)), member("ogre", at=(9.0, 0.0))]
    targets = [
        Story("knight", them, us_side={"plan": plan})["Knight"].target.name
        for plan in ("advance", "leader")
    ]
    assert targets == ["Orc", "Ogre"]


def test_under_guard_they_take_the_foe_who_is_nearest_their_archer():
    us = [member("knight", at=(0.0, 1.0)), member("archer", at=(0.0, 9.0))]
    them = [member("orc", at=(4.0, 0.0)), member("goblin", at=(3.0, 8.0))]
    targets = [
        Story(us, them, us_side={"plan": plan})["Knight"].target.name
        for plan in ("advance", "guard")
    ]
    assert targets == ["Orc", "Goblin"]


def test_plans_are_ranked_on_the_dice_of_a_plain_simulation(document):
    words = ("simulate", "guardroom", "--runs", 4, "--seed", 1)
    ranked = document(*words, "--plans")
    chances = {each["name"]: each["win"] for each in ranked["plans"]}
    assert sorted(chances) == sorted(PLANS)
    assert list(chances.values()) == sorted(chances.values(), reverse=True)
    assert chances["hold"] == ranked["sides"][0]["win"] == document(*words)["sides"][0]["win"]
    assert chances["advance"] == document(*words, "--plan", "advance")["sides"][0]["win"]


def test_a_run_under_another_plan_can_be_retold(run):
    _, out, _ = run("simulate", "porch", "--runs", 2, "--seed", 1, "--plan", "hold")
    assert "fight porch --plan hold --seed 1" in out
    assert run("fight", "porch", "--plan", "hlod")[2].strip().endswith('"hold"?')


def group(who, count, x, y):
    return [member(who, name=f"{who} {n}", at=(x + 0.01, y + 2.0 * n)) for n in range(count)]


@pytest.mark.parametrize(
    ("plan", "us", "them", "runs"),
    [
        # Wolves come at the crossbowman from the flank, while a peasant draws his guard away.
        (
            "guard",
            [("veteran", 1, 0, 0), ("crossbowman", 1, -3, 8)],
            [("peasant", 1, 14, -4), ("wolf", 3, 8, 14)],
            400,
        ),
        # The one volley is for the vampire, and not for the thralls in front of it.
        (
            "leader",
            [("guard", 2, 0, 0), ("crossbowman", 3, -2, 5)],
            [("peasant", 4, 10, 0), ("vampire", 1, 18, 12)],
            60,
        ),
    ],
)
def test_there_is_a_fight_in_which_the_plan_is_clearly_best(plan, us, them, runs):
    sides = [[each for row in side for each in group(*row)] for side in (us, them)]
    fights = [stage(encounter(*sides, us_side={"plan": each})) for each in PLANS]
    won = dict(zip(PLANS, [e["sums"][0][0] for e in count_runs(fights, 1, 0, runs)], strict=True))
    # One fight's outcome varies by at most a half, so this is two standard errors of a difference.
    assert won.pop(plan) - max(won.values()) > 2 * (runs / 2) ** 0.5


def test_a_leaders_horse_is_not_taken_for_the_leader():
    them = [member("orc", at=(9.0, 0.0)), member("warhorse", at=(9.0, 0.0), mount_of="Orc")]
    assert Story("knight", them, us_side={"plan": "leader"})["Knight"].target.name == "Orc"
