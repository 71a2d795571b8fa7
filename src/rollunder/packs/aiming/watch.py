"""Watching a lane of fire. The lane runs the way that the watcher faces."""

from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import SPECIAL, WAIT, Maneuver, Option
from rollunder.engine.field.field import NEVER
from rollunder.engine.field.path import Path
from rollunder.engine.field.plane import whole
from rollunder.engine.resolve import attack
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import UNLIMITED
from rollunder.engine.state.weapon import Weapon
from rollunder.engine.worth.appraisal import Appraisal
from rollunder.engine.worth.scale import CUNNING, UNWISE
from rollunder.packs.aiming.advice import can_act, odds
from rollunder.packs.aiming.attempt import PLAIN_AIM, AimRule, Attempt
from rollunder.packs.aiming.roll import AimingRoll

_AHEAD: Final = 2.0
"""Yards in front of the target at which a lane cuts its path."""
_WIDTHS: Final = ["1", "2", "3", "4", "5"]


def _entry(fight: Fight, watcher: Fighter, path: Path, width: i64) -> float:
    """Return how far along its path the mover enters the lane, or NEVER."""
    field, reach = fight.field, watcher.weapon.farthest
    if not field.in_lane(watcher, path.at(0.0), reach, width):
        for half_yards in range(1, 2 * whole(path.distance) + 2):
            along = min(float(half_yards) / 2.0, path.distance)
            if field.in_lane(watcher, path.at(along), reach, width):
                return along
    return NEVER


class _Watch(Maneuver):
    def __init__(self, fight: Fight, key: str, label: str, role: i64, aiming: AimingRoll) -> None:
        super().__init__(key, label, role)
        self.aiming = aiming
        self.width = fight.claim_mark(name="width")
        """On a fighter: the yards that it watches, until it has acted. On the fight: the last
        second in which anyone may be watching."""
        self.lanes = ["Across the target's path", "Toward the target"]
        self.lanes += [
            f"Toward the {each.name} ({n + 1})" for n, each in enumerate(fight.field.shelters)
        ]

    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        return self.aiming.may_aim(action.fighter, action.weapon)

    def choose_lane(self, fight: Fight, fighter: Fighter) -> None:
        lane = fight.pick(fighter, "Watch where?", self.lanes, 0)
        if lane == 0:
            fight.field.face(fighter, fight.field.ahead_of(fighter.target, _AHEAD))
        elif lane > 1:
            fight.field.face(fighter, fight.field.shelters[lane - 2])


class _Watching(AimRule):
    """Acts once on a figure that moves into the lane."""

    def watch_with(self, maneuver: _Watch) -> None:
        self.idle = self.aiming.idle
        self.maneuver = maneuver
        self.width = maneuver.width

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [self.maneuver]

    def minds(self, watcher: Fighter, mover: Fighter) -> bool:
        return watcher.side != mover.side

    def act(self, fight: Fight, watcher: Fighter, mover: Fighter, width: i64) -> None:
        raise NotImplementedError

    @override
    def move_planned(self, fight: Fight, path: Path) -> None:
        if not path.chosen or fight.marks[self.width] < fight.second:
            return
        mover = path.fighter
        for watcher in fight.fighters:
            width = watcher.marks[self.width]
            if width == 0 or watcher.maneuver is not self.maneuver or watcher is mover:
                continue
            if not (mover.fighting and can_act(fight, watcher) and self.minds(watcher, mover)):
                continue
            along = _entry(fight, watcher, path, width)
            if along < NEVER:
                watcher.marks[self.width] = 0
                path.put(along)
                place, posture = mover.here(), mover.posture
                self.act(fight, watcher, mover, width)
                shaken = not mover.is_at(place) or mover.posture != posture
                if shaken or mover.stunned or not mover.fighting:
                    path.halt(along)
                    return
                path.put(0.0)


