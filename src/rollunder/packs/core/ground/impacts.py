"""Being thrown into a wall, or over a cliff."""

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.field.board import NOWHERE
from rollunder.engine.field.lattice import way_of
from rollunder.engine.field.path import Path
from rollunder.engine.field.plane import whole
from rollunder.engine.resolve import injury
from rollunder.engine.state.fight import Fight
from rollunder.packs.core.close_combat.collisions import Falls, impact
from rollunder.packs.core.ground.footwork import HexRule


class Impacts(HexRule):
    id = "core.into-a-wall"
    summary = (
        "One who is knocked back into a wall stops, and collides with it at the yards of "
        "knockback. One who is knocked over a cliff falls."
    )
    source = "B378, B431"
    phrases = {"into-a-wall": "{actor} hits the wall after {amount} yd."}

    @override
    def moved(self, fight: Fight, path: Path) -> None:
        route, fighter, field = path.route, path.fighter, self.field
        if route is None or route.speed == 0 or not path.forced or not fighter.fighting:
            return
        if not fighter.is_at(route.spots[-1]):
            return
        ahead = field.next_spot(fighter, way_of(path.dx, path.dy))
        if not field.can_pass(fighter, ahead):
            fight.tell("into-a-wall", fighter, whole(path.distance))
            speed: i64 = route.speed
            injury.deal(fight, impact(fighter, fighter.torso, 2 * fighter.max_hp, speed, None))
            return
        falls = fight.find(Falls)
        if falls is not None and field.hex_of(ahead) != NOWHERE:
            drop = field.ground(fighter) - field.ground(ahead)
            if drop > 0.0 and fighter.aloft == 0:
                field.put(fighter, ahead)
                fight.tell("plummet", fighter, whole(drop))
                falls.land(fight, fighter, drop)
