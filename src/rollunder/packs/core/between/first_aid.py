"""Binding the wounds of the fight that is just over."""

from typing import Final, final

from mypy_extensions import i64

from rollunder.engine.rules.rule import Rule
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import FIGHTING, IQ
from rollunder.packs.core.between.camp import Camp

_SKILL: Final = "First Aid"
_ADDS: Final[tuple[int, ...]] = (-4, -4, -3, -3, -2, -2, -1, -1, 0, 1)
"""To 1d, by tech level."""
_WITH_GUNS: Final = 7
_WITHOUT: Final = 3


class FirstAid(Rule):
    id = "core.first-aid"
    summary = (
        "After a fight a bandage gives back 1 HP in a minute. First Aid gives 1d-3 in 30 minutes "
        "at TL3, and up to 1d+1 in 10 at TL9."
    )
    source = "B424"
    settings = {
        "tech-level": (-1, -1, 12, "the tech level of First Aid; -1 for 7 with guns, and else 3")
    }
    phrases = {"tends": "{actor} tends {other}."}


@final
class Medics:
    """Who in a camp can give First Aid, and how well."""

    def __init__(self, rule: FirstAid, camp: Camp) -> None:
        self.camp = camp
        tech = camp.fight.setting(rule, "tech-level")
        if tech < 0:
            guns = any(w.firearm or w.beam for each in camp.party for w in each.weapons)
            tech = _WITH_GUNS if guns else _WITHOUT
        self.adds: i64 = _ADDS[min(tech, len(_ADDS) - 1)]
        self.patients: i64 = camp.minutes // (10 if tech >= 8 else 20 if tech >= 5 else 30)
        """How many each has the time for."""
        self.levels = {each: each.character.skill(_SKILL) for each in camp.party}
        self.trained = [each for each in camp.party if self.levels[each] > 0 and self.patients > 0]
        self.trained.sort(key=lambda each: -self.levels[each])
        self.unhealing = [each for each in camp.party if each.character.trait("Unhealing")]

    def give(self) -> None:
        """The best medic takes the worst hurt, and so on while there is time."""
        camp, fight = self.camp, self.camp.fight
        if camp.minutes == 0 or not camp.anyone_awake():
            return
        medics = [each for each in self.trained if each.state == FIGHTING]
        treated: i64 = 0
        for patient in camp.living():
            lost = patient.start_hp - patient.hp
            if lost <= 0 or patient in self.unhealing:
                continue
            points: i64 = 1
            if treated < self.patients * len(medics):
                points = self._treat(fight, medics[treated // self.patients], patient)
                treated += 1
            status.injure(fight, patient, -points)
            status.heal(fight, patient, min(lost, points * status.healing_scale(patient)))

    def _treat(self, fight: Fight, medic: Fighter, patient: Fighter) -> i64:
        """Return the HP that it gives in all, which a critical failure makes a loss."""
        fight.tell("tends", medic, other=patient)
        roll = fight.throw(fight.skill_check(medic, _SKILL, IQ, self.levels[medic], _SKILL))
        if roll.fumbled:
            return -2
        if roll.critical:
            return 6 + self.adds
        return max(1, fight.dice(medic, _SKILL, 1, self.adds)) if roll.succeeded else 1
