"""How a function becomes a `feats` question."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from rollunder.physique import units
from rollunder.physique.answer import Answer
from rollunder.physique.body import Body
from rollunder.physique.given import body_for
from rollunder.tools.calculator import Calculator, Finder, Reply
from rollunder.tools.feats.inputs import BodyInputs, own_tables
from rollunder.tools.feats.results import Feats
from rollunder.tools.feats.wording import sections
from rollunder.tools.inputs import parameters, signed

Ask = Callable[..., Reply]


class Question(NamedTuple):
    calculator: Calculator
    plots: bool


QUESTIONS: dict[str, Question] = {}


@dataclass(frozen=True)
class Asked:
    """The body in question, and how the user wants the answer."""

    find: Finder
    body: Body
    metric: bool

    def within(self, medium: str) -> "Asked":
        """Return the same, for a question that settles the medium."""
        return replace(self, body=replace(self.body, medium=medium))

    def answer(self, *answers: Answer) -> Reply:
        """Give answers with their working."""
        return self.show(Feats(self.body, answers), working=True)

    def show(self, result: Feats, *, working: bool) -> Reply:
        return Reply(result, sections(result, metric=self.metric, working=working))


def question(ask: Ask, *, plots: bool = False) -> Ask:
    """Make `ask(asked: Asked, ...its own inputs)` a calculator that takes a body's too."""

    def calculator(find: Finder, body: BodyInputs, **own: Any) -> Reply:
        tables = own_tables(body.tables)
        sheet = None if body.fighter is None else find.fighter(body.fighter)
        return ask(Asked(find, body_for(sheet, body.figures(), tables), body.metric), **own)

    find, body, _ = parameters(calculator)
    calculator.__doc__ = ask.__doc__
    stated = signed(calculator, [find, *parameters(ask)[1:], body])
    QUESTIONS[ask.__name__.replace("_", "-")] = Question(stated, plots)
    return ask


def plotted(ask: Ask) -> Ask:
    return question(ask, plots=True)


def chosen(flag: str, texts: list[str] | None, known: Collection[str]) -> list[str]:
    """Return the words of a flag that is repeated, or lists them with commas."""
    return [units.one_of(flag, word, known) for text in texts or () for word in text.split(",")]
