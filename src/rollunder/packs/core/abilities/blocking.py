"""Abilities that are used as a defense."""

from typing import final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.options import Defense, Option
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import BEHIND, BURNING, NONE
from rollunder.engine.state.marks import FLAG
from rollunder.model.names import key
from rollunder.packs.core.abilities import costs
from rollunder.packs.core.abilities.abilities import Abilities, powers_of
from rollunder.packs.core.abilities.backfires import backfire
from rollunder.packs.core.abilities.magic import magic_of
from rollunder.packs.core.abilities.power import Power


def _stops(threat: str, strike: Strike) -> bool:
    weapon = strike.weapon
    if threat == "all" or strike.area:
        return threat == "all"
    if threat == "melee":
        return not weapon.ranged
    return weapon.ranged and (threat == "missiles" or weapon.type == BURNING or weapon.beam)


class BlockingSpells(Rule):
    id = "core.blocking-spells"
    summary = (
        "Once a turn, a blocking spell is rolled in place of a defense, at its full cost. It ends "
        "the caster's concentration."
    )
    source = "B241"
    needs = ("core.abilities",)

    @override
    def prepare(self, fight: Fight) -> None:
        self.powers = [each for each in powers_of(fight) if each.ability.when == "defense"]
        self.idle = not self.powers
        self.used = -1 if self.idle else fight.claim_mark(name="used", kind=FLAG)

    @override
    def offer(self, fight: Fight) -> list[Option]:
        rule = fight.find(Abilities)
        defenses: dict[str, _Blocking] = {}
        for power in self.powers:
            if rule is not None and key(power.name) not in defenses:
                defenses[key(power.name)] = _Blocking(rule, self.used, power.name)
            defenses[key(power.name)].powers[power.user] = power
        return [*defenses.values()]

    @override
    def turn_started(self, fight: Fight, fighter: Fighter) -> None:
        fighter.marks[self.used] = 0


@final
class _Blocking(Defense):
    def __init__(self, rule: Abilities, used: i64, name: str) -> None:
        super().__init__(f"ability-{key(name)}", name)
        self.evades = False
        self.apart = True
        self.rule = rule
        self.used = used
        self.powers: dict[Fighter, Power] = {}

    @override
    def base(self, fight: Fight, strike: Strike) -> i64:
        user = strike.target
        power = self.powers.get(user)
        if power is None or user.marks[self.used] > 0 or user.stunned or strike.arc == BEHIND:
            return NONE
        able = self.rule.can_use(fight, power) and power.cost <= costs.energy(power)
        return power.skill if able and _stops(power.ability.stops, strike) else NONE

    @override
    def modify(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        if self.powers[strike.target].spell:
            magic_of(fight).modify(fight, roll, 0)

    @override
    def worth(self, fight: Fight, strike: Strike, saved: float) -> float:
        power = self.powers[strike.target]
        return saved - (0.01 if power.cost <= costs.spare(power) else 0.1) * float(power.cost)

    @override
    def resolve(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        user = strike.target
        power = self.powers[user]
        user.marks[self.used] = 1
        power.note_use(fight)
        self.rule.interrupt(user)
        fight.tell("ability", user, 0, power.name, user)
        if roll.succeeded:
            strike.hits -= 1
        if power.spell:
            magic_of(fight).pay_for(fight, roll, power.cost)
            backfire(fight, roll, None, 1, user)
        else:
            costs.pay(fight, power, power.cost)
