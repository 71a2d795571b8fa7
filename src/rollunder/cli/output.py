"""Printing. Users' text is never read as markup, and cannot carry terminal codes."""

import json
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rich.console import Console

    from rollunder.present.layout import Layout

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def plain(text: object) -> str:
    return _CONTROL.sub("", str(text))


def console() -> "Console":
    from rich.console import Console

    width = None if sys.stdout.isatty() else 100
    return Console(markup=False, highlight=False, emoji=False, width=width)


def say(text: str = "", style: str = "") -> None:
    console().print(plain(text), style=style or None)


def warn(text: str) -> None:
    print(plain(text), file=sys.stderr)


def emit(document: Any) -> None:
    print(json.dumps(document, indent=2))


def table(headings: list[str], rows: Iterable[Iterable[object]]) -> None:
    """Print a table. A heading that starts with ">" marks a column of numbers."""
    from rich import box
    from rich.table import Table

    grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for heading in headings:
        justify = "right" if heading.startswith(">") else "left"
        grid.add_column(heading.lstrip(">"), justify=justify, overflow="fold")  # type: ignore[arg-type]
    for row in rows:
        grid.add_row(*(plain(cell) for cell in row))
    console().print(grid)


def show(layout: "Layout") -> None:
    from rollunder.present.layout import Table

    for part in layout:
        table(*part) if isinstance(part, Table) else say(*part)


def warn_of_limits(ignored: Mapping[str, Sequence[str]], warnings: Iterable[str]) -> None:
    """Say, on stderr, if the engine is the slow one and what it ignored in the files."""
    from rollunder.build import interpreted_notice

    if notice := interpreted_notice():
        warn(notice)
    warn_of_ignored(ignored)
    for warning in warnings:
        warn(warning)


def warn_of_ignored(ignored: Mapping[str, Sequence[str]]) -> None:
    """Name, on stderr, the combat abilities that played no part in a result."""
    from rollunder.present.trust import left_out

    if lines := left_out(ignored):
        warn("\n".join([*lines, "`rollunder sheet` lists all that is left out."]))
