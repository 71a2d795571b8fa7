"""What kind of weapon a sheet's line is, and tables of a figure for each."""

from collections.abc import Callable
from dataclasses import replace

from mypy_extensions import i64

from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.weapon import Weapon
from rollunder.model.attack import Attack
from rollunder.model.character import Character
from rollunder.model.names import key


def named(name: str, *words: str) -> bool:
    """Say whether a name holds one of some words, which are spelled as `key` spells them."""
    spaced = "".join(letter if letter.isalnum() else " " for letter in name)
    return any(f"-{word}-" in f"-{key(spaced)}-" for word in words)


def is_knife(attack: Attack) -> bool:
    return attack.hands > 0 and named(f"{attack.name} {attack.skill}", "knife", "dagger")


def special_weapons(fight: Fight) -> list[Weapon]:
    """Return every fighter's weapons that have special figures."""
    return [w for each in fight.fighters for w in each.weapons if not w.plain]


def shoots(fighter: Fighter) -> bool:
    return any(weapon.ranged for weapon in fighter.weapons)


def anyone_shoots(fight: Fight) -> bool:
    return any(shoots(each) for each in fight.profiles)


def anyone_is_armed(fight: Fight) -> bool:
    return any(weapon.hands > 0 for each in fight.profiles for weapon in each.weapons)


def by_weapon(fight: Fight, figure: Callable[[Character, Attack], int]) -> list[list[i64]]:
    """Return a figure by `fighter.profile` and `weapon.index`. Index -1, no weapon, gives 0."""
    table: list[list[i64]] = []
    for fighter in fight.profiles:
        row: list[i64] = [figure(fighter.character, each.attack) for each in fighter.weapons]
        row.append(0)
        table.append(row)
    return table


def all_zero(table: list[list[i64]]) -> bool:
    return not any(any(row) for row in table)


def with_each_attack(
    character: Character, change: Callable[[Character, Attack], Attack]
) -> Character:
    return replace(character, attacks=tuple(change(character, each) for each in character.attacks))
