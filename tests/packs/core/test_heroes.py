"""Luck, Heroic Archer, and the other gifts and flaws of people."""

import pytest

import rollunder
from packs.core.cast import BOB, GUN, MISS, SWORD, duel, guard, gunner, shoot, swing, swordsman
from rollunder.engine.resolve import purposes
from rollunder.engine.rules.omissions import unsupported
from rollunder.engine.state.kinds import WILL
from rollunder.importers.traits import read_trait
from rollunder.model.speeds import top_speed
from story import Story, encounter, left_alone, member, ruleset, sheet

HIT = 10
DODGE = {"defense": "Dodge"}
BIG = {"damage": "1d+2 cut"}


def bob(*traits, **keys):
    return sheet("Bob", traits=list(traits), **keys)


def luck_questions(story):
    return [each.topic for each in story.answers.asked if "Luck" in each.topic]


@pytest.mark.parametrize(
    ("name", "details", "read"),
    [
        ("Luck", ["Usable once per hour of play"], ["Luck"]),
        ("Luck, Ridiculous", [], ["Ridiculous Luck"]),
        ("Luck", ["Extraordinary", "Defensive"], ["Extraordinary Luck", "Luck (Defensive)"]),
        ("Cowardice (9)", [], ["Cowardice 9"]),
        ("Cowardice", ["Roll at -5 if there is danger of death", "CR 15"], ["Cowardice 15"]),
        ("Pacifism: Cannot Kill", ["You may harm no innocent"], ["Pacifism (Cannot Kill)"]),
        ("Bad Sight (Nearsighted)", ["Mitigator (Glasses)"], ["Bad Sight (Glasses)"]),
        ("Bad Sight (Near-sighted; no glasses)", [], ["Bad Sight (Nearsighted)"]),
        ("Higher Purpose", ["Slay undead"], ["Higher Purpose (Slay undead)"]),
        ("Enhanced Move 1.5 (Air)", [], ["Enhanced Move (Air)", "Enhanced Move (Air) 0"]),
        ("Enhanced Move", ["All-Out"], ["Enhanced Move", "Limit on Enhanced Move (All-Out)"]),
        ("Enhanced Move (Ground) 1/2", [], ["Enhanced Move (Ground) 0"]),
    ],
)
def test_a_trait_is_read_however_a_sheet_spells_it(name, details, read):
    assert list(map(str, read_trait(name, None, details))) == read


def test_a_kind_that_no_rule_knows_is_still_reported():
    odd = ["Luck (Aspected)", "Pacifism (Species-Specific)", "Bad Sight (Low Resolution)"]
    assert sorted(unsupported(bob(*odd), ruleset())) == sorted(odd)


@pytest.mark.rule("core.luck")
def test_luck_keeps_the_best_of_three_dodges_once_in_a_fight():
    story = swing(duel(swordsman(sword=BIG), bob("Luck")), [HIT, 12, 7, 15], **DODGE)
    assert (story.roll("defense", -1)["roll"], story["Bob"].hp) == (7, 10)
    swing(story, [HIT, 12, 3], **DODGE)
    assert (luck_questions(story), story["Bob"].hp) == ([], 6)


def test_extraordinary_luck_comes_twice():
    story = duel(swordsman(sword=BIG), bob("Extraordinary Luck"))
    for _ in range(2):
        assert "luck" in swing(story, [HIT, 12, 7, 15], **DODGE).types
    assert "luck" not in swing(story, [HIT, 12, 3], **DODGE).types


def test_luck_makes_a_foe_keep_the_worst_of_three_rolls_for_a_critical_hit():
    story = swing(duel(bob=bob("Luck")), [4, 9, 14])
    assert story.roll("attack", -1)["outcome"] == "failure"


def test_luck_is_not_asked_about_a_plain_miss_and_a_bot_keeps_it_for_a_grave_blow():
    assert luck_questions(swing(duel(swordsman(traits=["Luck"])))) == []
    story = swing(duel(bob=bob("Luck", dr=3)), [HIT, 12, 2], **DODGE)
    assert (luck_questions(story), "luck" in story.types) == (
        ["Use Luck on the defense roll?"],
        False,
    )


def test_a_player_can_keep_luck_for_staying_conscious():
    story = duel(bob=member(bob("Luck", dr=6), hp=0))
    swing(story, [HIT, 12, 2], picks={"Use Luck on the defense roll?": "No, and"}, **DODGE)
    assert luck_questions(swing(story, [HIT, 12, 2], **DODGE)) == []
    story.turn("Bob", dice=[15, 14, 9], maneuver="Evaluate")
    assert story["Bob"].fighting


