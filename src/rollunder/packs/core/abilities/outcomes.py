"""What an ability does to one subject, and what that is worth. Each kind of outcome is a class."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.dice.success import chance
from rollunder.dice.totals import sketch
from rollunder.engine.resolve import injury, purposes
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.resolve.wound import Wound
from rollunder.engine.state import sight, status
from rollunder.engine.state.kinds import HT, MORTALLY_WOUNDED, UNCONSCIOUS
from rollunder.engine.worth import wounds
from rollunder.model.ability import Ability
from rollunder.packs.core.abilities import boons, conditions
from rollunder.packs.core.abilities.magic import magic_of
from rollunder.packs.core.encounter.fright import chance_to_disable, fright_check
from rollunder.packs.core.harm.bleeding import Bleeding
from rollunder.packs.core.powers.afflictions import revive
from rollunder.packs.core.powers.innate import Cyclic

if TYPE_CHECKING:
    from rollunder.engine.state.fight import Fight
    from rollunder.engine.state.fighter import Fighter
    from rollunder.packs.core.abilities.ongoing import Ongoing
    from rollunder.packs.core.abilities.power import Power

_FOR_HEALING: Final = "healing"


class Outcome:
    def apply(self, fight: Fight, power: Power, strength: i64, subject: Fighter) -> None:
        raise NotImplementedError

    def good(self, fight: Fight, power: Power, strength: i64, subject: Fighter) -> float:
        """Return the share of its strength that the subject would gain; less than 0 for harm."""
        raise NotImplementedError


def unrolled_wound(fight: Fight, power: Power, strength: i64, subject: Fighter) -> Wound:
    strike = Strike(fight, power.user, power.weapon(strength), subject)
    strike.maneuver = fight.menu.nothing
    strike.area = power.area + power.cone > 0
    wound = Wound(subject, subject.torso, strike.weapon, strike)
    wound.internal = power.ignores_dr
    return wound


@final
class _Harm(Outcome):
    @override
    def apply(self, fight: Fight, power: Power, strength: i64, subject: Fighter) -> None:
        wound = unrolled_wound(fight, power, strength, subject)
        injury.deal(fight, wound)
        if power.ability.drains and power.user.fighting:
            status.heal(fight, power.user, wound.injury)
            _restore(fight, power.user, wound.fatigue)

    @override
    def good(self, fight: Fight, power: Power, strength: i64, subject: Fighter) -> float:
        harm = 0.0
        for total, share in sketch(power.weapon(strength).dice):
            wound = unrolled_wound(fight, power, strength, subject)
            injury.modify_damage(fight, wound)
            injury.set_roll(wound, total + wound.adds)
            injury.assess(fight, wound)
            harm += share * (wounds.of_wound(fight, wound) + 0.08 * float(min(2, wound.knockback)))
        return -harm


def _restore(fight: Fight, fighter: Fighter, amount: i64) -> None:
    if amount > 0 and fighter.fp < fighter.max_fp:
        fighter.fp = min(fighter.max_fp, fighter.fp + amount)
        fight.tell("refreshed", fighter, fighter.fp)


def _rolled(fight: Fight, power: Power, roll: tuple[int, int], strength: i64) -> i64:
    return max(1, fight.dice(power.user, _FOR_HEALING, roll[0] * strength, roll[1] * strength))


def _average(roll: tuple[int, int], strength: i64) -> float:
    return (3.5 * roll[0] + roll[1]) * float(strength)


@final
class _Heal(Outcome):
    def __init__(self, roll: tuple[int, int]) -> None:
        self.roll = roll

    @override
    def apply(self, fight: Fight, power: Power, strength: i64, subject: Fighter) -> None:
        amount = _rolled(fight, power, self.roll, strength) * status.healing_scale(subject)
        status.heal(fight, subject, amount)
        if subject.state == UNCONSCIOUS and subject.hp > 0 >= subject.hp - amount:
            _wake(fight, subject)

    @override
    def good(self, fight: Fight, power: Power, strength: i64, subject: Fighter) -> float:
        if subject.hp >= subject.max_hp or subject.state >= MORTALLY_WOUNDED:
            return 0.0
        amount = _average(self.roll, strength) * float(status.healing_scale(subject))
        amount = min(amount, float(subject.max_hp - subject.hp))
        worth, after = wounds.of_injury(subject, amount), float(subject.hp) + amount
        rises = subject.hp <= 0 < after
        if not subject.fighting:
            return 0.6 * worth + 0.1 if rises else 0.0
        steadies = 3 * subject.hp < subject.max_hp <= i64(3.0 * after)
        return worth + (0.3 if rises else 0.0) + (0.15 if steadies else 0.0)


@final
class _Restore(Outcome):
    def __init__(self, roll: tuple[int, int]) -> None:
        self.roll = roll

    @override
    def apply(self, fight: Fight, power: Power, strength: i64, subject: Fighter) -> None:
        if not (power.cost > 0 and subject is power.user):
            _restore(fight, subject, _rolled(fight, power, self.roll, strength))

    @override
    def good(self, fight: Fight, power: Power, strength: i64, subject: Fighter) -> float:
        if not subject.fighting or 2 * subject.fp > subject.max_fp:
            return 0.0
        amount = min(_average(self.roll, strength), float(subject.max_fp - subject.fp))
        if power.cost > 0:
            revives = 3 * subject.fp < subject.max_fp <= 3 * (subject.fp + i64(amount))
            return 0.2 if revives and subject is not power.user else 0.0
        return 0.04 * amount


@final
class _Lasting(Outcome):
    """Modifiers, wards and conditions that go on."""

    def __init__(self, ability: Ability) -> None:
        self.boon: Final = boons.Boon(ability)
        self.share: float = boons.share_of_fight(ability)

    @override
    def apply(self, fight: Fight, power: Power, strength: i64, subject: Fighter) -> None:
        ongoing = power.ongoing
        if ongoing is not None and subject.fighting:
            fresh = ongoing.level(subject) == 0
            ongoing.start(fight, power, subject, strength, 2 if power.stays else power.lasts)
            if fresh and not power.ability.condition:
                fight.tell("is-under", subject, strength, power.name)

    @override
    def good(self, fight: Fight, power: Power, strength: i64, subject: Fighter) -> float:
        ongoing = power.ongoing
        if ongoing is None or not subject.fighting or ongoing.level(subject) > 0:
            return 0.0
        return self.boon.good(fight, power.user, strength, subject) * self.share


@final
class _Condition(Outcome):
    def __init__(self, ability: Ability) -> None:
        self.share: float = boons.share_of_fight(ability)

    @override
    def apply(self, fight: Fight, power: Power, strength: i64, subject: Fighter) -> None:
        conditions.inflict(fight, power, subject)

    @override
    def good(self, fight: Fight, power: Power, strength: i64, subject: Fighter) -> float:
        ongoing = power.ongoing
        if not subject.fighting or (ongoing is not None and ongoing.level(subject) > 0):
            return 0.0
        return -conditions.severity(power, subject, self.share)


@final
class _Fright(Outcome):
    def __init__(self, modifier: i64) -> None:
        self.modifier = modifier

    @override
    def apply(self, fight: Fight, power: Power, strength: i64, subject: Fighter) -> None:
        fright_check(fight, subject, self.modifier * strength)

    @override
    def good(self, fight: Fight, power: Power, strength: i64, subject: Fighter) -> float:
        if subject.stunned:
            return 0.0
        return -0.55 * chance_to_disable(fight, subject, self.modifier * strength)


def _holding_down(fight: Fight, subject: Fighter) -> list[Ongoing]:
    running = magic_of(fight).running
    return [e for e in running if subject.marks[e.took_mark] > 0 and e.condition != "blindness"]


def _wake(fight: Fight, subject: Fighter) -> None:
    spent = subject.max_fp > 0 and subject.fp <= 0
    if not spent and not _holding_down(fight, subject):
        revive(fight, subject)
        status.fall(fight, subject)


@final
class _Cure(Outcome):
    def __init__(self, cures: tuple[str, ...]) -> None:
        self.cures = cures
        self.endable: list[Ongoing] | None = None
        self.wakes: bool = "unconsciousness" in cures
        self.steadies: bool = "stun" in cures
        self.restores_sight: bool = "blindness" in cures
        self.purges: bool = "poison" in cures

    def _ends(self, effect: Ongoing) -> bool:
        return (
            effect.condition in self.cures
            or ("sleep" in self.cures and effect.condition == "daze")
            or ("spasm" in self.cures and effect.condition in ("seizure", "retching"))
            or ("spells" in self.cures and effect.ability.is_spell)
        )

    def _ended(self, power: Power, subject: Fighter) -> list[Ongoing]:
        if self.endable is None:  # Not every effect is known when a cure is made.
            self.endable = [each for each in power.magic.running if self._ends(each)]
        return [each for each in self.endable if each.level(subject) > 0]

    def _rouses(self, fight: Fight, subject: Fighter) -> bool:
        return self.wakes and subject.state == UNCONSCIOUS and not _holding_down(fight, subject)

    def _waking(self, subject: Fighter) -> i64:
        return -3 if subject.hp <= 0 else 0

    @override
    def apply(self, fight: Fight, power: Power, strength: i64, subject: Fighter) -> None:
        if self._rouses(fight, subject):
            roll = fight.check(subject, purposes.WAKING, HT)
            roll.add(self._waking(subject), "wounds")
            if fight.throw(roll).succeeded:
                _wake(fight, subject)
        for each in self._ended(power, subject):
            each.end(fight, subject)
        if self.steadies and subject.stunned:
            subject.stunned, subject.stun_seconds = False, 0
            fight.tell("recovered", subject)
        if self.restores_sight and subject.blinded:
            sight.set_blinded(fight, subject, False)
            fight.tell("cured", subject, what="blindness")
        cyclic, bleeding = fight.find(Cyclic), fight.find(Bleeding)
        for poison in cyclic.poisons(subject) if cyclic and self.purges else []:
            poison.take_off(subject)
            fight.tell("cured", subject, what="poison")
        if "bleeding" in self.cures and bleeding is not None and subject.marks[bleeding.due] > 0:
            subject.marks[bleeding.due] = 0
            fight.tell("cured", subject, what="bleeding")

    @override
    def good(self, fight: Fight, power: Power, strength: i64, subject: Fighter) -> float:
        good = 0.0
        for each in self._ended(power, subject):
            weight = 0.9 if subject.marks[each.took_mark] > 0 else 0.2
            good += weight if each.ability.on == "foe" else -weight
        if self._rouses(fight, subject):
            good += chance(subject.ht + self._waking(subject)) * (0.5 if subject.hp > 0 else 0.12)
        if not subject.fighting:
            return good
        cyclic = fight.find(Cyclic) if self.purges else None
        if cyclic is not None and cyclic.poisons(subject):
            good += 0.15
        good += 0.3 if self.steadies and subject.stunned else 0.0
        return good + (0.6 if self.restores_sight and subject.blinded else 0.0)


def leaves_something(ability: Ability) -> bool:
    """Say whether an ability needs an `Ongoing` on its subjects."""
    lasting = ability.modifiers or ability.wards or ability.coats or ability.extra_turn
    return bool(lasting) or conditions.goes_on(ability.condition)


def outcomes_of(ability: Ability) -> list[Outcome]:
    """List what an ability does to each subject, in order."""
    found: list[Outcome] = []
    if ability.cures:
        found.append(_Cure(ability.cures))
    if ability.damage is not None:
        found.append(_Harm())
    if ability.heal is not None:
        found.append(_Heal(ability.heal))
    if ability.restore is not None:
        found.append(_Restore(ability.restore))
    if leaves_something(ability):
        found.append(_Lasting(ability))
    if ability.condition:
        found.append(_Condition(ability))
    if ability.fright is not None:
        found.append(_Fright(ability.fright))
    return found
