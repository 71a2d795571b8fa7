"""Steps, and gathering and shedding speed."""

import math
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import APPROACH, Maneuver, Option
from rollunder.engine.field import movement
from rollunder.engine.field.heading import Heading
from rollunder.engine.field.plane import whole
from rollunder.engine.resolve import injury, purposes
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import DX
from rollunder.engine.worth.appraisal import Appraisal
from rollunder.engine.worth.scale import UNWISE
from rollunder.packs.feats.bodies import bodies
from rollunder.packs.feats.effort import ExtraEffort
from rollunder.packs.feats.gait import afoot, ran_forward
from rollunder.physique import maneuvers, sheets
from rollunder.physique.tables import Tables

_BRAKING: Final = ["Slow down", "Stop hard"]
_FASTER: Final = ["+1 yard", "+2 yards", "+3 yards", "+4 yards"]


class Step(Rule):
    id = "feats.step"
    summary = "A step is a fifth of Move, to the nearest yard, and at least one."
    source = "GULLIVER Book 4, Step"
    replaces = ("core.step",)

    share: float = 0.0

    @override
    def prepare(self, fight: Fight) -> None:
        self.share = Tables().paces["step"]

    @override
    def step(self, fighter: Fighter, move: i64) -> i64:
        return max(1, whole(float(move) * self.share))


def _under_fire(fight: Fight, fighter: Fighter, yards: i64) -> bool:
    """Say whether any foe could attack a fighter that has moved so far, before its next turn."""
    for foe in fight.foes[fighter.side]:
        if (
            foe.fighting
            and fight.field.yards(fighter, foe) - yards <= foe.weapon.farthest + foe.move
        ):
            return True
    return False


class _Run(Maneuver):
    """Go on faster than Move: by one more Move up to top speed, or in a sprint from there."""

    def __init__(self, rule: "Acceleration", sprint: bool) -> None:
        super().__init__(
            "move-sprint" if sprint else "move-gather-speed",
            "Move (sprint)" if sprint else "Move (gather speed)",
            APPROACH,
        )
        self.rule = rule
        self.sprint = sprint
        self.defends = not sprint
        self.evades = False

    def yards(self, fight: Fight, fighter: Fighter) -> i64:
        """Return how far it would go; 0 if it has not the speed to build on."""
        rule = self.rule
        speed = fighter.marks[rule.speed]
        if speed == 0 or not afoot(fighter):
            return 0
        move = movement.move_allowance(fight, fighter)
        top = move * rule.multiples[fighter.profile]
        if move == 0 or speed < (top if self.sprint else move):
            return 0
        yards = injury.floor(float(top) * rule.sprint) if self.sprint else min(top, speed + move)
        return yards if yards > (top if self.sprint else move) else 0

    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        fighter = action.fighter
        yards = self.yards(fight, fighter)
        far = yards > 0 and fight.field.yards(fighter, action.target) > yards
        return far and fight.field.is_clear(fighter, action.target)

    @override
    def worth(self, view: Appraisal, action: Action) -> float:
        """It needs room left to stop, and a sprint needs no blow or shot to be coming."""
        fight, fighter = view.fight, view.fighter
        yards = self.yards(fight, fighter) if view.short > 0 else 0
        if yards == 0:
            return UNWISE
        room, speed = view.short - view.foe.move, yards
        while speed > 0 and room >= 0:
            room -= speed
            speed -= view.move
        if room < 0 or (self.sprint and _under_fire(fight, fighter, yards)):
            return UNWISE
        return view.haste * float(yards) / float(view.move)

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        fighter = action.fighter
        yards = self.yards(fight, fighter)
        if self.sprint and fighter.marks[self.rule.speed] >= yards:
            yards += self._extra_yards(fight, fighter, yards)
        if fighter.fighting:
            movement.take_distance(fight, fighter, 0, 1, yards)

    def _extra_yards(self, fight: Fight, fighter: Fighter, yards: i64) -> i64:
        """Offer Extra Effort to one who is already sprinting, by the whole yards that it adds."""
        effort = fight.find(ExtraEffort)
        each = float(yards) * self.rule.effort
        if effort is None or each <= 0.0:
            return 0
        penalties: list[i64] = [math.ceil(float(more) / each - 1e-9) for more in range(1, 5)]
        return effort.attempt(fight, fighter, "the sprint", _FASTER, penalties, [])


class Acceleration(Rule):
    id = "feats.acceleration"
    summary = (
        "Enhanced Move is reached by one Move a second, and a sprint, with no defense, a second "
        "later. Speed is shed at that rate, or twice it with a balance roll at +2."
    )
    source = "GULLIVER Book 4, Acceleration"
    replaces = ("core.sprint", "core.enhanced-move")
    traits = ("Enhanced Move", "Enhanced Move (Ground)")
    phrases = {"momentum": "{actor} cannot stop, and runs on {amount} yd."}

    @override
    def prepare(self, fight: Fight) -> None:
        self.multiples = vec[i64]([int(sheets.top_speed(f.character)) for f in fight.profiles])
        """Top speed, in Moves."""
        self.sprint: float = bodies(fight)[0].tables.paces["sprint"]
        self.effort: float = bodies(fight)[0].tables.effort["run"]
        self.hard_stop: i64 = maneuvers.HARD_STOP
        self.speed = fight.claim_mark(name="speed")
        """Yards that it ran forward on its last turn."""
        self.heading = Heading(fight)
        self.idle = not any(self.concerns(each) for each in fight.profiles)

    @override
    def concerns(self, fighter: Fighter) -> bool:
        top = fighter.move * self.multiples[fighter.profile]
        return injury.floor(float(top) * self.sprint) > fighter.move

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [_Run(self, False), _Run(self, True)]

    @override
    def turn_started(self, fight: Fight, fighter: Fighter) -> None:
        before = fighter.marks[self.speed]
        fighter.marks[self.speed] = 0
        if ran_forward(fighter) and fighter.aloft == 0:
            # A long jump or a flight leaves no more speed than a plain run.
            fast = before > fighter.move or isinstance(fighter.maneuver, _Run)
            fighter.marks[self.speed] = fighter.moved if fast else min(fighter.moved, fighter.move)
            self.heading.keep(fighter)

    @override
    def turn_ended(self, fight: Fight, fighter: Fighter) -> None:
        """Carry a runner on by the speed that it could not shed."""
        excess = fighter.marks[self.speed] - fighter.move - fighter.moved
        if excess <= 0 or not afoot(fighter) or fight.sides_left <= 1:
            return
        if not fighter.stunned:
            roll = fight.check(fighter, purposes.BALANCE, DX)
            roll.add(self.hard_stop, "hard stop")
            overshoots = excess > max(1, fight.field.yards(fighter, fighter.target))
            if fight.pick(fighter, "Brake?", _BRAKING, int(overshoots and roll.level >= 12)) == 1:
                if not fight.throw(roll).succeeded:
                    status.fall(fight, fighter)
                    return
                excess -= fighter.move
        if excess > 0:
            self.heading.resume(fighter)
            path = fight.field.onward(fighter, float(excess))
            path.forced = path.route is not None and path.route.speed > 0  # It meets a wall.
            fight.tell("momentum", fighter, whole(path.distance))
            covered = movement.follow(fight, path)
            fighter.moved += covered
