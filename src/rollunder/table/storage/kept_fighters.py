"""The GM's own fighters: each sheet just as it was given, and any corrections beside it."""

import json
from collections import Counter
from contextlib import suppress
from functools import cache, lru_cache
from importlib.metadata import version
from pathlib import Path, PureWindowsPath
from typing import Any

from pydantic import ValidationError

from rollunder.importers.catalogue import bundled_catalogue
from rollunder.importers.fighters import read_fighter
from rollunder.importers.files import SUFFIXES, bundled
from rollunder.importers.text import quoted
from rollunder.model.character import Character
from rollunder.model.errors import InputError
from rollunder.model.names import key
from rollunder.table.storage import uploads
from rollunder.table.storage.corrections import Corrections, corrected
from rollunder.table.storage.journal import StaleError
from rollunder.table.storage.shelf import Shelf, version_of

Card = dict[str, Any]
"""What a list shows of a fighter. It is kept, since reading hundreds of sheets takes long."""

_PASTED = "Unnamed"
_parsed = lru_cache(256)(read_fighter)
_release = cache(lambda: version("rollunder"))


@lru_cache(256)
def _played(content: bytes, name: str, corrections: str) -> bytes:
    text, _ = corrected(_parsed(content, name), Corrections.model_validate_json(corrections))
    return text.encode()


def _stamp(path: Path) -> str:
    try:
        status = path.stat()
    except OSError:
        return ""
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def _describe(character: Character) -> Card:
    arms = list(dict.fromkeys(each.name for each in character.attacks))
    figures = f"ST {character.st}, DX {character.dx}, HT {character.ht}, {character.hp} HP"
    words = [*arms, *(e.name for e in character.traits), *(e.name for e in character.abilities)]
    return {
        "name": character.name,
        "description": figures + (f"; {', '.join(arms[:3])}" if arms else ""),
        "words": " ".join(words),
    }


