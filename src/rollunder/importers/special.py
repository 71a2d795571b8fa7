"""Special attacks, from the words on a sheet: its damage text, modifier names and notes."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any

from rollunder.importers import limits
from rollunder.importers.damage import Roll, damage_tag, joined, split_blow, with_tags
from rollunder.importers.text import figure
from rollunder.model.damage import Blow, Damage
from rollunder.model.errors import InputError
from rollunder.model.names import key
from rollunder.model.special import CONDITIONS, PLAIN, Special

_Figures = dict[str, Any]

_LONGEST_REMARK = 1000
_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400}
_COUNTS = {"once": 1, "one": 1, "twice": 2, "two": 2, "thrice": 3, "three": 3}
_TIME = re.compile(r"(?:(\d+)[ -]?|\b)(sec(?:ond)?|min(?:ute)?|hour|hr|day|daily|(?<=\d )s\b)")
_YARDS = re.compile(r"(\d+)[ -]?(?:yards?|yds?|hex)")
_PER_ENERGY = re.compile(r" ?(?:/|\bper )(?:point of energy|energy point|point|energy|pt|fp)\b")
_PER_POINTS = re.compile(r" ?(?:/|\bper )([2-9]) ?(?:points|pts|energy|fp)\b")
_RESIST = re.compile(r"\bht\b ?(?:([+-]) ?(\d+))?")
_NO_DAMAGE = re.compile(r"(?:ht\b|aff\b|affliction)")
_SPELLINGS = {name.replace("-", " "): name for name in CONDITIONS} | {
    "stunn": "stun", "blind": "blindness", "paraly": "paralysis", "unconscious": "unconsciousness",
    "nausea": "nauseated", "hallucinat": "hallucinating", "asleep": "sleep",
}  # fmt: skip
_CONDITION = re.compile(rf"\b({'|'.join(_SPELLINGS)})")


@dataclass(frozen=True)
class Reading:
    """An attack's damage and special figures, and the words that gave neither."""

    damage: Damage | None
    special: Special
    unread: tuple[str, ...]


def read_attack(
    damage_text: str,
    remarks: Iterable[str] = (),
    *,
    thrust: Roll | None = None,
    swing: Roll | None = None,
    spell: int = 0,
) -> Reading:
    """Read a damage line such as "1d imp + follow-up 2d tox" or "HT-3 aff", and its remarks.

    Each remark is one modifier with its notes and level, or one note: "Cone (5 yards)". `spell`
    is the caster's skill, if this is a missile spell. Raises `InputError` if the damage cannot
    be read, or if there is neither damage nor an affliction.
    """
    written = _PER_ENERGY.sub("", figure(damage_text)) if spell else figure(damage_text)
    dearer = _PER_POINTS.search(written) if spell else None
    written = _PER_POINTS.sub("", written) if dearer else written
    words = list(remarks)
    blow: Blow | None = None
    if _NO_DAMAGE.match(written):
        words.insert(0, f"affliction {written}")
    elif written:
        blow, rest = split_blow(written, thrust=thrust, swing=swing)
        words = [*filter(None, [rest]), *words]
    special, unread = read_special(words)
    if blow is None:
        if not special.affliction:
            raise InputError("it has neither damage nor an affliction that the rules know.")
        return Reading(None, replace(special, spell=spell), tuple(unread))
    damage, unread = _with_remarks(blow.damage, unread)
    special = replace(special, spell=spell, follow_up=blow.follow_up or special.follow_up)
    return Reading(damage, replace(special, energy=int(dearer[1]) if dearer else 1), tuple(unread))


def _with_remarks(damage: Damage, remarks: list[str]) -> tuple[Damage, list[str]]:
    """Add the tags, fragments and linked damage that remarks give, and return the other remarks."""
    unread = []
    for remark in remarks:
        text = _tidy(remark)
        if tag := damage_tag(text):
            damage = with_tags(damage, [tag])
            # Higher levels of Explosion carry further (B104), which no rule models.
            if tag == "ex" and re.search(r"\b[23]\b", text):
                unread.append(remark)
        elif shards := re.match(r"fragmentation\W{1,3}([1-9]\d?)(?:d\b|\b)", text):
            damage = replace(damage, fragments=damage.fragments or int(shards[1]))
        elif (linked := _rider(r"^linked\b[ :,(]*", text)) is None:
            unread.append(remark)
        elif linked not in damage.linked:
            damage = joined([damage, linked])
    return damage, unread


def _tidy(remark: str) -> str:
    return " ".join(figure(word[: limits.TEXT]) for word in remark[:_LONGEST_REMARK].split())


def read_special(remarks: Iterable[str]) -> tuple[Special, list[str]]:
    """Return the figures that some modifiers and notes give, and the remarks that gave none."""
    figures: _Figures = {}
    unread = []
    for remark in remarks:
        text = _tidy(remark)
        found: _Figures = {}
        for reader in _READERS:
            found |= reader(text)
        if not found:
            unread.append(remark)
        # A bare "Affliction" stuns, unless another remark names the condition.
        if found.get("affliction") == "stun" and "affliction" in figures:
            del found["affliction"]
        figures |= found
    return replace(PLAIN, **figures), unread


