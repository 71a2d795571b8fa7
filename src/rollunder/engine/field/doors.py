"""Doors, whose state is in the fight's marks and so in its snapshots and copies."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from rollunder.engine.state.spot import Spot
from rollunder.model.maps import Door

if TYPE_CHECKING:
    from rollunder.engine.state.fight import Fight

OPEN: Final = 0
SHUT: Final = 1
LOCKED: Final = 2
BROKEN_DOWN: Final = 3
DOOR_STATES: Final = ("open", "shut", "locked", "broken")

_STATES: Final = 4
_SCRAMBLE: Final = 2654435761


@final
class Doorway(Spot):
    """A door in play. Its place is its middle."""

    def __init__(self, fight: Fight, index: i64, door: Door, locks: i64) -> None:
        line = door.line
        super().__init__((line[0] + line[2]) / 2.0, (line[1] + line[3]) / 2.0)
        self.fight = fight
        self.index = index
        self.name = door.name
        self.line = line
        self.dr: i64 = door.dr
        self.max_hp: i64 = door.hp
        self.start: i64 = DOOR_STATES.index(door.state)
        self.mark = fight.claim_mark(name=f"door {door.name}")
        """Its damage, and how its state differs from the one that it starts in."""
        self.locks = locks
        """A mark that differs for each set of locked doors."""

    @property
    def state(self) -> i64:
        return (self.fight.marks[self.mark] & (_STATES - 1)) ^ self.start

    @property
    def damage(self) -> i64:
        return self.fight.marks[self.mark] // _STATES

    @property
    def is_shut(self) -> bool:
        """It stops feet, sight and shots. A locked door is shut too."""
        return self.state in (SHUT, LOCKED)

    @property
    def is_locked(self) -> bool:
        return self.state == LOCKED

    @property
    def is_broken(self) -> bool:
        return self.state == BROKEN_DOWN

    def set_state(self, state: i64) -> None:
        """Change it, and no more: `status.set_door` also tells the rules."""
        marks = self.fight.marks
        if (state == LOCKED) != self.is_locked:
            number = int(self.index) + 1
            marks[self.locks] ^= pow(_SCRAMBLE, number + 1, (1 << 53) - 111)
        marks[self.mark] = self.damage * _STATES + (state ^ self.start)

    def add_damage(self, amount: i64) -> None:
        self.fight.marks[self.mark] += amount * _STATES
