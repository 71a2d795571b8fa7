"""Goals, and members who join later."""

import random
from dataclasses import replace

import pytest

from mixes import check_invariants, end_state, staged
from rollunder.engine.actions import turns
from rollunder.engine.state import status
from rollunder.engine.state.kinds import DEAD, DRAW, FLED, UNCONSCIOUS
from rollunder.importers.encounters import load_encounter
from rollunder.model.maps import Map
from rollunder.present.log import with_text
from rollunder.present.verdict import verdict
from rollunder.simulation.setup import stage
from rollunder.simulation.summary import summarise
from rollunder.simulation.tally import count_runs
from rollunder.simulation.telling import ending_of
from sitting import Sitting, any_answer
from story import SWITCHED_OFF, Story, encounter, left_alone, member, sheet

WALL = sheet("Wall", dr=100, move=0, dodge=False)
ESCAPE = {"goal": "escape", "fallen": "spare"}


def played(*sides, **keys):
    fight = stage(encounter(*sides, **keys))
    fight.listening = True
    turns.play(fight, 1, 0)
    return fight


def last_words(fight):
    return [each["text"] for each in with_text(fight.log, fight.ruleset.packs) if each["text"]][-1]


@pytest.mark.rule("core.arrivals")
def test_a_member_joins_as_its_second_begins_with_a_weapon_in_hand():
    story = Story(
        [sheet("Ann"), member("knight", name="Late", arrives=3)], sheet("Bob"), distance=9
    )
    story.next_second()
    assert not story["Late"].fighting
    story.next_second()
    assert story.text == "Late joins the fight."
    assert (story.fight.second, story.fight.standing) == (3, [2, 1])
    assert story["Late"].held is not None


@pytest.mark.rule("core.arrivals")
def test_a_side_with_members_to_come_is_not_beaten_and_its_foes_use_the_lull():
    them = [sheet("Bob"), member(sheet("Cid"), arrives=3)]
    story = Story(member(sheet("Ann"), posture="kneeling"), them)
    story.play(lambda: status.put_out(story.fight, story["Bob"], DEAD)).next_second()
    assert (story.fight.over, story.fight.standing) == (False, [1, 0])
    story.turn("Ann")
    assert "Attack" not in story.offered("maneuver")
    assert story.all("posture")[0]["what"] == "standing"


def test_a_long_wait_for_an_arrival_is_no_stalemate():
    fight = played("knight", member("peasant", arrives=200))
    assert (fight.winner, fight.second > 200) == (0, True)


def test_those_still_to_come_do_not_count_as_losses_for_morale():
    late = [member(sheet(f"Late {n}"), arrives=9) for n in range(3)]
    story = Story([member("knight", morale="shaky"), *late], sheet("Bob"), distance=5)
    assert left_alone(story, "Knight") != "Flee"


def test_one_who_never_came_is_not_reported_as_fled():
    fight = played(["knight", member(sheet("Late"), arrives=900)], "peasant")
    assert ending_of(fight, 1, 0).fighters[1].state == "awaited"
    [counts] = count_runs([fight], 1, 0, 3)
    states = summarise(fight, counts, 1).fighters[1].states
    assert (states["fled"], states["awaited"]) == (0, 1)


@pytest.mark.rule("core.survive")
def test_a_side_wins_by_lasting_to_the_end_of_its_last_second():
    story = Story(sheet("Ann"), sheet("Bob"), us_side={"goal": "survive", "survive": 2})
    assert not story.next_second().fight.over
    story.next_second()
    assert story.text == "The fight is won by Us, who have held out."
    assert story.fight.second == 2


def test_holding_out_where_nobody_can_be_hurt_is_a_win_and_not_a_draw():
    fight = played(WALL, replace(WALL, name="Other"), us_side={"goal": "survive", "survive": 150})
    assert (fight.winner, fight.second) == (0, 150)


def test_two_sides_that_both_hold_out_draw():
    goal = {"goal": "survive", "survive": 2}
    fight = played(WALL, replace(WALL, name="Other"), us_side=goal, them_side=goal)
    assert (fight.winner, last_words(fight)) == (
        DRAW,
        "More than one side has met its goal: a draw.",
    )


@pytest.mark.rule("core.escape")
def test_on_the_plane_a_side_escapes_by_fleeing():
    fight = played([sheet("Ann"), sheet("Bob")], WALL, distance=10, us_side=ESCAPE)
    assert [each.state for each in fight.fighters[:2]] == [FLED, FLED]
    assert last_words(fight) == "The fight is won by Us, as enough of them got away."
    [counts] = count_runs([fight], 1, 0, 2)
    said = verdict(summarise(fight, counts, 1))
    assert "For Us, it is also a win to get 1 of 2 out, and 2.0 escape on average." in said


