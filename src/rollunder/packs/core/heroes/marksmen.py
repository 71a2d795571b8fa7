"""Uncanny skill at shooting, and at knocking shots aside."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.options import CHARGE, Option
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.rules.rule import Rule, TraitRule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import IQ, NONE
from rollunder.engine.state.marks import FLAG
from rollunder.engine.state.weapon import Weapon
from rollunder.packs.core.defense.defenses import Parrying
from rollunder.packs.core.heroes.archery import is_bow

_ZEN: Final = "Zen Archery"
_DEFLECTING: Final = "Parry Missile Weapons"
_SINGLE_SHOTS: Final = 3


class Gunslinger(TraitRule):
    id = "core.gunslinger"
    summary = (
        "A Gunslinger has a gun's Acc without aiming: half of it, rounded up, with two hands or "
        "more than 3 shots."
    )
    source = "B58"
    traits = ("Gunslinger",)

    @override
    def concerns(self, fighter: Fighter) -> bool:
        return self.levels[fighter.index] > 0

    @override
    def ranged_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        weapon = strike.weapon
        still = strike.attacker.aim == 0 and strike.maneuver.role != CHARGE
        if still and (weapon.firearm or weapon.beam):
            whole = weapon.hands < 2 and strike.shots <= _SINGLE_SHOTS
            roll.add(weapon.acc if whole else (weapon.acc + 1) // 2, "Gunslinger")


def _haste(seconds: i64) -> i64:
    """Return -10 for no seconds, -5 for one, and 1 better for each doubling."""
    penalty: i64 = -10
    if seconds > 0:
        penalty = -5
    while seconds > 1 and penalty < 0:
        seconds //= 2
        penalty += 1
    return penalty


class ZenArchery(Rule):
    id = "core.zen-archery"
    summary = (
        "A Zen Archery roll cuts a bow's range penalty to a third. It is at -10, or -5 after a "
        "second of Aim, and 1 better for each doubling of that."
    )
    source = "B228"
    reads_skills = (_ZEN,)

    @override
    def prepare(self, fight: Fight) -> None:
        self.levels = vec[i64]([each.character.skill(_ZEN) for each in fight.fighters])
        self.idle = not any(self.levels)
        self.calm: i64 = 0 if self.idle else fight.claim_mark(name="calm", kind=FLAG)

    @override
    def concerns(self, fighter: Fighter) -> bool:
        return self.levels[fighter.index] > 0

    @override
    def attack_declared(self, fight: Fight, strike: Strike) -> None:
        archer = strike.attacker
        if self.concerns(archer) and strike.yards > 2 and is_bow(strike.weapon):
            roll = fight.skill_check(archer, _ZEN, IQ, self.levels[archer.index], _ZEN)
            roll.add(_haste(archer.aim), "haste")
            archer.marks[self.calm] = 1 if roll.level >= 3 and fight.throw(roll).succeeded else 0

    @override
    def ranged_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        if strike.attacker.marks[self.calm] > 0:
            penalty = -fight.hooks.range_penalty.range_penalty(strike.yards)
            roll.add(penalty - penalty // 3, _ZEN)

    @override
    def attack_ended(self, fight: Fight, strike: Strike) -> None:
        strike.attacker.marks[self.calm] = 0


class _Deflecting(Parrying):
    def __init__(self, fight: Fight, levels: vec[i64]) -> None:
        super().__init__(fight, "parry-missile-weapons", _DEFLECTING)
        self.levels = levels

    @override
    def can_meet(self, weapon: Weapon) -> bool:
        return weapon.ranged and weapon.hands > 0 and not (weapon.firearm or weapon.beam)

    @override
    def can_use(self, fight: Fight, strike: Strike, guard: Weapon) -> bool:
        return not guard.unarmed and super().can_use(fight, strike, guard)

    @override
    def base(self, fight: Fight, strike: Strike) -> i64:
        level = self.levels[strike.target.index]
        if level == 0 or super().base(fight, strike) == NONE:
            return NONE
        return 3 + level // 2


class ParryMissileWeapons(Rule):
    id = "core.parry-missile-weapons"
    summary = (
        "Parry Missile Weapons parries arrows with a ready weapon, at 3 + skill/2. "
        "Bolts are at -2, and thrown weapons at +4, or +2 if small."
    )
    source = "B212"
    reads_skills = (_DEFLECTING,)

    @override
    def prepare(self, fight: Fight) -> None:
        self.levels = vec[i64]([each.character.skill(_DEFLECTING) for each in fight.fighters])
        self.idle = not any(self.levels)

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [_Deflecting(fight, self.levels)]

    @override
    def defense_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        if not isinstance(strike.defense, _Deflecting):
            return
        if not strike.weapon.thrown:
            roll.add(0 if is_bow(strike.weapon) else -2, "small missile")
        else:
            # These also make good the -2 and -1 that any parry of a thrown weapon takes.
            roll.add(4 if strike.weapon.tagged("small") else 5, _DEFLECTING)
