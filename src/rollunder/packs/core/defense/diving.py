"""Diving out from under what cannot be dodged in place."""

from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.options import Defense, Option
from rollunder.engine.field import movement
from rollunder.engine.field.path import Path
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import (
    DODGE,
    LYING,
    NONE,
)
from rollunder.engine.state.spot import Spot
from rollunder.packs.core.defense.defenses import Dodging
from rollunder.packs.core.defense.retreat import drop_bonus
from rollunder.packs.core.hitting.ranged import Broadside

DIVE: Final = "dive for cover"
_GOING_DOWN: Final = 0.1
"""What it costs a bot to end on the ground, unless it can shoot from there."""
_SLANTS: Final = [(1.0, 0.0), (0.6, 0.8), (0.6, -0.8), (0.0, 1.0), (0.0, -1.0)]
"""Ways to dive from a blast, as (away, to the left)."""


class Overwhelming(Rule):
    """A rule under which some attacks allow no defense but a dive."""

    def yards_to_clear(self, fight: Fight, strike: Strike) -> i64:
        """Return how far the target must dive, or 0 if it may defend as usual."""
        raise NotImplementedError

    def dive_worth(self, fight: Fight, strike: Strike, saved: float) -> float:
        """Return the harm that a dive averts, given what it would if it avoided the whole hit."""
        return saved


class Blanketing(Overwhelming):
    """It offers a style that covers the target's whole hex."""

    style: Broadside

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [self.style]

    @override
    def yards_to_clear(self, fight: Fight, strike: Strike) -> i64:
        return 1 if strike.style is self.style else 0

    @override
    def attack_declared(self, fight: Fight, strike: Strike) -> None:
        if strike.style is self.style:
            strike.area = True
            strike.at_random = False


def _away_from(fight: Fight, fighter: Fighter, centre: Spot) -> Path:
    """Return a step away from a point, or one that ends behind cover from it."""
    step = float(movement.step_allowance(fight, fighter))
    away = fight.field.away_from(fighter, centre, step)
    for ahead, left in _SLANTS:
        path = fight.field.veered(away, ahead, left)
        if fight.field.shelter(path.at(step), centre) is not None:
            return path
    return away


class _Dive(Dodging):
    def __init__(self, threats: list[Overwhelming]) -> None:
        super().__init__("dive-for-cover", "Dive for cover", DODGE)
        self.threats = threats
        self.evades = False

    def yards(self, fight: Fight, strike: Strike) -> i64:
        most: i64 = 0
        for threat in self.threats:
            most = max(most, threat.yards_to_clear(fight, strike))
        return most

    @override
    def base(self, fight: Fight, strike: Strike) -> i64:
        target, yards = strike.target, self.yards(fight, strike)
        if yards == 0 or target.stunned or not target.maneuver.evades:
            return NONE
        return NONE if movement.step_allowance(fight, target) < yards else target.dodge

    @override
    def worth(self, fight: Fight, strike: Strike, saved: float) -> float:
        target = strike.target
        for threat in self.threats:
            saved = threat.dive_worth(fight, strike, saved)
        if target.posture == LYING or target.aloft > 0:
            return saved
        return saved - _GOING_DOWN * (0.2 if target.weapon.firearm or target.weapon.beam else 1.0)

    @override
    def resolve(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        super().resolve(fight, strike, roll)
        target, centre = strike.target, strike.point
        if roll.succeeded:
            fight.tell("dive", target)
            if centre is None or strike.weapon.special.cone > 0:
                yards = float(self.yards(fight, strike))
                path = fight.field.out_of_the_way(target, strike.attacker, yards)
            else:
                path = _away_from(fight, target, centre)
            movement.follow(fight, path)
        if target.aloft == 0:
            status.set_posture(fight, target, LYING)


class DivingForCover(Rule):
    id = "core.diving"
    formerly = ("size.diving",)
    summary = (
        "Against a blast, an area, a cone or a blow too big to dodge in place: Dodge at +3, a step "
        "away, and prone."
    )
    source = "B377, B413"
    phrases = {"dive": "{actor} dives away."}

    def _threats(self, fight: Fight) -> list[Overwhelming]:
        return [each for each in fight.rules if isinstance(each, Overwhelming) and not each.idle]

    @override
    def prepare(self, fight: Fight) -> None:
        self.dive = _Dive(self._threats(fight))
        self.bonus = drop_bonus(fight)
        self.idle = not self.dive.threats

    @override
    def offer(self, fight: Fight) -> list[Option]:
        # By now the rules that are prepared after this one know whether they are idle.
        self.dive.threats = self._threats(fight)
        return [self.dive] if self.dive.threats else []

    @override
    def bars_defense(self, fight: Fight, strike: Strike, defense: Defense) -> bool:
        return defense is not self.dive and self.dive.yards(fight, strike) > 0

    @override
    def defense_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        if strike.defense is self.dive:
            roll.add(self.bonus, DIVE)
