"""A live fight joined to its journal. A change is on the disk before anyone is told of it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import Any

from rollunder.engine.field.board import board_of
from rollunder.engine.resolve.events import Event
from rollunder.importers.saved import encounter_from_data, encounter_to_data
from rollunder.model.character import Character
from rollunder.model.encounter import Encounter
from rollunder.model.errors import InputError
from rollunder.model.names import key
from rollunder.packs.catalogue import all_packs
from rollunder.present.log import phrasebook, sentence
from rollunder.table.play import arrivals, restaging
from rollunder.table.play.arrangements import PERSON
from rollunder.table.play.asks import Ask
from rollunder.table.play.draft import Draft, Pick
from rollunder.table.play.edits import Edit
from rollunder.table.play.edits.running import Say, SetScene
from rollunder.table.play.live import LiveFight
from rollunder.table.play.older_turns import newer_rules
from rollunder.table.play.preview import previewed
from rollunder.table.play.steps import Step, notice, typed
from rollunder.table.play.tape import Position
from rollunder.table.play.unnoticed import Unnoticed, is_of_the_unseen, sides_with_players
from rollunder.table.storage import pictures
from rollunder.table.storage.journal import MALFORMED, Journal, Row, StaleError
from rollunder.table.storage.retired import without_retired
from rollunder.table.views import scene, screens
from rollunder.table.views.explored import Known, Survey
from rollunder.table.views.lookout import Glimpse, Lookout
from rollunder.table.views.tiles import Tiles
from rollunder.table.views.veil import Veil, unseen

MOST_FIGHTERS = 200
_REWOUND = (
    "The rules have changed since this fight was saved, and the turn in hand no longer goes as the "
    "log says. That turn starts again from here, with the GM's edits kept."
)


def _staged(encounter: Encounter) -> LiveFight:
    size = sum(len(side.members) for side in encounter.sides)
    if size > MOST_FIGHTERS:
        raise InputError(f"{size:,} fighters is over the table's limit of {MOST_FIGHTERS}.")
    return LiveFight(encounter)


def _watched(live: LiveFight, start: Position) -> tuple[Position, Ask, list[Event], list[Glimpse]]:
    """Play on to the next question. On a map with edges, note what each side sees meanwhile."""
    place = live.fight.encounter.map
    if place is None or place.box is None:
        return *live.settle(start), []
    lookout = Lookout(live)
    position, ask, events = live.settle(start, lookout)
    return position, ask, lookout.noted(events, len(start.told)), lookout.all_glimpses()


class Game:
    """Opens a journal where it was left or, given an encounter, starts one in an empty journal."""

    def __init__(
        self,
        journal: Journal,
        encounter: Encounter | None = None,
        seed: int = 0,
        run: int | None = None,
    ) -> None:
        """With `run`, it starts as that run of a simulation does, with tactics on every side."""
        self.journal = journal
        self.phrases = phrasebook(all_packs()) | {"gm": "{what}", "typed": "{what}"}
        self.row: Row | None = None
        self.trail: list[Step] = []
        self.unwritten: list[Step] = []
        """What opening the present step has added to the log. The next change writes it."""
        self.version = 0
        self.unnoticed = Unnoticed({})
        self.seed = seed
        self.grounds: dict[int | None, tuple[object, dict[str, Any]]] = {}
        """The ground as each side was last sent it, after what it was worked out from."""
        if encounter is None:
            self.reload()
        else:
            live = _staged(encounter)
            people = [member.name for member in encounter.sides[0].members] if run is None else []
            opening = live.opening(people, seed, run or 0)
            self._advance(live, opening, "start", "")

    @property
    def encounter(self) -> Encounter:
        return self.live.fight.encounter

    def version_for(self, side: int | None) -> int:
        """Count the changes that a side could notice. The GM has no side."""
        return self.version - (0 if side is None else self.unnoticed.acts[side])

    def asked(self, side: int | None) -> int:
        """Return a number for the open question, which the GM's edits leave as it is."""
        is_put_to_them = side is None or self.scene["asking"]["fighter"] in self.names_on(side)
        is_aside = self.scene["because"] == "gm" and is_put_to_them
        noticed = (step for step in reversed(self.trail) if side not in step.unnoticed)
        step = next(each for each in noticed if is_aside or each.kind in ("start", "answer"))
        number = step.id if side is None else self.unnoticed.number(step, side)
        return -number if is_aside else number

    @property
    def steps(self) -> list[Step]:
        """All that the log tells."""
        return [*self.trail, *self.unwritten] if self.unwritten else self.trail

    @cached_property
    def survey(self) -> Survey | None:
        place = self.encounter.map
        return None if place is None else Survey(Tiles(place, board_of(place)))

    @cached_property
    def picture(self) -> pictures.KeptPicture:
        return pictures.kept_in(self.journal)

    def known(self, side: int | None) -> Known | None:
        """Return what a side has seen of the map; None for the GM, or with nothing to explore."""
        if side is None or self.survey is None or self.survey.tiles.board.endless:
            return None
        known = self.survey.nothing
        for step in self.trail:
            if side not in step.known:
                step.known[side] = self.survey.after(known, step.glimpses, side)
            known = step.known[side]
        return known

    def names_on(self, side: int) -> set[str]:
        return {member.name for member in self.encounter.sides[side].members}

    def veil(self, side: int | None, step: Step | None = None) -> Veil:
        """Return what hides things from a side, now or as of a step. The GM has no side."""
        if side is None:
            return Veil()
        known = None if step else self.known(side)
        return Veil(self.live.fight.fighters, (step or self.steps[-1]).unseen[side], known)

    # Changes. Each takes the version that its sender saw, so none is ever made twice.

    def answer(self, version: int, picks: list[Pick], faces: int | None, side: int | None) -> None:
        self.expect(version)
        draft = self.draft(picks, side)
        entries, last = draft.tape(faces), draft.last
        if draft.is_calm:
            real = Draft(self.live, self.position, draft.chosen, draft.veil)
            entries, last = real.as_far_as_it_goes(draft, faces)
        kind = "aside" if self.scene["because"] == "gm" else "answer"
        lead = [] if faces is None else typed(self.scene["second"], draft.who or "", faces, last)
        self._advance(self.live, self.position.then(*entries), kind, draft.who or "", lead)

    def edit(self, version: int, edit: Edit, by: str = "") -> None:
        """`by` names the fighter whose player makes it, if the GM does not."""
        self.expect(version)
        live, position, lead = self.live, self.position, list[Event]()
        edit.check(live.fight)
        if isinstance(edit, SetScene):
            live = _staged(restaging.with_scene(self.encounter, edit))
            position, lead = restaging.carried_over(self.live, live, position, self.seed)
        position = position.then({"edit": edit.model_dump(mode="json", exclude_defaults=True)})
        if isinstance(edit, Say) and edit.fighter is not None:
            spent = self._spending_the_turn(position, edit.fighter)
            if spent is not None:
                self._advance(live, spent, "answer", edit.fighter)
                return
        self._advance(live, position, "edit", by, lead)

    def _spending_the_turn(self, position: Position, name: str) -> Position | None:
        """Have a deed take a fighter's turn, if that is just now being chosen."""
        if name != self.scene["turn"] or name != self.scene["asking"]["fighter"]:
            return None
        draft = Draft(self.live, position, [("maneuver", "Something else")], Veil())
        return None if draft.unused else position.then(*draft.entries)

    def add(
        self,
        version: int,
        side: str,
        who: Character,
        count: int,
        at: arrivals.Point | None,
        *,
        hidden: bool = False,
    ) -> None:
        """Bring in fighters: at a point, or else a little way off from the rest of their side.

        People run them if people run all of that side.
        """
        self.expect(version)
        cards = self.scene["fighters"]
        own = [card for card in cards if key(self.scene["sides"][card["side"]]) == key(side)]
        x, y = max((card["at"] for card in own), key=lambda point: point[1], default=(0.0, 0.0))
        at = at or (x, y + 2.0 if self.encounter.map is None else y)
        live = _staged(arrivals.enlarged(self.encounter, side, who, count, at))
        by_people = {card["gm"]["run_by"] for card in own if not card["ridden"]} == {PERSON}
        how = {"hidden": hidden, "by_people": by_people}
        position = arrivals.make_room(live, self.position, self.seed, how)
        self._advance(live, position, "edit", "")

    def undo(self, version: int) -> None:
        self.expect(version)
        if len(self.trail) < 2:
            raise InputError("There is nothing to undo.")
        self._move("undo", self.trail[-2].id)
        self.trail.pop()

    def redo(self, version: int) -> None:
        self.expect(version)
        child = self.journal.newest_child(self.trail[-1].id)
        if child is None:
            raise InputError("There is nothing to redo.")
        self.trail.append(Step.of(self._move("redo", child)))

    def draft(self, picks: list[Pick], side: int | None) -> Draft:
        veil = self.veil(side)
        return Draft(self.live, self.position, picks, veil, is_calm=bool(veil.hidden))

    def form(self, picks: list[Pick], side: int | None) -> dict[str, Any]:
        """Describe the open question with some picks, and what they would do on the field."""
        draft = self.draft(picks, side)
        return draft.form() | previewed(draft, None if self.survey is None else self.survey.tiles)

    def standing(self) -> LiveFight:
        """Return the fight as it stands at its question, whatever a draft has since tried."""
        self.live.resume(self.position)
        return self.live

    def reload(self) -> None:
        """Take up whatever the journal now holds."""
        self.version, row, _ = self.journal.head()
        with self._trusting_the_save():
            self.trail = [Step.of(each) for each in self.journal.trail(row.id)]
            self.unnoticed = Unnoticed(self.journal.noted("unnoticed"), self.journal.heads())
            self._adopt(row, *self._replay(row))

    def catch_up(self) -> None:
        """Take up what a worker has written, if anything."""
        if self.journal.version() == self.version:
            return
        version, row, _ = self.journal.head()
        if row.parent != self.trail[-1].id:
            self.reload()
            return
        with self._trusting_the_save():
            self._adopt(row, *self._replay(row))
            self.trail.append(Step.of(row))
            self.unnoticed.add(self.trail[-1])
        self.version = version

    def expect(self, version: int, side: int | None = None) -> int:
        """Refuse a version that is not a side's present one. Return the GM's."""
        self.catch_up()
        if version != self.version_for(side):
            raise StaleError("The fight has moved on since then, so nothing was changed.")
        return self.version

    def _advance(
        self, live: LiveFight, start: Position, kind: str, who: str, lead: Sequence[Event] = ()
    ) -> None:
        """Play on to the next question and write the step. `lead` is logged before its events."""
        position, ask, events, glimpses = _watched(live, start)
        shown = events[0].get("amount", 0) if events else 0
        events = [*(e for e in lead if e["type"] != "typed" or e["amount"] != shown), *events]
        view, row, journal = scene.describe(live, ask), self.row, self.journal
        body = {
            "kind": kind,
            "who": who,
            "entries": start.tape[len(self.position.tape) :] if row else (),
            "seed": self.seed,
            **position.to_data(),
            "events": [*(e for step in self.unwritten for e in step.events), *self._worded(events)],
            "unseen": unseen(live.fight, live.arranged),
            **({"glimpses": glimpses} if glimpses else {}),
            "summary": {"name": view["name"], "second": view["second"], "over": ask.kind == "over"},
        }
        if row and (sides := self._noticing_nothing(body, live, view)):
            body["unnoticed"] = sides
        with journal.changing():
            if row and live is self.live:
                sheets = row.encounter
            else:
                rules = [rule.id for rule in live.fight.rules]
                data = encounter_to_data(live.fight.encounter)
                kept = {} if row else pictures.keep(journal, live.fight.encounter)
                sheets = journal.add_blob({"encounter": data, "rules": rules, **kept})
            if row and position.snapshot is self.position.snapshot and not self.unwritten:
                saved = row.snapshot
            else:
                saved = journal.add_blob(position.snapshot)
            added = journal.add_step(row.id if row else None, sheets, saved, body)
            journal.add_act(self.version + 1, "step", added.id)
        self.version += 1
        self.trail.append(Step.of(added))
        self.unnoticed.add(self.trail[-1])
        self._adopt(added, live, position, view, [])

    def _noticing_nothing(self, body: Any, live: LiveFight, view: scene.Scene) -> list[int]:
        """List the sides to which a step of the unseen, not yet written, would show nothing."""
        step = Step.of(Row(self.version + 1, None, 0, 0, body))
        after = copy(self)
        after.trail, after.unwritten, after.live, after.scene = [*self.trail, step], [], live, view
        after.survey, after.picture = self.survey, self.picture
        return [
            side
            for side in sorted(sides_with_players(self.scene))
            if step.who not in self.names_on(side)
            and is_of_the_unseen(step, side, self.scene, view)
            and not screens.lines_of(after, step, side)
            and screens.in_sight(self, side) == screens.in_sight(after, side)
        ]

    def _move(self, kind: str, head: int) -> Row:
        with self._trusting_the_save():
            row = self.journal.step(head)
            found = self._replay(row)
        with self.journal.changing():
            self.journal.add_act(self.version + 1, kind, head)
        self.version += 1
        self.unnoticed.passed(max(head, self.trail[-1].id))
        self._adopt(row, *found)
        return row

    def _worded(self, events: list[Event]) -> list[Event]:
        return [event | {"text": sentence(event, self.phrases)} for event in events]

    def _replay(self, row: Row) -> tuple[LiveFight, Position, scene.Scene, list[Step]]:
        """Play a step up to its question. If it no longer goes as it went, rewind its turn.

        A turn that goes at all otherwise is first tried without the rules that the save lacks.
        """
        retired: list[str] = []
        if self.row is not None and self.row.encounter == row.encounter:
            live = self.live
        else:
            stored = encounter_from_data(self.journal.blob(row.encounter)["encounter"])
            encounter, retired = without_retired(stored)
            live = _staged(encounter)
        saved = Position.from_data(self.journal.blob(row.snapshot), row.body)
        replayed = live.resume(saved)
        if replayed is None or replayed[0].told != saved.told:
            newer = newer_rules(live.fight, self.journal.blob(row.encounter)["rules"])
            if newer:
                replayed = live.resume(replace(saved, without=newer)) or live.resume(saved)
        second, events = live.fight.second, []
        if retired:
            gone = ", ".join(retired)
            events.append(
                notice(second, f"The fight goes on without what is not installed: {gone}.")
            )
        if live.strays:
            lost = ", ".join(live.strays)
            events.append(notice(second, f"This save has notes that no rule now reads: {lost}."))
        if replayed is None:
            events.append(notice(second, _REWOUND, secret=False))
            position, ask, again, _ = _watched(live, saved.rewound())
            events += again
        else:
            position, ask = replayed
        added = []
        if events:
            lines = self._worded(events)
            added.append(Step(row.id, "edit", "", lines, unseen(live.fight, live.arranged)))
        return live, position, scene.describe(live, ask), added

    def _adopt(
        self, row: Row, live: LiveFight, position: Position, view: Any, added: list[Step]
    ) -> None:
        self.unwritten = added
        self.row = row
        self.seed = row.body["seed"]
        self.live: LiveFight = live
        self.position: Position = position
        self.scene: scene.Scene = view
        self.can_redo = self.journal.newest_child(row.id) is not None

    @contextmanager
    def _trusting_the_save(self) -> Iterator[None]:
        try:
            yield
        except InputError:
            raise
        except MALFORMED as error:
            raise self.journal.damaged() from error
