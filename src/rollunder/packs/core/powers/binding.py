"""Webs, and creatures that engulf."""

from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions import legality
from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import ESCAPE, RISE, Defense, Maneuver, Option
from rollunder.engine.resolve import injury, purposes
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.resolve.wound import Wound
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.effects import Effect
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import DODGE, DX, ST
from rollunder.engine.state.weapon import HitEffect, Weapon
from rollunder.engine.worth.scale import to_win
from rollunder.packs.core.close_combat.chokes import Choking, pressure
from rollunder.packs.core.close_combat.grapple import release
from rollunder.packs.core.close_combat.wrestling import (
    FOR_RESISTING_A_SQUEEZE,
    FOR_SQUEEZING,
    better,
    resisting_roll,
    strength_roll,
)
from rollunder.packs.core.harm.hit_points import tire
from rollunder.packs.core.hitting.arms import special_weapons

_BETWEEN_TRIES: Final = 10
_FAIR_CHANCE: Final = 0.25
"""The odds at which a bot that could fight on would rather struggle."""


def _encloses(weapon: Weapon, binder: Fighter, victim: Fighter, tag: str) -> bool:
    """A body can wrap only what is smaller than itself."""
    return weapon.tagged(tag) and (weapon.ranged or victim.sm < binder.sm)


class Binding(Rule):
    id = "core.binding"
    summary = (
        "The bound are rooted and -4 DX until they win a Quick Contest of ST with the binding, at "
        "1 FP a failure. The engulfed can only try that, every 10 seconds."
    )
    source = "B40"
    specials = ("binding",)
    tags = ("engulfs", "constricts", "suffocates")
    reads_skills = ("Escape",)
    phrases = {
        "bound": "{actor} is caught by the {what}.",
        "swallowed": "{actor} is engulfed by {other}.",
        "unbound": "{actor} is free of the {what}.",
        "still-bound": "The {what} holds {actor} fast.",
    }

    @override
    def prepare(self, fight: Fight) -> None:
        weapons = [each for each in special_weapons(fight) if each.special.binding]
        self.idle = not weapons
        if weapons:
            self.bound = Effect(fight, "bound", 0, "bound")
            """Its level is one more than the place of the weapon on its source's sheet."""
            self.bound.outlasts = False
            self.next_try = fight.claim_mark(name="next try")
            self.struggle = _Struggle(self)
            self.crush = pressure("constriction")
        for weapon in weapons:
            if not weapon.harms:
                weapon.effect = _Bind(self)

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [self.struggle]

    def binds(self, fight: Fight, victim: Fighter) -> Weapon | None:
        binder = self.bound.source(fight, victim)
        return None if binder is None else binder.weapons[self.bound.level(victim) - 1]

    def has(self, fight: Fight, victim: Fighter, tag: str) -> bool:
        """Say whether what binds a fighter does more to it."""
        binder, weapon = self.bound.source(fight, victim), self.binds(fight, victim)
        return binder is not None and weapon is not None and _encloses(weapon, binder, victim, tag)

    def in_its_body(self, fight: Fight, binder: Fighter) -> list[Fighter]:
        """List those whom a fighter binds with a part of itself."""
        return [
            each
            for each in fight.foes[binder.side]
            if each.has_marked(self.bound.source_mark, binder)
            and not binder.weapons[self.bound.level(each) - 1].ranged
        ]

    def roots(self, fight: Fight, fighter: Fighter) -> bool:
        """Say whether a fighter is kept in its place, as the bound or as the bond."""
        if self.idle:
            return False
        return self.bound.level(fighter) > 0 or bool(self.in_its_body(fight, fighter))

    def bind(self, fight: Fight, strike: Strike) -> None:
        victim, weapon = strike.target, strike.weapon
        if victim.fighting and weapon.index >= 0 and self.bound.level(victim) == 0:
            self.bound.put_on(fight, victim, weapon.index + 1, 0, strike.attacker)
            victim.marks[self.next_try] = 0
            strike.evasion = None
            if self.has(fight, victim, "engulfs"):
                fight.tell("swallowed", victim, other=strike.attacker)
                release(fight, victim)
            else:
                fight.tell("bound", victim, what=weapon.item.name)

    def free(self, fight: Fight, victim: Fighter) -> None:
        weapon = self.binds(fight, victim)
        self.bound.take_off(victim)
        if weapon is not None and victim.fighting:
            fight.tell("unbound", victim, what=weapon.item.name)

    def strength(self, fight: Fight, victim: Fighter, purpose: str) -> Roll:
        """Return the unthrown roll of what binds a fighter."""
        binder, weapon = self.bound.source(fight, victim), self.binds(fight, victim)
        assert binder is not None
        assert weapon is not None
        return Roll(binder, purpose, ST, weapon.special.binding, weapon.item.name, fight.listening)

    def escape(self, fight: Fight, victim: Fighter) -> Roll:
        roll = strength_roll(fight, victim, purposes.BREAKING_FREE)
        skill = victim.character.skill("Escape")
        return better(
            roll, Roll(victim, purposes.BREAKING_FREE, DX, skill, "Escape", fight.listening)
        )

    @override
    def wounded(self, fight: Fight, wound: Wound) -> None:
        if wound.strike is not None and wound.weapon.special.binding > 0:
            self.bind(fight, wound.strike)

    @override
    def bars_weapon(self, fight: Fight, fighter: Fighter, weapon: Weapon, foe: Fighter) -> bool:
        if weapon.harms or weapon.plain or weapon.special.binding == 0:
            return False
        full = weapon.tagged("engulfs") and not weapon.ranged and self.in_its_body(fight, fighter)
        return bool(full) or self.bound.level(foe) > 0

    @override
    def bars_maneuver(self, fight: Fight, action: Action, maneuver: Maneuver) -> bool:
        fighter = action.fighter
        if self.bound.level(fighter) == 0 or maneuver is self.struggle:
            return False
        return maneuver.role == RISE or self.has(fight, fighter, "engulfs")

    @override
    def bars_defense(self, fight: Fight, strike: Strike, defense: Defense) -> bool:
        if strike.weapon.tagged("engulfs") and defense.kind != DODGE:
            return True
        return self.bound.level(strike.target) > 0 and self.has(fight, strike.target, "engulfs")

    @override
    def attack_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        roll.add(-4 if self.bound.level(strike.attacker) > 0 else 0, "bound")

    @override
    def check_modifier(self, fight: Fight, roll: Roll) -> None:
        roll.add(-4 if roll.attribute == DX and self.bound.level(roll.fighter) > 0 else 0, "bound")

    @override
    def defense_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        if self.bound.level(strike.target) > 0:
            roll.add(-1 if strike.defense.kind == DODGE else -2, "bound")

    @override
    def move_modifier(self, fight: Fight, fighter: Fighter, move: i64) -> i64:
        return 0 if self.roots(fight, fighter) else move

    @override
    def orders(self, fight: Fight, start: Action) -> Action | None:
        fighter, weapon = start.fighter, start.weapon
        if self.bound.level(fighter) == 0:
            return None
        if not legality.may_perform(fight, start, self.struggle):
            return start.doing(fight.menu.nothing) if self.has(fight, fighter, "engulfs") else None
        hold = self.strength(fight, fighter, purposes.HOLDING_ON)
        odds = to_win(self.escape(fight, fighter).level - hold.level)
        if not self.has(fight, fighter, "engulfs"):
            armed = weapon.reaches(fight.field.yards(fighter, start.target))
            weary = 3 * (fighter.fp - 1) < fighter.max_fp
            if odds < _FAIR_CHANCE and (armed or weary):
                return None
        return start.doing(self.struggle)

    @override
    def turn_started(self, fight: Fight, fighter: Fighter) -> None:
        if self.bound.level(fighter) == 0:
            return
        choking = fight.find(Choking)
        if self.has(fight, fighter, "suffocates") and choking and choking.breathes(fighter):
            tire(fight, fighter, 1)
        if self.has(fight, fighter, "constricts"):
            squeeze = self.strength(fight, fighter, FOR_SQUEEZING)
            lead = fight.contest(squeeze, resisting_roll(fight, fighter, FOR_RESISTING_A_SQUEEZE))
            if lead > 0:
                wound = Wound(fighter, fighter.torso, self.crush, None)
                wound.adds = lead
                injury.deal(fight, wound)

    @override
    def condition_changed(self, fight: Fight, fighter: Fighter) -> None:
        if not fighter.fighting:
            self.free(fight, fighter)
            for each in self.in_its_body(fight, fighter):
                self.free(fight, each)


