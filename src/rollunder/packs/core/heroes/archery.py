"""Heroic Archer."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64
from typing_extensions import override

from rollunder.dice.success import chance
from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import AIM, CHARGE, READY, Maneuver
from rollunder.engine.resolve import purposes
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.rules.rule import TraitRule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import DX, IN_HAND
from rollunder.engine.state.weapon import Weapon
from rollunder.packs.core.maneuvers.fast_draw import FastDrawAmmo
from rollunder.packs.core.maneuvers.ready import can_reload

_FOR_DRAWING: Final = "drawing the bow"
_LABEL: Final = "Heroic Archer"
_QUICK: Final = 1
_TOO_SLOW: Final = 2
_RELIABLE: Final = 11
"""The Fast-Draw from which a try saves a second more often than it wastes one."""


def is_bow(weapon: Weapon) -> bool:
    return weapon.ranged and (weapon.tagged("bow") or weapon.skill.lower() == "bow")


def _haste(fighter: Fighter, weapon: Weapon) -> i64:
    return -1 if fighter.character.masters(weapon.attack) else -3


class HeroicArcher(TraitRule):
    id = "core.heroic-archer"
    summary = (
        "A Heroic Archer has a bow's Acc without aiming, or ignores its Bulk. Fast-Draw and a Bow "
        "roll at -3 load it in no time, for a shot at -3; both are -1 for a Weapon Master."
    )
    source = "Martial Arts, p. 45; Dungeon Fantasy 1, p. 14"
    traits = (_LABEL,)
    needs = ("core.fast-draw-ammo",)
    phrases = {"quick-shot": "{actor} has the {what} drawn in the same breath."}

    @override
    def prepare(self, fight: Fight) -> None:
        super().prepare(fight)
        if self.idle:
            return
        self.tried = fight.claim_mark(name="tried")
        self.arrows = vec[i64]([e.character.skill("Fast-Draw (Arrow)") for e in fight.fighters])
        self.hastes = [vec[i64]([_haste(e, w) for w in e.weapons]) for e in fight.profiles]
        self.bows = [[is_bow(weapon) for weapon in each.weapons] for each in fight.profiles]
        for fighter in fight.fighters:
            arrow = self.arrows[fighter.index]
            for weapon in fighter.weapons:
                if self._covers(fighter, weapon) and arrow >= _RELIABLE:
                    drawn = chance(weapon.level + _haste(fighter, weapon))
                    weapon.lag *= 1.0 - chance(arrow) * drawn

    @override
    def concerns(self, fighter: Fighter) -> bool:
        return self.levels[fighter.index] > 0

    def _covers(self, fighter: Fighter, weapon: Weapon) -> bool:
        known = weapon.index >= 0 and self.concerns(fighter)
        return known and self.bows[fighter.profile][weapon.index]

    @override
    def turn_started(self, fight: Fight, fighter: Fighter) -> None:
        fighter.marks[self.tried] = 0

    @override
    def turn_ended(self, fight: Fight, fighter: Fighter) -> None:
        fighter.marks[self.tried] = 0

    @override
    def weapon_chosen(self, fight: Fight, fighter: Fighter) -> None:
        weapon, item = fighter.weapon, fighter.weapon.item
        loading = weapon.empty and item.place == IN_HAND and can_reload(item)
        if not loading or not self._covers(fighter, weapon) or fighter.marks[self.tried] > 0:
            return
        left, arrow = item.work if item.work > 0 else item.reload, self.arrows[fighter.index]
        if left > (2 if arrow > 0 else 1):
            return
        draw = fight.skill_check(fighter, _FOR_DRAWING, DX, weapon.level, weapon.skill)
        draw.add(self.hastes[fighter.profile][weapon.index], "quick shot")
        advised = draw.level >= 9 and (left == 1 or arrow >= _RELIABLE)
        if draw.level < 3 or not fight.confirm(fighter, "Load and shoot at once?", advised):
            return
        fighter.marks[self.tried] = _TOO_SLOW
        if left == 2 and not self._has_an_arrow(fight, fighter, arrow):
            return
        item.work = 1
        if fight.throw(draw).succeeded:
            fighter.marks[self.tried] = _QUICK
            item.work = 0
            item.loaded += 1
            item.spare -= 1
            fight.tell("quick-shot", fighter, what=item.name)

    def _has_an_arrow(self, fight: Fight, fighter: Fighter, level: i64) -> bool:
        roll = fight.throw(fight.skill_check(fighter, purposes.FAST_DRAW, DX, level, "Fast-Draw"))
        rule, item = fight.find(FastDrawAmmo), fighter.weapon.item
        if not roll.succeeded and rule is not None:
            item.work = item.reload + 1
            rule.botch(fight, fighter, item, roll)
        return roll.succeeded

    @override
    def bars_maneuver(self, fight: Fight, action: Action, maneuver: Maneuver) -> bool:
        tried = action.fighter.marks[self.tried]
        return maneuver.role != READY if tried == _TOO_SLOW else tried > 0 and maneuver.role == AIM

    @override
    def ranged_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        archer, weapon = strike.attacker, strike.weapon
        if not self._covers(archer, weapon):
            return
        if archer.marks[self.tried] == _QUICK:
            roll.add(self.hastes[archer.profile][weapon.index], "quick shot")
        moving = strike.maneuver.role == CHARGE
        if moving:
            roll.add(max(2, -weapon.bulk), _LABEL)
        if strike.yards == 0:
            roll.add(-weapon.bulk, _LABEL)
        elif not moving and archer.aim < 3:
            roll.add(weapon.acc if archer.aim == 0 else 1, _LABEL)
