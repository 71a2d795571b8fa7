"""Taking a weapon from a foe by hand."""

from typing_extensions import override

from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import TAKEDOWN, Option
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import ARM, HAND
from rollunder.engine.state.part import Part
from rollunder.engine.state.weapon import Weapon
from rollunder.engine.worth.appraisal import Appraisal
from rollunder.engine.worth.scale import (
    CALLED_SKILL,
    UNWISE,
    to_land,
)
from rollunder.packs.core.close_combat.grapple import (
    WEAPON_GRAB,
    FollowUp,
    HoldStyle,
    free_hands,
    grapple_of,
    release,
    seize,
)
from rollunder.packs.core.close_combat.wrestling import (
    FOR_KEEPING_A_WEAPON,
    FOR_WRESTING,
    odds_in_a_struggle,
    strength_roll,
    struggle,
)
from rollunder.packs.core.hitting.arms import anyone_is_armed
from rollunder.packs.core.hitting.breaking import disarmed_worth, wielded
from rollunder.packs.core.hitting.disarming import retention


def _bears_the_weapon(fighter: Fighter, part: Part) -> bool:
    held = fighter.held
    if held is None or part.kind not in (ARM, HAND):
        return False
    return held.hands == 2 or not part.location.side or part.left != fighter.main_hand


def _weapon_hand(fighter: Fighter) -> Part | None:
    found: Part | None = None
    for part in fighter.parts:
        if _bears_the_weapon(fighter, part) and (found is None or found.kind == ARM):
            found = part
    return found


class _Grab(HoldStyle):
    def __init__(self) -> None:
        super().__init__("Grab Weapon", -4, key="grab-weapon")

    @override
    def allowed(self, fight: Fight, strike: Strike) -> bool:
        weapon, target = strike.weapon, strike.target
        if not weapon.grapple or weapon.index < 0 or strike.part is not target.torso:
            return False
        return free_hands(strike.attacker) > 0 and _weapon_hand(target) is not None

    @override
    def take(self, fight: Fight, strike: Strike) -> None:
        holder, target = strike.attacker, strike.target
        seize(fight, holder, target, max(1, free_hands(holder)), _weapon_hand(target))
        if holder.holding is target and target.held is not None:
            holder.marks[grapple_of(fight).hold] = WEAPON_GRAB
            fight.tell("grabs-weapon", holder, what=target.held.name, other=target)

    @override
    def suits(self, fighter: Fighter, weapon: Weapon, foe: Fighter) -> bool:
        return weapon.grapple and any(not item.attached for item in foe.items)

    @override
    def worth(self, view: Appraisal, strike: Strike) -> float:
        """It is for a knife, which a hold on the body would leave free to stab."""
        blade = strike.target.weapon
        if not view.cunning or blade.hands != 1 or blade.nearest > 0:
            return UNWISE
        level = view.level + self.to_hit
        if blade.ranged or level < CALLED_SKILL:
            return UNWISE
        return to_land(level, level, view.guard) * (
            view.prospect.openings[0].worth + disarmed_worth(view)
        )


class _Wrest(FollowUp):
    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        fighter, victim = action.fighter, action.target
        if not super().allowed(fight, action):
            return False
        return _bears_the_weapon(victim, grapple_of(fight).part_held(fighter, victim))

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        fighter = action.fighter
        victim = fighter.target
        weapon = wielded(victim)
        if weapon is None:
            return
        other = strength_roll(fight, victim, FOR_KEEPING_A_WEAPON)
        other.add(retention(victim.character, weapon.attack), "Retain Weapon")
        lead = struggle(fight, strength_roll(fight, fighter, FOR_WRESTING), other)
        if lead > 0:
            status.drop(fight, victim, weapon.item)
        else:
            fight.tell("keeps-weapon", victim, what=weapon.item.name)
        if lead < 0 or (lead > 0 and fighter.marks[grapple_of(fight).hold] == WEAPON_GRAB):
            release(fight, fighter)

    @override
    def worth(self, view: Appraisal, action: Action) -> float:
        fight, fighter, foe = view.fight, view.fighter, view.foe
        if fighter.holding is not foe or foe.held is None or not view.cunning:
            return UNWISE
        own = strength_roll(fight, fighter, FOR_WRESTING)
        other = strength_roll(fight, foe, FOR_KEEPING_A_WEAPON)
        return (
            odds_in_a_struggle(own, other) - 0.5 * odds_in_a_struggle(other, own)
        ) * disarmed_worth(view)


class GrabbingWeapons(Rule):
    id = "core.grabbing"
    summary = (
        "Grab a weapon at -4, or grapple the arm that has it; then wrest it away by a Regular "
        "Contest of ST, or lose the grip."
    )
    source = "B370"
    needs = ("core.grapple",)
    phrases = {
        "grabs-weapon": "That ties up {other}'s {what}.",
        "keeps-weapon": "{actor} keeps hold of the {what}.",
    }

    @override
    def prepare(self, fight: Fight) -> None:
        self.idle = not anyone_is_armed(fight)

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [_Grab(), _Wrest("wrest-weapon", "Wrest Weapon", TAKEDOWN)]
