"""Abilities that act with no maneuver. What they do sets off no other, so none can loop."""

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.resolve.strike import Strike
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.spot import Spot
from rollunder.packs.core.abilities import costs, resolving
from rollunder.packs.core.abilities.abilities import powers_of
from rollunder.packs.core.abilities.power import Power, yards_between


def _by_user(fight: Fight, when: str) -> dict[Fighter, list[Power]]:
    found: dict[Fighter, list[Power]] = {}
    for power in powers_of(fight):
        if power.ability.when == when:
            found.setdefault(power.user, []).append(power)
    return found


def _set_off(fight: Fight, power: Power, aim: Spot) -> None:
    level: i64 = 1
    if power.user.fighting and power.is_ready(fight) and power.cost <= costs.energy(fight, power):
        worked, roll = resolving.attempt(fight, power, level, aim)
        if worked:
            resolving.take_effect(fight, power, level, aim, roll)


class Triggers(Rule):
    id = "core.ability-triggers"
    summary = (
        "An aura acts at the start of its owner's turn. Other powers act on a foe who first sees "
        "their owner, who strikes it from close by, or whom it hits."
    )
    source = "B93, B102, B105"
    needs = ("core.abilities",)

    @override
    def prepare(self, fight: Fight) -> None:
        self.auras = _by_user(fight, "aura")
        self.on_sight = [power for own in _by_user(fight, "seen").values() for power in own]
        self.when_struck = _by_user(fight, "struck")
        self.on_a_hit = _by_user(fight, "hit")
        self.idle = not (self.auras or self.on_sight or self.when_struck or self.on_a_hit)

    @override
    def turn_started(self, fight: Fight, fighter: Fighter) -> None:
        for power in self.auras.get(fighter, []):
            if power.area == 0 or power.subjects(fight, 1, fighter):
                _set_off(fight, power, fighter)
        for power in self.on_sight:
            user = power.user
            if user.side == fighter.side or fighter.marks[power.again_mark] > 0:
                continue
            near = fighter.fighting and yards_between(fight, user, fighter) <= power.range
            seen = near and user.fighting and fight.field.is_clear(user, fighter)
            if seen and power.works_on(fighter):
                _set_off(fight, power, fighter)
                fighter.marks[power.again_mark] = 1

    @override
    def attack_ended(self, fight: Fight, strike: Strike) -> None:
        attacker, target, weapon = strike.attacker, strike.target, strike.weapon
        if strike.hits <= 0 or weapon.index < 0:
            return
        for power in self.on_a_hit.get(attacker, []):
            if target.fighting and strike.yards <= power.range:
                _set_off(fight, power, attacker if power.ability.on == "self" else target)
        for power in self.when_struck.get(target, []):
            touches = weapon.unarmed or strike.yards <= power.range
            if attacker.fighting and not weapon.ranged and touches:
                _set_off(fight, power, target if power.ability.on == "self" else attacker)
