"""What a sheet or an encounter holds that no rule in force acts on, so that results can say so."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from textwrap import shorten
from typing import Final

from rollunder.engine.rules.ruleset import Ruleset
from rollunder.model import bearing
from rollunder.model.attack import Attack
from rollunder.model.bearing import Weight
from rollunder.model.character import Character, Trait
from rollunder.model.encounter import Encounter
from rollunder.model.names import key

_LIMBS: Final = frozenset({"punch", "kick", "bite", "grapple", "shove", "slam"})


@dataclass(frozen=True)
class Omission:
    """One thing on a sheet that plays no part, or not all of its part."""

    entry: str
    """As `sheet` lists it."""
    weight: Weight
    reason: str
    """A clause that names the fighter and the thing, for a verdict."""


def _family(name: str) -> str:
    return key(name.partition("(")[0])


def _unmodelled(character: Character, ruleset: Ruleset) -> list[Trait]:
    modelled = {key(name) for rule in ruleset.rules for name in rule.traits}
    return [
        trait
        for trait in character.traits
        if (not trait.counted or bearing.bodiless(trait.name))
        and key(trait.name) not in modelled
        and not ("(" in trait.name and key(f"{trait.name.partition('(')[0]} (*)") in modelled)
    ]


def _is_power(attack: Attack) -> bool:
    """Tell an attack that a trait such as Affliction may stand for, under another name."""
    if attack.damage is not None and attack.damage.type in ("burn", "cor", "fat", "tox"):
        return True
    return not attack.hands and (attack.ranged is not None or bool(attack.effects()))


def _traits(character: Character, ruleset: Ruleset) -> list[Omission]:
    """A trait is passed over where an attack, or a note on one, already stands for it."""
    base = [rule for pack in ruleset.packs if pack.always_on for rule in pack.rules]
    basic = {key(name) for rule in base for name in rule.traits}
    spoken_for = [key(each.name) for each in character.attacks]
    spoken_for += [key(note) for note in character.unsupported]
    spoken_for += [key(each.name) for each in character.abilities if each.acts]
    has_power = any(map(_is_power, character.attacks))
    found = []
    for trait in _unmodelled(character, ruleset):
        weight = bearing.of_trait(trait.name)
        if key(trait.name) in basic:
            weight = max(weight, Weight.REAL)
        if bearing.is_attack_power(trait.name) and not has_power:
            weight = max(weight, Weight.GREAT)
        named = re.compile(rf"{re.escape(key(trait.name))}(?:$|:|-?\()")
        if weight < Weight.VITAL and any(map(named.match, spoken_for)):
            continue
        reason = f"{character.name}'s {trait} is not modelled"
        if bearing.bodiless(trait.name):
            reason += ", so plain weapons wound it"
        found.append(Omission(str(trait), weight, reason))
    return found


def _skills(character: Character, ruleset: Ruleset) -> list[Omission]:
    read = {key(name) for rule in ruleset.rules for name in rule.reads_skills}
    read.update([_family(name) for each in character.attacks for name in (each.name, each.skill)])
    read.update([_family(each.usage) for each in character.attacks])
    kicks = [each.level for each in character.attacks if "kick" in each.tags]
    if character.skill("Kicking") in kicks:
        read.add("kicking")
    return [
        Omission(f"{name}-{level}", weight, f"{character.name}'s {name} is not modelled")
        for name, level in character.skills
        if _family(name) not in read and (weight := bearing.of_skill(name)) is not None
    ]


def _anyone_has(attack: Attack) -> bool:
    """Tell a plain punch, kick, bite or grapple from an attack that makes a creature what it is.

    A trained blow of 2d or more is such an attack, as a giant ape's is.
    """
    damage = attack.damage
    if attack.hands or attack.ranged is not None or attack.effects():
        return False
    if damage is None:
        return True
    mighty = damage.dice >= 2 and attack.skill not in ("", "DX")
    return damage.type == "cr" and not mighty and bool(attack.tags & _LIMBS)


def _apart_from_attacks(who: str, note: str) -> str:
    """Return the reason for a weighty note that is not about a lost attack, or else ""."""
    if guessed := bearing.GUESSED.match(note):
        return f"{who}'s {guessed[1]} was not read"
    if bearing.tells_of_a_power(note):
        words = shorten(note.partition(": ")[2].strip('". '), 60, placeholder="...")
        return f'"{words}" was not read for {who}'
    return ""


def _notes(character: Character, notes: list[str]) -> list[Omission]:
    """Weigh the importer's notes. A fighter who has no attack left whole is another creature."""
    who = character.name
    weights = [bearing.of_note(note) for note in notes]
    great = [note for index, note in enumerate(notes) if weights[index] >= Weight.GREAT]
    flawed = [note for note in great if not _apart_from_attacks(who, note)]
    own = [each for each in character.attacks if not _anyone_has(each)]
    whole = [each for each in own if not any(note.startswith(each.name) for note in flawed)]
    lost = {note.partition(": ")[0] for note in flawed if not bearing.SPELLS.match(note)}
    found = []
    for index, note in enumerate(notes):
        weight, label = weights[index], note.partition(": ")[0]
        spells = bearing.SPELLS.match(note)
        vital = note in flawed and not whole and not spells
        what = f"{who}'s {label}"
        if vital and len(lost) == 1 and label not in ("Not read", note):
            what = f"{who}'s only attack, {label},"
        if bearing.UNNAMED_SPELLS.match(note):
            reason = f"{who}'s sheet does not name its spells: add them under `spells`"
        elif spells:
            count = spells[1].count(", ") + 1
            reason = f"{who} cannot cast " + (f"{count} spells" if count > 2 else spells[1])
        elif apart := _apart_from_attacks(who, note):
            reason = apart
        elif note.startswith(("Not read", "No attack line")):
            reason = f"an attack of {who} may not have been read"
        elif bearing.LOST.match(note):
            reason = f"{what} was left out"
        else:
            reason = f"{what} is modelled only in part"
        found.append(Omission(note, Weight.VITAL if vital else weight, reason))
    return found


