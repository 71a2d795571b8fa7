"""Turn order, and what each maneuver allows."""

import pytest

from packs.core.cast import BOB, MISS, STOPPED, duel, guard, gunner, shoot, swing, swordsman
from rollunder.engine.field import movement
from rollunder.engine.state.kinds import BEHIND, FRONT, STANDING
from story import Story, member, sheet


@pytest.mark.rule("core.turn-order")
def test_turns_go_by_speed_and_then_dx():
    story = Story([sheet("Slow", speed=5), sheet("Deft", dx=12, speed=5)], sheet("Fast", speed=6))
    assert [each.name for each in story.fight.order] == ["Fast", "Deft", "Slow"]


@pytest.mark.rule("core.step")
@pytest.mark.parametrize(("move", "yards"), [(1, 1), (10, 1), (11, 2), (21, 3)])
def test_a_step_is_a_tenth_of_move_rounded_up(move, yards):
    story = duel(swordsman(move=move))
    assert movement.step_allowance(story.fight, story["Ann"]) == yards


@pytest.mark.rule("core.attack")
def test_attack_is_a_step_and_one_blow():
    story = swing(duel(distance=2), [10, 2])
    assert (story["Ann"].x, story["Bob"].hp) == (1, 7)
    assert "Attack" not in swing(duel(distance=3), [], "Do Nothing").offered("maneuver")


@pytest.mark.parametrize("maneuver", ["Aim", "Ready", "All-Out Defense (Dodge)", "Concentrate"])
@pytest.mark.parametrize(("way", "x"), [("Stay", 0), ("Step closer", 1), ("Step back", -1)])
def test_other_maneuvers_have_a_step_too(maneuver, way, x):
    story = duel(gunner(), distance=5)
    story["Ann"].weapon.item.loaded = 1
    assert shoot(story, [], maneuver, picks={"Step?": way})["Ann"].x == x


@pytest.mark.rule("core.move")
def test_move_covers_full_move_forward_and_half_backward():
    story = swing(duel(swordsman(move=6), distance=20), [], "Move")
    assert story["Ann"].x == 6
    assert swing(story, [], "Move (back away)")["Ann"].x == 3


@pytest.mark.rule("core.all-out-attack")
def test_all_out_attack_lunges_half_move_at_plus_4_and_gives_up_defense():
    story = swing(duel(bob=swordsman("Bob"), distance=4), [10, 1], "All-Out Attack (Determined)")
    assert (story["Ann"].x, story.roll()["level"]) == (3, 16)
    assert "undefended" in swing(story, [10, 1], name="Bob", defense="Dodge").types
    offered = swing(duel(distance=5), [], "Do Nothing").offered("maneuver")
    assert "All-Out Attack (Determined)" not in offered


def test_a_determined_shot_is_plus_1():
    assert shoot(duel(gunner(), distance=2), MISS, "All-Out Attack (Det").roll()["level"] == 13


def test_a_double_attack_is_two_blows():
    assert len(swing(duel(), MISS * 2, "All-Out Attack (Double)").all("attack")) == 2


@pytest.mark.parametrize(("damage", "dice"), [("1d cut", "1d+2"), ("3d cut", "3d+3")])
def test_a_strong_attack_adds_2_or_1_a_die(damage, dice):
    story = duel(swordsman(sword={"damage": damage}), sheet("Bob", hp=40))
    assert swing(story, [10, 7], "All-Out Attack (Strong)").damage()["dice"] == dice


@pytest.mark.rule("core.move-and-attack")
@pytest.mark.parametrize(("skill", "level"), [(12, 8), (13, 9), (20, 9)])
def test_move_and_attack_is_minus_4_and_at_most_9(skill, level):
    story = swing(duel(swordsman(sword={"level": skill}), distance=6), MISS, "Move and Attack")
    assert (story["Ann"].x, story.roll()["level"]) == (5, level)


@pytest.mark.parametrize(("bulk", "level"), [(-1, 10), (-5, 7)])
def test_shooting_on_the_move_is_minus_2_or_bulk_and_loses_the_aim(bulk, level):
    story = shoot(duel(gunner(gun={"bulk": bulk}), distance=7), [], "Aim")
    assert shoot(story, MISS, "Move and Attack").roll()["level"] == level


