"""What the tools' wording is made of. `cli/` prints it, and `web/` puts it on a page."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rollunder.present.layout import Line, Table

Rows = Sequence[Sequence[object]]


class Unwrapped(NamedTuple):
    text: str


class Chances(NamedTuple):
    """Outcomes, each with its share."""

    shares: dict[str, float]


class Block(NamedTuple):
    """A titled section, with a `Table`'s parts. A terminal takes each row as a label and text."""

    title: str
    text: Sequence[str] = ()
    headings: Sequence[str] = ()
    rows: Rows = ()
    picture: str = ""
    """Fixed-width text."""


Part = str | Line | Unwrapped | Table | Chances | Block
Text = Iterator[Part]
"""An answer, from top to bottom."""
