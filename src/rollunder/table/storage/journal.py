"""One fight's SQLite file. Only `upgrade` alters a step. A change is one transaction.

A step is a position with the events that led to it from its parent. An act moves the head: to a
new step, back to the parent, or on to the newest child. The last act's id is the fight's version.
"""

import json
import shutil
import sqlite3
import tempfile
import time
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from pydantic_core import to_json

from rollunder.model.errors import InputError
from rollunder.table.storage.disk import READ_ONLY, SaveError, is_writable
from rollunder.table.storage.migrations import FORMAT, migrate

_SCHEMA = f"""
PRAGMA user_version = {FORMAT};
CREATE TABLE blobs (id INTEGER PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE steps (
    id INTEGER PRIMARY KEY,
    parent INTEGER REFERENCES steps CHECK (parent < id),
    encounter INTEGER NOT NULL REFERENCES blobs,
    snapshot INTEGER NOT NULL REFERENCES blobs,
    body TEXT NOT NULL
);
CREATE INDEX children ON steps (parent);
CREATE TABLE acts (
    id INTEGER PRIMARY KEY, kind TEXT NOT NULL, head INTEGER NOT NULL REFERENCES steps, at REAL
);
"""
_TRAIL = """
WITH RECURSIVE trail (id) AS (
    VALUES (?) UNION SELECT parent FROM steps JOIN trail USING (id) WHERE parent IS NOT NULL
)
SELECT steps.* FROM steps JOIN trail USING (id) ORDER BY id
"""
_ACTS = "SELECT kind, head, at FROM acts ORDER BY id"
_OUTLINE = """
SELECT json_extract(body, '$.summary'), json_quote(json_extract(body, '$.seed')), at
FROM acts JOIN steps ON steps.id = head ORDER BY acts.id DESC LIMIT 1
"""

TABLES = ("blobs", "steps", "acts")
MALFORMED = (LookupError, TypeError, ValueError, ArithmeticError, AttributeError, RecursionError)
"""What comes of trusting data that has the wrong shape."""


class DamagedError(InputError):
    """A save cannot be read."""


class StaleError(InputError):
    """The fight has moved on since the sender last saw it."""


class Row(NamedTuple):
    id: int
    parent: int | None
    encounter: int
    snapshot: int
    body: dict[str, Any]


def _packed(data: Any) -> bytes:
    return zlib.compress(to_json(data), 1)


def _row(found: tuple[Any, ...]) -> Row:
    """The hook changes nothing, but lets other threads run while a long step is read."""
    return Row._make((*found[:4], json.loads(found[4], object_hook=lambda table: table)))


def _in_memory(db: sqlite3.Connection) -> sqlite3.Connection:
    """Swap a connection for one to a copy, which can be changed without touching the file."""
    copy = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    with closing(db):
        db.backup(copy)
    return copy


def _connect(path: Path, *, read_only: bool) -> sqlite3.Connection:
    """SQLite reads a write-ahead log only where it may write, so such a file is read as a copy."""
    log = path.with_name(f"{path.name}-wal")
    if read_only and log.exists() and log.stat().st_size:
        with tempfile.TemporaryDirectory() as folder:
            shutil.copyfile(log, Path(folder, log.name))
            return _in_memory(sqlite3.connect(shutil.copyfile(path, Path(folder, path.name))))
    address = f"{path.absolute().as_uri()}?{'immutable=1' if read_only else 'mode=rw'}"
    return sqlite3.connect(address, isolation_level=None, check_same_thread=False, uri=True)


