"""Turns that a GM would laugh at, and what a bot does in their place."""

import pytest

from rollunder.engine.actions import turns
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.worth.guards import choose_defense
from rollunder.simulation.setup import stage
from story import Story, encounter, left_alone, member, sheet

SWORD = {"skills": {"Broadsword": 13}, "weapons": ["broadsword"]}
PLATED = {"dr": 12, "st": 13, **SWORD}


@pytest.mark.parametrize(("morale", "runs"), [("", True), ("steady", True), ("fearless", False)])
def test_one_who_cannot_hurt_a_dangerous_foe_runs(morale, runs):
    story = Story(member(sheet(), morale=morale), sheet("Bob", **PLATED), distance=6)
    assert (left_alone(story, "Ann") == "Flee") == runs


def test_she_stays_while_a_friend_can_hurt_him():
    friend = sheet("Cy", attacks=[{"name": "Maul", "level": 12, "damage": "6d cr"}])
    story = Story([sheet(), friend], sheet("Bob", **PLATED), distance=6)
    assert left_alone(story, "Ann") != "Flee"


def test_she_stays_if_her_side_need_only_last_out():
    lasting = {"goal": "survive", "survive": 10}
    story = Story(sheet(), sheet("Bob", **PLATED), distance=6, us_side=lasting)
    assert left_alone(story, "Ann") != "Flee"


def test_she_stays_if_he_cannot_hurt_her_either():
    story = Story(sheet(dr=12), sheet("Bob", dr=12), distance=6)
    assert left_alone(story, "Ann") != "Flee"


@pytest.mark.parametrize(("quiet", "runs"), [(9, False), (10, True)])
def test_one_who_can_only_cover_up_gives_it_up_in_the_end(quiet, runs):
    story = Story(sheet(**SWORD), sheet("Bob", **SWORD))
    story.turn("Ann", "All-Out Defense (Dodge)").turn("Bob", "Attack", dice=[15])
    story.fight.quiet_seconds = quiet
    assert (left_alone(story, "Ann") == "Flee") == runs


def test_one_who_is_held_off_by_a_longer_weapon_strikes_on_the_move():
    pole = {"name": "Pole", "level": 15, "damage": "2d cut", "reach": "1,2", "parry": 11}
    ann = sheet(st=11, skills={"Shortsword": 10}, weapons=["shortsword"])
    story = Story(ann, sheet("Bob", dr=2, attacks=[pole]), distance=8).turn("Ann", "Move")
    story["Bob"].x = story["Ann"].x + 3.0
    story["Bob"].attacked = True
    assert "Attack" in left_alone(story, "Ann")


@pytest.mark.parametrize(("limit", "runs"), [({}, True), ({"shots": "3(1)"}, False)])
def test_a_swordsman_runs_from_a_flier_who_can_shoot_for_ever(limit, runs):
    ray = {"name": "Ray", "level": 12, "damage": "2d burn", "range": "20", **limit}
    story = Story(sheet(**SWORD), sheet("Wisp", traits=["Flight"], attacks=[ray]), distance=2)
    story["Wisp"].aloft, story["Wisp"].z = 4, 4.0
    assert (left_alone(story, "Ann") == "Flee") == runs


def test_a_person_punches_and_does_not_bite():
    bare = {"level": 12, "damage": "1d-3 cr", "reach": "C", "hands": 0}
    attacks = [
        {"name": "Bite", "tags": ["bite"], **bare},
        {"name": "Punch", "tags": ["punch"], "parry": 9, **bare},
    ]
    story = Story(
        member(sheet(attacks=attacks), morale="fearless"), sheet("Bob", dr=9), distance=0.3
    )
    left_alone(story, "Ann")
    assert story["Ann"].weapon.label == "Punch"


def test_a_gunman_steps_out_of_close_combat_to_shoot():
    gun = {"name": "Gun", "level": 9, "damage": "4d pi", "range": "50", "bulk": -7, "hands": 2}
    story = Story(sheet(attacks=[gun]), "dog", distance=0.3)
    assert left_alone(story, "Ann") == "Attack"
    assert story.all("attack")[0]["yards"] == 1


def test_nobody_waits_for_a_foe_who_is_already_inside_the_reach_of_a_sword():
    story = Story(sheet(**SWORD), sheet("Bob", hp=30), distance=5, light=-4)
    story.turn("Bob", "Move", weapon="Punch")
    assert left_alone(story, "Ann") != "Wait"


@pytest.mark.parametrize(("aimed_at", "waits"), [("Ann", False), ("Cy", True)])
def test_nobody_waits_for_a_swordsman_while_an_archer_shoots(aimed_at, waits):
    far_off = member(sheet("Cy"), at=(-40.0, 0.0))
    foes = [sheet("Bob", **SWORD), member("archer", at=(30.0, 5.0))]
    story = Story([sheet(**SWORD), far_off], foes, distance=5)
    story.turn("Archer", "Aim", target=aimed_at)
    assert (left_alone(story, "Ann") == "Wait") == waits


