"""Follow-ups, cycles, areas, afflictions and missile spells, and how they are used and reported."""

from pathlib import Path

import pytest

from packs.core.cast import BOB, SWORD, duel, swing, swordsman
from rollunder.engine.actions.action import in_hand
from rollunder.engine.state.kinds import STATES
from rollunder.model.documents import as_data
from rollunder.tools.odds.attacks import of_attack
from story import Story, member, ruleset, sheet

RAY = {"name": "Ray", "level": 12, "range": 10, "hands": 0}
BREATH = {"damage": "2 burn", "cone": 5}
FIREBALL = {"damage": "1d-1 burn", "spell": 15, "range": 50}


def monster(ray, *others, **keys):
    return sheet("Ann", attacks=[RAY | ray, *others], **keys)


def zap(story, dice, maneuver="Attack", **answers):
    return story.turn("Ann", maneuver, weapon="Ray", dice=dice, **answers)


def venomous(foe=BOB, **keys):
    ann = swordsman(sword={"damage": "3 cr", "follow_up": "1d tox", **keys})
    return duel(ann, foe, holding={"Ann": "Sword"})


@pytest.mark.rule("core.follow-up")
def test_a_follow_up_ignores_dr_once_its_blow_is_through():
    assert swing(venomous(sheet("Bob", dr=2)), [10, 4])["Bob"].hp == 10 - 1 - 4
    assert swing(venomous(sheet("Bob", dr=3)), [10])["Bob"].hp == 10
    assert swing(venomous(sheet("Bob", dr=3), follow_up="1d burn"), [10, 5])["Bob"].hp == 8


@pytest.mark.rule("core.cyclic")
def test_cyclic_damage_comes_again_at_each_interval():
    story = swing(venomous(cycles=3, interval=2), [10, 1])
    left = [story.next_second(dice)["Bob"].hp for dice in ([], [], [2], [], [3], [], [])]
    assert left == [6, 6, 4, 4, 1, 1, 1]


@pytest.mark.rule("core.resistible")
def test_an_ht_roll_cancels_resistible_damage_and_ends_its_cycles():
    ann = monster({"damage": "2 tox", "resist": -2, "cycles": 5})
    bob = sheet("Bob", traits=["Resistant to Poison +3"])
    story = zap(duel(ann, bob, distance=2), [10, 11])
    assert (story.roll("resisting poison")["level"], story["Bob"].hp) == (11, 10)
    zap(story, [10, 12]).next_second()
    assert [story.next_second(dice)["Bob"].hp for dice in ([12], [11], [])] == [6, 6, 6]


@pytest.mark.rule("core.limited-use")
def test_uses_recharge_and_fp_ration_an_attack():
    story = duel(monster({"damage": "1 cr", "uses": 2, "recharge": 2, "fp": 3}), distance=2)
    usable = []
    for _ in range(7):
        story.turn("Ann", "Do Nothing")
        usable.append("Ray" in story.offered("weapon"))
        if usable[-1]:
            zap(story, [16])
        story.next_second()
    assert usable == [True, False, False, True, False, False, False]
    assert story["Ann"].fp == 4


def test_extra_attack_does_not_get_round_a_limit():
    story = duel(swordsman(sword={"uses": 1}, traits=["Extra Attack"]))
    assert len(swing(story).all("attack")) == 1


def crowd(**places):
    return [member(sheet(name), at=at) for name, at in places.items()]


@pytest.mark.rule("core.area-attacks")
def test_a_cone_widens_with_distance():
    # At 8 of its 10 yards it is 4 wide, and at 2 yards it is 1 wide.
    foes = crowd(Bob=(4.0, 0.0), Cat=(8.0, 1.9), Dan=(2.0, 1.0), Eve=(11.0, 0.0))
    story = zap(Story(monster(BREATH), foes), [10], target="Bob")
    assert [story[name].hp for name in ("Bob", "Cat", "Dan", "Eve")] == [8, 8, 10, 10]


@pytest.mark.rule("core.area-attacks")
def test_a_cone_aimed_between_two_foes_catches_both_and_not_its_target():
    # Along the x axis it is 4 yards wide at 8. Aimed at either of the two, it would miss the other.
    foes = crowd(Bob=(2.0, 4.0), Cat=(8.0, 1.9), Dan=(8.0, -1.9))
    story = Story(monster(BREATH), foes)
    zap(story, [6], "Attack (at a point)", target="Bob", where=(7.0, 0.0))
    assert story.modifiers() == {"range": -3}
    assert [story[name].hp for name in ("Bob", "Cat", "Dan")] == [10, 8, 8]


