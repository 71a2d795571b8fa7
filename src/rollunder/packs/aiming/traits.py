"""Advantages and perks that bear on aiming."""

from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions import turns
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.rules.rule import TraitRule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.marks import FIGHTER, FLAG
from rollunder.engine.state.weapon import Weapon
from rollunder.packs.aiming.advice import nearest_other
from rollunder.packs.aiming.attacks import focus_of
from rollunder.packs.aiming.attempt import ALL_OUT_AIM, SINGLE_SHOTS, AimTrait, Attempt, is_gun

_MOST_LEVELS: Final = 10
"""Of a trait that repeats a roll or a turn, so that a misprinted sheet cannot hang a fight."""


class BreathHolding(AimTrait):
    id = "aiming.breath-holding"
    summary = "Breath-Holding is +1 to an All-Out Aim and to a ranged All-Out Attack."
    source = "On Target, p. 27"
    traits = ("Breath-Holding",)

    @override
    def aim_modifier(self, fight: Fight, attempt: Attempt, roll: Roll) -> None:
        if self.levels[attempt.fighter.index] > 0 and attempt.focus == ALL_OUT_AIM:
            roll.add(1, "Breath-Holding")

    @override
    def ranged_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        if self.levels[strike.attacker.index] > 0 and focus_of(strike.maneuver) == ALL_OUT_AIM:
            roll.add(1, "Breath-Holding")


class Deadeye(AimTrait):
    id = "aiming.deadeye"
    summary = "Each level of Deadeye, up to three, is +1 to aim."
    source = "On Target, p. 27"
    traits = ("Deadeye",)

    @override
    def aim_modifier(self, fight: Fight, attempt: Attempt, roll: Roll) -> None:
        roll.add(min(3, self.levels[attempt.fighter.index]), "Deadeye")


class TelescopicVision(AimTrait):
    id = "aiming.telescopic-vision"
    summary = "Telescopic Vision adds to Acc and hinders the aim as a scope does; Cosmic stacks."
    source = "On Target, p. 27"
    traits = ("Telescopic Vision", "Telescopic Vision (Cosmic)")

    @override
    def prepare(self, fight: Fight) -> None:
        super().prepare(fight)
        self.cosmic = fight.trait_levels(self.traits[1])

    @override
    def acc_modifier(self, fighter: Fighter, weapon: Weapon) -> i64:
        level = self.levels[fighter.index]
        return level if self.cosmic[fighter.index] > 0 else max(0, level - weapon.scope)

    @override
    def aim_modifier(self, fight: Fight, attempt: Attempt, roll: Roll) -> None:
        roll.add(-self.acc_modifier(attempt.fighter, attempt.weapon), "Telescopic Vision")


class Gunslinger(AimTrait):
    id = "aiming.gunslinger"
    summary = "A Gunslinger has Accuracy unaimed (half with a longarm), and the best of it aimed."
    source = "On Target, p. 27; B58"
    replaces = ("core.gunslinger",)
    traits = ("Gunslinger",)

    @override
    def prepare(self, fight: Fight) -> None:
        super().prepare(fight)
        self.rolled_for = fight.claim_mark(name="rolled for")
        self.bonus = fight.claim_mark(name="bonus")

    def _applies(self, strike: Strike) -> bool:
        weapon = strike.weapon
        if self.levels[strike.attacker.index] == 0 or not is_gun(weapon):
            return False
        return (weapon.hands == 2 or strike.shots <= SINGLE_SHOTS) and not self.aiming.covers(
            strike
        )

    @override
    def attack_declared(self, fight: Fight, strike: Strike) -> None:
        fighter, weapon = strike.attacker, strike.weapon
        if self._applies(strike) and fighter.marks[self.rolled_for] != _key(strike):
            least = self.aiming.least(weapon)
            fighter.marks[self.rolled_for] = _key(strike)
            fighter.marks[self.bonus] = self.aiming.accuracy.roll(
                fight, fighter, _free_acc(weapon), least
            )

    @override
    def ranged_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        if self._applies(strike):
            fighter, weapon = strike.attacker, strike.weapon
            bonus = fighter.marks[self.bonus]
            if fighter.marks[self.rolled_for] != _key(strike):
                # A tactic is asking, before the roll.
                bonus = self.aiming.accuracy.usual(_free_acc(weapon), self.aiming.least(weapon))
            roll.add(bonus, "Gunslinger")

    @override
    def aim_rolled(self, fight: Fight, attempt: Attempt, roll: Roll) -> None:
        aiming, fighter, weapon = self.aiming, attempt.fighter, attempt.weapon
        if self.levels[fighter.index] > 0 and is_gun(weapon) and roll.succeeded:
            best = aiming.accuracy.best(aiming.acc(fighter), aiming.least(weapon))
            if attempt.whole_turn and best > fighter.marks[aiming.bonus]:
                aiming.lock(fight, fighter, attempt.part, best)


