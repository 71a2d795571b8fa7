"""What every TOML table shares: bounded values, keys in any case, and plain messages."""

import re
from collections.abc import Callable
from typing import Annotated, Any, ClassVar, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)

from rollunder.importers import limits
from rollunder.importers.place import Place
from rollunder.importers.text import clean, plain, quoted
from rollunder.model.errors import InputError, did_you_mean
from rollunder.model.names import key

T = TypeVar("T")
TableT = TypeVar("TableT", bound=BaseModel)

_MESSAGES = {
    "missing": "this key is required. Add it.",
    "int": "must be a whole number, not {given}.",
    "float": "must be a number, not {given}.",
    "finite": "must be a finite number, not {given}.",
    "bool": "must be true or false, not {given}.",
    "string": "must be text in quotes, not {given}.",
    "list": "must be a list in [brackets], not {given}.",
    "dict": "must be a table of key = value pairs, not {given}.",
    "model": "must be a table of key = value pairs, not {given}.",
    "greater": "must be at least {ge:,.10g}, not {given}.",
    "less": "must be at most {le:,.11g}, not {given}.",
    "too": "may hold at most {max_length:,} entries.",
}


class _BadKeyError(InputError):
    def __init__(self, name: str, message: str) -> None:
        super().__init__(message)
        self.name = name


def _numeric(value: object) -> object:
    if isinstance(value, bool):
        raise InputError(f"must be a number, not {str(value).lower()}.")
    if isinstance(value, int) and value.bit_length() > 64:
        raise InputError("this number has far too many digits.")
    return plain(value) if isinstance(value, str) else value


def _name(text: str) -> str:
    if len(text) > limits.TEXT:
        raise InputError(f"may be at most {limits.TEXT} characters long.")
    if not key(clean(text)):
        raise InputError("must not be blank.")
    return clean(text)


def _as_text(value: object) -> object:
    if isinstance(value, bool):
        return "0" if value else "no"
    return str(_numeric(value)) if isinstance(value, int | float) else value


def _unique_keys(table: object, spelling: Callable[[str], str] = str.casefold) -> object:
    seen = set()
    for name in table if isinstance(table, dict) else ():
        if spelling(name) in seen:
            raise _BadKeyError(name, "this key is given twice. Keep one.")
        seen.add(spelling(name))
    return table


def listed(value: object) -> object:
    """Let one entry stand for a list of one."""
    return value if isinstance(value, list) else [value]


def one_of(known: tuple[str, ...], what: str) -> AfterValidator:
    """Accept one of `known` in any case or spacing."""

    def check(name: str) -> str:
        if key(name) not in known:
            raise InputError(f"unknown {what} {quoted(name)}. {did_you_mean(name, known)}")
        return key(name)

    return AfterValidator(check)


def named_number(known: dict[str, int], what: str) -> BeforeValidator:
    """Accept a number, or a name from `known` in its place."""

    def convert(value: object) -> object:
        if not isinstance(value, str) or re.fullmatch(r"\s*[+-]?[\d.]+\s*", plain(value)):
            return value
        for name, number in known.items():
            if key(name) == key(value):
                return number
        raise InputError(f"unknown {what} {quoted(value)}. {did_you_mean(value, known)}")

    return BeforeValidator(convert)


def _pair(value: object) -> object:
    if not isinstance(value, list) or len(value) != 2:
        raise InputError("must be a point in yards, like [3, -1.5].")
    return value


def _false_as_zero(value: object) -> object:
    absent = isinstance(value, str) and key(value) in ("no", "none", "n/a", "false")
    return 0 if value is False or absent else value


NUMERIC = BeforeValidator(_numeric)
OR_FALSE = BeforeValidator(_false_as_zero)
Name = Annotated[str, AfterValidator(_name)]
Identifier = Annotated[Name, AfterValidator(key)]
Column = Annotated[str, BeforeValidator(_as_text)]
"""A weapon-table figure, which a file may write as a number."""
Level = Annotated[int, Field(ge=0, le=limits.LEVEL), NUMERIC]
Modifier = Annotated[int, Field(ge=-limits.LEVEL, le=limits.LEVEL), NUMERIC]
Amount = Annotated[int, Field(ge=0, le=limits.AMOUNT), NUMERIC]
Signed = Annotated[int, Field(ge=-limits.AMOUNT, le=limits.AMOUNT), NUMERIC]
Yards = Annotated[float, Field(ge=0, le=limits.YARDS), NUMERIC]
Coordinate = Annotated[float, Field(ge=-limits.YARDS, le=limits.YARDS), NUMERIC]
Point = Annotated[tuple[Coordinate, Coordinate], BeforeValidator(_pair)]
Pounds = Annotated[float, Field(ge=0, le=limits.POUNDS), NUMERIC]
Many = Annotated[list[T], Field(max_length=limits.ENTRIES), BeforeValidator(listed)]
ByName = Annotated[dict[Name, T], Field(max_length=limits.ENTRIES), BeforeValidator(_unique_keys)]


class Table(BaseModel):
    """A TOML table that refuses the keys it does not know."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)
    shorthand: ClassVar[str] = ""
    """The key that a bare value stands for: "axe" for { use = "axe" }."""
    synonyms: ClassVar[dict[str, str]] = {}

    @classmethod
    def _spelling(cls, name: str) -> str:
        spelling = key(name[: limits.TEXT]).replace("-", "_")
        return cls.synonyms.get(spelling, spelling)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, table: object) -> object:
        if not isinstance(table, dict):
            return {cls.shorthand: table} if cls.shorthand else table
        _unique_keys(table, cls._spelling)
        for name in table:
            if cls._spelling(name) not in cls.model_fields:
                raise _BadKeyError(name, f"unknown key. {did_you_mean(name, cls.model_fields)}")
        return {cls._spelling(name): value for name, value in table.items()}


def validate(table: type[TableT], data: dict[str, Any], place: Place) -> TableT:
    """Check `data` against a table's keys, and raise `InputError` for the first fault."""
    try:
        return table.model_validate(data)
    except ValidationError as error:
        fault = error.errors(include_url=False)[0]
    for step in fault["loc"]:
        place = place if step == "[key]" else place / step
    context = fault.get("ctx", {})
    cause = context.get("error")
    if isinstance(cause, InputError):
        raise (place / cause.name if isinstance(cause, _BadKeyError) else place).error(str(cause))
    message = _MESSAGES.get(fault["type"].partition("_")[0], "cannot be {given}.")
    raise place.error(message.format(given=_shown(fault["input"]), **context))


def _shown(value: object) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a table"
    if isinstance(value, int) and value.bit_length() > 64:
        return "a huge number"
    return str(value).lower() if isinstance(value, int | float) else quoted(value)
