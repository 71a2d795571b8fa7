"""Doors, what is known through them, and holding them. The wall runs across the hall at x = 2.6."""

import pytest

from packs.core.cast import BOB, gunner, maneuvers, shoot, swordsman
from places import grid, hall, hex_at, is_in, stood, wall_at
from rollunder.engine.actions import turns
from rollunder.engine.state import snapshot
from rollunder.engine.state.kinds import FLED
from rollunder.model.maps import Door, Patch
from rollunder.simulation.setup import stage
from story import Story, encounter, left_alone, member, sheet

WALL = wall_at(2.6, (-0.45, 0.55))
MACE = {"damage": "2d cr"}
ZOMBIE = sheet("Ann", st=13, iq=3, traits=["Mindless"])


def rooms(state="shut", dr=2, hp=10):
    return hall(walls=WALL, doors=(Door("Door", (2.6, -0.45, 2.6, 0.55), dr, hp, state),))


def scene(ann=None, column=2, bob=6, *, place=None, **keys):
    us = stood(ann or swordsman(), column, tactic="" if ann is ZOMBIE else "aggressive")
    return Story(us, stood(BOB, bob), map=place or rooms(), **keys)


def door(story):
    return story.fight.field.doors[0]


def test_a_shut_door_stops_feet_and_shots():
    story = scene(gunner(), 0)
    assert "Attack" not in maneuvers(story)
    assert is_in(story.turn("Ann", "Move (to a point)", where=hex_at(4, 0))["Ann"], 2)
    assert shoot(scene(gunner(), 0, place=rooms("open"))).roll()["level"] == 12 - 3


@pytest.mark.rule("core.doors")
def test_a_ready_and_its_step_open_a_door():
    story = scene(column=1).turn("Ann", "Ready (open a door)")
    assert is_in(story["Ann"], 2)
    assert not door(story).is_shut
    assert "Ready (open a door)" not in maneuvers(scene(column=0))


@pytest.mark.rule("core.doors")
def test_a_bolt_is_drawn_only_from_the_side_where_it_was_shot():
    story = scene(bob=3, place=rooms("open"))
    story.turn("Ann", "Ready (shut a door)").turn("Ann", "Ready (bolt a door)")
    assert not [each for each in maneuvers(story, "Bob") if each.startswith("Ready (")]
    story.turn("Ann", "Ready (unbolt a door)").turn("Bob", "Ready (open a door)")
    assert not door(story).is_shut


def test_a_door_that_starts_locked_opens_to_nobody():
    offered = maneuvers(scene(place=rooms("locked")))
    assert [each for each in offered if "door" in each] == [
        "Attack (a door)",
        "All-Out Attack (Strong, at a door)",
    ]


@pytest.mark.rule("core.breaking-doors")
def test_a_door_loses_what_passes_its_dr_and_gives_way_at_0_hp():
    story = scene(swordsman(sword=MACE), place=rooms("locked"))
    story.turn("Ann", "Attack (a door)", dice=[2])
    assert door(story).damage == 0
    story.turn("Ann", "Attack (a door)", dice=[11])
    assert (door(story).damage, door(story).is_shut) == (9, True)
    story.turn("Ann", "Attack (a door)", dice=[3])
    assert door(story).is_broken
    assert "Ready (shut a door)" not in maneuvers(story)


@pytest.mark.parametrize(("damage", "lost"), [("2d cut", 12), ("2d imp", 4), ("2d pi", 1)])
def test_a_door_is_homogenous(damage, lost):
    story = scene(swordsman(sword={"damage": damage}), place=rooms(hp=30))
    story.turn("Ann", "Attack (a door)", dice=[10], picks={"With what?": "Sword"})
    assert door(story).damage == lost


def test_forced_entry_and_an_all_out_blow_add_to_the_dice():
    story = scene(swordsman(sword=MACE, skills={"Forced Entry": 12}), place=rooms(hp=30))
    # The most that 2d+2+4 can give.
    story.turn("Ann", "All-Out Attack (Strong, at a door)", dice=[18])
    assert door(story).damage == 16


