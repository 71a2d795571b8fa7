"""A simulation as `simulate` gives it: the verdict, the sides and the fighters."""

import re
from collections.abc import Iterable
from dataclasses import replace
from statistics import fmean
from typing import Any

from rollunder.model.documents import as_data
from rollunder.present.layout import Layout, Line, Table
from rollunder.present.numbers import percent, percent_range
from rollunder.present.verdict import verdict
from rollunder.simulation.entrant import Entrant
from rollunder.simulation.summary import FighterSummary, Summary


def document(result: Summary, **more: object) -> dict[str, Any]:
    """Return a simulation as JSON data, with its verdict and any more keys."""
    return {**as_data(result), "verdict": verdict(result), **more}


def layout(result: Summary, replay: str, every_fighter: bool) -> Layout:
    """Lay a simulation out. `replay` is the command that lacks only --run."""
    size = f"{result.runs:,} fights, {result.mean_length:.1f} seconds on average"
    played = f"Played in {result.seconds:.2f} s on the {result.engine} engine."
    return [
        Line(verdict(result), "bold"),
        Line(f"\n{result.encounter}: {size}\n"),
        _side_table(result),
        Line(),
        fighter_table(result, every_fighter),
        Line(f"\n{played} To read one:\n{replay} --run 0", "dim"),
    ]


def _side_table(result: Summary) -> Table:
    rows: list[list[object]] = [
        [
            side.name,
            percent(side.win),
            percent_range(side.win_interval),
            percent(side.any_death),
            percent(side.wiped_out),
        ]
        for side in result.sides
    ]
    if result.draws:
        rows.append(["(a draw)", percent(result.draws / result.runs), "", "", ""])
    return Table(["Side", ">Wins", "95% interval", ">Any death", ">Wiped out"], rows)


def grouped(
    fighters: Iterable[FighterSummary], every: bool = False
) -> list[tuple[str, list[FighterSummary]]]:
    """Put together, under one name, those who differ only in the number after theirs."""
    groups: dict[Entrant, list[FighterSummary]] = {}
    for each in fighters:
        name = each.who.name if every else re.sub(r" \d+$", "", each.who.name)
        groups.setdefault(replace(each.who, name=name), []).append(each)
    return [
        (group[0].who.name if len(group) == 1 else f"{len(group)} x {alike.name}", group)
        for alike, group in groups.items()
    ]


def fighter_table(result: Summary, every: bool = False) -> Table:
    """Return a row for each group. A group's figures are for one of its members, on average."""
    fighters = result.fighters

    def figures(each: FighterSummary) -> dict[str, float]:
        return {
            "Falls": each.falls,
            "Dies": each.dies,
            "Flees": max(0.0, each.states["fled"] - each.conditions.get("escaped", 0.0)),
            "HP lost": each.mean_injury,
            "Shots": each.mean_shots,
            **{name.capitalize(): share for name, share in each.conditions.items()},
        }

    def cell(column: str, group: list[FighterSummary]) -> str:
        mean = fmean(figures(each)[column] for each in group)
        return f"{mean:.1f}" if column in ("HP lost", "Shots") else percent(mean)

    columns = [
        name
        for name in figures(fighters[0])
        if name in ("Falls", "Dies", "HP lost") or any(figures(each)[name] for each in fighters)
    ]
    rows: list[list[object]] = [
        [name, group[0].who.side, group[0].who.tactic, *(cell(each, group) for each in columns)]
        for name, group in grouped(fighters, every)
    ]
    return Table(["Fighter", "Side", "Tactic", *(f">{name}" for name in columns)], rows)