def carrying(carrier: Special, rider: Reading) -> Special:
    """Return a blow's figures once it carries a follow-up that the sheet lists separately."""
    extra = rider.special
    return replace(
        carrier,
        follow_up=rider.damage,
        cycles=extra.cycles,
        interval=extra.interval,
        affliction=extra.affliction,
        resist=extra.resist if extra.resist is not None or rider.damage else 0,
        resist_with=extra.resist_with,
        halved=extra.halved,
        symptom=extra.symptom,
        lasts=extra.lasts,
        per_point=extra.per_point,
    )


def condition(name: str) -> str | None:
    """Return the condition that a word such as "Paralyzed" stands for, if any."""
    found = _CONDITION.search(key(name).replace("-", " "))
    return _SPELLINGS[found[1]] if found else None


def _number(digits: str, most: int = limits.LEVEL) -> int:
    return min(most, int(digits[:10]))


def _after(pattern: str, text: str) -> str | None:
    found = re.search(pattern, text)
    return None if found is None else text[found.end() :]


def _seconds(text: str) -> int:
    time = _TIME.search(text)
    return 0 if time is None else min(limits.YARDS, _number(time[1] or "1") * _SECONDS[time[2][0]])


def _rider(lead: str, text: str) -> Damage | None:
    """Return the damage that comes after some words, if any does."""
    try:
        blow = split_blow((_after(lead, text) or "")[: limits.TEXT])[0]
    except InputError:
        return None
    return joined(filter(None, (blow.damage, blow.follow_up)))


def _follow_up(text: str) -> _Figures:
    damage = _rider(r"\bfollow[ -]?up\b[ :,(]*", text)
    return {} if damage is None else {"follow_up": damage}


def _cyclic(text: str) -> _Figures:
    count = re.search(r"(\d+) (?:(?!sec|min|hour|day)[\w-]+ )?cycles|cycles:? (\d+)", text)
    seconds = _seconds(text.partition("cyclic")[2] or text)
    if count is None or not seconds:
        return {}
    return {"cycles": max(1, _number(count[1] or count[2])), "interval": seconds}


def _spread(text: str) -> _Figures:
    found = re.search(r"\b(cone|area effect|radius)\b", text)
    if found is None:
        return {}
    name = "cone" if "cone" in text else "area"
    yards = _YARDS.search(text[found.start() :]) or _YARDS.search(text)
    if yards:
        return {name: _number(yards[1])}
    level = re.match(r"[ ,:(]*(\d+)\b(?!d)", text[found.end() :])
    if level is None:
        return {}
    # Each level of Area Effect doubles the radius (B102).
    doubled = found[1] == "area effect"
    return {name: 2 ** _number(level[1], 9) if doubled else _number(level[1])}


def _limits(text: str) -> _Figures:
    figures: _Figures = {}
    count = rf"(\d+|{'|'.join(_COUNTS)})"
    uses = re.search(rf"\b{count}(?: times| uses?|x)? ?(?:/|per |a )day", text) or re.search(
        rf"limited uses?\W+{count}\b", text
    )
    if uses:
        figures["uses"] = _COUNTS.get(uses[1]) or _number(uses[1])
    if re.search(r"(?<!\bno )recharge", text) and (
        seconds := _seconds(text.partition("recharge")[2]) or _seconds(text)
    ):
        figures["recharge"] = seconds
    if cost := re.search(r"costs fatigue\W*(\d*)|costs (\d+) fp", text):
        figures["fp"] = _number(cost[1] or cost[2] or "1")
    return figures


def _affliction(text: str) -> _Figures:
    roll, named = _RESIST.search(text), condition(text)
    modifier = (-1 if roll[1] == "-" else 1) * _number(roll[2] or "0") if roll else 0
    if "side effect" in text:
        bare = not re.sub(r"side effect|\W", "", text)
        return {"affliction": named or "stun"} if named or bare else {}
    if text.startswith("affliction"):
        level = re.match(r"affliction (\d+)\b", text)
        resist = 1 - _number(level[1]) if level and not roll else modifier
        return {"affliction": named or "stun"} | ({"resist": resist} if roll or level else {})
    if named and roll:
        return {"affliction": named, "resist": modifier}
    alone = re.sub(r"incapacitat\w+|irrita\w+|condition|disadvantage|\W", " ", text).split()
    if named and len(alone) <= len(named.split("-")):
        return {"affliction": named}
    return {"resist": modifier} if roll and re.search(r"resist|roll", text) else {}


_READERS: tuple[Callable[[str], _Figures], ...] = (
    _follow_up, _cyclic, _spread, _limits, _affliction,
)  # fmt: skip
