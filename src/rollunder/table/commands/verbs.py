"""Each command of the box: its word, an example, and the edit that it stands for."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from rollunder.engine.field.doors import DOOR_STATES
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import STATES
from rollunder.importers.damage import split_blow
from rollunder.importers.skills import COMBAT_SKILLS
from rollunder.importers.toml.surroundings import LIGHT, WEATHER
from rollunder.model.damage import DAMAGE_TYPES
from rollunder.model.encounter import POSTURES
from rollunder.model.errors import InputError
from rollunder.packs.catalogue import all_packs
from rollunder.table.commands.cast import Cast
from rollunder.table.commands.line import Line
from rollunder.table.play import effects
from rollunder.table.play.edits.effects import CHANGEABLE
from rollunder.table.play.edits.figures import gear_of
from rollunder.table.play.edits.harm import ALL_OVER, RANDOM
from rollunder.table.play.edits.places import COMPASS
from rollunder.table.play.rollable import FRIGHT, every_roll
from rollunder.table.play.turn_order import as_wanted

Data = dict[str, Any]
Who = list[Fighter]
_DICE = r"\d{1,4}d6?(?: ?[+-] ?\d{1,4})?(?=$|\s)"
_FOR = r"for (\d{1,6}) ?(?:s|seconds?)?\s*$"


def _names(who: Who) -> list[str]:
    return [each.name for each in who]


def _for_each(who: Who, kind: str, **keys: Any) -> Data:
    edits = [{"kind": kind, "fighter": each.name, **keys} for each in who]
    return edits[0] if len(edits) == 1 else {"kind": "several", "edits": edits}


def _amount(line: Line) -> str:
    found = line.match(rf"{_DICE}|\d{{1,6}}(?=$|\s)")
    if found is None:
        raise InputError("Now give a number or dice, such as 4 or 1d+1.")
    return found[0]


def _seconds(line: Line) -> int:
    line.offer(["for"])
    found = line.match(_FOR)
    return int(found[1]) if found else 0


def _hurt(line: Line, cast: Cast, who: Who) -> Data:
    if not line.rest:
        raise InputError("Now give the damage, such as 2d+1 cut or 7(2) pi.")
    if figure := re.match(r"\s*\S+\s", line.text[line.at :]):
        line.at += figure.end()
        line.offer(DAMAGE_TYPES)
        line.at -= figure.end()
    blow, rest = split_blow(line.rest)
    line.at = len(line.text.rstrip()) - len(rest)
    line.read.append(str(blow))
    line.match(r"to (?:the )?")
    parts = [name for part in who[0].parts for name in (part.location.key, part.name)]
    location = line.maybe([*dict.fromkeys(parts), RANDOM, ALL_OVER]) or "torso"
    past_dr = line.maybe(["past DR"]) is not None
    given = {"damage": str(blow), "location": location, "past_dr": past_dr}
    return {"kind": "damage", "fighters": _names(who), **given}


def _fall(line: Line, cast: Cast, who: Who) -> Data:
    return {"kind": "fall", "fighters": _names(who), "yards": line.number("the yards")}


def _heal(line: Line, cast: Cast, who: Who) -> Data:
    amount, pool = _amount(line), line.maybe(["HP", "FP"]) or "HP"
    return {"kind": "heal", "fighters": _names(who), "amount": amount, "pool": pool.lower()}


def _tire(line: Line, cast: Cast, who: Who) -> Data:
    amount = _amount(line)
    line.match(r"fp\b")
    return {"kind": "tire", "fighters": _names(who), "amount": amount}


def _what(line: Line, cast: Cast, fighter: Fighter) -> Data:
    if dice := line.match(_DICE):
        return {"what": dice[0]}
    known = [*every_roll(cast.fight, fighter), FRIGHT]
    families = [name.partition(" (")[0] for name in known]
    found = line.maybe(known, shortened=False)
    found = found or line.maybe([*families, *COMBAT_SKILLS], shortened=False)
    what = found or line.one_of(known, f"something that {fighter.name} can roll")
    return {"what": what, "modifier": line.modifier()}


def _roll(how: str, line: Line, cast: Cast, who: Who) -> Data:
    edit = {"kind": "roll", "fighters": _names(who), "how": how, **_what(line, cast, who[0])}
    if line.maybe(["vs"]):
        other = cast.one(line)
        edit["against"] = {"fighter": other.name, **_what(line, cast, other)}
    return edit


def _modifier(line: Line, cast: Cast, who: Who) -> Data:
    value = line.modifier()
    if not value:
        raise InputError("Now give the modifier, such as +2 or -1.")
    lasting = line.maybe(["always"], shortened=False) is not None
    on = line.maybe(["attack", "defense"], shortened=False) or "any"
    reason = line.match(rf"(?!{_FOR}).+?(?=\s+{_FOR}|\s*$)")
    label = {"label": reason[0]} if reason else {}
    return _for_each(
        who, "modifier", value=value, on=on, lasting=lasting, seconds=_seconds(line), **label
    )


def _effect(line: Line, cast: Cast, who: Who) -> Data:
    edit: Data = {"kind": "effect", "fighters": _names(who)}
    adds = rf"({'|'.join(CHANGEABLE)}) ?([+-]\d{{1,3}})(?=$|\s)"
    if own := line.match(rf'"([^"]+)"|([^"]+?)(?=\s+{adds})'):
        edit |= {"name": own[1] or own[2], "modifiers": {}}
        while found := line.match(adds):
            edit["modifiers"][found[1]] = int(found[2])
    else:
        edit["name"] = line.one_of(effects.on_offer(cast.fight), "an effect")
        edit["level"] = int(level[0]) if (level := line.match(r"\d{1,2}(?=$|\s)")) else 1
    return edit | {"seconds": _seconds(line)}


def _end(line: Line, cast: Cast, who: Who) -> Data:
    upon = dict.fromkeys(name for each in who for name, _ in effects.endable(cast.fight, each))
    return {"kind": "end", "fighters": _names(who), "name": line.one_of(upon, "an effect on them")}


def _do(line: Line, cast: Cast, who: Who) -> Data:
    if len(who) > 1:
        raise InputError("Name one fighter.")
    return {"kind": "say", "fighter": who[0].name, "text": line.prose("what they do")}


def _face(line: Line, cast: Cast, who: Who) -> Data:
    away = line.maybe(["away from"]) is not None
    toward = line.one_of([*cast.each, *COMPASS], "a fighter or a way, such as north")
    return {"kind": "face", "fighters": _names(who), "toward": toward, "away": away}


def _handle(field: str, line: Line, cast: Cast, who: Who) -> Data:
    return _for_each(who, "change", **{field: line.one_of(gear_of(who[0]), "a weapon of theirs")})


def _free(line: Line, cast: Cast, who: Who) -> Data:
    return {"kind": "release", "fighters": _names(who)}


def _order(line: Line, cast: Cast, who: Who) -> Data:
    if len(who) > 1:
        raise InputError("Name one fighter.")
    order = as_wanted(cast.fight, cast.arranged)
    others = [each.name for each in order if each is not who[0] and each.name in cast.each]
    where = line.one_of(["before", "after", "first", "last"], "before, after, first or last")
    if where in ("first", "last"):
        place = 0 if where == "first" else len(others)
    else:
        place = others.index(line.one_of(others, "another fighter")) + (where == "after")
    return {"kind": "order", "fighter": who[0].name, "before": [*others, None][place]}


def _set(line: Line, cast: Cast, who: Who) -> Data:
    numbers, loads = ["HP", "FP", "shock", "height"], ["loaded", "spare"]
    what = line.one_of([*numbers, *loads, *POSTURES, *STATES], "a figure, a posture or a state")
    if what in numbers:
        return _for_each(who, "change", **{what.lower(): line.number("the number")})
    if what in loads:
        guns = [name for name, item in gear_of(who[0]).items() if item.capacity]
        gun = line.maybe(guns) or (guns[0] if len(guns) == 1 else line.one_of(guns, "a weapon"))
        return _for_each(who, "change", **{what: {gun: line.number("the shots")}})
    return _for_each(who, "change", **{"posture" if what in POSTURES else "state": what})


def _hide(hidden: bool, line: Line, cast: Cast, who: Who) -> Data:
    return _for_each(who, "change", hidden=hidden)


def _say(line: Line, cast: Cast, who: Who) -> Data:
    return {"kind": "say", "text": line.prose("a line for the log")}


def _door(line: Line, cast: Cast, who: Who) -> Data:
    doors = {each.name.removeprefix("Door "): each.name for each in cast.fight.field.doors}
    door = doors[line.one_of(doors, "a door")]
    return {"kind": "door", "door": door, "state": line.one_of(DOOR_STATES, "its state")}


def _penalty(what: str, named: dict[str, int], line: Line, cast: Cast, who: Who) -> Data:
    name = line.maybe(named)
    value = named[name] if name else line.number(f"the {what}, by name or from 0 to -10")
    return {"kind": "scene", what: value}


def _rule(line: Line, cast: Cast, who: Who) -> Data:
    on = line.one_of(["on", "off"], "on or off") == "on"
    has, packs = cast.fight.ruleset.has, all_packs()
    known = [pack.name for pack in packs if not pack.always_on]
    known += [rule.id for pack in packs for rule in pack.rules if has(rule.id) != on]
    rule = line.one_of(known, f"a pack, or a rule that is {'off' if on else 'on'}")
    return {"kind": "scene", "rules": [rule if on else f"-{rule}"]}


def _rest(line: Line, cast: Cast, who: Who) -> Data:
    return {"kind": "rest", "minutes": line.number("the minutes")}


class Verb(NamedTuple):
    example: str
    read: Callable[[Line, Cast, Who], Data]
    of_fighters: bool = True


VERBS = {
    "hurt": Verb("2d+1 cut arm", _hurt),
    "heal": Verb("1d, or 3 FP", _heal),
    "roll": Verb("DX-2, or Stealth vs Guard Per", partial(_roll, "open")),
    "ask": Verb("Fright-2: the player rolls", partial(_roll, "ask")),
    "secret": Verb("Per: for your eyes", partial(_roll, "secret")),
    "fall": Verb("5, in yards", _fall),
    "tire": Verb("2, in FP", _tire),
    "effect": Verb("drunk for 60, or blessed attack+1", _effect),
    "end": Verb("an effect", _end),
    "mod": Verb("+2 attack high ground for 3", _modifier),
    "do": Verb("pulls the lever", _do),
    "face": Verb("away from Guard, or north", _face),
    "wield": Verb("a weapon", partial(_handle, "holding")),
    "stow": Verb("a weapon", partial(_handle, "stow")),
    "drop": Verb("a weapon", partial(_handle, "drop")),
    "free": Verb("from any hold", _free),
    "order": Verb("before Guard, or last", _order),
    "set": Verb("HP 5, height 3, spare 12 or kneeling", _set),
    "hide": Verb("from the players", partial(_hide, True)),
    "show": Verb("to the players", partial(_hide, False)),
    "door": Verb("1 open", _door, False),
    "light": Verb("torchlight, or -3", partial(_penalty, "light", LIGHT), False),
    "weather": Verb("heavy rain, or -3", partial(_penalty, "weather", WEATHER), False),
    "rule": Verb("on core.bleeding", _rule, False),
    "say": Verb("a line for the log", _say, False),
    "rest": Verb("30, in minutes, after the fight", _rest, False),
}
