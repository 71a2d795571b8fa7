"""Jets, which are wielded like a long weapon."""

from typing_extensions import override

from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight


class Jets(Rule):
    id = "core.jets"
    summary = "A jet has no penalty for range."
    source = "B106"
    tags = ("jet",)

    @override
    def prepare(self, fight: Fight) -> None:
        self.idle = not fight.any_tagged("jet")

    @override
    def ranged_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        if strike.weapon.tagged("jet"):
            roll.add(-fight.hooks.range_penalty.range_penalty(strike.yards), "jet")
