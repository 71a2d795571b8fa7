"""A fighter's `spells`, `gear` and `abilities`, from bundled rows or from its own keys."""

import re
from dataclasses import fields, replace
from functools import cache
from typing import Any

from rollunder.importers.damage import parse_damage, parse_roll
from rollunder.importers.documents import read_document
from rollunder.importers.files import DATA
from rollunder.importers.place import Place, look_up
from rollunder.importers.skills import skill_level
from rollunder.importers.text import plain, quoted
from rollunder.importers.toml.ability_checks import check
from rollunder.importers.toml.ability_schema import AbilityFigures, AbilityTable
from rollunder.importers.toml.attacks import build_attack
from rollunder.importers.toml.character_schema import AbilityRow, AbilityRows, Outfit
from rollunder.importers.toml.schema import validate
from rollunder.model import bearing
from rollunder.model.ability import MODIFIERS, MOST_ABILITIES, MOST_LEVELS, Ability
from rollunder.model.character import Character
from rollunder.model.errors import InputError, did_you_mean
from rollunder.model.names import family, key

_ATTRIBUTES = ("st", "dx", "iq", "ht", "will", "per")
_RESIST = re.compile(r"(st|dx|iq|ht|will|per)\s*([+-]\s*\d{1,3})?", re.IGNORECASE)
_SPELL_RANGE = 100
_WIDEST = 6
"""The most yards of radius that are offered for an area spell whose row does not say."""
_LISTS = {"spell": "spells", "item": "items", "power": "powers"}


@cache
def _file(kind: str) -> AbilityRows:
    place = Place(f"{_LISTS[kind]}.toml")
    data = read_document(DATA / "abilities" / place.source, place).data
    return validate(AbilityRows, data, place)


@cache
def bundled_rows(kind: str) -> dict[str, AbilityRow]:
    """Return the bundled rows of a kind, by each of their names."""
    rows = _file(kind).abilities
    return {name: row for row in rows for name in (row.name or "", *row.aliases)}


def bundled_row(kind: str, name: str) -> AbilityRow | None:
    """Find a row by a name, with its variety or else without."""
    known = _by_key(kind)
    return known.get(key(name)) or known.get(family(name))


@cache
def _by_key(kind: str) -> dict[str, AbilityRow]:
    return {key(name): row for name, row in bundled_rows(kind).items()}


def is_peaceful(spell: str) -> bool:
    return family(spell) in map(key, _file("spell").peaceful)


def _given(table: AbilityFigures | None) -> dict[str, Any]:
    names = table.model_fields_set & set(AbilityFigures.model_fields) if table else ()
    return {name: getattr(table, name) for name in names}


def _amount(text: str) -> tuple[int, int]:
    whole = re.fullmatch(r"\d{1,5}", text.strip())
    return (0, int(text)) if whole else parse_roll(text)


def _resistance(text: str) -> dict[str, Any]:
    found = _RESIST.fullmatch(plain(text).strip())
    if found is None:
        raise InputError(f'cannot read {quoted(text)}. Write an attribute, like "HT" or "Will-2".')
    return {"resist": found[1].lower(), "resist_modifier": int((found[2] or "0").replace(" ", ""))}


def _upkeep(text: str) -> str:
    if key(text) in ("", "no", "none"):
        return ""
    if key(text) not in ("half", "same") and not re.fullmatch(r"[0-9]{1,3}", text):
        raise InputError(f'must be "half", "same" or a whole number, not {quoted(text)}.')
    return key(text)


def _modifiers(given: dict[str, int]) -> tuple[tuple[str, int], ...]:
    known = {name: name for name in MODIFIERS} | {"db": "defense"}
    return tuple((look_up(name, known, "modifier"), value) for name, value in given.items())


def _skill(name: str, owner: Character) -> dict[str, Any]:
    level = skill_level(owner, name)
    if level is None:
        hint = did_you_mean(name, [*(each for each, _ in owner.skills), *_ATTRIBUTES])
        raise InputError(f"{quoted(name)} is neither an attribute nor under [skills]. {hint}")
    return {"level": level} | ({"attribute": key(name)} if key(name) in _ATTRIBUTES else {})


