"""Slams and falls, which share one damage formula."""

import math
from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.options import Style
from rollunder.engine.field.path import Path
from rollunder.engine.field.plane import whole
from rollunder.engine.resolve import injury, purposes
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.resolve.wound import Wound
from rollunder.engine.rules.rule import Rule, TraitRule
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import CRUSHING, DX, LYING, STANDING
from rollunder.engine.state.part import Part
from rollunder.engine.state.weapon import HitEffect, Weapon, bare
from rollunder.engine.worth import wounds
from rollunder.engine.worth.appraisal import Appraisal
from rollunder.engine.worth.scale import either
from rollunder.model.attack import Attack
from rollunder.model.character import Character
from rollunder.model.damage import Damage
from rollunder.packs.core.close_combat.unarmed import best_skill, has_attack, with_attack

_IMPACT: Final = bare(Attack("impact", 0, Damage(0, 0, "cr"), hands=0))


def collision_dice(hp: i64, speed: i64) -> tuple[int, int]:
    """Return (dice, adds) for a body that hits at a speed in yards a second (B371)."""
    hundredths = hp * speed
    if hundredths < 100:
        return 1, -3 if hundredths <= 25 else -2 if hundredths <= 50 else -1
    return (hundredths + 50) // 100, 0


def falling_speed(yards: float) -> int:
    return int(math.sqrt(21.4 * yards) + 0.5)


def impact(victim: Fighter, part: Part, hp: i64, speed: i64, strike: Strike | None) -> Wound:
    """Return the unrolled wound that a body with `hp` deals at a speed."""
    wound = Wound(victim, part, _IMPACT, strike)
    dice, adds = collision_dice(hp, speed)
    wound.dice = dice
    wound.adds = adds
    return wound


def fall_wound(victim: Fighter, part: Part, yards: float) -> Wound:
    """Return the unrolled wound of a fall onto hard ground, which counts HP double (B431)."""
    wound = impact(victim, part, 2 * victim.max_hp, falling_speed(yards), None)
    wound.fallen = yards
    return wound


def hit_the_ground(fight: Fight, fighter: Fighter, yards: float) -> None:
    """Deal a fall to a random location, and leave the fighter lying."""
    part = fight.hooks.random_part.random_part(fight, fighter, fighter)
    injury.deal(fight, fall_wound(fighter, part, yards))
    status.fall(fight, fighter)


class Catfall(TraitRule):
    id = "core.catfall"
    summary = "With Catfall, a fall counts as 5 yards shorter, for one who is awake and free."
    source = "B41"
    traits = ("Catfall",)

    @override
    def damage_modifier(self, fight: Fight, wound: Wound) -> None:
        victim = wound.victim
        free = victim.fighting and victim.holders == 0
        if wound.fallen > 0.0 and self.levels[victim.index] > 0 and free:
            shorter = fall_wound(victim, wound.part, max(0.0, wound.fallen - 5.0))
            wound.dice = shorter.dice if shorter.fallen > 0.0 else 0
            wound.adds = shorter.adds if shorter.fallen > 0.0 else 0
            wound.note("Catfall")


class BehindAShield(Style):
    """A slam that adds the shield's DB to its damage, and from which the shield takes the harm."""


def collide(fight: Fight, strike: Strike) -> None:
    """Deal a slam's damage to both bodies, and see who goes down."""
    slammer, target = strike.attacker, strike.target
    speed: i64 = slammer.moved if slammer.moved > 1 else 1
    shielded = isinstance(strike.style, BehindAShield)
    dealt = impact(target, target.torso, slammer.max_hp, speed, strike)
    if shielded:
        dealt.adds += slammer.db
    injury.roll_damage(fight, dealt)
    taken = injury.roll_damage(fight, impact(slammer, slammer.torso, target.max_hp, speed, None))
    injury.inflict(fight, dealt)
    if not shielded:
        injury.inflict(fight, taken)
    if taken.basic > dealt.basic:
        if taken.basic >= 2 * dealt.basic:
            status.fall(fight, slammer)
    elif target.fighting and target.posture != LYING:
        doubled = dealt.basic > 0 and dealt.basic >= 2 * taken.basic
        if doubled or not fight.throw(fight.check(target, purposes.BALANCE, DX)).succeeded:
            status.fall(fight, target)


