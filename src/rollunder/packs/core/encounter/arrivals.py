"""Members who join a fight under way."""

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions import turns
from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import FOE, NOTHING, READY, RISE, Maneuver
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.marks import FLAG


class Arrivals(Rule):
    id = "core.arrivals"
    summary = (
        "A member with `arrives` joins as that second begins. Until then its side is not beaten."
    )
    source = "Our ruling"
    reads = ("arrives",)
    phrases = {"arrives": "{actor} joins the fight."}

    @override
    def prepare(self, fight: Fight) -> None:
        self.late = [each for each in fight.fighters if each.member.arrives > 0]
        self.idle = not self.late
        self.awaited: i64 = 0
        if self.late:
            self.awaited = fight.claim_mark("awaited", name="awaited", kind=FLAG)

    @override
    def lined_up(self, fight: Fight) -> None:
        for fighter in self.late:
            status.hold_back(fight, fighter)
            fighter.marks[self.awaited] = 1

    @override
    def keeps_in(self, fight: Fight, side: i64) -> bool:
        for fighter in self.late:
            if fighter.side == side and fighter.awaited:
                return True
        return False

    @override
    def round_started(self, fight: Fight) -> None:
        due: list[Fighter] = []
        for fighter in self.late:
            if fighter.awaited:
                fight.quiet_seconds = 0
                if fighter.member.arrives <= fight.second:
                    status.bring_back(fight, fighter)
                    fight.field.put(fighter, fight.field.nearest_free(fighter, fighter.start))
                    fight.tell("arrives", fighter)
                    due.append(fighter)
            fighter.marks[self.awaited] = 1 if fighter.awaited else 0
        for fighter in due:
            turns.enter(fight, fighter)

    @override
    def hides(self, fight: Fight, viewer: Fighter, seen: Fighter) -> bool:
        return seen.awaited

    @override
    def bars_maneuver(self, fight: Fight, action: Action, maneuver: Maneuver) -> bool:
        """With no foe there, a fighter can get up, ready a weapon, or go somewhere."""
        if fight.sides_left > 1 or maneuver.subject != FOE:
            return False
        return maneuver.role not in (NOTHING, READY, RISE)
