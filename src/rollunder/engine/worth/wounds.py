"""What a hit is worth, by the rules in force."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from rollunder.dice.success import chance
from rollunder.dice.totals import sketch
from rollunder.engine.resolve import injury, purposes
from rollunder.engine.resolve.wound import Wound
from rollunder.engine.state.kinds import ARM, FOOT, HAND, HT, LEG, NONE

if TYPE_CHECKING:
    from rollunder.engine.resolve.strike import Strike
    from rollunder.engine.state.fight import Fight
    from rollunder.engine.state.fighter import Fighter
    from rollunder.engine.state.part import Part

_TO_FELL: Final = 1.6
"""The multiple of its HP that a fighter can be expected to lose before it stays down."""
_FLOORED: Final = 0.65
"""Being knocked down, stunned and disarmed."""
_SHOCK: Final = 0.012
"""Each point of it."""


def of_injury(victim: Fighter, amount: float) -> float:
    """Return the worth of lost HP alone."""
    return amount / (_TO_FELL * float(victim.max_hp))


def _of_crippling(victim: Fighter, part: Part) -> float:
    if part.kind in (LEG, FOOT):
        return 0.1 if victim.flies else 0.15 if victim.legs > 2 else 0.45
    if part.kind not in (ARM, HAND):
        return 0.15
    if part.left:
        return 0.1 if victim.block == NONE else 0.3
    armed = any(not item.attached for item in victim.items)
    return 0.45 if armed else 0.15


def of_wound(fight: Fight, wound: Wound) -> float:
    """Return the worth of an assessed wound, with all that the rules say it carries."""
    victim = wound.victim
    if wound.foes_felled != NONE:
        return min(2.0, float(wound.foes_felled))
    worth = of_injury(victim, float(wound.injury) + 0.5 * wound.wear)
    if wound.fatigue > 0:
        worth += float(wound.fatigue) / (2.0 * float(victim.max_fp))
    worth = min(1.0, worth + _SHOCK * float(wound.shock))
    if wound.crippling:
        worth += (1.0 - worth) * _of_crippling(victim, wound.part)
    if wound.knockdown and victim.feels_wounds:
        level = fight.check(victim, purposes.KNOCKDOWN, HT).level + wound.knockdown_modifier
        down, out_cold = 1.0 - chance(level), 1.0 - chance(level + 4)
        worth += (1.0 - worth) * (_FLOORED * (down - out_cold) + out_cold)
    if not wound.weapon.plain:
        for rule in fight.hooks.wound_worth:
            worth = min(1.0, rule.wound_worth(fight, wound, worth))
    return worth


def of_average(fight: Fight, wound: Wound) -> float:
    """Return roughly the worth of the HP and FP that an unrolled wound takes."""
    injury.set_roll(wound, (7 * wound.dice + 1) // 2 + wound.adds)
    injury.assess(fight, wound)
    return of_injury(wound.victim, float(wound.injury + wound.fatigue))


def of_hit(fight: Fight, strike: Strike, adds: i64 = 0, divisor: float = 1.0) -> float:
    """Return the average worth of one hit where a strike is aimed, with more damage or less DR."""
    effect = strike.weapon.effect
    if effect is not None or not strike.weapon.harms:
        return 0.0 if effect is None else effect.worth(fight, strike)
    sample = Wound(strike.target, strike.part, strike.weapon, strike)
    injury.modify_damage(fight, sample)
    average = 0.0
    spots = injury.every_spot(sample)
    for total, share in sketch(sample.dice):
        for spot in spots:
            wound = Wound(strike.target, strike.part, strike.weapon, strike)
            wound.spot = spot
            injury.modify_damage(fight, wound)
            wound.divisor *= divisor
            injury.set_roll(wound, total + wound.adds + adds)
            injury.assess(fight, wound)
            average += share * of_wound(fight, wound)
    return average / len(spots)
