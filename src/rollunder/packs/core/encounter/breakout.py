"""Whether one who makes for an exit should first fight those who stand in the way."""

from typing import Final

from mypy_extensions import i64

from rollunder.engine.actions.action import Action
from rollunder.engine.field.hexes import HexField
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter

_NEAR: Final = 10.0
_ASIDE: Final = 4
"""A foe is in the way if going by it would add no more than these yards."""


def _in_the_way(field: HexField, fighter: Fighter, foe: Fighter) -> bool:
    """One who has hold of a friend is, wherever it stands."""
    if not foe.fighting or not field.is_within(fighter, foe, _NEAR):
        return False
    if not field.knows(fighter, foe):
        return False
    if foe.holding is not None and foe.holding.side == fighter.side:
        return True
    walk = field.board.atlas.plain.walk_to_exits()
    own, its = walk.to(field.hex_of(fighter)), walk.to(field.hex_of(foe))
    return its < own and field.yards(fighter, foe) + its <= own + _ASIDE


def should_fight(fight: Fight, start: Action) -> bool:
    """Say whether there are foes in the way, and the friends at hand outmatch them."""
    fighter, field = start.fighter, fight.field
    if not isinstance(field, HexField):
        return False
    foes = [foe for foe in fight.foes[fighter.side] if _in_the_way(field, fighter, foe)]
    view = fighter.tactic.view(fight, fighter, start.weapon, foes[0]) if foes else None
    if view is None:
        return False
    ours = theirs = 0.0
    friends: i64 = 0
    for each in fight.fighters:
        if each.side == fighter.side and each.fighting and field.is_within(fighter, each, _NEAR):
            ours += view.matchups.of(fight, each, foes[0]).rate
            theirs += view.matchups.of(fight, foes[0], each).rate
            friends += 1
    return ours * float(friends) > theirs * float(len(foes))
