"""The inputs of `army` and `battle`."""

from dataclasses import dataclass
from typing import Annotated

from rollunder.tools.inputs import SEED, Box, Input, Inputs, listed, switch

_ARMY = "A .toml or .csv file, or a bundled name such as rome."
_SKILL = "Strategy skill. Default: 12."
_Siege = Annotated[bool, switch("A siege: some infantry work as miners.")]
_Casualties = Annotated[int, Input("Casualties so far.", "PERCENT")]
_Logistics = Annotated[int, Input("Logistic casualties so far.", "PERCENT")]
_Position = Annotated[int, Input("Position bonus so far.", "N")]
_Used = Annotated[str | None, Input("The strategies of the rounds so far.", "a,b")]
_Orders = Annotated[
    str | None, Input("A strategy for each coming round. The telling stops with them.", "a,b")
]
_Modifier = Annotated[
    str | None, Input("The GM's modifier to Strategy, by round; the last repeats.", "N,N")
]
_Hero = Annotated[
    list[str] | None, Input('A PC: "Brienne, risk 2, skill 15, commander". Repeatable.', "HERO")
]


def _plan(side: str) -> Input:
    box = Box(f"Plan of {side}, round by round", hint="Add a strategy", shelf="strategies")
    return Input("A strategy a round; the last repeats. Default: attack.", "a,b", box)


def _retreat(side: str) -> Input:
    box = Box(f"{side} retreats at", hint="50% casualties", folded=True)
    return Input("Retreat, if losing, at these casualties. Default: 50.", "PERCENT", box)


def _leadership(side: str) -> Input:
    box = Box(f"Leadership of {side}", hint="Its own, or 12", folded=True)
    return Input("Leadership. Default: 12.", "N", box)


def _after(side: str) -> Input:
    box = listed(f"If {side} wins", ("pursue", "hold"), "As it would", folded=True)
    return Input("If the enemy retreats. Default: pursue.", "pursue|hold", box)


@dataclass(frozen=True)
class ArmyInputs(Inputs):
    name: Annotated[
        str | None, Input(_ARMY, "[ARMY]", Box("Army", "rome", shelf="armies"), positional=True)
    ] = None
    budget: Annotated[
        str | None,
        Input(
            "Scale it to this cost to raise: 10M.",
            "DOLLARS",
            Box("Resize to a cost to raise", hint="As it is, or $10M"),
        ),
    ] = None
    upkeep: Annotated[
        str | None,
        Input("Scale it to this cost to maintain.", "DOLLARS", Box("Or to a monthly cost")),
    ] = None
    times: Annotated[
        str | None, Input("Multiply every row by this.", "N", Box("Or multiply it by"))
    ] = None
    siege: _Siege = False

    def sizes(self) -> dict[str, str]:
        """Return the ways of resizing it that were given."""
        sizes = {"budget": self.budget, "upkeep": self.upkeep, "times": self.times}
        return {name: text for name, text in sizes.items() if text is not None}


@dataclass(frozen=True)
class BattleInputs(Inputs):
    first: Annotated[
        str,
        Input(_ARMY, "A", Box("Army A", "egypt", shelf="armies", name="army_a"), positional=True),
    ]
    second: Annotated[
        str,
        Input(
            "The other army.",
            "B",
            Box("Army B", "rome", shelf="armies", name="army_b"),
            positional=True,
        ),
    ]
    runs: Annotated[
        int | None, Input("Fight this many, and give the odds.", limits=("runs", 1, 100_000))
    ] = None
    seed: Annotated[int | None, SEED._replace(box=None)] = None
    run: Annotated[
        int | None, Input("Which run of the seed to tell, from 0.", limits=("run", 0, 2**63 - 1))
    ] = None
    skill_a: Annotated[
        int | None,
        Input(_SKILL, "N", Box("Strategy skill of A", hint="Its own, or 12", name="strategy_a")),
    ] = None
    skill_b: Annotated[
        int | None,
        Input(_SKILL, "N", Box("Strategy skill of B", hint="Its own, or 12", name="strategy_b")),
    ] = None
    plan_a: Annotated[list[str] | None, _plan("A")] = None
    plan_b: Annotated[list[str] | None, _plan("B")] = None
    retreat_a: Annotated[int | None, _retreat("A")] = None
    retreat_b: Annotated[int | None, _retreat("B")] = None
    leadership_a: Annotated[int | None, _leadership("A")] = None
    leadership_b: Annotated[int | None, _leadership("B")] = None
    after_a: Annotated[str | None, _after("A")] = None
    after_b: Annotated[str | None, _after("B")] = None
    defense_bonus: Annotated[
        int,
        Input(
            "B's bonus for ground or walls, when it defends.",
            "N",
            Box("Defense bonus of B"),
            limits=("defense bonus", 0, 100),
        ),
    ] = 0
    siege: _Siege = False
    rounds: Annotated[
        int | None, Input("Stop after this many rounds.", "N", limits=("rounds", 1, 100))
    ] = None
    dice: Annotated[str | None, Input("The totals of the next rolls, in order.", "9,12")] = None
    orders_a: _Orders = None
    orders_b: _Orders = None
    modifier_a: _Modifier = None
    modifier_b: _Modifier = None
    hero_a: _Hero = None
    hero_b: _Hero = None
    casualties_a: _Casualties = 0
    casualties_b: _Casualties = 0
    logistics_a: _Logistics = 0
    logistics_b: _Logistics = 0
    position_a: _Position = 0
    position_b: _Position = 0
    used_a: _Used = None
    used_b: _Used = None

    def commander(self, side: str) -> dict[str, object]:
        """Return what is given of commander "a" or "b", by the keys of an army's file."""
        keys = {"skill": "strategy", "retreat": "retreat_at"}
        names = ("skill", "plan", "retreat", "leadership", "after")
        return {keys.get(name, name): getattr(self, f"{name}_{side}") for name in names}
