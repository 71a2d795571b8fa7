"""The course of one attack: declare, roll, defend, land."""

from mypy_extensions import i64

from rollunder.engine.actions import legality
from rollunder.engine.resolve import events, injury, purposes
from rollunder.engine.resolve.dice_source import CalledOff
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.resolve.wound import Wound
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.kinds import BEHIND, DX, PARRY


def attack_roll(fight: Fight, strike: Strike, itemise: bool) -> Roll:
    """Return the unthrown attack roll, with every modifier. Changes nothing."""
    weapon = strike.weapon
    hooks = strike.attacker.hooks
    roll = Roll(strike.attacker, purposes.ATTACK, DX, weapon.level, weapon.skill, itemise)
    strike.maneuver.modify_attack(fight, strike, roll)
    if strike.style is not fight.menu.plain:
        strike.style.modify_attack(fight, strike, roll)
    roll.add(strike.to_hit, strike.reason)
    if weapon.ranged:
        roll.ranged = True
        for rule in hooks.ranged_modifier:
            rule.ranged_modifier(fight, strike, roll)
    else:
        for rule in hooks.melee_modifier:
            rule.melee_modifier(fight, strike, roll)
    for rule in hooks.attack_modifier:
        rule.attack_modifier(fight, strike, roll)
    fight.add_sight(roll, strike.target)
    return roll if fight.dice_source is None else fight.with_gm_modifiers(roll)


def defense_roll(fight: Fight, strike: Strike, base: i64, itemise: bool) -> Roll:
    """Return the unthrown roll for `strike.defense`, with every modifier. Changes nothing."""
    label = strike.defense.label
    if itemise and strike.defense.kind == PARRY:
        label = f"{label} ({strike.guard.item.name})"
    roll = Roll(strike.target, purposes.DEFENSE, DX, base, label, itemise)
    if strike.defense.apart:
        strike.defense.modify(fight, strike, roll)
        return fight.with_gm_modifiers(roll)
    for rule in fight.hooks.defense_modifier:
        rule.defense_modifier(fight, strike, roll)
    strike.target.maneuver.modify_defense(fight, strike, roll)
    roll.add(strike.style.to_defense, strike.style.label)
    roll.add(strike.to_defense, strike.reason)
    evasion = strike.evasion
    if evasion is not None:
        roll.add(evasion.bonus(strike), evasion.label)
    return roll if fight.dice_source is None else fight.with_gm_modifiers(roll)


def make(fight: Fight, strike: Strike) -> None:
    """Let the attacker declare a strike, and resolve it."""
    part = legality.first_open_part(fight, strike)
    if part is None or not fight.field.is_clear(strike.attacker, strike.target):
        fight.tell("out-of-reach", strike.attacker, other=strike.target)
        return
    strike.part = part
    strike.attacker.tactic.declare(fight, strike)
    resolve(fight, strike)


def resolve(fight: Fight, strike: Strike) -> None:
    """Play out a strike that is already declared."""
    hooks = fight.hooks
    if fight.listening:
        fight.record("attack", events.of_strike(strike))
    for rule in hooks.attack_declared:
        rule.attack_declared(fight, strike)
    if fight.field.walled and not fight.field.is_clear(strike.attacker, strike.target):
        strike.cancelled = True
    if strike.cancelled or not _roll_to_hit(fight, strike):
        return
    fight.attacks += 1
    strike.attacker.attacked = True
    strike.weapon.item.attacked = True
    if strike.weapon.ranged:
        strike.attacker.shots += strike.shots
        if strike.weapon.needs_load:
            strike.weapon.item.loaded -= strike.shots
    for rule in hooks.attack_rolled:
        rule.attack_rolled(fight, strike)
    if strike.hits > 1:
        fight.tell("hits", strike.attacker, strike.hits)
    if strike.hits > 0:
        defend(fight, strike)
    if strike.hits > 0:
        land(fight, strike)
    evasion = strike.evasion
    if evasion is not None and strike.target.fighting:
        evasion.perform(fight, strike)
    for rule in hooks.attack_ended:
        rule.attack_ended(fight, strike)


