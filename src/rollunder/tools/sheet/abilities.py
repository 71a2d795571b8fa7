"""An ability in a few words."""

from rollunder.model.ability import Ability
from rollunder.model.damage import dice_text

_WHEN = {
    "aura": "each turn",
    "seen": "when first seen",
    "struck": "when struck",
    "hit": "when it hits",
}


def _amount(roll: tuple[int, int] | None) -> str:
    return "" if roll is None else dice_text(*roll) if roll[0] else str(roll[1])


def words(row: Ability) -> str:
    """Say what it does, on whom, and what it takes."""
    if row.stores:
        return f"holds {row.uses} energy"
    resist = row.resist.upper() if len(row.resist) == 2 else row.resist.capitalize()
    resist += f"{row.resist_modifier:+d}" if row.resist_modifier else ""
    each = " a level" if row.levels > 1 else ""
    phrases = (
        (not row.acts, "left to the GM"),
        (row.when in _WHEN, _WHEN.get(row.when, "")),
        (row.delivery, row.delivery),
        (row.damage, f"{row.damage}{', past DR' if row.ignores_dr else ''}"),
        (row.drains, "drains"),
        (row.heal, f"heals {_amount(row.heal)} HP"),
        (row.restore, f"restores {_amount(row.restore)} FP"),
        (row.condition, row.condition.replace("-", " ")),
        (row.fright is not None, f"Fright Check at {row.fright or 0:+d}"),
        (row.modifiers, ", ".join(f"{name} {value:+d}" for name, value in row.modifiers)),
        (row.wards, f"wards off {', '.join(row.wards)}"),
        (row.cures, f"ends {', '.join(row.cures)}"),
        (row.light is not None, f"light {row.light}"),
        (row.dark is not None, f"darkness {row.dark}"),
        (row.coats, f"weapon adds {row.coats}"),
        (row.extra_turn, "two maneuvers a turn"),
        (row.stops, f"defends against {row.stops}"),
        (row.area, f"{row.area} yd radius{each}"),
        (row.cone, f"{row.cone} yd cone"),
        (row.affects, f"{row.affects} only"),
        (resist, f"{resist} resists"),
        (row.lasts, f"lasts {row.lasts} s"),
        (row.cost, f"costs {row.cost}{each}{f', up to {row.levels}' if each else ''}"),
        (row.time > 1, f"takes {row.time} s"),
        (row.uses, f"{row.uses} {'use' if row.uses == 1 else 'uses'}"),
        (row.recharge, f"{row.recharge} s recharge"),
    )
    return "; ".join(phrase for given, phrase in phrases if given)
