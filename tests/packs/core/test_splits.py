"""Splitting an attack, the steps round it, and extra effort."""

import pytest

from story import Story, member, sheet


def swordsman(name="Ann", level=16, **keys):
    skills = {"Broadsword": level, **keys.pop("skills", {})}
    return sheet(name, **{"st": 11, "skills": skills, "weapons": ["broadsword"], **keys})


def duel(*, distance=1, ann=None, bob=None, **keys):
    return Story(ann or swordsman(), bob or sheet("Bob", hp=40), distance=distance, **keys)


SWING = "Broadsword (swung)"


@pytest.mark.rule("core.rapid-strike")
def test_one_attack_of_an_all_out_attack_may_be_a_rapid_strike():
    story = duel()
    picks = {"Split an attack?": "Rapid Strike"}
    story.turn("Ann", "All-Out Attack (Double)", weapon=SWING, picks=picks, dice=[12, 12, 17])
    assert [story.roll("attack", n)["level"] for n in range(3)] == [10, 10, 16]


@pytest.mark.rule("core.dual-weapon")
def test_a_dual_weapon_attack_may_be_determined_and_its_technique_buys_off_the_penalty():
    story = duel(ann=sheet(skills={"Brawling": 12, "Dual-Weapon Attack (Brawling)": 11}))
    picks = {"Split an attack?": "Dual"}
    story.turn("Ann", "All-Out Attack (Determined)", weapon="Punch", picks=picks, dice=[16, 16])
    assert story.modifiers() == {"All-Out Attack (Determined)": 4, "Dual-Weapon Attack": -1}


@pytest.mark.rule("core.feint")
def test_a_feint_counts_against_both_blows_of_a_double_attack_and_no_more():
    story = duel()
    story.turn("Ann", "Feint", weapon=SWING, dice=[13, 12]).next_second()
    story.turn("Ann", "All-Out Attack (Double)", weapon=SWING, defense="Dodge", dice=[10, 5, 10, 5])
    assert [story.modifiers("defense", n) for n in range(2)] == [{"feint": -3}] * 2
    story.turn("Ann", "Attack", weapon=SWING, defense="Dodge", dice=[10, 5])
    assert story.modifiers("defense") == {}


def test_shield_skill_may_resist_a_feint():
    story = duel(bob=sheet("Bob", skills={"Shield": 15}, weapons=["medium shield"], attacks=[]))
    story["Bob"].weapons[:] = [each for each in story["Bob"].weapons if not each.tagged("shield")]
    story.fight.fighters[1].weapon = story["Bob"].nothing
    story.turn("Ann", "Feint", weapon=SWING, dice=[10, 10])
    assert story.roll("seeing through a feint")["level"] == 15


@pytest.mark.parametrize(("move", "yards"), [(5, 2), (6, 3), (1, 1)])
def test_backing_away_costs_two_points_a_yard(move, yards):
    story = duel(ann=swordsman(move=move)).turn("Ann", "Move (back away)")
    assert story["Ann"].x == -yards


def test_an_all_out_attack_may_always_cover_two_yards():
    story = duel(ann=swordsman(move=2), distance=3)
    story.turn("Ann", "All-Out Attack (Determined)", weapon=SWING, dice=[17])
    assert story["Ann"].moved == 2


def test_an_all_out_attack_adds_damage_only_to_what_comes_from_st():
    def offered(damage):
        blade = {"name": "Blade", "level": 12, "damage": damage}
        story = duel(ann=sheet(attacks=[blade])).turn("Ann", "Do Nothing", weapon="Blade")
        return "All-Out Attack (Strong)" in story.offered("maneuver")

    assert [offered(each) for each in ("sw+1 cut", "2d cut", "8d(5) burn")] == [True, True, False]


def test_an_all_out_dodge_allows_half_move():
    picks = {"Step?": "Step back", "How far?": "3 yd"}
    story = duel().turn("Ann", "All-Out Defense (Dodge)", picks=picks)
    assert (story["Ann"].x, story.offered("How far?")) == (-3.0, ["1 yd", "2 yd", "3 yd"])


def test_the_step_may_come_after_the_blow_but_not_both_before_and_after():
    picks = {"Step afterward?": "Step back"}
    story = duel().turn("Ann", "Attack", weapon=SWING, picks=picks, dice=[17])
    assert (story.all("attack")[0]["yards"], story["Ann"].x) == (1, -1.0)
    story.turn("Ann", "Attack", weapon=SWING, picks=picks, dice=[17])
    assert (story["Ann"].x, story.offered("Step afterward?")) == (0.0, [])


@pytest.mark.rule("core.mighty-blows")
def test_a_mighty_blow_costs_1_fp_adds_2_and_keeps_the_defenses():
    story = duel()
    story.turn("Ann", "Attack", weapon=SWING, picks={"Mighty Blows?": "Yes"}, dice=[10, 5])
    # Swing at ST 11 is 1d+1, and the sword adds 1.
    assert (story.damage()["dice"], story["Ann"].fp) == ("1d+4", 9)
    assert story["Ann"].maneuver.defends


@pytest.mark.rule("core.flurry-of-blows")
def test_a_flurry_halves_the_penalty_for_1_fp_a_blow_and_is_never_mighty():
    story = duel()
    picks = {"Flurry of Blows?": "Yes", "Mighty Blows?": "Yes"}
    story.turn("Ann", "Rapid Strike", weapon=SWING, picks=picks, dice=[14, 14])
    assert [story.roll("attack", n)["level"] for n in range(2)] == [13, 13]
    assert story["Ann"].fp == 8


def test_a_critical_miss_with_extra_effort_costs_1_hp():
    story = duel(ann=member(swordsman()))
    story.turn("Ann", "Attack", weapon=SWING, picks={"Mighty Blows?": "Yes"}, dice=[18, 7])
    assert story["Ann"].hp == 10
