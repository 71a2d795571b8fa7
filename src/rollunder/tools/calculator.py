"""A calculator is a function that takes a `Finder` and its stated inputs, and gives a `Reply`.

Its command and its page are both made from it.
"""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple, Protocol

from rollunder.tools.text import Part

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from rollunder.engine.rules.ruleset import Ruleset
    from rollunder.model.character import Character


class Finder(Protocol):
    """Looks names up: among a command's files, or in the table's library."""

    def fighter(self, name: str, /) -> "Character": ...

    def ruleset(self, names: list[str] | None, /) -> "Ruleset": ...

    def seed(self, given: int | None, /) -> int: ...


class Reply(NamedTuple):
    result: object
    """What `--json` prints."""
    text: Iterable[Part]
    plot: "Callable[[Axes], None] | None" = None


Calculator = Callable[..., Reply]
