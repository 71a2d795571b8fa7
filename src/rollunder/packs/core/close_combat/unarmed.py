"""The punches, kicks and bites that every body has."""

from dataclasses import replace

from mypy_extensions import i64
from typing_extensions import override

from rollunder.dice.success import chance
from rollunder.engine.resolve import purposes
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.kinds import DX, STANDING
from rollunder.model.attack import Attack
from rollunder.model.character import Character
from rollunder.model.damage import Damage
from rollunder.model.training import (
    best_unarmed,
    has_hands,
    has_unlisted_punch,
    is_beast,
    striker,
    unarmed_bonus,
    with_bare_parry,
    with_printed_parry,
)


def has_attack(character: Character, tag: str) -> bool:
    return any(tag in each.tags for each in character.attacks)


def best_skill(character: Character, *names: str) -> tuple[str, int]:
    """Return the name and level of the best of some skills and DX."""
    levels = [(name, character.skill(name)) for name in names]
    return max([*levels, ("DX", character.dx)], key=lambda pair: pair[1])


def with_attack(character: Character, added: Attack) -> Character:
    return replace(character, attacks=(*character.attacks, added))


def blow_of(character: Character, name: str, adds: int, to_hit: int) -> Attack:
    skill, level = best_unarmed(character, name.lower())
    tags = frozenset({name.lower()})
    blow = Attack(name, level + to_hit, None, skill=skill, hands=0, reach=(0, 0), tags=tags)
    dice, base = striker(character, blow).thrust
    adds += base + dice * unarmed_bonus(character, blow)
    return replace(blow, damage=Damage(dice, adds, "cr", base="thr"))


def _punch(character: Character) -> Attack:
    punch = blow_of(character, "Punch", -1, 0)
    if character.bare_parry is None:
        return with_bare_parry(character, punch)
    return with_printed_parry(character, punch, character.bare_parry or None)


class Unarmed(Rule):
    id = "core.unarmed"
    summary = "Anyone can punch or bite for thrust-1, or kick at -2 for thrust; skill adds damage."
    source = "B271"
    traits = ("No Manipulators",)

    @override
    def adapt(self, character: Character) -> Character:
        if is_beast(character) or character.st == 0:
            return character
        if has_unlisted_punch(character):
            character = with_attack(character, _punch(character))
        if has_hands(character) and character.body.has("leg") and not has_attack(character, "kick"):
            kick = blow_of(character, "Kick", 0, -2)
            character = with_attack(character, replace(kick, reach=(0, 1)))
        if character.body.has("face"):
            character = with_attack(character, blow_of(character, "Bite", -1, 0))
        return character


class MissedKick(Rule):
    id = "core.missed-kick"
    summary = "A kick that misses needs a DX roll to stay up."
    source = "B271"

    @override
    def attack_cost(self, fight: Fight, strike: Strike, guard: i64) -> float:
        if not strike.weapon.kick:
            return 0.0
        falls = (1.0 - chance(strike.weapon.level)) * (1.0 - chance(strike.attacker.dx))
        return 0.15 * falls

    @override
    def attack_rolled(self, fight: Fight, strike: Strike) -> None:
        kicker = strike.attacker
        missed = strike.weapon.kick and strike.hits == 0 and kicker.posture == STANDING
        if (
            missed
            and not strike.weapon.tagged("jump-kick")
            and kicker.fighting
            and not fight.throw(fight.check(kicker, purposes.BALANCE, DX)).succeeded
        ):
            status.fall(fight, kicker)
