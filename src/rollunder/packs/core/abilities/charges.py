"""Abilities that are made ready on one turn and struck with on a later one: touches and jets."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import ABILITY, Maneuver
from rollunder.engine.field import movement
from rollunder.engine.resolve import attack
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import NONE
from rollunder.engine.state.weapon import HitEffect, Weapon, bare
from rollunder.engine.worth.appraisal import Appraisal
from rollunder.engine.worth.scale import UNWISE, to_land
from rollunder.model.attack import Attack
from rollunder.packs.core.abilities import costs, resolving, weighing
from rollunder.packs.core.abilities.power import Power

if TYPE_CHECKING:
    from rollunder.packs.core.abilities.abilities import Abilities


def reach_of(power: Power, level: i64) -> i64:
    """A jet has a yard of reach for each level, unless its row gives more."""
    return max(level, power.range) if power.ability.delivery == "jet" else 1


@final
class Discharge(HitEffect):
    def __init__(self, rule: Abilities, power: Power) -> None:
        self.rule = rule
        self.power = power
        self.jet: bool = power.ability.delivery == "jet"
        reach = (0, int(reach_of(power, power.levels)))
        to_hit = Attack(power.name, power.to_hit, None, hands=0, reach=reach)
        self.weapon: Weapon = bare(to_hit)
        self.weapon.effect = self

    @override
    def land(self, fight: Fight, strike: Strike) -> None:
        """A touch that is resisted calls for the caster's roll again."""
        power, subject = self.power, strike.target
        level = self.rule.charge_level(power.user)
        roll = None
        if not self.jet:
            self.rule.discharge(power.user)
            if power.resist != NONE and power.skill > 0:
                roll = fight.throw(resolving.users_roll(fight, power, level, subject, 0))
        if level > 0 and (roll is None or roll.succeeded):
            resolving.affect(fight, power, level, subject, roll)


@final
class Deliver(Maneuver):
    def __init__(self, rule: Abilities) -> None:
        super().__init__("attack-with-the-spell", "Attack (with the touch or jet)", ABILITY)
        self.rule = rule

    @override
    def suits(self, fighter: Fighter, weapon: Weapon, craft: i64) -> bool:
        return any(each.delivery for each in fighter.character.abilities)

    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        user, foe = action.fighter, action.target
        power = self.rule.charged(user)
        if power is None or not fight.field.knows(user, foe) or not fight.field.is_clear(user, foe):
            return False
        reach = reach_of(power, self.rule.charge_level(user))
        if abs(fight.field.rise(user, foe)) > float(reach + 1):
            return False
        return fight.field.can_come(user, foe, 0, reach, movement.step_allowance(fight, user), 0)

    @override
    def worth(self, view: Appraisal, action: Action) -> float:
        power = self.rule.charged(action.fighter)
        if power is None:
            return UNWISE
        gain = weighing.gain(view.fight, power, self.rule.charge_level(action.fighter), view.foe, 0)
        return gain * to_land(power.to_hit, 0, view.prospect.guard)

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        user, rule = action.fighter, self.rule
        power = rule.charged(user)
        if power is None:
            return
        level, discharge = rule.charge_level(user), rule.discharges[power]
        reach = reach_of(power, level)
        movement.take_distance(fight, user, 0, reach, movement.step_allowance(fight, user))
        near = fight.field.yards(user, user.target) <= reach
        if near and user.fighting and not user.stunned and user.target.fighting:
            attack.resolve(fight, Strike(fight, user, discharge.weapon, user.target))
        if discharge.jet and not _keeps_up(fight, power, level):
            rule.discharge(user)


def _keeps_up(fight: Fight, power: Power, level: i64) -> bool:
    user = power.user
    cost = costs.upkeep(power, level, None)
    if not power.ability.upkeep or not user.fighting or cost > costs.energy(power):
        return False
    worthwhile = user.target.fighting and cost <= costs.spare(power)
    if not fight.confirm(user, "Keep up the jet?", worthwhile):
        return False
    fight.tell("keeps-up", user, cost, power.name)
    costs.pay(fight, power, cost)
    return True
