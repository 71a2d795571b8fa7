"""Keeping energy back for the fights that are still to come."""

from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.worth.matchups import Matchups
from rollunder.packs.core.abilities.magic import magic_of

_IN_DOUBT: Final = 4.0
_IN_HAND: Final = 10.0
"""How many times its foes' strength a side has, when its casters keep nothing back, and all."""
_UNCANNY: Final = 0.15
"""The least rate of harm that is put down to a foe with a harmful ability."""


def _strength(fight: Fight, matchups: Matchups, fighters: list[Fighter], wary: bool) -> float:
    """Return how fast some fighters do harm, times how many of them there are left to fell."""
    rate = lives = 0.0
    for each in fighters:
        if each.fighting or each.awaited:
            foe = each.target if each.target is not each else fight.foes[each.side][0]
            uncanny = wary and any(e.harms for e in each.character.abilities)
            rate += max(matchups.of(fight, each, foe).rate, _UNCANNY if uncanny else 0.0)
            lives += max(0.2, float(each.hp) / float(each.max_hp))
    return rate * lives


class Thrift(Rule):
    id = "core.thrift"
    summary = (
        "In a series, a caster's bot keeps back a share of its energy for each fight to come, less "
        "what the next rest will give. It spends that too when the fight in hand is in doubt."
    )
    source = "Our ruling"
    needs = ("core.magic",)

    @override
    def prepare(self, fight: Fight) -> None:
        self.wanted: dict[Fighter, float] = {}
        """What each caster would keep, if this fight were sure."""
        self.idle = not any(each.character.casts for each in fight.profiles)
        if not self.idle:
            magic_of(fight).kept_mark = fight.claim_mark(name="kept")

    @override
    def concerns(self, fighter: Fighter) -> bool:
        return fighter.character.casts

    def look_ahead(self, fight: Fight, caster: Fighter, fights: int, regained: i64) -> None:
        """Tell a caster how many fights come after this one, and what a rest gives it back."""
        whole = float(magic_of(fight).capacity(caster))
        self.wanted[caster] = whole * fights / (fights + 1) - float(regained)

    @override
    def turn_started(self, fight: Fight, fighter: Fighter) -> None:
        wanted = self.wanted.get(fighter, 0.0)
        if wanted <= 0.0:
            return
        view = fighter.tactic.view(fight, fighter, fighter.weapon, fight.foes[fighter.side][0])
        if view is not None:
            friends = [each for each in fight.fighters if each.side == fighter.side]
            theirs = _strength(fight, view.matchups, fight.foes[fighter.side], True)
            lead = _strength(fight, view.matchups, friends, False) / max(1e-6, theirs)
            ease = max(0.0, min(1.0, (lead - _IN_DOUBT) / (_IN_HAND - _IN_DOUBT)))
            fighter.marks[magic_of(fight).kept_mark] = i64(ease * wanted + 0.5)
