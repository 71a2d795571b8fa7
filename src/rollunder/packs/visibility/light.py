"""Lamps and weather. Rules of sight apply to melee and ranged attacks and to spot checks alike."""

from typing import final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.field.plane import whole
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import FLED
from rollunder.engine.state.spot import Spot
from rollunder.model.encounter import Light
from rollunder.packs.core.hitting.darkness import TOTAL_DARKNESS, Darkness


@final
class _Lamp:
    def __init__(self, light: Light, fight: Fight) -> None:
        bearers = [fighter for fighter in fight.fighters if fighter.name == light.carried_by]
        self.place: Spot = bearers[0] if bearers else Spot(light.at[0], light.at[1])
        self.flame: Spot = self.place if bearers else fight.field.landing(self.place, self.place)
        """Where it is seen from. One that is set in a wall shines from the nearest hex."""
        self.level: i64 = light.level
        self.radius: float = light.radius

    def is_there(self) -> bool:
        """A carried lamp goes on burning where its bearer falls, and leaves when it does."""
        bearer = self.place
        return not isinstance(bearer, Fighter) or bearer.state != FLED

    def light_on(self, fight: Fight, fighter: Fighter, light: i64) -> i64:
        """Return the better of its light and some other."""
        own = self.level - whole(fight.field.distance(self.place, fighter) - self.radius)
        brighter = own > light and self.is_there() and fight.field.is_clear(self.flame, fighter)
        return own if brighter else light


class LightSources(Rule):
    id = "visibility.light-sources"
    summary = (
        "A lamp gives its light for 4 yards, then -1 a yard; the best light on the target counts."
    )
    source = "Visibility: Lanterns, Torches & Magical Light"
    needs = ("core.darkness",)
    reads = ("lights",)

    @override
    def prepare(self, fight: Fight) -> None:
        self.lamps = [_Lamp(light, fight) for light in fight.encounter.lights]
        self.idle = not self.lamps

    def pools(self) -> list[tuple[Spot, float]]:
        """List each lamp's place, with the distance from which it leaves total darkness."""
        lamps = [lamp for lamp in self.lamps if lamp.level > TOTAL_DARKNESS and lamp.is_there()]
        return [(e.flame, e.radius + float(e.level - TOTAL_DARKNESS) - 0.5) for e in lamps]

    @override
    def light_modifier(self, fight: Fight, seen: Fighter, light: i64) -> i64:
        for lamp in self.lamps:
            light = lamp.light_on(fight, seen, light)
        return light


class Weather(Rule):
    id = "visibility.weather"
    summary = "Weather adds to darkness, to -10 in all, and no enhanced vision helps against it."
    source = "Visibility: Weather, Enhanced Vision"
    reads = ("weather",)

    @override
    def prepare(self, fight: Fight) -> None:
        self.weather: i64 = fight.encounter.weather
        self.darkness = fight.find(Darkness)
        self.born_blind = fight.trait_levels("Blindness")
        self.idle = self.weather == 0

    @override
    def sight_modifier(self, fight: Fight, seen: Fighter, roll: Roll) -> None:
        viewer, darkness = roll.fighter, self.darkness
        if not viewer.blinded and self.born_blind[viewer.index] == 0:
            dark: i64 = 0 if darkness is None else darkness.penalty(fight, viewer, seen)
            roll.add(max(self.weather, TOTAL_DARKNESS - dark), "weather")
