"""What it costs to move and to turn on hexes."""

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.options import ALL_OUT
from rollunder.engine.field import movement
from rollunder.engine.field.hexes import HexField
from rollunder.engine.field.lattice import turned_toward
from rollunder.engine.field.path import Path
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter


class HexRule(Rule):
    """A rule that is idle on the plane. It has `field` only when it is not."""

    @override
    def prepare(self, fight: Fight) -> None:
        field = fight.field
        self.idle = not isinstance(field, HexField)
        if isinstance(field, HexField):
            self.field = field
            self.lay_out(fight)

    def lay_out(self, fight: Fight) -> None:
        """Do as `prepare` does, on a map."""


class HexCosts(HexRule):
    id = "core.hex-costs"
    summary = (
        "A hex costs 1 of Move, and 1 more for bad footing, for each friend or body in it, and for "
        "each yard up or down."
    )
    source = "B387; the yards are our ruling"

    @override
    def lay_out(self, fight: Fight) -> None:
        self.field.router.tariff.body = 1
        self.field.router.tariff.rough = 1


class Turning(HexRule):
    id = "core.turning"
    summary = (
        "A hex to the side or back costs 2, and a turn on the way 1 a hex side. A move ends with "
        "any facing if it took at most half of Move, and else with a turn of one side."
    )
    source = "B387"

    @override
    def lay_out(self, fight: Fight) -> None:
        self.field.router.tariff.turn = 1

    @override
    def turn_started(self, fight: Fight, fighter: Fighter) -> None:
        """Turning to the target is free only to one who then stays, or takes a step."""
        fighter.marks[self.field.set_out] = 1 + self.field.facing(fighter)
        fighter.marks[self.field.rooted] = 0

    @override
    def turn_ended(self, fight: Fight, fighter: Fighter) -> None:
        fighter.marks[self.field.set_out] = 0
        fighter.marks[self.field.rooted] = 0

    @override
    def moved(self, fight: Fight, path: Path) -> None:
        mover, route = path.fighter, path.route
        if route is None or not path.chosen or path.distance == 0.0:
            return
        mover.marks[self.field.set_out] = 0
        if route.facing < 0 or mover.half_length > 0.0:
            return  # A long body's reach was reckoned with its head toward the foe.
        sides: i64 = 0
        if mover.maneuver.role != ALL_OUT:
            if 2 * path.cost <= movement.move_allowance(fight, mover):
                return
            sides = 1
        wanted = self.field.facing(mover)
        way = turned_toward(route.facing, wanted, sides)
        if way != wanted:
            self.field.face_way(mover, way)
