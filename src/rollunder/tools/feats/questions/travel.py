"""Questions about getting from place to place."""

from typing import Annotated

from rollunder.model.errors import InputError, within
from rollunder.physique import air, climbing, drag, land, maneuvers, moving, space, units, water
from rollunder.physique.moving import Motion
from rollunder.tools.calculator import Reply
from rollunder.tools.feats.questions.asking import Asked, question
from rollunder.tools.inputs import Box, Input, listed, switch

Drag = Annotated[bool, switch("Count the drag of the air or the water.", "--drag")]
Heading = Annotated[
    float, Input("The flow's angle: 0 from behind, 180 head on.", box="Heading, in degrees")
]
Way = Annotated[
    str | None,
    Input(
        f"One of: {', '.join(maneuvers.WAYS)}.",
        "WAY",
        listed("Way of moving", maneuvers.WAYS, "Its usual way"),
    ),
]
Stall = Annotated[str, Input("Airspeed its wings need for lift.", "SPEED", "Stall speed")]


def _drifting(motion: Motion, flag: str, flow: str | None, heading: float) -> Motion:
    units.bounded("--heading", heading, -360, 360)
    rate = units.optional(units.speed, flow, flag, zero=True)
    if rate is not None and not motion.cannot:
        moving.drift(motion, rate, heading)
    return motion


def _motion(asked: Asked, way: str | None) -> Motion:
    name = units.one_of("--way", way or maneuvers.usual_way(asked.body), maneuvers.WAYS)
    return maneuvers.WAYS[name](asked.body)


@question
def run(
    asked: Asked,
    with_drag: Drag = False,
    slope: Annotated[float, Input("Degrees uphill, up to 45.", box="Slope")] = 0,
) -> Reply:
    """Move, sprint and Step on land."""
    units.bounded("--slope", slope, 0, 180)
    return asked.answer(land.run(asked.body, with_drag=with_drag, slope=slope))


@question
def crawl(
    asked: Asked,
    by_arms: Annotated[bool, switch("Its legs are useless.")] = False,
) -> Reply:
    """Crawling: out of its element, or with crippled legs."""
    return asked.answer(land.crawl(asked.body, use_legs=not by_arms))


@question
def flop(asked: Asked) -> Reply:
    """Moving on land with no limbs at all."""
    return asked.answer(land.flop(asked.body))


@question
def swim(
    asked: Asked,
    surface: Annotated[bool, switch("It swims on top.")] = False,
    sinking: Annotated[bool, switch("It lets itself sink.")] = False,
    submerged: Annotated[bool, switch("It holds itself under.")] = False,
    with_drag: Drag = False,
    current: Annotated[str | None, Input("How fast the water flows.", "SPEED", "Current")] = None,
    heading: Heading = 0,
) -> Reply:
    """Swimming, and staying afloat with a load."""
    if submerged and (surface or sinking):
        raise InputError("--submerged cannot go with --surface or --sinking. Give one of them.")
    motion = water.swim(
        asked.body, surface=surface, with_drag=with_drag, sinking=sinking, submerged=submerged
    )
    return asked.within("water").answer(_drifting(motion, "--current", current, heading))


@question
def dive(asked: Asked) -> Reply:
    """The roll to enter the water cleanly."""
    return asked.answer(water.dive(asked.body))


@question
def seabed(asked: Asked) -> Reply:
    """Walking on the bottom."""
    return asked.within("water").answer(water.seabed(asked.body))


@question
def fly(
    asked: Asked,
    diving: Annotated[bool, switch("It lets itself fall.")] = False,
    with_drag: Drag = False,
    wind: Annotated[str | None, Input("How fast the wind blows.", "SPEED", "Wind")] = None,
    heading: Heading = 0,
) -> Reply:
    """Powered flight, gliding and diving."""
    motion = air.fly(asked.body, with_drag=with_drag, diving=diving)
    return asked.answer(_drifting(motion, "--wind", wind, heading))


@question
def takeoff(
    asked: Asked,
    stall: Stall = "0",
    wind: Annotated[str, Input("A headwind.", "SPEED", "Wind")] = "0",
) -> Reply:
    """Getting into the air."""
    speeds = units.speed(stall, "--stall", zero=True), units.speed(wind, "--wind", zero=True)
    return asked.answer(air.takeoff(asked.body, *speeds))


@question
def hover(asked: Asked, stall: Stall = "0") -> Reply:
    """Hanging still in the air, and its cost in FP."""
    return asked.answer(air.hover(asked.body, units.speed(stall, "--stall", zero=True)))


