"""DR and armor as a file gives them, fitted to a body."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import Any

from rollunder.importers.damage import damage_type
from rollunder.importers.dr_modifiers import SEMI_ABLATIVE, types_named, with_behaviour
from rollunder.importers.place import Place, look_up
from rollunder.importers.toml.character_schema import EVERYWHERE, ArmorTable
from rollunder.model.body import HUMANOID, Armor, Body
from rollunder.model.character import Character, Trait
from rollunder.model.damage import DAMAGE_TYPES, PIERCING
from rollunder.model.errors import InputError, did_you_mean
from rollunder.model.names import key

_GROUPS = {
    "head": ("skull", "face"),
    "body": ("torso", "vitals", "groin"),
    "limbs": ("arm", "leg"),
    "torso": ("torso", "vitals"),
    "feet": ("foot",),
}
_SHARES = {
    "skull": 20, "face": 10, "neck": 5, "torso": 95, "groin": 5,
    "arm": 50, "hand": 10, "leg": 100, "foot": 10,
}  # fmt: skip
"""How a suit's weight is spread, in proportion (Low-Tech, p. 100)."""
_HIDE = "Damage Resistance"


def _covered(name: str, body: Body, place: Place) -> frozenset[str]:
    """Return the location keys that a name stands for: one, its plural, or a group."""
    keys = dict.fromkeys(location.key for location in body.locations)
    known = {k: frozenset({k}) for k in keys} | {f"{k}s": frozenset({k}) for k in keys}
    for group, parts in _GROUPS.items():
        if group in parts or group not in keys:  # A body's own "head" or "body" is that location.
            known[group] = frozenset(keys.keys() & parts)
    known[EVERYWHERE] = frozenset(keys) - {"eye"} or frozenset(keys)
    with place.blamed():
        return look_up(name, {name: keys for name, keys in known.items() if keys}, "location")


def plain_dr(table: dict[str, int], body: Body, place: Place) -> tuple[Armor, ...]:
    """Return the layers for `dr`. Where two entries cover a location, the narrower one holds."""
    entries = [(_covered(name, body, place / name), dr) for name, dr in table.items()]
    by_key = {k: dr for keys, dr in sorted(entries, key=lambda e: -len(e[0])) for k in keys}
    return tuple(
        Armor("DR", frozenset(k for k in by_key if by_key[k] == dr), dr)
        for dr in sorted(set(by_key.values()) - {0})
    )


def split_dr(table: dict[str, int], place: Place) -> tuple[tuple[str, int], ...]:
    """Return a `versus` table by damage type."""
    versus: dict[str, int] = {}
    for name, dr in table.items():
        kind = damage_type(name)
        if kind is None:
            hint = did_you_mean(name, (*DAMAGE_TYPES, "piercing"))
            raise (place / name).error(f"unknown damage type. {hint}")
        if key(name) == "piercing":
            versus = dict.fromkeys(PIERCING, dr) | versus
        else:
            versus[kind] = dr
    return tuple(versus.items())


def build_armor(layer: ArmorTable, body: Body, place: Place) -> Armor:
    """Return one layer, from the gear list or written out."""
    if layer.dr is None:
        raise (place / "dr").error('give the armor a dr, or name a bundled one: use = "mail".')
    facing: Any = layer.facing or ""
    return Armor(
        name=layer.name or "Armor",
        covers=frozenset(
            k for name in layer.covers for k in _covered(name, body, place / "covers")
        ),
        dr=layer.dr,
        versus=split_dr(layer.versus, place / "versus"),
        flexible=layer.flexible or layer.tough_skin,
        natural=layer.natural or layer.tough_skin,
        hardened=layer.hardened,
        ablative=SEMI_ABLATIVE if layer.semi_ablative else int(layer.ablative),
        facing=facing,
        tough_skin=layer.tough_skin,
    )


def share_of_a_suit(covers: list[str]) -> int:
    """Return how much of a suit's weight lies on some locations, as a human has them."""
    keys: set[str] = set()
    for name in covers:
        with suppress(InputError):
            keys |= _covered(name, HUMANOID, Place(""))
    return sum(_SHARES.get(each, 0) for each in keys)