def test_a_door_is_saved_with_the_fight():
    story = scene(swordsman(sword=MACE)).turn("Ann", "Attack (a door)", dice=[7])
    story.turn("Ann", "Ready (bolt a door)")
    again = stage(story.fight.encounter)
    snapshot.restore(again, snapshot.save(story.fight))
    assert (again.field.doors[0].damage, again.field.doors[0].is_locked) == (5, True)


def test_a_bot_opens_a_door_and_a_zombie_batters_it():
    assert left_alone(scene(), "Ann") == "Ready (open a door)"
    assert left_alone(scene(ZOMBIE), "Ann") == "All-Out Attack (Strong, at a door)"


def test_a_bot_opens_a_door_that_a_foe_stands_right_behind():
    assert left_alone(scene(bob=3), "Ann") == "Ready (open a door)"


def test_a_bot_walks_round_a_locked_door_if_it_can():
    walls = (WALL[0], (2.6, 0.55, 2.6, 3.0))
    story = scene(place=hall(walls=walls, doors=rooms("locked").doors))
    assert left_alone(story, "Ann") == "Move"
    assert story["Ann"].y > 2.0


@pytest.mark.rule("core.sight")
def test_nobody_acts_on_a_foe_who_is_neither_seen_nor_heard():
    offered = maneuvers(scene(gunner(), -2, 11))
    assert "Move (search)" in offered
    assert not {"Move", "Aim", "Attack", "Evaluate"} & set(offered)
    assert "Move" in maneuvers(scene(gunner(), -1, 11))


@pytest.mark.rule("core.sight")
def test_a_foe_is_found_by_opening_the_door_and_is_then_known_to_the_whole_side():
    us = [stood(swordsman(), 2), stood(sheet("Cal"), -8, 5)]
    place = hall(walls=(*WALL, (16.0, 2.0, 16.0, 7.0)), doors=rooms().doors)
    story = Story(us, [stood(BOB, 19), stood(sheet("Dan"), 18, 6)], map=place)
    story.turn("Ann", "Ready (open a door)")
    assert "Ann sees the foe." in story.text
    known = [story.fight.field.knows(story["Cal"], story[name]) for name in ("Bob", "Dan")]
    assert known == [True, False]


def test_an_aim_is_lost_when_the_target_goes_out_of_sight():
    story = scene(gunner(), 0, 3, place=rooms("open")).turn("Ann", "Aim")
    story.turn("Bob", "Ready (shut a door)").turn("Ann", "Wait")
    assert "Aim" not in story.offered("maneuver")
    assert story["Ann"].aim == 0


def test_a_search_goes_the_same_way_wherever_the_foe_is():
    ends = set()
    for row in (-6, 6):
        story = Story(stood(swordsman(), -9, 5), stood(BOB, 19, row), map=rooms())
        assert left_alone(story, "Ann") == "Move (search)"
        ends.add((story["Ann"].x, story["Ann"].y, story["Ann"].face_x))
    assert len(ends) == 1


WARREN = """
    ###############################################
    #...#.........................................#
    #...#.#######################################.#
    #.....#.....................................#.#
    #######.###################################.#.#
    #.......#...................................#.#
    #.......#.###################################.#
    #.......#.....................................#
    ###############################################
"""


@pytest.mark.rule("core.search")
@pytest.mark.parametrize("plan", ["advance", "hold"])
def test_sides_that_start_far_apart_find_each_other(plan):
    us, them = member("knight", at=(1.0, 1.0)), member("goblin", at=(2.0, 6.0))
    fight = stage(encounter(us, them, map=grid(WARREN), them_side={"plan": plan}))
    turns.play(fight, 1, 0)
    assert fight.winner == 0


def test_among_walls_one_flees_by_an_exit_or_by_getting_out_of_sight():
    story = scene(column=0, bob=1, place=hall(walls=wall_at(2.6), exits=(Patch((-9, -6, -7, 6)),)))
    story["Bob"].move = 1
    story.turn("Ann", "Flee").turn("Ann", "Flee")
    assert story["Ann"].fighting
    assert story.turn("Ann", "Flee")["Ann"].state == FLED


