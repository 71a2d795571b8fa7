"""What a side's players may know. Whatever is not let through here never leaves the server."""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from rollunder.engine.resolve.events import Event
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.model.maps import Point
from rollunder.table.play.arrangements import Arrangements
from rollunder.table.play.asks import Ask

if TYPE_CHECKING:
    from rollunder.table.views.explored import Known

UNSEEN = "someone unseen"
_PLAIN_TO_SEE = frozenset(
    {"attack", "maneuver", "move", "out", "stunned", "posture", "fall", "drop", "break"}
    | {"wait", "wait-after", "forestalled", "fast-draw", "regripped", "steps-in", "takes-the-blow"}
    | {"dive", "scatter", "blast", "stray", "passes-through", "armed", "goes-off", "warns"}
    | {"overcome", "wakes", "turned-aside", "stands-in"}
    | {"mounts", "climbs-up", "falls-short"}
    | {"dismounts", "unhorsed", "jumps-clear", "spooked", "runs-loose", "luck", "quick-shot"}
    | {"bound", "swallowed", "unbound", "still-bound", "aura", "ghostly", "scatters", "worry"}
    | {"misfire", "stoppage", "frozen"}
    | {"hits", "avoids", "undefended", "knockback", "retreat"}
    | {"seize-part", "drags", "pinned", "not-pinned", "withstands", "stifled", "evades", "barred"}
    | {"shield-loose", "parry-wounds", "jarred", "takes-the-arm", "thrown", "locks", "choke-hold"}
    | {"grabs-weapon", "keeps-weapon", "stuck", "stuck-fast", "pulled-free"}
    | {"opens-door", "shuts-door", "bolts-door", "unbolts-door", "breaks-door", "makes-room"}
    | {"arrives", "escapes", "suppresses", "suppressed", "into-a-wall", "seen-coming"}
    | {"seize", "release", "held", "break-free", "takedown", "takedown-fails", "takedown-tied"}
)
"""The events of a foe that anyone watching would see. A pack's own may hold a foe's numbers."""
_SEARCHES = ("spotting", "noticing")
"""The purposes of rolls to find a foe."""
_SHOTS = ("attack", "aiming")


class Watchers:
    """Who looks for each side, as a fight now stands."""

    def __init__(self, fight: Fight, arranged: Arrangements) -> None:
        self.fight, self.arranged = fight, arranged
        self.rules = [e for e in fight.rules if not e.idle and type(e).hides is not Rule.hides]
        self.eyes: list[list[Fighter]] = []
        for side in range(len(fight.foes)):
            own = [each for each in fight.fighters if each.side == side and not each.awaited]
            there = [e for e in own if e.name not in arranged.removed] or own
            self.eyes.append([each for each in there if each.fighting] or there)

    def misses(self, side: int, foe: Fighter) -> bool:
        """Say whether a fighter is a foe whom none of a side can see."""
        if foe.side == side:
            return False
        rider = self.fight.field.rider_of(foe)
        if rider is not None:
            return self.misses(side, rider)
        if foe.name in self.arranged.hidden:
            return True
        if not self.rules or foe.name in self.arranged.shown:
            return False
        return all(
            any(e.hides(self.fight, eye, foe) for e in self.rules) for eye in self.eyes[side]
        )

    def blind_to(self, fighter: Fighter) -> list[bool]:
        return [self.misses(side, fighter) for side in range(len(self.eyes))]


def unseen(fight: Fight, arranged: Arrangements) -> list[list[str]]:
    """Name, for each side, the foes whom none of it can see."""
    watchers = Watchers(fight, arranged)
    return [
        sorted(foe.name for foe in foes if watchers.misses(side, foe))
        for side, foes in enumerate(fight.foes)
    ]


