"""Knocking a weapon out of the hand."""

from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.options import Option
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import DX
from rollunder.engine.state.weapon import Weapon
from rollunder.engine.worth.appraisal import Appraisal
from rollunder.engine.worth.scale import (
    UNWISE,
    to_win,
)
from rollunder.model.attack import Attack
from rollunder.model.character import Character
from rollunder.model.names import family
from rollunder.packs.core.close_combat.wrestling import FOR_KEEPING_A_WEAPON
from rollunder.packs.core.hitting.arms import anyone_is_armed, by_weapon
from rollunder.packs.core.hitting.breaking import WeaponBlow, disarmed_worth, wielded
from rollunder.packs.core.maneuvers.ready import UnreadyWeapons, unready
from rollunder.packs.core.techniques.levels import bought, technique

_FOR_DISARM: Final = "a disarm"


def retention(character: Character, attack: Attack) -> int:
    """Return what the Retain Weapon technique adds to keep a weapon (B232)."""
    base = character.dx if attack.ranged else attack.level
    return bought(technique(character, ("retain-weapon",), attack.skill), base, base + 5)


def _grip(fighter: Fighter, weapon: Weapon, st: i64) -> i64:
    """Return the better of DX-based and ST-based skill. No skill holds on to a missile weapon."""
    level = fighter.dx if weapon.ranged else weapon.level
    return level + max(0, st - fighter.dx)


class Disarming(WeaponBlow):
    def __init__(self, fight: Fight, gains: list[list[i64]]) -> None:
        super().__init__(fight, "disarm", "Disarm")
        self.technique = gains

    @override
    def modify_attack(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        super().modify_attack(fight, strike, roll)
        roll.add(0 if strike.weapon.fencing else -2, "disarming")
        roll.add(self.technique[strike.attacker.profile][strike.weapon.index], "Disarm")

    @override
    def worth(self, view: Appraisal, strike: Strike) -> float:
        attacker, weapon, foe = strike.attacker, strike.weapon, strike.target
        held = foe.weapon
        if held.item is not foe.held:
            return UNWISE
        lead = _grip(attacker, weapon, attacker.st) + self.technique[attacker.profile][weapon.index]
        lead -= _grip(foe, held, foe.st) + (2 if held.hands == 2 else 0)
        if lead < 2:
            return UNWISE
        # A foe who holds on by less than 3 loses one second of the two.
        share = (to_win(lead) + to_win(lead + 3)) / 2.0
        return self.landing(view, strike) * share * disarmed_worth(view)


class Disarm(Rule):
    id = "core.disarm"
    summary = (
        "Hit a weapon, at a further -2 unless fencing, and win a Quick Contest to knock it "
        "away. Disarming and Retain Weapon reach skill+5."
    )
    source = "B230, B232, B401"
    reads_skills = ("Disarm", "Disarming", "Retain Weapon")
    phrases = {"keeps-weapon": "{actor} keeps hold of the {what}."}

    def most(self) -> int:
        """Return what the technique can add."""
        return 5

    def _gain(self, character: Character, attack: Attack) -> int:
        level = technique(character, ("disarm", "disarming"), attack.skill)
        # A kick's own -2 is no part of the skill that the technique starts from.
        base = character.skill(attack.skill, default=attack.level)
        return bought(level, base, base + self.most())

    @override
    def prepare(self, fight: Fight) -> None:
        self.style = Disarming(fight, by_weapon(fight, self._gain))
        self.retained = by_weapon(fight, retention)
        self.strength = fight.find(UnreadyWeapons)
        self.idle = not anyone_is_armed(fight)

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [self.style]

    @override
    def attack_landing(self, fight: Fight, strike: Strike) -> None:
        if strike.style is not self.style or strike.hits <= 0:
            return
        strike.hits = 0
        attacker, target, weapon = strike.attacker, strike.target, strike.weapon
        held = wielded(target)
        if held is None:
            return
        own = fight.skill_check(
            attacker, _FOR_DISARM, DX, _grip(attacker, weapon, attacker.st), weapon.skill
        )
        own.add(self.style.technique[attacker.profile][weapon.index], "Disarm")
        st = target.st if self.strength is None else self.strength.strength(target, held)
        other = fight.skill_check(
            target, FOR_KEEPING_A_WEAPON, DX, _grip(target, held, st), held.skill
        )
        own.add(2 if family(weapon.skill) in ("jitte/sai", "whip") else 0, weapon.skill)
        other.add(self.retained[target.profile][held.index], "Retain Weapon")
        other.add(2 if held.hands == 2 else 0, "two hands")
        lead = fight.contest(own, other)
        if own.fumbled:
            status.drop(fight, attacker, weapon.item)
        elif lead > 0:
            status.drop(fight, target, held.item)
        else:
            fight.tell("keeps-weapon", target, what=held.item.name)
            if lead > -3:
                unready(fight, target, held.item)
