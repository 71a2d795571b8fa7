"""What makes an aim easier or harder: the target, the gear and the shooter's stance."""

from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import SPECIAL, Maneuver, Option
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import LYING, NONE
from rollunder.engine.state.weapon import Weapon
from rollunder.engine.worth.appraisal import Appraisal
from rollunder.engine.worth.scale import CUNNING, UNWISE
from rollunder.model.encounter import POSTURES
from rollunder.packs.aiming.attempt import PLAIN_AIM, AimRule, Attempt, is_gun
from rollunder.packs.aiming.focus import TunnelVision
from rollunder.packs.aiming.roll import range_and_speed

# By posture: standing, crouching, kneeling, sitting, crawling, lying.
_UNSTEADY: Final[list[i64]] = [-2, -2, -1, -1, -1, 0]


class AimSmall(AimRule):
    id = "aiming.aim-small"
    summary = "The aiming roll takes half of the shot's range, size and hit location modifiers."
    source = "On Target, p. 24"

    @override
    def prepare(self, fight: Fight) -> None:
        self.aiming.halves_penalties = True

    @override
    def aim_modifier(self, fight: Fight, attempt: Attempt, roll: Roll) -> None:
        target = attempt.target
        total = range_and_speed(fight, attempt.fighter, target) + target.sm + attempt.part.penalty
        half = (total + 1) // 2 if total > 0 else -((1 - total) // 2)
        roll.add(half, "half of range, size and location")


class RapidFire(AimRule):
    id = "aiming.rapid-fire"
    summary = "An aim serves every shot of the next attack, but only at the location aimed at."
    source = "On Target, p. 26"

    @override
    def prepare(self, fight: Fight) -> None:
        fight.aims_at_parts = self.aiming.one_location = True


class _SkillGear(AimRule):
    """Gear that adds to skill, and so both to the aim and to the shot."""

    @override
    def prepare(self, fight: Fight) -> None:
        self.idle = not fight.any_tagged(*self.tags)

    def add_to(self, weapon: Weapon, roll: Roll) -> None:
        raise NotImplementedError

    @override
    def aim_modifier(self, fight: Fight, attempt: Attempt, roll: Roll) -> None:
        if not self.idle:
            self.add_to(attempt.weapon, roll)

    @override
    def ranged_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        self.add_to(strike.weapon, roll)


class Sights(_SkillGear):
    id = "aiming.sights"
    summary = "A reflex or laser sight is +1 to aim and to hit."
    source = "On Target, p. 24"
    tags = ("reflex-sight", "laser-sight")

    @override
    def add_to(self, weapon: Weapon, roll: Roll) -> None:
        if weapon.tagged("reflex-sight"):
            roll.add(1, "reflex sight")
        elif weapon.tagged("laser-sight"):
            roll.add(1, "laser sight")


class Enchantments(_SkillGear):
    id = "aiming.enchantments"
    summary = "The Accuracy enchantment adds to aiming and to hit; the Quick-Aim one is +1 Acc."
    source = "On Target, p. 28"
    tags = ("accuracy-1", "accuracy-2", "accuracy-3", "quick-aim")

    @override
    def add_to(self, weapon: Weapon, roll: Roll) -> None:
        for level in range(3, 0, -1):
            if weapon.tagged(self.tags[level - 1]):
                roll.add(level, "Accuracy enchantment")
                return

    @override
    def acc_modifier(self, fighter: Fighter, weapon: Weapon) -> i64:
        return 1 if not self.idle and weapon.tagged("quick-aim") else 0


class Scopes(AimRule):
    id = "aiming.scopes"
    summary = "A scope's Acc is a penalty to aim, doubled for a plain Aim, and it narrows vision."
    source = "On Target, pp. 24-25"

    @override
    def prepare(self, fight: Fight) -> None:
        self.tunnel = fight.find(TunnelVision)

    @override
    def aim_modifier(self, fight: Fight, attempt: Attempt, roll: Roll) -> None:
        roll.add(attempt.weapon.scope * (-2 if attempt.focus == PLAIN_AIM else -1), "scope")

    @override
    def aim_taken(self, fight: Fight, attempt: Attempt) -> None:
        if self.tunnel is not None and attempt.weapon.scope > 0:
            self.tunnel.narrow(attempt.fighter, 0)


