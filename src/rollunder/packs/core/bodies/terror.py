"""Creatures that frighten whoever sees them."""

from dataclasses import replace
from typing import Final

from typing_extensions import override

from rollunder.engine.rules.rule import Rule
from rollunder.model.ability import Ability
from rollunder.model.character import Character

_SIGHT: Final = 100
"""Yards."""


class Terror(Rule):
    id = "core.terror"
    summary = "A foe who first sees one with Terror makes a Fright Check, at -1 a level past one."
    source = "B93"
    traits = ("Terror",)
    needs = ("core.ability-triggers", "core.fright")

    @override
    def adapt(self, character: Character) -> Character:
        level = character.trait("Terror")
        if level == 0 or any(each.name == "Terror" for each in character.abilities):
            return character
        terror = Ability("Terror", when="seen", range=_SIGHT, fright=1 - level)
        return replace(character, abilities=(*character.abilities, terror))
