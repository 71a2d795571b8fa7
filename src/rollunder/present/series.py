"""Several fights in a row, in words."""

from collections.abc import Iterator
from typing import Any

from rollunder.model.documents import as_data
from rollunder.present.layout import Layout, Line, Table
from rollunder.present.numbers import percent, percent_range
from rollunder.present.trust import doubt
from rollunder.simulation.series import Series

_LACKS = {
    "fighters": "one of them is out for the next fight",
    "HP": "one of them goes on with under a third of their HP",
    "FP": "one of them goes on with under a third of their FP",
    "ammunition": "one of them is out of ammunition",
    "potions": "their potions are gone",
}


def _ends(result: Series) -> Iterator[tuple[int, str]]:
    """Yield how many runs end at each stage: by losing it, or with nobody fit for the next."""
    onward = [*(stage.reached for stage in result.stages[1:]), result.wins]
    for number, (stage, left) in enumerate(zip(result.stages, onward, strict=True), 1):
        yield stage.reached - left, f"fight {number}, {stage.name}"


def verdict(result: Series) -> str:
    count = len(result.stages)
    fights = {1: "the fight", 2: "both fights"}.get(count, f"all {count} fights")
    rest = f"with {result.rest:,} minutes' rest between" if result.rest else "with no rest"
    party = f"{doubt(result.trust.doubts)}{result.party}"
    wins = f"{party} win {fights} {percent(result.win)} of the time"
    sentences = [f"{wins} {rest}, and one of them dies in {percent(result.any_death)}."]
    lost, where = max(_ends(result), key=lambda pair: pair[0])
    if lost:
        sentences.append(
            f"They most often break in {where}: {percent(lost / result.runs)} of runs."
        )
    name, share = max(result.runs_out_first.items(), key=lambda pair: pair[1])
    if share:
        sentences.append(f"What runs out first is {name}: in {percent(share)}, {_LACKS[name]}.")
    return " ".join(sentences)


def table(result: Series) -> Table:
    rows: list[list[object]] = []
    for stage in result.stages:
        figures = [""] * 4
        if stage.reached:
            won = percent(stage.won / stage.reached)
            figures = [won, f"{stage.mean_fighters:.1f}", f"{stage.hp:.0%}", f"{stage.fp:.0%}"]
        rows.append([stage.name, percent(stage.reached / result.runs), *figures])
    return Table(["Fight", ">Reached", ">Won, if reached", ">Fighters", ">HP", ">FP"], rows)


def basis(result: Series) -> str:
    return (
        f"{result.runs:,} runs; the 95% interval is {percent_range(result.win_interval)}. "
        "Fighters, HP and FP are what the party brings to each fight, on average."
    )


def document(result: Series) -> dict[str, Any]:
    return {**as_data(result), "verdict": verdict(result)}


def layout(result: Series, replay: str) -> Layout:
    """`replay` is the command that lacks only --run."""
    return [
        Line(f"{verdict(result)}\n", "bold"),
        table(result),
        Line(f"\n{basis(result)} To read one:\n{replay} --run 0", "dim"),
    ]
