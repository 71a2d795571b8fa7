"""An attack table, worked out for its wielder."""

from collections.abc import Callable
from dataclasses import fields, replace
from typing import TypeVar

from rollunder.importers import columns
from rollunder.importers.damage import joined, parse_blow
from rollunder.importers.place import Place
from rollunder.importers.skills import COMBAT_SKILLS, skill_level
from rollunder.importers.tags import implied_tags, limb_tag
from rollunder.importers.text import quoted
from rollunder.importers.toml.character_schema import AttackTable
from rollunder.importers.toml.gear import MELEE_KEYS, RANGED_KEYS
from rollunder.model.attack import Attack, Ranged
from rollunder.model.character import Character
from rollunder.model.damage import Blow
from rollunder.model.encumbrance import burden_on, hinders
from rollunder.model.errors import did_you_mean
from rollunder.model.names import family
from rollunder.model.special import Special
from rollunder.model.training import (
    UNARMED_SKILLS,
    best_unarmed,
    mastery_bonus,
    parry_for,
    striker,
    unarmed_bonus,
    with_bare_parry,
    with_printed_parry,
)

T = TypeVar("T")

_KICK_PENALTY = -2
_HARMLESS = frozenset({"grapple", "shove", "slam"})
_NEVER_PARRY = _HARMLESS | {"kick", "bite", "shield"}


def without_reflexes(written: int, character: Character) -> int | None:
    """Turn a stat block's defense into the model's. A 0 means that it has no such defense."""
    return written - min(1, character.trait("Combat Reflexes")) if written else None


def build_attack(table: AttackTable, wielder: Character, parry: int | None, place: Place) -> Attack:
    """Work out an attack. `parry` is the character's own Parry line, if the file has one."""
    strength = _column(columns.parse_strength, table.st or "", place / "st")
    # Only the last word counts, so that a "Claw Hammer" is no claw.
    named = "" if table.range or table.hands else limb_tag(table.name.split(" (")[0].split()[-1])
    tags = frozenset(table.tags) | strength.tags
    limb = next((tag for tag in (*UNARMED_SKILLS, *_HARMLESS) if tag in tags), named)
    skill, level = _skill(table, wielder, limb, place)
    innate = table.spell or family(skill) == "innate-attack"
    hands = 0 if limb or innate else strength.hands
    attack = Attack(
        name=table.name,
        level=level,
        damage=None,
        usage=table.usage or "",
        skill=skill,
        hands=hands if table.hands is None else table.hands,
        min_st=strength.least,
        weight=table.weight,
        tags=tags | {limb} if limb else tags,
    )
    blow = _blow(table, attack, wielder, place / "damage")
    attack = replace(
        attack, damage=blow.damage if blow else None, special=_special(table, blow, place)
    )
    _check_kind(table, place)
    if table.range is None:
        attack = _melee(attack, table, wielder, parry, place)
    else:
        attack = _ranged(attack, table, wielder, place)
    attack = with_adds(replace(attack, tags=implied_tags(attack)), mastery_bonus(wielder, attack))
    if table.hands is None and table.st is None and attack.tags & {"bow", "crossbow"}:
        return replace(attack, hands=2)
    return attack


def with_adds(attack: Attack, adds: int) -> Attack:
    if attack.damage is None or not adds:
        return attack
    return replace(attack, damage=replace(attack.damage, adds=attack.damage.adds + adds))


def _column(parse: Callable[[str], T], text: str, place: Place) -> T:
    with place.blamed():
        return parse(text)


def _special(table: AttackTable, blow: Blow | None, place: Place) -> Special:
    given = {each.name: getattr(table, each.name) for each in fields(Special)}
    carried = [blow.follow_up] if blow and blow.follow_up else []
    if table.follow_up is not None:
        own = _column(parse_blow, table.follow_up, place / "follow_up")
        carried += filter(None, (own.damage, own.follow_up))
    given["follow_up"] = joined(carried) if carried else None
    if table.area and table.cone:
        raise (place / "cone").error("an attack fills an area or a cone. Keep one.")
    for name in ("follow_up", "cycles", "spell", "drain", "halved", "symptom"):
        if given[name] and table.damage is None:
            raise (place / name).error('this needs damage. Add damage = "1d tox".')
    if table.energy and not table.spell:
        raise (place / "energy").error("only a missile spell has this. Add spell = 14, or use fp.")
    for name in ("lasts", "per_point", "resist_with", "resist_per"):
        if given[name] and not table.affliction:
            raise (place / name).error('this needs an affliction. Add affliction = "paralysis".')
    if table.halved and table.resist is None:
        raise (place / "halved").error("this needs a roll to resist. Add resist = 0.")
    if table.spell and table.range is None:
        raise (place / "spell").error('a missile spell needs a range. Add range = "25/50".')
    return Special(**{name: value for name, value in given.items() if value is not None})


