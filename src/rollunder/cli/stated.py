"""A command's arguments and options, made from a calculator's statement of its inputs."""

from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from inspect import Parameter
from pathlib import Path
from typing import Annotated, Any

import typer

from rollunder.cli import output
from rollunder.cli.options import Json, fighter_named, ruleset_for
from rollunder.cli.plotting import Plot, save_plot
from rollunder.cli.showing import show
from rollunder.tools.calculator import Calculator
from rollunder.tools.inputs import is_statement, parameters, signed, stated_by

Command = Callable[..., None]


class Files:
    """The `Finder` of a command."""

    fighter = staticmethod(fighter_named)
    ruleset = staticmethod(ruleset_for)

    @staticmethod
    def seed(given: int | None) -> int:
        from rollunder.api import pick_seed

        return pick_seed(given)


def _for_typer(parameter: Parameter) -> Parameter:
    if (each := stated_by(parameter)) is None:
        return parameter
    words: dict[str, Any] = {"help": each.about.help, "metavar": each.about.metavar}
    flag = f"{each.flag}/--no-{each.flag[2:]}" if each.default is True else each.flag
    info = typer.Argument(**words) if each.about.positional else typer.Option(flag, **words)
    return parameter.replace(annotation=Annotated[each.kind, info])


def stated(command: Command) -> Command:
    """Make typer see a command's stated inputs, with --rules and --json last as in every other."""
    own = parameters(command)
    statements = {each.name: each.annotation for each in own if is_statement(each.annotation)}
    spread = [
        _for_typer(inner)
        for each in own
        for inner in (parameters(each.annotation) if each.name in statements else [each])
    ]
    spread.sort(key=lambda each: {"rules": 1, "as_json": 2}.get(each.name, 0))

    @wraps(command)
    def gathering(**flags: Any) -> None:
        for name, statement in statements.items():
            flags[name] = statement(**{f.name: flags.pop(f.name) for f in fields(statement)})
        command(**flags)

    return signed(gathering, spread)


def command_for(calculator: Calculator, *, plots: bool = False) -> Command:
    """Return the command that prints a calculator's reply."""

    def shared(plot: Plot = None, as_json: Json = False) -> None: ...

    @wraps(calculator)
    def command(as_json: bool, plot: Path | None = None, **given: Any) -> None:
        reply = calculator(find=Files(), **given)
        if plot is not None and reply.plot is not None:
            save_plot(plot, reply.plot)
        elif plot is not None:
            output.warn("--plot: there is no arc to draw, so no file was written.")
        show(reply.result, reply.text, as_json)

    _, *own = parameters(calculator)
    return stated(signed(command, [*own, *parameters(shared)[not plots :]]))