def test_defensive_luck_does_not_mend_a_critical_miss():
    assert "luck" in swing(duel(swordsman(traits=["Luck"])), [18, 16, 16]).types
    story = duel(swordsman(traits=["Luck (Defensive)"]))
    assert "luck" not in swing(story, [18, 7]).types


@pytest.mark.rule("core.unluckiness")
def test_unluckiness_spoils_one_narrow_success():
    story = duel(swordsman(traits=["Unluckiness"]))
    assert "unlucky" in swing(story, [11]).types
    assert "unlucky" not in swing(story, [11, 5], **DODGE).types


def test_a_blow_that_bad_luck_spoils_is_no_near_miss():
    story = duel(swordsman(sword={"level": 17}, traits=["Unluckiness"]))
    assert "near-miss" not in swing(story, [10], location="skull").types


@pytest.mark.rule("core.daredevil")
def test_a_daredevil_gains_by_going_all_out():
    story = duel(swordsman(traits=["Daredevil"]))
    assert swing(story).modifiers() == {}
    swing(story, [18, 15], "All-Out Attack (Strong)")
    assert (story.modifiers(), story.roll("attack", -1)["roll"]) == ({"Daredevil": 1}, 15)


@pytest.mark.rule("core.danger-sense")
@pytest.mark.parametrize(("roll", "stunned"), [(10, False), (11, True)])
def test_danger_sense_may_spare_one_a_surprise(roll, stunned):
    story = duel(bob=bob("Danger Sense"), them_side={"surprised": True}, opening=[roll])
    assert story["Bob"].stunned == stunned


@pytest.mark.rule("core.time-sense")
def test_enhanced_time_sense_acts_first_and_defends_as_combat_reflexes_do():
    story = duel(swordsman(speed=8), bob("Enhanced Time Sense"))
    assert (story.fight.order[0].name, guard(story, "Dodge")) == ("Bob", 9)


@pytest.mark.rule("core.combat-paralysis")
def test_combat_paralysis_freezes_until_a_roll_that_grows_easier():
    story = duel(bob=bob("Combat Paralysis", ht=15), opening=[14])
    assert story["Bob"].stunned
    story = duel(bob=bob("Combat Paralysis"), opening=[11])
    levels = [story.turn("Bob", dice=[15]).roll("recovery from stun")["level"] for _ in range(2)]
    assert levels == [11, 12]


def archer(*traits):
    skills = {"Bow": 16, "Fast-Draw (Arrow)": 14}
    return sheet(st=11, weapons=["longbow"], skills=skills, traits=["Heroic Archer", *traits])


@pytest.mark.rule("core.heroic-archer")
@pytest.mark.parametrize(("more", "haste"), [((), -3), (("Weapon Master (Bow)",), -1)])
def test_a_heroic_archer_shoots_every_second_with_accuracy(more, haste):
    story = Story(archer(*more), BOB, distance=70)
    story.turn("Ann", "Attack", weapon="Longbow", dice=MISS)
    assert story.modifiers() == {"range": -9, "Heroic Archer": 3}
    story.turn("Ann", "Attack", weapon="Longbow", dice=[10, 10, *MISS])
    assert story.roll("drawing the bow")["level"] == 16 + haste
    assert story.modifiers() == {"range": -9, "Heroic Archer": 3, "quick shot": haste}


def test_a_failed_quick_shot_is_a_ready_and_a_shot_on_the_run_ignores_bulk():
    story = Story(archer(), BOB, distance=75)
    story.turn("Ann", "Move and Attack", weapon="Longbow", dice=MISS)
    assert story.roll()["level"] == 16 - 9
    story.turn("Ann", "Ready", weapon="Longbow", dice=[10, 14])
    assert (story.offered("maneuver"), story["Ann"].weapon.ready) == (["Do Nothing", "Ready"], True)


def test_a_heroic_archers_bot_shoots_nearly_every_second():
    butts = encounter(archer(), bob(hp=2000, move=0), distance=15)
    log = [event for seed in range(5) for event in rollunder.fight(butts, seed=seed)["events"]]
    shots = [e for e in log if e["type"] == "attack" and e["actor"] == "Ann" and e["second"] <= 20]
    assert len(shots) > 5 * 10  # Fast-Draw alone allows a shot in two seconds.


