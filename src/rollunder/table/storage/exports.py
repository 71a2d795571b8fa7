"""A fight as one JSON file. Each row has a line, so that a file of any size takes little memory."""

import json
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

from pydantic_core import to_json

from rollunder.importers.files import decoded
from rollunder.model.errors import InputError
from rollunder.table.storage.journal import TABLES, Journal
from rollunder.table.storage.migrations import FORMAT

MOST_BYTES = 4 * 2**30
"""For export and import alike."""
_MOST_AT_ONCE = 256 * 2**20
"""Of a line, or of a file that is laid out in any other way."""
_CHUNK = 2**16
_KIND = "rollunder fight"
_FIX = 'Choose a file made by "Export" at a table.'
_OPENINGS = {b'"%b":[' % table.encode(): table for table in TABLES}


class Export:
    """A save as it stands now, whatever is added to it while it is read. Iterate over it once."""

    def __init__(self, path: Path, title: str) -> None:
        self.title = title
        self._journal = journal = Journal(path)
        try:
            journal.hold_still()
            self._head = to_json({"format": _KIND, "version": journal.format(), "title": title})
            self.size = sum(map(len, self._pieces()))
            """In bytes. Finding it shows that every row can be read."""
            if self.size > MOST_BYTES:
                raise InputError(
                    f"That fight is larger than the limit of {MOST_BYTES >> 30} GB for an export. "
                    f"Copy {path.name} from the data folder instead."
                )
        except BaseException:
            journal.close()
            raise

    def _pieces(self) -> Iterator[bytes]:
        yield self._head[:-1] + b",\n"
        for opening, table in _OPENINGS.items():
            yield opening
            for number, row in enumerate(self._journal.rows_as_json(table)):
                yield b",\n" if number else b"\n"
                yield row
            yield b"\n]}\n" if table == TABLES[-1] else b"\n],\n"

    def __iter__(self) -> Iterator[bytes]:
        with closing(self._journal):
            chunk = bytearray()
            for piece in self._pieces():
                chunk += piece
                if len(chunk) >= _CHUNK:
                    yield bytes(chunk)
                    chunk.clear()
            yield bytes(chunk)


def read(file: BinaryIO) -> tuple[dict[str, Any], Iterator[tuple[str, Any]]]:
    """Return an export's heading, and each row after the name of its table."""
    lines = (line.strip() for line in iter(partial(file.readline, _MOST_AT_ONCE), b""))
    first, second = next(lines, b""), next(lines, b"")
    if first.endswith(b",") and second in _OPENINGS:
        return _checked(_parsed(first[:-1] + b"}")), _by_line(lines, _OPENINGS[second])
    file.seek(0)
    content = file.read(_MOST_AT_ONCE + 1)
    if len(content) > _MOST_AT_ONCE:
        raise InputError(
            f"That file is over {_MOST_AT_ONCE >> 20} MB, and is not laid out as an export. {_FIX}"
        )
    data = _checked(_parsed(decoded(content)))
    return data, ((table, row) for table in TABLES for row in data[table])


def _by_line(lines: Iterator[bytes], table: str) -> Iterator[tuple[str, Any]]:
    for line in lines:
        if line == b"]}":
            return
        if line in _OPENINGS:
            table = _OPENINGS[line]
        elif line not in (b"],", b""):
            yield table, _parsed(line.removesuffix(b","))
    raise _not_json()


def _not_json() -> InputError:
    return InputError(f"That file is not JSON, or it is cut short. {_FIX}")


def _parsed(text: str | bytes) -> Any:
    try:
        return json.loads(text)
    except UnicodeDecodeError as error:
        return _parsed(decoded(error.object))
    except (ValueError, RecursionError):
        raise _not_json() from None


def _checked(data: Any) -> dict[str, Any]:
    if not isinstance(data, dict) or data.get("format") != _KIND:
        raise InputError(f"That file is not an exported fight. {_FIX}")
    if type(data.get("version")) is not int or data["version"] < 1:
        raise InputError(f"version: this must be a whole number from 1. {_FIX}")
    if data["version"] > FORMAT:
        raise InputError("version: that fight is from a later rollunder. Upgrade to open it.")
    return data
