"""`rollunder preroll`."""

from pathlib import Path
from typing import Annotated

import typer

from rollunder.cli import saving
from rollunder.cli.options import Force, Json
from rollunder.cli.showing import show
from rollunder.cli.stated import stated
from rollunder.tools.preroll.inputs import PrerollInputs


@stated
def preroll(
    given: PrerollInputs,
    html: Annotated[
        Path | None, typer.Option(metavar="F.html", help="Write a page to print.")
    ] = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Roll the GM's dice ahead of time, for all but the first side."""
    from rollunder import api
    from rollunder.simulation.setup import stage
    from rollunder.tools.preroll import wording
    from rollunder.tools.preroll.dice import preroll as roll_sheet

    given.check()
    fight = stage(api.loaded(given.encounter, given.rules or ()))
    sheet = roll_sheet(fight, api.pick_seed(given.seed), given.rolls)
    if html is not None:
        with saving.writing(html, "--html", saving.a_page, force) as file:
            file.write(wording.page(sheet))
    if as_json or html is None:
        show(sheet, wording.text(sheet), as_json)
