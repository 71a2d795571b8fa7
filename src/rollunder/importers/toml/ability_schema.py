"""The keys of an ability: a spell, a power or an item."""

from typing import Annotated, ClassVar

from pydantic import AfterValidator, Field

from rollunder.importers import limits
from rollunder.importers.toml.schema import (
    NUMERIC,
    Amount,
    ByName,
    Column,
    Level,
    Many,
    Modifier,
    Name,
    Table,
    one_of,
)
from rollunder.model import ability
from rollunder.model.special import read_symptom

_Levels = Annotated[int, Field(ge=1, le=ability.MOST_LEVELS), NUMERIC]
_Light = Annotated[int, Field(ge=-10, le=0), NUMERIC]
_Attribute = Annotated[Name, one_of(("st", "dx", "iq", "ht", "will", "per"), "attribute")]


def _symptom(text: str) -> str:
    read_symptom(text)
    return text


Symptom = Annotated[Name, AfterValidator(_symptom)]


class AbilityFigures(Table):
    """A key that is left out has the value of the bundled row, if there is one."""

    synonyms: ClassVar[dict[str, str]] = {"duration": "lasts", "radius": "area"}

    kind: Annotated[Name, one_of(ability.KINDS, "kind of ability")] = "power"
    when: Annotated[Name, one_of(ability.TRIGGERS, "moment")] = "turn"
    level: Level = 0
    skill: Name | None = None
    attribute: _Attribute = "iq"
    time: Annotated[int, Field(ge=1, le=limits.AMOUNT), NUMERIC] = 1
    cost: Level = 0
    full_cost: bool = False
    upkeep: Column = ""
    levels: _Levels = 1
    uses: Level = 0
    recharge: Amount = 0
    again: Modifier = 0

    on: Annotated[Name, one_of(ability.SUBJECTS, "subject")] = "foe"
    range: Amount = 1
    falloff: Annotated[Name, one_of(ability.FALLOFFS, "falloff")] = "none"
    area: Level = 0
    cone: Level = 0
    selective: bool = False
    stays: bool = False
    delivery: Annotated[Name, one_of(ability.DELIVERIES, "delivery")] = ""
    to_hit: Level = 0
    affects: Annotated[Name, one_of(ability.BEINGS, "kind of being")] = ""
    gaze: bool = False
    resist: Name = ""
    lasts: Amount = 0
    shake_off: bool = False

    damage: Name | None = None
    ignores_dr: bool = False
    drains: bool = False
    symptom: Symptom = ""
    heal: Column | None = None
    restore: Column | None = None
    condition: Annotated[Name, one_of(ability.CONDITIONS, "condition")] = ""
    fright: Modifier | None = None
    modifiers: ByName[Modifier] = {}
    wards: Many[Annotated[Name, one_of(ability.WARDS, "ward")]] = []
    cures: Many[Annotated[Name, one_of(ability.CURES, "cure")]] = []
    light: _Light | None = None
    dark: _Light | None = None
    coats: Name | None = None
    hits: Level = 0
    extra_turn: bool = False
    tires: Level = 0
    stops: Annotated[Name, one_of(ability.THREATS, "kind of attack")] = ""
    stores: bool = False
    peaceful: bool = False


class AbilityTable(AbilityFigures):
    shorthand: ClassVar[str] = "use"

    name: Name | None = None
    use: Name | None = None


class SpellTable(AbilityFigures):
    shorthand: ClassVar[str] = "level"

    use: Name | None = None


class ItemTable(AbilityFigures):
    shorthand: ClassVar[str] = "use"

    use: Name
    name: Name | None = None
    count: Annotated[int, Field(ge=1, le=limits.LEVEL), NUMERIC] = 1


class BeforehandTable(Table):
    shorthand: ClassVar[str] = "use"

    use: Name
    on: Many[Name] = []
    levels: _Levels = 1