class _Bind(HitEffect):
    def __init__(self, rule: Binding) -> None:
        self.rule = rule

    @override
    def land(self, fight: Fight, strike: Strike) -> None:
        self.rule.bind(fight, strike)

    @override
    def worth(self, fight: Fight, strike: Strike) -> float:
        weapon, victim = strike.weapon, strike.target
        holds = 1.0 - to_win(victim.st - weapon.special.binding)
        return holds * (0.9 if _encloses(weapon, strike.attacker, victim, "engulfs") else 0.4)


class _Struggle(Maneuver):
    def __init__(self, rule: Binding) -> None:
        super().__init__("break-bonds", "Struggle against the binding", ESCAPE)
        self.rule = rule

    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        fighter, rule = action.fighter, self.rule
        return rule.bound.level(fighter) > 0 and fight.second >= fighter.marks[rule.next_try]

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        fighter, rule = action.fighter, self.rule
        hold = rule.strength(fight, fighter, purposes.HOLDING_ON)
        if fight.contest(rule.escape(fight, fighter), hold) > 0:
            rule.free(fight, fighter)
            return
        fight.tell("still-bound", fighter, what=hold.label)
        if rule.has(fight, fighter, "engulfs"):
            fighter.marks[rule.next_try] = fight.second + _BETWEEN_TRIES
        tire(fight, fighter, 1)
