"""What a shooter weighs before giving up defenses. Nothing here changes the fight."""

from typing import Final

from mypy_extensions import i64

from rollunder.dice.success import chance
from rollunder.engine.actions.action import Action, in_hand
from rollunder.engine.resolve import attack
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.part import Part

SAFE: Final = 0
EXPOSED: Final = 1
"""A foe could attack, but is busy with someone else."""
UNDER_FIRE: Final = 2

_WORRYING: Final = 7
"""The skill from which a foe's shot is worth guarding against."""


def _could_strike(fight: Fight, foe: Fighter, fighter: Fighter) -> bool:
    weapon, yards = foe.weapon, fight.field.yards(foe, fighter)
    if not weapon.ranged:
        return yards <= weapon.farthest + foe.move
    if yards > weapon.farthest:
        return False
    if foe.target is fighter and (foe.attacked or foe.aim > 0):
        return True
    level = weapon.level + fight.hooks.range_penalty.range_penalty(yards)
    return level + fight.hooks.burst_bonus.burst_bonus(weapon, weapon.rof) >= _WORRYING


def danger(fight: Fight, fighter: Fighter) -> i64:
    """Say how likely the fighter is to be attacked before its next turn."""
    worst: i64 = SAFE
    for foe in fight.foes[fighter.side]:
        if foe.fighting and not foe.stunned and _could_strike(fight, foe, fighter):
            if foe.target is fighter:
                return UNDER_FIRE
            worst = EXPOSED
    return worst


def can_fire(fight: Fight, action: Action) -> bool:
    """Say whether an action's weapon could be fired at its target from where the fighter stands."""
    weapon = action.weapon
    ready = weapon.ranged and weapon.ready
    return ready and weapon.reaches(fight.field.yards(action.fighter, action.target))


def can_shoot(fight: Fight, fighter: Fighter) -> bool:
    """Say the same of the weapon and the target that a fighter has."""
    return can_fire(fight, in_hand(fighter, fighter.maneuver))


def can_act(fight: Fight, fighter: Fighter) -> bool:
    """Say whether a shooter can go on with its turn, after a move that a foe may have met."""
    steady = fighter.fighting and not fighter.stunned and fighter.weapon.ready
    return steady and fight.sides_left > 1


def odds(level: i64) -> float:
    return chance(level) if level >= 3 else 0.0


def _trial(fight: Fight, fighter: Fighter) -> Strike:
    strike = Strike(fight, fighter, fighter.weapon, fighter.target)
    strike.maneuver = fight.menu.nothing
    strike.shots = fighter.weapon.most_shots
    return strike


def shot_level(fight: Fight, fighter: Fighter, part: Part) -> i64:
    """Return the skill of a plain shot at the target now."""
    strike = _trial(fight, fighter)
    strike.part = part
    roll = attack.attack_roll(fight, strike, False)
    return min(roll.level, roll.ceiling)


def favorite_part(fight: Fight, fighter: Fighter, bonus: i64) -> Part:
    """Return where the fighter's tactic would shoot with a bonus."""
    strike = _trial(fight, fighter)
    strike.to_hit = bonus
    fighter.tactic.advise(fight, strike)
    return strike.part


def nearest_other(fight: Fight, fighter: Fighter, foes: list[Fighter]) -> i64:
    """Return the place in `foes` of the nearest who is not the target; 0 if there is none."""
    best: i64 = 0
    least = 1e30
    for index, foe in enumerate(foes):
        gap = fight.field.gap(fighter, foe)
        if foe is not fighter.target and gap < least:
            best, least = index, gap
    return best
