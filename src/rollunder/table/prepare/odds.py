"""The odds of a plan, within a time that a GM will wait."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from statistics import fmean
from typing import Any

from rollunder.importers.place import Place
from rollunder.importers.series import series_of
from rollunder.importers.toml.encounter import encounter_table
from rollunder.model.documents import as_data
from rollunder.present import plans, series, summary
from rollunder.simulation.digest import Digest
from rollunder.simulation.job import Job
from rollunder.simulation.plans import rank, under_each_plan
from rollunder.simulation.precision import Effort
from rollunder.simulation.series import play_series
from rollunder.simulation.summary import FighterSummary, Summary, summarise
from rollunder.table.play.forecast import RUNS, SEED, timed_runner
from rollunder.table.storage.library import Library, Plan

_SECONDS_TO_RANK = 6.0
_SECONDS_FOR_A_SERIES = 6.0


def _falls(result: Summary, digest: Digest) -> list[dict[str, Any]]:
    """Give a row for each group of like fighters, with what most often fells one of it."""
    index_of = {fighter.name: fighter for fighter in digest.fight.fighters}

    def row(name: str, group: list[FighterSummary]) -> dict[str, Any]:
        own = {index_of[each.who.name].index for each in group}
        causes: Counter[str] = Counter()
        for (index, blow), runs in digest.causes.items():
            if blow is not None and index in own:
                causes[f"{blow.attacker}'s {blow.weapon}" if blow.attacker else blow.weapon] += runs
        return {
            "name": name,
            "side": index_of[group[0].who.name].side,
            "falls": fmean(each.falls for each in group),
            "dies": fmean(each.dies for each in group),
            "cause": next((cause for cause, _ in causes.most_common(1)), ""),
        }

    return [row(*each) for each in summary.grouped(result.fighters)]


def of_plan(library: Library, plan: Plan) -> dict[str, Any]:
    """Return what `simulate` gives, with who falls, where, and the runs that are worth watching."""
    job = Job((library.encounter(plan),), SEED, history=True)
    [fight] = job.fights()
    digest = Digest(fight)
    [counts] = timed_runner().count(job, 0, RUNS, digest)
    result = summarise(fight, counts, SEED)
    places = [
        {"side": side, "at": (round(x, 3), round(y, 3)), "falls": falls / result.runs}
        for (side, x, y), falls in digest.places.items()
    ]
    return summary.document(
        result, falls=_falls(result, digest), places=places, notable=digest.notable_runs()
    )


def ranked_plans(library: Library, plan: Plan) -> dict[str, Any]:
    encounter = library.encounter(plan)
    job, own = Job(under_each_plan(encounter), SEED), encounter.sides[0]
    result, trials = rank(timed_runner(_SECONDS_TO_RANK), job, Effort(RUNS))
    verdict = plans.sentence(own.name, own.plan, trials)
    return {"runs": result.runs, "plans": as_data(trials), "verdict": verdict}


def of_series(library: Library, names: Sequence[str], rest: int) -> dict[str, Any]:
    """Play kept or bundled encounters in turn, as `series` does."""
    load = cache(library.fighter)
    tables = (encounter_table(library.plan(name), Place(name)) for name in names)
    files = [
        (each, library.with_equipment(Place(name)), name, load)
        for each, name in zip(tables, names, strict=True)
    ]
    job = Job(series_of(files, library.find_map), SEED, rest=rest)
    result = play_series(timed_runner(_SECONDS_FOR_A_SERIES), job, Effort(RUNS))
    return (
        series.document(result)
        | {"table": series.table(result)._asdict()}
        | {"basis": series.basis(result)}
    )
