"""Damage to weapons, and blows that are meant to break them."""

import math

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.options import Option
from rollunder.engine.resolve import attack, injury
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.resolve.wound import Wound
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import CUTTING, FATIGUE, NONE, TOXIC
from rollunder.engine.state.weapon import Weapon
from rollunder.engine.worth.appraisal import Appraisal
from rollunder.engine.worth.scale import (
    CALLED_SKILL,
    UNWISE,
    to_land,
)
from rollunder.model.attack import Attack
from rollunder.model.character import Character
from rollunder.packs.core.bodies.tolerance import to_the_homogenous
from rollunder.packs.core.defense.defenses import AtWeapon
from rollunder.packs.core.hitting.arms import anyone_is_armed, by_weapon, is_knife, named
from rollunder.packs.core.protection.armor import divided


def _weapon_dr(character: Character, attack: Attack) -> int:
    """Return 2 for wood, 6 for solid metal and 4 for a head on a haft (B483)."""
    if (
        named(attack.name, "staff", "quarterstaff", "club", "baton", "nightstick", "bat", "post")
        or "bow" in attack.tags
    ):
        return 2
    blade = is_knife(attack) or "fencing" in attack.tags or "sword" in attack.skill.lower()
    return 6 if blade else 4


def _weapon_hp(character: Character, attack: Attack) -> int:
    """Return 8 x the cube root of the weight, or 4 x for a gun (B558). An unknown weight is 3."""
    return math.ceil(
        (4 if attack.tags & {"firearm", "beam"} else 8) * math.pow(attack.weight or 3.0, 1 / 3)
        - 1e-9
    )


def wielded(fighter: Fighter) -> Weapon | None:
    if fighter.weapon.item is fighter.held:
        return fighter.weapon
    for weapon in fighter.weapons:
        if weapon.item is fighter.held:
            return weapon
    return None


def size_penalty(weapon: Weapon, knife: bool) -> i64:
    """Return the penalty to hit a weapon, by its reach or its Bulk (B400)."""
    if weapon.ranged:
        return -5 if weapon.bulk >= -2 else -4 if weapon.bulk >= -4 else -3
    return -5 if weapon.farthest == 0 or knife else -4 if weapon.farthest == 1 else -3


def batter(fight: Fight, strike: Strike, name: str, mark: i64, dr: i64, hp: i64) -> bool:
    """Roll a blow against an object whose damage is in a mark, and say whether it breaks."""
    owner = strike.target
    wound = injury.roll_damage(fight, Wound(owner, owner.torso, strike.weapon, strike))
    through = wound.basic - divided(dr, wound.divisor)
    if through <= 0 or wound.type in (TOXIC, FATIGUE):
        fight.tell("unmarked", owner, what=name)
        return False
    owner.marks[mark] += max(1, injury.floor(float(through) * to_the_homogenous(wound.type)))
    fight.tell("notched", owner, max(0, hp - owner.marks[mark]), name)
    return owner.marks[mark] >= hp


class WeaponDamage(Rule):
    id = "core.weapon-damage"
    summary = (
        "A weapon has DR 2 if wooden, 4 if hafted or a gun and 6 if all metal, and HP by its "
        "weight. It breaks at 0."
    )
    source = "B483, B558"
    phrases = {"notched": "The {what} has {amount} HP left.", "unmarked": "The {what} is unharmed."}

    @override
    def prepare(self, fight: Fight) -> None:
        self.dr = by_weapon(fight, _weapon_dr)
        self.hp = by_weapon(fight, _weapon_hp)
        held = [
            list(dict.fromkeys([w.item for w in [*each.guards, *each.weapons] if w.hands > 0]))
            for each in fight.profiles
        ]
        marks = [
            fight.claim_mark(name=f"worn {n + 1}") for n in range(max(len(items) for items in held))
        ]
        self.worn: list[list[i64]] = [
            [marks[items.index(w.item)] if w.item in items else -1 for w in each.weapons]
            for each, items in zip(fight.profiles, held, strict=True)
        ]
        """By profile and weapon: the mark that has its item's damage."""

    def strike(self, fight: Fight, strike: Strike, weapon: Weapon) -> None:
        """Deal a blow to a weapon of its target's."""
        profile, index = strike.target.profile, weapon.index
        mark, name = self.worn[profile][index], weapon.item.name
        if batter(fight, strike, name, mark, self.dr[profile][index], self.hp[profile][index]):
            status.break_item(fight, strike.target, weapon.item)


