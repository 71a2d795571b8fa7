"""A whole GCS sheet, as a fighter."""

from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any

from rollunder.importers import limits
from rollunder.importers.gcs.alternatives import with_a_weapon
from rollunder.importers.gcs.ammunition import with_ammunition
from rollunder.importers.gcs.armor import read_armor
from rollunder.importers.gcs.attributes import read_attributes
from rollunder.importers.gcs.body import read_body
from rollunder.importers.gcs.calc.sheet import Calculation
from rollunder.importers.gcs.follow_ups import carrier_named, joined
from rollunder.importers.gcs.items import TAKEN, Item
from rollunder.importers.gcs.lines import Line, read_lines
from rollunder.importers.gcs.node import Node
from rollunder.importers.gcs.noted import with_noted_powers
from rollunder.importers.gcs.powers import Powers, read_powers
from rollunder.importers.gcs.printout import GcsCharacter, PrintedWeapon, Printout
from rollunder.importers.gcs.saved import Referee, saved_dr
from rollunder.importers.gcs.traits import counted, read_traits
from rollunder.importers.gcs.units import inches, pounds
from rollunder.importers.gcs.versions import current
from rollunder.importers.gcs.weapons import Wielder, read_attacks
from rollunder.importers.place import Place
from rollunder.importers.spells import SheetItem, SheetSpell, is_known_item, with_items, with_spells
from rollunder.importers.text import clean, short_name
from rollunder.importers.toml.abilities import with_ability
from rollunder.importers.traits import has_own_rule, merged
from rollunder.model.attack import Attack
from rollunder.model.bearing import is_fighting_gear
from rollunder.model.body import Location
from rollunder.model.character import Character, Trait


def read_sheet(data: dict[str, Any], place: Place) -> Character:
    """Turn the JSON of a GCS file into a fighter."""
    notes: list[str] = []
    sheet = with_a_weapon(with_noted_powers(current(Node(data, place), notes)))
    as_saved, referee = Calculation(sheet, rested=False), Referee()
    worked = Calculation(sheet) if as_saved.attributes.thresholds else as_saved
    items = worked.items
    levels = {i: _level(i, worked, referee) for i in items if i.section in ("skills", "spells")}
    lines = {item: read_lines(item, worked, referee) for item in items if item.active}
    traits = {item: read_traits(item) for item in items if item.section == "traits"}
    character, shown = read_attributes(sheet, worked, as_saved, referee, notes)
    lowered = tuple((name, n) for name, n in shown.items() if n != getattr(character, name))
    character = replace(
        _with_body(character, sheet, worked, referee, notes),
        name=_name(sheet / "profile"),
        skills=tuple((_title(i), n) for i, n in levels.items() if n and i.section == "skills"),
        load=worked.load,
        skill_burdens=_burdens(items, worked.skill_encumbrance),
        traits=merged(trait for row in traits.values() for trait in row),
    )
    wielder = _with_defenses(character, lines)
    powers = {item: read_powers(item, own, wielder.character) for item, own in lines.items()}
    attacks = _attacks(powers, wielder, levels, worked, notes)
    final: list[Trait] = []
    for item, own in traits.items():
        read = item in powers and (powers[item].attacks or powers[item].abilities)
        spent = [replace(each, counted=not has_own_rule(each.name)) for each in own]
        final += spent if read else counted(own, item, notes)
    final += _hidden_strength(character, worked)
    notes += [*worked.attributes.unsupported, *_left_out(sheet, items)]
    fighter = replace(
        wielder.character,
        traits=merged(final),
        attacks=_told_apart(with_ammunition(attacks, items)),
        abilities=tuple({e.name: e for own in powers.values() for e in own.abilities}.values()),
        unsupported=tuple(dict.fromkeys(notes)),
    )
    spells = (_spell(item, level) for item, level in levels.items() if item.section == "spells")
    fighter = with_items(with_spells(fighter, spells, place), _gear(items), place)
    fighter = _with_pools(fighter, worked, place)
    printout = Printout(fighter, lowered, _scores(as_saved), _weapon_table(as_saved))
    notes = list(dict.fromkeys(referee.notes))
    notes += [
        f"It takes {item.name}, the first of the weapons that the sheet does not carry. "
        "Its weight is not added to the load."
        for item in items
        if item.row.flag(TAKEN)
    ]
    return replace(GcsCharacter(**vars(replace(fighter))), notes=tuple(notes), printout=printout)


