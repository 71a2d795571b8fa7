"""The aiming roll, and the aim that it earns.

`fighter.aim` counts the seconds spent aiming, whether or not they succeeded. The marks here mean
something only while it is above 0, so whatever spoils an aim in the base rules spoils this one.
"""

from typing import Any, Final

from librt.vecs import vec
from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions import legality
from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import Option
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.rules.hooks import overrides
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import DX, NONE
from rollunder.engine.state.marks import FLAG, NUMBER
from rollunder.engine.state.part import Part
from rollunder.engine.state.weapon import Weapon
from rollunder.engine.worth.appraisal import Appraisal
from rollunder.engine.worth.scale import UNWISE, WITLESS
from rollunder.packs.aiming.advice import can_act, favorite_part, odds
from rollunder.packs.aiming.attempt import (
    FOR_AIMING,
    PLAIN_AIM,
    Accuracy,
    AimRule,
    Attempt,
)
from rollunder.packs.compendium.moves import SpeedModifiers
from rollunder.packs.core.hitting.arms import anyone_shoots, shoots
from rollunder.packs.core.hitting.ranged import RUNNING
from rollunder.packs.core.maneuvers.aim import Aim, Aiming, is_braced, undisturbed
from rollunder.packs.core.maneuvers.attacks import spare_step


def range_and_speed(fight: Fight, fighter: Fighter, target: Fighter) -> i64:
    """Return the range penalty, with the speed of a target faster than a runner (B373)."""
    speed: i64 = target.moved if target.moved > RUNNING else 0
    return fight.hooks.range_penalty.range_penalty(fight.field.yards(fighter, target) + speed)


_HOLD: Final = 3
"""The seconds of aiming after which a bot that is on target holds its aim no longer."""


