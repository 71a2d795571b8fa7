"""What every spell has in common: its cost, its time, its roll, and the energy behind it."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Final

from librt.vecs import vec
from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.resolve.roll import Roll
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state import status
from rollunder.engine.state.effects import Effect
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import IQ
from rollunder.model.ability import MOST_LEVELS, TALENTS, Ability
from rollunder.model.character import Character
from rollunder.packs.core.harm.hit_points import least_untired, tire

if TYPE_CHECKING:
    from rollunder.packs.core.abilities.ongoing import Ongoing
    from rollunder.packs.core.abilities.power import Power

FOR_CASTING: Final = "casting"
_RESERVE: Final = "Energy Reserve"
_NO_MANA: Final = 0
_LOW_MANA: Final = 1
_VERY_HIGH_MANA: Final = 4


class Magic(Rule):
    id = "core.magic"
    summary = (
        "A spell costs 1 less at skill 15 and at each further 5, and is -1 for each spell on. It "
        "is paid from a reserve or one item, then FP, then HP at -1 each."
    )
    source = "B67, B235-238"
    traits = (
        *TALENTS,
        *[f"{name} (*)" for name in TALENTS],
        _RESERVE,
        f"{_RESERVE} (*)",
        "Magic Resistance",
        "Magic Resistance (*)",
    )
    settings = {"mana": (2, 0, 4, "0 is no mana, 1 low, 2 normal, 3 high and 4 very high")}
    phrases = {
        "fizzles": "{actor} fails to cast {what}.",
        "draws-on": "{actor} draws on the {what}, and leaves {amount}.",
    }

    @override
    def adapt(self, character: Character) -> Character:
        energy = character.best_level(_RESERVE)
        if not energy or not character.casts:
            return character
        reserve = Ability(_RESERVE, on="self", uses=energy, stores=True)
        return replace(character, abilities=(*character.abilities, reserve))

    @override
    def prepare(self, fight: Fight) -> None:
        self.mana: i64 = fight.setting(self, "mana")
        self.idle = self.mana != _VERY_HIGH_MANA
        sheets = [each.character for each in fight.profiles]
        self.talents = vec[i64]([min(MOST_LEVELS, each.talent) for each in sheets])
        self.resistances = vec[i64]([each.best_level("Magic Resistance") for each in sheets])
        """These two are by profile."""
        self.stores: list[list[Power]] = [[] for _ in fight.fighters]
        """By fighter. The rule for abilities fills it, and the lists of effects below."""
        self.running: list[Ongoing] = []
        self._counted: list[list[Ongoing]] = [[] for _ in fight.fighters]
        self._resisting: list[Ongoing] = []
        self._silencing: list[Ongoing] = []
        self.missile: Effect | None = None
        """What the rule for missile spells has a caster hold."""
        self.kept_mark: i64 = -1
        """The energy that a bot means to keep for later fights. The rule for thrift claims it."""
        self.owed = -1 if self.idle else fight.claim_mark(name="owed")

    def add(self, effect: Ongoing, user: Fighter) -> None:
        """Note an effect that a fighter can bring about."""
        if effect.counts and effect not in self._counted[user.index]:
            self._counted[user.index].append(effect)
        if effect in self.running:
            return
        self.running.append(effect)
        if effect.magic_resistance != 0:
            self._resisting.append(effect)
        if effect.condition == "silence":
            self._silencing.append(effect)

    # The figures.

    def base(self, skill: i64) -> i64:
        return skill - 5 if self.mana == _LOW_MANA else skill

    def saving(self, skill: i64) -> i64:
        return max(0, self.base(skill) - 10) // 5

    def seconds(self, skill: i64, usual: i64) -> i64:
        """Return the casting time: doubled at 9, and halved at 20 and each further 5."""
        base = self.base(skill)
        if base <= 9:
            return 2 * usual
        halvings = min(20, max(0, base - 15) // 5)
        return max(1, (usual + (1 << halvings) - 1) >> halvings)

    def resistance(self, subject: Fighter) -> i64:
        level = self.resistances[subject.profile]
        for each in self._resisting:
            level += each.magic_resistance * each.level(subject)
        return level

    def spells_on(self, fight: Fight, caster: Fighter) -> i64:
        count: i64 = 0
        for each in self._counted[caster.index]:
            if fight.marks[each.end_mark] > 0:
                count += each.kept_up_by(fight, caster)
        return count

    def holds(self, caster: Fighter) -> bool:
        return self.missile is not None and self.missile.level(caster) > 0

    def may_cast(self, caster: Fighter, skill: i64) -> bool:
        """Under skill 15 a spell needs words."""
        if self.mana == _NO_MANA or caster.frenzied:
            return False
        for each in self._silencing:
            if each.level(caster) > 0 and self.base(skill) < 15:
                return False
        return True

    def modify(self, fight: Fight, roll: Roll, cost: i64) -> Roll:
        roll.add(-5 if self.mana == _LOW_MANA else 0, "low mana")
        roll.add(-self.spells_on(fight, roll.fighter), "spells on")
        roll.add(-max(0, cost - self.energy(roll.fighter)), "HP burned")
        return roll

    def roll(self, fight: Fight, caster: Fighter, name: str, skill: i64, cost: i64) -> Roll:
        """Return the unthrown roll to cast a spell."""
        return self.modify(fight, fight.skill_check(caster, FOR_CASTING, IQ, skill, name), cost)

    def backfired(self, roll: Roll) -> bool:
        return roll.fumbled or (self.mana == _VERY_HIGH_MANA and not roll.succeeded)

    # Energy.

    def _sources(self, caster: Fighter) -> list[Power]:
        """List its reserve, and the fullest of its items."""
        own = self.stores[caster.index]
        items = sorted([each for each in own if each.item], key=lambda each: -int(each.left()))
        return [each for each in own if not each.item] + items[:1]

    def energy(self, caster: Fighter, kept: i64 = 0) -> i64:
        """Return what one casting can spend and leave some FP."""
        energy, in_an_item = max(0, caster.fp - kept), i64(0)
        for each in self.stores[caster.index]:
            if each.item:
                in_an_item = max(in_an_item, each.left())
            else:
                energy += each.left()
        return energy + in_an_item

    def spare(self, caster: Fighter) -> i64:
        """Return what it can spend and not be tired."""
        return self.energy(caster, least_untired(caster))

    def capacity(self, caster: Fighter) -> i64:
        """Return what it has to spare when it is fresh."""
        stored = sum([each.uses for each in self.stores[caster.index]])
        return caster.max_fp - least_untired(caster) + stored

    def for_this_fight(self, caster: Fighter) -> i64:
        """Return what it can spend, and neither be tired nor use what it is keeping for later."""
        kept = caster.marks[self.kept_mark] if self.kept_mark >= 0 else 0
        return max(0, self.spare(caster) - kept)

    def borrowed(self, caster: Fighter, cost: i64) -> float:
        """Return the share of its capacity that a cost would take from what it is keeping."""
        if self.kept_mark < 0 or caster.marks[self.kept_mark] == 0:
            return 0.0
        return float(max(0, cost - self.for_this_fight(caster))) / float(self.capacity(caster))

    def pay(self, fight: Fight, caster: Fighter, cost: i64) -> None:
        burned = max(0, cost - self.energy(caster))
        cost -= burned
        for each in self._sources(caster):
            drawn = min(cost, each.left())
            if drawn > 0:
                cost -= drawn
                caster.marks[each.used_mark] += drawn
                fight.tell("draws-on", caster, each.left(), each.name)
        if self.owed >= 0:
            caster.marks[self.owed] += cost
        tire(fight, caster, cost)
        status.injure(fight, caster, burned)

    def pay_for(self, fight: Fight, roll: Roll, cost: i64) -> None:
        """Pay for a thrown roll: nothing for a critical success, and 1 for a plain failure."""
        if not roll.critical:
            whole = roll.succeeded or self.backfired(roll)
            self.pay(fight, roll.fighter, cost if whole else min(1, cost))

    @override
    def turn_started(self, fight: Fight, fighter: Fighter) -> None:
        """In very high mana, the FP that spells took come back."""
        fighter.fp = min(fighter.max_fp, fighter.fp + fighter.marks[self.owed])
        fighter.marks[self.owed] = 0


def magic_of(fight: Fight) -> Magic:
    """Return the rule, for one that `needs` it."""
    magic = fight.find(Magic)
    assert magic is not None
    return magic
