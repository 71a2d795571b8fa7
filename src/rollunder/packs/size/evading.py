"""Getting past a foe: round it, over it or between its legs."""

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.field import movement
from rollunder.engine.field.path import Path
from rollunder.engine.field.plane import whole
from rollunder.engine.resolve import injury
from rollunder.engine.resolve.wound import Wound
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import CROUCHING
from rollunder.engine.state.marks import FIGHTER
from rollunder.packs.core.close_combat.evading import Passage
from rollunder.packs.size.frame import TINY, frames_of, spread
from rollunder.packs.size.ride import Ride
from rollunder.packs.size.trample import trample_weapon


def underfoot(fight: Fight, path: Path, largest: i64) -> list[tuple[float, Fighter]]:
    """Return the foes up to an SM whom a move passes over, each after how many yards, in order."""
    found: list[tuple[float, int]] = []
    for foe in fight.foes[path.fighter.side]:
        if foe.sm <= largest and foe.fighting and foe.z == path.fighter.z:
            yards = fight.field.runs_over(path, foe)
            if yards < path.distance:
                found.append((yards, foe.index))
    return [(yards, fight.fighters[index]) for yards, index in sorted(found)]


class SteppingOver(Passage):
    id = "size.stepping-over"
    summary = "Foes 3 SM smaller need no roll to pass: each yard that holds any costs 1 more Move."
    source = "Combat Writ Large, p. 6"

    @override
    def prepare(self, fight: Fight) -> None:
        self.frames = frames_of(fight)
        self.least: i64 = min(int(each.sm) for each in fight.profiles)
        self.idle = spread(fight) < TINY
        for fighter in [] if self.idle else fight.fighters:
            fight.field.steps_over[fighter.index] = self.largest(fighter)

    def largest(self, fighter: Fighter) -> i64:
        """Return the largest SM that a fighter steps over."""
        return fighter.sm + self.frames[fighter.profile].legs - TINY

    @override
    def is_free(self, evader: Fighter, blocker: Fighter) -> bool:
        return blocker.sm <= self.largest(evader)

    @override
    def move_planned(self, fight: Fight, path: Path) -> None:
        mover = path.fighter
        if not path.chosen or self.largest(mover) < self.least:
            return
        if path.route is not None and not path.route.tramples:
            return  # It has paid for each hex that holds one.
        points = float(movement.move_allowance(fight, mover) - mover.moved)
        paid: i64 = -1
        for yards, _ in underfoot(fight, path, self.largest(mover)):
            if yards < path.distance and whole(yards) != paid:
                paid = whole(yards)
                points -= 1.0
                path.distance = min(path.distance, max(points, yards, 1.0))


class BeingEvaded(Passage):
    id = "size.being-evaded"
    summary = (
        "From 3 SM smaller, evading adds the difference between a foe's legs, and subtracts it "
        "to vault a foe with no gap beneath."
    )
    source = "Combat Writ Large, p. 7"
    needs = ("core.evading",)

    @override
    def prepare(self, fight: Fight) -> None:
        self.frames = frames_of(fight)

    @override
    def modifier(self, evader: Fighter, blocker: Fighter) -> i64:
        """Return a bonus for going under, a penalty for going over, or 0 for going round."""
        frame, apart = self.frames[blocker.profile], blocker.sm - evader.sm
        if frame.legless or blocker.posture > CROUCHING:
            return -apart if apart >= TINY else 0
        return apart + frame.legs if apart + frame.legs >= TINY else 0


class TransitTime(Passage):
    id = "size.transit-time"
    summary = (
        "An evader who runs out of Move ends on top of a huge foe, or beneath it, to be trampled "
        "if it drops."
    )
    source = "Combat Writ Large, p. 7"
    needs = ("size.being-evaded", "size.ride")
    phrases = {
        "beneath": "{actor} ends the turn beneath {other}.",
        "comes-down": "{actor} comes down on {other}.",
    }

    @override
    def prepare(self, fight: Fight) -> None:
        self.under = fight.claim_mark(name="under", kind=FIGHTER)
        """The foe overhead."""
        self.idle = spread(fight) < TINY

    @override
    def strand(self, fight: Fight, evader: Fighter, blocker: Fighter, vaulted: bool) -> None:
        ride = fight.find(Ride)
        if not vaulted:
            evader.mark_fighter(self.under, blocker)
            fight.tell("beneath", evader, other=blocker)
        elif ride is not None and blocker.marks[ride.aboard] + evader.marks[ride.riders] == 0:
            ride.board(fight, evader, blocker, max(1, ride.frames[blocker.profile].inches // 72))

    @override
    def condition_changed(self, fight: Fight, fighter: Fighter) -> None:
        if fighter.fighting and fighter.posture <= CROUCHING:
            return
        for foe in fight.foes[fighter.side]:
            if foe.has_marked(self.under, fighter):
                foe.marks[self.under] = 0
                if foe.fighting and foe.z == fighter.z and fight.field.gap(fighter, foe) <= 0.0:
                    fight.tell("comes-down", fighter, other=foe)
                    wound = Wound(
                        foe, foe.torso, trample_weapon(fighter.character, "Trample"), None
                    )
                    wound.area = True
                    injury.deal(fight, wound)
