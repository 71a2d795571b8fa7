"""Turns spent to make the next one count: Aim, Evaluate and Concentrate."""

from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import AIM, OTHER, Maneuver, Option
from rollunder.engine.field import movement
from rollunder.engine.resolve import purposes
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import LYING, WILL
from rollunder.engine.state.weapon import Weapon
from rollunder.engine.worth.appraisal import Appraisal
from rollunder.engine.worth.scale import CUNNING, FAIR_SKILL, LATER, UNWISE, WITLESS, to_hit
from rollunder.packs.core.hitting.arms import anyone_shoots, shoots
from rollunder.packs.core.maneuvers.attacks import Stepping, spare_step

_FOR_KEEPING_AIM: Final = "keeping aim"


def is_braced(fighter: Fighter, weapon: Weapon) -> bool:
    """Say whether a weapon is on a rest, or is a long gun or crossbow fired from the ground."""
    if weapon.braced:
        return True
    return fighter.posture == LYING and weapon.hands == 2 and not weapon.tagged("bow")


def undisturbed(view: Appraisal) -> float:
    """Return roughly the chance that no blow or shot spoils what a turn is spent on."""
    foe, weapon = view.foe, view.foe.weapon
    if foe.target is not view.fighter or foe.stunned or not weapon.ready:
        return 1.0 if view.fighter.targeted_by <= 1 else 0.8
    if not weapon.ranged:
        return 0.0 if view.yards <= weapon.farthest + 1 else 0.7 if view.yards <= foe.move else 1.0
    level = weapon.level + view.fight.hooks.range_penalty.range_penalty(view.yards)
    return 1.0 - 0.9 * to_hit(level + (weapon.acc if foe.aim > 0 else 0))


class Aiming(Maneuver):
    """A second spent on the target with a ready ranged weapon."""

    def __init__(self, key: str, label: str) -> None:
        super().__init__(key, label, AIM)
        self.keeps_aim = True

    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        return action.weapon.ranged and action.weapon.ready

    def next_second(self, view: Appraisal, aimed: i64) -> i64:
        """Return what one more second is likely to add, after some already spent."""
        weapon = view.weapon
        braced: i64 = 1 if is_braced(view.fighter, weapon) else 0
        return (1 if aimed < min(weapon.scope, weapon.acc) else 0) + (
            weapon.acc + braced if aimed == 0 else 1
        )

    @override
    def worth(self, view: Appraisal, action: Action) -> float:
        fighter, weapon = view.fighter, view.weapon
        if not weapon.ranged or view.craft == WITLESS or fighter.aim >= 3 or view.short > 0:
            return UNWISE
        if not weapon.ready or (view.craft < CUNNING and weapon.hands == 0):
            return UNWISE
        now, best, bonus = max(0.0, view.blow()), 0.0, i64(0)
        for seconds in range(1, 4 - fighter.aim):
            bonus += self.next_second(view, fighter.aim + seconds - 1)
            best = max(best, (view.blow(bonus) - now) / float(seconds))
        best *= undisturbed(view)
        if weapon.lag > 0.0 and view.foe.target is fighter:
            # A slow weapon has one shot in hand, which is lost if its user falls first.
            best -= now * min(1.0, float(fighter.targeted_by) * view.threat(view.foe, view.yards))
        return best if best > 0.0 else UNWISE

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        fighter = action.fighter
        fighter.aim += 1
        fight.tell("aim", fighter, fighter.aim, fighter.weapon.item.name, fighter.target)


class _AimAndStep(Aiming):
    @override
    def perform(self, fight: Fight, action: Action) -> None:
        fighter = action.fighter
        super().perform(fight, action)
        if not is_braced(fighter, fighter.weapon):
            spare_step(fight, fighter)


class Aim(Rule):
    id = "core.aim"
    summary = (
        "Aim adds Acc, +1 for a second turn, +2 for a third, and +1 if braced. A scope adds 1 a "
        "turn, up to its bonus or the weapon's Acc."
    )
    source = "B364, B372"
    phrases = {"aim": "{actor} aims the {what} at {other} (second {amount})."}

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [_AimAndStep("aim", "Aim")]

    @override
    def ranged_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        seconds, weapon = strike.attacker.aim, strike.weapon
        if seconds > 0:
            roll.add(weapon.acc, "aim")
            roll.add(seconds - 1 if seconds < 3 else 2, "long aim")
            sights = min(weapon.scope, max(0, weapon.acc))
            roll.add(min(seconds, sights), "scope")
            roll.add(1 if is_braced(strike.attacker, weapon) else 0, "braced")


