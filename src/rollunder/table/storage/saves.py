"""The folder of saved fights. Each is a file of its own, so that one cannot harm another."""

import io
import re
import secrets
from collections import OrderedDict
from collections.abc import Callable, Collection, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

from rollunder.importers import limits
from rollunder.importers.saved import encounter_from_data, encounter_to_data
from rollunder.importers.text import clean
from rollunder.model.encounter import Encounter
from rollunder.model.errors import InputError
from rollunder.table.play.edits import Edit
from rollunder.table.play.game import Game, Step
from rollunder.table.storage import exports
from rollunder.table.storage.disk import PRIVATE_FILE, is_writable, refusal
from rollunder.table.storage.journal import MALFORMED, DamagedError, Journal
from rollunder.table.views import screens

_KEPT_OPEN = 16
_ID = re.compile(r"[0-9a-f]{12}")


class MissingError(InputError):
    """Nothing is kept under that name."""


def _free_title(title: str, taken: Collection[str]) -> str:
    stem = re.sub(r" \(\d+\)$", "", title)
    numbered = (f"{stem} ({number})" for number in count(2))
    return next(each for each in numbered if each not in taken) if title in taken else title


class Saves:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._open: OrderedDict[str, Game] = OrderedDict()

    def detached(self) -> "Saves":
        """Return the same folder with nothing open, fit to hand to another process."""
        return Saves(self.folder)

    def close(self) -> None:
        while self._open:
            self._open.popitem()[1].journal.close()

    def _path(self, name: str) -> Path:
        path = self.folder / f"{name}.sqlite"
        if not _ID.fullmatch(name) or not path.is_file():
            raise MissingError("There is no such fight. It may have been deleted.")
        return path

    def game(self, name: str) -> Game:
        held = self._open.get(name)
        if held and held.journal.read_only and is_writable(held.journal.path):
            self._open.pop(name).journal.close()
        if name not in self._open:
            journal = Journal(self._path(name))
            try:
                journal.upgrade()
                self._open[name] = Game(journal)
            except BaseException:
                journal.close()
                raise
            if len(self._open) > _KEPT_OPEN:
                self._open.popitem(last=False)[1].journal.close()
        self._open.move_to_end(name)
        return self._open[name]

    def listing(self) -> list[dict[str, Any]]:
        """Describe every save, the latest first. One that cannot be read has an `error`.

        `name` is the encounter's. No two have the same `title`.
        """
        found: list[dict[str, Any]] = []
        for path in self.folder.glob("*.sqlite"):
            if not _ID.fullmatch(path.stem):
                continue
            entry: dict[str, Any] = {"id": path.stem, "name": path.name, "title": path.name}
            try:
                with closing(Journal(path)) as journal:
                    entry |= journal.outline()
            except InputError as error:
                entry["error"] = str(error)
            except MALFORMED:
                entry["error"] = str(journal.damaged())
            found.append({"began": 0.0, "at": 0.0} | entry)
        taken = {entry["title"] for entry in found}
        seen: set[str] = set()
        for entry in sorted(found, key=lambda entry: (entry["began"], entry["id"])):
            if entry["title"] in seen:
                entry["title"] = _free_title(entry["title"], taken | seen)
            seen.add(entry["title"])
        return sorted(found, key=lambda entry: -entry["at"])

    def titles(self) -> dict[str, str]:
        return {entry["id"]: entry["title"] for entry in self.listing()}

    def rename(self, name: str, title: str) -> None:
        path, title = self._path(name), clean(title)
        if not title:
            raise InputError("Give the fight a name.")
        if any(each == title and other != name for other, each in self.titles().items()):
            raise InputError(f'Another saved fight is called "{title}". Choose another name.')
        with closing(Journal(path)) as journal:
            journal.entitle(title)

    def start(self, encounter: Encounter, seed: int) -> str:
        return self._create(lambda journal: Game(journal, encounter, seed).encounter.name)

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
        return exports.Export(self._path(name), self.titles().get(name, ""))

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

    @contextmanager
    def draft(self) -> Iterator[Path]:
        """Make a file to work in, which is removed afterwards unless it has been renamed."""
        path = self.folder / f"{secrets.token_hex(6)}.part"
        try:
            path.touch(PRIVATE_FILE)
            yield path
        except OSError as error:
            raise refusal("The fight cannot be saved", error) from None
        finally:
            self._clear_away(path)

    def _create(self, fill: Callable[[Journal], str]) -> str:
        """`fill` writes the new journal, and returns a title for it."""
        with self.draft() as draft:
            with closing(Journal(draft, create=True)) as journal:
                journal.entitle(_free_title(fill(journal), self.titles().values()))
                journal.flush()
            draft.replace(draft.with_suffix(".sqlite"))
        return draft.stem

    def delete(self, name: str) -> None:
        path = self._path(name)
        if name in self._open:
            self._open.pop(name).journal.close()
        try:
            path.unlink()
        except OSError as error:
            raise refusal("The fight cannot be deleted", error) from None
        self._clear_away(path)

    @staticmethod
    def _clear_away(path: Path) -> None:
        for suffix in ("", "-wal", "-shm"):
            with suppress(OSError):
                path.with_name(path.name + suffix).unlink()
