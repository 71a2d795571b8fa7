"""Areas that stay: a fire, a cloud, a light or a darkness."""

from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.action import Action
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.spot import Spot
from rollunder.packs.core.abilities import resolving
from rollunder.packs.core.abilities.abilities import powers_of
from rollunder.packs.core.abilities.ongoing import Ongoing
from rollunder.packs.core.abilities.power import Power
from rollunder.packs.core.maneuvers.moves import walk_to

_WORTH_LEAVING: Final = -0.05


def _level_at(fight: Fight, power: Power, spot: Spot) -> i64:
    """Return the level of its area if that covers a spot, or else 0."""
    zone = power.zone
    if zone is None or zone.level(power.user) == 0:
        return 0
    return _level_within(fight, power, zone, spot)


def _level_within(fight: Fight, power: Power, zone: Ongoing, spot: Spot) -> i64:
    # Apart, so that `_level_at` is small enough for the C compiler to inline.
    level = zone.level(power.user)
    centre = fight.field.marked_spot(power.user, zone.across, zone.down)
    return level if power.covers(fight, level, centre, spot) else 0


class Zones(Rule):
    id = "core.lasting-areas"
    summary = "An area that stays acts on each who starts a turn in it, and may light or darken it."
    source = "B239"
    needs = ("core.abilities",)
    phrases = {"stands-in": "{actor} is in the area of {what}."}

    @override
    def prepare(self, fight: Fight) -> None:
        self.powers = [each for each in powers_of(fight) if each.zone is not None]
        self.lamps = [each for each in self.powers if each.lights]
        self.acting = [each for each in self.powers if each.outcomes]
        self.idle = not self.powers

    @override
    def light_modifier(self, fight: Fight, seen: Fighter, light: i64) -> i64:
        darkest: i64 = 0
        for power in self.lamps:
            if _level_at(fight, power, seen) > 0:
                light = max(light, power.dimmest)
                darkest = min(darkest, power.brightest)
        return min(light, darkest)

    @override
    def turn_started(self, fight: Fight, fighter: Fighter) -> None:
        for power in self.acting:
            level = _level_at(fight, power, fighter)
            if level > 0 and power.takes_in(fighter):
                fight.tell("stands-in", fighter, what=power.name)
                resolving.affect(fight, power, level, fighter, None)

    @override
    def orders(self, fight: Fight, start: Action) -> Action | None:
        fighter = start.fighter
        for power in self.acting:
            zone = power.zone
            level = _level_at(fight, power, fighter) if power.damages else 0
            if zone is not None and level > 0 and is_worth_leaving(fight, power, fighter):
                centre = fight.field.marked_spot(power.user, zone.across, zone.down)
                return way_out(fight, start, power, level, centre)
        return None


def is_worth_leaving(fight: Fight, power: Power, fighter: Fighter) -> bool:
    """Say whether an area hurts one who is in it, and who has the wit to know."""
    if fighter.iq == 0 or not power.takes_in(fighter) or resolving.is_immune(fight, power, fighter):
        return False
    return sum([each.good(fight, power, 1, fighter) for each in power.outcomes]) < _WORTH_LEAVING


def way_out(fight: Fight, start: Action, power: Power, level: i64, centre: Spot) -> Action | None:
    """Return a bot's walk out of an area, on the side that is toward its foe."""
    fighter, field = start.fighter, fight.field
    spots = [
        field.scattered(fighter, way, n) for n in range(1, fighter.move + 1) for way in range(6)
    ]
    spots = [each for each in spots if not power.covers(fight, level, centre, each)]
    spots.sort(key=lambda each: field.distance(each, start.target) + field.distance(each, fighter))
    return walk_to(fight, start, spots[0]) if spots else None
