"""Holds, and what can be done with them and against them."""

import pytest

from packs.core.cast import (
    BOB,
    MISS,
    STOPPED,
    SWORD,
    duel,
    grappled,
    gunner,
    maneuvers,
    shoot,
    shoved,
    swordsman,
)
from rollunder.engine.field import movement
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state import status
from rollunder.engine.state.kinds import DROPPED, IN_HAND, KNEELING, LYING
from rollunder.packs.core.close_combat.grapple import release
from story import sheet

KNIFE = SWORD | {"name": "Knife", "reach": "C"}


def down(story):
    return [each.name for each in story.fight.fighters if each.posture == LYING]


@pytest.mark.rule("core.grapple")
def test_a_grapple_uses_the_better_of_dx_and_wrestling():
    story = grappled(ann=sheet(skills={"Wrestling": 13}))
    assert (story.roll()["level"], story["Ann"].holding) == (13, story["Bob"])


@pytest.mark.rule("core.grappled")
def test_the_grappled_are_at_minus_4_dx_and_go_nowhere():
    story = grappled(swordsman("Bob", dx=12, dodge=8), holding={"Bob": "Punch"})
    assert movement.move_allowance(story.fight, story["Bob"]) == 0
    assert story.turn("Bob", "Attack", weapon="Punch", dice=MISS).roll()["level"] == 8
    assert "Sword" not in story.offered("weapon")
    assert not {"Move (back away)", "Feint", "Wait"} & set(story.offered("maneuver"))
    for defense, penalty in (("Dodge", -1), ("Parry", -2)):
        story.turn("Ann", "Attack", weapon="Bite", defense=defense, dice=STOPPED)
        assert story.modifiers("defense") == {"grappled": penalty}
        assert "Dodge and retreat" not in story.offered("defense")


@pytest.mark.rule("core.grappled")
def test_the_grappled_cannot_shoot():
    story = grappled(gunner("Bob")).turn("Bob", "Do Nothing")
    assert "Gun" not in story.offered("weapon")


@pytest.mark.rule("core.close-combat")
def test_a_gun_in_close_combat_takes_its_bulk():
    story = shoot(duel(gunner(gun={"level": 15}), distance=0), picks={"Step back first?": "No"})
    assert story.modifiers() == {"Bulk in close combat": -3}


@pytest.mark.parametrize(("st", "moves"), [(19, False), (20, True)])
def test_twice_the_holders_st_can_move(st, moves):
    assert ("Move (back away)" in maneuvers(grappled(sheet("Bob", st=st)), "Bob")) == moves


def test_one_who_walks_off_drags_the_holder_along():
    story = grappled(sheet("Bob", st=20, move=8)).turn("Bob", "Move (back away)")
    ann, bob = story["Ann"], story["Bob"]
    assert (bob.moved, ann.holding, story.fight.field.yards(ann, bob)) == (4, bob, 0)


@pytest.mark.parametrize(("roll", "place"), [(6, IN_HAND), (7, DROPPED)])
def test_drawing_a_knife_while_held_takes_a_dx_roll(roll, place):
    story = grappled(sheet("Bob", attacks=[KNIFE]), holding={"Bob": "Punch"})
    story.turn("Bob", "Ready", weapon="Knife", dice=[roll])
    assert story["Bob"].weapons[0].item.place == place


@pytest.mark.rule("core.grappling-parts")
@pytest.mark.parametrize(("part", "penalty"), [("left leg", -1), ("hand", -2), ("neck", -3)])
def test_another_part_is_grappled_at_half_its_penalty(part, penalty):
    story = grappled(location=part)
    assert story.modifiers() == {part: penalty}
    assert story.all("seize-part")[0]["what"] == part
    assert not {"eye", "vitals", "random"} & set(story.offered("location"))


@pytest.mark.parametrize(
    ("part", "barred", "modifiers"),
    [
        ("right arm", "Knife", {}),
        ("left leg", "Kick", {}),
        ("neck", "Bite", {"grappled": -4}),
    ],
)
def test_a_held_part_cannot_be_used_and_a_held_limb_hinders_no_other(part, barred, modifiers):
    story = grappled(sheet("Bob", dx=12, attacks=[KNIFE]), location=part)
    story.turn("Bob", "Attack", weapon="Punch", dice=MISS)
    assert {"Knife", "Kick", "Bite"} - set(story.offered("weapon")) == {barred}
    assert story.modifiers() == modifiers


