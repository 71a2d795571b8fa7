"""An actor exported from the GURPS Game Aid of Foundry VTT."""

import re
from contextlib import suppress
from typing import Any

from rollunder.importers.damage import damage_type, parse_roll
from rollunder.importers.gcs.units import inches, pounds
from rollunder.importers.place import Place
from rollunder.importers.printed.block.leftovers import matters, not_read
from rollunder.importers.printed.draft import Draft, Row, is_none, whole
from rollunder.importers.printed.foundry_attacks import add_attacks
from rollunder.importers.printed.foundry_bonuses import apply_bonuses, own_db, skill_bonus
from rollunder.importers.printed.foundry_items import in_older_layout
from rollunder.importers.printed.foundry_rolls import (
    ATTRIBUTES,
    linked_name,
    remarks_in,
    without_markup,
)
from rollunder.importers.printed.foundry_tree import at, imported, listed, prose_at, text_at
from rollunder.importers.printed.protection import (
    EVERYWHERE,
    Protection,
    location_key,
)
from rollunder.importers.text import decimal, decimal_points, plain, quoted
from rollunder.importers.traits import changes_figures, has_own_rule
from rollunder.model.character import Character
from rollunder.model.errors import InputError
from rollunder.model.names import key

_TRAIT_LISTS = ("ads", "disads", "powers", "otherads")
"""Early versions kept four."""
_BY_ROLL = {
    ("-", -9): "eye", ("3-4", -7): "skull", ("5", -5): "face", ("6-7", -2): "leg",
    ("8", -2): "arm", ("11", -3): "groin", ("12", -2): "arm", ("13-14", -2): "leg",
    ("15", -4): "hand", ("16", -4): "foot", ("17-18", -5): "neck", ("-", -3): "vitals",
}  # fmt: skip
"""The humanoid table (B552), for a sheet that names its locations in another language."""
_MOST_NOTES = 100
_COMBAT_ROLL = re.compile(r"\b(?:to hit|attacks?|dodge|parry|block|defen[sc]es?)\b", re.IGNORECASE)
_SPELL_KEYS = (
    ("cost", "cost"),
    ("upkeep", "maintain"),
    ("time", "casttime"),
    ("duration", "duration"),
    ("kind", "class"),
    ("resist", "resist"),
)


def read_foundry(data: dict[str, Any], place: Place) -> Character:
    """Turn the JSON of an exported actor into a fighter."""
    actor = data.get("system") or data.get("data")
    if at(actor, "attributes", "ST") is None or not isinstance(actor, dict):
        raise place.error(
            "this is a Foundry VTT export, but not of a GURPS Game Aid actor. "
            "Use the GCS or GCA sheet behind it, or paste its stat block."
        )
    if "hitlocationsV2" in actor or not actor.keys() & {"ads", "skills", "melee", "encumbrance"}:
        actor = in_older_layout(actor, data, place)
    draft = Draft(place)
    draft.figures["name"] = draft.name(prose_at(data, "name"), "the actor") or "Unnamed"
    _attributes(actor, draft)
    _body(actor, draft)
    _traits(actor, _movement(actor, draft), draft)
    carried = listed(actor, place, "equipment", "carried")
    equipped = [
        row for row in carried if row.get("equipped", True) and whole(text_at(row, "count")) != 0
    ]
    _protection(actor, cached=not listed(data, place, "items"), draft=draft)
    bonuses = apply_bonuses(data, equipped, draft)
    own_db(actor, draft)
    for name in ("skills", "spells"):
        for row in listed(actor, place, name):
            level = imported(row, "level") or whole(text_at(row, "otf"))
            if level or not (row.get("contains") or row.get("collapsed")):
                title = linked_name(prose_at(row, "name"))
                level = level and level + skill_bonus(bonuses, row)
                if name == "skills":
                    draft.add_skill(title, level)
                else:
                    draft.add_spell(title, level, **{n: text_at(row, k) for n, k in _SPELL_KEYS})
    add_attacks(actor, equipped, bonuses, draft)
    draft.add_kicking()
    _idle_gear(carried, draft)
    _notes(actor, draft)
    _passing_state(actor, data, draft)
    return draft.finish()


def _is_none(tree: Any, *names: str) -> bool:
    """Tell whether the first of these fields that is not blank holds a dash or the like."""
    text = next(filter(None, (text_at(tree, name) for name in names)), "")
    return is_none(text)


