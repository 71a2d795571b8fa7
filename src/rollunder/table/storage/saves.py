"""The folder of saved fights. The last few to be used are held open."""

import io
from collections import OrderedDict
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from typing_extensions import override

from rollunder.importers import limits
from rollunder.importers.saved import encounter_from_data, encounter_to_data
from rollunder.importers.text import clean
from rollunder.model.encounter import Encounter
from rollunder.model.errors import InputError
from rollunder.table.play.edits import Edit
from rollunder.table.play.game import Game
from rollunder.table.play.steps import Step
from rollunder.table.play.unnoticed import sides_with_players
from rollunder.table.storage import exports
from rollunder.table.storage.disk import is_writable
from rollunder.table.storage.journal import MALFORMED, DamagedError, Journal
from rollunder.table.storage.journals import Journals
from rollunder.table.views import screens

_KEPT_OPEN = 16


class Saves(Journals):
    noun = "fight"
    summary = ("second", "over")

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self._open: OrderedDict[str, Game] = OrderedDict()

    def detached(self) -> "Saves":
        """Return the same folder with nothing open, fit to hand to another process."""
        return Saves(self.folder)

    def close(self) -> None:
        while self._open:
            self._open.popitem()[1].journal.close()

    def is_open(self, name: str) -> bool:
        """One that was read-only, and is no longer, must be opened again."""
        held = self._open.get(name)
        return held is not None and not (held.journal.read_only and is_writable(held.journal.path))

    def game(self, name: str) -> Game:
        if not self.is_open(name):
            self.hold(name, self.read(name))
        self._open.move_to_end(name)
        return self._open[name]

    def read(self, name: str) -> Game:
        """Open a save afresh, which any thread may do."""
        journal = Journal(self.path(name))
        try:
            journal.upgrade()
            return Game(journal)
        except BaseException:
            journal.close()
            raise

    def read_for_viewers(self, name: str) -> Game:
        """Open a save, and work out the part of its first views that grows with its length."""
        game = self.read(name)
        for side in sides_with_players(game.scene):
            game.known(side)
        return game

    def hold(self, name: str, game: Game) -> None:
        """Keep open a game that has been read, unless it has since been deleted or overtaken."""
        is_overtaken = self.is_open(name) and self._open[name].version >= game.version
        if is_overtaken or not game.journal.path.exists():
            game.journal.close()
            return
        if name in self._open:
            self._open.pop(name).journal.close()
        self._open[name] = game
        if len(self._open) > _KEPT_OPEN:
            self._open.popitem(last=False)[1].journal.close()

    def start(self, encounter: Encounter, seed: int) -> str:
        return self._create(lambda journal: Game(journal, encounter, seed).encounter.name)

    def start_from_run(
        self, encounter: Encounter, seed: int, run: int, play: Callable[[Game], None]
    ) -> str:
        """Start one run of a simulation, with tactics on every side, and have it played on."""

        def fill(journal: Journal) -> str:
            play(Game(journal, encounter, seed, run))
            return encounter.name

        return self._create(fill)

    def unfinished(self, encounter: Encounter, seed: int | None = None) -> str | None:
        """Return the latest unfinished fight of just this encounter, and of the seed if given."""
        as_saved = encounter_from_data(encounter_to_data(encounter))
        for entry in self.listing():
            if entry["name"] == encounter.name and entry.get("over") is False:
                with suppress(InputError):
                    game = self.game(entry["id"])
                    first = game.journal.blob(game.journal.step(1).encounter)["encounter"]
                    if seed in (None, game.seed) and encounter_from_data(first) == as_saved:
                        return str(entry["id"])
        return None

    def export(self, name: str) -> exports.Export:
        return exports.Export(self.path(name), self.titles().get(name, ""))

    # Work for another process, on a `detached` copy.

    def edit_apart(self, name: str, version: int, edit: Edit) -> None:
        with closing(self):
            self.game(name).edit(version, edit)

    def markdown_apart(self, name: str) -> bytes:
        with closing(self):
            return screens.markdown(self.game(name)).encode()

    def take_in(self, export: Path | bytes) -> str:
        """Make a new save from an export."""

        def fill(journal: Journal) -> str:
            with export.open("rb") if isinstance(export, Path) else io.BytesIO(export) as file:
                heading, rows = exports.read(file)
                journal.fill(heading["version"], rows)
            game = Game(journal)
            # Steps that were undone count too, since Redo leads to them.
            for step in map(Step.of, journal.steps()):
                for side in (None, *range(len(game.encounter.sides))):
                    screens.lines_of(game, step, side)
            screens.markdown(game)
            return clean(heading.get("title", ""))[: limits.TEXT] or game.encounter.name

        try:
            return self._create(fill)
        except MALFORMED as error:
            if isinstance(error, InputError) and not isinstance(error, DamagedError):
                raise
            raise InputError("That exported fight is damaged. Export it again.") from None

    @override
    def delete(self, name: str) -> None:
        if name in self._open:
            self._open.pop(name).journal.close()
        super().delete(name)
