"""The plan of shooters who keep their distance."""

from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions import legality
from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import OTHER, Maneuver, Option
from rollunder.engine.field import movement
from rollunder.engine.field.path import Path
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import STANDING
from rollunder.engine.state.marks import FLAG
from rollunder.packs.core.hitting.arms import shoots
from rollunder.packs.core.maneuvers.sprint import sprint_yards

_SECONDS_TO_SHOOT: Final = 2
"""One to aim and one to shoot, on top of loading."""


class _FallBack(Maneuver):
    def __init__(self, running: i64, sprints: bool) -> None:
        super().__init__("move-fall-back", "Move (fall back)", OTHER)
        self.running = running
        """The mark for having fallen back at full Move on the last turn."""
        self.sprints = sprints

    def pace(self, move: i64) -> i64:
        return sprint_yards(move) if self.sprints else move

    def _way(self, fight: Fight, fighter: Fighter) -> Path:
        move = movement.move_allowance(fight, fighter)
        if fighter.marks[self.running] != 0:
            move = self.pace(move)
        return fight.field.escape_from(fighter, fight.nearest_foe(fighter), move)

    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        fighter = action.fighter
        able = fighter.posture == STANDING and movement.move_allowance(fight, fighter) > 0
        return able and fighter.keeps_away and fight.field.knows(fighter, action.target)

    @override
    def path(self, fight: Fight, action: Action) -> Path | None:
        return self._way(fight, action.fighter)

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        path = movement.take(fight, self._way(fight, action.fighter))
        if path.distance > 0.0:
            path.face_along()


class Skirmishing(Rule):
    id = "core.skirmish"
    summary = (
        "The plan skirmish: a bot with something to shoot runs from a slower foe who comes for "
        "it, until it has the time for another shot."
    )
    source = "Our ruling"
    reads = ("plan",)

    @override
    def prepare(self, fight: Fight) -> None:
        for fighter in fight.fighters:
            told = fight.encounter.sides[fighter.side].plan == "skirmish"
            fighter.keeps_away = told and shoots(fighter)
        self.idle = not any(fighter.keeps_away for fighter in fight.fighters)
        running = fight.claim_mark(name="running", kind=FLAG)
        self.maneuver = _FallBack(running, fight.ruleset.has("core.sprint"))

    @override
    def concerns(self, fighter: Fighter) -> bool:
        return fighter.keeps_away

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [self.maneuver]

    @override
    def turn_ended(self, fight: Fight, fighter: Fighter) -> None:
        ran = fighter.maneuver is self.maneuver and fighter.moved > 0
        full = ran and fighter.moved >= movement.move_allowance(fight, fighter)
        fighter.marks[self.maneuver.running] = 1 if full else 0

    @override
    def orders(self, fight: Fight, start: Action) -> Action | None:
        fighter, weapon, field = start.fighter, start.weapon, fight.field
        foe = fight.nearest_foe(fighter)
        if not weapon.ranged or fighter.frenzied or foe.weapon.ranged or foe.stunned:
            return None
        pace = movement.move_allowance(fight, foe)
        if pace == 0 or movement.move_allowance(fight, fighter) <= pace:
            return None
        yards, seconds = field.yards(fighter, foe) - max(1, foe.weapon.farthest), i64(1)
        if fighter.maneuver is self.maneuver:
            seconds = fighter.seconds_to_ready(weapon) + _SECONDS_TO_SHOOT
        if yards > seconds * self.maneuver.pace(pace) or field.yards(fighter, foe) == 0:
            return None
        action = start.doing(self.maneuver)
        if not legality.may_perform(fight, action, self.maneuver):
            return None
        path = self.maneuver.path(fight, action)
        return action if path is not None and (path.distance > float(pace) or path.door) else None
