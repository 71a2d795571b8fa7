"""Who is blinded, and whether that will pass.

Several effects can take one fighter's sight at once. Each notes in its `sight_mark` that it would
give it back, and the last to end does so.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from typing_extensions import override

from rollunder.engine.state.effects import Effect
from rollunder.engine.state.marks import FLAG

if TYPE_CHECKING:
    from rollunder.engine.state.fight import Fight
    from rollunder.engine.state.fighter import Fighter


def _will_pass(fight: Fight, fighter: Fighter) -> bool:
    return any(e.sight_mark >= 0 and fighter.marks[e.sight_mark] > 0 for e in fight.effects)


def is_lost(fight: Fight, fighter: Fighter) -> bool:
    """Say whether a fighter would still be blinded if every effect ended."""
    return fighter.blinded and not _will_pass(fight, fighter)


def set_blinded(fight: Fight, fighter: Fighter, blinded: bool) -> None:
    """Take or restore sight for good, whatever effects there are."""
    fighter.blinded = blinded
    for effect in fight.effects:
        if effect.sight_mark >= 0:
            fighter.marks[effect.sight_mark] = 0


def take(fight: Fight, fighter: Fighter, effect: Effect) -> None:
    """Blind a fighter until `give_back` is called for the same effect."""
    if not is_lost(fight, fighter):
        fighter.marks[effect.sight_mark] = 1
        fighter.blinded = True


def give_back(fight: Fight, fighter: Fighter, effect: Effect) -> None:
    if effect.sight_mark >= 0 and fighter.marks[effect.sight_mark] > 0:
        fighter.marks[effect.sight_mark] = 0
        fighter.blinded = _will_pass(fight, fighter)


@final
class Dazzled(Effect):
    """Blindness that ends with its time, or with the fight."""

    def __init__(self, fight: Fight, name: str) -> None:
        super().__init__(fight, name)
        self.outlasts = False
        self.sight_mark = fight.claim_mark(name=f"{name} took", kind=FLAG)

    def strike(self, fight: Fight, fighter: Fighter, seconds: int) -> None:
        """Put it on, or make it last longer. With no `seconds` it lasts the fight."""
        if is_lost(fight, fighter):
            return
        if self.level(fighter) == 0 or 0 < self.seconds_left(fight, fighter) <= seconds:
            self.put_on(fight, fighter, 1, seconds)
        take(fight, fighter, self)

    @override
    def time_up(self, fight: Fight, fighter: Fighter) -> None:
        super().time_up(fight, fighter)
        give_back(fight, fighter, self)
