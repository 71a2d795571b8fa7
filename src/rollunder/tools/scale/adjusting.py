"""Making a fighter tougher or weaker by one figure."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from rollunder.importers import limits
from rollunder.model.attack import Attack
from rollunder.model.body import Armor
from rollunder.model.character import Character
from rollunder.model.errors import InputError
from rollunder.model.names import key
from rollunder.tools.scale.resizing import resize

_SIZES_EACH_WAY = 6
_LEAST_SKILL = 3


@dataclass(frozen=True)
class Figure:
    words: str
    """What goes before a value: "HP"."""
    values: Callable[[Character], range]
    """Those worth trying, unless the GM sets another most."""
    set_to: Callable[[Character, int], Character]


def _torso_dr(sheet: Character) -> int:
    locations = sheet.body.locations
    torso = next((each for each in locations if each.kind == "torso"), locations[0])
    return sum(layer.dr for layer in sheet.armor if torso.key in layer.covers)


def _with_dr(sheet: Character, dr: int) -> Character:
    """Above its own torso's DR, add a hide all over. Below, thin every layer alike."""
    own = _torso_dr(sheet)
    if dr >= own:
        covers = frozenset(each.key for each in sheet.body.locations if each.kind != "eye")
        hide = (Armor("Thick hide", covers, dr - own, natural=True),) if dr > own else ()
        return replace(sheet, armor=(*sheet.armor, *hide))
    layers, given, seen = [], 0, 0
    torso = next(iter(each.key for each in sheet.body.locations if each.kind == "torso"), "")
    for layer in sheet.armor:
        thinned = round(layer.dr * dr / own)
        if torso in layer.covers:  # Round the running total, so that the layers add up.
            seen += layer.dr
            thinned = round(seen * dr / own) - given
            given += thinned
        versus = tuple((kind, round(each * dr / own)) for kind, each in layer.versus)
        layers.append(replace(layer, dr=thinned, versus=versus))
    return replace(sheet, armor=tuple(layers))


def _best_level(sheet: Character) -> int:
    if not sheet.attacks:
        raise InputError(f"--by skill: {sheet.name} has no attack whose skill could change.")
    return max(each.level for each in sheet.attacks)


def _with_skill(sheet: Character, level: int) -> Character:
    """Move every attack, its skill and its Parry, by as much as takes the best to a level."""
    change, used = level - _best_level(sheet), {key(e.skill or e.name) for e in sheet.attacks}

    def moved(attack: Attack) -> Attack:
        new = max(1, attack.level + change)
        parry = None if attack.parry is None else attack.parry + new // 2 - attack.level // 2
        return replace(attack, level=new, parry=parry)

    skills = tuple((n, max(1, own + change) if key(n) in used else own) for n, own in sheet.skills)
    return replace(sheet, attacks=tuple(map(moved, sheet.attacks)), skills=skills)


def _sizes(sheet: Character) -> range:
    least, most = sheet.sm - _SIZES_EACH_WAY, sheet.sm + _SIZES_EACH_WAY
    return range(max(-limits.SM, least), min(limits.SM, most) + 1)


FIGURES = {
    "size": Figure("SM", _sizes, lambda sheet, sm: replace(resize(sheet, sm), name=sheet.name)),
    "hp": Figure("HP", lambda s: range(1, 20 * s.hp + 1), lambda sheet, hp: replace(sheet, hp=hp)),
    "dr": Figure("DR", lambda sheet: range(2 * _torso_dr(sheet) + 31), _with_dr),
    "skill": Figure("skill", lambda s: range(_LEAST_SKILL, _best_level(s) + 21), _with_skill),
}
