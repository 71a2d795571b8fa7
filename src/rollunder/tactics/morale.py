"""When a fighter has had enough."""

from typing import Final, final

from mypy_extensions import i64

from rollunder.engine.actions.options import DEFEND, FLEE
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.weapon import Weapon
from rollunder.engine.worth.matchups import Matchups

MORALES: Final = {"fearless": (0, 0), "resolute": (0, 0), "steady": (2, 4), "shaky": (3, 3)}
"""It flees with under this many sixths of its HP left, or this many sixths of its side gone."""
_ARMS_HIGH: Final = 2
"""Yards: roughly how high a person can strike, and what each step of size adds."""
_IN_VAIN: Final = 10
"""The seconds of covering up, with nobody hurt, after which it gives the fight up."""


def _keeps_above(flier: Fighter, fighter: Fighter, weapon: Weapon) -> bool:
    """Say whether a flier can go on shooting for ever from where a weapon cannot reach it."""
    own = flier.weapon
    if weapon.ranged or fighter.flies or not own.ranged or own.rationed or own.needs_load:
        return False
    return flier.aloft > weapon.farthest + _ARMS_HIGH * (1 + max(0, fighter.sm))


def _has_hope(fight: Fight, fighter: Fighter, foe: Fighter, matchups: Matchups) -> bool:
    for index in matchups.of(fight, fighter, foe).telling:
        weapon = fighter.weapons[index]
        if not weapon.spent and (foe.aloft == 0 or not _keeps_above(foe, fighter, weapon)):
            return True
    return can_afford_harm(fighter)


def can_afford_harm(fighter: Fighter) -> bool:
    """Say whether it has an ability that could help to put a foe down, and the FP for it."""
    return fighter.cheapest_harm < max(1, fighter.fp)


def _is_hopeless(fight: Fight, fighter: Fighter, matchups: Matchups) -> bool:
    """Say whether its target can hurt it, and nobody on its side can hurt any foe."""
    target = fighter.target
    role = fighter.maneuver.role
    if fight.quiet_seconds >= _IN_VAIN and (role == FLEE or (role == DEFEND and target.attacked)):
        return True
    if role == FLEE and fight.is_foiled(fighter, fighter.weapon, target):
        return True
    if _has_hope(fight, fighter, target, matchups):
        return False
    if target.z > 0.0 and target.aloft == 0:
        return False  # A shove off its perch would do.
    if not _has_hope(fight, target, fighter, matchups):
        return False
    for friend in fight.fighters:
        if friend.side == fighter.side and (friend.fighting or friend.awaited):
            for foe in fight.foes[fighter.side]:
                if foe.fighting and _has_hope(fight, friend, foe, matchups):
                    return False
    return True


@final
class Morale:
    def __init__(self, name: str, has_a_task: bool) -> None:
        hp_left, side_gone = MORALES[name]
        self.hp_left: i64 = hp_left
        self.side_gone: i64 = side_gone
        self.fearless: bool = name == "fearless"
        self.has_a_task = has_a_task
        """Its side has a goal or a plan, which it may serve without hurting anybody."""

    def broken(self, fight: Fight, fighter: Fighter, matchups: Matchups) -> bool:
        if self.fearless or fighter.frenzied:
            return False
        if self.hp_left > 0:
            side: i64 = len(fight.fighters) - len(fight.foes[fighter.side])
            if len(fight.hooks.keeps_in) > 0:
                side -= len([e for e in fight.fighters if e.side == fighter.side and e.awaited])
            gone = side - fight.standing[fighter.side]
            if 6 * fighter.hp < self.hp_left * fighter.max_hp or 6 * gone >= self.side_gone * side:
                return True
        return not self.has_a_task and _is_hopeless(fight, fighter, matchups)
