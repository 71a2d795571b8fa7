"""Missile spells."""

from dataclasses import replace
from typing import Final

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
from rollunder.engine.state.kinds import IN_HAND, STOWED, WILL
from rollunder.engine.state.weapon import Weapon
from rollunder.engine.worth.appraisal import Appraisal
from rollunder.engine.worth.scale import UNWISE
from rollunder.model.attack import Attack
from rollunder.model.character import Character
from rollunder.packs.core.abilities.backfires import backfire
from rollunder.packs.core.abilities.costs import later_price, price
from rollunder.packs.core.abilities.magic import magic_of
from rollunder.packs.core.maneuvers.aim import undisturbed

_FOR_HOLDING_THE_SPELL: Final = "holding the spell"

_LONGEST_CASTING: Final = 3
_AT_ARMS_LENGTH: Final = 3.0
"""What multiplies a spell's worth for one who is no hand with a weapon, and need not close."""
_STALE: Final = 0.6
"""A caster who knows several would rather vary them: what the last one keeps of its worth."""


def _conjured(attack: Attack) -> Attack:
    """Make a spell something that is neither carried, dropped nor reloaded."""
    if not attack.special.spell:
        return attack
    return replace(attack, hands=0, ranged=attack.ranged and replace(attack.ranged, shots=0))


def _is_forte(caster: Fighter, spell: Weapon) -> bool:
    return all(
        each.level < spell.level for each in caster.weapons if each.harms and not each.ranged
    )


