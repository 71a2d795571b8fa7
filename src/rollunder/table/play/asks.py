"""The things that a live fight can wait for."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, cast

from rollunder.engine.resolve.dice_source import Dice
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.state.spot import Spot

Answer = str | int | list[float] | None
"""An option's label, a point on the map, what the dice showed, or None to let the table roll."""
Entry = dict[str, Any]
"""One line of a `Tape`."""


@dataclass(frozen=True)
class Ask:
    kind: Literal["choice", "point", "roll", "pause", "over"]
    who: str
    """A fighter's name; empty when it is the GM who is asked."""
    topic: str
    options: tuple[str, ...] = ()
    """Their labels."""
    suggested: Answer = None
    dice: Dice | None = None
    roll: Roll | None = None
    """The level to roll under, if it is a success roll."""
    ids: tuple[str, ...] = ()
    """What the tape knows each option by."""
    reaches: Callable[[Spot], bool] | None = None
    """Says whether a point is allowed."""
    aside: bool = False
    """An edit has brought it up, and another question waits behind it."""

    def allows(self, answer: Answer) -> bool:
        if self.kind == "choice":
            return answer in self.options
        if self.kind == "point":
            is_point = isinstance(answer, list) and len(answer) == 2
            return is_point and (
                self.reaches is None or self.reaches(Spot(*cast(list[float], answer)))
            )
        return answer is None or (self.dice is not None and self.dice.can_show(answer))

    def entry(self, answer: Answer) -> Entry:
        kept = self.ids[self.options.index(str(answer))] if self.kind == "choice" else answer
        return {"who": self.who, "topic": self.topic, "answer": kept}

    def is_about(self, entry: Entry) -> bool:
        return (entry["who"], entry["topic"]) == (self.who, self.topic)

    def takes(self, kept: Answer) -> bool:
        """Say whether it allows an answer, as a tape has it."""
        return kept in self.ids if self.ids else self.allows(kept)

    def is_answered_by(self, entry: Entry) -> bool:
        return self.is_about(entry) and self.takes(entry["answer"])

    def answer_in(self, entry: Entry) -> Answer:
        kept: Answer = entry["answer"]
        return self.options[self.ids.index(str(kept))] if self.ids else kept


class Reconsider(Exception):  # noqa: N818 - a signal, not an error
    """The GM changed something, so the question in hand must be worked out again."""
