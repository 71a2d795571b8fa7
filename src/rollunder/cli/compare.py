"""`rollunder compare`."""

from typing import Annotated

import typer

from rollunder.cli import output
from rollunder.cli.options import EncounterName, Json, Rules, Seed, side_index
from rollunder.cli.running import Jobs, Scheduler, Within, running, warn_if_short
from rollunder.model.errors import InputError


def compare(
    encounter: EncounterName,
    other: Annotated[
        str | None,
        typer.Argument(metavar="[OTHER]", help="A second encounter to set against the first."),
    ] = None,
    change: Annotated[
        list[str] | None,
        typer.Option(
            "--with",
            metavar="a,b,-c",
            help="Rules or house rules to try.",
        ),
    ] = None,
    each: Annotated[
        bool, typer.Option("--each", help="Switch each rule of --with alone, and rank them.")
    ] = False,
    side: Annotated[
        str | None, typer.Option(help="Whose wins and deaths to show. Default: the first side.")
    ] = None,
    runs: Annotated[
        int | None, typer.Option(help="Pairs of fights. Default: 10,000, or 2,000 with --each.")
    ] = None,
    within: Within = None,
    seed: Seed = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    rules: Rules = None,
    as_json: Json = False,
) -> None:
    """Measure what some rules, or a changed encounter, do to a fight, on the same dice."""
    from rollunder import api
    from rollunder.present import comparison, ranking
    from rollunder.simulation import changes
    from rollunder.simulation import compare as paired

    baseline = api.loaded(encounter, rules or ())
    second = None if other is None else api.loaded(other, rules or ())
    names = changes.names_in(second or baseline, change or [])
    if each and (other is not None or not names):
        raise InputError(
            "--each ranks the rules of one encounter: compare ENCOUNTER --with PACK --each."
        )
    if other is None and not names:
        raise InputError("Say what to compare with: --with RULES, or a second encounter.")
    effort = api.effort_of(runs, within, 2000 if each else 10_000)
    seed = api.pick_seed(seed)
    whose = side_index(baseline, side)
    if each:
        switches, skipped = changes.one_by_one(baseline, names)
        total = None if within else effort.runs * (1 + len(paired.batches(switches)))
        with running(jobs, total, scheduler) as runner:
            ranked = paired.compare_each(runner, baseline, switches, whose, effort, seed)
        if as_json:
            output.emit(ranking.document(ranked, skipped))
        else:
            output.show(ranking.layout(ranked, skipped))
        trust, changed = ranked.trust, [switch.difference for switch in ranked.each]
    else:
        pair = changes.changed(baseline, names, second)
        variant = pair.variant
        if whose >= len(variant.sides):
            raise InputError(
                f"--side: {variant.source} has no side number {whose + 1}. Choose another."
            )
        with running(jobs, None if within else effort.runs, scheduler) as runner:
            result = paired.compare(runner, pair, whose, effort, seed)
        if as_json:
            output.emit(comparison.document(result))
        else:
            output.show(comparison.layout(result))
        trust, changed = result.trust, [result.difference]
    warn_if_short(within, [difference["win"].interval for difference in changed])
    output.warn_of_limits(trust.ignored, trust.warnings)
