"""The jobs that the command line does, for Python. Each returns the document that `--json` prints.

Bad input raises `InputError`. Wherever a function takes an encounter or a fighter, it takes a
bundled name, a path, or what `load_encounter` or `load_fighter` returned.
"""

import secrets
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from rollunder.engine.rules.ruleset import rule_names
from rollunder.importers.encounters import load_encounter
from rollunder.importers.fighters import load_fighter
from rollunder.model.documents import as_data
from rollunder.model.encounter import Encounter
from rollunder.model.errors import InputError, within
from rollunder.present.log import with_text
from rollunder.present.summary import document
from rollunder.simulation import summary
from rollunder.simulation.job import Job
from rollunder.simulation.precision import Effort
from rollunder.simulation.runner import Runner
from rollunder.simulation.setup import stage, with_rules
from rollunder.simulation.summary import Summary
from rollunder.simulation.telling import ending_of, events_of
from rollunder.tools.odds.level import of_level

__all__ = ["InputError", "fight", "load_encounter", "load_fighter", "odds", "simulate"]

LARGEST = 2**63 - 1
"""The largest seed or run."""
MOST_RUNS = 1_000_000_000


def pick_seed(seed: int | None) -> int:
    """Return the seed given, or a fresh one that is short enough to type."""
    return secrets.randbelow(1_000_000) if seed is None else within("seed", seed, 0, LARGEST)


def loaded(encounter: Encounter | str | Path, rules: Iterable[str]) -> Encounter:
    """Load an encounter if need be, and add rules to its own."""
    found = encounter if isinstance(encounter, Encounter) else load_encounter(encounter)
    return with_rules(found, rule_names(rules))


def effort_of(runs: int | None, points: float | None, usual: int = 10_000) -> Effort:
    """Check how long to play. With a precision in `points`, `runs` is only the most."""
    if points is not None and not 0.01 <= points <= 50:
        raise InputError("within: give percentage points from 0.01 to 50, as in 2 or 0.5.")
    if runs is None:
        runs = usual if points is None else MOST_RUNS
    return Effort(within("runs", runs, 1, MOST_RUNS), None if points is None else points / 100)


def simulate_with(runner: Runner, encounter: Encounter, runs: int, seed: int | None) -> Summary:
    return summary.simulate(runner, Job((encounter,), pick_seed(seed)), effort_of(runs, None))


def fight(
    encounter: Encounter | str | Path,
    *,
    rules: Iterable[str] = (),
    seed: int | None = None,
    run: int = 0,
    dice: Iterable[int] = (),
) -> dict[str, Any]:
    """Play run `run` of a seed, with a log. `dice` gives the totals of the first rolls."""
    ready = stage(loaded(encounter, rules))
    seed = pick_seed(seed)
    told = events_of(ready, seed, within("run", run, 0, LARGEST), dice)
    events = with_text(told, ready.ruleset.packs)
    return {**as_data(ending_of(ready, seed, run)), "events": events}


def simulate(
    encounter: Encounter | str | Path,
    *,
    rules: Iterable[str] = (),
    runs: int = 10_000,
    seed: int | None = None,
    jobs: int | None = 1,
    progress: Callable[[int], None] | None = None,
) -> dict[str, Any]:
    """Play runs 0 to `runs` - 1 of a seed, and tell `progress` how many are done.

    `jobs` is the number of processes, or None for every core; it never changes the result. With
    more than one, a script must guard its entry point with `if __name__ == "__main__"`.
    """
    with Runner(jobs, progress) as runner:
        result = simulate_with(runner, loaded(encounter, rules), runs, seed)
    return document(result, interrupted=runner.interrupted)


def odds(level: int) -> dict[str, float]:
    """Return the exact chances of a success roll at an effective skill."""
    return {**as_data(of_level(level))}
