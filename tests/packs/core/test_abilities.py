"""Spells, powers and items, told as stories."""

import pytest

from rollunder.engine.actions import turns
from rollunder.engine.state import status
from rollunder.engine.state.kinds import UNCONSCIOUS
from rollunder.engine.state.lasting import lasting_of
from rollunder.importers.toml.abilities import bundled_rows
from story import Story, left_alone, member, sheet

BOB = sheet("Bob", weapons=["broadsword"], skills={"Broadsword": 14})
ARCHER = sheet("Bob", weapons=["regular bow"], skills={"Bow": 16}, st=11)
LOW_MANA = (("mana", 1),)


def mage(spells, **keys):
    return sheet("Ann", **{"iq": 14, "fp": 20} | keys, spells=spells)


def owner(**ability):
    return sheet("Ann", abilities=[{"name": "Gift", **ability}])


def levels(count):
    return {"How many levels?": f"{count},"}


@pytest.mark.rule("core.abilities")
def test_a_resisted_spell_is_minus_1_a_yard_and_a_quick_contest():
    story = Story(mage({"Stun": 14}), BOB, distance=3)
    story.turn("Ann", "Cast Stun", dice=[8, 8])  # She wins by 3 to 2.
    assert story.modifiers("casting") == {"range": -3}
    assert story["Bob"].stunned
    assert story["Ann"].fp == 18
    [event] = story.all("ability")
    assert (event["actor"], event["what"], event["other"]) == ("Ann", "Stun", "Bob")


def test_a_tie_resists_and_the_cost_is_paid():
    story = Story(mage({"Stun": 14}), BOB, distance=3).turn("Ann", "Cast Stun", dice=[9, 8])
    assert (story["Bob"].stunned, story["Ann"].fp) == (False, 18)


@pytest.mark.parametrize(("resists", "stunned"), [(4, False), (5, True)])
def test_the_rule_of_16(resists, stunned):
    story = Story(mage({"Stun": 19}), BOB).turn("Ann", "Cast Stun", dice=[10, resists])
    assert story["Bob"].stunned is stunned  # Her margin is 16 - 10, not 19 - 10.


@pytest.mark.parametrize(
    ("skill", "dice", "left"),
    [(14, [10], 16), (15, [10], 17), (20, [10], 18), (14, [15], 19), (14, [3], 20)],
)
def test_what_shield_2_costs(skill, dice, left):
    story = Story(mage({"Shield": skill}), BOB)
    story.turn("Ann", "Cast Shield", picks=levels(2), dice=dice)
    assert story["Ann"].fp == left


def test_size_multiplies_the_cost_before_skill_lowers_it():
    story = Story(mage({"Stun": 15}), sheet("Bob", sm=2)).turn("Ann", "Cast Stun", dice=[10, 12])
    assert story["Ann"].fp == 20 - (2 * 3 - 1)


def test_shield_and_armor_protect_and_each_is_a_spell_on():
    story = Story(mage({"Shield": 14, "Armor": 14}), BOB)
    story.turn("Ann", "Cast Shield", picks=levels(2), dice=[10])
    story.turn("Ann", "Cast Armor", picks=levels(3), dice=[10])
    assert story.modifiers("casting") == {"spells on": -1}
    story.turn("Bob", "Attack", weapon="Broadsword (sw", defense="Dodge", dice=[10, 15, 5])
    assert story.modifiers("defense") == {"Shield": 2}
    assert story.damage()["penetrating"] == 2


def test_upkeep_is_paid_as_the_time_runs_out():
    story = Story(mage({"Shield": {"level": 14, "lasts": 1}}), BOB)
    story.turn("Ann", "Cast Shield", picks=levels(2), dice=[10]).next_second()
    assert story["Ann"].fp == 20 - 4 - 2
    story.answers.script = {"Keep up the spell?": "No"}
    assert "wears-off" in story.next_second().types


