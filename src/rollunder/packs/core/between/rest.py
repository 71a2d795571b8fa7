"""The toll of a fight, and what time alone mends."""

from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.resolve import purposes
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import FIGHTING, FLED, HT, UNCONSCIOUS
from rollunder.packs.core.abilities.abilities import powers_of
from rollunder.packs.core.between.camp import Camp
from rollunder.packs.core.between.first_aid import FirstAid
from rollunder.packs.core.between.mending import Mending
from rollunder.packs.core.harm.hit_points import tire

_FOR_WAKING: Final = "waking"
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

    @override
    def prepare(self, fight: Fight) -> None:
        self.known: dict[Fighter, tuple[int, float]] = {}

    def _rates(self, fighter: Fighter) -> tuple[int, float]:
        """Return the minutes for 1 FP, and the HP regenerated in a minute."""
        if fighter not in self.known:
            sheet = fighter.character
            fit = sheet.trait("Fit") + sheet.trait("Very Fit") > 0
            skill = max([e.level for e in sheet.abilities if e.name == "Recover Energy"], default=0)
            rates = [rate for name, rate in _REGENERATION.items() if sheet.trait(name)]
            minutes = 2 if skill >= 20 else 5 if fit or skill >= 15 else 10
            self.known[fighter] = minutes, max(rates, default=0.0)
        return self.known[fighter]

    def set_aside(self, camp: Camp) -> None:
        """Work out the FP to come, and refill each Energy Reserve, which recovers beside them."""
        for each in camp.party:
            camp.fp_to_come[each] = int(camp.minutes) // self._rates(each)[0]
        for power in powers_of(camp.fight):
            if power.ability.stores and power.ability.kind != "item" and power.user in camp.party:
                marks = power.user.marks
                marks[power.used_mark] = max(0, marks[power.used_mark] - camp.minutes // 10)

    def mend(self, camp: Camp, fighter: Fighter) -> None:
        fight, days = camp.fight, camp.minutes // _DAY
        points = i64(self._rates(fighter)[1] * float(camp.minutes))
        for _day in range(0 if days and fighter.character.trait("Unhealing") else days):
            hurt = fighter.hp + points < fighter.max_hp
            if hurt and fight.throw(fight.check(fighter, _FOR_HEALING, HT)).succeeded:
                points += 1
        status.heal(fight, fighter, points * max(1, fighter.max_hp // 10))

    def wakes(self, camp: Camp, fighter: Fighter) -> bool:
        fight = camp.fight
        if fighter.max_fp > 0 and fighter.fp <= 0:
            return False
        if fighter.hp > 0:
            return camp.minutes >= 15
        tries = (
            camp.minutes // _HOUR if fighter.hp > -fighter.max_hp else camp.minutes // (12 * _HOUR)
        )
        for _try in range(tries if fighter.hp > -fighter.max_hp else min(1, tries)):
            if fight.throw(fight.check(fighter, _FOR_WAKING, HT)).succeeded:
                return True
        return False


def _run_their_course(fight: Fight, fighter: Fighter) -> None:
    """Deal what is left of any venom, and end every effect that was upon a fighter."""
    for effect in fight.effects:
        running = (
            effect.running(fight, fighter) if effect.outlasts and effect.level(fighter) else None
        )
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


def rest(fight: Fight, party: list[Fighter], minutes: i64) -> None:
    """Take some who have won a fight, which is over, through the minutes until their next."""
    camp, resting = Camp(fight, party, minutes), fight.find(Resting)
    fight.tell("rests", party[0], minutes, fight.encounter.sides[party[0].side].name)
    tiring = fight.second > _LONG_FIGHT and fight.find(BattleFatigue) is not None
    for each in camp.living():
        fought = each.target is not each
        if each.state == FLED:
            each.state = FIGHTING
        each.stunned, each.shock = False, 0
        _run_their_course(fight, each)
        if tiring and fought:
            tire(fight, each, min(max(0, each.fp - 1), 1 + each.character.encumbrance))
    if resting is not None:
        resting.set_aside(camp)
    aid, mending = fight.find(FirstAid), fight.find(Mending)
    if aid is not None:
        aid.give(camp)
    for each in camp.living():
        if resting is not None:
            resting.mend(camp, each)
    _come_round(camp, resting, True)
    if mending is not None:
        mending.give(camp)
    _come_round(camp, resting, False)


def _come_round(camp: Camp, resting: Resting | None, early: bool) -> None:
    """Those above 0 HP wake `early`, in time to heal the others."""
    for each in camp.living():
        camp.draw_breath(each)
        due = each.state == UNCONSCIOUS and (each.hp > 0 or not early)
        if due and resting is not None and resting.wakes(camp, each):
            each.state = FIGHTING
            camp.fight.tell("comes-round", each)
