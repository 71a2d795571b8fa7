"""Hitting somebody other than the one who was meant."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.resolve import attack, injury
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.resolve.wound import Wound
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import (
    DODGE,
    STANDING,
)
from rollunder.engine.state.weapon import Weapon
from rollunder.packs.core.hitting.locations import is_pointed
from rollunder.packs.core.hitting.ranged import at_the_ground
from rollunder.packs.core.protection.armor import divided

_FOR_WRONG_TARGET: Final = "hitting the wrong target"
_BY_CHANCE: Final = 9
_BODY_RADIUS: Final = 0.4


def meet(fight: Fight, strike: Strike) -> bool:
    """Let the target defend against one hit that took no attack roll, and say if it gets past."""
    strike.hits = 1
    attack.defend(fight, strike)
    evasion = strike.evasion
    if evasion is not None and strike.target.fighting:
        evasion.perform(fight, strike)
    return strike.hits > 0


def _in_line_of_fire(fight: Fight, strike: Strike, nearest: i64) -> list[Fighter]:
    """List those who stand in a shot's line, from so many yards out, the nearest first."""
    field, attacker, target = fight.field, strike.attacker, strike.target
    if attacker.z != target.z:
        return []
    end = field.beyond(attacker, target, float(strike.weapon.farthest))
    found: list[tuple[float, int]] = []
    for each in fight.fighters:
        upright = each.fighting and each.posture == STANDING and each.z == target.z
        in_line = upright and field.in_line(attacker, end, each, _BODY_RADIUS)
        in_line = in_line and field.is_clear(attacker, each)
        if in_line and each is not target and field.yards(attacker, each) >= nearest:
            found.append((field.distance(attacker, each), int(each.index)))
    return [fight.fighters[index] for _, index in sorted(found)]


def _stray(fight: Fight, strike: Strike, bystanders: list[Fighter]) -> Strike | None:
    """Roll for each in turn, and return the blow that one of them takes."""
    attacker = strike.attacker
    for each in fight.field.in_sight(attacker, bystanders):
        other = Strike(fight, attacker, strike.weapon, each)
        other.at_random = True
        aim, attacker.aim = attacker.aim, 0
        roll = attack.attack_roll(fight, other, fight.listening)
        attacker.aim = aim
        roll.purpose = _FOR_WRONG_TARGET
        roll.cap(_BY_CHANCE, "by chance")
        if min(roll.level, roll.ceiling) < 3:
            continue
        fight.tell("stray", attacker, other=each)
        if fight.throw(roll).succeeded:
            if meet(fight, other):
                return other
            if other.defense.kind != DODGE:
                break
    return None


def _in_close_combat_with(fight: Fight, strike: Strike) -> Fighter | None:
    """Return the foe with whom the target is in close combat, if the attacker is outside it."""
    target = strike.target
    if strike.yards == 0 or (target.targeted_by <= 1 and target.target is strike.attacker):
        return None
    for each in fight.foes[target.side]:
        engaged = each.target is target or target.target is each
        if engaged and each.fighting and fight.field.in_close_combat(each, target):
            return None if each is strike.attacker else each
    return None


def _goes_past(strike: Strike) -> bool:
    """Say whether a plain blow or shot has missed or been dodged, and so flies on."""
    weapon = strike.weapon
    if strike.hits > 0 or strike.fumbled or strike.shots == 0 or not weapon.harms:
        return False
    if weapon.bursts or strike.area or weapon.seizes or weapon.effect is not None:
        return False
    return strike.margin < 0 or (strike.defended and strike.defense.kind == DODGE)


_PHRASES: Final = {"stray": "It may hit {other}."}


