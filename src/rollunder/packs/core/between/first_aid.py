"""Binding the wounds of the fight that is just over."""

from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.rules.rule import Rule
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import IQ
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

    @override
    def prepare(self, fight: Fight) -> None:
        self.tech: i64 = fight.setting(self, "tech-level")
        if self.tech < 0:
            guns = any(w.firearm or w.beam for each in fight.foes[1] for w in each.weapons)
            self.tech = _WITH_GUNS if guns else _WITHOUT
        self.levels: list[i64] = [each.character.skill(_SKILL) for each in fight.profiles]
        self.heals = [not each.character.trait("Unhealing") for each in fight.profiles]

    def give(self, camp: Camp) -> None:
        """The best medic takes the worst hurt, and so on while there is time."""
        minutes: i64 = 10 if self.tech >= 8 else 20 if self.tech >= 5 else 30
        trained = [each for each in camp.awake() if self.levels[each.profile] > 0]
        trained.sort(key=lambda each: -self.levels[each.profile])
        turns = [e for e in trained for _ in range(min(len(camp.party), camp.minutes // minutes))]
        for patient in camp.living() if camp.minutes > 0 and camp.awake() else []:
            lost = patient.start_hp - patient.hp
            if lost > 0 and self.heals[patient.profile]:
                points = self._treat(camp.fight, turns.pop(0), patient) if turns else 1
                status.injure(camp.fight, patient, -points)
                status.heal(camp.fight, patient, min(lost, points * max(1, patient.max_hp // 10)))

    def _treat(self, fight: Fight, medic: Fighter, patient: Fighter) -> i64:
        """Return the HP that it gives in all, which a critical failure makes a loss."""
        fight.tell("tends", medic, other=patient)
        roll = fight.throw(fight.skill_check(medic, _SKILL, IQ, self.levels[medic.profile], _SKILL))
        adds: i64 = _ADDS[min(self.tech, len(_ADDS) - 1)]
        if roll.fumbled:
            return -2
        if roll.critical:
            return 6 + adds
        return max(1, fight.dice(medic, _SKILL, 1, adds)) if roll.succeeded else 1
