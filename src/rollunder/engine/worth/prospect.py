"""What one weapon can hope to do to one kind of foe, worked out once with the rules in force."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rollunder.dice.success import chance
from rollunder.engine.actions import legality
from rollunder.engine.actions.options import Style
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.state.kinds import ARM, FRONT, HAND, NECK, NONE
from rollunder.engine.worth import wounds
from rollunder.engine.worth.scale import (
    CALLED_SKILL,
    CUNNING,
    FAIR_SKILL,
    INSTINCT,
    WITLESS,
    discount,
    to_hit,
    to_land,
)

if TYPE_CHECKING:
    from rollunder.engine.state.fight import Fight
    from rollunder.engine.state.fighter import Fighter
    from rollunder.engine.state.part import Part
    from rollunder.engine.state.weapon import Weapon

_LEVELS: Final = 36
_GUARDS: Final = 22
"""The skills and the defenses that are told apart."""
_ONLY_WAY: Final = 12.0
"""A location that is worth this many times the easiest is tried at any fair skill."""
STYLES: Final = 1024
"""More than any number of styles."""
_SLOW: Final = 3.0
"""Seconds."""
_SURE_GUARD: Final = 15
"""Nobody telegraphs a blow into such a defense, unless it would be hopeless otherwise."""
_EASY: Final = -2
"""The worst penalty that instinct takes for a location, but for the throat."""


def likely_hits(fight: Fight, weapon: Weapon, shots: i64, level: i64) -> float:
    """Return roughly how many hits a successful attack at a level scores."""
    if shots * weapon.pellets <= 1:
        return 1.0
    margin = (level - 5) // 2 if level <= 14 else level - 10
    return float(fight.hooks.burst_hits.burst_hits(weapon, shots, max(0, margin)))


@final
class Opening:
    """A location worth aiming at."""

    def __init__(self, part: Part, worth: float) -> None:
        self.index: i64 = part.index
        self.penalty: i64 = part.penalty
        self.limb: bool = part.limb
        self.sort: i64 = 0 if not part.limb else 1 if part.kind in (ARM, HAND) else 2
        """The trunk and head, an arm, or another limb. A crippled one leaves the other sorts."""
        self.worth = worth
        self.craft: i64 = INSTINCT if part.penalty >= _EASY or part.kind == NECK else CUNNING
        """The least that picks it."""
        self.least: i64 = CALLED_SKILL
        """The least skill at which it is picked."""


@final
class _Row:
    """The worth of an attack at one skill against each defense; under 0 until it is known."""

    def __init__(self) -> None:
        self.worths: Final = vec[float]([-1.0] * _GUARDS)
        self.plans = vec[i64]([0] * _GUARDS)
        """What gives each: see `Prospect.plan`."""


_BLANK: Final = _Row()


def _row(level: i64, craft: i64) -> i64:
    return craft * _LEVELS + max(0, min(_LEVELS - 1, level))


def _column(guard: i64) -> i64:
    if guard < NONE // 2:
        return 0
    return max(1, min(_GUARDS - 1, guard))


@final
class Prospect:
    """It is worked out on a twin of the fight that is never played: see `Matchups`."""

    def __init__(
        self,
        twin: Fight,
        attacker: Fighter,
        weapon: Weapon,
        victim: Fighter,
        adds: i64 = 0,
        divisor: float = 1.0,
        far: bool = False,
    ) -> None:
        self.twin: Final = twin
        self.attacker: Final = attacker
        self.weapon: Final = weapon
        self.victim: Final = victim
        self.guard: i64 = NONE
        """The defense that it usually meets. `Matchups` sets this, and the next."""
        self.cost = 0.0
        """What one attack with it is likely to do to its user."""
        self._rows: Final = vec[_Row]([_BLANK] * ((CUNNING + 1) * _LEVELS))
        burst = twin.hooks.burst_bonus.burst_bonus(weapon, weapon.rof) if weapon.ranged else 0
        self._point_blank: i64 = weapon.level + victim.sm + burst
        self._far: Prospect | None = None
        self._usual: Final = vec[float]([-1.0] * (CUNNING + 1))
        self._last_adds: i64 = 0
        self._last: Prospect | None = None
        self._variants: dict[int, Prospect] = {}
        strike = self.strike()
        if far:
            strike.yards = weapon.half_range
        self.harms: Final = vec[float]([0.0 for _ in victim.parts])
        """The worth of a hit, by location."""
        parts = [part for part in victim.parts if legality.may_target(twin, strike, part)]
        parts.sort(key=lambda part: (-int(part.penalty), part is not victim.torso))
        for part in parts:
            strike.part = part
            self.harms[part.index] = wounds.of_hit(twin, strike, adds, divisor)
        self.openings: Final = vec[Opening](self._worth_trying(parts))
        """Easiest first. Each is worth more than every easier one of its sort."""
        self.hopeful: bool = any(self.harms[part.index] > 0.0 for part in parts)
        strike.part = parts[0] if parts else victim.torso
        self.styles: Final = vec[Style]([e for e in twin.menu.numbered if e.allowed(twin, strike)])
        self.places = vec[i64]([list(twin.menu.numbered).index(each) for each in self.styles])
        """Where each is in any staging's `Menu.numbered`."""

    def strike(self) -> Strike:
        strike = Strike(self.twin, self.attacker, self.weapon, self.victim)
        strike.yards = self.weapon.nearest
        if self.weapon.ranged:
            strike.yards = max(strike.yards, min(10, self.weapon.half_range - 1))
        strike.arc = FRONT
        return strike

    def _worth_trying(self, parts: list[Part]) -> list[Opening]:
        found = [Opening(part, self.harms[part.index]) for part in parts]
        if not found:
            return found
        found[0].craft = WITLESS
        found[0].least = NONE
        kept, bars = [found[0]], [found[0].worth, 0.0, 0.0]
        for opening in sorted(found[1:], key=lambda each: (-int(each.penalty), -each.worth)):
            if opening.worth > 1.05 * max(bars[0], bars[opening.sort]):
                kept.append(opening)
                if opening.worth > _ONLY_WAY * found[0].worth:
                    opening.least = FAIR_SKILL
                bars[opening.sort] = opening.worth
        return kept

    def varied(self, adds: i64, divisor: float = 1.0, far: bool = False) -> Prospect:
        """Return the same with more damage, with a further armor divisor, or at half damage."""
        if adds == self._last_adds and divisor == 1.0 and self._last is not None and not far:
            return self._last
        key = int(adds) * 4096 + 2 * int(16.0 * divisor) + int(far)
        if key not in self._variants:
            twin = self.twin
            variant = Prospect(twin, self.attacker, self.weapon, self.victim, adds, divisor, far)
            variant.guard = self.guard
            variant.cost = self.cost
            self._variants[key] = variant
        if divisor == 1.0 and not far:
            self._last_adds, self._last = adds, self._variants[key]
        return self._variants[key]

    def at(self, yards: i64) -> Prospect:
        """Return the same at a range."""
        if not 0 < self.weapon.half_range <= yards:
            return self
        if self._far is None:
            self._far = self.varied(0, 1.0, True)
        return self._far

    def burst(self, worth: float, shots: i64, level: i64, guard: i64) -> float:
        """Return the worth of some shots at a level, given the worth of one hit."""
        hits = likely_hits(self.twin, self.weapon, shots, level)
        if hits <= 1.0:
            return worth * to_land(level, level, guard)
        if worth >= 1.0:
            return worth * to_land(level, level, guard - 1)
        through = 1.0 if guard < NONE // 2 else 1.0 - chance(guard - i64(hits) // 2)
        return to_hit(level) * through * (1.0 - math.pow(1.0 - worth, hits))

    def best(self, level: i64, guard: i64, craft: i64) -> float:
        """Return the worth of one attack at a skill, at the best location and in the best style."""
        row, column = _row(level, craft), _column(guard)
        worth = self._rows[row].worths[column]
        return worth if worth >= 0.0 else self._learn(row, column)

    def plan(self, level: i64, guard: i64, craft: i64) -> i64:
        """Say what gave a `best`: `STYLES` times the opening's place, plus the style's number."""
        return self._rows[_row(level, craft)].plans[_column(guard)]

    def _learn(self, place: i64, column: i64) -> float:
        if self._rows[place] is _BLANK:
            self._rows[place] = _Row()
        row, craft, level = self._rows[place], place // _LEVELS, place % _LEVELS
        guard: i64 = NONE if column == 0 else column
        row.worths[column] = 0.0
        for index in range(len(self.openings)):
            opening = self.openings[index]
            for number in range(len(self.styles) + 1 if opening.craft <= craft else 0):
                worth = self._worth(opening, number, level + opening.penalty, guard, craft)
                if worth > row.worths[column]:
                    row.worths[column] = worth
                    row.plans[column] = index * STYLES + number
        return row.worths[column]

    def _worth(self, opening: Opening, number: i64, level: i64, guard: i64, craft: i64) -> float:
        style = self.twin.menu.plain if number == 0 else self.styles[number - 1]
        styled = level + style.to_hit
        if styled < opening.least or styled < style.floor:
            return 0.0
        if number > 0 and (self.weapon.ranged or not suits(style, craft)):
            return 0.0
        return self.score(opening.worth, style, self.weapon.rof, level, styled, guard)

    def score(
        self, worth: float, style: Style, shots: i64, plain: i64, styled: i64, guard: i64
    ) -> float:
        """Return the worth of an attack, given a hit's and the skill without and with a style."""
        guard += style.to_defense
        if style.to_defense > 0 and guard >= _SURE_GUARD and plain >= FAIR_SKILL:
            return 0.0
        if self.weapon.ranged:
            return self.burst(worth, shots, styled, guard)
        return worth * to_land(styled, styled if style.toward_criticals else plain, guard)

    def shooting_level(self, yards: i64) -> i64:
        """Return the skill of an unaimed shot at a range, with none of the moment's modifiers."""
        level = self._point_blank + self.twin.hooks.range_penalty.range_penalty(yards)
        return level + self.weapon.bulk if yards == 0 else level

    def usual_rate(self, craft: i64) -> float:
        """Return the `rate` of a melee weapon at its own skill."""
        if self._usual[craft] < 0.0:
            self._usual[craft] = self.rate(self.weapon.level, craft, self.weapon.lag)
        return self._usual[craft]

    def rate(self, level: i64, craft: i64, lag: float) -> float:
        """Return its worth each second at a skill, over its whole cycle of loading and aiming."""
        weapon, guard = self.weapon, self.guard
        seconds = 1.0 + lag
        plain = max(0.0, self.best(level, guard, craft) - self.cost)
        if not weapon.ranged:
            return plain * float(self.attacker.attacks) / seconds
        aimed = level + weapon.acc + min(1, weapon.scope)
        settled = aimed + 2 + max(0, min(2, weapon.scope - 1))
        most = max(plain / seconds, self.best(aimed, guard, craft) / (seconds + 1.0))
        return max(most, self.best(settled, guard, craft) / (seconds + 3.0))


def lag_of(weapon: Weapon) -> float:
    """Return the seconds of loading that the next attack brings. Far off, they count for less."""
    item = weapon.item
    if weapon.lag == 0.0 or item.capacity <= weapon.rof:
        return weapon.lag
    loaded = max(1, item.loaded)
    if item.loaded <= 0 and not item.reload_each:
        loaded = item.capacity
    more = (loaded - 1) // weapon.rof
    # Nobody begins a very slow reload in mid-fight, so it does not spoil the shots before it.
    return weapon.lag if more == 0 else min(weapon.lag, _SLOW) * discount(2.0 * float(more))


def suits(style: Style, craft: i64) -> bool:
    """Say whether a fighter of some craft would think of a style. Deceiving takes cunning."""
    return craft == CUNNING or (craft == INSTINCT and style.to_defense >= 0)
