"""Hosing down a piece of ground."""

from typing import Final

from typing_extensions import override

from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import ALL_OUT, POINT, Maneuver, Option
from rollunder.engine.field.path import Path
from rollunder.engine.field.plane import whole
from rollunder.engine.resolve import attack, purposes
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import DX
from rollunder.engine.state.marks import LENGTH
from rollunder.engine.state.spot import Spot

_LEAST_ROF: Final = 5
_MOST_SKILL: Final = 6
_HALF_WIDTH: Final = 1.05
"""A yard, and enough more to take in the next hex."""


def _is_swept(fight: Fight, shooter: Fighter, zone: Spot, spot: Spot) -> bool:
    field = fight.field
    swept = field.is_within(zone, spot, _HALF_WIDTH)
    swept = swept or field.in_line(shooter, zone, spot, _HALF_WIDTH)
    return swept and field.is_clear(shooter, spot)


class _Suppress(Maneuver):
    def __init__(self, rule: "Suppression") -> None:
        super().__init__("suppression-fire", "All-Out Attack (Suppression Fire)", ALL_OUT, POINT)
        self.rule = rule
        self.defends = False
        self.evades = False

    @override
    def points(self, fight: Fight, action: Action) -> list[Spot]:
        fighter, target = action.fighter, action.target
        seen = fight.field.is_clear(fighter, target)
        return [
            target.here()
            if seen
            else fight.field.landing(fighter, fight.field.ahead_of(fighter, 3.0))
        ]

    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        fighter, weapon = action.fighter, action.weapon
        if not weapon.ready or weapon.most_shots < _LEAST_ROF or weapon.bursts or weapon.wide:
            return False
        yards = fight.field.yards_to(fighter, action.subject)
        return 0 < yards <= weapon.farthest and fight.field.is_clear(fighter, action.subject)

    @override
    def in_area(self, fight: Fight, action: Action, spot: Spot) -> bool:
        return _is_swept(fight, action.fighter, action.subject, spot)

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        fighter, weapon, rule = action.fighter, action.weapon, self.rule
        counts = [str(count) for count in range(_LEAST_ROF, weapon.most_shots + 1)]
        shots = _LEAST_ROF + fight.pick(fighter, "Shots?", counts, len(counts) - 1)
        fight.field.face(fighter, action.subject)
        fight.field.mark_spot(fighter, rule.across, rule.down, action.subject)
        fighter.marks[rule.fired] = shots
        fighter.marks[rule.left] = shots
        fighter.shots += shots
        fighter.attacked = True
        if weapon.needs_load:
            weapon.item.loaded -= shots
        fight.marks[rule.fired] = fight.second + 1
        fight.tell("suppresses", fighter, shots, weapon.item.name)


class Suppression(Rule):
    id = "core.suppression-fire"
    summary = (
        "From RoF 5, fire all-out at a zone 2 yards wide. Anyone who moves in it or its line "
        "before the next turn is attacked at random, at no more than 6 plus the rapid-fire bonus."
    )
    source = "B409-410"
    phrases = {
        "suppresses": "{actor} sweeps the ground with {amount} shots from the {what}.",
        "suppressed": "{other} runs into {actor}'s fire.",
    }

    @override
    def prepare(self, fight: Fight) -> None:
        self.shooters = [e for e in fight.fighters if any(w.rof >= _LEAST_ROF for w in e.weapons)]
        self.idle = not self.shooters
        self.maneuver = _Suppress(self)
        self.fired = fight.claim_mark(name="fired")
        """On the fight: the last second in which anyone may still be firing."""
        self.left = fight.claim_mark(name="left")
        """The shots that have yet to hit anybody."""
        self.across = fight.claim_mark(name="across", kind=LENGTH)
        self.down = fight.claim_mark(name="down", kind=LENGTH)

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [self.maneuver]

    def _covers(self, fight: Fight, shooter: Fighter, spot: Spot) -> bool:
        zone = fight.field.marked_spot(shooter, self.across, self.down)
        return _is_swept(fight, shooter, zone, spot)

    @override
    def move_planned(self, fight: Fight, path: Path) -> None:
        if fight.marks[self.fired] < fight.second or not path.chosen:
            return
        mover = path.fighter
        for shooter in self.shooters:
            firing = shooter.maneuver is self.maneuver and shooter.marks[self.left] > 0
            if not firing or shooter is mover or not shooter.fighting or shooter.stunned:
                continue
            for yard in range(1, whole(path.distance) + 1):
                if self._covers(fight, shooter, path.at(float(yard))):
                    if not self._gets_through(fight, shooter, path, float(yard)):
                        return
                    break

    def _gets_through(self, fight: Fight, shooter: Fighter, path: Path, along: float) -> bool:
        mover = path.fighter
        path.put(along)
        place, posture = mover.here(), mover.posture
        self._fire_on(fight, shooter, mover)
        if mover.fighting and not mover.stunned and mover.is_at(place) and mover.posture == posture:
            path.put(0.0)
            return True
        path.halt(along)
        return False

    def _fire_on(self, fight: Fight, shooter: Fighter, victim: Fighter) -> None:
        weapon = shooter.weapon
        strike = Strike(fight, shooter, weapon, victim)
        strike.at_random = True
        strike.shots = shooter.marks[self.fired]
        fight.tell("suppressed", shooter, other=victim)
        roll = attack.attack_roll(fight, strike, fight.listening)
        sight = Roll(shooter, purposes.ATTACK, DX, 0, "", False)
        fight.add_sight(sight, victim)
        roll.add(-sight.level, "no need to see")
        bonus = fight.hooks.burst_bonus.burst_bonus(weapon, strike.shots)
        roll.cap(_MOST_SKILL + bonus, "suppression fire")
        if min(roll.level, roll.ceiling) < 3 or not fight.throw(roll).succeeded:
            return
        hits = fight.hooks.burst_hits.burst_hits(weapon, strike.shots, roll.margin)
        strike.hits = min(hits, shooter.marks[self.left])
        attack.defend(fight, strike)
        shooter.marks[self.left] -= strike.hits
        if strike.hits > 0:
            attack.land(fight, strike)
        evasion = strike.evasion
        if evasion is not None and victim.fighting:
            evasion.perform(fight, strike)
