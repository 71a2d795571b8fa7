"""The keys of a character file and of the bundled gear."""

from typing import Annotated, ClassVar

from pydantic import BeforeValidator, Field

from rollunder.importers import limits
from rollunder.importers.toml.ability_schema import (
    AbilityTable,
    BeforehandTable,
    ItemTable,
    SpellTable,
    Symptom,
)
from rollunder.importers.toml.loadout_schema import LoadoutTable
from rollunder.importers.toml.schema import (
    NUMERIC,
    OR_FALSE,
    Amount,
    ByName,
    Column,
    Identifier,
    Level,
    Many,
    Modifier,
    Name,
    Pounds,
    Table,
    Yards,
    one_of,
)
from rollunder.model.body import LOCATION_KINDS
from rollunder.model.names import key
from rollunder.model.special import CONDITIONS

EVERYWHERE = "all"
_DIFFICULTIES = {"e": "easy", "a": "average", "h": "hard", "vh": "very-hard"}


def _spelled_out(value: object) -> object:
    return _DIFFICULTIES.get(key(value), value) if isinstance(value, str) else value


def by_location(value: object) -> object:
    return value if isinstance(value, dict) else {EVERYWHERE: value}


Positive = Annotated[int, Field(ge=1, le=limits.AMOUNT), NUMERIC]
Seconds = Annotated[int, Field(ge=1, le=limits.YARDS), NUMERIC]
Size = Annotated[float, Field(ge=0.001, le=limits.POUNDS), NUMERIC]
Defense = Annotated[Level, OR_FALSE]
"""0 stands for false: it never makes this defense."""
Attribute = Annotated[Name, one_of(("st", "dx", "iq", "ht", "will", "per"), "attribute")]
Difficulty = Annotated[
    Name, one_of(tuple(_DIFFICULTIES.values()), "difficulty"), BeforeValidator(_spelled_out)
]


class SkillTable(Table):
    shorthand: ClassVar[str] = "level"

    level: Level | None = None
    points: Annotated[int, Field(ge=1, le=limits.LEVEL), NUMERIC] | None = None
    attribute: Attribute = "dx"
    difficulty: Difficulty | None = None
    burden: Amount | None = None


class AttackFigures(Table):
    """The keys that an attack and a weapon taken from the gear list have in common."""

    synonyms: ClassVar[dict[str, str]] = {"accuracy": "acc", "recoil": "rcl"}

    skill: Name | None = None
    level: Level | None = None
    damage: Name | None = None
    hands: Annotated[int, Field(ge=0, le=2), NUMERIC] | None = None
    st: Column | None = None
    weight: Pounds = 0.0
    tags: Many[Identifier] = []
    reach: Column | None = None
    parry: Column | None = None
    range: Column | None = None
    min_range: Amount | None = None
    acc: Column | None = None
    scope: Level | None = None
    rof: Column | None = None
    shots: Column | None = None
    spare: Amount | None = None
    rcl: Column | None = None
    bulk: Modifier | None = None
    follow_up: Name | None = None
    cycles: Annotated[int, Field(ge=1, le=limits.LEVEL), NUMERIC] | None = None
    interval: Seconds | None = None
    affliction: Annotated[Name, one_of(CONDITIONS, "condition")] | None = None
    resist: Modifier | None = None
    resist_with: Annotated[Name, one_of(("ht", "will"), "attribute")] | None = None
    resist_per: Annotated[int, Field(ge=1, le=limits.LEVEL), NUMERIC] | None = None
    halved: bool | None = None
    lasts: Seconds | None = None
    per_point: Seconds | None = None
    symptom: Symptom | None = None
    binding: Level | None = None
    drain: Level | None = None
    area: Level | None = None
    cone: Level | None = None
    uses: Level | None = None
    recharge: Seconds | None = None
    fp: Level | None = None
    spell: Level | None = None
    energy: Annotated[int, Field(ge=1, le=limits.LEVEL), NUMERIC] | None = None


class AttackTable(AttackFigures):
    name: Name
    usage: Name | None = None


class WeaponTable(AttackFigures):
    shorthand: ClassVar[str] = "use"

    use: Name
    name: Name | None = None


