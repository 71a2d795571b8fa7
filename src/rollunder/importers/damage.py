"""The one grammar for damage. It reads back whatever a `Damage` or a `Blow` prints.

    blow       part, then any more, each joined by "+", "plus", "and", "with" or a comma
    part       roll, then in any order: its type, tags, a divisor "(2)", fragments "[1d+2]"
    roll       "2d+1", "sw+1", "9" or "(2d+1)", then perhaps "x2", "x0.5" or "x1/2"

A later part has "linked" or "follow-up" before or after it. One with neither is linked, but
for toxic damage after a plus, which is a venom and so a follow-up.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Literal

from rollunder.importers import limits
from rollunder.importers.text import figure, quoted
from rollunder.model.damage import DAMAGE_TAGS, DAMAGE_TYPES, IGNORES_DR, Blow, Damage
from rollunder.model.errors import InputError, did_you_mean

Roll = tuple[int, int]

_TYPES = {name: name for name in DAMAGE_TYPES} | {
    "crushing": "cr", "crush": "cr", "cutting": "cut", "impaling": "imp", "impale": "imp",
    "piercing": "pi", "burning": "burn", "corrosion": "cor", "corrosive": "cor", "corr": "cor",
    "toxic": "tox", "fatigue": "fat", "fire": "burn", "acid": "cor", "poison": "tox",
    "small piercing": "pi-", "large piercing": "pi+", "huge piercing": "pi++",
    "piercing-": "pi-", "piercing+": "pi+", "piercing++": "pi++",
}  # fmt: skip
_SHORTHANDS = {
    "kb": ("cr", "nbt", "nw"),
    "tbb": ("burn", "tbb"),
    "fp": ("fat",),
    "cold": ("burn", "cold"),
}
"""Words that stand for a type and its tags, where no type has come before them."""
_TAGS = (
    {tag: tag for tag in DAMAGE_TAGS}
    | {words.replace("-", " "): tag for tag, words in DAMAGE_TAGS.items()}
    | dict.fromkeys(("ex", "exp", "explosive", "explosion"), "ex")
)


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE | re.ASCII)


def _any_of(names: Iterable[str]) -> str:
    longest_first = sorted(names, key=len, reverse=True)
    return "|".join(re.escape(name).replace(r"\ ", "[ -]") for name in longest_first)


NUMBER = r"(?:\d{1,6}/[1-9]\d{0,5}|\d{0,9}[.,]\d{1,20}|\d{1,9}|[\u00bd\u00bc\u00be])"
_FRACTIONS = {"\u00bd": 0.5, "\u00bc": 0.25, "\u00be": 0.75}
_TERM = r"(?:\d{1,9}(?: ?(?:dice|die)\b| ?d6?(?![a-z]{3})|)|d6?(?![a-z]))(?!\d|\.\d|d\d)"
_SUM = rf"(?:(?P<base>thrust|thr|swing|sw)(?![a-wyz])|-?{_TERM})(?: ?[+-] ?{_TERM}){{0,8}}"
_ROLL = _pattern(
    rf" ?(?P<open>\( ?)?(?P<sum>{_SUM})(?(open) ?\))(?: ?[x*\u00d7] ?(?P<times>{NUMBER}))?"
)
_SIGNED = _pattern(r"([+-]?)(?=[\dd])(\d*)(dice|die|d6?)?")
_DIVISOR = _pattern(
    rf"(?:,? (?:with )?(?:an )?armou?r divisor(?: of)?)? ?\( ?({NUMBER}|\u221e|inf) ?\)"
    rf"|,? (?:with )?(?:an )?\(?armou?r divisor(?: of)?:? ({NUMBER})\)?"
)
# The sign of "pi + 1d burn" or "pi+1d burn" is no part of the type.
_TYPE = _pattern(
    r" ?((?:pi|piercing)(?: ?\+\+(?!\d)|[+-](?!\w)| [+-](?= ?(?:$|[,;.+\[\]]|\(\d)))"
    rf"|(?:{_any_of(name for name in (*_TYPES, *_SHORTHANDS) if name[-1].isalpha())})(?![a-z]))"
)
_TAG = _pattern(
    rf"(?:[,;]| with| and)? ?(?P<open>\( ?)?(?P<tag>{_any_of(_TAGS)})(?![a-z]|.iron)"
    rf"(?: \((?:{_any_of((*DAMAGE_TAGS, 'ex', 'exp'))})\))?"
)
_CLOSE = _pattern(r" ?\)")
_FILLER = _pattern(r" (?:points?(?: of)?|pts?|damage|dmg)\b|\.(?= ?(?:\[|exp?\b))")
_FRAGMENTS = _pattern(r" ?\[(?= ?\d{1,9} ?d)")
_FRAGMENTS_END = _pattern(r"(?: frag(?:ments?|mentation)?)?\.? ?\]")
_ROLE = r"(?P<role>follow[ -]?up|linked)\b"
_JOINER = _pattern(r"(?P<comma> ?[,;])?(?P<plus> ?\+| plus\b)?(?: (?:and|with)\b)?(?: an?\b)?")
_ROLE_BEFORE = _pattern(rf" ?(?P<open>\()?{_ROLE}(?: (?:attack|damage))?(?: (?:of|to|with))?[:,]?")
_ROLE_AFTER = _pattern(rf",? ?(?P<open>\()?{_ROLE}(?(open)\)|(?![:,]? ?\(?\d))")
_START = _pattern(r"(?<![\w/.])(?:\d|thr|sw|\(\d)")
_MOST_PARTS = 8
_EXAMPLES = 'Write it like "2d+1 cut", "sw+1 cr" or "2d+2(2) pi+".'


class _Reader:
    """A place in some text. What does not fit the grammar is left unread."""

    def __init__(self, text: str, thrust: Roll | None, swing: Roll | None, at: int = 0) -> None:
        self.text, self.at = text, at
        self.strength = {"thr": thrust, "sw": swing}

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self.text, self.at)
        if found:
            self.at = found.end()
        return found

    def roll(self) -> Damage | None:
        """Read dice, adds and a multiplier. The type is left empty."""
        found = self.take(_ROLL)
        if found is None:
            return None
        dice = adds = 0
        base: Literal["", "thr", "sw"] = ""
        if found["base"]:
            base = "thr" if found["base"].lower().startswith("thr") else "sw"
            strength = self.strength[base]
            if strength is None:
                raise InputError(
                    f'{quoted(self.text)} depends on ST. Give it in dice, like "1d+2 cut".'
                )
            dice, adds = strength
        for sign, count, die in _SIGNED.findall(found["sum"].replace(" ", "")):
            amount = int(sign + (count or "1"))
            dice, adds = (dice + amount, adds) if die else (dice, adds + amount)
        return Damage(dice, adds, "", multiplier=number(found["times"] or "1"), base=base)

    def part(self, *, fragment: bool = False) -> Damage | None:
        """Read a roll and all that describes it. Its type is empty if it has none."""
        damage = self.roll()
        brackets = 0
        while damage is not None:
            if damage.divisor == 1 and (found := self.take(_DIVISOR)):
                damage = replace(damage, divisor=number(found[1] or found[2]))
            elif not damage.type and (found := self.take(_TYPE)):
                word = _spelling(found[1])
                kind, *tags = _SHORTHANDS.get(word) or (_TYPES[word],)
                damage = with_tags(replace(damage, type=kind), tags)
            elif fragment:
                break
            elif found := self.take(_TAG):
                damage = with_tags(damage, [_TAGS[_spelling(found["tag"])]])
                brackets += bool(found["open"])
            elif not damage.fragments and (shard := self._fragment()):
                damage = damage.with_fragment(shard)
            elif brackets and self.take(_CLOSE):
                brackets -= 1
            elif not self.take(_FILLER):
                break
        return damage

    def _fragment(self) -> Damage | None:
        start = self.at
        shard = self.part(fragment=True) if self.take(_FRAGMENTS) else None
        if shard is not None and shard.dice > 0 and not shard.tags and self.take(_FRAGMENTS_END):
            return replace(shard, type=shard.type or "cut")
        self.at = start
        return None

    def _later_part(self, commas: bool) -> tuple[Damage, bool] | None:
        """Read a part after the first, and say whether it is a follow-up."""
        joiner = self.take(_JOINER)
        before = self.take(_ROLE_BEFORE)
        damage = self.part()
        if joiner is None or damage is None or not damage.type:
            return None
        if before and before["open"]:
            self.take(_CLOSE)
        if role := before or self.take(_ROLE_AFTER):
            return damage, role["role"].lower() != "linked"
        if joiner["plus"]:
            return damage, damage.type == "tox"
        # "sw cut, thr imp" is two ways to use a weapon.
        return (damage, False) if commas and joiner[0].strip() == "," and not damage.base else None

    def blow(self, first: Damage, *, commas: bool) -> Blow:
        linked: list[Damage] = []
        carried: list[Damage] = []
        for _ in range(_MOST_PARTS - 1):
            start = self.at
            found = self._later_part(commas)
            if found is None:
                self.at = start
                break
            (carried if found[1] else linked).append(replace(found[0], base=""))
        return Blow(joined([first, *linked]), joined(carried) if carried else None)


def parse_blow(text: str, *, thrust: Roll | None = None, swing: Roll | None = None) -> Blow:
    """Read a whole line of damage. "thr" and "sw" need the wielder's `thrust` and `swing`."""
    blow, rest = split_blow(text, thrust=thrust, swing=swing)
    if rest:
        word = rest.split()[0]
        near = did_you_mean(word, _TAGS) if word.isalpha() else ""
        hint = near if near.startswith("Did") else _EXAMPLES
        raise InputError(f"cannot read {quoted(rest)} in the damage {quoted(text)}. {hint}")
    return blow


