"""The inputs that describe a body, which every `feats` question takes, and those of the card."""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import Annotated

from rollunder.physique.body import DETAILS, FEATURES, FLIGHTS, HOMES, MEDIA, MODES
from rollunder.physique.given import Given
from rollunder.physique.tables import Tables
from rollunder.tools.inputs import FIGHTER_HELP, Box, Input, Inputs, among, listed, seldom, switch

_FIGHTER = Box("Fighter", hint="Just the figures below", shelf="fighters")
_SKILL = (
    Box("Skill", hint="Add one", shelf="skills", name="name", typed=True),
    Box("Level", "12", name="level"),
)
_SKILLS = Box("Skills", folded=True, parts=_SKILL, joint="=")
_FACTOR = (listed("Way", MODES, "Add one")._replace(name="way"), Box("Times", "2", name="times"))
_ENHANCED = Box("Enhanced", folded=True, parts=_FACTOR, joint="=")
_FEATURES = listed("Features", FEATURES, folded=True)
_HOME = listed("Built for", HOMES, "As the sheet says, or land", folded=True)
_FLIGHT = listed("Flight", FLIGHTS, "As the sheet says, or none", folded=True)
_MEDIUM = listed("It is in", MEDIA, "Its own element", folded=True)
_DETAIL = listed("Rules", DETAILS, "The usual", folded=True)
_ST = Box("ST", hint="From the sheet")
_WEIGHT = Box("Weight", hint="180 lb, 80 kg")
_HEIGHT = Box("Height", hint="6 ft, 1.8 m")
_LOAD = Box("Load carried", hint="From the sheet")
_BASES = (("sheet", "The sheet's Move"), ("gulliver", "Pure GULLIVER"))
_BASIS = Box("Speeds from", choices=_BASES, name="basis")
_UNITS = Box("Units", choices=among(("imperial", "metric")), name="units")
_SHOW = Box("Show", choices=among(("results", "working")), name="show")


def own_tables(path: Path | None) -> Tables | None:
    if path is None:
        return None
    from rollunder.importers.toml.feat_tables import load_tables  # noqa: PLC0415 - it is heavy

    return load_tables(path)


@dataclass(frozen=True)
class BodyInputs(Inputs):
    fighter: Annotated[str | None, Input(FIGHTER_HELP, "FIGHTER", _FIGHTER, positional=True)] = None
    st: Annotated[float | None, Input("ST, as on a 4e sheet.", box=_ST)] = None
    load_st: Annotated[
        float | None, seldom("Load ST", "GULLIVER's Load ST. Default: ST x Linear Scale.")
    ] = None
    dx: Annotated[int | None, Input("DX.", box=Box("DX", folded=True))] = None
    ht: Annotated[int | None, Input("HT.", box=Box("HT", folded=True))] = None
    speed: Annotated[
        float | None, seldom("Basic Speed", "Basic Speed. Default: (DX + HT) / 4.")
    ] = None
    weight: Annotated[
        str | None, Input("Its own weight: 150, 80kg, 2oz, 100tons.", "WEIGHT", _WEIGHT)
    ] = None
    height: Annotated[
        str | None, Input("Height, or length if longer: 5'10\", 1.8m, 2in.", "LENGTH", _HEIGHT)
    ] = None
    size: Annotated[int | None, Input("Size Modifier.", box=Box("Size Modifier", folded=True))] = (
        None
    )
    legs: Annotated[int | None, seldom("Legs", "How many legs.")] = None
    arms: Annotated[int | None, seldom("Arms", "How many arms.")] = None
    fins: Annotated[int | None, seldom("Fins", "How many fins, for control in water.")] = None
    wings: Annotated[
        int | None, seldom("Wings", "How many wings, for control in flight. Default: 2.")
    ] = None
    horizontal: Annotated[bool, switch("It does not stand upright.", folded=True)] = False
    home: Annotated[str | None, Input("What it is built for.", "land|water|both", _HOME)] = None
    flight: Annotated[
        str | None, Input("How it flies.", "none|powered|glider|parachute", _FLIGHT)
    ] = None
    support: Annotated[
        float | None, seldom("Frame", "Multiplies Load ST for encumbrance: a stout frame.")
    ] = None
    density: Annotated[
        float | None, seldom("Density", "Its density against water's. Default: 1.")
    ] = None
    static_lift: Annotated[
        float | None,
        seldom("Static lift", "The share of its own weight that gas or magic holds up: 0.8."),
    ] = None
    area_ratio: Annotated[
        float | None, seldom("Mass to area", "Mass to area (MAR), for drag. Default: Linear Scale.")
    ] = None
    skill: Annotated[
        list[str] | None, Input("A skill level, such as Running=14.", "NAME=LEVEL", _SKILLS)
    ] = None
    enhanced: Annotated[
        list[str] | None,
        Input("Multiplies land, water, air, climb, jump or throw.", "MODE=FACTOR", _ENHANCED),
    ] = None
    feature: Annotated[
        list[str] | None, Input(f"One of: {', '.join(FEATURES)}.", "NAME", _FEATURES)
    ] = None
    load: Annotated[str | None, Input("What it carries.", "WEIGHT", _LOAD)] = None
    gravity: Annotated[float | None, Input("In g. Default: 1.", box=Box("Gravity, in g", "1"))] = (
        None
    )
    medium: Annotated[str | None, Input("What surrounds it.", "air|water|vacuum", _MEDIUM)] = None
    air_density: Annotated[
        float | None, seldom("Air density", "Against sea level's. Default: 1.")
    ] = None
    detail: Annotated[
        str | None, Input("Which rules. Default: detailed.", "simple|detailed|advanced", _DETAIL)
    ] = None
    substitute: Annotated[
        bool, switch("Running and its kin replace HT in Base Move.", folded=True)
    ] = False
    carried_only: Annotated[
        bool, switch("Only its load encumbers; half its Size counts.", folded=True)
    ] = False
    gulliver: Annotated[bool, Input("Pure GULLIVER, whatever Move the sheet has.", box=_BASIS)] = (
        False
    )
    tables: Annotated[Path | None, Input("Your own figures for the tables.", "FILE.toml")] = None
    metric: Annotated[bool, Input("Print meters and kilograms.", box=_UNITS)] = False

    def figures(self) -> Given:
        """Return those that override the fighter's sheet."""
        typed = {each.name: getattr(self, each.name) for each in fields(Given)}
        return Given(**{name: value for name, value in typed.items() if value is not None})


@dataclass(frozen=True)
class CardInputs(Inputs):
    throw: Annotated[
        str | None, Input("What to throw: 20, 5kg, 8oz.", "WEIGHT", Box("Thing to throw", "20 lb"))
    ] = None
    working: Annotated[bool, Input("Show every calculation.", box=_SHOW)] = False