@pytest.mark.rule("core.magic")
def test_magic_resistance_lowers_the_roll_and_helps_to_resist():
    story = Story(mage({"Stun": 14}), sheet("Bob", traits=["Magic Resistance 2"]))
    story.turn("Ann", "Cast Stun", dice=[10, 10])
    assert story.modifiers("casting") == {"Magic Resistance": -2}
    assert story.modifiers("resisting") == {"Magic Resistance": 2}


def test_mana():
    story = Story(mage({"Stun": 15}), BOB, settings=LOW_MANA)
    story.turn("Ann", "Cast Stun", dice=[8, 12])
    assert (story.modifiers("casting"), story["Ann"].fp) == ({"low mana": -5}, 18)
    story = Story(mage({"Stun": 15}), BOB, settings=(("mana", 0),)).turn("Ann", "Do Nothing")
    assert "Cast Stun" not in story.offered("maneuver")
    story = Story(mage({"Stun": 14}), BOB, settings=(("mana", 4),))
    story.turn("Ann", "Cast Stun", dice=[8, 12]).turn("Ann", "Do Nothing")
    assert story["Ann"].fp == 20


def test_a_reserve_and_one_stone_pay_before_fp_and_hp_pay_last():
    stones = [{"use": "powerstone", "name": f"Stone {n}", "uses": n} for n in (1, 2)]
    ann = mage({"Armor": 14}, traits=["Energy Reserve 3"], gear=stones)
    story = Story(member(ann, fp=3), BOB).turn("Ann", "Cast Armor", picks=levels(5), dice=[10])
    assert [(e["what"], e["amount"]) for e in story.all("draws-on")] == [
        ("Energy Reserve", 0),
        ("Stone 2", 0),
    ]
    assert story.modifiers("casting") == {"HP burned": -2}
    assert (story["Ann"].fp, story["Ann"].hp) == (0, 8)


@pytest.mark.parametrize(("skill", "seconds"), [(9, 6), (14, 3), (20, 2), (25, 1)])
def test_casting_time_goes_by_skill(skill, seconds):
    story = Story(mage({"Sleep": skill}), BOB)
    for _ in range(seconds - 1):
        story.turn("Ann", "Cast Sleep")
    story.turn("Ann", "Cast Sleep", dice=[8, 14])
    assert not story["Bob"].fighting


@pytest.mark.rule("core.distraction")
def test_a_caster_who_defends_rolls_will_minus_3_or_starts_again():
    story = Story(mage({"Daze": 14}), BOB).turn("Ann", "Cast Daze")
    story.turn("Bob", "Attack", defense="Dodge", dice=[10, 6, 12])
    assert story.roll("concentration")["level"] == 11
    assert "concentrates" in story.turn("Ann", "Cast Daze").types


@pytest.mark.rule("core.spell-failures")
def test_a_critical_failure_can_fall_on_the_caster():
    story = Story(mage({"Stun": 14}), BOB).turn("Ann", "Cast Stun", dice=[18, 4, 12])
    assert (story["Ann"].stunned, story["Bob"].stunned, story["Ann"].fp) == (True, False, 18)


@pytest.mark.rule("core.blocking-spells")
def test_a_blocking_spell_is_a_defense_once_a_turn_at_full_cost():
    story = Story(mage({"Iron Arm": 20}, traits=["Combat Reflexes"]), BOB)
    story.turn("Bob", "Attack", defense="Iron Arm", dice=[10, 16])
    assert (story.roll("defense")["level"], story["Ann"].hp, story["Ann"].fp) == (20, 10, 19)
    story.turn("Bob", "Attack", defense="Dodge", dice=[10, 5])
    assert "Iron Arm" not in story.offered("defense")


def test_missile_shield_turns_arrows_aside():
    story = Story(mage({"Missile Shield": 14}), ARCHER, distance=5)
    story.turn("Ann", "Cast Missile Shield", dice=[10]).turn(
        "Bob", "Attack", weapon="Regular Bow", dice=[8]
    )
    assert "turned-aside" in story.types


