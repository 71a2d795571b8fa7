"""Webs, auras, Terror, the unseen, and how long an affliction lasts."""

import pytest

from rollunder.model.errors import InputError
from story import Story, left_alone, member, sheet


def user(name="Touch", traits=(), sm=0, **keys):
    attack = {"name": name, "level": 14, "hands": 0, "reach": "C,1", **keys}
    if "range" in keys:
        del attack["reach"]
    return sheet("Ann", traits=list(traits), sm=sm, attacks=[attack])


def bob(*traits, **keys):
    return sheet("Bob", traits=list(traits), **{"hp": 30, **keys})


def used(attacker, dice, victim=None, **keys):
    story = Story(attacker, victim or bob(), **keys)
    return story.turn("Ann", "Attack", weapon=attacker.attacks[0].name, dice=dice)


@pytest.mark.rule("core.binding")
def test_a_web_holds_until_a_contest_of_st_is_won():
    story = used(user("Web", binding=12, range=10), [10])
    story.turn("Bob", "Attack", weapon="Kick", dice=[5, 3])
    assert story.modifiers().get("bound") == -4
    assert story.turn("Bob", "Struggle", dice=[10, 12])["Bob"].fp == 9
    assert "unbound" in story.turn("Bob", "Struggle", dice=[9, 12]).types


@pytest.mark.rule("core.binding")
def test_the_engulfed_are_crushed_and_stifled_and_may_struggle_every_ten_seconds():
    story = used(user(sm=1, binding=14, tags=["engulfs", "constricts", "suffocates"]), [10])
    assert "swallowed" in story.types
    story.turn("Bob", "Struggle", dice=[10, 10, 10, 10])
    assert (story["Bob"].hp, story["Bob"].fp) == (26, 8)
    story.turn("Bob", dice=[14, 10])
    assert story.all("maneuver")[0]["what"] == "Do Nothing"


@pytest.mark.parametrize(("roll", "thrown"), [(10, 0), (15, 2)])
@pytest.mark.parametrize("struck", ["Ann", "Bob"])
def test_knockback_does_not_part_an_engulfer_and_its_victim(struck, roll, thrown):
    """16 points throw ST 10 back by 16 / (10 - 2) yards, unless Ann's roll caught Bob."""
    ooze = user(sm=1, binding=14, tags=["engulfs"], traits=["Damage Resistance 20"])
    club = {"name": "Club", "level": 16, "hands": 0, "range": 20, "damage": "16 cr"}
    story = Story([ooze, sheet("Cy", attacks=[club])], [bob(dr=20), sheet("Di", attacks=[club])])
    story.turn("Ann", "Attack", weapon="Touch", target="Bob", dice=[roll])
    thrower = "Di" if struck == "Ann" else "Cy"
    story.turn(thrower, "Attack", weapon="Club", target=struck, dice=[10, 5] if thrown else [10])
    assert sum(each["amount"] for each in story.all("knockback")) == thrown


def test_a_foe_as_large_is_only_stuck():
    assert "bound" in used(user(binding=14, tags=["engulfs"]), [10]).types


def test_a_strong_bot_tears_free():
    story = used(user("Web", binding=8, range=10), [10], distance=2)
    assert left_alone(story, "Bob").startswith("Struggle")


@pytest.mark.rule("core.auras")
def test_a_fist_is_burnt_by_an_aura_and_a_sword_is_not():
    flame = user("Flame", damage="1d burn", tags=["aura"])
    fighter = bob(weapons=["broadsword"], skills={"Broadsword": 12})
    story = Story(flame, fighter)
    assert story.turn("Bob", "Attack", weapon="Broadsword", dice=[10, 2])["Bob"].hp == 30
    assert story.turn("Bob", "Attack", weapon="Punch", dice=[9, 1, 4])["Bob"].hp == 26


@pytest.mark.rule("core.sure-attacks")
def test_an_attack_with_no_roll_hits():
    assert used(user(damage="1d burn", tags=["no-roll"]), [4])["Bob"].hp == 26


@pytest.mark.rule("core.draining")
def test_a_draining_touch_heals_its_user():
    story = Story(member(user(damage="2d tox", drain=3), hp=4), bob())
    assert story.turn("Ann", "Attack", weapon="Touch", dice=[10, 7])["Ann"].hp == 6


