"""The changes to a fighter that many rules make. Each is logged and announced here, once."""

from mypy_extensions import i64

from rollunder.engine.field.doors import Doorway
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import (
    BROKEN,
    DROPPED,
    FIGHTING,
    FLED,
    HT,
    IN_HAND,
    LYING,
    STATES,
    UNLIMITED,
)
from rollunder.engine.state.weapon import Item
from rollunder.model.encounter import POSTURES


def _announce(fight: Fight, fighter: Fighter) -> None:
    for rule in fight.hooks.condition_changed:
        rule.condition_changed(fight, fighter)


def injure(fight: Fight, fighter: Fighter, amount: i64) -> None:
    """Take HP, with no blow behind it."""
    if amount > 0:
        fighter.hp -= amount
        if fighter.fighting:
            fight.quiet_seconds = 0
        fight.tell("injury", fighter, fighter.hp)
        for rule in fight.hooks.injured:
            rule.injured(fight, fighter, amount)


def healing_scale(fighter: Fighter) -> i64:
    """Return what multiplies the healing of a fighter: a tenth of its HP, from 20 (B424)."""
    return max(1, fighter.max_hp // 10)


def heal(fight: Fight, fighter: Fighter, amount: i64) -> None:
    """Give back HP, up to the most that a fighter has."""
    if amount > 0 and fighter.hp < fighter.max_hp:
        fighter.hp = min(fighter.max_hp, fighter.hp + amount)
        fight.tell("healed", fighter, fighter.hp)


def put_out(fight: Fight, fighter: Fighter, state: i64, event: str = "out") -> None:
    """Take a fighter out of the fight, or make its fate worse if it is out."""
    if state <= fighter.state:
        return
    if fighter.state == FIGHTING:
        left = fight.standing[fighter.side] - 1
        fight.standing[fighter.side] = left
        if left == 0:
            fight.sides_left -= 1
        if fighter.target is not fighter:
            fighter.target.targeted_by -= 1
    fighter.state = state
    fight.quiet_seconds = 0
    if fight.listening:
        fight.tell(event, fighter, what=STATES[state])
    _announce(fight, fighter)


def hold_back(fight: Fight, fighter: Fighter) -> None:
    """Keep a fighter out of a run that has not yet opened, so that it is `awaited`."""
    fighter.state = FLED
    fight.standing[fighter.side] -= 1
    if fight.standing[fighter.side] == 0:
        fight.sides_left -= 1


def bring_back(fight: Fight, fighter: Fighter) -> None:
    """Put a fighter who is out of the fight, or awaited, into it."""
    fighter.state = FIGHTING
    fighter.target = fighter
    if fight.standing[fighter.side] == 0:
        fight.sides_left += 1
    fight.standing[fighter.side] += 1
    fight.closest = float(UNLIMITED)
    set_target(fight, fighter, next_foe(fight, fighter))


def next_foe(fight: Fight, fighter: Fighter) -> Fighter:
    """Return the nearest foe in the fight; else the next to come; else any."""
    foe = fight.nearest_foe(fighter)
    if foe is not fighter:
        return foe
    foes = fight.foes[fighter.side]
    return min(foes, key=lambda each: (not each.awaited, each.member.arrives))


def stun(
    fight: Fight, fighter: Fighter, attribute: i64 = HT, seconds: i64 = 0, modifier: i64 = 0
) -> None:
    """Stun a fighter until it makes a roll, which it first tries after `seconds` more turns."""
    if not fighter.stunned or seconds >= fighter.stun_seconds:
        fighter.stun_attribute = attribute
        fighter.stun_seconds = seconds
        fighter.stun_modifier = modifier
    fighter.stunned = True
    fight.tell("stunned", fighter)
    _announce(fight, fighter)


def set_posture(fight: Fight, fighter: Fighter, posture: i64) -> None:
    if fighter.posture != posture:
        fighter.posture = posture
        if fight.listening:
            fight.tell("posture", fighter, what=POSTURES[posture])
        _announce(fight, fighter)


def fall(fight: Fight, fighter: Fighter) -> None:
    if fighter.posture != LYING and (fighter.topples or not fighter.fighting):
        fighter.posture = LYING
        fight.tell("fall", fighter)
        _announce(fight, fighter)


def drop(fight: Fight, fighter: Fighter, item: Item | None) -> None:
    """Let an item fall at the fighter's feet. A limb, or no item, stays as it is."""
    if item is not None and not item.attached and item.place not in (DROPPED, BROKEN):
        item.place = DROPPED
        item.work = 0
        fight.field.put(item, fighter)
        if fighter.held is item:
            fighter.held = None
            fighter.aim = 0
        fight.tell("drop", fighter, what=item.name)


def break_item(fight: Fight, fighter: Fighter, item: Item) -> None:
    if item.hands > 0 and item.place != BROKEN:
        item.place = BROKEN
        if fighter.held is item:
            fighter.held = None
        fight.tell("break", fighter, what=item.name)


def wield(fight: Fight, fighter: Fighter, item: Item) -> None:
    """Put an item in hand, dropping what was there."""
    if not item.attached and not item.off_hand and fighter.held is not item:
        drop(fight, fighter, fighter.held)
        fighter.held = item
    item.place = IN_HAND
    item.work = 0


def set_target(fight: Fight, fighter: Fighter, target: Fighter) -> None:
    """Make a foe the fighter's target, and turn to face it."""
    if target is not fighter.target:
        if fighter.target is not fighter:
            fighter.target.targeted_by -= 1
        target.targeted_by += 1
        fighter.target = target
        for rule in fight.hooks.target_changed:
            rule.target_changed(fight, fighter)
    fight.field.turn_to(fighter, target)


def set_door(fight: Fight, door: Doorway, state: i64) -> None:
    """Open, shut, lock or break a door. Whoever does it tells of it."""
    door.set_state(state)
    for rule in fight.hooks.door_changed:
        rule.door_changed(fight, door)