class MissileSpells(Rule):
    id = "core.missile-spells"
    summary = (
        "Cast a missile with up to Magery in energy a second, for up to 3, then throw it. One who "
        "is hurt while holding it rolls Will or suffers it."
    )
    source = "B235-237, B240"
    specials = ("spell", "energy")
    tags = ("one-size",)
    needs = ("core.magic",)
    phrases = {
        "conjures": "{actor} holds {what} at {amount} energy.",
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
        self.magic = magic_of(fight)
        self.held = Effect(fight, "held missile")
        """Its level is the missile's: the times that its damage is multiplied."""
        self.magic.missile = self.held
        self.growing = Effect(fight, "growing missile")
        """Its level is the times that the missile may still be enlarged."""
        self.held.outlasts = self.growing.outlasts = False
        self.last = fight.claim_mark(name="last")
        """One more than the place on its sheet of the spell that a caster last threw."""
        owners = list(self.casters.values())
        self.versatile = {each for each in owners if owners.count(each) > 1}
        self.fortes = {spell for spell, each in self.casters.items() if _is_forte(each, spell)}
        self.cast = _Cast(self)
        self.enlarge = _Enlarge(self)

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [self.cast, self.enlarge]

    @override
    def describes(self, fight: Fight, fighter: Fighter) -> list[str]:
        level = self.held.level(fighter)
        held = [e for e in fighter.weapons if level > 0 and e in self.casters and e.ready]
        return [f"holds {each.item.name}, {level * each.special.energy} energy" for each in held]

    def release(self, caster: Fighter) -> None:
        self.held.take_off(caster)
        self.growing.take_off(caster)
        for weapon in caster.weapons:
            if weapon in self.casters:
                weapon.item.place = STOWED

    def cost(self, spell: Weapon, levels: i64) -> i64:
        return max(0, levels * spell.special.energy - self.magic.saving(spell.special.spell))

    def most(self, caster: Fighter, spell: Weapon) -> i64:
        """Return the levels that a second can add."""
        return 1 if spell.tagged("one-size") else max(1, self.magic.talents[caster.profile])

    def affordable(self, caster: Fighter, spell: Weapon, held: i64, energy: i64) -> i64:
        """Return the most levels that a second can add for so much energy."""
        levels = self.most(caster, spell)
        while levels > 0 and self.cost(spell, held + levels) - self.cost(spell, held) > energy:
            levels -= 1
        return levels

    def possible(self, caster: Fighter, spell: Weapon, held: i64) -> i64:
        return self.affordable(caster, spell, held, self.magic.energy(caster, 1))

    def prudent(self, caster: Fighter, spell: Weapon, held: i64) -> i64:
        """Return what a second should add: no missile takes much over half of what is to spare."""
        spare, paid = self.magic.for_this_fight(caster), self.cost(spell, held)
        share = max(min(spare, self.cost(spell, 1) - paid), (spare + paid + 1) // 2 - paid)
        return self.affordable(caster, spell, held, max(0, share))

    def choose_levels(self, fight: Fight, caster: Fighter, held: i64) -> i64:
        spell = caster.weapon
        most = max(1, self.possible(caster, spell, held))
        labels = [str(levels * spell.special.energy) for levels in range(1, most + 1)]
        advised = max(1, self.prudent(caster, spell, held))
        return 1 + fight.pick(caster, "How much energy?", labels, advised - 1)

    @override
    def entered(self, fight: Fight, fighter: Fighter) -> None:
        self.release(fighter)

    @override
    def bars_weapon(self, fight: Fight, fighter: Fighter, weapon: Weapon, foe: Fighter) -> bool:
        uncast = not weapon.plain and not weapon.ready and weapon in self.casters
        if not uncast:
            return False
        able = self.magic.may_cast(fighter, weapon.special.spell)
        return not able or self.possible(fighter, weapon, 0) == 0

    @override
    def bars_maneuver(self, fight: Fight, action: Action, maneuver: Maneuver) -> bool:
        drawing = maneuver.role == READY and maneuver is not self.cast
        return drawing and action.weapon in self.casters

    @override
    def weapon_worth(self, fight: Fight, fighter: Fighter, weapon: Weapon) -> float:
        if weapon.special.spell == 0:
            return 1.0
        if self.held.level(fighter) > 0:  # The missile in hand is paid for.
            return _AT_ARMS_LENGTH if weapon.ready else 0.0
        worth = chance(weapon.special.spell)
        if self.prudent(fighter, weapon, 0) == 0:
            worth *= 0.2
        elif weapon in self.fortes and fight.field.yards(fighter, fighter.target) > 2:
            worth *= _AT_ARMS_LENGTH
        again = fighter.marks[self.last] == weapon.index + 1 and fighter in self.versatile
        return _STALE * worth if again else worth

    @override
    def maneuver_chosen(self, fight: Fight, fighter: Fighter) -> None:
        if fighter.maneuver is not self.enlarge:
            self.growing.take_off(fighter)

    @override
    def damage_modifier(self, fight: Fight, wound: Wound) -> None:
        caster = self.casters.get(wound.weapon)
        if caster is not None:
            # A missile that is weighed before it is cast has one second's energy.
            energy = self.held.level(caster) or self.most(caster, wound.weapon)
            wound.dice += wound.weapon.dice * (energy - 1)
            wound.adds += wound.weapon.adds * (energy - 1)

    @override
    def attack_ended(self, fight: Fight, strike: Strike) -> None:
        if strike.weapon in self.casters:
            strike.attacker.marks[self.last] = strike.weapon.index + 1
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
            suffered = injury.roll_damage(fight, Wound(caster, caster.torso, spell, None))
            self.release(caster)
            injury.inflict(fight, suffered)


class _Cast(Maneuver):
    def __init__(self, rule: MissileSpells) -> None:
        super().__init__("concentrate-cast", "Concentrate (cast)", READY)
        self.rule = rule

    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        return action.weapon in self.rule.casters and not action.weapon.ready

    @override
    def worth(self, view: Appraisal, action: Action) -> float:
        spell, caster, magic = view.weapon, view.fighter, self.rule.magic
        if spell.special.spell == 0 or spell.ready:
            return UNWISE
        cost = self.rule.cost(spell, max(1, self.rule.prudent(caster, spell, 0)))
        each_second = 0.5 * price(caster, cost, magic.energy(caster), magic.spare(caster))
        worth = max(0.5 * view.rate, 1.1 * view.rate * chance(spell.special.spell) - each_second)
        return worth - 0.5 * later_price(magic, caster, cost)

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        fighter = action.fighter
        rule, spell = self.rule, fighter.weapon
        rule.release(fighter)
        levels, name = rule.choose_levels(fight, fighter, 0), spell.item.name
        cost = rule.cost(spell, levels)
        fight.tell("ability", fighter, 0, name, fighter)
        roll = fight.throw(rule.magic.roll(fight, fighter, name, spell.special.spell, cost))
        if roll.succeeded:
            spell.item.place = IN_HAND
            rule.held.put_on(fight, fighter, levels, 0, fighter)
            if not spell.tagged("one-size"):
                rule.growing.put_on(fight, fighter, _LONGEST_CASTING - 1)
            fight.tell("conjures", fighter, levels * spell.special.energy, name)
        else:
            fight.tell("fizzles", fighter, what=name)
        rule.magic.pay_for(fight, roll, cost)
        backfire(fight, roll, None, levels, fighter)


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
        return growing and rule.possible(fighter, spell, rule.held.level(fighter)) > 0

    @override
    def worth(self, view: Appraisal, action: Action) -> float:
        fighter, rule = view.fighter, self.rule
        if rule.growing.level(fighter) == 0 or view.weapon not in rule.casters:
            return UNWISE
        energy = rule.prudent(fighter, view.weapon, rule.held.level(fighter))
        share = float(energy) / float(rule.most(fighter, view.weapon))
        return share * max(view.rate, view.blow()) * undisturbed(view) if energy > 0 else UNWISE

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        fighter = action.fighter
        rule, spell = self.rule, fighter.weapon
        held = rule.held.level(fighter)
        levels = held + rule.choose_levels(fight, fighter, held)
        rule.held.put_on(fight, fighter, levels, 0, fighter)
        rule.growing.put_on(fight, fighter, rule.growing.level(fighter) - 1)
        fight.tell("conjures", fighter, levels * spell.special.energy, spell.item.name)
        rule.magic.pay(fight, fighter, rule.cost(spell, levels) - rule.cost(spell, held))
