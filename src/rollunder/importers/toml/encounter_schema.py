"""The keys of an encounter file."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    GetPydanticSchema,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)

from rollunder.importers import limits
from rollunder.importers.maps.schema import MapTable
from rollunder.importers.text import clean, plain
from rollunder.importers.toml import surroundings
from rollunder.importers.toml.character_schema import Outfit
from rollunder.importers.toml.loadout_schema import LoadoutTable
from rollunder.importers.toml.schema import (
    NUMERIC,
    Amount,
    ByName,
    Column,
    Coordinate,
    Identifier,
    Many,
    Modifier,
    Name,
    Point,
    Signed,
    Table,
    Yards,
    named_number,
    one_of,
)
from rollunder.model.encounter import PLANS, POSTURES
from rollunder.model.errors import InputError
from rollunder.model.names import key


def _needs_density(value: object) -> object:
    if isinstance(value, str) and key(value).rpartition("-")[2] in surroundings.BY_DENSITY:
        raise InputError("fog and smoke vary. Give the density as a number from -1 to -9.")
    return value


def _rule_ids(value: object) -> object:
    return [part for part in value.split(",") if part.strip()] if isinstance(value, str) else value


def _rule_id(name: str) -> str:
    return ("-" if plain(name).startswith("-") else "") + key(plain(name))


def _condition(value: object) -> object:
    if isinstance(value, str) and len(value) <= limits.TEXT:
        return clean(value)
    if isinstance(value, int) and abs(value) <= limits.YARDS:
        return value
    raise InputError("must be a name, a whole number, true or false.")


def _fright(value: object) -> object:
    return 0 if value is True else None if value is False else value


def _surprise(value: object) -> object:
    if isinstance(value, bool):
        return value
    if not isinstance(value, str) or key(value) not in ("partial", "total", "initiative"):
        raise InputError('must be true, false, "partial", "total" or "initiative".')
    return key(value)


Surprise = Annotated[bool | Literal["partial", "total", "initiative"], BeforeValidator(_surprise)]
Penalty = Annotated[int, Field(ge=-10, le=0), NUMERIC]
LightLevel = Annotated[Penalty, named_number(surroundings.LIGHT, "light")]
Weather = Annotated[
    Penalty, named_number(surroundings.WEATHER, "weather"), BeforeValidator(_needs_density)
]
Seconds = Annotated[int, Field(ge=0, le=limits.SECONDS), NUMERIC]
_MANA = {"none": 0, "low": 1, "normal": 2, "high": 3, "very high": 4}
Mana = Annotated[int, Field(ge=0, le=4), NUMERIC, named_number(_MANA, "mana level")]
RuleId = Annotated[Name, AfterValidator(_rule_id)]


class EffectTable(Table):
    name: Name
    level: Signed
    seconds: Amount = 0
    damage: Name | None = None
    interval: Annotated[Amount, Field(ge=1)] = 1
    resist: Modifier | None = None


class MountTable(Outfit):
    shorthand: ClassVar[str] = "use"
    synonyms: ClassVar[dict[str, str]] = {"armour": "armor"}

    use: str
    name: Name | None = None
    hp: Signed | None = None


class MemberTable(Outfit):
    shorthand: ClassVar[str] = "use"
    synonyms: ClassVar[dict[str, str]] = {"armour": "armor", "elevation": "height"}

    use: str
    count: Annotated[int, Field(ge=0, le=limits.FIGHTERS), NUMERIC] = 1
    name: Name | None = None
    at: Point | None = None
    facing: Point | None = None
    height: Coordinate = 0.0
    posture: Annotated[Name, one_of(POSTURES, "posture")] = "standing"
    ready: bool = True
    arrives: Seconds = 0
    mount: MountTable | None = None
    morale: Name = ""
    focus: Name = ""
    hp: Signed | None = None
    fp: Signed | None = None
    blinded: bool = False
    crippled: Many[Name] = []
    infected: bool = False
    shots: ByName[Amount] = {}
    uses: ByName[Amount] = {}
    broken: Many[Name] = []
    effects: Many[EffectTable] = []
    suit: LoadoutTable | None = None
    zombified: bool = False
    cover: Column | None = None


class GoalTable(Table):
    survive: Annotated[Seconds, Field(ge=1)] | None = None
    escape: Annotated[int, Field(ge=1, le=limits.FIGHTERS), NUMERIC] | None = None


def _goal(value: object, as_table: ValidatorFunctionWrapHandler) -> object:
    if isinstance(value, dict) and len(value) == 1 and None not in value.values():
        return as_table(value)
    if not isinstance(value, str) or key(value) not in ("defeat", "escape"):
        raise InputError(
            'must be "defeat", "escape", a time to last, like { survive = 30 }, or a number to '
            "get out, like { escape = 3 }."
        )
    return key(value)


Goal = Annotated[
    Literal["defeat", "escape"] | GoalTable,
    GetPydanticSchema(lambda _, schema_of: schema_of(GoalTable)),
    WrapValidator(_goal, json_schema_input_type=Literal["defeat", "escape"] | GoalTable),
]


class SideTable(Table):
    name: Name | None = None
    members: Many[MemberTable] = []
    surprised: Surprise = False
    fright: Annotated[Modifier | None, BeforeValidator(_fright)] = None
    approach: Annotated[Name, one_of(("sneak", "ambush"), "approach")] = ""
    difficulty: Annotated[Modifier, named_number(surroundings.DIFFICULTY, "difficulty")] = 0
    helped_by: Name = ""
    fallen: Annotated[Name, one_of(("kill", "spare"), "fate for the fallen")] = ""
    plan: Annotated[Name, one_of(PLANS, "plan")] = "advance"
    goal: Goal = "defeat"


class CoverTable(Table):
    name: Name = "cover"
    at: Point
    width: Yards = 1.0
    dr: Amount | None = None
    low: bool | None = None


class LightTable(Table):
    name: Name = "light"
    level: LightLevel | None = None
    at: Point | None = None
    carried_by: Name | None = None
    radius: Yards = 4.0


class HouseRuleTable(Table):
    label: Name
    value: Modifier
    rolls: Many[Identifier]
    when: ByName[Annotated[Any, AfterValidator(_condition)]] = {}


class EncounterTable(Table):
    name: Name | None = None
    rules: Annotated[Many[RuleId], BeforeValidator(_rule_ids)] = []
    distance: Yards = 10.0
    light: LightLevel = 0
    weather: Many[Weather] = []
    map: MapTable | None = None
    sides: Many[SideTable] = []
    cover: Many[CoverTable] = []
    lights: Many[LightTable] = []
    house_rules: Many[HouseRuleTable] = []
    mana: Mana | None = None
    settings: ByName[Signed] = {}
    notes: Many[Name] = []
