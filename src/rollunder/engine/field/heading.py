"""Remembering which way a fighter faced."""

from typing import final

from rollunder.engine.field import plane
from rollunder.engine.field.path import Path
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.marks import LENGTH
from rollunder.engine.state.spot import Spot


@final
class Heading:
    """A facing that a rule keeps for each fighter. Make it in `prepare`: it claims two marks."""

    def __init__(self, fight: Fight) -> None:
        self.x = fight.claim_mark(name="heading x", kind=LENGTH)
        self.y = fight.claim_mark(name="heading y", kind=LENGTH)

    def keep(self, fighter: Fighter) -> None:
        fighter.mark_length(self.x, fighter.face_x)
        fighter.mark_length(self.y, fighter.face_y)

    def resume(self, fighter: Fighter) -> None:
        """Turn a fighter back to the kept facing."""
        x, y = float(fighter.marks[self.x]), float(fighter.marks[self.y])
        fighter.face_x, fighter.face_y = x / plane.length(x, y), y / plane.length(x, y)

    def cosine(self, fighter: Fighter) -> float:
        """Return the cosine of the angle that a fighter has turned through since."""
        x, y = fighter.marked_length(self.x), fighter.marked_length(self.y)
        return x * fighter.face_x + y * fighter.face_y

    def cosine_along(self, path: Path, start: float, end: float) -> float:
        """Return the same for the way that a stretch of a path leads."""
        first, last, fighter = path.at(start), path.at(end), path.fighter
        dx, dy = last.x - first.x, last.y - first.y
        ahead = dx * fighter.marked_length(self.x) + dy * fighter.marked_length(self.y)
        return ahead / plane.length(dx, dy)

    def sweeps(self, fighter: Fighter, spot: Spot) -> bool:
        """Say whether that turn has carried a long body over a spot."""
        x, y = fighter.marked_length(self.x), fighter.marked_length(self.y)
        return plane.sweeps(fighter, x, y, spot)
