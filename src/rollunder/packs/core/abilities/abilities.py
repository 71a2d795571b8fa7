"""The rule that gives each fighter its abilities."""

from __future__ import annotations

from dataclasses import replace
from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.options import Defense, Option
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import BLOCK, PARRY
from rollunder.engine.state.marks import LENGTH
from rollunder.model.ability import Ability
from rollunder.model.character import Character
from rollunder.model.errors import InputError, did_you_mean
from rollunder.model.lasting import Lasting
from rollunder.model.names import key
from rollunder.packs.core.abilities import costs, resolving
from rollunder.packs.core.abilities.charges import Deliver, Discharge
from rollunder.packs.core.abilities.magic import magic_of
from rollunder.packs.core.abilities.ongoing import Ongoing
from rollunder.packs.core.abilities.outcomes import leaves_something, outcomes_of
from rollunder.packs.core.abilities.power import Power, is_a
from rollunder.packs.core.abilities.using import Rouse, ShakeOff, Use, label_of, subject_of

_FIRST_AID: Final = Ability(
    "First Aid", "skill", time=60, again=-100, on="friend", heal=(0, 1), cures=("bleeding",)
)
_MOST_EXTRA_TURNS: Final = 3
"""Kinds of ability that give one. Each doubles the turns of a fighter who has them all."""


def _as_it_runs(ability: Ability) -> Ability:
    """Leave out what differs from one user to another."""
    return replace(ability, level=0, to_hit=0, cost=0, time=1, levels=1, uses=0, before=())