class _WatchArea(_Watch):
    @override
    def perform(self, fight: Fight, action: Action) -> None:
        fighter = action.fighter
        self.choose_lane(fight, fighter)
        fighter.marks[self.width] = 1 + fight.pick(fighter, "How many yards wide?", _WIDTHS, 0)
        fight.marks[self.width] = fight.second + 1


class WaitAndAim(_Watching):
    id = "aiming.wait-and-aim"
    summary = "Watch a lane, and aim at the first foe to enter it, at -2 for each yard of width."
    source = "On Target, p. 26"
    phrases = {"enters-lane": "{other} moves into the lane that {actor} is watching."}

    @override
    def prepare(self, fight: Fight) -> None:
        self.watch_with(_WatchArea(fight, "wait-and-aim", "Wait and Aim", WAIT, self.aiming))

    @override
    def act(self, fight: Fight, watcher: Fighter, mover: Fighter, width: i64) -> None:
        fight.tell("enters-lane", watcher, other=mover)
        status.set_target(fight, watcher, mover)
        attempt = Attempt(watcher, mover, PLAIN_AIM)
        attempt.terms.append((-2 * width, "yards watched"))
        self.aiming.take(fight, attempt)


class _WatchLine(_Watch):
    @override
    def suits(self, fighter: Fighter, weapon: Weapon, craft: i64) -> bool:
        return craft == CUNNING and weapon.acc >= 4 and weapon.scope == 0

    @override
    def worth(self, view: Appraisal, action: Action) -> float:
        """Lead a foe who runs across the line of sight: aim and shot take one second."""
        fight, fighter, foe = view.fight, view.fighter, view.foe
        if fighter.aim > 0 or fighter.maneuver is self:
            return UNWISE
        if not view.foe_is_closing or foe.moved < 3 or fight.field.yards(foe, foe.target) <= 5:
            return UNWISE
        if view.short > 0 or not fight.field.face_across(foe, fighter):
            return UNWISE
        for friend in fight.fighters:
            near = friend.side == fighter.side and friend.fighting and friend is not fighter
            if near and not friend.weapon.ranged:
                return UNWISE  # A friend might cross the line first.
        success = odds(self.aiming.aim_roll(fight, Attempt(fighter, foe, PLAIN_AIM)).level)
        bonus = self.aiming.usual_bonus(fighter) - 2
        return view.attack(success * view.capped_blow(bonus, UNLIMITED))

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        fighter = action.fighter
        self.choose_lane(fight, fighter)
        self.aiming.take(fight, Attempt(fighter, fighter.target, PLAIN_AIM))
        fighter.marks[self.width] = 1
        fight.marks[self.width] = fight.second + 1


class WaitAndShoot(_Watching):
    id = "aiming.wait-and-shoot"
    summary = "Aim down a line a yard wide, and shoot at -2 whoever crosses it, friend or foe."
    source = "On Target, pp. 26-27"
    phrases = {"crosses-line": "{other} crosses {actor}'s line of fire."}

    @override
    def prepare(self, fight: Fight) -> None:
        self.watch_with(_WatchLine(fight, "wait-and-shoot", "Wait and Shoot", SPECIAL, self.aiming))
        self.maneuver.keeps_aim = True

    @override
    def turn_started(self, fight: Fight, fighter: Fighter) -> None:
        if fighter.maneuver is self.maneuver:
            fighter.aim = 0  # It was down the line, and not at anybody.

    @override
    def minds(self, watcher: Fighter, mover: Fighter) -> bool:
        return True

    @override
    def act(self, fight: Fight, watcher: Fighter, mover: Fighter, width: i64) -> None:
        strike = Strike(fight, watcher, watcher.weapon, mover)
        if watcher.weapon.reaches(strike.yards):
            fight.tell("crosses-line", watcher, other=mover)
            watcher.marks[self.aiming.part] = mover.torso.index
            strike.to_hit = -2
            strike.reason = "opportunity fire"
            attack.make(fight, strike)
        watcher.aim = 0
