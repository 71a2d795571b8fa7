"""`rollunder check`."""

import typer

from rollunder.cli.stated import command_for
from rollunder.tools.checks.asking import CHECKS

app = typer.Typer(
    no_args_is_help=True,
    rich_markup_mode=None,
    help="Give the odds of a task, a contest, a feint, stealth, a spot check or a Fright Check.",
)
for calculator in CHECKS:
    app.command()(command_for(calculator))
