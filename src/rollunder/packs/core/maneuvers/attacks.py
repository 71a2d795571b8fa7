"""The Attack maneuver, its blows and its step."""

from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions import legality
from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import ATTACK, Maneuver, Option
from rollunder.engine.field import movement
from rollunder.engine.resolve import attack
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import KNEELING, LYING, STANDING
from rollunder.engine.state.weapon import Weapon
from rollunder.engine.worth.appraisal import Appraisal
from rollunder.engine.worth.scale import UNWISE
from rollunder.model.figures import BEAST_IQ

_STEPS: Final = ["Stay", "Step closer", "Step back"]


def masteries(fight: Fight) -> list[list[bool]]:
    """Say, by profile and weapon, whether a fighter is a master. The last is for no weapon."""
    table = []
    for fighter in fight.profiles:
        sheet = fighter.character
        trained = sheet.trait("Trained by a Master") > 0
        table.append([trained or sheet.masters(each) for each in sheet.attacks] + [trained])
    return table


def can_attack(fight: Fight, action: Action, forward: i64) -> bool:
    """Say whether an action's weapon is ready, and reaches after moving at most this far."""
    back = min(forward, 1)
    return action.weapon.ready and movement.can_reach(fight, action, forward, back)


def can_step_and_attack(fight: Fight, action: Action) -> bool:
    if can_attack(fight, action, 0):
        return True
    return can_attack(fight, action, movement.step_allowance(fight, action.fighter))


def step_in(fight: Fight, fighter: Fighter) -> None:
    """Spend the step of a maneuver: into reach, or up from a knee, or back from a foe's hands."""
    yards = fight.field.yards(fighter, fighter.target)
    if not fighter.weapon.reaches(yards) or not fight.field.is_clear(fighter, fighter.target):
        movement.close_in(fight, fighter, movement.step_allowance(fight, fighter))
    elif fighter.posture == KNEELING:
        rise = not fighter.weapon.ranged
        if not fighter.lame and fighter.holders == 0 and fight.confirm(fighter, "Stand up?", rise):
            status.set_posture(fight, fighter, STANDING)
    elif fighter.weapon.ranged and yards <= 1 and fighter.holding is None:
        step = movement.step_allowance(fight, fighter)
        if step > 0 and fight.confirm(fighter, "Step back first?", yards == 0):
            movement.back_off(fight, fighter, step)


def _keeps_clear(fight: Fight, fighter: Fighter) -> bool:
    """Say whether a step back would cost the foe its next blow, and the fighter nothing."""
    foe, weapon = fighter.target, fighter.weapon
    if foe.weapon.ranged or not foe.fighting or foe.stunned or foe.target is not fighter:
        return False
    if fighter.iq <= BEAST_IQ + 1 or fighter.z != 0.0 or fighter.frenzied:
        return False
    if fight.keeps_place(fighter):
        return False
    yards = fight.field.yards(fighter, foe)
    if weapon.ranged:
        return yards <= 2 * foe.move and yards < weapon.farthest
    return foe.weapon.farthest < yards <= weapon.farthest


def offer_ground(
    fight: Fight, fighter: Fighter, question: str, yards: i64, fewer: bool = False
) -> None:
    """Offer some yards of movement toward the target or away from it, or `fewer` if it likes."""
    if yards > 0 and fight.field.knows(fighter, fighter.target):
        way = fight.pick(fighter, question, _STEPS, 2 if _keeps_clear(fight, fighter) else 0)
        if way != 0 and fewer and yards > 1:
            yards = 1 + fight.pick(fighter, "How far?", [f"{n + 1} yd" for n in range(yards)], 0)
        if way == 1:
            movement.take_distance(fight, fighter, 0, 0, yards)
        elif way == 2:
            movement.back_off(fight, fighter, yards)


def spare_step(fight: Fight, fighter: Fighter) -> None:
    """Offer the step of a maneuver that has no need of it, such as Aim or Ready."""
    offer_ground(fight, fighter, "Step?", movement.step_allowance(fight, fighter))


