"""Running on, faster than Move."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import APPROACH, CHARGE, OTHER, POINT, Maneuver, Option
from rollunder.engine.field import movement
from rollunder.engine.field.heading import Heading
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import STANDING
from rollunder.engine.state.marks import FLAG
from rollunder.engine.worth.appraisal import Appraisal
from rollunder.engine.worth.scale import UNWISE
from rollunder.model.speeds import top_speed

_COS_30: Final = 0.866


def sprint_yards(move: i64) -> i64:
    return move + max(1, move // 5)


class EnhancedMove(Rule):
    id = "core.enhanced-move"
    summary = (
        "With Enhanced Move a sprint gains one Move a second, up to double for each level, or half "
        "as much again for half a level."
    )
    source = "B52, B394"
    traits = ("Enhanced Move", "Enhanced Move (*)")

    @override
    def prepare(self, fight: Fight) -> None:
        self.tops = vec[float]([top_speed(each.character) for each in fight.profiles])
        self.idle = max(self.tops) == 1.0
        self.speed: i64 = 0 if self.idle else fight.claim_mark(name="speed")

    @override
    def concerns(self, fighter: Fighter) -> bool:
        return self.tops[fighter.profile] > 1.0

    @override
    def turn_started(self, fight: Fight, fighter: Fighter) -> None:
        fighter.marks[self.speed] = fighter.moved

    def next_speed(self, fighter: Fighter, move: i64) -> i64:
        if not self.concerns(fighter):
            return move
        return min(i64(float(move) * self.tops[fighter.profile]), fighter.marks[self.speed] + move)


class _Sprint(Maneuver):
    """Run on: at the target if that is ahead, and otherwise straight."""

    def __init__(self, fight: Fight) -> None:
        super().__init__("move-sprint", "Move (sprint)", OTHER)
        self.running = fight.claim_mark(name="running", kind=FLAG)
        self.heading = Heading(fight)
        self.enhanced: EnhancedMove | None = fight.find(EnhancedMove)

    def yards(self, fighter: Fighter, move: i64) -> i64:
        enhanced = self.enhanced
        if enhanced is None or enhanced.idle:
            return sprint_yards(move)
        return max(sprint_yards(move), enhanced.next_speed(fighter, move))

    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        fighter = action.fighter
        if fighter.marks[self.running] == 0 or fighter.posture != STANDING:
            return False
        return movement.move_allowance(fight, fighter) > 0

    @override
    def worth(self, view: Appraisal, action: Action) -> float:
        if view.fighter.marks[self.running] == 0 or view.short <= view.move or view.move == 0:
            return UNWISE
        if not view.clear or self.heading.cosine(view.fighter) < _COS_30:
            return UNWISE
        covered = self.yards(view.fighter, view.move)
        yards = max(view.striking_yards, view.yards - covered)
        gain = view.haste * float(covered) / float(view.move)
        return gain - view.exposure(yards) - view.ambush(yards)

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        fighter = action.fighter
        yards = self.yards(fighter, movement.move_allowance(fight, fighter))
        if self.heading.cosine(fighter) >= _COS_30:
            reach = 1 if fighter.weapon.ranged else fighter.weapon.farthest
            movement.take_distance(fight, fighter, 0, reach, yards)
        else:
            self.heading.resume(fighter)
            movement.go_to(fight, fighter, fight.field.ahead_of(fighter, float(yards)), yards)


class Sprinting(Rule):
    id = "core.sprint"
    summary = "After a second of running forward at full Move, sprint: +20%, and at least a yard."
    source = "B354"

    @override
    def prepare(self, fight: Fight) -> None:
        self.maneuver = _Sprint(fight)

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [self.maneuver]

    @override
    def turn_started(self, fight: Fight, fighter: Fighter) -> None:
        sprint, last = self.maneuver, fighter.maneuver
        fighter.marks[sprint.running] = 0
        if fighter.moved == 0 or fighter.retreated_from != -1 or fighter.posture != STANDING:
            return
        forward = last is sprint or last.role in (APPROACH, CHARGE) or last.subject == POINT
        if forward and fighter.moved >= movement.move_allowance(fight, fighter):
            fighter.marks[sprint.running] = 1
            sprint.heading.keep(fighter)
