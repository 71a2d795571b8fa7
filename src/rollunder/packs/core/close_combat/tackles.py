"""Other ways to slam."""

from librt.vecs import vec
from mypy_extensions import i64
from typing_extensions import override

from rollunder.dice.success import chance
from rollunder.engine.actions.options import Maneuver, Option, Style
from rollunder.engine.resolve import purposes
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import (
    DX,
    LYING,
    NONE,
    STANDING,
)
from rollunder.engine.state.weapon import Weapon
from rollunder.engine.worth.appraisal import Appraisal
from rollunder.engine.worth.scale import (
    UNWISE,
    to_land,
)
from rollunder.model.names import key
from rollunder.model.training import has_hands
from rollunder.packs.core.close_combat.collisions import BehindAShield
from rollunder.packs.core.close_combat.grapple import free_hands
from rollunder.packs.core.close_combat.unarmed import best_skill
from rollunder.packs.core.defense.defenses import shield_is_up


class Airborne(Maneuver):
    """A maneuver that is made in mid-jump."""


def _is_slam(strike: Strike) -> bool:
    attacker = strike.attacker
    upright = attacker.posture == STANDING and attacker.holders == 0 and attacker.aloft == 0
    return (
        strike.weapon.index >= 0
        and not strike.weapon.harms
        and upright
        and strike.weapon.tagged("slam")
    )


class _Leap(Style):
    def __init__(self, fight: Fight, label: str, four_legs: bool) -> None:
        super().__init__(label, 4, key=key(label))
        self.four_legs = four_legs
        self.able = [
            each.character.body.has("leg") and has_hands(each.character) != four_legs
            for each in fight.profiles
        ]
        self.jumping = vec[i64]([each.character.skill("Jumping") for each in fight.profiles])

    @override
    def allowed(self, fight: Fight, strike: Strike) -> bool:
        attacker = strike.attacker
        if not _is_slam(strike) or not self.able[attacker.profile]:
            return False
        return self.four_legs or free_hands(attacker) > 0

    @override
    def modify_attack(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        super().modify_attack(fight, strike, roll)
        roll.add(max(0, self.jumping[strike.attacker.profile] - strike.weapon.level), "Jumping")

    @override
    def suits(self, fighter: Fighter, weapon: Weapon, foe: Fighter) -> bool:
        return not weapon.harms and not weapon.grapple

    @override
    def worth(self, view: Appraisal, strike: Strike) -> float:
        """It lands more often, and costs the seconds of getting up."""
        if not self.allowed(view.fight, strike):
            return UNWISE
        level, hit = view.level + self.to_hit, view.prospect.harms[strike.part.index]
        falls = 1.0 - chance(view.fighter.dx) if self.four_legs else 1.0
        return hit * (to_land(level, level, view.guard) - 0.8 * falls)


class FlyingTackle(Rule):
    id = "core.flying-tackle"
    summary = (
        "A flying tackle is a slam at +4 that ends lying down. A beast's pounce is the same, but "
        "it rolls DX, Acrobatics or Jumping to stay up."
    )
    source = "B372"
    needs = ("core.slam",)

    @override
    def prepare(self, fight: Fight) -> None:
        self.tackle = _Leap(fight, "Flying Tackle", False)
        self.pounce = _Leap(fight, "Pounce", True)

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [style for style in (self.tackle, self.pounce) if any(style.able)]

    @override
    def attack_ended(self, fight: Fight, strike: Strike) -> None:
        attacker = strike.attacker
        if strike.style is self.tackle:
            status.fall(fight, attacker)
        elif strike.style is self.pounce and attacker.fighting and attacker.posture != LYING:
            skill, level = best_skill(attacker.character, "Acrobatics", "Jumping")
            roll = fight.skill_check(attacker, purposes.BALANCE, DX, level, skill)
            if not fight.throw(roll).succeeded:
                status.fall(fight, attacker)


class _Rush(BehindAShield):
    def __init__(self, fight: Fight) -> None:
        super().__init__("Shield Rush", key="shield-rush")
        self.levels = vec[i64](
            [each.character.skill("Shield", default=each.dx - 4) for each in fight.profiles]
        )

    @override
    def allowed(self, fight: Fight, strike: Strike) -> bool:
        attacker = strike.attacker
        return (
            attacker.block != NONE
            and attacker.db > 0
            and _is_slam(strike)
            and shield_is_up(attacker)
        )

    @override
    def modify_attack(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        roll.add(self.levels[strike.attacker.profile] - strike.weapon.level, "Shield skill")

    @override
    def suits(self, fighter: Fighter, weapon: Weapon, foe: Fighter) -> bool:
        return not weapon.harms and not weapon.grapple

    @override
    def worth(self, view: Appraisal, strike: Strike) -> float:
        """It hits harder than a bare slam, and costs its maker nothing."""
        if not self.allowed(view.fight, strike):
            return UNWISE
        level = view.level + self.levels[strike.attacker.profile] - strike.weapon.level
        return 1.5 * view.prospect.harms[strike.part.index] * to_land(level, level, view.guard)


class ShieldRush(Rule):
    id = "core.shield-rush"
    summary = "Slam with Shield skill, adding DB to the damage; the shield takes what comes back."
    source = "B372"
    needs = ("core.slam",)

    @override
    def prepare(self, fight: Fight) -> None:
        self.idle = not any(each.db > 0 and each.block != NONE for each in fight.profiles)

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [_Rush(fight)]
