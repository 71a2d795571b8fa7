"""Whole fights by bots: what a GM would expect of each sort of fighter."""

from collections import Counter

import pytest

from rollunder import load_encounter, load_fighter
from rollunder.engine.actions import turns
from rollunder.importers.place import Place
from rollunder.importers.printed.block.reader import read_stat_block
from rollunder.model.errors import InputError
from rollunder.simulation.entrant import entrant
from rollunder.simulation.setup import stage
from story import Story, encounter, left_alone, member, sheet

SWORD = {"skills": {"Broadsword": 13}, "weapons": ["broadsword"]}
BITE = [{"name": "Bite", "level": 18, "damage": "2d cut"}]


def events(fight, runs=10):
    fight = stage(fight)
    fight.listening = True
    for run in range(runs):
        turns.play(fight, 1, run)
        yield from fight.log


def weapons_used(fight, name, beyond=-1):
    blows = (e for e in events(fight) if e["type"] == "attack" and e["actor"].startswith(name))
    return Counter(e["weapon"].partition(" (")[0] for e in blows if e["yards"] > beyond)


def test_an_archer_keeps_shooting_until_the_foe_is_nearly_upon_her():
    scout = sheet(
        "Scout",
        st=12,
        dx=14,
        skills={"Bow": 18, "Shortsword": 15, "Fast-Draw (Arrow)": 15},
        weapons=["longbow", "shortsword"],
    )
    knight = sheet("Knight", hp=60, move=4, dr=2, **SWORD)
    log = list(events(encounter(scout, knight, distance=40), 5))
    yards, dropped = 40, []
    for event in log:
        yards = event["apart"] if event["type"] == "move" else yards
        if event["type"] == "drop" and event["actor"] == "Scout":
            dropped.append(yards)
    assert dropped
    assert max(dropped) <= 3 * 4
    assert sum(e["type"] == "attack" and e["ranged"] for e in log) >= 2 * 5


def test_a_soldier_reloads_his_rifle_and_leaves_his_pistol():
    rifle = {"level": 13, "damage": "5d pi", "acc": 5, "range": "600/3000", "shots": "2(3)"}
    pistol = {"level": 13, "damage": "2d+2 pi", "acc": 2, "range": "150/1800", "shots": "15(3)"}
    guns = [{"name": "Rifle", "hands": 2, "spare": 60, **rifle}, {"name": "Pistol", **pistol}]
    fight = encounter(sheet("Ann", attacks=guns), sheet("Bob", hp=150, move=0), distance=30)
    assert set(weapons_used(fight, "Ann", beyond=10)) == {"Rifle"}


def test_a_cowboy_with_a_slow_revolver_shoots_and_does_not_charge():
    colt = {"name": "Colt", "level": 12, "damage": "2d-1 pi", "acc": 1, "range": "120/1300"}
    cowboy = {
        "attacks": [{**colt, "shots": "5(30i)"}],
        "weapons": ["large knife"],
        "skills": {"Knife": 14},
    }
    story = Story(sheet("Ann", **cowboy), sheet("Bob", **cowboy), distance=20)
    assert left_alone(story, "Ann") == "Aim"


def test_a_karateka_steps_and_kicks_where_a_punch_would_not_reach():
    story = Story(sheet(st=12, dx=13, skills={"Karate": 16}), sheet("Bob"), distance=2)
    left_alone(story, "Ann")
    assert story.all("attack")[0]["weapon"] == "Kick"


def test_nobody_rolls_at_hopeless_skill_for_a_gap_in_the_armor():
    shaman = sheet("Shaman", st=9, skills={"Spear": 12}, weapons=["spear"])
    knight = sheet("Knight", dr={"torso": 6, "limbs": 6, "head": 6, "neck": 6}, **SWORD)
    rolls = events(encounter(shaman, knight, distance=5), 20)
    levels = [e["level"] for e in rolls if e["type"] == "roll" and e["purpose"] == "attack"]
    assert len(levels) > 50
    assert sum(level <= 6 for level in levels) <= len(levels) // 100


def test_slow_zombies_make_every_attack_all_out_and_determined():
    taken = {
        event["what"]
        for event in events(load_encounter("last-stand"), 5)
        if event["type"] == "maneuver" and "Zombie" in event["actor"] and "Attack" in event["what"]
    }
    assert taken == {"All-Out Attack (Determined)"}


def test_a_giant_slams_a_waiting_runt_but_a_runt_does_not_slam_a_giant():
    giant = sheet("Giant", st=14, hp=40, dx=14, dr=6, move=8)
    runt = sheet(
        "Runt", move=8, attacks=[{"name": "Sling", "level": 9, "damage": "1d cr", "range": "50"}]
    )
    story = Story(giant, runt, distance=7)
    left_alone(story, "Giant")
    assert story.all("attack")[0]["weapon"] == "Slam"
    story = Story(sheet("Runt", move=8), giant, distance=7)
    left_alone(story, "Runt")
    assert "Slam" not in [each["weapon"] for each in story.all("attack")]


