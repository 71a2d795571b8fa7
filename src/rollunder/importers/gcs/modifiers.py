"""The modifiers and notes of an attack, beyond the figures that every importer reads."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from rollunder.importers import limits
from rollunder.importers.special import Reading, condition, read_attack
from rollunder.importers.text import plain
from rollunder.model.attack import Attack
from rollunder.model.character import Character
from rollunder.model.damage import IGNORES_DR

Remarks = dict[str, bool]
"""Each note and modifier, and whether it is a modifier."""


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE | re.VERBOSE)


POWER_SOURCE = (
    r"^(?:power.modifier|magical|sorcery|chi|psionic|elemental|biological|divine|holy|unholy|nature"
    r"|super|spirit|telepathy|\w+kinesis)\b"
)
"""A pattern for what a power comes from. No encounter shuts one off."""
_IDLE = _words(
    POWER_SOURCE
    + r"""|^(?:long|blockable|(?:no|low).signature|selective.effect|selectivity|always.on|one.shot
    |unbreakable|retractable|no.dr|sticky|underwater|single.skill|weak|variable|nuisance.effect
    |can.be.stolen|breakable|size|requires.(?:gestures|magic.words)|affects?.substantial|ranged
    |cyclic\b.{0,6}\b1.(?:hr|hour|day)|environmental\W+(?:sound|air)
    |innate.attack|alternate.form$|(?:hearing|vision|smell|sense).based|\w+.attack$
    |accessibility\W+(?:affects.)?only.(?:on.)?(?:flesh|organic|living))\b"""
)
_TAGS = {
    "jet": _words(r"^jet\b"),
    "magical": _words(r"^(?:magical|sorcery)\b"),
    "affects-insubstantial": _words(r"^affects?.(?:insubstantial|spirits)|^ghost.weapon"),
    "holds": _words(r"counts.as.a.grapple|(?:automatically|also).grapples"),
    "engulfs": _words(r"^engulf"),
    "constricts": _words(r"^constricting"),
    "suffocates": _words(r"^suffocating"),
    "no-roll": _words(r"no.(?:die|attack).roll"),
}
_CONE_LENGTH = _words(r"\bby.([1-9]\d{0,2}).yard.cone")
_NO_PARRY = _words(r"^(?:cannot|can.t|no).parry")
_CLUMSY = _words(r"^clumsy\W*(\d)?")
_DIVISOR = _words(r"^armou?r.divisor\W+(\d{1,3})\b")
_NO_DR = _words(r"ignores?.(?:all.)?(?:dr|armou?r)|irresistible.attack")
_AGENT = _words(r"^(?:contact|respiratory|blood).agent")
_BY_DAMAGE = _words(r"(?:-\ ?|minus.)1.(?:per|for.(?:every|each)).([1-9]).point")
_BY_ALL_DAMAGE = _words(r"\bht\ ?-\ ?(?:the.)?(?:amount.of.)?(?:damage|injury)")
_HALVED = _words(
    r"""(?:\bor|reduced.to).\d+d\b.{0,30}\bht\b|\bht\b.{0,30}(?:means.only.\d+d|for.half|halves)"""
)
_HT_OR_HARM = _words(
    r"^(?:roll.)?(ht(?:[+-]\d)?).or.(?:take.|suffer.)?(\d[\dd+-]*.tox)\w*(?:.damage)?\.?$"
)
_BLEEDS = _words(r"^follow.?up\W+(\d{1,2}).hp\b[\w ]*\.?$")
_BY_LEVEL = _words(r"^resist[ia]ble.(\d\d?).\(ht.\+.\(level")
_WILL = _words(r"based.on.will|resist\w*.(?:by|with).(?:quick.contest.)?will|target.rolls.will")
_EACH_SECOND = _words(r"momentarily|(?:each|every|per).(?:second|turn).to\b")
_LONGER = _words(
    r"^(?=.*duration)(?!.*\bon\b).*?"
    r"(?:(?<![\d/])(\d[\d,]{0,6})x|1/(\d{1,2})|permanent)"
)
_PER_POINT = _words(r"mof.seconds|seconds.equal.to|(\d{1,3}).seconds?.per.point")
_FIXED = _words(r"\bfor.(\d{1,3}).(second|minute)s?\b(?!.per|.total)")
_DRAINS = _words(r"heals.{0,30}(?:same.(?:number|amount)|1.hp.(?:per|for.every).([1-9]))")
_SYMPTOM = _words(r"symptom|total.injury|cumulative.\w*.?(?:damage|injury)")
_SHARE = re.compile(r"(1/3|1/2|2/3)|hp/([23])")
_SAPS = re.compile(r"-([1-9]) (st|dx|iq|ht)\b|\b(st|dx|iq|ht) ?-([1-9])")
_PENALTY = _words(r"^ht.penalty.(\d\d?)")
_NAMED_CONDITION = _words(r"^([a-z ]+?).\((?!.*\bht\b)")
_SENTENCE = re.compile(r"(?<!\bvs)(?<!\bvst)(?<!\bp)[.!] ")
_ASIDE = re.compile(r"\((?:see|exploits|p\.|b\d)[^()]*\)|\bsee (?:notes|p\. ?b?\d+)", re.IGNORECASE)
_PLAIN_WORDS = frozenset(
    re.findall(
        r"\w+",
        """a additional affect after against all also amount an and any anyone are armor as at
        attack avoid be being bite blinded body but by cone cosmic counts damage day dr each else
        equal even every failure follow for from frozen grapple half halves heals hit hp ht if
        ignores inflicts injury is it jet margin means min mins minimum minus minute minutes mof
        momentarily nauseated no not number of on only or paralysis paralyzed part penalty
        penetrates penetrating per point points radius recharge recover regardless resist resisted
        roll rolling rolls s same save sealed second seconds spirits stopped stun stunned success
        successful take taken that the this to total tox toxic treat turn up victim vs weapon
        whether will with yard yards""",
    )
)
"""A note that gave a figure, and has hardly any words but these, says no more than its figures."""
_STRAY_WORDS = 2
_USUAL_MARGIN = 3


def split_up(remarks: Remarks) -> Remarks:
    """Put some common phrases into the words that the grammar knows."""
    found: Remarks = {}
    for written, modifier in remarks.items():
        remark = plain(written[: 5 * limits.TEXT])
        if harm := _HT_OR_HARM.match(remark):
            remark = f"follow-up {harm[2]}, resisted by {harm[1]}"
        elif bleeds := _BLEEDS.match(remark):
            remark = f"follow-up {bleeds[1]} tox"
        elif by_level := _BY_LEVEL.match(remark):
            remark = f"Resistible, HT{int(by_level[1]) - 6:+d}"
        elif modifier and (named := _NAMED_CONDITION.match(remark)) and condition(named[1]):
            remark = named[1]
        elif _SYMPTOM.search(remark) and not modifier:
            found |= dict.fromkeys(_SENTENCE.split(remark), False)
            continue
        else:
            remark = written
        found[remark] = modifier
    return found


def _first(pattern: re.Pattern[str], remarks: Iterable[str]) -> re.Match[str] | None:
    return next(filter(None, map(pattern.search, map(plain, remarks))), None)


def _duration(remarks: list[str]) -> dict[str, int]:
    if by_point := _first(_PER_POINT, remarks):
        return {"per_point": int(by_point[1] or 1)}
    if fixed := _first(_FIXED, remarks):
        return {"lasts": int(fixed[1]) * (60 if fixed[2].lower() == "minute" else 1)}
    seconds = 60
    if longer := _first(_LONGER, remarks):
        times = int(longer[1].replace(",", "")) if longer[1] else 1 if longer[2] else limits.YARDS
        seconds = max(1, min(limits.YARDS // _USUAL_MARGIN, 60 * times // int(longer[2] or 1)))
    if any(each.lower().startswith("fixed duration") for each in remarks):
        return {"lasts": _USUAL_MARGIN * seconds}
    return {"per_point": seconds} if longer else {}


def _affliction(reading: Reading, remarks: list[str]) -> dict[str, Any]:
    figures: dict[str, Any] = {"resist_with": "will"} if _first(_WILL, remarks) else {}
    if reading.damage is None and (will := _first(_words(r"rolls.will(-\d)"), remarks)):
        figures["resist"] = int(will[1])
    elif reading.damage is not None and (each := _first(_BY_DAMAGE, remarks)):
        figures |= {"resist": None, "resist_per": int(each[1])}
    elif reading.damage is not None and _first(_BY_ALL_DAMAGE, remarks):
        figures |= {"resist": None, "resist_per": 1}
    lasting = _duration(remarks)
    if reading.special.affliction == "paralysis" and not lasting and _first(_EACH_SECOND, remarks):
        return figures | {"affliction": "stun"}
    if reading.special.affliction == "stun" and not _first(_PER_POINT, remarks):
        return figures
    return figures | lasting


def _symptom(remarks: list[str]) -> str:
    """Return the symptom that some remarks tell of, if they give just one and all its figures."""
    found = set()
    for text in (plain(each).lower() for each in remarks):
        share, penalty = _SHARE.search(text), _SAPS.search(text)
        what = (
            f"{(penalty[2] or penalty[3]).upper()}-{penalty[1] or penalty[4]}"
            if penalty
            else condition(text)
        )
        if share and what and what != "stun":
            found.add(f"{what} at {share[1] or f'1/{share[2]}'}")
        elif text != "symptoms":
            return ""
    return found.pop() if len(found) == 1 else ""


def read_modified(text: str, remarks: Iterable[str], casting: int = 0) -> Reading:
    """Do as `read_attack` does, and read durations, ways to resist and ways past DR too."""
    symptoms = [each for each in remarks if _SYMPTOM.search(each)]
    said = [each for each in remarks if each not in symptoms]
    reading = read_attack(text, said, spell=casting)
    damage, special = reading.damage, reading.special
    if special.affliction:
        special = replace(special, **_affliction(reading, said))
    elif _first(_HALVED, said):
        special = replace(special, halved=True, resist=special.resist or 0)
    if damage is not None:
        if symptom := _symptom(symptoms):
            special, symptoms = replace(special, symptom=symptom), []
        if (drains := _first(_DRAINS, said)) and not _first(_words(r"\bleech|\bdrains.\d"), said):
            special = replace(special, drain=int(drains[1] or 1))
        if _first(_NO_DR, said) or (special.area + special.cone and _first(_AGENT, said)):
            damage = replace(damage, divisor=IGNORES_DR)
        elif damage.divisor == 1 and (divisor := _first(_DIVISOR, said)):
            damage = replace(damage, divisor=max(1, int(divisor[1])))
    return Reading(damage, special, (*reading.unread, *symptoms))


def with_modifiers(attack: Attack, remarks: Remarks, wielder: Character) -> Attack:
    """Give an attack the tags, the Parry and the level that its remarks call for."""
    tags = {tag for tag, words in _TAGS.items() if _first(words, remarks)}
    tags -= {"holds"} if attack.ranged is not None or attack.damage is None else set()
    tags -= {"jet"} if attack.ranged is None else set()
    attack = replace(attack, tags=attack.tags | tags)
    if attack.ranged is not None and (long := _first(_CONE_LENGTH, remarks)):
        attack = replace(attack, ranged=replace(attack.ranged, max_range=int(long[1])))
    if _first(_NO_PARRY, remarks):
        attack = replace(attack, parry=None, parry_skill="")
    if clumsy := _first(_CLUMSY, remarks):
        best = max(wielder.dx, wielder.skill("Brawling", "Karate")) - int(clumsy[1] or 1)
        attack = replace(attack, level=min(attack.level, max(1, best)))
    return attack


def _gave_something(remark: str, attack: Attack) -> bool:
    special, damage = attack.special, attack.damage
    found = [*_TAGS.values(), _NO_PARRY, _CLUMSY]
    if special.affliction:
        found += [_WILL, _LONGER, _PER_POINT, _words("^fixed.duration")]
    if damage is not None:
        found += [_NO_DR, _DIVISOR, _DRAINS, *([_HALVED] if special.halved else [])]
    if special.area + special.cone or "aura" in attack.tags or special.affliction:
        found.append(_AGENT)
    penalty = _PENALTY.match(remark)
    restated = penalty is not None and special.resist == -int(penalty[1])
    return restated or any(each.search(plain(remark)) for each in found)


def is_symptom(remark: str) -> bool:
    return bool(_SYMPTOM.search(remark))


def says_no_more(remark: str) -> bool:
    """Tell whether a note that gave a figure is all in the plain words of such notes."""
    words = re.findall(r"[a-z]{2,}", _ASIDE.sub("", remark).lower())
    return len([each for each in words if each not in _PLAIN_WORDS]) <= _STRAY_WORDS


def is_read(remark: str, modifier: bool, attack: Attack, owner: Character) -> bool:
    """Say whether an attack holds all that a remark gives, which the grammar did not read."""
    if _SYMPTOM.search(remark):
        return False
    if "bite" in attack.tags and re.search(r"\b(?:drain|leech)", remark, re.IGNORECASE):
        return bool(owner.trait("Leech") or owner.trait("Vampiric Bite"))
    if _IDLE.match(remark) and (modifier or len(remark) <= len("Innate Attack (Corrosion)")):
        return True
    if re.match(r"follow.?up\b\D*$", remark, re.IGNORECASE):
        # On a blow, it only marks the carrier of something that the sheet lists apart.
        return modifier or attack.special.follow_up is not None or "aura" in remark.lower()
    return _gave_something(remark, attack) and (modifier or says_no_more(remark))
