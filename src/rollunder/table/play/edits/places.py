"""Where fighters stand, how they face, whom they hold and when they act."""

from typing import Literal

from typing_extensions import override

from rollunder.engine.field.doors import BROKEN_DOWN, DOOR_STATES
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.spot import Spot
from rollunder.importers.place import look_up
from rollunder.model.errors import InputError
from rollunder.packs.core.close_combat import grapple
from rollunder.packs.core.powers.binding import Binding
from rollunder.table.play import turn_order
from rollunder.table.play.arrangements import Arrangements
from rollunder.table.play.edits.base import (
    BaseEdit,
    Coordinate,
    Names,
    Text,
    find,
    find_all,
    index_of,
    line_up,
    look_round,
    tell,
)

COMPASS = {
    "north": (0, -1), "north-east": (1, -1), "east": (1, 0), "south-east": (1, 1),
    "south": (0, 1), "south-west": (-1, 1), "west": (-1, 0), "north-west": (-1, -1),
}  # fmt: skip


def _binding(fight: Fight) -> Binding | None:
    rule = fight.find(Binding)
    return None if rule is None or rule.idle else rule


def _part_from_the_distant(fight: Fight, moved: Fighter) -> None:
    """End each hold between a fighter and a foe who is now out of close combat with it."""
    binding = _binding(fight)
    for foe in (each for each in fight.foes[moved.side] if fight.field.yards(moved, each) > 0):
        for holder, victim in ((moved, foe), (foe, moved)):
            if holder.holding is victim:
                grapple.release(fight, holder)
            if binding is not None and victim in binding.in_its_body(fight, holder):
                binding.free(fight, victim)


class Place(BaseEdit):
    """Puts a fighter somewhere, at no cost. On a map, that is the nearest free hex."""

    kind: Literal["place"]
    fighter: str
    at: tuple[Coordinate, Coordinate]

    @override
    def apply(self, fight: Fight, arranged: Arrangements) -> None:
        fighter = find(fight, self.fighter)
        fight.field.put(fighter, Spot(*self.at))
        look_round(fight)
        line_up(fight, arranged)
        if not fight.opening and fighter.name not in arranged.turned:
            foe = fight.nearest_foe(fighter) if fighter.target is fighter else fighter.target
            fight.field.turn_to(fighter, foe)
        tell(fight, fighter, f"{fighter.name} is moved on the map.")
        _part_from_the_distant(fight, fighter)


class Face(BaseEdit):
    """Turns fighters. Each stays so until it takes a maneuver other than Do Nothing."""

    kind: Literal["face"]
    fighters: Names
    toward: Text | tuple[Coordinate, Coordinate]
    """A fighter, one of `COMPASS`, or a point."""
    away: bool = False

    def _goal(self, fight: Fight, fighter: Fighter) -> Spot:
        if not isinstance(self.toward, str):
            return Spot(*self.toward)
        if self.toward in COMPASS:
            x, y = COMPASS[self.toward]
            return Spot(fighter.x + x, fighter.y + y)
        return find(fight, self.toward)

    @override
    def apply(self, fight: Fight, arranged: Arrangements) -> None:
        for fighter in find_all(fight, self.fighters):
            fight.field.face(fighter, self._goal(fight, fighter))
            if self.away:
                fight.field.turn_about(fighter)
            arranged.turned[fighter.name] = fighter.face_x, fighter.face_y
            tell(fight, fighter, f"{fighter.name} is turned.")
        look_round(fight)


class Release(BaseEdit):
    """Ends every hold by some fighters or on them, a web's among them."""

    kind: Literal["release"]
    fighters: Names

    @override
    def apply(self, fight: Fight, arranged: Arrangements) -> None:
        binding = _binding(fight)
        for fighter in find_all(fight, self.fighters):
            tell(fight, fighter, f"The GM ends any hold on {fighter.name}.", secret=True)
            grapple.release(fight, fighter)
            grapple.free(fight, fighter)
            if binding is not None:
                for each in (fighter, *binding.in_its_body(fight, fighter)):
                    binding.free(fight, each)


class Reorder(BaseEdit):
    """Moves a fighter in the turn order. Nobody gains or loses a turn in this second."""

    kind: Literal["order"]
    fighter: str
    before: str | None = None
    """Whom it is to go just before; None to go last."""

    @override
    def apply(self, fight: Fight, arranged: Arrangements) -> None:
        fighter = find(fight, self.fighter)
        later = None if self.before is None else find(fight, self.before)
        if later is fighter:
            return
        order = [each for each in turn_order.as_wanted(fight, arranged) if each is not fighter]
        order.insert(len(order) if later is None else order.index(later), fighter)
        arranged.order = [each.name for each in order]
        turn_order.follow(fight, arranged)
        where = "last" if later is None else f"before {later.name}"
        tell(fight, fighter, f"{fighter.name} now goes {where}.", other=later)


class SetDoor(BaseEdit):
    """Opens, shuts, locks or breaks a door, by nobody's hand. One that was broken is made whole."""

    kind: Literal["door"]
    door: Text
    state: Text

    @override
    def apply(self, fight: Fight, arranged: Arrangements) -> None:
        if not fight.field.doors:
            raise InputError("door: this fight has no doors.")
        door = look_up(self.door, {each.name: each for each in fight.field.doors}, "door")
        state = index_of(self.state, DOOR_STATES, "state of a door")
        if door.is_broken and state != BROKEN_DOWN:
            door.add_damage(-door.damage)
        tell(fight, None, f"{door.name} is now {DOOR_STATES[state]}.", secret=True)
        status.set_door(fight, door, state)
