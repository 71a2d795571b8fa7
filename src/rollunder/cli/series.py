"""`rollunder series`."""

import shlex
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from rollunder.cli import output
from rollunder.cli.fight import tell
from rollunder.cli.options import Force, Json, Rules, Seed
from rollunder.cli.running import Jobs, Scheduler, Within, running, warn_if_short
from rollunder.cli.saving import a_page, writing
from rollunder.model import errors

if TYPE_CHECKING:
    from rollunder.simulation.job import Job


def series(
    encounters: Annotated[
        list[str],
        typer.Argument(metavar="ENCOUNTER...", help="The first one's first side fights each."),
    ],
    rest: Annotated[int, typer.Option(metavar="MINUTES", help="Between two fights.")] = 10,
    runs: Annotated[
        int | None, typer.Option(help="How many times to play them. Default: 2,000.")
    ] = None,
    within: Within = None,
    seed: Seed = None,
    run: Annotated[int | None, typer.Option(help="Tell just this run, from 0.")] = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    report: Annotated[
        Path | None, typer.Option(metavar="F.html", help="Write a page of plots.")
    ] = None,
    force: Force = False,
    rules: Rules = None,
    as_json: Json = False,
) -> None:
    """Play several fights in a row, with wounds carried and rest between them."""
    from rollunder import api
    from rollunder.importers import limits
    from rollunder.importers.series import load_series
    from rollunder.present.series import document, layout
    from rollunder.simulation.job import Job
    from rollunder.simulation.series import play_series

    errors.within("the number of encounters", len(encounters), 1, limits.SERIES)
    effort = api.effort_of(runs, within, 2000)
    day = tuple(api.loaded(each, rules or ()) for each in load_series(encounters))
    job = Job(day, api.pick_seed(seed), rest=errors.within("--rest", rest, 0, limits.REST_MINUTES))
    if run is not None:
        _tell(job, errors.within("run", run, 0, api.LARGEST), as_json)
        return
    added = (word for names in rules or () for word in ("--rules", names))
    words = [*encounters, *added, "--rest", str(rest), "--seed", str(job.seed)]
    replay = shlex.join(["rollunder", "series", *words])
    with ExitStack() as files:
        page = report and files.enter_context(writing(report, "--report", a_page, force))
        with running(jobs, None if within else effort.runs, scheduler) as runner:
            result = play_series(runner, job, effort)
        if page:
            from rollunder.present.report import series_page

            page.write(series_page(result, replay))
    if as_json:
        output.emit(document(result))
    else:
        output.show(layout(result, replay))
    warn_if_short(within, [result.win_interval])
    output.warn_of_limits(result.trust.ignored, result.trust.warnings)


def _told(job: "Job", run: int) -> Iterator[dict[str, Any]]:
    """Yield each fight of a run, with its events and then those of the rest after it."""
    from rollunder.engine.actions import turns
    from rollunder.model.documents import as_data
    from rollunder.present.log import with_text
    from rollunder.simulation.days import Day
    from rollunder.simulation.telling import ending_of

    for fight in job.fights():
        fight.listening = True
    played = []
    for fight in Day(job.fights(), job.rest or 0).stages(job.seed, run):
        turns.play_out(fight)
        played.append((fight, as_data(ending_of(fight, job.seed, run))))
    for fight, ending in played:
        yield {**ending, "events": with_text(fight.log, fight.ruleset.packs)}


def _tell(job: "Job", run: int, as_json: bool) -> None:
    from rollunder.present import telling

    fights = list(_told(job, run))
    if as_json:
        output.emit({"fights": fights})
        return
    for each in fights:
        tell(telling.lines(each["encounter"], job.seed, run, each["events"]))
