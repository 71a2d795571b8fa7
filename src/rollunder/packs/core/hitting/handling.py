"""Penalties for how a weapon is held and where it is used."""

from librt.vecs import vec
from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import PARRY
from rollunder.engine.state.weapon import Weapon
from rollunder.model.attack import Attack
from rollunder.model.character import Character
from rollunder.model.training import extra_st
from rollunder.packs.core.harm.hit_points import is_tired


def _least(character: Character, attack: Attack) -> int:
    """Return a weapon's minimum ST, less what traits supply and its level already pays for."""
    return attack.min_st + attack.st_penalty - extra_st(character, attack)


class MinimumStrength(Rule):
    id = "core.minimum-st"
    summary = (
        "Each point of ST under a weapon's minimum is -1 to hit. Striking ST counts, or for a gun "
        "or a crossbow Lifting ST."
    )
    source = "B270"

    @override
    def prepare(self, fight: Fight) -> None:
        self.least = vec[vec[i64]](
            [
                vec[i64]([_least(each.character, weapon.attack) for weapon in each.weapons])
                for each in fight.profiles
            ]
        )

    @override
    def concerns(self, fighter: Fighter) -> bool:
        return any(weapon.hands > 0 for weapon in fighter.weapons)

    @override
    def attack_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        attacker = strike.attacker
        if strike.weapon.hands > 0 and strike.weapon.index >= 0:
            st = (attacker.st + 1) // 2 if is_tired(attacker) else attacker.st
            short = self.least[attacker.profile][strike.weapon.index] - st
            if short > 0:
                roll.add(-short, "too weak for the weapon")


def in_off_hand(fighter: Fighter, weapon: Weapon) -> bool:
    return not weapon.item.attached and (weapon.item.off_hand or not fighter.main_hand)


class OffHand(Rule):
    id = "core.off-hand"
    summary = "A weapon in the off hand is -4 to hit and -2 to parry, without Ambidexterity."
    source = "B14"
    traits = ("Ambidexterity",)

    @override
    def prepare(self, fight: Fight) -> None:
        self.either_hand = fight.trait_levels("Ambidexterity")

    @override
    def concerns(self, fighter: Fighter) -> bool:
        return any(not item.attached for item in fighter.items)

    def awkward(self, fighter: Fighter, weapon: Weapon) -> bool:
        return in_off_hand(fighter, weapon) and self.either_hand[fighter.index] == 0

    @override
    def attack_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        if self.awkward(strike.attacker, strike.weapon):
            roll.add(-4, "off hand")

    @override
    def defense_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        if strike.defense.kind == PARRY and self.awkward(strike.target, strike.guard):
            roll.add(-2, "off hand")


class CloseCombat(Rule):
    id = "core.close-combat"
    summary = "In close combat a ranged weapon takes its Bulk as a penalty."
    source = "B391"

    @override
    def ranged_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        if strike.yards == 0:
            roll.add(strike.weapon.bulk, "Bulk in close combat")
