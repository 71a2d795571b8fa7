"""Writing a fighter as a character file. What is written is read back, to see what was lost."""

import tomllib
from collections import Counter
from dataclasses import asdict, fields, replace
from typing import Any

from rollunder.importers.place import Place
from rollunder.importers.toml.abilities import ability_keys
from rollunder.importers.toml.character import read_character
from rollunder.importers.toml.text import toml_text
from rollunder.importers.traits import FIGURE_TRAITS, read_trait
from rollunder.model.attack import Attack, Ranged
from rollunder.model.body import HUMANOID, QUADRUPED, Armor, Body
from rollunder.model.character import Character
from rollunder.model.damage import dice_text, swing, thrust
from rollunder.model.encumbrance import basic_move, level_for, skill_burden
from rollunder.model.loadout import Loadout, Piece
from rollunder.model.training import (
    mastery_bonus,
    parry_for,
    striker,
    unarmed_bonus,
    with_bare_parry,
)

_FIGURES = ("name", "st", "dx", "iq", "ht", "hp", "will", "per", "fp", "speed")
_APART = (
    "attacks",
    "traits",
    "skills",
    "skill_burdens",
    "armor",
    "sheet_counts_db",
    "printout",
    "pieces",
    "load",
    "basic_move",
)


def write_character(character: Character) -> tuple[str, list[str]]:
    """Return the text of a character file, and each way in which it loads back differently.

    Raises `InputError` for a figure that is beyond the limits of a file.
    """
    text = toml_text(character_document(character))
    loaded = read_character(tomllib.loads(text), Place(f"{character.name}, as a character file"))
    return text, _differences(character, loaded)


def _given(table: dict[str, Any]) -> dict[str, Any]:
    """Leave out the keys whose default is nothing."""
    return {name: value for name, value in table.items() if value}


def _printed(defense: int | None, character: Character) -> int | bool:
    return False if defense is None else defense + min(1, character.trait("Combat Reflexes"))


def _load(character: Character) -> dict[str, Any]:
    """Give the load if anything has weight, and the level if the load does not give it."""
    load = round(character.load, 6)
    weighs = load or character.wear or any(each.weight for each in character.attacks)
    agrees = level_for(character, load) == character.encumbrance
    return ({"load": load} if weighs else {}) | (
        {} if agrees else {"encumbrance": character.encumbrance}
    )


def character_document(character: Character) -> dict[str, Any]:
    """Return the tables of a fighter's character file."""
    document: dict[str, Any] = {name: getattr(character, name) for name in _FIGURES}
    document |= {"move": basic_move(character), "dodge": _printed(character.dodge, character)}
    document |= _load(character)
    if character.bare_parry is not None:
        document["parry"] = _printed(character.bare_parry or None, character)
    if character.block is not None or character.db:
        document["block"] = _printed(character.block, character)
    if (character.thrust, character.swing) != (thrust(character.st), swing(character.st)):
        document |= {"thrust": dice_text(*character.thrust), "swing": dice_text(*character.swing)}
    plain = ("db", "sm", "weight", "height", "length", "tactic", "maneuver")
    return document | _given(
        {
            **{name: getattr(character, name) for name in plain},
            "unsupported": character.unsupported,
            "notes": character.notes,
            "sex": "male" if character.male else "",
            **_body(character.body),
            **_traits(character),
            "skills": _skills(character),
            "armor": [_armor(layer) for layer in character.armor if layer.covers],
            "wear": [_loadout(each) for each in character.wear if each.pieces],
            "attacks": [_attack(each, character) for each in character.attacks],
            "abilities": [ability_keys(each, character) for each in character.abilities],
            "beforehand": [
                _given({"use": each.name, "on": name, "levels": level})
                for each in character.abilities
                for name, level in each.before
            ],
        }
    )


def _skills(character: Character) -> dict[str, Any]:
    """Of two skills with one name, keep the better, which is the one that rules read."""
    best: dict[str, tuple[str, int]] = {}
    for name, level in character.skills:
        if level >= best.get(name.casefold(), ("", 0))[1]:
            best[name.casefold()] = (name, level)
    burdens = dict(character.skill_burdens)
    return {
        name: {"level": level, "burden": burdens.get(name, 0)}
        if name in burdens or skill_burden(name, character.encumbrance)
        else level
        for name, level in best.values()
    }


def _body(body: Body) -> dict[str, Any]:
    if body in (HUMANOID, QUADRUPED):
        return {"body": body.name}
    return {"body_plan": body_plan(body)}


def body_plan(body: Body) -> dict[str, Any]:
    locations = [
        _given(asdict(each) | {"aimable": None, "spot": None})
        | ({} if each.aimable else {"aimable": False})
        for each in body.locations
    ]
    return {"name": body.name, "dice": body.dice, "locations": locations}


def _traits(character: Character) -> dict[str, Any]:
    """Name a trait where the name reads back as just that trait, and fix the rest."""
    named: list[str] = []
    fixed = []
    for trait in character.traits:
        text = trait.name if trait.level == 1 else f"{trait.name} {trait.level}"
        figured = trait.name.partition(" (")[0] in FIGURE_TRAITS
        if not figured and text not in named and read_trait(text) == [trait]:
            named.append(text)
        else:
            fixed.append(asdict(trait))
    return {"traits": named, "fixed_traits": fixed}


