"""A GURPS Character Assistant 5 sheet, read through the figures that GCA saves in it."""

import re
from xml.etree.ElementTree import Element

from rollunder.importers import limits
from rollunder.importers.columns import USUAL_RANGE
from rollunder.importers.gcs.units import inches, pounds
from rollunder.importers.place import Place
from rollunder.importers.printed.draft import Draft, Row, is_none, short, skill_name, whole
from rollunder.importers.printed.protection import location_key
from rollunder.importers.printed.weapons import rider
from rollunder.importers.printed.xml_tree import parse_xml
from rollunder.importers.text import clean, decimal, decimal_points, quoted
from rollunder.model import figures
from rollunder.model.character import Character

_SCORES = {
    "st": "ST", "dx": "DX", "iq": "IQ", "ht": "HT", "hp": "Hit Points", "will": "Will",
    "per": "Perception", "fp": "Fatigue Points", "move": "Basic Move", "sm": "Size Modifier",
    "dodge": "Dodge",
}  # fmt: skip
_TRAIT_LISTS = ("advantages", "perks", "disadvantages", "quirks", "features")


def _text(element: Element, path: str) -> str:
    return short(element.findtext(path) or "")


def _spell_columns(spell: Element) -> dict[str, str]:
    """GCA gives the cost and the upkeep together: "2/H" is 2 to cast, and half to keep up."""
    cost, _, upkeep = _text(spell, ".//castingcost").rpartition("/")
    upkeep = {"H": "half", "S": "same"}.get(upkeep, upkeep)
    if not (cost and (upkeep.isdigit() or upkeep in ("half", "same"))):
        cost, upkeep = _text(spell, ".//castingcost"), ""
    tags = {"time": "time", "duration": "duration", "kind": "class"}
    return {"cost": cost, "upkeep": upkeep} | {n: _text(spell, f".//{t}") for n, t in tags.items()}


def _name(trait: Element) -> str:
    extension = _text(trait, "nameext")
    return clean(trait.findtext("name") or "") + (f" ({extension})" if extension else "")


def read_gca(text: str, place: Place) -> Character:
    """Turn the XML of a `.gca5` file into a fighter."""
    with place.blamed():
        sheets = parse_xml(text).findall("character")
    if not sheets or sheets[0].find("traits/attributes/trait") is None:
        raise place.error(
            "this GURPS Character Assistant 5 file holds no character's attributes. "
            "Open the character in GCA and save it again."
        )
    sheet, draft = sheets[0], Draft(place)
    if len(sheet.findall("traits/*/trait")) > limits.SHEET_ROWS:
        raise place.error(f"a sheet may hold at most {limits.SHEET_ROWS:,} rows.")
    if len(sheets) > 1:
        draft.notes.append(f"The file holds {len(sheets)} characters: only the first is read")
    scores = _scores(sheet)
    _attributes(sheet, scores, draft)
    air_move = whole(scores.get("air move"))
    for trait in _active(sheet, *_TRAIT_LISTS):
        # Where levels have names, as Wealth's do, the number is only a place in that list.
        level = None if _text(trait, "calcs/levelnames") else whole(_text(trait, "level"))
        air = [f"Air Move {air_move}"] if air_move and _text(trait, "name") == "Flight" else []
        draft.add_trait(_name(trait), level or None, [*_modifiers(trait), *air])
    for skill in _active(sheet, "skills"):
        draft.add_skill(_name(skill), whole(_text(skill, "level")))
    for spell in _active(sheet, "spells"):
        draft.add_spell(_name(spell), whole(_text(spell, "level")), **_spell_columns(spell))
    gear, load = _carried(sheet, draft)
    _defenses(sheet, gear, load, draft)
    innate = _active(sheet, *_TRAIT_LISTS, "spells", "attributes", "skills")
    for held, traits in ((True, gear), (False, innate)):
        for trait in traits:
            modes = trait.findall("attackmodes/attackmode")[: limits.ENTRIES + 1]
            riders = [rider(_text(mode, "name"), _damage(mode)) for mode in modes]
            carried = [] if all(riders) else list(filter(None, riders))[: limits.NESTING]
            for mode, remark in zip(modes, riders, strict=True):
                if not (remark and carried):
                    _attack(trait, mode, held, carried, draft)
    _kicking(draft)
    for item in gear:
        if item.find("attackmodes/attackmode/chardamage") is None:
            draft.add_gear(_name(item), whole(_text(item, "count")) or 1)
    return draft.finish()


