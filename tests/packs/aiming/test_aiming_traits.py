"""Traits, and the ways to aim and shoot in one second."""

import pytest

from packs.aiming.firing_range import HIT, MISS, SHOT, aim, bonus, fire, firing, pair


def having(*traits):
    return {"traits": list(traits)}


@pytest.mark.rule("aiming.breath-holding")
def test_breath_holding_helps_only_all_out():
    rules = ("breath-holding", "all-out-aim", "all-out-attack")
    story = firing(*rules, ann=having("Breath-Holding 3"))
    assert aim(story, maneuver="All-Out Aim").modifiers("aiming").get("Breath-Holding") == 1
    assert fire(story, "All-Out Attack (Ranged)")["Breath-Holding"] == 1
    assert (aim(story).modifiers("aiming"), fire(story)) == ({}, {"aim": 3})


@pytest.mark.rule("aiming.deadeye")
@pytest.mark.parametrize(("level", "expected"), [(2, 2), (5, 3)])
def test_deadeye_is_plus_1_a_level_up_to_3(level, expected):
    story = firing("deadeye", ann=having(f"Deadeye {level}"))
    assert aim(story).modifiers("aiming") == {"Deadeye": expected}


@pytest.mark.rule("aiming.telescopic-vision")
@pytest.mark.parametrize(
    ("trait", "scope", "added"),
    [
        ("Telescopic Vision 3", 0, 3),
        ("Telescopic Vision 3", 2, 1),
        ("Telescopic Vision (Cosmic) 3", 2, 3),
    ],
)
def test_telescopic_vision_is_a_scope_that_stacks_only_if_cosmic(trait, scope, added):
    story = firing("telescopic-vision", "variable-acc", gun={"scope": scope}, ann=having(trait))
    assert aim(story, [HIT, 5]).modifiers("aiming") == {"Telescopic Vision": -added}
    assert bonus(story) == 5 - 4 + 3 + scope + added


@pytest.mark.rule("aiming.gunslinger")
def test_a_gunslinger_rolls_accuracy_for_each_new_target_or_location():
    story = firing("gunslinger", "variable-acc", ann=having("Gunslinger"))
    assert [fire(story, dice=[6]), fire(story)] == [{"Gunslinger": 5}] * 2
    assert fire(story, dice=[3], location="vitals")["Gunslinger"] == 2


def test_a_gunslinger_has_half_acc_with_a_longarm_and_the_best_roll_when_aiming():
    story = firing(
        "gunslinger", "variable-acc", gun={"hands": 2, "acc": 5}, ann=having("Gunslinger")
    )
    assert fire(story, dice=[5]) == {"Gunslinger": 5 - 4 + 3}
    assert fire(aim(story, [HIT, 1])) == {"aim": 7}


def test_a_gunslinger_must_aim_a_one_handed_burst():
    story = firing("gunslinger", gun={"rof": 4, "rcl": 20}, ann=having("Gunslinger"))
    assert fire(story, shots=4) == {}


@pytest.mark.rule("aiming.enhanced-tracking")
def test_enhanced_tracking_aims_at_two_but_still_pays_for_a_rapid_strike():
    rules = ("enhanced-tracking", "variable-acc", "rapid-strike")
    story = firing(*rules, bob=pair(), ann=having("Enhanced Tracking"))
    aim(story, [HIT, 6, HIT, 3], target="Bob")
    first = fire(story, "Ranged Rapid", dice=SHOT, target="Bob")
    assert first == {"Ranged Rapid Strike": -6, "aim": 2}
    assert story.modifiers(index=1) == {"Ranged Rapid Strike": -6, "aim": 5}


@pytest.mark.rule("aiming.altered-time-rate")
def test_altered_time_rate_takes_any_aim_and_any_attack():
    story = firing("altered-time-rate", "all-out-aim", ann=having("Altered Time Rate"))
    aim(story, [HIT, *SHOT], ["All-Out Aim", "Attack"], shots=1)
    assert (story.modifiers(), story["Ann"].maneuver.defends) == ({"aim": 3}, True)