def _armor(layer: Armor) -> dict[str, Any]:
    extras = {"versus": dict(layer.versus), "flexible": layer.flexible, "natural": layer.natural}
    extras |= {"tough_skin": layer.tough_skin, "hardened": layer.hardened, "facing": layer.facing}
    extras |= {"ablative": layer.ablative == 1, "semi_ablative": layer.ablative > 1}
    return {"name": layer.name, "covers": sorted(layer.covers), "dr": layer.dr, **_given(extras)}


def _loadout(loadout: Loadout) -> dict[str, Any]:
    return {"name": loadout.name, "pieces": [_piece(piece) for piece in loadout.pieces]}


def _piece(piece: Piece) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for field in fields(piece):
        value = getattr(piece, field.name)
        if value != field.default or field.name == "dr":
            paired = field.name in ("versus", "on_roll", "from_above", "penalties")
            table[field.name] = dict(value) if paired else value
    return table


def _damage(attack: Attack, wielder: Character) -> str:
    damage = attack.damage
    if damage is None or not damage.base:
        return "" if damage is None else str(damage)
    strong = striker(wielder, attack)
    dice, adds = strong.thrust if damage.base == "thr" else strong.swing
    if damage.base == "thr":
        adds += damage.dice * unarmed_bonus(wielder, attack)
    adds += mastery_bonus(wielder, attack)
    more_dice = f"{damage.dice - dice:+d}d" if damage.dice != dice else ""
    more_adds = f"{damage.adds - adds:+d}" if damage.adds != adds else ""
    return damage.written_from(f"{damage.base}{more_dice}{more_adds}")


def _ranged(ranged: Ranged) -> dict[str, Any]:
    half = f"{ranged.half_range}/" if ranged.half_range else ""
    plain = {name: getattr(ranged, name) for name in ("min_range", "acc", "scope", "bulk")}
    return {
        "range": f"{half}{ranged.max_range}",
        "rof": f"{ranged.rof}x{ranged.pellets}" if ranged.pellets > 1 else ranged.rof,
        "shots": f"{ranged.shots}({ranged.reload}{'i' if ranged.reload_each else ''})",
        "rcl": ranged.rcl,
        **_given(plain),
        **({} if ranged.spare is None else {"spare": ranged.spare}),
    }


def _parry(attack: Attack, wielder: Character) -> int | bool | str:
    printed = _printed(attack.parry, wielder)
    if attack.parry is None or printed > 3:
        return printed
    # A file reads so low a number as a modifier.
    usual = with_bare_parry(wielder, attack) if "punch" in attack.tags else attack
    return f"{attack.parry - parry_for(wielder, usual):+d}"


def _unpenalised(attack: Attack) -> Attack:
    """Take the penalty for low ST out of the level. A fight applies it from the minimum ST."""
    return replace(attack, level=max(0, attack.level - attack.st_penalty), st_penalty=0)


def _attack(original: Attack, wielder: Character) -> dict[str, Any]:
    attack = _unpenalised(original)
    words = {"name": attack.name, "usage": attack.usage, "skill": attack.skill}
    table = _given(words) | {"level": attack.level, "hands": attack.hands}
    table |= _given({"damage": _damage(attack, wielder), "st": attack.min_st})
    table |= _given({"weight": attack.weight, "tags": sorted(attack.tags)})
    table |= {name: getattr(attack.special, name) for name in attack.special.given()}
    table |= _given({"follow_up": str(attack.special.follow_up or "")})
    if attack.ranged is not None:
        return table | _ranged(attack.ranged)
    reach = "-".join(dict.fromkeys(str(yards or "C") for yards in attack.reach))
    return table | {"reach": reach, "parry": _parry(attack, wielder)}


def _changed(one: Any, other: Any, apart: tuple[str, ...] = ()) -> list[str]:
    names = (each.name for each in fields(one) if each.name not in apart)
    return [name for name in names if getattr(one, name) != getattr(other, name)]


def _differences(original: Character, loaded: Character) -> list[str]:
    lost = [f"its {name} changes" for name in _changed(original, loaded, _APART)]
    if original.sheet_counts_db and original.db:
        lost.append("`sheet` prints its defenses without DB; a fight adds it as before")
    missing = Counter(original.traits) - Counter(loaded.traits)
    lost += [f"the trait {trait.name} changes" for trait in missing]
    burdens, kept = dict(original.skill_burdens), dict(loaded.skill_burdens)
    lost += [
        f"the skill {name} changes"
        for name, _ in original.skills
        if (original.skill(name), burdens.get(name)) != (loaded.skill(name), kept.get(name))
    ]
    for before, after in zip((a for a in original.armor if a.covers), loaded.armor, strict=True):
        if gained := after.covers - before.covers:
            lost.append(f"{before.name} also covers the {', '.join(sorted(gained))}")
    for old, new in zip(original.attacks, loaded.attacks, strict=True):
        # An attack with no skill of its own goes by its name, and a ranged one has no reach.
        apart = ("reach",) if old.ranged else ()
        same = replace(new, skill="") if new.skill == new.name and not old.skill else new
        if names := _changed(_unpenalised(old), same, apart):
            lost.append(f"{old.label} changes in its {', '.join(names)}")
    return lost
