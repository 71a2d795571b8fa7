"""Shooting from behind a corner."""

from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import ATTACK, Maneuver, Option
from rollunder.engine.field import movement
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.weapon import Weapon
from rollunder.engine.worth.appraisal import Appraisal
from rollunder.engine.worth.scale import CUNNING, UNWISE
from rollunder.model.names import key
from rollunder.packs.core.ground.footwork import HexRule
from rollunder.packs.core.maneuvers.attacks import blow

_PENALTY: Final = -2
_TOO_SLOW: Final = ("bow", "sling")


def _is_quick(weapon: Weapon) -> bool:
    return weapon.ranged and key(weapon.skill) not in _TOO_SLOW


class _PopUp(Maneuver):
    def __init__(self) -> None:
        super().__init__("attack-pop-up", "Attack (pop-up)", ATTACK)

    @override
    def suits(self, fighter: Fighter, weapon: Weapon, craft: i64) -> bool:
        return craft == CUNNING and _is_quick(weapon)

    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        fighter, weapon = action.fighter, action.weapon
        if (
            not weapon.ready
            or not _is_quick(weapon)
            or fight.field.is_clear(fighter, action.target)
        ):
            return False
        return movement.step_allowance(fight, fighter) > 0 and movement.can_reach(
            fight, action, 1, 0
        )

    @override
    def worth(self, view: Appraisal, action: Action) -> float:
        """It spares the shooter the answer that a plain step out would draw."""
        if view.clear or not view.foe.weapon.ranged:
            return UNWISE
        return view.attack(view.blow(_PENALTY)) + view.stake * view.threat(view.foe, view.yards)

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        fighter = action.fighter
        hidden = fighter.here()
        fighter.aim = 0
        movement.close_in(fight, fighter, 1)
        shown, posture = fighter.here(), fighter.posture
        blow(fight, fighter, fighter.weapon, _PENALTY, "pop-up")
        free = fighter.fighting and not fighter.stunned and fighter.holders == 0
        if free and fighter.is_at(shown) and fighter.posture == posture and fight.sides_left > 1:
            movement.go_to(fight, fighter, hidden, 1)


class PopUp(HexRule):
    id = "core.pop-up"
    summary = (
        "Step out from behind a wall, shoot at -2 with no aim, and step back, in one Attack. Only "
        "a Wait can answer it. Not with a bow or a sling."
    )
    source = "B390"

    @override
    def lay_out(self, fight: Fight) -> None:
        quick = any(_is_quick(weapon) for each in fight.profiles for weapon in each.weapons)
        self.idle = not (quick and self.field.walled)

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [_PopUp()]
