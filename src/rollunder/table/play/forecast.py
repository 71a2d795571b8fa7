"""Odds by simulation, within a time that a GM will wait. These run in a worker process."""

import time
from collections import Counter
from collections.abc import Callable, Sequence

from typing_extensions import override

from rollunder.engine.state.copying import reseed
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.kinds import DRAW, MORTALLY_WOUNDED, UNCONSCIOUS
from rollunder.model.encounter import Encounter
from rollunder.simulation import intervals, trust
from rollunder.simulation.outlook import Outlook, SideOutlook
from rollunder.simulation.runner import Runner
from rollunder.table.play.asks import Answer, Ask, Entry, Reconsider
from rollunder.table.play.live import AfterTape, LiveFight, Stop
from rollunder.table.play.tape import Position
from rollunder.table.views.scene import marks_on

SEED = 1
"""Fixed, so that the odds move only when something else does."""
RUNS = 2000
_SECONDS = 0.8
_FEWEST = 200
_GRACE = 3.0


def _timer(seconds: float, grace: float = _GRACE) -> Callable[[int], bool]:
    """Return a test of whether to stop after so many runs. Too few get more time."""
    began = time.monotonic()
    return lambda runs: time.monotonic() - began > seconds + grace * (runs < _FEWEST)


def timer(share: float) -> Callable[[int], bool]:
    """Return a `_timer` for a share of the time that the live odds have."""
    return _timer(share * _SECONDS, share * _GRACE)


def timed_runner(seconds: float | None = None) -> Runner:
    """Return a runner that stops with what it has when its time, or the odds' usual, is up."""
    time_is_up = _timer(_SECONDS if seconds is None else seconds)

    def check(runs: int) -> None:
        runner.interrupted = time_is_up(runs)

    runner = Runner(1, check)
    return runner


class _PlayOut(AfterTape):
    """From the open question on, the dice are fresh. After `first`, the tactics choose."""

    def __init__(self, live: LiveFight, run: int, first: Sequence[Entry]) -> None:
        self.live, self.run, self.first = live, run, list(first)
        self.reseeded = False

    @override
    def ask(self, ask: Ask) -> Answer:
        live, fight = self.live, self.live.fight
        if ask.kind == "over":
            raise Stop(ask)
        if not self.reseeded:
            reseed(fight, SEED, self.run)
            self.reseeded = True
        if self.first and ask.is_answered_by(self.first[0]):
            return ask.answer_in(self.first.pop(0))
        self.first = []
        live.arranged.before = {}
        live.seating.arrange(live.arranged)
        if not live.arranged.modifiers:
            fight.dice_source = None
        raise Reconsider


def play_out(live: LiveFight, position: Position, run: int, first: Sequence[Entry] = ()) -> Fight:
    live.load(position, _PlayOut(live, run, first))
    live.until_stopped()
    return live.fight


def of_position(encounter: Encounter, position: Position) -> Outlook:
    """Play a live fight out many times from just where it stands."""
    live, time_is_up = LiveFight(encounter), _timer(_SECONDS)
    fight = live.fight
    fight.listening = False
    live.keep(position)
    wins: Counter[int] = Counter()
    deaths: Counter[int] = Counter()
    lasted: Counter[int] = Counter()
    marked: Counter[tuple[int, str]] = Counter()
    people = [each for each in fight.fighters if each.rider is None]
    runs = 0
    while runs < RUNS and (runs == 0 or not time_is_up(runs)):
        play_out(live, position, runs)
        wins[fight.winner] += 1
        present = [each for each in people if each.name not in live.arranged.removed]
        living = [each for each in present if each.state < MORTALLY_WOUNDED]
        deaths.update({each.side for each in people if each.state >= MORTALLY_WOUNDED})
        lasted.update({each.side for each in present if each.state < UNCONSCIOUS})
        marked.update({(each.side, name) for each in living for name in marks_on(fight, each)})
        runs += 1
    sides = tuple(
        SideOutlook(
            name=side.name,
            win=wins[index] / runs,
            win_interval=intervals.of_share(wins[index], runs),
            any_death=deaths[index] / runs,
            wiped_out=1 - lasted[index] / runs,
            conditions={name: n / runs for (of, name), n in marked.items() if of == index},
        )
        for index, side in enumerate(encounter.sides)
    )
    return Outlook(runs, sides, wins[DRAW], trust.of_fight(fight, [side.win for side in sides]))
