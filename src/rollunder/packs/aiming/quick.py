"""Aiming and shooting in one turn: as an attack, with Extra Attack, or with Quick Aim."""

from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import SPECIAL, Maneuver, Option
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import NONE
from rollunder.engine.worth.appraisal import Appraisal
from rollunder.engine.worth.scale import UNWISE
from rollunder.packs.aiming.advice import (
    SAFE,
    UNDER_FIRE,
    can_act,
    can_shoot,
    danger,
    odds,
    shot_level,
)
from rollunder.packs.aiming.attempt import (
    ALL_OUT_AIM,
    COMMITTED_AIM,
    FOCUS_NAMES,
    PLAIN_AIM,
    AimRule,
    Attempt,
    is_gun,
)
from rollunder.packs.aiming.focus import aims_or_attacks
from rollunder.packs.aiming.roll import AimingRoll
from rollunder.packs.core.maneuvers.all_out import AllOut
from rollunder.packs.core.maneuvers.attacks import blow

EACH: Final = -6
"""The cost of each Quick Aim, and of each attack after the first."""


def technique_levels(fight: Fight, name: str) -> list[i64]:
    return [each.character.skill(name) for each in fight.fighters]


def bought_off(technique: i64, fighter: Fighter) -> i64:
    """Return what a technique that defaults to the weapon's skill at -6 has made up."""
    return max(0, min(-EACH, technique - fighter.weapon.level - EACH))


class _AimAndShoot(AllOut):
    def __init__(self, aiming: AimingRoll) -> None:
        super().__init__("all-out-attack-aim-and-shoot", "Aim and Shoot", melee=False, ranged=True)
        self.role = SPECIAL
        self.aiming = aiming

    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        return self.aiming.may_aim(action.fighter, action.weapon) and super().allowed(fight, action)

    @override
    def strike(self, fight: Fight, fighter: Fighter) -> None:
        if not can_act(fight, fighter):
            return
        attempt = Attempt(fighter, fighter.target, PLAIN_AIM)
        self.aiming.choose_part(fight, attempt)
        if self.aiming.take(fight, attempt) < 0:
            fair = shot_level(fight, fighter, fighter.target.torso) >= 6
            if not can_act(fight, fighter) or not fight.confirm(fighter, "Shoot anyway?", fair):
                return
        blow(fight, fighter, fighter.weapon)

    @override
    def worth(self, view: Appraisal, action: Action) -> float:
        fight, fighter, aiming = view.fight, view.fighter, self.aiming
        if fighter.aim > 0 or view.short > 0 or not view.weapon.ready or not view.cunning:
            return UNWISE
        aimed = view.blow(aiming.usual_bonus(fighter))
        if view.attack(aimed, NONE) <= view.to_beat:
            return UNWISE
        success = odds(aiming.aim_roll(fight, Attempt(fighter, view.foe, PLAIN_AIM)).level)
        gain = success * aimed + (1.0 - success) * view.blow()
        return view.attack(gain, NONE)


class AimAsAttack(AimRule):
    id = "aiming.aim-as-attack"
    summary = "An All-Out Attack (Double) may be a plain aim and then a shot."
    source = "On Target, p. 27"

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [_AimAndShoot(self.aiming)]


class _FreeAim(AimRule):
    """An aim that is taken before the maneuver. The limits of both hold."""

    def may_aim_now(self, fight: Fight, fighter: Fighter) -> bool:
        aiming = self.aiming
        return (
            fighter.marks[aiming.focus] == 0
            and can_shoot(fight, fighter)
            and aiming.may_aim(fighter, fighter.weapon)
        )

    def fitting_focus(self, fight: Fight, fighter: Fighter) -> i64:
        """Return the deepest aim in force that is safe now."""
        threat = danger(fight, fighter)
        most: i64 = (
            ALL_OUT_AIM if threat == SAFE else PLAIN_AIM if threat == UNDER_FIRE else COMMITTED_AIM
        )
        best: i64 = PLAIN_AIM
        for focus in self.aiming.focuses:
            if best < focus <= most:
                best = focus
        return best

    def choose_focus(self, fight: Fight, fighter: Fighter, question: str, advised: i64) -> i64:
        """Ask which aim to take, if any, and return it or 0."""
        focuses = self.aiming.focuses
        labels = [FOCUS_NAMES[0]] + [FOCUS_NAMES[focus] for focus in focuses]
        index = fight.pick(fighter, question, labels, labels.index(FOCUS_NAMES[advised]))
        return 0 if index == 0 else focuses[index - 1]

    @override
    def bars_maneuver(self, fight: Fight, action: Action, maneuver: Maneuver) -> bool:
        aimed = action.fighter.marks[self.aiming.focus] > 0
        return aimed and action.weapon.ready and not aims_or_attacks(maneuver)


