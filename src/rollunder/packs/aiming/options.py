"""All-Out Aim, Committed Aim and the plain Aim: awareness traded for a steadier sight picture."""

from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.options import SPECIAL, Defense, Option
from rollunder.engine.field import movement
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import DODGE
from rollunder.packs.aiming.attempt import (
    ALL_OUT_AIM,
    COMMITTED_AIM,
    FOCUS_NAMES,
    PLAIN_AIM,
    AimRule,
    Attempt,
)
from rollunder.packs.aiming.focus import TunnelVision
from rollunder.packs.aiming.roll import AimingRoll, AimManeuver
from rollunder.packs.core.maneuvers.all_out import half_move

_TWO_STEPS: Final = ["Stay", "Step closer", "Step back", "Two steps closer", "Two steps back"]
_HALF_MOVE: Final = [*_TWO_STEPS[:4], "Half Move closer"]


def walk(fight: Fight, fighter: Fighter, yards: i64) -> None:
    """Move toward the target, or away from it if `yards` is negative."""
    if yards > 0:
        movement.take_distance(fight, fighter, 0, 1, yards)
    else:
        movement.back_off(fight, fighter, -yards)


def choose_steps(fight: Fight, fighter: Fighter) -> i64:
    """Ask for up to two steps, and return them: negative for backward."""
    if movement.move_allowance(fight, fighter) <= 0:
        return 0
    labels = _TWO_STEPS if movement.move_allowance(fight, fighter) > 1 else _TWO_STEPS[:3]
    way = fight.pick(fighter, "Step?", labels, 0)
    return (way + 1) // 2 if way % 2 == 1 else -(way // 2)


class _AllOutAim(AimManeuver):
    def __init__(self, aiming: AimingRoll) -> None:
        super().__init__("all-out-aim", FOCUS_NAMES[ALL_OUT_AIM], aiming, ALL_OUT_AIM)
        self.role = SPECIAL
        self.defends = False


class _DeepAim(AimRule):
    """An aim that gives up awareness. Its limits follow the aim, even one that is a free action."""

    def deepen(self, fight: Fight, focus: i64, bonus: i64, to_per: i64) -> None:
        self.idle = self.aiming.idle
        self.focus = focus
        self.bonus = bonus
        self.to_per = to_per
        self.tunnel = fight.find(TunnelVision)
        self.aiming.focuses.append(focus)

    def limits(self, fighter: Fighter) -> bool:
        return fighter.marks[self.aiming.focus] == self.focus

    @override
    def aim_modifier(self, fight: Fight, attempt: Attempt, roll: Roll) -> None:
        if attempt.focus == self.focus:
            roll.add(self.bonus, FOCUS_NAMES[self.focus])
            if self.aiming.braced(attempt.fighter, attempt.weapon):
                roll.add(self.bonus // 2, "braced")

    @override
    def aim_taken(self, fight: Fight, attempt: Attempt) -> None:
        if attempt.focus == self.focus and self.tunnel is not None:
            self.tunnel.narrow(attempt.fighter, self.to_per)


class CommittedAim(_DeepAim):
    id = "aiming.committed-aim"
    summary = "Committed Aim: +2 to aim, +3 if braced; two steps at most, and only a Dodge at -2."
    source = "On Target, p. 25"

    @override
    def prepare(self, fight: Fight) -> None:
        self.deepen(fight, COMMITTED_AIM, 2, -2)

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [
            AimManeuver("committed-aim", FOCUS_NAMES[COMMITTED_AIM], self.aiming, COMMITTED_AIM)
        ]

    @override
    def move_while_aiming(self, fight: Fight, attempt: Attempt) -> bool:
        if attempt.focus != COMMITTED_AIM:
            return False
        fighter = attempt.fighter
        step = movement.step_allowance(fight, fighter)
        walk(fight, fighter, choose_steps(fight, fighter) * step)
        if fighter.moved > step:
            attempt.terms.append((min(-2, attempt.weapon.bulk), "second step"))
        return True

    @override
    def bars_defense(self, fight: Fight, strike: Strike, defense: Defense) -> bool:
        return self.limits(strike.target) and defense.kind != DODGE

    @override
    def defense_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        if self.limits(strike.target):
            roll.add(-2, "Committed Aim")


class AllOutAim(_DeepAim):
    id = "aiming.all-out-aim"
    summary = "All-Out Aim: +4 to aim, +6 if braced; no movement and no defense."
    source = "On Target, p. 25"

    @override
    def prepare(self, fight: Fight) -> None:
        self.deepen(fight, ALL_OUT_AIM, 4, -5)

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [_AllOutAim(self.aiming)]

    @override
    def move_while_aiming(self, fight: Fight, attempt: Attempt) -> bool:
        return attempt.focus == ALL_OUT_AIM

    @override
    def move_modifier(self, fight: Fight, fighter: Fighter, move: i64) -> i64:
        if self.limits(fighter):
            return 0
        return move

    @override
    def bars_defense(self, fight: Fight, strike: Strike, defense: Defense) -> bool:
        return self.limits(strike.target)


class MobileAim(AimRule):
    id = "aiming.mobile-aim"
    summary = "A plain Aim may go two steps at -4 or half Move at -8 (worse for Bulk); Dodge only."
    source = "On Target, p. 25"

    @override
    def move_while_aiming(self, fight: Fight, attempt: Attempt) -> bool:
        if attempt.focus != PLAIN_AIM:
            return False
        fighter, bulk = attempt.fighter, min(-2, attempt.weapon.bulk)
        step = movement.step_allowance(fight, fighter)
        if step > 0:
            way = fight.pick(fighter, "Step?", _HALF_MOVE, 0)
            most = half_move(fight, fighter)
            yards: i64 = most if way == 4 else -step if way == 2 else step * ((way + 1) // 2)
            walk(fight, fighter, min(most, yards))
            if fighter.moved > step:
                attempt.terms.append((bulk * (4 if fighter.moved > 2 * step else 2), "moving"))
        return True

    @override
    def bars_defense(self, fight: Fight, strike: Strike, defense: Defense) -> bool:
        return strike.target.marks[self.aiming.focus] == PLAIN_AIM and defense.kind != DODGE
