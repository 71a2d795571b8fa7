"""Rolls that are made again, and rolls that go wrong after all."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64
from typing_extensions import override

from rollunder.dice.success import FAILURE, chance, outcome
from rollunder.engine.actions.options import ALL_OUT, CHARGE
from rollunder.engine.resolve import events, purposes
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.rules.rule import TraitRule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.marks import FIGHTER, FLAG

_FOR_LUCK: Final = "a second chance"
_USES: Final = {"Luck": 1, "Extraordinary Luck": 2, "Ridiculous Luck": 6}
"""Uses in an hour of play, which a fight is taken to last."""
_VITAL: Final = (purposes.SURVIVAL, purposes.CONSCIOUSNESS)
_ANSWERS: Final = ["No", "Yes", "No, and ask only when I would pass out or die"]
_HIT: Final = "the critical hit"
_WORTH_A_TRY: Final = 0.25
"""The least chance on one roll for which a bot spends its Luck."""


def _stand(fight: Fight, roll: Roll, total: i64) -> None:
    """Put another total in place of a roll's, and log the roll as it now stands."""
    roll.total = total
    roll.outcome = outcome(roll.level, total, roll.not_toward_criticals, roll.ranged)
    if fight.listening:
        fight.record("roll", events.of_roll(roll))


def _is_grave(strike: Strike) -> bool:
    """Say whether a blow would usually take a third of the target's HP, or do worse than wound."""
    weapon, part = strike.weapon, strike.part
    if not weapon.plain:
        return True
    usual = (3.5 * float(weapon.dice) + float(weapon.adds)) * weapon.times
    through = usual - float(part.dr[weapon.type]) / weapon.divisor
    factor = 3.0 if part.head else 1.5
    return weapon.harms and 3.0 * factor * through >= float(min(strike.target.max_hp, 30))


class Luck(TraitRule):
    id = "core.luck"
    summary = (
        "Luck makes a bad roll twice more and keeps the best, or a foe's critical hit and keeps "
        "the worst: once in a fight, twice if Extraordinary, six times if Ridiculous."
    )
    source = "B66"
    traits = (*_USES, "Luck (Defensive)")
    phrases = {"luck": "{actor} calls on Luck."}

    @override
    def prepare(self, fight: Fight) -> None:
        super().prepare(fight)
        if self.idle:
            return
        self.uses = vec[i64](
            [
                max([uses for name, uses in _USES.items() if each.character.trait(name)] + [0])
                for each in fight.fighters
            ]
        )
        self.defensive = fight.trait_levels("Luck (Defensive)")
        self.used = fight.claim_mark(name="used")
        self.saving = fight.claim_mark(name="saving", kind=FLAG)
        self.grave = fight.claim_mark(name="grave", kind=FLAG)
        """The blow that it is defending against is worth its Luck."""
        self.at = fight.claim_mark(name="at", kind=FIGHTER)
        """The lucky foe at whom it is about to roll an attack."""

    def _has_some(self, fighter: Fighter) -> bool:
        return fighter.marks[self.used] < self.uses[fighter.index]

    @override
    def attack_declared(self, fight: Fight, strike: Strike) -> None:
        lucky = self._has_some(strike.target) and not strike.automatic
        strike.attacker.mark_fighter(self.at, strike.target if lucky else None)

    @override
    def defense_declared(self, fight: Fight, strike: Strike) -> None:
        if self._has_some(strike.target):
            strike.target.marks[self.grave] = 1 if _is_grave(strike) else 0

    @override
    def attack_ended(self, fight: Fight, strike: Strike) -> None:
        strike.attacker.marks[self.at] = 0
        strike.target.marks[self.grave] = 0

    def _is_spent_on(
        self, fight: Fight, owner: Fighter, roll: Roll, what: str, advised: bool
    ) -> bool:
        if owner.marks[self.saving] > 0 and roll.purpose not in _VITAL:
            return False
        answer = fight.pick(owner, f"Use Luck on {what}?", _ANSWERS, 1 if advised else 0)
        if answer == 2:
            owner.marks[self.saving] = 1
        elif answer == 1:
            owner.marks[self.used] += 1
            fight.tell("luck", owner)
        return answer == 1

    @override
    def roll_made(self, fight: Fight, roll: Roll) -> None:
        roller, purpose = roll.fighter, roll.purpose
        if fight.unplayed:
            return
        if roll.succeeded:
            foe = fight.marked_by(roller, self.at) if purpose == purposes.ATTACK else None
            struck = foe is not None and roll.critical and self._has_some(foe)
            if foe is not None and struck and self._is_spent_on(fight, foe, roll, _HIT, True):
                first, second = fight.dice(roller, _FOR_LUCK, 3), fight.dice(roller, _FOR_LUCK, 3)
                _stand(fight, roll, max(roll.total, first, second))
            return
        if not self._has_some(roller):
            return
        hopeful = chance(roll.level) >= _WORTH_A_TRY
        if purpose == purposes.DEFENSE:
            advised = hopeful and (roller.marks[self.grave] > 0 or roll.fumbled)
        elif purpose in _VITAL or purpose == purposes.KNOCKDOWN or purpose.startswith("resist"):
            advised = hopeful or purpose in _VITAL
        elif self.defensive[roller.index] == 0 and (roll.fumbled or purpose == purposes.FRIGHT):
            advised = purpose in (purposes.ATTACK, purposes.FRIGHT)
        else:
            return
        if self._is_spent_on(fight, roller, roll, f"the {purpose} roll", advised):
            first, second = fight.dice(roller, _FOR_LUCK, 3), fight.dice(roller, _FOR_LUCK, 3)
            _stand(fight, roll, min(roll.total, first, second))


