"""Weapons and armor from the GCS equipment libraries that a file lists, as its own tables."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

from rollunder.importers.documents import read_document
from rollunder.importers.files import locate_from
from rollunder.importers.gcs.calc.load import weight
from rollunder.importers.gcs.effects import NoAttackError, read_effects
from rollunder.importers.gcs.follow_ups import Rider, carrying_all, with_riders
from rollunder.importers.gcs.library import Piece, read_library
from rollunder.importers.gcs.lines import Line
from rollunder.importers.gcs.throwing import range_by_weight
from rollunder.importers.gcs.weapons import skills_named, split_range, tags_in_notes
from rollunder.importers.place import Place
from rollunder.importers.skills import skill_level
from rollunder.importers.text import quoted
from rollunder.importers.toml.character_schema import AttackFigures, GearArmor, GearWeapon
from rollunder.importers.toml.schema import validate
from rollunder.model.character import Character
from rollunder.model.damage import Damage
from rollunder.model.encumbrance import FENCING
from rollunder.model.errors import InputError
from rollunder.model.names import family
from rollunder.model.special import PLAIN

_SHIELD = "Shield (Shield)"
_MODIFIER = re.compile(r"\s+\+\s+")


@dataclass(frozen=True)
class Shelf:
    """The pieces that a fighter may take, and notes on what those it took leave behind."""

    pieces: list[Piece]
    owner: Character
    notes: list[str] = field(default_factory=list)


@lru_cache(8)
def _pieces_at(path: Path, _written: int) -> list[Piece]:
    return read_library(read_document(path, Place(path.name)), Place(path.name))


def kept_pieces(name: str, kept: Mapping[str, Path]) -> list[Piece]:
    if name not in kept:
        raise InputError(
            f"there is no equipment library {quoted(name)} here. Add its file, and choose it."
        )
    return _pieces_at(kept[name], kept[name].stat().st_mtime_ns)


def load_libraries(names: list[str], place: Place) -> list[Piece]:
    """Return the pieces in some libraries. An upload may name only those that are kept."""
    pieces: list[Piece] = []
    for index, name in enumerate(names):
        if name in names[:index]:
            continue
        if place.libraries is not None:
            with (place / index).blamed():
                pieces += kept_pieces(name, place.libraries)
        else:
            path, found = locate_from(place / index, name, "library")
            with (place / index).blamed():
                pieces += read_library(read_document(path, found), found)
    return pieces


def split_name(use: str) -> tuple[str, list[str]]:
    """Tell the piece from its modifiers in "Torso + Mail, Fine"."""
    name, *modifiers = _MODIFIER.split(use)
    return name, modifiers


def as_weapon(piece: Piece, wielder: Character, notes: list[str]) -> GearWeapon:
    """Return a piece as an entry of the gear list, with a mode for each line that we can use."""
    modes: dict[str, AttackFigures] = {}
    lines = piece.lines(wielder)
    left_out = []
    for line, riders in with_riders(lines):
        if not line["damage"] and line["block"] != "No":
            continue
        remarks: list[str] = []
        try:
            figures = _figures(line, riders, wielder, remarks)
        except NoAttackError as reason:
            left_out.append(f"{line.label}: left out, since {reason}")
            continue
        usage = line.weapon.usage
        usage = f"{usage} {len(modes) + 1}".strip() if usage in modes else usage
        modes[usage] = validate(AttackFigures, figures, Place(line.label))
        notes += [f"{line.label}: {remark}" for remark in remarks]
    shields = (line.item for line in lines if line["block"] != "No")
    db = max([0, *(shield.bonus("dodge") or shield.conditional_db for shield in shields)])
    if not (modes or db):
        raise InputError(f"{quoted(piece.name)} has no attack to use. {'; '.join(left_out)[:300]}")
    notes += left_out
    whole = validate(GearWeapon, {"name": piece.name, "db": db}, Place(piece.name))
    return whole.model_copy(update={"modes": modes})


def _figures(
    line: Line, riders: list[Rider], wielder: Character, notes: list[str]
) -> dict[str, Any]:
    reading = carrying_all(read_effects(line, line["damage"], 0, notes), riders)
    notes += [f"ignores {quoted(words)}" for words in reading.unread]
    special = vars(reading.special).items()
    figures = {name: value for name, value in special if value != getattr(PLAIN, name)}
    figures |= {
        "damage": reading.damage and _damage(reading.damage, line),
        "follow_up": reading.special.follow_up and str(reading.special.follow_up),
        "st": line["strength"],
        "weight": weight(line.item, line.weapon.sheet.attributes),
        "hands": 2 if re.search("[†‡]", line["strength"]) else 1,
    }
    figures |= _skill(line, wielder)
    figures |= _ranged(line, wielder) if line.weapon.is_ranged else _melee(line)
    return {name: value for name, value in figures.items() if value not in (None, "")}


def _damage(damage: Damage, line: Line) -> str:
    """Write damage from ST as "sw+1 cut", so that the wielder's traits can add to it."""
    if not damage.base or damage.multiplier != 1 or line.item.row.flag("rated_strength"):
        return str(damage)
    sheet = line.weapon.sheet
    st = line.weapon.effective_st(sheet.strength("striking"))
    own = (sheet.thrust if damage.base == "thr" else sheet.swing)(st)
    dice, adds = damage.dice - own.count, damage.adds - own.adds
    return damage.written_from(f"{damage.base}{dice:+d}d{adds:+d}")


