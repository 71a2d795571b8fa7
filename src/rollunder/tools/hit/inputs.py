"""The inputs of `hit`."""

# ruff: noqa: PLC0415 - every command's start imports this

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

from rollunder.model.errors import InputError
from rollunder.tools.inputs import FIGHTER_HELP, Box, Input, Inputs, Rules

if TYPE_CHECKING:
    from rollunder.model.damage import Blow

LONGEST_FALL = 10_000


@dataclass(frozen=True)
class HitInputs(Inputs):
    fighter: Annotated[
        str,
        Input(
            FIGHTER_HELP,
            "FIGHTER",
            Box("Who is hit", "farmer-john", shelf="fighters"),
            positional=True,
        ),
    ]
    damage: Annotated[
        str | None,
        Input(
            'Basic damage: "9 cut", "7(2) pi" or "8 cr dkb + 3 burn linked". Dice are rolled.',
            box=Box("Damage", "9 cut", "9 cut, 7(2) pi, or dice: 2d+1 cr"),
        ),
    ] = None
    location: Annotated[str, Input("Where it lands.", box=Box("Location", shelf="locations"))] = (
        "torso"
    )
    fall: Annotated[
        float | None,
        Input(
            "In place of --damage: a fall onto hard ground.", "YARDS", Box("Or a fall, in yards")
        ),
    ] = None
    rules: Rules = None

    def harm(self) -> "Blow | float":
        """Return the blow, or the yards fallen."""
        from rollunder.importers.damage import parse_blow
        from rollunder.importers.place import Place

        if self.fall is not None and self.damage is None:
            if not 0 < self.fall <= LONGEST_FALL:
                raise InputError(f"--fall: give a height above 0 and up to {LONGEST_FALL:,} yards.")
            return self.fall
        if self.damage is None or self.fall is not None:
            raise InputError('Give either --damage, as in --damage "9 cut", or --fall.')
        with Place("--damage").blamed():
            return parse_blow(self.damage)
