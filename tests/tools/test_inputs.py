"""One statement of a calculator's inputs makes both its options and its form."""

from dataclasses import dataclass
from typing import Annotated

import pytest
import typer
from typer.testing import CliRunner

from rollunder.cli.stated import stated
from rollunder.model.errors import InputError
from rollunder.tools.inputs import Box, Input, Inputs, among, parameters
from rollunder.web.tools.form import Form


@dataclass(frozen=True)
class Leap(Inputs):
    who: Annotated[str, Input("Who leaps.", "WHO", Box("Who", "dog"), positional=True)]
    run_up: Annotated[int, Input("Yards run.", box=Box("Run-up"), limits=("run-up", 0, 9))] = 2
    wind: Annotated[float | None, Input("A tailwind.", box=Box("Wind"))] = None
    high: Annotated[bool, Input("Go up.", box=Box("Way", choices=among(("far", "up"))))] = False
    quiet: Annotated[bool, Input("Only for the command.")] = False


def by_command(*words):
    app, found = typer.Typer(), []

    @app.command()
    @stated
    def leap(given: Leap):
        found.append(given)

    CliRunner().invoke(app, words, catch_exceptions=False)
    return found[0]


def form(**typed):
    def leap(given: Leap): ...

    return Form(parameters(leap), {name: [text] for name, text in typed.items()})


def by_page(**typed):
    return form(**typed).read()["given"]


def test_the_command_and_the_page_have_the_same_defaults():
    assert by_command("dog") == by_page() == Leap("dog", 2, None, False, False)
    assert [each.name for each in form().controls()] == ["who", "run_up", "wind", "high"]


def test_the_command_and_the_page_read_the_same_values():
    command = by_command("cat", "--run-up", "5", "--wind", "1.5", "--high")
    page = by_page(who="cat", run_up="5", wind="1.5", high="up")
    assert command == page == Leap("cat", 5, 1.5, True, False)


def test_a_limit_holds_for_both():
    message = "run-up: 10 is out of range. Give a number from 0 to 9."
    with pytest.raises(InputError, match=message):
        by_command("dog", "--run-up", "10").check()
    with pytest.raises(InputError, match=message):
        by_page(run_up="10")
