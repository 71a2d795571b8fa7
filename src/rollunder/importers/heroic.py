"""The traits of people whose kind, or self-control number, a sheet may give in several places."""

import re
from collections.abc import Callable

from rollunder.model.character import Trait

_CREEDS = {
    "reluctant": "Reluctant Killer",
    "innocent": "Cannot Harm Innocents",
    "cannot kill": "Cannot Kill",
    "self.defen[sc]e": "Self-Defense Only",
    "non.?violence": "Total Nonviolence",
}


def _first(pattern: str, words: list[str]) -> re.Match[str] | None:
    """Search the name's own variety before the modifiers, and those before the notes."""
    found = (re.search(pattern, each, re.IGNORECASE) for each in words)
    return next(filter(None, found), None)


def _luck(name: str, level: int, words: list[str]) -> list[Trait]:
    grade = _first("extraordinary|ridiculous", [name, *(w for w in words if len(w) < 20)])
    limits = [kind for kind in ("Defensive", "Active", "Aspected") if _first(f"^{kind}", words)]
    luck = Trait(f"{grade[0].title()} Luck" if grade else "Luck")
    return [luck, *(Trait(f"Luck ({kind})") for kind in limits)]


def _cowardice(name: str, level: int, words: list[str]) -> list[Trait]:
    number = _first(r"(?:^|\bCR:? ?)(6|9|12|15)\b", words)
    return [Trait("Cowardice", int(number[1]) if number else level)]


def _pacifism(name: str, level: int, words: list[str]) -> list[Trait]:
    for word in words:
        for pattern, creed in _CREEDS.items():
            if _first(pattern, [word]):
                return [Trait(f"Pacifism ({creed})")]
    return [Trait(name, level)]


def _bad_sight(name: str, level: int, words: list[str]) -> list[Trait]:
    if _first(r"mitigat|(?<!no )(?<!without )(?:glasses|spectacles|contact lens)", words):
        return [Trait("Bad Sight (Glasses)")]
    kind = _first(r"\b(near|far).?sighted", words)
    return [Trait(f"Bad Sight ({kind[1].title()}sighted)" if kind else name)]


def _bad_back(name: str, level: int, words: list[str]) -> list[Trait]:
    return [Trait("Bad Back (Severe)" if _first("^severe", words) else "Bad Back")]


def _lame(name: str, level: int, words: list[str]) -> list[Trait]:
    return [Trait("Lame (Crippled Legs)" if _first("^crippled leg", words) else name)]


def _restricted_vision(name: str, level: int, words: list[str]) -> list[Trait]:
    kind = _first("^(?:tunnel|no peripheral) vision", words)
    return [Trait(kind[0].title() if kind else name)]


def _purpose(name: str, level: int, words: list[str]) -> list[Trait]:
    told = next((re.sub("[()]", "", each)[:60].strip() for each in words if each), "")
    return [Trait(f"Higher Purpose ({told})" if told else "Higher Purpose", max(1, level))]


def _time_sense(name: str, level: int, words: list[str]) -> list[Trait]:
    return [Trait("Enhanced Time Sense"), Trait("Combat Reflexes")]


def _enhanced_move(name: str, level: int, words: list[str]) -> list[Trait]:
    """A half level is a trait of level 0. No rule reads a limit, so that is reported."""
    written = re.search(r"\b(\d{1,2})?(\.5|\s?1/2|\s?½)(?!\d)", name)
    limit = _first(r"^(?:requires|costs|all.out|accessib|temporary|limited use)[^(]{0,30}", words)
    limits = [Trait(f"Limit on Enhanced Move ({limit[0].strip()})")] if limit else []
    if written is None:
        return [Trait(name, level), *limits]
    bare = " ".join(name.replace(written[0], " ").split()).replace("( ", "(")
    whole = int(written[1] or 0)
    return [*([Trait(bare, whole)] if whole else []), Trait(bare, 0), *limits]


FAMILIES: dict[str, Callable[[str, int, list[str]], list[Trait]]] = {
    r"(?:extraordinary |ridiculous )?luck(?=$|\s?[(,:])": _luck,
    r"cowardice": _cowardice,
    r"pacifism": _pacifism,
    r"bad sight": _bad_sight,
    r"bad back": _bad_back,
    r"lame": _lame,
    r"restricted vision": _restricted_vision,
    r"higher purpose": _purpose,
    r"enhanced time sense": _time_sense,
    r"enhanced move": _enhanced_move,
}
"""How each name begins, and its reader. That is given the name, the level and the details."""