@question
def soar(
    asked: Asked,
    descent: Annotated[
        str | None, Input("How fast it sinks in still air.", "SPEED", "Descent")
    ] = None,
) -> Reply:
    """Rising on a thermal."""
    sink = units.optional(units.speed, descent, "--descent", zero=True)
    return asked.answer(air.soar(asked.body, sink))


@question
def landing(
    asked: Asked,
    at: Annotated[str | None, Input("Default: flying Move.", "SPEED", "At a speed of")] = None,
) -> Reply:
    """Staying on its feet at touchdown."""
    return asked.answer(air.landing(asked.body, units.optional(units.speed, at, "--at", zero=True)))


@question
def terminal_velocity(
    asked: Asked,
    drop: Annotated[str | None, Input("How far it falls.", "LENGTH", "Drop")] = None,
) -> Reply:
    """Falling and sinking speed, drag and air brakes."""
    return asked.answer(drag.terminal(asked.body, units.optional(units.yards, drop, "--drop")))


@question
def microgravity(
    asked: Asked,
    by_arms: Annotated[bool, switch("Hand over hand.")] = False,
    boots: Annotated[bool, switch("In magnetic boots.")] = False,
) -> Reply:
    """Moving along a surface at 0.2 g or less."""
    return asked.answer(space.microgravity(asked.body, by_arms=by_arms, boots=boots))


@question
def thrust(
    asked: Asked,
    gees: Annotated[float, Input("Its acceleration, in g.", box=Box("Acceleration, in g", "1"))],
    seconds: Annotated[float, Input("How long it accelerates.", box="Seconds")] = 1,
    distance: Annotated[
        str | None, Input("The length of a trip to time.", "LENGTH", "Distance")
    ] = None,
) -> Reply:
    """Free flight in a vacuum."""
    units.bounded("--gees", gees, 1e-6, 1e6)
    units.bounded("--seconds", seconds, 0, 1e9)
    trip = units.optional(units.yards, distance, "--distance")
    return asked.within("vacuum").answer(space.thrust(asked.body, gees, seconds, trip))


@question
def climb(
    asked: Asked,
    surface: Annotated[
        str, Input(f"{', '.join(climbing.SURFACES)}.", box=listed("Surface", climbing.SURFACES))
    ] = "tree",
    slope: Annotated[float, Input("Degrees; over 90 is an overhang.", box="Slope")] = 90,
    holds: Annotated[
        str | None,
        Input(
            f"{', '.join(climbing.HOLDS)}.",
            box=listed("Holds", climbing.HOLDS, "As the surface has"),
        ),
    ] = None,
    footing: Annotated[bool, switch("Its feet bear its weight.")] = False,
    limbs: Annotated[int | None, Input("Limbs in use. Default: all.", box="Limbs")] = None,
    anyway: Annotated[bool, switch("Allow it even if too heavy.")] = False,
) -> Reply:
    """Climbing and clinging."""
    motion = climbing.climb(
        asked.body,
        units.one_of("--surface", surface, climbing.SURFACES),
        slope=units.bounded("--slope", slope, 0, 180),
        holds=None if holds is None else units.one_of("--holds", holds, climbing.HOLDS),
        footing=footing,
        anyway=anyway,
        limbs=None if limbs is None else within("--limbs", limbs, 1, 1000),
    )
    return asked.answer(motion)


@question
def brachiate(asked: Asked) -> Reply:
    """Swinging by the arms."""
    return asked.answer(climbing.brachiate(asked.body))


@question
def turn(
    asked: Asked,
    way: Way = None,
    at: Annotated[str | None, Input("Default: full Move.", "SPEED", "At a speed of")] = None,
    radius: Annotated[str | None, Input("A turn to try.", "LENGTH", "Radius")] = None,
    slippery: Annotated[float, Input("Percent that poor footing adds.", box="Slippery")] = 0,
) -> Reply:
    """Turning radius, and the roll to turn tighter."""
    answer = maneuvers.turn(
        asked.body,
        _motion(asked, way),
        units.optional(units.speed, at, "--at"),
        radius=units.optional(units.yards, radius, "--radius"),
        slippery=units.bounded("--slippery", slippery, 0, 10_000) / 100,
    )
    return asked.answer(answer)


@question
def accelerate(
    asked: Asked,
    way: Way = None,
    slow_start: Annotated[bool, switch("A flier's doubled Move takes time too.")] = False,
    slick: Annotated[bool, switch("Braking is halved.")] = False,
) -> Reply:
    """Getting up to speed, and stopping."""
    motion = _motion(asked, way)
    return asked.answer(
        maneuvers.accelerate(asked.body, motion, slow_start=slow_start, slick=slick)
    )
