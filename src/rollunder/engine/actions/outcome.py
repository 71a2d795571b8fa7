"""Telling when a fight is decided, and who has won it."""

from mypy_extensions import i64

from rollunder.engine.state.fight import Fight


def contends(fight: Fight, side: i64) -> bool:
    """Say whether a side is unbeaten: it has someone in the fight, or still to come."""
    if fight.standing[side] > 0:
        return True
    for rule in fight.hooks.keeps_in:
        if rule.keeps_in(fight, side):
            return True
    return False


def contenders(fight: Fight) -> list[int]:
    return [side for side in range(len(fight.standing)) if contends(fight, side)]


def _has_won(fight: Fight, side: i64) -> bool:
    for rule in fight.hooks.has_won:
        if rule.has_won(fight, side):
            return True
    return False


def achievers(fight: Fight) -> list[int]:
    """List the sides that have met a goal of their own."""
    return [side for side in range(len(fight.standing)) if _has_won(fight, side)]


def is_decided(fight: Fight) -> bool:
    if len(fight.hooks.has_won) > 0:
        for side in range(len(fight.standing)):
            if _has_won(fight, side):
                return True
    if fight.sides_left > 1:
        return False
    return len(fight.hooks.keeps_in) == 0 or len(contenders(fight)) <= 1
