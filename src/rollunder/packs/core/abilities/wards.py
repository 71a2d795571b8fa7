"""Lasting outcomes that are more than a number: wards, coated weapons and extra turns."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from typing_extensions import override

from rollunder.engine.actions import outcome, turns
from rollunder.engine.resolve import injury, purposes
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.resolve.wound import Wound
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import BURNING, CUTTING, HUGE_PIERCING, TOXIC
from rollunder.engine.state.weapon import Weapon, bare
from rollunder.model.attack import Attack
from rollunder.packs.core.abilities.power import attribute_named
from rollunder.packs.core.bodies import banes
from rollunder.packs.core.bodies.vulnerability import immune_to_poison

if TYPE_CHECKING:
    from rollunder.packs.core.abilities.ongoing import Ongoing


def element_of(weapon: Weapon) -> str:
    """Name the ward that stops a weapon's damage. What burns is fire, unless its name says not."""
    if weapon.type != BURNING:
        return "poison" if weapon.type == TOXIC else ""
    return banes.element_of(weapon)


def takes_a_coat(weapon: Weapon, poison: bool) -> bool:
    """Poison needs an edge or a point."""
    if weapon.hands == 0 or not weapon.harms or weapon.firearm:
        return False
    return CUTTING <= weapon.type <= HUGE_PIERCING if poison else not weapon.ranged


def hooks(effect: Ongoing) -> list[Rule]:
    ability = effect.ability
    found: list[Rule] = []
    if "missiles" in ability.wards:
        found.append(_FromMissiles(effect))
    if {"fire", "cold", "lightning", "poison", "shock"} & set(ability.wards):
        found.append(_FromWounds(effect))
    if ability.coats is not None:
        found.append(_Coat(effect))
    if ability.extra_turn:
        found.append(_ExtraTurn(effect))
    return found


@final
class _FromMissiles(Rule):
    def __init__(self, effect: Ongoing) -> None:
        self.effect = effect

    @override
    def attack_rolled(self, fight: Fight, strike: Strike) -> None:
        shot = strike.weapon.ranged and not strike.area and strike.hits > 0
        if shot and self.effect.level(strike.target) > 0:
            strike.hits = 0
            fight.tell("turned-aside", strike.target, what=self.effect.label)

    @override
    def foils(self, fight: Fight, fighter: Fighter, weapon: Weapon, foe: Fighter) -> bool:
        return weapon.ranged and not (weapon.wide or weapon.bursts) and self.effect.level(foe) > 0


@final
class _FromWounds(Rule):
    def __init__(self, effect: Ongoing) -> None:
        self.effect = effect
        self.wards = effect.ability.wards

    @override
    def wounding_modifier(self, fight: Fight, wound: Wound) -> None:
        if self.effect.level(wound.victim) > 0 and element_of(wound.weapon) in self.wards:
            wound.limit = 0
            wound.note(self.effect.label)

    @override
    def foils(self, fight: Fight, fighter: Fighter, weapon: Weapon, foe: Fighter) -> bool:
        if self.effect.level(foe) == 0 or element_of(weapon) not in self.wards:
            return False
        return not (weapon.linked or weapon.special.follow_up or weapon.special.affliction)

    @override
    def wound_effects(self, fight: Fight, wound: Wound) -> None:
        if self.effect.level(wound.victim) > 0 and "shock" in self.wards:
            wound.shock = 0


@final
class _Coat(Rule):
    """Poison follows a wound in. Anything else meets DR if the blow did not get through."""

    def __init__(self, effect: Ongoing) -> None:
        self.effect = effect
        self.weapon = bare(Attack(effect.label, 0, effect.ability.coats))
        self.poison: bool = self.weapon.type == TOXIC

    @override
    def wounded(self, fight: Fight, wound: Wound) -> None:
        effect, strike, victim = self.effect, wound.strike, wound.victim
        if strike is None or wound.weapon.index < 0 or effect.level(strike.attacker) == 0:
            return
        if not takes_a_coat(wound.weapon, self.poison):
            return
        if victim.fighting and not (self.poison and self._shrugs_off(fight, wound)):
            fight.tell("follow-up", victim, what=effect.label)
            inside = wound.penetrating > 0
            second = Wound(victim, victim.torso if inside else wound.part, self.weapon, None)
            second.internal = inside
            injury.deal(fight, second)
        strike.attacker.marks[effect.spent_mark] += 1
        if 0 < effect.ability.hits <= strike.attacker.marks[effect.spent_mark]:
            effect.end(fight, strike.attacker)

    def _shrugs_off(self, fight: Fight, wound: Wound) -> bool:
        ability, victim = self.effect.ability, wound.victim
        if wound.penetrating == 0 or immune_to_poison(fight, victim):
            return True
        if not ability.resist:
            return False
        attribute = attribute_named(ability.resist)
        roll = fight.check(victim, purposes.RESISTING_POISON, attribute)
        roll.add(ability.resist_modifier, ability.name)
        return fight.throw(roll).succeeded


@final
class _ExtraTurn(Rule):
    def __init__(self, effect: Ongoing) -> None:
        self.effect = effect

    @override
    def turn_ended(self, fight: Fight, fighter: Fighter) -> None:
        """The mark stops an extra turn from bringing another."""
        effect = self.effect
        if effect.level(fighter) == 0 or outcome.is_decided(fight):
            return
        if fight.marks[effect.spent_mark] == 0:
            fight.marks[effect.spent_mark] = 1
            turns.take_turn(fight, fighter)
            fight.marks[effect.spent_mark] = 0
