"""Dodging into cover."""

from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.options import Evasion, Option
from rollunder.engine.field import movement
from rollunder.engine.field.path import Path
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import (
    CRAWLING,
    CROUCHING,
    DODGE,
    KNEELING,
    NONE,
    SITTING,
    STANDING,
)
from rollunder.engine.state.spot import Spot
from rollunder.engine.worth.scale import UNWISE
from rollunder.model.encounter import POSTURES
from rollunder.packs.core.defense.retreat import DodgeAndDrop, Dropping, Retreat, can_give_ground

_DIAGONAL: Final = 0.7071067811865476
_SIDESTEPS: Final = [(1.0, 0.0), (-1.0, 0.0), (_DIAGONAL, _DIAGONAL), (-_DIAGONAL, _DIAGONAL)]
"""(to the side, back) as the attacker sees it."""


def _is_covered(fight: Fight, spot: Spot, attacker: Fighter) -> bool:
    return (
        not fight.field.is_clear(spot, attacker) or fight.field.shelter(spot, attacker) is not None
    )


class _Sidestep(Evasion):
    def __init__(self, dodge_bonus: i64) -> None:
        super().__init__("retreat-to-cover", "retreat to cover")
        self.dodge_bonus = dodge_bonus

    def _way_in(self, fight: Fight, strike: Strike) -> Path | None:
        """Return a sideways step that ends behind cover."""
        target, attacker = strike.target, strike.attacker
        step = float(movement.step_allowance(fight, target))
        back = fight.field.thrown_from(target, attacker, step)
        back.distance = step
        for side, rear in _SIDESTEPS:
            path = fight.field.veered(back, rear, side)
            if path.distance > 0.0 and _is_covered(fight, path.at(step), attacker):
                return path
        return None

    @override
    def allowed(self, fight: Fight, strike: Strike) -> bool:
        target = strike.target
        if target.retreated_from == strike.attacker.index:
            # As with any retreat, the bonus holds against that foe until the next turn.
            covered = _is_covered(fight, target, strike.attacker)
            return covered and self.dodge_bonus > 0 and can_give_ground(fight, strike)
        if target.posture != STANDING or target.retreated_from != -1 or target.moved >= target.move:
            return False
        exposed = fight.field.shelter(target, strike.attacker) is None
        return (
            exposed and can_give_ground(fight, strike) and self._way_in(fight, strike) is not None
        )

    @override
    def bonus(self, strike: Strike) -> i64:
        return self.dodge_bonus if strike.defense.kind == DODGE else NONE

    @override
    def worth(self, fight: Fight, strike: Strike, saved: float) -> float:
        return saved if strike.weapon.ranged else UNWISE

    @override
    def perform(self, fight: Fight, strike: Strike) -> None:
        target = strike.target
        if target.retreated_from == strike.attacker.index:
            return
        target.retreated_from = strike.attacker.index
        path = self._way_in(fight, strike)
        if path is not None and not target.stunned and target.posture == STANDING:
            fight.tell("into-cover", target)
            movement.follow(fight, path)


class _CoverRule(Rule):
    source = "Visibility: Active Defenses"
    needs = ("core.cover",)

    @override
    def prepare(self, fight: Fight) -> None:
        self.idle = not fight.field.has_cover


class RetreatToCover(_CoverRule):
    id = "visibility.retreat-to-cover"
    summary = (
        "Once a turn, unless you made a full move, a Dodge can step sideways into cover, with the "
        "bonus of a Retreat."
    )
    phrases = {"into-cover": "{actor} steps behind cover."}

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [_Sidestep(0 if fight.find(Retreat) is None else 3)]


class _Duck(Dropping):
    def __init__(self, posture: i64, rule: DodgeAndDrop) -> None:
        super().__init__(f"duck-{POSTURES[posture]}", f"duck ({POSTURES[posture]})", rule)
        self.posture = posture

    @override
    def allowed(self, fight: Fight, strike: Strike) -> bool:
        shelter = fight.field.shelter(strike.target, strike.attacker)
        behind_low_cover = shelter is not None and shelter.low
        return (
            behind_low_cover
            and strike.target.posture <= CROUCHING
            and super().allowed(fight, strike)
        )

    @override
    def worth(self, fight: Fight, strike: Strike, saved: float) -> float:
        """One can shoot from the knees, and be up again in a step."""
        return saved if self.posture == KNEELING else super().worth(fight, strike, saved)

    @override
    def go_down(self, fight: Fight, fighter: Fighter) -> None:
        if fighter.posture < self.posture:
            status.set_posture(fight, fighter, self.posture)
        fighter.attacked = False  # It no longer shows itself, so the cover's DR counts again.


class DuckAndCover(_CoverRule):
    id = "visibility.duck-and-cover"
    summary = "Behind low cover, a Dodge and Drop can end kneeling, sitting or crawling."

    @override
    def offer(self, fight: Fight) -> list[Option]:
        rule = fight.find(DodgeAndDrop)
        if rule is None:
            return []
        return [_Duck(posture, rule) for posture in (KNEELING, SITTING, CRAWLING)]
