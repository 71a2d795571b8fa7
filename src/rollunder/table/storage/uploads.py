"""Finding the kept sheet that a path in an uploaded encounter means. A doubt is put to the GM."""

import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import PureWindowsPath
from typing import Any

from typing_extensions import override

from rollunder.importers.text import clean, quoted
from rollunder.model.errors import InputError
from rollunder.table.storage.shelf import slug

Origins = Mapping[str, list[str] | None]
"""The names under which each kept sheet was uploaded. None if it was kept before those were."""


class WhichSheetError(InputError):
    """Some paths fit no kept sheet or map, or more than one. `map_path` is the map's."""

    def __init__(
        self, doubts: dict[str, list[str]], describe: Callable[[str], Any], map_path: str = ""
    ) -> None:
        path, likely = next(iter(doubts.items()))
        what, file = ("map", "file") if path == map_path else ("sheet", "sheet")
        if likely:
            super().__init__(f"Which {what} is {quoted(path)}? It may be {' or '.join(likely)}.")
        else:
            super().__init__(f"There is no {what} {quoted(path)} here. Add its {file} first.")
        self.questions = [
            {"path": path, "likely": [{"id": name, "name": name} for name in names], "map": True}
            if path == map_path
            else {"path": path, "likely": list(map(describe, names))}
            for path, names in doubts.items()
        ]

    @override
    def __reduce__(self) -> tuple[Any, ...]:
        """Let it come back from a worker."""
        return InputError.__new__, (type(self), *self.args), vars(self)


def given_path(file_name: str) -> PureWindowsPath:
    """Return the name under which a file was given, as a path with either kind of slash."""
    return PureWindowsPath(clean(file_name[-200:]))


def _agree(one: str, other: str) -> bool:
    """Say whether two paths may be one file: they match as far back as both go."""
    ends = (reversed(PureWindowsPath(each.casefold()).parts) for each in (one, other))
    return all(a == b or {a, b} & {"..", "\\"} for a, b in zip(*ends, strict=False))


def _is_like(path: str, kept: str) -> bool:
    """Say whether an upload of this path could have been kept under that name."""
    given = PureWindowsPath(path)
    pattern = rf"{re.escape(slug(given.stem))}(-\d+)?{re.escape(given.suffix.lower())}"
    return re.fullmatch(pattern, kept) is not None


def _fitting(path: str, origins: Origins) -> list[str]:
    given = [
        kept
        for kept, names in origins.items()
        if (_is_like(path, kept) if names is None else any(_agree(path, each) for each in names))
    ]
    # A sheet that was pasted or carried has no name but the one that Download gives it.
    return given or [kept for kept in origins if path == f"sheets/{kept}" and not origins[kept]]


def match(paths: Iterable[str], origins: Origins) -> tuple[dict[str, str], dict[str, list[str]]]:
    """Return the sheet for each path that has just one, and the likely sheets for the rest."""
    fitting = {path: _fitting(path, origins) for path in paths}
    found, doubts = {}, {}
    for path, sheets in fitting.items():
        rivals = {PureWindowsPath(other) for other, its in fitting.items() if its == sheets}
        if len(sheets) == 1 and len(rivals) == 1:
            found[path] = sheets[0]
        else:
            alike = (kept for kept in origins if _is_like(path, kept))
            doubts[path] = list(dict.fromkeys([*sheets, *alike]))
    return found, doubts
