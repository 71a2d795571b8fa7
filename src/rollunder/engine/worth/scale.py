"""The fixed points of the scale."""

import math
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from rollunder.dice.success import chance
from rollunder.dice.totals import chances
from rollunder.engine.state.kinds import NONE

UNWISE: Final = -1e9
"""The worth of an option that no bot should take now."""
TRIFLE: Final = 1e-4
"""More than nothing, and less than anything that matters."""
LATER: Final = 0.85
"""What a gain is worth for coming one second later."""
_LOG_LATER: Final[float] = math.log(LATER)

# How much craft a fighter brings to its choices.
WITLESS: Final = 0
"""It strikes plainly at the torso."""
INSTINCT: Final = 1
"""It goes for a limb or the throat, and tries no tricks."""
CUNNING: Final = 2

FAIR_SKILL: Final = 7
"""A roll under this is a fumble as often as a hit, once the foe defends. It is a last resort."""
CALLED_SKILL: Final = 9
"""The least skill that anyone will accept for the sake of a better place to strike."""
_SKILLS: Final = 40
_LAST_RESORT: Final = 0.02


def discount(seconds: float) -> float:
    """Return what a gain is worth for coming so much later."""
    return 1.0 if seconds <= 0.0 else math.exp(_LOG_LATER * seconds)


def to_hit(level: i64) -> float:
    """Return the chance of an attack roll, but next to nothing for one not worth trying."""
    if level >= FAIR_SKILL:
        return chance(level)
    return 0.0 if level < 3 else _LAST_RESORT * chance(level)


def to_land(level: i64, sharp: i64, defense: i64) -> float:
    """Return the chance to hit and get past a defense. `sharp` is the skill toward criticals."""
    hit = to_hit(level)
    if defense < NONE // 2:
        return hit
    critical = min(hit, chance(6 if sharp >= 16 else 5 if sharp == 15 else 4))
    return critical + (hit - critical) * (1.0 - chance(defense))


def to_win(lead: i64) -> float:
    """Return roughly the chance of winning a Quick Contest with a level so much the higher."""
    return max(0.01, min(0.99, 0.45 + 0.085 * float(lead)))


_MARGINS: Final = vec[float]([-1.0] * (_SKILLS * _SKILLS))


def margin_won(own: i64, other: i64) -> float:
    """Return the average by which a successful roll beats another's margin of success, if any."""
    own, other = max(0, min(_SKILLS - 1, own)), max(0, min(_SKILLS - 1, other))
    margins = _MARGINS
    if margins[own * _SKILLS + other] < 0.0:
        margins[own * _SKILLS + other] = _margin(own, other)
    return margins[own * _SKILLS + other]


def _margin(own: int, other: int) -> float:
    rolls = chances(3).items()
    return sum(
        one * two * max(0, own - mine - max(0, other - theirs))
        for mine, one in rolls
        for theirs, two in rolls
    )


def either(one: float, other: float) -> float:
    """Return the worth of two things done to one foe, who can only be put down once."""
    return one + other - max(0.0, min(1.0, one)) * max(0.0, min(1.0, other))
