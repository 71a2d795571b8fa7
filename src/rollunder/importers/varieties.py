"""Traits whose variety, notes or modifiers hold a figure that rules need."""

import re
from collections.abc import Callable

from rollunder.importers import heroic
from rollunder.model.character import Trait

_RATES = ("Very Fast", "Extreme", "Fast", "Regular", "Slow")
_SENSES = ("Vibration Sense", "See Invisible", "Scanning Sense", "Sonar", "Radar")
_NUMBERS = ("three", "four", "five", "six", "seven", "eight", "nine", "ten")
_FACTOR = re.compile(r"(?:wounding )?\bx ?([2-4])\b", re.IGNORECASE)
_RARITY = re.compile(r"@.*@|(?:very )?common|occasional|rare", re.IGNORECASE)


def _found(pattern: str, words: list[str]) -> re.Match[str] | None:
    return re.search(pattern, "; ".join(words), re.IGNORECASE)


def _weak_spot(family: str, name: str, words: list[str]) -> list[Trait]:
    """Return a trait `name` for a bane. A nameless one, or any other limit, is reported."""
    limit = _found(r"\b(?:only (?:when|while|in)|accessibility)\b[^;()]{0,50}", words)
    limits = [Trait(f"{family} ({limit[0].strip()})")] if limit else []
    found = _found(r"\b(achilles.? heel|bane)\b[ ,:(]*([^;.()]{0,60})", words)
    if found is None:
        return limits
    source = " ".join(dict.fromkeys(re.split(r" (?:is|can)", found[2])[0].split()))
    return [Trait(f"{name} ({source})" if source else f"{family} ({found[1]})"), *limits]


def _berserk(name: str, level: int, words: list[str]) -> list[Trait]:
    number = _found(r"(?:^|; |\(|\bCR:? ?)(6|9|12|15)\b", words)
    rage = [Trait("Berserk (Battle Rage)")] if _found("battle rage", words) else []
    return [Trait("Berserk", int(number[1]) if number else level), *rage]


def _regeneration(name: str, level: int, words: list[str]) -> list[Trait]:
    rate = next((rate for rate in _RATES if _found(rf"\b{rate}\b", words)), "")
    if not rate and _found(r"\b1 ?HP(?:/| per )sec", words):
        rate = "Very Fast"
    if not rate:
        return [Trait(name, level)]
    return [
        Trait(f"Regeneration ({rate})"),
        *_weak_spot("Regeneration", "Regeneration Bane", words),
    ]


def _unkillable(name: str, level: int, words: list[str]) -> list[Trait]:
    return [Trait("Unkillable", max(1, level)), *_weak_spot("Unkillable", "Achilles' Heel", words)]


def _insubstantial(name: str, level: int, words: list[str]) -> list[Trait]:
    family = "Insubstantiality"
    if _found(r"^switchable$", words):
        return [Trait(f"{family} (Switchable)")]
    return [Trait(family), *_weak_spot(family, f"{family} Bane", words)]


def _source(words: list[str], figure: str) -> str:
    """Return the first of some words that is neither a rarity, a modifier nor a figure."""
    parts = (each.strip(" ,;:()") for word in words for each in re.split(r"[;()]", word))
    other = re.compile(rf"{figure}|{_RARITY.pattern}$|variable$|cannot be trapped", re.IGNORECASE)
    return next((each[:60] for each in parts if each and not other.match(each)), "")


def _weakness(name: str, level: int, words: list[str]) -> list[Trait]:
    """Its level is the dice of each touch. One that takes minutes is a trait apart."""
    source = _source([part for word in words for part in word.split(", ")], r"\dd\b")
    if _found(r"(?:per|every|/) ?(?:\d+ )?(?:min|hour|day)", words):
        return [Trait(f"Slow Weakness ({source})" if source else "Slow Weakness")]
    dice = _found(r"\b([1-9])d\b", words)
    return [Trait(f"Weakness ({source})" if source else name, int(dice[1]) if dice else level or 1)]


def _dread(name: str, level: int, words: list[str]) -> list[Trait]:
    source = _source(words, r"\d+.(?:yard|yd|hex)")
    return [Trait(f"Dread ({source})" if source else name)]


def _leech(name: str, level: int, words: list[str]) -> list[Trait]:
    """Its level is the HP that it drains each second."""
    family = "Leech" if name.lower().startswith("leech") else "Vampiric Bite"
    rate = _found(r"\bdrains (\d{1,3}) HP(?: per |/)sec", words)
    more = _found(r"\+ 1/level", words) is not None
    other = _found(r"\bsteal (?:ST|DX|IQ|HT|FP|youth)|\branged|malediction", words)
    if other:
        return [Trait(f"{family} ({other[0]})", max(1, level))]
    return [Trait(family, int(rate[1]) if rate else max(1, level + more))]


def _terror(name: str, level: int, words: list[str]) -> list[Trait]:
    """Its level is one more than its penalty."""
    penalty = _found(r"(?:^|; |\bat |\bwill ?)-(\d\d?)(?![\d%])", words)
    return [Trait("Terror", int(penalty[1]) + 1 if penalty else max(1, level))]


def _sense(name: str, level: int, words: list[str]) -> list[Trait]:
    family = next(each for each in _SENSES if each.lower() in name.lower())
    return [Trait(family if family in _SENSES[:3] else "Scanning Sense")]


