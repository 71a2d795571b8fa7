"""The inputs of `rate`."""

from dataclasses import dataclass
from typing import Annotated

from rollunder.model.errors import within
from rollunder.tools.inputs import Box, Input, Inputs, Rules

USUAL_RUNS = 10_000


_SITUATION = Box("Percent added to the foes", hint="-20 helps the party", folded=True)
_DEPLETED = Box("Percent that the party has left", hint="100", folded=True)
_HT = Box("Count HT", choices=(("1", "Once"), ("2", "Twice"), ("3", "Three times")), folded=True)


@dataclass(frozen=True)
class RateInputs(Inputs):
    names: Annotated[
        list[str],
        Input(
            "Fighters and rating files, or one encounter: bundled names or paths.",
            "FIGHTER...|ENCOUNTER",
            positional=True,
        ),
    ]
    against: Annotated[
        list[str] | None, Input("A fighter or rating file to face. Repeat it for more.", "FOE")
    ] = None
    side: Annotated[str | None, Input("The party in an encounter. Default: the first side.")] = None
    runs: Annotated[
        int | None, Input(f"Fights to play of an encounter. Default: {USUAL_RUNS:,}.")
    ] = None


@dataclass(frozen=True)
class Circumstances(Inputs):
    situation: Annotated[
        list[int] | None,
        Input(
            "Percent added to the foes' CER; -20 helps the party. These add up.", "20", _SITUATION
        ),
    ] = None
    depleted: Annotated[
        int | None,
        Input(
            "Percent of its CER that the party has left.", "75", _DEPLETED, ("--depleted", 1, 100)
        ),
    ] = None
    ht_weight: Annotated[
        int, Input("Count the HT term 1, 2 or 3 times.", box=_HT, limits=("--ht-weight", 1, 3))
    ] = 1
    rules: Rules = None

    def changes(self) -> tuple[int, int]:
        """Return the percentage added to the foes' CER, and what the party has left of its own."""
        added = within("--situation, in total", sum(self.situation or ()), -99, 1000)
        return added, self.depleted or 100
