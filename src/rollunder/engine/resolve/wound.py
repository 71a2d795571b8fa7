"""One dose of damage, from its dice to what it does."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64, mypyc_attr

from rollunder.engine.state.kinds import HUGE_PIERCING, IMPALING, NONE, UNLIMITED

if TYPE_CHECKING:
    from rollunder.engine.resolve.strike import Strike
    from rollunder.engine.state.fighter import Fighter
    from rollunder.engine.state.part import Part
    from rollunder.engine.state.weapon import Weapon


@final
@mypyc_attr(free_list_len=1, acyclic=True)
class Wound:
    """Rules fill it in stage by stage. Nothing happens to the victim until it is inflicted."""

    def __init__(self, victim: Fighter, part: Part, weapon: Weapon, strike: Strike | None) -> None:
        self.victim: Final = victim
        self.part = part
        self.weapon: Final = weapon
        self.strike: Final = strike
        """None for harm that nobody aimed, such as a fall."""
        self.first: bool = True
        """It is the first hit of its strike."""
        self.area: bool = False if strike is None else strike.area
        self.fallen = 0.0
        """Yards, if it is a fall onto hard ground."""
        self.notes: list[str] | None = None

        # `damage_modifier`
        self.dice: i64 = weapon.dice
        self.adds: i64 = weapon.adds
        self.type: i64 = weapon.type
        self.scale: float = weapon.times * (1.0 if strike is None else strike.scale)
        self.maximum: bool = False
        """It deals the most that its dice can."""
        self.rolled: i64 = 0
        self.basic: i64 = 0

        # `armor_modifier` and the `penetration` slot
        self.spot: i64 = 0
        """The 1d for where it falls on a patchy part; 0 if there is no such roll."""
        self.cover: i64 = 0
        """The DR of what it has come through, for harm that is not the hit of a strike."""
        self.dr: i64 = 0
        self.more_flexible: i64 = 0
        """The flexible DR that it meets beyond the part's own."""
        self.internal: bool = False
        """It is dealt inside the body, where no DR counts."""
        self.divisor: float = weapon.divisor
        self.penetrating: i64 = 0

        # `wounding_modifier`
        self.multiplier = 1.0
        self.limit: i64 = UNLIMITED
        """The most injury that it can do."""
        self.injury: i64 = 0

        # `wound_effects`
        self.major: bool = False
        self.crippling: bool = False
        self.destroying: bool = False
        self.shock: i64 = 0
        self.double_shock: bool = False
        self.fatigue: i64 = 0
        self.wear = 0.0
        """DR that it wears away."""
        self.foes_felled: i64 = NONE
        """Foes that it puts down outright, where a rule counts heads and not HP."""
        self.knockback: i64 = 0
        self.knockdown: bool = False
        """A knockdown roll is due."""
        self.knockdown_modifier: i64 = 0

    def note(self, label: str) -> None:
        """Name something that changed the figures, for the log."""
        if self.notes is not None:
            self.notes.append(label)

    def add(self, adds: i64, label: str) -> None:
        """Add to the damage roll."""
        if adds != 0:
            self.adds += adds
            if self.notes is not None:
                self.notes.append(f"{label} {int(adds):+d}")

    @property
    def spots(self) -> i64:
        """The sides of the die for `spot`, or 0 if it needs none."""
        if self.part.patchy and not self.area and not self.internal:
            return 6
        return 0

    @property
    def stabbing(self) -> bool:
        """It is impaling or any size of piercing."""
        return IMPALING <= self.type <= HUGE_PIERCING
