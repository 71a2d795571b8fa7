"""What being held forbids."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import (
    ALL_OUT,
    APPROACH,
    ATTACK,
    CHARGE,
    ESCAPE,
    FLEE,
    POINT,
    READY,
    TAKEDOWN,
    WITHDRAW,
    Defense,
    Maneuver,
)
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import ARM, BLOCK, DODGE, DX, FOOT, HAND, IN_HAND, LEG, NECK
from rollunder.engine.state.part import Part
from rollunder.engine.state.weapon import Weapon
from rollunder.packs.core.close_combat.grapple import PIN, FollowUp, grapple_of

_FOR_READYING: Final = "readying while held"

# What the holds on a fighter have of it. They are joined with |.
HELD: Final = 1
ROOTED: Final = 2
"""It cannot move."""
TRUNK: Final = 4
HEAD: Final = 8
MAIN_ARM: Final = 16
OFF_ARM: Final = 32
LEGS: Final = 64
PINNED: Final = 128

_WHOLE: Final = TRUNK | HEAD


def _grip_on(victim: Fighter, part: Part) -> i64:
    if part.kind in (ARM, HAND):
        return OFF_ARM if part.left or not victim.main_hand else MAIN_ARM
    if part.kind in (LEG, FOOT):
        return LEGS
    if part.limb:
        return HELD
    return HEAD if part.head or part.kind == NECK else TRUNK


def _has_hold_of(grips: i64, weapon: Weapon) -> bool:
    """Say whether a hold is on the part that a weapon needs."""
    if weapon.bite:
        return grips & HEAD != 0
    if weapon.kick:
        return grips & LEGS != 0
    if weapon.hands == 0:
        return (weapon.punch or weapon.grapple) and grips & MAIN_ARM != 0 and grips & OFF_ARM != 0
    if weapon.hands == 2:
        return grips & (MAIN_ARM | OFF_ARM) != 0
    return grips & (OFF_ARM if weapon.item.off_hand or weapon.item.attached else MAIN_ARM) != 0


class Grappled(Rule):
    id = "core.grappled"
    summary = (
        "The grappled have -4 DX, cannot use a held limb or shoot, and cannot move without twice "
        "the holder's ST; they can only attack up close, Ready or struggle."
    )
    source = "B370-371"
    needs = ("core.grapple",)

    @override
    def prepare(self, fight: Fight) -> None:
        self.grapple = grapple_of(fight)
        self.strengths = vec[i64](
            [each.st + each.character.trait("Lifting ST") for each in fight.fighters]
        )
        self.shrugs_off: bool = False
        """A hold by one with under half the ST does nothing. Another rule may set this."""

    def walks_off(self, victim: Fighter, holder: Fighter) -> bool:
        return self.strengths[victim.index] >= 2 * self.strengths[holder.index]

    def too_long(self, weapon: Weapon) -> bool:
        """Say whether a weapon is of no use inside any hold."""
        return weapon.ranged or weapon.nearest > 0

    def grips(self, fight: Fight, victim: Fighter) -> i64:
        if victim.holders == 0:
            return 0
        return self._grips_on_held(fight, victim)

    def _grips_on_held(self, fight: Fight, victim: Fighter) -> i64:
        # Apart, so that `grips` is small enough for the C compiler to inline.
        grips: i64 = 0
        left = victim.holders
        for foe in fight.foes[victim.side]:
            if left == 0:
                break
            if foe.holding is not victim:
                continue
            left -= 1
            if foe.marks[self.grapple.hold] == PIN:
                grips |= HELD | ROOTED | TRUNK | PINNED
            elif (
                not self.shrugs_off or self.strengths[victim.index] <= 2 * self.strengths[foe.index]
            ):
                grips |= HELD | _grip_on(victim, self.grapple.part_held(foe, victim))
                if not self.walks_off(victim, foe):
                    grips |= ROOTED
        return grips

    @override
    def attack_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        if self.grips(fight, strike.attacker) & _WHOLE:
            roll.add(-4, "grappled")

    @override
    def check_modifier(self, fight: Fight, roll: Roll) -> None:
        if roll.attribute == DX and self.grips(fight, roll.fighter) & (_WHOLE | LEGS):
            roll.add(-4, "grappled")

    @override
    def defense_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        grips = self.grips(fight, strike.target)
        if strike.defense.kind == DODGE:
            if grips & (_WHOLE | LEGS):
                roll.add(-1, "grappled")
        elif grips & _WHOLE:
            roll.add(-2, "grappled")

    @override
    def move_modifier(self, fight: Fight, fighter: Fighter, move: i64) -> i64:
        if self.grips(fight, fighter) & ROOTED:
            return 0
        return move

    @override
    def bars_weapon(self, fight: Fight, fighter: Fighter, weapon: Weapon, foe: Fighter) -> bool:
        grips = self.grips(fight, fighter)
        if grips == 0:
            return False
        return grips & PINNED != 0 or self.too_long(weapon) or _has_hold_of(grips, weapon)

    @override
    def bars_maneuver(self, fight: Fight, action: Action, maneuver: Maneuver) -> bool:
        grips = self.grips(fight, action.fighter)
        if grips == 0:
            return False
        role = maneuver.role
        if grips & PINNED:
            return role != ESCAPE or fight.second < action.fighter.marks[self.grapple.next_try]
        if role in (ATTACK, ALL_OUT, READY, ESCAPE, TAKEDOWN) or isinstance(maneuver, FollowUp):
            return False
        moving = role in (APPROACH, WITHDRAW, CHARGE, FLEE) or maneuver.subject == POINT
        return not moving or grips & ROOTED != 0

    @override
    def bars_defense(self, fight: Fight, strike: Strike, defense: Defense) -> bool:
        grips = self.grips(fight, strike.target)
        return grips & PINNED != 0 or (grips & OFF_ARM != 0 and defense.kind == BLOCK)

    @override
    def turn_ended(self, fight: Fight, fighter: Fighter) -> None:
        if fighter.holders > 0 and fighter.maneuver.role == READY:
            self.readied(fight, fighter)

    def readied(self, fight: Fight, fighter: Fighter) -> None:
        """Have one who readied a weapon inside a hold roll to keep it."""
        item = fighter.weapon.item
        drawn = item.place == IN_HAND and not item.attached and self.grips(fight, fighter) != 0
        if drawn and not fight.throw(fight.check(fighter, _FOR_READYING, DX)).succeeded:
            status.drop(fight, fighter, item)
