"""What a change does to a fight, in words."""

import math
from typing import Any

from rollunder.model.documents import as_data
from rollunder.present.layout import Layout, Line, Table
from rollunder.present.numbers import percent
from rollunder.present.trust import doubt
from rollunder.present.verdict import assumed_fates, tactics_line
from rollunder.simulation.compare import Comparison, Difference, Shift

_LABELS = {
    "win": "Wins",
    "any_death": "Any death",
    "deaths": "Deaths a fight",
    "falls": "Falls a fight",
    "seconds": "Seconds a fight",
    "rolls": "Rolls a fight",
}
_SHARES = ("win", "any_death")
SMALL = 0.02
"""A change in a chance that no GM would notice at the table."""


def _figure(name: str, value: float) -> str:
    return percent(value) if name in _SHARES else f"{value:.2f}"


def signed(name: str, value: float) -> str:
    """Write a change in a measure: in points, if the measure is a share."""
    return f"{100 * value:+.1f}" if name in _SHARES else f"{value:+.2f}"


def signed_range(name: str, shift: Shift) -> str:
    return " to ".join(signed(name, bound) for bound in shift.interval)


def _bound(shift: Shift) -> float:
    return max(abs(bound) for bound in shift.interval)


def points(share: float) -> str:
    return f"{math.ceil(1000 * share) / 10:g} points"


def too_few(difference: Difference) -> bool:
    """Say whether a change that did not stand out might yet be one that a GM would notice."""
    return any(_bound(difference[name]) > SMALL for name in _SHARES)


def is_told(difference: Difference) -> bool:
    """Say whether each chance has either clearly moved, or is known to have hardly moved."""
    return all(difference[name].real or _bound(difference[name]) <= SMALL for name in _SHARES)


def _unmoved(difference: Difference, names: list[str], runs: int) -> str:
    """Say what can be said of the chances in which no change stood out."""
    widest = max(names, key=lambda name: _bound(difference[name]))
    what = " or ".join(_LABELS[name].lower() for name in names)
    if _bound(difference[widest]) <= SMALL:
        return f"No difference larger than {points(_bound(difference[widest]))} in {what}."
    low, high = (signed(widest, bound) for bound in difference[widest].interval)
    return (
        f"Too few fights to tell: after {runs:,} pairs, the change in {_LABELS[widest].lower()} "
        f"may be anything from {low} to {high} points. Play more."
    )


def _finding(result: Comparison) -> str:
    runs, difference = result.baseline.runs, result.difference
    moved = [
        f"{label.lower()} from {_figure(name, row.baseline)} to {_figure(name, row.variant)}"
        for name, label in _LABELS.items()
        if (row := difference[name]).real
    ]
    if not moved:
        same = f" All {runs:,} pairs came out the same." if result.identical else ""
        return _unmoved(difference, list(_SHARES), runs) + same
    steady = "" if difference["win"].real else f" {_unmoved(difference, ['win'], runs)}"
    return f"For {result.side}, this moves {'; '.join(moved)}.{steady}"


def _already(name: str) -> str:
    bare = name.lstrip("+-\u2212\u2013")
    if name[0] in "-\u2212\u2013":
        return f"{bare} is already off, so that changes nothing. To measure it, try {bare}."
    return f"{bare} is already on, so that changes nothing. To measure it, try -{bare}."


def verdict(result: Comparison) -> str:
    sentences = [*map(_already, result.already)]
    if not (sentences and result.identical):
        sentences.append(_finding(result))
    if result.needs:
        sentences.append(f"Both halves have {', '.join(result.needs)}, which it needs.")
    if result.takes_along:
        sentences.append(f"With it goes {', '.join(result.takes_along)}.")
    fates = assumed_fates(result.baseline.sides, result.side)
    return doubt(result.trust.doubts) + " ".join(sentences) + fates


def table(result: Comparison) -> Table:
    """Return a row for each measure."""
    rows: list[list[object]] = []
    for name, label in _LABELS.items():
        row = result.difference[name]
        interval = signed_range(name, row)
        figures = (_figure(name, row.baseline), _figure(name, row.variant))
        real = "real" if row.real else ""
        rows.append([label, *figures, signed(name, row.change), interval, real])
    return Table([result.side, ">Baseline", ">Variant", ">Change", "95% interval", "Verdict"], rows)


def basis(result: Comparison) -> str:
    """Say what the table rests on."""
    pairs = f"{result.baseline.runs:,} pairs of fights, each pair on the same dice."
    return f"{pairs} Trust: {result.trust.level}."


def document(result: Comparison) -> dict[str, Any]:
    """Return a comparison as JSON data, with its verdict."""
    return {**as_data(result), "verdict": verdict(result)}


def layout(result: Comparison) -> Layout:
    return [
        Line(f"{verdict(result)}\n", "bold"),
        table(result),
        Line(f"\n{tactics_line(result.baseline.tactics, result.baseline.seed)}", "dim"),
    ]
