"""What a form would do: the area that it covers, and on a map the hexes in reach and the route.

For a player all of it is worked out on the field as their side knows it, so none betrays anything.
"""

import math
from collections.abc import Callable
from itertools import groupby
from typing import Any

from typing_extensions import override

from rollunder.engine.actions.options import POINT
from rollunder.engine.field import movement
from rollunder.engine.field.board import NOWHERE
from rollunder.engine.field.doors import DOOR_STATES, SHUT
from rollunder.engine.field.hexes import HexField
from rollunder.engine.resolve import purposes
from rollunder.engine.rules.hooks import overrides
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import FLED
from rollunder.engine.state.spot import Spot
from rollunder.table.play.asks import Answer, Ask
from rollunder.table.play.draft import Draft
from rollunder.table.play.live import Stop
from rollunder.table.views import ground
from rollunder.table.views.tiles import Tiles

_WALK = "move-to-a-point"
_MOST_HEXES = 10_000
"""An area is drawn out to about 50 yards."""
_CELL = 0.5
"""Yards. On the plane an area is drawn in squares of this side."""
Covers = Callable[[Spot], bool]


class _Rehearsal(Draft):
    """Plays a form again. From its maneuver on, what the viewer does not know of is not there."""

    def __init__(self, form: Draft, fighter: Fighter) -> None:
        field = form.live.fight.field
        self.hexes = field if isinstance(field, HexField) else None
        self.fighter = fighter
        self.is_pointed = any(ask.kind == "point" and answer for ask, answer in form.rows)
        self.walk: dict[str, Any] | None = None
        """The maneuver that goes to any hex, with the Move that it has and the ways in reach."""
        self.read: int | None = None
        """The length of the log when the maneuver was chosen."""
        super().__init__(form.live, form.position, form.chosen, form.veil)

    @property
    def is_blind(self) -> bool:
        """Whatever it does is done toward a foe that the viewer cannot see."""
        return self.fighter.target.name in self.veil.hidden and not self.is_pointed

    def forget_the_unseen(self) -> None:
        for each in self.live.fight.fighters:
            if each.name in self.veil.hidden:
                each.state = FLED
        if (known := self.veil.known) is not None and self.hexes is not None:
            self.hexes.router.fence = known.seen
            for door in self.hexes.doors:
                state = known.doors.get(door.name)
                door.set_state(SHUT if state is None else DOOR_STATES.index(state))

    @override
    def ask(self, ask: Ask) -> Answer:
        if ask.topic == "maneuver" and self.read is None:
            self.read = len(self.live.fight.log)
            self.forget_the_unseen()
            if _WALK in ask.ids and self.hexes is not None:
                move = movement.move_allowance(self.live.fight, self.fighter)
                ways = sorted((e.points(), e.cost) for e in self.hexes.in_reach(self.fighter, move))
                self.walk = {
                    "maneuver": ask.options[ask.ids.index(_WALK)],
                    "move": move,
                    "reach": [{"route": route, "cost": cost} for route, cost in ways],
                }
            if self.is_blind:
                raise Stop(ask)
        return super().ask(ask)

    @property
    def attacks(self) -> bool:
        return self.last is not None and self.last.topic == purposes.ATTACK

    def route(self, field: HexField) -> list[list[float]]:
        """Return the points that the fighter passes before the form's roll."""
        events = [] if self.read is None else self.live.fight.log[self.read :]
        moves = [e["route"] for e in events if e["type"] == "move" and e["actor"] == self.who]
        route = [at for number, each in enumerate(moves) for at in each[bool(number) :]]
        return route if route and (self.veil.known is None or self._is_plain(field, route)) else []

    def _is_plain(self, field: HexField, route: list[list[float]]) -> bool:
        """The way to a far goal is found on the whole map, so it could point to a hidden way."""
        action = self.action()
        goal = self.fighter.target if action is None else action.subject
        first, last = field.hex_of(Spot(*route[0])), field.hex_of(goal)
        if self.attacks or last in (NOWHERE, field.hex_of(self.fighter)):
            return last != NOWHERE
        return field.board.walk(last, first) == field.board.apart(last, first)

    def area(self) -> tuple[Spot, Covers] | None:
        """Return where the attack or the maneuver in hand is aimed, and a test of its area."""
        if self.is_blind:
            return None
        self.forget_the_unseen()
        fight, fighter, action = self.live.fight, self.fighter, self.action()
        if action is not None and action.maneuver.subject != POINT:
            action = None
        aim = fighter.target if action is None else action.subject
        rules = [
            rule
            for rule in (fight.rules if self.attacks else ())
            if not rule.idle and overrides(type(rule), Rule.in_area)
        ]

        def covers(spot: Spot) -> bool:
            if action is not None and action.maneuver.in_area(fight, action, spot):
                return True
            return any(rule.in_area(fight, fighter, fighter.weapon, aim, spot) for rule in rules)

        return (aim, covers) if rules or (action and self.is_pointed) else None


