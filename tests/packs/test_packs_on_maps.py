"""What the packs make of hexes, walls and doors."""

import pytest

from packs.core.cast import BOB, swordsman
from places import hall, hex_at, is_in, stood, wall_at
from rollunder.engine.state.spot import Spot
from rollunder.model.maps import Door, Map
from story import Story, left_alone, sheet

EAST = hex_at(19, 0)
PASSAGE = ((-10, 0.6, 20, 0.6), (-10, -0.5, 20, -0.5))
DOOR = hall(
    walls=wall_at(2.6, (-0.45, 0.55)), doors=(Door("Door", (2.6, -0.45, 2.6, 0.55), 2, 99),)
)


def horde(*hexes):
    traits = ["Mindless", "Horde ST 17", "Horde DX 12"]
    return [stood(sheet(f"Zombie {n}", st=11, traits=traits), *at) for n, at in enumerate(hexes)]


@pytest.mark.rule("zombies.horde-at-the-door")
def test_a_horde_batters_a_door_at_its_horde_st():
    story = Story(horde((2, 0), (1, 0)), stood(BOB, 6), map=DOOR, rules=["zombies"])
    # A kick is 1d-1 at ST 11, and 1d+2 at ST 17.
    story.turn("Zombie 0", "Attack (a door)", picks={"With what?": "Kick"}, dice=[8])
    assert story.fight.field.doors[0].damage == 6


def test_a_body_of_many_hexes_blocks_them_all():
    giant = stood(sheet("Giant", st=40, sm=4), 6)
    story = Story(stood(swordsman(move=9), 0, facing=EAST), giant, map=hall(), rules=["size"])
    field, ann = story.fight.field, story["Ann"]
    assert min(story["Giant"].half_width, story["Giant"].half_length) == 1.0
    ends = [path.at(path.distance) for path in field.in_reach(ann, 9)]
    assert min(field.yards_to(end, story["Giant"]) for end in ends) == 2


def test_a_giant_squeezes_along_a_passage_by_a_hex_a_turn():
    giant = stood(sheet("Giant", st=40, sm=4), 0, facing=EAST)
    story = Story(giant, stood(BOB, 15), map=hall(walls=PASSAGE), rules=["size"])
    assert is_in(story.turn("Giant", "Move")["Giant"], 1)


@pytest.mark.rule("size.stepping-over")
def test_a_foe_3_sm_smaller_is_stepped_over_for_1_more():
    us, rat = stood(swordsman(), 0, facing=EAST), stood(sheet("Rat", sm=-3), 1)
    story = Story(us, rat, map=hall(walls=PASSAGE), rules=["size.stepping-over"])
    assert is_in(story.turn("Ann", "Move (to a point)", where=hex_at(9, 0))["Ann"], 4)


def test_evading_takes_one_through_a_foe_who_holds_a_passage():
    story = Story(stood(swordsman(), 0), stood(BOB, 1), map=hall(walls=PASSAGE))
    assert is_in(story.turn("Ann", "Move (evade)", dice=[5, 15])["Ann"], 2)


def test_a_nimble_bot_evades_a_guard_it_cannot_beat_to_let_a_friend_in():
    ann = swordsman(dx=17, sword={"level": 10})
    us = [stood(ann, 0), stood(swordsman("Cal"), -1)]
    story = Story(us, stood(swordsman("Bob", sword={"level": 20}), 1), map=hall(walls=PASSAGE))
    assert left_alone(story, "Ann") == "Move (evade)"


@pytest.mark.rule("feats.turning")
def test_a_runner_loses_ground_at_a_corner():
    ends = []
    for rules in ([], ["feats.turning"]):
        place = hall(walls=((-10.0, 1.3, 3.6, 1.3),))
        story = Story(
            stood(swordsman(move=8), -5, facing=EAST), stood(BOB, 19), map=place, rules=rules
        )
        story.turn("Ann", "Move (to a point)", where=hex_at(3, 0))
        story.turn("Ann", "Move (to a point)", where=hex_at(-9, 2), picks={"Turn?": "Turn wide"})
        ends.append(story["Ann"].moved)
    assert ends[1] < ends[0]


def test_a_runner_who_cannot_stop_runs_into_the_wall():
    runner = stood(swordsman(traits=["Enhanced Move 1"]), -9, facing=EAST)
    place = hall(walls=wall_at(8.6, (4.0, 5.1)))
    story = Story(runner, stood(BOB, 8), map=place, rules=["feats.acceleration"])
    story.turn("Ann", "Move").turn("Ann", "Move (gather speed)")
    story.fight.field.put(story["Bob"], Spot(*hex_at(6, 4)))
    # She is 2 hexes from the wall, with 5 yards a second still to shed: 2 x 10 HP x 5 / 100 dice.
    story.turn("Ann", "Do Nothing", picks={"Brake?": "Slow down"}, dice=[3])
    assert is_in(story["Ann"], 8)
    assert story["Ann"].hp == 7


def test_a_second_zombie_cannot_join_a_hold_through_a_shut_door():
    holders = []
    for door in (hall(), DOOR):
        story = Story(horde((3, 0), (2, 0)), stood(BOB, 4), map=door, rules=["zombies"])
        story.turn("Zombie 0", "Attack", weapon="Grapple", dice=[7])
        holders.append(story["Bob"].holders)
    assert holders == [2, 1]


def test_giants_who_are_too_many_for_a_room_still_start_in_a_hex_each():
    giants = [stood(sheet(f"Giant {n}", st=40, sm=5), 0, in_ranks=True) for n in range(4)]
    story = Story(giants, stood(BOB, 2), map=Map(box=(-2.0, -2.0, 3.0, 2.0)), rules=["size"])
    assert len({story.fight.field.hex_of(each) for each in story.fight.fighters}) == 5
