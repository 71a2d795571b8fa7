"""Choosing where and how to strike."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from rollunder.dice.success import chance
from rollunder.engine.actions import legality
from rollunder.engine.actions.options import Style
from rollunder.engine.resolve import attack
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.kinds import NONE, UNLIMITED
from rollunder.engine.state.part import Part
from rollunder.engine.worth.appraisal import Appraisal, shows_unevenly
from rollunder.engine.worth.guards import expected_defense
from rollunder.engine.worth.prospect import STYLES, Prospect, suits

_FOR_A_CHANGE: Final = 3
_STALE: Final = 0.6
"""Every third second, the limb that is usually best keeps only this much of its worth."""


def _as_planned(
    fight: Fight, strike: Strike, roll: Roll, prospect: Prospect, guard: i64, craft: i64
) -> float:
    """Declare what is usually best, given the easiest roll, and return its worth; or return -1.

    It will not do if it is barred, or if a rule treats its location in some way of its own.
    """
    target, easiest = strike.target, strike.part
    level = roll.level - easiest.penalty
    if roll.ceiling != UNLIMITED or roll.margin_needed != 0 or target.crippled != 0:
        return -1.0
    worth = prospect.best(level, guard, craft)
    if worth <= 0.0:
        return -1.0
    plan = prospect.plan(level, guard, craft)
    part = target.parts[prospect.openings[plan // STYLES].index]
    if part is not easiest:
        if not legality.may_target(fight, strike, part):
            return -1.0
        strike.part = part
        roll = attack.attack_roll(fight, strike, False)
    number = plan % STYLES
    style = fight.menu.plain if number == 0 else fight.menu.numbered[prospect.places[number - 1]]
    usual = roll.level == level + part.penalty and roll.margin_needed == 0
    if not usual or roll.level + style.to_hit < style.floor or not style.allowed(fight, strike):
        strike.part = easiest
        return -1.0
    strike.style = style
    return worth


def declare_best(fight: Fight, strike: Strike, prospect: Prospect, craft: i64) -> float:
    """Set the location and numbered style that promise most, and return their worth."""
    target, weapon, fallback = strike.target, strike.weapon, strike.part
    guard = prospect.guard if weapon.ranged else expected_defense(fight, strike, 0.3)
    even = not (weapon.ranged and shows_unevenly(fight, strike.attacker, target))
    easiest = attack.attack_roll(fight, strike, False)
    stale: Part | None = None
    if even and (not weapon.ranged or (strike.shots == weapon.rof and len(prospect.styles) == 0)):
        planned = _as_planned(fight, strike, easiest, prospect, guard, craft)
        if planned >= 0.0 and not (strike.part.limb and fight.second % _FOR_A_CHANGE == 0):
            return planned
        if planned >= 0.0:
            stale, strike.part, strike.style = strike.part, fallback, fight.menu.plain
    return _search(fight, strike, prospect, easiest, guard, craft, even, stale)


def _search(
    fight: Fight,
    strike: Strike,
    prospect: Prospect,
    easiest: Roll,
    guard: i64,
    craft: i64,
    even: bool,
    stale: Part | None,
) -> float:
    """Try each location and style. `even` says that none is hidden, and `stale` is tired of."""
    target, weapon, plain, fallback = strike.target, strike.weapon, fight.menu.plain, strike.part
    best_part, best_style, most = fallback, plain, 0.0
    ceiling: i64 = UNLIMITED
    for opening in prospect.openings:
        part, worth = target.parts[opening.index], max(1e-6, opening.worth)
        if part is stale:
            worth *= _STALE
        if opening.craft > craft:
            continue
        if part.limb and (target.is_crippled(part) or (target.lame and opening.sort == 2)):
            continue
        # Skip a location that could not win even if telegraphed at a foe who does not defend.
        if not weapon.ranged and chance(ceiling + part.penalty + 4) * worth <= most:
            continue
        if (
            weapon.ranged
            and even
            and part is not fallback
            and ceiling + part.penalty < opening.least
        ):
            continue
        if weapon.ranged and even and part is not fallback and len(prospect.styles) == 0:
            hoped = ceiling + part.penalty
            if prospect.score(worth, plain, strike.shots, hoped, hoped, guard) <= most:
                continue
        if part is not fallback and not legality.may_target(fight, strike, part):
            continue
        strike.part = part
        roll = easiest if part is fallback else attack.attack_roll(fight, strike, False)
        raw, level = roll.level, min(roll.level, roll.ceiling)
        ceiling = raw - part.penalty
        least = i64(NONE) if part is fallback else opening.least
        own = level - roll.margin_needed
        if level >= least:
            score = prospect.score(worth, plain, strike.shots, own, own, guard)
            if score > most:
                best_part, best_style, most = part, plain, score
        if weapon.ranged and len(prospect.styles) == 0:
            continue
        for style in fight.menu.numbered:
            styled = min(raw + style.to_hit, roll.ceiling)
            if level + style.to_hit >= style.floor and styled >= least and suits(style, craft):
                styled -= roll.margin_needed
                score = prospect.score(worth, style, strike.shots, own, styled, guard)
                if score > most and style.allowed(fight, strike):
                    best_part, best_style, most = part, style, score
    strike.part = best_part
    strike.style = best_style
    return most


def outbid(view: Appraisal, strike: Strike, styles: vec[Style], most: float) -> float:
    """Let the styles that value themselves bid against a declaration, and return the best worth."""
    fight, part, declared = view.fight, strike.part, strike.style
    easiest = legality.first_open_part(fight, strike) or part
    strike.part, strike.style = easiest, fight.menu.plain
    for style in styles:
        worth = style.worth(view, strike)
        if worth > most and style.allowed(fight, strike):
            part, declared, most = strike.part, style, worth
        strike.part = easiest
    strike.part, strike.style = part, declared
    return most