def test_only_those_at_the_edge_of_an_area_can_dive_out_of_it():
    foes = crowd(Bob=(5.0, 0.0), Cat=(5.0, 1.0), Dan=(5.0, -2.0))
    story = Story(monster({"damage": "2 burn", "area": 2}), foes)
    zap(story, [10, 11], target="Bob", defense="Dive")
    assert story.modifiers() == {"range": -2, "aimed at an area": 4}
    assert [story[name].hp for name in ("Bob", "Cat", "Dan")] == [8, 10, 10]


def test_a_near_miss_with_an_area_still_catches_its_target():
    story = zap(duel(monster({"damage": "2 burn", "area": 3}), distance=5), [15, 1])
    assert story["Bob"].hp == 8


def test_a_cone_meets_the_mean_of_torso_dr_and_the_weakest():
    bob = sheet("Bob", armor=[{"name": "Vest", "covers": ["torso"], "dr": 5}])
    story = zap(duel(monster(BREATH | {"damage": "4 burn"}), bob, distance=2), [10])
    assert story.damage()["dr"] == 3


@pytest.mark.rule("core.affliction")
def test_an_affliction_is_resisted_with_ht_and_dr():
    story = duel(monster({"affliction": "sleep", "resist": -3}), sheet("Bob", dr=2), distance=2)
    assert STATES[zap(story, [10, 9])["Bob"].state] == "fighting"
    assert STATES[zap(story, [10, 10])["Bob"].state] == "unconscious"


@pytest.mark.parametrize(
    ("condition", "traits", "penalty"),
    [
        ("severe pain", [], -4),
        ("severe pain", ["High Pain Threshold"], -2),
        ("nauseated", [], -2),
        ("blindness", [], -10),
    ],
)
def test_a_lesser_condition_hinders_attacks(condition, traits, penalty):
    bob = swordsman("Bob", {"level": 14}, traits=traits)
    story = zap(duel(monster({"affliction": condition}), bob, distance=2), [10, 11])
    assert swing(story, [13], name="Bob").roll()["level"] == 14 + penalty


@pytest.mark.parametrize(
    ("condition", "yards", "level"), [("stun", 2, 10), ("stun", 3, 13), ("sleep", 2, 12)]
)
def test_half_range_is_plus_3_to_resist_and_hard_to_subdue_resists_sleep(condition, yards, level):
    ann = monster({"affliction": condition, "range": "3/30"})
    story = zap(duel(ann, sheet("Bob", traits=["Hard to Subdue 2"]), distance=yards), [10, 9])
    assert story.roll("resisting an affliction")["level"] == level


def test_the_nauseated_defend_at_minus_1():
    story = zap(duel(monster({"affliction": "nauseated"}), distance=2), [10, 11])
    assert zap(story, [10, 5], defense="Dodge").modifiers("defense") == {"nauseated": -1}


@pytest.mark.parametrize("kind", ["No Vitals", "Homogenous", "Diffuse"])
def test_a_body_with_no_heart_has_no_heart_attack(kind):
    bob = sheet("Bob", traits=[f"Injury Tolerance ({kind})"])
    story = zap(duel(monster({"affliction": "heart attack"}), bob, distance=2), [10])
    assert ("immune" in story.types, story["Bob"].fighting) == (True, True)


def test_a_side_effect_is_harder_to_resist_for_the_damage():
    story = zap(duel(monster({"damage": "5 burn", "affliction": "stun"}), distance=2), [10, 9])
    assert (story.roll("resisting an affliction")["level"], story["Bob"].stunned) == (8, True)


def mage(**keys):
    return monster(FIREBALL, traits=["Magery 2"], **keys)


def cast(story, dice, energy=2, how="cast"):
    return zap(story, dice, f"Concentrate ({how}", picks={"How much energy?": energy})


@pytest.mark.rule("core.missile-spells")
def test_a_missile_is_cast_grown_for_two_more_seconds_and_thrown():
    story = cast(duel(mage(), sheet("Bob", hp=30), distance=2), [12])
    assert "Attack" not in story.offered("maneuver")
    cast(cast(story, [], 2, "enlarge"), [], 1, "enlarge")
    assert story["Ann"].fp == 10 - (5 - 1)
    zap(story, [10, 12])
    assert not any("enlarge" in each for each in story.offered("maneuver"))
    assert (story.damage()["dice"], story["Ann"].weapon.ready) == ("5d-5", False)


def test_a_failed_casting_costs_one_fp():
    story = cast(duel(monster(FIREBALL | {"spell": 12}, traits=["Magery 2"])), [13])
    assert (story["Ann"].fp, story["Ann"].weapon.ready) == (9, False)


def test_a_wounded_caster_may_lose_hold_of_the_missile():
    story = cast(duel(mage(), swordsman("Bob", {"damage": "1 cr"})), [12])
    swing(story, [10, 11, 4], name="Bob")
    assert (story.damage(1)["dice"], story["Ann"].hp) == ("2d-2", 5)


