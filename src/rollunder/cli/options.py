"""The arguments and flags that several commands share."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rollunder.importers.inputs import note_read
from rollunder.model.errors import InputError
from rollunder.tools.inputs import ENCOUNTER, RULES, SEED

if TYPE_CHECKING:
    from rollunder.engine.rules.ruleset import Ruleset
    from rollunder.model.character import Character
    from rollunder.model.encounter import Encounter

EncounterName = Annotated[str, typer.Argument(metavar=ENCOUNTER.metavar, help=ENCOUNTER.help)]
Rules = Annotated[list[str] | None, typer.Option("--rules", metavar=RULES.metavar, help=RULES.help)]
Seed = Annotated[int | None, typer.Option(help=SEED.help)]
PlanName = Annotated[
    str | None,
    typer.Option("--plan", metavar="NAME", help="The first side's plan, such as hold or skirmish."),
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
Save = Annotated[Path | None, typer.Option(metavar="FILE.toml", help="Write it to this file.")]
Force = Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")]

STDIN = "-"


def fighter_named(name: str) -> "Character":
    """Load the fighter that an argument names. Only here does "-" mean standard input."""
    from rollunder.importers import limits
    from rollunder.importers.fighters import load_fighter, read_fighter

    if name != STDIN:
        return load_fighter(name)
    if sys.stdin is None or sys.stdin.closed:
        raise InputError("-: standard input is closed. Name a file.")
    if sys.stdin.isatty():
        end = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        print(f"Paste the stat block, then press {end} on a new line.", file=sys.stderr)
    with suppress(OSError):  # It may be no file at all.
        note_read(sys.stdin.buffer)
    return read_fighter(sys.stdin.buffer.read(limits.FILE_BYTES + 1), "stdin")


def ruleset_for(rules: list[str] | None) -> "Ruleset":
    """Return the rules in force for a command that has no encounter."""
    from rollunder.engine.rules.ruleset import rule_names, select
    from rollunder.packs.catalogue import all_packs

    packs = all_packs()
    try:
        return select(packs, rule_names(rules or ()))
    except InputError as error:
        raise InputError(f"--rules: {error}") from None


def side_index(encounter: "Encounter", name: str | None) -> int:
    """Return the place of the side that --side names, or 0."""
    from rollunder.importers.place import Place
    from rollunder.simulation import setup

    with Place("--side").blamed():
        return setup.side_index(encounter, name)
