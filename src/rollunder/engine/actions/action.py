"""What a fighter means to do with a turn."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import mypyc_attr

if TYPE_CHECKING:
    from rollunder.engine.actions.options import Maneuver
    from rollunder.engine.state.fighter import Fighter
    from rollunder.engine.state.spot import Spot
    from rollunder.engine.state.weapon import Weapon


@final
@mypyc_attr(free_list_len=1, acyclic=True)
class Action:
    """A maneuver, with a weapon, on a subject. Making one changes nothing.

    It is an intent: a Wait can cut its move short, and a second blow can take another foe.
    """

    def __init__(
        self, fighter: Fighter, maneuver: Maneuver, weapon: Weapon, target: Fighter
    ) -> None:
        self.fighter: Final = fighter
        self.maneuver = maneuver
        self.weapon = weapon
        self.target = target
        """The foe that the fighter turns to face."""
        self.subject: Spot = target
        """Whom or what it is done to, of the kind that `maneuver.subject` names."""
        self.prepared: bool = False
        """The fighter has turned to the target and taken up the weapon: see `turns.prepare`."""

    def doing(self, maneuver: Maneuver) -> Action:
        """Return the same with another maneuver."""
        action = Action(self.fighter, maneuver, self.weapon, self.target)
        action.subject = self.subject
        action.prepared = self.prepared
        return action

    def on(self, subject: Spot) -> Action:
        """Return the same with another subject."""
        action = self.doing(self.maneuver)
        action.subject = subject
        return action


def in_hand(fighter: Fighter, maneuver: Maneuver) -> Action:
    """Return a maneuver with the target and the weapon that a fighter now has."""
    action = Action(fighter, maneuver, fighter.weapon, fighter.target)
    action.prepared = True
    return action
