"""One attack, from its declaration to its last hit."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64, mypyc_attr

if TYPE_CHECKING:
    from rollunder.engine.actions.options import Defense, Evasion, Maneuver, Style
    from rollunder.engine.state.fight import Fight
    from rollunder.engine.state.fighter import Fighter
    from rollunder.engine.state.part import Part
    from rollunder.engine.state.spot import Spot
    from rollunder.engine.state.weapon import Weapon


@final
@mypyc_attr(free_list_len=1, acyclic=True)
class Strike:
    """Making one changes nothing, so a tactic or a calculator can ask "what if?" with it."""

    def __init__(self, fight: Fight, attacker: Fighter, weapon: Weapon, target: Fighter) -> None:
        self.attacker: Final = attacker
        self.weapon = weapon
        self.target = target
        self.maneuver: Maneuver = attacker.maneuver
        self.yards: i64 = fight.field.yards(attacker, target)
        self.arc: i64 = fight.field.arc(target, attacker)

        # Declared before the roll.
        self.part: Part = target.torso
        self.at_random: bool = False
        """The location is rolled if it hits."""
        self.style: Style = fight.menu.plain
        self.shots: i64 = 1
        self.to_hit: i64 = 0
        self.to_defense: i64 = 0
        self.reason = ""
        """The label of `to_hit` and `to_defense`, which only this one strike gets."""
        self.automatic: bool = False
        """It hits with no roll."""
        self.cancelled: bool = False

        # The attack roll.
        self.total: i64 = 0
        self.margin: i64 = 0
        self.critical: bool = False
        self.fumbled: bool = False
        self.missed_by_one: bool = False
        """1 more of skill would have made the roll, which is never so of a 17 or 18."""
        self.hits: i64 = 0
        self.critical_effect: i64 = 0
        """For the rule that reads critical hits."""

        # The defense.
        self.defensible: bool = True
        self.defense: Defense = fight.menu.no_defense
        self.failed: Defense = fight.menu.no_defense
        """A defense that was already tried against it."""
        self.evasion: Evasion | None = None
        self.guard: Weapon = target.nothing
        """The weapon that parries."""
        self.defended: bool = False
        """A defense roll succeeded."""

        # The damage.
        self.scale = 1.0
        """A factor on basic damage."""
        self.area: bool = weapon.wide
        """It hits the whole body."""
        self.screened: bool = False
        """The dice sent it into the cover in front of a part that half shows."""
        self.point: Spot | None = None
        """Where a blast or an area is centred. A rule sets it before anyone is thrown clear."""
        self.injury: i64 = 0
