"""Running out of HP and FP."""

from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions import legality
from rollunder.engine.resolve import purposes
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.resolve.wound import Wound
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import (
    DEAD,
    DODGE,
    FATIGUE,
    HT,
    MORTALLY_WOUNDED,
    ST,
    UNCONSCIOUS,
    WILL,
)
from rollunder.engine.state.marks import FLAG
from rollunder.packs.core.bodies.traits import Hardiness

_FOR_EXHAUSTION: Final = "exhaustion"


def _halve_dodge(strike: Strike, roll: Roll, label: str) -> None:
    """Halve Dodge, rounding up. These rules come early, so only the sheet's figure is halved."""
    if strike.defense.kind == DODGE:
        roll.add(-(roll.level // 2), label)


def is_reeling(fighter: Fighter) -> bool:
    return 3 * fighter.hp < fighter.max_hp


class Reeling(Rule):
    id = "core.reeling"
    summary = "Under a third of HP, Move and Dodge are halved, rounding up."
    source = "B419"

    @override
    def defense_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        if is_reeling(strike.target) and strike.target.feels_wounds:
            _halve_dodge(strike, roll, "reeling")

    @override
    def move_modifier(self, fight: Fight, fighter: Fighter, move: i64) -> i64:
        slowed = is_reeling(fighter) and fighter.feels_wounds and not fighter.frenzied
        return (move + 1) // 2 if slowed else move


def roll_to_stay_up(fight: Fight, fighter: Fighter) -> None:
    """Roll against unconsciousness, if the fighter's HP call for it."""
    if fighter.hp <= 0 and fighter.fighting and fighter.feels_wounds:
        roll = fight.check(fighter, purposes.CONSCIOUSNESS, HT)
        roll.add(-(-fighter.hp // fighter.max_hp), "wounds")
        if not fight.throw(roll).succeeded:
            status.put_out(fight, fighter, UNCONSCIOUS)


class Consciousness(Rule):
    id = "core.consciousness"
    summary = (
        "At 0 HP or less, roll HT to stay up on each turn of acting or defending, at -1 per full "
        "multiple of HP below zero."
    )
    source = "B419"

    @override
    def prepare(self, fight: Fight) -> None:
        self.due = fight.claim_mark(name="due", kind=FLAG)
        """It began its turn at 0 HP or less, and has done nothing since."""

    @override
    def turn_started(self, fight: Fight, fighter: Fighter) -> None:
        if fighter.hp <= 0:
            fighter.marks[self.due] = 1
            if not fighter.feels_wounds or not legality.can_choose(fighter):
                return
            if fight.confirm(fighter, "Act, and risk passing out?", True):
                self._exert(fight, fighter)
            else:
                fighter.lost_turns = 1

    @override
    def maneuver_chosen(self, fight: Fight, fighter: Fighter) -> None:
        if fighter.marks[self.due] > 0 and fighter.maneuver is not fight.menu.nothing:
            self._exert(fight, fighter)

    @override
    def defense_rolled(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        if strike.target.marks[self.due] > 0:
            self._exert(fight, strike.target)

    def _exert(self, fight: Fight, fighter: Fighter) -> None:
        fighter.marks[self.due] = 0
        roll_to_stay_up(fight, fighter)


def roll_to_survive(fight: Fight, fighter: Fighter) -> bool:
    """Roll against death, and say whether the fighter still lives."""
    roll = fight.throw(fight.check(fighter, purposes.SURVIVAL, HT))
    if not roll.succeeded:
        lingers = roll.margin >= -2 and fighter.state != MORTALLY_WOUNDED
        status.put_out(fight, fighter, MORTALLY_WOUNDED if lingers else DEAD)
    elif fighter.feels_wounds:
        hardiness = fight.find(Hardiness)
        if hardiness is not None and hardiness.only_just_saves(roll):
            status.put_out(fight, fighter, UNCONSCIOUS)
    return fighter.state != DEAD


def face_death(fight: Fight, fighter: Fighter, amount: i64) -> None:
    """Roll for each multiple of -HP that an injury has just passed."""
    reached = -fighter.hp // fighter.max_hp
    if reached >= 5:
        status.put_out(fight, fighter, DEAD)
        return
    passed = max(0, -(fighter.hp + amount) // fighter.max_hp)
    for _ in range(reached - passed):
        if not roll_to_survive(fight, fighter):
            return


class Death(Rule):
    id = "core.death"
    summary = (
        "At each multiple of -HP roll HT or die (by 1 or 2, mortally wounded); at -5 x HP, dead."
    )
    source = "B419"
    traits = ("Fragile (Unnatural)",)

    @override
    def prepare(self, fight: Fight) -> None:
        self.unnatural = fight.trait_levels("Fragile (Unnatural)")

    @override
    def injured(self, fight: Fight, fighter: Fighter, amount: i64) -> None:
        if fighter.hp > -fighter.max_hp:
            return
        if self.unnatural[fighter.index] > 0:
            status.put_out(fight, fighter, DEAD)
        elif fighter.mortal:
            face_death(fight, fighter, amount)


def is_tired(fighter: Fighter) -> bool:
    return 3 * fighter.fp < fighter.max_fp and fighter.max_fp > 0


def least_untired(fighter: Fighter) -> i64:
    """Return the fewest FP with which a fighter is not tired."""
    return (fighter.max_fp + 2) // 3


def tire(fight: Fight, fighter: Fighter, amount: i64) -> None:
    """Take FP. Each point below zero costs an HP too."""
    if fighter.max_fp == 0 or amount <= 0:
        return
    beyond = amount - max(0, fighter.fp)
    fighter.fp = max(-fighter.max_fp, fighter.fp - amount)
    fight.quiet_seconds = 0
    fight.tell("fatigue", fighter, fighter.fp)
    status.injure(fight, fighter, beyond)
    if fighter.fp == -fighter.max_fp:
        status.put_out(fight, fighter, UNCONSCIOUS)


class Fatigue(Rule):
    id = "core.fatigue"
    summary = (
        "Under a third of FP, Move, Dodge and ST are halved; at 0 roll Will to act; at -FP, out "
        "cold."
    )
    source = "B426"
    phrases = {"fatigue": "{actor} is down to {amount} FP."}

    @override
    def concerns(self, fighter: Fighter) -> bool:
        return fighter.max_fp > 0

    @override
    def wound_effects(self, fight: Fight, wound: Wound) -> None:
        if wound.type == FATIGUE:
            wound.fatigue = wound.injury if wound.victim.max_fp > 0 else 0
            wound.injury = 0

    @override
    def wounded(self, fight: Fight, wound: Wound) -> None:
        tire(fight, wound.victim, wound.fatigue)

    @override
    def defense_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        if is_tired(strike.target):
            _halve_dodge(strike, roll, "tired")

    @override
    def check_modifier(self, fight: Fight, roll: Roll) -> None:
        if roll.attribute == ST and is_tired(roll.fighter):
            roll.add(-(roll.base // 2), "tired")

    @override
    def move_modifier(self, fight: Fight, fighter: Fighter, move: i64) -> i64:
        return (move + 1) // 2 if is_tired(fighter) else move

    @override
    def turn_started(self, fight: Fight, fighter: Fighter) -> None:
        spent = fighter.fp <= 0 < fighter.max_fp and fighter.fighting and not fighter.stunned
        if spent and not fight.throw(fight.check(fighter, _FOR_EXHAUSTION, WILL)).succeeded:
            status.put_out(fight, fighter, UNCONSCIOUS)
