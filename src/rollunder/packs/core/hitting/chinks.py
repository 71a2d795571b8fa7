"""Aiming at the gaps in armor."""

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions import legality
from rollunder.engine.actions.options import Option, Style
from rollunder.engine.resolve import attack
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.resolve.wound import Wound
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import TORSO, UNLIMITED
from rollunder.engine.state.weapon import Weapon
from rollunder.engine.worth.appraisal import Appraisal
from rollunder.engine.worth.scale import (
    CALLED_SKILL,
    UNWISE,
)
from rollunder.packs.core.hitting.locations import is_pointed, penalty_for


def _at_most(view: Appraisal) -> i64:
    """Return a bound on the skill of a shot, which spares building its roll."""
    weapon = view.weapon
    if not weapon.ranged:
        return UNLIMITED
    aim: i64 = 0
    if view.fighter.aim > 0:
        aim = 2 * weapon.acc + weapon.scope + 2
    return view.near.shooting_level(view.yards) + aim + 2


class _AtAChink(Style):
    def __init__(self) -> None:
        super().__init__("Chink in Armor", key="chink-in-armor")

    @override
    def allowed(self, fight: Fight, strike: Strike) -> bool:
        weapon, part = strike.weapon, strike.part
        if strike.at_random or strike.area or not weapon.harms or not is_pointed(weapon):
            return False
        return part.dr[weapon.type] > part.location.dr

    @override
    def modify_attack(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        whole: i64 = -8 if strike.part.kind == TORSO else -10
        roll.add(min(0, whole - penalty_for(strike)), "chink in armor")

    @override
    def suits(self, fighter: Fighter, weapon: Weapon, foe: Fighter) -> bool:
        return (
            weapon.level + weapon.acc >= 13
            and weapon.harms
            and is_pointed(weapon)
            and any(part.dr[weapon.type] > part.location.dr for part in foe.parts)
        )

    @override
    def worth(self, view: Appraisal, strike: Strike) -> float:
        fight, foe = view.fight, strike.target
        if not view.cunning or _at_most(view) - 8 < CALLED_SKILL:
            return UNWISE
        roll = attack.attack_roll(fight, strike, False)
        plain = roll.level - penalty_for(strike) - roll.margin_needed
        if min(plain - 8, roll.ceiling) < CALLED_SKILL:
            return UNWISE
        halved, best, most = view.prospect.varied(0, 2.0), strike.part, UNWISE
        for part in foe.parts:
            level = min(plain - (8 if part.kind == TORSO else 10), roll.ceiling)
            harm = halved.harms[part.index]
            if level < CALLED_SKILL or harm == 0.0 or (part.limb and foe.is_crippled(part)):
                continue
            worth = halved.burst(harm, strike.shots, level, view.guard)
            strike.part = part
            if (
                worth > most
                and self.allowed(fight, strike)
                and legality.may_target(fight, strike, part)
            ):
                best, most = part, worth
        strike.part = best
        return most


class ChinksInArmor(Rule):
    id = "core.chinks"
    summary = (
        "A point or a tight beam can seek a chink, at -8 in all on the torso or -10 elsewhere, to "
        "halve DR."
    )
    source = "B400"
    needs = ("core.hit-locations",)

    @override
    def prepare(self, fight: Fight) -> None:
        self.style = _AtAChink()
        pointed = any(w.harms and is_pointed(w) for each in fight.profiles for w in each.weapons)
        self.idle = not pointed or not any(each.character.armor for each in fight.profiles)

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [self.style]

    @override
    def attack_rolled(self, fight: Fight, strike: Strike) -> None:
        if strike.style is self.style and strike.margin < 0:
            strike.style = fight.menu.plain  # A near miss finds the torso, and no gap in it.

    @override
    def armor_modifier(self, fight: Fight, wound: Wound) -> None:
        strike = wound.strike
        if strike is not None and strike.style is self.style and wound.weapon is strike.weapon:
            wound.dr //= 2
            wound.note("a chink halves DR")
