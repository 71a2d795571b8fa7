"""The chance of winning after each of a fighter's best choices. This runs in a worker process."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from rollunder.model.encounter import Encounter
from rollunder.model.errors import InputError
from rollunder.simulation import intervals, trust
from rollunder.table.play import forecast
from rollunder.table.play.asks import Entry
from rollunder.table.play.draft import Draft, Pick
from rollunder.table.play.live import LiveFight
from rollunder.table.play.tape import Position
from rollunder.table.views.veil import Veil

_VARIED = ("maneuver", "target", "defense")
_MOST_OF_A_ROW = 24
_SHOWN = 4
_SIFTING = 0.4
_MEASURING = 0.5
"""Shares of the live odds' time: to find which choices to show, and to play those out."""


@dataclass
class _Choice:
    label: str
    picks: list[Pick]
    entries: list[Entry]
    wins: list[bool] = field(default_factory=list)
    edge: float = 0.0
    """Wins, and how the sides' HP ended, which tells choices apart in fewer fights."""


def _choices(live: LiveFight, position: Position, picks: list[Pick]) -> tuple[str, list[_Choice]]:
    """Return who is asked, the form as it stands, and each change to one of its main rows."""
    form = Draft(live, position, picks, Veil())
    if not form.who or not form.rows:
        raise InputError("No fighter has a choice to make just now. Ask again when one does.")
    rows = [n for n, (ask, _) in enumerate(form.rows) if ask.topic in _VARIED] or [0]
    drafts = [form] + [
        Draft(live, position, [*form.chosen[:n], (form.rows[n][0].topic, label)], Veil())
        for n in rows
        for label in form.rows[n][0].options[:_MOST_OF_A_ROW]
        if label != form.rows[n][1]
    ]
    topics = {form.rows[n][0].topic for n in rows} | {"whom", "what"}
    found: dict[str, _Choice] = {}
    for draft in drafts:
        words = [str(value) for topic, value in draft.chosen if topic in topics]
        label = " · ".join(words) or "As chosen"
        found.setdefault(repr(draft.entries), _Choice(label, draft.chosen, draft.entries))
    return form.who, list(found.values())


def _try(
    live: LiveFight,
    position: Position,
    side: int,
    choices: list[_Choice],
    runs: range,
    time_is_up: Callable[[int], bool],
) -> None:
    """Play every choice out on the same dice."""
    for choice in choices:
        choice.wins, choice.edge = [], 0.0
    for done, run in enumerate(runs):
        if done and time_is_up(done * len(choices)):
            break
        for choice in choices:
            fight = forecast.play_out(live, position, run, choice.entries)
            choice.wins.append(fight.winner == side)
            left = [
                max(0, int(each.hp)) / int(each.max_hp) * (1 if each.side == side else -1)
                for each in fight.fighters
            ]
            choice.edge += choice.wins[-1] + 2 * sum(left) / len(left)


def advise(encounter: Encounter, position: Position, picks: list[Pick]) -> dict[str, Any]:
    """Sift the choices, then measure the best on fresh dice, so that luck flatters none.

    The form as it stands is always among them. It plays no more fights than the live odds do.
    """
    live, sifting = LiveFight(encounter), forecast.timer(_SIFTING)
    live.keep(position)
    who, (own, *others) = _choices(live, position, picks)
    live.fight.listening = False
    side = next(each.side for each in live.fight.fighters if each.name == who)
    budget, share = forecast.RUNS, _MEASURING + _SIFTING
    if len(others) >= _SHOWN:
        runs = range(budget, budget + max(1, int(_SIFTING * budget) // len(others)))
        _try(live, position, side, others, runs, sifting)
        share -= _SIFTING
        budget -= sum(len(each.wins) for each in others)
        others = sorted(others, key=lambda each: -each.edge)[: _SHOWN - 1]
    shown = [own, *others]
    _try(live, position, side, shown, range(max(1, budget // len(shown))), forecast.timer(share))
    win = sum(own.wins) / len(own.wins)
    shares = [win if index == side else 1 - win for index in range(len(encounter.sides))]
    return {
        "fighter": who,
        "side": encounter.sides[side].name,
        "runs": len(own.wins),
        "trust": trust.of_fight(live.fight, shares).level,
        "choices": [_row(each, own) for each in sorted(shown, key=lambda each: -sum(each.wins))],
    }


def _row(choice: _Choice, own: _Choice) -> dict[str, Any]:
    wins, runs = sum(choice.wins), len(choice.wins)
    interval = intervals.of_share(wins, runs)
    return {
        "label": choice.label,
        "picks": choice.picks,
        "chosen": choice is own,
        "win": wins / runs,
        "win_interval": interval,
    }
