"""What bots make of wards, ghosts, clouds, light and spells that take time."""

import pytest

from packs.core.cast import BOB, duel, swing, swordsman
from rollunder.engine.state import status
from rollunder.engine.state.kinds import STANDING
from rollunder.packs.core.abilities.abilities import powers_of
from rollunder.packs.core.abilities.weighing import best_level
from story import Story, hit, left_alone, member, sheet

CLAW = {"name": "Claw", "level": 12, "damage": "1d tox", "reach": "C", "hands": 0}
GHOST = sheet("Ghost", traits=["Insubstantiality"], attacks=[CLAW])
FUMES = {"name": "Fumes", "when": "aura", "area": 2, "damage": "1d tox", "ignores_dr": True}
DIFFUSE = "Injury Tolerance (Diffuse)"
CLOUD = sheet("Cloud", st=0, hp=10, traits=[DIFFUSE], abilities=[FUMES])
ARCHER = sheet(st=11, skills={"Bow": 16}, weapons=["regular bow"])


def test_nobody_swings_at_a_ghost():
    story = Story(member(swordsman(), morale="fearless"), GHOST)
    assert left_alone(story, "Ann") == "All-Out Defense (Dodge)"


def test_a_wait_is_not_spent_on_a_ghost():
    story = Story(swordsman(), [member(BOB, at=(9.0, 0.0)), member(GHOST, at=(3.0, 0.0))])
    story.turn("Ann", "Wait", target="Bob").turn("Ghost", ["Move"])
    assert "wait" not in story.types


def test_a_lunge_follows_one_who_strikes_first_and_steps_back():
    story = Story(swordsman(), sheet("Bob"), distance=2).turn("Ann", "Wait")
    picks = {"Step afterward?": "Step back"}
    story.turn("Bob", ["All-Out Attack (Det", "Attack"], weapon="Punch", picks=picks, dice=[16, 15])
    assert [each["actor"] for each in story.all("attack")] == ["Ann", "Bob"]
    assert story["Bob"].moved == 3


def test_an_attack_that_is_left_out_of_reach_is_told():
    story = Story(swordsman(), swordsman("Bob"), distance=2).turn("Ann", "Wait")
    story.turn("Bob", ["Attack", "Attack"], picks={"Step afterward?": "Step back"}, dice=[16])
    assert "Bob is left out of reach of Ann" in story.text


def test_one_who_covers_up_turns_to_the_foe_at_its_back():
    them = [member(BOB, at=(9.0, 0.0)), member(swordsman("Cy"), at=(-1.0, 0.0))]
    story = swing(Story(swordsman(), them), name="Cy")
    assert story.turn("Ann", "All-Out Defense (Parry)", target="Bob")["Ann"].target.name == "Cy"


def test_an_archer_leaves_a_missile_shield_alone():
    mage = sheet("Mage", fp=20, spells={"Missile Shield": 14})
    story = Story(ARCHER, [member(mage, at=(9.0, 0.0)), member(BOB, at=(15.0, 5.0))])
    assert story["Ann"].target.name == "Mage"
    story.turn("Mage", "Cast Missile Shield", whom="Mage", dice=[10])
    left_alone(story, "Ann")
    assert story["Ann"].target.name == "Bob"


def test_a_spell_that_is_begun_is_finished():
    mage = sheet(fp=20, spells={"Blur": 14, "Sleep": 20, "Stun": 20})
    story = Story(mage, swordsman("Bob"), distance=2)
    story.turn("Ann", "Cast Blur")
    assert left_alone(story, "Ann") == "Cast Blur"


@pytest.mark.parametrize(("light", "casts"), [(-8, True), (0, False)])
def test_light_is_cast_on_a_foe_whom_friends_cannot_see(light, casts):
    us = [
        member(sheet("Cy", spells={"Light": 14}), at=(0.0, 2.0)),
        member(swordsman(), at=(0, 0.1)),
    ]
    story = Story(us, swordsman("Bob", traits=["Dark Vision"]), light=light)
    assert (left_alone(story, "Cy") == "Cast Light") == casts


@pytest.mark.parametrize(("traits", "casts"), [([], True), (["Dark Vision"], False)])
def test_darkness_is_cast_against_those_who_need_light(traits, casts):
    story = Story(sheet(spells={"Darkness": 14}), swordsman("Bob", traits=traits), distance=2)
    assert (left_alone(story, "Ann") == "Cast Darkness") == casts


def test_the_worth_of_darkness_owes_nothing_to_the_mark_of_another_rule():
    story = Story(sheet(spells={"Darkness": 14}), swordsman("Bob"), distance=2)
    fight, ann = story.fight, story["Ann"]
    [darkness] = powers_of(fight)
    usual = best_level(fight, darkness, ann.here(), 1.0, 0.0)
    another = fight.claim_mark(name="another")
    ann.marks[another] = 5
    assert usual[1] > 0
    assert best_level(fight, darkness, ann.here(), 1.0, 0.0) == usual