class KeptFighters:
    def __init__(self, folder: Path) -> None:
        self.fighters = Shelf(folder / "fighters")

    def is_kept(self, use: str) -> bool:
        return key(use) not in bundled("fighter")

    def original(self, use: str) -> bytes:
        if not self.is_kept(use):
            return bundled("fighter")[key(use)].read_bytes()
        if use not in self.fighters.names():
            raise InputError(f"there is no fighter {quoted(use)} here. Add its sheet first.")
        return self.fighters.read(use)

    def _source(self, use: str) -> str:
        """Return the file name that a sheet goes by, if it has no name of its own."""
        is_there = self.is_kept(use) and use in self.fighters.names()
        title = self.fighters.note(use, "title") if is_there else None
        return title.decode(errors="replace") if title else use

    def as_read(self, use: str) -> Character:
        """Return a fighter without its corrections."""
        return _parsed(self.original(use), self._source(use))

    def corrections(self, use: str) -> Corrections:
        is_there = self.is_kept(use) and use in self.fighters.names()
        kept = self.fighters.note(use, "corrections") if is_there else None
        try:
            return Corrections.model_validate_json(kept or "{}")
        except ValidationError:
            raise InputError(f"The corrections of {use} are damaged. Make them again.") from None

    def sheet(self, use: str) -> bytes:
        """Return the file that is played: the sheet itself, unless it has been corrected."""
        content, corrections = self.original(use), self.corrections(use)
        if not corrections:
            return content
        return _played(content, self._source(use), corrections.model_dump_json())

    def sheet_name(self, use: str) -> str:
        """Return what that file is called in a download."""
        return f"{use}.toml" if self.corrections(use) or not self.is_kept(use) else use

    def fighter(self, use: str) -> Character:
        return _parsed(self.sheet(use), self._source(use))

    def fighter_version(self, use: str) -> str:
        content = self.original(use)
        note = self.fighters.note(use, "corrections") if self.is_kept(use) else None
        return version_of(content + (note or b""))

    # Adding.

    def add_fighter(self, content: bytes, file_name: str) -> str:
        """Keep a sheet just as it is, once it has proved readable. Return what to `use`."""
        given = uploads.given_path(file_name)
        character = read_fighter(content, given.name or _PASTED)
        suffix = given.suffix.lower() if given.suffix.lower() in SUFFIXES else ".txt"
        before = self.fighters.names()
        name = self.fighters.add(given.stem or character.name, suffix, content)
        by_file = character.name == given.stem and key(given.stem) == key(Path(name).stem)
        if name not in before and by_file:
            self.fighters.set_note(name, "title", given.name.encode(errors="replace"))
        self.fighters.note_origins(name, [str(given)] if given.name else [])
        with suppress(InputError):
            self.card(name)
        return name

    def add_played(self, content: bytes, file_name: str) -> str:
        """Keep a sheet out of a download. What is used then plays just as that sheet does."""
        given = uploads.given_path(file_name)
        wanted = version_of(content), key(read_fighter(content, given.name).name)
        alike = [e["id"] for e in self.kept_list() if (e.get("digest"), key(e["name"])) == wanted]
        if alike:
            return str(next((n for n in alike if self.sheet_name(n) == given.name), alike[0]))
        suffix = given.suffix.lower() if given.suffix.lower() in SUFFIXES else ".txt"
        name = self._add_plain(given.stem, suffix, content)
        self.fighters.note_origins(name, [str(given)])
        return name

    def add_made(self, name: str, text: str) -> str:
        """Keep a character file that we wrote. It is never taken for an upload."""
        before = self.fighters.names()
        kept = self._add_plain(name, ".toml", text.encode())
        if kept not in before:
            self.fighters.note_origins(kept, [])
        return kept

    def _add_plain(self, title: str, suffix: str, content: bytes) -> str:
        def is_plain(name: str) -> bool:
            return self.fighters.note(name, "corrections") is None

        return self.fighters.add(title, suffix, content, is_plain)

    def copy_fighter(self, use: str, corrections: Corrections) -> str:
        """Keep a second of a sheet, with corrections of its own. Return what to `use`."""
        content = self.original(use)
        title = _parsed(
            _played(content, self._source(use), corrections.model_dump_json()), use
        ).name
        suffix = Path(use).suffix if self.is_kept(use) else ".toml"
        # A stat block with no name of its own goes by that of its file.
        if _parsed(content, f"{title}{suffix}").name != self.as_read(use).name:
            changed = {"name": title, **corrections.changed}
            corrections = corrections.model_copy(update={"changed": changed})
        name = self.fighters.add(title, suffix, content, lambda _: False)
        self.fighters.note_origins(name, [])
        self.correct(name, corrections)
        return name

    # Changing.

    def _expect(self, name: str, seen: str | None) -> None:
        if seen not in (None, self.fighter_version(name)):
            raise StaleError(f"{name} has been changed since you opened it, so it was not saved.")

    def correct(self, name: str, corrections: Corrections, seen: str | None = None) -> None:
        """Raises `StaleError` if the fighter is no longer at the version `seen`."""
        content, text = self.fighters.read(name), corrections.model_dump_json()
        self._expect(name, seen)
        if corrections:
            _played(content, name, text)
        self.fighters.set_note(name, "corrections", text.encode() if corrections else None)

    def renew(self, name: str, content: bytes, seen: str | None = None) -> None:
        """Put a newer sheet in the place of a kept one. Its corrections and encounters stay."""
        self.fighters.read(name)
        self._expect(name, seen)
        read_fighter(content, name)
        if corrections := self.corrections(name):
            try:
                _played(content, name, corrections.model_dump_json())
            except InputError as error:
                raise InputError(
                    f"Your corrections do not fit the newer sheet, so {name} stays: {error}"
                ) from None
        self.fighters.replace(name, content)

    def origins(self) -> uploads.Origins:
        return {name: self.fighters.origins(name) for name in self.fighters.files()}

    def older_sheet(self, name: str, file_name: str) -> str | None:
        """Return the one other uploaded sheet of this character, if there is one.

        Where there are several, it is the one that came from a file of the same name.
        """
        if not file_name:
            return None
        own = key(self.as_read(name).name)
        same = [e["id"] for e in self.kept_list() if e["id"] != name and e.get("as_read") == own]
        others = {n: names for n in same if (names := self.fighters.origins(n)) != []}
        by_file = uploads.match([file_name], others)[0].get(file_name)
        return by_file or (next(iter(others)) if len(others) == 1 else None)

    # Listing.

    def card(self, name: str) -> Card:
        paths = self.fighters.folder / name, self.fighters.note_path(name, "corrections")
        stamp = " ".join([_release(), *map(_stamp, paths)])
        with suppress(InputError, ValueError, KeyError, TypeError):
            kept: Card = json.loads(self.fighters.note(name, "card") or "")
            if kept.pop("stamp") == stamp:
                return kept
        card = _describe(self.fighter(name)) | {
            "as_read": key(self.as_read(name).name),
            "digest": version_of(self.sheet(name)),
            "corrected": bool(self.corrections(name)),
        }
        with suppress(InputError):
            self.fighters.set_note(name, "card", json.dumps(card | {"stamp": stamp}).encode())
        return card

    def entry(self, name: str) -> Card:
        try:
            card = self.card(name)
        except InputError as error:
            card = {"name": name, "description": str(error), "unreadable": True}
        folder = PureWindowsPath(next(iter(self.fighters.origins(name) or ()), "")).parent.name
        group = "Yours" if folder in ("", "sheets") else f"Yours: {folder}"
        return {"id": name, "group": group, "kept": True, **card}

    def kept_list(self) -> list[Card]:
        return list(map(self.entry, self.fighters.files()))

    def fighter_list(self) -> list[Card]:
        kept = sorted(self.kept_list(), key=lambda each: (each["group"], key(each["name"])))
        namesakes = Counter(each["name"] for each in kept)
        for each in kept:
            if namesakes[each["name"]] > 1:
                each["description"] += f" ({each['id']})"
        return [*kept, *map(dict, bundled_catalogue()["fighters"])]