class AimingRoll(Rule):
    id = "aiming.roll"
    summary = "Aim gives its Acc only on a weapon skill roll, at the penalties to see the target."
    source = "On Target, p. 24"
    replaces = ("core.aim",)
    settings = {"aiming-conditions": (0, -10, 0, "the penalty to aim for wind and bad footing")}
    phrases = Aim.phrases | {"on-target": "{actor} is on target, for +{amount}."}

    @override
    def prepare(self, fight: Fight) -> None:
        self.idle = not anyone_shoots(fight)
        self.conditions = fight.setting(self, "aiming-conditions")
        self.speeds = fight.find(SpeedModifiers)
        self.helpers = [rule for rule in fight.rules if isinstance(rule, AimRule)]
        for rule in self.helpers:
            rule.aiming = self
        self._barring = self._with(AimRule.bars_aim)
        self._bracing = self._with(AimRule.braces)
        self._adding = self._with(AimRule.acc_modifier)
        self._modifying = self._with(AimRule.aim_modifier)
        self._preparing = self._with(AimRule.aim_taken)
        self._reacting = self._with(AimRule.aim_rolled)
        self._keeping = self._with(AimRule.kept_bonus)
        self.moving = self._with(AimRule.move_while_aiming)

        # The helpers change these as they prepare.
        self.accuracy = Accuracy()
        self.least_at_acc_0: i64 = 1
        self.focuses: list[i64] = [PLAIN_AIM]
        self.halves_penalties = False
        self.rolls_to_hold = False
        self.rolls_for_powers = False
        self.one_location = False

        self.passing: list[i64] = []
        self.locked = self.claim(fight, "locked", FLAG)
        self.bonus = self.claim(fight, "bonus")
        self.spike = self.claim(fight, "spike")
        """A better bonus, for the next attack only."""
        self.part = self.claim(fight, "part")
        self.steady = self.claim(fight, "steady", FLAG)
        """The weapon was braced for the aim."""
        self.fired = self.claim(fight, "fired", FLAG)
        """The aim has outlasted a shot."""
        self.covered = self.claim(fight, "covered", FLAG)
        """The attack under way was declared where the aim is, wherever it then lands."""
        self.focus = fight.claim_mark(name="focus")
        """The deepest aim since the fighter's turn began."""

    @override
    def concerns(self, fighter: Fighter) -> bool:
        return shoots(fighter)

    def _with(self, hook: Any) -> vec[AimRule]:
        return vec[AimRule]([rule for rule in self.helpers if overrides(type(rule), hook)])

    def claim(self, fight: Fight, name: str, kind: i64 = NUMBER) -> i64:
        """Return a mark that is 0 as each new aim begins."""
        self.passing.append(fight.claim_mark(name=name, kind=kind))
        return self.passing[-1]

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [AimManeuver("aim", "Aim", self, PLAIN_AIM)]

    # Questions.

    def on_target(self, fighter: Fighter) -> bool:
        return fighter.aim > 0 and fighter.marks[self.locked] > 0

    def covers(self, strike: Strike) -> bool:
        """Say whether an attack gets the bonus of the attacker's aim."""
        fighter = strike.attacker
        if not self.on_target(fighter):
            return False
        return not self.one_location or strike.part.index == fighter.marks[self.part]

    def aimed_part(self, fighter: Fighter) -> Part:
        target = fighter.target
        return target.parts[fighter.marks[self.part]] if self.on_target(fighter) else target.torso

    def may_aim(self, fighter: Fighter, weapon: Weapon) -> bool:
        if not (weapon.ranged and weapon.ready):
            return False
        for rule in self._barring:
            if rule.bars_aim(fighter, weapon):
                return False
        return True

    def braced(self, fighter: Fighter, weapon: Weapon) -> bool:
        if fighter.moved == 0 and is_braced(fighter, weapon):
            return True
        for rule in self._bracing:
            if rule.braces(fighter, weapon):
                return True
        return False

    def acc(self, fighter: Fighter) -> i64:
        """Return the Acc of the fighter's weapon, with every aid."""
        weapon = fighter.weapon
        acc = weapon.acc + weapon.scope
        for rule in self._adding:
            acc += rule.acc_modifier(fighter, weapon)
        return acc

    def least(self, weapon: Weapon) -> i64:
        return 1 if weapon.acc > 0 else self.least_at_acc_0

    def usual_bonus(self, fighter: Fighter) -> i64:
        return self.accuracy.usual(self.acc(fighter), self.least(fighter.weapon))

    def aim_roll(self, fight: Fight, attempt: Attempt) -> Roll:
        """Return the unthrown roll, with every modifier."""
        fighter, weapon, target = attempt.fighter, attempt.weapon, attempt.target
        roll = fight.skill_check(fighter, FOR_AIMING, DX, weapon.level, weapon.skill)
        if not self.halves_penalties:
            roll.add(range_and_speed(fight, fighter, target), "range")
            roll.add(target.sm, "size")
        for rule in self._modifying:
            rule.aim_modifier(fight, attempt, roll)
        for value, label in attempt.terms:
            roll.add(value, label)
        if self.speeds is not None:
            self.speeds.add_target_speed(roll, target, True)
        roll.add(self.conditions, "wind and footing")
        fight.add_sight(roll, target)
        return roll

    # Deeds.

    def roll_bonus(self, fight: Fight, fighter: Fighter) -> i64:
        return self.accuracy.roll(fight, fighter, self.acc(fighter), self.least(fighter.weapon))

    def count_second(self, fighter: Fighter) -> None:
        if fighter.aim == 0:
            for mark in self.passing:
                fighter.marks[mark] = 0
        fighter.aim += 1

    def lock(self, fight: Fight, fighter: Fighter, part: Part, bonus: i64) -> None:
        """Put the fighter on target."""
        if fighter.aim == 0:
            self.count_second(fighter)
        fighter.marks[self.locked] = 1
        fighter.marks[self.part] = part.index
        fighter.marks[self.bonus] = bonus
        fight.tell("on-target", fighter, bonus)

    def choose_part(self, fight: Fight, attempt: Attempt) -> None:
        """Let the fighter say where on its target it aims."""
        fighter = attempt.fighter
        strike = Strike(fight, fighter, attempt.weapon, attempt.target)
        liked = self.aimed_part(fighter)
        if not self.on_target(fighter):
            liked = favorite_part(fight, fighter, self.usual_bonus(fighter) - 1)
        parts = [part for part in attempt.target.parts if legality.may_target(fight, strike, part)]
        if parts:
            advised = parts.index(liked) if liked in parts else 0
            names = [part.name for part in parts]
            attempt.part = parts[fight.pick(fighter, "Aim where?", names, advised)]

    def take(self, fight: Fight, attempt: Attempt) -> i64:
        """Aim at the fighter's target, and return the margin: 0 or more on a success."""
        fighter, weapon = attempt.fighter, attempt.weapon
        self.count_second(fighter)
        if fighter.marks[self.part] != attempt.part.index:
            fighter.marks[self.locked] = 0
            fighter.marks[self.spike] = 0
        attempt.holding = self.on_target(fighter)
        fighter.marks[self.focus] = max(fighter.marks[self.focus], attempt.focus)
        fighter.marks[self.steady] = 1 if self.braced(fighter, weapon) else 0
        fight.tell("aim", fighter, fighter.aim, weapon.item.name, attempt.target)
        for rule in self._preparing:
            rule.aim_taken(fight, attempt)
        if weapon.hands == 0 and not self.rolls_for_powers:
            self.lock(fight, fighter, attempt.part, self.acc(fighter) + min(2, fighter.aim - 1))
            return 0
        if attempt.holding and not self.rolls_to_hold:
            return 0
        roll = self.aim_roll(fight, attempt)
        if roll.level < 3:
            fight.tell("no-chance", fighter, roll.level)
            return roll.level - 3
        if fight.throw(roll).succeeded and not attempt.holding:
            self.lock(fight, fighter, attempt.part, self.roll_bonus(fight, fighter))
        for rule in self._reacting:
            rule.aim_rolled(fight, attempt, roll)
        return roll.margin

    # Hooks.

    @override
    def ranged_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        if self.covers(strike):
            fighter = strike.attacker
            roll.add(max(fighter.marks[self.bonus], fighter.marks[self.spike]), "aim")
            if fighter.marks[self.steady] > 0 and self.braced(fighter, strike.weapon):
                roll.add(1, "braced")

    @override
    def turn_started(self, fight: Fight, fighter: Fighter) -> None:
        fighter.marks[self.focus] = 0

    @override
    def target_changed(self, fight: Fight, fighter: Fighter) -> None:
        fighter.marks[self.locked] = 0
        fighter.aim = 0

    @override
    def attack_declared(self, fight: Fight, strike: Strike) -> None:
        strike.attacker.marks[self.covered] = 1 if self.covers(strike) else 0

    @override
    def attack_ended(self, fight: Fight, strike: Strike) -> None:
        fighter = strike.attacker
        if fighter.aim == 0:
            return
        kept: i64 = NONE
        if fighter.marks[self.covered] > 0 and self.on_target(fighter):
            for rule in self._keeping:
                kept = max(kept, rule.kept_bonus(strike, fighter.marks[self.bonus]))
        if kept == NONE or not strike.weapon.ready:
            fighter.marks[self.locked] = 0
            fighter.aim = 0
        else:
            fighter.marks[self.bonus] = kept
            fighter.marks[self.spike] = 0
            fighter.marks[self.fired] = 1

    @override
    def turn_ended(self, fight: Fight, fighter: Fighter) -> None:
        # The turn has ended the aim of whoever attacked. One that outlasted the shot goes on.
        if fighter.aim == 0 and fighter.marks[self.locked] > 0:
            if fighter.attacked and fighter.marks[self.fired] > 0 and fighter.weapon.ready:
                fighter.aim = 1
            else:
                fighter.marks[self.locked] = 0

    @override
    def maneuver_chosen(self, fight: Fight, fighter: Fighter) -> None:
        if fighter.aim == 0:
            fighter.marks[self.locked] = 0


