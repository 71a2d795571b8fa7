"""Giving ground, and hitting the dirt."""

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.options import Evasion, Option
from rollunder.engine.field import movement
from rollunder.engine.field.plane import whole
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import DODGE, KNEELING, LYING, NONE, PARRY, SITTING
from rollunder.engine.state.marks import FIGHTER
from rollunder.engine.worth.scale import UNWISE
from rollunder.packs.core.hitting.arms import anyone_shoots


def can_give_ground(fight: Fight, strike: Strike) -> bool:
    """Say whether the target is free to move out of the way of this strike."""
    target = strike.target
    if target.stunned or target.posture in (KNEELING, SITTING):
        return False
    if target.retreated_from not in (-1, strike.attacker.index):
        return False
    return movement.move_allowance(fight, target) > 0


class Retreating(Evasion):
    def __init__(self, nimble_skills: tuple[str, ...]) -> None:
        super().__init__("retreat", "retreat")
        self.nimble_skills = nimble_skills

    @override
    def allowed(self, fight: Fight, strike: Strike) -> bool:
        if strike.weapon.ranged or not can_give_ground(fight, strike):
            return False
        target = strike.target
        return target.retreated_from != -1 or fight.field.can_give_way(target, strike.attacker)

    @override
    def worth(self, fight: Fight, strike: Strike, saved: float) -> float:
        """Giving ground loses a hold, a perch or a doorway."""
        target = strike.target
        if strike.weapon.ranged or (target.z > 0.0 and target.aloft == 0):
            return UNWISE
        if fight.keeps_place(target):
            return UNWISE
        return saved - (0.1 if target.holding is not None else 0.0)

    @override
    def bonus(self, strike: Strike) -> i64:
        kind, guard = strike.defense.kind, strike.guard
        if kind == PARRY and (
            guard.fencing or (guard.unarmed and guard.parry_skill in self.nimble_skills)
        ):
            return 3
        return 3 if kind == DODGE else 1

    @override
    def perform(self, fight: Fight, strike: Strike) -> None:
        target, attacker = strike.target, strike.attacker
        if target.retreated_from == -1:
            target.retreated_from = attacker.index
            # One whom the blow seized or stunned goes nowhere.
            step = 0 if target.stunned else movement.step_allowance(fight, target)
            if step > 0:
                how = ", rolling" if target.posture == LYING else ""
                path = fight.field.away_from(target, attacker, float(step))
                if path.distance > 0.0:
                    fight.tell("retreat", target, whole(path.distance), how)
                    movement.follow(fight, path)


class Retreat(Rule):
    id = "core.retreat"
    summary = (
        "Retreat once a turn from one melee foe: +3 to Dodge and nimble parries, +1 to the rest."
    )
    source = "B377"
    phrases = {"retreat": "{actor} gives {amount} yd of ground{what}."}

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [Retreating(("Boxing", "Judo", "Karate"))]


class Dropping(Evasion):
    def __init__(self, key: str, label: str, rule: "DodgeAndDrop") -> None:
        super().__init__(key, label)
        self.rule = rule

    @override
    def allowed(self, fight: Fight, strike: Strike) -> bool:
        target = strike.target
        upright = target.posture != LYING and not target.stunned and target.holders == 0
        return self.rule.meets(strike) and upright and target.aloft == 0

    @override
    def worth(self, fight: Fight, strike: Strike, saved: float) -> float:
        """It costs little to one who can shoot back from the ground, and the fight to the rest."""
        weapon = strike.target.weapon
        if not strike.weapon.ranged:
            return UNWISE
        return saved - (0.03 if (weapon.firearm or weapon.beam) and strike.yards > 5 else 0.3)

    @override
    def bonus(self, strike: Strike) -> i64:
        return self.rule.bonus() if strike.defense.kind == DODGE else NONE

    @override
    def perform(self, fight: Fight, strike: Strike) -> None:
        strike.target.mark_fighter(self.rule.dropped_from, strike.attacker)
        self.go_down(fight, strike.target)

    def go_down(self, fight: Fight, fighter: Fighter) -> None:
        status.set_posture(fight, fighter, LYING)


class DodgeAndDrop(Rule):
    id = "core.dodge-and-drop"
    summary = "+3 to dodge a ranged attack, ending prone. It lasts against that foe for the turn."
    source = "B377; Zombies 3.3"

    def bonus(self) -> i64:
        return 3

    def meets(self, strike: Strike) -> bool:
        return strike.weapon.ranged

    @override
    def prepare(self, fight: Fight) -> None:
        self.dropped_from = fight.claim_mark(name="dropped from", kind=FIGHTER)
        self.idle = not anyone_shoots(fight)

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [Dropping("drop", "drop", self)]

    @override
    def turn_started(self, fight: Fight, fighter: Fighter) -> None:
        fighter.marks[self.dropped_from] = 0

    @override
    def defense_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        dropped = strike.target.has_marked(self.dropped_from, strike.attacker)
        if dropped and self.meets(strike) and strike.evasion is None:
            defense = strike.defense
            roll.add(self.bonus() if defense.kind == DODGE and defense.evades else 0, "dropped")


def drop_bonus(fight: Fight) -> i64:
    """Return what Dodge and Drop is worth under the rules in force."""
    rule = fight.find(DodgeAndDrop)
    return 3 if rule is None else rule.bonus()
