"""Battles on the disk. Each has a journal, as a fight has, so each change can be undone."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

from pydantic import TypeAdapter

from rollunder.model.errors import InputError
from rollunder.table.battles.setup import Setup
from rollunder.table.battles.state import Hand, State
from rollunder.table.storage.journal import MALFORMED, Journal, Row, StaleError
from rollunder.table.storage.journals import Journals
from rollunder.tools.armies.battle_wording import title
from rollunder.tools.armies.progress import Progress

_PROGRESS, _HAND = TypeAdapter(Progress), TypeAdapter(Hand)


def _write(journal: Journal, state: State, what: str, before: "KeptBattle | None" = None) -> None:
    name = title(state.name(0), state.name(1), siege=state.setup.siege)
    summary = {"name": name, "rounds": len(state.now.log), "over": state.phase == "over"}
    body = {"what": what, "hand": _HAND.dump_python(state.hand, mode="json")}
    body |= {"seed": state.setup.seed, "summary": summary}
    with journal.changing():
        setup = before.row.encounter if before else journal.add_blob(state.setup.model_dump())
        if before and before.state.now is state.now:
            now = before.row.snapshot
        else:
            now = journal.add_blob(_PROGRESS.dump_python(state.now, mode="json"))
        row = journal.add_step(before.row.id if before else None, setup, now, body)
        journal.add_act(before.version + 1 if before else 1, "step", row.id)


class KeptBattle:
    """A battle as its journal has it. It is out of date once it has been changed."""

    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        self.row: Row
        self.version, self.row, _ = journal.head()
        try:
            self.state = State(
                Setup.model_validate(journal.blob(self.row.encounter)),
                _PROGRESS.validate_python(journal.blob(self.row.snapshot)),
                _HAND.validate_python(self.row.body["hand"]),
            )
            self.last_change = str(self.row.body["what"])
            self.title: str = journal.outline(())["title"]
        except MALFORMED:
            raise journal.damaged() from None
        self.can_redo = journal.newest_child(self.row.id) is not None

    def expect(self, version: int) -> None:
        if version != self.version:
            raise StaleError("The battle has moved on since then, so nothing was changed.")

    def change(self, what: str, change: Callable[[State], State]) -> None:
        """`what` names it for Undo, and must give no secret away."""
        _write(self.journal, change(self.state), what, self)

    def undo(self) -> None:
        self._move("undo", self.row.parent)

    def redo(self) -> None:
        self._move("redo", self.journal.newest_child(self.row.id))

    def _move(self, kind: str, head: int | None) -> None:
        if head is None:
            raise InputError(f"There is nothing to {kind}.")
        with self.journal.changing():
            self.journal.add_act(self.version + 1, kind, head)


class Battles(Journals):
    noun = "battle"
    summary = ("rounds", "over")

    def start(self, setup: Setup) -> str:
        def fill(journal: Journal) -> str:
            _write(journal, State(setup), "")
            return KeptBattle(journal).title

        return self._create(fill)

    @contextmanager
    def opened(self, name: str) -> Iterator[KeptBattle]:
        with closing(Journal(self.path(name))) as journal:
            yield KeptBattle(journal)
