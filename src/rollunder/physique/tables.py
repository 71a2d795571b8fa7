"""The tables that Book 4 leans on and does not print. See docs/rulings/feats.md."""

import math
from dataclasses import dataclass, field

_RUNGS = (1.0, 1.5, 2.0, 3.0, 5.0, 7.0)
MOST_SIZE = 30


@dataclass(frozen=True)
class Level:
    """One row of the Encumbrance Table."""

    name: str
    rank: int
    """0 for None, 1 for Light, -1 for Neg 1."""
    wsr: float
    """The most weight for each point of Load ST."""
    factor: float
    """The Encumbrance Factor at that WSR."""
    move: float
    """The Move Modifier."""
    half: int
    full: int

    @property
    def msr(self) -> float:
        """The most effective MSR. On land at 1 g, both columns then give the same row."""
        return self.wsr * self.factor


_NEGATIVE = (
    (10, 2.3, 1.25), (7, 1.9, 1.5), (5, 1.7, 2), (3, 1.4, 2.5), (2, 1.3, 3),
    (1.5, 1.2, 4), (1, 1.1, 5), (0.7, 1.1, 6), (0.5, 1, 7), (0.3, 1, 9),
)  # fmt: skip
_POSITIVE = (
    ("None", 17, 3, 1), ("Light", 19, 3, 0.8), ("Medium", 21, 4, 0.6), ("Heavy", 27, 6, 0.4),
    ("Extra-Heavy", 35, 10, 0.2), ("Super-Heavy", 45, 20, 0.1), ("Extreme", math.inf, 20, 0),
)  # fmt: skip
_LEVELS = (
    *reversed([Level(f"Neg {n}", -n, *row, n // 2, n) for n, row in enumerate(_NEGATIVE, 1)]),
    *(Level(row[0], n, *row[1:], -n, -2 * n) for n, row in enumerate(_POSITIVE)),
)
_PACES = {"step": 0.2, "sprint": 1.2}
_EFFORT = dict.fromkeys(("jump", "throw", "run", "swim", "fly", "climb"), 0.05) | {"lift": 0.1}
_CLIMBS = {
    "ladder": 1.0, "tree": 1 / 3, "rope": 1 / 3, "rocks": 1 / 6, "wall": 1 / 15,
    "building": 1 / 30, "cracks": 1 / 30,
}  # fmt: skip


@dataclass(frozen=True)
class Tables:
    """Every figure that a user may replace."""

    levels: tuple[Level, ...] = _LEVELS
    """From the lightest. The last has no upper limit."""
    scales: dict[int, float] = field(default_factory=dict)
    """Linear Scale for the Sizes where it is not the usual one."""
    paces: dict[str, float] = field(default_factory=_PACES.copy)
    """Multiples of Move. A user may add paces."""
    fatigue: dict[str, float] = field(default_factory=dict)
    """Seconds for each FP, at "move" or at a pace. The text's own figures are lost."""
    effort: dict[str, float] = field(default_factory=_EFFORT.copy)
    """The gain, as a fraction of 1, for each -1 on an Extra Effort roll."""
    climbs: dict[str, float] = field(default_factory=_CLIMBS.copy)
    """An ordinary climber's yards a second, for the simple rule."""

    def scale(self, size: int) -> float:
        """Return the Linear Scale of a Size: 1 at 0, 2 at +2, 1/700 at -17."""
        rung = _RUNGS[abs(size) % 6] * 10.0 ** (abs(size) // 6)
        return self.scales.get(size, rung if size >= 0 else 1 / rung)

    def size(self, scale: float) -> int:
        """Return the Size whose Linear Scale is nearest."""
        sizes = range(-MOST_SIZE, MOST_SIZE + 1)
        return min(sizes, key=lambda size: abs(math.log(self.scale(size) / scale)))

    def by_weight(self, wsr: float) -> Level:
        return next(level for level in self.levels if _within(wsr, level.wsr))

    def by_mass(self, msr: float) -> Level:
        return next(level for level in self.levels if _within(msr, level.msr))

    def ranked(self, rank: int) -> Level:
        return next(level for level in self.levels if level.rank == rank)


def _within(ratio: float, limit: float) -> bool:
    # A ratio that is at a limit on paper may be a hair over it in floating point.
    return ratio <= limit * (1 + 1e-9)
