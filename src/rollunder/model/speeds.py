"""How much faster than its Move a body can go (B52)."""

from rollunder.model.character import Character
from rollunder.model.flying import air_move
from rollunder.model.names import family, key

_MOST_DOUBLINGS = 10


def top_speed(character: Character) -> float:
    """Return its top speed in Moves: in the air if it flies as fast as it runs, else on foot.

    A level of 0 stands for half a level of Enhanced Move.
    """
    flies = character.trait("Flight") > 0 and air_move(character) >= character.move
    factor = 1.0
    for trait in character.traits:
        name = key(trait.name)
        if family(trait.name) == "enhanced-move" and "water" not in name and "space" not in name:
            doubled = 2.0 ** min(trait.level, _MOST_DOUBLINGS) if trait.level else 1.5
            factor *= doubled if ("air" in name) == flies else 1.0
    return min(factor, 2.0**_MOST_DOUBLINGS)
