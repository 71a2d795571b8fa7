"""Banes, limited DR, ghosts, swarms and jaws."""

import pytest

from rollunder.engine.actions.legality import may_use
from story import Story, hit, member, sheet


def armed(name="Sword", damage="2d cut", who="Ann", **keys):
    return sheet(who, attacks=[{"name": name, "level": 14, "damage": damage, **keys}])


def monster(*traits, **keys):
    return sheet("Bob", traits=list(traits), **{"hp": 30, **keys})


def struck(attacker, victim, total=10, more=()):
    """Hit with the first attack, for a total of damage."""
    story = Story(attacker, victim)
    return story.turn("Ann", "Attack", weapon=attacker.attacks[0].name, dice=[10, total, *more])


@pytest.mark.rule("core.limited-dr")
@pytest.mark.parametrize(
    ("limit", "name", "damage", "injury"),
    [
        ("Cold/Ice", "Frost Breath", "2d burn", 4),
        ("Cold", "Breath", "2d cold", 4),
        ("Electricity", "Lightning", "2d burn", 4),
        ("Fire", "Lightning", "2d burn", 10),
    ],
)
def test_limited_dr_goes_by_the_element(limit, name, damage, injury):
    victim = monster(f"Damage Resistance 6 (Limited, {limit})")
    assert struck(armed(name, damage, hands=0), victim).damage()["injury"] == injury


def test_dr_against_cold_does_not_stop_fire():
    assert hit(monster("Damage Resistance 6 (Limited, Cold)"), "10 burn")["injury"] == 10


@pytest.mark.rule("core.limited-dr")
def test_dr_does_not_stop_its_bane():
    wolf = monster("Damage Resistance 6 (Bane, Silver)")
    assert struck(armed("Silvered Sword"), wolf).damage()["dr"] == 0
    assert struck(armed(), wolf).damage()["dr"] == 6


@pytest.mark.rule("core.nictitating-membrane")
def test_a_membrane_guards_the_eyes_alone():
    lizard = monster("Nictitating Membrane 3")
    assert hit(lizard, "5 imp", "eye")["penetrating"] == 2
    assert hit(lizard, "5 imp")["penetrating"] == 5


@pytest.mark.rule("core.regeneration")
def test_regeneration_does_not_heal_what_its_bane_has_done():
    troll = monster("Regeneration (Very Fast; Bane, Fire)")
    assert struck(armed("Torch", "2d burn"), troll).next_second()["Bob"].hp == 20
    assert struck(armed("Club", "2d cr nkb"), troll).next_second()["Bob"].hp == 23


@pytest.mark.rule("core.unkillable")
def test_an_achilles_heel_brings_rolls_against_death():
    troll = member(monster("Unkillable 1 (Achilles' Heel, Fire)"), hp=-25)
    assert struck(armed("Torch", "2d burn"), troll, more=[16])["Bob"].fighting is False
    assert struck(armed("Club", "2d cr nkb"), troll)["Bob"].fighting


@pytest.mark.rule("core.weakness")
def test_the_touch_of_a_weakness_does_its_dice_past_dr():
    slug = monster("Weakness (Salt; 2d per second)", dr=20)
    assert struck(armed("Bag of Salt", "2d cr nkb"), slug, more=[7])["Bob"].hp == 23


@pytest.mark.rule("core.dread")
def test_a_vampire_will_not_strike_one_who_holds_what_it_dreads():
    attacks = [{"name": "Claw", "level": 12, "damage": "1d cut", "reach": "C,1"}]
    vampire = monster("Dread (Garlic)", attacks=attacks)
    story = Story(armed("Garlic Flail"), vampire, holding={"Ann": "Garlic Flail"})
    assert not may_use(story.fight, story["Bob"], story["Bob"].weapons[0])


@pytest.mark.rule("core.surge")
def test_a_surge_stuns_a_machine_that_fails_ht():
    story = struck(armed("Zap", "2d burn sur", hands=0), monster("Electrical"), 11, [13])
    assert story["Bob"].stunned


@pytest.mark.rule("core.insubstantiality")
def test_steel_passes_through_a_ghost():
    story = Story(armed(), monster("Insubstantiality"))
    story.turn("Ann", "Attack", weapon="Sword", dice=[10])
    assert story["Bob"].hp == 30
    assert "Grapple" not in story.offered("weapon")


@pytest.mark.rule("core.insubstantiality")
def test_no_blast_or_fall_hurts_a_ghost():
    assert hit(monster("Ghost Form"), "20 cr ex")["injury"] == 0


