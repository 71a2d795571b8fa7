"""Who a fighter in a result is, and how it was played."""

from dataclasses import dataclass

from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.tactics.styles import manner_of, style_of


@dataclass(frozen=True)
class Entrant:
    name: str
    sheet: str
    side: str
    tactic: str
    morale: str
    focus: str
    max_hp: int
    is_mount: bool


def entrant(fight: Fight, fighter: Fighter) -> Entrant:
    side = fight.encounter.sides[fighter.side].name
    sheet, tactic = fighter.character.name, style_of(fighter)
    manner, is_mount = manner_of(fight, fighter), fighter.rider is not None
    return Entrant(fighter.name, sheet, side, tactic, *manner, fighter.max_hp, is_mount)
