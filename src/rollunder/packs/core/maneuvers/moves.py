"""Steps, and the maneuvers that cover ground."""

from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions import legality
from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import (
    APPROACH,
    CHARGE,
    OTHER,
    POINT,
    WITHDRAW,
    Defense,
    Maneuver,
    Option,
)
from rollunder.engine.field import movement
from rollunder.engine.field.path import Path
from rollunder.engine.field.plane import whole
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import CROUCHING, NONE, PARRY
from rollunder.engine.state.spot import Spot
from rollunder.engine.state.weapon import Weapon
from rollunder.engine.worth.appraisal import Appraisal
from rollunder.engine.worth.matchups import USUAL_RANGE
from rollunder.engine.worth.scale import CUNNING, FAIR_SKILL, UNWISE
from rollunder.packs.core.maneuvers.attacks import blows, can_attack, presses_on

_SHOTS_TO_COME: Final = 2.5
"""The seconds of shooting that a better range is taken to pay back over."""


class Step(Rule):
    id = "core.step"
    summary = "A step is a tenth of Move, rounded up."
    source = "B368"

    @override
    def step(self, fighter: Fighter, move: i64) -> i64:
        return (move + 9) // 10


def _for_a_better_shot(view: Appraisal) -> float:
    """Return the worth of a second spent on walking to where a shot is easier."""
    if view.fighter.aim > 0 or view.move == 0 or not view.weapon.ready:
        return UNWISE
    if view.yards <= USUAL_RANGE:
        return UNWISE if view.yards <= 2 or view.fair_shot else 0.05 * view.best_rate
    if view.foe_is_coming and (view.foe_is_closing or view.fight.second == 1):
        return UNWISE
    fighter, foe, gain = view.fighter, view.foe, 0.0
    if fighter.posture > CROUCHING and not fighter.lame:
        return UNWISE
    if view.fair_shot and view.fight.field.shelter(fighter, foe) is not None:
        return UNWISE
    shot_at = foe.weapon.ranged and foe.target is view.fighter
    for goal in (view.yards - view.move, view.yards // 2, USUAL_RANGE):
        yards = max(USUAL_RANGE, goal)
        better = view.rate_at(yards) - view.rate
        if shot_at and better > 0.0:  # A foe who shoots back gains by it too.
            better -= view.stake * (view.foes_rate_at(yards) - view.foes_rate_at(view.yards))
        gain = max(gain, better / max(1.0, float(view.yards - yards) / float(view.move)))
    if gain == 0.0 and view.fair_shot:
        return UNWISE
    return _SHOTS_TO_COME * gain + (0.0 if view.fair_shot else 0.25 * view.best_rate)


def _wanted_range(fight: Fight, fighter: Fighter) -> i64:
    """Return how near a shooter's move is to bring it. With no line of fire, any line will do."""
    return 1 if fight.field.is_clear(fighter, fighter.target) else max(1, fighter.weapon.farthest)


def _way_in(fight: Fight, fighter: Fighter) -> Path:
    weapon, move = fighter.weapon, movement.move_allowance(fight, fighter)
    if weapon.ranged or weapon is fighter.nothing:
        return fight.field.to_range(fighter, 0, _wanted_range(fight, fighter), move)
    return fight.field.to_range(fighter, weapon.nearest, weapon.farthest, move)


class _Approach(Maneuver):
    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        fighter = action.fighter
        apart = fight.field.yards(fighter, action.target)
        weapon = action.weapon
        closer = apart > 1 if weapon.ranged else not weapon.reaches(apart)
        closer = closer or not fight.field.is_clear(fighter, action.target)
        return closer and movement.move_allowance(fight, fighter) > 0

    @override
    def worth(self, view: Appraisal, action: Action) -> float:
        weapon, move = view.weapon, view.move
        if not weapon.ranged:
            if view.short <= 0 or (weapon.index < 0 and view.yards <= 1 and view.clear):
                return UNWISE
            if view.short == 1 and view.clear and view.backfires:
                return UNWISE
            yards = max(view.striking_yards, view.yards - move)
            if view.held_off:
                return 0.1 * view.haste
            return view.haste - view.exposure(yards) - view.ambush(yards)
        if view.short > 0:
            return view.haste
        return _for_a_better_shot(view)

    @override
    def path(self, fight: Fight, action: Action) -> Path | None:
        return _way_in(fight, action.fighter)

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        fighter = action.fighter
        move = movement.move_allowance(fight, fighter)
        if fighter.weapon.ranged or fighter.weapon is fighter.nothing:
            movement.take_distance(fight, fighter, 0, _wanted_range(fight, fighter), move)
        else:
            movement.close_in(fight, fighter, move)


class _Stalk(Maneuver):
    """Stop a step outside reach, so as to come in with an attack and not ahead of one."""

    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        fighter = action.fighter
        weapon = action.weapon
        far = fight.field.yards(fighter, action.target) > weapon.farthest + 1
        return far and not weapon.ranged and movement.move_allowance(fight, fighter) > 0

    @override
    def suits(self, fighter: Fighter, weapon: Weapon, craft: i64) -> bool:
        return not weapon.ranged and craft == CUNNING

    @override
    def worth(self, view: Appraisal, action: Action) -> float:
        if not 1 < view.short <= view.move or not view.clear or view.held_off:
            return UNWISE
        yards = view.weapon.farthest + 1
        return 0.99 * view.haste - view.exposure(yards) - view.ambush(yards)

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        fighter = action.fighter
        move = movement.move_allowance(fight, fighter)
        movement.take_distance(fight, fighter, 0, fighter.weapon.farthest + 1, move)


class _Withdraw(Maneuver):
    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        return movement.move_allowance(fight, action.fighter) > 0

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        # Backing away, still facing the foe, costs double (B387).
        fighter = action.fighter
        movement.back_off(fight, fighter, max(1, movement.move_allowance(fight, fighter) // 2))


class Move(Rule):
    id = "core.move"
    summary = "Move: close in at full Move, or back away at half."
    source = "B364, B387"

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [
            _Approach("move", "Move", APPROACH),
            _Stalk("move-stop-a-step-short", "Move (stop a step short)", APPROACH),
            _Withdraw("move-back-away", "Move (back away)", WITHDRAW),
        ]


class _ToAPoint(Maneuver):
    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        return movement.move_allowance(fight, action.fighter) > 0

    @override
    def path(self, fight: Fight, action: Action) -> Path | None:
        most = movement.move_allowance(fight, action.fighter)
        return fight.field.to_spot(action.fighter, action.subject, most)

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        fighter = action.fighter
        most = movement.move_allowance(fight, fighter)
        path = movement.go_to(fight, fighter, action.subject, most)
        if path.route is not None:
            return  # The field has turned it.
        if 2 * whole(path.distance) > most:
            path.face_along()
        else:
            fight.field.face(fighter, fighter.target)


class MoveToAPoint(Rule):
    id = "core.move-to-a-point"
    summary = "Move toward any point. Past half Move, one ends up facing that way."
    source = "B364, B387"

    @override
    def prepare(self, fight: Fight) -> None:
        self.maneuver = _ToAPoint("move-to-a-point", "Move (to a point)", OTHER, POINT)

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [self.maneuver]


def walk_to(fight: Fight, start: Action, spot: Spot) -> Action | None:
    """Return a bot's move to a point, if that is legal."""
    moving = fight.find(MoveToAPoint)
    if moving is None:
        return None
    action = start.doing(moving.maneuver).on(spot)
    return action if legality.may_perform(fight, action, action.maneuver) else None


class Charge(Maneuver):
    """Full Move and one attack."""

    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        move = movement.move_allowance(fight, action.fighter)
        return move > 0 and can_attack(fight, action, move)

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        fighter, posture = action.fighter, action.fighter.posture
        move = movement.move_allowance(fight, fighter)
        if fighter.weapon.ranged:
            movement.take_distance(
                fight, fighter, fighter.weapon.nearest, fighter.weapon.nearest + 1, move
            )
        else:
            movement.close_in(fight, fighter, move)
        if presses_on(fight, fighter, posture):
            blows(fight, fighter, fighter.attacks)


class _MoveAndAttack(Charge):
    def __init__(self) -> None:
        super().__init__("move-and-attack", "Move and Attack", CHARGE)
        self.evades = False

    @override
    def worth(self, view: Appraisal, action: Action) -> float:
        weapon = view.weapon
        if view.short <= 0 or view.short > view.move or (view.in_step and not weapon.ploy):
            return UNWISE
        if weapon.ranged:
            gain = view.blow(min(-2, weapon.bulk))
        else:
            gain = view.blow() if weapon.ploy and weapon.tagged("slam") else view.capped_blow(-4, 9)
            if view.level - 4 < FAIR_SKILL and not weapon.ploy:
                return UNWISE
        # It gives up a parry and a retreat, if the fighter would have used them.
        change: i64 = -3 if view.cunning else -1 if weapon.parry != NONE else 0
        change = 0 if view.foe.weapon.ranged else change
        return view.attack(gain, change) - view.exposure(view.striking_yards)

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        action.fighter.aim = 0
        super().perform(fight, action)

    @override
    def modify_attack(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        weapon = strike.weapon
        if weapon.ranged:
            roll.add(weapon.bulk if weapon.bulk < -2 else -2, self.label)
        elif not weapon.tagged("slam"):
            roll.add(-4, self.label)
            roll.cap(9, "capped at 9")

    @override
    def bars_defense(self, fight: Fight, strike: Strike, defense: Defense) -> bool:
        return defense.kind == PARRY


class MoveAndAttack(Rule):
    id = "core.move-and-attack"
    summary = (
        "Move and Attack: melee at -4 and at most 9, ranged at -2 or Bulk; no parry or retreat."
    )
    source = "B365"

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [_MoveAndAttack()]
