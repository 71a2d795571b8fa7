"""Going for a ride, and whether tactics use the pack."""

from collections import Counter
from dataclasses import replace

import pytest

from rollunder.engine.actions import turns
from rollunder.engine.state.kinds import LYING, STANDING
from rollunder.importers.encounters import load_encounter
from rollunder.simulation.setup import stage
from story import SWITCHED_OFF, Story, encounter, member, sheet

KNIFE = {"name": "Knife", "level": 14, "damage": "1d imp", "reach": "C"}
STAY = {"Climb higher?": "No"}


def aboard(sm=3, rider=(), settings=(), **keys):
    ann = sheet(hp=30, skills={"Climbing": 14}, attacks=[KNIFE], traits=list(rider))
    giant = sheet("Giant", sm=sm, st=20, **keys)
    story = Story(ann, giant, rules=["size"], settings=settings, holding={"Ann": "Knife"})
    return story.turn("Ann", "Climb On", dice=[10])


@pytest.mark.rule("size.climbing", "size.ride")
def test_a_climber_grapples_with_climbing_and_works_up_to_the_head():
    story = aboard()
    assert (story.roll()["skill"], story.modifiers()) == ("Climbing", {"relative size": 3})
    story.turn("Ann", "Attack", weapon="Knife", location="left leg", picks=STAY, dice=[15])
    assert "torso" not in story.offered("location")
    assert story.modifiers()["riding a foe"] == -2
    for _ in range(2):
        story.turn("Ann", "Clamber")
    story["Giant"].attacked = True
    story.turn("Ann", "Attack", weapon="Knife", location="neck", dice=[15])
    assert (story["Ann"].z, story.modifiers()["riding a foe"]) == (4, -4)


@pytest.mark.rule("size.ride")
def test_a_rider_is_carried_along_and_is_out_of_reach_unless_the_gm_says():
    story = aboard().turn("Giant", "Move (back away)", weapon="Punch")
    assert "Attack" not in story.offered("maneuver")
    assert story["Ann"].x == story["Giant"].x > 1
    aboard(settings=(("reach_riders", 1),)).turn("Giant", "Attack", weapon="Punch", dice=[12])


@pytest.mark.rule("size.bucking")
def test_an_sm_6_dragon_bucks_its_rider_ten_yards():
    story = aboard(6).turn("Giant", "Buck", dice=[10, 9, 10, 9])
    assert story.modifiers("hanging on") == {"relative size": -6}
    assert story.all("thrown-off")[0]["amount"] == 10
    assert (story["Ann"].z, story["Ann"].posture) == (0, LYING)


@pytest.mark.rule("size.bucking")
def test_a_free_hand_makes_it_harder_to_hang_on_and_spines_easier():
    story = aboard(traits=["Spines"])
    assert story.modifiers()["spines to hold"] == 2
    story.turn("Ann", "Attack", weapon="Knife", dice=[16])
    story.turn("Giant", "Buck", dice=[10, 9])
    expected = {"relative size": -3, "a hand free": -4, "spines to hold": 2}
    assert story.modifiers("hanging on") == expected
    assert "hangs-on" in story.types


@pytest.mark.rule("size.bucking")
def test_a_rider_jumps_clear_of_a_roll_or_takes_full_trampling_damage():
    story = aboard().turn("Giant", "Roll Over", dice=[11])
    assert (story["Ann"].hp, story["Ann"].posture, story["Ann"].z) == (30, STANDING, 0)
    story = aboard().turn("Giant", "Roll Over", dice=[12, 5])
    assert (story.damage()["dice"], story["Ann"].posture) == ("2d-1", LYING)
    story = aboard(traits=["Spines"])
    story.turn("Giant", "Roll Over", picks={"Jump off?": "No"}, dice=[2, 9])
    assert (story.damage()["damage_type"], story["Ann"].z) == ("imp", 1)


@pytest.mark.rule("size.ride")
def test_perfect_balance_runs_at_half_move_and_keeps_its_feet_by_dx():
    ann = sheet(dx=13, move=6, traits=["Perfect Balance"])
    story = Story(ann, sheet("Giant", sm=4), rules=["size"]).turn("Ann", "Climb On", dice=[10])
    assert story.turn("Ann", "Clamber")["Ann"].z == 1 + 3
    assert story.turn("Giant", "Buck", dice=[12, 8]).roll("hanging on")["skill"] == "DX"


def doings(staged, runs):
    """Count maneuvers, attack modifiers, and the parts that a climber's knife goes for."""
    fight, seen = stage(staged), Counter()
    fight.listening = True
    for run in range(runs):
        turns.play(fight, 1, run)
        for event in fight.log:
            if event["type"] == "maneuver":
                seen[event["what"]] += 1
            elif event["type"] == "attack":
                seen[event["weapon"], event["location"]] += 1
            elif event["type"] == "roll":
                seen.update(each["label"] for each in event["modifiers"])
    return seen


@pytest.mark.rule("size.big-swings", "size.climbing", "size.bucking")
def test_in_the_giant_hunt_the_giant_swings_and_halflings_climb_and_stab():
    hunt = load_encounter("giant-hunt")
    seen = doings(replace(hunt, rules=(*hunt.rules, *SWITCHED_OFF)), 25)
    assert all(seen[each] for each in ("Big Swing", "Climb On", "Buck"))
    assert seen["Long Knife", "vitals"] + seen["Long Knife", "torso"] > 0
    assert seen["riding a foe"] > 0


@pytest.mark.rule("size.swatting")
def test_a_colossus_swats():
    fool = member(sheet(), morale="fearless")
    staged = encounter(sheet("Colossus", sm=7, st=150), fool, rules=["size"], distance=15)
    assert doings(staged, 3)["Swat"] > 0


@pytest.mark.rule("size.ride")
def test_there_is_no_retreat_from_ones_own_rider():
    story = aboard()
    story.turn("Ann", "Attack", weapon="Knife", picks=STAY, defense="Dodge", dice=[9, 7])
    assert not any("retreat" in each for each in story.offered("defense"))


def test_a_hulk_with_no_better_weapon_tramples():
    bite = {"name": "Bite", "level": 12, "damage": "1d cr", "reach": "C", "hands": 0}
    hulk = sheet("Hulk", sm=3, st=45, dx=14, body="quadruped", attacks=[bite])
    assert doings(encounter(hulk, sheet(), rules=["size"], distance=4), 5)["Trample"] > 0


@pytest.mark.parametrize(("dr", "runs"), [(0, False), (7, True)])
def test_only_a_thick_hide_runs_men_down_at_speed(dr, runs):
    bite = {"name": "Bite", "level": 12, "damage": "3d imp", "reach": "C", "hands": 0}
    saurian = sheet("Saurian", sm=4, st=34, dx=13, move=17, dr=dr, attacks=[bite])
    men = [member(sheet(f"Man {x}"), at=(float(x), 0.0)) for x in (10, 12, 14)]
    seen = doings(encounter(saurian, men, rules=["size"]), 3)
    assert (seen["Move (run them down)"] > 0) == runs