class ArmorTable(Table):
    shorthand: ClassVar[str] = "use"

    use: Name | None = None
    name: Name | None = None
    covers: Many[Name] = [EVERYWHERE]
    dr: Amount | None = None
    versus: ByName[Amount] = {}
    flexible: bool = False
    natural: bool = False
    tough_skin: bool = False
    hardened: Level = 0
    ablative: bool = False
    semi_ablative: bool = False
    facing: Annotated[Name, one_of(("front", "back", "right", "left"), "side")] | None = None
    weight: Pounds = 0.0


class TraitTable(Table):
    """A trait taken as it stands: no other is read into its name, and it changes no figure."""

    name: Name
    level: Amount = 1
    counted: bool = False


class LocationTable(Table):
    name: Name
    key: Name | None = None
    kind: Annotated[Name, one_of(LOCATION_KINDS, "kind of location")]
    penalty: Modifier = 0
    slots: Level = 0
    dr: Amount = 0
    side: Annotated[Name, one_of(("right", "left"), "side")] | None = None
    aimable: bool = True


class BodyTable(Table):
    name: Name = "custom"
    dice: Annotated[int, Field(ge=1, le=limits.DICE), NUMERIC] = 3
    locations: Many[LocationTable]


class Outfit(Table):
    """What a character file lists and an encounter may add."""

    libraries: Many[Name] = []
    traits: Many[Name] = []
    weapons: Many[WeaponTable] = []
    armor: Many[ArmorTable] = []
    wear: Many[LoadoutTable] = []
    load: Pounds | None = None
    encumbrance: Annotated[int, Field(ge=0, le=4), NUMERIC] | None = None
    tactic: Identifier = ""
    spells: ByName[SpellTable] = {}
    gear: Many[ItemTable] = []
    abilities: Many[AbilityTable] = []
    beforehand: Many[BeforehandTable] = []


class CharacterTable(Outfit):
    synonyms: ClassVar[dict[str, str]] = {
        "armour": "armor",
        "basic_speed": "speed",
        "basic_move": "move",
        "perception": "per",
    }

    name: Name
    based_on: Name | None = None
    maneuver: Name = ""
    st: Amount = 10
    dx: Level = 10
    iq: Level = 10
    ht: Annotated[int, Field(ge=1, le=limits.LEVEL), NUMERIC] = 10
    hp: Positive | None = None
    will: Level | None = None
    per: Level | None = None
    fp: Annotated[Amount, OR_FALSE] | None = None
    speed: Annotated[float, Field(ge=0, le=limits.LEVEL), NUMERIC] | None = None
    move: Amount | None = None
    dodge: Defense | None = None
    parry: Defense | None = None
    block: Defense | None = None
    db: Level = 0
    dr: Annotated[ByName[Amount], BeforeValidator(by_location)] | None = None
    sm: Annotated[int, Field(ge=-limits.SM, le=limits.SM), NUMERIC] = 0
    weight: Size | None = None
    height: Size | None = None
    length: Yards | None = None
    sex: Annotated[Name, one_of(("male", "female", "none", "other"), "sex")] = "none"
    body: Annotated[Name, one_of(("humanoid", "quadruped"), "body")] = "humanoid"
    body_plan: BodyTable | None = None
    thrust: Name | None = None
    swing: Name | None = None
    fixed_traits: Many[TraitTable] = []
    unsupported: Many[str] = []
    notes: Many[str] = []
    skills: ByName[SkillTable] = {}
    attacks: Many[AttackTable] = []


class GearWeapon(AttackFigures):
    """A weapon of the gear list. Its own figures hold for each of its `modes`."""

    name: Name
    aliases: Many[Name] = []
    db: Level = 0
    modes: ByName[AttackFigures] = {}


class GearArmor(ArmorTable):
    name: Name
    aliases: Many[Name] = []


class GearTable(Table):
    weapons: Many[GearWeapon] = []
    armor: Many[GearArmor] = []


class AbilityRow(AbilityTable):
    """A bundled spell, item or power. One that has an `attack` is only that."""

    aliases: Many[Name] = []
    attack: AttackTable | None = None


class AbilityRows(Table):
    abilities: Many[AbilityRow] = []
    peaceful: Many[Name] = []
