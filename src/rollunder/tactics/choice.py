"""Weighing maneuvers: those that could suit a weapon, and the best of them so far."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import mypyc_attr

from rollunder.engine.actions import legality
from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import (
    ABILITY,
    AIM,
    ALL_OUT,
    APPROACH,
    ATTACK,
    CHARGE,
    DEFEND,
    ESCAPE,
    FOE,
    OTHER,
    READY,
    RISE,
    SPECIAL,
    TAKEDOWN,
    WAIT,
    WITHDRAW,
    Maneuver,
    Style,
)
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.spot import Spot
from rollunder.engine.state.weapon import Weapon
from rollunder.engine.worth.appraisal import Appraisal
from rollunder.engine.worth.manner import Manner


def strikes(maneuver: Maneuver) -> bool:
    return maneuver.role in (ATTACK, ALL_OUT, CHARGE)


def _of_roles(maneuvers: list[Maneuver], *roles: int) -> vec[Maneuver]:
    return vec[Maneuver]([each for each in maneuvers if int(each.role) in roles])


@final
class Shortlist:
    """The maneuvers that one kind of fighter might take with one weapon, by what they are for."""

    def __init__(
        self,
        valued: list[Maneuver],
        bound: list[Maneuver],
        fighter: Fighter,
        weapon: Weapon,
        manner: Manner,
        kinds: int,
    ) -> None:
        suited = [each for each in valued if each.suits(fighter, weapon, manner.craft)]
        self.bound: bool = len(bound) > 0 and not weapon.ranged
        """Its sheet says how it strikes."""
        blows = [each for each in suited if strikes(each)]
        if self.bound:
            blows = [each for each in blows if each in bound]
        elif manner.guarded:
            blows = [each for each in blows if each.defends]
        if manner.caution == 0.0:
            blows = [e for e in blows if not e.defends] + [e for e in blows if e.defends]
        self.strikes: Final = vec[Maneuver](blows)
        self.rises: Final = _of_roles(suited, RISE)
        self.holds: Final = _of_roles(suited, TAKEDOWN, ESCAPE)
        self.moves: Final = _of_roles(suited, APPROACH)
        self.readies: Final = _of_roles(suited, READY)
        self.aims: Final = _of_roles(suited, AIM)
        self.waits: Final = _of_roles(suited, WAIT)
        self.guards: Final = _of_roles(suited, DEFEND)
        self.others: Final = _of_roles(suited, SPECIAL, OTHER, WITHDRAW)
        self.abilities: Final = _of_roles(suited, ABILITY)
        self.bidders: Final = vec[Bidders | None]([None] * kinds)
        """By the foe's profile, once they are asked for."""


@final
class Bidders:
    """The styles that value themselves, and that could suit a weapon and a foe."""

    def __init__(self, styles: list[Style], fighter: Fighter, weapon: Weapon, foe: Fighter) -> None:
        self.styles = vec[Style]([each for each in styles if each.suits(fighter, weapon, foe)])


@final
@mypyc_attr(free_list_len=1, acyclic=True)
class Choice:
    """The best action so far. Its worth is the view's `to_beat`.

    Given a list of `every` legal action and its worth, it fills that, and none becomes the best.
    """

    def __init__(
        self, view: Appraisal, start: Action, every: list[tuple[float, Action]] | None
    ) -> None:
        self.view: Final = view
        self.start: Final = start
        self.every = every
        self.found: bool = False
        self.maneuver: Maneuver = start.maneuver
        self.subject: Spot = start.subject

    def weigh(self, maneuvers: vec[Maneuver]) -> None:
        view, start = self.view, self.start
        for maneuver in maneuvers:
            if maneuver.subject == FOE:
                worth = maneuver.worth(view, start)
                if worth > view.to_beat and legality.may_perform(view.fight, start, maneuver):
                    self._take(maneuver, start.subject, worth)
            elif maneuver.tempts(view.fight, start.fighter):
                self._weigh_subjects(maneuver)

    def prefers(self, maneuvers: vec[Maneuver]) -> bool:
        """Weigh some more, and say whether one of them is now the best."""
        before = self.maneuver
        self.weigh(maneuvers)
        return self.maneuver is not before

    def _weigh_subjects(self, maneuver: Maneuver) -> None:
        for action in legality.open_actions(self.view.fight, self.start, maneuver):
            worth = maneuver.worth(self.view, action)
            if worth > self.view.to_beat:
                self._take(maneuver, action.subject, worth)

    def _take(self, maneuver: Maneuver, subject: Spot, worth: float) -> None:
        if self.every is not None:
            self.every.append((worth, self.start.doing(maneuver).on(subject)))
        else:
            self.found, self.maneuver, self.subject = True, maneuver, subject
            self.view.to_beat = worth

    def action(self) -> Action:
        """Make the start into the best action, if any was worth taking, and return it."""
        self.start.maneuver = self.maneuver
        self.start.subject = self.subject
        return self.start
