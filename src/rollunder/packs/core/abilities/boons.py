"""What a modifier, a ward or a coating is worth to the one who has it. These are estimates."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Final, final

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
    from rollunder.model.ability import Ability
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


def share_of_fight(ability: Ability) -> float:
    if ability.shake_off:
        return 0.5
    return min(1.0, float(ability.lasts) / HORIZON) if ability.lasts > 0 else 1.0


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
    if not subject.weapon.plain and subject.weapon.special.spell > 0:
        does *= 0.4  # Its energy will not last.
    return does, min(1.0, HORIZON * taken) * max(0.5, does)


def _compounded(each: float, points: i64) -> float:
    """Return the share that some points change. Each does less than the last."""
    if each == 0.0:
        return 0.0
    share = 1.0 - math.pow(1.0 - abs(each), float(abs(points)))
    return share if each * float(points) > 0.0 else -share


def _threats(fight: Fight, subject: Fighter, ward: str) -> float:
    """Return the share of a fighter's foes whose weapon a ward would stop."""
    foes, stopped = i64(0), i64(0)
    for foe in fight.foes[subject.side]:
        if foe.fighting and fight.field.knows(subject, foe):
            weapon = foe.weapon
            missile = weapon.ranged and not weapon.wide
            foes += 1
            stopped += int(missile if ward == "missiles" else element_of(weapon) == ward)
    return float(stopped) / float(max(1, foes))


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
    worth = 0.0
    for viewer in fight.fighters:
        seen = viewer.target
        if not (viewer.fighting and seen.fighting and darkness.matters_to(viewer)):
            continue
        if not power.covers(fight, level, aim, seen):
            continue
        now = fight.light_on(seen)
        then = min(max(now, power.dimmest), power.brightest)
        change = darkness.penalty_in(viewer, then) - darkness.penalty_in(viewer, now)
        if change != 0 and not _is_blind_to(fight, viewer, seen, darkness):
            good = _stakes(fight, user, viewer)[0] * _compounded(_TO_STRIKE["attack"], change)
            stays = _STAYS_PUT if seen is user or seen.attacked or seen.moved <= 1 else _MOVES_ON
            worth += stays * (good if viewer.side == user.side else -good)
    return worth


@final
class _Points:
    """One modifier of an ability, for each level."""

    def __init__(self, name: str, amount: i64) -> None:
        self.amount = amount
        self.wits: bool = name == "iq"
        self.strikes: float = _TO_STRIKE.get(name, 0.0)
        self.stands: float = _TO_STAND.get(name, 0.0)


@final
class Boon:
    """What one ability leaves upon a subject."""

    def __init__(self, ability: Ability) -> None:
        self.modifiers: Final = [_Points(name, amount) for name, amount in ability.modifiers]
        self.wards: Final = ability.wards
        self.coats: Final = ability.coats
        self.hits: float = min(3, ability.hits or 3) * (0.5 if ability.resist else 1.0)
        self.extra_turn: bool = ability.extra_turn
        self.only_a_condition: bool = bool(ability.condition) and not ability.modifiers

    def good(self, fight: Fight, user: Fighter, strength: i64, subject: Fighter) -> float:
        """Return the share of its strength that a subject gains, if it lasts the fight."""
        if self.only_a_condition:
            return 0.0
        worth = 0.0
        does, takes = _stakes(fight, user, subject)
        for each in self.modifiers:
            strikes = 0.15 if each.wits and subject.character.casts else each.strikes
            worth += does * _compounded(strikes, each.amount * strength)
            worth += takes * _compounded(each.stands, each.amount * strength)
        for ward in self.wards:
            if ward == "sight":
                worth += 0.5 * does + 0.7 * takes
            elif ward != "shock":
                worth += takes * _threats(fight, subject, ward)
            elif not subject.character.trait("High Pain Threshold"):
                worth += 0.15 * takes * does
        coats = self.coats
        if coats is not None and takes_a_coat(subject.weapon, coats.type == "tox"):
            worth += 0.04 * does * self.hits * (3.5 * coats.dice + coats.adds)
        if self.extra_turn:
            worth += does
        return max(-1.0, min(1.0, _SOBER * worth))