def test_an_area_costs_by_its_radius_and_counts_range_to_its_edge():
    foes = [
        member(BOB, at=(6, 0)),
        member(BOB, name="Cy", at=(7, 0)),
        member(BOB, name="Di", at=(9, 0)),
    ]
    story = Story(mage({"Panic": 14}), foes)
    picks = {"How wide a radius?": "2 yd"}
    story.turn("Ann", "Cast Panic", where=(6, 0), picks=picks, dice=[8, 12, 5])
    assert story.modifiers("casting") == {"range": -5}
    assert [story[name].fighting for name in ("Bob", "Cy", "Di")] == [False, True, True]
    assert story["Ann"].fp == 12


@pytest.mark.rule("core.lasting-areas")
def test_a_fire_burns_each_who_starts_a_turn_in_it_and_a_bot_walks_out():
    story = Story(mage({"Create Fire": 14}), sheet("Bob", hp=30), distance=4)
    picks = {"How wide a radius?": "1 yd"}
    story.turn("Ann", "Cast Create Fire", where=(4, 0), picks=picks, dice=[8])
    story.turn("Bob", "Do Nothing", dice=[4])
    assert story["Bob"].hp == 26
    assert left_alone(story, "Bob") == "Move (to a point)"


def test_darkness_hides_one_who_stands_in_it():
    story = Story(mage({"Darkness": 14}), ARCHER, distance=2)
    picks = {"How wide a radius?": "1 yd"}
    story.turn("Ann", "Cast Darkness", where=(0, 0), picks=picks, dice=[8])
    story.turn("Bob", "Attack", dice=[12])
    assert story.modifiers()["darkness"] == -10


def test_a_touch_keeps_its_charge_through_a_parry_and_ignores_armor():
    story = Story(mage({"Deathtouch": 14}, dx=12), sheet("Bob", dr=6, hp=20))
    story.turn("Ann", "Cast Deathtouch", picks=levels(2), dice=[10])
    story.turn("Ann", "Attack (with", defense="Dodge", dice=[10, 5])
    story.turn("Ann", "Attack (with", dice=[10, 7])
    assert (story.damage()["dice"], story["Bob"].hp) == ("2d", 13)
    story.turn("Ann", "Do Nothing")
    assert "Attack (with the touch or jet)" not in story.offered("maneuver")


def test_a_jet_reaches_a_yard_a_level_and_cannot_be_parried():
    story = Story(mage({"Flame Jet": 14}, skills={"Innate Attack": 13}), BOB, distance=3)
    story.turn("Ann", "Cast Flame Jet", picks=levels(3), dice=[10])
    story.turn("Ann", "Attack (with", dice=[10, 4])
    assert not any(each.startswith("Parry") for each in story.offered("defense"))
    assert (story.damage()["dice"], story["Ann"].fp) == ("3d", 14)


def test_an_exploding_missile_costs_2_a_die_and_power_investiture_counts_as_magery():
    ann = mage({"Explosive Fireball": 14}, dx=16, traits=["Power Investiture 2"])
    story = Story(ann, sheet("Bob", hp=30), distance=5)
    picks = {"How much energy?": "4"}
    story.turn("Ann", "Concentrate (cast)", weapon="Explosive", picks=picks, dice=[10])
    assert (story.offered("How much energy?"), story["Ann"].fp) == (["2", "4"], 16)


def test_healing_again_is_at_minus_3_and_healing_oneself_at_minus_the_wounds():
    us = [member(mage({"Major Healing": 14}), hp=8), member(sheet("Cy", hp=20), hp=2, at=(0, 1))]
    story = Story(us, BOB, distance=9)
    story.turn("Ann", "Cast Major", whom="Cy", picks=levels(2), dice=[10])
    assert story["Cy"].hp == 2 + 2 * 2 * 2  # It is doubled at 20 HP.
    story.turn("Ann", "Cast Major", whom="Cy", picks=levels(1), dice=[10])
    assert story.modifiers("casting") == {"tried before": -3}
    story.turn("Ann", "Cast Major", whom="Ann", picks=levels(1), dice=[10])
    assert story.modifiers("casting") == {"own wounds": -2}


