"""Sources of harm, in a sheet's own words."""

import re
from functools import lru_cache
from typing import Final, final

from mypy_extensions import i64

from rollunder.engine.resolve.wound import Wound
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import BURNING, HUGE_PIERCING
from rollunder.engine.state.weapon import Weapon
from rollunder.model.damage import DAMAGE_TYPES, PIERCING

_TYPES: Final[dict[str, tuple[str, ...]]] = {
    "crushing": ("cr",), "cutting": ("cut",), "impaling": ("imp",), "piercing": PIERCING,
    "burning": ("burn",), "energy": ("burn",), "physical": ("cr", "cut", "imp", *PIERCING),
    "corrosion": ("cor",), "acid": ("cor",), "toxic": ("tox",), "poison": ("tox",),
    "fatigue": ("fat",),
}  # fmt: skip
_ELEMENTS: Final[dict[str, str]] = {
    "cold": r"cold(?! iron)|ice\b|icy|frost|chill|freez",
    "lightning": r"electr|lightning|shock|zap|spark",
    "fire": r"fire\b|heat|flame",
}
_MAGIC: Final = frozenset({"magic", "magical", "magick", "spell", "supernatural"})
_MISSILES: Final = frozenset({"projectile", "missile", "ranged"})
_FILLER: Final = frozenset({
    "and", "or", "of", "the", "by", "to", "in", "is", "be", "no", "all", "any", "many", "only",
    "through", "against", "vs", "weapon", "attack", "damage", "based", "blow", "area", "bane",
    "limited", "defense",
})  # fmt: skip
_STEM: Final = 4
"""A word of so many letters is found in longer ones too: "sword" in "Broadsword"."""


def _words(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"[^\W\d]{2,}", text.casefold())}


def _has(word: str, name: str) -> bool:
    return word == name or (len(name) >= _STEM and (word.startswith(name) or word.endswith(name)))


@lru_cache(maxsize=1024)
def _elements(text: str) -> list[str]:
    return [name for name, words in _ELEMENTS.items() if re.search(rf"\b(?:{words})", text.lower())]


def element_of(weapon: Weapon) -> str:
    """Return "cold", "lightning", "fire" or "". What burns is fire, unless named otherwise."""
    damage = weapon.attack.damage
    marks: tuple[str, ...] = () if damage is None else damage.tags
    if "cold" in marks or "sur" in marks:
        return "cold" if "cold" in marks else "lightning"
    innate = weapon.hands == 0 and not weapon.based
    named = _elements(weapon.label) if innate or weapon.type == BURNING else []
    return named[0] if named else "fire" if weapon.type == BURNING else ""


@final
class Bane:
    """A damage type, an element, magic, missiles, or a word in a weapon's name."""

    def __init__(self, source: str, factor: i64) -> None:
        words = _words(source) - _FILLER
        self.missiles: bool = bool(words & _MISSILES)
        words -= {"physical"} if self.missiles else set()
        self.types = {DAMAGE_TYPES.index(name) for word in words for name in _TYPES.get(word, ())}
        self.elements = _elements(source)
        self.names = {word for word in words - set(_TYPES) if not _elements(word)}
        self.magic: bool = bool(words & _MAGIC)
        self.factor = factor
        self._known: dict[str, bool] = {}

    def is_in(self, weapon: Weapon) -> bool:
        """Say whether a weapon is of this source, whatever its damage type."""
        if self.magic and (weapon.special.spell > 0 or weapon.tagged("magical")):
            return True
        if self.missiles and weapon.ranged and weapon.type <= HUGE_PIERCING:
            return True
        if self.elements and element_of(weapon) in self.elements:
            return True
        return self.is_named(weapon.label)

    def is_named(self, label: str) -> bool:
        if label not in self._known:
            self._known[label] = any(_has(word, e) for word in _words(label) for e in self.names)
        return self._known[label]

    def deals(self, wound: Wound) -> bool:
        return int(wound.type) in self.types or self.is_in(wound.weapon)


def banes(fighter: Fighter, family: str) -> list[Bane]:
    return [Bane(source, level) for source, level in fighter.character.varieties(family)]


def any_deals(sources: list[Bane], wound: Wound) -> bool:
    for source in sources:
        if source.deals(wound):
            return True
    return False
