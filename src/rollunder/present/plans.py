"""A ranking of plans, in words."""

from collections.abc import Sequence

from rollunder.present.layout import Layout, Line, Table
from rollunder.present.numbers import percent, percent_range
from rollunder.simulation.plans import PlanTrial

_DEEDS = {"guard": "guard their shooters and casters", "leader": "go for the leader"}


def sentence(side: str, own: str, trials: Sequence[PlanTrial]) -> str:
    """Give the side's own plan, and each that surely does better or worse."""
    usual = next(each for each in trials if each.name == own)
    told = [usual, *(each for each in trials if each.differs)]
    odds = [f"{percent(each.win)} if they {_DEEDS.get(each.name, each.name)}" for each in told]
    rest = "" if len(told) == len(trials) else " No other plan makes a clear difference."
    return f"{side} win {', '.join(odds)}.{rest}"


def layout(side: str, own: str, trials: Sequence[PlanTrial]) -> Layout:
    rows: list[list[object]] = [
        [
            each.name + (" (their own)" if each.name == own else ""),
            percent(each.win),
            percent_range(each.win_interval),
            percent(each.any_death),
        ]
        for each in trials
    ]
    return [
        Line(f"\n{sentence(side, own, trials)}\n", "bold"),
        Table(["Plan", ">Wins", "95% interval", ">Any death"], rows),
        Line("\nTo simulate or read fights under another plan, add --plan NAME.", "dim"),
    ]