def test_a_cloud_is_struck_before_a_somewhat_nearer_foe():
    them = [member(BOB, at=(4.0, 0.0)), member(CLOUD, at=(0.0, 6.0))]
    assert Story(swordsman(), them)["Ann"].target.name == "Cloud"


def test_an_archer_leaves_a_cloud_that_is_after_another():
    us = [member(ARCHER, at=(0.0, 0.1)), member(swordsman("Cy"), at=(1.5, 0.0))]
    story = Story(us, CLOUD, holding={"Ann": "Regular Bow"})
    status.set_target(story.fight, story["Cloud"], story["Cy"])
    left_alone(story, "Ann")
    assert story.fight.field.yards(story["Ann"], story["Cloud"]) >= 2


@pytest.mark.parametrize(("burns", "weapon"), [(False, "Claw"), (True, "Sword")])
def test_a_foe_who_burns_bare_hands_is_struck_with_a_weapon(burns, weapon):
    heat = {"name": "Heat", "when": "struck", "range": 0, "damage": "3d burn"}
    claw = CLAW | {"damage": "1d+3 cut", "reach": "C,1"}
    ann = sheet(attacks=[claw, {"name": "Sword", "level": 12, "damage": "1d cut", "reach": "1"}])
    story = Story(ann, sheet("Bob", abilities=[heat] if burns else []))
    left_alone(story, "Ann")
    assert story["Ann"].weapon.item.name == weapon


def test_a_cloud_has_no_bite_and_only_drifts_up():
    story = Story(CLOUD, BOB, distance=4)
    assert [left_alone(story, "Cloud") for _ in range(2)] == ["Move", "All-Out Defense (Dodge)"]
    assert not any(each.harms for each in story["Cloud"].weapons)


def test_what_has_no_st_resists_knockback_with_its_hp():
    assert hit(sheet(st=0, hp=10), "17 cr")["knockback"] == 2


@pytest.mark.rule("core.diffuse")
def test_a_diffuse_body_is_not_thrown_back_held_or_felled():
    mist = sheet("Bob", traits=[DIFFUSE])
    assert hit(mist, "17 cr")["knockback"] == 0
    story = duel(bob=mist).turn("Ann", "Do Nothing")
    assert not {"Grapple", "Shove", "Slam"} & set(story.offered("weapon"))
    status.fall(story.fight, story["Bob"])
    assert story["Bob"].posture == STANDING


def test_nobody_steps_up_to_a_foe_only_to_think_better_of_a_punch():
    heat = {"name": "Heat", "when": "struck", "range": 0, "damage": "6d burn"}
    story = Story(
        member(sheet(traits=["No Manipulators"]), morale="fearless"), sheet("Bob", abilities=[heat])
    )
    assert left_alone(story, "Ann").startswith("All-Out Defense")


def test_nobody_stands_and_studies_a_foe_who_is_gazing_at_it():
    gaze = {"name": "Gaze", "range": 20, "gaze": True, "damage": "1 tox"}
    story = Story(swordsman(hp=30), sheet("Bob", abilities=[gaze]), distance=4)
    story.fight.fighters[1].maneuver = next(
        e for e in story.fight.menu.maneuvers if e.label == "Use Gaze"
    )
    assert left_alone(story, "Ann") not in ("Evaluate", "Wait")


def test_a_snake_does_not_kneel():
    story = Story(member(sheet(traits=["No Legs (Slithers)"]), posture="lying"), BOB, distance=9)
    assert left_alone(story, "Ann") == "Change Posture (standing)"


def test_a_shaman_with_energy_to_spare_varies_its_missiles():
    skills = {"Innate Attack (Projectile)": 15, "Spear": 12}
    spells = {"Fireball": 20, "Stone Missile": 20}
    ann = sheet(fp=20, traits=["Magery 2"], skills=skills, spells=spells, weapons=["spear"])
    story, cast = Story(ann, sheet("Bob", hp=20), distance=8), []
    for _ in range(6):
        assert not left_alone(story, "Ann").startswith("Move")
        cast += [each["what"] for each in story.all("ability")]
    assert sorted(cast) == sorted(spells)  # It throws the first before it casts the second.


def test_a_caster_who_is_no_hand_with_a_spear_casts_rather_than_close_in():
    skills = {"Innate Attack (Projectile)": 15, "Spear": 12}
    ann = sheet(
        st=12, traits=["Magery 2"], skills=skills, spells={"Fireball": 14}, weapons=["spear"]
    )
    story = Story(ann, BOB, distance=9)
    assert left_alone(story, "Ann") == "Concentrate (cast)"
