"""Fighting a foe who stands higher."""

from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import ARM, FOOT, LEG, NECK, TORSO
from rollunder.engine.state.part import Part
from rollunder.packs.core.mounts.riding import anyone_rides

MOST_FEET: Final = 6
_SADDLE: Final = 36
_LABEL: Final = "difference in height"


def _feet(inches: i64, reach: i64) -> i64:
    """Return the row of the table: whole feet, rounded up, after a long weapon's help."""
    left = (inches if inches > 0 else -inches) - (36 * (reach - 1) if reach > 1 else 0)
    feet = (left + 11) // 12 if left > 0 else 0
    return feet if inches > 0 else -feet


def _seat(fight: Fight, one: Fighter, other: Fighter) -> i64:
    """Return the inches by which a saddle lifts one fighter over another, who is no mount."""
    field = fight.field
    if fight.unplayed or field.rider_of(other) is not None:
        return 0
    return _SADDLE * (i64(field.mount_of(one) is not None) - i64(field.mount_of(other) is not None))


class HighGround(Rule):
    id = "core.high-ground"
    summary = (
        "From 2 feet apart in height, heads and legs are easier or harder to hit; from 3, as in "
        "the saddle, the upper fighter defends better and the lower worse."
    )
    source = "B402-403"

    @override
    def prepare(self, fight: Fight) -> None:
        place = fight.encounter.map
        rides = anyone_rides(fight)
        self.idle = (place is None or not place.raised) and not rides

    def footing(self, fight: Fight, strike: Strike) -> i64:
        """Return the inches by which the attacker's feet are higher."""
        attacker, target, field = strike.attacker, strike.target, fight.field
        if fight.unplayed or attacker.aloft + target.aloft > 0:
            return 0
        return i64((field.ground(attacker) - field.ground(target)) * 36.0)

    def stature(self, fight: Fight, strike: Strike) -> i64:
        """Return the inches by which the attacker counts as taller."""
        return 0

    def is_bridged(self, fight: Fight, strike: Strike) -> bool:
        return False

    def difference(self, fight: Fight, strike: Strike) -> i64:
        """Return the feet by which the attacker is above its target: 7 or -7 is out of reach."""
        weapon = strike.weapon
        if weapon.ranged:
            return 0
        footing = self.footing(fight, strike) + _seat(fight, strike.attacker, strike.target)
        feet = _feet(footing + self.stature(fight, strike), weapon.farthest)
        if feet == 0 or self.is_bridged(fight, strike):
            return 0
        ledge = _feet(footing, weapon.farthest)
        if min(feet, ledge) > MOST_FEET or max(feet, ledge) < -MOST_FEET:
            return MOST_FEET + 1 if feet > 0 else -MOST_FEET - 1
        if not weapon.harms or strike.area:
            return 0
        return max(-MOST_FEET, min(MOST_FEET, feet))

    def _towers(self, fight: Fight, strike: Strike) -> bool:
        return self.stature(fight, strike) > 0 and strike.attacker.sm > strike.target.sm

    @override
    def bars_part(self, fight: Fight, strike: Strike, part: Part) -> bool:
        feet, kind = self.difference(fight, strike), part.kind
        low = kind in (LEG, FOOT)
        if feet > MOST_FEET or feet < -MOST_FEET:
            return True
        if feet < 0:
            return not low if feet == -MOST_FEET else feet == -5 and part.head
        if feet < 4 or (strike.weapon.kick and self._towers(fight, strike)):
            return False
        if feet < MOST_FEET:
            return low
        return not (part.head or (kind in (NECK, ARM, TORSO) and self._towers(fight, strike)))

    @override
    def melee_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        part = strike.part
        low = part.kind in (LEG, FOOT)
        if strike.at_random or not (low or part.head or part.kind == NECK):
            return
        feet = self.difference(fight, strike)
        if -MOST_FEET < feet < -1:
            roll.add(2 if low else -2 if part.head else 0, _LABEL)
        elif 1 < feet < MOST_FEET and not (strike.weapon.kick and self._towers(fight, strike)):
            roll.add(-2 if low else 1, _LABEL)

    @override
    def defense_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        feet = self.difference(fight, strike)
        if feet > 2:
            roll.add(-min(3, feet - 2), "attacked from above")
        elif feet < -2:
            roll.add(min(3, -feet - 2), "attacked from below")
