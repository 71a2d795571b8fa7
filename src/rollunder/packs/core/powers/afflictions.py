"""Attacks that inflict a condition."""

from typing import Final, final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.dice.success import chance
from rollunder.engine.actions import turns
from rollunder.engine.actions.options import Defense
from rollunder.engine.resolve import purposes
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.resolve.wound import Wound
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state import status
from rollunder.engine.state.effects import ATTACKS, DEFENSES, DX_AND_IQ_CHECKS, Effect
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import (
    BURNING,
    HT,
    MORTALLY_WOUNDED,
    NONE,
    TOXIC,
    UNCONSCIOUS,
    WILL,
)
from rollunder.engine.state.sight import Dazzled
from rollunder.engine.state.weapon import HitEffect, Weapon
from rollunder.engine.worth.scale import either
from rollunder.packs.core.bodies.traits import Hardiness
from rollunder.packs.core.bodies.vulnerability import immune_to_poison
from rollunder.packs.core.hitting.arms import special_weapons

_PENALTIES: Final[dict[str, int]] = {
    "tipsy": 1, "drunk": 2, "nauseated": 2, "coughing": 3, "euphoria": 3,
    "hallucinating": 5, "retching": 5,
    "moderate-pain": 2, "severe-pain": 4, "terrible-pain": 6,
}  # fmt: skip
"""To DX and IQ (B428-429). Every other condition but stun and blindness ends a fighter's fight."""
BRIEF: Final = 30
"""Seconds. One who is helpless for longer is out of the fight until it ends."""
_MINUTE: Final = 60
_KNOCKOUTS: Final = ("sleep", "unconsciousness", "coma")
_HEARTLESS: Final = ("No Vitals", "Homogenous", "Diffuse")


def _is_venom(weapon: Weapon) -> bool:
    """A roll at a set modifier is against venom, unless the blow burns or shocks."""
    return weapon.type == TOXIC or (weapon.special.resist is not None and weapon.type != BURNING)


def _has_no_heart(victim: Fighter) -> bool:
    return any(victim.character.trait(f"Injury Tolerance ({kind})") for kind in _HEARTLESS)


def penalty_of(condition: str, victim: Fighter) -> i64:
    sheet = victim.character
    penalty = _PENALTIES.get(condition, 0)
    if condition == "agony" and sheet.trait("High Pain Threshold"):
        return 3
    if condition.endswith("pain"):
        if sheet.trait("High Pain Threshold"):
            return penalty // 2
        if sheet.trait("Low Pain Threshold"):
            return penalty * 2
    return penalty


def revive(fight: Fight, fighter: Fighter) -> None:
    """Put one who lay helpless back into the fight, clear of whoever now stands there."""
    status.bring_back(fight, fighter)
    fight.field.put(fighter, fight.field.nearest_free(fighter, fighter.here()))
    turns.look_round(fight)
    fight.tell("wakes", fighter)


@final
class _Helpless(Effect):
    """At level 2 it has taken its victim out of the fight. Either leaves it stunned (B35)."""

    @override
    def time_up(self, fight: Fight, fighter: Fighter) -> None:
        if self.level(fighter) == 2 and fighter.state == UNCONSCIOUS and fighter.hp > 0:
            revive(fight, fighter)
        super().time_up(fight, fighter)
        if fighter.fighting:
            status.stun(fight, fighter)


def _hinder(
    fight: Fight, effect: Effect, victim: Fighter, level: i64, seconds: i64, source: Fighter | None
) -> None:
    """Put a penalty on. The worse of two counts, until the later ends."""
    left = effect.seconds_left(fight, victim)
    endless = effect.level(victim) != 0 and left == 0
    level = min(level, effect.level(victim))
    effect.put_on(fight, victim, level, 0 if endless else max(seconds, left - 1), source)