def _spell(item: Item, level: int) -> SheetSpell:
    columns = (
        "casting_cost",
        "maintenance_cost",
        "casting_time",
        "duration",
        "spell_class",
        "resist",
    )
    given = (item.row.data.get(name) for name in columns)
    return SheetSpell(item.name, level, *(each if isinstance(each, str) else "" for each in given))


def _with_pools(fighter: Character, worked: Calculation, place: Place) -> Character:
    """Give a caster the pools of energy that its sheet keeps beside FP."""
    for name, title in (("er", "Energy Reserve"), ("mp", "Magic points")):
        size = int(worked.attributes.value(name)) if name in worked.attributes.rows else 0
        if size > 0 and fighter.casts and not fighter.best_level(title):
            keys = {"stores": True, "uses": min(size, limits.LEVEL)}
            fighter = with_ability(fighter, title, None, keys, place)
    return fighter


def _as_gear(item: Item) -> SheetItem:
    notes = item.row.data.get("local_notes") or item.row.data.get("notes")
    return SheetItem(item.name, item.quantity, notes if isinstance(notes, str) else "")


def _gear(items: list[Item]) -> list[SheetItem]:
    return [_as_gear(item) for item in items if item.section == "equipment"]


def _name(profile: Node) -> str:
    with (profile.place / "name").blamed():
        return short_name(profile.text("name") or clean(Path(profile.place.source).stem))


def _hidden_strength(character: Character, worked: Calculation) -> list[Trait]:
    """Name the Striking and Lifting ST that other traits give, since a minimum ST counts them."""
    found = []
    for name in ("Striking ST", "Lifting ST"):
        more = worked.strength(name.split()[0].lower()) - character.st - character.trait(name)
        found += [Trait(name, min(limits.AMOUNT, more), counted=True)] if more > 0 else []
    return found


def _scores(worked: Calculation) -> tuple[tuple[str, float], ...]:
    attributes = worked.attributes
    return tuple(
        (name[: limits.TEXT], (row / "calc").aside("value", attributes.value(name)))
        for name, row in attributes.rows.items()
        if not attributes.kind(name).endswith("separator")
    )


def _weapon_table(worked: Calculation) -> tuple[PrintedWeapon, ...]:
    """Return every line that is carried, whether or not a fight can use it."""
    return tuple(
        PrintedWeapon(item.name, line.weapon.usage, line.level, line["damage"], item.active)
        for item in worked.items
        if not item.row.flag(TAKEN)
        for line in read_lines(item, worked, Referee())
    )


def _burdens(items: list[Item], encumbrance: int) -> tuple[tuple[str, int], ...]:
    """Return what encumbrance has taken off each skill that it bears on."""
    skills = (item for item in items if item.section == "skills")
    times = ((_title(each), each.row.whole("encumbrance_penalty_multiplier")) for each in skills)
    return tuple((name, encumbrance * each) for name, each in times if encumbrance * each > 0)


def _attacks(
    powers: dict[Item, Powers],
    wielder: Wielder,
    levels: dict[Item, int],
    worked: Calculation,
    notes: list[str],
) -> list[Attack]:
    attacks: list[Attack] = []
    # Follow-ups come last, so that their carriers are known.
    for item in sorted(powers, key=lambda item: carrier_named(item) is not None):
        own, remarks = read_attacks(
            powers[item].lines, wielder, levels[item] if item.section == "spells" else 0
        )
        own, remarks = own + powers[item].attacks, remarks + powers[item].notes
        if own and (carrier := carrier_named(item)) is not None:
            worked.attributes.spend(10 * len(attacks))
            if carried := joined(attacks, own[0], carrier):
                attacks, own = carried, own[1:]
            elif own[0].level and not (own[0].damage and own[0].special.affliction):
                remarks.append(f"{item.name}: ignores {carrier}, and is an attack by itself")
            if not all(attack.level for attack in own):
                remarks.append(f"{item.name}: left out, since it names no attack to follow up")
        attacks += [attack for attack in own if attack.level]
        # A spell that is no missile is an ability, whatever its weapon lines say.
        notes += remarks if own or item.section != "spells" else []
    return attacks


