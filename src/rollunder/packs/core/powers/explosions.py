"""Blasts and fragments."""

import math
from functools import lru_cache
from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.dice.success import chance
from rollunder.engine.actions import legality
from rollunder.engine.resolve import attack, injury
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.resolve.wound import Wound
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import (
    CUTTING,
    DODGE,
    DX,
    LYING,
    NONE,
)
from rollunder.engine.state.spot import Spot
from rollunder.engine.state.weapon import Weapon, bare, rider
from rollunder.engine.worth import wounds
from rollunder.engine.worth.appraisal import Appraisal
from rollunder.engine.worth.scale import TRIFLE, UNWISE, to_hit
from rollunder.model.attack import Attack
from rollunder.model.damage import Damage
from rollunder.packs.core.close_combat.knockback import knock_back
from rollunder.packs.core.defense.diving import Blanketing, DivingForCover, Overwhelming
from rollunder.packs.core.hitting.cover import PartialCover
from rollunder.packs.core.hitting.ranged import Broadside, at_the_ground, table_penalty
from rollunder.packs.core.maneuvers.posture import low_profile

_FOR_SCATTER: Final = "scatter"
_FOR_FRAGMENTS: Final = "fragments"

_FRAGMENT_SKILL: Final = 15
AREA_BONUS: Final = 4


def _blast_yards(weapon: Weapon) -> i64:
    return injury.floor(2.0 * float(weapon.dice) * weapon.times) if weapon.explosive else 0


def _fragment_yards(weapon: Weapon) -> i64:
    damage = weapon.attack.damage
    if weapon.fragments == 0 or damage is None:
        return 0
    return injury.floor(5.0 * float(weapon.fragments) * float(damage.fragment_multiplier))


def _carried(weapon: Weapon) -> list[Weapon]:
    follow_up = weapon.special.follow_up
    return [] if follow_up is None else [rider(weapon.attack, follow_up, "follow-up")]


def blast_radius(weapon: Weapon) -> i64:
    """Return the yards within which a weapon's blasts or fragments can hurt."""
    if not weapon.bursts:
        return 0
    yards = max(_blast_yards(weapon), _fragment_yards(weapon))
    if not weapon.plain:
        for each in weapon.linked + _carried(weapon):
            yards = max(yards, blast_radius(each))
    return yards


@lru_cache(maxsize=256)
def fragment_of(damage: Damage) -> Weapon:
    return bare(Attack("fragments", _FRAGMENT_SKILL, damage.fragment, hands=0))