def _kicking(draft: Draft) -> None:
    """GCA lists the plain kick even where a technique has raised it."""
    for row in draft.attacks:
        if row["name"] == "Kick" and "level" in row:
            row["level"] = max(row["level"], draft.wielder.skill("Kicking"))
    draft.add_kicking()


def _active(sheet: Element, *lists: str) -> list[Element]:
    traits = (trait for name in lists for trait in sheet.findall(f"traits/{name}/trait"))
    return [trait for trait in traits if not _tagged_inactive(trait)]


def _tagged_inactive(trait: Element) -> bool:
    tags = trait.findall("extended/extendedtag")
    return any(_text(t, "tagname").lower() == "inactive" and _text(t, "tagvalue") for t in tags)


def _modifiers(trait: Element) -> list[str]:
    found = trait.findall("modifiers/modifier")[: limits.NESTING]
    names = map(_name, found)
    return [re.sub(r"You resist on a roll of (\d+) or less", r"CR \1", name) for name in names]


def _scores(sheet: Element) -> dict[str, str]:
    attributes = sheet.findall("traits/attributes/trait")
    return {_text(each, "name").lower(): _text(each, "score") for each in attributes}


def _attributes(sheet: Element, scores: dict[str, str], draft: Draft) -> None:
    for field, name in _SCORES.items():
        score = scores.get(name.lower())
        lacks = is_none(score or "")
        draft.figures[field] = 0 if lacks and field not in ("ht", "sm") else whole(score)
        needed = field in ("st", "dx", "iq", "ht") or (score and not lacks)
        if draft.figures[field] is None and needed:
            raise (draft.place / name).error(
                f"the score is {quoted(score or 'missing')}. Open the sheet in GCA and save it."
            )
    speed = scores.get("basic speed", "")
    draft.figures |= {
        "name": draft.name(sheet.findtext("name") or "", "the character") or "Unnamed",
        "hp": draft.figures["hp"] or None,
        "speed": decimal(speed) or speed or None,
        "weight": pounds(decimal_points(_text(sheet, "vitals/weight"))) or None,
        "height": inches(decimal_points(_text(sheet, "vitals/height"))) or None,
    }
    draft.set_body(_text(sheet, "bodytype"))
    striking = whole(scores.get("striking st"))
    for row in sheet.findall("basicdamages/basicdamage"):
        if striking is not None and whole(_text(row, "st")) == striking:
            for field, tag in (("thrust", "th"), ("swing", "sw")):
                dice, adds = (whole(_text(row, tag + part)) or 0 for part in ("base", "add"))
                draft.figures[field] = f"{dice}d{adds:+d}"


def _weight(element: Element, path: str = "weight") -> float:
    """GCA groups no thousands in these, so a comma is a decimal one."""
    return pounds(_text(element, path).replace(",", "."))


def _carried(sheet: Element, draft: Draft) -> tuple[list[Element], float]:
    """Return the gear of the current loadout and its weight; with no loadout, all the gear."""
    gear = [each for each in _active(sheet, "equipment") if whole(_text(each, "count")) != 0]
    current = _text(sheet, "currentloadout")
    for loadout in sheet.findall("loadouts/loadout"):
        if _text(loadout, "name") != current:
            continue
        keys = {item.get("idkey") for item in loadout.findall("items/item")}
        for each in (each for each in gear if each.get("idkey") not in keys):
            name, absent = short(_name(each)), f"not in the loadout {quoted(current)}"
            if each.find("attackmodes/attackmode/chardamage") is not None:
                draft.leave_out(name, f"it is {absent}")
            elif _text(each, "armordata/chardr"):
                draft.notes.append(f"{name}: {absent}, but DR is as GCA last worked it out")
        return [each for each in gear if each.get("idkey") in keys], _weight(loadout)
    # A container's weight holds that of its contents.
    return gear, sum(_weight(each) for each in gear if not _text(each, "parentkey"))


