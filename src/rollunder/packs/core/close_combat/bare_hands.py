"""What it costs to meet weapons and armor with bare flesh."""

from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.dice.success import chance
from rollunder.dice.totals import sketch
from rollunder.engine.resolve import injury
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.resolve.wound import Wound
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import (
    ARM,
    CRUSHING,
    DX,
    FACE,
    FOOT,
    HAND,
    LEG,
    NONE,
    PARRY,
    SKULL,
)
from rollunder.engine.state.part import Part
from rollunder.engine.state.weapon import Weapon, bare
from rollunder.engine.worth import wounds
from rollunder.engine.worth.guards import choose_defense
from rollunder.engine.worth.scale import (
    to_hit,
    to_land,
)
from rollunder.model.attack import Attack
from rollunder.model.damage import Damage
from rollunder.packs.core.defense.defenses import ParryLimit
from rollunder.packs.core.hitting.arms import anyone_is_armed

_FOR_A_PARRYS_BLOW: Final = "a parry's blow"
_HARD: Final = 3
"""The DR that hurts to hit."""


def arm_of(fighter: Fighter, left: bool) -> Part | None:
    """Return the arm on one side, or any arm if the body has none so named."""
    for part in fighter.parts:
        if part.kind == ARM and part.left == left:
            return part
    return fighter.part(ARM)


def free_arm(fighter: Fighter) -> Part | None:
    """Return the arm that punches or parries: the main one, unless it is armed or lost."""
    return arm_of(fighter, fighter.held is not None or not fighter.main_hand)


def _is_flesh(weapon: Weapon) -> bool:
    """Tell a limb or a mouth from a horn or a tail, which fights as a weapon does."""
    plain = weapon.punch or weapon.kick or weapon.bite or weapon.grapple
    return weapon.unarmed and (plain or weapon.tagged("shove") or weapon.tagged("slam"))


def _exposed(attacker: Fighter, weapon: Weapon) -> Part:
    if weapon.bite:
        return attacker.part(FACE) or attacker.torso
    if weapon.tagged("slam"):
        return attacker.torso
    return (None if weapon.kick else free_arm(attacker)) or attacker.part(LEG) or attacker.torso


def _hardest(fighter: Fighter, guard: Weapon) -> Weapon | None:
    """Return the use of a parrying weapon that does the most damage with the parry's skill."""
    best: Weapon | None = None
    most = -100.0
    for weapon in fighter.weapons:
        usable = weapon.harms and not weapon.ranged and weapon.hands <= guard.hands
        average = (3.5 * float(weapon.dice) + float(weapon.adds)) * weapon.times
        if weapon.item is guard.item and weapon.skill == guard.skill and usable and average > most:
            best, most = weapon, average
    return best


def _roll_to_catch(fight: Fight, strike: Strike, weapon: Weapon) -> Roll:
    roll = fight.skill_check(strike.target, _FOR_A_PARRYS_BLOW, DX, weapon.level, weapon.skill)
    if strike.weapon.skill in ("Judo", "Karate"):
        roll.add(-4, strike.weapon.skill)
    return roll


def _catching(fight: Fight, strike: Strike, weapon: Weapon) -> Strike:
    """Return the blow with which a parry meets a strike."""
    blow = Strike(fight, strike.target, weapon, strike.attacker)
    blow.maneuver = fight.menu.nothing
    blow.part = _exposed(strike.attacker, strike.weapon)
    return blow


