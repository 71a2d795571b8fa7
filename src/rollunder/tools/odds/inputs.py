"""The inputs of `odds`."""

from dataclasses import dataclass
from typing import Annotated

from rollunder.importers.limits import YARDS
from rollunder.tools.inputs import (
    LIGHT_BOX,
    LIGHT_HELP,
    WEATHER_BOX,
    WEATHER_HELP,
    Box,
    Input,
    Inputs,
    Rules,
    among,
)

MEASURES = {"disable": "chance to disable", "injury": "expected injury", "hit": "chance to hit"}


@dataclass(frozen=True)
class OddsInputs(Inputs):
    distance: Annotated[
        int | None,
        Input(
            "Yards apart. Default: what suits each weapon.",
            box=Box("Yards apart", hint="What suits each weapon"),
            limits=("distance", 0, YARDS),
        ),
    ] = None
    aim: Annotated[
        int,
        Input(
            "Seconds of Aim before a ranged attack.",
            box=Box("Seconds of Aim"),
            limits=("aim", 0, 5),
        ),
    ] = 0
    light: Annotated[str | None, Input(LIGHT_HELP, "NAME|N", LIGHT_BOX)] = None
    weather: Annotated[
        str | None,
        Input(
            f"{WEATHER_HELP} It takes --rules visibility.",
            "NAME|N",
            WEATHER_BOX,
        ),
    ] = None
    by: Annotated[
        str, Input("Rank by disable, injury or hit.", box=Box("Rank by", choices=among(MEASURES)))
    ] = "disable"
    top: Annotated[
        int, Input("Rows to show. --json has them all.", limits=("--top", 1, 1_000_000))
    ] = 10
    rules: Rules = None