class Journal:
    def __init__(self, path: Path, *, create: bool = False) -> None:
        self.path = path
        self.read_only = not is_writable(path)
        with self._disk():
            self.db = _connect(path, read_only=self.read_only)
            try:
                self._prepare(create)
            except BaseException:
                self.db.close()
                raise

    def _prepare(self, create: bool) -> None:
        if create:
            self.db.executescript(f"PRAGMA journal_mode = WAL; {_SCHEMA}")
        self.db.executescript("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON")
        # Without this, a sync on macOS leaves the data in the drive's cache.
        self.db.execute("PRAGMA fullfsync = ON")
        if self.format() > FORMAT:
            raise DamagedError(f"{self.path.name} is from a later rollunder. Upgrade to open it.")

    def format(self) -> int:
        return int(self._one("PRAGMA user_version")[0])

    def upgrade(self) -> None:
        """Bring the file up to the present format: all of it, or if that fails, none."""
        with self._disk():
            if self.format() == FORMAT:
                return
            if self.read_only:
                self.db = _in_memory(self.db)
        with self._transaction():
            try:
                exported = migrate(self.export())
            except MALFORMED:
                raise self.damaged() from None
            for number, data in enumerate(exported["blobs"], 1):
                self.db.execute("UPDATE blobs SET data = ? WHERE id = ?", (_packed(data), number))
            for number, (*_, body) in enumerate(exported["steps"], 1):
                text = to_json(body).decode()
                self.db.execute("UPDATE steps SET body = ? WHERE id = ?", (text, number))
            self.db.execute(f"PRAGMA user_version = {FORMAT}")

    def close(self) -> None:
        self.db.close()

    def flush(self) -> None:
        """Move everything into the main file, so that it can be renamed alone."""
        with self._disk():
            self.db.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def damaged(self) -> DamagedError:
        return DamagedError(
            f"The save {self.path.name} is damaged. The other saves are not affected. "
            "Import an export of this fight, if you have one."
        )

    @contextmanager
    def _disk(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_ERROR:
                raise self.damaged() from None
            if error.sqlite_errorcode == sqlite3.SQLITE_CANTOPEN:
                raise DamagedError(f"{self.path.name} cannot be read. Check the file.") from None
            fix = "Free some space on the disk"
            if error.sqlite_errorname.startswith(("SQLITE_READONLY", "SQLITE_BUSY")):
                fix = "See that it may be written and that no other program holds it"
            raise SaveError(
                f"Nothing was changed, because {self.path.name} cannot be written: {error}. "
                f"{fix}, and try again."
            ) from None
        except OSError as error:
            raise DamagedError(f"{self.path.name} cannot be read: {error.strerror}.") from None
        except (sqlite3.Error, zlib.error, json.JSONDecodeError, TypeError):
            raise self.damaged() from None

    def check_writable(self) -> None:
        if self.read_only:
            raise SaveError(f"Nothing was changed, because {READ_ONLY}")
        if not self.path.exists():
            raise SaveError(f"Nothing was changed, because {self.path.name} has been removed.")

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Make all of a block's changes or none. They are on the disk when it ends."""
        self.check_writable()
        with self._transaction():
            yield

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._disk():
            self.db.execute("BEGIN IMMEDIATE")
            try:
                yield
                self.db.execute("COMMIT")
            finally:
                if self.db.in_transaction:
                    self.db.execute("ROLLBACK")

    def add_blob(self, data: Any) -> int:
        return (
            self.db.execute("INSERT INTO blobs (data) VALUES (?)", [_packed(data)]).lastrowid or 0
        )

    def add_step(self, parent: int | None, encounter: int, snapshot: int, body: Any) -> Row:
        values = (parent, encounter, snapshot, to_json(body).decode())
        added = self.db.execute("INSERT INTO steps VALUES (NULL, ?, ?, ?, ?)", values)
        return Row(added.lastrowid or 0, parent, encounter, snapshot, body)

    def add_act(self, version: int, kind: str, head: int, at: float | None = None) -> None:
        values = (version, kind, head, time.time() if at is None else at)
        if not self.db.execute("INSERT OR IGNORE INTO acts VALUES (?, ?, ?, ?)", values).rowcount:
            raise StaleError("The fight has moved on since then, so nothing was changed.")

    def _one(self, query: str, *values: object) -> tuple[Any, ...]:
        found: tuple[Any, ...] | None = self.db.execute(query, values).fetchone()
        if found is None:
            raise self.damaged()
        return found

    def version(self) -> int:
        with self._disk():
            return int(self._one("SELECT max(id) FROM acts")[0])

    def head(self) -> tuple[int, Row, float]:
        """Return the version, the present step, and when it became that."""
        with self._disk():
            version, _, head, at = self._one("SELECT * FROM acts ORDER BY id DESC LIMIT 1")
            return version, self.step(head), at

    def step(self, number: int) -> Row:
        with self._disk():
            return _row(self._one("SELECT * FROM steps WHERE id = ?", number))

    def trail(self, head: int) -> list[Row]:
        """Return the steps from the first to `head`."""
        with self._disk():
            return [_row(found) for found in self.db.execute(_TRAIL, [head])]

    def noted(self, key: str) -> dict[int, Any]:
        """Return a key of each step that has it, with those that were undone."""
        query = "SELECT id, json_extract(body, ?) AS value FROM steps WHERE value IS NOT NULL"
        with self._disk():
            return {step: json.loads(text) for step, text in self.db.execute(query, [f"$.{key}"])}

    def heads(self) -> list[int]:
        """List the step that each act led to."""
        with self._disk():
            return [head for _, head, _ in self.db.execute(_ACTS)]

    def newest_child(self, number: int) -> int | None:
        with self._disk():
            child: int | None = self._one("SELECT max(id) FROM steps WHERE parent = ?", number)[0]
            return child

    def blob(self, number: int) -> Any:
        with self._disk():
            [packed] = self._one("SELECT data FROM blobs WHERE id = ?", number)
            return json.loads(zlib.decompress(packed))

    def export(self) -> dict[str, Any]:
        """Return the whole journal. Rows are numbered by their places in these lists, from 1."""
        with self._disk():
            blobs = self.db.execute("SELECT id FROM blobs ORDER BY id").fetchall()
            steps = self.db.execute("SELECT * FROM steps ORDER BY id")
            return {
                "format": "rollunder fight",
                "version": self.format(),
                "blobs": [self.blob(number) for [number] in blobs],
                "steps": [_row(found)[1:] for found in steps],
                "acts": self.db.execute(_ACTS).fetchall(),
            }

    def hold_still(self) -> None:
        """Go on reading the journal as it is now, whatever another connection adds."""
        with self._disk():
            self.db.execute("BEGIN")
            self.version()

    def rows_as_json(self, table: str) -> Iterator[bytes]:
        """Yield what `export` lists for one of the `TABLES`, without parsing any of it."""
        with self._disk():
            if table == "blobs":
                for [packed] in self.db.execute("SELECT data FROM blobs ORDER BY id"):
                    yield zlib.decompress(packed)
            elif table == "steps":
                query = "SELECT parent, encounter, snapshot, CAST(body AS BLOB) FROM steps"
                for *numbers, body in self.db.execute(f"{query} ORDER BY id"):
                    yield b"%b,%b]" % (to_json(numbers)[:-1], body)
            else:
                yield from map(to_json, self.db.execute(_ACTS))

    def fill(self, format_: int, rows: Iterable[tuple[str, Any]]) -> None:
        """Copy an export's rows into a new journal, and bring it up to the present format."""
        with self.changing():
            versions = count(1)
            for table, row in rows:
                if table == "blobs":
                    self.add_blob(row)
                elif table == "steps":
                    self.add_step(*row)
                else:
                    kind, head, at = row
                    self.add_act(next(versions), kind, head, float(at))
            self.db.execute(f"PRAGMA user_version = {format_:d}")
        self.upgrade()

    def steps(self) -> Iterator[Row]:
        """Yield every step, with those that were undone."""
        with self._disk():
            yield from map(_row, self.db.execute("SELECT * FROM steps ORDER BY id"))

    def outline(self, keys: Iterable[str]) -> dict[str, Any]:
        """Return what a list of saves shows: `keys` of the head's summary, and the rest."""
        with self._disk():
            *texts, at = self._one(_OUTLINE)
            summary, seed = map(json.loads, texts)
            [began] = self._one("SELECT at FROM acts ORDER BY id LIMIT 1")
            titled = self.db.execute("SELECT 1 FROM sqlite_master WHERE name = 'title'").fetchone()
            return {key: summary[key] for key in ("name", *keys)} | {
                "title": str(self._one("SELECT text FROM title")[0] if titled else summary["name"]),
                "seed": seed,
                "began": float(began),
                "at": float(at),
            }

    def entitle(self, title: str) -> None:
        """Give the save a name of its own. One that has none goes by its encounter's."""
        with self.changing():
            self.db.execute("CREATE TABLE IF NOT EXISTS title (id INTEGER PRIMARY KEY, text TEXT)")
            self.db.execute("REPLACE INTO title VALUES (1, ?)", [title])