def test_one_who_cannot_hurt_a_foe_in_armor_shoves_him_off_the_wall():
    brute = sheet("Brute", st=18, skills={"Sumo Wrestling": 15}, weapons=["mace"])
    on_the_wall = [member(each, elevation=5.0) for each in (brute, sheet("Bob", dr=24, **SWORD))]
    story = Story(*on_the_wall)
    left_alone(story, "Brute")
    assert story.all("attack")[0]["weapon"] == "Shove"


@pytest.mark.parametrize(
    ("keys", "tactic", "morale"),
    [
        ({}, "tactical", "resolute"),
        ({"traits": ["Unfazeable"]}, "tactical", "fearless"),
        ({"iq": 4}, "instinctive", "steady"),
        ({"iq": 6}, "instinctive", "steady"),
        ({"iq": 4, "traits": ["Unfazeable"]}, "instinctive", "fearless"),
        ({"iq": 1}, "mindless", "fearless"),
        ({"iq": 8, "traits": ["Cannot Learn", "Unfazeable"]}, "mindless", "fearless"),
        ({"iq": 8, "traits": ["Automaton"], **SWORD}, "instinctive", "fearless"),
        ({"traits": ["Bestial"]}, "aggressive", "fearless"),
        ({"traits": ["Cowardice"]}, "cautious", "shaky"),
        ({"iq": 4, "tactic": "aggressive"}, "aggressive", "fearless"),
    ],
)
def test_a_sheet_gives_its_fighter_a_temperament(keys, tactic, morale):
    fight = stage(encounter(sheet(**keys), sheet("Bob")))
    played = entrant(fight, fight.fighters[0])
    assert (played.tactic, played.morale) == (tactic, morale)


def test_a_members_own_tactic_and_morale_win():
    coward = member(sheet(iq=4, traits=["Cowardice"]), tactic="tactical", morale="fearless")
    fight = stage(encounter(coward, sheet("Bob")))
    played = entrant(fight, fight.fighters[0])
    assert (played.tactic, played.morale) == ("tactical", "fearless")


def test_a_beast_tries_no_tricks_and_runs_when_it_is_hurt():
    ape = sheet("Ape", iq=6, hp=30, attacks=BITE)
    log = list(events(encounter(ape, sheet("Bob", hp=30, dr=6, st=13, **SWORD)), 20))
    own = [e for e in log if e.get("actor") == "Ape"]
    labels = {each["label"] for e in own if e["type"] == "roll" for each in e["modifiers"]}
    assert not [label for label in labels if "Deceptive" in label or label == "retreat"]
    taken = {e["what"] for e in own if e["type"] == "maneuver"}
    assert "Flee" in taken
    assert not taken & {"Feint", "Wait", "Evaluate", "Rapid Strike", "All-Out Attack (Feint)"}


BLOCK = """Shambler
ST 11; DX 8; IQ 3; HT 10. HP 11; Speed 4.5; Move 4; Dodge 7.
Claw (12): 1d-1 crushing. Reach C. {}
Notes: {}
"""


@pytest.mark.parametrize(
    ("line", "notes", "maneuver", "level"),
    [
        ("Made as an All-Out Attack (Determined).", "Slow.", "All-Out Attack (Determined)", 8),
        ("", "They always All-Out Attack.", "All-Out Attack", 12),
        ("", "It always makes an All-Out Attack (Strong).", "All-Out Attack (Strong)", 12),
        ("", "It always makes an All-Out Attack when cornered.", "", 12),
    ],
)
def test_a_stat_block_states_its_maneuver(line, notes, maneuver, level):
    read = read_stat_block(BLOCK.format(line, notes), Place("pasted"))
    assert (read.maneuver, read.attacks[0].level) == (maneuver, level)
    story = Story(read, sheet("Bob", **SWORD), distance=0.3)
    assert left_alone(story, "Shambler").startswith(maneuver or "A")
    assert ("Determined" not in maneuver) or story.roll()["level"] in (12, 16)


def test_a_stated_maneuver_does_not_bind_a_member_who_is_given_another_tactic():
    stiff = sheet(maneuver="all-out attack (strong)", **SWORD)
    assert left_alone(Story(stiff, sheet("Bob", **SWORD)), "Ann") == "All-Out Attack (Strong)"
    story = Story(member(stiff, tactic="cautious"), sheet("Bob", **SWORD))
    assert left_alone(story, "Ann") == "Attack"


def test_an_unknown_maneuver_is_refused_with_the_nearest():
    with pytest.raises(InputError, match=r"maneuver: .*All-Out Atack.*(?i:all-out.attack)"):
        sheet(maneuver="All-Out Atack")


def test_a_fighter_keeps_its_target_until_it_has_cause_to_look_round():
    foes = [member(sheet("Far"), at=(30.0, 0.0)), member(load_fighter("peasant"), at=(40.0, 0.0))]
    story = Story([sheet(**SWORD), member(sheet("Cy"), at=(60.0, 0.0))], foes)
    story.turn("Far", "Do Nothing", target="Cy").turn("Peasant", "Do Nothing", target="Cy")
    story["Peasant"].x = 10.0
    left_alone(story, "Ann")
    assert story["Ann"].target.name == "Far"
    story["Peasant"].target = story["Ann"]
    story["Ann"].targeted_by += 1
    left_alone(story, "Ann")
    assert story["Ann"].target.name == "Peasant"
