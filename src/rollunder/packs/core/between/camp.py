"""A party that has won a fight, and has some minutes before the next."""

from typing import final

from mypy_extensions import i64

from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import FIGHTING, MORTALLY_WOUNDED


@final
class Camp:
    def __init__(self, fight: Fight, party: list[Fighter], minutes: i64) -> None:
        self.fight = fight
        self.party = party
        self.minutes = minutes
        self.fp_to_come = dict.fromkeys(party, 0)
        """What the rest will yet give back, which a caster can spend as it comes."""

    def living(self) -> list[Fighter]:
        """List those who can be helped, the worst hurt first."""
        alive = [each for each in self.party if each.state < MORTALLY_WOUNDED]
        return sorted(alive, key=lambda each: float(each.hp) / float(each.max_hp))

    def awake(self) -> list[Fighter]:
        return [each for each in self.party if each.state == FIGHTING]

    def draw_breath(self, fighter: Fighter) -> None:
        """Give a fighter as much of its `fp_to_come` as it has room for."""
        gain: i64 = min(self.fp_to_come[fighter], int(fighter.max_fp - fighter.fp))
        if gain > 0:
            self.fp_to_come[fighter] -= int(gain)
            fighter.fp += gain
            self.fight.tell("rested", fighter, fighter.fp)
