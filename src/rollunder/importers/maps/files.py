"""Opening a map maker's file. Nearly all of one is its picture, which is cut out unparsed."""

import base64
import binascii
import hashlib
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator
from typing_extensions import TypedDict

from rollunder.importers import limits
from rollunder.importers.documents import KINDS, parse_document
from rollunder.importers.files import decoded, read_bytes
from rollunder.importers.place import Place
from rollunder.model.errors import InputError
from rollunder.model.maps import Picture

_IMAGE = re.compile(rb'"image"\s*:\s*"((?:[^"\\]++|\\.)*+)("?)')
_SIGNATURES = {
    "image/png": re.compile(rb"\x89PNG"),
    "image/jpeg": re.compile(rb"\xff\xd8\xff"),
    "image/webp": re.compile(rb"RIFF....WEBP", re.DOTALL),
}
_FORMATS = (
    "Name a Universal VTT export (.dd2vtt, .df2vtt or .uvtt), or the JSON export of One Page "
    "Dungeon."
)

Number = Annotated[float, Field(ge=-limits.YARDS, le=limits.YARDS)]


class Xy(TypedDict):
    x: Number
    y: Number


def _as_xy(value: object) -> object:
    return dict(zip("xy", value, strict=False)) if isinstance(value, list) else value


Spot = Annotated[Xy, BeforeValidator(_as_xy)]


class Record(BaseModel):
    """An object of a map file. Makers add keys of their own, and write null for what they lack."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _given(cls, data: object) -> object:
        return {k: v for k, v in data.items() if v is not None} if isinstance(data, dict) else data


@dataclass(frozen=True)
class MapFile:
    data: dict[str, Any]
    """Its JSON, with the image emptied."""
    image: bytes
    """The image as it was written, in Base64."""


def parse_map(content: bytes, place: Place) -> MapFile:
    """Raises `InputError` unless the content is a map file of either kind."""
    if len(content) > limits.MAP_FILE_BYTES:
        raise place.error(
            f"the file is larger than the limit of {limits.MAP_FILE_BYTES >> 20} MB. "
            "Export it with fewer pixels to a square."
        )
    if re.match(rb"\xff\xfe|\xfe\xff|\s*\{\x00|\x00\{", content):
        content = decoded(content).encode(errors="replace")
    if _media_type(content):
        raise place.error(f"this is only a picture, with no walls or scale. {_FORMATS}")
    image = b""
    if found := max(_IMAGE.finditer(content), key=lambda m: m.end() - m.start(), default=None):
        if not found[2]:
            raise place.error("the file is cut short in its picture. Export or download it again.")
        image, content = found[1], content[: found.start(1)] + content[found.end(1) :]
    document = parse_document(content, place)
    if document.kind != "map":
        what = "JSON, but no map that is known" if document.kind == "json" else KINDS[document.kind]
        if content.startswith(b"version https://git-lfs"):
            what = "a Git LFS pointer to the map, and not the map"
        raise place.error(f"this is {what}. {_FORMATS}")
    return MapFile(document.data, image)


def read_map_file(path: Path, place: Place) -> MapFile:
    with place.blamed():
        content = read_bytes(path, limits.MAP_FILE_BYTES)
    return parse_map(content, place)


def _media_type(image: bytes) -> str:
    return next((name for name, start in _SIGNATURES.items() if start.match(image)), "")


def image_of(file: MapFile) -> bytes | None:
    """Return a file's PNG, JPEG or WebP, or None if it holds none."""
    text = file.image
    if text.startswith(b"data:"):
        text = text.partition(b",")[2]
    if b"\\" in text:
        text = re.sub(rb"\\[rnt]", b"", text)
        text = re.sub(rb"\\u00([0-7][0-9A-Fa-f])", lambda code: bytes([int(code[1], 16)]), text)
    try:
        image = base64.b64decode(text + b"==")
    except binascii.Error:
        return None
    return image if _media_type(image) else None


def digest_of(image: bytes) -> str:
    return hashlib.sha256(image).hexdigest()


def read_picture(picture: Picture) -> tuple[bytes, str]:
    """Return a picture's bytes and media type, from the map file that it was found in.

    Raises `InputError` if that file has gone, or now holds another. A saved fight may name any
    path, so the message tells nothing of what is there.
    """
    try:
        image = image_of(read_map_file(Path(picture.source), Place("")))
    except (ValueError, OSError):
        image = None
    if image is None or digest_of(image) != picture.digest:
        raise InputError("The map's file has been moved or changed, so its picture is not shown.")
    return image, _media_type(image)
