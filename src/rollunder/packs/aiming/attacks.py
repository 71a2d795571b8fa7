"""Ranged All-Out and Committed Attacks, and the aim that they keep for a follow-up shot."""

from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import ALL_OUT, ATTACK, Maneuver, Option
from rollunder.engine.field import movement
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import NONE
from rollunder.engine.state.marks import FLAG
from rollunder.engine.state.weapon import Weapon
from rollunder.engine.worth.appraisal import Appraisal
from rollunder.engine.worth.scale import UNWISE
from rollunder.packs.aiming.advice import can_fire
from rollunder.packs.aiming.attempt import (
    ALL_OUT_AIM,
    COMMITTED_AIM,
    PLAIN_AIM,
    SINGLE_SHOTS,
    AimRule,
    Attempt,
)
from rollunder.packs.aiming.criticals import CriticalSuccessTable
from rollunder.packs.aiming.focus import TunnelVision
from rollunder.packs.aiming.options import choose_steps, walk
from rollunder.packs.core.hitting.arms import anyone_shoots, shoots
from rollunder.packs.core.maneuvers.aim import spoil_aim
from rollunder.packs.core.maneuvers.all_out import Determined
from rollunder.packs.core.maneuvers.attacks import blow

_WHEN: Final = ["Before the steps", "After the steps", "Between the steps"]


class _IntentShot(Maneuver):
    """One shot with Tunnel Vision."""

    def __init__(self, fight: Fight, key: str, label: str, to_hit: i64, to_per: i64) -> None:
        super().__init__(key, label, ATTACK)
        self.to_hit = to_hit
        self.to_per = to_per
        self.tunnel = fight.find(TunnelVision)

    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        return can_fire(fight, action)

    @override
    def suits(self, fighter: Fighter, weapon: Weapon, craft: i64) -> bool:
        return weapon.ranged

    @override
    def worth(self, view: Appraisal, action: Action) -> float:
        if view.short > 0:
            return UNWISE
        return view.attack(view.blow(self.to_hit), -2 if self.defends else NONE)

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        fighter = action.fighter
        if self.tunnel is not None:
            self.tunnel.narrow(fighter, self.to_per)
        self.shoot(fight, fighter)

    def shoot(self, fight: Fight, fighter: Fighter) -> None:
        blow(fight, fighter, fighter.weapon)

    @override
    def modify_attack(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        roll.add(self.to_hit, self.label)


class _CommittedShot(_IntentShot):
    @override
    def shoot(self, fight: Fight, fighter: Fighter) -> None:
        step, steps = movement.step_allowance(fight, fighter), choose_steps(fight, fighter)
        two = steps in (2, -2)
        first: i64 = 0
        if steps != 0:
            when = fight.pick(fighter, "Shoot when?", _WHEN if two else _WHEN[:2], 0)
            first = 0 if when == 0 else steps if when == 1 else steps // 2
        walk(fight, fighter, first * step)
        penalty: i64 = min(-1, -(-fighter.weapon.bulk // 2)) if two else 0
        blow(fight, fighter, fighter.weapon, penalty, "second step")
        if fighter.fighting and not fighter.stunned and movement.move_allowance(fight, fighter) > 0:
            walk(fight, fighter, (steps - first) * step)

    @override
    def modify_defense(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        roll.add(-2, self.label)


def focus_of(maneuver: Maneuver) -> i64:
    """Return the kind of aim that goes with an attack maneuver."""
    if isinstance(maneuver, _CommittedShot):
        return COMMITTED_AIM
    return ALL_OUT_AIM if isinstance(maneuver, (_IntentShot, Determined)) else PLAIN_AIM


class CommittedAttack(Rule):
    id = "aiming.committed-attack"
    summary = "A ranged Committed Attack is +1 to hit with up to two steps; defenses are -2."
    source = "On Target, p. 26"

    @override
    def offer(self, fight: Fight) -> list[Option]:
        shot = _CommittedShot(fight, "committed-attack-ranged", "Committed Attack (Ranged)", 1, -2)
        return [shot] if anyone_shoots(fight) else []


class AllOutAttack(Rule):
    id = "aiming.all-out-attack"
    summary = "A ranged All-Out Attack is +2 to hit and allows no movement, in place of +1."
    source = "On Target, p. 26"

    @override
    def prepare(self, fight: Fight) -> None:
        self.idle = not anyone_shoots(fight)

    @override
    def concerns(self, fighter: Fighter) -> bool:
        return shoots(fighter)

    @override
    def offer(self, fight: Fight) -> list[Option]:
        shot = _IntentShot(fight, "all-out-attack-ranged", "All-Out Attack (Ranged)", 2, -5)
        shot.defends = False
        return [shot]

    @override
    def bars_maneuver(self, fight: Fight, action: Action, maneuver: Maneuver) -> bool:
        ranged = maneuver.role == ALL_OUT and action.weapon.ranged
        return ranged and isinstance(maneuver, Determined)


class FollowUpShots(AimRule):
    id = "aiming.follow-up"
    summary = "An All-Out or Committed shot keeps half the aim; all of it for braced single shots."
    source = "On Target, p. 26"

    @override
    def prepare(self, fight: Fight) -> None:
        self.halved = self.aiming.claim(fight, "halved", FLAG)

    @override
    def aim_rolled(self, fight: Fight, attempt: Attempt, roll: Roll) -> None:
        if roll.succeeded:
            attempt.fighter.marks[self.halved] = 0

    @override
    def kept_bonus(self, strike: Strike, bonus: i64) -> i64:
        fighter, weapon = strike.attacker, strike.weapon
        if focus_of(strike.maneuver) == PLAIN_AIM:
            return NONE
        steady = strike.shots <= SINGLE_SHOTS and self.aiming.braced(fighter, weapon)
        if steady or weapon.tagged("mounted") or fighter.marks[self.halved] > 0:
            return bonus
        fighter.marks[self.halved] = 1
        return bonus // 2


class FollowUpRoll(AimRule):
    id = "aiming.follow-up-roll"
    summary = "A follow-up shot gets its kept aim only on a free aiming roll."
    source = "On Target, p. 26"
    optional = True
    needs = ("aiming.roll", "aiming.follow-up")

    @override
    def prepare(self, fight: Fight) -> None:
        super().prepare(fight)
        self.table = fight.find(CriticalSuccessTable)

    @override
    def attack_declared(self, fight: Fight, strike: Strike) -> None:
        aiming, fighter = self.aiming, strike.attacker
        if not aiming.covers(strike) or fighter.marks[aiming.fired] == 0:
            return
        if self.table is None or not self.table.lasts(fighter):
            attempt = Attempt(fighter, strike.target, focus_of(strike.maneuver))
            attempt.part = strike.part
            roll = aiming.aim_roll(fight, attempt)
            if roll.level < 3 or not fight.throw(roll).succeeded:
                fighter.marks[aiming.locked] = 0
                spoil_aim(fight, fighter)