def step_out(fight: Fight, fighter: Fighter, posture: i64) -> None:
    """Offer the step of an attack after the blow, to one who began in a posture and kept it."""
    unspent = fighter.moved == 0 and fighter.posture == posture and fighter.holding is None
    if unspent and fighter.fighting and not fighter.stunned and fight.sides_left > 1:
        offer_ground(fight, fighter, "Step afterward?", movement.step_allowance(fight, fighter))


class Stepping(Maneuver):
    """A maneuver whose only deed on its own turn is a step."""

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        spare_step(fight, action.fighter)


def blow(
    fight: Fight,
    fighter: Fighter,
    weapon: Weapon,
    to_hit: i64 = 0,
    reason: str = "",
    to_defense: i64 = 0,
) -> bool:
    """Make one attack if the fighter still can, and say whether it may go on to another."""
    if not fighter.fighting or fighter.stunned or not weapon.ready or fight.sides_left <= 1:
        return False
    if weapon.rationed and not legality.may_use(fight, fighter, weapon):
        return False
    if not fighter.target.fighting:
        status.set_target(fight, fighter, fighter.tactic.target(fight, fighter))
    strike = Strike(fight, fighter, weapon, fighter.target)
    # A foe who gave ground to an earlier blow of this turn is still in reach of the rest.
    pressed = fighter.attacked and fighter.target.retreated_from == fighter.index
    if not pressed and not weapon.reaches(strike.yards):
        if not fighter.attacked:
            fight.tell("falls-short", fighter, other=strike.target)
        return False
    if not fight.field.is_clear(fighter, strike.target):
        return False
    strike.to_hit = to_hit
    strike.to_defense = to_defense
    strike.reason = reason
    attack.make(fight, strike)
    return not strike.fumbled


def presses_on(fight: Fight, fighter: Fighter, posture: i64) -> bool:
    """Say whether one who began an attack in a posture goes on with it. A bot who fell does not."""
    if fighter.posture != LYING or posture == LYING or fighter.stunned or not fighter.fighting:
        return True
    return fight.confirm(fighter, "Attack from the ground?", False)


def blows(fight: Fight, fighter: Fighter, count: i64) -> None:
    """Attack up to `count` times with the chosen weapon. A ranged weapon attacks once."""
    weapon, posture = fighter.weapon, fighter.posture
    for _blow in range(count):
        if not presses_on(fight, fighter, posture):
            return
        posture = fighter.posture
        if (
            not blow(fight, fighter, weapon)
            or weapon.ranged
            or (fighter.holding is not None and not weapon.harms)
        ):
            return


def _can_step_clear(view: Appraisal) -> bool:
    """Say whether `step_in` would take a shooter out of close combat."""
    return view.fighter.posture != KNEELING and view.fighter.holding is None and view.move > 0


class _Attack(Maneuver):
    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        return can_step_and_attack(fight, action)

    @override
    def worth(self, view: Appraisal, action: Action) -> float:
        if not view.in_step:
            return UNWISE
        fighter = view.fighter
        if view.weapon.ranged and view.yards == 0 and _can_step_clear(view):
            return view.attack(view.blow(-view.weapon.bulk))
        return view.attack(view.blows(view.blow(), fighter.attacks - 1))

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        fighter = action.fighter
        posture = fighter.posture
        step_in(fight, fighter)
        if presses_on(fight, fighter, posture):
            blows(fight, fighter, fighter.attacks)
        step_out(fight, fighter, posture)


class AttackManeuver(Rule):
    id = "core.attack"
    summary = "Attack: one attack, and a step before or after it."
    source = "B365"

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [_Attack("attack", "Attack", ATTACK)]


class ExtraAttack(Rule):
    id = "core.extra-attack"
    summary = "Each level of Extra Attack adds a melee attack to any attack maneuver."
    source = "B53"
    traits = ("Extra Attack",)

    @override
    def prepare(self, fight: Fight) -> None:
        for fighter in fight.fighters:
            fighter.attacks += max(0, fighter.character.trait("Extra Attack"))
