"""The bundled fighters against the stat blocks of the zombie add-on."""

import pytest

from rollunder.importers.encounters import bundled_encounters, load_encounter
from rollunder.importers.fighters import bundled_fighters, load_fighter
from rollunder.importers.toml.gear import bundled_gear
from rollunder.model.attack import TAGS
from rollunder.packs.catalogue import all_packs

# ST, DX, IQ, HT, HP, Will, Per, FP, Speed, Move, Dodge, DR
FIGURES = {
    "detective-avery": (10, 10, 11, 10, 10, 11, 11, 10, 5.0, 5, 8, 0),
    "farmer-john": (11, 10, 10, 11, 11, 10, 12, 11, 5.25, 5, 8, 0),
    "thug-vincent": (12, 10, 10, 10, 12, 11, 10, 10, 5.0, 5, 8, 0),
    "slow-zombie": (10, 8, 3, 10, 10, 15, 8, 0, 4.5, 4, None, 1),
    "fast-zombie": (15, 10, 6, 12, 15, 15, 11, 0, 6.0, 6, 10, 1),
    "melee-raider": (11, 10, 10, 10, 11, 10, 10, 10, 5.0, 5, 8, 1),
    "ranged-raider": (10, 10, 10, 10, 10, 10, 11, 10, 5.0, 5, 8, 0),
    "dog": (9, 11, 4, 12, 9, 10, 12, 8, 5.75, 10, 8, 0),
    "lion": (16, 13, 4, 11, 16, 11, 12, 8, 6.0, 10, 9, 1),
}


def printed(defense, character):
    return defense and defense + character.trait("Combat Reflexes")


@pytest.mark.parametrize("name", FIGURES)
def test_figures_are_as_printed(name):
    c = load_fighter(name)
    torso = next(part for part in c.body.locations if part.kind == "torso")
    found = (c.st, c.dx, c.iq, c.ht, c.hp, c.will, c.per, c.fp, c.speed, c.move)
    assert (*found, printed(c.dodge, c), c.dr(torso)) == FIGURES[name]


@pytest.mark.parametrize(
    ("name", "attack", "level", "damage", "parry"),
    [
        ("detective-avery", "Punch", 11, "1d-3 cr", 8),
        ("detective-avery", "Kick", 9, "1d-2 cr", None),
        ("detective-avery", "Auto Pistol", 12, "2d+2 pi", None),
        ("farmer-john", "Punch", 10, "1d-2 cr", 8),
        ("farmer-john", "Double-Barreled", 11, "1d+1 pi", None),
        ("thug-vincent", "Punch", 12, "1d-1 cr", 9),
        ("thug-vincent", "Kick", 10, "1d cr", None),
        ("thug-vincent", "Nightstick", 14, "1d+2 cr", 10),
        ("slow-zombie", "Bite", 12 - 4, "1d-3 cr", None),
        ("slow-zombie", "Claw", 12 - 4, "1d-3 cr", None),
        ("slow-zombie", "Grapple", 12 - 4, "None", None),
        ("fast-zombie", "Claw", 12, "1d+1 cr", 10),
        ("fast-zombie", "Grapple", 10, "None", None),
        ("melee-raider", "Axe", 12, "1d+3 cut", 8),
        ("melee-raider", "Auto Pistol", 8, "2d+2 pi", None),
        ("ranged-raider", "Auto Pistol", 12, "2d+2 pi", None),
        ("dog", "Bite", 13, "1d-2 cut", None),
        ("lion", "Bite", 15, "1d+1 cut", None),
        ("lion", "Claw", 15, "1d+2 cut", None),
    ],
)
def test_attacks_are_as_printed(name, attack, level, damage, parry):
    character = load_fighter(name)
    found = next(a for a in character.attacks if a.name.startswith(attack))
    assert (found.level, str(found.damage)) == (level, damage)
    assert printed(found.parry, character) == parry


def test_john_has_ten_shells():
    gun = load_fighter("Farmer_John").attacks[0].ranged
    assert (gun.shots + gun.spare, gun.half_range, gun.max_range) == (10, 50, 125)


@pytest.mark.parametrize("animal", ["dog", "lion"])
def test_a_zombie_animal_is_the_animal_and_one_trait(animal):
    alive, dead = load_fighter(animal), load_fighter(f"zombie {animal}")
    assert (dead.st, dead.attacks, dead.armor) == (alive.st, alive.attacks, alive.armor)
    assert {t.name for t in dead.traits} ^ {t.name for t in alive.traits} == {"Zombified"}


@pytest.mark.parametrize("name", bundled_fighters())
def test_every_bundled_fighter_loads(name):
    assert load_fighter(name).unsupported == ()


def test_bundled_encounters():
    sizes = {n: [len(s.members) for s in load_encounter(n).sides] for n in bundled_encounters()}
    assert [sizes[name] for name in ("farmhouse", "last-stand", "porch")] == [
        [4, 10],
        [4, 8],
        [1, 2],
    ]


def test_every_name_in_the_gear_list_gives_its_own_weapon(fighter):
    known = {*TAGS, *(tag for pack in all_packs() for rule in pack.rules for tag in rule.tags)}
    for weapon in bundled_gear("weapons").weapons:
        for name in (weapon.name, *weapon.aliases):
            attacks = fighter(f'weapons = ["{name}"]').attacks
            assert {attack.name for attack in attacks} == {weapon.name}
            assert all(attack.tags <= known for attack in attacks)
