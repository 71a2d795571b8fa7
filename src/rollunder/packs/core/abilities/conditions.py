"""Putting a condition upon a fighter, and what that is worth."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from rollunder.engine.state import sight, status
from rollunder.engine.state.kinds import (
    DEAD,
    FLED,
    HT,
    IQ,
    KNEELING,
    MORTALLY_WOUNDED,
    UNCONSCIOUS,
)
from rollunder.model.special import INCAPACITATING
from rollunder.packs.core.harm.hit_points import is_tired
from rollunder.packs.core.powers.afflictions import BRIEF
from rollunder.packs.core.powers.afflictions import penalty_of as _afflicted

if TYPE_CHECKING:
    from rollunder.engine.state.fight import Fight
    from rollunder.engine.state.fighter import Fighter
    from rollunder.packs.core.abilities.power import Power

_AT_ONCE: Final = ("stun", "mental-stun", "spasm", "knockdown", "panic", "death", "heart-attack")
_HELPLESS: Final = frozenset({*INCAPACITATING, "petrified"}) - {"hallucinating", "retching"}


def penalty_of(condition: str, victim: Fighter) -> i64:
    return _afflicted(condition, victim) if condition else 0


def is_helpless(condition: str) -> bool:
    return condition in _HELPLESS


def goes_on(condition: str) -> bool:
    """Say whether a condition lasts its ability's time."""
    return bool(condition) and condition not in _AT_ONCE


def disables(condition: str, victim: Fighter) -> bool:
    """Say whether a condition stops a fighter from fighting, if only for a turn."""
    if condition in ("", "spasm", "knockdown", "silence") or penalty_of(condition, victim) > 0:
        return False
    return victim.feels_wounds or not condition.endswith("stun")


def _is_brief(power: Power) -> bool:
    return 0 < power.lasts < BRIEF


def inflict(fight: Fight, power: Power, subject: Fighter) -> None:
    condition, ongoing = power.condition, power.ongoing
    if not subject.fighting:
        return
    if condition in ("stun", "mental-stun"):
        status.stun(fight, subject, HT if condition == "stun" else IQ)
    elif condition == "spasm":
        status.drop(fight, subject, subject.held)
    elif condition == "knockdown":
        status.fall(fight, subject)
    elif condition == "panic":
        status.put_out(fight, subject, FLED)
    elif condition in ("death", "heart-attack"):
        status.put_out(fight, subject, DEAD if condition == "death" else MORTALLY_WOUNDED)
    elif ongoing is not None:
        fight.tell("afflicted", subject, what=condition.replace("-", " "))
        if condition == "blindness":
            sight.take(fight, subject, ongoing)
        elif (
            is_helpless(condition) and not _is_brief(power) and penalty_of(condition, subject) == 0
        ):
            subject.marks[ongoing.took_mark] = 1
            status.put_out(fight, subject, UNCONSCIOUS, "overcome")


def severity(power: Power, subject: Fighter, share: float) -> float:
    """Return the share of a fighter that it takes, given the share of the fight that it lasts."""
    condition = power.condition
    if condition in ("stun", "mental-stun"):
        return 0.0 if subject.stunned or subject.frenzied or not subject.feels_wounds else 0.3
    if condition == "spasm":
        return 0.0 if subject.held is None or subject.stunned else 0.25
    if condition == "knockdown":
        return 0.0 if subject.posture >= KNEELING else 0.25
    if condition == "silence":
        return 0.3 * share if subject.character.casts and not is_tired(subject) else 0.0
    if condition == "blindness":
        return 0.0 if subject.blinded else 0.7 * share
    penalty = penalty_of(condition, subject)
    if penalty > 0:
        return min(0.7, 0.08 * float(penalty)) * share
    return share if goes_on(condition) else 1.0
