"""A round of a map from which all of it can be heard, for a side that is looking for its foe."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from mypy_extensions import i64

from rollunder.engine.field.walks import Walk

if TYPE_CHECKING:
    from rollunder.engine.field.board import Board


@final
class Tour:
    """It depends on the map alone, and is worked out only as far as it is followed."""

    def __init__(self, board: Board, start: i64, spacing: i64) -> None:
        self.going = board.atlas.plain
        self.spacing = spacing
        one_end = Walk(self.going, [Walk(self.going, [start]).in_order()[-1]])
        hexes = one_end.in_order()
        other_end = Walk(self.going, [hexes[-1]])
        radius, hub = min([(int(max(one_end.to(n), other_end.to(n))), n) for n in hexes])
        self.hub: i64 = hub
        self.radius: i64 = radius
        """About the longest walk from the hub."""
        self._lookouts: list[int] = [hub]
        self._heard: set[int] = set()
        self._whole: bool = False

    def lookout(self, stage: i64) -> i64:
        """Return the hex of a stage. The first is the hub, and so are all past the last."""
        while stage >= len(self._lookouts) and not self._whole:
            self._add_one()
        return self._lookouts[stage] if stage < len(self._lookouts) else self.hub

    def _add_one(self) -> None:
        walk = Walk(self.going, [self._lookouts[-1]])
        one = walk.spread()
        while one >= 0 and (walk.settled <= self.spacing or one in self._heard):
            self._heard.add(one)
            one = walk.spread()
        self._whole = one < 0
        if one >= 0:
            self._lookouts.append(one)


def tour_from(board: Board, start: i64, spacing: i64) -> Tour:
    """Return the tour of the ground that can be walked to from a hex."""
    if start not in board.tours:
        board.tours[start] = Tour(board, start, spacing)
    return board.tours[start]
