"""What an ability costs its user. A spell is paid for as magic, and all else in FP."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from rollunder.engine.state.kinds import UNLIMITED
from rollunder.packs.core.harm.hit_points import is_tired, least_untired, tire

if TYPE_CHECKING:
    from rollunder.engine.state.fight import Fight
    from rollunder.engine.state.fighter import Fighter
    from rollunder.packs.core.abilities.magic import Magic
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


def later_price(magic: Magic, user: Fighter, amount: i64) -> float:
    """Return what some energy would have been worth in the later fights of a series."""
    return _LATER * magic.borrowed(user, amount)


def _size(power: Power, subject: Fighter | None) -> i64:
    if subject is None or not power.spell or power.area > 0 or power.delivered:
        return 1
    return 1 + max(0, subject.sm)


def cost(power: Power, level: i64, subject: Fighter | None) -> i64:
    """Multiply for size or radius, and then take off for skill."""
    return max(0, power.cost * level * _size(power, subject) - power.saving)


def upkeep(power: Power, level: i64, subject: Fighter | None) -> i64:
    given, times = power.ability.upkeep, level * _size(power, subject)
    whole = (i64(int(given)) if given.isdigit() else power.cost) * times
    return max(0, ((whole + 1) // 2 if given == "half" else whole) - power.saving)


def energy(power: Power) -> i64:
    """Return the most that its user can pay without burning HP."""
    if power.spell:
        return power.magic.energy(power.user)
    return max(0, power.user.fp) if power.user.max_fp > 0 else UNLIMITED


def spare(power: Power) -> i64:
    """Return the most that its user can pay and not be tired."""
    if power.spell:
        return power.magic.spare(power.user)
    return max(0, energy(power) - least_untired(power.user))


def can_pay(power: Power, amount: i64) -> bool:
    if power.spell:
        amount -= max(0, power.user.hp - 1)  # HP can be burned.
    return amount <= 0 or amount <= energy(power)


def pay(fight: Fight, power: Power, amount: i64) -> None:
    if power.spell:
        power.magic.pay(fight, power.user, amount)
    else:
        tire(fight, power.user, amount)
