"""Infection by a bite, and its three deadlier variants."""

from dataclasses import replace
from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.resolve.wound import Wound
from rollunder.engine.rules.rule import TraitRule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import DEAD, HT
from rollunder.engine.state.marks import FLAG
from rollunder.model.character import Character
from rollunder.model.lasting import Lasting
from rollunder.model.names import key

_FOR_INFECTION: Final = "infection"
_FOR_DAYS_TO_TURN: Final = "days to turn"

_EXTRA_ST: Final = 3
"""The text gives no figure. This is what it adds to a zombified animal."""


class Infection(TraitRule):
    id = "zombies.infection"
    summary = "After the fight, the bitten are infected on a 3d roll under the injury from bites."
    source = "Zombies 5.1.1"
    traits = ("Infectious Attack",)
    phrases = {
        "infection-roll": "{actor} took {what} HP from bites, and rolls {amount} for infection.",
        "infected": "{actor} is infected, and will turn in {amount} days.",
    }

    @override
    def prepare(self, fight: Fight) -> None:
        super().prepare(fight)
        self.idle = self.idle and not any(each.lasting.infected for each in fight.fighters)
        self.bitten = fight.claim_mark(name="bitten")
        self.infected = fight.claim_mark(
            "" if self.idle else "infected", name="infected", kind=FLAG
        )

    @override
    def lined_up(self, fight: Fight) -> None:
        for fighter in fight.fighters:
            if fighter.brings and fighter.lasting.infected:
                fighter.marks[self.infected] = 1

    @override
    def outlasts(self, fight: Fight, fighter: Fighter, lasting: Lasting) -> Lasting:
        infected = fighter.marks[self.infected] > 0
        return lasting if infected == lasting.infected else replace(lasting, infected=infected)

    @override
    def wounded(self, fight: Fight, wound: Wound) -> None:
        strike, victim = wound.strike, wound.victim
        carrier = strike is not None and self.levels[strike.attacker.index] > 0
        if carrier and wound.weapon.bite and self.levels[victim.index] == 0:
            victim.marks[self.bitten] += wound.injury

    def threshold(self, injury: i64) -> i64:
        return injury

    def catches(self, fight: Fight, fighter: Fighter, injury: i64) -> bool:
        total = fight.dice(fighter, _FOR_INFECTION, 3)
        if fight.listening:
            fight.tell("infection-roll", fighter, total, str(injury))
        return total < self.threshold(injury)

    @override
    def fight_ended(self, fight: Fight) -> None:
        for fighter in fight.fighters:
            bites = fighter.marks[self.bitten]
            if bites <= 0 or fighter.state == DEAD or fighter.marks[self.infected] > 0:
                continue
            # A GM may reopen the fight, and may kill the fighter while its dice are asked for.
            fighter.marks[self.bitten] = 0
            if self.catches(fight, fighter, bites) and fighter.state < DEAD:
                fighter.marks[self.infected] = 1
                fight.tell("infected", fighter, fight.dice(fighter, _FOR_DAYS_TO_TURN, 2))


class DoubleInfection(Infection):
    id = "zombies.infection-double"
    summary = "Infection on a 3d roll under twice the injury from bites."
    optional = True
    replaces = ("zombies.infection",)

    @override
    def threshold(self, injury: i64) -> i64:
        return 2 * injury


class ResistedInfection(Infection):
    id = "zombies.infection-ht"
    summary = "Infection on a failed HT roll, at a penalty equal to the injury from bites."
    optional = True
    replaces = ("zombies.infection",)

    @override
    def catches(self, fight: Fight, fighter: Fighter, injury: i64) -> bool:
        roll = fight.check(fighter, _FOR_INFECTION, HT)
        roll.add(-injury, "bites")
        return not fight.throw(roll).succeeded


class StrongerZombies(Infection):
    id = "zombies.infection-stronger"
    summary = "Infection as usual, but zombies have 3 more ST, so their bites do more."
    optional = True
    replaces = ("zombies.infection",)

    @override
    def adapt(self, character: Character) -> Character:
        if not character.trait("Infectious Attack"):
            return character
        traits = tuple(
            replace(each, level=each.level + _EXTRA_ST)
            if key(each.name) == key("Horde ST")
            else each
            for each in character.traits
        )
        return replace(character.with_strength(character.st + _EXTRA_ST), traits=traits)
