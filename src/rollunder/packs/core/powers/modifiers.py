"""Attacks that are jets, need no roll, or feed their user."""

from collections.abc import Callable
from dataclasses import replace
from typing import Final

from typing_extensions import override

from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.resolve.wound import Wound
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.part import Part
from rollunder.model.attack import Attack
from rollunder.model.character import Character
from rollunder.packs.core.hitting.arms import special_weapons

_CERTAIN: Final = 20


def unerring(character: Character, is_sure: Callable[[Attack], bool]) -> Character:
    """Raise the level of attacks that are never rolled, so that bots count on them."""
    if not any(map(is_sure, character.attacks)):
        return character
    attacks = [
        replace(each, level=_CERTAIN) if is_sure(each) else each for each in character.attacks
    ]
    return replace(character, attacks=tuple(attacks))


class Jets(Rule):
    id = "core.jets"
    summary = "A jet has no penalty for range."
    source = "B106"
    tags = ("jet",)

    @override
    def prepare(self, fight: Fight) -> None:
        self.idle = not fight.any_tagged("jet")

    @override
    def ranged_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        if strike.weapon.tagged("jet"):
            roll.add(-fight.hooks.range_penalty.range_penalty(strike.yards), "jet")


class SureAttacks(Rule):
    id = "core.sure-attacks"
    summary = "An attack that needs no roll hits unless it is defended against."
    source = "Powers, p. 101"
    tags = ("no-roll",)

    @override
    def adapt(self, character: Character) -> Character:
        return unerring(character, lambda attack: "no-roll" in attack.tags)

    @override
    def prepare(self, fight: Fight) -> None:
        self.idle = not fight.any_tagged("no-roll")

    @override
    def bars_part(self, fight: Fight, strike: Strike, part: Part) -> bool:
        return strike.weapon.tagged("no-roll") and part is not strike.target.torso

    @override
    def attack_declared(self, fight: Fight, strike: Strike) -> None:
        if strike.weapon.tagged("no-roll"):
            strike.automatic = True
            strike.style = fight.menu.plain


class Draining(Rule):
    id = "core.draining"
    summary = "A draining attack heals its user by all or part of the injury that it does."
    source = "Powers, p. 96"
    specials = ("drain",)

    @override
    def prepare(self, fight: Fight) -> None:
        self.idle = not any(each.special.drain for each in special_weapons(fight))

    @override
    def wounded(self, fight: Fight, wound: Wound) -> None:
        strike, share = wound.strike, wound.weapon.special.drain
        if share > 0 and strike is not None and strike.attacker.fighting:
            status.heal(fight, strike.attacker, wound.injury // share)
