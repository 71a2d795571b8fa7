"""Weak eyes, weak hands, a missing arm and a bad back."""

from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.options import Defense
from rollunder.engine.resolve import purposes
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.rules.rule import TraitRule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import BLOCK, DX, HT, IQ, PARRY, ST
from rollunder.engine.state.marks import FLAG
from rollunder.engine.state.weapon import Weapon
from rollunder.packs.core.hitting.darkness import TOTAL_DARKNESS, Darkness

_FOR_THE_BACK: Final = "sparing a bad back"
_SEVERE: Final = "Bad Back (Severe)"


class BadSight(TraitRule):
    id = "core.bad-sight"
    summary = (
        "The nearsighted are -2 in melee, and shoot as if at twice the range. The farsighted are "
        "-3 in close combat. Glasses cancel either."
    )
    source = "B123"
    traits = ("Bad Sight (Nearsighted)", "Bad Sight (Farsighted)", "Bad Sight (Glasses)")

    @override
    def prepare(self, fight: Fight) -> None:
        super().prepare(fight)
        self.far = fight.trait_levels("Bad Sight (Farsighted)")

    @override
    def concerns(self, fighter: Fighter) -> bool:
        return self.levels[fighter.index] + self.far[fighter.index] > 0

    @override
    def attack_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        if self.levels[strike.attacker.index] == 0:
            roll.add(-3 if strike.yards == 0 else 0, "farsighted")
        elif strike.weapon.ranged:
            table, yards = fight.hooks.range_penalty, strike.yards
            roll.add(table.range_penalty(2 * yards) - table.range_penalty(yards), "nearsighted")
        else:
            roll.add(-2, "nearsighted")


class NightBlindness(TraitRule):
    id = "core.night-blindness"
    summary = "Night Blindness makes any darkness twice as bad, and at least -3."
    source = "B144"
    traits = ("Night Blindness",)
    needs = ("core.darkness",)

    @override
    def sight_modifier(self, fight: Fight, seen: Fighter, roll: Roll) -> None:
        darkness = fight.find(Darkness)
        if darkness is not None and self.levels[roll.fighter.index] > 0:
            dark = darkness.penalty(fight, roll.fighter, seen)
            if dark < 0:
                roll.add(max(TOTAL_DARKNESS, min(-3, 2 * dark)) - dark, "Night Blindness")


class BadGrip(TraitRule):
    id = "core.bad-grip"
    summary = "Bad Grip is -2 a level to skill with a held melee weapon, and so -1 to its Parry."
    source = "B123"
    traits = ("Bad Grip",)

    @override
    def concerns(self, fighter: Fighter) -> bool:
        return self.levels[fighter.index] > 0

    @override
    def melee_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        if strike.weapon.hands > 0:
            roll.add(-2 * min(3, self.levels[strike.attacker.index]), "Bad Grip")

    @override
    def defense_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        if strike.defense.kind == PARRY and strike.guard.hands > 0:
            roll.add(-min(3, self.levels[strike.target.index]), "Bad Grip")


class OneArm(TraitRule):
    id = "core.one-arm"
    summary = "With One Arm or One Hand there is no second hand, for a weapon or for a hold."
    source = "B147"
    traits = ("One Arm", "One Hand")

    @override
    def prepare(self, fight: Fight) -> None:
        super().prepare(fight)
        self.one_hand = fight.trait_levels("One Hand")

    @override
    def lined_up(self, fight: Fight) -> None:
        for fighter in fight.fighters:
            if self.levels[fighter.index] > 0:
                fighter.off_hand = False

    @override
    def bars_weapon(self, fight: Fight, fighter: Fighter, weapon: Weapon, foe: Fighter) -> bool:
        maimed = self.levels[fighter.index] + self.one_hand[fighter.index] > 0
        return maimed and (weapon.hands == 2 or weapon.item.off_hand)


class BadBack(TraitRule):
    id = "core.bad-back"
    summary = (
        "With a Bad Back, a ST roll, or a 17 or 18 to attack or defend, calls for HT. A failure is "
        "-3 to DX. If it is Severe, HT is at -2 and a failure is -4 to DX and IQ."
    )
    source = "B123"
    traits = ("Bad Back", _SEVERE)
    phrases = {"bad-back": "{actor}'s back goes out."}

    @override
    def prepare(self, fight: Fight) -> None:
        super().prepare(fight)
        self.severe = fight.trait_levels(_SEVERE)
        self.out: i64 = 0 if self.idle else fight.claim_mark("back out", name="out", kind=FLAG)

    @override
    def concerns(self, fighter: Fighter) -> bool:
        return self.levels[fighter.index] + self.severe[fighter.index] > 0

    @override
    def roll_made(self, fight: Fight, roll: Roll) -> None:
        fighter = roll.fighter
        if not self.concerns(fighter) or fighter.marks[self.out] > 0 or fight.unplayed:
            return
        wrenched = roll.total >= 17 and roll.purpose in (purposes.ATTACK, purposes.DEFENSE)
        if wrenched or roll.attribute == ST:
            check = fight.check(fighter, _FOR_THE_BACK, HT)
            check.add(-2 if self.severe[fighter.index] > 0 else 0, _SEVERE)
            if not fight.throw(check).succeeded:
                fighter.marks[self.out] = 1
                fight.tell("bad-back", fighter)

    def _hinder(self, roll: Roll) -> None:
        severe = self.severe[roll.fighter.index] > 0
        hindered = roll.attribute == DX or (severe and roll.attribute == IQ)
        if hindered and roll.fighter.marks[self.out] > 0:
            roll.add(-4 if severe else -3, "Bad Back")

    @override
    def attack_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        self._hinder(roll)

    @override
    def check_modifier(self, fight: Fight, roll: Roll) -> None:
        self._hinder(roll)


class CrippledLegs(TraitRule):
    id = "core.lame"
    summary = "Lame (Crippled Legs) is -3 to melee skills, and so -1 to Parry and Block."
    source = "B141"
    traits = ("Lame (Crippled Legs)",)

    @override
    def concerns(self, fighter: Fighter) -> bool:
        return self.levels[fighter.index] > 0

    @override
    def melee_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        roll.add(-3, "Lame")

    @override
    def defense_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        if strike.defense.kind in (PARRY, BLOCK) and self.concerns(strike.target):
            roll.add(-1, "Lame")


class TunnelVision(TraitRule):
    id = "core.tunnel-vision"
    summary = "With Tunnel Vision, only an attack from straight ahead can be defended."
    source = "B151"
    traits = ("Tunnel Vision",)

    @override
    def bars_defense(self, fight: Fight, strike: Strike, defense: Defense) -> bool:
        if self.levels[strike.target.index] == 0 or fight.unplayed:
            return False
        return not fight.field.is_dead_ahead(strike.target, strike.attacker)
