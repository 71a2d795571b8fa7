"""Spending spells and potions on the hurt, with the fights to come in mind."""

from typing import Final

from mypy_extensions import i64

from rollunder.engine.rules.rule import Rule
from rollunder.engine.state import status
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import FIGHTING
from rollunder.packs.core.abilities import costs, resolving
from rollunder.packs.core.abilities.abilities import Abilities, powers_of
from rollunder.packs.core.abilities.backfires import backfire
from rollunder.packs.core.abilities.power import Power
from rollunder.packs.core.between.camp import Camp
from rollunder.packs.core.harm.hit_points import least_untired

_WORTH_A_TRY: Final = 10
_MOST_TRIES: Final = 12


def _mean(power: Power, level: i64, patient: Fighter) -> float:
    dice, adds = power.ability.heal or (0, 0)
    return (3.5 * float(dice) + float(adds)) * float(level * status.healing_scale(patient))


class Mending(Rule):
    id = "core.healing-between-fights"
    summary = (
        "Between fights a healer spends what will leave half its FP for the next, or a third to "
        "get a friend back on its feet. A potion goes to one who is under half its HP."
    )
    source = "Our ruling"

    def cures(self, camp: Camp) -> list[Power]:
        """List what a party has to heal with, in the time."""
        return [
            power
            for power in powers_of(camp.fight)
            if power.user in camp.party and power.ability.heal is not None
            if power.ability.kind != "skill" and power.ability.when == "turn" and not power.hostile
            if power.area == 0 and power.seconds <= 60 * camp.minutes and camp.minutes > 0
        ]

    def give(self, camp: Camp, cures: list[Power]) -> None:
        rule = camp.fight.find(Abilities)
        assert rule is not None
        for with_limited in (False, True):
            own = [each for each in cures if (each.uses > 0) == with_limited]
            for _round in range(_MOST_TRIES if own else 0):
                if not any([self._help(camp, rule, own, each) for each in camp.living()]):  # noqa: C419 - help them all
                    break

    def _help(self, camp: Camp, rule: Abilities, cures: list[Power], patient: Fighter) -> bool:
        """Try the cure that gives most of what a patient lacks, and say whether there was one."""
        fight, lacks = camp.fight, float(patient.max_hp - patient.hp)
        best: Power | None = None
        strength, most = i64(1), 0.0
        for power in cures if lacks > 0.0 else []:
            user = power.user
            may = user is patient or power.ability.on != "self"
            if not (may and user.state == FIGHTING and rule.can_use(fight, power)):
                continue
            if not power.works_on(patient) or (power.uses > 0 and 2 * patient.hp >= patient.max_hp):
                continue
            camp.draw_breath(user)
            fight.field.put(user, patient)
            for level in range(1, power.levels + 1):
                mean = _mean(power, level, patient)
                good = min(mean, lacks) - 0.001 * mean
                if good > most and self._can_afford(camp, power, level, patient):
                    best, strength, most = power, level, good
        if best is None:
            return False
        fight.field.put(best.user, patient)
        worked, roll = resolving.attempt(fight, best, strength, patient)
        if worked:
            resolving.take_effect(fight, best, strength, patient, roll)
        elif roll is not None and best.spell:
            backfire(fight, roll, best, strength, patient)
        return True

    def _can_afford(self, camp: Camp, power: Power, level: i64, patient: Fighter) -> bool:
        fight, user = camp.fight, power.user
        cost = costs.cost(power, level, patient)
        if power.skill > 0:
            roll = resolving.users_roll(fight, power, level, patient, cost)
            if roll.level < _WORTH_A_TRY:
                return False
        kept = least_untired(user) if 3 * patient.hp < patient.max_hp else (user.max_fp + 1) // 2
        energy = costs.energy(power)
        return cost == 0 or (cost < energy and energy + camp.fp_to_come[user.index] - cost >= kept)
