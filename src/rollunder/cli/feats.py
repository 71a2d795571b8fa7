"""`rollunder feats`."""

from typing import Any

import typer
from typer.core import TyperGroup
from typing_extensions import override

from rollunder.cli.stated import command_for
from rollunder.tools.feats.questions import QUESTIONS


class _CardByDefault(TyperGroup):
    @override
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if len(args) > 1 and args[1] in self.commands and not args[0].startswith("-"):
            args = args if args[0] in self.commands else [args[1], args[0], *args[2:]]
        named = bool(args) and (args[0] in self.commands or args[0] == "--help")
        return super().parse_args(ctx, args if named else ["card", *args])

    @override
    def list_commands(self, ctx: Any) -> list[str]:
        return sorted(self.commands, key=lambda name: (name != "card", name))


app = typer.Typer(
    cls=_CardByDefault,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    options_metavar="",
    subcommand_metavar="[QUESTION] [FIGHTER] [OPTIONS]",
    help="What a body can do: run, swim, climb, jump, throw, lift.\n\n"
    "`feats FIGHTER` or `feats --st 12 --weight 80kg` prints the card; `feats card --help` lists "
    "the flags that describe a body. Each question below takes them too, and shows its working.",
)

for name, (calculator, plots) in QUESTIONS.items():
    app.command(name, options_metavar="[OPTIONS]")(command_for(calculator, plots=plots))