def test_one_who_is_cornered_cannot_flee():
    niche = ((-0.3, 0.6, 2, 0.6), (-0.3, -0.5, 2, -0.5), (-0.3, -0.5, -0.3, 0.6))
    assert "Flee" not in maneuvers(scene(column=0, bob=1, place=hall(walls=niche)))


def holders(place, foe="orc", **keys):
    us = [stood(member("veteran").character, -2, n - 1, name=f"Veteran {n}") for n in range(3)]
    them = [stood(member(foe).character, 13, n - 1, name=f"Foe {n}") for n in range(3)]
    fight = stage(encounter(us, them, map=place, us_side={"plan": "hold"}, **keys))
    turns.begin(fight, 1, 0)
    return fight


def play_until(fight, second):
    while fight.second <= second and not fight.over:
        turns.advance(fight)


@pytest.mark.rule("core.hold")
def test_holders_stand_round_the_inside_of_the_door():
    fight = holders(rooms("locked", dr=2, hp=500))
    play_until(fight, 8)
    assert all(0.0 < each.x < 2.6 and abs(each.y) < 1.0 for each in fight.foes[1])
    assert {each.maneuver.label for each in fight.foes[1]} == {"Wait"}


@pytest.mark.rule("core.hold")
def test_with_no_chokepoint_holders_let_the_foe_come():
    fight = holders(hall())
    play_until(fight, 2)
    assert all(each.is_at(each.start) for each in fight.foes[1])


def test_holders_go_out_to_archers_who_will_not_come():
    fight = holders(hall(), "archer")
    play_until(fight, 12)
    assert not any(each.fighting and each.is_at(each.start) for each in fight.foes[1])


def test_two_sides_that_both_hold_still_come_to_blows():
    fight = holders(rooms(), them_side={"plan": "hold"})
    play_until(fight, 400)
    assert fight.sides_left == 1


TWO_WAYS = """
    #################
    #...............#
    #.#######.#######
    #.#.....#.#.....#
    #.......#.......#
    #.#.....'.......#
    ###.....#.......#
    #################
"""


@pytest.mark.rule("core.going-round")
def test_those_at_the_back_of_a_queue_go_round_by_the_other_way():
    us = [member("knight", name=f"Knight {n}", at=(7.0, 4.0 + n), hp=900) for n in range(2)]
    them = [member("orc", name=f"Orc {n}", at=(15.0, 6.0), hp=900, in_ranks=True) for n in range(7)]
    fight = stage(encounter(us, them, map=grid(TWO_WAYS), us_side={"plan": "hold"}))
    turns.begin(fight, 1, 0)
    play_until(fight, 18)
    assert len([each for each in fight.foes[0] if each.x < 7.5]) >= 3


def test_one_who_holds_alone_stands_in_the_gap():
    us = stood(member("veteran").character, 0)
    them = [stood(member("orc").character, 12, n, name=f"Orc {n}") for n in range(3)]
    fight = stage(encounter(us, them, map=rooms("locked", hp=500), us_side={"plan": "hold"}))
    turns.begin(fight, 1, 0)
    play_until(fight, 3)
    assert is_in(fight.fighters[0], 2)


GUARDROOM = """
    #################
    #.......#.......#
    #.......#.......#
    #.......+.......#
    #.......#.......#
    #.......#.......#
    #################
"""


def test_three_veterans_do_far_better_against_seven_orcs_in_a_doorway_than_in_a_hall():
    us = [member("veteran", name=f"Veteran {n}", at=(3.0, 2.0 + n)) for n in range(3)]
    them = [member("orc", name=f"Orc {n}", at=(14.0, 3.0), in_ranks=True) for n in range(7)]
    wins = []
    for text in (GUARDROOM, GUARDROOM.replace(".#.", "...").replace("+", ".")):
        fight, won = stage(encounter(us, them, map=grid(text), us_side={"plan": "hold"})), 0
        for run in range(20):
            turns.play(fight, 1, run)
            won += fight.winner == 0
        wins.append(won)
    assert wins[0] - wins[1] >= 8
