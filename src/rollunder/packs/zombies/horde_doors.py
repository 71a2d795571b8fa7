"""A horde against a door."""

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.model.damage import thrust
from rollunder.packs.core.ground.breaching import Ram
from rollunder.packs.zombies.horde import Horde


def _mean_thrust(st: int) -> float:
    dice, adds = thrust(st)
    return 3.5 * dice + adds


class HordeAtTheDoor(Ram):
    id = "zombies.horde-at-the-door"
    summary = "A zombie with more of the horde pressing behind it batters a door at its Horde ST."
    source = "Our ruling, from Zombies 5.1.4 and 5.1.5"
    needs = ("zombies.horde", "core.breaking-doors")

    @override
    def prepare(self, fight: Fight) -> None:
        self.horde = fight.find(Horde)
        self.idle = self.horde is None or self.horde.idle or not fight.field.doors

    @override
    def adds(self, fight: Fight, fighter: Fighter) -> i64:
        horde, field = self.horde, fight.field
        if horde is None or not horde.massed(fight, fighter):
            return 0
        for each in horde.members:
            if each.fighting and each is not fighter and field.yards(each, fighter) <= 1:
                gain = _mean_thrust(horde.levels[fighter.index]) - _mean_thrust(fighter.st)
                return max(0, i64(gain))
        return 0
