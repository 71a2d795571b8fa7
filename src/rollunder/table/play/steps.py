"""A step of a fight's log, and the lines that the table itself adds to one."""

from dataclasses import dataclass, field

from rollunder.engine.resolve import purposes
from rollunder.engine.resolve.events import Event
from rollunder.table.play.asks import Ask
from rollunder.table.play.edits.rolls import FOR_DICE
from rollunder.table.storage.journal import Row
from rollunder.table.views.explored import Known
from rollunder.table.views.lookout import GLIMPSES, Glimpse


@dataclass
class Step:
    """What the log needs of a row of the journal."""

    id: int
    kind: str
    """ "start", "answer", "edit", or "aside" for an answer that an edit has called for."""
    who: str
    events: list[Event]
    unseen: list[list[str]]
    glimpses: list[Glimpse] = field(default_factory=list)
    unnoticed: list[int] = field(default_factory=list)
    """The sides whose players are sent just what they were before it."""
    known: dict[int, Known] = field(default_factory=dict)
    """What each side has by now seen of the map, once that has been worked out."""
    lines: dict[int | None, list[tuple[int, str, str]]] = field(default_factory=dict)
    """The events as each side is told them, once that has been worked out."""

    @classmethod
    def of(cls, row: Row) -> "Step":
        kind, who, events, hidden = (row.body[e] for e in ("kind", "who", "events", "unseen"))
        glimpses = GLIMPSES.validate_python(row.body.get("glimpses", ()))
        unnoticed = [] if kind == "start" else list(map(int, row.body.get("unnoticed", ())))
        return cls(row.id, kind, who, events, hidden, glimpses, unnoticed)


def notice(second: int, what: str, *, secret: bool = True) -> Event:
    return {
        "type": "gm",
        "second": second,
        "actor": None,
        "what": what,
        "secret": secret,
        "notice": True,
    }


def typed(second: int, who: str, faces: int, ask: Ask | None) -> list[Event]:
    """Return a line for typed dice. It is logged unless a rule's own next line has them."""
    if ask is not None and (ask.roll is not None or ask.topic in (purposes.DAMAGE, FOR_DICE)):
        return []
    what = f"{who} is interrupted, and the {faces} is not used."
    what = what if ask is None else f"{who}'s dice show {faces} for {ask.topic}."
    total = None if ask is None or ask.dice is None else faces + ask.dice.adds
    told = {"actor": who, "what": what, "amount": total}
    return [{"type": "typed", "second": second, **told}]