class Afflictions(Rule):
    id = "core.affliction"
    summary = (
        "An affliction that hits calls for HT plus DR, and a side effect for HT-1 per 2 "
        "penetrating damage; failure stuns, or hinders or fells for a minute a point."
    )
    source = "B35, B109, B428-429"
    specials = ("affliction", "lasts", "per_point", "resist_with", "resist_per")
    needs = ("core.stun",)
    phrases = {"afflicted": "{actor} is afflicted: {what}.", "immune": "{actor} is immune."}

    @override
    def prepare(self, fight: Fight) -> None:
        weapons = [each for each in special_weapons(fight) if each.special.affliction]
        self.idle = not weapons
        if weapons or any(each.lasting.effects for each in fight.fighters):
            self.hindered = Effect(fight, "afflicted", ATTACKS | DX_AND_IQ_CHECKS, "afflicted")
            self.nauseated = Effect(fight, "nauseated", DEFENSES)
            self.dazzled = Dazzled(fight, "blindness")
            self.helpless = _Helpless(fight, "helplessness")
            self.helpless.outlasts = False
            self.hardiness = fight.find(Hardiness)
        for weapon in weapons:
            if not weapon.harms:
                weapon.effect = _Afflict(self)

    def resistance(
        self, fight: Fight, weapon: Weapon, victim: Fighter, penetrating: i64, yards: i64
    ) -> Roll | None:
        """Return the unthrown roll to resist, or None if the victim needs none."""
        stated, condition = weapon.special.resist, weapon.special.affliction
        if condition == "heart-attack" and _has_no_heart(victim):
            return None
        attribute: i64 = WILL if weapon.special.resist_with == "will" else HT
        venom = weapon.harms and attribute == HT and _is_venom(weapon)
        if venom and immune_to_poison(fight, victim):
            return None
        roll = fight.check(
            victim,
            purposes.RESISTING_POISON if venom else purposes.RESISTING_AN_AFFLICTION,
            attribute,
        )
        if stated is not None:
            roll.add(stated, weapon.item.name)
        elif weapon.harms:
            roll.add(-(penetrating // weapon.special.resist_per), "damage")
        if not weapon.harms:
            roll.add(victim.torso.dr[TOXIC], "DR")
            roll.add(3 if 0 < weapon.half_range <= yards else 0, "long range")
        if self.hardiness is not None and condition in _KNOCKOUTS:
            roll.add(self.hardiness.hard_to_subdue[victim.index], "Hard to Subdue")
        return roll

    def risk(
        self, fight: Fight, weapon: Weapon, victim: Fighter, penetrating: i64, yards: i64 = 0
    ) -> float:
        """Return the chance that the victim fails to resist."""
        roll = self.resistance(fight, weapon, victim, penetrating, yards)
        return 0.0 if roll is None else 1.0 - chance(roll.level)

    def severity(self, condition: str, victim: Fighter) -> float:
        """Return what a condition would add to the victim's woes, as a share of felling it."""
        if condition == "stun":
            return 0.0 if victim.stunned or victim.frenzied or not victim.feels_wounds else 0.3
        if condition == "blindness":
            return 0.0 if victim.blinded else 0.7
        penalty = penalty_of(condition, victim)
        if penalty == 0:
            return 0.0 if self.helpless.level(victim) > 0 else 1.0
        return min(0.7, 0.1 * float(max(0, penalty + self.hindered.level(victim))))

    def attempt(
        self, fight: Fight, strike: Strike | None, weapon: Weapon, victim: Fighter, penetrating: i64
    ) -> None:
        source = None if strike is None else strike.attacker
        yards = 0 if strike is None else strike.yards
        roll = self.resistance(fight, weapon, victim, penetrating, yards)
        if roll is None:
            fight.tell("immune", victim)
            return
        if fight.throw(roll).succeeded:
            return
        special = weapon.special
        condition = special.affliction
        seconds: i64 = special.lasts or -roll.margin * (special.per_point or _MINUTE)
        if condition == "stun" and (special.lasts or special.per_point):
            status.stun(fight, victim, NONE, seconds - 1)
            return
        if condition == "stun":
            status.stun(fight, victim, roll.attribute, 0, special.resist or 0)
            return
        fight.tell("afflicted", victim, what=condition.replace("-", " "))
        penalty = penalty_of(condition, victim)
        if condition == "blindness":
            self.dazzled.strike(fight, victim, seconds)
        elif penalty > 0:
            _hinder(fight, self.hindered, victim, -penalty, seconds, source)
            if condition == "nauseated":
                _hinder(fight, self.nauseated, victim, -1, seconds, source)
        elif condition in ("heart-attack", "coma"):
            status.put_out(fight, victim, UNCONSCIOUS if condition == "coma" else MORTALLY_WOUNDED)
        else:
            self.helpless.put_on(fight, victim, 1 if seconds < BRIEF else 2, seconds)
            if seconds >= BRIEF:
                status.put_out(fight, victim, UNCONSCIOUS)

    @override
    def turn_started(self, fight: Fight, fighter: Fighter) -> None:
        if self.helpless.level(fighter) == 1:
            fighter.lost_turns = max(1, fighter.lost_turns)

    @override
    def bars_defense(self, fight: Fight, strike: Strike, defense: Defense) -> bool:
        return self.helpless.level(strike.target) == 1

    @override
    def wound_worth(self, fight: Fight, wound: Wound, worth: float) -> float:
        weapon, victim = wound.weapon, wound.victim
        if not weapon.special.affliction or wound.penetrating == 0:
            return worth
        risk = self.risk(fight, weapon, victim, wound.penetrating)
        return either(worth, risk * self.severity(weapon.special.affliction, victim))

    @override
    def weapon_worth(self, fight: Fight, fighter: Fighter, weapon: Weapon) -> float:
        condition = "" if weapon.harms else weapon.special.affliction
        return 0.0 if condition and self.severity(condition, fighter.target) == 0.0 else 1.0

    @override
    def wounded(self, fight: Fight, wound: Wound) -> None:
        if wound.weapon.special.affliction and wound.penetrating > 0 and wound.victim.fighting:
            self.attempt(fight, wound.strike, wound.weapon, wound.victim, wound.penetrating)


class _Afflict(HitEffect):
    def __init__(self, rule: Afflictions) -> None:
        self.rule = rule

    @override
    def land(self, fight: Fight, strike: Strike) -> None:
        self.rule.attempt(fight, strike, strike.weapon, strike.target, 0)

    @override
    def worth(self, fight: Fight, strike: Strike) -> float:
        severity = self.rule.severity(strike.weapon.special.affliction, strike.target)
        return severity * self.rule.risk(fight, strike.weapon, strike.target, 0, strike.yards)

    @override
    def disables(self, fight: Fight, strike: Strike) -> float:
        condition, victim = strike.weapon.special.affliction, strike.target
        if penalty_of(condition, victim) > 0 or (condition == "stun" and not victim.feels_wounds):
            return 0.0
        return self.rule.risk(fight, strike.weapon, victim, 0, strike.yards)
