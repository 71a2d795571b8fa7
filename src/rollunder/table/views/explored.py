"""What of a map a side has seen, worked out from its glimpses."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from rollunder.engine.field.board import CLEAR, NOWHERE, WALLED
from rollunder.model.maps import Point
from rollunder.table.views.lookout import FAR, LIT, Glimpse
from rollunder.table.views.tiles import Tiles

_SHUT = ("shut", "locked")
_ALONG_A_DOOR = (0.5, 0.1, 0.9)


class Look:
    """One side's eyes at one moment."""

    def __init__(self, survey: "Survey", moment: Glimpse, side: int) -> None:
        self.survey, self.board, self.lamps = survey, survey.tiles.board, moment["lamps"]
        doors = survey.tiles.place.doors
        self.states: list[str] = [moment["doors"].get(door.name, door.state) for door in doors]
        placed = [(of, self.board.hex_at(x, y), sight) for of, x, y, sight in moment["eyes"]]
        self.bodies = {one for _, one, _ in placed} - {NOWHERE}
        self.eyes = {(one, sight) for of, one, sight in placed if of == side and one != NOWHERE}

    def _is_open(self, between: int, but: int = -1) -> bool:
        return self.survey.is_open(between, self.states, but)

    @property
    def signature(self) -> object:
        """Two looks with the same one see the same."""
        return self.eyes, self.states, self.lamps

    @cached_property
    def _lit(self) -> set[int]:
        lamps = self.lamps if any(sight == LIT for _, sight in self.eyes) else ()
        return self.survey.lit(lamps, self.states)

    def _seeing(self, one: int) -> Iterable[int]:
        for eye, sight in self.eyes:
            lit = sight == FAR or (sight == LIT and one in self._lit)
            if (lit or self.board.apart(eye, one) <= 1) and self._is_open(
                self.board.sight(eye, one)
            ):
                yield eye

    def sees(self, one: int) -> bool:
        return one != NOWHERE and any(True for _ in self._seeing(one))

    def sees_door(self, index: int, seen: bytes | bytearray) -> bool:
        tiles = self.survey.tiles
        x, y, to_x, to_y = tiles.place.doors[index].line
        points = [(x + (to_x - x) * share, y + (to_y - y) * share) for share in _ALONG_A_DOOR]
        eyes = {eye for one in self.survey.by_door[index] if seen[one] for eye in self._seeing(one)}
        lines = (self.board.on_line(*tiles.centre(e), *at, False) for e in eyes for at in points)
        return any(self._is_open(between, index) for between in lines)

    def spread(self, seen: bytearray, frontier: set[int]) -> None:
        """Add what is in view to what has been seen, by trying only the hexes that fringe that."""
        around = self.survey.tiles.around
        fringe = frontier | self.bodies | self._lit | self.survey.by_bars
        waiting = [one for one in fringe if not seen[one]]
        while waiting:
            one = waiting.pop()
            if self.sees(one):
                seen[one] = True
                frontier.discard(one)
                # A narrow view may pass between the centres of the very next hexes.
                for other in {far for near in around(one) for far in (near, *around(near))}:
                    if not seen[other]:
                        frontier.add(other)
                        if other not in fringe:
                            fringe.add(other)
                            waiting.append(other)


@dataclass(frozen=True)
class Known:
    """What one side knows of the ground after one step."""

    seen: bytes
    """A flag for each hex."""
    frontier: frozenset[int]
    doors: dict[str, str]
    """Each door that has been seen, as it was then. A locked door looks shut."""
    now: Look | None = None

    def has(self, point: Point) -> bool:
        one = NOWHERE if self.now is None else self.now.board.hex_at(*point)
        return one != NOWHERE and bool(self.seen[one])

    def is_in_view(self, point: Point) -> bool:
        return (
            self.now is not None
            and self.has(point)
            and self.now.sees(self.now.board.hex_at(*point))
        )


class Survey:
    """All that is worked out once for a map."""

    def __init__(self, tiles: Tiles) -> None:
        self.tiles = tiles
        self.nothing = Known(bytes(tiles.board.count), frozenset(), {})
        self._pool = lru_cache(4096)(self._reached)

    def is_open(self, between: int, states: list[str], but: int = -1) -> bool:
        """Say whether sight passes what the board has on a line, given the state of each door."""
        if between in (CLEAR, WALLED):
            return between == CLEAR
        return all(e == but or states[e] not in _SHUT for e in self.tiles.board.door_sets[between])

    def lit(self, lamps: Iterable[tuple[float, float, float]], states: list[str]) -> set[int]:
        """Return the hexes that some lamps reach. Each is an x, a y and so many yards."""
        pools = (self._pool(*lamp) for lamp in lamps)
        return {one for pool in pools for one, between in pool if self.is_open(between, states)}

    def _reached(self, x: float, y: float, reach: float) -> list[tuple[int, int]]:
        """List the hexes within a lamp's reach, each with what lies between."""
        board, near = self.tiles.board, self.tiles.near(x, y, reach - 1e-6)
        return [(one, board.on_line(x, y, *self.tiles.centre(one), False)) for one in near]

    @cached_property
    def by_door(self) -> list[set[int]]:
        return [self.tiles.beside(door.line) for door in self.tiles.place.doors]

    @cached_property
    def by_bars(self) -> set[int]:
        """Sight crosses bars where no floor leads on."""
        return {one for line in self.tiles.place.bars for one in self.tiles.beside(line)}

    def after(self, known: Known, glimpses: list[Glimpse], side: int) -> Known:
        seen, frontier, doors = bytearray(known.seen), set(known.frontier), dict(known.doors)
        look, moment = known.now, Glimpse(eyes=[], doors={}, lamps=[])
        for glimpse in glimpses:
            moment |= glimpse
            if any(eye[0] == side for eye in glimpse["eyes"]) or glimpse is glimpses[-1]:
                look = Look(self, moment, side)
                look.spread(seen, frontier)
                for index, door in enumerate(self.tiles.place.doors):
                    state = "shut" if look.states[index] in _SHUT else look.states[index]
                    if doors.get(door.name) != state and look.sees_door(index, seen):
                        doors[door.name] = state
        if seen == known.seen:
            return Known(known.seen, known.frontier, doors, look)
        return Known(bytes(seen), frozenset(frontier), doors, look)
