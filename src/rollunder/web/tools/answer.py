"""A calculator's answer, laid out in the panels of its page."""

import base64
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from rollunder.present.layout import Line, Table
from rollunder.present.numbers import percent
from rollunder.tools.calculator import Reply
from rollunder.tools.text import Block, Chances, Part, Unwrapped

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Plot(NamedTuple):
    draw: Callable[["Axes"], None]


class Made(NamedTuple):
    """A file that the calculator has written, to keep or to download."""

    shelf: str
    """ "fighters", or a kind of `OwnFiles`."""
    name: str
    text: str


class Link(NamedTuple):
    label: str
    address: str


class Judging(NamedTuple):
    """A comparison, which the page has the server play on until it can tell."""

    request: dict[str, Any]


PagePart = Part | Plot | Made | Link | Judging
Answer = Iterator[PagePart]


@dataclass
class Panel:
    title: str = ""
    items: list[tuple[str, Any]] = field(default_factory=list)
    """Each with the name of its kind in tool.html."""


def parts_of(reply: Reply | Iterable[PagePart]) -> Answer:
    if not isinstance(reply, Reply):
        yield from reply
        return
    yield from reply.text
    if reply.plot is not None:
        yield Plot(reply.plot)


def _picture(plot: Plot) -> str:
    from rollunder.present.figure import picture  # noqa: PLC0415 - matplotlib is slow to load

    return "data:image/svg+xml;base64," + base64.b64encode(picture(plot.draw, "svg")).decode()


def _items(part: PagePart, words: Callable[[str], str]) -> Iterator[tuple[str, Any]]:
    match part:
        case str() | Unwrapped():
            lines = (part if isinstance(part, str) else part.text).splitlines()
            yield from (("text", words(line)) for line in lines if line.strip())
        case Line():
            kind = {"yellow": "warning", "dim": "note", "red": "problem"}.get(part.style, "text")
            yield from ((kind, text) for _, text in _items(part.text, words))
        case Table():
            rows = [[words(str(cell)) for cell in row] for row in part.rows]
            yield "table", Table(part.headings, rows)  # type: ignore[arg-type]
        case Chances():
            yield "chances", [(k.capitalize(), v, percent(v)) for k, v in part.shares.items()]
        case Block():
            if part.rows:
                yield from _items(Table([*part.headings], [[*row] for row in part.rows]), words)
            if part.picture:
                yield "drawing", part.picture
            for line in part.text:
                style = "yellow" if line.startswith("Cannot") else "dim" * bool(part.rows)
                yield from _items(Line(line, style), words)
        case Plot():
            yield "plot", _picture(part)
        case _:
            yield type(part).__name__.lower(), part


def panels(parts: Iterable[PagePart], words: Callable[[str], str]) -> list[Panel]:
    """A bold line or a block starts a panel. A plot goes in the first that has a table."""
    found = [Panel()]
    for part in parts:
        if isinstance(part, Line) and part.style.startswith("bold"):
            found.append(Panel(words(part.text.strip())))
            continue
        if isinstance(part, Block):
            found.append(Panel(words(part.title)))
        tabled = (each for each in found if any(kind == "table" for kind, _ in each.items))
        panel = next(tabled, found[-1]) if isinstance(part, Plot) else found[-1]
        panel.items += _items(part, words)
    return [each for each in found if each.title or each.items]
