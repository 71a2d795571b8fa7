"""What is legal now, for people, bots and look-ahead alike.

`is_legal` is the one test of an action. A turn is decided in stages, so its two halves can be asked
apart: `may_use` of the weapon, and then `may_perform` of the maneuver and its subject.
"""

from mypy_extensions import i64

from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import (
    FOE,
    FRIEND,
    ONESELF,
    POINT,
    THING,
    Defense,
    Evasion,
    Maneuver,
    Style,
)
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import NONE
from rollunder.engine.state.part import Part
from rollunder.engine.state.spot import Spot
from rollunder.engine.state.weapon import Item, Weapon


def is_legal(fight: Fight, action: Action) -> bool:
    """Say whether a fighter could take an action as things stand. Changes nothing."""
    fighter, target, weapon = action.fighter, action.target, action.weapon
    if action.maneuver is fight.menu.nothing:
        return True
    if not can_choose(fighter) or target.side == fighter.side:
        return False
    if not target.fighting and (fight.sides_left > 1 or len(fight.hooks.keeps_in) == 0):
        return False
    armed = weapon in fighter.weapons and may_use_on(fight, fighter, weapon, target)
    return (armed or weapon is fighter.nothing) and may_perform(fight, action, action.maneuver)


def can_choose(fighter: Fighter) -> bool:
    """Say whether a fighter may do more with a turn than Do Nothing."""
    return fighter.fighting and not fighter.stunned and fighter.lost_turns == 0


def may_use(fight: Fight, fighter: Fighter, weapon: Weapon) -> bool:
    """Say whether a weapon is of use, now or once it is made ready."""
    return may_use_on(fight, fighter, weapon, fighter.target)


def may_use_on(fight: Fight, fighter: Fighter, weapon: Weapon, foe: Fighter) -> bool:
    if weapon.spent:
        return False
    for rule in fight.hooks.bars_weapon:
        if rule.bars_weapon(fight, fighter, weapon, foe):
            return False
    return True


def may_perform(fight: Fight, action: Action, maneuver: Maneuver) -> bool:
    """Say whether a maneuver goes with the weapon, the target and the subject of an action."""
    if maneuver.subject == FOE:
        if action.subject is not action.target:
            return False
    elif not _is_subject(fight, action, maneuver):
        return False
    return _is_open(fight, action, maneuver)


def _is_open(fight: Fight, action: Action, maneuver: Maneuver) -> bool:
    """Do the same, for a subject that is of the right kind."""
    if not maneuver.allowed(fight, action):
        return False
    for rule in action.fighter.hooks.bars_maneuver:
        if rule.bars_maneuver(fight, action, maneuver):
            return False
    return True


def _is_subject(fight: Fight, action: Action, maneuver: Maneuver) -> bool:
    if maneuver.subject == POINT:
        return not isinstance(action.subject, (Fighter, Item))
    return action.subject in subjects(fight, action, maneuver)


def subjects(fight: Fight, action: Action, maneuver: Maneuver) -> list[Spot]:
    """List what a maneuver could be done to, legal or not. Of points, it has those suggested."""
    fighter, kind = action.fighter, maneuver.subject
    if kind == FRIEND:
        return [each for each in fight.fighters if each.side == fighter.side and not each.awaited]
    if kind == THING:
        return fight.field.things()
    if kind == POINT:
        return maneuver.points(fight, action)
    return [fighter if kind == ONESELF else action.target]


def open_actions(fight: Fight, start: Action, maneuver: Maneuver) -> list[Action]:
    """List the legal actions with one maneuver, given a weapon and a target."""
    found: list[Action] = []
    for subject in subjects(fight, start, maneuver):
        action = start.doing(maneuver)
        action.subject = subject
        mistaken = maneuver.subject == POINT and not _is_subject(fight, action, maneuver)
        if not mistaken and _is_open(fight, action, maneuver):
            found.append(action)
    return found


def last_open(fight: Fight, start: Action, role: i64) -> Action | None:
    """Return a legal action with the last maneuver of a role that has one."""
    maneuvers = fight.menu.by_role[role]
    for index in range(len(maneuvers) - 1, -1, -1):
        for action in open_actions(fight, start, maneuvers[index]):
            return action
    return None


def may_target(fight: Fight, strike: Strike, part: Part) -> bool:
    if not part.aimable:
        return False
    for rule in fight.hooks.bars_part:
        if rule.bars_part(fight, strike, part):
            return False
    return True


def open_parts(fight: Fight, strike: Strike) -> list[Part | None]:
    """List the locations that may be declared. None, which comes last, is a random one."""
    parts: list[Part | None] = [
        part for part in strike.target.parts if may_target(fight, strike, part)
    ]
    if strike.weapon.harms and strike.target.torso in parts:
        parts.append(None)
    return parts


def first_open_part(fight: Fight, strike: Strike) -> Part | None:
    """Return the torso if it may be struck, else the easiest location that may, else None."""
    if may_target(fight, strike, strike.target.torso):
        return strike.target.torso
    best: Part | None = None
    for part in strike.target.parts:
        if (best is None or part.penalty > best.penalty) and may_target(fight, strike, part):
            best = part
    return best


def open_styles(fight: Fight, strike: Strike, plain_level: i64) -> list[Style]:
    """List the styles that may be declared, the plain one first, given the level without one."""
    styles = [fight.menu.plain]
    for style in fight.menu.styles:
        if plain_level + style.to_hit >= style.floor and style.allowed(fight, strike):
            styles.append(style)
    return styles


def defense_base(fight: Fight, strike: Strike, defense: Defense) -> i64:
    """Return the unmodified score of a defense, or NONE if it may not be tried."""
    if defense is strike.failed or strike.target.maneuver.bars_defense(fight, strike, defense):
        return NONE
    base = defense.base(fight, strike)
    if base != NONE:
        for rule in fight.hooks.bars_defense:
            if rule.bars_defense(fight, strike, defense):
                return NONE
    return base


def can_defend(strike: Strike) -> bool:
    return strike.defensible and strike.target.maneuver.defends and strike.target.fighting


def may_evade(fight: Fight, strike: Strike, evasion: Evasion) -> bool:
    """Say whether an evasion is open, leaving aside which defense it goes with."""
    for rule in fight.hooks.bars_evasion:
        if rule.bars_evasion(fight, strike, evasion):
            return False
    return strike.target.maneuver.evades and evasion.allowed(fight, strike)
