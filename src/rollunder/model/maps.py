"""A place to fight in. Lengths are in yards; x runs right, and y runs down the page."""

from dataclasses import dataclass, field
from typing import Literal

from typing_extensions import override

Point = tuple[float, float]
Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""
Segment = tuple[float, float, float, float]
"""The x and y of one end, and then of the other."""


@dataclass(frozen=True)
class Patch:
    """A piece of ground. It has the hexes whose centres it covers, or else the nearest one."""

    box: Box
    round: bool = False
    """It is the ellipse within its box."""
    height: float = 0.0
    """Yards above the rest, for raised ground."""


@dataclass(frozen=True)
class Door:
    """It closes a gap in a wall. While it is shut it stops feet, sight and shots."""

    name: str
    """Unique on its map."""
    line: Segment
    dr: int
    hp: int
    state: Literal["open", "shut", "locked"] = "shut"


@dataclass(frozen=True)
class Picture:
    """What the table draws under the hexes. The engine never reads it, and runs do not carry it."""

    digest: str
    """The SHA-256 of its bytes, in hex."""
    box: Box
    source: str = ""
    """The path of the map file that holds it."""


@dataclass(frozen=True)
class Map:
    """Ground that is played on one-yard hexes. Its lamps and low cover are the encounter's."""

    box: Box | None = None
    """Nobody can leave it but by an exit. With none, the hexes are endless and bare."""
    floor: tuple[Patch, ...] = ()
    """Where one can stand; all else is rock. With none, that is the whole box."""
    walls: tuple[Segment, ...] = ()
    """They stop feet, sight and shots."""
    bars: tuple[Segment, ...] = ()
    """Bars and windows, which stop feet alone."""
    doors: tuple[Door, ...] = ()
    rough: tuple[Patch, ...] = ()
    """Bad footing."""
    brush: tuple[Patch, ...] = ()
    """Growth or smoke that conceals, and stops nothing."""
    raised: tuple[Patch, ...] = ()
    exits: tuple[Patch, ...] = ()
    picture: Picture | None = None
    notes: tuple[str, ...] = field(default=(), compare=False)
    """What its file had that was left out or guessed at, for the GM."""

    @override
    def __hash__(self) -> int:
        """Read little of it, since its board is looked up by it and it may have many walls."""
        return hash((self.box, len(self.floor), len(self.walls), self.walls[:4], self.doors[:4]))