class Bracing(AimRule):
    id = "aiming.bracing"
    summary = "A second hand on a pistol, a sling or a mount braces a gun, even on the move."
    source = "On Target, p. 24"
    tags = ("rifle-sling", "mounted")

    @override
    def braces(self, fighter: Fighter, weapon: Weapon) -> bool:
        if weapon.tagged("rifle-sling") or weapon.tagged("mounted"):
            return True
        if weapon.hands != 1 or not is_gun(weapon) or fighter.block != NONE:
            return False
        for item in fighter.items:
            if item.off_hand:
                return False
        return fighter.main_hand and fighter.off_hand and fighter.grip == 0


class _GoProne(Maneuver):
    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        return is_gun(action.weapon) and action.fighter.posture != LYING

    @override
    def suits(self, fighter: Fighter, weapon: Weapon, craft: i64) -> bool:
        return craft == CUNNING and is_gun(weapon)

    @override
    def worth(self, view: Appraisal, action: Action) -> float:
        """Every later shot is the steadier, for one who is in range and far from blows."""
        fight, fighter = view.fight, view.fighter
        if fighter.aim > 0 or fighter.posture == LYING or view.short > 0:
            return UNWISE
        if fight.field.yards(fighter, fight.nearest_foe(fighter)) < 40:
            return UNWISE
        acc = view.weapon.acc
        return 3.0 * (view.blow(acc - _UNSTEADY[fighter.posture]) - view.blow(acc))

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        status.set_posture(fight, action.fighter, LYING)


class Posture(AimRule):
    id = "aiming.posture"
    summary = "Aiming and shooting are -2 standing or crouching, -1 kneeling or sitting, 0 prone."
    source = "On Target, p. 26"
    optional = True

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [_GoProne("go-prone-to-shoot", "Go Prone to Shoot", SPECIAL)]

    @override
    def aim_modifier(self, fight: Fight, attempt: Attempt, roll: Roll) -> None:
        roll.add(_UNSTEADY[attempt.fighter.posture], POSTURES[attempt.fighter.posture])

    @override
    def ranged_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        roll.add(_UNSTEADY[strike.attacker.posture], POSTURES[strike.attacker.posture])


class NonCombatBonuses(AimRule):
    id = "aiming.non-combat"
    summary = "Of the bonuses for calm shooting, only known range and nothing at stake help an aim."
    source = "On Target, p. 28"
    settings = {
        "known-range": (0, 0, 3, "the bonus to aim for knowing the target's range and speed"),
        "nothing-at-stake": (0, 0, 1, "1 if a miss costs nothing"),
    }

    @override
    def prepare(self, fight: Fight) -> None:
        self.known = fight.setting(self, "known-range")
        self.calm = fight.setting(self, "nothing-at-stake")

    @override
    def aim_modifier(self, fight: Fight, attempt: Attempt, roll: Roll) -> None:
        roll.add(self.known, "known range and speed")
        roll.add(self.calm, "nothing at stake")


class Bows(AimRule):
    id = "aiming.bows"
    summary = "A bow holds its aim a second per point of spare ST, and under 2 spare is -1 or -2."
    source = "On Target, p. 28"
    tags = ("compound",)
    settings = {"compound-hold": (50, 1, 100, "the percent of its ST that holds a compound bow")}

    @override
    def prepare(self, fight: Fight) -> None:
        self.idle = not fight.any_tagged("bow")
        self.percent = fight.setting(self, "compound-hold")

    def _spare(self, fighter: Fighter, weapon: Weapon) -> i64:
        """Return the ST beyond what keeps the bow drawn, or NONE for another weapon."""
        if self.idle or not weapon.tagged("bow"):
            return NONE
        holding: i64 = weapon.attack.min_st
        if weapon.tagged("compound"):
            holding = (holding * self.percent + 99) // 100
        return max(0, fighter.st - holding)

    @override
    def bars_aim(self, fighter: Fighter, weapon: Weapon) -> bool:
        spare = self._spare(fighter, weapon)
        return spare != NONE and fighter.aim > spare

    @override
    def aim_modifier(self, fight: Fight, attempt: Attempt, roll: Roll) -> None:
        spare = self._spare(attempt.fighter, attempt.weapon)
        if spare != NONE and spare < 2:
            roll.add(spare - 2, "straining at the bow")


class Powers(AimRule):
    id = "aiming.powers"
    summary = "Innate attacks and thrown spells roll to aim as weapons do."
    source = "On Target, p. 28"

    @override
    def prepare(self, fight: Fight) -> None:
        self.aiming.rolls_for_powers = True
