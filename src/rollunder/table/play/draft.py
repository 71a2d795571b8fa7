"""A fighter's next choices as one form, which ends at the roll that they lead to.

The form is found by playing the turn ahead, and stops short of the first die. So it knows no
rule, and trying out options gives nothing away.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import takewhile
from typing import Any, cast

from typing_extensions import override

from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import THING
from rollunder.engine.actions.person import name_of
from rollunder.engine.field.board import NOWHERE
from rollunder.engine.field.hexes import HexField
from rollunder.engine.resolve import purposes
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import FIGHTING, FLED
from rollunder.engine.state.spot import Spot
from rollunder.model.damage import dice_text
from rollunder.model.errors import InputError, did_you_mean
from rollunder.model.maps import Point
from rollunder.table.play.asks import Answer, Ask, Entry
from rollunder.table.play.live import AfterTape, LiveFight, Stop
from rollunder.table.play.seats import Seat
from rollunder.table.play.tape import Position
from rollunder.table.views.veil import Veil
from rollunder.tools.odds.level import of_level

Pick = tuple[str, str | list[float]]
"""A topic, and the label or the point chosen for it."""

_MOST_TRIED = 24
"""A row with more options than this shows no odds for each, unless they are maneuvers."""


class Draft(AfterTape):
    """Plays ahead with some picks. The suggestion stands in for one that is missing or illegal."""

    def __init__(
        self,
        live: LiveFight,
        position: Position,
        picks: list[Pick],
        veil: Veil,
        *,
        is_calm: bool = False,
    ) -> None:
        self.live, self.position, self.veil = live, position, veil
        self.is_calm = is_calm
        """No unseen foe is waiting to cut in. Where one would, the form would stop short."""
        self._absent: list[Fighter] = []
        self.unused = list(picks)
        self.who: str | None = None
        self.rows: list[tuple[Ask, Answer]] = []
        """Each question as the viewer sees it, with its answer."""
        self.entries: list[Entry] = []
        self.last: Ask | None = None
        """The roll or the pause that the form ends with."""
        self.asked = False
        """`last` takes an answer, as against a roll that the table makes by itself."""
        self.ends_at = self._play()
        self.known = self._known_roll()
        """The success roll that the form ends with, if the viewer may know its level."""
        self.things = self._things()
        self.hit = self._which_hit()
        self.works = self._works()
        """The chance that the roll is made and is not resisted, if it can be resisted."""

    def _works(self) -> float | None:
        action = self.action()
        if action is None or self.known is None:
            return None
        return action.maneuver.works(self.live.fight, action, self.known)

    def _resistance(self) -> dict[str, Any]:
        """A player is told only that it can be resisted, since the chance betrays a foe's sheet."""
        if self.works is None:
            return {}
        return {"resisted": True, "works": None if self.veil.everyone else self.works}

    def _known_roll(self) -> Roll | None:
        roll = None if self.last is None else self.last.roll
        if roll is None or self.veil.is_secret(roll.purpose, lambda: roll.fighter.target.name):
            return None
        return roll

    def _play(self) -> list[float] | None:
        """Play to the end of the form, and return where that leaves the fighter, if it may know."""
        self.live.load(self.position, self)
        with suppress(Stop):
            while self.who is None:
                self.live.play_unit()
        fighter = next((each for each in self.live.fight.fighters if each.name == self.who), None)
        if fighter is None:
            return None
        # A move that stops at arm's length from an unseen target would show where that stands.
        pointed = any(ask.kind == "point" and answer for ask, answer in self.rows)
        if fighter.target.name in self.veil.hidden and not pointed:
            return None
        return [fighter.x, fighter.y]

    @override
    def ask(self, ask: Ask) -> Answer:
        if self.who is None:
            self.who = ask.who
            for each in self.live.fight.fighters if self.is_calm else ():
                if each.name in self.veil.hidden and each is not self.live.actor:
                    each.maneuver = self.live.fight.menu.nothing
        if ask.who != self.who:
            raise Stop(ask)
        if ask.kind not in ("choice", "point"):
            self.last, self.asked = ask, True
            raise Stop(ask)
        if ask.kind == "point":
            return self._point(ask)
        shown, meaning = self.veil.narrow(ask)
        answer = shown.suggested
        pick = next((pick for pick in self.unused if pick[0] == shown.topic), None)
        if pick is not None and shown.allows(pick[1]):
            self.unused.remove(pick)
            answer = pick[1]
        meant = meaning[str(answer)]
        if len(shown.options) > 1 or meant != answer:  # A row of one would hint at others.
            self.rows.append((shown, answer))
        if self.is_calm:
            self._advise_as_if_alone(ask.topic, meant)
        self.entries.append(ask.entry(meant))
        return meant

    def _advise_as_if_alone(self, topic: str, meant: str) -> None:
        """Keep unseen foes out of the tactic's advice, from the target until the maneuver."""
        fight = self.live.fight
        if topic == "target" and not self._absent:
            unseen = (e for e in fight.fighters if e.name in self.veil.hidden)
            self._absent = [e for e in unseen if e.fighting and e.name != meant and not e.holding]
        elif topic != "maneuver":
            return
        is_back = topic == "maneuver"
        for each in self._absent:
            each.state, change = (FIGHTING, 1) if is_back else (FLED, -1)
            each.target.targeted_by += change
            fight.standing[each.side] += change
        if is_back:
            self._absent = []

    def _point(self, ask: Ask) -> Answer:
        """Take a point, which on a map is a hex. A player's is on ground that their side knows."""
        answer = best = self._advice(ask)
        pick = next((pick for pick in self.unused if pick[0] == ask.topic), None)
        if pick is not None and isinstance(pick[1], list) and self.veil.knows(_pair(pick[1])):
            field, point = self.live.fight.field, pick[1]
            if isinstance(field, HexField) and (one := field.hex_of(Spot(*point))) != NOWHERE:
                point = [field.board.x(one), field.board.y(one)]
            if ask.allows(point):
                self.unused.remove(pick)
                answer = point
        self.rows.append((replace(ask, suggested=best), answer))
        self.entries.append(ask.entry(answer or ask.suggested))
        return answer or ask.suggested

    def _advice(self, ask: Ask) -> Answer:
        """Return the point to suggest. The tactic's own may be, or lead to, an unseen foe's."""
        fight, hidden = self.live.fight, self.veil.hidden
        fighter = next(each for each in fight.fighters if each.name == ask.who)
        points = [[fighter.x, fighter.y]]
        if fighter.target.name not in hidden:
            points.append([fighter.target.x, fighter.target.y])
            advised = cast(list[float], ask.suggested)
            unseen = (each for each in fight.fighters if each.name in hidden)
            betrays = any(fight.field.is_within(each, Spot(*advised), 1.5) for each in unseen)
            if not betrays and self.veil.knows(_pair(advised)):
                return advised
        return next((point for point in points if ask.allows(point)), None)

    @property
    def chosen(self) -> list[Pick]:
        return [(ask.topic, answer) for ask, answer in self.rows if isinstance(answer, str | list)]

    def action(self) -> Action | None:
        """Return the action that the form's fighter has taken, until the fight is next loaded."""
        actor = self.live.actor
        if actor is None or actor.name != self.who or not isinstance(actor.tactic, Seat):
            return None
        taken = actor.tactic.taken
        return taken if taken is not None and taken.maneuver is actor.maneuver else None

    def _things(self) -> list[str]:
        """Name all that the chosen maneuver could be done to, if it is done to a thing."""
        listed = next((ask.options for ask, _ in self.rows if ask.topic == "what"), ())
        action = self.action()
        if listed or action is None or action.maneuver.subject != THING:
            return list(listed)
        return [name_of(action.subject)]

    @override
    def roll(self, ask: Callable[[], Ask]) -> None:
        if self.who is not None:
            rolled = ask()
            self.last = rolled if rolled.who == self.who else None
            raise Stop(rolled)

    def tape(self, faces: int | None) -> list[Entry]:
        """Return the entries that commit the form. Raises `InputError` for an illegal one."""
        last = self.last if self.asked else None
        if last is not None and last.kind == "over":
            raise InputError("The fight is over, so there is nothing to answer.")
        for topic, label in self.unused:
            options = [each for ask, _ in self.rows if ask.topic == topic for each in ask.options]
            if isinstance(label, list) and any(ask.topic == topic for ask, _ in self.rows):
                raise InputError(f"picks: {self.who} cannot choose that point. Choose another.")
            hint = did_you_mean(str(label), options) if options else "Leave it out."
            raise InputError(f'picks: "{label}" is no choice of {topic} now. {hint}')
        if faces is not None and (last is None or last.dice is None):
            raise InputError("total: no roll is asked for now. Leave it out.")
        if last is not None and last.dice is not None and not last.allows(faces):
            count, sides = last.dice.count, last.dice.sides
            raise InputError(f"total: those dice show from {count} to {count * sides}.")
        return self.entries if last is None else [*self.entries, last.entry(faces)]

    def as_far_as_it_goes(
        self, shown: "Draft", faces: int | None
    ) -> tuple[list[Entry], Ask | None]:
        """Return the entries for a calm form's picks, and its roll if play gets as far as that."""
        last, meant = self.last if self.asked else None, shown.last if shown.asked else None
        if last is None or meant is None or last.topic != meant.topic or not last.allows(faces):
            return self.entries, None
        return [*self.entries, last.entry(faces)], last

    def _which_hit(self) -> str:
        """Say what a roll of damage is for, since a burst asks for several in a row."""
        log = self.live.fight.log
        begun = next((n for n in reversed(range(len(log))) if log[n]["type"] == "attack"), None)
        if self.last is None or self.last.topic != purposes.DAMAGE or begun is None:
            return ""
        attack, since = log[begun], log[begun:]
        if attack["actor"] != self.who or any(e["type"] == "damage" for e in since):
            return ""
        scored = next((e["amount"] for e in since if e["type"] == "hits"), 1)
        hits = scored - sum(e["amount"] for e in since if e["type"] == "avoids")
        rolled = takewhile(lambda e: e["topic"] != purposes.ATTACK, reversed(self.live.tape.played))
        done = sum(
            e["topic"] == purposes.DAMAGE and "edit" not in e and "by" not in e for e in rolled
        )
        which = f"Hit {done + 1} of {hits}" if done < hits > 1 else "The hit"
        return f"{which} on {self.veil.mask(attack['other'])}"

    def form(self) -> dict[str, Any]:
        """Describe the form, with the roll that each option would lead to."""
        chosen = self.chosen
        return {
            "fighter": self.who,
            "rows": [self._row(index, chosen) for index in range(len(self.rows))],
            "roll": self._roll(),
            "ends_at": self.ends_at,
            "refused": [topic for topic, _ in self.unused],
        }

    def _row(self, index: int, chosen: list[Pick]) -> dict[str, Any]:
        ask, answer = self.rows[index]
        options: list[dict[str, Any]] = []
        too_many = ask.topic != "maneuver" and len(ask.options) > _MOST_TRIED
        for label in ask.options:
            draft = self if label == answer else None
            if label != answer and not too_many:
                picks = [*chosen[:index], (ask.topic, label), *chosen[index + 1 :]]
                draft = Draft(self.live, self.position, picks, self.veil, is_calm=self.is_calm)
            level = None if draft is None or draft.known is None else draft.known.level
            chance = None if level is None else _odds(level)["success"]
            options.append({"label": label, "level": level, "success": chance})
            options[-1] |= {} if draft is None else draft._resistance()
            if ask.topic == "maneuver" and draft is not None and draft.things:
                options[-1]["things"] = draft.things
        return {"topic": ask.topic, "options": options, "best": ask.suggested, "chosen": answer}

    def _roll(self) -> dict[str, Any] | None:
        last = self.last
        if last is None or last.dice is None:
            return None
        dice = last.dice
        found = {
            "purpose": self.veil.mask(last.topic),
            "dice": dice_text(dice.count, dice.adds) if dice.sides == 6 else f"1d{dice.sides}",
            "adds": dice.adds,
            "least": dice.count,
            "most": dice.count * dice.sides,
            "typed": self.asked,
            "about": self.hit,
        }
        if (roll := self.known) is None:
            return found
        return found | {
            **_odds(roll.level, roll.not_toward_criticals, roll.ranged),
            **self._resistance(),
            "skill": self.veil.mask(roll.label),
            "base": roll.base,
            "modifiers": [
                {"label": self.veil.reason(label), "value": value}
                for label, value in roll.modifiers or ()
            ],
        }


def _pair(point: list[float]) -> Point:
    return point[0], point[1]


@cache
def _odds(level: int, not_toward_criticals: int = 0, ranged: bool = False) -> dict[str, float]:
    return of_level(max(-1000, min(level, 1000)), not_toward_criticals, ranged)._asdict()