def _idle_figures(character: Character, ruleset: Ruleset) -> list[str]:
    """List the special figures of attacks that no rule in force reads."""
    read = {name for rule in ruleset.rules for name in rule.specials}
    return [
        f"{attack.label}: ignores its {words}, which no rule in force reads"
        for attack in character.attacks
        for name, words in attack.effects().items()
        if name not in read
    ]


def _idle_abilities(character: Character, ruleset: Ruleset) -> list[str]:
    """List the abilities that no bot can use, as an importer's notes would."""
    works = any("abilities" in rule.specials for rule in ruleset.rules)
    idle = [e for e in character.abilities if not e.peaceful and not (works and e.acts)]
    spells = ", ".join([each.name for each in idle if each.is_spell])
    notes = [f"{e.name}: left out, since no rule gives it effect" for e in idle if not e.is_spell]
    if character.casts and not character.fp and not any(e.stores for e in character.abilities):
        notes.append("Spells have no FP or Energy Reserve to draw on: its spells")
    return [*notes, f"Spells are left to the GM: {spells}"] if spells else notes


def omissions(character: Character, ruleset: Ruleset) -> list[Omission]:
    """List all that the importer left out and all else that no rule reads, weightiest first."""
    idle = _idle_figures(character, ruleset) + _idle_abilities(character, ruleset)
    notes = _notes(character, [*character.unsupported, *idle])
    found = _traits(character, ruleset) + notes + _skills(character, ruleset)
    distinct = {each.entry: each for each in found}
    return sorted(distinct.values(), key=lambda each: -each.weight)


def unsupported(character: Character, ruleset: Ruleset) -> list[str]:
    return [each.entry for each in omissions(character, ruleset)]


def ignored(characters: Iterable[Character], ruleset: Ruleset) -> dict[str, list[str]]:
    """List by sheet what is `unsupported` and would have made a difference to a fight."""
    found = {
        character.name: [each.entry for each in omissions(character, ruleset) if each.weight]
        for character in characters
    }
    return {name: items for name, items in found.items() if items}


def unread(encounter: Encounter, ruleset: Ruleset) -> list[str]:
    """Warn of what only a rule that is off would act on, and of what a map left to guesswork."""
    sides = encounter.sides
    given: dict[str, object] = {
        "weather": encounter.weather,
        "lights": encounter.lights and (encounter.map is None or encounter.light < 0),
        "house_rules": encounter.house_rules,
        "fallen": any(side.fallen == "kill" for side in sides),
        "plan": any(side.plan != "advance" for side in sides),
        **{side.goal: True for side in sides},
        "arrives": any(member.arrives for side in sides for member in side.members),
        "mount": any(member.mount_of for side in sides for member in side.members),
        "approach": any(side.approach for side in sides),
        **{key(name): True for name, _ in encounter.settings},
    }
    rules = [rule for pack in ruleset.packs for rule in pack.rules]
    warnings = list(encounter.map.notes) if encounter.map else []
    for name in filter(given.get, given):
        readers = [
            rule.id for rule in rules if name in rule.reads or name in map(key, rule.settings)
        ]
        if readers and not any(map(ruleset.has, readers)):
            warnings.append(f'"{name}" has no effect unless the rule {readers[0]} is on.')
    return warnings