def _with_body(
    character: Character, sheet: Node, worked: Calculation, referee: Referee, notes: list[str]
) -> Character:
    profile = sheet / "profile"
    body, rows = read_body(sheet / "settings" / "body_type", notes)
    sm = profile.whole("SM", limits.SM) + int(worked.attributes.bonus("sm"))
    if abs(sm) > limits.SM:
        raise profile.damaged("SM", f"from {-limits.SM} to {limits.SM} with its bonuses")
    return replace(
        character,
        body=replace(
            body, locations=tuple(_weakened(part, rows, worked) for part in body.locations)
        ),
        armor=read_armor(rows, worked, referee, notes),
        sm=sm,
        weight=pounds(profile.text("weight")) or None,
        height=inches(profile.text("height")) or None,
        male=profile.text("gender").lower() in ("male", "m", "man"),
    )


def _weakened(location: Location, rows: dict[str, Node], worked: Calculation) -> Location:
    """Let a DR penalty eat into a location's own DR, such as the skull's."""
    if not location.dr:
        return location
    row = rows[location.key]
    total = saved_dr(row).get("all", worked.dr(row)["all"])
    return replace(location, dr=max(0, min(location.dr, total)))


def _title(skill: Item) -> str:
    specialty = skill.specialty or (skill.row / "default").text("name")[: limits.TEXT]
    return f"{skill.name} ({specialty})" if specialty else skill.name


def _level(item: Item, worked: Calculation, referee: Referee) -> int:
    """Return the level of a skill or a spell; 0 if it cannot be used."""
    ours, calc = max(0, worked.skills.levels.get(item, (0,))[0]), item.row / "calc"
    saved = calc.data.get("level", ours)
    # One that cannot be used has no level, or a hugely negative one.
    usable = isinstance(saved, int | float) and saved > 0
    return referee.settle(
        _title(item), ours, calc.whole("level", limits.LEVEL, ours) if usable else 0
    )


def _with_defenses(character: Character, lines: dict[Item, list[Line]]) -> Wielder:
    """Take Combat Reflexes and the shield's DB out of Dodge and Block."""
    blocks = {
        item: max((line.block for line in own), default=0)
        for item, own in lines.items()
        if item.section != "spells"
    }
    shields = [
        item
        for item, block in blocks.items()
        if item.section == "equipment" and (block or item.is_shield)
    ]
    db = min(limits.LEVEL, sum(max(0, shield.bonus("dodge")) for shield in shields))
    bonus = db + min(1, character.trait("Combat Reflexes"))
    block = max(blocks.values(), default=0) - bonus
    character = replace(
        character,
        dodge=max(0, (character.dodge or 0) - bonus),
        block=block if block > 0 else None,
        db=db or min(limits.LEVEL, max([0, *(shield.conditional_db for shield in shields)])),
        sheet_counts_db=db > 0,
    )
    return Wielder(character, bonus)


def _told_apart(attacks: list[Attack]) -> tuple[Attack, ...]:
    """Drop exact repeats, and number the attacks that would share a label."""
    seen: Counter[str] = Counter()
    distinct = []
    for attack in dict.fromkeys(attacks):
        seen[attack.label] += 1
        number = seen[attack.label]
        usage = f"{attack.usage} {number}".strip() if number > 1 else attack.usage
        distinct.append(replace(attack, usage=usage))
    return tuple(distinct)


def _left_out(sheet: Node, items: list[Item]) -> list[str]:
    notes = [
        f"{item.name}: left out, since it is not equipped"
        for item in items
        if not item.active and item.row.flag("weapons")
    ]
    taken = {item.row.text("description") for item in items if item.row.flag(TAKEN)}
    notes += [
        f"{row.text('description')[: limits.TEXT]}: left out, since it is not carried"
        for row, _ in sheet.walk("other_equipment")
        if row.flag("weapons") and row.text("description") not in taken
    ]
    notes += [
        f"{item.name}: no rule uses this item"
        for item in items
        if item.section == "equipment"
        and is_fighting_gear(item.name)
        and not item.row.flag("weapons")
        and not is_known_item(_as_gear(item))
    ]
    return notes
