"""Rolls and contests, in words."""

from collections.abc import Iterable

from rollunder.present.layout import Line
from rollunder.present.numbers import percent
from rollunder.tools.checks.results import Contest, FeintOdds, Fright, Rolling, Task
from rollunder.tools.odds.level_wording import OUTCOMES, TOO_LOW
from rollunder.tools.text import Chances, Text

_EFFECTS = {
    "stunned": "is stunned",
    "flees": "panics and flees",
    "collapses": "faints or collapses",
    "scarred": "takes only a lasting mark",
}


def _sum(roll: Rolling) -> str:
    return f"{roll.name}: {roll.sum}" if roll.name else str(roll.sum)


def attempt(odds: Task | Contest) -> Text:
    yield Line(_sum(odds.roll), "bold")
    if helper := odds.helper:
        outcomes = (f"{each.modifier:+d} ({percent(each.chance)})" for each in helper.outcomes)
        yield f"Helped by {_sum(helper.roll)}, for {', '.join(outcomes)}"
    if isinstance(odds, Contest):
        yield f"Against {_sum(odds.against)}"
        yield Chances({"win": odds.win, "tie": odds.tie, "lose": odds.lose})
        return
    chances = (odds.success, odds.critical_success, odds.critical_failure)
    yield Chances(dict(zip(OUTCOMES, chances, strict=True)))
    if helper:
        yield Chances({"success without the help": odds.unaided})
    if odds.roll.sum.level < 3:
        yield TOO_LOW


def spot(odds: Task | Contest, *, obvious: bool) -> Text:
    yield from attempt(odds)
    if obvious:
        yield "In a fight, a foe so easy to see takes no roll."


def feint(odds: FeintOdds) -> Text:
    yield Line(_sum(odds.roll), "bold")
    yield f"Against {_sum(odds.against)}"
    penalties = {f"{each.modifier} to defend": each.chance for each in odds.penalties}
    yield Chances({"the feint fails": 1 - odds.success, **penalties})


def frights(checks: Iterable[Fright]) -> Text:
    for each in checks:
        yield _sum(each.roll) if each.roll else f"{each.name} is Unfazeable, and never rolls."
        effects = {_EFFECTS[name]: chance for name, chance in each.effects.items() if chance}
        yield Chances({"keeps calm": each.success, **effects})
