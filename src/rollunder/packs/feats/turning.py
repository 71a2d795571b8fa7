"""Changing course at speed."""

from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.action import in_hand
from rollunder.engine.actions.options import FLEE, WITHDRAW
from rollunder.engine.field import movement
from rollunder.engine.field.heading import Heading
from rollunder.engine.field.path import Path
from rollunder.engine.field.plane import whole
from rollunder.engine.resolve import purposes
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import DX, LYING
from rollunder.packs.feats.bodies import bodies
from rollunder.packs.feats.gait import ran_forward
from rollunder.physique import burden, maneuvers, rolls

_FOR_TURNING: Final = "turning"

_CONFIDENT: Final = 12
"""The least control roll that a tactic risks."""


def _corners(ahead: float) -> i64:
    """Return the 60-degree changes past the first, given the cosine of the whole turn."""
    if ahead > -1e-3:
        return 0
    return 1 if ahead > -0.866 else 2


class Turning(Rule):
    id = "feats.turning"
    summary = (
        "A runner loses speed squared / 10 / Move Modifier yards of Move for each 60 degrees of "
        "turn past the first; a control roll at -2 or worse cuts that."
    )
    source = "GULLIVER Book 4, Turning"
    phrases = {"wide-turn": "{actor} loses {amount} yd in the turn."}

    @override
    def prepare(self, fight: Fight) -> None:
        self.radii: list[float] = []
        """By profile: the turning radius at a yard a second. It grows with speed squared."""
        self.lengths: list[float] = []
        self.legs: list[i64] = []
        for body in bodies(fight):
            slowest = body.tables.levels[-2].move
            self.radii.append(maneuvers.radius_at(1, burden.on_land(body).level.move or slowest))
            self.lengths.append(body.height)
            self.legs.append(rolls.leg_bonus(body.legs))
        self.penalties: list[i64] = [0, *[penalty for penalty, _ in maneuvers.TIGHTER]]
        self.cuts: list[float] = [1.0, *[cut for _, cut in maneuvers.TIGHTER]]
        self.labels = ["Turn wide", *[f"Tighter, at {each}" for each, _ in maneuvers.TIGHTER]]
        self.speed = fight.claim_mark(name="speed")
        self.lost = fight.claim_mark(name="lost")
        self.heading = Heading(fight)

    @override
    def concerns(self, fighter: Fighter) -> bool:
        return fighter.move > 1

    @override
    def turn_started(self, fight: Fight, fighter: Fighter) -> None:
        fighter.marks[self.speed] = 0
        if fighter.moved > 1 and ran_forward(fighter) and fighter.maneuver.role != FLEE:
            fighter.marks[self.speed] = fighter.moved
            self.heading.keep(fighter)

    def loss(self, fighter: Fighter, corners: i64, way: i64) -> i64:
        speed = float(fighter.marks[self.speed])
        radius = self.radii[fighter.profile] * speed * speed * self.cuts[way]
        return whole(float(corners) * max(radius, self.lengths[fighter.profile]))

    @override
    def weapon_chosen(self, fight: Fight, fighter: Fighter) -> None:
        """Price the turn toward the target, before the fighter chooses how far to go."""
        if fighter.marks[self.speed] == 0:
            return
        corners = _corners(self.heading.cosine(fighter))
        if corners == 0:
            return
        step = movement.step_allowance(fight, fighter)
        if step == 0 or fighter.marks[self.speed] <= step:
            return  # A walker pivots in place.
        lost = self.loss(fighter, corners, 0)
        if not movement.can_reach(fight, in_hand(fighter, fighter.maneuver), step, step):
            lost = self._steer(fight, fighter, corners)
            fight.tell("wide-turn", fighter, lost)
        fighter.marks[self.lost] = lost

    def _steer(self, fight: Fight, fighter: Fighter, corners: i64) -> i64:
        """Offer each control roll that would save ground, and return the yards lost."""
        roll = fight.check(fighter, _FOR_TURNING, DX)
        roll.add(self.legs[fighter.profile], "legs")
        ways: list[i64] = [0]
        advised: i64 = 0
        for way in range(1, len(self.cuts)):
            level = roll.level + self.penalties[way]
            saves = self.loss(fighter, corners, way) < self.loss(fighter, corners, ways[-1])
            if level >= 3 and saves:
                if level >= _CONFIDENT:
                    advised = len(ways)
                ways.append(way)
        chosen: i64 = 0
        if len(ways) > 1:
            chosen = ways[fight.pick(fighter, "Turn?", [self.labels[n] for n in ways], advised)]
        if chosen > 0:
            roll.add(self.penalties[chosen], "tight turn")
            if not fight.throw(roll).succeeded:
                chosen = 0
                if not fight.throw(fight.check(fighter, purposes.BALANCE, DX)).succeeded:
                    status.fall(fight, fighter)
        return self.loss(fighter, corners, chosen)

    @override
    def move_planned(self, fight: Fight, path: Path) -> None:
        """Price a corner that a runner takes on the way, as the turn to its target is priced."""
        fighter = path.fighter
        if path.route is None or not path.chosen or fighter.marks[self.lost] > 0:
            return
        if fighter.marks[self.speed] <= movement.step_allowance(fight, fighter):
            return
        for yard in range(2, whole(path.distance) + 1):
            corners = _corners(self.heading.cosine_along(path, float(yard - 2), float(yard)))
            if corners > 0:
                lost = self._steer(fight, fighter, corners)
                fighter.marks[self.lost] = lost
                fight.tell("wide-turn", fighter, lost)
                spare = movement.move_allowance(fight, fighter) - path.cost
                path.distance = max(float(yard - 1), path.distance + float(min(0, spare)))
                if fighter.posture == LYING:
                    path.distance = float(yard - 1)
                return

    @override
    def move_modifier(self, fight: Fight, fighter: Fighter, move: i64) -> i64:
        lost = fighter.marks[self.lost]
        if lost == 0 or move == 0 or fighter.maneuver.role in (WITHDRAW, FLEE):
            return move  # What lies behind it is no turn to run from.
        return max(1, move - lost)

    @override
    def turn_ended(self, fight: Fight, fighter: Fighter) -> None:
        fighter.marks[self.lost] = 0
