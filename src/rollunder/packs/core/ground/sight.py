"""Whom each side knows of, where walls can hide a foe."""

from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import (
    ALL_OUT,
    APPROACH,
    ATTACK,
    CHARGE,
    FLEE,
    FOE,
    WITHDRAW,
    Maneuver,
)
from rollunder.engine.field.doors import Doorway
from rollunder.engine.field.path import Path
from rollunder.engine.field.plane import whole
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.packs.core.ground.footwork import HexRule

EARSHOT: Final = 12
_DIN: Final = 40
"""The yards' walk over which a fighter is heard, and a blow. A gun is heard everywhere."""
_EVERYWHERE: Final = 30000


class Sight(HexRule):
    id = "core.sight"
    summary = (
        "Nobody acts on a foe that their side has not seen or heard. Feet carry 12 yards round "
        "the walls, and blows 40."
    )
    source = "B394; the distances are our ruling"
    phrases = {"finds": "{actor} {what} the foe."}

    @override
    def lay_out(self, fight: Fight) -> None:
        self.idle = not self.field.walled
        self.unknown: i64 = self.field.unknown
        """On the fight: some fighter may still be unknown to some side."""

    @override
    def hides(self, fight: Fight, viewer: Fighter, seen: Fighter) -> bool:
        return not self.field.is_clear(viewer, seen)

    @override
    def bars_maneuver(self, fight: Fight, action: Action, maneuver: Maneuver) -> bool:
        if maneuver.on_sight:
            return not self.field.is_clear(action.fighter, action.target)
        if maneuver.subject != FOE or self.field.knows(action.fighter, action.target):
            return False
        return maneuver.role in (ATTACK, ALL_OUT, CHARGE, APPROACH, WITHDRAW, FLEE)

    @override
    def weapon_chosen(self, fight: Fight, fighter: Fighter) -> None:
        if fighter.aim > 0 and not self.field.is_clear(fighter, fighter.target):
            fighter.aim = 0

    # Finding out.

    @override
    def lined_up(self, fight: Fight) -> None:
        everyone = (1 << len(fight.standing)) - 1
        for fighter in fight.fighters:
            fighter.marks[self.unknown] = everyone ^ (1 << fighter.side)
        fight.marks[self.unknown] = 1

    @override
    def looking_round(self, fight: Fight) -> None:
        for fighter in fight.fighters:
            if fighter.fighting:
                self._look(fight, fighter, self.field.hex_of(fighter))

    @override
    def door_changed(self, fight: Fight, door: Doorway) -> None:
        if not door.is_shut:
            self.looking_round(fight)

    @override
    def moved(self, fight: Fight, path: Path) -> None:
        if fight.marks[self.unknown] != 0:
            for yard in range(1, whole(path.distance) + 1):
                self._look(fight, path.fighter, self.field.hex_of(path.at(float(yard))))

    @override
    def attack_rolled(self, fight: Fight, strike: Strike) -> None:
        """Both are heard by all who are near enough, and one who is struck at knows it."""
        if fight.marks[self.unknown] == 0:
            return
        carries: i64 = _EVERYWHERE if strike.weapon.firearm else _DIN
        for fighter in (strike.attacker, strike.target):
            place = self.field.hex_of(fighter)
            for foe in fight.foes[fighter.side]:
                deaf = not foe.fighting or self.field.knows(foe, fighter)
                if not deaf and self._hears(foe, place, carries):
                    self._reveal(fight, foe, fighter, "hears")
        if strike.target.side != strike.attacker.side:
            self._reveal(fight, strike.target, strike.attacker, "hears")

    @override
    def round_ended(self, fight: Fight) -> None:
        if fight.marks[self.unknown] != 0:
            fight.marks[self.unknown] = 0
            for each in fight.fighters:
                if each.marks[self.unknown] != 0 and (each.fighting or each.awaited):
                    fight.marks[self.unknown] = 1

    def _look(self, fight: Fight, fighter: Fighter, place: i64) -> None:
        """Let a fighter who is in some hex, and its foes, find each other."""
        field = self.field
        if fight.marks[self.unknown] == 0:
            return
        for foe in fight.foes[fighter.side]:
            if foe.fighting and not (field.knows(fighter, foe) and field.knows(foe, fighter)):
                seen = field.sees(place, field.hex_of(foe))
                if seen or self._hears(foe, place, EARSHOT):
                    self._reveal(fight, fighter, foe, "sees" if seen else "hears")
                    self._reveal(fight, foe, fighter, "sees" if seen else "hears")

    def _hears(self, listener: Fighter, place: i64, carries: i64) -> bool:
        board, own = self.field.board, self.field.hex_of(listener)
        if board.apart(own, place) > carries:
            return False
        return board.atlas.plain.walk_from(own).is_within(place, carries)

    def _reveal(self, fight: Fight, finder: Fighter, found: Fighter, how: str) -> None:
        if fight.listening and not fight.opening and not knows_any(fight, finder):
            fight.tell("finds", finder, what=how)
        found.marks[self.unknown] &= ~(1 << finder.side)


def knows_any(fight: Fight, fighter: Fighter) -> bool:
    """Say whether a fighter's side knows of any foe who is still fighting."""
    for foe in fight.foes[fighter.side]:
        if foe.fighting and fight.field.knows(fighter, foe):
            return True
    return False
