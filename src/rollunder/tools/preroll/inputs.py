"""The inputs of `preroll`."""

from dataclasses import dataclass
from typing import Annotated

from rollunder.tools.inputs import ENCOUNTER, SEED, Box, Input, Inputs, Rules


@dataclass(frozen=True)
class PrerollInputs(Inputs):
    encounter: Annotated[str, ENCOUNTER]
    rolls: Annotated[
        int,
        Input("Numbers on each line.", box=Box("Numbers on each line"), limits=("--rolls", 1, 100)),
    ] = 10
    seed: Annotated[int | None, SEED] = None
    rules: Rules = None
