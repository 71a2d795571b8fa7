"""What the way of waiting does to the attack that ends it."""

from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.resolve.wound import Wound
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.packs.core.hitting.arms import anyone_shoots, shoots
from rollunder.packs.core.maneuvers.wait import ANY_MOVE, Wait, thrusts

_WIDE_AREA: Final = -5


def _wait(fight: Fight) -> Wait:
    found = fight.find(Wait)
    assert found is not None
    return found


class StopThrust(Rule):
    id = "core.stop-thrust"
    summary = (
        "A thrust braced against a charge is +1 damage for each 2 yards that the foe came. It "
        "lands first if its reach is the longer."
    )
    source = "B366"
    needs = ("core.wait",)

    @override
    def prepare(self, fight: Fight) -> None:
        self.charged: i64 = _wait(fight).charged
        self.idle = not any(thrusts(weapon) for each in fight.profiles for weapon in each.weapons)

    @override
    def damage_modifier(self, fight: Fight, wound: Wound) -> None:
        strike = wound.strike
        if strike is not None and wound.weapon is strike.attacker.weapon:
            wound.add(strike.attacker.marks[self.charged] // 2, "stop thrust")


class OpportunityFire(Rule):
    id = "core.opportunity-fire"
    summary = "A Wait to shoot any foe in front is -5. One for a single foe or point is not."
    source = "B390"
    needs = ("core.wait",)

    @override
    def prepare(self, fight: Fight) -> None:
        self.trigger: i64 = _wait(fight).trigger
        self.idle = not anyone_shoots(fight)

    @override
    def concerns(self, fighter: Fighter) -> bool:
        return shoots(fighter)

    @override
    def turn_started(self, fight: Fight, fighter: Fighter) -> None:
        fighter.marks[self.trigger] = 0

    @override
    def ranged_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        if strike.attacker.marks[self.trigger] == ANY_MOVE:
            roll.add(_WIDE_AREA, "watching a wide area")
