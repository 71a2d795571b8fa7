"""Several ranged attacks in one second."""

from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions import legality
from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import ATTACK, Maneuver, Option
from rollunder.engine.resolve import attack
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.weapon import Weapon
from rollunder.engine.worth.appraisal import Appraisal
from rollunder.engine.worth.scale import CUNNING, UNWISE
from rollunder.packs.aiming.advice import (
    can_act,
    can_fire,
    nearest_other,
)
from rollunder.packs.aiming.attempt import (
    PLAIN_AIM,
    is_gun,
)
from rollunder.packs.aiming.quick import EACH, QuickAim, bought_off, technique_levels
from rollunder.packs.core.maneuvers.attacks import step_in

_COUNTS: Final = ["2", "3", "4", "5"]


class _RapidShots(Maneuver):
    def __init__(self, fight: Fight) -> None:
        super().__init__("ranged-rapid-strike", "Ranged Rapid Strike", ATTACK)
        self.technique = technique_levels(fight, "Quick Shot")
        self.quick = fight.find(QuickAim)

    def _penalty(self, fighter: Fighter, count: i64) -> i64:
        return EACH * (count - 1) + bought_off(self.technique[fighter.index], fighter)

    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        return can_fire(fight, action) and action.weapon.most_shots >= 2

    @override
    def suits(self, fighter: Fighter, weapon: Weapon, craft: i64) -> bool:
        return craft == CUNNING and weapon.ranged and weapon.level >= 12

    @override
    def worth(self, view: Appraisal, action: Action) -> float:
        fighter = view.fighter
        if fighter.aim > 0 or view.short > 0 or view.fight.standing[view.foe.side] < 2:
            return UNWISE
        # The shots are shared between the two, so each is a shorter burst.
        return view.attack(2.0 * view.blow(self._penalty(fighter, 2) - 1))

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        fighter = action.fighter
        step_in(fight, fighter)
        left = fighter.weapon.most_shots
        if left < 2 or not can_act(fight, fighter):
            return
        count = 2 + fight.pick(fighter, "How many attacks?", _COUNTS[: left - 1], 0)
        quick = self.quick
        if quick is not None and not (
            is_gun(fighter.weapon)
            and quick.may_aim_now(fight, fighter)
            and fight.confirm(fighter, "Quick Aim each attack?", False)
        ):
            quick = None
        for index in range(count):
            if index > 0 or not fighter.target.fighting:
                _next_target(fight, fighter)
            if quick is None or _quick_aim(fight, quick, fighter, count):
                strike = Strike(fight, fighter, fighter.weapon, fighter.target)
                strike.to_hit = self._penalty(fighter, count)
                strike.reason = self.label
                left -= _fire(fight, strike, left - (count - 1 - index))
                if strike.fumbled:
                    return
            if not can_act(fight, fighter):
                return


def _next_target(fight: Fight, fighter: Fighter) -> None:
    foes = fight.field.in_sight(fighter, fight.foes[fighter.side])
    if not foes:
        return
    index = fight.pick(
        fighter, "Next target?", [f.name for f in foes], nearest_other(fight, fighter, foes)
    )
    status.set_target(fight, fighter, foes[index])


def _quick_aim(fight: Fight, quick: QuickAim, fighter: Fighter, count: i64) -> bool:
    attempt = quick.attempt(fighter, PLAIN_AIM, count)
    quick.aiming.choose_part(fight, attempt)
    return quick.aiming.take(fight, attempt) >= 0


def _fire(fight: Fight, strike: Strike, most: i64) -> i64:
    """Make an attack of at most so many shots, and return how many it took."""
    part = legality.first_open_part(fight, strike)
    if part is None or not strike.weapon.reaches(fight.field.yards(strike.attacker, strike.target)):
        return 0
    strike.part = part
    strike.attacker.tactic.declare(fight, strike)
    strike.shots = min(strike.shots, most)
    attack.resolve(fight, strike)
    return strike.shots


class RangedRapidStrike(Rule):
    id = "aiming.rapid-strike"
    reads_skills = ("Quick Shot",)
    summary = "Split a gun's shots among targets or locations, at -6 to all for each extra one."
    source = "On Target, p. 28"

    @override
    def offer(self, fight: Fight) -> list[Option]:
        able = any(weapon.rof > 1 for each in fight.profiles for weapon in each.weapons)
        return [_RapidShots(fight)] if able else []
