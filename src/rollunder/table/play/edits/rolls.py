"""Rolls that somebody at the table calls for."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from pydantic import BaseModel, ConfigDict
from typing_extensions import override

from rollunder.engine.resolve import purposes
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.importers.damage import parse_roll
from rollunder.model.damage import dice_text
from rollunder.model.errors import InputError
from rollunder.model.names import key
from rollunder.packs.core.encounter.fright import fright_check
from rollunder.table.play.arrangements import Arrangements
from rollunder.table.play.edits.base import BaseEdit, Bonus, Names, Text, find, find_all, tell
from rollunder.table.play.rollable import FRIGHT, FRIGHT_CHECKS, unthrown

FOR_DICE = "dice"
_TELLTALE = ("roll", "fright", "gm", "luck", "scarred")


class Opponent(BaseModel):
    model_config = ConfigDict(extra="forbid")

    fighter: str
    what: Text
    modifier: Bonus = 0


class CallRoll(BaseEdit):
    """An attribute, a skill, a defense, a Fright Check or plain dice, for each of some fighters."""

    kind: Literal["roll"]
    fighters: Names
    what: Text
    modifier: Bonus = 0
    how: Literal["open", "secret", "ask"] = "open"
    """The table rolls for all to see, or for the GM alone; or else the fighter's player rolls."""
    against: Opponent | None = None
    """Makes it a Quick Contest, in which the opponent rolls once."""

    @override
    def asks_for(self, purpose: str) -> bool | None:
        is_called = purpose in (purposes.CHECK, purposes.DEFENSE, purposes.FRIGHT, FOR_DICE)
        return None if self.how == "ask" and not is_called else self.how == "ask"

    @override
    def apply(self, fight: Fight, arranged: Arrangements) -> None:
        rollers = find_all(fight, self.fighters)
        is_fright, is_dice = key(self.what) in FRIGHT_CHECKS, self.what[:1].isdigit()
        if self.against is not None and (is_fright or is_dice):
            raise InputError("A contest is of two attributes or skills. Name one for each side.")
        with self._marked(fight):
            if is_fright:
                self._frighten(fight, rollers)
            elif is_dice:
                self._throw_dice(fight, rollers)
            else:
                self._check(fight, rollers)

    @contextmanager
    def _marked(self, fight: Fight) -> Iterator[None]:
        """Say in the log who may know of the rolls. What comes of them shows as ever."""
        start = len(fight.log)
        try:
            yield
        finally:
            for event in fight.log[start:]:
                if event["type"] in _TELLTALE:
                    event["secret" if self.how == "secret" else "open"] = True

    def _frighten(self, fight: Fight, rollers: list[Fighter]) -> None:
        for each in rollers:
            if each.character.trait("Unfazeable") or not each.fighting:
                why = "Unfazeable" if each.fighting else "out of the fight"
                tell(fight, each, f"{each.name} is {why}, and makes no {FRIGHT}.", secret=True)
            fright_check(fight, each, self.modifier)

    def _throw_dice(self, fight: Fight, rollers: list[Fighter]) -> None:
        dice, adds = parse_roll(self.what)
        adds += self.modifier
        for each in rollers:
            total = fight.dice(each, FOR_DICE, dice, adds)
            tell(fight, each, f"{each.name} rolls {dice_text(dice, adds)}: {total}.")

    def _check(self, fight: Fight, rollers: list[Fighter]) -> None:
        rolls = [_modified(fight, each, self.what, self.modifier) for each in rollers]
        if (against := self.against) is None:
            for roll in rolls:
                fight.throw(roll)
            return
        other = find(fight, against.fighter)
        theirs = fight.throw(_modified(fight, other, against.what, against.modifier))
        for roll in (each for each in rolls if each.fighter is not other):
            lead, name = fight.throw(roll).margin - theirs.margin, roll.fighter.name
            result = "ties with" if lead == 0 else "beats" if lead > 0 else "loses to"
            by = f" by {abs(lead)}" if lead else ""
            tell(fight, roll.fighter, f"{name} {result} {other.name}{by}.", other=other)


def _modified(fight: Fight, fighter: Fighter, what: str, modifier: int) -> Roll:
    roll = unthrown(fight, fighter, what)
    roll.add(modifier, "difficulty")
    return roll
