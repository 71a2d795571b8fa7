"""Jumping at a foe: across the ground, or up to a ledge or a flier."""

from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import (
    APPROACH,
    SPECIAL,
    Defense,
    Option,
)
from rollunder.engine.field import movement
from rollunder.engine.field.plane import whole
from rollunder.engine.resolve import injury
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import DODGE
from rollunder.engine.state.weapon import Weapon
from rollunder.engine.worth.appraisal import Appraisal
from rollunder.engine.worth.scale import TRIFLE, UNWISE
from rollunder.packs.core.close_combat.tackles import Airborne
from rollunder.packs.core.maneuvers.attacks import blows, can_step_and_attack
from rollunder.packs.feats.bodies import bodies
from rollunder.packs.feats.gait import afoot, ran_forward
from rollunder.physique import jumping
from rollunder.physique.jumping import Jump

_LEDGE: Final = 2.0
"""Yards above its feet at which a tactic expects to reach a foe on a ledge."""


def _can_spring(fight: Fight, fighter: Fighter) -> bool:
    return afoot(fighter) and not fighter.lame and movement.move_allowance(fight, fighter) > 0


class _Airborne(Airborne):
    """A guarded jump, which leaves only a poor dodge until the next turn."""

    def __init__(self, key: str, label: str, role: i64) -> None:
        super().__init__(key, label, role)
        self.evades = False
        self.penalty: i64 = jumping.DODGE_IN_THE_AIR

    @override
    def modify_defense(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        if strike.defense.kind == DODGE:
            roll.add(self.penalty, "in mid-jump")


class _Leap(_Airborne):
    def __init__(self, rule: "Jumping") -> None:
        super().__init__("move-jump", "Move (jump)", APPROACH)
        self.rule = rule

    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        fighter = action.fighter
        far = fight.field.yards(fighter, action.target) > self.rule.goal(action.weapon)
        far = far and fight.field.is_clear(fighter, action.target)
        return far and self.rule.yards(fighter) > 0 and _can_spring(fight, fighter)

    @override
    def worth(self, view: Appraisal, action: Action) -> float:
        """It is worth the ground that it gains on a run, unless a shot will punish it."""
        fighter, rule = view.fighter, self.rule
        if view.yards - rule.goal(view.weapon) <= fighter.move or (
            view.weapon.ranged and view.short <= 0
        ):
            return UNWISE
        yards = rule.yards(fighter)
        if yards <= fighter.move or yards <= fighter.marks[rule.run_up] + 1:
            return UNWISE
        exposed = view.foe.weapon.ranged and yards < 2 * fighter.move
        return UNWISE if exposed else view.haste * float(yards) / float(max(1, fighter.move))

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        fighter = action.fighter
        goal, yards = self.rule.goal(action.weapon), self.rule.yards(fighter)
        if fight.field.hexed:  # It goes straight, over bodies and bad ground.
            yards = min(yards, fight.field.yards(fighter, fighter.target) - goal)
            movement.take(fight, fight.field.toward(fighter, fighter.target, float(yards)))
        else:
            movement.take_distance(fight, fighter, 0, goal, yards)
        fight.tell("jump", fighter, fighter.moved)


class Jumping(Rule):
    id = "feats.jump"
    summary = (
        "Jump toward a foe as far as ST, weight, size and skill allow, and half of last turn's "
        "run farther; Dodge is then -4."
    )
    source = "GULLIVER Book 4, Jumping; Combat jumping"
    traits = ("Super Jump",)
    phrases = {"jump": "{actor} lands from a jump of {amount} yd."}

    @override
    def prepare(self, fight: Fight) -> None:
        found = bodies(fight)
        self.standing: list[float] = [jumping.leap(body, Jump())["yards"] for body in found]
        self.per_yard: list[float] = [
            jumping.leap(body, Jump(move=1))["yards"] - self.standing[profile]
            for profile, body in enumerate(found)
        ]
        """By profile: what each yard a second of run-up adds."""
        self.run_up = fight.claim_mark(name="run up")
        self.leap = _Leap(self)
        self.idle = not any(self.standing)

    @override
    def concerns(self, fighter: Fighter) -> bool:
        return self.standing[fighter.profile] > 0.0

    def goal(self, weapon: Weapon) -> i64:
        """Return the yards from its target at which a jump ends."""
        return 1 if weapon.ranged else weapon.farthest

    def yards(self, fighter: Fighter) -> i64:
        run = float(fighter.marks[self.run_up]) * self.per_yard[fighter.profile]
        return injury.floor(self.standing[fighter.profile] + run)

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [self.leap]

    @override
    def turn_started(self, fight: Fight, fighter: Fighter) -> None:
        fighter.marks[self.run_up] = 0
        if ran_forward(fighter):
            # One jump does not wind up the next past a run's speed.
            jumped = fighter.maneuver is self.leap
            fighter.marks[self.run_up] = (
                min(fighter.moved, fighter.move) if jumped else fighter.moved
            )


class _LeapUp(_Airborne):
    def __init__(self, fight: Fight) -> None:
        super().__init__("jump-and-attack", "Jump and Attack", SPECIAL)
        self.rises: list[float] = []
        self.statures: list[float] = []
        for body in bodies(fight):
            self.rises.append(jumping.leap(body, Jump(high=True))["peak"])
            self.statures.append(body.height)

    def short_by(self, action: Action) -> float:
        """Return the yards by which the target is still above, at the top of the jump."""
        return action.target.z - action.fighter.z - self.rises[action.fighter.profile]

    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        fighter = action.fighter
        weapon = action.weapon
        if action.target.z <= fighter.z or weapon.ranged or not weapon.harms or weapon.seizes:
            return False
        if self.short_by(action) > self.statures[fighter.profile] + float(weapon.farthest):
            return False
        able = self.rises[fighter.profile] > 0.0 and not fighter.flies
        return able and _can_spring(fight, fighter) and can_step_and_attack(fight, action)

    @override
    def worth(self, view: Appraisal, action: Action) -> float:
        if view.foe.z <= view.fighter.z or not view.in_step:
            return UNWISE
        if view.foe.aloft == 0 and self.short_by(action) > _LEDGE:
            return UNWISE
        return view.attack(max(4.0 * TRIFLE, view.capped_blow(-4, 9)))

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        fighter = action.fighter
        movement.close_in(fight, fighter, movement.step_allowance(fight, fighter))
        if not fighter.fighting or fighter.stunned or not afoot(fighter):
            return
        ground = fighter.z
        top = max(ground, min(fighter.target.z, ground + self.rises[fighter.profile]))
        fight.tell("jump-up", fighter, whole((top - ground) * 3.0), other=fighter.target)
        fighter.z = top
        blows(fight, fighter, 1)
        if fighter.z == top:
            fighter.z = ground

    @override
    def modify_attack(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        roll.add(-4, self.label)
        roll.cap(9, "capped at 9")

    @override
    def bars_defense(self, fight: Fight, strike: Strike, defense: Defense) -> bool:
        return defense.kind != DODGE


class JumpingAttack(Rule):
    id = "feats.jump-and-attack"
    summary = (
        "Strike at a foe overhead from the top of a high jump, at -4 and at most 9; the only "
        "defense is then Dodge at -4."
    )
    source = "GULLIVER Book 4, Jumping; Combat jumping; B365"
    phrases = {"jump-up": "{actor} jumps {amount} ft up at {other}."}

    @override
    def prepare(self, fight: Fight) -> None:
        self.idle = not any(each.start_z > 0.0 or each.flies for each in fight.fighters)

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [_LeapUp(fight)]
