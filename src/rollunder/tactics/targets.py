"""Choosing whom to go for."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rollunder.engine.actions.options import FLEE
from rollunder.engine.field.field import NEVER
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.worth.matchups import Matchups
from rollunder.model.names import key

_UNKNOWN: Final = 1e12
"""The cost of a foe who has not been seen or heard, and so is taken only if all are so."""
_OUT_OF_SIGHT: Final = 30.0
_BESET: Final = 4.0
"""The yards added for a foe who cannot be shot at, or has no room for one more round it."""
_BALEFUL: Final = 3.0
_POOR: Final = 0.03
_TOO_HARD: Final = 8.0
"""The yards added for a foe whom a shooter would wear down at no better than that rate."""
FOCUSES: Final = {
    "nearest": (0.0, 0.0),
    "spread": (1.0, 0.0),
    "together": (-0.5, 0.0),
    "weakest": (0.0, 10.0),
    "guard": (0.5, 0.0),
    "leader": (1.0, 0.0),
}
"""Yards that a foe seems further off: for each friend already after it, and for its full health."""


def _leader(side: list[Fighter]) -> Fighter:
    """Return the one with the best Leadership or, among equals, the most HP."""
    afoot = [each for each in side if not each.member.mount_of] or side
    return max(afoot, key=lambda each: (each.character.skill("Leadership"), int(each.max_hp)))


def _needs_a_guard(fighter: Fighter) -> bool:
    shoots = any(each.ranged and not each.thrown for each in fighter.weapons)
    return (
        shoots
        or fighter.character.trait("Magery") + fighter.character.trait("Power Investiture") > 0
    )


def _is_baleful(fighter: Fighter) -> bool:
    """Say whether it does harm that no parry stops, for as long as it is left standing."""
    return any(
        each.harms and (each.when == "aura" or (each.gaze and not each.is_spell))
        for each in fighter.character.abilities
    )


def _to_a_ward(fight: Fight, foe: Fighter, side: i64, wards: list[Fighter]) -> float:
    """Return how far a foe is from the nearest of a side's wards; 0 if none is left."""
    gaps = [fight.field.gap(each, foe) for each in wards if each.side == side and each.fighting]
    return min(gaps, default=0.0)


@final
class Focus:
    """One of `FOCUSES`, or the name of a foe or of its sheet."""

    def __init__(self, fight: Fight, name: str, cunning: bool) -> None:
        crowding, health = FOCUSES.get(name, (0.0, 0.0))
        self.cunning = cunning
        self.crowding: float = crowding
        self.health: float = health
        self.marked = [
            name not in FOCUSES and name in (key(each.name), key(each.character.name))
            for each in fight.fighters
        ]
        for side in range(len(fight.foes) if name == "leader" else 0):
            self.marked[_leader([each for each in fight.fighters if each.side == side]).index] = (
                True
            )
        self.guards: bool = name == "guard"
        self.wards = [each for each in fight.fighters if self.guards and _needs_a_guard(each)]
        self.named: bool = any(self.marked)
        bulk = max(each.half_length + each.half_width for each in fight.fighters)
        self.lures = vec[float](
            [_BALEFUL if cunning and _is_baleful(each) else 0.0 for each in fight.profiles]
        )
        """By profile: the yards by which a foe seems nearer."""
        self.slack: float = 2.0 * bulk + max(list(self.lures))
        """The most that a foe who is not the target can seem nearer than its centre is."""
        if self.named or self.guards or health or crowding < 0:
            self.slack = 1e30

    def cost(self, fight: Fight, fighter: Fighter, foe: Fighter) -> float:
        """Return how far off a foe seems."""
        gap = fight.field.gap(fighter, foe)
        rivals = foe.targeted_by
        if foe is fighter.target:
            rivals -= 1
            gap -= 0.1 if fighter.aim == 0 else 0.25 * gap
        if fight.field.hexed:
            gap += self._on_hexes(fight, fighter, foe, gap, rivals)
        elif not fighter.weapon.ranged or gap > 2.0:
            gap += self.crowding * float(min(rivals, 4))
        if foe.aloft > 0 and not (fighter.weapon.ranged or fighter.flies):
            gap += 1e4
        if self.guards and fighter not in self.wards:
            gap += _to_a_ward(fight, foe, fighter.side, self.wards)
        gap -= self.lures[foe.profile]
        if self.health > 0.0:
            gap += self.health * float(foe.hp) / float(foe.max_hp)
        return gap - 1e6 if self.named and self.marked[foe.index] else gap

    def _on_hexes(
        self, fight: Fight, fighter: Fighter, foe: Fighter, gap: float, rivals: i64
    ) -> float:
        """Return how much further off a foe seems for the walls and the bodies in the way."""
        weapon, field = fighter.weapon, fight.field
        crowding = self.crowding * float(min(rivals, 4))
        if weapon.ranged:
            return (crowding if gap > 2.0 else 0.0) + (
                0.0 if field.is_clear(fighter, foe) else _OUT_OF_SIGHT
            )
        if gap <= float(max(1, weapon.farthest)) and field.is_clear(fighter, foe):
            return min(crowding, 0.1 * crowding)
        return max(0.0, crowding) + _BESET if rivals >= field.frontage(foe) else crowding