def test_a_potion_takes_two_seconds_and_is_used_up():
    story = Story(member(sheet("Ann", gear=["minor healing potion"]), hp=4), BOB, distance=9)
    story.turn("Ann", "Use Minor").turn("Ann", "Use Minor", dice=[5]).turn("Ann", "Do Nothing")
    assert story["Ann"].hp == 9
    assert "Use Minor healing potion" not in story.offered("maneuver")


def test_a_sleeper_can_be_shaken_awake():
    story = Story(mage({"Sleep": 25}), [BOB, member(BOB, name="Cy", at=(1, 1))])
    story.turn("Ann", "Cast Sleep", target="Bob", dice=[10, 12])
    assert not story["Bob"].fighting
    assert left_alone(story, "Cy") == "Ready (shake a friend awake)"
    assert story["Bob"].fighting


def test_poison_on_a_blade_is_good_for_one_wound():
    ann = sheet("Ann", weapons=["broadsword"], gear=["monster drool"], beforehand=["monster drool"],
                skills={"Broadsword": 14})  # fmt: skip
    story = Story(ann, sheet("Bob", hp=20))
    story.turn("Ann", "Attack", weapon="Broadsword (sw", dice=[10, 2, 12])
    assert story["Bob"].hp == 20 - 3 - 2
    story.turn("Ann", "Attack", weapon="Broadsword (sw", dice=[10, 2])
    assert story["Bob"].hp == 12


def test_great_haste_gives_two_maneuvers_and_then_tires():
    ann = mage({"Great Haste": {"level": 14, "lasts": 1}}, beforehand=["Great Haste"])
    story = Story(ann, BOB, distance=9).turn("Ann", "Do Nothing")
    assert story.types.count("maneuver") == 2
    assert story.next_second()["Ann"].fp == 20 - 5 - 5


def test_any_other_spell_is_rolled_and_paid_for_and_left_to_the_gm():
    story = Story(mage({"Walk on Air": 15}), BOB, distance=3)
    picks = {"On whom, or beside whom?": "Bob"} | levels(3)
    story.turn("Ann", "Cast Walk on Air", picks=picks, dice=[10])
    assert (story.modifiers("casting"), story["Ann"].fp) == ({"range": -3}, 18)
    assert "gm-applies" in story.types


@pytest.mark.rule("core.ability-triggers")
def test_an_aura_acts_at_the_start_of_its_owners_turn():
    story = Story(owner(when="aura", area=2, damage="1d burn"), BOB)
    assert story.turn("Ann", "Do Nothing", dice=[3])["Bob"].hp == 7


def test_two_who_burn_at_a_touch_do_not_set_each_other_off():
    burning = {"name": "Heat", "when": "struck", "damage": "1d burn"}
    bob = sheet("Bob", abilities=[burning], weapons=["broadsword"], skills={"Broadsword": 14})
    story = Story(owner(**burning), bob)
    story.turn("Bob", "Attack", weapon="Broadsword (sw", dice=[10, 2, 3])
    assert (story["Ann"].hp, story["Bob"].hp) == (7, 7)


def test_a_sight_acts_once_on_each_foe():
    story = Story(owner(when="seen", fright=-1), BOB, distance=9)
    assert story.turn("Bob", "Do Nothing", dice=[5]).roll("fright")["level"] == 9
    assert story.turn("Bob", "Do Nothing").all("roll") == []


def test_a_brief_paralysis_leaves_no_deed_and_no_defense():
    gaze = {"name": "Gaze", "resist": "HT-2", "condition": "paralysis", "lasts": 2}
    ann = sheet("Ann", weapons=["broadsword"], skills={"Broadsword": 14}, abilities=[gaze])
    story = Story(ann, BOB).turn("Ann", "Use Gaze", dice=[9])
    assert left_alone(story, "Bob") == "Do Nothing"
    left_alone(story, "Ann")
    assert not [each for each in story.all("roll") if each["purpose"] == "defense"]