def parse_damage(text: str, *, thrust: Roll | None = None, swing: Roll | None = None) -> Damage:
    """Read damage where a follow-up has no place."""
    blow = parse_blow(text, thrust=thrust, swing=swing)
    if blow.follow_up is not None:
        raise InputError(f'{quoted(text)} has a follow-up. Give it by itself, or write "linked".')
    return blow.damage


def split_blow(
    text: str, *, thrust: Roll | None = None, swing: Roll | None = None
) -> tuple[Blow, str]:
    """Read the damage that `text` starts with, and return with it the words that are left."""
    reader = _Reader(figure(text), thrust, swing)
    first = reader.part()
    if first is None:
        raise InputError(f"cannot read the damage {quoted(text)}. {_EXAMPLES}")
    if not first.type:
        raise _no_type(reader.text[reader.at :], text)
    blow = reader.blow(first, commas=True)
    for part in (*blow.damage.parts, *(blow.follow_up.parts if blow.follow_up else ())):
        _check(part)
    return blow, reader.text[reader.at :].lstrip(" ,;.").rstrip(" ,;")


def damage_spans(prose: str, *, untyped: bool = False) -> Iterator[tuple[int, int]]:
    """Find each damage in running text, as the start and end of words for `parse_blow`.

    `prose` has single spaces, and has been through `text.plain`. A bare comma links nothing
    here, since prose also puts one between a weapon's modes. With `untyped`, dice that have no
    type are found too.
    """
    at = 0
    while start := _START.search(prose, at):
        reader = _Reader(prose, (1, 0), (1, 0), start.start())
        first, at = reader.part(), start.start() + 1
        if first is not None and (first.type or (untyped and first.dice)):
            reader.blow(first, commas=False)
            at = reader.at
            yield start.start(), at


