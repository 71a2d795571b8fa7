"""The bot that looks ahead: it plays its few best actions out on copies of the fight."""

import math
from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions import outcome, turns
from rollunder.engine.actions.action import Action, in_hand
from rollunder.engine.actions.options import FLEE, FOE
from rollunder.engine.state.copying import copy_into, reseed
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import DRAW, STANDING
from rollunder.tactics.bot import Bot

_CANDIDATES: Final = 5
_ROUNDS: Final = 4
_PLAYS: Final = 24
"""Each candidate that is still in the running is played this often in each round."""
_SECONDS: Final = 10
"""How far each copy is played."""
_SURE: Final = 1.3
"""The standard errors by which another action must beat the first choice."""
_SEED: Final = 0x5EED


def _strength(fighter: Fighter) -> float:
    if not fighter.fighting and not fighter.awaited:
        return 0.0
    health = max(0.1, (float(fighter.hp) / float(fighter.max_hp) + 0.6) / 1.6)
    hurt = fighter.stunned or fighter.crippled != 0 or fighter.posture != STANDING
    return health * (0.45 if hurt else 1.0)


def _standing(fight: Fight, side: i64) -> float:
    """Return roughly a side's chance of winning from here."""
    if fight.over and fight.winner != DRAW:
        return 1.0 if fight.winner == side else 0.0
    own = others = 0.0
    for fighter in fight.fighters:
        if fighter.side == side:
            own += _strength(fighter)
        else:
            others += _strength(fighter)
    return own * own / (own * own + others * others) if own + others > 0.0 else 0.5


class Stager:
    """Makes a second staging of a fight, in which nobody looks ahead."""

    def twin(self) -> Fight:
        raise NotImplementedError


class Expert(Bot):
    stager: Stager

    def foresee(self, fight: Fight, action: Action, play: i64) -> float:
        """Play an action out once. The dice depend on how far the fight has got, and on no more."""
        twin = self.stager.twin()
        copy_into(twin, fight)
        reseed(twin, _SEED + fight.turns, play)
        fighter = twin.fighters[action.fighter.index]
        turns.apply(twin, in_hand(fighter, twin.menu.maneuvers[action.maneuver.index]))
        if outcome.is_decided(twin):
            turns.finish(twin)
        while not twin.over and twin.second < fight.second + _SECONDS:
            turns.advance(twin)
        return _standing(twin, fighter.side)

    def _rivals(self, fight: Fight, start: Action, first: Action) -> list[Action]:
        """List the next best actions that can be played out."""
        others = [each for each in self.ranked(fight, start) if each.maneuver is not first.maneuver]
        return [each for each in others if each.maneuver.subject == FOE][: _CANDIDATES - 1]

    @override
    def action(self, fight: Fight, start: Action) -> Action:
        first = super().action(fight, start.doing(start.maneuver))
        if first.maneuver.subject != FOE or first.maneuver.role == FLEE:
            return first
        if self.morale.broken(fight, start.fighter, self.matchups):
            return first
        rivals = [_Rival(each) for each in self._rivals(fight, start, first)]
        for round_ in range(_ROUNDS):
            for play in range(round_ * _PLAYS, (round_ + 1) * _PLAYS if rivals else 0):
                usual = self.foresee(fight, first, play)
                for rival in rivals:
                    rival.add(self.foresee(fight, rival.action, play) - usual)
            rivals = [rival for rival in rivals if rival.lead(0.5) > 0.0]
        best, most = first, 0.0
        for rival in rivals:
            if rival.lead(-_SURE) > most:
                best, most = rival.action, rival.lead(-_SURE)
        return best


class _Rival:
    """An action, and how it has done beside the first choice on the same dice."""

    def __init__(self, action: Action) -> None:
        self.action = action
        self.plays = self.total = self.squares = 0.0

    def add(self, lead: float) -> None:
        self.plays += 1.0
        self.total += lead
        self.squares += lead * lead

    def lead(self, errors: float) -> float:
        """Return its mean lead, plus some standard errors."""
        mean = self.total / self.plays
        return mean + errors * math.sqrt(
            max(0.0, self.squares / self.plays - mean * mean) / self.plays
        )
