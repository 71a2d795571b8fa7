"""Noting, turn by turn, from where each side has looked at a map, and which foes it could see.

A step of the journal keeps these notes. What was in view is worked out only if a player asks.
"""

from pydantic import TypeAdapter
from typing_extensions import TypedDict

from rollunder.engine.field.doors import DOOR_STATES
from rollunder.engine.resolve.events import Event
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.packs.core.hitting.darkness import TOTAL_DARKNESS, Blindness, Darkness
from rollunder.packs.visibility.light import LightSources
from rollunder.table.play.edits.base import Coordinate
from rollunder.table.play.live import LiveFight
from rollunder.table.views.veil import Watchers

FAR, LIT, NEAR = "far", "lit", "near"
"""Sights: all that no wall hides; what of that is lamplit or a yard off; what is a yard off."""
Eye = tuple[int, Coordinate, Coordinate, str]
"""A side, a place that it looks from, and its sight."""


class Glimpse(TypedDict, total=False):
    """A moment. `doors` and `lamps` are left out while they stay the same within a step."""

    eyes: list[Eye]
    doors: dict[str, str]
    """The states that differ from the map's."""
    lamps: list[tuple[Coordinate, Coordinate, Coordinate]]
    """In total darkness: the x, y and reach of each pool of light."""


GLIMPSES = TypeAdapter(list[Glimpse])


def _sight(fight: Fight, fighter: Fighter) -> str:
    blindness, darkness = fight.find(Blindness), fight.find(Darkness)
    if blindness is not None and (fighter.blinded or blindness.born_blind[fighter.index]):
        return NEAR
    is_dark = fight.light <= TOTAL_DARKNESS
    return LIT if is_dark and darkness is not None and darkness.needs_light[fighter.index] else FAR


def _setting(fight: Fight) -> Glimpse:
    lamps = fight.find(LightSources) if fight.light <= TOTAL_DARKNESS else None
    doors = fight.field.doors
    return {
        "doors": {e.name: DOOR_STATES[e.state] for e in doors if e.state != e.start},
        "lamps": [(at.x, at.y, reach) for at, reach in (lamps.pools() if lamps else ())],
    }


class Lookout:
    """Call it as play starts, after each unit, and where play stops."""

    def __init__(self, live: LiveFight) -> None:
        self.live = live
        self.glimpses: list[Glimpse] = []
        self._notes: dict[int, Event] = {}
        """What to add to some events, by their places in the log."""
        self._fighters = {each.name: each for each in live.fight.fighters}
        self._setting: Glimpse = {}
        """As the last glimpse left it."""
        self._doors: dict[str, str] | None = None
        """As the unit in hand began."""
        self._eyes: set[Eye] = set()
        self._read = 0
        self._next: tuple[str, list[bool]] | None = None
        """Whose turn comes next, and from which sides that fighter is hidden as it starts."""

    def __call__(self) -> None:
        fight, watchers = self.live.fight, Watchers(self.live.fight, self.live.arranged)
        setting = _setting(fight)
        if self._doors is not None:
            self._veil(watchers)
            self._look(watchers, setting, fight.log[self._read :])
        self._read, self._doors = len(fight.log), setting["doors"]
        upcoming = self.live.upcoming()
        self._next = upcoming and (upcoming.name, watchers.blind_to(upcoming))

    def _veil(self, watchers: Watchers) -> None:
        """Judge a fighter's deeds by where it stood until it moved, and then by where it ends."""
        log, (mover, before) = self.live.fight.log, self._next or ("", [])
        events = range(self._read, len(log))
        moves = (n for n in events if log[n]["type"] == "move" and log[n]["actor"] == mover)
        moved = next(moves, -1)
        named = {log[n].get(part) for n in events for part in ("actor", "other")}
        after = {e: watchers.blind_to(self._fighters[e]) for e in named if e in self._fighters}
        for number in events:
            event = log[number]
            parts = {e: after[e] for e in (event.get("actor"), event.get("other")) if e in after}
            if number < moved and mover in parts:
                parts[mover] = before
            self._notes[number] = {"hidden": parts}
            if event["type"] == "move":
                was = before if number == moved else parts[event["actor"]]
                self._notes[number]["was_hidden"] = was

    def _look(self, watchers: Watchers, setting: Glimpse, events: list[Event]) -> None:
        fight = self.live.fight
        news = setting.copy()
        if self._setting.get("doors") == setting["doors"]:
            del news["doors"]
        if self._setting.get("lamps") == setting["lamps"]:
            del news["lamps"]
        eyes = {
            (each.side, round(each.x, 2), round(each.y, 2), _sight(fight, each))
            for side in watchers.eyes
            for each in side
        }
        fresh = eyes if news else eyes - self._eyes
        if setting["doors"] == self._doors:  # Or nobody can say what was open on the way.
            for event in (each for each in events if each["type"] == "move"):
                mover = self._fighters[event["actor"]]
                sight = _sight(fight, mover)
                fresh = fresh | {(mover.side, x, y, sight) for x, y in event.get("route", ())}
        if fresh or news:
            self.glimpses.append(news | {"eyes": sorted(fresh)})
        self._setting, self._eyes = setting, eyes

    def all_glimpses(self) -> list[Glimpse]:
        """Return them once play has stopped. The last has every eye, as things now stand."""
        now = sorted(self._eyes)
        is_last = self.glimpses[-1]["eyes"] == now
        return self.glimpses if is_last else [*self.glimpses, {"eyes": now}]

    def noted(self, events: list[Event], skipped: int) -> list[Event]:
        """Add to the end of the log which sides could not see each fighter whom an event names."""
        return [each | self._notes.get(n, {}) for n, each in enumerate(events, skipped)]
