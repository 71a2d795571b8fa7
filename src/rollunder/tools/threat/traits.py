"""What a fighter's traits cost, and which of them a rating cannot count."""

import re

from rollunder.model.body import Armor
from rollunder.model.character import Character, Trait
from rollunder.model.names import key
from rollunder.tools.threat.prices import family_of
from rollunder.tools.threat.subjects import Subject

# The costs that do not depend on a choice (B47-95, B136-137).
_VARIETIES = {
    "Injury Tolerance": {
        "Diffuse": 100, "Homogenous": 40, "Unliving": 20, "No Head": 7, "No Blood": 5,
        "No Brain": 5, "No Eyes": 5, "No Neck": 5, "No Vitals": 5,
    },
    "Fragile": {
        "Unnatural": -50, "Brittle": -15, "Explosive": -15, "Flammable": -10, "Combustible": -5,
    },
    "Regeneration": {"Slow": 10, "Regular": 25, "Fast": 50, "Very Fast": 100, "Extreme": 150},
}  # fmt: skip
_PLAIN = {
    "Supernatural Durability": 150, "Unkillable": 50, "Rapid Healing": 5, "Recovery": 10,
    "Very Rapid Healing": 15, "Rapid Healing, Very": 15, "Regrowth": 40, "Terror": 30,
    "Immunity to Metabolic Hazards": 30, "Brittle": -15,
}  # fmt: skip
_COSTS = {key(name): cost for name, cost in _PLAIN.items()} | {
    key(f"{family} ({variety})"): cost
    for family, costs in _VARIETIES.items()
    for variety, cost in costs.items()
}
# How a trait's name begins, and the key of a rating file that can stand for it.
_INPUTS = {
    r"affliction|infectious-attack|mind-control|constriction-attack|leech": "attacks",
    r"magery|power-investiture": "attacks, heals or blocking_spell",
    r"healing": "heals",
    r"warp|super-jump|tunneling": "move",
    r"great-rage": "bonus_hp",
    r"insubstantiality|invisibility|extra-life|luck": "protection",
    r"appearance|reputation": "reaction",
}


def has(character: Character, *names: str) -> int:
    """Return 1 if a fighter has any of these traits, in any variety, and otherwise 0."""
    return int(any(varieties(character, name) for name in names))


def varieties(character: Character, name: str) -> list[Trait]:
    return [each for each in character.traits if key(re.split(r"[(:]", each.name)[0]) == key(name)]


def levels(character: Character, name: str) -> int:
    """Return the levels of a trait, in all its varieties."""
    return character.trait(name) or sum(each.level for each in varieties(character, name))


def _book_cost(trait: Trait) -> int:
    return _COSTS.get(key(trait.name), 0) * (trait.level if key(trait.name) == "unkillable" else 1)


def points(subject: Subject, *families: str) -> tuple[str, int]:
    """Return a label for these families of traits, and what the fighter has spent on them."""
    spent = {}
    for family in families:
        own = (each for each in subject.character.traits if family_of(each.name) == family)
        spent[family] = subject.points.get(family, sum(map(_book_cost, own)))
    label = ", ".join(f"{family} [{cost}]" for family, cost in spent.items() if cost)
    return label, sum(spent.values())


def is_limited(layer: Armor, owner: Character) -> bool:
    """Tell DR against one threat, which is rated by its cost, from a worn piece's split DR."""
    worn = any(piece.name == layer.name for piece in owner.worn)
    return not layer.dr and bool(layer.versus) and not worn


def not_counted(subject: Subject) -> list[str]:
    """List what may belong in a rating, but has no figure on the sheet."""
    character, notes = subject.character, []
    afflicts = any(attack.special.affliction for attack in character.attacks)
    for trait in character.traits:
        if afflicts and key(trait.name).startswith("affliction"):
            continue
        family = family_of(trait.name)
        if family and family not in subject.points and not _book_cost(trait):
            notes.append(f"{trait}: its cost is unknown (key: points)")
        for start, keys in _INPUTS.items():
            if re.match(start, key(trait.name)) and not _answered(subject, keys):
                notes.append(f"{trait} (key: {keys})")
    if "Limited DR" not in subject.points:
        limited = (layer for layer in character.armor if is_limited(layer, character))
        notes += [f"{layer.name}: Limited DR of unknown cost (key: points)" for layer in limited]
    if idle := [each.name for each in character.abilities if not (each.acts or each.peaceful)]:
        notes.append(f"No effect is known for {', '.join(idle)} (key: attacks)")
    return list(dict.fromkeys([*notes, *character.unsupported]))


def _answered(subject: Subject, keys: str) -> bool:
    names = re.split(r", | or ", keys.replace("attacks", "extras"))
    return any(getattr(subject, name) for name in names) or ("heals" in names and subject.heals_all)
