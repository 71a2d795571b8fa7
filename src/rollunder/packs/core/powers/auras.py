"""Attacks that act on whoever touches their owner."""

from mypy_extensions import i64
from typing_extensions import override

from rollunder.dice.success import chance
from rollunder.engine.resolve import attack
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.weapon import Weapon
from rollunder.engine.worth import wounds
from rollunder.packs.core.powers.binding import Binding


def _contact(fight: Fight, owner: Fighter, aura: Weapon, other: Fighter) -> Strike:
    strike = Strike(fight, owner, aura, other)
    strike.maneuver = fight.menu.nothing
    strike.hits = 1
    return strike


class Auras(Rule):
    id = "core.auras"
    summary = (
        "An aura hits whoever lands an unarmed blow on its owner or takes one from it, and each "
        "second whoever is in a hold with it."
    )
    source = "B102"
    tags = ("aura",)
    phrases = {"aura": "{actor} is touched by {other}'s {what}."}

    @override
    def prepare(self, fight: Fight) -> None:
        self.auras = [[w for w in each.weapons if w.tagged("aura")] for each in fight.fighters]
        self.idle = not any(self.auras)

    def _touch(self, fight: Fight, owner: Fighter, other: Fighter, but: Weapon) -> None:
        for aura in self.auras[owner.index]:
            if aura is not but and owner.fighting and other.fighting:
                fight.tell("aura", other, what=aura.item.name, other=owner)
                attack.land(fight, _contact(fight, owner, aura, other))

    @override
    def attack_ended(self, fight: Fight, strike: Strike) -> None:
        if strike.hits > 0 and strike.weapon.unarmed and strike.weapon.index >= 0:
            self._touch(fight, strike.target, strike.attacker, strike.weapon)
            self._touch(fight, strike.attacker, strike.target, strike.weapon)

    @override
    def turn_started(self, fight: Fight, fighter: Fighter) -> None:
        if self.auras[fighter.index]:
            binding = fight.find(Binding)
            inside = [] if binding is None or binding.idle else binding.in_its_body(fight, fighter)
            for foe in fight.foes[fighter.side]:
                held = foe.holding is fighter or fighter.holding is foe or foe in inside
                if held and fight.field.is_clear(fighter, foe):
                    self._touch(fight, fighter, foe, fighter.nothing)

    @override
    def attack_cost(self, fight: Fight, strike: Strike, guard: i64) -> float:
        cost = 0.0
        for aura in self.auras[strike.target.index] if strike.weapon.unarmed else []:
            cost += wounds.of_hit(fight, _contact(fight, strike.target, aura, strike.attacker))
        return 0.5 * cost * chance(strike.weapon.level)