def _check_kind(table: AttackTable, place: Place) -> None:
    for name in RANGED_KEYS if table.range is None else MELEE_KEYS:
        if getattr(table, name) in (None, "no"):
            continue
        if table.range is None:
            raise (place / name).error('only a ranged attack has this. Add range = "100/1000".')
        raise (place / name).error("a ranged attack has none. Make the melee use its own attack.")


def _skill(table: AttackTable, wielder: Character, limb: str, place: Place) -> tuple[str, int]:
    if table.skill is None and limb:
        skill, level = best_unarmed(wielder, limb) if limb in UNARMED_SKILLS else ("DX", wielder.dx)
        found: int | None = level
    else:
        skill = table.skill or table.name
        found = skill_level(wielder, skill)
    if table.level is not None:
        return skill if table.skill or found is not None else "", table.level
    if found is not None:
        return skill, max(0, found + (_KICK_PENALTY if limb == "kick" else 0))
    if table.skill is None:
        raise (place / "level").error("give the attack a level, or name its skill.")
    hint = did_you_mean(skill, [*(name for name, _ in wielder.skills), *COMBAT_SKILLS])
    raise (place / "skill").error(f"{quoted(skill)} is not under [skills]. {hint}")


def _blow(table: AttackTable, attack: Attack, wielder: Character, place: Place) -> Blow | None:
    if table.damage is None:
        if attack.tags & _HARMLESS or table.affliction or table.binding:
            return None
        raise place.error('this key is required. Write it like damage = "sw+1 cut".')
    strong = striker(wielder, attack)
    with place.blamed():
        blow = parse_blow(table.damage, thrust=strong.thrust, swing=strong.swing)
    damage = blow.damage
    if damage.base == "thr":
        damage = replace(damage, adds=damage.adds + damage.dice * unarmed_bonus(wielder, attack))
    return replace(blow, damage=damage)


def _melee(
    attack: Attack, table: AttackTable, wielder: Character, parry: int | None, place: Place
) -> Attack:
    usual = "C,1" if "kick" in attack.tags else "1" if attack.hands else "C"
    reach = _column(columns.parse_reach, table.reach or usual, place / "reach")
    attack = replace(attack, reach=reach, tags=attack.tags | columns.reach_tags(table.reach or ""))
    usual = "no" if attack.tags & _NEVER_PARRY else "0"
    column = _column(columns.parse_parry, table.parry or usual, place / "parry")
    attack = replace(attack, tags=attack.tags | column.tags) if column else attack
    unhindered = None
    if (
        table.level is None
        and hinders(attack.skill, attack)
        and not burden_on(wielder, attack.skill)
    ):
        # A level that the file gives is final, and Judo and Karate have paid already.
        unhindered = attack.level
        attack = replace(attack, level=max(0, attack.level - wielder.encumbrance))
    if column is None:
        return attack
    printed = parry if column.relative else column.value
    if printed is not None:
        return with_printed_parry(wielder, attack, without_reflexes(printed, wielder))
    score = parry_for(wielder, attack, unhindered)
    if "punch" in attack.tags:
        attack = with_bare_parry(wielder, attack)
        score = attack.parry or score
    return replace(attack, parry=max(1, score + column.value))


def _ranged(attack: Attack, table: AttackTable, wielder: Character, place: Place) -> Attack:
    with (place / "range").blamed():
        half, most = columns.parse_range(table.range or "", attack.usable_st(wielder.st))
    if (table.min_range or 0) > most:
        raise (place / "min_range").error(f"must be at most the range of {most}.")
    acc, scope = _column(columns.parse_accuracy, table.acc or "0", place / "acc")
    rof, pellets = _column(columns.parse_rof, table.rof or "1", place / "rof")
    shots = _column(columns.parse_shots, table.shots or "0", place / "shots")
    ranged = Ranged(
        max_range=most,
        half_range=half,
        min_range=table.min_range or 0,
        acc=acc,
        scope=scope if table.scope is None else table.scope,
        rof=rof,
        pellets=pellets,
        shots=shots.shots,
        reload=shots.reload,
        reload_each=shots.reload_each,
        spare=0 if shots.thrown and table.spare is None else table.spare,
        rcl=_column(columns.parse_recoil, table.rcl or "1", place / "rcl"),
        bulk=-abs(table.bulk or 0),
    )
    tags = attack.tags | {"thrown"} if shots.thrown else attack.tags
    return replace(attack, ranged=ranged, tags=tags)
