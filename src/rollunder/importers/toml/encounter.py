"""An encounter file: its sides, and the light, cover and house rules around them."""

import math
from collections.abc import Iterator
from typing import Any

from rollunder.importers.maps.placement import placed
from rollunder.importers.maps.reader import Finder, read_map
from rollunder.importers.place import Place, look_up
from rollunder.importers.text import clean, quoted
from rollunder.importers.toml.encounter_schema import (
    CoverTable,
    EncounterTable,
    HouseRuleTable,
    LightTable,
)
from rollunder.importers.toml.layout import yard_toward
from rollunder.importers.toml.mounts import with_mounts
from rollunder.importers.toml.schema import validate
from rollunder.importers.toml.sides import Entry, Loader, build_sides
from rollunder.importers.toml.surroundings import COVER, LIGHT, TALL_COVER
from rollunder.model.encounter import Cover, Encounter, HouseRule, Light, Member, Side
from rollunder.model.errors import InputError
from rollunder.model.names import key


def encounter_table(data: dict[str, Any], place: Place) -> EncounterTable:
    keys = set(map(key, data))
    if "sides" not in keys and keys & {"st", "dx", "attacks", "based-on"}:
        raise place.error("this is a fighter. List it under the [[sides]] of an encounter file.")
    return validate(EncounterTable, data, place)


def build_encounter(
    table: EncounterTable, place: Place, name: str, load: Loader, find_map: Finder | None = None
) -> Encounter:
    """Turn the tables of a file into an encounter, called `name` unless the file says otherwise."""
    sides, origins = build_sides(table.sides, table.distance, load, place / "sides")
    chart = None
    if table.map is not None:
        stands = (member.at for side in sides for member in side.members)
        chart = read_map(table.map, place / "map", stands, find_map)
        sides, chart = placed(sides, origins, chart, table.distance, place)
        if chart.lights and table.light < 0:
            chart = chart.noting(
                "The map's file does not say how bright a lamp is: each is a torch."
            )
    members = {member.name: member for side in sides for member in side.members}
    return Encounter(
        name=table.name or clean(name),
        sides=with_mounts(sides, origins, load),
        rules=tuple(table.rules),
        light=table.light,
        weather=min(table.weather, default=0),
        cover=(
            *(_cover(piece, place / "cover" / i) for i, piece in enumerate(table.cover)),
            *_members_cover(sides, origins),
            *(chart.cover if chart else ()),
        ),
        lights=(
            *(_light(t, members, place / "lights" / i) for i, t in enumerate(table.lights)),
            *(chart.lights if chart else ()),
        ),
        house_rules=tuple(
            _house_rule(rule, place / "house_rules" / i) for i, rule in enumerate(table.house_rules)
        ),
        settings=tuple((key(setting), value) for setting, value in _settings(table).items()),
        source=place.source,
        map=chart.map if chart else None,
    )


def _cover_dr(name: str, place: Place) -> int:
    try:
        dr = look_up(name, COVER, "cover")
    except InputError as error:
        raise place.error(f"{error} Or give its DR as a number.") from None
    if dr is None:
        raise place.error(f"no DR is bundled for {quoted(name)}. Give its DR as a number.")
    return dr


def _cover(table: CoverTable, place: Place) -> Cover:
    dr = _cover_dr(table.name, place / "dr") if table.dr is None else table.dr
    low = key(table.name) not in TALL_COVER if table.low is None else table.low
    return Cover(table.name, table.at, table.width, dr, low)


def _members_cover(sides: tuple[Side, ...], origins: dict[str, Entry]) -> Iterator[Cover]:
    """Put low cover a yard in front of each member that asks for it."""
    for side in sides:
        foes = [foe.at for other in sides if other is not side for foe in other.members]
        for member in side.members:
            written = origins[member.name].table.cover
            if written in (None, "no"):
                continue
            ahead = member.facing or min((math.dist(member.at, at), at) for at in foes)[1]
            piece = {"at": list(yard_toward(member.at, ahead)), "low": True}
            named = any(character.isalpha() for character in written or "")
            place = origins[member.name].place / "cover"
            table = validate(CoverTable, piece | {"name" if named else "dr": written}, place)
            dr = _cover_dr(table.name, place) if table.dr is None else table.dr
            yield Cover(table.name, table.at, dr=dr)


def _light(table: LightTable, members: dict[str, Member], place: Place) -> Light:
    level = table.level
    if level is None:
        try:
            level = look_up(table.name, LIGHT, "light")
        except InputError as error:
            raise (place / "name").error(f"{error} Or give it a level from 0 to -10.") from None
    if table.at is not None and table.carried_by is None:
        return Light(table.name, level, table.at, radius=table.radius)
    if table.at is not None or table.carried_by is None:
        raise place.error('give a light either at = [x, y] or carried_by = "a member\'s name".')
    with (place / "carried_by").blamed():
        bearer = look_up(table.carried_by, members, "member")
    return Light(table.name, level, bearer.at, bearer.name, table.radius)


def _house_rule(table: HouseRuleTable, place: Place) -> HouseRule:
    if not table.rolls:
        raise (place / "rolls").error("name at least one roll that the rule modifies.")
    when = tuple((key(name), value) for name, value in table.when.items())
    return HouseRule(table.label, table.value, tuple(table.rolls), when)


def _settings(table: EncounterTable) -> dict[str, int]:
    return table.settings | ({} if table.mana is None else {"mana": table.mana})
