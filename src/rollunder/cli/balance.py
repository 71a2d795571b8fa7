"""`rollunder balance`."""

from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from rollunder.cli import output
from rollunder.cli.options import EncounterName, Force, Json, Rules, Seed, side_index
from rollunder.cli.running import Jobs, Scheduler, running
from rollunder.cli.saving import check_ahead, writing
from rollunder.model.errors import InputError, within
from rollunder.model.names import key


def _chance(flag: str, text: str) -> float:
    try:
        value = float(text.strip().removesuffix("%").replace(",", "."))
    except ValueError:
        value = -1
    value /= 100 if text.strip().endswith("%") else 1
    if not 0 < value < 1:
        raise InputError(f"{flag}: give a chance above 0 and under 1, as in 0.8 or 80%.")
    return value


def balance(
    encounter: EncounterName,
    vary: Annotated[
        str | None, typer.Option(metavar="NAME", help="The member that is to be changed.")
    ] = None,
    by: Annotated[
        str,
        typer.Option(
            metavar="WHAT", help="What to change: count, size, hp, dr, skill or distance."
        ),
    ] = "count",
    win: Annotated[
        str | None,
        typer.Option(metavar="0.8", help="The wanted chance that the side wins. Default: 0.8."),
    ] = None,
    death: Annotated[
        str | None,
        typer.Option(
            metavar="0.1", help="In place of --win: the wanted risk that any of the side dies."
        ),
    ] = None,
    side: Annotated[
        str | None, typer.Option(help="Whose chance it is. Default: the first side.")
    ] = None,
    plan: Annotated[
        str | None, typer.Option(metavar="NAME", help="That side's plan, such as hold.")
    ] = None,
    most: Annotated[int | None, typer.Option(help="The largest value to try.")] = None,
    runs: Annotated[int, typer.Option(help="The most fights to spend on one value.")] = 4000,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE.toml", help="Write the encounter that is found.")
    ] = None,
    force: Force = False,
    seed: Seed = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    rules: Rules = None,
    as_json: Json = False,
) -> None:
    """Find the count, the figure or the distance that makes the fight as hard as you want."""
    from rollunder import api
    from rollunder.present.balance import document, layout
    from rollunder.simulation import balance as search
    from rollunder.tools.scale.dial import Dial

    if win is not None and death is not None:
        raise InputError("Give --win or --death, not both.")
    chance = _chance("--win", win or "0.8") if death is None else _chance("--death", death)
    within("runs", runs, 1, api.MOST_RUNS)
    dial, seed = Dial(encounter, vary, by, most), api.pick_seed(seed)
    if save is not None:
        check_ahead(save, "--save", force)
    whose = side_index(dial.at(dial.values[:2][-1]), side)
    dial.add(rules or (), plan, whose)
    helps = whose == dial.side
    goal = (
        search.Goal(whose, "win", chance, helps)
        if death is None
        else search.Goal(whose, "any_death", chance, not helps)
    )
    with running(jobs, None, scheduler) as runner:
        if dial.side is None:
            near, far = dial.at(dial.values[0]), dial.at(dial.values[-1])
            goal = replace(goal, rising=search.rises(runner, near, far, goal, seed))
        result = search.balance(runner, dial.at, dial.values, goal, runs, seed)
    if as_json:
        more = {"vary": dial.varied.member or None, "by": key(by)}
        output.emit(document(result, dial.varied, **more))
    else:
        output.show(layout(result, dial.varied))
    output.warn_of_limits(result.trust.ignored, result.trust.warnings)
    if save is not None:
        files, differences = dial.files(result.best.count, save)
        with ExitStack() as stack:  # Neither is replaced unless both can be.
            for path, text in files.items():
                stack.enter_context(writing(path, "--save", force=force)).write(text)
        for difference in differences:
            output.warn(f"The saved fighter differs: {difference}")