@pytest.mark.rule("core.enhanced-move")
@pytest.mark.parametrize(
    ("level", "yards"), [("2", [10, 15, 20, 20]), ("1", [10, 10]), ("0.5", [7, 7])]
)
def test_enhanced_move_gains_a_move_a_second(level, yards):
    story = duel(swordsman(traits=[f"Enhanced Move {level} (Ground)"]), distance=200)
    story.turn("Ann", "Move")
    assert [story.turn("Ann", "Move (sprint)")["Ann"].moved for _ in yards] == yards


def test_enhanced_move_counts_only_in_its_own_element():
    assert top_speed(bob("Enhanced Move (Water)", "Enhanced Move (Air)")) == 1
    assert top_speed(bob("Flight", "Enhanced Move (Air)", "Enhanced Move 2 (Ground)")) == 2


@pytest.mark.rule("core.higher-purpose")
def test_higher_purpose_counts_against_the_kind_of_foe_that_it_names():
    ann = swordsman(traits=["Higher Purpose 2 (Slay Demons)"])
    story = swing(duel(ann, bob("Demon")), [HIT, 3])
    assert (story.modifiers(), story.damage()["dice"]) == ({"Higher Purpose": 2}, "1d+2")
    assert swing(duel(ann)).modifiers() == {}


def test_a_guardians_purpose_counts_in_any_fight():
    assert guard(duel(bob=bob("Higher Purpose (Guard the tomb)")), "Dodge") == 9
    assert guard(duel(bob=bob("Higher Purpose (Find new lands)")), "Dodge") == 8


@pytest.mark.rule("core.bad-sight")
def test_bad_sight():
    near, far = ["Bad Sight (Nearsighted)"], ["Bad Sight (Farsighted)"]
    assert swing(duel(swordsman(traits=near))).modifiers() == {"nearsighted": -2}
    assert shoot(duel(gunner(traits=near), distance=10), [15]).roll()["level"] == 12 - 6
    assert swing(duel(swordsman(traits=far))).modifiers() == {}
    story = duel(sheet(traits=far)).turn("Ann", "Attack", weapon="Grapple", dice=[12])
    assert story.modifiers() == {"farsighted": -3}
    assert swing(duel(swordsman(traits=["Bad Sight (Nearsighted; Glasses)"]))).modifiers() == {}


@pytest.mark.rule("core.night-blindness")
@pytest.mark.parametrize(("light", "level"), [(-1, 9), (-3, 6)])
def test_night_blindness(light, level):
    story = swing(duel(swordsman(traits=["Night Blindness"]), light=light), [15])
    assert story.roll()["level"] == level


@pytest.mark.rule("core.bad-grip")
def test_bad_grip_hinders_a_held_weapon_and_not_a_fist():
    story = duel(swordsman(traits=["Bad Grip 2"]), swordsman("Bob", traits=["Bad Grip 2"]))
    swing(story, [8, 5], defense="Parry")
    assert (story.roll()["level"], story.roll("defense")["level"]) == (8, 7)
    assert story.turn("Ann", "Attack", weapon="Punch", dice=MISS).modifiers() == {}


@pytest.mark.rule("core.one-arm")
@pytest.mark.parametrize("trait", ["One Arm", "One Hand"])
def test_one_hand_cannot_use_a_two_handed_weapon(trait):
    ann = sheet(traits=[trait], attacks=[SWORD, GUN | {"hands": 2}])
    offered = swing(duel(ann)).offered("weapon")
    assert [name[:3] for name in offered if name[:3] in ("Swo", "Gun")] == ["Swo"]


@pytest.mark.rule("core.bad-back")
def test_a_17_may_put_a_bad_back_out():
    story = swing(duel(swordsman(sword={"level": 16}, traits=["Bad Back"])), [17, 11])
    assert swing(story).modifiers() == {"Bad Back": -3}


@pytest.mark.rule("core.mind-shield")
def test_mind_shield_helps_to_resist_a_power():
    story = duel(bob=bob("Mind Shield 3"))
    roll = story.fight.check(story["Bob"], purposes.RESISTING, WILL)
    assert roll.level == 13


@pytest.mark.rule("core.cowardice")
def test_a_coward_must_master_itself_to_close_in():
    story = duel(swordsman(traits=["Cowardice (9)"]), distance=10)
    assert "Move" not in swing(story, [10], "Do Nothing").offered("maneuver")
    swing(story, [9], "Move")
    assert swing(story, [], "Move")["Ann"].moved > 0