@pytest.mark.parametrize(
    ("attacker", "trait"),
    [
        (armed("Ghost Sword"), "Insubstantiality"),
        (armed(tags=["affects-insubstantial"]), "Insubstantiality"),
        (armed("Silver Sword"), "Insubstantiality (Bane, Silver)"),
    ],
)
def test_some_weapons_do_touch_a_ghost(attacker, trait):
    assert struck(attacker, monster(trait), 4)["Bob"].hp == 24


@pytest.mark.rule("core.swarms")
def test_a_swarm_hits_and_is_hit_with_no_roll_and_scatters_at_0_hp():
    bites = [{"name": "Stings", "level": 3, "damage": "1d cut", "hands": 0, "reach": "C,1"}]
    story = Story(armed(), monster("Swarm", hp=2, attacks=bites))
    assert story.turn("Bob", "Attack", weapon="Stings", dice=[2])["Ann"].hp == 7
    story.turn("Ann", "Attack", weapon="Sword", dice=[12])
    assert (story["Bob"].hp, story["Bob"].fighting) == (0, False)


@pytest.mark.rule("core.extra-heads")
def test_one_head_of_five_takes_two_fifths_of_hp_at_most():
    blow = hit(monster("Extra Head 4"), "12 cr", "skull")
    assert (blow["injury"], blow["knockdown_modifier"]) == (12, None)


@pytest.mark.rule("core.catfall")
def test_a_cat_takes_no_harm_from_five_yards():
    assert hit(monster("Catfall"), 5.0)["injury"] == 0


@pytest.mark.rule("core.jets")
def test_a_jet_has_no_range_penalty():
    story = Story(armed("Flame", "2d burn", range="5/10", tags=["jet"]), monster(), distance=5)
    assert story.turn("Ann", "Attack", weapon="Flame", dice=[15]).roll()["level"] == 14


def biter(*traits, **keys):
    bite = {"name": "Bite", "level": 14, "damage": "1d cut", **keys}
    return sheet("Ann", traits=list(traits), attacks=[bite])


@pytest.mark.rule("core.holding-blows")
def test_jaws_that_hold_go_on_with_no_roll():
    story = struck(biter(tags=["holds"]), monster(), 2)
    assert story["Ann"].holding is story["Bob"]
    assert story.turn("Ann", "Attack", weapon="Bite", dice=[4])["Bob"].hp == 30 - 3 - 6


def test_a_pincer_that_holds_must_still_roll():
    story = struck(armed("Pincer", "1d cut", hands=0, tags=["holds"]), monster(), 2)
    assert story["Ann"].holding is story["Bob"]
    assert story.turn("Ann", "Attack", weapon="Pincer", dice=[15])["Bob"].hp == 27


@pytest.mark.rule("core.born-biter")
def test_a_born_biter_holds_on():
    assert struck(biter("Born Biter 2"), monster(), 2)["Bob"].holders == 1


@pytest.mark.rule("core.leech")
def test_a_vampire_drains_each_second_that_it_holds_on():
    story = Story(member(biter("Vampiric Bite 3"), hp=5), monster())
    story.turn("Ann", "Attack", weapon="Bite", dice=[10, 2])
    assert (story["Bob"].hp, story["Ann"].hp) == (30 - 3 - 3, 6)
    story.turn("Ann", "All-Out Defense")
    assert (story["Bob"].hp, story["Ann"].hp) == (21, 7)


def test_a_bite_that_armor_stops_drains_nothing():
    assert struck(biter("Vampiric Bite 3"), monster(dr=4), 2)["Bob"].hp == 30


@pytest.mark.rule("core.arm-st")
def test_strong_arms_help_to_break_free():
    story = struck(biter(tags=["holds"]), monster("Arm ST 3"), 2)
    story.turn("Bob", "Break Free", dice=[10, 10])
    assert story.modifiers("breaking free") == {"Arm ST": 3}


@pytest.mark.rule("core.flight")
@pytest.mark.parametrize(("trait", "height"), [("Flight", 5), ("Flight (Cannot Hover)", 0)])
def test_a_flier_that_cannot_hover_sinks_when_it_stops(trait, height):
    story = Story(armed(), member(monster(trait), elevation=5.0))
    before = story["Bob"].aloft
    assert (before, story.turn("Bob", "All-Out Defense")["Bob"].aloft) == (5, height)
