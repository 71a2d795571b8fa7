"""Blows that take hold, and draining the one who is held."""

from dataclasses import replace
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.resolve.strike import Strike
from rollunder.engine.resolve.wound import Wound
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.marks import FIGHTER
from rollunder.model.character import Character
from rollunder.packs.core.close_combat.grapple import seize

_BLOODLESS: Final = ("No Blood", "Homogenous", "Diffuse")
_TO_HEAL: Final = 3
"""The HP that a leech must drain to regain one."""


def _holding_on(character: Character) -> Character:
    """Return a fighter whose bites hold."""
    attacks = [
        replace(each, tags=each.tags | {"holds"}, reach=(0, 0))
        if "bite" in each.tags and each.damage is not None
        else each
        for each in character.attacks
    ]
    return replace(character, attacks=tuple(attacks))


class HoldingBlows(Rule):
    id = "core.holding-blows"
    summary = (
        "A bite or a pincer that holds is also a one-handed grapple. Jaws then do their damage "
        "each turn with no roll."
    )
    source = "Martial Arts, p. 115"
    needs = ("core.grapple",)
    phrases = {"worry": "{actor} worries at {other}."}

    @override
    def prepare(self, fight: Fight) -> None:
        self.gripped = fight.claim_mark(name="gripped")
        """The index of the part in the jaws."""
        self.idle = not fight.any_tagged("holds")

    def hands(self, biter: Fighter) -> i64:
        return 1

    def worries(self, strike: Strike) -> bool:
        return strike.weapon.bite and strike.weapon.tagged("holds")

    @override
    def attack_declared(self, fight: Fight, strike: Strike) -> None:
        biter = strike.attacker
        if biter.holding is strike.target and self.worries(strike):
            strike.automatic = True
            strike.defensible = False
            strike.at_random = False
            strike.part = strike.target.parts[biter.marks[self.gripped] % len(strike.target.parts)]
            fight.tell("worry", biter, other=strike.target)

    @override
    def attack_ended(self, fight: Fight, strike: Strike) -> None:
        biter, target = strike.attacker, strike.target
        held = strike.hits > 0 and strike.weapon.tagged("holds")
        if held and fight.field.yards(biter, target) == 0:
            biter.marks[self.gripped] = strike.part.index
            seize(fight, biter, target, self.hands(biter))

    @override
    def attack_landing(self, fight: Fight, strike: Strike) -> None:
        if strike.hits > 0 and strike.weapon.tagged("holds"):
            strike.evasion = None  # The jaws close before the victim can give ground.


class BornBiter(Rule):
    id = "core.born-biter"
    summary = "The bite of a Born Biter holds."
    source = "Martial Arts, p. 115"
    traits = ("Born Biter",)

    @override
    def adapt(self, character: Character) -> Character:
        return _holding_on(character) if character.trait("Born Biter") else character


def _rate(character: Character) -> int:
    return max(character.trait("Leech"), character.trait("Vampiric Bite"))


class Leech(Rule):
    id = "core.leech"
    summary = (
        "Leech or Vampiric Bite drains its level in HP as a bite gets through, and with each "
        "second that it holds on. Every 3 HP heal it by 1."
    )
    source = "B96; Powers, p. 96"
    traits = ("Leech", "Vampiric Bite")
    needs = ("core.grapple",)
    phrases = {"drains": "{actor} drains {amount} HP from {other}."}

    @override
    def adapt(self, character: Character) -> Character:
        return _holding_on(character) if _rate(character) else character

    @override
    def prepare(self, fight: Fight) -> None:
        self.rates = vec[i64]([_rate(each.character) for each in fight.fighters])
        self.idle = not any(self.rates)
        if not self.idle:
            self.feeding = fight.claim_mark(name="feeding", kind=FIGHTER)
            self.drunk = fight.claim_mark(name="drunk")
            self.bloodless = [
                any(each.character.trait(f"Injury Tolerance ({kind})") for kind in _BLOODLESS)
                for each in fight.fighters
            ]

    @override
    def concerns(self, fighter: Fighter) -> bool:
        return self.rates[fighter.index] > 0

    @override
    def wounded(self, fight: Fight, wound: Wound) -> None:
        strike = wound.strike
        bitten = wound.weapon.seizes and wound.penetrating > 0
        if bitten and strike is not None and self.rates[strike.attacker.index] > 0:
            strike.attacker.mark_fighter(self.feeding, wound.victim)

    @override
    def turn_ended(self, fight: Fight, fighter: Fighter) -> None:
        """One that has no bite drains whomever it holds."""
        victim = fighter.holding if fighter.bite is None else fight.marked_by(fighter, self.feeding)
        if victim is None:
            return
        if fighter.holding is not victim:
            fighter.mark_fighter(self.feeding, None)
        fed = fighter.holding is victim or fighter.attacked
        if fed and victim.fighting and not self.bloodless[victim.index]:
            rate = self.rates[fighter.index]
            fight.tell("drains", fighter, rate, other=victim)
            status.injure(fight, victim, rate)
            drunk = fighter.marks[self.drunk] + rate
            fighter.marks[self.drunk] = drunk % _TO_HEAL
            status.heal(fight, fighter, drunk // _TO_HEAL)