def _read(given: dict[str, Any], owner: Character, place: Place) -> dict[str, Any]:
    """Turn the keys of a table into the fields of the model."""
    dice = {"thrust": owner.thrust, "swing": owner.swing}
    readers: dict[str, Any] = {
        "damage": lambda text: parse_damage(text, **dice),
        "coats": lambda text: parse_damage(text, **dice),
        "heal": _amount,
        "restore": _amount,
        "upkeep": _upkeep,
        "modifiers": _modifiers,
        "wards": tuple,
        "cures": tuple,
    }
    found: dict[str, Any] = {}
    for name, value in given.items():
        with (place / name).blamed():
            if name == "resist":
                found |= _resistance(value)
            elif name == "skill":
                found = _skill(value, owner) | found
            else:
                found[name] = readers[name](value) if name in readers else value
    return found


def _defaults(own: dict[str, Any], owner: Character) -> dict[str, Any]:
    """Return what follows from the keys that are given."""
    helps = any(own.get(each) for each in ("heal", "restore", "cures", "wards", "coats"))
    helps = helps or bool(own.get("extra_turn")) or own.get("light") is not None
    signs = [-n if name.startswith("to-be") else n for name, n in own.get("modifiers", ())]
    harms = own.get("damage") or own.get("condition") or own.get("fright") is not None
    usual: dict[str, Any] = {"on": "friend" if (helps or sum(signs) > 0) and not harms else "foe"}
    if own.get("stops") or own.get("stores"):
        usual |= {"on": "self", "when": "defense" if own.get("stops") else "turn"}
    if own.get("kind") == "spell" and not own.get("delivery"):
        usual |= {"range": _SPELL_RANGE, "falloff": "yard"}
        usual |= {"levels": _WIDEST} if own.get("area") else {}
    if own.get("when") == "seen":
        usual["range"] = _SPELL_RANGE
    if own.get("delivery") == "jet":
        usual["to_hit"] = owner.skill("Innate Attack (Beam)", "Innate Attack", default=owner.dx - 4)
    elif own.get("delivery"):
        usual["to_hit"] = max(owner.dx, owner.skill("Brawling", "Karate", "Boxing"))
    return usual


def build_ability(name: str, given: dict[str, Any], owner: Character, place: Place) -> Ability:
    own = _read(given, owner, place)
    ability = Ability(name, **(_defaults(own, owner) | own))
    check(ability, place)
    return ability


def with_ability(
    owner: Character, name: str, row: AbilityRow | None, given: dict[str, Any], place: Place
) -> Character:
    """Add an ability, in place of any of that name. A missile or a flask is an attack."""
    if row is not None and row.attack is not None:
        if extra := sorted(set(given) - {"kind", "level", "uses"}):
            raise (place / extra[0]).error(
                f"{row.name} is an attack. To change it, write it under [[attacks]]."
            )
        spell = given.get("kind") == "spell"
        own = {"spell": given.get("level")} if spell else {"spare": given.get("uses", 1) - 1}
        table = row.attack.model_copy(update={"name": name, **own})
        others = tuple(each for each in owner.attacks if key(each.name) != key(name))
        return replace(owner, attacks=(*others, build_attack(table, owner, None, place)))
    ability = build_ability(name, _given(row) | given, owner, place)
    kept = tuple(each for each in owner.abilities if key(each.name) != key(name))
    if len(kept) >= MOST_ABILITIES:
        raise place.error(f"a fighter may have at most {MOST_ABILITIES} abilities. Leave some out.")
    return replace(owner, abilities=(*kept, ability))


def _any_row(name: str) -> tuple[str, AbilityRow]:
    known = {n: (kind, row) for kind in _LISTS for n, row in bundled_rows(kind).items()}
    return look_up(name, known, "ability")