def test_a_grapple_that_misses_the_neck_by_1_holds_nothing():
    story = duel(sheet()).turn("Ann", "Attack", weapon="Grapple", location="neck", dice=[8])
    assert story["Bob"].holders == 0


@pytest.mark.rule("core.break-free")
@pytest.mark.parametrize(("held", "level"), [("Punch", 15), ("Sword", 10)])
@pytest.mark.parametrize("free", [False, True])
def test_breaking_free_must_beat_two_hands_at_plus_5_or_one_at_no_bonus(held, level, free):
    story = grappled(ann=swordsman(), holding={"Ann": held})
    story.turn("Bob", "Break Free", dice=[10, level + free])
    assert (story.roll("holding on")["level"], story["Bob"].holders == 0) == (level, free)


def test_a_stunned_holder_holds_on_at_minus_4():
    story = grappled()
    story.play(lambda: status.stun(story.fight, story["Ann"]))
    assert story.turn("Bob", "Break Free", dice=[10, 10]).roll("holding on")["level"] == 11


def test_a_shield_leaves_one_hand_to_hold_with():
    assert grappled(ann=sheet(db=2, skills={"Shield": 12}))["Ann"].grip == 1


@pytest.mark.rule("core.takedown")
@pytest.mark.parametrize(
    ("dice", "fallen", "holds"), [([9, 10], ["Bob"], 1), ([10, 10], [], 1), ([11, 10], ["Ann"], 0)]
)
def test_the_loser_of_a_takedown_falls_and_lets_go(dice, fallen, holds):
    story = grappled().turn("Ann", "Takedown", dice=dice)
    assert (down(story), story["Bob"].holders) == (fallen, holds)


def test_a_takedown_is_minus_2_from_a_knee_and_plus_2_all_out():
    story = grappled()
    story["Ann"].posture = KNEELING
    story.turn("Ann", "Takedown (All-Out", dice=[10, 10])
    assert story.modifiers("takedown") == {"kneeling": -2, "All-Out Attack (Strong)": 2}


def struggle(bob=BOB, ann=None):
    story = grappled(bob, ann).turn("Bob", "Break Free", dice=[10, 10])
    return story.roll("breaking free")["level"], story.roll("holding on")["level"]


@pytest.mark.rule("core.wrestling")
@pytest.mark.parametrize(("level", "bonus"), [(11, 1), (12, 2), (15, 2)])
def test_wrestling_adds_up_to_2_st_on_either_side(level, bonus):
    skills = {"Wrestling": level}
    assert struggle(sheet("Bob", skills=skills), sheet(skills=skills)) == (10 + bonus, 15 + bonus)


@pytest.mark.rule("core.sumo-wrestling")
def test_sumo_adds_st_where_wrestling_has_not_and_a_point_a_die_to_a_slam():
    assert struggle(sheet("Bob", skills={"Sumo Wrestling": 12, "Wrestling": 11}))[0] == 12
    story = duel(sheet(skills={"Sumo Wrestling": 12}), distance=5)
    story.turn("Ann", "Move and Attack", weapon="Slam", dice=[10, 4, 2])
    assert [hit["dice"] for hit in story.all("damage")] == ["1d", "1d-2"]


@pytest.mark.rule("core.lifting-st")
def test_lifting_st_counts_in_a_hold():
    strong = {"traits": ["Lifting ST 3"]}
    assert struggle(sheet("Bob", **strong), sheet(**strong)) == (13, 18)


@pytest.mark.rule("core.extra-arms")
def test_each_arm_past_two_is_plus_2():
    four = {"traits": ["Extra Arms 2"]}
    assert grappled(ann=sheet(**four)).modifiers() == {"extra arms": 4}
    assert struggle(sheet("Bob", **four), sheet(**four)) == (14, 19)


@pytest.mark.rule("core.slippery")
@pytest.mark.parametrize(("trait", "level"), [("Slippery 3", 13), ("Double-Jointed", 15)])
def test_the_slippery_and_the_double_jointed_break_free_more_easily(trait, level):
    assert struggle(sheet("Bob", traits=[trait]))[0] == level


