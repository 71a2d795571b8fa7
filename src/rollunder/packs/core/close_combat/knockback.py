"""Being thrown back by a blow or a shove."""

from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.dice.success import chance
from rollunder.dice.totals import sketch
from rollunder.engine.field import movement
from rollunder.engine.resolve import injury, purposes
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.resolve.wound import Wound
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import CRUSHING, CUTTING, DX, LYING, STANDING
from rollunder.engine.state.spot import Spot
from rollunder.engine.state.weapon import HitEffect, Weapon
from rollunder.engine.worth.appraisal import Appraisal
from rollunder.model.attack import Attack
from rollunder.model.character import Character
from rollunder.model.training import has_hands
from rollunder.packs.core.close_combat.collisions import give_effect
from rollunder.packs.core.close_combat.grapple import free_hands
from rollunder.packs.core.close_combat.unarmed import best_skill, has_attack, with_attack
from rollunder.packs.core.mounts.falls import Unhorsing
from rollunder.packs.core.powers.binding import Binding

_TOPPLED: Final = 0.2


def knockback_yards(victim: Fighter, damage: i64) -> i64:
    """What has no ST at all resists with its HP."""
    return damage // max(1, (victim.st if victim.st > 0 else victim.max_hp) - 2)


def _find_footing(fight: Fight) -> None:
    for fighter in fight.fighters:
        skill, level = best_skill(fighter.character, "Acrobatics", "Judo")
        fighter.footing_skill = skill
        fighter.footing = level


def knock_back(fight: Fight, victim: Fighter, source: Spot, yards: i64) -> None:
    """Throw a fighter away from a spot, and have it roll to stay up."""
    binding = fight.find(Binding)
    if yards <= 0 or (binding is not None and binding.roots(fight, victim)):
        return
    saddle = None if victim.mount is None else fight.find(Unhorsing)
    if saddle is not None and saddle.withstands(fight, victim, yards):
        return
    fight.tell("knockback", victim, yards)
    movement.push(fight, victim, source, yards)
    if victim.fighting and victim.posture != LYING and victim.topples:
        roll = fight.skill_check(victim, purposes.BALANCE, DX, victim.footing, victim.footing_skill)
        roll.add(1 - yards, "knockback")
        if not fight.throw(roll).succeeded:
            status.fall(fight, victim)


class Knockback(Rule):
    id = "core.knockback"
    summary = (
        "A yard back per ST-2 of crushing damage, or of cutting that DR stops; roll to stay up."
    )
    source = "B104, B111, B378"
    specials = ("dkb", "nkb")
    phrases = {"knockback": "{actor} is knocked back {amount} yd."}

    @override
    def prepare(self, fight: Fight) -> None:
        _find_footing(fight)

    @override
    def wound_effects(self, fight: Fight, wound: Wound) -> None:
        """What has no shape is driven back only by a blast, or a wind that does no wounding."""
        weapon = wound.weapon
        if not wound.victim.topples and weapon.wounds and not (wound.area or weapon.explosive):
            return
        if wound.type == CRUSHING or (wound.type == CUTTING and wound.penetrating == 0):
            wound.knockback = weapon.knockback * knockback_yards(wound.victim, wound.basic)

    @override
    def wounded(self, fight: Fight, wound: Wound) -> None:
        strike = wound.strike
        if strike is not None and wound.knockback > 0:
            knock_back(fight, wound.victim, strike.attacker, wound.knockback)


class _Push(HitEffect):
    def __init__(self, rule: "Shove") -> None:
        self.rule = rule

    @override
    def land(self, fight: Fight, strike: Strike) -> None:
        shover, target = strike.attacker, strike.target
        dice, adds = shover.character.thrust
        wound = Wound(target, target.torso, strike.weapon, strike)
        wound.dice = dice
        wound.adds = adds + self.rule.for_hands(shover, dice)
        force = 2 * injury.roll_damage(fight, wound).basic
        fight.tell("shove", shover, force, other=target)
        knock_back(fight, target, shover, knockback_yards(target, force))

    @override
    def worth(self, fight: Fight, strike: Strike) -> float:
        """Return the chance that it topples the target, times a little."""
        dice, adds = strike.attacker.character.thrust
        target, falls = strike.target, 0.0
        for total, share in sketch(dice):
            yards = knockback_yards(target, 2 * max(0, total + adds))
            falls += share * (1.0 - chance(target.footing + 1 - yards)) if yards > 0 else 0.0
        return _TOPPLED * falls

    @override
    def moment(self, view: Appraisal, ploy: Weapon) -> float:
        foe = view.foe
        if view.yards > 2 or foe.posture != STANDING or not view.cunning:
            return 0.0
        usual = view.matchups.prospect(view.fight, view.fighter, ploy, foe)
        topples = usual.harms[foe.torso.index] / _TOPPLED
        # From a height, to topple is to fall.
        return topples * (view.felling() + min(1.0, 0.2 * foe.z if foe.aloft == 0 else 0.0))


class Shove(Rule):
    id = "core.shove"
    summary = "Shove: double thrust, at -1 a die with one hand, as knockback only."
    source = "B372"
    phrases = {"shove": "{actor} shoves {other} with a force of {amount}."}

    @override
    def adapt(self, character: Character) -> Character:
        if has_attack(character, "shove") or not has_hands(character):
            return character
        skill, level = best_skill(character, "Sumo Wrestling")
        tags = frozenset({"shove"})
        return with_attack(
            character, Attack("Shove", level, None, skill=skill, hands=0, reach=(0, 1), tags=tags)
        )

    @override
    def prepare(self, fight: Fight) -> None:
        _find_footing(fight)
        give_effect(fight, "shove", _Push(self))

    def for_hands(self, shover: Fighter, dice: i64) -> i64:
        """Return what a shove's thrust gains or loses by what is in the hands."""
        if free_hands(shover) < 2:
            return -dice
        return 0
