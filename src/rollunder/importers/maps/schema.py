"""The keys of an encounter's [map]."""

from typing import Annotated, ClassVar

from pydantic import BeforeValidator, Field

from rollunder.importers import limits
from rollunder.importers.toml.schema import NUMERIC, Amount, Many, Name, Point, Table, Yards, one_of
from rollunder.model.errors import InputError


def _is_point(value: object) -> bool:
    return isinstance(value, list) and bool(value) and not isinstance(value[0], list | dict)


def _one_patch(value: object) -> object:
    return [value] if _is_point(value) else value


def _one_line(value: object) -> object:
    return [value] if isinstance(value, list) and value and _is_point(value[0]) else value


def _line(value: object) -> object:
    if not isinstance(value, list) or len(value) < 2 or _is_point(value):
        raise InputError("must be a line through two or more points, like [[0, 2.5], [6, 2.5]].")
    return value


Line = Annotated[list[Point], Field(max_length=limits.ENTRIES), BeforeValidator(_line)]
Lines = Annotated[Many[Line], BeforeValidator(_one_line)]


class ErasedTable(Table):
    shorthand: ClassVar[str] = "at"
    synonyms: ClassVar[dict[str, str]] = {"from": "at"}

    at: Point
    to: Point | None = None


class PatchTable(ErasedTable):
    radius: Yards | None = None


class RaisedTable(PatchTable):
    height: Annotated[float, Field(gt=0, le=limits.MAP_YARDS), NUMERIC]


class DoorTable(Table):
    synonyms: ClassVar[dict[str, str]] = {"from": "at"}

    name: Name | None = None
    at: Point | None = None
    to: Point | None = None
    state: Annotated[Name, one_of(("open", "shut", "closed", "locked"), "state")] | None = None
    dr: Amount | None = None
    hp: Annotated[Amount, Field(ge=1)] | None = None
    erased: bool = False


Patches = Annotated[Many[PatchTable], BeforeValidator(_one_patch)]


class MapTable(Table):
    synonyms: ClassVar[dict[str, str]] = {"exit": "exits"}

    grid: str | None = None
    file: str | None = None
    open: bool = False
    yards_per_square: Annotated[float, Field(ge=0.1, le=100), NUMERIC] | None = None
    windows: bool = True
    erase: Annotated[Many[ErasedTable], BeforeValidator(_one_patch)] = []
    walls: Lines = []
    bars: Lines = []
    doors: Many[DoorTable] = []
    rough: Patches = []
    brush: Patches = []
    raised: Many[RaisedTable] = []
    exits: Patches = []
