"""Abilities that act with no maneuver. What they do sets off no other, so none can loop."""

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.action import Action
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import NONE
from rollunder.engine.state.spot import Spot
from rollunder.engine.worth.scale import to_land
from rollunder.packs.core.abilities import costs, resolving
from rollunder.packs.core.abilities.abilities import powers_of
from rollunder.packs.core.abilities.power import Power, yards_between
from rollunder.packs.core.abilities.zones import is_worth_leaving, way_out


def _by_user(fight: Fight, when: str) -> dict[Fighter, list[Power]]:
    found: dict[Fighter, list[Power]] = {}
    for power in powers_of(fight):
        if power.ability.when == when:
            found.setdefault(power.user, []).append(power)
    return found


def _set_off(fight: Fight, power: Power, aim: Spot) -> None:
    level: i64 = 1
    if power.user.fighting and power.is_ready(fight) and power.cost <= costs.energy(power):
        worked, roll = resolving.attempt(fight, power, level, aim)
        if worked:
            resolving.take_effect(fight, power, level, aim, roll)


def _touches(strike: Strike, power: Power) -> bool:
    """Say whether a hit would set off what answers those who strike its owner."""
    return not strike.weapon.ranged and (strike.weapon.unarmed or strike.yards <= power.range)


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
        self.clouds = [e for own in self.auras.values() for e in own if e.hostile and e.area > 0]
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
            if attacker.fighting and _touches(strike, power):
                _set_off(fight, power, target if power.ability.on == "self" else attacker)

    @override
    def attack_cost(self, fight: Fight, strike: Strike, guard: i64) -> float:
        attacker, cost = strike.attacker, 0.0
        for power in self.when_struck.get(strike.target, []):
            if power.hostile and _touches(strike, power):
                harm = -sum([each.good(fight, power, 1, attacker) for each in power.outcomes])
                skill = power.skill if power.skill > 0 else NONE
                cost += harm * resolving.chance_to_work(fight, power, skill, attacker)
        return 0.5 * cost * to_land(strike.weapon.level, 0, guard)

    @override
    def orders(self, fight: Fight, start: Action) -> Action | None:
        """A bot that has no need to stand in a foe's cloud leaves it, unless it would follow."""
        fighter = start.fighter
        for power in self.clouds:
            user = power.user
            if user.side == fighter.side or not user.fighting or user.target is fighter:
                continue
            needless = start.weapon.ranged or (
                start.target is user and fight.is_foiled(fighter, start.weapon, user)
            )
            inside = needless and power.covers(fight, 1, user, fighter)
            if (
                inside
                and not fight.keeps_place(fighter)
                and is_worth_leaving(fight, power, fighter)
            ):
                return way_out(fight, start, power, 1, user)
        return None