class Abilities(Rule):
    id = "core.abilities"
    summary = (
        "A spell, power or item takes its time, roll and cost. A subject resists in a Quick "
        "Contest, under the Rule of 16."
    )
    source = "B235-242, B349"
    needs = ("core.magic", "core.stun")
    specials = ("abilities",)
    reads_skills = ("First Aid",)
    phrases = {
        "ability": "{actor} uses {what}.",
        "concentrates": "{actor} has {amount} s to go with {what}.",
        "resists": "{actor} resists {what}.",
        "unaffected": "{what} has no effect on {actor}.",
        "is-under": "{actor} is under {what}.",
        "overcome": "{actor} is helpless, and out of the fight while it lasts.",
        "keeps-up": "{actor} keeps up {what}.",
        "turned-aside": "{actor}'s {what} turns it aside.",
        "refreshed": "{actor} is back up to {amount} FP.",
        "wakes": "{actor} comes to.",
        "cured": "{actor} is rid of the {what}.",
        "charged": "{actor} is ready to strike with {what}.",
        "too-far": "{actor} is too far off for {what}.",
        "gm-applies": "What {what} does is for the GM to apply.",
    }

    @override
    def adapt(self, character: Character) -> Character:
        """Whoever knows First Aid can bandage each friend once, in a minute (B424)."""
        level = character.skill("First Aid")
        if not level or any(key(each.name) == "first-aid" for each in character.abilities):
            return character
        return replace(
            character, abilities=(*character.abilities, replace(_FIRST_AID, level=level))
        )

    @override
    def prepare(self, fight: Fight) -> None:
        self.powers: list[Power] = []
        self.owned: dict[Fighter, list[Power]] = {}
        self.running: list[Ongoing] = magic_of(fight).running
        self.discharges: dict[Power, Discharge] = {}
        self.idle = not any(each.character.abilities for each in fight.profiles)
        if self.idle:
            return
        self.busy_with = fight.claim_mark(name="busy with")
        self.busy_for = fight.claim_mark(name="busy for")
        self.charged_with = fight.claim_mark(name="charged with")
        self.charged_to = fight.claim_mark(name="charged to")
        self._marks: dict[str, int] = {}
        self._effects: dict[tuple[Ability, bool], Ongoing] = {}
        sheets = [each.character for each in fight.profiles]
        kinds = {(each.affects, each.gaze) for sheet in sheets for each in sheet.abilities}
        can = {
            (being, gaze): [is_a(e, being) and not (gaze and e.trait("Blindness")) for e in sheets]
            for being, gaze in kinds
        }
        for fighter in fight.fighters:
            for ability in fighter.character.abilities:
                self._add(
                    fight,
                    Power(magic_of(fight), fighter, ability, can[ability.affects, ability.gaze]),
                )
        if sum([each.ability.extra_turn for each in self.running]) > _MOST_EXTRA_TURNS:
            raise InputError(
                f"abilities: at most {_MOST_EXTRA_TURNS} different ones may have extra_turn."
            )
        self.beforehand = [
            (power, _named(fight, power, name), min(level, int(power.levels)))
            for power in self.powers
            for name, level in power.ability.before
        ]

    def _mark(self, fight: Fight, name: str) -> i64:
        if name not in self._marks:
            self._marks[name] = fight.claim_mark(name=name)
        return self._marks[name]

    def _effect(self, fight: Fight, power: Power, zone: bool) -> Ongoing:
        same = (_as_it_runs(power.ability), zone)
        if same not in self._effects:
            name = f"{key(power.name)} area" if zone else key(power.name)
            count = sum([e.name.partition("#")[0] == name for e in self.running])
            made = Ongoing(fight, f"{name}#{count + 1}" if count else name, power.ability, zone)
            if zone:
                made.across = fight.claim_mark(name=f"{made.name} x", kind=LENGTH)
                made.down = fight.claim_mark(name=f"{made.name} y", kind=LENGTH)
            self._effects[same] = made
        self._effects[same].powers[power.user] = power
        power.magic.add(self._effects[same], power.user)
        return self._effects[same]

    def _add(self, fight: Fight, power: Power) -> None:
        ability, user, magic = power.ability, power.user, power.magic
        own = self.owned.setdefault(user, [])
        own.append(power)
        self.powers.append(power)
        power.number = len(own)
        power.outcomes = outcomes_of(ability)
        if ability.is_spell:
            power.seconds = magic.seconds(power.skill, power.seconds)
            if power.levels > 1 and power.area == 0:
                power.levels = max(power.levels, magic.talents[user.profile])
        if ability.uses or (power.hostile and power.spell and power.outcomes):
            power.used_mark = self._mark(fight, f"used: {key(ability.name)}")
        if ability.recharge:
            power.ready_mark = self._mark(fight, f"ready at: {key(ability.name)}")
        if ability.again or ability.when == "seen":
            power.again_mark = self._mark(fight, f"tried: {key(ability.name)} by {user.index}")
        if leaves_something(ability):
            power.ongoing = self._effect(fight, power, False)
        if ability.stays:
            power.zone = self._effect(fight, power, True)
        if ability.stores:
            magic.stores[user.index].append(power)
        if ability.delivery:
            self.discharges[power] = Discharge(self, power)

    @override
    def concerns(self, fighter: Fighter) -> bool:
        return fighter in self.owned

    @override
    def offer(self, fight: Fight) -> list[Option]:
        uses: dict[tuple[str, int], Use] = {}
        for power in self.powers:
            ability = power.ability
            if ability.when == "turn" and not ability.stores:
                name = key(label_of(ability))
                same = (name, int(subject_of(ability)))
                if same not in uses:
                    uses[same] = Use(
                        fight, self, ability, 1 + sum([each[0] == name for each in uses])
                    )
                uses[same].powers[power.user.index] = power
        options: list[Option] = [*uses.values()]
        if self.discharges:
            options.append(Deliver(self))
        shake_off, rouse = ShakeOff(self), Rouse(self)
        if shake_off.effects:
            options.append(shake_off)
        if rouse.effects:
            options.append(rouse)
        return options

    # What a fighter has under way.

    def can_use(self, fight: Fight, power: Power) -> bool:
        if power.spell and not power.magic.may_cast(power.user, power.skill):
            return False
        if power.spell and power.on_turn and power.magic.holds(power.user):
            return False
        return power.is_ready(fight)

    def progress(self, power: Power) -> i64:
        user = power.user
        return user.marks[self.busy_for] if user.marks[self.busy_with] == power.number else 0

    def concentrate(self, fight: Fight, power: Power) -> bool:
        """Spend a second on an ability, and say whether that was its last."""
        user, done = power.user, self.progress(power) + 1
        self.interrupt(user)
        if done < power.seconds:
            user.marks[self.busy_with] = power.number
            user.marks[self.busy_for] = done
            fight.tell("concentrates", user, power.seconds - done, power.name)
        return done >= power.seconds

    def interrupt(self, user: Fighter) -> None:
        user.marks[self.busy_with] = 0
        user.marks[self.busy_for] = 0

    def charged(self, user: Fighter) -> Power | None:
        number = user.marks[self.charged_with]
        return None if number == 0 else self.owned[user][number - 1]

    def charge_level(self, user: Fighter) -> i64:
        return user.marks[self.charged_to]

    def charge(self, fight: Fight, power: Power, level: i64) -> None:
        power.user.marks[self.charged_with] = power.number
        power.user.marks[self.charged_to] = level
        fight.tell("charged", power.user, what=power.name)

    def discharge(self, user: Fighter) -> None:
        user.marks[self.charged_with] = 0
        user.marks[self.charged_to] = 0

    # Hooks.

    @override
    def maneuver_chosen(self, fight: Fight, fighter: Fighter) -> None:
        """Any other deed ends concentration and a jet, and another ability ends a touch."""
        maneuver, charged = fighter.maneuver, self.charged(fighter)
        if not isinstance(maneuver, Use):
            self.interrupt(fighter)
        jet = charged is not None and charged.ability.delivery == "jet"
        if isinstance(maneuver, Use) or (jet and not isinstance(maneuver, Deliver)):
            self.discharge(fighter)

    @override
    def bars_defense(self, fight: Fight, strike: Strike, defense: Defense) -> bool:
        """A jet cannot be parried. A shield or a bare hand is no bar to what ignores armor."""
        effect = strike.weapon.effect
        if effect is None or not isinstance(effect, Discharge):
            return False
        if defense.kind == PARRY:
            return effect.jet or (effect.power.ability.ignores_dr and strike.guard.unarmed)
        return defense.kind == BLOCK and effect.power.ability.ignores_dr

    @override
    def lined_up(self, fight: Fight) -> None:
        for power in self.powers:
            for name, left in power.user.lasting.uses if power.uses > 0 else ():
                if key(name) == key(power.name):
                    power.user.marks[power.used_mark] = max(0, power.uses - left)

    @override
    def entered(self, fight: Fight, fighter: Fighter) -> None:
        """What was used beforehand is taken to have worked, and is paid for."""
        for power, subject, level in self.beforehand:
            if power.user is fighter and subject.fighting and self.can_use(fight, power):
                cost = costs.cost(power, level, subject)
                if cost > costs.energy(power):
                    fight.tell("fizzles", fighter, what=power.name)
                    continue
                fight.tell(
                    "ability", fighter, level if power.levels > 1 else 0, power.name, subject
                )
                power.note_use(fight)
                costs.pay(fight, power, cost)
                resolving.take_effect(fight, power, level, subject, None)

    @override
    def describes(self, fight: Fight, fighter: Fighter) -> list[str]:
        found = []
        for each in self.running:
            level, left = each.level(fighter), each.seconds_left(fight, fighter)
            if level > 0:
                size = f" {level}" if level > 1 else ""
                name = f"keeps {each.label} up" if each.is_zone else f"{each.label}{size}"
                timed = left > 0 and each.is_zone == each.ability.stays
                found.append(f"{name}, {left} s" if timed else name)
        for power in self.owned.get(fighter, []):
            if self.progress(power) > 0:
                found.append(f"{power.name} in {power.seconds - self.progress(power)} s")
            if self.charged(fighter) is power:
                found.append(f"{power.name} ready")
            if power.uses > 0:
                found.append(f"{power.name} {power.left()}/{power.uses}")
        return found

    @override
    def outlasts(self, fight: Fight, fighter: Fighter, lasting: Lasting) -> Lasting:
        limited = [each for each in self.owned.get(fighter, []) if each.uses > 0]
        if not limited:
            return lasting
        names = [key(each.name) for each in limited]
        others = [each for each in lasting.uses if key(each[0]) not in names]
        own = [(each.name, int(each.left())) for each in limited if each.left() < each.uses]
        uses = tuple(others + own)
        return lasting if uses == lasting.uses else replace(lasting, uses=uses)


def _named(fight: Fight, power: Power, name: str) -> Fighter:
    friends = [each for each in fight.fighters if each.side == power.user.side]
    for each in friends:
        if key(each.name) == key(name or power.user.name):
            return each
    hint = did_you_mean(name, [each.name for each in friends])
    raise InputError(f'cast of {power.user.name}: nobody on its side is called "{name}". {hint}')


def powers_of(fight: Fight) -> list[Power]:
    """List everybody's abilities, for a rule that is prepared after this one."""
    rule = fight.find(Abilities)
    return [] if rule is None else rule.powers
