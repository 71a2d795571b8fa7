"""Missile spells."""

from dataclasses import replace
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64
from typing_extensions import override

from rollunder.dice.success import chance
from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import READY, SPECIAL, Maneuver, Option
from rollunder.engine.resolve import injury
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.resolve.wound import Wound
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.effects import Effect
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import IN_HAND, IQ, STOWED, WILL
from rollunder.engine.state.weapon import Weapon
from rollunder.engine.worth.appraisal import Appraisal
from rollunder.engine.worth.scale import UNWISE
from rollunder.model.attack import Attack
from rollunder.model.character import Character
from rollunder.packs.core.harm.hit_points import tire
from rollunder.packs.core.maneuvers.aim import undisturbed

_FOR_HOLDING_THE_SPELL: Final = "holding the spell"
_FOR_CASTING: Final = "casting"

_LONGEST_CASTING: Final = 3
_MOST_MAGERY: Final = 20


def energy_cost(spell: Weapon, energy: i64) -> i64:
    """Return the FP for a missile: 1 less at skill 15, and 1 less again for each 5 more (B237)."""
    skill: i64 = spell.special.spell
    return max(0, energy - max(0, skill - 10) // 5)


def _conjured(attack: Attack) -> Attack:
    """Make a spell something that is neither carried, dropped nor reloaded."""
    if not attack.special.spell:
        return attack
    return replace(attack, hands=0, ranged=attack.ranged and replace(attack.ranged, shots=0))


class MissileSpells(Rule):
    id = "core.missile-spells"
    summary = (
        "Cast a missile with up to Magery in energy a second, for up to 3, then throw it. One who "
        "is hurt while holding it rolls Will or suffers it."
    )
    source = "B235-237, B240"
    specials = ("spell",)
    traits = ("Magery",)
    phrases = {
        "conjures": "{actor} holds {what} at {amount} energy.",
        "fizzles": "{actor} fails to cast {what}.",
        "backfires": "The {what} goes off in {actor}'s hand.",
    }

    @override
    def adapt(self, character: Character) -> Character:
        if not any(attack.special.spell for attack in character.attacks):
            return character
        return replace(character, attacks=tuple(map(_conjured, character.attacks)))

    @override
    def prepare(self, fight: Fight) -> None:
        self.casters = {w: each for each in fight.fighters for w in each.weapons if w.special.spell}
        self.idle = not self.casters
        if self.idle:
            return
        for spell in self.casters:
            spell.lag = 1.0
        self.magery = vec[i64](
            [max(1, min(_MOST_MAGERY, level)) for level in fight.trait_levels("Magery")]
        )
        self.held = Effect(fight, "held missile")
        """Its level is the missile's energy."""
        self.growing = Effect(fight, "growing missile")
        """Its level is the times that the missile may still be enlarged."""
        self.held.outlasts = self.growing.outlasts = False
        self.cast = _Cast(self)
        self.enlarge = _Enlarge(self)

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [self.cast, self.enlarge]

    def release(self, caster: Fighter) -> None:
        self.held.take_off(caster)
        self.growing.take_off(caster)
        for weapon in caster.weapons:
            if weapon in self.casters:
                weapon.item.place = STOWED

    def affordable(self, caster: Fighter, spell: Weapon, held: i64, reserve: i64) -> i64:
        """Return the most energy that a second can add while leaving the caster some FP."""
        energy = self.magery[caster.index]
        while energy > 0 and caster.max_fp > 0:
            cost = energy_cost(spell, held + energy) - energy_cost(spell, held)
            if cost == 0 or caster.fp - cost >= reserve:
                break
            energy -= 1
        return energy

    def prudent(self, caster: Fighter, spell: Weapon, held: i64) -> i64:
        """Return the most energy that a second can add without tiring the caster."""
        return self.affordable(caster, spell, held, (caster.max_fp + 2) // 3)

    def choose_energy(self, fight: Fight, caster: Fighter, held: i64) -> i64:
        spell = caster.weapon
        most = max(1, self.affordable(caster, spell, held, 1))
        labels = [str(energy) for energy in range(1, most + 1)]
        advised = max(1, self.prudent(caster, spell, held))
        return 1 + fight.pick(caster, "How much energy?", labels, advised - 1)

    @override
    def entered(self, fight: Fight, fighter: Fighter) -> None:
        self.release(fighter)

    @override
    def bars_weapon(self, fight: Fight, fighter: Fighter, weapon: Weapon, foe: Fighter) -> bool:
        uncast = weapon in self.casters and not weapon.ready
        return uncast and self.affordable(fighter, weapon, 0, 1) == 0

    @override
    def bars_maneuver(self, fight: Fight, action: Action, maneuver: Maneuver) -> bool:
        drawing = maneuver.role == READY and maneuver is not self.cast
        return drawing and action.weapon in self.casters

    @override
    def weapon_worth(self, fight: Fight, fighter: Fighter, weapon: Weapon) -> float:
        if weapon.special.spell == 0 or weapon.ready:
            return 1.0
        return chance(weapon.special.spell) * (1.0 if self.prudent(fighter, weapon, 0) else 0.2)

    @override
    def maneuver_chosen(self, fight: Fight, fighter: Fighter) -> None:
        if fighter.maneuver is not self.enlarge:
            self.growing.take_off(fighter)

    @override
    def damage_modifier(self, fight: Fight, wound: Wound) -> None:
        caster = self.casters.get(wound.weapon)
        if caster is not None:
            # A missile that is weighed before it is cast has one second's energy.
            energy = self.held.level(caster) or self.magery[caster.index]
            wound.dice += wound.weapon.dice * (energy - 1)
            wound.adds += wound.weapon.adds * (energy - 1)

    @override
    def attack_ended(self, fight: Fight, strike: Strike) -> None:
        if strike.weapon in self.casters:
            self.release(strike.attacker)

    @override
    def wounded(self, fight: Fight, wound: Wound) -> None:
        caster = wound.victim
        holding = self.held.level(caster) > 0 and self.casters.get(wound.weapon) is not caster
        if not holding or wound.injury == 0 or not caster.fighting:
            return
        if not fight.throw(fight.check(caster, _FOR_HOLDING_THE_SPELL, WILL)).succeeded:
            spell = next(w for w in caster.weapons if w in self.casters and w.item.place == IN_HAND)
            fight.tell("backfires", caster, what=spell.item.name)
            backfire = injury.roll_damage(fight, Wound(caster, caster.torso, spell, None))
            self.release(caster)
            injury.inflict(fight, backfire)


class _Cast(Maneuver):
    def __init__(self, rule: MissileSpells) -> None:
        super().__init__("concentrate-cast", "Concentrate (cast)", READY)
        self.rule = rule

    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        return action.weapon in self.rule.casters and not action.weapon.ready

    @override
    def worth(self, view: Appraisal, action: Action) -> float:
        return UNWISE if view.weapon.special.spell == 0 or view.weapon.ready else 1.1 * view.rate

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        fighter = action.fighter
        rule, spell = self.rule, fighter.weapon
        rule.release(fighter)
        energy = rule.choose_energy(fight, fighter, 0)
        cost = energy_cost(spell, energy)
        roll = fight.skill_check(fighter, _FOR_CASTING, IQ, spell.special.spell, spell.item.name)
        if fight.throw(roll).succeeded:
            spell.item.place = IN_HAND
            rule.held.put_on(fight, fighter, energy, 0, fighter)
            rule.growing.put_on(fight, fighter, _LONGEST_CASTING - 1)
            fight.tell("conjures", fighter, energy, spell.item.name)
            tire(fight, fighter, 0 if roll.critical else cost)
        else:
            fight.tell("fizzles", fighter, what=spell.item.name)
            tire(fight, fighter, cost if roll.fumbled else min(1, cost))


class _Enlarge(Maneuver):
    def __init__(self, rule: MissileSpells) -> None:
        super().__init__(
            "concentrate-enlarge-the-missile", "Concentrate (enlarge the missile)", SPECIAL
        )
        self.on_sight = False
        self.rule = rule

    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        fighter = action.fighter
        rule, spell = self.rule, action.weapon
        growing = rule.growing.level(fighter) > 0 and spell in rule.casters and spell.ready
        return growing and rule.affordable(fighter, spell, rule.held.level(fighter), 1) > 0

    @override
    def worth(self, view: Appraisal, action: Action) -> float:
        fighter, rule = view.fighter, self.rule
        if rule.growing.level(fighter) == 0 or view.weapon not in rule.casters:
            return UNWISE
        energy = rule.prudent(fighter, view.weapon, rule.held.level(fighter))
        share = float(energy) / float(rule.magery[fighter.index])
        return share * max(view.rate, view.blow()) * undisturbed(view) if energy > 0 else UNWISE

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        fighter = action.fighter
        rule, spell = self.rule, fighter.weapon
        held = rule.held.level(fighter)
        energy = held + rule.choose_energy(fight, fighter, held)
        rule.held.put_on(fight, fighter, energy, 0, fighter)
        rule.growing.put_on(fight, fighter, rule.growing.level(fighter) - 1)
        fight.tell("conjures", fighter, energy, spell.item.name)
        tire(fight, fighter, energy_cost(spell, energy) - energy_cost(spell, held))