def test_after_move_and_attack_there_is_no_parry_or_retreat():
    story = swing(duel(bob=swordsman("Bob"), distance=4), MISS, "Move and Attack", name="Bob")
    assert swing(story, STOPPED, defense="Dodge").offered("defense") == ["Dodge", "No defense"]


@pytest.mark.rule("core.all-out-defense")
def test_increased_defense_adds_2_to_one_defense():
    story = duel(bob=swordsman("Bob")).turn("Bob", "All-Out Defense (Parry)")
    assert (guard(story, "Parry"), guard(story, "Dodge")) == (11, 8)


def test_double_defense_tries_two_different_defenses():
    story = duel(bob=swordsman("Bob")).turn("Bob", "All-Out Defense (Double)")
    swing(story, [10, 12, 8], defense=["Parry", "Dodge"])
    assert "Parry" not in story.offered("defense")
    assert story["Bob"].hp == 10


@pytest.mark.rule("core.aim")
@pytest.mark.parametrize(("seconds", "bonus"), [(1, 3), (2, 4), (3, 5), (4, 5)])
def test_aim_adds_acc_and_up_to_2_more(seconds, bonus):
    story = duel(gunner(gun={"level": 8}), distance=2)
    for _ in range(seconds):
        shoot(story, [], "Aim")
    assert shoot(story).roll()["level"] == 8 + bonus
    assert shoot(story).roll()["level"] == 8


def test_a_braced_aim_adds_1():
    story = shoot(duel(gunner(gun={"tags": ["firearm", "braced"]}), distance=10), [], "Aim")
    assert shoot(story).modifiers()["braced"] == 1


@pytest.mark.rule("core.losing-aim")
@pytest.mark.parametrize(
    ("defense", "dice"), [("Dodge", STOPPED), ("No defense", [10, 1, 11])], ids=["dodge", "hurt"]
)
def test_aim_is_lost_by_defending_or_by_injury(defense, dice):
    story = shoot(duel(gunner(), swordsman("Bob")), [], "Aim")
    assert swing(story, dice, name="Bob", defense=defense)["Ann"].aim == 0


def test_a_will_roll_keeps_the_aim_through_injury():
    story = shoot(duel(gunner(), swordsman("Bob")), [], "Aim")
    assert swing(story, [10, 1, 10], name="Bob")["Ann"].aim == 1


@pytest.mark.rule("core.evaluate")
@pytest.mark.parametrize(("turns", "bonus"), [(1, 1), (3, 3), (4, 3)])
def test_evaluate_adds_up_to_3_to_the_next_attack(turns, bonus):
    story = duel(swordsman(sword={"level": 10}))
    for _ in range(turns):
        swing(story, [], "Evaluate")
    assert swing(story).roll()["level"] == 10 + bonus
    assert swing(story).roll()["level"] == 10


def test_evaluate_helps_a_feint():
    assert swing(swing(duel(), [], "Evaluate"), [10, 10], "Feint").roll("feint")["level"] == 13


@pytest.mark.rule("core.concentrate")
def test_defending_while_concentrating_takes_a_will_roll_at_minus_3():
    story = swing(duel().turn("Bob", "Concentrate"), [*STOPPED, 8], defense="Dodge")
    assert (story.roll("concentration")["level"], story.types[-1]) == (7, "distracted")


@pytest.mark.rule("core.something-else")
def test_one_who_does_something_else_defends_with_no_roll_to_keep_at_it():
    story = swing(duel().turn("Bob", "Something else"), STOPPED, defense="Dodge")
    assert [each["purpose"] for each in story.all("roll")] == ["attack", "defense"]


@pytest.mark.rule("core.feint")
@pytest.mark.parametrize(
    ("own", "foe", "penalty"), [(8, 14, 4), (8, 9, 3), (8, 6, 0), (8, 5, 0), (13, 16, 0)]
)
def test_a_feint_lowers_the_next_defense_by_its_lead(own, foe, penalty):
    story = swing(duel(bob=sheet("Bob", dodge=10)), [own, foe], "Feint").next_second()
    assert (guard(story, "Dodge"), guard(story, "Dodge")) == (10 - penalty, 10)


