"""Damage figures, and the damage that ST gives."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from typing_extensions import override

DAMAGE_TYPES = ("cr", "cut", "imp", "pi-", "pi", "pi+", "pi++", "burn", "cor", "tox", "fat")
PIERCING = ("pi-", "pi", "pi+", "pi++")
IGNORES_DR = 100_000.0
"""The armor divisor that stands for an infinite one."""
DAMAGE_TAGS = {
    "cold": "cold",
    "dbt": "double blunt trauma",
    "dkb": "double knockback",
    "inc": "incendiary",
    "nbt": "no blunt trauma",
    "nkb": "no knockback",
    "nw": "no wounding",
    "rad": "radiation",
    "sur": "surge",
    "tbb": "tight-beam",
}
"""The damage modifiers (B104, B111, B399) but for "ex", in the order of printing."""


@dataclass(frozen=True)
class Damage:
    """A damage roll, with ST already worked in: `(dice)d + adds`, times `multiplier`."""

    dice: int
    adds: int
    type: str
    """One of `DAMAGE_TYPES`."""
    divisor: float = 1.0
    multiplier: float = 1
    explosive: bool = False
    fragments: int = 0
    """Dice of fragments. `fragment` has the whole roll."""
    base: Literal["", "thr", "sw"] = ""
    """Which ST-based damage the figure includes, if any."""
    fragment_adds: int = 0
    fragment_type: str = "cut"
    fragment_divisor: float = 1.0
    fragment_multiplier: float = 1
    tags: tuple[str, ...] = ()
    """Keys of `DAMAGE_TAGS`, in its order."""
    linked: tuple["Damage", ...] = ()
    """Further rolls of the same hit, each of which meets DR by itself (B106)."""

    @property
    def wounds(self) -> bool:
        """What gets through injures. Toxic radiation gives rads in its place (B105)."""
        return "nw" not in self.tags and not ("rad" in self.tags and self.type == "tox")

    @property
    def fragment(self) -> "Damage | None":
        """What one fragment does."""
        if not self.fragments:
            return None
        figures = (self.fragment_type, self.fragment_divisor, self.fragment_multiplier)
        return Damage(self.fragments, self.fragment_adds, *figures)

    def with_fragment(self, fragment: "Damage") -> "Damage":
        return replace(
            self,
            fragments=fragment.dice,
            fragment_adds=fragment.adds,
            fragment_type=fragment.type,
            fragment_divisor=fragment.divisor,
            fragment_multiplier=fragment.multiplier,
        )

    @property
    def parts(self) -> tuple["Damage", ...]:
        """Each roll of one hit: this one alone, and then those linked to it."""
        return (replace(self, linked=()), *self.linked) if self.linked else (self,)

    def written_from(self, roll: str) -> str:
        """Return the figure with other words, such as "sw+1", for its dice and adds."""
        times = f"x{_decimal(self.multiplier)}" if self.multiplier != 1 else ""
        divisor = divisor_text(self.divisor)
        words = [f"{roll}{times}{divisor}", self.type, *(["ex"] * self.explosive), *self.tags]
        if self.fragments:
            words.append(f"[{str(self.fragment).removesuffix(' cut')}]")
        return " ".join([*words, *(f"+ {each} linked" for each in self.linked)])

    @override
    def __str__(self) -> str:
        return self.written_from(dice_text(self.dice, self.adds))


@dataclass(frozen=True)
class Blow:
    """All the damage of one hit, as one line gives it."""

    damage: Damage
    follow_up: Damage | None = None

    @override
    def __str__(self) -> str:
        carried = self.follow_up.parts if self.follow_up else ()
        return " + follow-up ".join(map(str, (self.damage, *carried)))


def _decimal(value: float) -> str:
    """Write a number so that it reads back exactly: a third as "1/3"."""
    for below in (3, 6, 7, 9):
        if round(value, 6) != value and round(value * below) / below == value:
            return f"{round(value * below)}/{below}"
    return repr(float(value)).removesuffix(".0")


def divisor_text(divisor: float) -> str:
    """Write an armor divisor as it follows the dice: nothing for 1."""
    if divisor == 1:
        return ""
    return "(\u221e)" if divisor >= IGNORES_DR else f"({_decimal(divisor)})"


def dice_text(dice: int, adds: int) -> str:
    """Write a roll as the books do: "2d+1", "1d", or a bare number."""
    if dice == 0:
        return str(adds)
    return f"{dice}d{adds:+d}" if adds else f"{dice}d"


# From ST 45 the table moves in steps of 5 (B16): ST -> (thrust, swing).
_HIGH_ST = {
    45: ((5, 0), (7, 1)),
    50: ((5, 2), (8, -1)),
    55: ((6, 0), (8, 1)),
    60: ((7, -1), (9, 0)),
    65: ((7, 1), (9, 2)),
}


def _climb(steps: int) -> tuple[int, int]:
    """Walk up the ladder 1d-1, 1d, 1d+1, 1d+2, 2d-1, ..."""
    return 1 + steps // 4, steps % 4 - 1


def _high(st: int, column: int) -> tuple[int, int]:
    if st < 70:
        return _HIGH_ST[st - st % 5][column]
    return st // 10 + 1 + 2 * column, 2 if st < 100 and st % 10 >= 5 else 0


def thrust(st: int) -> tuple[int, int]:
    """Return thrust damage as (dice, adds) (B16)."""
    if st < 11:
        return 1, (max(st, 1) + 1) // 2 - 7
    return _climb((min(st, 40) - 11) // 2) if st < 45 else _high(st, 0)


def swing(st: int) -> tuple[int, int]:
    """Return swing damage as (dice, adds) (B16)."""
    if st < 9:
        return 1, (max(st, 1) + 1) // 2 - 6
    if st < 27:
        return _climb(st - 9)
    return _climb(18 + (min(st, 40) - 27) // 2) if st < 45 else _high(st, 1)


def shifted(
    roll: tuple[int, int], table: Callable[[int], tuple[int, int]], old_st: int, new_st: int
) -> tuple[int, int]:
    """Move a roll as far as `thrust` or `swing` moves between two STs."""
    old, new = table(old_st), table(new_st)
    return max(1, roll[0] + new[0] - old[0]), roll[1] + new[1] - old[1]
