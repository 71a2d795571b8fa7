"""Moving, facing and striking on hexes. Ann starts in column 0 of row 0, and faces along it."""

import pytest

from packs.core.cast import BOB, MISS, STOPPED, gunner, maneuvers, shoot, swing, swordsman
from places import hall, hex_at, is_in, over, stood, wall_at
from rollunder.engine.actions import turns
from rollunder.engine.field import movement
from rollunder.engine.state import status
from rollunder.engine.state.kinds import DEAD, FRONT, LEFT, RIGHT
from rollunder.engine.state.spot import Spot
from rollunder.packs.core.close_combat.knockback import knock_back
from rollunder.packs.core.maneuvers.attacks import blow
from story import Story, left_alone, sheet

EAST, WEST = hex_at(19, 0), hex_at(-9, 0)
CAL, DAN = sheet("Cal"), sheet("Dan")
SPEAR = {"reach": "1,2"}


def scene(ann=None, bob=(1, 0), *, friends=(), foes=(), place=None, bob_keys=None, **keys):
    us = [stood(ann or swordsman(), 0, facing=EAST), *friends]
    return Story(us, [stood(BOB, *bob, **bob_keys or {}), *foes], map=place or hall(), **keys)


def walk(story, column, row=0, name="Ann"):
    return story.turn(name, "Move (to a point)", where=hex_at(column, row))[name]


def costs(story):
    """Return what it costs Ann to get to each (column, row) that she can."""
    field, ann = story.fight.field, story["Ann"]
    found = {path.points()[-1]: path.cost for path in field.in_reach(ann, ann.move)}
    hexes = [(column, row) for column in range(-6, 7) for row in range(-6, 7)]
    rounded = {each: tuple(round(n, 2) for n in hex_at(*each)) for each in hexes}
    return {each: found[point] for each, point in rounded.items() if point in found}


def test_distance_is_counted_in_hexes():
    story = scene(bob=(0, 4))
    assert story.fight.field.yards(story["Ann"], story["Bob"]) == 4  # It is 3.46 as the crow flies.


def test_a_move_tells_its_route_from_first_hex_to_last():
    story = scene(bob=(9, 0))
    walk(story, 3)
    assert story.all("move")[0]["route"] == [[0.25, 0.07], [1.25, 0.07], [2.25, 0.07], [3.25, 0.07]]


@pytest.mark.rule("core.turning")
def test_forward_hexes_cost_1_and_the_rest_2():
    found = costs(scene(bob=(9, 0)))
    assert [found[each] for each in ((1, 0), (0, 1), (0, -1))] == [1, 1, 1]
    assert [found[each] for each in ((-1, 1), (-1, -1), (-1, 0))] == [2, 2, 2]
    # Two sides turned, and then three hexes forward.
    assert (found[5, 0], found[-3, 0], (-4, 0) in found) == (5, 5, False)


@pytest.mark.rule("core.turning")
def test_the_free_turn_to_a_target_does_not_shorten_a_run_at_it():
    story = scene(bob=(-9, 0))
    assert is_in(story.turn("Ann", "Move")["Ann"], -3)


@pytest.mark.rule("core.turning")
def test_past_half_move_the_last_turn_is_of_one_hex_side():
    short, long = scene(bob=(-5, 0)), scene(bob=(-5, 0))
    assert short.fight.field.facing(walk(short, 2)) == 3
    assert long.fight.field.facing(walk(long, 5)) in (1, 5)


@pytest.mark.rule("core.hex-costs")
def test_a_friend_a_body_and_bad_footing_each_add_1():
    passage = hall(walls=((-10, 0.6, 20, 0.6), (-10, -0.5, 20, -0.5)), rough=over((3, 0)))
    story = scene(
        swordsman(move=6), (9, 0), friends=[stood(CAL, 1)], foes=[stood(DAN, 2)], place=passage
    )
    status.put_out(story.fight, story["Dan"], DEAD)
    ahead = {each: cost for each, cost in costs(story).items() if each[0] > 0}
    assert ahead == {(2, 0): 4, (3, 0): 6}


def test_a_foe_who_fills_a_passage_cannot_be_passed():
    passage = hall(walls=((-10, 0.6, 20, 0.6), (-10, -0.5, 20, -0.5)))
    assert is_in(walk(scene(bob=(2, 0), place=passage), 4), 1)


def test_one_hex_can_always_be_entered():
    story = scene(swordsman(move=1), (9, 0), place=hall(rough=over((1, 0))))
    assert is_in(walk(story, 1), 1)


