"""The questions that the engine asks. A bot and a person answer the same ones."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64, mypyc_attr

if TYPE_CHECKING:
    from rollunder.engine.actions.action import Action
    from rollunder.engine.actions.options import Option
    from rollunder.engine.resolve.strike import Strike
    from rollunder.engine.state.fight import Fight
    from rollunder.engine.state.fighter import Fighter
    from rollunder.engine.state.weapon import Weapon
    from rollunder.engine.worth.appraisal import Appraisal


@mypyc_attr(allow_interpreted_subclasses=True)
class Tactic:
    """Answers must be legal by `legality`, and follow from the state of the fight alone.

    A tactic rolls no dice and remembers nothing, so asking it twice gives the same answer.
    """

    def target(self, fight: Fight, fighter: Fighter) -> Fighter:
        """Choose a foe who is still fighting. There is at least one."""
        raise NotImplementedError

    def weapon(self, fight: Fight, fighter: Fighter) -> Weapon:
        """Choose a weapon to use, or to make ready, against the target."""
        raise NotImplementedError

    def action(self, fight: Fight, start: Action) -> Action:
        """Choose a maneuver and its subject. `start` does nothing, with that weapon and target.

        It is the tactic's own, to change and return.
        """
        raise NotImplementedError

    def declare(self, fight: Fight, strike: Strike) -> None:
        """Set the strike's `shots`, `part` or `at_random`, and `style`."""
        raise NotImplementedError

    def advise(self, fight: Fight, strike: Strike) -> None:
        """Do as `declare` does, but ask nobody."""
        self.declare(fight, strike)

    def harm(self, fight: Fight, strike: Strike) -> float:
        """Return the share of its target that a hit would take; 0 if it does not reckon so."""
        return 0.0

    def defend(self, fight: Fight, strike: Strike) -> None:
        """Set the strike's `defense` and `evasion`, or leave them to take the blow."""
        raise NotImplementedError

    def view(
        self, fight: Fight, fighter: Fighter, weapon: Weapon, foe: Fighter
    ) -> Appraisal | None:
        """Return how it sees a use of a weapon, so that a rule can work out what to advise."""
        return None

    def pick(
        self, fight: Fight, fighter: Fighter, question: str, labels: list[str], advised: i64
    ) -> i64:
        """Answer a rule's own question with an index into `labels`."""
        return advised

    def pick_option(
        self, fight: Fight, fighter: Fighter, topic: str, options: list[Option], advised: i64
    ) -> i64:
        """Answer a rule's own question with an index into `options`."""
        return advised