def test_first_aid_takes_a_minute_and_is_given_once():
    story = Story(member(sheet("Ann", skills={"First Aid": 12}), hp=5), BOB, distance=9)
    for _ in range(59):
        story.turn("Ann", "Use First Aid")
    story.turn("Ann", "Use First Aid", dice=[12]).turn("Ann", "Do Nothing")
    assert story["Ann"].hp == 6
    assert "Use First Aid" not in story.offered("maneuver")


def test_awaken_rouses_one_who_was_knocked_out():
    story = Story([mage({"Awaken": 14}), member(BOB, name="Cy", at=(0, 1))], BOB, distance=9)
    status.put_out(story.fight, story["Cy"], UNCONSCIOUS)
    picks = {"How wide a radius?": "1 yd"}
    story.turn("Ann", "Cast Awaken", where=(0, 1), picks=picks, dice=[10, 10])
    assert story["Cy"].fighting


@pytest.mark.rule("core.flasks")
def test_a_thrown_flask_burns_again_and_is_gone():
    ann = sheet("Ann", gear=["alchemist's fire"], skills={"Throwing": 12})
    story = Story(ann, sheet("Bob", hp=30), distance=4, holding={"Ann": "Alchemist"})
    story.turn("Ann", "Attack", weapon="Alchemist", dice=[10, 3]).next_second()
    assert story.next_second(dice=[2])["Bob"].hp == 25
    assert lasting_of(story.fight, story["Ann"]).shots == (("Alchemist's fire", 0),)


def test_a_missile_of_one_size_cannot_be_enlarged():
    story = Story(mage({"Poltergeist": 14}, traits=["Magery 3"]), BOB, distance=5)
    story.turn("Ann", "Concentrate (cast)", weapon="Poltergeist", dice=[10])
    story.turn("Ann", "Do Nothing", weapon="Poltergeist")
    assert story["Ann"].fp == 19
    assert not [each for each in story.offered("maneuver") if "enlarge" in each]


def test_what_is_left_of_gear_goes_on_to_the_next_fight():
    ann = sheet("Ann", gear=[{"use": "minor healing potion", "count": 3}])
    story = Story(member(ann, hp=4, uses=(("Minor healing potion", 2),)), BOB, distance=9)
    story.turn("Ann", "Use Minor").turn("Ann", "Use Minor", dice=[5])
    assert lasting_of(story.fight, story["Ann"]).uses == (("Minor healing potion", 1),)


def test_a_bot_heals_a_friend_who_is_about_to_drop_and_not_one_who_is_scratched():
    def choice(hp):
        friend = member(BOB, name="Cy", hp=hp, at=(0, 1))
        return left_alone(Story([mage({"Major Healing": 14}), friend], BOB, distance=30), "Ann")

    assert choice(-1) == "Cast Major Healing"
    assert choice(10) != "Cast Major Healing"


def test_a_bot_spares_a_friend_who_stands_in_the_area():
    def choice(at):
        us = [mage({"Panic": {"level": 20, "area": 2, "levels": 1}}), member(BOB, name="Cy", at=at)]
        return left_alone(Story(us, BOB, distance=3), "Ann")

    assert choice((-5, 0)) == "Cast Panic"
    assert choice((3, 1)) != "Cast Panic"


@pytest.mark.parametrize("name", sorted(bundled_rows("spell")))
def test_every_bundled_spell_is_offered_and_can_be_cast(name):
    foe = BOB
    story = Story(
        mage({name: {"level": 40}}, fp=40, dx=16), [foe, member(BOB, name="Cy")], distance=2
    )
    fight, ann = story.fight, story["Ann"]
    if any(each.stops for each in ann.character.abilities):
        assert name in [each.label for each in fight.menu.defenses]
        return
    missile = not ann.character.abilities
    story.answers.script = {"weapon": name} if missile else {}
    story.answers.script["maneuver"] = "Concentrate (cast)" if missile else f"Cast {name}"
    fight.dice_source = None
    while not any(each["type"] == "ability" for each in fight.log):
        turns.take_turn(fight, ann)
    assert {each["what"] for each in fight.log if each["type"] == "ability"} == {name}
