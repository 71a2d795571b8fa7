"""A turn spent on a deed that no rule models."""

from typing_extensions import override

from rollunder.engine.actions.options import OTHER, Option
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight
from rollunder.packs.core.maneuvers.attacks import Stepping


class SomethingElse(Rule):
    id = "core.something-else"
    summary = (
        "A second spent on a lever, a rope or any other deed allows a step and every defense, as "
        "Ready does. The GM says what comes of it."
    )
    source = "B366"

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [Stepping("something-else", "Something else", OTHER)]
