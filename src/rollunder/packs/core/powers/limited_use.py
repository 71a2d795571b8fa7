"""Attacks that are rationed."""

from dataclasses import replace

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.resolve.strike import Strike
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.weapon import Weapon
from rollunder.model.errors import InputError, did_you_mean
from rollunder.model.lasting import Lasting
from rollunder.model.names import key
from rollunder.packs.core.harm.hit_points import tire
from rollunder.packs.core.hitting.arms import special_weapons


def _limited(fighter: Fighter, label: str) -> list[Weapon]:
    limited = [each for each in fighter.weapons if each.special.uses > 0]
    found = [each for each in limited if key(each.label) == key(label)]
    if not found and not any(
        e.uses and key(e.name) == key(label) for e in fighter.character.abilities
    ):
        hint = did_you_mean(label, [each.label for each in limited]) if limited else "Leave it out."
        raise InputError(f'uses: {fighter.name} has no "{label}" with a limit. {hint}')
    return found


def _spent(fight: Fight) -> list[tuple[Fighter, Weapon, int]]:
    return [
        (each, weapon, max(0, weapon.special.uses - left))
        for each in fight.fighters
        if each.brings
        for label, left in each.lasting.uses
        for weapon in _limited(each, label)
    ]


class LimitedUse(Rule):
    id = "core.limited-use"
    summary = "An attack may have so many uses, need seconds to recharge, or cost FP."
    source = "B111, B112, B115"
    specials = ("uses", "recharge", "fp")
    phrases = {"last-use": "{actor} has used up the {what}."}

    @override
    def prepare(self, fight: Fight) -> None:
        self.used: dict[int, int] = {}
        self.ready_at: dict[int, int] = {}
        """Marks, by a weapon's place on its sheet."""
        for weapon in special_weapons(fight):
            special = weapon.special
            weapon.rationed = special.uses + special.recharge + special.fp > 0
            if weapon.rationed and weapon.index not in self.used:
                number = len(self.used) + 1
                self.used[weapon.index] = fight.claim_mark(name=f"used {number}")
                self.ready_at[weapon.index] = fight.claim_mark(name=f"ready at {number}")
        self.idle = not self.used
        _spent(fight)  # It refuses a name that fits no attack.

    @override
    def lined_up(self, fight: Fight) -> None:
        for fighter, weapon, uses in _spent(fight):
            fighter.marks[self.used[weapon.index]] = uses

    @override
    def outlasts(self, fight: Fight, fighter: Fighter, lasting: Lasting) -> Lasting:
        limited = [each for each in fighter.weapons if each.special.uses > 0]
        used = [(each, int(fighter.marks[self.used[each.index]])) for each in limited]
        left = [(each.label, max(0, each.special.uses - n)) for each, n in used if n > 0]
        names = [key(each.label) for each in limited]
        uses = tuple([each for each in lasting.uses if key(each[0]) not in names] + left)
        return lasting if uses == lasting.uses else replace(lasting, uses=uses)

    @override
    def describes(self, fight: Fight, fighter: Fighter) -> list[str]:
        found = []
        for weapon in [each for each in fighter.weapons if each.rationed and not each.plain]:
            uses, wait = weapon.special.uses, fighter.marks[self.ready_at[weapon.index]]
            if uses > 0:
                left = max(0, uses - fighter.marks[self.used[weapon.index]])
                found.append(f"{weapon.label} {left}/{uses}")
            if wait > fight.second:
                found.append(f"{weapon.label} in {wait - fight.second} s")
        return found

    @override
    def bars_weapon(self, fight: Fight, fighter: Fighter, weapon: Weapon, foe: Fighter) -> bool:
        if weapon.plain or not weapon.rationed:
            return False
        special = weapon.special
        return (
            0 < special.uses <= fighter.marks[self.used[weapon.index]]
            or fight.second < fighter.marks[self.ready_at[weapon.index]]
            or (special.fp > 0 and fighter.max_fp > 0 and fighter.fp < special.fp)
        )

    @override
    def weapon_worth(self, fight: Fight, fighter: Fighter, weapon: Weapon) -> float:
        """One that would leave its user under a third of its FP is a last resort."""
        fp: i64 = weapon.special.fp
        return 0.2 if fp > 0 and 0 < fighter.max_fp > 3 * (fighter.fp - fp) else 1.0

    @override
    def attack_ended(self, fight: Fight, strike: Strike) -> None:
        weapon, fighter = strike.weapon, strike.attacker
        if weapon.plain or not weapon.rationed:
            return
        special = weapon.special
        fighter.marks[self.used[weapon.index]] += 1
        if special.recharge > 0:
            fighter.marks[self.ready_at[weapon.index]] = fight.second + special.recharge + 1
        if fighter.marks[self.used[weapon.index]] == special.uses:
            fight.tell("last-use", fighter, what=weapon.label)
        tire(fight, fighter, special.fp)
