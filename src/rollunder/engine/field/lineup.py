"""Where fighters stand, and which way they face, as each run begins."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rollunder.engine.field import standing
from rollunder.engine.field.hexes import HexField
from rollunder.engine.state.spot import Spot

if TYPE_CHECKING:
    from rollunder.engine.field.field import Field
    from rollunder.engine.state.fighter import Fighter


def face_first(field: Field, fighter: Fighter, foes: list[Fighter]) -> None:
    """Settle a fighter's first facing: the one it is given, or toward the nearest foe."""
    given = fighter.member.facing
    if given is None:
        field.turn_to(fighter, field.nearest(fighter, foes))
    else:
        field.face(fighter, Spot(given[0], given[1]))
    fighter.start_face_x = fighter.face_x
    fighter.start_face_y = fighter.face_y


def face_as_lined_up(fighter: Fighter) -> None:
    fighter.face_x = fighter.start_face_x
    fighter.face_y = fighter.start_face_y


def stand_off(fighter: Fighter, other: Fighter, gap: float) -> None:
    """Start the second fighter of a duel so far in front of the first."""
    fighter.start.x = other.start.x + other.half_length + gap + fighter.half_length


def make_room(field: Field) -> None:
    """Once bodies have their size, move aside whoever would start among a bigger one's hexes."""
    field.bulky = True
    if isinstance(field, HexField):
        standing.line_up(field)
        return
    placed: list[Fighter] = []
    for fighter in sorted(field.fighters, key=lambda each: -each.half_length - each.half_width):
        if fighter.member.mount_of:
            continue
        if fighter.member.in_ranks:  # Its front, and not its middle, stands in the rank.
            fighter.start.x -= fighter.half_length * fighter.start_face_x
            fighter.start.y -= fighter.half_length * fighter.start_face_y
        field.put(fighter, fighter.start)
        face_as_lined_up(fighter)
        body = _within(field, -0.01, fighter, placed)
        if body is not None:
            way = 0.25 if field.to_the_right(body, fighter) <= 0.0 else -0.25
            # One who was put there on purpose stays in close combat, at its edge.
            clear = 1.0 if fighter.member.in_ranks else 0.0
            while _within(field, clear, fighter, placed) is not None:
                fighter.x -= way * body.face_y
                fighter.y += way * body.face_x
            fighter.start = fighter.here()
        if fighter.half_length + fighter.half_width > 0.0:
            placed.append(fighter)


def _within(field: Field, gap: float, fighter: Fighter, bodies: list[Fighter]) -> Fighter | None:
    """Return a body whose edge is nearer than a gap. One at another height is clear of it."""
    for body in bodies:
        level = abs(fighter.start_z - body.start_z) < 1.0
        if level and (fighter.is_at(body) or field.gap(fighter, body) < gap):
            return body
    return None