def test_a_wounded_coward_runs_unless_its_morale_is_set():
    story = swing(duel(bob=bob("Cowardice", hp=30)), [HIT, 1, 13])
    assert left_alone(story, "Bob") == "Flee"
    swing(duel(bob=member(bob("Cowardice", hp=30), morale="fearless")), [HIT, 1])


@pytest.mark.parametrize(("control", "level"), [(6, 6), (9, 7), (12, 8), (15, 9)])
def test_a_cowards_fright_check(control, level):
    story = duel(bob=bob(f"Cowardice ({control})"), them_side={"fright": 0}, opening=[5])
    assert story.roll("fright")["level"] == level


@pytest.mark.rule("core.pacifism")
def test_a_reluctant_killer_flinches_from_people_and_not_from_zombies():
    ann = gunner(traits=["Pacifism (Reluctant Killer)"])
    story = shoot(duel(ann, distance=2))
    assert (story.modifiers(), "Aim" in story.offered("maneuver")) == ({"Reluctant Killer": -4}, 0)
    assert shoot(duel(ann, "slow-zombie", distance=2)).modifiers() == {}


def may_attack(story):
    return "Attack" in swing(story, [], "Do Nothing").offered("maneuver")


def test_each_other_kind_of_pacifist_has_blows_that_it_will_not_strike():
    def pacifist(kind, foe=BOB):
        return duel(swordsman(traits=[f"Pacifism ({kind})"]), foe)

    story = pacifist("Self-Defense Only", swordsman("Bob"))
    assert not may_attack(story)
    assert may_attack(swing(story, name="Bob"))
    assert not may_attack(swing(pacifist("Total Nonviolence", swordsman("Bob")), name="Bob"))
    assert not may_attack(pacifist("Cannot Kill", member(BOB, hp=0)))
    assert "neck" not in swing(pacifist("Cannot Kill")).offered("location")
    story = pacifist("Cannot Harm Innocents", bob(move=1))
    assert may_attack(story)
    assert not may_attack(story.turn("Bob", "Flee"))


@pytest.mark.rule("core.gunslinger")
@pytest.mark.parametrize(("gun", "bonus"), [({}, 3), ({"hands": 2}, 2)])
def test_a_gunslinger_has_accuracy_without_aiming(gun, bonus):
    story = duel(gunner(gun=gun, traits=["Gunslinger"]), distance=2)
    assert shoot(story).modifiers() == {"Gunslinger": bonus}


@pytest.mark.rule("core.zen-archery")
def test_zen_archery_cuts_the_range_penalty_to_a_third():
    monk = sheet(st=11, weapons=["longbow"], skills={"Bow": 14, "Zen Archery": 16})
    story = Story(monk, BOB, distance=100)
    for _ in range(2):
        story.turn("Ann", "Aim", weapon="Longbow")
    story.turn("Ann", "Attack", weapon="Longbow", dice=[12, *MISS])
    assert story.roll("Zen Archery")["level"] == 12
    assert story.modifiers()["range"] + story.modifiers()["Zen Archery"] == -3


@pytest.mark.rule("core.parry-missile-weapons")
@pytest.mark.parametrize(
    ("weapon", "level"), [("Longbow", 10), ("Crossbow", 8), ("Spear (thrown)", 14)]
)
def test_parry_missile_weapons(weapon, level):
    skills = {"Bow": 16, "Crossbow": 16, "Thrown Weapon (Spear)": 16}
    ann = sheet(st=11, weapons=[weapon.partition(" ")[0]], skills=skills)
    story = Story(ann, swordsman("Bob", skills={"Parry Missile Weapons": 14}), distance=5)
    story.turn("Ann", "Attack", weapon=weapon, defense="Parry Missile", dice=[HIT, 8])
    assert story.roll("defense")["level"] == level


@pytest.mark.rule("core.lame")
def test_crippled_legs_hinder_melee():
    assert swing(duel(swordsman(traits=["Lame: Crippled Legs"]))).modifiers() == {"Lame": -3}


@pytest.mark.rule("core.tunnel-vision")
def test_tunnel_vision_misses_a_blow_from_the_front_corner():
    blinkered = bob("Restricted Vision (Tunnel Vision)")
    assert guard(duel(bob=blinkered), "Dodge") == 8
    assert swing(duel(bob=member(blinkered, facing=(0.0, 1.0))), [HIT, 2]).offered("defense") == []
