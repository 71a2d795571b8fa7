"""All-Out Attack and All-Out Defense."""

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import ALL_OUT, DEFEND, Maneuver, Option
from rollunder.engine.field import movement
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.resolve.wound import Wound
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import BEHIND, BLOCK, DODGE, NONE, PARRY
from rollunder.engine.state.weapon import Weapon
from rollunder.engine.worth.appraisal import Appraisal, lunge
from rollunder.engine.worth.scale import TRIFLE, UNWISE
from rollunder.packs.core.maneuvers.attacks import (
    Stepping,
    blows,
    can_attack,
    offer_ground,
    presses_on,
)
from rollunder.packs.core.maneuvers.effort import from_strength, strong_bonus
from rollunder.packs.core.maneuvers.splits import Splits


def half_move(fight: Fight, fighter: Fighter) -> i64:
    return (movement.move_allowance(fight, fighter) + 1) // 2


class AllOut(Maneuver):
    """Half Move forward and an attack, with no defense until the next turn."""

    def __init__(self, key: str, option: str, melee: bool = True, ranged: bool = False) -> None:
        super().__init__(key, f"All-Out Attack ({option})", ALL_OUT)
        self.defends = False
        self.melee = melee
        self.ranged = ranged
        self.splits: Splits | None = None
        """Set by a rule whose attacks may be split."""

    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        if not (self.ranged if action.weapon.ranged else self.melee):
            return False
        return can_attack(fight, action, 0) or can_attack(
            fight, action, lunge(action.fighter, movement.move_allowance(fight, action.fighter))
        )

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        fighter, posture = action.fighter, action.fighter.posture
        if not movement.can_reach(fight, action, 0, 0):
            movement.close_in(
                fight, fighter, lunge(fighter, movement.move_allowance(fight, fighter))
            )
        if presses_on(fight, fighter, posture):
            self.strike(fight, fighter)

    def strike(self, fight: Fight, fighter: Fighter) -> None:
        self.attack(fight, fighter, fighter.attacks)

    def attack(self, fight: Fight, fighter: Fighter, count: i64, bonus: i64 = 0) -> None:
        if self.splits is None:
            blows(fight, fighter, count)
        else:
            self.splits.blows(fight, fighter, count, bonus)

    @override
    def suits(self, fighter: Fighter, weapon: Weapon, craft: i64) -> bool:
        return self.ranged if weapon.ranged else self.melee

    def in_reach(self, view: Appraisal) -> bool:
        return view.short <= 0 or view.short <= lunge(view.fighter, view.move)


