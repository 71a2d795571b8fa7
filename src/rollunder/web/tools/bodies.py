"""The pages for what a body can do: its card, each single question, and chases."""

from dataclasses import fields, replace
from functools import wraps
from typing import Any

from rollunder.tools.calculator import Calculator
from rollunder.tools.feats import wording
from rollunder.tools.feats.chase_asking import chase
from rollunder.tools.feats.inputs import BodyInputs
from rollunder.tools.feats.questions import QUESTIONS
from rollunder.web.tools.answer import Answer, parts_of
from rollunder.web.tools.form import Query
from rollunder.web.tools.shelves import Shelves
from rollunder.web.tools.tool import Tool

_BODY = (*(each.name for each in fields(BodyInputs)), "basis", "units")


_EXAMPLES: dict[str, Query] = {
    **{name: {"fighter": ["gargoyle"]} for name in ("fly", "hover", "landing", "soar", "takeoff")},
    "microgravity": {"gravity": ["0.1"]},
    "seabed": {"load": ["40 lb"]},
}
"""For the feats that a plain human cannot do."""


def _page(title: str, question: Calculator, example: Query | None = None) -> Tool:
    """The list of fighters always has one chosen or none, so the figures say which is meant."""

    @wraps(question)
    def work(find: Shelves, body: BodyInputs, **own: Any) -> Answer:
        typed = [each is not None for each in (body.st, body.weight, body.height)]
        if body.fighter and all(typed):  # Nothing of the fighter's own body is left.
            yield wording.not_used(find.fighter(body.fighter).name)
            body = replace(body, fighter=None)
        elif not (body.fighter or any(typed) or body.load_st or body.size is not None):
            body = replace(body, st=10)
        about_the_body, *answers = parts_of(question(find=find, body=body, **own))
        yield from answers
        yield about_the_body

    return Tool(title, work, example or {}, _BODY)


TOOLS = {
    "feats": _page("At a glance", QUESTIONS["card"].calculator),
    "chase": Tool("Chase", chase),
    **{
        f"feats-{name}": _page(
            name.replace("-", " ").capitalize(), each.calculator, _EXAMPLES.get(name)
        )
        for name, each in sorted(QUESTIONS.items())
        if name != "card"
    },
}
