"""Speed modifiers, and the contests for distance."""

import pytest

from rollunder.engine.state.kinds import BEHIND
from story import Story, sheet

CONTESTS = "compendium.distance-contests"
ANN = sheet(move=12, weapons=["broadsword"], skills={"Broadsword": 16, "Tactics": 10})
BOB = sheet("Bob", weapons=["broadsword"], skills={"Broadsword": 16})


@pytest.mark.rule("compendium.speed-modifiers")
@pytest.mark.parametrize(
    ("yards", "penalty"), [(3, -1), (4, -2), (5, -3), (7, -3), (8, -4), (10, -4), (11, -5)]
)
def test_a_runner_is_hard_to_hit_and_defends_badly(yards, penalty):
    story = Story(ANN, BOB, rules=["compendium.speed-modifiers"], distance=yards + 1)
    story.turn("Ann", "Move").turn("Bob", "Attack", defense="Parry", dice=[10, 6])
    assert story.modifiers() == {"moving target": penalty}
    assert story.modifiers("defense") == {"own speed": penalty}


@pytest.mark.rule("compendium.free-movement")
def test_an_attack_on_the_move_can_exceed_9_and_keeps_its_parry():
    story = Story(ANN, BOB, rules=["compendium.free-movement"], distance=5)
    story.turn("Ann", "Attack on the move", dice=[15])
    assert "Move and Attack" not in story.offered("maneuver")
    assert (story.roll()["level"], story.modifiers()) == (14, {"own speed": -2})
    story.turn("Bob", "Attack", defense="Parry", dice=[10, 6])


@pytest.mark.rule("compendium.free-movement")
def test_a_shot_on_the_move_takes_bulk_and_a_slam_takes_nothing():
    rules = ["compendium.free-movement"]
    gunman = sheet(weapons=["pistol"], skills={"Guns": 14})
    story = Story(gunman, BOB, rules=rules, distance=6).turn("Ann", "Attack on the move", dice=[12])
    assert story.modifiers() == {"own speed": -3, "Bulk on the move": -2}
    story = Story(ANN, BOB, rules=rules, distance=6)
    assert story.turn("Ann", "Attack on the move", weapon="Slam", dice=[12]).modifiers() == {}


@pytest.mark.rule("compendium.no-retreat")
@pytest.mark.parametrize("others", [[], ["zombies"]])
def test_there_is_no_retreat(others):
    story = Story(ANN, BOB, rules=[*others, "compendium.no-retreat"])
    story.turn("Bob", "Attack", defense="Parry", dice=[10, 6])
    assert not any("retreat" in each for each in story.offered("defense"))


@pytest.mark.rule("compendium.distance-contests")
@pytest.mark.parametrize("weapon", ["Punch", "Slam"])
def test_closing_in_takes_a_won_contest_of_dx_and_tactics(weapon):
    story = Story(ANN, BOB, rules=[CONTESTS])
    story.turn("Ann", "Attack", weapon=weapon, dice=[10, 7])
    assert [roll["level"] for roll in story.all("roll")] == [10, 7]
    assert story.fight.field.yards(story["Ann"], story["Bob"]) == 1
    story.turn("Ann", "Attack", weapon=weapon, dice=[10, 8, 12])
    assert story.fight.field.yards(story["Ann"], story["Bob"]) == 0


@pytest.mark.rule("compendium.distance-contests")
def test_so_does_getting_away_from_a_foe_who_wants_to_stay_close():
    story = Story(ANN, "dog", rules=[CONTESTS], distance=0.3)
    story.turn("Ann", "Attack", weapon="Broadsword", dice=[12, 8])
    assert story.types[-2:] == ["kept-close", "falls-short"]
    story.turn("Ann", "Attack", weapon="Broadsword", dice=[8, 8, 17])
    assert story.all("attack")[0]["yards"] == 1


@pytest.mark.rule("compendium.feints", "compendium.natural-encumbrance")
def test_a_feint_and_encumbrance_count_in_the_contest():
    bob = sheet("Bob", load=50, weapons=["broadsword"])
    story = Story(ANN, bob, rules=[CONTESTS, "compendium.feints", "compendium.natural-encumbrance"])
    story.turn(
        "Ann", "Feint", picks={"Follow with?": "Footwork", "Feint with?": "Broad"}, dice=[14, 12]
    )
    story.turn("Ann", "Attack", weapon="Punch", dice=[10, 8, 12])
    # Medium encumbrance takes 4 from DX 10, and the average with Tactics 4 falls from 7 to 5.
    assert story.modifiers("footwork", 1) == {"encumbrance": -2, "feint": -2}


@pytest.mark.parametrize(
    ("tactics", "traits", "level"),
    [(14, [], 12), (20, [], 13), (15, ["Knows the Enemy 3"], 14)],
)
def test_tactics_counts_up_to_the_best_weapon_skill_and_not_just_to_dx(tactics, traits, level):
    ann = sheet(
        weapons=["broadsword"], skills={"Broadsword": 16, "Tactics": tactics}, traits=traits
    )
    story = Story(ann, BOB, rules=[CONTESTS, "compendium.battle-skill"])
    assert (
        story.turn("Ann", "Attack", weapon="Punch", dice=[16, 7]).roll("footwork")["level"] == level
    )


def test_a_shot_after_a_move_of_two_yards_takes_bulk_alone():
    gunman = sheet(move=2, weapons=["pistol"], skills={"Guns": 14})
    story = Story(gunman, BOB, rules=["compendium.free-movement"], distance=4)
    assert story.turn("Ann", "Attack on the move", dice=[15]).modifiers() == {
        "Bulk on the move": -2
    }


@pytest.mark.rule("compendium.slipping-in")
def test_slipping_in_gives_a_free_attack_at_half_damage():
    story = Story(ANN, BOB, rules=[CONTESTS, "compendium.slipping-in"])
    story.turn("Ann", "Attack", weapon=["Punch"], dice=[8, 10, 10, 4, 12])
    assert [each["actor"] for each in story.all("attack")] == ["Bob", "Ann"]
    assert (story.damage()["roll"], story.damage()["basic"]) == (4, 2)


@pytest.mark.rule("compendium.slipping-in")
def test_losing_by_5_puts_the_foe_behind():
    story = Story(ANN, BOB, rules=[CONTESTS, "compendium.slipping-in"])
    story.turn("Ann", "Attack", weapon="Punch", dice=[14, 6, 17])
    assert story.fight.field.arc(story["Ann"], story["Bob"]) == BEHIND
    assert "undefended" in story.turn("Bob", "Attack", defense="No", dice=[10, 2]).types


@pytest.mark.rule("compendium.runaround")
def test_a_runaround_strikes_the_flank_with_no_penalty_for_speed():
    story = Story(
        ANN, BOB, rules=["compendium.runaround", "compendium.speed-modifiers"], distance=3
    )
    story.turn("Ann", "Runaround", defense="Parry", dice=[8, 8, 10, 6])
    assert (story.modifiers(), story.modifiers("defense")) == ({}, {"from the side": -2})
    assert (story["Ann"].x, story["Ann"].moved) == (4, 6)


@pytest.mark.rule("compendium.runaround")
def test_evading_passes_the_foe_and_its_technique_adds_two_at_most():
    story = Story(sheet(skills={"Evade": 15}), BOB, rules=["compendium.runaround"])
    assert story.turn("Ann", "Evade", dice=[12, 8])["Ann"].x == 0
    assert story.turn("Ann", "Evade", dice=[8, 8])["Ann"].x == 2
    assert story.modifiers("footwork") == {"Evade": 2}
