"""Doors, whose state is in the fight's marks and so in its snapshots and copies."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from rollunder.engine.field.barriers import Barrier
from rollunder.engine.field.plane import length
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
_BOLTS: Final = 4
_SHIFT: Final = _STATES * _BOLTS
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
        self.leaf = Barrier(line, index)
        self.half_width: float = length(self.leaf.dx, self.leaf.dy) / 2.0
        self.dr: i64 = door.dr
        self.max_hp: i64 = door.hp
        self.start: i64 = DOOR_STATES.index(door.state)
        self.mark = fight.claim_mark(name=f"door {door.name}")
        """Its damage, its bolt, and how its state differs from the one that it starts in."""
        self.locks = locks
        """A mark that differs for each set of locked doors."""

    @property
    def state(self) -> i64:
        return (self.fight.marks[self.mark] & (_STATES - 1)) ^ self.start

    @property
    def damage(self) -> i64:
        return self.fight.marks[self.mark] // _SHIFT

    @property
    def bolted_from(self) -> i64:
        """The `side_of` it on which its bolt was shot; 0 if it was not locked by a fighter."""
        return (self.fight.marks[self.mark] // _STATES) & (_BOLTS - 1)

    def side_of(self, spot: Spot) -> i64:
        """Return 1 or 2."""
        return 1 if (spot.x - self.x) * self.leaf.dy > (spot.y - self.y) * self.leaf.dx else 2

    def bolt_from(self, spot: Spot) -> None:
        self.fight.marks[self.mark] += _STATES * (self.side_of(spot) - self.bolted_from)

    def touched_from(self, spot: Spot) -> Spot:
        """Return a point just short of its nearest part to a spot, and clear of its posts."""
        leaf = self.leaf
        along = ((spot.x - leaf.x) * leaf.dx + (spot.y - leaf.y) * leaf.dy) / (
            4.0 * self.half_width * self.half_width
        )
        post = min(0.5, 0.15 / self.half_width)
        along = max(post, min(1.0 - post, along))
        x, y = leaf.x + along * leaf.dx, leaf.y + along * leaf.dy
        return Spot(x + 0.02 * (spot.x - x), y + 0.02 * (spot.y - y))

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
        marks[self.mark] = self.damage * _SHIFT + (state ^ self.start)

    def add_damage(self, amount: i64) -> None:
        self.fight.marks[self.mark] += amount * _SHIFT