def _durability(name: str, level: int, words: list[str]) -> list[Trait]:
    told = _found(r"killed (?:only )?by ([^;.()]{1,80})", words)
    bane = told[1] if told else name.partition("(")[2].rstrip(")")
    family = "Supernatural Durability"
    return [Trait(family), *([Trait(f"{family} ({bane})")] if bane else [])]


def _vulnerability(name: str, level: int, words: list[str]) -> list[Trait]:
    factor = _found(_FACTOR.pattern, words)
    sources = (_FACTOR.sub("", word).strip(" ,;:()") for word in words)
    source = next((each for each in sources if each and not _RARITY.fullmatch(each)), "")
    if not source:
        return [Trait(name, level)]
    return [Trait(f"Vulnerability ({source[:60]})", int(factor[1]) if factor else max(2, level))]


def _flight(name: str, level: int, words: list[str]) -> list[Trait]:
    traits = [Trait("Flight")]
    if move := _found(r"\b(?:air )?move:? (\d{1,4})\b", words):
        traits.append(Trait("Air Move", int(move[1])))
    if ceiling := _found(r"low ceiling\W*(\d{1,3})", words):
        traits.append(Trait("Flight (Low Ceiling)", int(ceiling[1])))
    kinds = ("Winged", "Slow", "Cannot Hover", "Gliding")
    return traits + [Trait(f"Flight ({kind})") for kind in kinds if _found(rf"\b{kind}\b", words)]


def _resistance(name: str, level: int, words: list[str]) -> list[Trait]:
    words = [name, *(word for word in words if not word.startswith("@"))]
    if not _found(r"poison|toxin|metabolic", words):
        return [Trait(name, level)]
    if name.lower() == "immunity to metabolic hazards":
        return [Trait("Immunity to Metabolic Hazards")]
    bonus = _found(r"\+(3|8)\b", words)
    poison = Trait("Resistant to Poison", int(bonus[1]) if bonus else max(3, level))
    if _found(r"\bimmun", words):
        poison = Trait("Immunity to Poison")
    return [poison] if poison.name.lower() in name.lower() else [Trait(name, level), poison]


def _damage_reduction(name: str, level: int, words: list[str]) -> list[Trait]:
    told = _found(r"reduction\W*(\d{1,3}(?:[.,]\d{1,3})?)\b", [name, *words])
    told = told or _found(r"(?:^|; |/ ?|divisor\W*)(\d{1,3}(?:[.,]\d{1,3})?)(?:$|;)", words)
    divisor = float(told[1].replace(",", ".")) if told else level
    trait = Trait("Injury Tolerance (Damage Reduction)", max(2, int(divisor)))
    if divisor % 1:
        trait = Trait(f"Damage Reduction ({divisor:g})")
    limit = _found(r"\b(?:limited|only|not|except|unless|vs|against)\b[^;]{0,40}", words)
    # No rule reads a limit on it, so that stays as a trait of its own and is reported.
    return [
        trait,
        *([Trait(f"Damage Reduction, {re.sub(r'[()]', '', limit[0])}")] if limit else []),
    ]


def _legs(name: str, level: int, words: list[str]) -> list[Trait]:
    """Its level is the number of legs in all. Of a range such as "3 or 4", that is the top."""
    told = re.findall(rf"\b(?:\d{{1,3}}|{'|'.join(_NUMBERS)})\b", "; ".join(words).lower())
    counts = [int(each) if each.isdigit() else _NUMBERS.index(each) + 3 for each in told]
    return [Trait("Extra Legs", max([n for n in [level, *counts[:2]] if n > 2], default=4))]


_FAMILIES: dict[str, Callable[[str, int, list[str]], list[Trait]]] = {
    **heroic.FAMILIES,
    r"berserk": _berserk,
    r"battle rage$": lambda name, level, words: _berserk(name, 1, [name, *words]),
    r"insubstantial(?:ity)?(?! bane)|incorporeal|intangible|(?:ghost|spirit) form|astral entity"
    r"|(?:meta.trait: )?spirit(?=$| \(| meta)": _insubstantial,
    r"weakness(?: to)?": _weakness,
    r"dread(?=$| ?[(,:]| of)(?: of)?": _dread,
    r"terror(?=$| ?[(,:])": _terror,
    r"leech|vampiric bite": _leech,
    r"vibration sense|see invisible|scanning sense|sonar|radar(?=$| \()": _sense,
    r"regeneration(?! bane)": _regeneration,
    r"unkillable": _unkillable,
    r"vulnerab(?:ility|le)(?: to)?": _vulnerability,
    r"supernatural durability": _durability,
    r"flight": _flight,
    r"extra legs": _legs,
    r"resistant|immunity|immune": _resistance,
    r"(?:damage|injury) reduction": _damage_reduction,
}


def with_figures(name: str, level: int, details: list[str]) -> list[Trait] | None:
    """Return the traits that a line stands for, or None if it is of no such family."""
    for family, read in _FAMILIES.items():
        if head := re.match(rf"(?:{family})\b", name, re.IGNORECASE):
            variety = name[head.end() :].strip(" ,;:()")
            return read(name, level, [variety, *details] if variety else details)
    return None
