"""How a fighter meets danger: forewarned, frozen or afraid."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions import legality
from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import ALL_OUT, APPROACH, CHARGE, FLEE, Maneuver
from rollunder.engine.resolve import purposes
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.wound import Wound
from rollunder.engine.rules.rule import TraitRule
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import HT, IQ, PER, WILL

_FOR_SENSING: Final = "sensing danger"
_FOR_FREEZING: Final = "not freezing"
_USUAL_CONTROL: Final = 12
_HANGS_BACK: Final = 1
_STEELED: Final = 2
_BROKEN: Final = 3


class DangerSense(TraitRule):
    id = "core.danger-sense"
    summary = "With Danger Sense, a Perception roll keeps one from being surprised with one's side."
    source = "B47"
    traits = ("Danger Sense",)
    phrases = {"forewarned": "{actor} senses the danger in time."}

    def forewarns(self, fight: Fight, fighter: Fighter) -> bool:
        if self.levels[fighter.index] == 0:
            return False
        sensed = fight.throw(fight.check(fighter, _FOR_SENSING, PER)).succeeded
        if sensed:
            fight.tell("forewarned", fighter)
        return sensed


class CombatParalysis(TraitRule):
    id = "core.combat-paralysis"
    summary = (
        "Combat Paralysis: roll HT, 13 at best, as a fight begins, or be stunned until an HT roll "
        "at +1 a second. Fright Checks are at -2."
    )
    source = "B127"
    traits = ("Combat Paralysis",)
    needs = ("core.stun",)

    @override
    def prepare(self, fight: Fight) -> None:
        super().prepare(fight)
        self.frozen: i64 = 0 if self.idle else fight.claim_mark(name="frozen")
        """The turns for which it has been frozen, counting the next."""

    @override
    def concerns(self, fighter: Fighter) -> bool:
        return self.levels[fighter.index] > 0

    @override
    def entered(self, fight: Fight, fighter: Fighter) -> None:
        if self.concerns(fighter):
            roll = fight.check(fighter, _FOR_FREEZING, HT)
            roll.cap(13, "Combat Paralysis")
            if not fight.throw(roll).succeeded:
                fighter.marks[self.frozen] = 1
                status.stun(fight, fighter, HT)

    @override
    def turn_ended(self, fight: Fight, fighter: Fighter) -> None:
        frozen = fighter.marks[self.frozen]
        fighter.marks[self.frozen] = frozen + 1 if frozen > 0 and fighter.stunned else 0

    @override
    def check_modifier(self, fight: Fight, roll: Roll) -> None:
        if roll.purpose == purposes.FRIGHT:
            roll.add(-2, "Combat Paralysis")
        elif roll.purpose == purposes.RECOVERY_FROM_STUN:
            roll.add(roll.fighter.marks[self.frozen], "time to think")


class Cowardice(TraitRule):
    id = "core.cowardice"
    summary = (
        "A coward rolls for self-control before closing with a foe, and when wounded, at -5 under "
        "a third of its HP. It hangs back, or runs. Fright Checks are at -1 to -4."
    )
    source = "B129; our ruling"
    traits = ("Cowardice",)
    phrases = {
        "hangs-back": "{actor} hangs back.",
        "has-had-enough": "{actor} has had enough, and looks for a way out.",
    }

    @override
    def prepare(self, fight: Fight) -> None:
        super().prepare(fight)
        self.control = vec[i64]([each if each > 2 else _USUAL_CONTROL for each in self.levels])
        self.mood: i64 = 0 if self.idle else fight.claim_mark(name="mood")

    @override
    def concerns(self, fighter: Fighter) -> bool:
        return self.levels[fighter.index] > 0 and fighter.member.morale != "fearless"

    def _masters_it(self, fight: Fight, fighter: Fighter) -> bool:
        level = self.control[fighter.index]
        roll = Roll(fighter, purposes.SELF_CONTROL, WILL, level, "Cowardice", fight.listening)
        roll.add(-5 if 3 * fighter.hp < fighter.max_hp else 0, "danger of death")
        return fight.throw(roll).succeeded

    @override
    def weapon_chosen(self, fight: Fight, fighter: Fighter) -> None:
        foe, weapon, field = fighter.target, fighter.weapon, fight.field
        if fighter.marks[self.mood] >= _STEELED or weapon.ranged or fight.unplayed:
            return
        if field.knows(fighter, foe) and field.yards(fighter, foe) > weapon.farthest + 1:
            steeled = self._masters_it(fight, fighter)
            fighter.marks[self.mood] = _STEELED if steeled else _HANGS_BACK
            if not steeled:
                fight.tell("hangs-back", fighter)

    @override
    def turn_started(self, fight: Fight, fighter: Fighter) -> None:
        if fighter.marks[self.mood] == _HANGS_BACK:
            fighter.marks[self.mood] = 0

    @override
    def wounded(self, fight: Fight, wound: Wound) -> None:
        victim = wound.victim
        hurt = wound.injury > 0 and victim.fighting and not victim.frenzied and not fight.unplayed
        tested = hurt and self.concerns(victim) and victim.marks[self.mood] != _BROKEN
        if tested and not self._masters_it(fight, victim):
            victim.marks[self.mood] = _BROKEN
            fight.tell("has-had-enough", victim)

    @override
    def bars_maneuver(self, fight: Fight, action: Action, maneuver: Maneuver) -> bool:
        afraid = action.fighter.marks[self.mood] in (_HANGS_BACK, _BROKEN)
        bold = maneuver.role in (APPROACH, CHARGE, ALL_OUT)
        return afraid and bold and not action.fighter.frenzied

    @override
    def orders(self, fight: Fight, start: Action) -> Action | None:
        if start.fighter.marks[self.mood] != _BROKEN:
            return None
        return legality.last_open(fight, start, FLEE)

    @override
    def check_modifier(self, fight: Fight, roll: Roll) -> None:
        if roll.purpose == purposes.FRIGHT:
            roll.add(min(-1, self.control[roll.fighter.index] // 3 - 6), "Cowardice")


class MindShield(TraitRule):
    id = "core.mind-shield"
    summary = "Mind Shield adds its level to Will or IQ to resist a spell or a power."
    source = "B70"
    traits = ("Mind Shield",)

    @override
    def concerns(self, fighter: Fighter) -> bool:
        return self.levels[fighter.index] > 0

    @override
    def check_modifier(self, fight: Fight, roll: Roll) -> None:
        if roll.attribute in (WILL, IQ) and roll.purpose.startswith("resist"):
            roll.add(self.levels[roll.fighter.index], "Mind Shield")
