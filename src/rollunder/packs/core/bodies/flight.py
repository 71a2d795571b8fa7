"""Flight: speed, staying out of reach, and falling out of the air."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import (
    ALL_OUT,
    APPROACH,
    ATTACK,
    CHARGE,
    SPECIAL,
    Maneuver,
    Option,
)
from rollunder.engine.field import movement
from rollunder.engine.field.plane import whole
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.rules.rule import TraitRule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import DEAD, FLED, LIMB, STANDING
from rollunder.engine.state.part import Part
from rollunder.engine.state.weapon import Weapon
from rollunder.engine.worth.appraisal import Appraisal
from rollunder.engine.worth.scale import UNWISE
from rollunder.model import scale
from rollunder.model.flying import air_move
from rollunder.packs.core.close_combat.collisions import hit_the_ground

_CEILING: Final = "Flight (Low Ceiling)"
_RESTLESS: Final = ("Flight (Cannot Hover)", "Flight (Gliding)")


def _stature(fighter: Fighter) -> i64:
    return whole(scale.yards_at(fighter.sm))


def _safe_height(fight: Fight, flier: Fighter) -> i64:
    """Return the least height that no foe's melee weapon reaches, or the flier's ceiling."""
    height: i64 = 0
    for foe in fight.foes[flier.side]:
        reach = max([0, *[int(each.farthest) for each in foe.weapons if not each.ranged]])
        height = max(height, _stature(foe) + reach + 1)
    feet: i64 = flier.character.trait(_CEILING)
    return min(height, feet // 3) if feet > 0 else height


def _rise_to(fight: Fight, fighter: Fighter, height: float) -> i64:
    """Fly up or down toward a height, and return the yards of Move that are left."""
    move = movement.move_allowance(fight, fighter)
    change = max(-float(move), min(float(move), height - fighter.z))
    fighter.z += change
    fighter.aloft = whole(fighter.z)
    fight.field.watch(fighter)
    fight.tell("altitude" if fighter.aloft > 0 else "swoop", fighter, fighter.aloft)
    return move - whole(abs(change))


class Flight(TraitRule):
    id = "core.flight"
    summary = (
        "A flier moves at twice Basic Speed and can climb out of reach. It falls if it is knocked "
        "down or out, or loses a wing. One that cannot hover sinks when it stops."
    )
    source = "B56, B398"
    traits = ("Flight", "Air Move", "Flight (Winged)", "Flight (Slow)", _CEILING, *_RESTLESS)
    phrases = {
        "altitude": "{actor} flies to {amount} yd up.",
        "swoop": "{actor} swoops to the ground.",
        "crash": "{actor} falls out of the air, from {amount} yd up.",
    }

    @override
    def prepare(self, fight: Fight) -> None:
        super().prepare(fight)
        self.fliers = [each for each in fight.fighters if self.levels[each.index] > 0]
        self.idle = not self.fliers
        if self.idle:
            return
        self.hovers = [not any(map(each.character.trait, _RESTLESS)) for each in fight.fighters]
        self.glides = fight.trait_levels("Flight (Gliding)")
        self.winged = fight.trait_levels("Flight (Winged)")
        self.ground = vec[i64]([each.move for each in fight.fighters])
        self.air = vec[i64]([air_move(each.character) for each in fight.fighters])
        self.statures = vec[i64]([_stature(each) for each in fight.fighters])
        self.heights = {int(each.index): _safe_height(fight, each) for each in self.fliers}
        for flier in self.fliers:
            flier.flies = True
            flier.move = max(flier.move, self.air[flier.index])

    def stays_up(self, fighter: Fighter) -> bool:
        if not fighter.flies or fighter.state > FLED or fighter.posture != STANDING:
            return False
        if self.winged[fighter.index] == 0 or fighter.crippled == 0:
            return True
        return not any(part.kind == LIMB and fighter.is_crippled(part) for part in fighter.parts)

    def can_climb(self, fight: Fight, fighter: Fighter) -> bool:
        free = self.stays_up(fighter) and fighter.holders == 0 and fighter.holding is None
        return free and movement.move_allowance(fight, fighter) > 0

    def apart(self, fighter: Fighter, weapon: Weapon, target: Fighter) -> bool:
        """Say whether the height of either puts the target beyond a weapon."""
        if fighter.aloft == 0 and target.aloft == 0:
            return False
        lower = fighter if fighter.z < target.z else target
        return abs(fighter.z - target.z) > float(self.statures[lower.index] + weapon.farthest)

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [_Climb(self), _Meet(self)]

    @override
    def fight_started(self, fight: Fight) -> None:
        for flier in self.fliers:
            if self.stays_up(flier):
                flier.aloft = whole(flier.z)
                fight.field.watch(flier)

    @override
    def move_modifier(self, fight: Fight, fighter: Fighter, move: i64) -> i64:
        if fighter.aloft > 0:
            return self.air[fighter.index]
        return self.ground[fighter.index] if fighter.flies and not self.stays_up(fighter) else move

    @override
    def bars_maneuver(self, fight: Fight, action: Action, maneuver: Maneuver) -> bool:
        attacking = maneuver.role in (ATTACK, ALL_OUT, CHARGE)
        return attacking and self.apart(action.fighter, action.weapon, action.target)

    @override
    def bars_part(self, fight: Fight, strike: Strike, part: Part) -> bool:
        return self.apart(strike.attacker, strike.weapon, strike.target)

    def _settle(self, fight: Fight) -> None:
        """Bring down those who can no longer fly, once the blow that did it is over."""
        for flier in self.fliers:
            height = flier.aloft
            if height > 0 and not self.stays_up(flier):
                flier.aloft = 0
                flier.z = 0.0
                fight.tell("crash", flier, height)
                if flier.state != DEAD:
                    hit_the_ground(fight, flier, float(height))
            elif flier.z == 0.0:
                flier.aloft = 0  # Another rule has landed it.

    @override
    def attack_ended(self, fight: Fight, strike: Strike) -> None:
        self._settle(fight)

    @override
    def turn_ended(self, fight: Fight, fighter: Fighter) -> None:
        still = fighter.moved <= 1 and not isinstance(fighter.maneuver, (_Climb, _Meet))
        if (
            still
            and fighter.aloft > 0
            and not self.hovers[fighter.index]
            and self.stays_up(fighter)
        ):
            _rise_to(fight, fighter, 0.0)
        self._settle(fight)

    @override
    def round_ended(self, fight: Fight) -> None:
        self._settle(fight)


class _Climb(Maneuver):
    def __init__(self, rule: Flight) -> None:
        super().__init__("move-fly-out-of-reach", "Move (fly out of reach)", SPECIAL)
        self.rule = rule

    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        fighter = action.fighter
        rule = self.rule
        if rule.glides[fighter.index] > 0:
            return False
        return rule.can_climb(fight, fighter) and fighter.z < float(rule.heights[fighter.index])

    @override
    def suits(self, fighter: Fighter, weapon: Weapon, craft: i64) -> bool:
        return (
            fighter.flies
            and self.rule.hovers[fighter.index]
            and weapon.ranged
            and not (weapon.rationed or weapon.item.thrown)
        )

    @override
    def worth(self, view: Appraisal, action: Action) -> float:
        fighter, weapon, foe = view.fighter, view.weapon, view.foe
        height = self.rule.heights[fighter.index]
        safe = self.rule.statures[foe.index] + foe.weapon.farthest < height <= weapon.farthest
        closing = view.yards <= foe.move + foe.weapon.farthest + 1
        # It can keep shooting from there, with no answer.
        return 1.0 + view.rate if safe and closing and not foe.flies else UNWISE

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        fighter = action.fighter
        _rise_to(fight, fighter, float(self.rule.heights[fighter.index]))


class _Meet(Maneuver):
    def __init__(self, rule: Flight) -> None:
        super().__init__("move-fly-to-the-foe-s-height", "Move (fly to the foe's height)", APPROACH)
        self.rule = rule

    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        fighter = action.fighter
        feet: i64 = fighter.character.trait(_CEILING) if fighter.flies else 0
        open_air = feet == 0 or 3.0 * action.target.z <= float(feet)
        if self.rule.glides[fighter.index] > 0 and action.target.z > fighter.z:
            return False
        return fighter.z != action.target.z and open_air and self.rule.can_climb(fight, fighter)

    @override
    def worth(self, view: Appraisal, action: Action) -> float:
        fighter, weapon = view.fighter, view.weapon
        if fighter.z == view.foe.z or (
            weapon.ranged and not self.rule.apart(fighter, weapon, view.foe)
        ):
            return UNWISE
        return 1.05 * view.haste

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        fighter = action.fighter
        movement.close_in(fight, fighter, _rise_to(fight, fighter, fighter.target.z))
