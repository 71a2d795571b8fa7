"""A dodge with a flourish."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64
from typing_extensions import override

from rollunder.dice.success import chance
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import DODGE, DX
from rollunder.engine.state.marks import FLAG
from rollunder.engine.worth.guards import declared_level

_FOR_ACROBATIC_DODGE: Final = "an acrobatic dodge"
_BOTCHED: Final = -2


class AcrobaticDodge(Rule):
    id = "core.acrobatic-dodge"
    summary = (
        "Once a turn, an Acrobatics roll gives a dodge +2, or -2 if it fails. In the air it is "
        "Aerobatics."
    )
    source = "B375"
    reads_skills = ("Acrobatics", "Aerobatics")

    def gain(self) -> i64:
        return 2

    @override
    def prepare(self, fight: Fight) -> None:
        self.afoot = vec[i64]([each.character.skill("Acrobatics") for each in fight.profiles])
        self.aloft = vec[i64]([each.character.skill("Aerobatics") for each in fight.profiles])
        self.tried = fight.claim_mark(name="tried", kind=FLAG)
        self.bonus = fight.claim_mark(name="bonus")
        self.idle = not any(self.afoot) and not any(self.aloft)

    @override
    def turn_started(self, fight: Fight, fighter: Fighter) -> None:
        fighter.marks[self.tried] = 0

    @override
    def defense_declared(self, fight: Fight, strike: Strike) -> None:
        target = strike.target
        if strike.defense.kind != DODGE or target.marks[self.tried] > 0 or target.stunned:
            return
        flying = target.aloft > 0
        level = (self.aloft if flying else self.afoot)[target.profile]
        if level == 0:
            return
        skill = "Aerobatics" if flying else "Acrobatics"
        roll = fight.skill_check(target, _FOR_ACROBATIC_DODGE, DX, level, skill)
        if roll.level >= 3 and fight.confirm(
            target, "Acrobatic Dodge?", self._pays(fight, strike, chance(roll.level))
        ):
            target.marks[self.tried] = 1
            target.marks[self.bonus] = self.gain() if fight.throw(roll).succeeded else _BOTCHED

    def _pays(self, fight: Fight, strike: Strike, made: float) -> bool:
        """Say whether the dodge is the likelier for it."""
        level = declared_level(fight, strike)
        tumbling = made * chance(level + self.gain()) + (1.0 - made) * chance(level + _BOTCHED)
        return tumbling > chance(level) + 1e-9

    @override
    def defense_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        roll.add(strike.target.marks[self.bonus], "Acrobatic Dodge")

    @override
    def defense_rolled(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        strike.target.marks[self.bonus] = 0
