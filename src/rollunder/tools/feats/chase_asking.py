"""The calculator for a chase."""

# ruff: noqa: PLC0415 - every command's start imports this

from pathlib import Path
from typing import Annotated

from rollunder.tools.calculator import Finder, Reply
from rollunder.tools.inputs import Box, Input, among, listed, seldom, switch

_BODY = "A fighter, figures, or both: knight, st=12,weight=80kg or knight,load=40."
_EFFORT = "Sprint with Extra Effort, rolled at -N."
_MEDIUM = listed("Where", ("land", "water", "air", "seabed"), "Each its own way")
_DETAIL = listed("Rules", ("simple", "advanced"), "Detailed", folded=True)
_SPRINT = Box("Both", choices=among(("run", "sprint")))


def _runner(label: str, fighter: str) -> Box:
    figures = {"st": "ST", "weight": "Weight", "height": "Height", "load": "Load carried"}
    parts = (
        Box("Fighter", fighter, "Just the figures below", shelf="fighters", name="fighter"),
        *(Box(words, name=name, prefix=f"{name}=") for name, words in figures.items()),
    )
    return Box(label, parts=parts, joint=",")


def chase(
    find: Finder,
    pursuer: Annotated[str, Input(_BODY, "PURSUER", _runner("Pursuer", "orc"), positional=True)],
    quarry: Annotated[
        str,
        Input("The one who runs, likewise.", "QUARRY", _runner("Quarry", "guard"), positional=True),
    ],
    head_start: Annotated[str, Input("10, 30ft, 20m.", "LENGTH", "Head start")] = "10",
    medium: Annotated[
        str | None, Input("Where. Default: each its own way.", "land|water|air|seabed", _MEDIUM)
    ] = None,
    seconds: Annotated[
        int | None, Input("When the pursuer gives up. Default: 60; at most 300.", box="Seconds")
    ] = None,
    refuge: Annotated[
        str | None, Input("How far the quarry is from safety.", "LENGTH", "Refuge")
    ] = None,
    sprint: Annotated[bool, Input("Whether both sprint.", box=_SPRINT)] = True,
    pursuer_effort: Annotated[int, seldom("The pursuer's effort", _EFFORT, "N")] = 0,
    quarry_effort: Annotated[int, seldom("The quarry's effort", _EFFORT, "N")] = 0,
    tables: Annotated[Path | None, Input("Your own figures, as for fatigue.", "FILE.toml")] = None,
    gravity: Annotated[float | None, seldom("Gravity", "In g. Default: 1.")] = None,
    detail: Annotated[
        str | None, Input("Default: detailed.", "simple|detailed|advanced", _DETAIL)
    ] = None,
    gulliver: Annotated[
        bool, switch("Pure GULLIVER, whatever Move the sheets have.", folded=True)
    ] = False,
    seed: Annotated[int | None, seldom("Seed", "Also play one chase, with these dice.")] = None,
    metric: Annotated[bool, switch("Use meters and kilograms.", folded=True)] = False,
) -> Reply:
    """The exact chance that one body catches another."""
    from rollunder.tools.feats import chase as chases
    from rollunder.tools.feats import wording
    from rollunder.tools.feats.inputs import own_tables
    from rollunder.tools.feats.runners import read_body

    shared = {"gravity": gravity, "detail": detail, "gulliver": gulliver}
    own = own_tables(tables)
    result = chases.chase(
        read_body("PURSUER", pursuer, find.fighter, own, **shared),
        read_body("QUARRY", quarry, find.fighter, own, **shared),
        head_start,
        medium=medium,
        seconds=seconds,
        refuge=refuge,
        sprint=sprint,
        efforts=(pursuer_effort, quarry_effort),
        seed=None if seed is None else find.seed(seed),
    )
    return Reply(result, wording.chase(result, metric=metric))
