"""Playing one party through several fights in a row, and counting how it fares."""

from collections.abc import Iterator
from typing import Final, final

from mypy_extensions import i64

from rollunder.engine.actions import turns
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import FIGHTING, MORTALLY_WOUNDED
from rollunder.engine.state.lasting import Handover
from rollunder.packs.core.abilities.abilities import powers_of
from rollunder.packs.core.between.rest import Rest
from rollunder.packs.core.between.thrift import Thrift
from rollunder.simulation.tally import Counts

SHORTAGES: Final = ("fighters", "HP", "FP", "ammunition", "potions")
"""What can run out. If several do in one fight, the first of them counts."""
_SEED_STEP: Final = 1_000_003
_SEEDS: Final = 2**63


@final
class _Stage:
    """One fight of a day, with its party, which is its first side."""

    def __init__(self, fight: Fight, last: "_Stage | None", to_come: int, minutes: int) -> None:
        self.fight = fight
        self.last = last
        self.party = [each for each in fight.fighters if each.side == 0]
        self.people = [each for each in self.party if each.rider is None]
        self.rest = Rest(fight, self.party, minutes)
        self.handovers = (
            []
            if last is None
            else [Handover(last.fight, *pair) for pair in zip(last.party, self.party, strict=True)]
        )
        powers = [each for each in powers_of(fight) if each.user.side == 0]
        self.tries = [
            e.again_mark for e in powers if e.spell and e.again_mark >= 0 and minutes < 24 * 60
        ]
        """The marks in which each fighter keeps how often a spell has been cast on it today."""
        self.potions = [each for each in powers if each.uses > 0 and each.ability.heal]
        weapons = [weapon for each in self.party for weapon in each.weapons]
        self.guns = [each for each in weapons if each.ranged and not each.item.recovered]
        thrift = fight.find(Thrift)
        for each in self.party:
            if thrift is not None and each.character.casts:
                thrift.look_ahead(fight, each, to_come, self.rest.regained(each))

    def begin(self, seed: int, run: int) -> None:
        """Carry the party in, less those who cannot fight."""
        for handover in self.handovers:
            handover.carry()
        turns.begin(self.fight, seed, run)
        for handover in self.handovers:
            before, fighter = handover.before, handover.fighter
            if before.state != FIGHTING and fighter.awaited:
                fighter.state = before.state
            elif before.state != FIGHTING:
                status.hold_back(self.fight, fighter)
            if self.last is not None and len(self.tries) > 0:
                for old, new in zip(self.last.tries, self.tries, strict=False):
                    fighter.marks[new] = before.marks[old]

    def goes_on(self) -> bool:
        """Rest a party that has won, and say whether any of it can fight again."""
        for handover in self.handovers:
            if handover.before.state != FIGHTING:
                handover.fighter.state = handover.before.state  # It sat this one out.
        self.rest.take()
        return any(each.state == FIGHTING for each in self.people)

    def shortage(self) -> str:
        """Name what a party that has rested has run out of, if anything."""
        if any(each.state != FIGHTING for each in self.people):
            return "fighters"
        if any(3 * each.hp < each.max_hp for each in self.people):
            return "HP"
        if any(3 * each.fp < each.max_fp for each in self.people):
            return "FP"
        if any(each.spent for each in self.guns):
            return "ammunition"
        drunk = len(self.potions) > 0 and all(each.left() <= 0 for each in self.potions)
        return "potions" if drunk else ""


@final
class Day:
    """Each fight is staged once, and its party is set anew each run."""

    def __init__(self, fights: list[Fight], minutes: int) -> None:
        self.fights = fights
        self.legs: list[_Stage] = []
        for index, fight in enumerate(fights):
            last = self.legs[-1] if index else None
            self.legs.append(_Stage(fight, last, len(fights) - 1 - index, minutes))
        self.short_of = ""

    def stages(self, seed: int, run: int) -> Iterator[Fight]:
        """Yield each fight that the party reaches, begun, for the caller to play to its end.

        The first has the dice of a plain simulation.
        """
        self.short_of = ""
        for index, stage in enumerate(self.legs):
            stage.begin((seed + index * _SEED_STEP) % _SEEDS, run)
            yield stage.fight
            if stage.fight.winner != 0 or index == len(self.legs) - 1:
                return
            able = stage.goes_on()
            self.short_of = self.short_of or stage.shortage()
            if not able:
                return


@final
class _Tally:
    """What the runs of one stage came to."""

    def __init__(self, party: list[Fighter]) -> None:
        self.party = party
        self.reached: i64 = 0
        self.won: i64 = 0
        self.able: i64 = 0
        self.hp: i64 = 0
        self.fp: i64 = 0
        """These three are summed as it begins."""

    def count_party(self) -> None:
        self.reached += 1
        for each in self.party:
            if each.state == FIGHTING or each.awaited:
                self.able += 1
                self.hp += max(0, each.hp)
                self.fp += max(0, each.fp)

    def row(self) -> list[int]:
        return [self.reached, self.won, self.able, self.hp, self.fp]


def count_days(day: Day, seed: int, start: int, stop: int) -> Counts:
    """Play runs `start` to `stop` - 1 of a seed."""
    tallies = [_Tally(stage.people) for stage in day.legs]
    shortages, taken, deaths = dict.fromkeys(SHORTAGES, 0), 0, 0
    for run in range(start, stop):
        died = False
        for index, fight in enumerate(day.stages(seed, run)):
            tally = tallies[index]
            tally.count_party()
            turns.play_out(fight)
            tally.won += i64(fight.winner == 0)
            taken += fight.turns
            died = died or any(each.state >= MORTALLY_WOUNDED for each in tally.party)
        deaths += died
        if day.short_of:
            shortages[day.short_of] += 1
    return {
        "totals": [[stop - start, taken, deaths]],
        "sums": [[tallies[-1].won]],
        "stages": [each.row() for each in tallies],
        "shortages": [list(shortages.values())],
    }
