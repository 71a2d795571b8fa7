"""Creatures with more heads than one."""

from typing_extensions import override

from rollunder.engine.resolve.wound import Wound
from rollunder.engine.rules.rule import TraitRule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.kinds import NECK


class ExtraHeads(TraitRule):
    id = "core.extra-heads"
    summary = (
        "With extra heads, a blow to a head or a neck does at most 2 x HP / heads, and neither "
        "stuns nor knocks out."
    )
    source = "B54"
    traits = ("Extra Head",)

    def _is_on_one(self, wound: Wound) -> bool:
        return self.levels[wound.victim.index] > 0 and (wound.part.head or wound.part.kind == NECK)

    @override
    def wounding_modifier(self, fight: Fight, wound: Wound) -> None:
        if self._is_on_one(wound):
            heads = 1 + self.levels[wound.victim.index]
            wound.limit = min(wound.limit, max(1, 2 * wound.victim.max_hp // heads))
            wound.note("one head of several")

    @override
    def wound_effects(self, fight: Fight, wound: Wound) -> None:
        if self._is_on_one(wound):
            wound.knockdown = False
            wound.crippling = False
            wound.destroying = False
