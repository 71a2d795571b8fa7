"""What the use of an ability is worth to a bot, on the scale of `engine/worth/`."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from rollunder.dice.success import chance
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import NONE
from rollunder.engine.worth.scale import FAIR_SKILL, UNWISE
from rollunder.packs.core.abilities import costs, resolving
from rollunder.packs.core.abilities.boons import HORIZON, of_lighting

if TYPE_CHECKING:
    from rollunder.engine.state.fight import Fight
    from rollunder.engine.state.spot import Spot
    from rollunder.packs.core.abilities.power import Power

_FRIENDLY_FIRE: Final = 2.0
_HEALER: Final = 1.3
"""What multiplies that for one who may need it for healing."""
_LAST_ONE: Final = 0.03
"""The same for one use of something that has few."""
_STALE: Final = 0.7
"""A caster would rather try something new: what a hindering spell keeps each time it is cast."""
_MOST_SPENT: Final = 0.6
"""A price beyond which only healing is weighed."""
_LEAST_GAIN: Final = 0.02


def _stake(fight: Fight, power: Power, level: i64, subject: Fighter) -> float:
    """Return what its user's side gains if it works on one subject."""
    foe = subject.side != power.user.side
    if not power.can[subject.profile] or (foe and not fight.field.knows(power.user, subject)):
        return 0.0
    good = 0.0
    for outcome in power.outcomes:
        good += outcome.good(fight, power, power.strength(level), subject)
    good = max(-1.0, good)
    return -good if foe else good if good > 0.0 else _FRIENDLY_FIRE * good


def gain(fight: Fight, power: Power, level: i64, aim: Spot, cost: i64, least: float = 0.0) -> float:
    """Return what one use can be expected to gain for its user's side.

    A boon that could not gain over `least` even if it were sure to work gains nothing.
    """
    wide = power.area + power.cone > 0
    alone = aim if isinstance(aim, Fighter) and not wide else None
    stake = 0.0 if alone is None or power.hostile else _stake(fight, power, level, alone)
    if stake <= least and not (wide or power.hostile):
        return 0.0
    skill: i64 = NONE
    if power.skill > 0:
        skill = resolving.users_roll(fight, power, level, aim, cost).level
        if skill < FAIR_SKILL:
            return 0.0
    if alone is not None:
        stake = _stake(fight, power, level, alone) if power.hostile else stake
        return stake * resolving.chance_to_work(fight, power, skill, alone)
    whole = 0.0
    if power.lights:
        whole = of_lighting(fight, power, level, aim) * (1.0 if skill == NONE else chance(skill))
    for each in power.subjects(fight, level, aim) if wide else []:
        stake = _stake(fight, power, level, each)
        whole += (
            0.0 if stake == 0.0 else stake * resolving.chance_to_work(fight, power, skill, each)
        )
    return whole


def best_level(
    fight: Fight,
    power: Power,
    aim: Spot,
    seconds: float,
    otherwise: float,
    lands: float = 1.0,
    to_beat: float = UNWISE,
) -> tuple[i64, float]:
    """Return the best level, and what each second spent on it is worth.

    `otherwise` is what a second gains without it. What it gains beyond that counts only for as
    much of the fight as the user's whole store of energy would last at that rate. What cannot be
    worth more than `to_beat` need not be exact.
    """
    best, most = i64(1), UNWISE
    subject = aim if isinstance(aim, Fighter) else None
    spare, energy = costs.spare(power), costs.energy(power)
    thrift = _HEALER if power.vies_with_healing else 1.0
    fresh, before = 1.0, 0.0
    if power.hostile and power.spell and not power.damages and power.used_mark >= 0:
        fresh = math.pow(_STALE, float(power.user.marks[power.used_mark]))
    for level in range(1, power.levels + 1):
        cost = costs.cost(power, level, subject)
        if cost > 0 and cost >= energy:
            break
        spent = thrift * costs.price(power.user, cost, energy, spare)
        if not power.heals:  # What is healed now need not be healed afterward.
            spent += costs.later_price(power.magic, power.user, cost)
        if lands == 0.0 or (spent > _MOST_SPENT and not power.heals):
            break
        # No further level is measured against the last, so that one alone may be cut short.
        least = (
            0.99 * (spent + max(_LEAST_GAIN, to_beat * seconds)) if level == power.levels else 0.0
        )
        whole = lands * gain(fight, power, level, aim, cost, least)
        # More healing may yet bring round one who is down, and a wider area may reach someone.
        down = subject is not None and subject.hp <= 0
        if whole <= before and (level > 2 if power.area > 0 else before > 0.0 or not down):
            break
        before = whole
        net = fresh * whole - spent
        net -= _LAST_ONE if power.uses > 0 else 0.0
        if net > _LEAST_GAIN:
            worth = net / seconds
            if cost > 0 and worth > otherwise:
                share = min(1.0, max(1.0, float(spare) / float(cost)) * seconds / (0.5 * HORIZON))
                worth = otherwise + share * (worth - otherwise)
            if worth > most:
                best, most = level, worth
    return best, most
