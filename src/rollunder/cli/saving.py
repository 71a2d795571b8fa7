"""Writing the files that flags ask for, without losing one of the user's."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TextIO

from rollunder.cli import output
from rollunder.importers.inputs import was_read
from rollunder.model.errors import InputError

Replaceable = Callable[[Path], bool]
"""Says whether an existing file is of the kind that a flag writes."""


def _start(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(4096)


def a_page(path: Path) -> bool:
    named = path.suffix.lower() in (".html", ".htm")
    return named or _start(path).startswith(b'<!doctype html>\n<html lang="en">')


def a_table_of_runs(path: Path) -> bool:
    """An army's roster is a CSV too, and is the user's own work."""
    from rollunder.importers.files import as_text
    from rollunder.tools.armies.csv_reader import find_headings

    start = _start(path)
    if start.startswith(b"run,winner,"):
        return True
    return path.suffix.lower() == ".csv" and not find_headings(as_text(start))


def a_picture(path: Path) -> bool:
    return path.suffix.lower() in (".png", ".svg", ".pdf")


def _check(
    path: Path, target: Path, flag: str, replaceable: Replaceable | None, force: bool
) -> None:
    if was_read(target):
        raise InputError(f"{flag}: {path} is a file that this command read. Choose another name.")
    if force or (replaceable and (not target.stat().st_size or replaceable(target))):
        return
    what = "exists" if replaceable is None else "exists, and is another kind of file"
    way_out = "" if replaceable is a_picture else ", or add --force"
    raise InputError(f"{flag}: {path} {what}. Choose another name{way_out}.")


def check_ahead(path: Path, flag: str, force: bool) -> None:
    """Refuse, before some long work, a path that `writing` would refuse after it."""
    target = Path(os.path.realpath(path))
    if not target.parent.is_dir():
        raise InputError(f"{flag}: there is no folder {path.parent}. Choose another path.")
    if target.is_file():
        _check(path, target, flag, None, force)


@contextmanager
def writing(
    path: Path, flag: str, replaceable: Replaceable | None = None, force: bool = False
) -> Iterator[TextIO]:
    """Open a file that a flag asked for. An older one is replaced only once this one is whole.

    A file that the command read is never replaced. Any other is if it is `replaceable`, or with
    `force`. It keeps its mode, and a link still leads to it.
    """
    draft = None
    try:
        if path.exists() and not path.is_file():  # A pipe or a device, or a folder to refuse.
            with path.open("w", encoding="utf-8", newline="") as file:
                yield file
            return
        target = Path(os.path.realpath(path))
        if target.exists():
            _check(path, target, flag, replaceable, force)
        draft = target.with_name(f".{target.name}.{os.getpid()}.part")
        with draft.open("w", encoding="utf-8", newline="") as file:
            if target.exists():
                shutil.copymode(target, draft)
            yield file
        draft.replace(target)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(
            f"{flag}: cannot write {path}: {error.strerror}. Choose another path."
        ) from None
    finally:
        if draft is not None:
            with suppress(OSError):
                draft.unlink()
    output.warn(f"Wrote {path}")


def save(path: Path, text: str, force: bool, flag: str) -> None:
    """Write a file that the user will edit. It replaces an older one only with `force`."""
    with writing(path, flag, force=force) as file:
        file.write(text)


def deliver(document: dict[str, Any], path: Path | None, force: bool, as_json: bool) -> None:
    """Save a document's `toml`, or print it if there is no path. --json prints the document."""
    if path is not None:
        save(path, document["toml"], force, "--save")
    if as_json:
        output.emit(document | {"saved": None if path is None else str(path)})
    elif path is None:
        print(output.plain(document["toml"]), end="")
