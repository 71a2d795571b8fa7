"""Bites that hold on."""

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.resolve.strike import Strike
from rollunder.engine.state.fighter import Fighter
from rollunder.packs.core.close_combat.jaws import HoldingBlows


class Worrying(HoldingBlows):
    id = "zombies.worrying"
    summary = (
        "A dog's or lion's bite is a two-handed grapple, and then does its damage each turn with "
        "no roll."
    )
    source = "Zombies 5.3.1"
    replaces = ("core.holding-blows",)

    @override
    def hands(self, biter: Fighter) -> i64:
        return 2

    @override
    def worries(self, strike: Strike) -> bool:
        return strike.weapon.tagged("holds")
