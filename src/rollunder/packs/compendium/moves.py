"""Fighting on the move: speed counts for and against a fighter, and no maneuver is special."""

from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import APPROACH, CHARGE, Option
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.weapon import Weapon
from rollunder.engine.worth.appraisal import Appraisal
from rollunder.engine.worth.scale import UNWISE
from rollunder.packs.compendium.distance import Runaround
from rollunder.packs.core.hitting.ranged import RUNNING
from rollunder.packs.core.maneuvers.moves import Charge

_BY_YARDS: Final[list[i64]] = [0, 0, 0, -1, -2, -3, -3, -3, -4, -4, -4]


def speed_penalty(yards: i64) -> i64:
    if yards > 10:
        return -5
    return _BY_YARDS[yards]


class SpeedModifiers(Rule):
    id = "compendium.speed-modifiers"
    summary = (
        "Moving 3, 4, 5, 8 or 11 yards is -1 to -5 to attack, to defend and to be hit; a shot on "
        "the move takes Bulk too."
    )
    source = "Compendium, Move Maneuver"

    @override
    def prepare(self, fight: Fight) -> None:
        self.range_counts_speed = fight.ruleset.has("core.range")

    def add_target_speed(self, roll: Roll, target: Fighter, ranged: bool) -> None:
        yards = target.moved
        if yards > 2 and not (yards > RUNNING and ranged and self.range_counts_speed):
            roll.add(speed_penalty(yards), "moving target")

    @override
    def attack_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        weapon, own = strike.weapon, strike.attacker.moved
        self.add_target_speed(roll, strike.target, weapon.ranged)
        # The standard Move and Attack, if it is still on, has a penalty of its own.
        if own <= 1 or strike.maneuver.role == CHARGE or isinstance(strike.maneuver, Runaround):
            return
        if own == 2 and not isinstance(strike.maneuver, _OnTheMove):
            return  # A long step or a short lunge.
        if weapon.harms or not weapon.tagged("slam"):
            roll.add(speed_penalty(own), "own speed")
            roll.add(weapon.bulk, "Bulk on the move")

    @override
    def defense_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        if strike.target.moved > 2:
            roll.add(speed_penalty(strike.target.moved), "own speed")


class _OnTheMove(Charge):
    @override
    def suits(self, fighter: Fighter, weapon: Weapon, craft: i64) -> bool:
        return not weapon.ranged

    @override
    def worth(self, view: Appraisal, action: Action) -> float:
        if view.short <= 0 or view.short > view.move or view.in_step:
            return UNWISE
        return view.attack(view.blow(speed_penalty(view.short))) - view.exposure(
            view.striking_yards
        )

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        action.fighter.aim = 0
        super().perform(fight, action)


class FreeMovement(Rule):
    id = "compendium.free-movement"
    summary = "There is no Move and Attack: attack after any move, at only the penalty for speed."
    source = "Compendium, Move Maneuver"
    replaces = ("core.move-and-attack",)
    needs = ("compendium.speed-modifiers",)

    @override
    def offer(self, fight: Fight) -> list[Option]:
        # It gives up nothing that a plain Move keeps, so it is a way of closing.
        return [_OnTheMove("attack-on-the-move", "Attack on the move", APPROACH)]


class NoRetreat(Rule):
    id = "compendium.no-retreat"
    summary = "There is no Retreat, and so no bonus for one."
    source = "Compendium, Move Maneuver; Parry and Block"
    replaces = ("core.retreat",)