def hide(trait: Trait, body: Body, notes: list[str]) -> Armor:
    """Return the layer for Damage Resistance with some modifiers. Note those that do nothing."""
    covers = _covered(EVERYWHERE, body, Place(""))
    modifiers = trait.name.removeprefix(f"{_HIDE} (").removesuffix(")").split(";")
    layer, left = with_behaviour(Armor(trait.name, covers, trait.level, natural=True), modifiers)
    unread = []
    for words in left:
        if re.fullmatch(r"force field|includes eyes", words):
            layer = replace(layer, covers=frozenset(each.key for each in body.locations))
        elif limit := re.match(r"limited(?: defenses?)?\b|(?:only )?(?:vs|against)\b", words):
            types = types_named(words[limit.end() :])[0]  # A rule reads any other source.
            layer = replace(layer, dr=0, versus=tuple((each, trait.level) for each in types))
        elif parts := _parts_named(words, body):
            layer = replace(layer, covers=parts)
        elif not re.match(r"bane\W+\w", words):
            unread.append(words)
    if unread:
        notes.append(f"{_HIDE} {trait.level}: ignores {'; '.join(unread)}")
    return layer


def _parts_named(words: str, body: Body) -> frozenset[str]:
    """Return the locations of "Partial, Torso" or "Skull only"; none if it says anything else."""
    names = re.split(r"[,/&():]| and ", re.sub(r"\b(?:partial|only)\b", "", words))
    try:
        return frozenset(k for n in names if n.strip() for k in _covered(n, body, Place("")))
    except InputError:
        return frozenset()


def with_dr_line(character: Character, line: tuple[Armor, ...]) -> Character:
    """Give a fighter the DR that a source totals, which holds that of its traits already.

    A trait with modifiers keeps its share of the total as a layer of its own.
    """
    layers, hides = list(line), []
    for own in (each for each in character.armor if each.name.startswith(f"{_HIDE} (")):
        if not own.dr:  # A plain total leaves out Limited DR, and a split one has it.
            hides += [] if any(each.versus for each in line) else [own]
            continue
        totals = {
            part.key: sum(each.dr for each in line if part.key in each.covers)
            for part in character.body.locations
            if part.key != "eye"
        }
        elsewhere = [dr for name, dr in totals.items() if name not in own.covers]
        if elsewhere and all(totals.get(k, 0) < own.dr + min(elsewhere) for k in own.covers):
            hides.append(own)  # The total shows no sign of this Partial DR.
            continue
        shares = dict.fromkeys(own.covers, 0)
        for location in sorted(own.covers):
            layers = [part for each in layers for part in _less(each, location, own.dr, shares)]
        if "eye" in shares and not shares["eye"]:
            shares["eye"] = max(shares.values())
        for dr in sorted(set(shares.values()) - {0}):
            hides.append(
                replace(own, dr=dr, covers=frozenset(k for k in shares if shares[k] == dr))
            )
    return replace(character, armor=(*_gathered(layers), *hides) if hides else line)


def _less(layer: Armor, location: str, most: int, shares: dict[str, int]) -> list[Armor]:
    """Move DR at one location from a layer to `shares`, until that has `most`."""
    taken = min(layer.dr, most - shares[location]) if location in layer.covers else 0
    if not taken:
        return [layer]
    shares[location] += taken
    versus = tuple((kind, max(0, dr - taken)) for kind, dr in layer.versus)
    here = replace(layer, covers=frozenset({location}), dr=layer.dr - taken, versus=versus)
    return [replace(layer, covers=layer.covers - {location}), here]


def _gathered(layers: list[Armor]) -> list[Armor]:
    """Join the layers that differ only in what they cover, and drop those that stop nothing."""
    covers: dict[Armor, frozenset[str]] = {}
    for layer in (each for each in layers if each.covers and (each.dr or each.versus)):
        kind = replace(layer, covers=frozenset())
        covers[kind] = covers.get(kind, frozenset()) | layer.covers
    return [replace(kind, covers=keys) for kind, keys in covers.items()]
