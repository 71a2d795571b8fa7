"""Range, height, size and rate of fire."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.options import Style
from rollunder.engine.field.plane import whole
from rollunder.engine.resolve import injury
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.resolve.wound import Wound
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.kinds import (
    CRAWLING,
    FOOT,
    GROIN,
    LEG,
)
from rollunder.engine.state.part import Part
from rollunder.engine.state.weapon import Weapon
from rollunder.model import scale
from rollunder.packs.core.hitting.arms import anyone_shoots

_TABULATED: Final = 100
RUNNING: Final = 10
"""Yards a second. A slower target's speed is ignored (B373)."""


_STEPS: Final = vec[float]([scale.yards_at(step) for step in range(120)])
"""The yards of each line of the table, to further than any integer."""


def _counted_steps(yards: i64) -> i64:
    step: i64 = 0
    while _STEPS[step] < float(yards):
        step += 1
    return step


_NEAR: Final = vec[i64]([_counted_steps(yards) for yards in range(_TABULATED + 1)])


def table_penalty(yards: i64) -> i64:
    """Return the Size and Speed/Range Table's penalty for a distance."""
    if 0 <= yards <= _TABULATED:
        return -_NEAR[yards]
    return -_counted_steps(yards)


class Broadside(Style):
    """An attack on the ground where a foe stands, for which the foe's size does not count."""

    def __init__(self, key: str, label: str) -> None:
        super().__init__(label, key=key)


def at_the_ground(strike: Strike) -> bool:
    """Say whether a shot is at a place, so that the target's size, posture and cover are moot."""
    weapon = strike.weapon
    return (weapon.wide and weapon.special.area > 0) or isinstance(strike.style, Broadside)


class RangeTable(Rule):
    id = "core.range"
    summary = (
        "Range, plus a fast target's speed, is -1 at 3 yards, -6 at 20, and -6 more per tenfold."
    )
    source = "B550"

    @override
    def range_penalty(self, yards: i64) -> i64:
        return table_penalty(yards)

    @override
    def ranged_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        speed = strike.target.moved
        if speed > RUNNING and not at_the_ground(strike):
            roll.add(self.range_penalty(strike.yards + speed), "range and speed")
        else:
            roll.add(self.range_penalty(strike.yards), "range")


class TargetSize(Rule):
    id = "core.target-size"
    summary = "A ranged attack adds the target's Size Modifier."
    source = "B372"

    @override
    def prepare(self, fight: Fight) -> None:
        self.idle = all(fighter.sm == 0 for fighter in fight.profiles)

    @override
    def ranged_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        if not at_the_ground(strike):
            roll.add(strike.target.sm, "size")


class UpAndDown(Rule):
    id = "core.shooting-up-and-down"
    summary = (
        "Each yard up adds a yard of range, and each two down take one off, to half. A beam takes "
        "the straight line."
    )
    source = "B407"

    @override
    def ranged_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        field, across = fight.field, strike.yards
        rise = field.rise(strike.attacker, strike.target)
        if rise == 0.0:
            return
        if field.hexed and across == field.yards(strike.attacker, strike.target):
            across = min(across, field.yards_to(strike.attacker, strike.target))  # Under a cliff.
        yards = field.slant(across, rise)
        if not strike.weapon.beam:
            if rise > 0.0:
                yards = across + whole(rise)
            else:
                yards = max((yards + 1) // 2, across - whole(-rise) // 2)
        table = fight.hooks.range_penalty
        change = table.range_penalty(yards) - table.range_penalty(strike.yards)
        roll.add(change, "shooting up" if rise > 0.0 else "shooting down")


class ProneTargets(Rule):
    id = "core.prone-targets"
    summary = (
        "The groin, legs and feet of one who lies or crawls cannot be shot, but from above or from "
        "within the shooter's own height."
    )
    source = "B551"

    @override
    def prepare(self, fight: Fight) -> None:
        self.heights = vec[i64]([whole(scale.yards_at(each.sm)) for each in fight.profiles])
        self.idle = not anyone_shoots(fight)

    @override
    def bars_part(self, fight: Fight, strike: Strike, part: Part) -> bool:
        attacker, target = strike.attacker, strike.target
        if (
            target.posture < CRAWLING
            or not strike.weapon.ranged
            or fight.field.rise(target, attacker) > 0.0
        ):
            return False
        return part.kind in (GROIN, LEG, FOOT) and strike.yards > self.heights[attacker.profile]

    @override
    def attack_landing(self, fight: Fight, strike: Strike) -> None:
        if strike.at_random and self.bars_part(fight, strike, strike.part):
            strike.part = strike.target.torso


class RapidFire(Rule):
    id = "core.rapid-fire"
    summary = "From 5 shots up, a bonus to hit; one more hit for each full Rcl of margin."
    source = "B373"

    @override
    def burst_bonus(self, weapon: Weapon, shots: i64) -> i64:
        count = shots * weapon.pellets
        if count <= 16:
            return max(0, count - 1) // 4
        bonus: i64 = 4
        least: i64 = 25
        while count >= least:
            bonus += 1
            least *= 2
        return bonus

    @override
    def burst_hits(self, weapon: Weapon, shots: i64, margin: i64) -> i64:
        return min(1 + injury.floor(float(margin) / weapon.rcl), shots * weapon.pellets)

    @override
    def ranged_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        roll.add(self.burst_bonus(strike.weapon, strike.shots), "rapid fire")


class HalfDamage(Rule):
    id = "core.half-damage"
    summary = "From a weapon's first range figure on, its damage is halved."
    source = "B378"

    @override
    def damage_modifier(self, fight: Fight, wound: Wound) -> None:
        strike, half = wound.strike, wound.weapon.half_range
        if half > 0 and strike is not None and strike.yards >= half:
            wound.scale *= 0.5
            wound.note("half damage at this range")
