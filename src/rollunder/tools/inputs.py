"""How a calculator states its inputs, once, for its command and for its page.

A statement is the parameters of a function, or the fields of a frozen dataclass under `Inputs`.
Each gives an input's name, kind and default, and its `Input` gives the rest. One whose kind is a
class of `Inputs` stands for all of those. Every command's start imports the statements, so they
import nothing heavy.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from inspect import Parameter, Signature, signature
from typing import Annotated, Any, NamedTuple, TypeGuard, TypeVar

from rollunder.model.errors import within

Choices = tuple[tuple[str, str], ...]
"""The value and the label of each option of a list."""
_Function = TypeVar("_Function", bound=Callable[..., Any])


class Box(NamedTuple):
    """An input's place on the page's form."""

    label: str
    start: str = ""
    """What it holds at first, where that is not the input's default."""
    hint: str = ""
    """What it means when it is left empty, or an example."""
    choices: Choices = ()
    """A switch may have two: off, then on."""
    shelf: str = ""
    """More choices, which the page looks up: see `web/tools/shelves.py`."""
    name: str = ""
    """Its name in the page's address, where that is not the input's."""
    note: str = ""
    typed: bool = False
    """Its choices are only suggestions."""
    folded: bool = False
    """It is seldom needed, and lies under "More"."""
    parts: tuple[Any, ...] = ()
    """The boxes that take its place. Those that are filled in are joined by `joint`."""
    joint: str = ""
    prefix: str = ""
    """What goes before a part's text."""


class Input(NamedTuple):
    help: str
    metavar: str | None = None
    box: Box | str | None = None
    """A bare label has the help under it. None keeps the input off the page."""
    limits: tuple[str, int, int] | None = None
    """What an error calls it, its least and its most."""
    positional: bool = False
    flag: str = ""
    """Where that is not made from the input's name."""


class Stated(NamedTuple):
    name: str
    kind: Any
    default: Any
    about: Input

    @property
    def flag(self) -> str:
        return self.about.flag or f"--{self.name.replace('_', '-')}"

    @property
    def is_required(self) -> bool:
        return self.default is Parameter.empty


def stated_by(parameter: Parameter) -> Stated | None:
    about = getattr(parameter.annotation, "__metadata__", (None,))[-1]
    if not isinstance(about, Input):
        return None
    return Stated(parameter.name, parameter.annotation.__origin__, parameter.default, about)


def parameters(statement: Callable[..., Any]) -> list[Parameter]:
    return list(signature(statement).parameters.values())


def signed(function: _Function, given: Iterable[Parameter]) -> _Function:
    """Make a function that takes any keywords state these."""
    named = [each.replace(kind=Parameter.KEYWORD_ONLY) for each in given]
    vars(function)["__signature__"] = Signature(named)
    function.__annotations__ = {each.name: each.annotation for each in named}
    return function


@dataclass(frozen=True)
class Inputs:
    def check(self) -> None:
        """Raise `InputError` for the first input that is past its limits."""
        for each in filter(None, map(stated_by, parameters(type(self)))):
            if each.about.limits and (value := getattr(self, each.name)) is not None:
                name, least, most = each.about.limits
                within(name, value, least, most)


def is_statement(kind: object) -> TypeGuard[type[Inputs]]:
    return isinstance(kind, type) and issubclass(kind, Inputs)


def among(names: Iterable[str]) -> Choices:
    return tuple((name, name.replace("-", " ").capitalize()) for name in names)


def listed(label: str, names: Iterable[str], hint: str = "", *, folded: bool = False) -> Box:
    return Box(label, hint=hint, choices=among(names), folded=folded)


def switch(words: str, flag: str = "", *, folded: bool = False) -> Input:
    """State a tick box, whose label is its help."""
    return Input(words, box=Box(words.removesuffix("."), folded=folded), flag=flag)


def on_page(box: Box) -> Input:
    """State an input that only a page has."""
    return Input("", box=box)


def seldom(label: str, words: str, metavar: str | None = None) -> Input:
    """State an input that lies under "More"."""
    return Input(words, metavar, Box(label, note=words, folded=True))


FIGHTER_HELP = "A sheet, a TOML file, a stat block, a bundled name, or - for standard input."
LIGHT_HELP = "Such as dusk or torchlight, or a penalty from 0 to -10."
WEATHER_HELP = "Such as drizzle or heavy rain, or a penalty for fog or smoke."
LIGHT_BOX = Box("Light", hint="Daylight", shelf="light")
WEATHER_BOX = Box("Weather", hint="Clear", shelf="weather")
SEED = Input(
    "Fixes the dice. Default: a fresh seed, printed.",
    box=Box("Seed", hint="Fresh dice", folded=True),
)
RULES_BOX = Box("More rules", hint="Add a pack or a rule", shelf="rules", name="rules")
RULES = Input("Packs or rule ids to add; -id switches one off.", "a,b,-c", RULES_BOX)
Rules = Annotated[list[str] | None, RULES]
ENCOUNTER = Input(
    "A .toml file, or a bundled name such as farmhouse.",
    "ENCOUNTER",
    Box("Encounter", "farmhouse", shelf="encounters"),
    positional=True,
)