@pytest.mark.rule("core.pins")
def test_a_pin_is_plus_3_per_sm_and_leaves_one_try_in_ten_seconds():
    story = grappled(ann=sheet(sm=2))
    assert "Pin" not in maneuvers(story)
    story["Bob"].posture = LYING
    story.turn("Ann", "Pin", dice=[12, 12])
    assert story.modifiers("pinning") == {"relative size": 6}
    story.turn("Ann", "Attack", weapon="Bite", dice=[7, 0])
    assert story.offered("defense") == []
    assert story.turn("Bob", "Break Free", dice=[10, 10]).roll("holding on")["level"] == 20
    assert maneuvers(story, "Bob") == []
    story.fight.second += 10
    assert "Break Free" in maneuvers(story, "Bob")


@pytest.mark.parametrize(("st", "levels"), [((18, 15), [13, 10]), ((45, 30), [15, 10])])
def test_a_pin_between_the_very_strong_is_brought_down_to_10_and_a_tie_does_nothing(st, levels):
    story = grappled(sheet("Bob", st=st[1]), sheet(st=st[0]))
    story["Bob"].posture = LYING
    story.turn("Ann", "Pin", dice=[9, 9])
    assert ([each["level"] for each in story.all("roll")], story.types[-1]) == (
        levels,
        "not-pinned",
    )


def test_a_foe_held_by_the_leg_cannot_be_pinned():
    story = grappled(location="left leg")
    story["Bob"].posture = LYING
    assert "Pin" not in maneuvers(story)


@pytest.mark.rule("core.choking")
def test_a_choke_deals_its_margin_to_the_neck_and_then_1_fp_a_second():
    assert "Choke" not in maneuvers(grappled())
    story = grappled(sheet("Bob", ht=12), location="neck").turn("Ann", "Choke", dice=[7, 11])
    assert story.roll("resisting a choke")["skill"] == "HT"
    assert (story.damage()["location"], story["Bob"].hp) == ("neck", 10 - 3)
    assert story.turn("Bob", "Do Nothing")["Bob"].fp == 11
    assert story.turn("Bob", "Break Free", dice=[5, 15])["Bob"].fp == 11


def test_one_hand_chokes_at_minus_5_and_the_breathless_lose_no_fp():
    bob = sheet("Bob", traits=["Doesn't Breathe"])
    story = grappled(bob, swordsman(st=17), "neck", holding={"Ann": "Sword"})
    assert story.turn("Ann", "Choke", dice=[10, 10]).modifiers("choking") == {"one hand": -5}
    assert (story.turn("Bob", "Do Nothing")["Bob"].hp, story["Bob"].fp) == (7, 10)


@pytest.mark.rule("core.squeezing")
def test_a_bear_hug_needs_one_sm_and_constriction_only_equal_size():
    story = grappled(ann=sheet(sm=1, st=19)).turn("Ann", "Squeeze", dice=[10, 10])
    assert story["Bob"].hp == 10 - (19 - 5 - 10)
    coils = sheet(st=13, traits=["Constriction Attack"])
    assert grappled(ann=coils).turn("Ann", "Squeeze", dice=[10, 10])["Bob"].hp == 7
    assert "Squeeze" not in maneuvers(grappled(sheet("Bob", sm=1), coils))


@pytest.mark.rule("core.shove")
@pytest.mark.parametrize(("held", "force"), [("Punch", 6), ("Sword", 2)])
def test_a_shove_is_double_thrust_at_minus_1_a_die_with_one_hand(held, force):
    assert shoved(held) == force


@pytest.mark.rule("core.evading")
@pytest.mark.parametrize(("roll", "x"), [(6, 2), (8, 0)])
def test_evading_a_standing_foe_is_a_contest_of_dx_at_minus_5(roll, x):
    story = duel(sheet(dx=12)).turn("Ann", "Move (evade)", dice=[roll, 10])
    assert (story.modifiers("evading"), story["Ann"].x) == ({"foe is standing": -5}, x)


def test_a_struggle_is_dropped_if_the_hold_ends_as_it_is_chosen():
    class Slips(Rule):
        def maneuver_chosen(self, fight, fighter):
            if fighter.holders:
                fight.dice(fighter, "slipping", 1)
                release(fight, fighter.target)

    story = grappled(added=[Slips]).turn("Bob", "Break Free", dice=[3])
    assert (story["Bob"].holders, story.all("roll")) == (0, [])
