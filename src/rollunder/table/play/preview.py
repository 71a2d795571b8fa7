"""What a form would do on a map: the hexes in reach, the route, and the area that it covers.

For a player all of it is worked out on the map as their side knows it, so none betrays anything.
"""

from typing import Any

from typing_extensions import override

from rollunder.engine.actions.action import Action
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


class _Rehearsal(Draft):
    """Plays a form again. From its maneuver on, what the viewer does not know of is not there."""

    def __init__(self, form: Draft, field: HexField, fighter: Fighter) -> None:
        self.field, self.fighter = field, fighter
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
        if (known := self.veil.known) is not None:
            self.field.router.fence = known.seen
            for door in self.field.doors:
                state = known.doors.get(door.name)
                door.set_state(SHUT if state is None else DOOR_STATES.index(state))

    @override
    def ask(self, ask: Ask) -> Answer:
        if ask.topic == "maneuver" and self.read is None:
            self.read = len(self.live.fight.log)
            self.forget_the_unseen()
            if _WALK in ask.ids:
                move = movement.move_allowance(self.live.fight, self.fighter)
                ways = sorted((e.points(), e.cost) for e in self.field.in_reach(self.fighter, move))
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

    def route(self) -> list[list[float]]:
        """Return the points that the fighter passes before the form's roll."""
        events = [] if self.read is None else self.live.fight.log[self.read :]
        moves = [e["route"] for e in events if e["type"] == "move" and e["actor"] == self.who]
        route = [at for number, each in enumerate(moves) for at in each[bool(number) :]]
        return route if route and (self.veil.known is None or self._is_plain(route)) else []

    def _is_plain(self, route: list[list[float]]) -> bool:
        """The way to a far goal is found on the whole map, so it could point to a hidden way."""
        field, action = self.field, self.action()
        goal = self.fighter.target if action is None else action.subject
        first, last = field.hex_of(Spot(*route[0])), field.hex_of(goal)
        if self.attacks or last in (NOWHERE, field.hex_of(self.fighter)):
            return last != NOWHERE
        return field.board.walk(last, first) == field.board.apart(last, first)

    def _covers(self, action: Action | None, aim: Spot, rules: list[Rule], spot: Spot) -> bool:
        fight, fighter = self.live.fight, self.fighter
        if action is not None and action.maneuver.in_area(fight, action, spot):
            return True
        return any(rule.in_area(fight, fighter, fighter.weapon, aim, spot) for rule in rules)

    def area(self, tiles: Tiles) -> list[int]:
        """Return the hexes that the attack or the maneuver in hand would cover."""
        if self.is_blind:
            return []
        self.forget_the_unseen()
        action = self.action()
        if action is not None and action.maneuver.subject != POINT:
            action = None
        aim = self.fighter.target if action is None else action.subject
        rules = [
            rule
            for rule in (self.live.fight.rules if self.attacks else ())
            if not rule.idle and overrides(type(rule), Rule.in_area)
        ]
        starts = {self.field.hex_of(each) for each in (aim, self.fighter)} - {NOWHERE}
        tried, found = set(starts), []
        waiting = sorted(starts) if rules or (action and self.is_pointed) else []
        for one in waiting:
            inside = self._covers(action, aim, rules, self.field.centre(one))
            found += [one] * inside
            if (inside or one in starts) and len(tried) < _MOST_HEXES:
                # An area may be a hex wide, or pass through bars.
                beyond = tiles.near(*tiles.centre(one), 2.7) - tried
                tried |= beyond
                waiting += sorted(beyond)
        known = self.veil.known
        return [one for one in found if known is None or known.seen[one]]


def previewed(form: Draft, tiles: Tiles) -> dict[str, Any]:
    """Return what a form's description gains on a map."""
    fight = form.live.fight
    field, fighter = fight.field, next((e for e in fight.fighters if e.name == form.who), None)
    if not isinstance(field, HexField) or fighter is None:
        return {}
    try:
        rehearsal = _Rehearsal(form, field, fighter)
        route, area = rehearsal.route(), rehearsal.area(tiles)
    finally:
        field.router.fence = b""
    return {
        "walk": rehearsal.walk,
        "route": route,
        "ends_at": route[-1] if route else None,
        "area": ground.region(tiles, area) if area else None,
    }