def test_a_route_goes_round_a_wall():
    story = scene(swordsman(move=20), (2, 0), place=hall(walls=wall_at(1.0, (2.0, 3.1))))
    swing(story, maneuver="Move and Attack")
    assert max(y for _, y in story.all("move")[0]["route"]) > 2.0


def test_no_blow_or_shot_passes_a_wall():
    for ann in (swordsman(sword=SPEAR), gunner()):
        offered = maneuvers(scene(ann, place=hall(walls=wall_at(0.75, (4.0, 5.1)))))
        assert "Move" in offered
        assert not [each for each in offered if "Attack" in each or "Aim" in each]


def test_bars_stop_feet_and_not_shots():
    story = scene(gunner(), (3, 0), place=hall(bars=wall_at(1.6)))
    assert shoot(story).roll()["level"] == 11
    assert walk(story, 2).x < 1.6


def test_close_combat_shares_a_hex_and_is_left_on_ones_own_side():
    story = scene(sheet()).turn("Ann", "Attack", weapon="Punch", dice=MISS)
    assert is_in(story["Ann"], 1)
    assert story.fight.field.arc(story["Bob"], story["Ann"]) == FRONT
    first_steps = {path.points()[1][0] for path in story.fight.field.in_reach(story["Ann"], 5)}
    assert first_steps == {0.25, 0.75}


def test_friends_part_when_the_foe_in_their_hex_falls():
    story = scene(sheet(), friends=[stood(CAL, 2)], foes=[stood(DAN, 15)])
    for name in ("Ann", "Cal"):
        story.turn(name, "Attack", weapon="Punch", target="Bob", dice=MISS)
    status.put_out(story.fight, story["Bob"], DEAD)
    story.fight.cursor = len(story.fight.order)
    turns.advance(story.fight)
    assert story.fight.field.yards(story["Ann"], story["Cal"]) == 1


def test_left_and_right_are_as_they_look_on_the_page():
    story = scene(bob=(9, 0))
    arcs = [story.fight.field.arc(story["Ann"], Spot(*hex_at(-1, row))) for row in (-1, 1)]
    assert arcs == [LEFT, RIGHT]


def test_a_retreat_needs_somewhere_to_go():
    free = swing(scene(), STOPPED, defense="Dodge and retreat")
    assert is_in(free["Bob"], 2)
    cornered = swing(scene(place=hall(walls=wall_at(1.5))), STOPPED, defense="Dodge")
    assert "Dodge and retreat" not in cornered.offered("defense")


def test_a_retreat_takes_a_slant_if_the_hex_behind_is_taken():
    story = scene(foes=[stood(DAN, 2), stood(CAL, 1, 1)])
    swing(story, STOPPED, target="Bob", defense="Dodge and retreat")
    assert is_in(story["Bob"], 1, -1)


def thrown_back(story, yards, dice):

    return story.play(lambda: knock_back(story.fight, story["Bob"], story["Ann"], yards), dice)


@pytest.mark.rule("core.into-a-wall")
def test_knockback_stops_at_a_wall_which_hurts():
    # 2 x 10 HP x 5 yards / 100 is one die. The last roll is to stay up.
    story = thrown_back(scene(place=hall(walls=wall_at(3.6))), 5, [4, 5])
    assert is_in(story["Bob"], 3)
    assert (story.damage()["dice"], story["Bob"].hp) == ("1d", 6)


def test_knockback_stops_short_of_another_fighter():
    assert is_in(thrown_back(scene(foes=[stood(DAN, 3)]), 5, [5])["Bob"], 2)


@pytest.mark.rule("core.into-a-wall")
def test_knockback_carries_one_over_a_cliff():
    # Five yards is 10 yards a second, so 2d, to the torso. Bob is then lying down.
    story = thrown_back(scene(place=hall(raised=over((0, 0), (1, 0), height=5.0))), 1, [10, 3])
    assert is_in(story["Bob"], 2)
    assert (story.damage()["dice"], story["Bob"].hp) == ("2d", 7)


@pytest.mark.rule("core.bad-footing")
def test_bad_footing_is_minus_2_to_attack_and_minus_1_to_defend():
    story = swing(scene(place=hall(rough=over((0, 0), (1, 0)))), STOPPED, defense="Dodge")
    assert (story.roll()["level"], story.roll("defense")["level"]) == (10, 7)


