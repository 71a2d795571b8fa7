"""The data folder as a whole: private to its owner, and in use by one server at a time."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from rollunder.model.errors import InputError
from rollunder.table.storage.disk import PRIVATE_FILE

_JOURNALS = ("fights", "battles")
SHELVES = (
    *_JOURNALS,
    "fighters",
    "encounters",
    "maps",
    "equipment",
    "armies",
    "loadouts",
    "tables",
)
_LOCK, _ADDRESS = ".lock", ".address"


def is_read_only(folder: Path) -> bool:
    return folder.is_dir() and not os.access(folder, os.W_OK)


def unusable(folder: Path, error: OSError) -> InputError:
    return InputError(f"--data: cannot write in {folder}: {error.strerror}. Choose another folder.")


def make_private(folder: Path) -> list[Path]:
    """Make the data folder, for its owner alone. Return what could not be closed to others.

    A folder that holds other things too keeps its mode, and only what is ours in it is closed.
    """
    if not is_read_only(folder):
        for name in SHELVES:
            (folder / name).mkdir(parents=True, exist_ok=True)
    ours = [path for name in (*SHELVES, "secret") if (path := folder / name).exists()]
    others = [path for path in folder.iterdir() if path not in ours and path.name[0] != "."]
    exposed = []
    for path in ours if others else [folder, *ours]:
        try:
            path.chmod(path.stat().st_mode & 0o700)
        except OSError:
            if path.stat().st_mode & 0o077:
                exposed.append(path)
    return exposed


@contextmanager
def occupied(folder: Path) -> Iterator[None]:
    """Keep other servers out of a folder, and clear away what a killed one left half written.

    The lock is SQLite's, which works on every system and ends with its process. A read-only
    folder cannot be locked, but is still refused while a server that may write has it.
    """
    lock, reading = folder / _LOCK, is_read_only(folder)
    if reading and not os.access(lock, os.R_OK):
        yield
        return
    try:
        if not reading and not lock.exists():
            folder.mkdir(parents=True, exist_ok=True)
            lock.touch(PRIVATE_FILE)
    except OSError as error:
        raise unusable(folder, error) from None
    address = f"{lock.absolute().as_uri()}?mode={'ro' if reading else 'rw'}"
    with closing(_locked(folder, address, reading=reading)):
        if not reading:
            _sweep(folder)
        yield


def _locked(folder: Path, address: str, *, reading: bool) -> sqlite3.Connection:
    try:
        db = sqlite3.connect(address, timeout=1, isolation_level=None, uri=True)
        db.executescript("PRAGMA journal_mode = OFF")
        db.execute("PRAGMA user_version" if reading else "BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise InputError(
                f"--data: cannot lock {folder / _LOCK}: {error}. "
                "Delete that file, or choose another folder."
            ) from None
        where = ""
        with suppress(OSError, ValueError):
            where = f" on port {int((folder / _ADDRESS).read_text())}"
        raise InputError(
            f"--data: another `rollunder serve`{where} is using {folder}. "
            "Use that one, or stop it, or choose another folder."
        ) from None
    return db


def note_port(folder: Path, port: int) -> None:
    """Leave word of where this server listens, for a second that is turned away."""
    with suppress(OSError):
        (folder / _ADDRESS).touch(PRIVATE_FILE)
        (folder / _ADDRESS).write_text(str(port))


def _sweep(folder: Path) -> None:
    drafts = [path for name in SHELVES for path in (folder / name).glob(".*.part")]
    drafts += [path for name in _JOURNALS for path in (folder / name).glob("????????????.part*")]
    for path in (folder / _ADDRESS, *drafts):
        with suppress(OSError):
            path.unlink()