def spoil_aim(fight: Fight, fighter: Fighter) -> None:
    if fighter.aim > 0:
        fighter.aim = 0
        fight.tell("aim-lost", fighter)


class LosingAim(Rule):
    id = "core.losing-aim"
    summary = (
        "Aim is lost by defending, by a change of target or weapon, or by injury and a failed "
        "Will roll."
    )
    source = "B364"
    phrases = {"aim-lost": "{actor} loses the aim."}

    @override
    def prepare(self, fight: Fight) -> None:
        self.aimed_with = fight.claim_mark(name="aimed with")
        self.idle = not anyone_shoots(fight)

    @override
    def concerns(self, fighter: Fighter) -> bool:
        return shoots(fighter)

    @override
    def target_changed(self, fight: Fight, fighter: Fighter) -> None:
        fighter.aim = 0

    @override
    def weapon_chosen(self, fight: Fight, fighter: Fighter) -> None:
        if fighter.aim > 0:
            aimed = fighter.weapons[fighter.marks[self.aimed_with]]
            if aimed.item is not fighter.weapon.item:
                fighter.aim = 0
        if fighter.weapon.ranged:
            fighter.marks[self.aimed_with] = fighter.weapon.index

    @override
    def defense_rolled(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        spoil_aim(fight, strike.target)

    @override
    def injured(self, fight: Fight, fighter: Fighter, amount: i64) -> None:
        aiming = fighter.aim > 0 and fighter.fighting
        if aiming and not fight.throw(fight.check(fighter, _FOR_KEEPING_AIM, WILL)).succeeded:
            spoil_aim(fight, fighter)


class _Evaluate(Maneuver):
    def __init__(self, bonus: i64) -> None:
        super().__init__("evaluate", "Evaluate", OTHER)
        self.on_sight = True
        self.bonus = bonus

    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        move = movement.move_allowance(fight, action.fighter)
        return not action.weapon.ranged and movement.can_reach(fight, action, move, move)

    @override
    def suits(self, fighter: Fighter, weapon: Weapon, craft: i64) -> bool:
        return not weapon.ranged and craft == CUNNING

    @override
    def worth(self, view: Appraisal, action: Action) -> float:
        weapon, studied = view.weapon, view.fighter.marks[self.bonus]
        if studied >= 3 or not weapon.ready:
            return UNWISE
        if view.short > view.move or (view.in_step and view.level >= FAIR_SKILL):
            return UNWISE
        if not view.in_step and not view.patient:
            return UNWISE
        return LATER * (view.blow(1) - view.blow())

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        fighter = action.fighter
        if fighter.marks[self.bonus] < 3:
            fighter.marks[self.bonus] += 1
        fight.tell("evaluate", fighter, fighter.marks[self.bonus], other=fighter.target)
        spare_step(fight, fighter)


class Evaluate(Rule):
    id = "core.evaluate"
    summary = "Evaluate: +1 a turn, up to +3, on the next turn's melee attack against that foe."
    source = "B364"
    phrases = {"evaluate": "{actor} studies {other}, for +{amount}."}

    @override
    def prepare(self, fight: Fight) -> None:
        self.bonus = fight.claim_mark(name="bonus")
        self.maneuver = _Evaluate(self.bonus)

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [self.maneuver]

    @override
    def melee_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        roll.add(strike.attacker.marks[self.bonus], "Evaluate")

    @override
    def target_changed(self, fight: Fight, fighter: Fighter) -> None:
        fighter.marks[self.bonus] = 0

    @override
    def turn_ended(self, fight: Fight, fighter: Fighter) -> None:
        if fighter.maneuver is not self.maneuver:
            fighter.marks[self.bonus] = 0


class Concentrate(Rule):
    id = "core.concentrate"
    summary = "Concentrate: a turn of mental work; defending or being hurt calls for a Will-3 roll."
    source = "B366"
    phrases = {"distracted": "{actor} loses concentration."}

    @override
    def prepare(self, fight: Fight) -> None:
        self.maneuver = Stepping("concentrate", "Concentrate", OTHER)

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [self.maneuver]

    @override
    def attack_ended(self, fight: Fight, strike: Strike) -> None:
        target = strike.target
        if target.maneuver is not self.maneuver or not target.fighting:
            return
        if strike.injury > 0 or strike.defense is not fight.menu.no_defense:
            roll = fight.check(target, purposes.CONCENTRATION, WILL)
            roll.add(-3, "distraction")
            if not fight.throw(roll).succeeded:
                target.maneuver = fight.menu.nothing
                fight.tell("distracted", target)