def _attributes(actor: Any, draft: Draft) -> None:
    for field in ATTRIBUTES:
        row = at(actor, "attributes", field.upper())
        lacks = _is_none(row, "importedValue", "import", "value")
        draft.figures[field] = 0 if lacks else imported(row, "value")
        if draft.figures[field] is None and field not in ("will", "per"):
            place = draft.place / "attributes" / field.upper()
            raise place.error("the score is missing or no number. Set it, and export again.")
    if draft.figures["ht"] == 0:
        draft.figures["ht"] = None
        draft.notes.append("HT: the actor has none, so it is 10")
    hp, fp = (whole(text_at(actor, pool, "max")) for pool in ("HP", "FP"))
    if hp == 0 or _is_none(actor.get("HP"), "max"):
        draft.notes.append(f"HP: the actor has none, so it has {max(1, draft.figures['st'])}")
    # A new actor has 0 for both pools and for Basic Speed, until they are filled in.
    fp = 0 if _is_none(actor.get("FP"), "max") else None if hp == fp == 0 else fp
    speed = text_at(actor, "basicspeed", "value")
    draft.figures |= {"hp": hp or None, "fp": fp, "speed": decimal(speed) or None}
    if speed and decimal(speed) is None and not is_none(speed):
        draft.ignore("Basic Speed", f"{quoted(speed)}, which is no number")
    for field in ("thrust", "swing"):
        dice = text_at(actor, field)
        with suppress(InputError):
            draft.figures[field] = dice if parse_roll(dice)[0] else None
        if dice and field not in draft.figures and not _is_none(actor, field):
            draft.ignore(field.title(), f"{quoted(dice)}, which is no roll")


def _body(actor: Any, draft: Draft) -> None:
    gender = key(text_at(actor, "traits", "gender"))
    draft.figures |= {
        "sm": whole(text_at(actor, "traits", "sizemod")),
        "weight": pounds(decimal_points(text_at(actor, "traits", "weight"))) or None,
        "height": inches(decimal_points(text_at(actor, "traits", "height"))) or None,
        "sex": gender if gender in ("male", "female") else None,
    }
    draft.set_body(text_at(actor, "additionalresources", "bodyplan"))


def _movement(actor: Any, draft: Draft) -> int | None:
    """Read Move, Dodge and the load. Return the Move in the air, if there is one."""
    loads = listed(actor, draft.place, "encumbrance")
    load = next((row for row in loads if row.get("current")), loads[0] if loads else {})
    level = whole(text_at(load, "level"))
    level = whole(text_at(load, "key").removeprefix("enc")) if level is None else level
    dodges = (text_at(load, "dodge"), text_at(actor, "dodge", "value"), actor.get("currentdodge"))
    dodge = 0 if _is_none(load, "dodge") else next(filter(None, map(whole, dodges)), None)
    modes = {
        text_at(row, "mode").lower().removeprefix("gurps.movemode"): whole(text_at(row, "basic"))
        for row in listed(actor, draft.place, "move")
    }
    unladen = loads[0] if loads and not whole(text_at(loads[0], "level")) else {}
    basic = whole(text_at(actor, "basicmove", "value"))
    moves = (modes.get("ground"), whole(text_at(unladen, "move")), basic)
    move = next((each for each in moves if each is not None), None)
    draft.figures |= {"encumbrance": level, "dodge": dodge, "move": move}
    return modes.get("air")


def _traits(actor: Any, air_move: int | None, draft: Draft) -> None:
    for row in (row for each in _TRAIT_LISTS for row in listed(actor, draft.place, each)):
        name = linked_name(prose_at(row, "name"))
        if row.get("disabled") or name == "Natural Attacks" or _is_folder(row, name, draft):
            continue
        details = remarks_in(prose_at(row, "notes"))
        if control := whole(text_at(row, "cr")):
            details.append(f"CR {control}")
        if air_move and name.lower().startswith("flight"):
            details.insert(0, f"Air Move {air_move}")
        level = None if re.search(r" \d+\b", name) else whole(text_at(row, "level"))
        draft.add_trait(name, level or None, details)
    if air_move and not any(trait.name == "Flight" for trait in draft.traits):
        draft.add_trait("Flight", None, [f"Air Move {air_move}"])


def _is_folder(row: Row, name: str, draft: Draft) -> bool:
    """Tell a row that only holds others from a trait that has some dragged into it."""
    inside = [each for part in ("contains", "collapsed") for each in listed(row, draft.place, part)]
    head = re.split(r" \(| \d", name)[0]
    again = any(text_at(each, "name").startswith(head) for each in inside)
    return bool(inside) and (again or not (has_own_rule(head) or changes_figures(head)))