class ParryingUnarmed(ParryLimit):
    id = "core.parrying-unarmed"
    summary = (
        "A weapon that parries an unarmed attack wounds the limb on a roll of its skill, at -4 "
        "against Judo or Karate."
    )
    source = "B376"
    phrases = {"parry-wounds": "{actor}'s parry catches {other}'s {what}."}

    @override
    def prepare(self, fight: Fight) -> None:
        self.idle = not any(guard.hands > 0 for each in fight.profiles for guard in each.guards)

    @override
    def defense_rolled(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        if not strike.weapon.unarmed or strike.defense.kind != PARRY or not roll.succeeded:
            return
        attacker, target = strike.attacker, strike.target
        if strike.guard.hands == 0 or not _is_flesh(strike.weapon) or not attacker.fighting:
            return
        weapon = _hardest(target, strike.guard)
        if weapon is None:
            return
        if fight.throw(_roll_to_catch(fight, strike, weapon)).succeeded:
            blow = _catching(fight, strike, weapon)
            fight.tell("parry-wounds", target, what=blow.part.name, other=attacker)
            injury.deal(fight, Wound(attacker, blow.part, weapon, blow))

    @override
    def parry_worth(self, strike: Strike, saved: float) -> float:
        if strike.weapon.unarmed and strike.guard.hands > 0 and _is_flesh(strike.weapon):
            return saved * (1.0 + chance(strike.guard.level))
        return saved

    @override
    def attack_cost(self, fight: Fight, strike: Strike, guard: i64) -> float:
        """It is held under the blow's own worth, since one who never strikes has lost already."""
        if guard == NONE or not _is_flesh(strike.weapon):
            return 0.0
        met = Strike(fight, strike.attacker, strike.weapon, strike.target)
        met.yards, met.arc = strike.yards, strike.arc
        choose_defense(fight, met, 0.3, True)
        parried = met.defense.kind == PARRY and met.guard.hands > 0
        weapon = _hardest(met.target, met.guard) if parried else None
        if weapon is None:
            return 0.0
        level = strike.weapon.level
        caught = to_hit(level) * chance(guard) * chance(_roll_to_catch(fight, met, weapon).level)
        gain = to_land(level, level, guard) * wounds.of_hit(fight, strike)
        return min(0.7 * gain, caught * wounds.of_hit(fight, _catching(fight, met, weapon)))


def _strikes_with(striker: Fighter, weapon: Weapon) -> Part | None:
    if weapon.bite:
        return striker.part(FACE)
    if weapon.punch or weapon.kick:
        return (striker.part(HAND) if weapon.punch else None) or striker.part(FOOT)
    return striker.part(SKULL) if weapon.tagged("head-butt") else None


class HurtingYourself(Rule):
    id = "core.hurting-yourself"
    summary = (
        "A punch, kick or bite at DR 3 or more deals the striker 1 crushing for each 5 rolled, up "
        "to that DR."
    )
    source = "B379"
    phrases = {"jarred": "The blow jars {actor}'s own {what}."}

    @override
    def prepare(self, fight: Fight) -> None:
        self.jolt = bare(Attack("impact", 0, Damage(0, 0, "cr"), hands=0))

    @override
    def attack_cost(self, fight: Fight, strike: Strike, guard: i64) -> float:
        weapon, dr = strike.weapon, strike.part.dr[strike.weapon.type]
        part = _strikes_with(strike.attacker, weapon) if weapon.unarmed and weapon.harms else None
        if part is None or dr < _HARD:
            return 0.0
        lost = 0.0
        for total, share in sketch(weapon.dice):
            lost += share * float(max(0, min(dr, (total + weapon.adds) // 5) - part.dr[CRUSHING]))
        return to_land(weapon.level, weapon.level, guard) * wounds.of_injury(strike.attacker, lost)

    @override
    def wounded(self, fight: Fight, wound: Wound) -> None:
        weapon, strike = wound.weapon, wound.strike
        if not weapon.unarmed or strike is None or wound.dr < _HARD or wound.basic < 5:
            return
        striker = strike.attacker
        if weapon is not strike.weapon or not striker.fighting:
            return
        part = _strikes_with(striker, weapon)
        if part is not None:
            jolt = Wound(striker, part, self.jolt, None)
            jolt.adds = min(wound.dr, wound.basic // 5)
            if jolt.adds > part.dr[CRUSHING]:
                fight.tell("jarred", striker, what=part.name)
                injury.deal(fight, jolt)


class FailedBareParry(Rule):
    id = "core.failed-bare-parry"
    summary = "When a bare hand fails to parry a weapon, the attacker may hit that arm instead."
    source = "B377"
    phrases = {"takes-the-arm": "The blow falls on the {what} that {actor} put up."}

    @override
    def prepare(self, fight: Fight) -> None:
        self.idle = not anyone_is_armed(fight)

    @override
    def attack_landing(self, fight: Fight, strike: Strike) -> None:
        guard, weapon = strike.guard, strike.weapon
        if not guard.unarmed or strike.defense.kind != PARRY or strike.defended:
            return
        if weapon.ranged or weapon.hands == 0 or not weapon.harms or strike.hits <= 0:
            return
        arm = free_arm(strike.target) if guard.punch or guard.grapple else None
        if arm is None or arm is strike.part or strike.area:
            return
        aimed, strike.part = strike.part, arm
        at_the_arm = 0.0 if strike.target.is_crippled(arm) else wounds.of_hit(fight, strike)
        strike.part = aimed
        better = at_the_arm > wounds.of_hit(fight, strike)
        if fight.confirm(strike.attacker, "Hit the parrying arm?", better):
            strike.part = arm
            fight.tell("takes-the-arm", strike.target, what=arm.name)