def _roll_to_hit(fight: Fight, strike: Strike) -> bool:
    """Roll, and return False if the level is too low to try."""
    if strike.automatic:
        strike.hits = 1
        return True
    roll = attack_roll(fight, strike, fight.listening)
    level = min(roll.level, roll.ceiling)
    if level < 3:
        fight.tell("no-chance", strike.attacker, level)
        return False
    try:
        fight.throw(roll)
    except CalledOff:
        return False
    strike.total = roll.total
    strike.margin = roll.margin
    strike.critical = roll.critical
    strike.fumbled = roll.fumbled
    if roll.succeeded:
        strike.hits = 1
        if strike.weapon.ranged:
            strike.hits = fight.hooks.burst_hits.burst_hits(
                strike.weapon, strike.shots, roll.margin
            )
    else:
        strike.missed_by_one = roll.total == roll.level + 1 and roll.total < 17
    return True


def defend(fight: Fight, strike: Strike) -> None:
    """Let the target defend against `strike.hits`, twice if its maneuver allows."""
    tried = legality.can_defend(strike) and _try_defense(fight, strike)
    if not tried:
        if fight.listening:
            fight.tell("undefended", strike.target, what=_why_undefended(strike))
    elif not strike.defended and strike.target.maneuver.defends_twice:
        first, evasion = strike.defense, strike.evasion
        _forget_defense(fight, strike)
        if not (legality.can_defend(strike) and _try_defense(fight, strike)):
            strike.defense = first
        if strike.evasion is None:
            strike.evasion = evasion


def _why_undefended(strike: Strike) -> str:
    if strike.critical and not strike.defensible:
        return " against a critical hit"
    if not strike.target.maneuver.defends:
        return f" after {strike.target.maneuver.label}"
    return " against an attack from behind" if strike.arc == BEHIND else ""


def _forget_defense(fight: Fight, strike: Strike) -> None:
    # Apart from its caller, where mypyc would go on trusting that the evasion is None.
    strike.failed = strike.defense
    strike.defense = fight.menu.no_defense
    strike.evasion = None


def _try_defense(fight: Fight, strike: Strike) -> bool:
    strike.target.tactic.defend(fight, strike)
    defense = strike.defense
    if defense is fight.menu.no_defense:
        return False
    base = defense.base(fight, strike)
    for rule in fight.hooks.defense_declared:
        rule.defense_declared(fight, strike)
    roll = fight.throw(defense_roll(fight, strike, base, fight.listening))
    before = strike.hits
    strike.defended = roll.succeeded
    defense.resolve(fight, strike, roll)
    if before > 1 and strike.hits < before:
        fight.tell("avoids", strike.target, before - strike.hits)
    for rule in fight.hooks.defense_rolled:
        rule.defense_rolled(fight, strike, roll)
    return True


def land(fight: Fight, strike: Strike) -> None:
    """Apply `strike.hits`. All the damage of a burst is rolled before any of it takes effect."""
    if strike.at_random:
        strike.part = fight.hooks.random_part.random_part(fight, strike.target, strike.attacker)
    for rule in fight.hooks.attack_landing:
        rule.attack_landing(fight, strike)
    effect = strike.weapon.effect
    if strike.hits <= 0:
        return
    if effect is not None:
        effect.land(fight, strike)
    elif not strike.weapon.harms:
        return
    elif strike.hits == 1:
        injury.inflict(fight, _roll_hit(fight, strike, True))
    else:
        for wound in [_roll_hit(fight, strike, hit == 0) for hit in range(strike.hits)]:
            injury.inflict(fight, wound)


def _roll_hit(fight: Fight, strike: Strike, first: bool) -> Wound:
    wound = Wound(strike.target, strike.part, strike.weapon, strike)
    wound.first = first
    return injury.roll_damage(fight, wound)
