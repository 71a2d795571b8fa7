"""One calculator's page: its form as it was filled in, and the answer to that."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import urlencode

from rollunder.model.errors import InputError
from rollunder.tools.calculator import Reply
from rollunder.tools.inputs import parameters
from rollunder.web.tools.answer import PagePart, Panel, panels, parts_of
from rollunder.web.tools.form import Control, Field, Form, Query
from rollunder.web.tools.shelves import Choice, Shelves
from rollunder.web.tools.words import ScreenWords


class Worked(NamedTuple):
    fields: list[Field]
    choices: dict[str, list[Choice]]
    """By the name of the control."""
    panels: list[Panel]
    error: str
    carried: str
    """The part of the address that goes on to the group's other pages."""


@dataclass(frozen=True)
class Tool:
    title: str
    work: Callable[..., Reply | Iterable[PagePart]]
    """It takes `find`, and then states its inputs. Its docstring's first line is the blurb."""
    example: Query = field(default_factory=dict)
    carries: tuple[str, ...] = ()
    """The inputs that it shares with the rest of its group."""

    @property
    def blurb(self) -> str:
        return (self.work.__doc__ or "").partition("\n")[0].partition(" --")[0]

    def form(self, query: Query) -> Form:
        """An example never mixes with what is carried from another page, nor goes on to one."""
        example = {} if self.carries and query else self.example
        return Form(parameters(self.work)[1:], query, example)

    def worked(self, find: Shelves, query: Query) -> Worked:
        form, error, answer = self.form(query), "", []
        words = ScreenWords(form)
        try:
            answer = panels(parts_of(self.work(find=find, **form.read())), words)
        except InputError as refusal:
            error = words.of_error(str(refusal))

        def choices(control: Control) -> list[Choice]:
            shelf = control.box.shelf
            more = find.choices(shelf, form.beside(control)) if shelf else []
            return [*more, *(Choice(*each) for each in control.box.choices)]

        carried = [
            (each.name, text)
            for each in form.controls()
            if query and each.is_changed and each.name.partition(".")[0] in self.carries
            for text in each.given
        ]
        lists = {each.name: choices(each) for each in form.controls()}
        return Worked(form.fields, lists, answer, error, urlencode(carried))