def _has_cause(fight: Fight, fighter: Fighter, current: Fighter) -> bool:
    """Say whether something has happened that calls for another look round."""
    if not current.fighting or current is fighter or current.aloft != fighter.aloft:
        return True
    if fight.field.walled and not fight.field.is_clear(fighter, current):
        return True
    if not fighter.weapon.ranged and fight.field.gap(fighter, current) < 1.5:
        return False
    if fight.field.hexed and not fighter.weapon.ranged and fighter.moved < 2:
        return True  # It may have found the way blocked.
    others = fighter.targeted_by - (1 if current.target is fighter else 0)
    if (others > 0 and fighter.aim == 0 and fighter.moved < 2) or current.maneuver.role == FLEE:
        return True
    if fighter.weapon.ranged:
        # A shot has been loosed, and the line of fire may have filled since.
        return fighter.aim == 0 and fighter.weapon.ready
    # A friend has reached it first, or it has run on past.
    return current.targeted_by > 1 and (
        current.holders > 0 or current.attacked or current.moved > 1
    )


def _can_hurt(fight: Fight, fighter: Fighter, foe: Fighter, matchups: Matchups) -> bool:
    matchup = matchups.of(fight, fighter, foe)
    if not matchup.hopeful or len(fight.hooks.foils) == 0:
        return matchup.hopeful
    if not fight.is_foiled(fighter, fighter.weapon, foe):
        return True
    # Fists are no reason for an archer to run at a warded foe, while there is another to shoot.
    for index in matchup.telling:
        weapon = fighter.weapons[index]
        second_best = weapon.unarmed and not fighter.weapon.unarmed
        if not (second_best or weapon.spent or fight.is_foiled(fighter, weapon, foe)):
            return True
    return False


def choose_target(fight: Fight, fighter: Fighter, matchups: Matchups, focus: Focus) -> Fighter:
    """Stay with the foe in hand, or take the one who seems nearest and can be hurt."""
    current = fighter.target
    if fighter.holding is not None:
        return fighter.holding
    if fighter.holders > 0 and current.holding is not fighter:
        return next(foe for foe in fight.foes[fighter.side] if foe.holding is fighter)
    if fighter.holders > 0:
        return current
    if not _has_cause(fight, fighter, current) and _can_hurt(fight, fighter, current, matchups):
        return current
    best, least = fighter, NEVER
    own = NEVER
    if current is not fighter and current.fighting:
        own = _cost(fight, fighter, current, matchups, focus, NEVER)
    # Most of a crowd is too far off to beat the best so far, or the present target.
    bound = max(0.0, own + 1e-6 + focus.slack)
    for foe in fight.foes[fighter.side]:
        cost = own
        if foe is not current:
            if not foe.fighting or not fight.field.is_within(fighter, foe, bound):
                continue
            cost = _cost(fight, fighter, foe, matchups, focus, least)
        if cost < least:
            best, least = foe, cost
            bound = min(bound, max(0.0, least + focus.slack))
    return best


def _cost(
    fight: Fight, fighter: Fighter, foe: Fighter, matchups: Matchups, focus: Focus, least: float
) -> float:
    """Return how far off a foe seems, which is very far if it cannot be hurt."""
    if not fight.field.knows(fighter, foe):
        return _UNKNOWN
    cost = focus.cost(fight, fighter, foe)
    if cost >= least:
        return cost
    if not _can_hurt(fight, fighter, foe, matchups):
        return cost + 1e9
    if fighter.weapon.ranged and focus.cunning and matchups.of(fight, fighter, foe).rate < _POOR:
        return cost + (_TOO_HARD if fight.field.yards(fighter, foe) > 2 else 0.0)
    return cost
