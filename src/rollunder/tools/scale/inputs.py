"""The inputs of `scale`."""

from dataclasses import dataclass
from typing import Annotated

from rollunder.tools.inputs import FIGHTER_HELP, Box, Input, Inputs, Rules

_FIGHTER = Box("Fighter", "lion", shelf="fighters")


@dataclass(frozen=True)
class ScaleInputs(Inputs):
    fighter: Annotated[str, Input(FIGHTER_HELP, "FIGHTER", _FIGHTER, positional=True)]
    sm: Annotated[int, Input("The new Size Modifier.", "N", Box("New Size Modifier", "2"))]
    rules: Rules = None
