"""Fighters who cannot be seen."""

from typing_extensions import override

from rollunder.engine.resolve.roll import Roll
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.packs.core.abilities.magic import magic_of
from rollunder.packs.core.hitting.darkness import Cloak, UnseenFoes, needs_no_eyes


class Invisibility(Cloak):
    id = "core.invisibility"
    summary = (
        "An invisible foe is -6 to hit, at a random location, and its blows are not seen. See "
        "Invisible, Vibration Sense and Scanning Sense find it."
    )
    source = "B63, B394"
    traits = ("Invisibility", "See Invisible")
    needs = ("core.magic",)

    @override
    def prepare(self, fight: Fight) -> None:
        self.always = fight.trait_levels("Invisibility")
        self.spells = [each for each in magic_of(fight).running if "sight" in each.ability.wards]
        self.idle = not (any(self.always) or self.spells)
        if self.idle:
            return
        self.fooled = [
            not (needs_no_eyes(each) or each.trait("See Invisible") or each.trait("Blindness"))
            for each in [fighter.character for fighter in fight.fighters]
        ]
        unseen = fight.find(UnseenFoes)
        if unseen is not None:
            unseen.cloak = self

    @override
    def covers(self, viewer: Fighter, seen: Fighter) -> bool:
        if viewer is seen or viewer.blinded or not self.fooled[viewer.index]:
            return False
        return self.always[seen.index] > 0 or any(each.level(seen) > 0 for each in self.spells)

    @override
    def sight_modifier(self, fight: Fight, seen: Fighter, roll: Roll) -> None:
        if self.covers(roll.fighter, seen):
            roll.add(-6, "invisible")

    @override
    def hides(self, fight: Fight, viewer: Fighter, seen: Fighter) -> bool:
        return not self.idle and self.covers(viewer, seen) and fight.field.yards(viewer, seen) > 1
