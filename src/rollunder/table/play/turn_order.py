"""An order of turns that the GM has set."""

from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.table.play.arrangements import Arrangements


def as_wanted(fight: Fight, arranged: Arrangements) -> list[Fighter]:
    """Return the order that the next second will have. One who came since goes last."""
    ranks = {name: rank for rank, name in enumerate(arranged.order)}
    return sorted(fight.order, key=lambda each: ranks.get(each.name, len(ranks)))


def follow(fight: Fight, arranged: Arrangements) -> None:
    """Take up the GM's order, but keep those who have acted in this second before the rest."""
    is_between = fight.opening or fight.cursor == len(fight.order)
    acted = set() if is_between else set(fight.order[: fight.cursor])
    fight.order = sorted(as_wanted(fight, arranged), key=lambda each: each not in acted)
    for place, fighter in enumerate(fight.order):
        fighter.place = place
    if is_between:
        arranged.order = []
