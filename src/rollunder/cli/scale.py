"""`rollunder scale`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from rollunder.cli import saving
from rollunder.cli.options import Json, fighter_named, ruleset_for
from rollunder.cli.showing import show
from rollunder.cli.stated import stated
from rollunder.tools.scale.inputs import ScaleInputs


@stated
def scale(
    given: ScaleInputs,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE.toml", help="Write the result as a character file.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Let --save replace a file.")] = False,
    as_json: Json = False,
) -> None:
    """Resize a creature: its ST, HP, Move, DR, weight and reach."""
    from rollunder.importers.place import Place
    from rollunder.importers.toml.writer import write_character
    from rollunder.tools.scale import wording
    from rollunder.tools.scale.resizing import compare, resize

    before, ruleset = (
        fighter_named(given.fighter),
        ruleset_for(["size.reach", *(given.rules or ())]),
    )
    with Place("--sm").blamed():
        after = resize(before, given.sm)
    result = compare(before, after, ruleset)
    if save is not None:
        text, lost = write_character(after)
        saving.save(save, text, force, "--save")
        result = replace(result, saved=str(save), not_saved=lost)
    show(result, wording.text(result), as_json)
