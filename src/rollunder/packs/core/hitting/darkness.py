"""Fighting without light or sight."""

from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions import legality
from rollunder.engine.actions.options import Defense
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.rules.rule import Rule, TraitRule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import (
    DODGE,
    NONE,
    PER,
)
from rollunder.engine.state.marks import FLAG
from rollunder.engine.state.part import Part
from rollunder.model.character import Character

_FOR_HEARING: Final = "hearing"

TOTAL_DARKNESS: Final = -10
_SEE_IN_THE_DARK: Final = ("Dark Vision", "Infravision", "Hyperspectral Vision")


_EYELESS: Final = ("Vibration Sense", "Scanning Sense")


def needs_no_eyes(sheet: Character) -> bool:
    return any(sheet.trait(name) for name in _EYELESS)


def _without_eyes(fight: Fight) -> list[bool]:
    """Say of each fighter whether it has another sense to fight by."""
    on = fight.find(OtherSenses) is not None
    return [on and needs_no_eyes(each.character) for each in fight.fighters]


class OtherSenses(Rule):
    id = "core.other-senses"
    summary = "Vibration Sense or Scanning Sense stands in for sight, in the dark or when blind."
    source = "B81, B96"
    traits = _EYELESS


class Cloak(Rule):
    """A rule that keeps some fighters from being seen."""

    def covers(self, viewer: Fighter, seen: Fighter) -> bool:
        raise NotImplementedError


def _may_be_dark(fight: Fight) -> bool:
    sheets = [each.character for each in fight.profiles]
    return fight.light < 0 or any(e.dark is not None for each in sheets for e in each.abilities)


class Darkness(Rule):
    id = "core.darkness"
    summary = (
        "Darkness is -1 to -10 on attacks and Vision; Night Vision cancels its level, short of -10."
    )
    source = "B394"
    traits = ("Night Vision", *_SEE_IN_THE_DARK)

    @override
    def prepare(self, fight: Fight) -> None:
        self.night_vision = fight.trait_levels("Night Vision")
        self.needs_light = [
            not any(each.character.trait(name) for name in (*_SEE_IN_THE_DARK, "Blindness"))
            for each in fight.fighters
        ]
        self.senses = _without_eyes(fight)
        self.idle = not _may_be_dark(fight)

    def penalty(self, fight: Fight, viewer: Fighter, seen: Fighter) -> i64:
        if not self.matters_to(viewer):
            return 0
        return self.penalty_in(viewer, fight.light_on(seen))

    def matters_to(self, viewer: Fighter) -> bool:
        return self.needs_light[viewer.index] and not (viewer.blinded or self.senses[viewer.index])

    def penalty_in(self, viewer: Fighter, light: i64) -> i64:
        """Return the penalty to see one who stands in some light."""
        if not self.matters_to(viewer):
            return 0
        if light <= TOTAL_DARKNESS:
            return TOTAL_DARKNESS
        return min(0, light + self.night_vision[viewer.index])

    @override
    def sight_modifier(self, fight: Fight, seen: Fighter, roll: Roll) -> None:
        roll.add(self.penalty(fight, roll.fighter, seen), "darkness")

    @override
    def hides(self, fight: Fight, viewer: Fighter, seen: Fighter) -> bool:
        return (
            self.penalty(fight, viewer, seen) == TOTAL_DARKNESS
            and fight.field.yards(viewer, seen) > 1
        )


class OneEye(TraitRule):
    id = "core.one-eye"
    summary = "One Eye or No Depth Perception is -1 in melee, and -3 to a shot that is not aimed."
    source = "B145, B147"
    traits = ("One Eye", "No Depth Perception")

    @override
    def prepare(self, fight: Fight) -> None:
        super().prepare(fight)
        self.flat = fight.trait_levels("No Depth Perception")

    @override
    def attack_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        attacker = strike.attacker
        if self.levels[attacker.index] + self.flat[attacker.index] > 0:
            unaimed = strike.weapon.ranged and attacker.aim == 0
            roll.add(-3 if unaimed else -1, "no depth perception")


