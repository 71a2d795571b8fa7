"""The calculators for crossbows, plate and builds."""

# ruff: noqa: PLC0415 - every command's start imports this

from typing import Annotated

from rollunder.tools.calculator import Finder, Reply
from rollunder.tools.inputs import Box, Input, listed, switch


def crossbow(
    find: Finder,
    st: Annotated[int, Input("The bow's own ST.", box=Box("ST of the bow", "12"))],
    user_st: Annotated[
        int | None,
        Input(
            "The user's ST, with any Lifting ST. Default: the bow's.",
            box=Box("ST of the user", hint="The bow's"),
        ),
    ] = None,
    form: Annotated[
        str,
        Input(
            "standard, short, short-stock or pistol.",
            box=listed("Form", ("standard", "short", "short-stock", "pistol")),
        ),
    ] = "standard",
    material: Annotated[
        str | None,
        Input(
            "wood, composite or steel. Default: the cheapest.",
            box=listed("Material", ("wood", "composite", "steel"), "The cheapest"),
        ),
    ] = None,
) -> Reply:
    """Give a crossbow's price and figures, and the ways to cock it."""
    from rollunder.tools.gear import prices, wording

    bow = prices.crossbow(st, user_st, form, material)
    return Reply(bow, wording.crossbow(bow))


def plate(
    find: Finder,
    suit: Annotated[
        str,
        Input(
            "field (60 lb), complete or half.", box=listed("Suit", ("field", "complete", "half"))
        ),
    ] = "field",
    grade: Annotated[
        str,
        Input(
            "unproofed, proof, doubleproof or maximilian.",
            box=listed("Grade", ("unproofed", "proof", "doubleproof", "maximilian")),
        ),
    ] = "proof",
    dr: Annotated[int | None, Input("Thicken it to this DR.", box=Box("Thicken it to DR"))] = None,
    main_only: Annotated[bool, switch("Thicken only the head, torso and legs.")] = False,
) -> Reply:
    """Give a suit of plate's price, and its DR and weight by part."""
    from rollunder.tools.gear import prices, wording

    armor = prices.plate_suit(suit, grade, dr, main_only)
    return Reply(armor, wording.plate(armor))


def body(
    find: Finder,
    st: Annotated[int | None, Input("Strength.", box=Box("ST", "12"))] = None,
    weight: Annotated[
        float | None, Input("Body weight, in pounds.", box=Box("Weight, in pounds", "180"))
    ] = None,
    speed: Annotated[
        float | None,
        Input(
            "The Basic Speed wanted, in place of one of those two.",
            box=Box("Basic Speed", hint="In place of ST or weight"),
        ),
    ] = None,
    load: Annotated[float, Input("Gear carried, in pounds.", box=Box("Gear, in pounds"))] = 0.0,
) -> Reply:
    """Give the Speed, natural encumbrance and point cost of a ST and a weight."""
    from rollunder.tools.gear import prices, wording

    found = prices.build(*prices.solved(st, weight, speed), load)
    return Reply(found, wording.build(found))


GEAR = (crossbow, plate, body)
