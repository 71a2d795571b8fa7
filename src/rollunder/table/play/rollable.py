"""All that a fighter can be asked to roll against, with the modifiers that it has just now."""

from collections.abc import Callable
from functools import partial

from rollunder.engine.resolve import purposes
from rollunder.engine.resolve.attack import defense_roll
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import ATTRIBUTES, BLOCK, DODGE, DX, IQ, NONE, PARRY, PER
from rollunder.engine.state.weapon import Weapon
from rollunder.importers.skills import attribute_of, skill_level
from rollunder.importers.text import quoted
from rollunder.model.errors import InputError, did_you_mean
from rollunder.model.names import key

FRIGHT = "Fright Check"
FRIGHT_CHECKS = (key(FRIGHT), "fright")
_SENSES = {"Vision": "Acute Vision", "Hearing": "Acute Hearing", "Smell": "Acute Taste and Smell"}
Rolls = dict[str, Callable[[], Roll]]


def _skill(fight: Fight, fighter: Fighter, name: str, level: int, attribute: int) -> Roll:
    return fight.skill_check(fighter, purposes.CHECK, attribute, level, name)


def _sense(fight: Fight, fighter: Fighter, name: str) -> Roll:
    roll = _skill(fight, fighter, name, fighter.per, PER)
    roll.add(fighter.character.trait(_SENSES[name]), _SENSES[name])
    return roll


def attributes(fight: Fight, fighter: Fighter) -> Rolls:
    check = partial(fight.check, fighter, purposes.CHECK)
    found: Rolls = {name: partial(check, each) for each, name in enumerate(ATTRIBUTES)}
    return found | {name: partial(_sense, fight, fighter, name) for name in _SENSES}


def _defense(
    fight: Fight, fighter: Fighter, foe: Fighter, kind: int, base: int, guard: Weapon
) -> Roll:
    """Return a defense against something that comes from in front, and is no weapon."""
    strike = Strike(fight, foe, foe.nothing, fighter)
    strike.yards, strike.guard, strike.maneuver = 1, guard, fight.menu.nothing
    strike.defense = next(each for each in fight.menu.defenses if each.kind == kind)
    return defense_roll(fight, strike, base, True)


def defenses(fight: Fight, fighter: Fighter, foe: Fighter | None = None) -> Rolls:
    """With no `foe` in front of the fighter, they are against nobody's blow."""
    offered = {each.kind for each in fight.menu.defenses}
    best = {each.item.name: each for each in sorted(fighter.guards, key=lambda each: each.parry)}
    listed = [
        ("Dodge", DODGE, fighter.dodge, fighter.nothing),
        *((f"Parry ({name})", PARRY, each.parry, each) for name, each in best.items()),
        ("Block", BLOCK, fighter.block, fighter.nothing),
    ]
    return {
        name: partial(_defense, fight, fighter, foe or fighter, kind, base, guard)
        for name, kind, base, guard in listed
        if base != NONE and kind in offered
    }


def skills(fight: Fight, fighter: Fighter) -> Rolls:
    return {
        name: partial(_skill, fight, fighter, name, level, ATTRIBUTES.index(attribute_of(name)))
        for name, level in sorted(fighter.character.skills)
    }


def weapons(fight: Fight, fighter: Fighter) -> Rolls:
    return {e.label: partial(_skill, fight, fighter, e.label, e.level, DX) for e in fighter.weapons}


def spells(fight: Fight, fighter: Fighter) -> Rolls:
    """List each ability that has a roll, and the casting of each missile."""
    sheet, named = fighter.character, [each.lower() for each in ATTRIBUTES]
    rolled = [(e.name, e.level, named.index(e.attribute)) for e in sheet.abilities if e.level]
    rolled += [(f"Cast {e.name}", e.special.spell, IQ) for e in sheet.attacks if e.special.spell]
    return {each[0]: partial(_skill, fight, fighter, *each) for each in rolled}


def every_roll(fight: Fight, fighter: Fighter) -> Rolls:
    """Of two with one name, a skill stands before a weapon."""
    found: Rolls = {}
    for kind in (attributes, defenses, skills, spells, weapons):
        found |= {name: roll for name, roll in kind(fight, fighter).items() if name not in found}
    return found


def unthrown(fight: Fight, fighter: Fighter, what: str) -> Roll:
    """Return the roll of some name. A combat skill that the sheet lacks is at its default."""
    known = every_roll(fight, fighter)
    wanted = "per" if key(what) == "perception" else key(what)
    found = [roll for name, roll in known.items() if key(name) == wanted]
    found = found or [roll for name, roll in known.items() if key(name.split("(")[0]) == wanted]
    if found:
        return max((each() for each in found), key=lambda roll: roll.level)
    if (level := skill_level(fighter.character, what)) is not None:
        return _skill(fight, fighter, f"{what} at default", level, DX)
    hint = did_you_mean(what, known)
    hint = hint if hint.startswith("Did") else "For a default, roll its attribute, as in DX-5."
    raise InputError(f"{fighter.name} has no {quoted(what)}. {hint}")
