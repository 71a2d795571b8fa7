"""Questions about the skills that size and weight change."""

from dataclasses import replace
from typing import Annotated

from rollunder.model.errors import InputError, within
from rollunder.physique import (
    relative,
    skulking,
    units,
)
from rollunder.physique.given import Given, body_for
from rollunder.physique.tables import MOST_SIZE
from rollunder.tools.calculator import Reply
from rollunder.tools.feats.questions.asking import Asked, chosen, question
from rollunder.tools.inputs import Box, Input, listed, switch


@question
def stealth(
    asked: Asked,
    pace: Annotated[
        str, Input(f"Of Move: {', '.join(skulking.PACES)}.", box=listed("Pace", skulking.PACES))
    ] = "half",
    noise: Annotated[
        list[str] | None,
        Input(f"{', '.join(skulking.NOISES)}.", box=listed("Noise", skulking.NOISES)),
    ] = None,
    distance: Annotated[str | None, Input("To the guard.", "LENGTH", "Distance")] = None,
    cover: Annotated[int, Input("Hiding places: -5 for few, 5 for many.", box="Cover")] = 0,
    geese: Annotated[int, Input("How many are listening.", box="Listeners")] = 0,
) -> Reply:
    """Stealth against eyes and ears, and Light Walk."""
    answer = skulking.stealth(
        asked.body,
        units.one_of("--pace", pace, skulking.PACES),
        chosen("--noise", noise, skulking.NOISES),
        distance=units.optional(units.yards, distance, "--distance"),
        cover=within("--cover", cover, -100, 5),
        geese=within("--geese", geese, 0, 10**6),
    )
    return asked.answer(answer)


@question
def shadowing(
    asked: Asked,
    crowd: Annotated[int, Input("The crowd's Size.", box="Crowd")] = 0,
    mixed: Annotated[bool, switch("Odd sizes are usual here.")] = False,
) -> Reply:
    """Following someone through a crowd."""
    within("--crowd", crowd, -MOST_SIZE, MOST_SIZE)
    return asked.answer(skulking.shadowing(asked.body, crowd, mixed=mixed))


@question
def tracking(asked: Asked, soft: Annotated[bool, switch("Soft ground.")] = False) -> Reply:
    """How easy it is to track."""
    return asked.answer(skulking.tracking(asked.body, soft=soft))


@question
def skills(
    asked: Asked,
    other: Annotated[
        str | None,
        Input("Default: a human.", "FIGHTER", Box("The other", hint="A human", shelf="fighters")),
    ] = None,
    other_size: Annotated[
        int | None, Input("Or just the other's Size.", box="Size of the other")
    ] = None,
) -> Reply:
    """Social, animal, thief and vehicle skills against another body."""
    tables = asked.body.tables
    if other is None:
        size = within("--other-size", other_size or 0, -MOST_SIZE, MOST_SIZE)
        rival = body_for(None, Given(size=size), tables)
        rival = replace(rival, name=f"a body of Size {size:+d}")
    elif other_size is None:
        rival = body_for(asked.find.fighter(other), Given(), tables)
    else:
        raise InputError("give --other or --other-size, not both.")
    parts = (relative.social, relative.animals, relative.handiwork)
    return asked.answer(*(part(asked.body, rival) for part in parts))
