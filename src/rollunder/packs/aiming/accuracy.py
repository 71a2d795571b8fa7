"""What an aim is worth: fixed or variable Accuracy, holding it, and the limits on it."""

from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.packs.aiming.attempt import Accuracy, AimRule, Attempt, is_gun
from rollunder.packs.aiming.roll import range_and_speed
from rollunder.packs.core.hitting.arms import anyone_shoots
from rollunder.packs.core.maneuvers.aim import spoil_aim

_FOR_ACCURACY: Final = "accuracy"


class _Fixed(Accuracy):
    @override
    def usual(self, acc: i64, least: i64) -> i64:
        return acc + 1 if acc > 0 else least


class Variable(Accuracy):
    @override
    def roll(self, fight: Fight, fighter: Fighter, acc: i64, least: i64) -> i64:
        return max(least, fight.dice(fighter, _FOR_ACCURACY, 1) - 4 + acc)

    @override
    def usual(self, acc: i64, least: i64) -> i64:
        return max(least, acc)

    @override
    def best(self, acc: i64, least: i64) -> i64:
        return max(least, acc + 2)

    @override
    def limit(self, acc: i64, least: i64) -> i64:
        return self.best(acc, least)

    @override
    def held(self, bonus: i64, fresh: i64) -> i64:
        return max(bonus, fresh)


class _ThreeDice(Variable):
    @override
    def roll(self, fight: Fight, fighter: Fighter, acc: i64, least: i64) -> i64:
        return max(least, (fight.dice(fighter, _FOR_ACCURACY, 3) * acc + 9) // 10)

    @override
    def best(self, acc: i64, least: i64) -> i64:
        return max(least, (18 * acc + 9) // 10)


class FixedAccuracy(AimRule):
    id = "aiming.fixed-acc"
    summary = "A successful aim gives Acc+1."
    source = "On Target, p. 25"

    @override
    def prepare(self, fight: Fight) -> None:
        self.aiming.accuracy = _Fixed()


class VariableAccuracy(AimRule):
    id = "aiming.variable-acc"
    summary = "A successful aim gives 1d-4+Acc, and at least 1."
    source = "On Target, p. 25"
    optional = True
    replaces = ("aiming.fixed-acc",)

    @override
    def prepare(self, fight: Fight) -> None:
        self.aiming.accuracy = Variable()


class ThreeDiceAccuracy(AimRule):
    id = "aiming.3d-acc"
    summary = "A successful aim gives 3d tenths of Acc, rounded up."
    source = "On Target, p. 28"
    optional = True
    replaces = ("aiming.variable-acc", "aiming.fixed-acc")

    @override
    def prepare(self, fight: Fight) -> None:
        self.aiming.accuracy = _ThreeDice()


class CrappyGuns(AimRule):
    id = "aiming.crappy-guns"
    summary = "The least that an aim gives a weapon of Acc 0 is nothing, and not +1."
    source = "On Target, p. 28"
    optional = True

    @override
    def prepare(self, fight: Fight) -> None:
        self.aiming.least_at_acc_0 = 0


class HoldingAim(AimRule):
    id = "aiming.holding"
    summary = "Each further aim is +1, up to +2, or a new Accuracy roll if better; a failure is -1."
    source = "On Target, p. 26"
    phrases = {"aim-wavers": "{actor}'s aim wavers, and is now worth +{amount}."}

    @override
    def prepare(self, fight: Fight) -> None:
        self.aiming.rolls_to_hold = True
        self.fumbles_spoil = not fight.ruleset.has("aiming.critical-failure-table")
        self.keeps_best = fight.find(RestlessAim) is None

    @override
    def aim_rolled(self, fight: Fight, attempt: Attempt, roll: Roll) -> None:
        if not attempt.holding:
            return
        aiming, fighter = self.aiming, attempt.fighter
        bonus = fighter.marks[aiming.bonus]
        if roll.succeeded:
            fresh = aiming.roll_bonus(fight, fighter)
            fighter.marks[aiming.fired] = 0
            bonus = aiming.accuracy.held(bonus, fresh) if self.keeps_best else fresh
            aiming.lock(fight, fighter, attempt.part, bonus)
        elif not roll.fumbled:
            fighter.marks[aiming.spike] = max(0, fighter.marks[aiming.spike] - 1)
            fighter.marks[aiming.bonus] = max(0, bonus - 1)
            fight.tell("aim-wavers", fighter, max(0, bonus - 1))
        elif self.fumbles_spoil:
            spoil_aim(fight, fighter)


class RestlessAim(Rule):
    """`HoldingAim` looks for it."""

    id = "aiming.restless-aim"
    summary = "Every successful aim rolls Accuracy anew, for better or worse."
    source = "On Target, p. 28"
    optional = True
    needs = ("aiming.holding", "aiming.variable-acc")


class WobblyAim(AimRule):
    id = "aiming.wobbly-aim"
    summary = "Half the margin of a failed aim comes off the next shot, unless one aims again."
    source = "On Target, p. 28"
    optional = True

    @override
    def prepare(self, fight: Fight) -> None:
        super().prepare(fight)
        self.wobble = self.aiming.claim(fight, "wobble")

    @override
    def aim_rolled(self, fight: Fight, attempt: Attempt, roll: Roll) -> None:
        attempt.fighter.marks[self.wobble] = 0 if roll.succeeded else -roll.margin // 2

    @override
    def ranged_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        if strike.attacker.aim > 0:
            roll.add(-strike.attacker.marks[self.wobble], "wobbly aim")

    @override
    def attack_rolled(self, fight: Fight, strike: Strike) -> None:
        strike.attacker.marks[self.wobble] = 0


class MinuteOfAngle(Rule):
    id = "aiming.minute-of-angle"
    summary = "A gun's Acc limits the skill of a shot, before range, size and location."
    source = "On Target, p. 26"
    optional = True
    settings = {
        "moa-base": (22, 3, 100, "the most skill that a gun of Acc 0 can use"),
        "moa-per-acc": (2, 0, 10, "what each point of Acc adds to the most skill for a gun"),
    }

    @override
    def prepare(self, fight: Fight) -> None:
        self.idle = not anyone_shoots(fight)
        self.base = fight.setting(self, "moa-base")
        self.per_acc = fight.setting(self, "moa-per-acc")

    @override
    def ranged_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        weapon, target = strike.weapon, strike.target
        if is_gun(weapon):
            most = self.base + self.per_acc * weapon.acc
            most += range_and_speed(fight, strike.attacker, target) + target.sm
            most += fight.hooks.burst_bonus.burst_bonus(weapon, strike.shots)
            roll.cap(most + (0 if strike.at_random else strike.part.penalty), "minute of angle")
