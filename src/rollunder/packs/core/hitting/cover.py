"""Things and people in the line of fire."""

from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.dice.totals import chances
from rollunder.engine.actions.options import Option, Style
from rollunder.engine.field.cover import Shelter
from rollunder.engine.resolve import attack
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.resolve.wound import Wound
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import (
    CRAWLING,
    FOOT,
    GROIN,
    LEG,
    STANDING,
    VITALS,
)
from rollunder.engine.state.part import Part
from rollunder.engine.state.spot import Spot
from rollunder.engine.worth.appraisal import Appraisal
from rollunder.engine.worth.scale import UNWISE
from rollunder.packs.core.hitting.ranged import at_the_ground

_FOR_COVER: Final = "cover"

# How much of a location is behind cover.
_SHOWING: Final = 0
_HALF_HIDDEN: Final = 1
_HIDDEN: Final = 2


def _exposure(fighter: Fighter, shelter: Shelter, part: Part) -> i64:
    """Return how much of a part is hidden, of one who shows only what it takes to fight."""
    if part.kind in (GROIN, LEG, FOOT):
        return _HIDDEN
    leans_out = fighter.weapon.hands == 2 or (shelter.low and fighter.posture == STANDING)
    if part.kind <= VITALS:
        return _HALF_HIDDEN if leans_out else _HIDDEN
    return _HIDDEN if part.limb and part.left and not leans_out else _SHOWING


def _handicap(strike: Strike, shelter: Shelter) -> i64:
    """Return the skill that a bot reckons it is worth to have a shot's damage cut by cover."""
    weapon = strike.weapon
    damage = (3.5 * float(weapon.dice) + float(weapon.adds)) * weapon.times
    lost = float(shelter.dr) / weapon.divisor / max(1.0, damage)
    return 20 if lost >= 1.0 else i64(6.0 * lost)


class _WhatShows(Style):
    """A shot at a random location, as a style so that a bot can weigh it."""

    def __init__(self, rule: "PartialCover") -> None:
        super().__init__("At whatever shows", key="at-whatever-shows")
        self.rule = rule

    @override
    def allowed(self, fight: Fight, strike: Strike) -> bool:
        shelter, torso = self.rule.shelter(fight, strike), strike.target.torso
        if shelter is None or strike.at_random or strike.part is not torso:
            return False
        harms = strike.weapon.harms and not strike.area
        return harms and _exposure(strike.target, shelter, torso) == _HIDDEN

    @override
    def worth(self, view: Appraisal, strike: Strike) -> float:
        fight, foe, prospect = view.fight, strike.target, view.prospect
        shelter = self.rule.shelter(fight, strike)
        if shelter is None or not self.allowed(fight, strike):
            return UNWISE
        dice: int = foe.character.body.dice
        odds, total, harm = chances(dice), dice, 0.0
        for part in foe.parts:
            for _slot in range(part.slots):
                if _exposure(foe, shelter, part) == _SHOWING:
                    harm += odds.get(total, 0.0) * prospect.harms[part.index]
                total += 1
        strike.at_random = True
        level = attack.attack_roll(fight, strike, False).level
        strike.at_random = False
        return prospect.burst(harm, strike.shots, level, prospect.guard)


class PartialCover(Rule):
    id = "core.cover"
    summary = (
        "Behind cover, a part that half shows is -2 to hit, and a hidden one is -2 and has the "
        "cover's DR. A random location takes no penalty, but may strike the cover."
    )
    source = "B407"

    @override
    def prepare(self, fight: Fight) -> None:
        self.idle = not fight.field.has_cover
        self.what_shows = _WhatShows(self)

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [self.what_shows]

    @override
    def attack_declared(self, fight: Fight, strike: Strike) -> None:
        if strike.style is self.what_shows:
            strike.at_random = True

    def shelter(self, fight: Fight, strike: Strike) -> Shelter | None:
        if not strike.weapon.ranged or at_the_ground(strike):
            return None
        return fight.field.shelter(strike.target, strike.attacker)

    @override
    def ranged_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        shelter = self.shelter(fight, strike)
        if shelter is not None and not strike.at_random:
            exposure = _exposure(strike.target, shelter, strike.part)
            if exposure != _SHOWING:
                roll.add(-2, "through cover" if exposure == _HIDDEN else "cover")
            # A bot that is only asking how good its shot is has other places than this to aim at.
            if exposure == _HIDDEN and strike.maneuver is not fight.menu.nothing:
                roll.margin_needed += _handicap(strike, shelter)

    @override
    def attack_landing(self, fight: Fight, strike: Strike) -> None:
        shelter = self.shelter(fight, strike) if strike.at_random else None
        if shelter is not None and _exposure(strike.target, shelter, strike.part) == _HALF_HIDDEN:
            strike.screened = fight.dice(strike.attacker, _FOR_COVER, 1) > 3

    @override
    def armor_modifier(self, fight: Fight, wound: Wound) -> None:
        strike = wound.strike
        shelter = None if strike is None else self.shelter(fight, strike)
        if strike is not None and shelter is not None and self.stops(strike, shelter, wound.part):
            wound.dr += shelter.dr
            wound.note(shelter.name)

    def stops(self, strike: Strike, shelter: Shelter, part: Part) -> bool:
        """Say whether a hit on a part has to get through the cover."""
        return strike.screened or _exposure(strike.target, shelter, part) == _HIDDEN

    def against_burst(self, fight: Fight, wound: Wound, centre: Spot) -> None:
        """Give a wound from a blast or a fragment the DR of any cover that it must get through."""
        victim = wound.victim
        shelter = fight.field.shelter(victim, centre)
        if shelter is not None:
            hidden = not wound.area and _exposure(victim, shelter, wound.part) == _HIDDEN
            if hidden or victim.posture >= CRAWLING:
                wound.cover = shelter.dr
                wound.note(shelter.name)


class FiguresInTheWay(Rule):
    id = "core.figures-in-the-way"
    summary = "Each standing figure between shooter and target is -4 to hit."
    source = "B389"

    @override
    def ranged_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        attacker, target = strike.attacker, strike.target
        if (
            strike.yards < 2
            or abs(fight.field.rise(attacker, target)) >= 2.0
            or attacker.z != target.z
        ):
            return
        for _figure in range(fight.field.figures_between(attacker, target, attacker)):
            roll.add(-4, "a figure in the way")
