"""A map's picture, which a fight keeps in its own journal so that it outlives the map's file."""

import base64
from typing import Any, NamedTuple

from rollunder.importers.maps.files import read_picture
from rollunder.model.encounter import Encounter
from rollunder.model.errors import InputError
from rollunder.present import picture
from rollunder.table.storage.journal import MALFORMED, Journal

SIDE = 4096
"""The most pixels that are kept along a side."""


class KeptPicture(NamedTuple):
    content: bytes = b""
    """As WebP; empty if there is none."""
    trouble: str = ""
    """Why the map's own could not be kept."""


def _taken_from(encounter: Encounter) -> KeptPicture:
    """Read the picture from the map's file. A fight can do without one that cannot be read."""
    if encounter.map is None or encounter.map.picture is None:
        return KeptPicture()
    try:
        content, _ = read_picture(encounter.map.picture)
        return KeptPicture(picture.as_webp(picture.opened(content, SIDE)))
    except InputError as error:
        return KeptPicture(trouble=str(error))


def keep(journal: Journal, encounter: Encounter) -> dict[str, Any]:
    """Add an encounter's picture to a new journal. Return what to put beside the encounter."""
    kept = _taken_from(encounter)
    if not any(kept):
        return {}
    data = {"webp": base64.b64encode(kept.content).decode(), "trouble": kept.trouble}
    return {"picture": journal.add_blob(data)}


def kept_in(journal: Journal) -> KeptPicture:
    try:
        number = journal.blob(journal.step(1).encounter).get("picture")
        if number is None:
            return KeptPicture()
        data = journal.blob(number)
        return KeptPicture(base64.b64decode(data["webp"]), str(data["trouble"]))
    except MALFORMED:
        raise journal.damaged() from None