class AimManeuver(Aiming):
    """A turn spent on an aiming roll, after any movement."""

    def __init__(self, key: str, label: str, aiming: AimingRoll, focus: i64) -> None:
        super().__init__(key, label)
        self.aiming = aiming
        self.focus = focus

    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        return self.aiming.may_aim(action.fighter, action.weapon)

    def level(self, fight: Fight, fighter: Fighter, focus: i64) -> i64:
        """Return the skill of an aiming roll now, at the place already aimed at if there is one."""
        attempt = Attempt(fighter, fighter.target, focus)
        attempt.part = self.aiming.aimed_part(fighter)
        return self.aiming.aim_roll(fight, attempt).level

    def _can_improve(self, fighter: Fighter) -> bool:
        aiming, marks = self.aiming, fighter.marks
        if not aiming.rolls_to_hold or marks[aiming.spike] > 0 or fighter.aim >= _HOLD:
            return False
        limit = aiming.accuracy.limit(aiming.acc(fighter), aiming.least(fighter.weapon))
        return marks[aiming.bonus] < limit

    @override
    def worth(self, view: Appraisal, action: Action) -> float:
        """Weigh the roll, which may fail. A held aim gains little more."""
        fight, fighter, weapon, aiming = view.fight, view.fighter, view.weapon, self.aiming
        if not weapon.ranged or view.craft == WITLESS or view.short > 0 or not weapon.ready:
            return UNWISE
        locked = aiming.on_target(fighter)
        if locked and not self._can_improve(fighter):
            return UNWISE
        gain = view.blow(1 if locked else aiming.usual_bonus(fighter)) - view.blow()
        gain *= undisturbed(view)
        if gain <= max(0.0, view.to_beat):
            return UNWISE
        risk = 0.0
        if self.focus != PLAIN_AIM:
            risk = view.risk(view.yards, -2 if self.defends else NONE)
            if gain - risk <= view.to_beat:
                return UNWISE
        gain *= odds(self.level(fight, fighter, self.focus))
        return gain - risk if gain > 0.0 else UNWISE

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        fighter = action.fighter
        attempt = Attempt(fighter, fighter.target, self.focus)
        attempt.whole_turn = True
        self._move(fight, attempt)
        if can_act(fight, fighter) and fighter.target is attempt.target:
            self.aiming.choose_part(fight, attempt)
            self.aiming.take(fight, attempt)

    def _move(self, fight: Fight, attempt: Attempt) -> None:
        for rule in self.aiming.moving:
            if rule.move_while_aiming(fight, attempt):
                return
        spare_step(fight, attempt.fighter)
