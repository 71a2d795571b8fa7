"""`rollunder fight`."""

import json
import re
import sys
from collections.abc import Iterable
from itertools import chain
from typing import Annotated, Any

import typer

from rollunder.cli import output
from rollunder.cli.options import EncounterName, Json, PlanName, Rules, Seed
from rollunder.model.errors import InputError, within
from rollunder.present.layout import Line


def _totals(dice: str) -> list[int]:
    words = [word for word in re.split(r"[,;\s]+", dice) if word]
    for word in words:
        if not re.fullmatch(r"[+-]?[0-9]{1,9}", word):
            raise InputError(f'--dice: "{word}" is not a total. Write it like --dice 7,8,4.')
    return [int(word) for word in words]


def fight(
    encounter: EncounterName,
    seed: Seed = None,
    run: Annotated[int, typer.Option(help="Which run of the seed to tell, from 0.")] = 0,
    dice: Annotated[
        str,
        typer.Option(metavar="7,8,4", help="Totals of the first rolls, in order, adds included."),
    ] = "",
    plan: PlanName = None,
    rules: Rules = None,
    as_json: Json = False,
) -> None:
    """Tell one fight, blow by blow."""
    from rollunder import api
    from rollunder.model.documents import as_data
    from rollunder.present import telling
    from rollunder.present.log import worded
    from rollunder.simulation.plans import with_plan
    from rollunder.simulation.setup import stage
    from rollunder.simulation.telling import ending_of, events_of

    totals = _totals(dice)
    ready = stage(with_plan(api.loaded(encounter, rules or ()), plan))
    seed = api.pick_seed(seed)
    told = events_of(ready, seed, within("run", run, 0, api.LARGEST), totals)
    # The first event comes once --dice has passed, and nothing is printed before it.
    events = worded(chain([next(told)], told), ready.ruleset.packs)
    if as_json:
        _begin_document(events)
    else:
        tell(telling.lines(ready.encounter.name, seed, run, events))
    result = ending_of(ready, seed, run)
    if as_json:
        print(json.dumps(as_data(result), indent=2).removeprefix("{\n"))
    else:
        output.table(*telling.ending_table(result))
    output.warn_of_limits(result.trust.ignored, result.trust.warnings)


def _begin_document(events: Iterable[dict[str, Any]]) -> None:
    """Print a JSON object as far as the comma after its `events`."""
    before = '{\n  "events": [\n'
    for event in events:
        sys.stdout.write(f"{before}    {json.dumps(event)}")
        before = ",\n"
    print("\n  ],")


def tell(lines: Iterable[Line]) -> None:
    """Print lines unwrapped, and through Rich only where they need it, since it is slow."""
    console = output.console()
    for text, style in lines:
        if style and console.is_terminal:
            console.print(output.plain(text), style=style, soft_wrap=True)
        else:
            sys.stdout.write(f"{output.plain(text)}\n")
