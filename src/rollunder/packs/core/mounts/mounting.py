"""Getting back into the saddle."""

from typing import Final

from typing_extensions import override

from rollunder.engine.actions import legality
from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import ONESELF, OTHER, Maneuver, Option
from rollunder.engine.field import movement
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import DX, STANDING
from rollunder.engine.state.marks import FLAG
from rollunder.packs.core.mounts.riding import Riding, anyone_rides

_FOR_LEAPING: Final = "leaping into the saddle"
_GOOD_SEAT: Final = 10
"""The Riding under which a bot is as well off on foot."""


class _Mount(Maneuver):
    """Climbing up takes two of these in a row, and a leap takes one."""

    def __init__(self, rule: "Mounting", riding: Riding, leaps: bool) -> None:
        key, label = ("mount-leap", "Mount (leap)") if leaps else ("mount", "Mount")
        super().__init__(key, label, OTHER, ONESELF)
        self.rule = rule
        self.riding = riding
        self.leaps = leaps

    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        rider, field = action.fighter, fight.field
        steed = self.riding.waits_for(fight, rider)
        if steed is None or rider.posture != STANDING or rider.holders or rider.holding is not None:
            return False
        near = field.yards(rider, steed) <= 1 + movement.step_allowance(fight, rider)
        return near and field.is_clear(rider, steed) and movement.move_allowance(fight, rider) > 0

    def _lands(self, fight: Fight, rider: Fighter) -> bool:
        skills = [(rider.character.skill(name), name) for name in ("Acrobatics", "Jumping")]
        level, name = max([*skills, (int(self.riding.levels[rider.profile]), "Riding")])
        roll = fight.skill_check(rider, _FOR_LEAPING, DX, level, name)
        roll.add(-3, "a leap")
        return fight.throw(roll).succeeded

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        rider, climbing = action.fighter, self.rule.climbing
        steed = self.riding.waits_for(fight, rider)
        if steed is None:
            return
        if self.leaps and not self._lands(fight, rider):
            status.fall(fight, rider)
        elif self.leaps or rider.marks[climbing] > 0:
            rider.marks[climbing] = 0
            self.riding.seat(fight, rider, steed)
            fight.tell("mounts", rider, other=steed)
        else:
            rider.marks[climbing] = 1
            fight.tell("climbs-up", rider, other=steed)


class Mounting(Rule):
    id = "core.mounting"
    summary = (
        "Getting back on one's mount takes two turns. A leap takes one, and a roll of Riding, "
        "Acrobatics or Jumping at -3, or one falls."
    )
    source = "B396"
    needs = ("core.riding",)
    phrases = {"climbs-up": "{actor} begins to mount {other}.", "mounts": "{actor} mounts {other}."}

    @override
    def prepare(self, fight: Fight) -> None:
        riding = fight.find(Riding)
        self.idle = riding is None or not anyone_rides(fight)
        if riding is not None and not self.idle:
            self.climbing = fight.claim_mark(name="climbing", kind=FLAG)
            self.climb, self.leap = _Mount(self, riding, False), _Mount(self, riding, True)

    @override
    def concerns(self, fighter: Fighter) -> bool:
        return fighter.mount is not None

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [self.climb, self.leap]

    @override
    def maneuver_chosen(self, fight: Fight, fighter: Fighter) -> None:
        if fighter.maneuver is not self.climb:
            fighter.marks[self.climbing] = 0

    @override
    def orders(self, fight: Fight, start: Action) -> Action | None:
        """A bot mounts again if it rides well, and no foe is near enough to catch it at it."""
        rider = start.fighter
        action = start.doing(self.climb).on(rider)
        if not legality.may_perform(fight, action, self.climb):
            return None
        if rider.marks[self.climbing] > 0:
            return action
        foe = fight.nearest_foe(rider)
        safe = fight.field.yards(rider, foe) > foe.move + (
            1 if foe.weapon.ranged else foe.weapon.farthest
        )
        return action if safe and self.climb.riding.levels[rider.profile] >= _GOOD_SEAT else None
