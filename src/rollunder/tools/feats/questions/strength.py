"""Questions about bearing weight, lifting it and straining."""

from typing import Annotated

from rollunder.model.errors import within
from rollunder.physique import (
    burden,
    lifting,
    units,
)
from rollunder.physique.effort import IN_LEVELS, extra_effort
from rollunder.tools.calculator import Reply
from rollunder.tools.feats.questions.asking import Asked, question
from rollunder.tools.inputs import Input, listed

_EFFORTS = ("run", "swim", "fly", "climb", "jump", "throw", "lift", "dodge", "skill")


@question
def encumbrance(asked: Asked) -> Reply:
    """The burden of its own weight and its load."""
    return asked.answer(burden.encumbrance(asked.body))


@question
def lift(
    asked: Asked,
    margin: Annotated[int | None, Input("The margin of a Lifting roll.", box="Margin")] = None,
    effort: Annotated[int, Input("Levels of Extra Effort.", box="Extra Effort")] = 0,
) -> Reply:
    """The heaviest lift."""
    within("--margin", margin or 0, -1000, 1000)
    answer = lifting.lift(asked.body, margin=margin, effort=within("--effort", effort, 0, 100))
    return asked.answer(answer, *([extra_effort(asked.body, "lift", effort)] if effort else []))


@question
def effort(
    asked: Asked,
    feat: Annotated[
        str,
        Input(
            "run, swim, fly, climb, jump, throw, lift, dodge or skill.",
            box=listed("Feat", _EFFORTS),
        ),
    ] = "run",
    levels: Annotated[int, Input("Levels of extra effect.", box="Levels")] = 1,
) -> Reply:
    """The roll for Extra Effort, and what it gains."""
    name = units.one_of("--feat", feat, [*asked.body.tables.effort, *IN_LEVELS])
    return asked.answer(extra_effort(asked.body, name, within("--levels", levels, 1, 100)))
