"""Attacks that fill an area or a cone."""

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import POINT, SPECIAL, Maneuver, Option
from rollunder.engine.resolve import attack
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.part import Part
from rollunder.engine.state.spot import Spot
from rollunder.engine.state.weapon import Weapon
from rollunder.packs.core.defense.diving import Overwhelming
from rollunder.packs.core.hitting.arms import special_weapons
from rollunder.packs.core.hitting.strays import meet
from rollunder.packs.core.powers.explosions import AREA_BONUS, scatter


def _is_inside(fight: Fight, user: Fighter, weapon: Weapon, aim: Spot, spot: Spot) -> bool:
    field, reach = fight.field, weapon.farthest
    if weapon.special.area > 0:
        return field.yards_to(spot, aim) < weapon.special.area and field.is_clear(aim, spot)
    yards = field.yards(user, spot) if isinstance(spot, Fighter) else field.yards_to(user, spot)
    return yards <= reach and field.in_cone(user, aim, spot, reach, weapon.special.cone)


def caught(fight: Fight, user: Fighter, weapon: Weapon, aim: Spot) -> list[Fighter]:
    """Return all but the user who are in an attack aimed at a point, at its target's height."""
    radius: i64 = weapon.special.area
    size = float(max(radius, weapon.special.cone))
    found = []
    for victim in fight.fighters:
        level = victim.fighting and victim is not user and abs(victim.z - user.target.z) <= size
        if level and _is_inside(fight, user, weapon, aim, victim):
            found.append(victim)
    return found


class _AtAPoint(Maneuver):
    """It is rolled as an attack on the fighter's target, were that as far off as the point."""

    def __init__(self) -> None:
        super().__init__("attack-a-point", "Attack (at a point)", SPECIAL, POINT)

    @override
    def points(self, fight: Fight, action: Action) -> list[Spot]:
        return [action.target.here()] if action.weapon.wide else []

    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        fighter, weapon, field = action.fighter, action.weapon, fight.field
        if not (weapon.wide and weapon.ranged and weapon.ready) or weapon.bursts:
            return False
        near = 0 < field.yards_to(fighter, action.subject) <= weapon.farthest
        seen = field.is_clear(fighter, action.subject) and field.is_clear(fighter, action.target)
        return near and seen

    @override
    def in_area(self, fight: Fight, action: Action, spot: Spot) -> bool:
        return _is_inside(fight, action.fighter, action.weapon, action.subject, spot)

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        fighter = action.fighter
        fight.field.face(fighter, action.subject)
        strike = Strike(fight, fighter, action.weapon, fighter.target)
        strike.yards = fight.field.yards_to(fighter, action.subject)
        strike.point = action.subject.here()
        attack.resolve(fight, strike)


class AreaAttacks(Overwhelming):
    id = "core.area-attacks"
    summary = (
        "An area (+4 to hit) or a cone strikes all within it. Only a dive out of it avoids it."
    )
    source = "B413-414"
    specials = ("area", "cone")
    phrases = {
        "engulfs": "The {what} catches {actor}.",
        "scatter": "It lands {amount} yd from {other}.",
    }

    @override
    def prepare(self, fight: Fight) -> None:
        weapons = [w for w in special_weapons(fight) if w.special.area + w.special.cone > 0]
        for weapon in weapons:
            for each in (weapon, *weapon.linked):
                each.wide = True
        self.idle = not weapons
        self.pointed = _AtAPoint()

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [self.pointed]

    @override
    def weapon_worth(self, fight: Fight, fighter: Fighter, weapon: Weapon) -> float:
        """Count each other foe whom it would catch, and each friend twice against."""
        factor = 1.0
        for victim in caught(fight, fighter, weapon, fighter.target) if weapon.wide else []:
            if victim is not fighter.target:
                factor += -2.0 if victim.side == fighter.side else 1.0
        return max(0.0, factor)

    @override
    def in_area(
        self, fight: Fight, fighter: Fighter, weapon: Weapon, aim: Spot, spot: Spot
    ) -> bool:
        return weapon.wide and _is_inside(fight, fighter, weapon, aim, spot)

    @override
    def bars_part(self, fight: Fight, strike: Strike, part: Part) -> bool:
        return strike.weapon.wide and part is not strike.target.torso

    @override
    def ranged_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        if strike.weapon.wide and strike.weapon.special.area > 0:
            roll.add(AREA_BONUS, "aimed at an area")

    @override
    def attack_declared(self, fight: Fight, strike: Strike) -> None:
        if strike.weapon.wide:
            strike.at_random = False

    @override
    def attack_rolled(self, fight: Fight, strike: Strike) -> None:
        if strike.maneuver is self.pointed and strike.point is not None:
            strike.hits = 0  # The target is caught, if at all, with the rest.
        elif strike.weapon.wide:
            strike.point = strike.target.here()

    @override
    def yards_to_clear(self, fight: Fight, strike: Strike) -> i64:
        weapon, centre = strike.weapon, strike.point
        if not weapon.wide:
            return 0
        off = 0 if centre is None else fight.field.yards_to(strike.target, centre)
        return max(1, i64(weapon.special.area) - off)

    @override
    def attack_ended(self, fight: Fight, strike: Strike) -> None:
        weapon, user, aim = strike.weapon, strike.attacker, strike.point
        missed = strike.margin < 0
        if not weapon.wide or aim is None or strike.fumbled or (missed and not weapon.ranged):
            return
        if missed:
            aim = scatter(fight, strike, aim, -strike.margin)
        struck = None if missed or strike.maneuver is self.pointed else strike.target
        for victim in caught(fight, user, weapon, aim):
            if victim.fighting and victim is not struck:
                fight.tell("engulfs", victim, what=weapon.item.name)
                other = Strike(fight, user, weapon, victim)
                other.point = aim
                if meet(fight, other):
                    attack.land(fight, other)