class IntoCloseCombat(Rule):
    id = "core.striking-into-close-combat"
    summary = "An attack from outside on one who is in close combat is -2."
    source = "B392"

    @override
    def prepare(self, fight: Fight) -> None:
        self.idle = len(fight.fighters) < 3

    @override
    def attack_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        other = _in_close_combat_with(fight, strike)
        if other is None or strike.weapon.wide or at_the_ground(strike):
            return
        if other.side == strike.attacker.side:
            roll.margin_needed += 1  # A bot minds the risk to its friend.
        # One who stands in the line of fire is counted there, at -4.
        shot = strike.weapon.ranged and strike.yards >= 2 and other.posture == STANDING
        if not (shot and fight.field.in_line(strike.attacker, strike.target, other, _BODY_RADIUS)):
            roll.add(-2, "into close combat")


class WrongTarget(Rule):
    id = "core.wrong-target"
    summary = (
        "A shot that misses or is dodged attacks each who stands in its line, at no better than 9. "
        "So does a blow into a close combat attack the other fighter."
    )
    source = "B389, B392"
    phrases = _PHRASES

    @override
    def prepare(self, fight: Fight) -> None:
        self.idle = len(fight.fighters) < 3

    @override
    def attack_ended(self, fight: Fight, strike: Strike) -> None:
        if not _goes_past(strike):
            return
        other = _in_close_combat_with(fight, strike)
        if other is None and not strike.weapon.ranged:
            return
        bystanders: list[Fighter] = []
        if strike.weapon.ranged:
            bystanders = _in_line_of_fire(fight, strike, strike.yards if strike.defended else 0)
        if other is not None and other not in bystanders:
            nearer = [
                each
                for each in bystanders
                if fight.field.yards(strike.attacker, each) < strike.yards
            ]
            bystanders.insert(len(nearer), other)
        stray = _stray(fight, strike, bystanders)
        if stray is not None:
            attack.land(fight, stray)


def _as_cover(fighter: Fighter) -> i64:
    """Return the part of a body's HP that counts as DR for whoever is behind it."""
    sheet = fighter.character
    if sheet.trait("Injury Tolerance (Homogenous)") or sheet.trait("Injury Tolerance (Diffuse)"):
        return fighter.max_hp // 4
    return fighter.max_hp // 2 if sheet.trait("Injury Tolerance (Unliving)") else fighter.max_hp


def _drills(weapon: Weapon) -> bool:
    return weapon.ranged and is_pointed(weapon) and not weapon.wide and not weapon.bursts


class Overpenetration(Rule):
    id = "core.overpenetration"
    summary = (
        "A missile or tight beam that beats its victim's HP, and DR on both sides, may hit one who "
        "stands behind. The Unliving count half their HP, and the Homogenous a quarter."
    )
    source = "B408"
    phrases = {"passes-through": "The shot goes clean through {actor}.", **_PHRASES}

    @override
    def prepare(self, fight: Fight) -> None:
        self.bulk = vec[i64]([_as_cover(each) for each in fight.profiles])
        drills = any(_drills(weapon) for each in fight.profiles for weapon in each.weapons)
        self.idle = len(fight.fighters) < 3 or not drills

    @override
    def wounded(self, fight: Fight, wound: Wound) -> None:
        strike, victim = wound.strike, wound.victim
        if strike is None or wound.weapon is not strike.weapon or not _drills(wound.weapon):
            return
        way_out = self.bulk[victim.profile] + wound.part.dr[wound.type]
        if wound.penetrating <= divided(way_out, wound.divisor):
            return
        behind = _in_line_of_fire(fight, strike, strike.yards + 1)
        if behind:
            fight.tell("passes-through", victim)
        stray = _stray(fight, strike, behind)
        if stray is not None:
            part = fight.hooks.random_part.random_part(fight, stray.target, stray.attacker)
            second = Wound(stray.target, part, wound.weapon, stray)
            second.notes = ["through a body"] if fight.listening else None
            second.dice = wound.dice
            second.adds = wound.adds
            second.rolled = wound.rolled
            second.basic = wound.basic
            second.cover = injury.floor(float(wound.dr) * wound.divisor) + way_out
            injury.inflict(fight, second)
