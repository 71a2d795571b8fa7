"""The bundled spells, items and powers, for a list."""

from rollunder.importers.place import Place
from rollunder.importers.toml.abilities import bundled_rows, with_ability
from rollunder.model.character import Character
from rollunder.tools.sheet.abilities import words

_GROUPS = {"spell": "for [spells]", "item": "for gear", "power": "for [[abilities]]"}


def _description(kind: str, name: str) -> str:
    given = {"kind": kind} | ({"level": 12} if kind == "spell" else {"uses": 1})
    owner = with_ability(Character(""), name, bundled_rows(kind)[name], given, Place(name))
    if owner.attacks:
        attack = owner.attacks[0]
        per = f" for each {attack.special.energy} energy" if kind == "spell" else ""
        return f"{'missile' if per else 'thrown'}; {attack.damage}{per}"
    ability = owner.abilities[0]
    return "holds energy for spells" if ability.stores else words(ability).removesuffix("; 1 use")


def rows() -> list[dict[str, str]]:
    return [
        {"id": name, "name": name, "group": group, "description": _description(kind, name)}
        for kind, group in _GROUPS.items()
        for name, row in sorted(bundled_rows(kind).items())
        if name == row.name
    ]
