"""Extra Effort in a fight: a roll, where the Basic Set has none."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64
from typing_extensions import override

from rollunder.dice.success import chance
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import DODGE, HT
from rollunder.engine.worth.guards import declared_level
from rollunder.engine.worth.scale import FAIR_SKILL
from rollunder.packs.core.defense.feverish import FeverishDefense
from rollunder.packs.core.harm import extra_effort
from rollunder.packs.feats.bodies import bodies
from rollunder.physique import effort

_FOR_EXTRA_EFFORT: Final = "Extra Effort"
_DODGES: Final = ["+1 Dodge", "+2 Dodge", "+3 Dodge", "+4 Dodge"]


class ExtraEffort(FeverishDefense):
    id = "feats.extra-effort"
    summary = (
        "Extra Effort on a dodge is a HT roll at -2 for each +1, and on a sprint at -1 for each "
        "5%. It costs 1 FP, but for a critical success. A parry or block is as in core."
    )
    source = "GULLIVER Book 4, Extra Effort"
    replaces = ("core.feverish-defense",)

    @override
    def prepare(self, fight: Fight) -> None:
        super().prepare(fight)
        self.wills = vec[i64]([body.will_bonus for body in bodies(fight)])
        self.for_a_dodge: i64 = effort.PENALTY_TO_DODGE

    def attempt(
        self,
        fight: Fight,
        fighter: Fighter,
        what: str,
        gains: list[str],
        penalties: list[i64],
        worths: list[float],
    ) -> i64:
        """Offer some gains, each at its penalty. Return the one won, from 1, or 0 for none.

        `worths` is what each is to a bot. With none, a bot does not try.
        """
        roll = fight.check(fighter, _FOR_EXTRA_EFFORT, HT)
        roll.add(self.wills[fighter.profile], "Will")
        labels = [gain for index, gain in enumerate(gains) if roll.level - penalties[index] >= 3]
        if not labels or not extra_effort.can_exert(fighter):
            return 0
        advised, most = 0, extra_effort.price(fighter)
        for index, worth in enumerate(worths[: len(labels)]):
            level = roll.level - penalties[index]
            if level >= FAIR_SKILL and chance(level) * worth > most:
                advised, most = index + 1, chance(level) * worth
        chosen = fight.pick(fighter, "Extra Effort?", ["No", *labels], advised)
        if chosen == 0:
            return 0
        roll.add(-penalties[chosen - 1], "extra effect")
        if not fight.throw(roll).critical:
            extra_effort.exert(fight, fighter, what)
        if roll.fumbled:
            extra_effort.overstrain(fight, fighter, True)
        return chosen if roll.succeeded else 0

    @override
    def defense_declared(self, fight: Fight, strike: Strike) -> None:
        if strike.defense.kind != DODGE:
            super().defense_declared(fight, strike)
            return
        target, each = strike.target, self.for_a_dodge
        worths: list[float] = []
        if extra_effort.fp_to_spare(target) > 0 and (harm := target.tactic.harm(fight, strike)) > 0:
            level = declared_level(fight, strike)
            worths = [harm * (chance(level + more) - chance(level)) for more in range(1, 5)]
        penalties: list[i64] = [each, 2 * each, 3 * each, 4 * each]
        target.marks[self.bonus] = self.attempt(
            fight, target, "the dodge", _DODGES, penalties, worths
        )
