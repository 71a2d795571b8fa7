"""A fighter's character sheet, as things stand in a live fight."""

from typing import Any

from rollunder.engine.field import movement
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.part import Part
from rollunder.engine.state.weapon import Weapon
from rollunder.model.damage import DAMAGE_TYPES, dice_text
from rollunder.table.play import effects, rollable
from rollunder.table.play.edits.effects import CHANGEABLE
from rollunder.table.play.edits.harm import ALL_OVER, RANDOM
from rollunder.table.views.scene import item_of
from rollunder.tools.sheet.abilities import words

Line = dict[str, Any]


def _line(name: str, rolls: rollable.Rolls) -> Line:
    """`now` is the level with the fighter's present modifiers."""
    if name not in rolls:
        return {"name": name}
    roll = rolls[name]()
    return {"name": name, "level": roll.base, "now": roll.level}


def _lines(rolls: rollable.Rolls) -> list[Line]:
    return [_line(name, rolls) for name in rolls]


def _weapon(weapon: Weapon, rolls: rollable.Rolls) -> Line:
    ends = dict.fromkeys("C" if yards == 0 else str(yards) for yards in weapon.attack.reach)
    half = f"{weapon.half_range}/" if weapon.half_range else ""
    shots = [f"Acc {weapon.acc}", f"range {half}{weapon.farthest}", f"RoF {weapon.rof}"]
    about = shots if weapon.ranged else [f"reach {'-'.join(ends)}"]
    is_rolled = weapon.harms and weapon.dice > 0 and weapon.times == 1
    return _line(weapon.label, rolls) | {
        "damage": str(weapon.attack.damage or ""),
        "dice": dice_text(weapon.dice, weapon.adds) if is_rolled else None,
        "about": ", ".join([*about, *weapon.special.words()]),
    }


def _armor(part: Part) -> Line:
    figures = [int(each) for each in part.dr]
    usual = max(figures, key=figures.count)
    others = [f"{dr} {kind}" for kind, dr in zip(DAMAGE_TYPES, figures, strict=True) if dr != usual]
    about = [*others, *["more in places"] * part.patchy]
    return {"name": part.name, "dr": usual, "about": ", ".join(about)}


def _gear(fighter: Fighter) -> list[Line]:
    sheet, found = fighter.character, []
    for item in (item_of(each) for each in fighter.items if each.capacity or not each.attached):
        spare = "" if item["spare"] is None else f", {item['spare']} spare"
        shots = f", {item['loaded']} of {item['capacity']} loaded{spare}" * (item["capacity"] > 0)
        found.append({"name": item["name"], "about": item["place"] + shots})
    worn = dict.fromkeys((each.name, each.dr) for each in sheet.armor if not each.natural)
    found += [{"name": name, "about": f"DR {dr}"} for name, dr in worn]
    return found + [
        {"name": e.name, "about": words(e)} for e in sheet.abilities if e.kind == "item"
    ]


def sheet_of(fight: Fight, fighter: Fighter) -> dict[str, Any]:
    """A line that has a `level` can be rolled by its `name`."""
    sheet, weapons = fighter.character, rollable.weapons(fight, fighter)
    spells = rollable.spells(fight, fighter)
    powers = {each.name: words(each) for each in sheet.abilities if each.kind != "item"}
    figures = {
        "HP": f"{fighter.hp}/{fighter.max_hp}",
        "FP": f"{fighter.fp}/{fighter.max_fp}",
        "Speed": f"{fighter.speed:g}",
        "Move": str(movement.move_allowance(fight, fighter)),
        "SM": f"{fighter.sm:+d}" if fighter.sm else "0",
        "Thrust": dice_text(*sheet.thrust),
        "Swing": dice_text(*sheet.swing),
    }
    return {
        "name": fighter.name,
        "figures": list(figures.items()),
        "attributes": _lines(rollable.attributes(fight, fighter)),
        "defenses": _lines(rollable.defenses(fight, fighter)),
        "weapons": [_weapon(each, weapons) for each in fighter.weapons if not each.ploy],
        "skills": _lines(rollable.skills(fight, fighter)),
        "spells": [
            _line(name, spells) | {"about": powers.get(name, "")}
            for name in sorted({*powers, *spells})
        ],
        "armor": [_armor(part) for part in fighter.parts if part.aimable],
        "gear": _gear(fighter),
        "traits": [str(each) for each in sheet.traits],
    }


def choices_for_gm(fight: Fight, fighter: Fighter) -> dict[str, list[str]]:
    """List what the GM's forms can offer for a fighter."""
    return {
        "locations": [*(part.name for part in fighter.parts if part.aimable), RANDOM, ALL_OVER],
        "rolls": [rollable.FRIGHT, *rollable.every_roll(fight, fighter)],
        "effects": effects.on_offer(fight),
        "changeable": list(CHANGEABLE),
        "upon": list(dict.fromkeys(name for name, _ in effects.endable(fight, fighter))),
    }
