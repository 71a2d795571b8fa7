"""What an ability leaves upon a fighter for a time."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.options import Defense
from rollunder.engine.resolve import purposes
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.resolve.wound import Wound
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state import sight
from rollunder.engine.state.effects import Effect
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import ATTRIBUTES, DODGE, DX, IQ, PER, UNCONSCIOUS, WILL
from rollunder.engine.state.marks import FLAG
from rollunder.model.ability import Ability
from rollunder.model.damage import shifted, swing, thrust
from rollunder.packs.core.abilities import costs, wards
from rollunder.packs.core.abilities.conditions import is_helpless, penalty_of
from rollunder.packs.core.harm.hit_points import tire
from rollunder.packs.core.powers.afflictions import revive

if TYPE_CHECKING:
    from rollunder.packs.core.abilities.power import Power

_TO_KEEP_UP: Final = "Keep up the spell?"


@final
class Ongoing(Effect):
    """One ability's effect, whoever uses it. Its level is the ability's."""

    def __init__(self, fight: Fight, name: str, ability: Ability, zone: bool = False) -> None:
        super().__init__(fight, name)
        self.label = ability.name
        self.outlasts = False
        self.ability = ability
        self.is_zone = zone
        """It is upon the user, and stands for an area: see `zones`."""
        self.powers: dict[Fighter, Power] = {}
        self.modifiers: dict[str, int] = {} if zone else dict(ability.modifiers)
        self.condition = "" if zone else ability.condition
        self.counts: bool = ability.is_spell and bool(ability.upkeep) and zone == ability.stays
        """It is a spell on."""
        self.wide: bool = ability.area > 0
        self.magic_resistance: i64 = self.modifiers.get("magic-resistance", 0)
        self.spent_mark = fight.claim_mark(name=f"{name} spent")
        """The hits that a coating has made, or that an extra turn is being taken."""
        self.took_mark = fight.claim_mark(name=f"{name} took", kind=FLAG)
        """It took its subject's sight, or its place in the fight, and will give that back."""
        if self.condition == "blindness":
            self.sight_mark = self.took_mark
        self.across: i64 = -1
        self.down: i64 = -1

    def kept_up_by(self, fight: Fight, caster: Fighter) -> i64:
        """Count the castings of it that are running."""
        count, mark, marked = i64(0), self.source_mark, caster.index + 1
        for each in fight.fighters:
            if each.marks[mark] == marked:
                if self.wide:
                    return 1
                count += 1
        return count

    def start(self, fight: Fight, power: Power, subject: Fighter, level: i64, lasts: i64) -> None:
        """Put it on for so many of the subject's turns. Only the strongest casting counts."""
        self.put_on(fight, subject, max(level, self.level(subject)), 0, power.user)
        subject.marks[self.spent_mark] = 0
        if lasts > 0:
            self.last_for(fight, subject, lasts)

    def end(self, fight: Fight, subject: Fighter) -> None:
        """Take it off, and give back what it took."""
        sight.give_back(fight, subject, self)
        took = subject.marks[self.took_mark] > 0
        subject.marks[self.took_mark] = 0
        self.take_off(subject)
        if took and subject.state == UNCONSCIOUS:
            revive(fight, subject)
        if subject.fighting:
            if self.is_zone or not self.ability.stays:
                fight.tell("wears-off", subject, what=self.label)
            tire(fight, subject, 0 if self.is_zone else self.ability.tires)

    @override
    def time_up(self, fight: Fight, fighter: Fighter) -> None:
        source = self.source(fight, fighter)
        power = None if source is None else self.powers.get(source)
        if power is not None and self._is_kept_up(fight, power, fighter):
            self.end_with(fight, fighter, fight.second + power.lasts)
        else:
            self.end(fight, fighter)

    def _is_kept_up(self, fight: Fight, power: Power, subject: Fighter) -> bool:
        user = power.user
        if not power.ability.upkeep or not user.fighting or self.is_zone != self.ability.stays:
            return False
        cost = costs.upkeep(power, self.level(subject), subject)
        of_use = subject.fighting or subject.marks[self.took_mark] > 0
        if not of_use or cost > costs.energy(power):
            return False
        if not fight.confirm(user, _TO_KEEP_UP, cost <= costs.spare(power)):
            return False
        fight.tell("keeps-up", user, cost, self.label)
        costs.pay(fight, power, cost)
        return True

    @override
    def hooks(self, fight: Fight) -> list[Rule]:
        found = super().hooks(fight)
        if self.is_zone:
            return found
        given = set(self.modifiers)
        hinders = penalty_of(self.condition, fight.fighters[0]) > 0
        if hinders or given & {"rolls", "attack", "dx", "to-be-hit", "to-be-shot"}:
            found.append(_OnAttacks(self))
        if given & {"rolls", "defense", "dodge"}:
            found.append(_OnDefenses(self))
        if hinders or given & {"rolls", "fright", *[name.lower() for name in ATTRIBUTES]}:
            found.append(_OnChecks(self))
        if given & {"dr", "damage", "move", "st"}:
            found.append(_OnFigures(self))
        if is_helpless(self.condition):
            found.append(_Helpless(self))
        return found + wards.hooks(self)


