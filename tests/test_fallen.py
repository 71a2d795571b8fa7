"""The fate of the fallen, and the risks and shots that a summary gives."""

from itertools import pairwise

import pytest

import rollunder
from rollunder.engine.state import status
from rollunder.engine.state.kinds import DEAD, FLED, MORTALLY_WOUNDED, UNCONSCIOUS
from story import FARMYARD, Story, encounter, member, sheet

BEAST, THUG = sheet("Beast", iq=5), sheet("Thug", iq=6)


def fates(winners, fallen):
    story = Story([sheet(name) for name in "ABC"], winners, them_side={"fallen": fallen})
    for name, state in zip("ABC", (UNCONSCIOUS, MORTALLY_WOUNDED, FLED), strict=True):
        status.put_out(story.fight, story[name], state)
    story.finish()
    return [story[name].state for name in "ABC"]


@pytest.mark.rule("core.fallen")
@pytest.mark.parametrize(
    ("winners", "fallen"),
    [
        (BEAST, ""),
        (member(THUG, tactic="mindless"), ""),
        (sheet("Golem", traits=["Automaton"]), ""),
        ([BEAST, sheet("Cur", iq=4), THUG], ""),
        (THUG, "kill"),
    ],
)
def test_beasts_the_mindless_and_those_who_are_told_kill_the_helpless(winners, fallen):
    assert fates(winners, fallen) == [DEAD, DEAD, FLED]


@pytest.mark.parametrize(("winners", "fallen"), [(THUG, ""), ([BEAST, THUG], ""), (BEAST, "spare")])
def test_others_spare_them(winners, fallen):
    assert fates(winners, fallen) == [UNCONSCIOUS, MORTALLY_WOUNDED, FLED]


def test_the_shares_are_those_of_the_fights_told_one_by_one():
    runs = 40
    told = [rollunder.fight(FARMYARD, seed=1, run=run) for run in range(runs)]
    parties = [each["fighters"][:3] for each in told]
    result = rollunder.simulate(FARMYARD, runs=runs, seed=1)
    side = result["sides"][0]

    lost = [party for party, each in zip(parties, told, strict=True) if each["winner"] == "Horde"]
    assert {who["state"] for party in lost for who in party} == {"dead"}
    assert side["any_death"] >= side["wiped_out"] == len(lost) / runs > 0
    infected = [
        any(
            "infected" in who["conditions"] and who["state"] in ("fighting", "unconscious")
            for who in party
        )
        for party in parties
    ]
    assert side["conditions"]["infected"] == sum(infected) / runs > 0
    assert f"wiped out in {len(lost) / runs:.1%}" in result["verdict"]
    assert f"infected in {sum(infected) / runs:.1%}" in result["verdict"]
    assert "assumes that a win by Horde kills the fallen" in result["verdict"]

    fired = [
        event["shots"]
        for each in told
        for event, then in pairwise(each["events"])
        if event["type"] == "attack" and event["ranged"] and event["actor"] == "Farmer John"
        if then["type"] != "no-chance"
    ]
    assert [each["mean_shots"] for each in result["fighters"][1:4]] == [sum(fired) / runs, 0, 0]


def test_those_who_flee_are_not_wiped_out():
    fight = encounter(member(sheet(), hp=1, morale="shaky"), sheet("Bob", move=1), distance=30)
    side = rollunder.simulate(fight, runs=3, seed=1)["sides"][0]
    assert (side["win"], side["wiped_out"]) == (0, 0)


@pytest.mark.parametrize(("line", "fate"), [("", "kill"), ('fallen = "Spare"', "spare")])
def test_a_file_can_say_and_then_nothing_is_assumed(document, tmp_path, line, fate):
    path = tmp_path / "den.toml"
    path.write_text(f'[[sides]]\nmembers = "peasant"\n[[sides]]\nmembers = "bear"\n{line}')
    result = document("simulate", path, "--runs", 20, "--seed", 1)
    assert result["sides"][1]["fallen"] == fate
    assert ("assumes" in result["verdict"]) == (not line)
    assert (result["fighters"][0]["states"]["unconscious"] > 0) == bool(line)


def test_a_group_has_one_row_unless_asked(run):
    words = ("simulate", FARMYARD, "--runs", 3)
    assert run(*words)[1].count("Slow Zombie") == 1
    assert "10 x Slow Zombie" in run(*words)[1]
    assert run(*words, "--every-fighter")[1].count("Slow Zombie") == 10
