"""Where in a file a value stands, so that a message can point at it."""

import dataclasses
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from rollunder.importers.text import clean, quoted
from rollunder.model.errors import InputError, did_you_mean
from rollunder.model.names import key

T = TypeVar("T")


@dataclass(frozen=True)
class Place:
    """A file and a field in it. `place / "sides" / 0` is `sides[1]`: people count from 1."""

    source: str
    field: str = ""
    folder: Path | None = None
    """Where the paths that the file names start. None for an upload, which may name no path."""
    libraries: Mapping[str, Path] | None = dataclasses.field(default=None, compare=False)
    """The equipment libraries that are kept for an upload, which may list them by name."""

    def __truediv__(self, step: str | int) -> "Place":
        if isinstance(step, int):
            return replace(self, field=f"{self.field}[{step + 1}]")
        name = clean(step[:60])
        return replace(self, field=f"{self.field}.{name}" if self.field else name)

    def error(self, message: str) -> InputError:
        return InputError(": ".join(filter(None, (clean(self.source), self.field, message))))

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Put this place in front of any `InputError` that the block raises."""
        try:
            yield
        except InputError as error:
            raise self.error(str(error)) from None


def look_up(name: str, known: Mapping[str, T], what: str) -> T:
    """Return the entry with this name, in any case or spacing, or raise with the closest name."""
    for spelling, value in known.items():
        if key(spelling) == key(name):
            return value
    raise InputError(f"unknown {what} {quoted(name)}. {did_you_mean(name, known)}")
