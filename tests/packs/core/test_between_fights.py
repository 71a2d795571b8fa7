"""First Aid, healing and rest between two fights."""

from dataclasses import replace

import pytest

from rollunder.engine.state.kinds import UNCONSCIOUS
from rollunder.packs.core.between.rest import Rest
from rollunder.simulation.days import Day
from rollunder.simulation.setup import stage
from story import Story, left_alone, member, sheet, side

MEDIC = sheet("Medic", skills={"First Aid": 12})
HEALER = sheet("Healer", spells={"Minor Healing": 14})


def camp(story, minutes, dice=()):
    party = [each for each in story.fight.fighters if each.side == 0]
    return story.play(Rest(story.fight, party, minutes).take, dice)


def hurt(friend, left, **keys):
    story = Story([friend, member(sheet(), **keys)], "orc")
    story["Ann"].hp = left
    return story


@pytest.mark.rule("core.first-aid")
@pytest.mark.parametrize(
    ("minutes", "dice", "hp"),
    [(1, [], 5), (29, [], 5), (30, [12, 3], 7), (30, [13], 5), (30, [3], 7), (30, [18], 2)],
)
def test_a_bandage_gives_one_and_first_aid_at_tl3_gives_1d_less_3(minutes, dice, hp):
    assert camp(hurt(MEDIC, 4), minutes, dice)["Ann"].hp == hp


def test_first_aid_does_nothing_for_a_wound_of_an_earlier_fight():
    assert camp(hurt(MEDIC, 4, hp=4), 30)["Ann"].hp == 4
    assert camp(hurt(MEDIC, 3, hp=4), 30, [12, 3])["Ann"].hp == 4


@pytest.mark.rule("core.fatigue-of-battle")
def test_a_fight_of_over_ten_seconds_tires_those_who_fought():
    left = []
    for seconds in (10, 11):
        story = Story(sheet(), "orc")
        story.fight.second, story["Ann"].target = seconds, story["Orc"]
        left.append(camp(story, 0)["Ann"].fp)
    assert left == [10, 9]


@pytest.mark.rule("core.rest")
@pytest.mark.parametrize(("traits", "fp"), [([], 5), (["Fit"], 8)])
def test_rest_gives_a_point_in_ten_minutes_or_in_five(traits, fp):
    story = Story(member(sheet(traits=traits), fp=2), "orc")
    assert camp(story, 30)["Ann"].fp == fp


@pytest.mark.parametrize(
    ("hp", "minutes", "dice", "wakes"),
    [(3, 14, [], False), (3, 15, [], True), (-2, 59, [], False), (-2, 120, [11, 10], True)],
)
def test_the_unconscious_wake(hp, minutes, dice, wakes):
    story = Story(["knight", member(sheet(), hp=hp)], "orc")
    story["Ann"].state = UNCONSCIOUS
    assert camp(story, minutes, dice)["Ann"].fighting == wakes


@pytest.mark.rule("core.healing-between-fights")
def test_a_healer_mends_a_friend_and_keeps_half_for_the_next_fight():
    story = camp(hurt(HEALER, 4, hp=4), 1, [10, 10])
    assert (story["Ann"].hp, story["Healer"].fp) == (9, 5)


def first_deed(foe, fights_to_come, minutes):
    """Return what a caster does beside four knights, with some fights still ahead."""
    knights = [member("knight", name=f"Knight {n}") for n in range(4)]
    story = Story([sheet(fp=12, spells={"Stun": 14}), *knights], foe, distance=2)
    Day([story.fight, *[stage(story.fight.encounter)] * fights_to_come], minutes)
    story["Ann"].fp = 9
    return left_alone(story, "Ann")


@pytest.mark.rule("core.thrift")
def test_a_caster_keeps_energy_for_later_unless_rest_will_restore_it_or_the_fight_is_in_doubt():
    assert first_deed("orc", 0, 0) == "Cast Stun"
    assert first_deed("orc", 3, 0) != "Cast Stun"
    assert first_deed("orc", 3, 120) == "Cast Stun"
    assert first_deed([member("orc", name=f"Orc {n}") for n in range(8)], 3, 0) == "Cast Stun"


def test_a_third_sides_guns_do_not_raise_the_partys_first_aid():
    story = hurt(MEDIC, 4)
    sides = (*story.fight.encounter.sides, side("Others", "rifleman", 30))
    fight = stage(replace(story.fight.encounter, sides=sides))
    assert Rest(fight, fight.fighters[:2], 20).medics.patients == 0  # At TL3 it takes 30 minutes.