@pytest.mark.parametrize(("down", "escape", "winner"), [(1, 0, 0), (2, 0, 1), (1, 3, 1), (2, 1, 0)])
def test_half_must_get_out_unless_the_goal_gives_a_number(down, escape, winner):
    us = [sheet(name) for name in ("Ann", "Bob", "Cid")]
    keys = {"us_side": ESCAPE | {"escape": escape}, "them_side": {"fallen": "kill"}}
    fight = stage(encounter(us, WALL, distance=10, **keys))
    turns.begin(fight, 1, 0)
    turns.advance(fight)
    for fighter in fight.fighters[:down]:
        status.put_out(fight, fighter, UNCONSCIOUS)
    while not fight.over:
        turns.advance(fight)
    assert fight.winner == winner
    assert fight.fighters[0].state == DEAD, "whoever wins, those left behind are at the foe's mercy"


def on_a_grid(tmp_path, grid, us, them):
    text = f'map.grid = """\n{grid}"""\n[[sides]]\ngoal = "escape"\nmembers = [{us}]\n'
    (tmp_path / "e.toml").write_text(f"{text}[[sides]]\nmembers = [{them}]")
    fight = stage(replace(load_encounter(tmp_path / "e.toml"), rules=tuple(SWITCHED_OFF)))
    fight.listening = True
    turns.play(fight, 1, 0)
    return fight, [
        each["type"] for each in fight.log if each.get("actor") == fight.fighters[0].name
    ]


@pytest.mark.rule("core.escape")
def test_a_bot_opens_a_door_and_leaves_by_the_exit_without_a_blow(tmp_path):
    grid = "######################\n>...+..1............2#\n######################"
    fight, deeds = on_a_grid(tmp_path, grid, '"knight"', '"slow-zombie"')
    assert (fight.winner, deeds[-1], "attack" in deeds) == (0, "escapes", False)
    assert fight.fighters[0].x < 1


def test_a_bot_fights_what_bars_the_way_and_then_goes_on(tmp_path):
    grid = "############\n#1...2.....>\n############"
    them = '"slow-zombie", { use = "ogre", arrives = 200, at = [1, 1] }'
    fight, deeds = on_a_grid(tmp_path, grid, '"knight"', them)
    assert (fight.winner, deeds[-1], "attack" in deeds) == (0, "escapes", True)


@pytest.mark.parametrize(
    ("us", "them", "fights"), [("knight", "goblin", 1), ("goblin", "knight", 0)]
)
def test_with_room_to_go_round_only_the_stronger_stops_to_fight(tmp_path, us, them, fights):
    grid = "\n".join(["." * 24] * 4 + ["1.......2..............>"] + ["." * 24] * 4)
    fight, _ = on_a_grid(tmp_path, grid, f'"{us}"', f'"{them}"')
    first = next(e for e in fight.log if e["type"] == "maneuver" and e["actor"] == us.title())
    assert (first["what"] != "Make for an exit") == fights


def test_one_who_arrives_on_a_hex_that_is_taken_stands_beside_it():
    late = member(sheet("Late"), at=(0.0, 0.001), arrives=2)
    story = Story([sheet("Ann"), late], sheet("Bob"), distance=5, map=Map()).next_second()
    assert story.fight.field.yards(story["Ann"], story["Late"]) == 1


def with_goals(seed):
    chooser, plain = random.Random(seed), staged(seed).encounter
    sides = []
    for side in plain.sides:
        waits = chooser.choice([[0], [0, 0, 1, 4], [3, 12]])
        members = tuple(replace(each, arrives=chooser.choice(waits)) for each in side.members)
        goal = chooser.choice(["defeat", "defeat", "escape", "survive"])
        sides.append(replace(side, members=members, goal=goal, survive=20 * (goal == "survive")))
    return replace(plain, sides=tuple(sides), rules=(*plain.rules, "core.arrivals"))


@pytest.mark.parametrize("seed", range(30))
def test_with_goals_and_arrivals_bulk_and_live_runs_end_alike(seed):
    bulk = stage(with_goals(seed))
    turns.play(bulk, seed, 2)
    turns.play(bulk, seed, 3)
    check_invariants(bulk)
    live = Sitting(bulk.encounter, seed, run=3)
    while live.ask.kind != "over":
        live.answer(live.ask.suggested)
    assert end_state(live.fight)["fighters"] == end_state(bulk)["fighters"]
    assert live.fight.winner == bulk.winner


@pytest.mark.parametrize("seed", range(30))
def test_whatever_people_choose_nobody_strikes_or_is_struck_before_it_arrives(seed):
    live, chooser = Sitting(with_goals(100 + seed), seed), random.Random(seed)
    for _ in range(300):
        if live.ask.kind != "over":
            live.answer(any_answer(live.ask, chooser))
            check_invariants(live.fight)
    due = {each.name: each.member.arrives for each in live.fight.fighters}
    for event in live.log:
        if event["type"] in ("turn", "attack", "damage"):
            assert event["second"] >= max(due[event["actor"]], due.get(event.get("other"), 0))
