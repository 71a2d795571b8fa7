"""What the ground and the bodies on it do to a blow."""

from typing import Final

from typing_extensions import override

from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import KNEELING
from rollunder.packs.core.ground.footwork import HexRule

_LABEL: Final = "bad footing"
_BODY_RADIUS: Final = 0.4
"""A line that runs along the side of a hex passes half a yard from its centre, and so misses."""


class BadFooting(HexRule):
    id = "core.bad-footing"
    summary = "On bad footing, melee attacks are at -2 and defenses at -1."
    source = "B387, B547, B549"

    @override
    def lay_out(self, fight: Fight) -> None:
        place = fight.encounter.map
        self.idle = place is None or not place.rough

    def _slips(self, fight: Fight, fighter: Fighter) -> bool:
        afoot = fighter.z == 0.0 and not fight.unplayed
        return afoot and self.field.board.is_rough(self.field.hex_of(fighter))

    @override
    def melee_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        if self._slips(fight, strike.attacker):
            roll.add(-2, _LABEL)

    @override
    def defense_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        if self._slips(fight, strike.target):
            roll.add(-1, _LABEL)


class ThroughAHex(HexRule):
    id = "core.through-a-hex"
    summary = "A long weapon strikes freely past a friend, and at -4 past a foe who is on its feet."
    source = "B388"

    @override
    def concerns(self, fighter: Fighter) -> bool:
        return any(each.farthest > 1 and not each.ranged for each in fighter.weapons)

    @override
    def melee_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        attacker, target, field = strike.attacker, strike.target, self.field
        if strike.yards < 2 or fight.unplayed or field.yards(attacker, target) != strike.yards:
            return
        for foe in fight.foes[attacker.side]:
            upright = foe.fighting and foe.posture < KNEELING and foe is not target
            between = upright and field.in_line(attacker, target, foe, _BODY_RADIUS)
            if between and field.yards_to(foe, attacker) > 0 and field.yards_to(foe, target) > 0:
                roll.add(-4, "past a foe")
                return
