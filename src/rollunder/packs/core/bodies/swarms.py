"""A swarm of small creatures, which fights as one."""

from dataclasses import replace
from typing import Final

from typing_extensions import override

from rollunder.engine.actions.options import Defense
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.resolve.wound import Wound
from rollunder.engine.rules.rule import TraitRule
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import FLED
from rollunder.engine.state.part import Part
from rollunder.engine.state.weapon import Weapon
from rollunder.model.character import Character, Trait
from rollunder.packs.core.powers.modifiers import unerring

_DIFFUSE: Final = "Injury Tolerance (Diffuse)"


class Swarms(TraitRule):
    id = "core.swarms"
    summary = (
        "A swarm is Diffuse, and scatters at 0 HP. Its attacks, and melee attacks on it, hit with "
        "no roll and no defense."
    )
    source = "B461"
    traits = ("Swarm",)
    phrases = {"scatters": "{actor} scatters."}

    @override
    def adapt(self, character: Character) -> Character:
        if not character.trait("Swarm"):
            return character
        character = unerring(character, lambda attack: attack.ranged is None)
        if character.trait(_DIFFUSE):
            return character
        return replace(character, traits=(*character.traits, Trait(_DIFFUSE)))

    def _takes_part(self, strike: Strike) -> bool:
        return self.levels[strike.attacker.index] + self.levels[strike.target.index] > 0

    @override
    def bars_weapon(self, fight: Fight, fighter: Fighter, weapon: Weapon, foe: Fighter) -> bool:
        return weapon.ploy and self.levels[fighter.index] + self.levels[foe.index] > 0

    @override
    def bars_part(self, fight: Fight, strike: Strike, part: Part) -> bool:
        return part is not strike.target.torso and self._takes_part(strike)

    @override
    def bars_defense(self, fight: Fight, strike: Strike, defense: Defense) -> bool:
        return self._takes_part(strike)

    @override
    def attack_declared(self, fight: Fight, strike: Strike) -> None:
        if self._takes_part(strike):
            strike.automatic = strike.automatic or not strike.weapon.ranged
            strike.at_random = False

    @override
    def wound_effects(self, fight: Fight, wound: Wound) -> None:
        if self.levels[wound.victim.index] > 0:
            wound.shock = 0
            wound.knockback = 0
            wound.knockdown = False

    @override
    def wounded(self, fight: Fight, wound: Wound) -> None:
        swarm = wound.victim
        if self.levels[swarm.index] > 0 and swarm.hp <= 0 and swarm.fighting:
            status.put_out(fight, swarm, FLED, "scatters")
