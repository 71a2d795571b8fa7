"""The course of one use: the roll, the cost, each subject's resistance, and the outcomes."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from rollunder.dice.success import chance
from rollunder.dice.totals import chances
from rollunder.engine.resolve import purposes
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import NONE
from rollunder.packs.core.abilities import costs
from rollunder.packs.core.abilities.power import Power, yards_between
from rollunder.packs.core.bodies.vulnerability import immune_to_poison

if TYPE_CHECKING:
    from rollunder.engine.state.fight import Fight
    from rollunder.engine.state.spot import Spot

FOR_USING: Final = "using an ability"
_RULE_OF: Final = 16
_MOST_LEVELS: Final = 1 << 24
_CONTESTS: Final[dict[int, float]] = {}
"""The chance to win, by skill and resistance, once it has been asked for."""
_SIGHTLESS: Final = -10


def _add_range(fight: Fight, power: Power, level: i64, aim: Spot, roll: Roll) -> None:
    """A subject in the next hex is touched. An area counts to its nearest edge."""
    user = power.user
    if aim is user or not power.falls_off:
        return
    yards = (
        yards_between(fight, user, aim)
        if isinstance(aim, Fighter)
        else fight.field.yards_to(user, aim)
    )
    if power.area > 0:
        yards = max(0, yards - (power.area * level - 1))
    elif yards <= 1:
        return
    if power.by_table:
        roll.add(fight.hooks.range_penalty.range_penalty(yards), "range")
    else:
        roll.add(-yards, "range")
    if isinstance(aim, Fighter):
        sight = Roll(user, FOR_USING, power.attribute, 0, "", False)
        fight.add_sight(sight, aim)
        roll.add(-5 if sight.level <= _SIGHTLESS else 0, "unseen")


def users_roll(fight: Fight, power: Power, level: i64, aim: Spot, cost: i64) -> Roll:
    """Return the unthrown roll to use an ability that has one."""
    user, magic = power.user, power.magic
    if power.spell:
        roll = magic.roll(fight, user, power.name, power.skill, cost)
    else:
        roll = fight.skill_check(user, FOR_USING, power.attribute, power.skill, power.name)
    _add_range(fight, power, level, aim, roll)
    if isinstance(aim, Fighter) and power.area == 0:
        if power.spell and aim is not user:
            roll.add(-magic.resistance(aim), "Magic Resistance")
        if power.again_mark >= 0:
            roll.add(power.again * aim.marks[power.again_mark], "tried before")
        if power.spell and aim is user and power.heals:
            roll.add(min(0, user.hp - user.max_hp), "own wounds")
    return roll


def resistance(fight: Fight, power: Power, subject: Fighter) -> Roll | None:
    """Return a subject's unthrown roll to resist; None if it has none, or is willing."""
    willing = not power.hostile and subject.side == power.user.side
    if power.resist == NONE or willing:
        return None
    purpose = purposes.RESISTING_POISON if power.poison else purposes.RESISTING
    roll = fight.check(subject, purpose, power.resist)
    roll.add(power.resist_modifier, power.name)
    if power.spell:
        times = 2 if power.area > 0 else 1
        roll.add(times * power.magic.resistance(subject), "Magic Resistance")
    return roll


def is_immune(fight: Fight, power: Power, subject: Fighter) -> bool:
    return not power.works_on(subject) or (power.poison and immune_to_poison(fight, subject))


def chance_to_work(fight: Fight, power: Power, skill: i64, subject: Fighter) -> float:
    """Return the chance of succeeding at a skill (NONE for no roll) and not being resisted."""
    if is_immune(fight, power, subject):
        return 0.0
    roll = resistance(fight, power, subject)
    if roll is None:
        return 1.0 if skill == NONE else chance(skill)
    if skill == NONE:
        return 1.0 - chance(roll.level)
    levels = int(skill * _MOST_LEVELS + roll.level)
    works = _CONTESTS.get(levels)
    if works is None:
        works = _CONTESTS[levels] = _wins(skill, roll.level)
    return works


def _wins(skill: i64, resistance: i64) -> float:
    capped, sure = min(skill, max(_RULE_OF, resistance)), min(6, max(4, skill - 10))
    works = 0.0
    for total, share in chances(3).items():
        if total <= sure:
            works += share
        elif total <= min(16, skill):
            works += share * (1.0 - _reaches(resistance, capped - total))
    return works


def _reaches(level: i64, margin: i64) -> float:
    """Return the chance of a success by at least some margin."""
    if margin <= 0:
        return chance(level)
    return (
        chances(3)[3] * float(level - margin == 3)
        if level - margin <= 3
        else chance(level - margin)
    )


def _resists(fight: Fight, power: Power, subject: Fighter, roll: Roll | None) -> bool:
    """A rolled ability meets a Quick Contest, in which a tie resists and the Rule of 16 holds."""
    own = None if roll is not None and roll.critical else resistance(fight, power, subject)
    if own is None or not fight.throw(own).succeeded:
        return False
    return roll is None or own.margin >= min(roll.level, max(_RULE_OF, own.level)) - roll.total


def affect(fight: Fight, power: Power, level: i64, subject: Fighter, roll: Roll | None) -> None:
    """Have an ability that has worked act on one subject."""
    if is_immune(fight, power, subject):
        if power.area == 0 or subject.side != power.user.side:
            fight.tell("unaffected", subject, what=power.name)
    elif _resists(fight, power, subject, roll):
        fight.tell("resists", subject, what=power.name)
    else:
        befall(fight, power, level, subject)


def befall(fight: Fight, power: Power, level: i64, subject: Fighter) -> None:
    for outcome in power.outcomes:
        outcome.apply(fight, power, power.strength(level), subject)


def take_effect(fight: Fight, power: Power, level: i64, aim: Spot, roll: Roll | None) -> None:
    zone = power.zone
    if zone is not None:
        zone.take_off(power.user)
        zone.start(fight, power, power.user, level, power.lasts)
        fight.field.mark_spot(power.user, zone.across, zone.down, aim)
    if power.area + power.cone > 0:
        if zone is None or not power.damages:  # A fire burns at each one's turn.
            for subject in power.subjects(fight, level, aim) if power.outcomes else []:
                affect(fight, power, level, subject, roll)
    elif isinstance(aim, Fighter):
        affect(fight, power, level, aim, roll)


def attempt(fight: Fight, power: Power, level: i64, aim: Spot) -> tuple[bool, Roll | None]:
    """Tell of a use, roll for it and pay for it. Return whether it worked, and the roll."""
    user = power.user
    subject = aim if isinstance(aim, Fighter) and power.area + power.cone == 0 else None
    cost = costs.cost(power, level, subject)
    fight.tell("ability", user, level if power.levels > 1 else 0, power.name, subject)
    power.note_use(fight)
    if power.skill == 0:
        costs.pay(fight, power, cost)
        return True, None
    roll = fight.throw(users_roll(fight, power, level, aim, cost))
    if subject is not None and power.again_mark >= 0:
        subject.marks[power.again_mark] += 1
    if power.spell:
        if not roll.succeeded:
            fight.tell("fizzles", user, what=power.name)
        power.magic.pay_for(fight, roll, cost)
    else:
        costs.pay(fight, power, cost)
    return roll.succeeded, roll
