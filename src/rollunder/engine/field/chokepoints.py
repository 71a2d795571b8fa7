"""Finding where a few can stand against many: a doorway, or the mouth of a passage.

Walking outward from the foe's start, the hexes that lie at one distance and touch each other are
the breadth of the way there. A chokepoint is a small breadth that cannot easily be walked round.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from rollunder.engine.field.board import NOWHERE, WALLED
from rollunder.engine.field.walks import FAR, Going, Walk

if TYPE_CHECKING:
    from rollunder.engine.field.board import Board

_WIDEST: Final = 4
_WAY_ROUND: Final = 6
"""The yards that going round must add, for a gap to be worth holding."""
_PER_HEX: Final = 4
_OPENS_OUT: Final = 8
_TOO_LATE: Final = 12
"""In yards' walk: what a hex of breadth counts against a place, what room to gang up behind it
counts for it, and what it loses if the foe is nearer to it."""
_MOST_TRIED: Final = 8
_DEPTH: Final = 4
_LONGEST_WAY: Final = 60
_MOST_KEPT: Final = 20_000


@final
class Chokepoint:
    def __init__(self, board: Board, foes: Walk, starts: list[int], mouth: list[int]) -> None:
        self.mouth = mouth
        """The hexes that the foe must pass."""
        self.front = _behind(board, foes, mouth)
        """Those from which they can be struck."""
        self.outside: i64 = foes.downhill(mouth[0])
        self._through = foes
        self._round = Walk(board.atlas.plain, starts)
        for one in mouth:
            self._round.close(one)
        self.ranks = [self.front]
        for _depth in range(_DEPTH):
            self.ranks.append(_behind(board, foes, self.ranks[-1]))
        back = [one for rank in self.ranks[2:] for one in rank]
        self.firing = [one for one in back if board.sight(one, mouth[0]) != WALLED]
        """Further back, with a line to the mouth."""

    def is_inside(self, one: i64) -> bool:
        """Say whether the foe's shortest way to a hex leads through it."""
        return self._round.to(one) > self._through.to(one)

    def is_sound(self) -> bool:
        return all(self._round.to(n) >= self._through.to(n) + _WAY_ROUND for n in self.front)


def _behind(board: Board, foes: Walk, rank: list[int]) -> list[int]:
    beside = {other for one in rank for other in board.neighbours(one)}
    return sorted([one for one in beside if foes.to(one) > foes.to(rank[0])])


def _breadth(board: Board, foes: Walk, one: i64) -> list[int]:
    """List the hexes abreast of one, or enough of them to show that it is no chokepoint."""
    found = [int(one)]
    for each in found:
        for other in board.neighbours(each):
            if len(found) <= _WIDEST and other not in found and foes.to(other) == foes.to(one):
                found.append(other)
    return found


def nearest_chokepoint(board: Board, ours: list[int], theirs: list[int]) -> Chokepoint | None:
    """Return the best place on the way between two sides' starting hexes, if there is one."""
    if board.endless:
        return None
    foes = Walk(board.atlas.plain, theirs)
    whole_way, one = max([(int(foes.to(each)), each) for each in ours])
    places: list[tuple[int, list[int]]] = []
    for left in range(whole_way if whole_way < FAR else 0, 0, -1):
        mouth = _breadth(board, foes, one)
        front = _behind(board, foes, mouth)
        if len(mouth) <= min(_WIDEST, max(2, len(ours)), len(front)):
            cost = whole_way - left + _PER_HEX * len(mouth)
            cost += 0 if len(front) > len(mouth) else _OPENS_OUT
            places.append((cost + (_TOO_LATE if whole_way - left > left + 2 else 0), mouth))
        one = foes.downhill(one)
    for _, mouth in sorted(places)[:_MOST_TRIED]:
        found = Chokepoint(board, foes, theirs, mouth)
        if found.is_sound():
            return found
    return None


def way_round(going: Going, start: i64, goal: i64) -> i64:
    """Return the hex from which a way that avoids the narrowest gap is shortest; or NOWHERE."""
    name = (int(start), int(goal))
    if name not in going.ways_round:
        if len(going.ways_round) == _MOST_KEPT:
            going.ways_round.clear()
        going.ways_round[name] = _turning_point(going, start, goal)
    return going.ways_round[name]


def _turning_point(going: Going, start: i64, goal: i64) -> i64:
    board = going.board
    direct, one = board.atlas.plain.walk_from(goal), start
    gaps: list[tuple[int, int, list[int]]] = []
    while 1 < direct.to(one) < FAR:
        one = direct.downhill(one)
        mouth = _breadth(board, direct, one)
        gaps.append((len(mouth), int(direct.to(one)), mouth))
    if not gaps or min(gaps)[0] > _WIDEST:
        return NOWHERE
    other = Walk(going, [goal])
    for each in min(gaps)[2]:
        other.close(each)
    if not other.is_within(start, _LONGEST_WAY):
        return NOWHERE
    one = start
    while other.to(one) > direct.to(one) and other.downhill(one) != one:
        one = other.downhill(one)
    return NOWHERE if one == start else one