class Unluckiness(TraitRule):
    id = "core.unluckiness"
    summary = "Once in a fight, an attack or a defense that the unlucky make by 0 or 1 fails."
    source = "B160; our ruling"
    traits = ("Unluckiness",)
    phrases = {"unlucky": "By bad luck, {actor}'s {what} fails after all."}

    @override
    def prepare(self, fight: Fight) -> None:
        super().prepare(fight)
        self.over: i64 = 0 if self.idle else fight.claim_mark(name="over", kind=FLAG)

    @override
    def roll_made(self, fight: Fight, roll: Roll) -> None:
        fighter = roll.fighter
        if self.levels[fighter.index] == 0 or fighter.marks[self.over] > 0 or fight.unplayed:
            return
        narrow = roll.succeeded and not roll.critical and roll.margin <= 1
        if narrow and roll.purpose in (purposes.ATTACK, purposes.DEFENSE):
            fighter.marks[self.over] = 1
            question = f"Does Unluckiness spoil {fighter.name}'s {roll.purpose}?"
            if fight.ask_gm(fighter, question, True):
                roll.outcome = FAILURE
                fight.tell("unlucky", fighter, what=roll.purpose)


class Daredevil(TraitRule):
    id = "core.daredevil"
    summary = (
        "A Daredevil is +1 in an All-Out Attack or a Move and Attack, and rolls a critical miss "
        "there again."
    )
    source = "B47; our ruling"
    traits = ("Daredevil",)
    phrases = {"daredevil": "Fortune favors {actor}, who rolls again."}

    @override
    def concerns(self, fighter: Fighter) -> bool:
        return self.levels[fighter.index] > 0

    @override
    def attack_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        if strike.maneuver.role in (ALL_OUT, CHARGE):
            roll.add(1, "Daredevil")

    @override
    def roll_made(self, fight: Fight, roll: Roll) -> None:
        fighter = roll.fighter
        botched = roll.fumbled and roll.purpose == purposes.ATTACK and not fight.unplayed
        if botched and self.concerns(fighter) and fighter.maneuver.role in (ALL_OUT, CHARGE):
            fight.tell("daredevil", fighter)
            _stand(fight, roll, fight.dice(fighter, _FOR_LUCK, 3))
