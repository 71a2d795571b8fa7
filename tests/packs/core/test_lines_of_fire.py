"""Shooting among walls. A corner stands at (4.6, -0.15), a hand's breadth from row 0."""

import pytest

from packs.core.cast import BOB, gunner, maneuvers, shoot, swordsman
from places import hall, hex_at, is_in, over, stood, wall_at
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.state.spot import Spot
from rollunder.model.encounter import Cover, Light
from rollunder.packs.core.powers.explosions import Explosions
from story import Story, left_alone, sheet

CORNER = hall(walls=((4.6, -7.0, 4.6, -0.15),))
AUTOMATIC = {"rof": 10, "shots": "30(3)", "level": 18}


def scene(ann=None, at=(0, 0), bob=(5, 0), *, place=CORNER, them=BOB, friends=(), **keys):
    return Story([stood(ann or gunner(), *at), *friends], stood(them, *bob), map=place, **keys)


def test_the_edge_of_a_wall_is_cover_to_one_who_stands_at_it():
    assert shoot(scene()).modifiers() == {"range": -2, "through cover": -2}
    assert shoot(scene(), location="face", dice=[12]).modifiers() == {"range": -2, "face": -5}
    assert shoot(scene(bob=(7, 0))).modifiers() == {"range": -3}


def test_the_side_of_a_passage_is_no_cover():
    passage = hall(walls=((-10, 0.35, 20, 0.35), (-10, -0.65, 20, -0.65)))
    assert shoot(scene(place=passage)).modifiers() == {"range": -2}


@pytest.mark.rule("core.concealment")
def test_brush_is_minus_2_round_the_target_and_minus_1_a_yard_on_the_way():
    story = scene(place=hall(brush=over((2, 0), (3, 0), (5, 0))))
    assert shoot(story, [10]).modifiers() == {"range": -2, "concealment": -4}


def test_ten_yards_of_brush_hide_a_foe():
    thicket = over(*[(column, row) for column in range(1, 12) for row in range(-3, 4)])
    assert "Attack" in maneuvers(scene(bob=(10, 0), place=hall(brush=thicket)))
    assert "Attack" not in maneuvers(scene(bob=(12, 0), place=hall(brush=thicket)))


def hidden(ann=None, **keys):
    return scene(ann, (5, -1), (0, 0), **keys)


@pytest.mark.rule("core.pop-up")
def test_a_pop_up_is_at_minus_2_and_ends_where_it_began():
    story = shoot(hidden(), [12], "Attack (pop-up)")
    assert story.modifiers() == {"range": -2, "pop-up": -2}
    assert is_in(story["Ann"], 5, -1)


def test_a_bow_is_too_slow_for_a_pop_up():
    story = hidden(sheet(st=12, skills={"Bow": 14}, weapons=["longbow"]))
    story.turn("Ann", "Do Nothing", weapon="Longbow")
    assert {"Attack", "Attack (pop-up)"} & set(story.offered("maneuver")) == {"Attack"}


def test_a_bot_pops_up_at_a_gunman_and_steps_out_to_a_swordsman():
    crack_shot = gunner(gun={"level": 16})
    assert left_alone(hidden(crack_shot, them=gunner("Bob")), "Ann") == "Attack (pop-up)"
    assert left_alone(hidden(crack_shot, them=swordsman("Bob")), "Ann") != "Attack (pop-up)"


def test_a_bot_with_no_line_of_fire_goes_no_further_than_it_takes_to_find_one():
    story = scene(at=(5, -4), bob=(-1, 0))
    assert left_alone(story, "Ann") == "Move"
    field = story.fight.field
    assert field.is_clear(story["Ann"], story["Bob"])
    assert field.yards(story["Ann"], story["Bob"]) >= 5


@pytest.mark.rule("core.firing-places")
def test_a_bot_steps_aside_from_behind_a_friend():
    story = scene(bob=(9, 0), place=hall(), friends=[stood(sheet("Cal"), 1), stood(sheet("Di"), 2)])
    left_alone(story, "Ann")
    assert story.fight.field.figures_between(story["Ann"], story["Bob"], story["Ann"]) == 0


@pytest.mark.rule("core.firing-places")
def test_a_bot_who_faces_a_rifle_gets_behind_something():
    rifle = gunner("Bob", {"level": 18, "damage": "7d pi"})
    crate = (Cover("crate", hex_at(1, 2), dr=50),)
    story = scene(bob=(15, 0), place=hall(), them=rifle, cover=crate)
    left_alone(story, "Ann")
    assert story.fight.field.shelter(story["Ann"], story["Bob"]) is not None


