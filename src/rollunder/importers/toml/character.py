"""A character file, with the rules' defaults for all that it leaves out."""

from dataclasses import replace
from typing import Any

from rollunder.importers.damage import parse_roll
from rollunder.importers.documents import read_document
from rollunder.importers.files import bundled
from rollunder.importers.place import Place, look_up
from rollunder.importers.text import clean
from rollunder.importers.toml.abilities import with_abilities
from rollunder.importers.toml.armor import plain_dr, with_dr_line
from rollunder.importers.toml.attacks import build_attack, without_reflexes
from rollunder.importers.toml.character_schema import BodyTable, CharacterTable, SkillTable
from rollunder.importers.toml.gear import count_carried
from rollunder.importers.toml.libraries import Shelf
from rollunder.importers.toml.outfit import (
    equipped,
    open_shelf,
    outfit_weight,
    reflex_bonus,
    shield_block,
    with_traits,
)
from rollunder.importers.toml.schema import validate
from rollunder.model import figures
from rollunder.model.attack import Attack
from rollunder.model.body import HUMANOID, QUADRUPED, Body, Location
from rollunder.model.character import MANEUVERS, Character, Trait
from rollunder.model.damage import swing, thrust
from rollunder.model.encumbrance import skill_burden, with_load
from rollunder.model.names import key
from rollunder.model.training import applies_to, best_unarmed, has_unlisted_punch, with_bare_parry


def read_character(data: dict[str, Any], place: Place, *, printed: bool = False) -> Character:
    """Turn the tables of a character file into a fighter.

    With `printed`, they hold what another format prints, which has paid for its load already.
    """
    if "sides" in map(key, data):
        raise place.error("this is an encounter, and a fighter is needed here.")
    own = validate(CharacterTable, data, place)
    base = _base_of(own, place)
    table = _laid_over(own, base)
    character = _attributes(table)
    if table.body_plan is not None:
        character = replace(character, body=_body(table.body_plan, place / "body_plan"))
    character = _as_written(with_traits(character, table.traits, place / "traits"), table, place)
    if table.dr is not None:
        character = with_dr_line(character, plain_dr(table.dr, character.body, place / "dr"))
    levels = {n: _level(n, s, character, place / "skills" / n) for n, s in table.skills.items()}
    character = replace(character, skills=tuple(levels.items()))
    shelf = open_shelf(character, table, place)
    settled = printed and (table.move is not None or table.dodge is not None) and table.load is None
    level = 0 if settled and table.encumbrance is None else table.encumbrance
    load = _load(own, table, base, shelf, place)
    character = _with_burdens(with_load(character, load, level), table, levels, printed)
    character = equipped(character, table, shelf, place, table.parry)
    attacks = (
        build_attack(attack, character, table.parry, place / "attacks" / index)
        for index, attack in enumerate(table.attacks)
    )
    character = replace(character, attacks=(*character.attacks, *attacks))
    character = _defenses(_with_spent_traits(character, len(table.fixed_traits)), table)
    return with_abilities(character, table, place)


def _load(
    own: CharacterTable,
    table: CharacterTable,
    base: CharacterTable | None,
    shelf: Shelf,
    place: Place,
) -> float:
    """Return the pounds carried. The load of a fighter that it is based on has that one's gear."""
    if own.load is not None:
        return own.load
    load = _weight(table, shelf, place)
    if base is not None and base.load is not None:
        load += base.load - _weight(base, shelf, place)
    return max(0, load)


def _weight(table: CharacterTable, shelf: Shelf, place: Place) -> float:
    held: dict[str, float] = {}
    for attack in (each for each in table.attacks if each.hands != 0):
        pounds = attack.weight * count_carried(attack)
        held[key(attack.name)] = max(pounds, held.get(key(attack.name), 0))
    return sum(held.values()) + outfit_weight(table, shelf, place)


def _with_burdens(
    character: Character, table: CharacterTable, levels: dict[str, int], printed: bool
) -> Character:
    """Put back each skill whose level, as given, has paid for encumbrance already."""
    skills, burdens = dict(character.skills), dict(character.skill_burdens)
    for name, skill in table.skills.items():
        if skill.burden is not None:
            skills[name], burdens[name] = levels[name], skill.burden
        elif printed:
            skills[name], burdens[name] = levels[name], skill_burden(name, character.encumbrance)
    taken = tuple((name, burdens[name]) for name in skills if burdens.get(name))
    return replace(character, skills=tuple(skills.items()), skill_burdens=taken)


def _with_spent_traits(character: Character, fixed: int) -> Character:
    """Mark as counted each trait that went into one attack's figures. The last `fixed` stay."""
    traits, attacks = list(character.traits), list(character.attacks)
    if has_unlisted_punch(character):
        for tag in ("punch", "kick", "bite"):
            skill = best_unarmed(character, tag)[0]
            blow = Attack(tag, 0, None, skill=skill, tags=frozenset({tag}))
            attacks.append(with_bare_parry(character, blow))
    for index, trait in enumerate(traits[: len(traits) - fixed]):
        family, _, variety = trait.name.partition(" (")
        named = any(applies_to(variety.rstrip(")"), each) for each in attacks)
        if named and family in ("Striking ST", "Enhanced Parry"):
            traits[index] = replace(trait, counted=True)
    return replace(character, traits=tuple(traits))


