"""Looking for a foe who has been neither seen nor heard."""

from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import ONESELF, SEARCH, Maneuver, Option
from rollunder.engine.field import movement
from rollunder.engine.field.hexes import HexField
from rollunder.engine.field.lookouts import Tour, tour_from
from rollunder.engine.field.path import Path
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.packs.core.ground.footwork import HexRule
from rollunder.packs.core.ground.sight import EARSHOT, knows_any

_NEAR_ENOUGH: Final = 2
_SLOW_MOVE: Final = 3


class _Search(Maneuver):
    def __init__(self, fight: Fight, field: HexField) -> None:
        super().__init__("move-search", "Move (search)", SEARCH, ONESELF)
        self.field = field
        self.stage = fight.claim_mark(name="stage")
        """For a side: the lookouts that it has been to."""

    def _tour(self, fighter: Fighter) -> Tour:
        start = self.field.hex_of(self.field.fight.firsts[fighter.side].start)
        return tour_from(self.field.board, start, EARSHOT - _NEAR_ENOUGH)

    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        fighter = action.fighter
        return not knows_any(fight, fighter) and movement.move_allowance(fight, fighter) > 0

    @override
    def path(self, fight: Fight, action: Action) -> Path | None:
        return self._onward(fight, action.fighter)

    def _onward(self, fight: Fight, fighter: Fighter) -> Path:
        lookout = self._tour(fighter).lookout(fight.side_marks(fighter.side)[self.stage])
        most = movement.move_allowance(fight, fighter)
        return self.field.to_spot(fighter, self.field.centre(lookout), most)

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        fighter, field = action.fighter, self.field
        movement.take(fight, self._onward(fight, fighter))
        tour, marks = self._tour(fighter), fight.side_marks(fighter.side)
        stage: i64 = marks[self.stage]
        if field.board.walk(tour.lookout(stage), field.hex_of(fighter)) > _NEAR_ENOUGH:
            return
        if stage > 0 and tour.lookout(stage) == tour.hub:
            return  # It has been everywhere.
        fight.quiet_seconds = 0
        if stage > 0 or fight.second * _SLOW_MOVE >= tour.radius:
            marks[self.stage] = stage + 1


class Searching(HexRule):
    id = "core.search"
    summary = (
        "A side that knows of no foe makes for the middle of the map, waits there for a foe who "
        "does the same, and then goes from room to room."
    )
    source = "Our ruling"
    needs = ("core.sight",)

    @override
    def lay_out(self, fight: Fight) -> None:
        self.idle = not self.field.walled

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [_Search(fight, self.field)]
