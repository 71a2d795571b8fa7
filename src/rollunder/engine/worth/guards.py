"""Which defense is worth most against a strike."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from rollunder.dice.success import chance
from rollunder.engine.actions import legality
from rollunder.engine.resolve import attack
from rollunder.engine.state.kinds import BLOCK, LYING, NONE, PARRY
from rollunder.engine.worth.scale import TRIFLE

if TYPE_CHECKING:
    from rollunder.engine.actions.options import Defense, Evasion
    from rollunder.engine.resolve.strike import Strike
    from rollunder.engine.state.fight import Fight

_FORLORN: Final = 4
"""All defenses up to this are equally likely, and the fallen lose nothing by a fumbled dodge."""


def _saved(level: i64, harm: float) -> float:
    """Return the harm that a defense roll averts. Of two sure ones, the higher is the better."""
    return harm * (chance(level) + TRIFLE * float(level))


def choose_defense(fight: Fight, strike: Strike, harm: float, evading: bool) -> i64:
    """Set the best defense and evasion against a hit of some worth. Return its level, or NONE."""
    best, level, most = fight.menu.no_defense, i64(NONE), 0.0
    taken: Evasion | None = None
    evasion = _best_evasion(fight, strike, harm) if evading else None
    strike.evasion = None
    for defense in fight.menu.defenses:
        base = legality.defense_base(fight, strike, defense)
        if base == NONE:
            continue
        strike.defense = defense
        roll = attack.defense_roll(fight, strike, base, False)
        own = roll.level - roll.margin_needed
        saved = _saved(own, harm)
        way: Evasion | None = None
        if evasion is not None and defense.evades:
            bonus = evasion.bonus(strike)
            if bonus != NONE:
                moving = evasion.worth(fight, strike, _saved(own + bonus, harm))
                if moving >= saved:
                    way, own, saved = evasion, own + bonus, moving
        if own <= _FORLORN and strike.target.posture == LYING and defense.kind in (PARRY, BLOCK):
            saved *= 0.5
        worth = defense.worth(fight, strike, saved)
        if worth > most:
            best, level, most, taken = defense, own, worth, way
    _set(strike, best, taken)
    return level


def _best_evasion(fight: Fight, strike: Strike, harm: float) -> Evasion | None:
    """Return the legal evasion that costs least."""
    best: Evasion | None = None
    most = 0.0
    for evasion in fight.menu.evasions:
        worth = evasion.worth(fight, strike, harm)
        if worth >= most and legality.may_evade(fight, strike, evasion):
            best, most = evasion, worth
    return best


def _set(strike: Strike, defense: Defense, evasion: Evasion | None) -> None:
    strike.defense = defense
    strike.evasion = evasion


def expected_defense(fight: Fight, strike: Strike, harm: float) -> i64:
    """Return the level at which a strike's target would defend, or NONE. Changes nothing."""
    if not legality.can_defend(strike):
        return NONE
    level = choose_defense(fight, strike, harm, True)
    _set(strike, fight.menu.no_defense, None)
    return level


def declared_level(fight: Fight, strike: Strike) -> i64:
    """Return the level of the defense that has been chosen, as it stands."""
    return attack.defense_roll(fight, strike, strike.defense.base(fight, strike), False).level