class Blindness(Rule):
    id = "core.blindness"
    summary = "The newly blinded are -10 to hit, and those used to blindness -6."
    source = "B124, B394"
    traits = ("Blindness",)

    @override
    def prepare(self, fight: Fight) -> None:
        self.born_blind = fight.trait_levels("Blindness")
        self.senses = _without_eyes(fight)

    @override
    def lined_up(self, fight: Fight) -> None:
        for fighter in fight.fighters:
            if fighter.brings and fighter.lasting.blinded:
                fighter.blinded = True

    @override
    def sight_modifier(self, fight: Fight, seen: Fighter, roll: Roll) -> None:
        viewer = roll.fighter
        if self.born_blind[viewer.index] > 0:
            roll.add(0 if self.senses[viewer.index] else -6, "blind")
        elif viewer.blinded and not self.senses[viewer.index]:
            roll.add(-10, "blinded")

    @override
    def hides(self, fight: Fight, viewer: Fighter, seen: Fighter) -> bool:
        blind = viewer.blinded or self.born_blind[viewer.index] > 0
        return blind and not self.senses[viewer.index] and fight.field.yards(viewer, seen) > 1


class UnseenFoes(Rule):
    id = "core.unseen-foes"
    summary = (
        "The blind, and all in total darkness, strike at a random location and defend at -4. They "
        "can only dodge, unless they make a Hearing-2 roll."
    )
    source = "B394"
    traits = ("Acute Hearing", "Hard of Hearing", "Deafness")

    @override
    def prepare(self, fight: Fight) -> None:
        self.born_blind = fight.trait_levels("Blindness")
        self.darkness = fight.find(Darkness) if _may_be_dark(fight) else None
        self.senses = _without_eyes(fight)
        self.cloak: Cloak | None = None
        self.heard = fight.claim_mark(name="heard", kind=FLAG)
        """On the fight: the target of the last blow that it could not see has heard it coming."""

    def _cannot_see(self, fight: Fight, viewer: Fighter, seen: Fighter) -> bool:
        if viewer.blinded or self.born_blind[viewer.index] > 0:
            return not self.senses[viewer.index]
        return (self.darkness is not None or self.cloak is not None) and self._is_hidden(
            fight, viewer, seen
        )

    def _is_hidden(self, fight: Fight, viewer: Fighter, seen: Fighter) -> bool:
        # Apart, so that `_cannot_see` is small enough for the C compiler to inline.
        darkness, cloak = self.darkness, self.cloak
        if cloak is not None and cloak.covers(viewer, seen):
            return True
        return darkness is not None and darkness.penalty(fight, viewer, seen) == TOTAL_DARKNESS

    def _unseen(self, fight: Fight, strike: Strike) -> bool:
        """One who stands in the light sees the weapon, even if not who wields it."""
        target, cloak = strike.target, self.cloak
        if cloak is not None and cloak.covers(target, strike.attacker):
            return True
        return self._cannot_see(fight, target, target) and self._cannot_see(
            fight, target, strike.attacker
        )

    @override
    def bars_part(self, fight: Fight, strike: Strike, part: Part) -> bool:
        target = strike.target
        return part is not target.torso and self._cannot_see(fight, strike.attacker, target)

    @override
    def attack_rolled(self, fight: Fight, strike: Strike) -> None:
        if strike.hits <= 0:
            return
        if self._cannot_see(fight, strike.attacker, strike.target):
            strike.at_random = strike.weapon.harms and not strike.area
        if self._unseen(fight, strike):
            fight.marks[self.heard] = 1
            if not (self._worth_listening(fight, strike) and _hears(fight, strike.target)):
                fight.marks[self.heard] = 0

    def _worth_listening(self, fight: Fight, strike: Strike) -> bool:
        if legality.can_defend(strike):
            for defense in fight.menu.defenses:
                if defense.kind != DODGE and legality.defense_base(fight, strike, defense) != NONE:
                    return True
        return False

    @override
    def bars_defense(self, fight: Fight, strike: Strike, defense: Defense) -> bool:
        if defense.kind == DODGE or not self._unseen(fight, strike):
            return False
        return strike.total == 0 or fight.marks[self.heard] == 0

    @override
    def defense_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        if self._unseen(fight, strike):
            roll.add(-4, "cannot see the blow")


def _hears(fight: Fight, fighter: Fighter) -> bool:
    sheet = fighter.character
    if sheet.trait("Deafness"):
        return False
    roll = fight.check(fighter, _FOR_HEARING, PER)
    roll.add(-2, "placing a foe")
    roll.add(sheet.trait("Acute Hearing"), "Acute Hearing")
    roll.add(-4 if sheet.trait("Hard of Hearing") else 0, "Hard of Hearing")
    return fight.throw(roll).succeeded
