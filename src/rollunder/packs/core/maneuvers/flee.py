"""Running away."""

from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import FLEE, Maneuver, Option
from rollunder.engine.field import movement
from rollunder.engine.field.path import Path
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import FLED, STANDING

_SECONDS_TO_ESCAPE: Final = 3
_SECONDS_TO_GIVE_UP: Final = 10
"""One who has run round a room for so long has no more fight in it."""


def _way_out(fight: Fight, fighter: Fighter) -> Path:
    """Make for an exit, unless that is no way to get further from the nearest foe."""
    field, foe = fight.field, fight.nearest_foe(fighter)
    move = movement.move_allowance(fight, fighter)
    if field.hexed:
        path = field.to_exit(fighter, move)
        gain = field.yards_along(path, path.distance, foe) - field.yards(fighter, foe)
        if (path.distance > 0.0 and gain > 0) or (path.door is not None and gain >= 0):
            return path
    return field.escape_from(fighter, foe, move)


class _Flee(Maneuver):
    def __init__(self, seconds: i64) -> None:
        super().__init__("flee", "Flee", FLEE)
        self.seconds = seconds

    def _is_away(self, fight: Fight, fighter: Fighter) -> bool:
        field, running = fight.field, fighter.marks[self.seconds]
        if field.at_exit(fighter) or running >= _SECONDS_TO_GIVE_UP:
            return True
        if running == 0:
            return False
        if field.walled:
            foes = fight.foes[fighter.side]
            return not any(foe.fighting and field.is_clear(foe, fighter) for foe in foes)
        foe = fight.nearest_foe(fighter)
        return running >= _SECONDS_TO_ESCAPE or field.yards(fighter, foe) > foe.move

    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        fighter = action.fighter
        if fighter.posture != STANDING or movement.move_allowance(fight, fighter) == 0:
            return False
        if not fight.field.hexed or self._is_away(fight, fighter):
            return True
        path = _way_out(fight, fighter)
        return path.distance > 0.0 or path.door is not None

    @override
    def path(self, fight: Fight, action: Action) -> Path | None:
        return None if self._is_away(fight, action.fighter) else _way_out(fight, action.fighter)

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        fighter = action.fighter
        if self._is_away(fight, fighter):
            status.put_out(fight, fighter, FLED)
            return
        fighter.marks[self.seconds] += 1
        status.set_target(fight, fighter, fight.nearest_foe(fighter))
        path = movement.take(fight, _way_out(fight, fighter))
        if path.route is None:
            fight.field.turn_about(fighter)
        elif path.distance > 0.0:
            path.face_along()


class Fleeing(Rule):
    id = "core.flee"
    summary = (
        "Flee: run with one's back turned, and get away once clear of pursuit or after 3 seconds. "
        "Among walls, it takes an exit or getting out of sight."
    )
    source = "Our ruling"

    @override
    def prepare(self, fight: Fight) -> None:
        self.maneuver = _Flee(fight.claim_mark(name="seconds"))

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [self.maneuver]

    @override
    def maneuver_chosen(self, fight: Fight, fighter: Fighter) -> None:
        if fighter.maneuver is not self.maneuver:
            fighter.marks[self.maneuver.seconds] = 0
