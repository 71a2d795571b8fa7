"""A weapon's damage and special effects, from its damage text, modifiers and notes."""

import re
from dataclasses import replace

from rollunder.importers import limits
from rollunder.importers.damage import damage_type
from rollunder.importers.gcs.calc.dice import parse_dice
from rollunder.importers.gcs.items import Item, described
from rollunder.importers.gcs.languages import english_type
from rollunder.importers.gcs.lines import Line
from rollunder.importers.gcs.modifiers import (
    Remarks,
    is_read,
    is_symptom,
    read_modified,
    says_no_more,
    split_up,
)
from rollunder.importers.special import Reading, read_special
from rollunder.importers.text import quoted
from rollunder.model.attack import Attack
from rollunder.model.character import Character
from rollunder.model.damage import Damage
from rollunder.model.errors import InputError

_BARE_DICE = re.compile(r"\d+d?(?:[+-]\d+)?")
_UNTYPED = re.compile(r"\d+d?(?:[+-]\d+)?(?:\(\d+\))?")
_TYPE_IN_NAME = re.compile(r"innate attack \((\w+)\)|(\w+) attack\b", re.IGNORECASE)
_OTHER_DICE = re.compile(r"\d+d(?!6\b)\d+(?:[+-]\d+)?")
_RESISTED = re.compile(r"R-HT|\(?HT\b", re.IGNORECASE)
_PER_ENERGY = re.compile(r"(?:/|per )\s*(?:point|energy|pt|fp)", re.IGNORECASE)
_IN_THE_FIGURES = re.compile(
    r"melee attack|muscle|provided by|(?<!for )damage|range|1/2d|reach|recoil|accura", re.IGNORECASE
)
_GRIP = re.compile(r"(?:1|2|one|two).handed(?: sword)?|staff", re.IGNORECASE)
_ON_THE_HELPLESS = re.compile(r"unable to make active defenses|\bhelpless (?:foe|victim|prey)")
_UNWILLED = re.compile(r"unconscious only|trigger\W+(?:\w+\W+)?death", re.IGNORECASE)


class NoAttackError(Exception):
    """The weapon cannot be an attack, for this reason."""


def read_effects(line: Line, text: str, casting: int, notes: list[str]) -> Reading:
    """Read a line's damage `text` with all that is said of it. `casting` is a spell's level."""
    item = line.item
    if item.section == "spells" and not (casting and _is_missile(item, text)):
        raise NoAttackError("only missile spells that it can cast are modelled")
    written = _plain_dice(_typed(english_type(text), item), notes)
    said = remarks_of(item, line)
    remarks = list(said)
    if any(_UNWILLED.search(each) for each, modifier in said.items() if modifier):
        raise NoAttackError("its owner cannot use it at will")
    if not written and any(map(_ON_THE_HELPLESS.search, remarks)):
        raise NoAttackError("it works only on the helpless")
    if not written and item.name.lower().startswith("affliction"):
        remarks.insert(0, f"Affliction {max(1, int(item.levels))}")
    elif not written:
        raise NoAttackError("it has no damage, and is no affliction")
    try:
        reading = read_modified(written, remarks, casting)
    except InputError:
        raise NoAttackError(f"{quoted(text)} is not a plain damage roll") from None
    if reading.damage is None:
        return reading
    damage, special = replace(reading.damage, base=line.columns.damage.basis), reading.special
    if damage.fragments and not (damage.explosive or line.weapon.is_ranged):
        # GCS has no field for a follow-up, so sheets put a bite's venom in that for fragments.
        special = replace(special, follow_up=special.follow_up or damage.fragment)
        damage = damage.with_fragment(Damage(0, 0, "cut"))
    return replace(reading, damage=damage, special=special)


def _typed(text: str, item: Item) -> str:
    """Give bare dice the type that a name such as "Innate Attack (Burn)" states."""
    named = _TYPE_IN_NAME.match(item.name)
    kind = damage_type(named[1] or named[2]) if named else None
    return f"{text} {kind}" if kind and _UNTYPED.fullmatch(text) else text


def _is_missile(spell: Item, damage: str) -> bool:
    kind = spell.row.text("spell_class").lower()
    return "missile" in kind if kind else bool(_PER_ENERGY.search(damage))


def _plain_dice(text: str, notes: list[str]) -> str:
    if (other := _OTHER_DICE.match(text)) and (dice := parse_dice(other[0])):
        notes.append(f"rolls {dice.six_sided()} for {other[0]}, since all dice here have six sides")
        text = f"{dice.six_sided()}{text[other.end() :]}"
    if _BARE_DICE.fullmatch(text):
        notes.append("its damage has no type, so it is taken as crushing")
        return f"{text} cr"
    if _RESISTED.match(text):
        return re.sub(r"\bKO\b", "unconsciousness", re.sub(r"^(?:R-|\()", "", text))
    return text


def remarks_of(item: Item, line: Line | None) -> Remarks:
    """Return what is said of an item, and of one of its lines."""
    own = item.section in ("traits", "skills")
    notes = (line.row.text("usage_notes") if line else "", item.notes if own else "")
    remarks = {n: False for n in notes if n and n != item.name and not _GRIP.fullmatch(n)}
    modifiers = (row for row in item.modifiers if own and not row.flag("features"))
    return split_up(remarks | dict.fromkeys(map(described, modifiers), True))


def unread_of(remarks: Remarks, reading: Reading, attack: Attack, owner: Character) -> list[str]:
    """Return the words, modifiers and remarks that no figure of the attack stands for."""
    unread = [
        remark[: limits.TEXT] if remarks.get(remark) else quoted(remark)
        for remark in reading.unread
        if remark != attack.name and not (remarks.get(remark) and _shows_in(attack, remark.lower()))
        if not is_read(remark, remarks.get(remark, False), attack, owner)
    ]
    # A long note that gave a figure may well say more than that.
    prose = (
        r for r, modifier in remarks.items() if not modifier and len(r) > 60 and not is_symptom(r)
    )
    more = (
        r for r in prose if not (r in reading.unread or read_special([r])[1] or says_no_more(r))
    )
    return unread + [f"the rest of {quoted(r)}" for r in more]


def _shows_in(attack: Attack, modifier: str) -> bool:
    if "armor divisor" in modifier:
        return attack.damage is not None and attack.damage.divisor != 1
    if "rapid fire" in modifier:
        return attack.ranged is not None and attack.ranged.rof * attack.ranged.pellets > 1
    if modifier.startswith("fragmentation"):
        return attack.damage is not None and attack.damage.fragments > 0
    if modifier.startswith("follow"):
        return attack.special.follow_up is not None or bool(attack.special.affliction)
    return bool(_IN_THE_FIGURES.search(modifier.partition("(")[0]))