def test_a_feint_lapses_after_the_next_turn():
    assert guard(swing(duel(), [9, 14], "Feint").next_second().next_second(), "Dodge") == 8


def test_all_out_attack_can_feint_and_strike():
    story = swing(duel(), [9, 14, *STOPPED], "All-Out Attack (Feint)", defense="Dodge")
    assert story.modifiers("defense") == {"feint": -3}


@pytest.mark.rule("core.wait")
def test_one_who_waits_strikes_as_the_foe_comes_into_reach():
    story = swing(duel(distance=4), [], "Wait")
    story.turn("Bob", ["Move", "Attack"], weapon="Punch", dice=[10, 2])
    assert (story.all("attack")[0]["yards"], story["Bob"].hp) == (1, 7)


@pytest.mark.rule("core.ready")
def test_ready_draws_a_weapon_and_reloads_it():
    story = duel(gunner(), holding={"Ann": "Punch"}, distance=5)
    gun = story["Ann"].weapons[0]
    assert not gun.ready
    assert shoot(story, [], "Ready")["Ann"].held is gun.item
    gun.item.loaded = 0
    assert [shoot(story, [], "Ready") and gun.item.loaded for _ in range(3)] == [0, 0, 10]


@pytest.mark.rule("core.unready-weapons")
def test_a_heavy_weapon_needs_a_ready_after_each_swing_short_of_half_again_its_st():
    stories = [swing(duel(swordsman(sword={"st": "10‡"}, st=st))) for st in (14, 15)]
    assert [story["Ann"].weapon.ready for story in stories] == [False, True]


@pytest.mark.rule("core.change-posture")
def test_lying_to_standing_takes_two_turns():
    story = duel(bob=member(BOB, posture="lying")).turn("Bob", "Change Posture (kneeling)")
    assert "Change Posture (standing)" not in story.offered("maneuver")
    assert story.turn("Bob", "Change Posture (standing)")["Bob"].posture == STANDING


def test_a_kneeling_fighter_can_stand_as_the_step_of_an_attack():
    story = swing(duel(member(swordsman(), posture="kneeling")))
    assert (story["Ann"].posture, story.modifiers()) == (STANDING, {})


@pytest.mark.rule("core.posture")
@pytest.mark.parametrize(
    ("posture", "melee", "defense", "move"),
    [
        ("crouching", -2, 0, 4),
        ("kneeling", -2, -2, 2),
        ("sitting", -2, -2, 0),
        ("crawling", -4, -3, 2),
        ("lying", -4, -3, 1),
    ],
)
def test_the_posture_table(posture, melee, defense, move):
    low = member(swordsman("Bob", move=6), posture=posture)
    story = duel(bob=low)
    assert movement.move_allowance(story.fight, story["Bob"]) == move
    assert guard(story, "Dodge") == 8 + defense
    assert swing(story, name="Bob", picks={"Stand up?": "No"}).roll()["level"] == 12 + melee
    story = duel(gunner(), low, distance=2)
    parts = ("torso", "groin", "left leg", "left arm", "neck")
    found = [shoot(story, location=part).modifiers().get("low target", 0) for part in parts]
    assert found == [-2, -2, -2, 0, 0]


def test_a_move_ends_where_a_waiting_foe_steps_in_to_meet_it():
    story = duel(sheet(), distance=4).turn("Ann", "Wait", weapon="Punch")
    story.turn("Bob", ["Move", "Attack"], weapon="Punch", dice=MISS)
    assert 0 < story["Ann"].x < story["Bob"].x == 1


@pytest.mark.rule("core.move-to-a-point")
def test_a_move_to_a_point_stops_at_full_move_and_faces_that_way_past_half():
    story = Story(sheet("Ann"), sheet("Bob"), distance=10)
    ann = story["Ann"]
    story.turn("Ann", "Move (to a point)", where=(0.0, 2.0))
    assert (ann.x, ann.y, story.fight.field.arc(ann, story["Bob"])) == (0, 2, FRONT)
    story.turn("Ann", "Move (to a point)", where=(-30.0, 2.0))
    assert (ann.x, ann.y, story.fight.field.arc(ann, story["Bob"])) == (-5, 2, BEHIND)
