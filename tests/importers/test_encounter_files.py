"""Encounter files: members, the default layout and the surroundings."""

import math
import re
from itertools import combinations

import pytest

from rollunder.importers.encounters import load_encounter
from rollunder.importers.toml_syntax import parse_toml
from rollunder.model.encounter import Cover, HouseRule, Light
from rollunder.model.errors import InputError


def foes(fight):
    return fight.sides[1].members


def test_two_sides_form_centred_ranks_of_ten(encounter):
    fight = encounter('{ use = "slow-zombie", count = 12 }', "distance = 7")
    assert fight.sides[0].members[0].at == (0, 0)
    assert [m.at for m in foes(fight)] == [*((7, y) for y in range(-9, 10, 2)), (9, -1), (9, 1)]


def test_a_group_forms_up_beside_its_first_member(encounter):
    fight = encounter('{ use = "dog", count = 2, at = [3, 4] }, "lion"')
    assert [m.at for m in foes(fight)] == [(3, 4), (3, 6), (10, 0)]


def test_three_sides_stand_the_distance_apart(encounter):
    fight = encounter(side='[[sides]]\nname = "Wild"\nmembers = ["lion"]')
    places = [side.members[0].at for side in fight.sides]
    assert [math.dist(*pair) for pair in combinations(places, 2)] == pytest.approx([10] * 3)


def test_names_are_unique_across_sides(encounter):
    fight = encounter('"farmer-john", { use = "dog", count = 2 }, { use = "lion", name = "Dog 1" }')
    names = [member.name for side in fight.sides for member in side.members]
    assert names == ["Farmer John 1", "Farmer John 2", "Dog 2", "Dog 3", "Dog 1"]


def test_a_member_can_be_equipped_without_changing_its_fellows(encounter):
    soldier, plain = foes(
        encounter(
            '{ use = "fast-zombie", weapons = ["axe"], armor = ["tactical vest"], hp = 4, '
            'traits = ["Enhanced Dodge"], zombified = true, posture = "Lying", height = 2, '
            'tactic = "Mindless" }, "fast-zombie"'
        )
    )
    assert (soldier.lasting.hp, soldier.posture, soldier.elevation) == (4, "lying", 2)
    assert soldier.tactic == "mindless"
    armed = soldier.character
    assert (armed.attacks[0].level, str(armed.attacks[0].damage)) == (5, "2d+3 cut")
    assert ([layer.dr for layer in armed.armor], armed.dodge) == ([1, 12], 10)
    assert (armed.trait("zombified"), plain.character.trait("zombified")) == (1, 0)


def test_a_raider_wields_any_melee_weapon_at_12(encounter):
    (raider,) = foes(encounter('{ use = "melee-raider", weapons = "baseball bat" }'))
    assert raider.character.attacks[0].level == 12


@pytest.mark.parametrize(
    ("top", "light", "weather"),
    [
        ('light = "Torchlight"', -3, 0),
        ('light = "moonlight"\nweather = "heavy_rain"', -5, -3),
        ('light = "total darkness"\nweather = ["drizzle", -6, "heavy cloud cover"]', -10, -6),
        ("light = \u22124", -4, 0),
    ],
)
def test_light_and_weather(encounter, top, light, weather):
    fight = encounter(top=top)
    assert (fight.light, fight.weather) == (light, weather)


def test_cover_stands_a_yard_toward_the_foe_or_where_it_is_put(encounter):
    fight = encounter(
        '{ use = "ranged-raider", cover = "Car" }, { use = "dog", at = [0, 5], cover = 30 }',
        'cover = [{ name = "door", at = [2, 2] }]',
    )
    assert fight.cover == (
        Cover("door", (2, 2), dr=2, low=False),
        Cover("Car", (9, 0), dr=5),
        Cover("cover", (0, 4), dr=30),
    )


def test_what_rules_read_is_passed_through(encounter):
    fight = encounter(
        top='rules = ["Zombies", "-horde_combat"]\nsettings = { Infection_Risk = 2 }\n'
        'lights = [{ name = "torch", carried_by = "farmer-john" }]\n'
        'house_rules = [{ label = "Mud", value = -2, rolls = "Dodge", when = { Side = "Us" } }]',
        side='surprised = true\nfright = -2\napproach = "ambush"\ndifficulty = "hard"',
    )
    assert fight.rules == ("zombies", "-horde-combat")
    assert fight.settings == (("infection-risk", 2),)
    assert fight.lights == (Light("torch", -3, carried_by="Farmer John"),)
    assert fight.house_rules == (HouseRule("Mud", -2, ("dodge",), (("side", "Us"),)),)
    them = fight.sides[1]
    assert (them.surprised, them.fright) == (True, -2)
    assert (them.approach, them.approach_modifier) == ("ambush", -4)


@pytest.mark.parametrize(
    "path", [r'"sheets\thug.toml"', r'"sheets\\thug.toml"', r"'Sheets\Thug.TOML'"]
)
def test_windows_paths_are_relative_to_the_file(encounter, write, path):
    write("sheets/thug.toml", 'name = "Thug"')
    assert foes(encounter(path))[0].name == "Thug"


@pytest.mark.parametrize("suffix", ["dd2vtt", "df2vtt", "uvtt", "eqp"])
def test_a_windows_path_to_a_map_or_a_library_has_no_tab_in_it(suffix):
    assert parse_toml(rf'file = "maps\tomb.{suffix}"') == {"file": f"maps/tomb.{suffix}"}


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"foes": '{ use = "dog", count = -1 }'}, "sides[2].members[1].count: must be at least 0"),
        ({"foes": '{ use = "dog", count = 1000 }'}, "1,001 fighters is over the limit of 1,000"),
        ({"foes": '{ use = "dog", cuont = 2 }'}, 'cuont: unknown key. Did you mean "count"?'),
        ({"foes": '"slow-zombi"'}, 'unknown fighter "slow-zombi". Did you mean "slow-zombie"?'),
        ({"foes": '"nobody.gcs"'}, "nobody.gcs: no such file"),
        ({"foes": '"fight.toml"'}, "this is an encounter"),
        ({"foes": ""}, 'sides[2].members: the side "Them" is empty'),
        ({"foes": '{ use = "dog", at = [inf, 0] }'}, "at[1]: must be a finite number"),
        ({"foes": '{ use = "dog", at = [1] }'}, "at: must be a point"),
        ({"foes": '{ use = "dog", hp = 10 }'}, "hp: this is what Dog has left, so it is at most 9"),
        ({"foes": '{ use = "dog", cover = "sandbags" }'}, "Give its DR as a number"),
        ({"top": 'light = "torchlite"'}, 'light: unknown light "torchlite". Did you mean "torchli'),
        ({"top": "light = 3"}, "light: must be at most 0"),
        ({"top": 'weather = "fog"'}, "Give the density as a number"),
        ({"top": 'lights = [{ name = "torch", carried_by = "Jon" }]'}, 'unknown member "Jon"'),
        ({"side": '[[sides]]\nname = "us"\nmembers = ["dog"]'}, "sides[3].name: two sides are"),
    ],
)
def test_a_fault_names_the_file_the_field_and_the_fix(encounter, keys, message):
    with pytest.raises(InputError, match=rf"fight\.toml: .*{re.escape(message)}"):
        encounter(**keys)


def test_one_side_is_no_fight(write):
    with pytest.raises(InputError, match="at least two"):
        load_encounter(write("alone.toml", '[[sides]]\nmembers = ["dog"]'))