@final
class _OnAttacks(Rule):
    def __init__(self, effect: Ongoing) -> None:
        given = effect.modifiers
        self.effect: Final = effect
        self.attack: i64 = given.get("attack", 0) + given.get("dx", 0) + given.get("rolls", 0)
        self.to_be_hit: i64 = given.get("to-be-hit", 0)
        self.to_be_shot: i64 = given.get("to-be-shot", 0)

    @override
    def attack_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        effect = self.effect
        level = effect.level(strike.attacker)
        if level > 0:
            hindered = penalty_of(effect.condition, strike.attacker)
            roll.add(self.attack * level - hindered, effect.label)
        harder = self.to_be_hit + (self.to_be_shot if strike.weapon.ranged else 0)
        roll.add(harder * effect.level(strike.target), effect.label)


@final
class _OnDefenses(Rule):
    def __init__(self, effect: Ongoing) -> None:
        given = effect.modifiers
        self.effect: Final = effect
        self.defense: i64 = given.get("defense", 0) + given.get("rolls", 0)
        self.dodge: i64 = given.get("dodge", 0)

    @override
    def defense_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        bonus = self.defense + (self.dodge if strike.defense.kind == DODGE else 0)
        roll.add(bonus * self.effect.level(strike.target), self.effect.label)


@final
class _OnChecks(Rule):
    def __init__(self, effect: Ongoing) -> None:
        given = effect.modifiers
        self.effect: Final = effect
        self.rolls: i64 = given.get("rolls", 0)
        self.fright: i64 = given.get("fright", 0)
        self.checks = [given.get(name.lower(), 0) for name in ATTRIBUTES]
        for attribute in (WILL, PER):
            self.checks[attribute] += self.checks[IQ]

    @override
    def check_modifier(self, fight: Fight, roll: Roll) -> None:
        effect = self.effect
        level = effect.level(roll.fighter)
        if level > 0:
            bonus = self.rolls + self.checks[roll.attribute]
            bonus += self.fright if roll.purpose == purposes.FRIGHT else 0
            deft = roll.attribute in (DX, IQ)
            hindered = penalty_of(effect.condition, roll.fighter) if deft else 0
            roll.add(bonus * level - hindered, effect.label)


@final
class _OnFigures(Rule):
    def __init__(self, effect: Ongoing) -> None:
        self.effect = effect
        self.dr: i64 = effect.modifiers.get("dr", 0)
        self.damage: i64 = effect.modifiers.get("damage", 0)
        self.move: i64 = effect.modifiers.get("move", 0)
        self.st: i64 = effect.modifiers.get("st", 0)

    @override
    def armor_modifier(self, fight: Fight, wound: Wound) -> None:
        more = self.dr * self.effect.level(wound.victim)
        if more != 0 and not wound.internal:
            wound.dr = max(0, wound.dr + more)
            if wound.notes is not None:
                wound.note(f"{self.effect.label} {int(more):+d} DR")

    @override
    def damage_modifier(self, fight: Fight, wound: Wound) -> None:
        strike, weapon = wound.strike, wound.weapon
        if strike is None or weapon.index < 0 or self.effect.level(strike.attacker) == 0:
            return
        user, label = strike.attacker, self.effect.label
        level = self.effect.level(user)
        wound.add(self.damage * level, label)
        if self.st != 0 and weapon.based:
            table = swing if weapon.swung else thrust
            roll = (int(wound.dice), int(wound.adds))
            wound.dice, wound.adds = shifted(
                roll, table, user.st, max(1, user.st + self.st * level)
            )
            wound.note(label)

    @override
    def move_modifier(self, fight: Fight, fighter: Fighter, move: i64) -> i64:
        return max(0, move + self.move * self.effect.level(fighter))


@final
class _Helpless(Rule):
    """One who is helpless for a few seconds stays in the fight, and can do nothing in it."""

    def __init__(self, effect: Ongoing) -> None:
        self.effect = effect

    @override
    def turn_started(self, fight: Fight, fighter: Fighter) -> None:
        if self.effect.level(fighter) > 0:
            fighter.lost_turns = max(1, fighter.lost_turns)

    @override
    def bars_defense(self, fight: Fight, strike: Strike, defense: Defense) -> bool:
        return self.effect.level(strike.target) > 0

    @override
    def injured(self, fight: Fight, fighter: Fighter, amount: i64) -> None:
        light = self.effect.condition in ("daze", "sleep")
        if light and self.effect.level(fighter) > 0:
            self.effect.end(fight, fighter)
