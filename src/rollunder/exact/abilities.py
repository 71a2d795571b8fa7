"""The exact odds of an ability that one fighter aims at another."""

from typing import final

from mypy_extensions import i64

from rollunder.dice.success import CRITICAL_SUCCESS, SUCCESS, chance, outcome
from rollunder.engine.field import lineup
from rollunder.engine.resolve import attack, injury
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import NONE
from rollunder.engine.worth.guards import expected_defense
from rollunder.exact.duel import AttackPlan, Duel
from rollunder.exact.harm import Harm, disabling
from rollunder.exact.odometer import MOST_DICE, spread
from rollunder.packs.core.abilities import conditions, costs, resolving
from rollunder.packs.core.abilities.abilities import Abilities
from rollunder.packs.core.abilities.charges import reach_of
from rollunder.packs.core.abilities.outcomes import unrolled_wound
from rollunder.packs.core.abilities.power import Power
from rollunder.packs.core.encounter.fright import chance_to_disable


@final
class AbilityOdds:
    def __init__(self, power: Power, level: i64, cost: i64, yards: i64) -> None:
        self.power = power
        self.level = level
        self.cost = cost
        self.yards = yards
        self.roll: Roll | None = None
        self.resistance: Roll | None = None
        self.hit = 0.0
        """The chance that it works, lands and is not resisted."""
        self.harm = Harm()


def _lands(fight: Fight, strike: Strike) -> float:
    """Return the chance that a touch or a jet hits and is not stopped."""
    roll = attack.attack_roll(fight, strike, False)
    roll.settle()
    guard = expected_defense(fight, strike, 0.3)
    open_to_it = 1.0 if guard == NONE else 1.0 - chance(guard)
    lands = 0.0
    for total, share in spread(3, 6).items():
        result = outcome(roll.level, total)
        if result >= SUCCESS and roll.level >= 3:
            lands += share * (1.0 if result == CRITICAL_SUCCESS else open_to_it)
    return lands


def _harm(fight: Fight, power: Power, level: i64, subject: Fighter) -> Harm:
    """Return what it does once it has worked."""
    harm, strength, ability = Harm(), power.strength(level), power.ability
    if ability.damage is not None:
        for total, share in spread(power.weapon(strength).dice, 6).items():
            wound = unrolled_wound(fight, power, strength, subject)
            injury.modify_damage(fight, wound)
            injury.set_roll(wound, total + wound.adds)
            injury.assess(fight, wound)
            harm.add(Harm(float(wound.injury), disabling(fight, wound)), share)
    if ability.fright is not None:
        frightens = chance_to_disable(fight, subject, ability.fright * strength)
        harm.disable += (1.0 - harm.disable) * frightens
    if conditions.disables(ability.condition, subject):
        harm.disable = 1.0
    return harm


def _odds(duel: Duel, rule: Abilities, power: Power, yards: i64) -> AbilityOdds | None:
    """Take the highest level that burns no HP, and the smallest area."""
    fight, subject, delivered = duel.fight, duel.defender, bool(power.ability.delivery)
    level = power.levels if power.area == 0 else 1
    while level > 0 and (
        costs.cost(power, level, subject) > costs.energy(power)
        or power.weapon(level).dice > MOST_DICE
    ):
        level -= 1
    reach = reach_of(power, level) + 1 if delivered else max(power.range, power.area - 1, 1)
    if level == 0 or yards > reach or not rule.can_use(fight, power):
        return None
    odds = AbilityOdds(power, level, costs.cost(power, level, subject), yards)
    skill: i64 = NONE
    fight.listening = True
    if power.skill > 0:
        aim = power.user if power.range == 0 else subject
        odds.roll = roll = resolving.users_roll(fight, power, level, aim, odds.cost)
        skill = roll.level
    odds.resistance = resolving.resistance(fight, power, subject)
    fight.listening = False
    odds.hit = resolving.chance_to_work(fight, power, skill, subject)
    if delivered:
        if power.ability.resist and skill != NONE:  # The roll to cast it is not the contest's.
            jet = power.ability.delivery == "jet"
            works = resolving.chance_to_work(fight, power, NONE if jet else skill, subject)
            odds.hit = chance(skill) * works
        lineup.stand_off(subject, power.user, 1.0)
        odds.hit *= _lands(fight, Strike(fight, power.user, rule.discharges[power].weapon, subject))
    odds.harm.add(_harm(fight, power, level, subject), odds.hit)
    return odds


def survey_abilities(duel: Duel, distance: int | None) -> list[AbilityOdds]:
    """List the attacker's abilities that act on a foe, from a distance or else from a yard."""
    fight, found = duel.fight, []
    rule = fight.find(Abilities)
    yards: i64 = 1 if distance is None else distance
    for power in [] if rule is None else rule.owned.get(duel.attacker, []):
        if rule is not None and power.hostile and power.outcomes and power.ability.when == "turn":
            menu = fight.menu
            duel.plan.yards = -1
            duel.follow(AttackPlan(duel.attacker.nothing, yards, menu.nothing, None, menu.plain))
            duel.open(0, 0)
            odds = _odds(duel, rule, power, yards)
            if odds is not None:
                found.append(odds)
    return found
