"""A folder of files that are known by name. A name is looked up, and never joined to a path."""

import os
import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from rollunder.importers.text import quoted
from rollunder.model.errors import InputError
from rollunder.table.storage.disk import PRIVATE_FILE, refusal
from rollunder.table.storage.saves import MissingError

_STEM_BYTES = 60
_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")
"""Windows allows no file of these names."""


def slug(name: str) -> str:
    """Return a stem that is safe in a file name on any system. It keeps letters of any script."""
    bare = (each for each in unicodedata.normalize("NFKD", name) if not unicodedata.combining(each))
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", "".join(bare).lower()))
    stem = "-".join(words).encode()[:_STEM_BYTES].decode(errors="ignore") or "unnamed"
    return f"{stem}-1" if _DEVICES.fullmatch(stem) else stem


@dataclass(frozen=True)
class Shelf:
    folder: Path

    def files(self) -> dict[str, Path]:
        paths = sorted(self.folder.glob("*"))
        return {path.name: path for path in paths if path.is_file() and path.name[0] != "."}

    def read(self, name: str) -> bytes:
        path = self._path(name)
        try:
            return path.read_bytes()
        except OSError as error:
            raise InputError(f"{name} cannot be read: {error.strerror}. Check the file.") from None

    def add(self, title: str, suffix: str, content: bytes) -> str:
        """Keep a file, and return its name. Another of that name stays as it is."""
        files, stem = self.files(), slug(title)
        names = (f"{stem}-{n}{suffix}" if n > 1 else stem + suffix for n in count(1))
        name = next(n for n in names if n not in files or self.read(n) == content)
        write_whole(self.folder / name, content)
        return name

    def replace(self, name: str, content: bytes) -> None:
        write_whole(self._path(name), content)

    def delete(self, name: str) -> None:
        try:
            self._path(name).unlink()
            self._origins_of(name).unlink(missing_ok=True)
        except OSError as error:
            raise refusal(f"{name} cannot be deleted", error) from None

    def origins(self, name: str) -> list[str] | None:
        """Return the names under which a kept file was given, or None if nobody noted them."""
        try:
            return self._origins_of(name).read_text("utf-8", "replace").splitlines()
        except OSError:
            return None

    def note_origins(self, name: str, origins: list[str]) -> None:
        lines = "".join(f"{each}\n" for each in dict.fromkeys(origins))
        write_whole(self._origins_of(name), lines.encode(errors="replace"))

    def _origins_of(self, name: str) -> Path:
        return self.folder / f".{name}.from"

    def _path(self, name: str) -> Path:
        try:
            return self.files()[name]
        except KeyError:
            raise MissingError(f"Nothing is kept as {quoted(name)}.") from None


def write_whole(path: Path, content: bytes) -> None:
    """Write a file so that a crash leaves either the old one or the new."""
    draft = path.with_name(f".{path.name}.part")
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
