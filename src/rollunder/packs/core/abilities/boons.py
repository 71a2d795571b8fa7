"""What a modifier, a ward or a coating is worth to the one who has it. These are estimates."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from rollunder.engine.resolve import purposes
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.state.kinds import PER
from rollunder.packs.core.abilities.wards import element_of, takes_a_coat
from rollunder.packs.core.hitting.darkness import Darkness

if TYPE_CHECKING:
    from rollunder.engine.state.fight import Fight
    from rollunder.engine.state.fighter import Fighter
    from rollunder.engine.state.spot import Spot
    from rollunder.packs.core.abilities.power import Power

HORIZON: Final = 8.0
"""The seconds that a bot expects a fight to go on for."""
_TO_STRIKE: Final[dict[str, float]] = {
    "attack": 0.13, "dx": 0.13, "damage": 0.16, "st": 0.1, "move": 0.03, "rolls": 0.13,
}  # fmt: skip
"""The share by which one point of each changes the harm that a fighter does."""
_TO_STAND: Final[dict[str, float]] = {
    "defense": 0.24, "dodge": 0.12, "to-be-hit": -0.15, "dr": 0.2, "ht": 0.05, "rolls": 0.26,
    "will": 0.01, "to-be-shot": -0.03,
}  # fmt: skip
"""The same for the harm that it takes."""
_SOBER: Final = 0.85
"""The chance that its subject is still there, and still fighting, to have the good of it."""
_NOT_YET: Final = 0.3
"""The weight of a foe who has another target."""
_UNSEEN: Final = -6
_STAYS_PUT: Final = 0.6
_MOVES_ON: Final = 0.15
"""The share of the fight that one spends in an area: if it is at a stand, and if on the move."""


def share_of_fight(power: Power) -> float:
    if power.ability.shake_off:
        return 0.5
    return min(1.0, float(power.lasts) / HORIZON) if power.lasts > 0 else 1.0


def _stakes(fight: Fight, user: Fighter, subject: Fighter) -> tuple[float, float]:
    """Return the harm that a fighter stands to do in the rest of the fight, and to take."""
    view = user.tactic.view(fight, user, user.weapon, user.target)
    if view is None or subject.target is subject:
        return 0.5, 0.5
    matchups, foe = view.matchups, subject.target
    taken = _NOT_YET * matchups.of(fight, foe, subject).rate
    for each in fight.foes[subject.side] if subject.targeted_by > 0 else []:
        if each.fighting and each.target is subject:
            taken += matchups.of(fight, each, subject).rate
    does = min(1.0, HORIZON * matchups.of(fight, subject, foe).rate)
    if subject.weapon.special.spell > 0:
        does *= 0.4  # Its energy will not last.
    return does, min(1.0, HORIZON * taken) * max(0.5, does)


def _compounded(each: float, points: i64) -> float:
    """Return the share that some points change. Each does less than the last."""
    share = 1.0 - math.pow(1.0 - abs(each), float(abs(points)))
    return share if each * float(points) > 0.0 else -share


def _threats(fight: Fight, subject: Fighter, ward: str) -> float:
    """Return the share of a fighter's foes whose weapon a ward would stop."""
    foes = [e for e in fight.foes[subject.side] if e.fighting and fight.field.knows(subject, e)]
    if ward == "missiles":
        stopped = [e for e in foes if e.weapon.ranged and not e.weapon.wide]
    else:
        stopped = [e for e in foes if element_of(e.weapon) == ward]
    return len(stopped) / max(1, len(foes))


def _is_blind_to(fight: Fight, viewer: Fighter, seen: Fighter, darkness: Darkness) -> bool:
    """Say whether one could not make out another in any light."""
    sight = Roll(viewer, purposes.ATTACK, PER, 0, "", False)
    fight.add_sight(sight, seen)
    return sight.level - darkness.penalty(fight, viewer, seen) <= _UNSEEN


def of_lighting(fight: Fight, power: Power, level: i64, aim: Spot) -> float:
    """Return what its user's side gains if all in an area are made easier or harder to see."""
    darkness, zone, user = fight.find(Darkness), power.zone, power.user
    if darkness is None or (zone is not None and zone.level(user) > 0):
        return 0.0
    least, most, worth = power.ability.light, power.ability.dark, 0.0
    for viewer in fight.fighters:
        seen = viewer.target
        if not (viewer.fighting and seen.fighting and power.covers(fight, level, aim, seen)):
            continue
        now = then = fight.light_on(seen)
        if least is not None:
            then = max(then, least)
        if most is not None:
            then = min(then, most)
        change = darkness.penalty_in(viewer, then) - darkness.penalty_in(viewer, now)
        if change != 0 and not _is_blind_to(fight, viewer, seen, darkness):
            good = _stakes(fight, user, viewer)[0] * _compounded(_TO_STRIKE["attack"], change)
            stays = _STAYS_PUT if seen is user or seen.attacked or seen.moved <= 1 else _MOVES_ON
            worth += stays * (good if viewer.side == user.side else -good)
    return worth


def good(fight: Fight, power: Power, strength: i64, subject: Fighter) -> float:
    """Return the share of its strength that a subject gains, if it lasts the fight."""
    ability, worth = power.ability, 0.0
    if ability.condition and not ability.modifiers:
        return 0.0
    does, takes = _stakes(fight, power.user, subject)
    for name, amount in ability.modifiers:
        strikes = 0.15 if name == "iq" and subject.character.casts else _TO_STRIKE.get(name, 0.0)
        worth += does * _compounded(strikes, amount * strength)
        worth += takes * _compounded(_TO_STAND.get(name, 0.0), amount * strength)
    for ward in ability.wards:
        if ward == "sight":
            worth += 0.5 * does + 0.7 * takes
        elif ward == "shock":
            worth += 0.0 if subject.character.trait("High Pain Threshold") else 0.15 * takes * does
        else:
            worth += takes * _threats(fight, subject, ward)
    coats = ability.coats
    if coats is not None and takes_a_coat(subject.weapon, coats.type == "tox"):
        hits = min(3, ability.hits or 3) * (0.5 if ability.resist else 1.0)
        worth += 0.04 * does * hits * (3.5 * coats.dice + coats.adds)
    if ability.extra_turn:
        worth += does
    return max(-1.0, min(1.0, _SOBER * worth))