@pytest.mark.rule("core.through-a-hex")
def test_a_spear_is_at_minus_4_past_a_foe_and_free_past_a_friend():
    spear = swordsman(sword=SPEAR)
    past_foe = swing(scene(spear, (2, 0), foes=[stood(DAN, 1)]), [12], target="Bob")
    past_friend = swing(scene(spear, (2, 0), friends=[stood(CAL, 1)]))
    assert (past_foe.roll()["level"], past_friend.roll()["level"]) == (8, 12)


@pytest.mark.rule("core.wild-swing")
def test_a_wild_swing_keeps_the_facing_at_minus_5_and_at_most_9():
    for level, expected in ((12, 7), (18, 9)):
        story = scene(swordsman(sword={"level": level}), (-1, 0))
        swing(story, [12], "Attack (Wild Swing)")
        assert story.roll()["level"] == expected
        assert story.fight.field.facing(story["Ann"]) == 0


def test_a_wild_swing_lands_at_random():
    story = swing(scene(bob=(-1, 0)), [7, 13, 2], "Attack (Wild Swing)")
    assert story.damage()["location"] == "left leg"


def test_a_wild_swing_in_the_dark_takes_the_worse_penalty():
    story = swing(scene(bob=(-1, 0), light=-3), [12], "Attack (Wild Swing)")
    assert story.roll()["level"] == 7


def test_a_step_turns_to_any_side_for_nothing():
    assert swing(scene(bob=(-1, 0))).roll()["level"] == 12


@pytest.mark.rule("core.runaround")
def test_one_who_runs_round_to_the_back_is_defended_against_at_minus_2():
    story = scene(swordsman(move=8), (2, 0), bob_keys={"facing": WEST})
    fight, ann = story.fight, story["Ann"]

    def run_round():

        movement.go_to(fight, ann, Spot(*hex_at(3, 0)), 12)
        blow(fight, ann, ann.weapon)

    story.answers.script = {"defense": "Dodge"}
    story.play(run_round, STOPPED)
    assert story.modifiers("defense") == {"from the side": -2}


@pytest.mark.rule("core.high-ground")
def test_a_yard_of_height_is_1_to_the_defenses_of_each():
    up = swing(scene(place=hall(raised=over((0, 0), height=1.0))), STOPPED, defense="Dodge")
    down = swing(scene(place=hall(raised=over((1, 0), height=1.0))), STOPPED, defense="Dodge")
    assert (up.roll("defense")["level"], down.roll("defense")["level"]) == (7, 9)


def test_a_cliff_is_out_of_reach_and_is_gone_round_by_the_steps():
    steps = over((1, 0), (2, 0), height=3.0) + over((3, 0), height=1.5)
    story = scene(swordsman(move=12), place=hall(raised=steps))
    assert "Attack" not in maneuvers(story)
    story.turn("Ann", "Move")
    assert story.all("move")[0]["route"][-2:] == [[3.25, 0.07], [2.25, 0.07]]


def test_a_shot_up_a_cliff_adds_its_height_to_the_range():
    story = scene(gunner(), (2, 0), place=hall(raised=over((2, 0), height=8.0)))
    assert shoot(story).roll()["level"] == 12 - 4  # As at 10 yards.


def test_bots_surround_a_foe_and_take_a_hex_each():
    gang = [stood(swordsman(f"Pal {n}"), -n) for n in (1, 2, 3)]
    post = {"facing": WEST, "tactic": "mindless"}
    story = scene(bob=(3, 0), friends=gang, bob_keys=post)
    field, bob = story.fight.field, story["Bob"]
    bob.hp = bob.max_hp = 10_000
    bob.dodge = bob.move = 0
    for _ in range(3):
        for name in ("Ann", "Pal 1", "Pal 2", "Pal 3"):
            left_alone(story, name)
    round_him = [each for each in story.fight.foes[1] if field.yards(each, bob) == 1]
    assert len({field.hex_of(each) for each in round_him}) == 4
    assert any(field.arc(bob, each) != FRONT for each in round_him)


def test_a_bot_with_its_back_to_a_wall_and_a_foe_inside_its_sword_uses_what_reaches():
    niche = ((-0.3, 0.6, 0.6, 0.6), (-0.3, -0.5, 0.6, -0.5), (-0.3, -0.5, -0.3, 0.6))
    story = scene(place=hall(walls=niche)).turn("Bob", "Attack", weapon="Punch", dice=MISS)
    left_alone(story, "Ann")
    assert story["Ann"].weapon.nearest == 0