def _hexes_in(field: HexField, tiles: Tiles, ends: tuple[Spot, Spot], covers: Covers) -> list[int]:
    starts = {field.hex_of(each) for each in ends} - {NOWHERE}
    tried, found, waiting = set(starts), [], sorted(starts)
    for one in waiting:
        inside = covers(field.centre(one))
        found += [one] * inside
        if (inside or one in starts) and len(tried) < _MOST_HEXES:
            # An area may be a hex wide, or pass through bars.
            beyond = tiles.near(*tiles.centre(one), 2.7) - tried
            tried |= beyond
            waiting += sorted(beyond)
    return found


def _squares_in(ends: tuple[Spot, Spot], covers: Covers) -> ground.Ground | None:
    """Return an area on the plane, as a rectangle for each unbroken run of its squares."""
    starts = {(math.floor(each.y / _CELL), math.floor(each.x / _CELL)) for each in ends}
    tried, found, waiting = set(starts), [], sorted(starts)
    for row, column in waiting:
        inside = covers(Spot((column + 0.5) * _CELL, (row + 0.5) * _CELL))
        found += [(row, column)] * inside
        if (inside or (row, column) in starts) and len(tried) < 2 * _MOST_HEXES:
            beyond = {(row + a, column + b) for a in (-1, 0, 1) for b in (-1, 0, 1)} - tried
            tried |= beyond
            waiting += beyond
    shapes = []
    for (row, _), run in groupby(enumerate(sorted(found)), lambda e: (e[1][0], e[1][1] - e[0])):
        columns = [column for _, (_, column) in run]
        left, right, top = columns[0] * _CELL, (columns[-1] + 1) * _CELL, row * _CELL
        shapes.append([(left, top), (right, top), (right, top + _CELL), (left, top + _CELL)])
    return {"runs": [], "shapes": shapes} if shapes else None


def _area(rehearsal: _Rehearsal, tiles: Tiles | None) -> dict[str, Any]:
    found = rehearsal.area()
    if found is None:
        return {"area": None, "caught": []}
    (aim, covers), user, known = found, rehearsal.fighter, rehearsal.veil.known
    if rehearsal.hexes is None or tiles is None:
        region = _squares_in((aim, user), covers)
    else:
        hexes = _hexes_in(rehearsal.hexes, tiles, (aim, user), covers)
        hexes = [one for one in hexes if known is None or known.seen[one]]
        region = ground.region(tiles, hexes) if hexes else None
    there = (each for each in rehearsal.live.fight.fighters if each.fighting and each is not user)
    return {"area": region, "caught": [each.name for each in there if covers(each)]}


def previewed(form: Draft, tiles: Tiles | None) -> dict[str, Any]:
    """Return what a form's description gains on the field. `tiles` is None on the plane."""
    fight = form.live.fight
    field, fighter = fight.field, next((e for e in fight.fighters if e.name == form.who), None)
    if fighter is None:
        return {}
    if not isinstance(field, HexField):
        return _area(_Rehearsal(form, fighter), None)
    try:
        rehearsal = _Rehearsal(form, fighter)
        route, area = rehearsal.route(field), _area(rehearsal, tiles)
    finally:
        field.router.fence = b""
    return {"walk": rehearsal.walk, "route": route, "ends_at": route[-1] if route else None, **area}