class Veil:
    """With no arguments it hides nothing, as for the GM."""

    def __init__(
        self,
        everyone: Iterable[str] = (),
        hidden: Collection[str] = (),
        known: "Known | None" = None,
    ) -> None:
        self.everyone = everyone
        self.hidden = hidden
        self.known = known
        """What has been seen of a map, if that matters."""

    def at(self, event: Event, side: int) -> "Veil":
        """Return the veil as it was for one event. On a map, foes come and go within a step."""
        then = {name: sides[side] for name, sides in event.get("hidden", {}).items()}
        if all((name in self.hidden) == hidden for name, hidden in then.items()):
            return self
        still = [name for name in self.hidden if name not in then]
        return Veil(self.everyone, {*still, *filter(then.get, then)}, self.known)

    def knows(self, point: Point) -> bool:
        return self.known is None or self.known.has(point)

    @cached_property
    def _names(self) -> re.Pattern[str]:
        # The longest first, so that "Orc 1" is not found in "Orc 12".
        names = sorted({*self.everyone, *self.hidden}, key=len, reverse=True)
        return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)")

    def mask(self, text: str) -> str:
        if not self.hidden:
            return text
        return self._names.sub(lambda name: UNSEEN if name[0] in self.hidden else name[0], text)

    def narrow(self, ask: Ask) -> tuple[Ask, dict[str, str]]:
        """Drop the options that name an unseen foe. Return the rest, and what each one means.

        If none would be left, the suggested one stays. Neither it nor the topic keeps the name.
        """
        if self.hidden:
            ask = replace(ask, topic=self.mask(ask.topic))
        meaning = {label: label for label in ask.options if self.mask(label) == label}
        if len(meaning) == len(ask.options):
            return ask, meaning
        best = str(ask.suggested)
        meaning = meaning or {self.mask(best): best}
        suggested = best if best in meaning else next(iter(meaning))
        return replace(ask, options=tuple(meaning), suggested=suggested), meaning

    def is_secret(self, purpose: str, target: Callable[[], str | None]) -> bool:
        """Say whether a roll's level would tell the range, size or cover of an unseen foe."""
        if not self.hidden:
            return False
        return purpose in _SEARCHES or (purpose in _SHOTS and target() in self.hidden)

    def _foes_move(self, event: Event, *, was_hidden: bool) -> str:
        """Word it with no length, since walls may have hidden a part of the way."""
        actor, other = event["actor"], event["other"]
        if actor in self.hidden:
            return "" if was_hidden else f"{actor} moves out of sight."
        verb = "comes into view" if was_hidden else "moves"
        closing = f", into close combat with {other}" if event["apart"] == 0 else ""
        return self.mask(f"{actor} {verb}{closing}.")

    def line(
        self, event: Event, side: int, friends: Collection[str], target: Callable[[], str | None]
    ) -> str:
        """Word an event for the players of a side; "" if they are not to know of it.

        `target` gives whom the event's actor has last attacked or aimed at.
        """
        actor, kind = event.get("actor"), event["type"]
        text: str = event["text"]
        if "was_hidden" in event and actor not in friends:
            return self._foes_move(event, was_hidden=event["was_hidden"][side])
        if actor in self.hidden:
            struck = kind == "attack" and event["other"] in friends
            return f"Someone unseen attacks {event['other']}." if struck else ""
        if kind == "gm":
            return "" if event["secret"] else self.mask(text)
        if kind == "damage":
            where = f"{actor}'s {event['location']}"
            if actor in friends:
                return f"{where} takes {event['injury']} injury."
            result = "is hurt" if event["injury"] else "is unharmed"
            return f"{where} {result}{', badly' if event['major_wound'] else ''}."
        if kind == "move" and event["other"] in self.hidden:
            return f"{actor} moves {event['amount']} yd."
        if kind == "attack" and event["other"] in self.hidden:
            return f"{actor} attacks {UNSEEN} with {event['weapon']}."
        if kind == "roll" and actor in friends and self.is_secret(event["purpose"], target):
            return f"{actor} rolls {event['roll']} for {event['purpose']}."
        if actor is None or actor in friends or kind in _PLAIN_TO_SEE:
            return self.mask(text)
        if kind == "ability":
            on = "" if event["other"] in (None, actor) else f" on {event['other']}"
            return self.mask(f"{actor} uses {event['what']}{on}.")
        if kind in ("batters", "batters-in-vain"):
            return f"{actor} strikes a door."
        if kind == "roll" and event["purpose"] in ("attack", "defense"):
            good = event["outcome"].endswith("success")
            if event["purpose"] == "attack":
                return f"{actor} {'is on target' if good else 'misses'}."
            return f"{actor} {'defends' if good else 'fails to defend'}."
        return ""
