"""Odds by simulation, within a time that a GM will wait. These run in a worker process."""

import time
from collections import Counter
from collections.abc import Callable, Sequence

from typing_extensions import override

from rollunder.engine.state.copying import reseed
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.kinds import DRAW, MORTALLY_WOUNDED, UNCONSCIOUS
from rollunder.model.encounter import Encounter
from rollunder.model.errors import InputError
from rollunder.simulation import intervals, trust
from rollunder.simulation.balance import Balance, Goal, balance
from rollunder.simulation.job import Job
from rollunder.simulation.outlook import Outlook, SideOutlook
from rollunder.simulation.runner import Runner
from rollunder.simulation.summary import Summary, summarise
from rollunder.table.play.asks import Answer, Ask, Entry, Reconsider
from rollunder.table.play.game import MOST_FIGHTERS
from rollunder.table.play.live import AfterTape, LiveFight, Stop
from rollunder.table.play.tape import Position
from rollunder.table.storage.library import Library, Plan, tidy
from rollunder.table.views.scene import marks_on

SEED = 1
"""Fixed, so that the odds move only when something else does."""
RUNS = 2000
_SECONDS = 0.8
_FEWEST = 200
_GRACE = 3.0
_SECONDS_TO_BALANCE = 15.0


def _timer(seconds: float, grace: float = _GRACE) -> Callable[[int], bool]:
    """Return a test of whether to stop after so many runs. Too few get more time."""
    began = time.monotonic()
    return lambda runs: time.monotonic() - began > seconds + grace * (runs < _FEWEST)


def timer(share: float) -> Callable[[int], bool]:
    """Return a `_timer` for a share of the time that the live odds have."""
    return _timer(share * _SECONDS, share * _GRACE)


def timed_runner(seconds: float) -> Runner:
    """Return a runner that stops with what it has when its time is up."""
    time_is_up = _timer(seconds)

    def check(runs: int) -> None:
        runner.interrupted = time_is_up(runs)

    runner = Runner(1, check)
    return runner


def of_plan(library: Library, plan: Plan) -> Summary:
    job = Job((library.encounter(plan),), SEED)
    [fight] = job.fights()
    [counts] = timed_runner(_SECONDS).count(job, 0, RUNS)
    return summarise(fight, counts, SEED)


def balanced(
    library: Library, plan: Plan, side: int, member: int, win: float
) -> tuple[Balance, str]:
    """Find the count of one member at which the first side wins this often, and name it."""

    def build(count: int) -> Encounter:
        varied = tidy(plan)
        try:
            varied["sides"][side]["members"][member]["count"] = count
        except (LookupError, TypeError):
            raise InputError("Choose a fighter of the encounter to add or take away.") from None
        return library.encounter(varied)

    others = sum(len(each.members) for each in build(1).sides) - 1
    counts = range(1, max(1, MOST_FIGHTERS - others) + 1)
    goal = Goal(0, "win", win, rising=side == 0)
    found = balance(timed_runner(_SECONDS_TO_BALANCE), build, counts, goal, RUNS, SEED)
    varied = tidy(plan)["sides"][side]["members"][member]
    return found, varied.get("name") or library.fighter(varied["use"]).name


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
    runs = 0
    while runs < RUNS and (runs == 0 or not time_is_up(runs)):
        play_out(live, position, runs)
        wins[fight.winner] += 1
        present = [each for each in fight.fighters if each.name not in live.arranged.removed]
        living = [each for each in present if each.state < MORTALLY_WOUNDED]
        deaths.update({each.side for each in fight.fighters if each.state >= MORTALLY_WOUNDED})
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
