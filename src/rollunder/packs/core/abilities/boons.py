"""What a modifier, a ward or a coating is worth to the one who has it. These are estimates."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from rollunder.packs.core.abilities.magic import casts
from rollunder.packs.core.abilities.wards import is_fire, takes_a_coat

if TYPE_CHECKING:
    from rollunder.engine.state.fight import Fight
    from rollunder.engine.state.fighter import Fighter
    from rollunder.packs.core.abilities.power import Power

HORIZON: Final = 8.0
"""The seconds that a bot expects a fight to go on for."""
_TO_STRIKE: Final[dict[str, float]] = {
    "attack": 0.07, "dx": 0.07, "damage": 0.08, "st": 0.05, "move": 0.015, "rolls": 0.07,
}  # fmt: skip
_TO_STAND: Final[dict[str, float]] = {
    "defense": 0.16, "dodge": 0.07, "to-be-hit": -0.08, "dr": 0.13, "ht": 0.03, "rolls": 0.18,
    "will": 0.005, "to-be-shot": -0.02,
}  # fmt: skip
"""The share of a fighter's strength that one point of each is."""
_MOST: Final = 0.8


def share_of_fight(power: Power) -> float:
    if power.ability.shake_off:
        return 0.5
    return min(1.0, float(power.lasts) / HORIZON) if power.lasts > 0 else 1.0


def _exposure(subject: Fighter) -> float:
    """Return how likely it is to be the one who is struck."""
    if subject.targeted_by > 0:
        return 1.0
    return 0.15 if subject.weapon.ranged else 0.4


def _threats(fight: Fight, subject: Fighter, ward: str) -> float:
    """Return the share of a fighter's foes whose weapon a ward would stop."""
    foes = [e for e in fight.foes[subject.side] if e.fighting and fight.field.knows(subject, e)]
    if ward == "missiles":
        stopped = [e for e in foes if e.weapon.ranged and not e.weapon.wide]
    elif ward == "fire":
        stopped = [e for e in foes if is_fire(e.weapon)]
    else:
        stopped = [e for e in foes if any(d.type == "tox" for d in e.weapon.attack.damages)]
    return len(stopped) / max(1, len(foes))


def good(fight: Fight, power: Power, strength: i64, subject: Fighter) -> float:
    """Return the share of its strength that a subject gains, if it lasts the fight."""
    ability, exposure, worth = power.ability, _exposure(subject), 0.0
    for name, amount in ability.modifiers:
        each = _TO_STRIKE.get(name, 0.0) + exposure * _TO_STAND.get(name, 0.0)
        if name == "iq" and casts(subject.character):
            each = 0.08
        worth += each * float(max(-10, min(10, amount * strength)))
    for ward in ability.wards:
        if ward == "sight":
            worth += 0.3 + 0.4 * exposure
        elif ward == "shock":
            worth += 0.0 if subject.character.trait("High Pain Threshold") else 0.1 * exposure
        else:
            worth += _MOST * exposure * _threats(fight, subject, ward)
    coats = ability.coats
    if coats is not None and takes_a_coat(subject.weapon, coats.type == "tox"):
        hits = min(3, ability.hits or 3) * (0.5 if ability.resist else 1.0)
        worth += 0.025 * hits * (3.5 * coats.dice + coats.adds)
    if ability.extra_turn:
        worth += _MOST
    return max(-_MOST, min(_MOST, worth))
