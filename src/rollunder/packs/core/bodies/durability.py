"""Fighters who heal as they fight, or will not die."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.stalemate import QUIET_SECONDS
from rollunder.engine.resolve.wound import Wound
from rollunder.engine.rules.rule import Rule, TraitRule
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import DEAD, HT, UNCONSCIOUS
from rollunder.packs.core.bodies.banes import any_deals, banes
from rollunder.packs.core.harm.hit_points import face_death

_DURABLE: Final = "Supernatural Durability"
_RATES: Final[dict[str, tuple[int, int]]] = {
    "Regeneration (Extreme)": (10, 1),
    "Regeneration (Very Fast)": (1, 1),
    "Regeneration (Fast)": (1, 60),
}
"""HP, and the seconds that they take."""


def _rate(fighter: Fighter) -> tuple[int, int]:
    for name, rate in _RATES.items():
        if fighter.character.trait(name):
            return rate
    return 0, 1


class Regeneration(Rule):
    id = "core.regeneration"
    summary = (
        "Regeneration heals 1 HP a minute (Fast), 1 a second (Very Fast) or 10 (Extreme), for "
        "each full 10 HP. It does not heal what its bane has done."
    )
    source = "B80, B424"
    traits = (*_RATES, "Regeneration (Regular)", "Regeneration (Slow)", "Regeneration Bane (*)")

    @override
    def prepare(self, fight: Fight) -> None:
        self.amounts = vec[i64](
            [_rate(each)[0] * status.healing_scale(each) for each in fight.fighters]
        )
        self.seconds = vec[i64]([_rate(each)[1] for each in fight.fighters])
        self.idle = not any(self.amounts)
        if not self.idle:
            self.banes = [banes(each, "Regeneration Bane") for each in fight.profiles]
            self.seared = fight.claim_mark(name="seared")
            """The HP lost to its bane."""

    @override
    def wounded(self, fight: Fight, wound: Wound) -> None:
        if any_deals(self.banes[wound.victim.profile], wound):
            wound.victim.marks[self.seared] += wound.injury

    @override
    def round_ended(self, fight: Fight) -> None:
        for fighter in fight.fighters:
            amount = self.amounts[fighter.index]
            due = amount > 0 and fight.second % self.seconds[fighter.index] == 0
            if due and fighter.fighting:
                curable = fighter.max_hp - fighter.hp - fighter.marks[self.seared]
                status.heal(fight, fighter, min(amount, curable))


class Unkillable(TraitRule):
    id = "core.unkillable"
    summary = (
        "Unkillable: no rolls against death; at -10 x HP it dies, or from level 2 is only out of "
        "the fight. Its Achilles' heel kills it as it would anyone."
    )
    source = "B95"
    traits = ("Unkillable", "Achilles' Heel (*)")

    @override
    def prepare(self, fight: Fight) -> None:
        super().prepare(fight)
        self.heels = [banes(each, "Achilles' Heel") for each in fight.profiles]
        for fighter in fight.fighters:
            if self.levels[fighter.index] > 0:
                fighter.mortal = False

    @override
    def wounded(self, fight: Fight, wound: Wound) -> None:
        victim = wound.victim
        if (
            wound.injury > 0
            and victim.state != DEAD
            and any_deals(self.heels[victim.profile], wound)
        ):
            face_death(fight, victim, wound.injury)

    @override
    def injured(self, fight: Fight, fighter: Fighter, amount: i64) -> None:
        level = self.levels[fighter.index]
        if level > 0 and fighter.hp <= -10 * fighter.max_hp:
            status.put_out(fight, fighter, DEAD if level == 1 else UNCONSCIOUS)


class SupernaturalDurability(TraitRule):
    id = "core.supernatural-durability"
    summary = (
        "No shock, stun or knockout, and no crippling above 0 HP; then half Move. Only its bane "
        "or one wound of 10 x HP kills it."
    )
    source = "B89"
    traits = (_DURABLE, f"{_DURABLE} (*)")
    phrases = {"unshaken": "{actor} is not even slowed."}

    @override
    def prepare(self, fight: Fight) -> None:
        super().prepare(fight)
        self.banes = [
            banes(each, _DURABLE) + banes(each, "Vulnerability") for each in fight.profiles
        ]
        for fighter in fight.fighters:
            if self.levels[fighter.index] > 0:
                fighter.mortal = False
                fighter.feels_wounds = False

    @override
    def wound_effects(self, fight: Fight, wound: Wound) -> None:
        victim = wound.victim
        if self.levels[victim.index] > 0:
            wound.shock = 0
            wound.knockdown = False
            if victim.hp - wound.injury >= 0:
                wound.crippling = False
                wound.destroying = False

    @override
    def move_modifier(self, fight: Fight, fighter: Fighter, move: i64) -> i64:
        return (move + 1) // 2 if self.levels[fighter.index] > 0 and fighter.hp < 0 else move

    @override
    def condition_changed(self, fight: Fight, fighter: Fighter) -> None:
        if self.levels[fighter.index] > 0 and fighter.stunned and fighter.stun_attribute == HT:
            fighter.stunned = False
            fight.tell("unshaken", fighter)

    @override
    def wounded(self, fight: Fight, wound: Wound) -> None:
        victim = wound.victim
        if self.levels[victim.index] == 0 or wound.injury == 0:
            return
        if wound.injury >= 10 * victim.max_hp:
            status.put_out(fight, victim, DEAD)
        elif any_deals(self.banes[victim.profile], wound):
            face_death(fight, victim, wound.injury)


class EndlessFights(Rule):
    id = "core.endless-fights"
    summary = (
        "Against a foe who heals or cannot die, two minutes in which nobody is brought lower than "
        "before are a draw."
    )
    source = "Our ruling"

    @override
    def prepare(self, fight: Fight) -> None:
        self.idle = all(each.feels_wounds and _rate(each)[0] == 0 for each in fight.profiles)
        if not self.idle:
            self.worst = fight.claim_mark(name="worst")
            """The most HP that a fighter has been down. On the fight: when that last grew."""

    @override
    def injured(self, fight: Fight, fighter: Fighter, amount: i64) -> None:
        lost = min(fighter.max_hp - fighter.hp, 11 * fighter.max_hp)
        if lost > fighter.marks[self.worst]:
            fighter.marks[self.worst] = lost
            fight.marks[self.worst] = fight.second

    @override
    def round_ended(self, fight: Fight) -> None:
        since = fight.marks[self.worst]
        if since > 0 and fight.second - since >= QUIET_SECONDS:
            fight.quiet_seconds = QUIET_SECONDS
