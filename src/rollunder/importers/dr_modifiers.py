"""The enhancements and limitations of Damage Resistance (B46-47), from their names."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from rollunder.importers import limits
from rollunder.importers.damage import damage_type
from rollunder.importers.text import plain
from rollunder.model.body import Armor
from rollunder.model.damage import DAMAGE_TYPES, PIERCING

SEMI_ABLATIVE = 10
_COST = re.compile(r"[+-]? ?\d+ ?%")
_BEHAVIOUR = re.compile(
    r"\b(?:hardened\W{0,3}(?:level )?(?P<level>\d)?|(?P<semi>semi\W?)?ablative|tough skin|flexible"
    r"|directional\W{1,3}(?P<side>front|back|rear|right|left)(?: side)?|(?P<only>front|back) only)"
    r"(?!\w)"
)
_NO_EFFECT = re.compile(
    r"can(?:'?t|not) wear armou?r|\b(?:natural|scales|hide|fur|shell|carapace|chitin)\b"
)
KNOWN = re.compile(
    r"hardened|ablative|tough skin|flexible|directional|limited|bane|partial|force field|absorption"
    r"|reflection|includes eyes",
    re.IGNORECASE,
)
"""Finds the name of any modifier that changes what DR does."""
_KINDS = {
    "heat": ("burn",),
    "physical": ("cr", "cut", "imp", *PIERCING),
    "energy": ("burn",),
    "piercing": PIERCING,
}


def without_costs(text: str) -> str:
    return _COST.sub("", plain(text[: limits.TEXT]).lower())


def with_behaviour(layer: Armor, modifiers: Iterable[str]) -> tuple[Armor, list[str]]:
    """Apply the modifiers that say how a layer meets a blow. Return the words left of each."""
    changes: dict[str, Any] = {}
    left = []
    for text in map(without_costs, modifiers):
        for found in _BEHAVIOUR.finditer(text):
            if found[0].startswith("hardened"):
                changes["hardened"] = int(found["level"] or 1)
            elif found[0].endswith("ablative"):
                changes["ablative"] = SEMI_ABLATIVE if found["semi"] else 1
            elif side := found["side"] or found["only"]:
                changes["facing"] = side.replace("rear", "back")
            else:
                changes |= {"flexible": True} | ({"tough_skin": True} if "skin" in found[0] else {})
        left.append(_NO_EFFECT.sub("", _BEHAVIOUR.sub("", text)).strip(" ,;:()"))
    return replace(layer, **changes), [words for words in left if words]


def types_named(words: str) -> tuple[tuple[str, ...], list[str]]:
    """Return the damage types of a limit such as "Heat/Fire", and the names that give none."""
    types: set[str] = set()
    unknown = []
    for part in re.split(r"[,/&()]| and | or ", words[: limits.TEXT].lower()):
        name = re.sub(r"\b(?:attacks?|damage|only|vs|against)\b", "", part).strip(" .:")
        kind = damage_type(name)
        found = _KINDS.get(name) or (PIERCING if kind == "pi" else (kind,) if kind else ())
        types.update(found)
        unknown += [name] if name and not found else []
    return tuple(each for each in DAMAGE_TYPES if each in types), unknown
