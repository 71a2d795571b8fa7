"""Extra effort on a defense."""

from typing import Final

from typing_extensions import override

from rollunder.dice.success import chance
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.kinds import DODGE
from rollunder.engine.worth.guards import declared_level
from rollunder.packs.core.harm import extra_effort

_GRAVE: Final = 0.8
"""A bot keeps it for a blow that is likely to take this share of what it has left."""


def _pays(fight: Fight, strike: Strike) -> bool:
    target = strike.target
    if extra_effort.fp_to_spare(target) == 0 or not strike.weapon.harms:
        return False
    harm, price = target.tactic.harm(fight, strike), extra_effort.price(target)
    # +2 is never more than one chance in four.
    if harm <= 4.0 * price or harm * float(target.max_hp) < _GRAVE * float(target.hp):
        return False
    level = declared_level(fight, strike)
    return harm * (chance(level + 2) - chance(level)) > price


class FeverishDefense(Rule):
    id = "core.feverish-defense"
    summary = "Extra effort: 1 FP gives +2 to one defense. A critical failure also costs 1 HP."
    source = "B357"
    needs = ("core.fatigue",)
    phrases = extra_effort.PHRASES

    @override
    def prepare(self, fight: Fight) -> None:
        self.bonus = fight.claim_mark(name="bonus")
        self.idle = all(each.max_fp == 0 for each in fight.profiles)

    @override
    def defense_declared(self, fight: Fight, strike: Strike) -> None:
        target = strike.target
        if not extra_effort.can_exert(target):
            return
        if fight.confirm(target, "Feverish Defense?", _pays(fight, strike)):
            target.marks[self.bonus] = 2
            extra_effort.exert(fight, target, "a Feverish Defense")

    @override
    def defense_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        roll.add(strike.target.marks[self.bonus], "extra effort")

    @override
    def defense_rolled(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        target = strike.target
        if target.marks[self.bonus] != 0:
            target.marks[self.bonus] = 0
            if roll.fumbled:
                extra_effort.overstrain(fight, target, strike.defense.kind == DODGE)
