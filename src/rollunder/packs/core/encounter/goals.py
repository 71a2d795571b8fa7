"""Ways to win, other than by being the last side left."""

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions import legality, outcome
from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import ESCAPE, FLEE, ONESELF, RISE, Maneuver, Option
from rollunder.engine.field import movement
from rollunder.engine.field.hexes import HexField
from rollunder.engine.field.path import Path
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import FLED, STANDING
from rollunder.engine.state.marks import FLAG
from rollunder.packs.core.encounter.breakout import should_fight


class Survival(Rule):
    id = "core.survive"
    summary = "A side whose goal is to survive wins if any of it is still fighting when time is up."
    source = "Our ruling"
    reads = ("survive",)

    @override
    def prepare(self, fight: Fight) -> None:
        sides = fight.encounter.sides
        self.seconds: list[i64] = [each.survive if each.goal == "survive" else 0 for each in sides]
        self.idle = not any(self.seconds)

    @override
    def has_won(self, fight: Fight, side: i64) -> bool:
        seconds = self.seconds[side]
        return fight.second_over and 0 < seconds <= fight.second and fight.standing[side] > 0

    @override
    def round_ended(self, fight: Fight) -> None:
        """Holding out is no stalemate."""
        for side in range(len(self.seconds)):
            if self.seconds[side] > 0 and fight.standing[side] > 0:
                fight.quiet_seconds = 0


class _GetOut(Maneuver):
    def __init__(self, rule: "Escape") -> None:
        super().__init__("make-for-an-exit", "Make for an exit", FLEE, ONESELF)
        self.rule = rule

    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        fighter = action.fighter
        if not self.rule.concerns(fighter) or fighter.holders > 0:
            return False
        if not self.rule.by_exits:
            return fight.sides_left <= 1  # With a foe about, it must Flee.
        path = self.path(fight, action)
        return path is None or path.distance > 0.0 or path.door is not None

    @override
    def path(self, fight: Fight, action: Action) -> Path | None:
        fighter = action.fighter
        if not self.rule.by_exits or fight.field.at_exit(fighter):
            return None
        return fight.field.to_exit(fighter, movement.move_allowance(fight, fighter))

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        fighter, path = action.fighter, self.path(fight, action)
        if path is not None and movement.take(fight, path).distance > 0.0:
            path.face_along()
            fight.quiet_seconds = 0
        if fighter.fighting and fighter.holders == 0 and self.rule.is_out(fight, fighter):
            status.put_out(fight, fighter, FLED, "escapes")


class Escape(Rule):
    id = "core.escape"
    summary = (
        "A side whose goal is escape leaves by the exits, or by fleeing where there are none. It "
        "wins if at least half of it gets out."
    )
    source = "Our ruling"
    reads = ("escape",)
    phrases = {"escapes": "{actor} escapes."}

    @override
    def prepare(self, fight: Fight) -> None:
        self.needed: list[i64] = [each.escapees for each in fight.encounter.sides]
        self.idle = not any(self.needed)
        place = fight.encounter.map
        self.by_exits: bool = place is not None and len(place.exits) > 0
        self.maneuver = _GetOut(self)
        self.escaped: i64 = 0
        if not self.idle:
            self.escaped = fight.claim_mark("escaped", name="escaped", kind=FLAG)

    @override
    def concerns(self, fighter: Fighter) -> bool:
        return self.needed[fighter.side] > 0

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [self.maneuver]

    @override
    def turn_started(self, fight: Fight, fighter: Fighter) -> None:
        fighter.marks[self.escaped] = 0  # The GM may have brought it back.

    @override
    def condition_changed(self, fight: Fight, fighter: Fighter) -> None:
        ran = fighter.state == FLED and fighter.maneuver.role == FLEE
        if ran and self.concerns(fighter) and self.is_out(fight, fighter):
            fighter.marks[self.escaped] = 1

    def is_out(self, fight: Fight, fighter: Fighter) -> bool:
        return not self.by_exits or fight.field.at_exit(fighter)

    @override
    def bars_maneuver(self, fight: Fight, action: Action, maneuver: Maneuver) -> bool:
        """Getting out of sight is not enough."""
        return self.by_exits and maneuver.role == FLEE and maneuver is not self.maneuver

    @override
    def has_won(self, fight: Fight, side: i64) -> bool:
        """The fight goes on while any of it might yet get out."""
        if self.needed[side] == 0 or (not fight.over and outcome.contends(fight, side)):
            return False
        out: i64 = 0
        for each in fight.fighters:
            if each.side == side and each.state == FLED:
                out += each.marks[self.escaped]
        return out >= self.needed[side]

    def _is_near(self, fight: Fight, start: Action) -> bool:
        """Say whether one move would take a fighter out."""
        path, field = self.maneuver.path(fight, start), fight.field
        if path is None or not isinstance(field, HexField):
            return True
        return field.board.is_exit(field.hex_of(path.at(path.distance)))

    @override
    def orders(self, fight: Fight, start: Action) -> Action | None:
        fighter = start.fighter
        if fighter.frenzied:
            return None
        if fighter.holders > 0:
            return legality.last_open(fight, start, ESCAPE)
        if self.by_exits and should_fight(fight, start) and not self._is_near(fight, start):
            return None
        rise = None if fighter.posture == STANDING else legality.last_open(fight, start, RISE)
        return rise or legality.last_open(fight, start, FLEE)
