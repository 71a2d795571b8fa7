"""Riding on past a foe, and riding off, to turn and charge again."""

from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions import legality
from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import WITHDRAW, Maneuver, Option
from rollunder.engine.field import movement
from rollunder.engine.field.path import Path
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.weapon import Weapon
from rollunder.engine.worth.appraisal import lunge
from rollunder.packs.core.maneuvers.moves import walk_to
from rollunder.packs.core.maneuvers.sprint import sprint_yards
from rollunder.packs.core.mounts.cavalry import is_lance
from rollunder.packs.core.mounts.riding import Riding, anyone_rides

_MOST_SECONDS: Final = 5
"""For which a bot rides off, before it turns with whatever room it has."""


class _RideOff(Maneuver):
    def __init__(self, fight: Fight, riding: Riding) -> None:
        super().__init__("move-ride-off", "Move (ride off)", WITHDRAW)
        self.riding = riding
        self.speed = fight.claim_mark(name="speed")
        self.seconds = fight.claim_mark(name="seconds")

    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        rider = action.fighter
        return fight.field.mount_of(rider) is not None and movement.move_allowance(fight, rider) > 0

    def way(self, fight: Fight, rider: Fighter) -> Path:
        most = self.riding.next_speed(fight, rider, rider.marks[self.speed])
        return fight.field.escape_from(rider, fight.nearest_foe(rider), most)

    @override
    def path(self, fight: Fight, action: Action) -> Path | None:
        return self.way(fight, action.fighter)

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        rider = action.fighter
        path = self.way(fight, rider)
        self.riding.spur(rider)
        movement.take(fight, path)
        if path.distance > 0.0:
            path.face_along()
        rider.marks[self.speed] = rider.moved
        rider.marks[self.seconds] += 1


class Wheeling(Rule):
    id = "core.riding-off"
    summary = (
        "A rider may turn its back and gallop off. A lancer's bot does so to charge again, if it "
        "can outrun its foe and leaves no friend on foot."
    )
    source = "B396; our ruling"
    needs = ("core.riding",)

    @override
    def prepare(self, fight: Fight) -> None:
        riding = fight.find(Riding)
        rides = anyone_rides(fight)
        self.maneuver = _RideOff(fight, riding) if rides and riding is not None else None
        self.idle = self.maneuver is None

    @override
    def concerns(self, fighter: Fighter) -> bool:
        return fighter.mount is not None

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [] if self.maneuver is None else [self.maneuver]

    @override
    def maneuver_chosen(self, fight: Fight, fighter: Fighter) -> None:
        own = self.maneuver
        if own is not None and fighter.maneuver is not own:
            fighter.marks[own.speed] = fighter.marks[own.seconds] = 0

    @override
    def orders(self, fight: Fight, start: Action) -> Action | None:
        rider, own, field = start.fighter, self.maneuver, fight.field
        steed, foe = field.mount_of(rider), fight.nearest_foe(rider)
        lance = next((each for each in rider.weapons if is_lance(each) and each.ready), None)
        if own is None or steed is None or lance is None or not field.knows(rider, foe):
            return None
        if foe.weapon.ranged or field.mount_of(foe) is not None:
            return None
        if not _is_free(fight, rider):
            return _reined_in(fight, start, lance)
        walk, seconds = movement.move_allowance(fight, steed), rider.marks[own.seconds]
        # A second to gather speed, in which the foe comes on too, and then the charge.
        room: i64 = lance.farthest + (2 * walk + foe.move if seconds > 0 else 0)
        if walk < foe.move or seconds >= _MOST_SECONDS or field.yards(rider, foe) > room:
            return _reined_in(fight, start, lance)
        if own.riding.speed(rider) > 0 and field.yards(rider, foe) >= lance.nearest:
            return None
        if not legality.may_perform(fight, start, own) or own.way(fight, rider).cost < walk - 1:
            return None
        return start.doing(own)


def _reined_in(fight: Fight, start: Action, lance: Weapon) -> Action | None:
    """Return a shorter ride, if a full one would let the foe run in under the lance."""
    rider, foe, field = start.fighter, start.target, fight.field
    if foe.moved == 0 or start.weapon is not lance or fight.keeps_place(rider):
        return None
    apart, most = field.yards(rider, foe), movement.move_allowance(fight, rider)
    yards = apart - lance.nearest - sprint_yards(foe.move)
    if apart - most <= lance.farthest or not 0 < yards < most or not field.is_clear(rider, foe):
        return None
    return walk_to(fight, start, field.beyond(rider, foe, float(yards)))


class RideBy(Rule):
    id = "core.ride-by"
    summary = (
        "A rider who strikes on the move may ride on past its foe, with the Move that is left. A "
        "bot does if that takes it clear, and it leaves no friend on foot."
    )
    source = "B396-397; our ruling"
    needs = ("core.riding",)

    @override
    def prepare(self, fight: Fight) -> None:
        self.idle = not anyone_rides(fight)
        self.ride: i64 = -1 if self.idle else fight.claim_mark(name="ride")
        """The yards that its mount could cover, as its turn began."""

    @override
    def concerns(self, fighter: Fighter) -> bool:
        return fighter.mount is not None

    @override
    def maneuver_chosen(self, fight: Fight, fighter: Fighter) -> None:
        fighter.marks[self.ride] = movement.move_allowance(fight, fighter)

    @override
    def turn_ended(self, fight: Fight, fighter: Fighter) -> None:
        field, foe = fight.field, fighter.target
        struck = fighter.attacked and not fighter.weapon.ranged and fighter.moved > 1
        if not struck or fighter.stunned or field.mount_of(fighter) is None:
            return
        left = fighter.marks[self.ride] - fighter.moved
        if fight.sides_left <= 1 or left <= 0 or movement.move_allowance(fight, fighter) == 0:
            return
        path = field.toward(fighter, foe, float(left))
        beyond = field.yards_along(path, path.distance, foe)
        if path.distance <= field.distance(fighter, foe) or beyond == 0:
            return
        # Its back will be turned, so it must end beyond a lunge.
        clear = beyond > lunge(foe, foe.move) + foe.weapon.farthest and not foe.weapon.ranged
        wise = clear and foe.fighting and field.mount_of(foe) is None and _is_free(fight, fighter)
        if fight.confirm(fighter, "Ride on past?", wise):
            movement.take(fight, path).face_along()


def _is_free(fight: Fight, rider: Fighter) -> bool:
    """Say whether a rider has no place to keep, and no friend on foot to leave behind."""
    field = fight.field
    if fight.keeps_place(rider) or fight.encounter.sides[rider.side].goal == "escape":
        return False
    friends = [each for each in fight.fighters if each.side == rider.side and each.fighting]
    return all(field.is_paired(each) for each in friends)
