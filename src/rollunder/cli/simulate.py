"""`rollunder simulate`."""

import shlex
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from rollunder.cli import output
from rollunder.cli.options import EncounterName, Force, Json, PlanName, Rules, Seed
from rollunder.cli.running import Jobs, Scheduler, Within, running, warn_if_short
from rollunder.cli.saving import a_page, a_table_of_runs, writing
from rollunder.model.errors import InputError


def simulate(
    encounter: EncounterName,
    runs: Annotated[
        int | None, typer.Option(help="How many fights to play. Default: 10,000.")
    ] = None,
    within: Within = None,
    plan: PlanName = None,
    plans: Annotated[
        bool, typer.Option("--plans", help="Try every plan for the first side, and rank them.")
    ] = False,
    seed: Seed = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    report: Annotated[
        Path | None, typer.Option(metavar="F.html", help="Write a page of plots.")
    ] = None,
    csv: Annotated[
        Path | None, typer.Option(metavar="F.csv", help="Write one row for each run.")
    ] = None,
    every_fighter: Annotated[
        bool, typer.Option("--every-fighter", help="Give each of a group a row of its own.")
    ] = False,
    force: Force = False,
    rules: Rules = None,
    as_json: Json = False,
) -> None:
    """Play a fight many times: who wins, who falls and who dies."""
    from rollunder import api
    from rollunder.model.documents import as_data
    from rollunder.present import plans as ranking
    from rollunder.present import summary
    from rollunder.present.runs_csv import RunTable
    from rollunder.simulation.digest import Digest
    from rollunder.simulation.job import Job
    from rollunder.simulation.plans import rank, under_each_plan, with_plan

    if report is not None and csv is not None and report.resolve() == csv.resolve():
        raise InputError("--report and --csv name one file. Give each its own.")
    own = with_plan(api.loaded(encounter, rules or ()), plan)
    effort = api.effort_of(runs, within)
    job = Job(under_each_plan(own) if plans else (own,), api.pick_seed(seed), bool(report or csv))
    added = [word for names in rules or () for word in ("--rules", names)]
    added += [] if plan is None else ["--plan", plan]
    replay = shlex.join(["rollunder", "fight", encounter, *added, "--seed", str(job.seed)])
    fight = job.fights()[0]
    with ExitStack() as files:
        # Both are opened first, so that a bad path costs no waiting.
        page_file = table = None
        if report:
            page_file = files.enter_context(writing(report, "--report", a_page, force))
        if csv:
            rows = files.enter_context(writing(csv, "--csv", a_table_of_runs, force))
            table = RunTable(rows, fight)
        digest = Digest(fight, table.write if table else None)
        with running(jobs, None if within else effort.runs, scheduler) as runner:
            result, trials = rank(runner, job, effort, digest)
        if page_file is not None:
            from rollunder.present.report import page

            page_file.write(page(result, digest, replay, every_fighter))
    side = own.sides[0]
    if as_json:
        more = {"plans": as_data(trials)} if plans else {}
        output.emit(summary.document(result, interrupted=runner.interrupted, **more))
    else:
        ranked = ranking.layout(side.name, side.plan, trials) if plans else []
        output.show([*summary.layout(result, replay, every_fighter), *ranked])
    warn_if_short(within, [e.win_interval for e in result.sides] + [e.win_interval for e in trials])
    output.warn_of_limits(result.trust.ignored, result.trust.warnings)
