"""What an ability costs its user. A spell is paid for as magic, and all else in FP."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from rollunder.engine.state.kinds import UNLIMITED
from rollunder.packs.core.abilities.magic import magic_of
from rollunder.packs.core.harm.hit_points import is_tired, tire

if TYPE_CHECKING:
    from rollunder.engine.state.fight import Fight
    from rollunder.engine.state.fighter import Fighter
    from rollunder.packs.core.abilities.power import Power


_PRICE: Final = 0.12
"""What a bot makes of spending energy, by the share of its store: the uses that may yet come."""
_STEEPER: Final = 4.0
"""How much more that is for each point, if all is spent at once."""
_TIRED: Final = 0.15
"""What it costs to drop under a third of one's FP with a foe to face."""
_LATER: Final = 2.5
"""What a whole store of energy is worth in a fight that needs it."""


def price(user: Fighter, amount: i64, store: i64, to_spare: i64) -> float:
    """Return what some energy is worth to a bot, on the scale of `engine/worth/`."""
    share = float(amount) / float(max(6, store))
    tires = amount > to_spare and not is_tired(user)
    risk = (_TIRED if user.targeted_by > 0 else 0.2 * _TIRED) if tires else 0.0
    return _PRICE * share * (1.0 + _STEEPER * share) + risk


def later_price(fight: Fight, user: Fighter, amount: i64) -> float:
    """Return what some energy would have been worth in the later fights of a series."""
    return _LATER * magic_of(fight).borrowed(user, amount)


def _size(power: Power, subject: Fighter | None) -> i64:
    if subject is None or not power.spell or power.area > 0 or power.ability.delivery:
        return 1
    return 1 + max(0, subject.sm)


def _less_saving(fight: Fight, power: Power, cost: i64) -> i64:
    if not power.spell or power.ability.full_cost or power.ability.stops:
        return cost
    return max(0, cost - magic_of(fight).saving(power.skill))


def cost(fight: Fight, power: Power, level: i64, subject: Fighter | None) -> i64:
    """Multiply for size or radius, and then take off for skill."""
    return _less_saving(fight, power, power.cost * level * _size(power, subject))


def upkeep(fight: Fight, power: Power, level: i64, subject: Fighter | None) -> i64:
    given, times = power.ability.upkeep, level * _size(power, subject)
    whole = (i64(int(given)) if given.isdigit() else power.cost) * times
    return _less_saving(fight, power, (whole + 1) // 2 if given == "half" else whole)


def energy(fight: Fight, power: Power) -> i64:
    """Return the most that its user can pay without burning HP."""
    if power.spell:
        return magic_of(fight).energy(power.user)
    return max(0, power.user.fp) if power.user.max_fp > 0 else UNLIMITED


def spare(fight: Fight, power: Power) -> i64:
    """Return the most that its user can pay and not be tired."""
    if power.spell:
        return magic_of(fight).spare(power.user)
    return max(0, energy(fight, power) - (power.user.max_fp + 2) // 3)


def can_pay(fight: Fight, power: Power, amount: i64) -> bool:
    burnable = max(0, power.user.hp - 1) if power.spell else 0
    return amount <= energy(fight, power) + burnable


def pay(fight: Fight, power: Power, amount: i64) -> None:
    if power.spell:
        magic_of(fight).pay(fight, power.user, amount)
    else:
        tire(fight, power.user, amount)
