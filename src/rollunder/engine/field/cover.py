"""Things to get behind."""

from typing import final

from mypy_extensions import i64

from rollunder.engine.field.plane import crosses, length
from rollunder.engine.state.spot import Spot
from rollunder.model.encounter import Cover


@final
class Shelter(Spot):
    """A piece of cover as native numbers."""

    def __init__(self, cover: Cover) -> None:
        super().__init__(cover.at[0], cover.at[1])
        self.name = cover.name
        self.radius: float = cover.width / 2
        self.dr: i64 = cover.dr
        self.low: bool = cover.low

    def _beside(self, spot: Spot) -> bool:
        dx, dy, near = spot.x - self.x, spot.y - self.y, self.radius + 1.0
        return abs(dx) <= near and abs(dy) <= near and length(dx, dy) <= near

    def shields(self, target: Spot, attacker: Spot) -> bool:
        """Say whether the target is within a yard behind it, and no attacker fires over it."""
        if not self._beside(target) or self._beside(attacker):
            return False
        x, y = attacker.x, attacker.y
        return crosses(target.x - x, target.y - y, self.x - x, self.y - y, self.radius)