class ExtraAttack(_FreeAim):
    id = "aiming.extra-attack"
    summary = "With Extra Attack, any aim and any shot fit in one turn, under the limits of both."
    source = "On Target, p. 27"

    @override
    def prepare(self, fight: Fight) -> None:
        self.levels = fight.trait_levels("Extra Attack")
        self.idle = self.aiming.idle or not any(self.levels)

    @override
    def weapon_chosen(self, fight: Fight, fighter: Fighter) -> None:
        if self.levels[fighter.index] > 0 and self.may_aim_now(fight, fighter):
            advised = self.fitting_focus(fight, fighter)
            if shot_level(fight, fighter, fighter.target.torso) + self.aiming.acc(fighter) < 5:
                advised = 0  # It should walk closer, which an aim would forbid.
            focus = self.choose_focus(fight, fighter, "Aim with the extra attack?", advised)
            if focus > 0:
                attempt = Attempt(fighter, fighter.target, focus)
                self.aiming.choose_part(fight, attempt)
                self.aiming.take(fight, attempt)


class QuickAim(_FreeAim):
    id = "aiming.quick-aim"
    summary = "Aim a gun as a free action at -6 and Bulk; failure is -6 and the margin to shoot."
    source = "On Target, pp. 27-28"
    reads_skills = ("Quick Aim",)

    @override
    def prepare(self, fight: Fight) -> None:
        super().prepare(fight)
        self.technique = technique_levels(fight, "Quick Aim")
        self.gunslingers = fight.trait_levels("Gunslinger")
        self.botched = fight.claim_mark(name="botched")

    def _eased(self, fighter: Fighter, penalty: i64) -> i64:
        return -(-penalty // 2) if self.gunslingers[fighter.index] > 0 else penalty

    def _haste(self, fighter: Fighter, count: i64) -> i64:
        return EACH * count + bought_off(self.technique[fighter.index], fighter)

    def attempt(self, fighter: Fighter, focus: i64, count: i64) -> Attempt:
        """Return one of `count` Quick Aims in a turn."""
        attempt = Attempt(fighter, fighter.target, focus)
        attempt.terms.append((self._haste(fighter, count), "Quick Aim"))
        attempt.terms.append((self._eased(fighter, fighter.weapon.bulk), "Bulk"))
        return attempt

    def _advice(self, fight: Fight, fighter: Fighter) -> i64:
        if fighter.weapon.level + self._haste(fighter, 1) < 9:
            return 0
        focus = self.fitting_focus(fight, fighter)
        success = odds(self.aiming.aim_roll(fight, self.attempt(fighter, focus, 1)).level)
        # Skill beyond 11 goes into a better location, so a bonus is still worth having.
        level = min(11, shot_level(fight, fighter, fighter.target.torso))
        aimed = success * odds(level + self.aiming.usual_bonus(fighter))
        return focus if success > 0.6 and aimed > max(0.2, odds(level)) else 0

    @override
    def weapon_chosen(self, fight: Fight, fighter: Fighter) -> None:
        aiming = self.aiming
        if (
            not is_gun(fighter.weapon)
            or aiming.on_target(fighter)
            or not self.may_aim_now(fight, fighter)
        ):
            return
        focus = self.choose_focus(fight, fighter, "Quick Aim?", self._advice(fight, fighter))
        if focus > 0:
            attempt = self.attempt(fighter, focus, 1)
            aiming.choose_part(fight, attempt)
            margin = aiming.take(fight, attempt)
            if margin < 0:
                fighter.marks[self.botched] = self._eased(fighter, margin - 6)

    @override
    def ranged_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        roll.add(strike.attacker.marks[self.botched], "failed Quick Aim")

    @override
    def turn_ended(self, fight: Fight, fighter: Fighter) -> None:
        fighter.marks[self.botched] = 0