@pytest.mark.rule("aiming.extra-attack")
def test_extra_attack_aims_and_fires_under_the_worse_limits():
    story = firing("extra-attack", "all-out-aim", distance=1, ann=having("Extra Attack"))
    picks = {"Aim with the extra attack?": "All-Out Aim", "Aim where?": "torso"}
    assert bonus(story, dice=[HIT], picks=picks) == 3
    assert story["Ann"].moved == 0
    story.turn("Bob", "Attack", weapon="Punch", dice=[9, 1])
    assert "undefended" in story.types
    assert story.offered("defense") == []


@pytest.mark.rule("aiming.aim-as-attack")
def test_an_all_out_double_aims_and_then_may_shoot():
    story, maneuver = firing("aim-as-attack"), "All-Out Attack (Aim and Shoot)"
    assert fire(story, maneuver, dice=[HIT], picks={"Aim where?": "torso"}) == {"aim": 3}
    assert not story["Ann"].maneuver.defends
    assert aim(story, [MISS], maneuver, picks={"Shoot anyway?": "No"}).all("attack") == []


QUICK = {"Quick Aim?": "Aim", "Aim where?": "torso"}


@pytest.mark.rule("aiming.quick-aim")
@pytest.mark.parametrize(("technique", "level"), [(None, 9), (16, 13), (25, 15)])
def test_quick_aim_defaults_at_minus_6_cannot_pass_guns_and_takes_bulk(technique, level):
    skills = {"Quick Aim": technique} if technique else {}
    story = firing("quick-aim", gun={"level": 18}, ann={"skills": skills})
    assert fire(story, dice=[HIT], picks=QUICK) == {"aim": 3}
    assert story.roll("aiming")["level"] == level


@pytest.mark.parametrize(("traits", "level", "penalty"), [([], 8, -10), (["Gunslinger"], 10, -4)])
def test_a_failed_quick_aim_is_minus_6_and_the_margin(traits, level, penalty):
    story = firing("quick-aim", gun={"level": 18, "bulk": -4}, ann=having(*traits))
    assert fire(story, dice=[12], picks=QUICK) == {"failed Quick Aim": penalty}
    assert story.roll("aiming")["level"] == level
    assert fire(story, picks={"Quick Aim?": "No"}) == dict.fromkeys(traits, 3)


@pytest.mark.rule("aiming.rapid-strike")
@pytest.mark.parametrize(
    ("count", "skills", "penalty"), [(2, {}, -6), (3, {}, -12), (2, {"Quick Shot": 16}, -2)]
)
def test_a_ranged_rapid_strike_is_minus_6_for_each_extra_attack(count, skills, penalty):
    story = firing("rapid-strike", gun={"level": 18}, ann={"skills": skills})
    fire(story, "Ranged Rapid", dice=SHOT * (count - 1), picks={"How many attacks?": count})
    assert [story.roll(index=index)["level"] for index in range(count)] == [18 + penalty] * count


def mozambique(dice):
    story = firing("rapid-strike", "quick-aim", "aim-small", gun={"level": 28, "rcl": 30})
    picks = {"Quick Aim?": "No", "Quick Aim each attack?": "Yes", "Aim where?": ["torso", "face"]}
    answers = {"shots": [3, 3], "location": ["torso", "face"], "picks": picks}
    return story.turn("Ann", "Ranged Rapid", weapon="Gun", dice=dice, **answers)


@pytest.mark.rule("aiming.rapid-strike", "aiming.quick-aim")
def test_the_mozambique_drill_is_minus_12_on_each_aim_and_minus_6_on_each_attack():
    story = mozambique([HIT, *SHOT] * 2)
    assert [story.modifiers("aiming", index)["Quick Aim"] for index in (0, 1)] == [-12, -12]
    assert [story.modifiers(index=index)["Ranged Rapid Strike"] for index in (0, 1)] == [-6, -6]
    shots = [(attack["location"], attack["shots"]) for attack in story.all("attack")]
    assert shots == [("torso", 2), ("face", 1)]


def test_a_failed_aim_ends_that_attack_of_the_drill():
    assert len(mozambique([HIT, *SHOT, MISS]).all("attack")) == 1
