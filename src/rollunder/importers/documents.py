"""Telling what a file is from its content, and parsing its syntax."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rollunder.importers import limits
from rollunder.importers.files import as_text, read_bytes
from rollunder.importers.place import Place
from rollunder.importers.printed.block.tidy import is_stat_block
from rollunder.importers.toml_syntax import parse_toml
from rollunder.model.errors import InputError

KINDS = {
    "toml": "a TOML file",
    "gcs": "a GCS file",
    "gcs-xml": "an XML sheet from an old GCS",
    "gca5": "a GURPS Character Assistant 5 sheet",
    "gca4": "a sheet or data file from GURPS Character Assistant 4",
    "foundry": "a Foundry VTT actor",
    "stat-block": "a stat block",
    "text": "plain text with no ST, DX, IQ and HT in it",
    "export-xml": "an XML export for a virtual tabletop",
    "map": "a map file, which an encounter names under [map] as its `file`",
    "json": "a JSON file that is not a GCS sheet",
    "xml": "an XML or HTML file",
    "binary": (
        "not a text file (it may be a PDF, a picture or an archive), or is UTF-16 that is cut "
        "short. If it is text, save it again as UTF-8"
    ),
}

_JSON = re.compile(r"(?:\s++|(?://|#)[^\n]*+|/\*.*?\*/)*+(?=\{|\[\s*\{)", re.DOTALL)
"""The space and comments before a JSON file's first bracket."""
_GCA_4 = re.compile(r"Encoding=[\w-]+\n|Version=3\n\*|\[System\]\s+version\(", re.IGNORECASE)
_TOML_LINE = re.compile(r"""^[ \t]*+\w++[ \t]*+=[ \t]*+["'\u201c\[{]""", re.MULTILINE)
_TOO_DEEP = f"the file nests deeper than the limit of {limits.NESTING} levels."
_TOO_LONG = "a number in the file has far too many digits."


@dataclass(frozen=True)
class Document:
    """A parsed file. `data` is empty but for TOML and JSON objects."""

    kind: str
    """One of `KINDS`."""
    data: dict[str, Any]
    text: str = ""
    """The content, for the kinds whose readers parse it themselves."""


def read_document(path: Path, place: Place) -> Document:
    """Read and parse a file."""
    with place.blamed():
        content = read_bytes(path)
    return parse_document(content, place)


def parse_document(content: bytes, place: Place) -> Document:
    """Parse a file's content. That decides its kind, so a wrong extension does no harm."""
    with place.blamed():
        text = as_text(content)
        start = text.lstrip()[:2000]
        if not start:
            raise InputError("the file is empty.")
        if "\x00" in start or start.startswith(("%PDF", "PK\x03", "{\\rtf")):
            return Document("binary", {})
        if start.startswith("<") and not start.lower().startswith(("<b>", "<strong>")):
            return Document(_xml_kind(start.lower()), {}, text)
        if _GCA_4.match(start):
            return Document("gca4", {})
        try:
            if opening := _JSON.match(text):
                return _json("\n" * opening[0].count("\n") + text[opening.end() :])
            return _toml_or_text(text)
        except InputError:
            raise
        except RecursionError:
            raise InputError(_TOO_DEEP) from None
        except ValueError:
            raise InputError(_TOO_LONG) from None


def _toml_or_text(text: str) -> Document:
    try:
        return Document("toml", parse_toml(text))
    except InputError:
        start = text[: limits.STAT_BLOCK_CHARACTERS]
        if _TOML_LINE.search(start):
            raise
        if is_stat_block(start):
            if len(text) > limits.STAT_BLOCK_CHARACTERS:
                most = f"{limits.STAT_BLOCK_CHARACTERS:,}"
                raise InputError(f"a stat block may hold at most {most} characters.") from None
            return Document("stat-block", {}, text)
        if "=" in start or start.lstrip().startswith(("[", "#")) or len(text) > len(start):
            raise
        return Document("text", {})


def _xml_kind(start: str) -> str:
    if "<gca5" in start:
        return "gca5"
    if "<root" in start and "<character" in start:
        return "export-xml"
    return "gcs-xml" if re.search(r"<(?:character|template|\w+_list)[ >/]", start) else "xml"


def _json(text: str) -> Document:
    try:
        data = json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        if re.search(r",\s*+[]}]", text[max(0, error.pos - limits.TEXT) : error.pos + limits.TEXT]):
            raise InputError(f"the JSON has a comma too many near {where}. Remove it.") from None
        raise InputError(
            f"the JSON is broken or cut short at {where}. Save or download the file again."
        ) from None
    if not isinstance(data, dict):
        return Document("json", {})
    if "items" in data and ("system" in data or "data" in data):
        return Document("foundry", data)
    if "rects" in data or {"resolution", "line_of_sight", "portals"} & data.keys():
        return Document("map", data)
    gcs_keys = {"profile", "rows", "traits", "advantages", "total_points", "skills", "spells"}
    gcs_keys |= {"equipment", "file_type"}
    return Document("gcs" if "version" in data and gcs_keys & data.keys() else "json", data)
