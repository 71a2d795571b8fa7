"""The unit of work that any process can do: a range of runs of some encounters."""

import threading
import time
import uuid
import zlib
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import version

from rollunder.engine.state.fight import Fight
from rollunder.model.encounter import Encounter
from rollunder.packs.catalogue import all_packs
from rollunder.simulation.days import Day, count_days
from rollunder.simulation.history import Historian, History
from rollunder.simulation.setup import stage
from rollunder.simulation.tally import Counts, count_runs

_KEPT = 4
_local = threading.local()
"""A Dask worker may run tasks in several threads, and a fight can play only one run at a time."""


@cache
def _edition() -> str:
    """Name this install, so that a worker with other rules cannot add to the tally."""
    ids = " ".join(rule.id for pack in all_packs() for rule in pack.rules)
    return f"rollunder {version('rollunder')} with rules {zlib.crc32(ids.encode()):08x}"


@dataclass(frozen=True)
class Job:
    """Encounters to play on the same dice. It carries their sheets and rule ids with it."""

    encounters: tuple[Encounter, ...]
    seed: int
    history: bool = False
    """Keep the history of the first encounter's runs."""
    rest: int | None = None
    """Given, they are a series, with so many minutes between them."""
    token: str = field(default_factory=lambda: uuid.uuid4().hex)
    edition: str = field(default_factory=_edition)

    def fights(self) -> list[Fight]:
        """Return the compiled encounters, which this thread keeps for its last few jobs."""
        staged: dict[str, list[Fight]] = vars(_local).setdefault("staged", {})
        if self.token not in staged:
            if self.edition != _edition():
                raise RuntimeError(f"it has {_edition()}, and not {self.edition}")
            while len(staged) >= _KEPT:
                del staged[next(iter(staged))]
            watchers = [Historian] if self.history else []
            staged[self.token] = [stage(encounter, watchers) for encounter in self.encounters]
        return staged[self.token]


@dataclass(frozen=True)
class Batch:
    """What some runs came to."""

    runs: int
    seconds: float
    counts: list[Counts]
    """One for each of the job's encounters, or one for a series."""
    history: History | None


def play(job: Job, start: int, stop: int) -> Batch:
    fights = job.fights()
    began = time.perf_counter()
    if job.rest is None:
        counts = count_runs(fights, job.seed, start, stop)
    else:
        counts = [count_days(Day(fights, job.rest), job.seed, start, stop)]
    historian = fights[0].find(Historian)
    history = None if historian is None else historian.take()
    return Batch(stop - start, time.perf_counter() - began, counts, history)