def _skill(line: Line, wielder: Character) -> dict[str, Any]:
    """Name the weapon's own skill, at the best level that the wielder has by any default."""
    named = skills_named(line.row)
    if not named:
        return {}
    levels = [
        level + modifier
        for name, modifier in named
        if (level := wielder.dx if name == "DX" else wielder.skill(name))
    ]
    own, gap = max(named, key=lambda o: (o[1], o[0] != "DX", wielder.skill(o[0]), o[0] == _SHIELD))
    if (usual := skill_level(wielder, own)) is not None:
        levels.append(usual + gap)
    fences = "F" in line["parry"] or (family(own) in FENCING and not line.weapon.is_ranged)
    bonus = line.weapon.skill_bonus - (wielder.encumbrance if fences else 0)
    best = max(0, max(levels) + bonus) if levels else None
    return {"skill": own, "level": best}


def _melee(line: Line) -> dict[str, Any]:
    parry = line["parry"]
    if parry != "No":
        parry = f"{int(line.weapon.adjusted(line.weapon.modifier('parry'), 'parry')):+d}"
        parry += line["parry"].lstrip("0123456789")
    return {"reach": line["reach"] or "C", "parry": parry}


def _ranged(line: Line, wielder: Character) -> dict[str, Any]:
    thrown = range_by_weight(line, wielder)
    try:
        reach, least = split_range(str(thrown or line["range"]))
    except InputError:
        reach, least = "", 0
    if not re.search("[0-9]", reach):
        raise NoAttackError("the library gives it no range")
    bulk = re.search("[0-9]+", line["bulk"][:9])
    return {
        "range": reach,
        "min_range": least or None,
        "acc": line["accuracy"],
        "rof": line["rate_of_fire"].partition("/")[0],
        "shots": "T" if thrown else line["shots"],
        "rcl": line["recoil"],
        "bulk": bulk and -int(bulk[0]),
        "tags": sorted(tags_in_notes(line)) or None,
    }


def as_armor(piece: Piece, wearer: Character, notes: list[str]) -> list[GearArmor]:
    """Return a piece as entries of the gear list: one for each DR that it has."""
    layers = piece.layers(wearer, notes)
    if not layers:
        choices = [name for name, row in piece.modifiers.items() if row.flag("features")]
        advice = f'Add a modifier, as in "{piece.name} + {choices[0]}".' if choices else ""
        raise InputError(f"{quoted(piece.name)} gives no DR to this body. {advice}".strip())
    return [
        GearArmor.model_construct(
            name=piece.name,
            covers=sorted(layer.covers),
            dr=layer.dr,
            versus=dict(layer.versus),
            flexible=layer.flexible,
            hardened=layer.hardened,
            ablative=layer.ablative == 1,
            semi_ablative=layer.ablative > 1,
            facing=layer.facing or None,
        )
        for layer in layers
    ]
