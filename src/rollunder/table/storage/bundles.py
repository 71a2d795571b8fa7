"""An encounter with its sheets, gear and map, as a zip. No zip is ever unpacked to the disk."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import PureWindowsPath

from rollunder.importers import limits
from rollunder.importers.following import members_of
from rollunder.importers.place import Place
from rollunder.model.errors import InputError
from rollunder.table.storage.library import Library, Plan, map_file, tidy, written
from rollunder.table.storage.shelf import slug

MOST_FILES = 2000
MOST_BYTES = limits.MAP_FILE_BYTES + 4 * limits.FILE_BYTES
"""All of a zip, unpacked."""
_BROKEN = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError)
_BOUNDED = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
"""The methods that can be unpacked a little at a time."""


def packed(library: Library, plan: Plan, like: str | None = None) -> tuple[str, bytes]:
    """Return a file's name and content: the TOML alone, or a zip with the files that it uses.

    It has the comments of the kept encounter that it is `like`.
    Raises `InputError` if one of those has been deleted.
    """
    plan, files = tidy(plan), {}
    stem = slug(plan.get("name", "encounter"))
    for member in members_of(plan):
        if library.is_kept(use := member["use"]):
            member["use"] = f"sheets/{library.sheet_name(use)}"
            files[member["use"]] = library.sheet(use)
        for index, name in enumerate(member.get("libraries", ())):
            member["libraries"][index] = f"equipment/{name}"
            files[f"equipment/{name}"] = library.equipment.read(name)
    if name := map_file(plan):
        library.find_map(name)
        plan["map"]["file"] = f"maps/{name}"
        files[f"maps/{name}"] = library.maps.read(name)
    text = written(plan, library.as_typed(like))
    if not files:
        return f"{stem}.toml", text
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in (files | {f"{stem}.toml": text}).items():
            archive.writestr(path, content)
    return f"{stem}.zip", buffer.getvalue()


def _is_litter(path: str) -> bool:
    parts = PureWindowsPath(path).parts
    return not parts or parts[-1].startswith(".") or "__MACOSX" in parts


def unpacked(content: bytes, place: Place) -> Iterator[tuple[str, bytes]]:
    """Yield each file of a zip, with its path. Raises `InputError` for a zip past the limits."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            files = [e for e in archive.infolist() if not _is_litter(e.filename) and not e.is_dir()]
            if len(files) > MOST_FILES:
                raise place.error(f"a zip may hold at most {MOST_FILES:,} files. Split it.")
            if sum(each.file_size for each in files) > MOST_BYTES:
                raise place.error(f"a zip may unpack to at most {MOST_BYTES >> 20} MB. Split it.")
            if any(each.flag_bits & 1 or each.compress_type not in _BOUNDED for each in files):
                raise place.error(
                    "this zip has a password, or is packed in an unusual way. Unpack it, and drop "
                    "the folder here."
                )
            for each in files:
                with archive.open(each) as file:
                    yield each.filename, file.read(each.file_size)
    except InputError:
        raise
    except (*_BROKEN, NotImplementedError):
        raise place.error("this zip is damaged or cut short. Download it again.") from None
