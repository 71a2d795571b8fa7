"""Feints."""

from librt.vecs import vec
from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import SPECIAL, Maneuver, Option
from rollunder.engine.resolve import purposes
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import DX, NONE
from rollunder.engine.state.weapon import Weapon
from rollunder.engine.worth.appraisal import Appraisal
from rollunder.engine.worth.scale import CUNNING, LATER, UNWISE, margin_won
from rollunder.packs.core.defense.defenses import shield_is_up
from rollunder.packs.core.maneuvers.aim import Evaluate
from rollunder.packs.core.maneuvers.all_out import AllOut
from rollunder.packs.core.maneuvers.attacks import can_step_and_attack, step_in
from rollunder.packs.core.maneuvers.splits import Splits


def _best_melee_skill(fighter: Fighter, shield: i64) -> tuple[i64, str]:
    """Return the best of DX, a skill with a shield that is in use, and ready melee weapons."""
    best, name = fighter.dx, "DX"
    if shield > best and fighter.block != NONE and shield_is_up(fighter):
        best, name = shield, "Shield"
    for weapon in fighter.weapons:
        if not weapon.ranged and weapon.level > best and weapon.ready:
            best, name = weapon.level, weapon.skill
    return best, name


class Feint(Rule):
    id = "core.feint"
    summary = "Feint: win a Quick Contest of skill to lower the foe's defense on your next turn."
    source = "B365; Zombies 6.1.1"
    phrases = {
        "feint": "{other} falls for it, and will defend at -{amount}.",
        "feint-fails": "{other} is not fooled.",
    }

    @override
    def prepare(self, fight: Fight) -> None:
        self.penalty = fight.claim_mark(name="penalty")
        self.due = fight.claim_mark(name="due")
        """The last second in which the feint can be used; 0 if there is none."""
        self.evaluate = fight.find(Evaluate)
        self.shields = vec[i64](
            [each.character.skill("Shield", "Cloak") for each in fight.profiles]
        )

    @override
    def offer(self, fight: Fight) -> list[Option]:
        all_out = _FeintAndStrike(self)
        all_out.splits = Splits(fight)
        return [_Feint(self), all_out]

    def pending(self, fight: Fight, fighter: Fighter) -> bool:
        due = fighter.marks[self.due]
        return due > 0 and due >= fight.second

    def feint(self, fight: Fight, fighter: Fighter) -> None:
        """Feint at the fighter's target."""
        fighter.marks[self.due] = fight.second + 1
        self.roll_feint(fight, fighter)

    def feint_roll(self, fight: Fight, fighter: Fighter) -> Roll:
        roll = fight.skill_check(
            fighter, purposes.FEINT, DX, fighter.weapon.level, fighter.weapon.skill
        )
        if self.evaluate is not None:
            roll.add(fighter.marks[self.evaluate.bonus], "Evaluate")
        return roll

    def resist_roll(self, fight: Fight, foe: Fighter) -> Roll:
        level, skill = _best_melee_skill(foe, self.shields[foe.profile])
        return fight.skill_check(foe, purposes.SEEING_THROUGH_A_FEINT, DX, level, skill)

    def likely_penalty(self, view: Appraisal) -> i64:
        """Return what a feint would take from the foe's defense; 0 if it is not worth weighing."""
        fight, fighter, weapon = view.fight, view.fighter, view.weapon
        if view.prospect.guard < 9:
            return 0
        foe = view.foe
        if weapon.level <= max(foe.dx, 0 if foe.weapon.ranged else foe.weapon.level):
            return 0
        if self.pending(fight, fighter) or view.guard < 9:
            return 0
        own, other = self.feint_roll(fight, fighter), self.resist_roll(fight, view.foe)
        return i64(margin_won(own.level, other.level))

    def worth(self, view: Appraisal) -> float:
        """Return what a feint now adds to the next turn's blow."""
        penalty = self.likely_penalty(view)
        if penalty == 0:
            return UNWISE
        shock = view.fighter.shock
        return LATER * (view.blow(shock, -penalty) - view.blow(shock))

    def roll_feint(self, fight: Fight, fighter: Fighter) -> None:
        foe = fighter.target
        own = fight.throw(self.feint_roll(fight, fighter))
        other = fight.throw(self.resist_roll(fight, foe))
        lead = own.margin - (other.margin if other.succeeded else 0)
        penalty = lead if own.succeeded and lead > 0 else 0
        fighter.marks[self.penalty] = penalty
        fight.tell("feint" if penalty > 0 else "feint-fails", fighter, penalty, other=foe)

    @override
    def defense_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        if not strike.weapon.ranged and self.pending(fight, strike.attacker):
            roll.add(-strike.attacker.marks[self.penalty], "feint")

    @override
    def target_changed(self, fight: Fight, fighter: Fighter) -> None:
        fighter.marks[self.due] = 0

    @override
    def turn_ended(self, fight: Fight, fighter: Fighter) -> None:
        """It has counted against every blow of the turn."""
        if fighter.attacked:
            fighter.marks[self.due] = 0


def _would_feint(weapon: Weapon, craft: i64) -> bool:
    return craft == CUNNING and weapon.harms and not weapon.ranged


class _Feint(Maneuver):
    def __init__(self, rule: Feint) -> None:
        super().__init__("feint", "Feint", SPECIAL)
        self.rule = rule

    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        return not action.weapon.ranged and can_step_and_attack(fight, action)

    @override
    def suits(self, fighter: Fighter, weapon: Weapon, craft: i64) -> bool:
        return _would_feint(weapon, craft)

    @override
    def worth(self, view: Appraisal, action: Action) -> float:
        overhead = view.foe.aloft > view.fighter.aloft
        return self.rule.worth(view) if view.in_step and not overhead else UNWISE

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        fighter = action.fighter
        step_in(fight, fighter)
        if fighter.fighting and not fighter.stunned:
            self.rule.feint(fight, fighter)


class _FeintAndStrike(AllOut):
    def __init__(self, rule: Feint) -> None:
        super().__init__("all-out-attack-feint", "Feint")
        self.rule = rule

    @override
    def strike(self, fight: Fight, fighter: Fighter) -> None:
        if fighter.fighting and not fighter.stunned:
            self.rule.feint(fight, fighter)
            self.attack(fight, fighter, fighter.attacks)

    @override
    def suits(self, fighter: Fighter, weapon: Weapon, craft: i64) -> bool:
        return _would_feint(weapon, craft)

    @override
    def worth(self, view: Appraisal, action: Action) -> float:
        penalty = self.rule.likely_penalty(view) if self.in_reach(view) else 0
        if penalty == 0:
            return UNWISE
        return view.attack(view.blows(view.blow(0, -penalty), view.fighter.attacks - 1), NONE)
