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
from rollunder.packs.core.hitting.arms import anyone_shoots

_FOR_A_LINE: Final = 2
_FOR_COVER: Final = 3
"""The yards that it will go."""
_SECONDS_TO_COME: Final = 2.5
_COVER_SAVES: Final = 0.4
"""The seconds over which a better place pays back, and the share of shots that cover stops."""
_FIGURE: Final = 4
_COVER: Final = 3
_TOO_NEAR: Final = 5
"""What each counts for or against a place, in points of skill."""


def _gain(view: Appraisal, fewer_figures: i64, covered: bool) -> float:
    prospect, lag, level = view.prospect, lag_of(view.weapon), view.level
    gain = prospect.rate(level + _FIGURE * fewer_figures, view.craft, lag)
    gain -= prospect.rate(level, view.craft, lag)
    if covered:
        gain += _COVER_SAVES * view.stake * view.foes_rate_at(view.yards)
    return _SECONDS_TO_COME * gain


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

    def _is_exposed(self, fighter: Fighter, foe: Fighter) -> bool:
        return self.field.has_cover and foe.weapon.ranged and not self._is_covered(fighter, foe)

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
        yards = _FOR_COVER if self._is_exposed(fighter, foe) else _FOR_A_LINE
        most = min(yards, movement.move_allowance(fight, fighter))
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
        fighter, foe = action.fighter, action.target
        if not action.weapon.ranged or movement.move_allowance(fight, fighter) == 0:
            return False
        return (
            self._is_exposed(fighter, foe) or self.field.figures_between(fighter, foe, fighter) > 0
        )

    @override
    def worth(self, view: Appraisal, action: Action) -> float:
        field, fighter, foe = self.field, view.fighter, view.foe
        if view.short > 0 or fighter.aim > 0 or fighter.posture > CROUCHING or view.yards < 2:
            return UNWISE
        figures = field.figures_between(fighter, foe, fighter)
        stirred = view.fight.second == 1 or fighter.moved > 0 or fighter.shock > 0 or foe.aim > 0
        exposed = stirred and self._is_exposed(fighter, foe)
        if not (figures > 0 or exposed) or _gain(view, figures, exposed) <= view.to_beat:
            return UNWISE
        spot = self._best(view.fight, action)
        if spot is None:
            return UNWISE
        fewer = figures - field.figures_between(fighter, foe, spot)
        gain = _gain(view, fewer, exposed and self._is_covered(spot, foe))
        return gain if gain > 0.0 else UNWISE

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        spot = self._best(fight, action)
        if spot is None:
            fight.tell("no-way", action.fighter)
        else:
            movement.go_to(
                fight, action.fighter, spot, movement.move_allowance(fight, action.fighter)
            )


class FiringPlaces(HexRule):
    id = "core.firing-places"
    summary = "A shooter can Move to the best hex close by: clear of figures, and in cover."
    source = "Our ruling"

    @override
    def lay_out(self, fight: Fight) -> None:
        self.idle = not anyone_shoots(fight)

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [_Shift(self.field)]
