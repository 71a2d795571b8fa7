"""Finding a file by name or path, and reading it as text."""

import logging
import os
import re
import unicodedata
from codecs import BOM_UTF8
from functools import cache
from pathlib import Path

from charset_normalizer import from_bytes

from rollunder.importers import limits
from rollunder.importers.inputs import note_read
from rollunder.importers.place import Place
from rollunder.importers.text import clean, quoted, without_codes
from rollunder.model.errors import InputError, did_you_mean
from rollunder.model.names import key

DATA = Path(__file__).resolve().parent.parent / "data"
SUFFIXES = (".toml", ".gcs", ".gca5", ".json", ".txt")
MAP_SUFFIXES = (".dd2vtt", ".df2vtt", ".uvtt", ".json")

_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]
"""Latin-1 is for the five bytes that Windows-1252 leaves undefined."""
_WIDE = ["utf_32", "utf_16_le", "utf_16_be"]
_FENCE = re.compile(r"(\s*+)(`{3,}+|~{3,}+).*")


def bundled(kind: str) -> dict[str, Path]:
    """Return the bundled files of a kind (fighter, encounter, loadout or army), by name."""
    folder = "armies" if kind == "army" else f"{kind}s"
    return dict(sorted((path.stem, path) for path in (DATA / folder).glob("*.toml")))


def locate(name: str | Path, kind: str, relative_to: Path | None = None) -> tuple[Path, Place]:
    """Return the file that a bundled name or a path means, and its name for messages.

    A bundled name wins over a file of the same name, with a warning; "./name" means the file.
    """
    text, known = str(name).strip(), bundled(kind)
    if key(text) in known:
        _warn_of_namesake(text, kind, relative_to)
        return known[key(text)], Place(key(text), folder=known[key(text)].parent)
    portable = text.replace("\\", "/")
    path = (relative_to or Path()) / os.path.expanduser(portable)  # noqa: PTH111 - never raises
    try:
        literal = (relative_to or Path()) / str(name)
        found = literal if literal.exists() else _in_any_case(path)
        if text and found.exists():
            return found, Place(str(found), folder=found.parent)
        suffixes = MAP_SUFFIXES if kind == "map" else SUFFIXES
        beside = [p.name for p in _entries(found.parent) if p.suffix.lower() in suffixes]
    except (OSError, ValueError):
        beside = []
    if "/" not in portable and not path.suffix and known:
        hint = did_you_mean(text, [*known, *beside])
        raise InputError(f"unknown {kind} {quoted(text)}. {hint}")
    hint = did_you_mean(path.name, [*beside, *known]) if beside or known else "Check its path."
    raise Place(str(path)[-300:]).error(f"no such file. {clean(hint)}")


def _warn_of_namesake(name: str, kind: str, folder: Path | None) -> None:
    # In a file, "dog" beside dog.toml is no slip: that is how dog.toml builds on the bundled one.
    for file in [name] if folder else [name, f"{name}.toml", f"{name}.gcs", f"{name}.gca5"]:
        if os.path.isfile((folder or Path()) / file):  # noqa: PTH113 - never raises
            _warn_once(
                f"rollunder: {quoted(name)} means the bundled {kind}. "
                f"For the file of that name, write {quoted(f'./{file}')}."
            )


@cache
def _warn_once(message: str) -> None:
    logging.getLogger("rollunder").warning(message)


def locate_from(place: Place, name: str, kind: str) -> tuple[Path, Place]:
    """Return the file that the file at `place` names. An upload may name only what is bundled."""
    if place.folder is None and key(name) not in bundled(kind):
        raise place.error(
            f"an uploaded or pasted file cannot use another file, such as {quoted(name)}. "
            "Write those figures into it, or open it from the command line."
        )
    with place.blamed():
        return locate(name, kind, place.folder or DATA)


def _entries(folder: Path) -> list[Path]:
    return sorted(folder.iterdir()) if folder.is_dir() else []


def _in_any_case(path: Path) -> Path:
    """Follow a path as Windows and macOS do, where its exact spelling leads nowhere."""
    found = Path()
    for part in path.parts:
        step = found / part
        if not step.exists():
            alike = [entry for entry in _entries(found) if _fold(entry.name) == _fold(part)]
            step = alike[0] if len(alike) == 1 else step
        found = step
    return found


def _fold(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def read_bytes(path: Path, most: int = limits.FILE_BYTES) -> bytes:
    """Return a file's content, or as much of it as shows that it is over the limit."""
    if not path.is_file():
        raise InputError(f"this is {'a folder' if path.is_dir() else 'not a file'}. Name a file.")
    try:
        with path.open("rb") as file:
            note_read(file)
            return file.read(most + 1)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}.") from None


def decoded(data: bytes) -> str:
    """Return the text that some bytes hold."""
    # Figures and names are not the prose that the library ranks by, and it would garble some. So
    # its sample is one byte, but for UTF-16 that has no mark to give its byte order.
    wide = 0 in data[:2]
    matches = from_bytes(
        data.removeprefix(BOM_UTF8),
        cp_isolation=_WIDE if wide else _ENCODINGS,
        steps=1,
        chunk_size=512 if wide else 1,
        threshold=100,
        preemptive_behaviour=False,
    )
    return str(matches.best()).lstrip("\ufeff")


def as_text(data: bytes) -> str:
    """Return a file's text, with plain line ends, and no colour codes or Markdown fence."""
    if len(data) > limits.FILE_BYTES:
        raise InputError(f"the file is larger than the limit of {limits.FILE_BYTES >> 20} MB.")
    text = without_codes(decoded(data)).rstrip("\x00\x1a")
    return _unfenced(text.replace("\r\n", "\n").replace("\r", "\n"))


def _unfenced(text: str) -> str:
    """Drop the fence round a file that was copied from a chat, and keep its line numbers."""
    opening = _FENCE.match(text)
    if opening is None:
        return text
    return opening[1] + text[opening.end() :].replace(opening[2], "", 1)