def _protection(actor: Any, *, cached: bool, draft: Draft) -> None:
    """Read DR. `cached` trusts the sheet's own total, which could hold an item's bonus."""
    rows = listed(actor, draft.place, "hitlocations")
    draft.protection = {} if rows else None
    humanoid = key(text_at(actor, "additionalresources", "bodyplan")) in ("", "humanoid")
    foreign = not any(location_key(text_at(row, "where")) == "skull" for row in rows)
    for row in rows:
        where, penalty = text_at(row, "where"), whole(text_at(row, "penalty"))
        roll = plain(text_at(row, "roll") or text_at(row, "rollText")) or "-"
        found = _dr(row, cached, draft)
        if len(rows) == 1 and text_at(row, "roll") in ("", "3-18"):
            draft.protection = dict.fromkeys(EVERYWHERE, found)
        elif location_key(where):
            draft.protect(where, found)
        elif penalty == 0:  # The Game Aid takes this for the torso.
            draft.protect(where, found, "torso")
        elif foreign and penalty and (roll, penalty) in _BY_ROLL:
            draft.protect(where, found, _BY_ROLL[roll, penalty])
        elif found.dr and humanoid:
            draft.ignore(where, f"its DR of {found.dr}, since our bodies have no such part")


def _dr(row: Row, cached: bool, draft: Draft) -> Protection:
    names = ("importedDR", "import", "_dr", "dr")
    where = text_at(row, "where")
    given = [draft.read_dr(where, text) for name in names if (text := text_at(row, name))]
    changed = whole(text_at(row, "drMod")) or 0
    usable = given if cached and not changed else given[:1]
    found = next((each for each in usable if each.dr), Protection(0))
    split = row.get("split")
    against = {}
    for name in list(split)[:20] if isinstance(split, dict) else ():
        kind, dr = damage_type(text_at(name)), whole(text_at(split, name))
        if kind and dr is not None:
            against[kind] = max(0, dr)
        elif dr is not None and dr != found.dr:
            draft.ignore("DR", f"its {dr} against {quoted(name)}")
    return found.with_split(against).plus(changed)


def _idle_gear(carried: list[Row], draft: Draft) -> None:
    weapons = {row["name"] for row in draft.attacks}
    for row in carried:
        name = linked_name(prose_at(row, "name"))
        if name not in weapons and whole(text_at(row, "count")) != 0:
            draft.add_gear(name, whole(text_at(row, "count")) or 1)


def _notes(actor: Any, draft: Draft) -> None:
    """List the notes that may bear on a fight. A bestiary keeps special abilities there."""
    rows = listed(actor, draft.place, "notes")[:_MOST_NOTES]
    texts = [f"{text_at(row, 'title')} {prose_at(row, 'notes')}" for row in rows]
    for text in (*texts, prose_at(actor, "additionalresources", "qnotes")):
        words = without_markup(text)
        if any(map(matters, words.split(". "))):
            draft.notes.append(not_read(words))


def _passing_state(actor: Any, data: Row, draft: Draft) -> None:
    """List what the actor had at the table when it was exported, which a fight starts without."""
    for pool in ("HP", "FP"):
        left, full = whole(text_at(actor, pool, "value")), draft.figures[pool.lower()]
        if left is not None and full is not None and left < full:
            draft.notes.append(f"{pool} {left} of {full}: it starts a fight with all of them")
    name = draft.figures["name"]
    for effect in listed(data, draft.place, "effects"):
        statuses = (effect.get("statuses"), at(effect, "flags", "core", "statusId"))
        if not effect.get("disabled") and "maneuver" not in str(statuses):
            label = text_at(effect, "name") or text_at(effect, "label")
            draft.ignore(name, f"the effect {quoted(label)}")
    own = at(actor, "conditions", "usermods")
    modifiers = [text_at(each) for each in (own[:20] if isinstance(own, list) else ())]
    modifiers += [
        f"{text_at(row, 'modifier')} {text_at(row, 'situation')}"
        for row in listed(actor, draft.place, "conditionalmods")[:100]
        if _COMBAT_ROLL.search(text_at(row, "situation"))
    ]
    for modifier in filter(None, modifiers):
        draft.ignore(name, f"the modifier {quoted(modifier)}")
    actions = whole(text_at(actor, "conditions", "actions", "maxActions")) or 1
    if actions > 1 + draft.wielder.trait("Extra Attack"):
        draft.ignore(name, f"its {actions} actions a turn")
