"""A party that has won a fight, and has some minutes before the next."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import FIGHTING, MORTALLY_WOUNDED


def _is_worse_off(one: Fighter, other: Fighter) -> bool:
    return one.hp * other.max_hp < other.hp * one.max_hp


@final
class Camp:
    """One is made for each fight of a series, and serves after every run of it."""

    def __init__(self, fight: Fight, party: list[Fighter], minutes: i64) -> None:
        self.fight = fight
        self.party = party
        self.minutes = minutes
        self.fp_to_come = vec[i64]([0] * len(fight.fighters))
        """By index: what the rest will yet give back, which a caster can spend as it comes."""

    def living(self) -> list[Fighter]:
        """List those who can be helped, the worst hurt first."""
        alive: list[Fighter] = []
        for each in self.party:
            if each.state < MORTALLY_WOUNDED:
                place = len(alive)
                while place > 0 and _is_worse_off(each, alive[place - 1]):
                    place -= 1
                alive.insert(place, each)
        return alive

    def anyone_awake(self) -> bool:
        return any(each.state == FIGHTING for each in self.party)

    def draw_breath(self, fighter: Fighter) -> None:
        """Give a fighter as much of its `fp_to_come` as it has room for."""
        gain = min(self.fp_to_come[fighter.index], fighter.max_fp - fighter.fp)
        if gain > 0:
            self.fp_to_come[fighter.index] -= gain
            fighter.fp += gain
            self.fight.tell("rested", fighter, fighter.fp)
