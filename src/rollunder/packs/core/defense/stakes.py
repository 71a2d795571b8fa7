"""What a bot makes of a blow that is coming, for the defenses that are choices of their own."""

from mypy_extensions import i64

from rollunder.engine.resolve import attack
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.state.fight import Fight


def declared_level(fight: Fight, strike: Strike) -> i64:
    """Return the level of the defense that has been chosen, as it stands."""
    return attack.defense_roll(fight, strike, strike.defense.base(fight, strike), False).level