def scatter(fight: Fight, strike: Strike, aim: Spot, margin: i64) -> Spot:
    """Roll where a missile comes down that missed a point, or was dodged, by a margin."""
    off = max(1, min(margin, (strike.yards + 1) // 2))
    way = fight.dice(strike.attacker, _FOR_SCATTER, 1) - 1
    fight.tell("scatter", strike.attacker, off, other=strike.target)
    return fight.field.scattered(aim, way, off)


def _deal_from(fight: Fight, wound: Wound, centre: Spot) -> None:
    injury.roll_damage(fight, wound)
    cover = fight.find(PartialCover)
    if cover is not None:
        cover.against_burst(fight, wound, centre)
    injury.inflict(fight, wound)


def blast(fight: Fight, weapon: Weapon, victim: Fighter, yards: i64, centre: Spot) -> None:
    fight.tell("blast", victim, yards)
    wound = Wound(victim, victim.torso, weapon, None)
    wound.area = True
    wound.divisor = 1.0
    if yards > 0:
        wound.scale /= float(3 * yards)
    _deal_from(fight, wound, centre)
    knock_back(fight, victim, centre, wound.knockback)


def danger(weapon: Weapon, victim: Fighter, yards: i64, profile: i64 = 0) -> float:
    """Return roughly the worth of a round that explodes so far from someone."""
    dr, hurt = victim.torso.dr, 0.0
    for charge in [weapon, *weapon.linked]:
        if charge.explosive and yards <= _blast_yards(charge):
            basic = (3.5 * float(charge.dice) + float(charge.adds)) * charge.times
            hurt += max(0.0, basic / float(max(1, 3 * yards)) - 0.5 * float(dr[charge.type]))
        if charge.fragments > 0 and yards <= _fragment_yards(charge):
            level = _FRAGMENT_SKILL + table_penalty(yards) + victim.sm + profile
            hits = chance(level) * (1.0 + float(max(0, level - 9)) / 4.0)
            hurt += hits * 1.5 * max(0.0, 3.5 * float(charge.fragments) - 0.5 * float(dr[CUTTING]))
    # It has no ceiling to reach, so that a yard further off is always the better.
    share = wounds.of_injury(victim, hurt)
    return share / (1.0 + 0.5 * share)


def anything_bursts(fight: Fight) -> bool:
    return any(weapon.bursts for each in fight.profiles for weapon in each.weapons)


class Explosions(Overwhelming):
    id = "core.explosions"
    summary = (
        "A blast is divided by 3 x yards; fragments reach 5 yards a die and attack at skill 15. A "
        "round that misses or is dodged lands the margin away."
    )
    source = "B414"
    phrases = {
        "scatter": "It lands {amount} yd from {other}.",
        "blast": "The blast catches {actor}, {amount} yd away.",
    }

    @override
    def prepare(self, fight: Fight) -> None:
        self.idle = not anything_bursts(fight)
        self.dodged_by = fight.claim_mark(name="dodged by")
        """On the fight, during an attack."""

    @override
    def yards_to_clear(self, fight: Fight, strike: Strike) -> i64:
        return 1 if strike.area and strike.weapon.bursts and strike.weapon.ranged else 0

    @override
    def in_area(
        self, fight: Fight, fighter: Fighter, weapon: Weapon, aim: Spot, spot: Spot
    ) -> bool:
        near = weapon.bursts and fight.field.yards_to(spot, aim) <= blast_radius(weapon)
        return near and fight.field.is_clear(aim, spot)

    @override
    def dive_worth(self, fight: Fight, strike: Strike, saved: float) -> float:
        weapon, victim, centre = strike.weapon, strike.target, strike.point
        if centre is None or weapon.wide or not weapon.bursts:
            return saved
        yards = fight.field.yards_to(victim, centre)
        gain = danger(weapon, victim, yards, low_profile(victim, victim.torso))
        return chance(victim.dodge + 3) * (gain - danger(weapon, victim, yards + 1, -2))

    @override
    def attack_rolled(self, fight: Fight, strike: Strike) -> None:
        if strike.weapon.bursts:
            strike.point = strike.target.here()

    @override
    def defense_rolled(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        if strike.weapon.bursts and strike.total > 0 and strike.defense.kind == DODGE:
            fight.marks[self.dodged_by] = max(0, roll.margin)

    @override
    def weapon_worth(self, fight: Fight, fighter: Fighter, weapon: Weapon) -> float:
        """Count the others whom it would catch: a foe for, and a friend or the thrower against."""
        radius, factor = blast_radius(weapon), 1.0
        for each in fight.fighters if radius > 0 else []:
            yards = fight.field.yards(each, fighter.target)
            near = 2 * yards <= radius and fight.field.is_clear(each, fighter.target)
            if each.fighting and each is not fighter.target and near:
                factor += (1.0 if each.side != fighter.side else -9.0) / float(1 + yards)
        return max(0.02, factor)

    @override
    def attack_ended(self, fight: Fight, strike: Strike) -> None:
        weapon, aim = strike.weapon, strike.point
        if not weapon.bursts or aim is None:
            return
        dodged_by = fight.marks[self.dodged_by]
        fight.marks[self.dodged_by] = 0
        rounds, on_target = strike.hits, strike.hits
        if weapon.ranged:
            rounds = strike.shots * weapon.pellets
            if strike.margin >= 0:
                on_target = fight.hooks.burst_hits.burst_hits(weapon, strike.shots, strike.margin)
        for number in range(rounds):
            if number < strike.hits:
                # A follow-up that hits is its own rule's to set off: it may be inside the body.
                self.burst(fight, strike, weapon, aim, True)
                continue
            centre = aim
            if number >= on_target:
                needed = i64(math.ceil(float(number) * weapon.rcl))
                centre = scatter(fight, strike, aim, needed - strike.margin)
            elif not at_the_ground(strike):
                centre = scatter(fight, strike, aim, dodged_by)
            self.set_off(fight, strike, centre)

    def set_off(self, fight: Fight, strike: Strike, centre: Spot) -> None:
        """Explode a round that has hit nobody, with all that it carries."""
        for each in [strike.weapon, *_carried(strike.weapon)]:
            self.burst(fight, strike, each, centre, False)

    def burst(self, fight: Fight, strike: Strike, weapon: Weapon, centre: Spot, hit: bool) -> None:
        """Set off a weapon's blasts and fragments. A target that it `hit` has had the blast."""
        if not weapon.bursts:
            return
        for charge in [weapon, *weapon.linked]:
            reach, spread = _blast_yards(charge), _fragment_yards(charge)
            if charge.special.spell > 0 and charge.dice > 0:  # Its dice go by its energy.
                sample = Wound(strike.target, strike.target.torso, charge, None)
                injury.modify_damage(fight, sample)
                reach = reach * sample.dice // charge.dice
            for victim in fight.fighters:
                struck = hit and victim is strike.target
                yards = 0 if struck else fight.field.yards_to(victim, centre)
                if not victim.fighting or yards > max(reach, spread) or reach + spread == 0:
                    continue
                if not struck and not fight.field.is_clear(centre, victim):
                    continue
                profile = low_profile(victim, victim.torso)
                if not struck and _dives(fight, strike, victim, centre):
                    if not fight.field.is_clear(centre, victim):
                        continue
                    yards = fight.field.yards_to(victim, centre)
                    profile = low_profile(victim, victim.torso)
                if charge.explosive and not struck and yards <= reach and victim.fighting:
                    blast(fight, charge, victim, yards, centre)
                if spread > 0 and yards <= spread and victim.fighting:
                    direct = struck and not at_the_ground(strike)
                    hits = 1 if direct else _fragment_hits(fight, victim, yards, profile)
                    _fragments(fight, strike, charge, victim, centre, hits)


def _dives(fight: Fight, shot: Strike, victim: Fighter, centre: Spot) -> bool:
    """Let one who is near where a missile falls dive from it, and say whether it got away."""
    diving = fight.find(DivingForCover)
    if diving is None or not shot.weapon.ranged or victim.posture == LYING:
        return False
    strike = Strike(fight, shot.attacker, shot.weapon, victim)
    strike.area = True
    strike.point = centre
    strike.hits = 1
    if legality.can_defend(strike) and legality.defense_base(fight, strike, diving.dive) != NONE:
        attack.defend(fight, strike)
    return strike.defended


def _fragment_hits(fight: Fight, victim: Fighter, yards: i64, profile: i64) -> i64:
    roll = Roll(victim, _FOR_FRAGMENTS, DX, _FRAGMENT_SKILL, "fragments", fight.listening)
    roll.ranged = True
    roll.add(fight.hooks.range_penalty.range_penalty(yards), "range")
    roll.add(victim.sm, "size")
    roll.add(profile, "low target")
    return 1 + roll.margin // 3 if fight.throw(roll).succeeded else 0


def _fragments(
    fight: Fight, strike: Strike, charge: Weapon, victim: Fighter, centre: Spot, hits: i64
) -> None:
    damage = charge.attack.damage
    if damage is not None:
        for _ in range(hits):
            part = fight.hooks.random_part.random_part(fight, victim, strike.attacker)
            _deal_from(fight, Wound(victim, part, fragment_of(damage), None), centre)


class _AtTheGround(Broadside):
    @override
    def allowed(self, fight: Fight, strike: Strike) -> bool:
        weapon, target = strike.weapon, strike.target
        bursts = weapon.ranged and not weapon.wide and (weapon.explosive or weapon.fragments > 0)
        return bursts and strike.part is target.torso and target.aloft == 0

    @override
    def suits(self, fighter: Fighter, weapon: Weapon, foe: Fighter) -> bool:
        return weapon.bursts

    @override
    def worth(self, view: Appraisal, strike: Strike) -> float:
        """It is easier to hit, and a dive only lessens the blast, but it has no armor divisor."""
        fight, weapon, foe = view.fight, strike.weapon, strike.target
        if not self.allowed(fight, strike):
            return UNWISE
        strike.style = self
        level = attack.attack_roll(fight, strike, False).level
        strike.style = fight.menu.plain
        prospect = view.prospect
        if weapon.divisor > 1.0:
            prospect = prospect.varied(0, 1.0 / weapon.divisor)
        worth = prospect.harms[foe.torso.index] * to_hit(level)
        if weapon.item.thrown or view.guard == NONE:
            return worth  # A grenade may not go off on impact, and then nothing is lost by this.
        kept = danger(weapon, foe, 1, -2) / max(TRIFLE, danger(weapon, foe, 0))
        return worth * (1.0 - chance(foe.dodge + 3) * (1.0 - kept))

    @override
    def modify_attack(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        roll.add(AREA_BONUS, self.label)


class AttackingAnArea(Blanketing):
    id = "core.attacking-an-area"
    formerly = ("size.attacking-an-area",)
    summary = (
        "An explosive aimed at the ground under a foe is +4 to hit, whatever the foe's size, "
        "posture or cover. The only defense is to dive from it."
    )
    source = "B414"
    needs = ("core.diving", "core.explosions")

    @override
    def prepare(self, fight: Fight) -> None:
        self.style = _AtTheGround("attack-the-area", "Attack the area")
        self.idle = not anything_bursts(fight)

    @override
    def damage_modifier(self, fight: Fight, wound: Wound) -> None:
        if wound.strike is not None and wound.strike.style is self.style:
            wound.divisor = 1.0