def _base_of(table: CharacterTable, place: Place) -> CharacterTable | None:
    if table.based_on is None:
        return None
    with (place / "based_on").blamed():
        path = look_up(table.based_on, bundled("fighter"), "bundled fighter")
    base = validate(CharacterTable, read_document(path, place).data, place)
    return _laid_over(base, _base_of(base, place))


def _laid_over(table: CharacterTable, base: CharacterTable | None) -> CharacterTable:
    """Lay a file over the bundled fighter that it is based on: lists grow, figures change."""
    if base is None:
        return table
    changes = {name: getattr(table, name) for name in table.model_fields_set}
    # The file's own entries stay first, so that messages count them as the file does.
    for name in ("traits", "fixed_traits", "weapons", "armor", "attacks"):
        changes[name] = getattr(table, name) + getattr(base, name)
    for name in ("gear", "beforehand"):
        changes[name] = getattr(table, name) + getattr(base, name)
    own = {key(each.name or each.use or "") for each in table.abilities}
    kept = [each for each in base.abilities if key(each.name or each.use or "") not in own]
    changes |= {"abilities": table.abilities + kept, "spells": base.spells | table.spells}
    own = set(map(key, table.skills))
    changes["skills"] = {n: s for n, s in base.skills.items() if key(n) not in own} | table.skills
    return base.model_copy(update=changes)


def _attributes(table: CharacterTable) -> Character:
    speed = figures.basic_speed(table.dx, table.ht) if table.speed is None else table.speed
    return Character(
        name=table.name,
        st=table.st,
        dx=table.dx,
        iq=table.iq,
        ht=table.ht,
        hp=table.hp or max(1, table.st),
        will=table.iq if table.will is None else table.will,
        per=table.iq if table.per is None else table.per,
        fp=table.ht if table.fp is None else table.fp,
        speed=speed,
        move=int(speed) if table.move is None else table.move,
        basic_move=table.move,
        thrust=thrust(table.st),
        swing=swing(table.st),
        sm=table.sm,
        weight=table.weight,
        height=table.height,
        length=table.length or None,
        male=table.sex == "male",
        body=QUADRUPED if table.body == "quadruped" else HUMANOID,
        tactic=table.tactic,
    )


def _body(table: BodyTable, place: Place) -> Body:
    if not any(each.kind == "torso" for each in table.locations):
        raise (place / "locations").error('give at least one location with kind = "torso".')
    locations = (
        Location(
            each.name,
            each.key or key(each.name),
            each.kind,
            each.penalty,
            each.slots,
            each.dr,
            "left" if each.side == "left" else "right" if each.side else "",
            each.aimable,
        )
        for each in table.locations
    )
    return Body(table.name, tuple(locations), table.dice)


def _as_written(character: Character, table: CharacterTable, place: Place) -> Character:
    """Add the traits, the damage and the maneuver that a file states outright."""
    with (place / "thrust").blamed():
        own_thrust = character.thrust if table.thrust is None else parse_roll(table.thrust)
    with (place / "swing").blamed():
        own_swing = character.swing if table.swing is None else parse_roll(table.swing)
    fixed = (Trait(each.name, each.level, each.counted) for each in table.fixed_traits)
    traits = (*character.traits, *fixed)
    with (place / "maneuver").blamed():
        known = {key(each): each for each in MANEUVERS}
        maneuver = table.maneuver and look_up(table.maneuver, known, "maneuver")
    return replace(character, thrust=own_thrust, swing=own_swing, traits=traits, maneuver=maneuver)


def _level(name: str, skill: SkillTable, character: Character, place: Place) -> int:
    if skill.level is not None and skill.points is None:
        return skill.level
    if skill.level is not None or skill.points is None or skill.difficulty is None:
        raise place.error('give a level, or { points = 4, attribute = "DX", difficulty = "A" }.')
    score = getattr(character, skill.attribute) + reflex_bonus(character, name)
    return figures.skill_level(score, skill.difficulty, skill.points)


def _defenses(character: Character, table: CharacterTable) -> Character:
    usual = figures.dodge(character.speed, character.encumbrance)
    dodge: int | None = usual + character.trait("Enhanced Dodge")
    if table.dodge is not None:
        dodge = without_reflexes(table.dodge, character)
    block = character.block or (shield_block(character) if table.db else None)
    if table.block is not None:
        block = without_reflexes(table.block, character)
    bare_parry, notes = 0 if table.parry == 0 else None, []
    guards = [attack for attack in character.attacks if attack.parry is not None]
    if table.parry and not (guards or has_unlisted_punch(character)):
        notes = [f"Parry {table.parry}: no listed attack can parry"]
    elif table.parry and (not guards or any("punch" in each.tags for each in guards)):
        bare_parry = without_reflexes(table.parry, character)
    return replace(
        character,
        dodge=dodge,
        block=block,
        bare_parry=bare_parry,
        db=table.db or character.db,
        unsupported=(*map(clean, table.unsupported), *character.unsupported, *notes),
        notes=tuple(map(clean, table.notes)),
    )
