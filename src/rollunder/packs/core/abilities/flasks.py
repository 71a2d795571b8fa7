"""Flasks, which are thrown as any weapon is."""

from typing_extensions import override

from rollunder.engine.resolve.strike import Strike
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight


class Flasks(Rule):
    id = "core.flasks"
    summary = "A thrown flask breaks, so it is not picked up after the fight."
    source = "B411"
    tags = ("flask",)

    @override
    def prepare(self, fight: Fight) -> None:
        flasks = [w for each in fight.fighters for w in each.weapons if w.tagged("flask")]
        for weapon in flasks:
            weapon.item.recovered = False
        self.idle = not flasks

    @override
    def attack_rolled(self, fight: Fight, strike: Strike) -> None:
        if strike.weapon.tagged("flask"):
            fight.tell("ability", strike.attacker, 0, strike.weapon.item.name, strike.target)
