"""The inputs of `armor`."""

from dataclasses import dataclass
from typing import Annotated

from rollunder.tools.inputs import Box, Input, Inputs

_LOADOUT = Box(
    "Loadouts", "conquistador-infantry", "Wear another too", shelf="loadouts", name="loadout"
)
_ADD = Box("Put on", hint="An optional piece", shelf="spare-pieces")
_REMOVE = Box("Take off", hint="A piece", shelf="worn-pieces")


@dataclass(frozen=True)
class ArmorInputs(Inputs):
    loadouts: Annotated[
        list[str] | None,
        Input("Bundled names or files, worn together.", "[LOADOUT]...", _LOADOUT, positional=True),
    ] = None
    add: Annotated[list[str] | None, Input("Put on an optional piece.", "PIECE", _ADD)] = None
    remove: Annotated[list[str] | None, Input("Take a piece off.", "PIECE", _REMOVE)] = None
