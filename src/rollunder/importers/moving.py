"""Taking the members of an encounter to a file in another folder, with the files that they name."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from rollunder.importers.files import bundled, locate
from rollunder.importers.toml.encounter_schema import MemberTable, MountTable
from rollunder.importers.toml.loadout_schema import LoadoutTable
from rollunder.model.errors import InputError
from rollunder.model.names import key

_Table = TypeVar("_Table", MemberTable, MountTable)
Rename = Callable[[str, str], str]
"""Gives the new name for a file, from its old one and its kind."""


def between(home: Path | None, folder: Path | None) -> Rename:
    """Return how the paths of a file in `home` read from another folder."""

    def rename(name: str, kind: str) -> str:
        if home is not None and folder is not None and key(name) not in bundled(kind):
            with suppress(InputError):
                path = Path(os.path.relpath(locate(name, kind, home)[0], folder)).as_posix()
                return f"./{path}" if key(path) in bundled(kind) else path
        return name

    return rename


def moved(member: _Table, rename: Rename) -> _Table:
    """Return a member with new names for its sheet, libraries and loadouts, and its mount's."""

    def worn(table: LoadoutTable) -> LoadoutTable:
        return table.model_copy(update={"use": rename(table.use, "loadout")} if table.use else {})

    keys: dict[str, Any] = {
        "use": rename(member.use, "fighter"),
        "libraries": [rename(each, "library") for each in member.libraries],
        "wear": list(map(worn, member.wear)),
    }
    if isinstance(member, MemberTable):
        keys["suit"] = member.suit and worn(member.suit)
        keys["mount"] = member.mount and moved(member.mount, rename)
    return member.model_copy(update={name: value for name, value in keys.items() if value})