@pytest.mark.rule("core.terror")
def test_terror_brings_one_fright_check():
    story = Story(user(traits=["Terror (-2)"], damage="1d cr"), bob())
    assert story.turn("Bob", "All-Out Defense", dice=[8]).roll("fright")["level"] == 8
    story.turn("Bob", "All-Out Defense")


@pytest.mark.rule("core.invisibility")
def test_the_invisible_are_hard_to_hit_and_to_dodge():
    assert used(user(damage="1d cr"), [15], bob("Invisibility")).roll()["level"] == 8
    story = Story(user(traits=["Invisibility"], damage="1d cr"), bob("Deafness"))
    story.turn("Ann", "Attack", weapon="Touch", defense="Dodge", dice=[10, 12, 1])
    assert story.roll("defense")["level"] == 4


@pytest.mark.parametrize("sense", ["See Invisible", "Vibration Sense (Air)", "Sonar"])
def test_some_senses_find_the_invisible(sense):
    story = used(user(traits=[sense], damage="1d cr"), [15], bob("Invisibility"))
    assert story.roll()["level"] == 14


@pytest.mark.rule("core.other-senses")
def test_a_blind_ooze_feels_its_way():
    ooze = user(traits=["Blindness", "Vibration Sense"], damage="1d cr")
    assert used(ooze, [15], light=-10).roll()["level"] == 14


@pytest.mark.rule("core.affliction")
def test_a_short_paralysis_lasts_by_the_margin_and_leaves_a_stun():
    story = used(user(affliction="paralysis", per_point=1), [10, 12])
    for _ in range(2):
        assert story.turn("Bob").all("maneuver")[0]["what"] == "Do Nothing"
        assert (story.next_second()["Bob"].fighting, story["Bob"].stunned) == (True, False)
    assert story.next_second()["Bob"].stunned


@pytest.mark.rule("core.affliction")
@pytest.mark.parametrize("condition", ["blindness", "sleep"])
def test_an_affliction_ends_after_a_minute_for_each_point(condition):
    story = used(user(affliction=condition), [10, 11], [bob(), sheet("Cy")])
    for _ in range(60):
        story.next_second()
    assert story["Bob"].blinded or not story["Bob"].fighting
    assert (story.next_second()["Bob"].blinded, story["Bob"].fighting) == (False, True)


def test_an_affliction_may_be_resisted_with_will():
    story = used(user(affliction="stun", resist_with="will", resist=-1), [10, 9], bob(will=14))
    assert story.roll("resisting an affliction")["level"] == 13


@pytest.mark.rule("core.resistible")
def test_a_roll_may_only_halve_a_venom():
    fang = user(damage="1d cr", follow_up="2d tox", resist=0, halved=True)
    assert used(fang, [10, 1, 9, 8])["Bob"].hp == 30 - 1 - 4


def test_a_bot_does_not_wait_under_a_gaze():
    eye = sheet("Ann", abilities=[{"name": "Gaze", "range": 20, "damage": "1 tox"}])
    story = Story(eye, bob(weapons=["broadsword"], skills={"Broadsword": 14}), distance=6)
    story.turn("Ann", "Use Gaze")
    assert left_alone(story, "Bob").startswith("Move")


@pytest.mark.rule("core.symptoms")
def test_a_symptom_comes_on_past_its_share_of_hp():
    story = used(user(damage="2d tox", symptom="DX-3 at 1/3"), [10, 10])
    assert "symptom" not in story.types
    story.turn("Ann", "Attack", weapon="Touch", dice=[10, 2])
    assert story.turn("Bob", "Attack", weapon="Punch", dice=[9]).modifiers().get("DX-3") == -3


@pytest.mark.rule("core.symptoms")
def test_a_paralysing_symptom_counts_the_venom_alone():
    fang = user(damage="2d cut", follow_up="2d tox", symptom="paralysis at 1/3")
    assert used(fang, [10, 6, 10])["Bob"].fighting
    assert not used(fang, [10, 2, 11])["Bob"].fighting


def test_a_symptom_that_cannot_be_read_says_how_to_write_one():
    with pytest.raises(InputError, match=r"symptom.*nauseated at 2/3"):
        user(damage="1d tox", symptom="itchy")
