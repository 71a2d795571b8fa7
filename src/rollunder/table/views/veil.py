"""What a side's players may know. Whatever is not let through here never leaves the server."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from rollunder.engine.resolve.events import Event
from rollunder.engine.rules.hooks import overrides
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.model.maps import Point
from rollunder.table.play.arrangements import Arrangements
from rollunder.table.play.asks import Ask

if TYPE_CHECKING:
    from rollunder.table.views.explored import Known

UNSEEN = "someone unseen"
_SEARCHES = ("spotting", "noticing")
"""The purposes of rolls to find a foe."""
_FIXED_TOPICS = ("weapon", "location", "style", "defense")
"""Their options name no fighter, though one may be spelt as a foe is."""
_SHOTS = ("attack", "aiming")


class Watchers:
    """Who looks for each side, as a fight now stands."""

    def __init__(self, fight: Fight, arranged: Arrangements) -> None:
        self.fight, self.arranged = fight, arranged
        self.rules = [e for e in fight.rules if not e.idle and overrides(type(e), Rule.hides)]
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
        everyone: Sequence[Fighter] = (),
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
        names = sorted((each.name for each in self.everyone), key=len, reverse=True)
        return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)", re.IGNORECASE)

    @cached_property
    def arms(self) -> set[str]:
        """The names of the attacks and abilities that only unseen foes have."""
        owned: dict[bool, set[str]] = {True: set(), False: set()}
        for each in self.everyone:
            names = owned[each.name in self.hidden]
            names.update(name for e in each.weapons for name in (e.label, e.item.name))
            names.update(ability.name for ability in each.character.abilities)
        return owned[True] - owned[False]

    def mask(self, label: str) -> str:
        """Take unseen foes' names out of a label, which a rule or the GM may have made of them."""
        if not self.hidden:
            return label
        hidden = {name.lower() for name in self.hidden}
        return self._names.sub(lambda name: UNSEEN if name[0].lower() in hidden else name[0], label)

    def reason(self, label: str) -> str:
        """Return the label of a modifier, as the side may read it."""
        return "something unseen" if self.hidden and label in self.arms else self.mask(label)

    def narrow(self, ask: Ask) -> tuple[Ask, dict[str, str]]:
        """Drop the options that name an unseen foe. Return the rest, and what each one means.

        If none would be left, the suggested one stays. Neither it nor the topic keeps the name.
        """
        if self.hidden:
            ask = replace(ask, topic=self.mask(ask.topic))
        is_fixed = ask.topic in _FIXED_TOPICS
        meaning = {label: label for label in ask.options if is_fixed or self.mask(label) == label}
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