def _free_acc(weapon: Weapon) -> i64:
    return (weapon.acc + 1) // 2 if weapon.hands == 2 else weapon.acc


def _key(strike: Strike) -> i64:
    """Return a number above 0 for the target, location and weapon of a shot."""
    return 1 + (strike.target.index << 32) + (strike.part.index << 16) + strike.weapon.index


class EnhancedTracking(AimTrait):
    id = "aiming.enhanced-tracking"
    summary = "Each level of Enhanced Tracking is one more aiming roll, at another foe."
    source = "On Target, p. 27"
    traits = ("Enhanced Tracking",)
    phrases = {"tracking": "{actor} also has a bead on {other}, for +{amount}."}

    @override
    def prepare(self, fight: Fight) -> None:
        super().prepare(fight)
        most = min(_MOST_LEVELS, max(self.levels))
        self.foes: list[i64] = [
            fight.claim_mark(name=f"foe {n + 1}", kind=FIGHTER) for n in range(most)
        ]
        self.bonuses: list[i64] = [fight.claim_mark(name=f"bonus {n + 1}") for n in range(most)]

    def _forget(self, fighter: Fighter) -> None:
        for mark in self.foes:
            fighter.marks[mark] = 0

    @override
    def aim_taken(self, fight: Fight, attempt: Attempt) -> None:
        fighter = attempt.fighter
        if self.levels[fighter.index] == 0 or not attempt.whole_turn:
            return
        self._forget(fighter)
        foes = [
            f
            for f in fight.field.in_sight(fighter, fight.foes[fighter.side])
            if f is not attempt.target
        ]
        for slot in range(min(self.levels[fighter.index], len(self.foes), len(foes))):
            names = [foe.name for foe in foes]
            foe = foes.pop(
                fight.pick(fighter, "Also track?", names, nearest_other(fight, fighter, foes))
            )
            other = Attempt(fighter, foe, attempt.focus)
            other.terms = attempt.terms
            roll = self.aiming.aim_roll(fight, other)
            if roll.level >= 3 and fight.throw(roll).succeeded:
                bonus = self.aiming.roll_bonus(fight, fighter)
                fighter.mark_fighter(self.foes[slot], foe)
                fighter.marks[self.bonuses[slot]] = bonus
                fight.tell("tracking", fighter, bonus, other=foe)

    @override
    def turn_started(self, fight: Fight, fighter: Fighter) -> None:
        if fighter.aim == 0 or fighter.attacked:
            self._forget(fighter)

    @override
    def target_changed(self, fight: Fight, fighter: Fighter) -> None:
        target = fighter.target
        for slot in range(len(self.foes)):
            if fighter.has_marked(self.foes[slot], target):
                fighter.marks[self.foes[slot]] = 0
                self.aiming.lock(fight, fighter, target.torso, fighter.marks[self.bonuses[slot]])


class AlteredTimeRate(TraitRule):
    id = "aiming.altered-time-rate"
    summary = "Each level of Altered Time Rate is one more maneuver: any aim, then any attack."
    source = "On Target, p. 27; B38"
    traits = ("Altered Time Rate",)

    @override
    def prepare(self, fight: Fight) -> None:
        super().prepare(fight)
        self.hurrying = fight.claim_mark(name="hurrying", kind=FLAG)

    @override
    def turn_ended(self, fight: Fight, fighter: Fighter) -> None:
        if self.levels[fighter.index] > 0 and fighter.marks[self.hurrying] == 0:
            fighter.marks[self.hurrying] = 1
            for _ in range(min(_MOST_LEVELS, self.levels[fighter.index])):
                if fighter.fighting and fight.sides_left > 1:
                    turns.take_turn(fight, fighter)
            fighter.marks[self.hurrying] = 0