def advice(us, them, **keys):
    """Return the weapon and maneuver that Ann's tactic would take."""
    story = Story(us, them, **keys)
    ann = story["Ann"]
    ann.weapon = ann.tactic.adviser.weapon(story.fight, ann)
    return ann.weapon.label, ann.tactic.adviser.action(
        story.fight, in_hand(ann, story.fight.menu.nothing)
    ).maneuver.label


def test_a_tactic_breathes_on_foes_and_not_on_friends():
    dragon, foes = monster(BREATH | {"damage": "3d burn", "level": 16}), crowd(Bob=(4.0, 0.0))
    assert advice(dragon, foes)[0] == "Ray"
    assert advice([member(dragon), *crowd(Pal=(2.0, 0.0))], foes)[0] != "Ray"


def test_a_tactic_counts_venom_unless_the_foe_is_immune():
    limb = SWORD | {"hands": 0}
    sting = limb | {"name": "Sting", "damage": "1 cr", "follow_up": "3d tox"}
    ann = sheet(attacks=[limb | {"damage": "3 cr"}, sting])
    assert advice(ann, BOB)[0] == "Sting"
    assert advice(ann, sheet("Bob", traits=["Immunity to Poison"]))[0] == "Sword"


def test_a_tactic_casts_and_a_flying_shooter_climbs():
    assert advice(mage(), BOB, distance=8) == ("Ray", "Concentrate (cast)")
    harpy = monster({"damage": "2d imp"}, traits=["Flight"])
    assert advice(harpy, swordsman("Bob"), distance=4) == ("Ray", "Move (fly out of reach)")


def plain_shot(ann, bob):
    result = as_data(of_attack(ann, bob, ruleset(), distance=2))
    rows = (row for row in result["options"] if row["label"] == "Attack, Ray, torso")
    return next(rows), result["warnings"]


def test_exact_odds_count_an_affliction_and_a_resistance_roll():
    bob = sheet("Bob", dodge=False)
    row, warnings = plain_shot(monster({"affliction": "sleep", "resist": 2}), bob)
    assert (row["disable"], warnings) == (pytest.approx(160 / 216 * 56 / 216), [])
    sure, resisted = (
        plain_shot(monster({"damage": "1 tox", **keys}), bob)[0] for keys in ({}, {"resist": 0})
    )
    assert resisted["expected_injury"] == pytest.approx(sure["expected_injury"] / 2)


def test_exact_odds_say_what_they_leave_out():
    ann = monster(FIREBALL | {"cycles": 2})
    spell, trait = plain_shot(ann, sheet("Bob", traits=["Berserk"]))[1]
    assert "later cycles" in spell
    assert "casting" in spell
    assert "Bob's Berserk" in trait


GHOST = """name = "Ghost"
traits = ["Honesty", "Shadow Form", "Chilling Touch", "Vulnerability (Salt x2)", "Fit"]
attacks = [{ name = "Claw", level = 12, damage = "1d cut", follow_up = "1d fat" }]
"""


@pytest.mark.parametrize(
    "words",
    [
        "fight ENCOUNTER --seed 1",
        "simulate ENCOUNTER --runs 2",
        "compare ENCOUNTER --with zombies.step --runs 2",
        "balance ENCOUNTER --vary dog --runs 2",
        "odds GHOST dog --distance 30",
        "hit GHOST --fall 1",
    ],
)
def test_a_result_names_the_combat_abilities_that_it_ignored(run, tmp_path, words):
    paths = {"GHOST": tmp_path / "ghost.toml", "ENCOUNTER": tmp_path / "haunt.toml"}
    paths["GHOST"].write_text(GHOST)
    paths["ENCOUNTER"].write_text(
        'sides = [{ name = "A", members = "ghost.toml" }, { name = "B", members = "dog" }]'
    )
    code, _, err = run(*(paths.get(word, word) for word in words.split()))
    assert code == 0, err
    assert "Not modelled for Ghost: Shadow Form; Chilling Touch.\n" in err


def test_a_rule_that_is_off_is_reported_for_those_who_need_it(document, tmp_path):
    path = tmp_path / "ghost.toml"
    path.write_text(GHOST)
    result = document("hit", path, "--fall", 1, "--rules", "-core.follow-up,-core.hardiness")
    items = result["ignored"]["Ghost"]
    assert {"Fit", "Claw: ignores its follow-up, which no rule in force reads"} < set(items)


def test_the_manuals_wyvern_is_modelled_whole(document, tmp_path):
    manual = (Path(__file__).parents[3] / "docs" / "monsters.md").read_text(encoding="utf-8")
    path = tmp_path / "wyvern.toml"
    path.write_text(manual.split("```")[1].removeprefix("toml"))
    [wyvern] = document("sheet", path)
    assert (wyvern["unsupported"], wyvern["notes"]) == ([], ["Nests on the north tower."])
    assert wyvern["attacks"][1]["special"] == ["5 yd cone", "5 s recharge"]
