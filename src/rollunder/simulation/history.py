"""Watching how fights go, for reports: a row for each run, HP over time, and who fell to what."""

import math
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from typing_extensions import override

from rollunder.engine.field.board import NOWHERE, Board, board_of
from rollunder.engine.resolve.wound import Wound
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import DEAD, UNCONSCIOUS

SECONDS_KEPT = 120
_FARTHEST = 200
"""On endless hexes, a fall is placed only within this many yards of the fighter's start."""


class Blow(NamedTuple):
    attacker: str | None
    """The sheet's name, or None for harm that nobody is dealing, such as venom's."""
    weapon: str


@dataclass
class History:
    """What some runs left behind."""

    rows: list[list[int]] = field(default_factory=list)
    """By run: the winning side, seconds, turns, rolls, then each fighter's HP and state."""
    hp_changes: Counter[tuple[int, int]] = field(default_factory=Counter)
    """(side, second) -> the change in the HP of those still fighting, summed over runs."""
    causes: Counter[tuple[int, Blow | None]] = field(default_factory=Counter)
    """(fighter, the blow that felled it, if any) -> runs."""
    places: Counter[tuple[int, float, float]] = field(default_factory=Counter)
    """On a map: (side, x, y) -> the falls of its fighters in that hex."""


class Historian(Rule):
    """Rides along as a rule, but changes nothing. `take` hands over what it has seen."""

    @override
    def prepare(self, fight: Fight) -> None:
        self._history = History()
        self._full = _hp_by_side(fight)
        place = fight.encounter.map
        self._board = None if place is None else board_of(place)

    def take(self) -> History:
        history, self._history = self._history, History()
        return history

    @override
    def fight_started(self, fight: Fight) -> None:
        self._hp = self._full
        self._last_blow: dict[int, Blow] = {}
        self._latest: Blow | None = None
        self._fallen: set[int] = set()

    @override
    def takes_wound(self, fight: Fight, wound: Wound) -> bool:
        if wound.injury > 0 or wound.fatigue > 0:
            strike = wound.strike
            attacker = None if strike is None else strike.attacker.character.name
            self._latest = Blow(attacker, wound.weapon.attack.name)
            self._last_blow[wound.victim.index] = self._latest
        return False

    @override
    def condition_changed(self, fight: Fight, fighter: Fighter) -> None:
        if fighter.state >= UNCONSCIOUS and fighter.index not in self._fallen:
            self._fallen.add(fighter.index)
            # One blow can kill several of a horde, of whom only one was its target.
            unhurt = self._latest if fighter.state == DEAD else None
            self._history.causes[fighter.index, self._last_blow.get(fighter.index, unhurt)] += 1
            if self._board is not None:
                self._note_place(self._board, fighter)

    def _note_place(self, board: Board, fighter: Fighter) -> None:
        one = board.hex_at(fighter.x, fighter.y)
        strayed = board.endless and math.dist((fighter.x, fighter.y), fighter.member.at) > _FARTHEST
        if one != NOWHERE and not strayed:
            self._history.places[fighter.side, board.x(one), board.y(one)] += 1

    @override
    def round_ended(self, fight: Fight) -> None:
        if fight.second <= SECONDS_KEPT:
            now = _hp_by_side(fight)
            for side, hp in enumerate(now):
                self._history.hp_changes[side, fight.second] += hp - self._hp[side]
            self._hp = now

    @override
    def fight_ended(self, fight: Fight) -> None:
        self.round_ended(fight)
        ends = (number for fighter in fight.fighters for number in (fighter.hp, fighter.state))
        self._history.rows.append([fight.winner, fight.second, fight.turns, fight.rolls, *ends])


def _hp_by_side(fight: Fight) -> list[int]:
    totals = [0] * len(fight.standing)
    for fighter in fight.fighters:
        if fighter.fighting:
            totals[fighter.side] += max(0, fighter.hp)
    return totals
