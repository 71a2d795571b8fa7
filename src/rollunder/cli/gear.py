"""`rollunder gear`."""

import typer

from rollunder.cli.stated import command_for
from rollunder.tools.gear.asking import GEAR

app = typer.Typer(
    no_args_is_help=True,
    rich_markup_mode=None,
    help="Price and weigh crossbows, plate and bodies, by the compendium pack.",
)
for calculator in GEAR:
    app.command()(command_for(calculator))