def _defenses(sheet: Element, gear: list[Element], load: float, draft: Draft) -> None:
    bare = draft.wielder
    level = figures.encumbrance(load, figures.basic_lift(bare.st + bare.trait("Lifting ST")))
    draft.figures["encumbrance"] = level
    if draft.figures["dodge"]:
        draft.figures["dodge"] = max(1, draft.figures["dodge"] - level)
    db = max((whole(_text(each, "armordata/chardb")) or 0 for each in gear), default=0)
    current = _text(sheet, "currentloadout")
    for loadout in sheet.findall("loadouts/loadout"):
        if _text(loadout, "name") == current:  # GCA's total for the shields in use
            db = whole(_text(loadout, "shielddb")) or db
    blocks = (
        whole(_text(mode, "charblockscore")) or 0
        for each in gear
        for mode in each.findall("attackmodes/attackmode")
    )
    # The sheet's own Block is there for anyone with the skill, with a shield or not.
    own = (whole(_text(sheet, "basicdefense/blockscore")) or 0) if db > 0 else 0
    block = max([0, *blocks]) or own
    draft.figures |= {"db": max(0, db) or None, "block": block if block > 3 else None}
    for part in sheet.findall("body/bodyitem"):
        if location_key(where := _text(part, "name")):
            draft.protect(where, draft.read_dr(where, _text(part, "dr")))


def _damage(mode: Element) -> str:
    divisor = _text(mode, "chararmordivisor").strip("()")
    roll = _text(mode, "chardamage") + (f"({divisor})" if divisor else "")
    return f"{roll} {_text(mode, 'chardamtype')}".replace("~", "")


def _attack(trait: Element, mode: Element, held: bool, riders: list[str], draft: Draft) -> None:
    def column(name: str) -> str:
        return _text(mode, f"char{name}")

    if column("damage") in ("", "0d") and not column("damtype"):
        return  # GCA keeps an armor's notes, and the rolls of a sense, as attack modes.
    skill = re.search(r'SK:([^"]+)', column("skillused"))
    name, usage = _name(trait), clean(mode.findtext("name") or "")
    row: Row = {
        "name": name,
        "usage": "" if usage == name else usage,
        "skill": skill_name(skill[1]) if skill else None,
        "level": whole(column("skillscore")),
        "damage": _damage(mode),
        "st": column("minst"),
        "hands": None if held else 0,
        "weight": _weight(trait, "calcs/precountweight") if held else None,
    }
    if column("reach") or not (column("rangemax") or column("acc") or column("rof")):
        score = whole(column("parryscore"))
        marks = "".join(mark for mark in "UF" if mark in column("parry").upper())
        # With no score worked out, the weapon's own column still says how it parries.
        parry = f"{score}{marks}" if score else column("parryscore") or column("parry") or "no"
        row |= {"reach": column("reach"), "parry": parry}
    else:
        reach = "/".join(filter(None, (column("rangehalfdam"), column("rangemax"))))
        row |= {name: column(name) for name in ("acc", "rof", "shots", "rcl")}
        row |= {"bulk": whole(column("bulk")), "scope": whole(column("scopeacc")) or None}
        if not reach:
            draft.notes.append(f"{short(name)}: it gives no range, so it has {USUAL_RANGE}")
        row["range"] = reach or USUAL_RANGE
    tags = trait.findall("extended/extendedtag")
    found = (_text(tag, "tagvalue") for tag in tags if _text(tag, "tagname").lower() == "malf")
    malf = f"Malf. {column('malf') or next(found, '')}"
    area = [f"radius {radius} yards"] if (radius := whole(column("radius"))) else []
    draft.add_attack(row, [*riders, *area, *([] if held else _modifiers(trait))], malf)
