"""What a mount's speed does to a blow, a lance and a shot."""

from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.resolve.wound import Wound
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.weapon import Weapon
from rollunder.model.mounts import LANCE_ADDS, lance_dice
from rollunder.packs.core.mounts.riding import Riding, anyone_rides

_FAST: Final = 7


def is_lance(weapon: Weapon) -> bool:
    return weapon.skill == "Lance" and not weapon.ranged


def _speed(fight: Fight, rider: Fighter) -> i64:
    riding = fight.find(Riding)
    if riding is None or fight.field.mount_of(rider) is None:
        return 0
    return riding.speed(rider)


class CavalryBlows(Rule):
    id = "core.cavalry-blows"
    summary = "At 7 yards a second or more, a rider's blow is -1 to hit and +1 to damage."
    source = "B397"
    needs = ("core.riding",)

    @override
    def prepare(self, fight: Fight) -> None:
        self.idle = not anyone_rides(fight)

    @override
    def melee_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        if not is_lance(strike.weapon) and _speed(fight, strike.attacker) >= _FAST:
            roll.add(-1, "at a gallop")

    @override
    def damage_modifier(self, fight: Fight, wound: Wound) -> None:
        strike, weapon = wound.strike, wound.weapon
        if strike is None or weapon is not strike.weapon or weapon.ranged or is_lance(weapon):
            return
        if _speed(fight, strike.attacker) >= _FAST:
            wound.adds += 1
            wound.note("at a gallop")


class Lance(Rule):
    id = "core.lance"
    summary = (
        "A lance needs a mount. In a charge it deals the mount's ST x speed / 100 dice, rounded "
        "down, +3, if that is more than its thrust."
    )
    source = "B204, B397"

    @override
    def prepare(self, fight: Fight) -> None:
        lances = [each for fighter in fight.fighters for each in fighter.weapons if is_lance(each)]
        self.idle = not lances
        for lance in lances:
            lance.rationed = lance.rationed or lance.plain  # A charge is spent in one blow.

    @override
    def bars_weapon(self, fight: Fight, fighter: Fighter, weapon: Weapon, foe: Fighter) -> bool:
        return is_lance(weapon) and fight.field.mount_of(fighter) is None

    @override
    def damage_modifier(self, fight: Fight, wound: Wound) -> None:
        strike = wound.strike
        if strike is None or wound.weapon is not strike.weapon or not is_lance(wound.weapon):
            return
        steed = fight.field.mount_of(strike.attacker)
        if steed is None:
            return
        # Tactics weigh a lance by the gallop that it is made for.
        speed = 2 * steed.move if fight.unplayed else _speed(fight, strike.attacker)
        dice, own = lance_dice(steed.st, speed), wound.weapon
        if dice > 0 and 7 * dice + 2 * LANCE_ADDS > 7 * own.dice + 2 * own.adds:
            wound.dice += dice - own.dice
            wound.adds += LANCE_ADDS - own.adds
            wound.note("a charge")


class SaddleShots(Rule):
    id = "core.saddle-shots"
    summary = "A shot from a mount that has moved more than a yard is -2, or -3 at a gallop."
    source = "B397, B548; our ruling"
    needs = ("core.riding",)

    @override
    def prepare(self, fight: Fight) -> None:
        self.idle = not anyone_rides(fight)

    @override
    def ranged_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        rider = strike.attacker
        if rider.moved > 1 and fight.field.mount_of(rider) is not None:
            roll.add(-3 if rider.moved >= _FAST else -2, "from a moving mount")

    @override
    def turn_ended(self, fight: Fight, fighter: Fighter) -> None:
        """On the move, a longer aim adds nothing to the first second's."""
        if fighter.moved > 1 and fight.field.mount_of(fighter) is not None:
            fighter.aim = min(1, fighter.aim)
