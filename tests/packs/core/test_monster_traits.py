"""Traits that decide how a fighter takes injury, goes down and gets about."""

import pytest

from mixes import monsters
from packs.core.cast import BOB, duel, gunner, shoot, swing, swordsman
from rollunder.engine.actions.stalemate import QUIET_SECONDS
from rollunder.engine.rules.omissions import unsupported
from rollunder.engine.state.kinds import STATES
from rollunder.importers.toml.writer import write_character
from story import Story, hit, member, ruleset, sheet


def bob(*traits, **keys):
    return sheet("Bob", traits=list(traits), **keys)


def blow(damage, foe, **sword):
    """Stage Ann with a sword that does a fixed amount of damage."""
    return duel(swordsman(sword={"damage": damage, **sword}), foe)


def state(story, name="Bob"):
    return STATES[story[name].state]


@pytest.mark.rule("core.vulnerability")
def test_vulnerability_multiplies_before_the_injury_is_rounded():
    assert hit(bob("Vulnerability (Cutting x2)", dr=1), "4 cut")["injury"] == 9
    assert hit(bob("Vulnerability (Heat/Fire x3)"), "2 burn")["injury"] == 6
    assert hit(bob("Vulnerability (Fire x3)"), "2 cr")["injury"] == 2


def test_a_vulnerability_to_a_material_goes_by_the_weapons_name():
    wolf = bob("Vulnerability (Silver weapons x4)", hp=30)
    story = blow("2 cr", wolf, name="Silver Mace")
    assert story.turn("Ann", "Attack", weapon="Silver", dice=[10]).damage()["injury"] == 8
    assert swing(blow("2 cr", wolf), [10]).damage()["injury"] == 2


@pytest.mark.rule("core.damage-reduction")
def test_damage_reduction_divides_injury_and_rounds_up():
    tough = bob("Injury Tolerance (Damage Reduction 4)")
    assert [hit(tough, damage)["injury"] for damage in ("6 cut", "8 cr", "1 cr")] == [3, 2, 1]


@pytest.mark.rule("core.poison-resistance")
def test_the_immune_take_no_toxic_damage():
    golem = bob("Immunity to Metabolic Hazards")
    assert [hit(golem, damage)["injury"] for damage in ("4 tox", "4 burn")] == [0, 4]


@pytest.mark.rule("core.regeneration")
@pytest.mark.parametrize(
    ("rate", "hp", "healed"), [("Very Fast", 10, 6), ("Very Fast", 25, 7), ("Extreme", 12, 12)]
)
def test_regeneration_heals_each_second_up_to_full_hp(rate, hp, healed):
    story = duel(bob=member(bob(f"Regeneration ({rate})", hp=hp), hp=5))
    assert story.next_second()["Bob"].hp == healed


def test_fast_regeneration_heals_once_a_minute():
    story = duel(bob=member(bob("Regeneration (Fast)"), hp=5))
    assert [story.next_second()["Bob"].hp for _ in range(60)][-2:] == [5, 6]


@pytest.mark.rule("core.endless-fights")
def test_wounds_that_only_ever_heal_end_in_a_draw():
    story = blow("1 cr", bob("Regeneration (Very Fast)"))
    for _ in range(QUIET_SECONDS + 1):
        assert not story.fight.over
        swing(story, [10]).next_second()
    assert [event["stalemate"] for event in story.all("end")] == [True]


@pytest.mark.rule("core.unkillable")
@pytest.mark.parametrize(("level", "fate"), [(1, "dead"), (2, "unconscious")])
def test_the_unkillable_make_no_roll_against_death_until_ten_times_hp(level, fate):
    story = blow("1 cr", member(bob(f"Unkillable {level}"), hp=-98))
    assert state(swing(story, [10])) == "fighting"
    assert state(swing(story, [10])) == fate


@pytest.mark.rule("core.supernatural-durability")
def test_supernatural_durability_shrugs_off_all_but_a_huge_wound():
    ghoul = bob("Supernatural Durability", move=8)
    assert not hit(ghoul, "6 cr", "arm")["crippled"]
    story = swing(blow("99 burn", ghoul), [10])
    assert (state(story), story["Bob"].hp, story["Bob"].shock) == ("fighting", -89, 0)
    assert story.turn("Bob", "Move (back").all("move")[0]["amount"] == 2  # Half of half of 8.
    assert state(swing(blow("100 burn", ghoul), [10])) == "dead"