class Determined(AllOut):
    @override
    def strike(self, fight: Fight, fighter: Fighter) -> None:
        self.attack(fight, fighter, fighter.attacks, 1 if fighter.weapon.ranged else 4)

    @override
    def modify_attack(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        roll.add(1 if strike.weapon.ranged else 4, self.label)

    @override
    def worth(self, view: Appraisal, action: Action) -> float:
        if not self.in_reach(view):
            return UNWISE
        bonus: i64 = 1 if view.weapon.ranged else 4
        return view.attack(view.blows(view.blow(bonus), view.fighter.attacks - 1, bonus), NONE)


class Double(AllOut):
    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        return not action.weapon.unready and super().allowed(fight, action)

    @override
    def strike(self, fight: Fight, fighter: Fighter) -> None:
        self.attack(fight, fighter, fighter.attacks + 1)

    @override
    def worth(self, view: Appraisal, action: Action) -> float:
        if not self.in_reach(view) or not view.weapon.harms:
            return UNWISE
        return view.attack(view.blows(view.blow(), view.fighter.attacks), NONE)


class Strong(AllOut):
    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        return from_strength(action.weapon) and super().allowed(fight, action)

    @override
    def modify_damage(self, fight: Fight, wound: Wound) -> None:
        wound.add(strong_bonus(wound.dice), self.label)

    @override
    def worth(self, view: Appraisal, action: Action) -> float:
        if not self.in_reach(view) or not view.weapon.harms:
            return UNWISE
        each = view.heavy_blow(strong_bonus(view.weapon.dice))
        return view.attack(view.blows(each, view.fighter.attacks - 1), NONE)


class AllOutAttack(Rule):
    id = "core.all-out-attack"
    summary = (
        "All-Out Attack: half Move and no defense, for +4 (ranged +1), two blows or +2 damage."
    )
    source = "B365, B385; Zombies 3.3"

    @override
    def offer(self, fight: Fight) -> list[Option]:
        options = [
            Determined("all-out-attack-determined", "Determined", ranged=True),
            Double("all-out-attack-double", "Double"),
            Strong("all-out-attack-strong", "Strong"),
        ]
        for option in options:
            option.splits = Splits(fight)
        return [*options]


def covering_up(view: Appraisal, bonus: i64) -> float:
    """Return the worth of a turn spent on a bonus to defend.

    It only puts off the danger, unless that will pass: shock wears off, and an aim is spent.
    A foe whose aim can still improve would only go on aiming.
    """
    if not view.cunning:
        return UNWISE
    fighter, foe = view.fighter, view.foe
    aimed_at = foe.aim >= 3 and foe.target is fighter and fighter.aim == 0 and view.weapon.ready
    if not aimed_at and (fighter.shock == 0 or not (view.manner.guarded or fighter.shock >= 3)):
        return TRIFLE * (10.0 if fighter.shock > 0 else 1.0)  # It beats a hopeless blow in shock.
    return TRIFLE - view.risk(view.yards, bonus)


def _guard_the_back(fight: Fight, fighter: Fighter) -> None:
    """Offer a turn to a foe who is at one's back, to one whose own target is not at hand."""
    field = fight.field
    if field.yards(fighter, fighter.target) <= max(1, fighter.target.weapon.farthest):
        return
    for foe in fight.foes[fighter.side]:
        upon = foe.fighting and foe.target is fighter and foe.attacked and not foe.weapon.ranged
        if upon and field.arc(fighter, foe) == BEHIND:
            if fight.confirm(fighter, "Turn to the foe behind?", True):
                status.set_target(fight, fighter, foe)
            return


class Increased(Stepping):
    def __init__(self, key: str, name: str, kind: i64) -> None:
        super().__init__(key, f"All-Out Defense ({name})", DEFEND)
        self.kind = kind

    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        fighter = action.fighter
        if self.kind == PARRY:
            return len(fighter.guards) > 0
        return (fighter.dodge if self.kind == DODGE else fighter.block) != NONE

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        fighter = action.fighter
        _guard_the_back(fight, fighter)
        if self.kind != DODGE:
            super().perform(fight, action)
            return
        offer_ground(fight, fighter, "Step?", half_move(fight, fighter), True)

    @override
    def modify_defense(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        if strike.defense.kind == self.kind:
            roll.add(2, "All-Out Defense")

    @override
    def worth(self, view: Appraisal, action: Action) -> float:
        fighter = view.fighter
        parries = (
            view.weapon.parry > fighter.dodge + 2
            and view.weapon.ready
            and not view.foe.weapon.ranged
            and not view.fight.is_foiled(fighter, view.weapon, view.foe)
        )
        return covering_up(view, 2) if self.kind == (PARRY if parries else DODGE) else UNWISE


class AllOutDefense(Rule):
    id = "core.all-out-defense"
    summary = (
        "All-Out Defense: +2 to one defense (for Dodge, with half Move), or two different defenses "
        "against one attack."
    )
    source = "B366"

    @override
    def offer(self, fight: Fight) -> list[Option]:
        double = Stepping("all-out-defense-double", "All-Out Defense (Double)", DEFEND)
        double.defends_twice = True
        dodge, parry = (
            Increased("all-out-defense-dodge", "Dodge", DODGE),
            Increased("all-out-defense-parry", "Parry", PARRY),
        )
        return [dodge, parry, Increased("all-out-defense-block", "Block", BLOCK), double]
