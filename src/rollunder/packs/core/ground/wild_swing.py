"""Blows at a foe who is not in front, and blows from one who has run round."""

from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import ALL_OUT, ATTACK, CHARGE, OTHER, Maneuver, Option
from rollunder.engine.field import movement
from rollunder.engine.field.hexes import HexField
from rollunder.engine.field.path import Path
from rollunder.engine.field.plane import whole
from rollunder.engine.resolve import purposes
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import BEHIND, DX, FRONT, RIGHT
from rollunder.engine.state.marks import FIGHTER
from rollunder.engine.state.part import Part
from rollunder.packs.core.ground.footwork import HexRule
from rollunder.packs.core.maneuvers.attacks import blows

_WILD: Final = -5
_ON_THE_MOVE: Final = -4
_LABEL: Final = "Wild Swing"


class _WithoutTurning(Maneuver):
    def __init__(self, field: HexField) -> None:
        super().__init__("attack-wild-swing", "Attack (Wild Swing)", OTHER)
        self.field = field

    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        fighter, weapon = action.fighter, action.weapon
        way = fighter.marks[self.field.set_out] - 1
        if way < 0 or weapon.ranged or not weapon.ready or not weapon.harms:
            return False
        aside = self.field.arc_facing(way, fighter, action.target) != FRONT
        apart = self.field.yards(fighter, action.target) > 0
        return aside and apart and movement.can_reach(fight, action, 0, 0)

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        fighter = action.fighter
        self.field.face_way(fighter, fighter.marks[self.field.set_out] - 1)
        fighter.marks[self.field.rooted] = 1
        blows(fight, fighter, fighter.attacks)


class WildSwing(HexRule):
    id = "core.wild-swing"
    summary = (
        "A blow at a foe to the side or back is at -5, or the darkness if that is worse, and at "
        "most 9, and lands at random. One who has moved or gone all-out cannot turn between blows."
    )
    source = "B388"
    needs = ("core.turning",)

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [_WithoutTurning(self.field)]

    def _is_wild(self, fight: Fight, strike: Strike) -> bool:
        attacker, target = strike.attacker, strike.target
        if strike.weapon.ranged or strike.yards == 0 or self.field.arc(attacker, target) == FRONT:
            return False
        # A blow that is only being weighed would be made from somewhere else.
        return not fight.unplayed and self.field.yards(attacker, target) == strike.yards

    @override
    def bars_part(self, fight: Fight, strike: Strike, part: Part) -> bool:
        return part is not strike.target.torso and self._is_wild(fight, strike)

    @override
    def melee_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        if self._is_wild(fight, strike):
            sight = Roll(strike.attacker, purposes.ATTACK, DX, 0, "", False)
            fight.add_sight(sight, strike.target)
            already = sight.level + (_ON_THE_MOVE if strike.maneuver.role == CHARGE else 0)
            roll.add(min(0, _WILD - already), _LABEL)
            roll.cap(9, "capped at 9")

    @override
    def attack_declared(self, fight: Fight, strike: Strike) -> None:
        attacker, role = strike.attacker, strike.maneuver.role
        if strike.weapon.harms and self._is_wild(fight, strike):
            strike.at_random = True
        if role in (ALL_OUT, CHARGE) or (role == ATTACK and attacker.moved > 0):
            attacker.marks[self.field.rooted] = 1


class Runaround(HexRule):
    id = "core.runaround"
    summary = "One who starts in front of a foe, and runs round to its back, counts as at its side."
    source = "B391"
    phrases = {"seen-coming": "{actor} saw {other} run round, and defends as from the side."}

    @override
    def lay_out(self, fight: Fight) -> None:
        self.rounded = fight.claim_mark(name="rounded", kind=FIGHTER)
        self.side = fight.claim_mark(name="side")
        """The foe that it has run round this turn, and the side by which it went."""

    @override
    def moved(self, fight: Fight, path: Path) -> None:
        mover, field = path.fighter, self.field
        foe = mover.target
        if not path.chosen or path.distance < 2.0 or field.arc(foe, mover) != BEHIND:
            return
        start = path.at(0.0)
        if field.arc(foe, start) == FRONT and field.is_clear(foe, start):
            side: i64 = RIGHT
            for yard in range(1, whole(path.distance)):
                arc = field.arc(foe, path.at(float(yard)))
                if arc not in (FRONT, BEHIND):
                    side = arc
            mover.mark_fighter(self.rounded, foe)
            mover.marks[self.side] = side

    @override
    def attack_declared(self, fight: Fight, strike: Strike) -> None:
        attacker = strike.attacker
        if strike.arc == BEHIND and attacker.has_marked(self.rounded, strike.target):
            strike.arc = attacker.marks[self.side]
            fight.tell("seen-coming", strike.target, other=attacker)

    @override
    def turn_ended(self, fight: Fight, fighter: Fighter) -> None:
        fighter.marks[self.rounded] = 0