def test_nobody_telegraphs_a_blow_into_a_sure_defense():
    rapier = {"skills": {"Rapier": 16}, "weapons": ["rapier"]}
    armored = sheet("Bob", dodge=13, dr={"torso": 12, "limbs": 12, "head": 12, "neck": 12})
    fight = stage(encounter(member(sheet(**rapier), morale="fearless"), armored))
    fight.listening = True
    turns.play(fight, 1, 0)
    rolls = [e for e in fight.log if e["type"] == "roll" and e["purpose"] == "defense"]
    told = [e for e in rolls if any("Telegraphic" in each["label"] for each in e["modifiers"])]
    assert rolls
    assert not [e for e in told if e["actor"] == "Bob" and e["level"] >= 15]


def test_a_beast_that_is_held_by_the_neck_struggles_and_does_not_slam():
    wolf = member("wolf", name="Wolf", morale="fearless")
    story = Story(sheet(st=9, skills={"Wrestling": 14}), wolf, distance=0.3)
    story.turn("Ann", "Attack", weapon="Grapple", location="neck", dice=[8])
    assert left_alone(story, "Wolf") == "Break Free"


def test_nobody_feints_at_a_foe_who_is_overhead():
    story = Story(
        member(sheet(skills={"Broadsword": 18}, weapons=["broadsword"]), morale="fearless"),
        sheet("Bat", dodge=11, traits=["Flight"]),
    )
    story["Bat"].aloft, story["Bat"].z = 5, 5.0
    assert left_alone(story, "Ann") != "Feint"


@pytest.mark.parametrize(("yards", "first"), [(6, "Axe"), (30, "Dart")])
def test_an_axeman_starts_with_a_dart_only_if_there_is_time_to_throw_it(yards, first):
    axe = {"name": "Axe", "level": 10, "damage": "1d+2 cut", "tags": ["unready"], "hands": 2}
    dart = {
        "name": "Dart",
        "level": 8,
        "damage": "1d-2 imp",
        "range": "12",
        "shots": "T(1)",
        "tags": ["thrown"],
    }
    story = Story(sheet(attacks=[axe, dart]), sheet("Bob", dodge=10, move=6), distance=yards)
    assert story["Ann"].weapon.label == first


@pytest.mark.parametrize(("damage", "spends"), [("1d+3 cut", False), ("4d cut", True)])
def test_a_feverish_defense_is_kept_for_a_blow_that_would_end_the_fight(damage, spends):
    axe = {"name": "Axe", "level": 12, "damage": damage}
    fight = stage(encounter(sheet("Ann", hp=12, fp=14, dr=1, **SWORD), sheet("Bob", attacks=[axe])))
    fight.listening, first = True, []
    for run in range(20):
        turns.play(fight, 1, run)
        own = (e for e in fight.log if e.get("actor") == "Ann")
        first += [
            next(
                (
                    e["type"]
                    for e in own
                    if e["type"] == "injury" or e.get("what") == "a Feverish Defense"
                ),
                "",
            )
        ]
    assert ("extra-effort" in first) == spends


def test_an_archer_shoots_past_a_foe_whose_armor_turns_arrows():
    archer = sheet(st=11, skills={"Bow": 13}, weapons=["regular bow"])
    plated = sheet("Bob", dr=5)
    story = Story(archer, [member(plated, at=(12.0, 0.0)), member(sheet("Cy"), at=(14.0, 5.0))])
    left_alone(story, "Ann")
    assert story["Ann"].target.name == "Cy"


def test_nobody_strikes_at_the_same_limb_for_ever():
    bare = dict.fromkeys(("hand", "foot"), 0)
    plate = dict.fromkeys(("torso", "arm", "leg", "groin", "skull", "neck", "face", "vitals"), 12)
    ann = sheet(st=12, skills={"Broadsword": 16}, weapons=["broadsword"])
    story, struck = Story(ann, sheet("Bob", dr=plate | bare, hp=12, **SWORD)), set()
    for story.fight.second in (1, 2, 3):
        strike = Strike(story.fight, story["Ann"], story["Ann"].weapon, story["Bob"])
        story["Ann"].tactic.advise(story.fight, strike)
        struck.add(strike.part.name)
    assert struck == {"hand", "foot"}


@pytest.mark.parametrize(("answer", "kicks"), [({}, 1), ({"Attack from the ground?": "Yes"}, 2)])
def test_one_whom_a_missed_kick_has_felled_does_not_kick_again_unless_told_to(answer, kicks):
    story = Story(sheet(skills={"Karate": 14}), sheet("Bob"))
    # The first kick misses, and she fails her DX roll. From the ground, the second misses too.
    dice = [16, 16, 14][: 1 + kicks]
    plainly = {"location": ["torso"] * kicks, "style": ["Plain"] * kicks, "Split an attack?": "No"}
    story.turn("Ann", "All-Out Attack (Double)", weapon="Kick", dice=dice, picks=plainly | answer)
    assert "Ann falls down" in story.text
    assert len(story.all("attack")) == kicks


@pytest.mark.parametrize(("stunned", "defense"), [(False, "Parry"), (True, "Dodge")])
def test_a_parry_that_only_luck_could_make_gives_way_to_a_dodge(stunned, defense):
    # Lying, she has Parry 6 and Dodge 5. Stunned too, she has 2 and 1: each needs a 3 or a 4.
    story = Story(member(sheet(**SWORD), posture="lying"), sheet("Bob", **SWORD))
    story["Ann"].stunned = stunned
    strike = Strike(story.fight, story["Bob"], story["Bob"].weapon, story["Ann"])
    choose_defense(story.fight, strike, 0.1, False)
    assert strike.defense.label == defense
