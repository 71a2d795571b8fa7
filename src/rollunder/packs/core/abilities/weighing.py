"""What the use of an ability is worth to a bot, on the scale of `engine/worth/`."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import NONE
from rollunder.engine.worth.scale import FAIR_SKILL, UNWISE
from rollunder.packs.core.abilities import costs, resolving
from rollunder.packs.core.abilities.boons import HORIZON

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
_LEAST_GAIN: Final = 0.02


def _on_one(fight: Fight, power: Power, level: i64, skill: i64, subject: Fighter) -> float:
    good = 0.0
    for outcome in power.outcomes:
        good += outcome.good(fight, power, power.strength(level), subject)
    if good == 0.0:
        return 0.0
    good = max(-1.0, good) * resolving.chance_to_work(fight, power, skill, subject)
    if subject.side != power.user.side:
        return -good if fight.field.knows(power.user, subject) else 0.0
    return good if good > 0.0 else _FRIENDLY_FIRE * good


def gain(fight: Fight, power: Power, level: i64, aim: Spot, cost: i64) -> float:
    """Return what one use can be expected to gain for its user's side."""
    skill: i64 = NONE
    if power.skill > 0:
        skill = resolving.users_roll(fight, power, level, aim, cost).level
        if skill < FAIR_SKILL:
            return 0.0
    if power.area + power.cone > 0:
        subjects = power.subjects(fight, level, aim)
        return sum([_on_one(fight, power, level, skill, each) for each in subjects])
    return _on_one(fight, power, level, skill, aim) if isinstance(aim, Fighter) else 0.0


def best_level(
    fight: Fight, power: Power, aim: Spot, seconds: float, otherwise: float, lands: float = 1.0
) -> tuple[i64, float]:
    """Return the best level, and what each second spent on it is worth.

    `otherwise` is what a second gains without it. What it gains beyond that counts only for as
    much of the fight as the user's whole store of energy would last at that rate.
    """
    best, most = i64(1), UNWISE
    subject = aim if isinstance(aim, Fighter) else None
    spare, energy = costs.spare(fight, power), costs.energy(fight, power)
    heals = any(e.heal is not None and e.cost > 0 for e in power.user.character.abilities)
    thrift = _HEALER if heals and power.ability.heal is None else 1.0
    fresh, before = 1.0, 0.0
    if power.hostile and power.spell and power.ability.damage is None:
        fresh = math.pow(_STALE, float(power.user.marks[power.used_mark]))
    for level in range(1, power.levels + 1):
        cost = costs.cost(fight, power, level, subject)
        if cost > 0 and cost >= energy:
            break
        whole = lands * gain(fight, power, level, aim, cost)
        if whole <= before and level > 1 and power.area == 0 and before > 0.0:
            break
        before = whole
        net = fresh * whole - thrift * costs.price(power.user, cost, energy, spare)
        net -= _LAST_ONE if power.uses > 0 else 0.0
        if net > _LEAST_GAIN:
            worth = net / seconds
            if cost > 0 and worth > otherwise:
                share = min(1.0, max(1.0, float(spare) / float(cost)) * seconds / (0.5 * HORIZON))
                worth = otherwise + share * (worth - otherwise)
            if worth > most:
                best, most = level, worth
    return best, most