def suppress(story):
    return story.turn("Ann", "All-Out Attack (Suppression", weapon="Gun", where=hex_at(6, 0))


@pytest.mark.rule("core.suppression-fire")
def test_suppression_attacks_whoever_crosses_it_at_6_plus_the_rapid_fire_bonus():
    story = suppress(scene(gunner(gun=AUTOMATIC), bob=(4, 3), place=hall(), light=-5))
    assert story["Ann"].weapon.item.loaded == 20
    # Ten shots are +2. A roll of 6 hits twice at Rcl 2, in the torso, for 2 and 2.
    story.turn("Bob", "Move (to a point)", where=hex_at(4, -1), dice=[6, 10, 2, 2])
    assert story.roll()["level"] == 8
    assert (story["Bob"].hp, story["Ann"].weapon.item.loaded) == (6, 20)
    assert is_in(story["Bob"], 4, -1)


def test_suppression_spares_one_who_keeps_out_of_it_and_ends_with_the_next_turn():
    story = suppress(scene(gunner(gun=AUTOMATIC), bob=(4, 3), place=hall()))
    story.turn("Bob", "Move (to a point)", where=hex_at(2, 3))
    story.turn("Ann", "Do Nothing").turn("Bob", "Move (to a point)", where=hex_at(2, 0))
    assert story["Bob"].hp == 10


def test_a_wall_stops_lamplight():
    lamp = (Light("lamp", 0, hex_at(7, 0)),)
    keys = {"rules": ["visibility.light-sources"], "light": -8, "lights": lamp}
    open_way = scene(place=hall(), **keys)
    walled = scene(place=hall(walls=wall_at(6.1)), **keys)
    assert [each.fight.light_on(each["Bob"]) for each in (open_way, walled)] == [0, -8]


def test_a_dodge_can_step_behind_a_wall():
    story = scene(bob=(6, 0), place=hall(walls=((5.1, -7, 5.1, -0.4),)), rules=["visibility"])
    shoot(story, [7, 5], defense="Dodge and retreat to cover")
    assert not story.fight.field.is_clear(story["Ann"], story["Bob"])


def watched(breadth, *, to, dice):
    """Ann covers the hex past the corner, and Bob runs out from behind it."""
    story = scene(bob=(8, -3))
    story.turn("Ann", "Wait (cover", where=hex_at(6, 0), picks={"Watch what?": breadth})
    return story.turn("Bob", ["Move (to a point)", "Attack"], where=hex_at(*to), shots=1, dice=dice)


@pytest.mark.rule("core.watched-hexes")
def test_opportunity_fire_is_at_a_penalty_for_the_hexes_watched():
    # Of the six round it, the two that lie behind the corner are not seen. Five are watched.
    assert watched("It and", to=(6, 1), dice=[12]).modifiers()["opportunity fire"] == -3
    assert watched("A line", to=(8, 1), dice=[12]).modifiers()["opportunity fire"] == -2
    assert "opportunity fire" not in watched("That hex", to=(6, 0), dice=[12]).modifiers()
    assert not watched("That hex", to=(8, 1), dice=[]).all("attack")


def test_a_hex_that_is_out_of_sight_cannot_be_covered():
    with pytest.raises(AssertionError, match="may not choose that point"):
        scene().turn("Ann", "Wait (cover", where=hex_at(8, -3))


def test_a_bot_covers_the_corner_that_a_swordsman_is_coming_round():
    story = scene(bob=(9, -6), them=swordsman("Bob", move=2)).turn("Bob", "Move")
    assert left_alone(story, "Ann") == "Wait (cover a point)"


def test_a_wall_stops_a_blast():
    bomb = {"damage": "3d cr ex", "rof": 1}
    hurt = []
    for walls in ((), ((8.6, -7, 8.6, 7),)):
        us, them = stood(gunner(gun=bomb), 0), [stood(BOB, 8), stood(sheet("Cal"), 9)]
        story = Story(us, them, map=hall(walls=walls))
        burst = story.fight.find(Explosions).set_off
        shot = Strike(story.fight, story["Ann"], story["Ann"].weapon, story["Bob"])
        story.fight.dice_source = None
        burst(story.fight, shot, Spot(*hex_at(8, 0)))
        hurt.append([event["actor"] for event in story.fight.log if event["type"] == "blast"])
    assert hurt == [["Bob", "Cal"], ["Bob"]]