def disarmed_worth(view: Appraisal) -> float:
    """Return the worth of the two seconds in which a foe has no weapon to strike or parry with."""
    parries = view.foe.weapon.parry >= view.foe.dodge and view.foe.block == NONE
    return min(0.6, 2.0 * view.stake * view.foes_rate + (view.best_rate if parries else 0.0))


class WeaponBlow(AtWeapon):
    def __init__(self, fight: Fight, key: str, label: str) -> None:
        super().__init__(label, key=key)
        self.knives = [[is_knife(w.attack) for w in each.weapons] for each in fight.profiles]

    @override
    def allowed(self, fight: Fight, strike: Strike) -> bool:
        weapon, target = strike.weapon, strike.target
        plain = strike.part is target.torso and not strike.at_random
        return weapon.harms and not weapon.ranged and target.held is not None and plain

    @override
    def modify_attack(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        held = wielded(strike.target)
        if held is not None:
            knife = self.knives[strike.target.profile][held.index]
            roll.add(size_penalty(held, knife), "striking at a weapon")

    @override
    def suits(self, fighter: Fighter, weapon: Weapon, foe: Fighter) -> bool:
        armed = any(not item.attached for item in foe.items)
        return armed and weapon.index >= 0 and weapon.level >= 12 and not weapon.ranged

    def landing(self, view: Appraisal, strike: Strike) -> float:
        """Return the chance that it gets through, or 0 if no bot would try."""
        foe = strike.target
        if foe.held is None or not view.cunning:
            return 0.0
        if foe.stunned or not foe.weapon.ready or not self.allowed(view.fight, strike):
            return 0.0
        strike.style = self
        roll = attack.attack_roll(view.fight, strike, False)
        strike.style = view.fight.menu.plain
        level = min(roll.level, roll.ceiling)
        return 0.0 if level < CALLED_SKILL else to_land(level, level, view.guard)


class _Breaking(WeaponBlow):
    def __init__(self, fight: Fight, weapons: WeaponDamage | None) -> None:
        super().__init__(fight, "break-weapon", "Break Weapon")
        self.weapons = weapons

    @override
    def allowed(self, fight: Fight, strike: Strike) -> bool:
        return strike.weapon.type <= CUTTING and super().allowed(fight, strike)

    @override
    def worth(self, view: Appraisal, strike: Strike) -> float:
        """It is for a blow that is likely to break the weapon at once."""
        weapon, foe, weapons = strike.weapon, strike.target, self.weapons
        held = foe.weapon
        if held.item is not foe.held or weapons is None or weapon.type > CUTTING:
            return UNWISE
        through = 3.5 * float(weapon.dice) + float(
            weapon.adds - weapons.dr[foe.profile][held.index]
        )
        if through <= 0.0:
            return UNWISE
        left = (
            weapons.hp[foe.profile][held.index] - foe.marks[weapons.worn[foe.profile][held.index]]
        )
        share = min(1.0, through * to_the_homogenous(weapon.type) / float(max(1, left)))
        if share < 0.7:
            return UNWISE
        return self.landing(view, strike) * share * min(0.6, 1.5 * disarmed_worth(view))


class StrikingAtWeapons(Rule):
    id = "core.striking-at-weapons"
    summary = (
        "Cut or crush a foe's weapon: -5 to hit a knife or a pistol, -4 at reach 1, -3 if longer. "
        "Only that weapon can parry, and no shield helps."
    )
    source = "B400-401"
    needs = ("core.weapon-damage",)

    @override
    def prepare(self, fight: Fight) -> None:
        self.weapons = fight.find(WeaponDamage)
        self.style = _Breaking(fight, self.weapons)
        self.idle = not anyone_is_armed(fight)

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [self.style]

    @override
    def attack_landing(self, fight: Fight, strike: Strike) -> None:
        if strike.style is self.style and strike.hits > 0:
            strike.hits = 0
            held = wielded(strike.target)
            if held is not None and self.weapons is not None:
                self.weapons.strike(fight, strike, held)
