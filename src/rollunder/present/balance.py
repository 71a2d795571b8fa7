"""A search for the count that makes a fight fair, in words."""

from typing import Any, NamedTuple

from rollunder.model.documents import as_data
from rollunder.present.layout import Layout, Line, Table
from rollunder.present.numbers import percent, percent_range
from rollunder.present.trust import doubt
from rollunder.present.verdict import assumed_fates, risks, tactics_line
from rollunder.simulation.balance import Balance, Cause

_BAR = 30


class Varied(NamedTuple):
    """What a search changes."""

    member: str
    figure: str = ""
    """Such as "HP"; empty for the member's count, and "distance" for that."""

    def at(self, count: int) -> str:
        if self.figure == "distance":
            return f"the sides {count} yd apart"
        value = f"{count:+d}" if self.figure == "SM" else count
        return (
            f"{self.member} at {self.figure} {value}" if self.figure else f"{count} x {self.member}"
        )


def _why(cause: Cause | None) -> str:
    return "" if cause is None else f"{cause.by_numbers} ({cause.rule})"


def _turn(result: Balance) -> str:
    if result.turns_back is None:
        return ""
    chances = {trial.count: percent(trial.chance(result.goal)) for trial in result.curve}
    fewer, more = result.turns_back.counts
    why = _why(result.turns_back.cause)
    return (
        f" The curve turns back, from {chances[fewer]} with {fewer} to {chances[more]} with {more}"
        + (f": {why}." if why else ", and no one rule explains it.")
    )


def verdict(result: Balance, varied: Varied) -> str:
    """Give what was found, and all that qualifies it."""
    what = varied.figure or "count"
    caution = "" if result.reached else f"No {what} tried gives {percent(result.goal.chance)}. "
    if result.interrupted:
        caution = f"The search was cut short, so this {what} is only a guess. "
    best, side = result.best, result.sides[result.goal.side]
    return (
        f"{doubt(result.trust.doubts)}{caution}With {varied.at(best.count)}, {result.side} win "
        f"{percent(best.win)} of fights, and one of them dies in {percent(best.any_death)}."
        f"{risks(side.wiped_out, side.conditions)}{_turn(result)}"
        + assumed_fates(result.sides, result.side)
    )


def document(result: Balance, varied: Varied, **more: object) -> dict[str, Any]:
    """Return a search as JSON data, with any more keys and its verdict."""
    turn = result.turns_back
    worded = turn and {"counts": list(turn.counts), "why": _why(turn.cause)}
    return {**as_data(result), "turns_back": worded, **more, "verdict": verdict(result, varied)}


def layout(result: Balance, varied: Varied) -> Layout:
    goal = result.goal
    rows: list[list[object]] = [
        [
            ("> " if trial.count == result.best.count else "") + str(trial.count),
            percent(trial.win),
            percent(trial.any_death),
            percent_range(trial.interval(goal)),
            f"{trial.runs:,}",
            "#" * round(_BAR * trial.chance(goal)),
        ]
        for trial in result.curve
    ]
    heading = varied.figure or "count"
    bars = "Wins" if goal.measure == "win" else "Any death"
    return [
        Line(f"{verdict(result, varied)}\n", "bold"),
        Table(
            [
                f">{heading[0].upper()}{heading[1:]}",
                ">Wins",
                ">Any death",
                "95% interval",
                ">Runs",
                bars,
            ],
            rows,
        ),
        Line(f"\n{tactics_line(result.tactics, result.seed)}", "dim"),
    ]