def usual_bruise(body: Fighter, hp: i64, speed: i64) -> float:
    """Return roughly the HP that a body of some HP, met at a speed, takes from another."""
    return max(0.0, max(0.5, 0.035 * float(hp * speed)) - float(body.torso.dr[CRUSHING]))


def can_spare(fighter: Fighter, hp: float) -> bool:
    """Say whether a bot will pay so many HP for one turn's slams."""
    return hp == 0.0 or 8.0 * hp <= float(fighter.hp)


def _bruise(body: Fighter, hp: i64, speed: i64) -> float:
    return min(1.0, wounds.of_injury(body, usual_bruise(body, hp, speed)))


def slam_worth(view: Appraisal, foe: Fighter, speed: i64) -> float:
    """Return the worth of running into a foe: its wound and its fall, less the slammer's own."""
    own = view.fighter
    bulk = float(own.max_hp) / float(foe.max_hp)
    if bulk < 1.0 or not can_spare(own, usual_bruise(own, foe.max_hp, speed)):
        return 0.0
    topples = min(0.95, 0.3 * bulk * bulk)
    gain = either(_bruise(foe, own.max_hp, speed), topples * view.felling())
    # Wounds outlast this foe, so they count once for each that it must yet fight.
    standing = view.fight.standing
    to_come = float(standing[foe.side]) / float(max(1, standing[own.side]))
    return (
        gain
        - max(1.0, view.stake, 2.0 * to_come - 1.0) * _bruise(own, foe.max_hp, speed)
        - view.risk(0, -3)
    )


class _Collision(HitEffect):
    @override
    def land(self, fight: Fight, strike: Strike) -> None:
        collide(fight, strike)

    @override
    def worth(self, fight: Fight, strike: Strike) -> float:
        return 0.2

    @override
    def moment(self, view: Appraisal, ploy: Weapon) -> float:
        run = view.yards > 2 and view.foe.posture == STANDING and not view.weapon.ranged
        return slam_worth(view, view.foe, view.yards) if run else 0.0


def give_effect(fight: Fight, tag: str, effect: HitEffect) -> None:
    """Give an effect to every weapon with a tag."""
    for fighter in fight.fighters:
        for weapon in fighter.weapons:
            if weapon.tagged(tag):
                weapon.effect = effect


class Slam(Rule):
    id = "core.slam"
    summary = "Slam: each body deals HP x speed / 100 dice; double damage knocks the other down."
    source = "B371"

    @override
    def adapt(self, character: Character) -> Character:
        if has_attack(character, "slam"):
            return character
        skill, level = best_skill(character, "Brawling", "Sumo Wrestling")
        tags = frozenset({"slam"})
        return with_attack(
            character, Attack("Slam", level, None, skill=skill, hands=0, reach=(0, 0), tags=tags)
        )

    @override
    def prepare(self, fight: Fight) -> None:
        give_effect(fight, "slam", _Collision())


class Falls(Rule):
    id = "core.falls"
    summary = "A fighter knocked off a height takes HP x speed / 100 dice, doubled for hard ground."
    source = "B431"
    phrases = {
        "plummet": "{actor} goes over the edge, {amount} yd up.",
        "descend": "{actor} comes down to the ground.",
    }

    @override
    def prepare(self, fight: Fight) -> None:
        self.idle = not any(fighter.start_z > 0.0 for fighter in fight.fighters)

    @override
    def moved(self, fight: Fight, path: Path) -> None:
        """A perch reaches one yard from where the fighter started."""
        fighter = path.fighter
        if fighter.z <= 0.0 or fighter.z != fighter.start_z or fighter.aloft > 0:
            return
        if fight.field.yards_to(fighter, fighter.start) <= 1:
            return
        height = fighter.z
        fighter.z = 0.0
        if not path.forced:
            fight.tell("descend", fighter)
            return
        fight.tell("plummet", fighter, whole(height))
        self.land(fight, fighter, height)

    def land(self, fight: Fight, fighter: Fighter, height: float) -> None:
        hit_the_ground(fight, fighter, height)
