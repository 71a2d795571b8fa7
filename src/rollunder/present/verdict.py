"""A simulation's result in a plain sentence or two."""

from collections.abc import Iterable, Mapping

from rollunder.present.numbers import percent
from rollunder.present.trust import doubt
from rollunder.simulation.summary import FighterSummary, SideSummary, Summary

_GRADES = (
    (0.97, "This is an easy fight for {side}"),
    (0.85, "This is a fight that {side} should win"),
    (0.60, "This is a hard fight for {side}"),
    (0.40, "This is a toss-up for {side}"),
    (0.15, "This is a fight that {side} will probably lose"),
    (0.00, "This is close to hopeless for {side}"),
)
_COSTLY = 0.1


def _grade(side: SideSummary) -> str:
    if side.win >= _GRADES[1][0] and side.any_death >= _COSTLY:
        return f"This is a fight that {side.name} should win, at a price"
    grade = next(words for least, words in _GRADES if side.win >= least)
    return grade.format(side=side.name)


def risks(wiped_out: float, conditions: Mapping[str, float]) -> str:
    """Word a side's risk of being wiped out and of infection, with a space before it."""
    text = f" They are wiped out in {percent(wiped_out)}"
    if "infected" in conditions:
        text += f", and a survivor is infected in {percent(conditions['infected'])}"
    return f"{text}."


def assumed_fates(sides: Iterable[SideSummary], own: str) -> str:
    """Say which of a side's foes were taken to kill the fallen, with a space before it."""
    killers = [
        side.name
        for side in sides
        if side.name != own and side.fallen == "kill" and side.fallen_assumed
    ]
    if not killers:
        return ""
    return (
        f" This assumes that a win by {' or '.join(killers)} kills the fallen: "
        'give that side fallen = "spare" if not.'
    )


def _people(result: Summary, side: SideSummary) -> list[FighterSummary]:
    return [e for e in result.fighters if e.who.side == side.name and not e.who.is_mount]


def _goals(result: Summary) -> str:
    """Say what a win means to each side that has a goal, with a space before it."""
    text = ""
    for side in result.sides:
        own = _people(result, side)
        if side.goal == "survive":
            text += f" For {side.name}, it is a win to last {side.goal_number} seconds."
        elif side.goal == "escape" and "escaped" in side.conditions:
            out = sum(each.conditions["escaped"] for each in own)
            text += (
                f" For {side.name}, it is also a win to get {side.goal_number} of {len(own)} out, "
                f"and {out:.1f} escape on average."
            )
    return text


def verdict(result: Summary) -> str:
    """Judge a simulation from where the first side stands.

    With low trust it opens with the reason, and gives figures but no grade.
    """
    side, draws = result.sides[0], result.draws / result.runs
    opening = f"As modelled, for {side.name}" if result.trust.doubts else _grade(side)
    if draws > 0.5:
        opening = f"This fight has no winner {percent(draws)} of the time. For {side.name}"
    own = _people(result, side)
    frail = max(own, key=lambda each: (each.falls, each.dies))
    text = (
        f"{doubt(result.trust.doubts)}{opening}: a win {percent(side.win)} of the time, "
        f"and a death in {percent(side.any_death)} of fights."
        + risks(side.wiped_out, side.conditions)
    )
    if len(own) > 1 and frail.falls > 0:
        text += f" {frail.who.name} is most at risk, and falls in {percent(frail.falls)}."
    return text + _goals(result) + assumed_fates(result.sides, side.name)


def tactics_line(tactics: Mapping[str, str], seed: int) -> str:
    """Say which tactics a result assumes, given each sheet's, and its seed."""
    users: dict[str, list[str]] = {}
    for name, tactic in tactics.items():
        users.setdefault(tactic, []).append(name)
    listed = "; ".join(f"{tactic} for {', '.join(names)}" for tactic, names in users.items())
    return f"Tactics assumed: {listed}. Seed {seed}."
