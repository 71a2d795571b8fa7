"""Questions about jumping, throwing and falling."""

from typing import TYPE_CHECKING, Annotated

from rollunder.physique.answer import Answer
from rollunder.physique.throw_styles import STYLES
from rollunder.tools.calculator import Reply
from rollunder.tools.feats.falls import ask_fall
from rollunder.tools.feats.jumps import KINDS, ask_jump
from rollunder.tools.feats.questions.asking import Asked, plotted, question
from rollunder.tools.feats.throws import ask_throw
from rollunder.tools.feats.tries import Tried
from rollunder.tools.inputs import Box, Input, among, listed, seldom, switch

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_Run = Annotated[
    str | None,
    Input(
        "A run-up: step, run, sprint or a speed.",
        "PACE",
        Box(
            "Run-up", hint="None, or a speed", choices=among(("step", "run", "sprint")), typed=True
        ),
    ),
]
_Angle = Annotated[
    float | None, Input("Default: the best.", "DEGREES", Box("Angle, in degrees", hint="The best"))
]
_AllOut = Annotated[bool, switch("Spend the whole turn, undefended.", folded=True)]
_Extra = Annotated[int, seldom("Extra Effort", "Make an Extra Effort roll at -N.", "N")]
_Margin = Annotated[
    int | None,
    seldom("Margin", "The margin of a skill roll, in place of the sure bonus.", "N"),
]


def _with_arc(asked: Asked, answer: Answer) -> Reply:
    def draw(axes: "Axes") -> None:
        from rollunder.tools.feats.arc_plot import draw_arc  # noqa: PLC0415 - it is slow to load

        draw_arc(axes, asked.body.name, answer, asked.metric)

    return asked.answer(answer)._replace(plot=draw if "peak" in answer.figures else None)


@plotted
def jump(
    asked: Asked,
    kind: Annotated[
        str | None,
        Input(
            "Default: broad.",
            "broad|high|triple|vault|dunk|fish|flop",
            listed("Kind", KINDS[1:], "Broad"),
        ),
    ] = None,
    clear: Annotated[
        str | None, Input("A gap or a height: does it get over?", "LENGTH", "To clear")
    ] = None,
    run: _Run = None,
    angle: _Angle = None,
    all_out: _AllOut = False,
    extra_effort: _Extra = 0,
    margin: _Margin = None,
    ideal: Annotated[bool, switch("Make the roll for ideal form.", folded=True)] = False,
    split: Annotated[
        str | None, seldom("Split", "Run-up spent on height, or in a high jump on length.", "SPEED")
    ] = None,
    hopping: Annotated[bool, switch("Jump without pausing.", folded=True)] = False,
    leg: Annotated[
        str | None, seldom("Leg length", "Its legs. Default: a yard x Linear Scale.", "LENGTH")
    ] = None,
    pole: Annotated[str | None, seldom("Pole", "A vaulter's pole.", "LENGTH")] = None,
    lift_off: Annotated[
        float | None,
        seldom(
            "Lift-off, in percent", "The share of the pole that height and jump need.", "PERCENT"
        ),
    ] = None,
    rim: Annotated[str | None, seldom("Rim", "The hoop's height. Default: 10ft.", "LENGTH")] = None,
    arm: Annotated[
        str | None,
        seldom("Arm length", "A dunker's arm. Default: a yard x Linear Scale.", "LENGTH"),
    ] = None,
) -> Reply:
    """How far or how high it jumps, how fast, and for how long."""

    answer = ask_jump(
        asked.body, Tried(run, angle, all_out, extra_effort, margin), kind, split=split,
        ideal=ideal, leg=leg, hopping=hopping, clear=clear, pole=pole, lift_off=lift_off, rim=rim,
        arm=arm,
    )  # fmt: skip
    return _with_arc(asked, answer)


@plotted
def throw(
    asked: Asked,
    thing: Annotated[
        str | None,
        Input(
            "What to throw. Default: a handy rock.",
            "WEIGHT",
            Box("Thing to throw", hint="A handy rock, or a weight"),
            flag="--throw",
        ),
    ] = None,
    target: Annotated[str | None, Input("How far off the target is.", "LENGTH", "Target")] = None,
    style: Annotated[
        str, Input(f"{', '.join(STYLES)}.", "NAME", listed("Style", STYLES))
    ] = "plain",
    using: Annotated[
        str | None, seldom("Skill used", "Another skill, such as a weapon's.", "SKILL")
    ] = None,
    hands: Annotated[int | None, seldom("Hands", "Default: whatever throws farthest.")] = None,
    run: _Run = None,
    angle: _Angle = None,
    all_out: _AllOut = False,
    extra_effort: _Extra = 0,
    margin: _Margin = None,
    range_technique: Annotated[
        int, seldom("Range technique", "Levels of skill for distance alone.")
    ] = 0,
    indirect_fire: Annotated[
        int, seldom("Indirect fire", "Levels against a high arc's penalty.")
    ] = 0,
    arm_mass: Annotated[
        str | None, seldom("Arm weight", "Default: a fiftieth of its weight.", "WEIGHT")
    ] = None,
    ftv: Annotated[
        str | None, seldom("Drag speed", "The speed above which drag slows it.", "SPEED")
    ] = None,
    arm_scale: Annotated[
        float | None, seldom("Arm scale", "Advanced: arm length against the usual.")
    ] = None,
    platform: Annotated[
        str | None, seldom("Platform", "Advanced: how high it stands.", "LENGTH")
    ] = None,
    heavy_penalty: Annotated[
        float | None,
        seldom("Heavy penalty", "Advanced: lost per tenth of its lift. Default: 10.", "PERCENT"),
    ] = None,
) -> Reply:
    """How far, how fast and how hard it throws, and where a miss lands."""

    answer = ask_throw(
        asked.body, Tried(run, angle, all_out, extra_effort, margin), thing, style=style,
        using=using, hands=hands, target=target, range_technique=range_technique,
        indirect_fire=indirect_fire, arm_mass=arm_mass, arm_scale=arm_scale, platform=platform,
        heavy_penalty=heavy_penalty, ftv=ftv,
    )  # fmt: skip
    return _with_arc(asked, answer)


@question
def fall(
    asked: Asked,
    drop: Annotated[str, Input("How far it falls.", "LENGTH", Box("Drop", "5 yd"))],
    on_feet: Annotated[bool, switch("Its legs take the shock.")] = False,
    soft: Annotated[bool, switch("The ground is soft.")] = False,
) -> Reply:
    """How long a fall takes, how fast it ends, and the damage."""

    return asked.answer(ask_fall(asked.body, drop, on_feet=on_feet, soft=soft))
