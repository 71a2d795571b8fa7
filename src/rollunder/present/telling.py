"""One fight as `fight` tells it: the log set out by second and turn, and how everyone ended."""

from collections.abc import Iterable, Iterator

from rollunder.engine.resolve.events import Event
from rollunder.present.layout import Line, Table
from rollunder.simulation.telling import Ending, FighterEnding

_STYLES = {
    "maneuver": "bold",
    "out": "bold red",
    "stunned": "yellow",
    "infected": "bold red",
    "end": "bold",
}
_INDENTS = {"turn": 2, "second-ends": 2, "maneuver": 2, "end": 0}


def lines(encounter: str, seed: int, run: int, events: Iterable[Event]) -> Iterator[Line]:
    """Yield a title, and then the lines of events that have their `text`, as they come."""
    yield Line(f"{encounter} (--seed {seed} --run {run})", "bold")
    second, indent = 0, 2
    for event in events:
        kind = event["type"]
        if event["second"] != second:
            second, indent = event["second"], 2
            yield Line(f"\nSecond {second}", "bold underline")
        if kind == "end":
            yield Line()
        indent = _INDENTS.get(kind, indent)
        if event["text"]:
            yield Line(" " * indent + event["text"], _STYLES.get(kind, ""))
        if kind == "maneuver":
            indent = 4
    yield Line()


def _state(fighter: FighterEnding) -> str:
    return "escaped" if "escaped" in fighter.conditions else fighter.state


def ending_table(ending: Ending) -> Table:
    rows: list[list[object]] = [
        [
            each.who.name,
            each.who.side,
            f"{each.hp}/{each.who.max_hp}",
            ", ".join(dict.fromkeys([_state(each), *each.conditions])),
        ]
        for each in ending.fighters
    ]
    return Table(["Fighter", "Side", ">HP", "State"], rows)