def _with_own(owner: Character, table: AbilityTable, place: Place) -> Character:
    row, given = None, _given(table)
    if table.use is not None:
        with (place / "use").blamed():
            kind, row = _any_row(table.use)
        given = {"kind": row.kind if "kind" in row.model_fields_set else kind} | given
    name = table.name or (row and row.name)
    if not name:
        raise (place / "name").error(
            'this key is required. Add it, or name a row with use = "...".'
        )
    if given.get("kind") == "spell" and not (given.get("level") or given.get("skill")):
        raise (place / "level").error("a spell needs its caster's skill. Add level = 14.")
    return with_ability(owner, name, row, given, place)


def with_spell(owner: Character, name: str, given: dict[str, Any], place: Place) -> Character:
    """Add a spell by name. With no bundled row and no cost, its caster names the energy."""
    row = bundled_row("spell", given.pop("use", None) or name)
    if row is None:
        usual = {"peaceful": is_peaceful(name)}
        given = usual | ({} if "cost" in given else {"cost": 1, "levels": MOST_LEVELS}) | given
    return with_ability(owner, name, row, given | {"kind": "spell"}, place)


def _with_beforehand(owner: Character, outfit: Outfit, place: Place) -> Character:
    abilities = {each.name: each for each in owner.abilities}
    for index, table in enumerate(outfit.beforehand):
        with (place / index).blamed():
            if not abilities:
                raise InputError("it has no ability to use. Add one under spells or gear.")
            found = look_up(table.use, abilities, "ability of its own")
            if found.on == "foe" or found.when != "turn" or found.delivery or not found.acts:
                raise InputError(f"{found.name} does nothing for a friend that lasts. Take it out.")
            if found.on == "self" and table.on:
                raise InputError(f"{found.name} works only on its user. Leave out `on`.")
        before = tuple((name, table.levels) for name in table.on or [""])
        abilities[found.name] = replace(found, before=(*found.before, *before))
    return replace(owner, abilities=tuple(abilities.values()))


def with_abilities(owner: Character, outfit: Outfit, place: Place) -> Character:
    """Give a finished fighter the spells, gear and abilities of an outfit."""
    for name, spell in outfit.spells.items():
        here = place / "spells" / name
        if not spell.level and not spell.skill:
            raise here.error(f"give the caster's skill, as in {quoted(name)} = 14.")
        if spell.use is not None:
            with (here / "use").blamed():
                look_up(spell.use, bundled_rows("spell"), "spell")
        owner = with_spell(owner, name, _given(spell) | {"use": spell.use}, here)
    for index, item in enumerate(outfit.gear):
        with (place / "gear" / index).blamed():
            row = look_up(item.use, bundled_rows("item"), "item")
        uses = item.count * (item.uses or row.uses or 1)
        given = {"kind": "item"} | _given(item) | {"uses": uses}
        owner = with_ability(owner, item.name or row.name or "", row, given, place / "gear" / index)
    for index, table in enumerate(outfit.abilities):
        owner = _with_own(owner, table, place / "abilities" / index)
    if outfit.spells:
        notes = tuple(each for each in owner.unsupported if not bearing.UNNAMED_SPELLS.match(each))
        owner = replace(owner, unsupported=notes)
    return _with_beforehand(owner, outfit, place / "beforehand") if outfit.beforehand else owner


def ability_keys(ability: Ability, owner: Character) -> dict[str, Any]:
    """Return the keys that read back as an ability, but for `before`."""
    own = vars(ability)
    usual = {each.name: each.default for each in fields(Ability)} | _defaults(own, owner)
    keys = {name: value for name, value in own.items() if value != usual[name]}
    for name in ("before", "resist_modifier"):
        keys.pop(name, None)
    if ability.resist:
        modifier = f"{ability.resist_modifier:+d}" if ability.resist_modifier else ""
        keys["resist"] = f"{ability.resist}{modifier}"
    for name in {"heal", "restore"} & set(keys):
        dice, adds = keys[name]
        keys[name] = f"{dice}d{adds:+d}" if dice else adds
    keys |= {name: str(keys[name]) for name in ("damage", "coats") if name in keys}
    return keys | ({"modifiers": dict(ability.modifiers)} if ability.modifiers else {})
