"""A folder of files that are known by name. A name is looked up, and never joined to a path."""

import hashlib
import os
import re
import secrets
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Literal, get_args

from rollunder.importers.text import quoted
from rollunder.model.errors import InputError
from rollunder.table.storage.disk import PRIVATE_FILE, MissingError, refusal

Note = Literal["from", "corrections", "card", "title"]

_STEM_BYTES = 60
_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")
"""Windows allows no file of these names."""


def slug(name: str) -> str:
    """Return a stem that is safe in a file name on any system. It keeps letters of any script."""
    bare = (each for each in unicodedata.normalize("NFKD", name) if not unicodedata.combining(each))
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", "".join(bare).lower()))
    stem = "-".join(words).encode()[:_STEM_BYTES].decode(errors="ignore") or "unnamed"
    return f"{stem}-1" if _DEVICES.fullmatch(stem) else stem


def version_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


@dataclass(frozen=True)
class Shelf:
    """Beside a file lie hidden notes on it, one of each kind, which go when it does."""

    folder: Path

    def files(self) -> dict[str, Path]:
        return {name: self.folder / name for name in sorted(self.names())}

    def names(self) -> set[str]:
        try:
            with os.scandir(self.folder) as entries:
                return {each.name for each in entries if each.name[0] != "." and each.is_file()}
        except FileNotFoundError:  # A read-only data folder may lack a shelf.
            return set()

    def read(self, name: str) -> bytes:
        path = self._path(name)
        try:
            return path.read_bytes()
        except OSError as error:
            raise InputError(f"{name} cannot be read: {error.strerror}. Check the file.") from None

    def add(
        self, title: str, suffix: str, content: bytes, may_be: Callable[[str], bool] = bool
    ) -> str:
        """Keep a file, and return its name. Another of that name stays as it is.

        One with the same content is taken for it, if it `may_be`.
        """
        files, stem = self.files(), slug(title)
        names = (f"{stem}-{n}{suffix}" if n > 1 else stem + suffix for n in count(1))
        name = next(n for n in names if n not in files or (self.read(n) == content and may_be(n)))
        if name not in files:
            self._drop_notes(name)
            write_whole(self.folder / name, content)
        return name

    def replace(self, name: str, content: bytes) -> None:
        write_whole(self._path(name), content)

    def delete(self, name: str) -> None:
        self._remove(self._path(name))
        self._drop_notes(name)

    def note_path(self, name: str, kind: Note) -> Path:
        return self.folder / f".{name}.{kind}"

    def note(self, name: str, kind: Note) -> bytes | None:
        """Return a note on a file that is kept, or None if it has none."""
        path = self.note_path(name, kind)
        try:
            return path.read_bytes()
        except FileNotFoundError:
            return None
        except OSError as error:
            raise InputError(f"{path.name} cannot be read: {error.strerror}.") from None

    def set_note(self, name: str, kind: Note, content: bytes | None) -> None:
        if content is None:
            self._remove(self.note_path(name, kind))
        else:
            write_whole(self.note_path(name, kind), content)

    def origins(self, name: str) -> list[str] | None:
        """Return the names under which a kept file was given, or None if nobody noted them."""
        try:
            lines = self.note(name, "from")
        except InputError:
            return None
        return None if lines is None else lines.decode(errors="replace").splitlines()

    def note_origins(self, name: str, origins: list[str]) -> None:
        """Add to the names under which a kept file was given."""
        known = [*(self.origins(name) or ()), *origins]
        lines = "".join(f"{each}\n" for each in dict.fromkeys(known))
        self.set_note(name, "from", lines.encode(errors="replace"))

    def _drop_notes(self, name: str) -> None:
        for kind in get_args(Note):
            self.set_note(name, kind, None)

    def _path(self, name: str) -> Path:
        if name not in self.names():
            raise MissingError(f"Nothing is kept as {quoted(name)}.")
        return self.folder / name

    @staticmethod
    def _remove(path: Path) -> None:
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise refusal(f"{path.name} cannot be deleted", error) from None


def write_whole(path: Path, content: bytes) -> None:
    """Write a file so that a crash leaves either the old one or the new."""
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}.part")
    try:
        draft.touch(PRIVATE_FILE)
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise refusal(f"{path.name} cannot be saved", error) from None
