"""A folder of journals. Each is a file of its own, so that one cannot harm another."""

import re
import secrets
from collections.abc import Callable, Collection, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any, ClassVar

from rollunder.importers.text import clean
from rollunder.model.errors import InputError
from rollunder.table.storage.disk import PRIVATE_FILE, MissingError, refusal
from rollunder.table.storage.journal import MALFORMED, Journal

_ID = re.compile(r"[0-9a-f]{12}")


def _free_title(title: str, taken: Collection[str]) -> str:
    stem = re.sub(r" \(\d+\)$", "", title)
    numbered = (f"{stem} ({number})" for number in count(2))
    return next(each for each in numbered if each not in taken) if title in taken else title


class Journals:
    noun: ClassVar[str]
    summary: ClassVar[tuple[str, ...]]
    """The keys of a step's summary that are listed, besides its name."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def path(self, name: str) -> Path:
        path = self.folder / f"{name}.sqlite"
        if not _ID.fullmatch(name) or not path.is_file():
            raise MissingError(f"There is no such {self.noun}. It may have been deleted.")
        return path

    def listing(self) -> list[dict[str, Any]]:
        """Describe every save, the latest first. One that cannot be read has an `error`.

        `name` is that of what it began from. No two have the same `title`.
        """
        found: list[dict[str, Any]] = []
        for path in self.folder.glob("*.sqlite"):
            if not _ID.fullmatch(path.stem):
                continue
            entry: dict[str, Any] = {"id": path.stem, "name": path.name, "title": path.name}
            try:
                with closing(Journal(path)) as journal:
                    entry |= journal.outline(self.summary)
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
        path, title = self.path(name), clean(title)
        if not title:
            raise InputError(f"Give the {self.noun} a name.")
        if any(each == title and other != name for other, each in self.titles().items()):
            raise InputError(f'Another saved {self.noun} is called "{title}". Choose another name.')
        with closing(Journal(path)) as journal:
            journal.entitle(title)

    @contextmanager
    def draft(self) -> Iterator[Path]:
        """Make a file to work in, which is removed afterwards unless it has been renamed."""
        path = self.folder / f"{secrets.token_hex(6)}.part"
        try:
            path.touch(PRIVATE_FILE)
            yield path
        except OSError as error:
            raise refusal(f"The {self.noun} cannot be saved", error) from None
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
        path = self.path(name)
        try:
            path.unlink()
        except OSError as error:
            raise refusal(f"The {self.noun} cannot be deleted", error) from None
        self._clear_away(path)

    @staticmethod
    def _clear_away(path: Path) -> None:
        for suffix in ("", "-wal", "-shm"):
            with suppress(OSError):
                path.with_name(path.name + suffix).unlink()
