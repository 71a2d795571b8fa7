"""One run with its log, handed over a turn at a time, so that a long fight needs little memory."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from rollunder.engine.actions import turns
from rollunder.engine.resolve.dice_source import Script
from rollunder.engine.resolve.events import Event
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.kinds import DRAW, STATES
from rollunder.model.documents import INLINE
from rollunder.simulation import trust
from rollunder.simulation.entrant import Entrant, entrant
from rollunder.simulation.trust import Trust


@dataclass(frozen=True)
class FighterEnding:
    who: Entrant = field(metadata=INLINE)
    hp: int
    fp: int
    at: tuple[float, float]
    state: str
    conditions: tuple[str, ...]


@dataclass(frozen=True)
class Ending:
    """How one run came out."""

    encounter: str
    seed: int
    run: int
    winner: str | None
    seconds_elapsed: int
    fighters: tuple[FighterEnding, ...]
    trust: Trust = field(metadata=INLINE)


def events_of(fight: Fight, seed: int, run: int, dice: Iterable[int] = ()) -> Iterator[Event]:
    """Play a run, and yield its events. A total in `dice` that is refused comes before any."""
    fight.listening = True
    fight.dice_source = script = Script(dice)
    turns.begin(fight, seed, run)
    while not fight.over:
        turns.advance(fight)
        if script.used == len(script.totals):
            told, fight.log = fight.log, []
            yield from told
    yield from fight.log


def ending_of(fight: Fight, seed: int, run: int) -> Ending:
    """Describe a finished run."""
    winner = None if fight.winner == DRAW else fight.encounter.sides[fight.winner].name
    fighters = tuple(
        FighterEnding(
            entrant(fight, fighter),
            fighter.hp,
            fighter.fp,
            (round(fighter.x, 2), round(fighter.y, 2)),
            "awaited" if fighter.awaited else STATES[fighter.state],
            tuple(name for name, mark in fight.shown_marks if fighter.marks[mark]),
        )
        for fighter in fight.fighters
    )
    name = fight.encounter.name
    return Ending(name, seed, run, winner, fight.second, fighters, trust.of_fight(fight))
