"""Shifting ground for a clear shot, or for something to get behind."""

from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import APPROACH, Maneuver, Option
from rollunder.engine.field import movement, routes
from rollunder.engine.field.hexes import HexField
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import CROUCHING
from rollunder.engine.state.spot import Spot
from rollunder.engine.state.weapon import Weapon
from rollunder.engine.worth.appraisal import Appraisal
from rollunder.engine.worth.prospect import lag_of
from rollunder.engine.worth.scale import CUNNING, UNWISE
from rollunder.packs.core.ground.footwork import HexRule

_YARDS: Final = 3
_SECONDS_TO_COME: Final = 2.5
_COVER_SAVES: Final = 0.4
"""The seconds over which a better place pays back, and the share of shots that cover stops."""
_FIGURE: Final = 4
_COVER: Final = 3
_TOO_NEAR: Final = 5
"""What each counts for or against a place, in points of skill."""


class _Shift(Maneuver):
    def __init__(self, field: HexField) -> None:
        super().__init__("move-to-a-firing-place", "Move (to a firing place)", APPROACH)
        self.field = field
        self.on_sight = True

    @override
    def suits(self, fighter: Fighter, weapon: Weapon, craft: i64) -> bool:
        return weapon.ranged and craft == CUNNING

    def _is_covered(self, spot: Spot, foe: Fighter) -> bool:
        return foe.weapon.ranged and self.field.shelter(spot, foe) is not None

    def _merit(self, fighter: Fighter, spot: Spot, foe: Fighter) -> i64:
        merit = -_FIGURE * self.field.figures_between(fighter, foe, spot)
        if self._is_covered(spot, foe):
            merit += _COVER
        if not foe.weapon.ranged and self.field.yards_to(spot, foe) <= foe.weapon.farthest + 1:
            merit -= _TOO_NEAR
        return merit

    def _best(self, fight: Fight, action: Action) -> Spot | None:
        """Return the nearest of the best places, if they are better than where it stands."""
        field, fighter, foe = self.field, action.fighter, action.target
        most = min(_YARDS, movement.move_allowance(fight, fighter))
        best: Spot | None = None
        merit, target = self._merit(fighter, fighter, foe), field.hex_of(foe)
        for one in routes.hexes_in_reach(field, fighter, most) if most > 0 else []:
            if action.weapon.reaches(field.board.apart(one, target)) and field.sees(one, target):
                spot = field.centre(one)
                own = self._merit(fighter, spot, foe)
                if own > merit:
                    best, merit = spot, own
        return best

    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        return action.weapon.ranged and self._best(fight, action) is not None

    @override
    def worth(self, view: Appraisal, action: Action) -> float:
        field, fighter, foe = self.field, view.fighter, view.foe
        if view.short > 0 or fighter.aim > 0 or fighter.posture > CROUCHING or view.yards < 2:
            return UNWISE
        figures, covered = (
            field.figures_between(fighter, foe, fighter),
            self._is_covered(fighter, foe),
        )
        stirred = view.fight.second == 1 or fighter.moved > 0 or fighter.shock > 0 or foe.aim > 0
        exposed = field.has_cover and foe.weapon.ranged and stirred and not covered
        spot = self._best(view.fight, action) if figures > 0 or exposed else None
        if spot is None:
            return UNWISE
        lag, level = lag_of(view.weapon), view.level
        clearer = level + _FIGURE * (figures - field.figures_between(fighter, foe, spot))
        gain = view.prospect.rate(clearer, view.craft, lag) - view.prospect.rate(
            level, view.craft, lag
        )
        if self._is_covered(spot, foe) and not covered:
            gain += _COVER_SAVES * view.stake * view.foes_rate_at(view.yards)
        return _SECONDS_TO_COME * gain if gain > 0.0 else UNWISE

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        spot = self._best(fight, action)
        if spot is not None:
            movement.go_to(
                fight, action.fighter, spot, movement.move_allowance(fight, action.fighter)
            )


class FiringPlaces(HexRule):
    id = "core.firing-places"
    summary = "A shooter can Move to the best hex within 3 yards: clear of figures, and in cover."
    source = "Our ruling"

    @override
    def lay_out(self, fight: Fight) -> None:
        self.idle = not any(weapon.ranged for each in fight.profiles for weapon in each.weapons)

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [_Shift(self.field)]