def parse_roll(text: str) -> Roll:
    """Read bare dice such as "2d-1" as (dice, adds)."""
    reader = _Reader(figure(text), None, None)
    roll = reader.roll()
    if roll is None or reader.at < len(reader.text) or roll.multiplier % 1:
        raise InputError(f'cannot read the dice {quoted(text)}. Write them like "2d-1".')
    _check(roll)
    return roll.dice * int(roll.multiplier), roll.adds * int(roll.multiplier)


def damage_type(name: str) -> str | None:
    """Return the abbreviation that a word such as "Cutting" stands for, if it is a damage type."""
    return _TYPES.get(figure(name))


def damage_tag(remark: str) -> str | None:
    """Return the tag, or "ex", that a modifier such as "Double Knockback (dkb)" starts with."""
    found = _TAG.match(remark)
    whole = found and re.match(r"$| ?[\d,;:.()]", remark[found.end() :])
    return _TAGS[_spelling(found["tag"])] if found and whole else None


def with_tags(damage: Damage, tags: Iterable[str]) -> Damage:
    """Add keys of `DAMAGE_TAGS`, or "ex"."""
    given = {*damage.tags, *tags}
    ordered = tuple(tag for tag in DAMAGE_TAGS if tag in given)
    return replace(damage, tags=ordered, explosive=damage.explosive or "ex" in given)


def joined(damages: Iterable[Damage]) -> Damage:
    """Return some damages as one, with the rest linked to the first."""
    first, *rest = (part for each in damages for part in each.parts)
    return replace(first, linked=tuple(replace(each, base="") for each in rest))


def _spelling(word: str) -> str:
    return re.sub(r"(?<=\w)-(?=\w)", " ", re.sub(r" (?=[+-])", "", word.lower()))


def number(text: str) -> float:
    """Read what `NUMBER` matches, or an infinity."""
    if text.lower() in ("\u221e", "inf"):
        return IGNORES_DR
    above, _, below = text.replace(",", ".").partition("/")
    value = _FRACTIONS.get(text) or float(above) / float(below or 1)
    return int(value) if value.is_integer() else value


def _no_type(rest: str, text: str) -> InputError:
    word = rest.strip(" ,;").partition(" ")[0].rstrip(".")
    if not word:
        return InputError(f"the damage {quoted(text)} needs a type: {', '.join(DAMAGE_TYPES)}.")
    if not re.fullmatch(r"[a-z]\D*", word):
        return InputError(f"cannot read the damage {quoted(text)}. {_EXAMPLES}")
    hint = did_you_mean(word, _TYPES)
    return InputError(f"unknown damage type {quoted(word)} in {quoted(text)}. {hint}")


def _check(damage: Damage, of: str = "damage") -> None:
    limits.within(damage.dice, 0, limits.DICE, f"the number of {of} dice")
    least = -limits.AMOUNT if damage.dice else 0
    limits.within(damage.adds, least, limits.AMOUNT, f"the fixed part of the {of}")
    limits.within(damage.multiplier, 0.01, limits.MULTIPLIER, f"the {of} multiplier")
    limits.within(damage.divisor, 0.01, limits.AMOUNT, "the armor divisor")
    if damage.fragment is not None:
        _check(damage.fragment, "fragment")
