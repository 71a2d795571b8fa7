"""Losing one's seat."""

from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.wound import Wound
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import DEAD, DX, FLED, HT, KNEELING
from rollunder.packs.core.close_combat.collisions import hit_the_ground
from rollunder.packs.core.mounts.riding import Riding, anyone_rides

_FOR_THE_SEAT: Final = "keeping the saddle"
_FOR_JUMPING_CLEAR: Final = "jumping clear"
_FOR_CONTROL: Final = "controlling the mount"
_SADDLE_YARDS: Final = 2.0


class Unhorsing(Rule):
    id = "core.unhorsing"
    summary = (
        "A rider who is stunned rolls Riding-4, or -4 a yard of knockback, or falls 2 yards. "
        "Riding at -2 jumps clear of a falling mount, and Riding steadies a wounded one."
    )
    source = "B397-398; our ruling"
    needs = ("core.riding",)
    phrases = {
        "unhorsed": "{actor} falls from the saddle.",
        "jumps-clear": "{actor} jumps clear of {other}.",
        "spooked": "{other} shies, and {actor} must spend a turn on it.",
    }

    @override
    def prepare(self, fight: Fight) -> None:
        self.idle = not anyone_rides(fight)

    def _roll(self, fight: Fight, rider: Fighter, purpose: str, penalty: i64, cause: str) -> Roll:
        riding = fight.find(Riding)
        assert riding is not None
        roll = fight.skill_check(rider, purpose, DX, riding.levels[rider.profile], "Riding")
        roll.add(penalty, cause)
        return fight.throw(roll)

    def _part(self, fight: Fight, rider: Fighter) -> None:
        riding = fight.find(Riding)
        assert riding is not None
        riding.part(fight, rider)

    def _throw(self, fight: Fight, rider: Fighter) -> None:
        fight.tell("unhorsed", rider)
        self._part(fight, rider)
        if rider.state != DEAD:
            hit_the_ground(fight, rider, _SADDLE_YARDS)

    def withstands(self, fight: Fight, rider: Fighter, yards: i64) -> bool:
        """Say whether knockback leaves a rider in the saddle. If not, it has fallen."""
        if fight.field.mount_of(rider) is None:
            return False
        if self._roll(fight, rider, _FOR_THE_SEAT, -4 * yards, "knockback").succeeded:
            return True
        self._throw(fight, rider)
        return False

    @override
    def wounded(self, fight: Fight, wound: Wound) -> None:
        steed = wound.victim
        rider = fight.field.rider_of(steed)
        if rider is None or wound.injury == 0 or rider.stunned:
            return
        roll = self._roll(fight, rider, _FOR_CONTROL, -wound.shock, "the mount's shock")
        if roll.fumbled:
            self._throw(fight, rider)
        elif not roll.succeeded:
            rider.lost_turns = max(1, rider.lost_turns)
            fight.tell("spooked", rider, other=steed)

    def _reels_off(self, fight: Fight, rider: Fighter) -> bool:
        """Surprise and fright, which stun the mind, leave a rider in the saddle."""
        if not rider.stunned or rider.stun_attribute != HT or fight.opening:
            return False
        return not self._roll(fight, rider, _FOR_THE_SEAT, -4, "stunned").succeeded

    @override
    def condition_changed(self, fight: Fight, fighter: Fighter) -> None:
        steed, rider = fight.field.mount_of(fighter), fight.field.rider_of(fighter)
        down = not fighter.fighting or fighter.posture >= KNEELING
        if steed is not None:
            if fighter.state == FLED:
                status.put_out(fight, steed, FLED)
            elif down or self._reels_off(fight, fighter):
                self._throw(fight, fighter)
        elif rider is not None and rider.fighting and down:
            if (
                rider.stunned
                or not self._roll(fight, rider, _FOR_JUMPING_CLEAR, -2, "haste").succeeded
            ):
                self._throw(fight, rider)
            else:
                fight.tell("jumps-clear", rider, other=fighter)
                self._part(fight, rider)