def test_its_bane_calls_for_the_usual_rolls_against_death():
    story = swing(blow("20 burn", bob("Supernatural Durability (Fire)")), [10, 14])
    assert (story.roll("survival")["level"], state(story)) == (10, "dead")


@pytest.mark.rule("core.brittle")
def test_the_brittle_lose_limbs_and_never_linger():
    statue = bob("Fragile (Brittle)")
    assert hit(statue, "6 cr", "arm")["destroyed"]
    assert state(swing(blow("1 cr", member(statue, hp=-9)), [10, 11])) == "dead"


@pytest.mark.rule("core.explosive-body")
def test_an_explosive_body_blows_up_on_failing_against_death_by_3():
    story = swing(blow("1 cr", member(bob("Fragile (Explosive)"), hp=-9)), [10, 13, 14])
    assert (story.damage(1)["dice"], story["Ann"].hp) == ("6d", 10 - 14 // 3)
    story = swing(blow("1 cr", member(bob("Fragile (Explosive)"), hp=-9)), [10, 12])
    assert (state(story), story["Ann"].hp) == ("mortally wounded", 10)


@pytest.mark.rule("core.catching-fire")
def test_a_combustible_body_burns_until_it_has_rolled_for_three_seconds():
    story = swing(blow("10 burn", bob("Fragile (Combustible)", hp=30)), [10])
    for hp in (17, 14):
        assert story.turn("Bob", "Roll out").next_second([3])["Bob"].hp == hp
    assert story.turn("Bob", "Roll out").next_second()["Bob"].hp == 14


def test_any_major_wound_may_light_a_flammable_body():
    story = swing(blow("6 burn", bob("Fragile (Flammable)")), [10, 10, 8])
    assert (story.roll("not catching fire")["level"], "ignites" in story.types) == (7, True)


@pytest.mark.rule("core.berserk")
def test_a_berserker_feels_nothing_and_can_only_go_all_out():
    story = swing(blow("10 burn", swordsman("Bob", traits=["Berserk (9)"])), [10, 10])
    assert story.roll("self-control")["level"] == 9
    assert (story["Bob"].shock, story["Bob"].stunned) == (0, False)
    swing(story, [14, 15], "All-Out Attack (Strong)", "Bob")
    assert story.modifiers("consciousness") == {"berserk": 4}
    assert {"Attack", "Wait", "Flee"}.isdisjoint(story.offered("maneuver"))


def test_it_takes_over_a_quarter_of_hp_within_one_second():
    story = blow("2 cr", bob("Berserk"))
    swing(swing(story, [10]).next_second(), [10])
    assert swing(story, [10, 12]).roll("self-control")["level"] == 12
    assert not story["Bob"].frenzied


def test_a_berserker_may_snap_out_on_felling_a_foe():
    ann = swordsman(sword={"damage": "60 burn"}, traits=["Berserk (Battle Rage)"])
    story = Story(ann, [BOB, sheet("Cat")], opening=[13])
    assert story["Ann"].frenzied
    swing(story, [10, 12], "All-Out Attack (Det", target="Bob")
    assert not story["Ann"].frenzied


def test_snapping_out_at_0_hp_calls_for_a_roll_to_stay_up_without_the_plus_4():
    ann = member(swordsman(sword={"damage": "60 burn"}, traits=["Berserk (Battle Rage)"]), hp=0)
    story = Story(ann, [BOB, sheet("Cat")], opening=[13])
    picks = {"Try to snap out of it?": "Yes"}
    swing(story, [14, 10, 12, 11], "All-Out Attack (Det", target="Bob", picks=picks)
    assert (story.roll("consciousness", 1)["level"], state(story, "Ann")) == (10, "unconscious")


@pytest.mark.parametrize(
    ("roll", "fate"),
    [(10, "fighting"), (11, "unconscious"), (12, "unconscious"), (13, "mortally wounded")],
)
def test_one_who_lives_only_by_hard_to_kill_collapses(roll, fate):
    assert state(swing(blow("1 cr", member(bob("Hard to Kill 2"), hp=-9)), [10, roll])) == fate


@pytest.mark.rule("core.flight")
def test_a_flier_moves_at_twice_basic_speed():
    for trait, yards in {"Flight": 10, "Flight (Slow)": 5, "Flight (Air Move 14)": 14}.items():
        story = duel(bob=bob(trait), distance=30).turn("Bob", "Move")
        assert story.all("move")[0]["amount"] == yards


def test_a_flier_climbs_out_of_reach_and_must_come_down_to_strike():
    story = duel(bob=swordsman("Bob", traits=["Flight"]))
    story.turn("Bob", "Move (fly out")
    assert story["Bob"].z == 4  # Ann's 2 yards, her sword's 1, and 1 to spare.
    for name in ("Ann", "Bob"):
        story.turn(name, "Do Nothing", weapon="Sword")
        assert not any("Attack" in each for each in story.offered("maneuver"))
    story.turn("Bob", "Move (fly to", weapon="Sword")
    assert swing(story).roll()["level"] == 12


def test_a_low_ceiling_keeps_a_flier_in_reach():
    story = duel(bob=bob("Flight (Low Ceiling 5)")).turn("Bob", "Move (fly out")
    assert (story["Bob"].z, swing(story).roll()["level"]) == (1, 12)


def test_a_flier_is_further_off_by_its_height_and_falls_when_knocked_down():
    flier = member(bob("Flight"), elevation=8.0)
    story = duel(gunner(gun={"damage": "6 pi", "level": 14}), flier, distance=6)
    shoot(story, [9, 11, 10, 3])
    assert story.modifiers() == {"range": -3, "shooting up": -2}  # 6 yards off and 8 up are 14.
    # 8 yards is a speed of 13, and 2 x 10 HP x 13 / 100 rounds to 3 dice.
    assert (story.damage(1)["dice"], story["Bob"].z, story["Bob"].hp) == ("3d", 0, 1)


@pytest.mark.rule("core.one-eye")
def test_one_eye_hinders_blows_and_snap_shots():
    assert swing(duel(swordsman(traits=["One Eye"]))).roll()["level"] == 11
    assert shoot(duel(gunner(traits=["One Eye"]), distance=2)).roll()["level"] == 9


def test_hyperspectral_vision_needs_no_light():
    assert swing(duel(swordsman(traits=["Hyperspectral Vision"]), light=-7)).modifiers() == {}


def test_the_unfit_and_the_easy_to_kill_roll_lower_against_death():
    story = swing(blow("1 cr", member(bob("Unfit", "Easy to Kill 2"), hp=-9)), [10, 7])
    assert story.modifiers("survival") == {"Unfit": -1, "Easy to Kill": -2}


@pytest.mark.parametrize(
    ("trait", "level", "damage", "penalty"),
    [
        ("Weapon Master (Sword)", 12, "2d+3 cut", -3),
        ("Weapon Master", 11, "2d+1 cut", -3),
        ("Weapon Master (knightly weapons)", 10, "2d-1 cut", -3),
        ("Weapon Master (Bow)", 12, "2d-1 cut", -6),
    ],
)
def test_a_weapon_master_hits_harder_and_faster_with_his_own_weapons(trait, level, damage, penalty):
    ann = swordsman(sword={"level": level}, st=13, traits=[trait])
    assert str(ann.attacks[0].damage) == damage
    assert swing(duel(ann), [11, 11], "Rapid").modifiers() == {"Rapid Strike": penalty}


def test_a_trait_bought_for_one_attack_goes_into_that_attack_alone():
    bite = {"name": "Bite", "level": 12, "damage": "thr cut"}
    staff = {"name": "Staff", "level": 12, "damage": "thr cr"}
    traits = ["Striking ST 5 (Bite)", "Enhanced Parry 2 (Staff)", "Enhanced Parry (Whip)"]
    ann = sheet(traits=traits, attacks=[bite, staff])
    assert [str(each.damage) for each in ann.attacks] == ["1d+1 cut", "1d-2 cr"]
    assert ann.attacks[1].parry == 3 + 6 + 2
    assert unsupported(ann, ruleset()) == ["Enhanced Parry (Whip)"]
    assert write_character(ann)[1] == []


def test_monsters_survive_a_character_file():
    master = swordsman(st=13, traits=["Weapon Master (Sword)"])
    assert [write_character(each)[1] for each in (master, *monsters())] == [[]] * 9


def test_these_rules_are_idle_unless_a_fighter_calls_for_them():
    def active(fight):
        return {type(rule).__module__.rpartition(".")[2] for rule in fight.rules if not rule.idle}

    topics = {
        "afflictions", "areas", "berserk", "durability", "flight", "fragile", "innate", "spells",
        "vulnerability",
    }  # fmt: skip
    assert topics & active(duel().fight) == set()
    assert topics <= active(Story(monsters(), BOB).fight)
