"""What a GM has changed about a kept sheet. It is kept apart, so that it outlasts a newer sheet.

A sheet's outline is its character file as plain data, with each list turned into a table by name.
`changed` is a JSON Merge Patch (RFC 7386) of that, in which the key of a new entry starts with "+".
"""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Annotated, Any, Self

from pydantic import BaseModel, Field, JsonValue, model_validator

from rollunder.importers import limits
from rollunder.importers.place import Place
from rollunder.importers.toml.character import read_character
from rollunder.importers.toml.encounter_schema import MemberTable
from rollunder.importers.toml.schema import validate
from rollunder.importers.toml.sides import read_entry
from rollunder.importers.toml.writer import character_document, write_character
from rollunder.model.character import Character
from rollunder.tools.scale.resizing import resize

Outline = dict[str, Any]

_PLACE = Place("the fighter")
_LISTS: dict[str, Callable[[Any], str]] = {
    "attacks": lambda each: each["name"] + (f" ({each['usage']})" if "usage" in each else ""),
    "armor": lambda each: f"{each['name']}: {', '.join(each['covers'])}",
    "abilities": lambda each: each["name"],
    "wear": lambda each: each["name"],
    "fixed_traits": lambda each: each["name"],
    "traits": str,
    "unsupported": str,
}
"""How an entry of each list is known from one version of a sheet to the next."""


class Corrections(BaseModel, extra="forbid"):
    changed: dict[str, JsonValue] = {}
    size: Annotated[int, Field(ge=-limits.SM, le=limits.SM)] | None = None
    """The Size Modifier to which it is resized."""
    given: dict[str, JsonValue] = {}
    """Gear, traits and spells, under the keys that an encounter's member has for them."""

    @model_validator(mode="after")
    def _can_be_written(self) -> Self:
        try:
            self.model_dump_json()
        except ValueError:
            raise ValueError("some text ends in half a character. Type it again") from None
        return self

    def __bool__(self) -> bool:
        return bool(self.changed or self.given) or self.size is not None


def outline_of(character: Character) -> Outline:
    outline: Outline = json.loads(json.dumps(character_document(character)))
    for name, label_of in _LISTS.items():
        seen: Counter[str] = Counter()
        table = {}
        for entry in outline.get(name, ()):
            seen[label := label_of(entry)] += 1
            table[label if seen[label] == 1 else f"{label} #{seen[label]}"] = entry
        outline[name] = table
    skills = outline.get("skills", {}).items()
    outline["skills"] = {
        n: each if isinstance(each, dict) else {"level": each} for n, each in skills
    }
    return outline


def _merged(base: Any, patch: Any) -> Any:
    if not isinstance(patch, dict):
        return patch
    base = base if isinstance(base, dict) else {}
    kept = (name for name in base | patch if patch.get(name, True) is not None)
    return {n: _merged(base.get(n), patch[n]) if n in patch else base[n] for n in kept}


def _lapsed(corrections: Corrections, outline: Outline) -> Iterator[tuple[str, str]]:
    for name in _LISTS:
        patch = corrections.changed.get(name)
        for label, change in patch.items() if isinstance(patch, dict) else ():
            if change is not None and label not in outline[name] and not label.startswith("+"):
                yield name, label


def lapsed(corrections: Corrections, outline: Outline) -> list[str]:
    """Name what was corrected, and is no longer on the sheet."""
    return [label for _, label in _lapsed(corrections, outline)]


def corrected(original: Character, corrections: Corrections) -> tuple[str, list[str]]:
    """Return the corrected fighter as a character file, and what such a file cannot hold of it.

    That file is what is played, so that the command line gives the same odds for it.
    """
    outline = outline_of(original)
    document = _merged(outline, corrections.changed)
    for name, label in _lapsed(corrections, outline):
        del document[name][label]
    for name in _LISTS:
        if isinstance(document.get(name), dict):
            document[name] = list(document[name].values())
    fighter = read_character(document, _PLACE)
    if corrections.size is not None:
        with (_PLACE / "size").blamed():
            fighter = replace(resize(fighter, corrections.size), name=fighter.name)
    outfit = validate(MemberTable, {**corrections.given, "use": ""}, _PLACE / "given")
    text, lost = write_character(read_entry(outfit, lambda _: fighter, _PLACE / "given").character)
    return text, list(dict.fromkeys([*write_character(original)[1], *lost]))
