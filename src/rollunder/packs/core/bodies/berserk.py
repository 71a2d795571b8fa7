"""Berserk."""

from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import (
    ALL_OUT,
    APPROACH,
    CHARGE,
    ESCAPE,
    READY,
    RISE,
    Maneuver,
)
from rollunder.engine.resolve import purposes
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.resolve.wound import Wound
from rollunder.engine.rules.rule import TraitRule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import WILL
from rollunder.engine.state.weapon import Weapon
from rollunder.packs.core.harm.hit_points import roll_to_stay_up, roll_to_survive

_USUAL_CONTROL: Final = 12
_CHARGING_RANGE: Final = 20
_RAGING_ROLES: Final = (ALL_OUT, CHARGE, APPROACH, READY, RISE, ESCAPE)


class Berserk(TraitRule):
    id = "core.berserk"
    summary = (
        "Over HP/4 of injury in a second calls for self-control. A berserker attacks all-out, "
        "feels no shock or stun, and is +4 to stay up and alive."
    )
    source = "B124"
    traits = ("Berserk", "Berserk (Battle Rage)")
    phrases = {
        "berserk": "{actor} goes berserk.",
        "raging": "{actor} rages on.",
        "calmed": "{actor} snaps out of it.",
    }

    @override
    def prepare(self, fight: Fight) -> None:
        super().prepare(fight)
        self.battle_rage = fight.trait_levels("Berserk (Battle Rage)")
        if not self.idle:
            self.hurt = fight.claim_mark(name="hurt")
            """HP lost in this second."""

    @override
    def concerns(self, fighter: Fighter) -> bool:
        return self.levels[fighter.index] > 0

    def _keeps_control(self, fight: Fight, fighter: Fighter) -> bool:
        level = self.levels[fighter.index]
        number = level if level > 1 else _USUAL_CONTROL
        roll = Roll(fighter, purposes.SELF_CONTROL, WILL, number, "Berserk", fight.listening)
        return fight.throw(roll).succeeded

    def _provoke(self, fight: Fight, fighter: Fighter) -> None:
        if fighter.fighting and not fighter.frenzied and not self._keeps_control(fight, fighter):
            fighter.frenzied = True
            fighter.stunned = False
            fighter.shock = 0
            fight.tell("berserk", fighter)

    @override
    def fight_started(self, fight: Fight) -> None:
        for fighter in fight.order:
            if self.battle_rage[fighter.index] > 0:
                self._provoke(fight, fighter)

    @override
    def round_started(self, fight: Fight) -> None:
        for fighter in fight.fighters:
            fighter.marks[self.hurt] = 0

    @override
    def injured(self, fight: Fight, fighter: Fighter, amount: i64) -> None:
        if self.levels[fighter.index] > 0:
            before = fighter.marks[self.hurt]
            fighter.marks[self.hurt] = before + amount
            if 4 * before <= fighter.max_hp < 4 * (before + amount):
                self._provoke(fight, fighter)

    @override
    def wounded(self, fight: Fight, wound: Wound) -> None:
        if wound.victim.frenzied:
            wound.shock = 0
            wound.knockdown = False

    @override
    def condition_changed(self, fight: Fight, fighter: Fighter) -> None:
        if fighter.frenzied and fighter.stunned:
            fighter.stunned = False
            fight.tell("raging", fighter)

    @override
    def check_modifier(self, fight: Fight, roll: Roll) -> None:
        if roll.fighter.frenzied and roll.purpose in (purposes.CONSCIOUSNESS, purposes.SURVIVAL):
            roll.add(4, "berserk")

    @override
    def bars_maneuver(self, fight: Fight, action: Action, maneuver: Maneuver) -> bool:
        return action.fighter.frenzied and int(maneuver.role) not in _RAGING_ROLES

    @override
    def bars_weapon(self, fight: Fight, fighter: Fighter, weapon: Weapon, foe: Fighter) -> bool:
        if not (fighter.frenzied and weapon.ranged):
            return False
        near = fight.field.yards(fighter, foe) <= _CHARGING_RANGE
        return (near and not weapon.firearm) or (weapon.empty and weapon.item.reload > 1)

    @override
    def attack_ended(self, fight: Fight, strike: Strike) -> None:
        fighter = strike.attacker
        felled = fighter.frenzied and fighter.fighting and not strike.target.fighting
        if not felled or fight.sides_left <= 1:
            return
        tries = fight.confirm(fighter, "Try to snap out of it?", fighter.hp > 0)
        if tries and self._keeps_control(fight, fighter):
            fighter.frenzied = False
            fight.tell("calmed", fighter)
            if fighter.mortal and fighter.hp <= -fighter.max_hp:
                roll_to_survive(fight, fighter)
            roll_to_stay_up(fight, fighter)
