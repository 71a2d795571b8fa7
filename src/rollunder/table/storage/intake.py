"""Any file that is dropped on a page is told by its content, and kept where it belongs."""

import base64
import json
import posixpath
import re
from pathlib import PureWindowsPath
from typing import Any, Literal, NamedTuple

from rollunder.importers import limits
from rollunder.importers.documents import parse_document
from rollunder.importers.files import MAP_SUFFIXES
from rollunder.importers.following import members_of
from rollunder.importers.maps.reader import FIVE_FEET
from rollunder.importers.place import Place
from rollunder.model.errors import InputError
from rollunder.model.names import key
from rollunder.present import picture
from rollunder.table.storage import bundles, own_files
from rollunder.table.storage.library import Library, libraries_of, map_file, read_plan
from rollunder.table.storage.pictures import SIDE
from rollunder.table.storage.saves import Saves

Kind = Literal[
    "zip", "picture", "fight", "map", "encounter", "fighter", "army", "loadout", "tables", "library"
]
Kept = dict[str, Any]
"""The `kind` and `id` of what was kept, or else a `problem`."""

_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP", re.DOTALL)
_FIGHT = re.compile(rb'"format"\s*:\s*"rollunder fight"')
_KEYS: dict[Kind, set[str]] = {
    "encounter": {"sides", "map", "distance", "house-rules", "rules", "light"},
    "loadout": {"pieces", "add", "remove"},
    "tables": {"equipment", "troops", "features", "classes", "battle", "heroes", "strategies"},
    "army": {"elements", "element"},
}
"""What only one kind of TOML file has. Any other is a fighter."""
_SHELVES: dict[Kind, own_files.Kind] = {"army": "armies", "loadout": "loadouts", "tables": "tables"}


class Stores(NamedTuple):
    library: Library
    saves: Saves
    own: own_files.OwnFiles


def kind_of(content: bytes, name: str) -> Kind:
    if content.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return "zip"
    if _PICTURE.match(content):
        return "picture"
    if _FIGHT.search(content, 0, 4096):
        return "fight"
    suffix = PureWindowsPath(name).suffix.lower()
    if suffix in MAP_SUFFIXES and (suffix != ".json" or len(content) > limits.FILE_BYTES):
        return "map"
    if suffix in (".csv", ".tsv"):
        return "army"
    document = parse_document(content, Place(name[-300:]))
    if document.data.get("format") == "rollunder fight":
        return "fight"
    if document.kind == "toml":
        if isinstance(document.data.get("elements"), dict):  # An army's are a list.
            return "tables"
        keys = set(map(key, document.data))
        return next((kind for kind, its in _KEYS.items() if its & keys), "fighter")
    if document.kind == "gcs" and "rows" in document.data:
        return "library"
    return "map" if document.kind == "map" else "fighter"


def _as_map(content: bytes, yards: float | None, place: Place) -> bytes:
    """Return a Universal VTT file that has a picture so many yards wide, and nothing else."""
    if yards is None:
        raise place.error("to make a map of a picture, add it alone, and say how wide it is.")
    with place.blamed():
        image = picture.opened(content, SIDE)
    across = yards / FIVE_FEET
    size = {"x": across, "y": across * image.height / image.width}
    resolution = {"map_size": size, "pixels_per_grid": image.width / across}
    encoded = base64.b64encode(picture.as_webp(image)).decode()
    return json.dumps({"format": 0.3, "resolution": resolution, "image": encoded}).encode()


def add_sheet(library: Library, content: bytes, name: str, *, zipped: bool = False) -> Kept:
    """Keep a sheet. `older` is the kept one whose place it might take."""
    before = library.fighters.names()
    kept = (library.add_played if zipped else library.add_fighter)(content, name)
    # Encounters may use one that was there by that name, and it may be the older of the two.
    return {"id": kept, "older": None if kept in before else library.older_sheet(kept, name)}


def take_in(stores: Stores, content: bytes, name: str, yards: float | None = None) -> list[Kept]:
    """Keep a file. `yards` is the width of a picture. Raises `InputError` if nothing was kept."""
    kind, place, library = kind_of(content, name), Place(name[-300:]), stores.library
    if kind in _SHELVES:
        return [{"kind": kind, "id": stores.own.add(_SHELVES[kind], content, name)}]
    if kind == "zip":
        return _take_zip(stores, content, place)
    if kind == "picture":
        as_file = f"{PureWindowsPath(name).stem or 'picture'}.uvtt"
        return [{"kind": "map", "id": library.add_map(_as_map(content, yards, place), as_file)}]
    if kind == "fighter":
        return [{"kind": kind, **add_sheet(library, content, name)}]
    if kind == "fight":
        return [{"kind": kind, "id": stores.saves.take_in(content)}]
    if kind == "library":
        return [{"kind": kind, "id": library.add_equipment(content, name)}]
    add = library.add_map if kind == "map" else library.add_encounter
    return [{"kind": kind, "id": add(content, name)}]


def _within_zip(path: str) -> str:
    return posixpath.normpath(path.replace("\\", "/")).casefold()


def _take_zip(stores: Stores, content: bytes, place: Place) -> list[Kept]:
    """Keep all that a zip holds. Its encounters go last, and use the files beside them."""
    library = stores.library
    found: list[Kept] = []
    encounters: list[tuple[str, bytes]] = []
    kept_as: dict[str, str] = {}
    for path, file in bundles.unpacked(content, place):
        try:
            kind = kind_of(file, path)
            if kind == "encounter":
                encounters.append((path, file))
            elif kind == "fighter":
                found.append({"kind": kind, **add_sheet(library, file, path, zipped=True)})
                kept_as[_within_zip(path)] = found[-1]["id"]
            elif kind == "zip":
                raise Place(path[-300:]).error("a zip within a zip is not opened.")
            elif kind != "picture":
                found += take_in(stores, file, path)
                kept_as[_within_zip(path)] = found[-1]["id"]
        except InputError as error:
            found.append({"problem": str(error)})
    for path, file in encounters:
        try:
            plan = read_plan(file, Place(path[-300:]))
            named = [
                map_file(plan),
                *libraries_of(plan),
                *(each["use"] for each in members_of(plan)),
            ]
            beside = {each: _within_zip(f"{path}/../{each}") for each in named}
            chosen = {each: kept_as[at] for each, at in beside.items() if at in kept_as}
            found.append({"kind": "encounter", "id": library.add_encounter(file, path, chosen)})
        except InputError as error:
            found.append({"problem": str(error)})
    if not found:
        raise place.error("this zip holds no sheet, map, encounter or fight.")
    return found
