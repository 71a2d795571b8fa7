"""Questions about dodging, keeping one's feet and getting up."""

from typing import Annotated

from rollunder.model.errors import within
from rollunder.physique import balancing, dodging, rising
from rollunder.tools.calculator import Reply
from rollunder.tools.feats.footing import ask_balance
from rollunder.tools.feats.questions.asking import Asked, chosen, question
from rollunder.tools.inputs import Input, listed, switch


@question
def dodge(
    asked: Asked,
    flying: Annotated[bool, switch("It is in the air.")] = False,
    kneeling: Annotated[bool, switch("It kneels or sits.")] = False,
) -> Reply:
    """Dodge, part by part."""
    return asked.answer(dodging.dodge(asked.body, flying=flying, kneeling=kneeling))


@question
def balance(
    asked: Asked,
    when: Annotated[
        list[str] | None,
        Input(f"{', '.join(balancing.SITUATIONS)}.", box=listed("When", balancing.SITUATIONS)),
    ] = None,
    modifier: Annotated[int, Input("Shock, a tail, or anything else.", box="Modifier")] = 0,
    poor: Annotated[
        int, Input("Levels of Poor Balance, or 5 for off balance.", box="Poor Balance")
    ] = 0,
    recover: Annotated[bool, switch("It tries to recover.")] = False,
    knocked: Annotated[
        str, Input("The change of speed from a collision.", "SPEED", "Knocked")
    ] = "0",
    to: Annotated[
        str | None, Input("Its speed after. Default: the same.", "SPEED", "Speed after")
    ] = None,
    backward: Annotated[bool, switch("It is knocked back.")] = False,
    flying: Annotated[bool, switch("It tumbles in the air.")] = False,
) -> Reply:
    """Keeping its feet, or regaining its balance."""
    answer = ask_balance(
        asked.body, chosen("--when", when, balancing.SITUATIONS), modifier=modifier, poor=poor,
        recover=recover, knocked=knocked, to=to, backward=backward, flying=flying,
    )  # fmt: skip
    return asked.answer(answer)


@question
def position(
    asked: Asked,
    changes: Annotated[int, Input("2 for lying to standing.", box="Changes of position")] = 1,
) -> Reply:
    """How long a change of position takes."""
    return asked.answer(rising.change_position(asked.body, within("--changes", changes, 1, 2)))
