"""The toll of a fight, and what time alone mends."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rollunder.engine.resolve import purposes
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import FIGHTING, FLED, HT, MORTALLY_WOUNDED, UNCONSCIOUS
from rollunder.model.character import Character
from rollunder.packs.core.abilities.abilities import powers_of
from rollunder.packs.core.between.camp import Camp
from rollunder.packs.core.between.first_aid import FirstAid, Medics
from rollunder.packs.core.between.mending import Mending
from rollunder.packs.core.harm.hit_points import tire

_FOR_HEALING: Final = "natural healing"
_HOUR: Final = 60
_DAY: Final = 24 * _HOUR
_LONG_FIGHT: Final = 10
_REGENERATION: Final[dict[str, float]] = {
    "Regeneration (Slow)": 1 / 720,
    "Regeneration (Regular)": 1 / 60,
    "Regeneration (Fast)": 1.0,
    "Regeneration (Very Fast)": 60.0,
    "Regeneration (Extreme)": 600.0,
}
"""HP a minute."""


class BattleFatigue(Rule):
    id = "core.fatigue-of-battle"
    summary = "A fight of over 10 seconds costs 1 FP, plus the encumbrance level, once it is over."
    source = "B426"


class Resting(Rule):
    id = "core.rest"
    summary = (
        "Rest gives 1 FP in 10 minutes, and 1 HP a day on a HT roll. The unconscious wake in 15 "
        "minutes if above 0 HP, and else roll HT each hour."
    )
    source = "B423-424, B427"
    phrases = {
        "rested": "{actor} rests, and has {amount} FP.",
        "comes-round": "{actor} comes round.",
        "rests": "{what} rest for {amount} minutes.",
    }


def _minutes_for_1_fp(sheet: Character) -> int:
    fit = sheet.trait("Fit") + sheet.trait("Very Fit") > 0
    skill = max([e.level for e in sheet.abilities if e.name == "Recover Energy"], default=0)
    return 2 if skill >= 20 else 5 if fit or skill >= 15 else 10


def _regeneration(sheet: Character) -> float:
    return max([rate for name, rate in _REGENERATION.items() if sheet.trait(name)], default=0.0)


def _wakes(camp: Camp, fighter: Fighter) -> bool:
    fight = camp.fight
    if fighter.max_fp > 0 and fighter.fp <= 0:
        return False
    if fighter.hp > 0:
        return camp.minutes >= 15
    tries = camp.minutes // _HOUR if fighter.hp > -fighter.max_hp else camp.minutes // (12 * _HOUR)
    for _try in range(tries if fighter.hp > -fighter.max_hp else min(1, tries)):
        if fight.throw(fight.check(fighter, purposes.WAKING, HT)).succeeded:
            return True
    return False


def _run_their_course(fight: Fight, fighter: Fighter) -> None:
    """Deal what is left of any venom, and end every effect that was upon a fighter."""
    for effect in fight.effects:
        if effect.level(fighter) == 0:
            continue
        running = effect.running(fight, fighter) if effect.outlasts else None
        damage = None if running is None else running.damage
        effect.take_off(fighter)
        if running is None or damage is None:
            continue
        for _cycle in range(running.level):
            if running.resist is not None:
                roll = fight.check(fighter, purposes.RESISTING_POISON, HT)
                roll.add(running.resist, running.name)
                if fight.throw(roll).succeeded:
                    break
            status.injure(
                fight, fighter, fight.dice(fighter, purposes.DAMAGE, damage.dice, damage.adds)
            )


@final
class Rest:
    """Takes a party from the end of one fight to the start of its next, in any run."""

    def __init__(self, fight: Fight, party: list[Fighter], minutes: i64) -> None:
        self.camp = camp = Camp(fight, party, minutes)
        self.restores: bool = fight.find(Resting) is not None
        self.tires: bool = fight.find(BattleFatigue) is not None
        aid, self.mending = fight.find(FirstAid), fight.find(Mending)
        self.medics = None if aid is None else Medics(aid, camp)
        self.cures = [] if self.mending is None else self.mending.cures(camp)
        sheets, time = [e.character for e in fight.fighters], int(minutes) if self.restores else 0
        self.fp = vec[i64]([time // _minutes_for_1_fp(each) for each in sheets])
        self.hp = vec[i64]([int(time * _regeneration(each)) for each in sheets])
        self.toll = vec[i64]([1 + each.encumbrance for each in sheets])
        """These three are by index: what time alone gives back, and what a long fight costs."""
        stores = [e for e in powers_of(fight) if e.ability.stores and e.ability.kind != "item"]
        self.reserves = [each for each in stores if each.user in party and self.restores]
        """Energy Reserves, which recover beside FP."""

    def regained(self, fighter: Fighter) -> i64:
        """Return the most energy that it gives a fighter back."""
        own = [each for each in self.reserves if each.user is fighter]
        return self.fp[fighter.index] + sum([min(e.uses, self.camp.minutes // 10) for e in own])

    def take(self) -> None:
        """The party has won the fight, which is over."""
        camp, fight = self.camp, self.camp.fight
        if fight.listening:
            first = camp.party[0]
            fight.tell("rests", first, camp.minutes, fight.encounter.sides[first.side].name)
        for each in camp.party:
            camp.fp_to_come[each.index] = self.fp[each.index]
            if each.state < MORTALLY_WOUNDED:
                self._stand_down(fight, each)
        for power in self.reserves:
            marks = power.user.marks
            marks[power.used_mark] = max(0, marks[power.used_mark] - camp.minutes // 10)
        if self.medics is not None:
            self.medics.give()
        for each in camp.party:
            if self.restores and each.state < MORTALLY_WOUNDED:
                self._mend(fight, each)
        self._come_round(True)
        if self.mending is not None and len(self.cures) > 0:
            self.mending.give(camp, self.cures)
        self._come_round(False)

    def _stand_down(self, fight: Fight, fighter: Fighter) -> None:
        if fighter.state == FLED:
            fighter.state = FIGHTING
        fighter.stunned, fighter.shock = False, 0
        _run_their_course(fight, fighter)
        if self.tires and fight.second > _LONG_FIGHT and fighter.target is not fighter:
            tire(fight, fighter, min(max(0, fighter.fp - 1), self.toll[fighter.index]))

    def _mend(self, fight: Fight, fighter: Fighter) -> None:
        points, days = self.hp[fighter.index], self.camp.minutes // _DAY
        if days > 0 and not fighter.character.trait("Unhealing"):
            for _day in range(days):
                hurt = fighter.hp + points < fighter.max_hp
                if hurt and fight.throw(fight.check(fighter, _FOR_HEALING, HT)).succeeded:
                    points += 1
        status.heal(fight, fighter, points * status.healing_scale(fighter))

    def _come_round(self, early: bool) -> None:
        """Those above 0 HP wake `early`, in time to heal the others."""
        camp = self.camp
        for each in camp.party:
            if each.state < MORTALLY_WOUNDED:
                camp.draw_breath(each)
            due = each.state == UNCONSCIOUS and (each.hp > 0 or not early)
            if due and self.restores and _wakes(camp, each):
                each.state = FIGHTING
                camp.fight.tell("comes-round", each)
