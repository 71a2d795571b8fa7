"""Playing one party through several fights in a row, and counting how it fares."""

from collections.abc import Iterator
from dataclasses import replace

from rollunder.engine.actions import turns
from rollunder.engine.state import lasting, status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import FIGHTING, MORTALLY_WOUNDED
from rollunder.packs.core.abilities.abilities import powers_of
from rollunder.packs.core.abilities.power import Power
from rollunder.packs.core.between.rest import rest
from rollunder.simulation.tally import Counts

SHORTAGES = ("fighters", "HP", "FP", "ammunition", "potions")
"""What can run out. If several do in one fight, the first of them counts."""
STAGE_COLUMNS = ("reached", "won", "able", "hp", "fp")
"""The last three are summed as each stage begins."""
_SEED_STEP = 1_000_003
_SEEDS = 2**63


class Day:
    """Each fight is staged once, and its party, which is its first side, is set anew each run."""

    def __init__(self, fights: list[Fight], minutes: int) -> None:
        self.fights, self.minutes = fights, minutes
        self.parties = [[each for each in fight.fighters if each.side == 0] for fight in fights]
        self.tries = [
            [power.again_mark for power in powers_of(fight) if _counts_tries(power)]
            for fight in fights
        ]
        """The marks in which each fighter keeps how often a spell has been cast on it."""
        self.short_of = ""

    def stages(self, seed: int, run: int) -> Iterator[Fight]:
        """Yield each fight that the party reaches, begun, for the caller to play to its end.

        The first has the dice of a plain simulation.
        """
        self.short_of = ""
        for index, fight in enumerate(self.fights):
            if index > 0:
                self._carry(index)
            turns.begin(fight, (seed + index * _SEED_STEP) % _SEEDS, run)
            if index > 0:
                self._muster(index)
            yield fight
            if fight.winner != 0 or index == len(self.fights) - 1:
                return
            self._rest(index)
            if all(each.state != FIGHTING for each in self.parties[index]):
                return

    def _rest(self, index: int) -> None:
        party = self.parties[index]
        for fighter, before in zip(party, self.parties[index - 1] if index else (), strict=False):
            if before.state != FIGHTING:
                fighter.state = before.state  # It sat this one out.
        rest(self.fights[index], party, self.minutes)
        self.short_of = self.short_of or _shortage(self.fights[index], party)

    def _carry(self, index: int) -> None:
        last, fight = self.fights[index - 1], self.fights[index]
        for before, fighter in zip(self.parties[index - 1], self.parties[index], strict=True):
            left = lasting.lasting_of(last, before)
            lasting.bring(fight, fighter, replace(left, effects=()) if left.effects else left)

    def _muster(self, index: int) -> None:
        """Leave out those who cannot fight, and remember who has healed whom today."""
        pairs = list(zip(self.parties[index - 1], self.parties[index], strict=True))
        for before, fighter in pairs:
            if before.state != FIGHTING and fighter.awaited:
                fighter.state = before.state
            elif before.state != FIGHTING:
                status.hold_back(self.fights[index], fighter)
        for old, new in zip(self.tries[index - 1], self.tries[index], strict=False):
            for before, fighter in pairs if self.minutes < 24 * 60 else ():
                fighter.marks[new] = before.marks[old]


def _counts_tries(power: Power) -> bool:
    return power.user.side == 0 and power.spell and power.again_mark >= 0


def _shortage(fight: Fight, party: list[Fighter]) -> str:
    """Name what a party that has rested has run out of, if anything."""
    limited = [e for e in powers_of(fight) if e.user.side == 0 and e.uses and e.ability.heal]
    lacks = (
        any(each.state != FIGHTING for each in party),
        any(3 * each.hp < each.max_hp for each in party),
        any(3 * each.fp < each.max_fp for each in party),
        any(w.ranged and w.spent and not w.item.recovered for e in party for w in e.weapons),
        bool(limited) and all(each.left() <= 0 for each in limited),
    )
    return next((name for name, lack in zip(SHORTAGES, lacks, strict=True) if lack), "")


def count_days(day: Day, seed: int, start: int, stop: int) -> Counts:
    """Play runs `start` to `stop` - 1 of a seed."""
    stages = [[0] * len(STAGE_COLUMNS) for _ in day.fights]
    shortages, taken, deaths = [0] * len(SHORTAGES), 0, 0
    for run in range(start, stop):
        died = False
        for row, party, fight in zip(stages, day.parties, day.stages(seed, run), strict=False):
            able = [each for each in party if each.state == FIGHTING or each.awaited]
            row[0] += 1
            row[2] += len(able)
            row[3] += sum(max(0, each.hp) for each in able)
            row[4] += sum(max(0, each.fp) for each in able)
            turns.play_out(fight)
            row[1] += fight.winner == 0
            taken += fight.turns
            died = died or any(each.state >= MORTALLY_WOUNDED for each in party)
        deaths += died
        if day.short_of:
            shortages[SHORTAGES.index(day.short_of)] += 1
    return {
        "totals": [[stop - start, taken, deaths]],
        "sums": [[stages[-1][1]]],
        "stages": stages,
        "shortages": [shortages],
    }
