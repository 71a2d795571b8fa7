"""Quantities as people type them. Inside, all is yards, pounds and seconds."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from decimal import Decimal

from rollunder.model.errors import InputError, did_you_mean
from rollunder.model.names import key

METER = 1 / 0.9144
KILOGRAM = 1 / 0.45359237
MPH = 0.5
"""Yards a second in one mile an hour, as the game rounds it."""


@dataclass(frozen=True)
class _Kind:
    units: dict[str, float]
    example: str
    least: float
    most: float
    limits: str


def _spelled(units: dict[str, float]) -> dict[str, float]:
    return {name: size for names, size in units.items() for name in names.split()}


_WEIGHT = _Kind(
    _spelled({
        "lb lbs pound pounds #": 1, "oz ounce ounces": 1 / 16, "ton tons tn": 2000, "stone st": 14,
        "kg kgs kilo kilos kilogram kilograms": KILOGRAM, "g gram grams": KILOGRAM / 1e3,
        "mg": KILOGRAM / 1e6, "t tonne tonnes": KILOGRAM * 1e3,
    }),
    '150, 80kg, "2 oz" or "100 tons"', 1e-12, 1e12, "a trillionth of a pound to a trillion pounds",
)  # fmt: skip
_LENGTH = _Kind(
    _spelled({
        "yd yds yard yards hex hexes": 1, "ft foot feet '": 1 / 3, 'in inch inches "': 1 / 36,
        "mi mile miles": 1760, "m meter meters metre metres": METER, "cm": METER / 100,
        "mm": METER / 1e3, "km": METER * 1e3,
    }),
    "6ft, 5'10\", 1.8m or 3yd", 1e-6, 1e9, "a millionth of a yard to a billion yards",
)  # fmt: skip
_SPEED = _Kind(
    _spelled({
        "yd/s yds/s yps": 1, "ft/s fps": 1 / 3, "mph": MPH, "m/s": METER,
        "km/h kph kmh": METER / 3.6,
    }),
    "5, 20mph, 3m/s or 30km/h", 1e-6, 1e9, "a millionth of a yard to a billion yards a second",
)  # fmt: skip
_TYPED = str.maketrans("\u2018\u2019\u2032\u201c\u201d\u2033\u2212\u2013", "'''\"\"\"--")
_PART = re.compile(r"""\s*(\d+/[1-9]\d*|\d*\.?\d+(?:e[+-]?\d+)?)\s*([a-z][a-z/]*|['"#]|)\.?""")
_THOUSANDS = re.compile(r"(?<![\d.])[1-9]\d{0,2}(?:,\d{3})+(?![\d,])")


def _measure(text: str, name: str, kind: _Kind, bare: str, zero: bool) -> float:
    shown = f'{name}: "{text[:40]}"'
    typed = text.translate(_TYPED).replace("''", '"').strip().lower()
    typed = _THOUSANDS.sub(lambda digits: digits[0].replace(",", ""), typed[:61])
    if typed.startswith("-"):
        raise InputError(f"{shown} is negative. Write it like {kind.example}.")
    parts = _PART.findall(typed)
    if not parts or len(text) > 60 or _PART.sub("", typed):
        raise InputError(f"{shown} is not a quantity. Write it like {kind.example}.")
    total, last = 0.0, ""
    for amount, written in parts:
        unit = written or (bare if len(parts) == 1 else "in" if last in ("'", "ft") else "")
        if not unit:
            raise InputError(f"{shown} needs a unit. Write it like {kind.example}.")
        if unit not in kind.units:
            raise InputError(f"{shown} has an unknown unit. {did_you_mean(unit, kind.units)}")
        above, _, below = amount.partition("/")
        total += float(above) / float(below or 1) * kind.units[unit]
        last = unit
    if total == 0 and not zero:
        raise InputError(f"{shown} must be more than zero. Write it like {kind.example}.")
    if total and not kind.least <= total <= kind.most:
        raise InputError(f"{shown} is out of range. Give from {kind.limits}.")
    return total


def pounds(text: str, name: str, *, zero: bool = False) -> float:
    """Read a weight; a bare number is pounds. `name` labels the `InputError`."""
    return _measure(text, name, _WEIGHT, "lb", zero)


def yards(text: str, name: str, *, bare: str = "yd", zero: bool = False) -> float:
    """Read a length. A bare number is in the unit `bare`, and is refused if that is empty."""
    return _measure(text, name, _LENGTH, bare, zero)


def speed(text: str, name: str, *, zero: bool = False) -> float:
    """Read a speed, in yards a second, as a bare number is."""
    return _measure(text, name, _SPEED, "yd/s", zero)


def optional(read: Callable[..., float], text: str | None, name: str, **how: bool) -> float | None:
    """Read, with `pounds`, `yards` or `speed`, a quantity that may have been left out."""
    return None if text is None else read(text, name, **how)


def in_full(value: float) -> str:
    """Write a number as people do, with no exponent unless it would fill a line."""
    short = f"{value:.12g}"
    return f"{Decimal(short):,f}" if 1e-15 < abs(value) < 1e16 else short


def bounded(name: str, value: float, least: float, most: float) -> float:
    """Return a number that is within limits, or raise `InputError`. NaN is never within."""
    if not least <= value <= most:
        raise InputError(
            f"{name}: {in_full(value)} is out of range. "
            f"Give a number from {in_full(least)} to {in_full(most)}."
        )
    return value


def one_of(name: str, word: str, known: Iterable[str]) -> str:
    """Return the one of `known` that a word spells, or raise `InputError`."""
    choices = list(known)
    if key(word) not in choices:
        raise InputError(f'{name}: "{word[:40]}" is unknown. {did_you_mean(word, choices)}')
    return key(word)
