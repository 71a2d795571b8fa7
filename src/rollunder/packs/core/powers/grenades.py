"""Arming a grenade, and the seconds until it goes off."""

from typing import Final, final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import OTHER, READY, Maneuver, Option
from rollunder.engine.field import movement
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import (
    DROPPED,
    FLED,
    IN_HAND,
    STOWED,
    UNLIMITED,
)
from rollunder.engine.state.marks import LENGTH
from rollunder.engine.state.spot import Spot
from rollunder.engine.state.weapon import Item, Weapon
from rollunder.engine.worth.appraisal import Appraisal
from rollunder.engine.worth.scale import UNWISE
from rollunder.packs.core.maneuvers.attacks import spare_step
from rollunder.packs.core.powers.explosions import Explosions, blast_radius, danger, scatter

_FUSES: Final = (2, 3, 4, 5)
_MOST_LIVE: Final = 3
"""More than one thrower can have on the ground at once."""


def _fuse(weapon: Weapon) -> i64:
    """Return the seconds of a grenade's fuse; 0 if it goes off on impact."""
    return max([seconds for seconds in _FUSES if weapon.tagged(f"fuse-{seconds}")], default=0)


def _grenades(fight: Fight) -> dict[Item, Weapon]:
    return {
        weapon.item: weapon
        for fighter in fight.fighters
        for weapon in fighter.weapons
        if weapon.bursts and weapon.ranged and weapon.item.thrown and weapon.item.capacity == 1
        if _fuse(weapon) > 0 or "grenade" in weapon.item.name.lower()
    }


class _Arm(Maneuver):
    def __init__(self, grenades: dict[Item, Weapon]) -> None:
        super().__init__("arm-the-grenade", "Ready (arm the grenade)", READY)
        self.grenades = grenades

    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        item = action.weapon.item
        return item.place == IN_HAND and item.loaded == 0 < item.spare and item in self.grenades

    @override
    def worth(self, view: Appraisal, action: Action) -> float:
        return 1.1 * view.rate if view.weapon.bursts and view.weapon.empty else UNWISE

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        item = action.weapon.item
        item.loaded = 1
        item.spare -= 1
        fight.tell("armed", action.fighter, what=item.name)
        spare_step(fight, action.fighter)


class Arming(Rule):
    id = "core.arming-grenades"
    summary = "A grenade in hand takes a further Ready to arm."
    source = "B410"
    needs = ("core.ready",)
    phrases = {"armed": "{actor} arms the {what}."}

    @override
    def prepare(self, fight: Fight) -> None:
        self.arm = _Arm(_grenades(fight))
        self.idle = not self.arm.grenades
        for weapon in self.arm.grenades.values():
            weapon.lag += 1.0

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [self.arm]

    def _make_safe(self, item: Item) -> None:
        """Count a grenade among the spares, as a round that is yet to be loaded."""
        if item in self.arm.grenades:
            item.spare += item.loaded
            item.loaded = 0

    @override
    def entered(self, fight: Fight, fighter: Fighter) -> None:
        for item in fighter.items:
            self._make_safe(item)

    @override
    def attack_ended(self, fight: Fight, strike: Strike) -> None:
        if strike.weapon.item.place == STOWED:
            self._make_safe(strike.weapon.item)

    @override
    def bars_maneuver(self, fight: Fight, action: Action, maneuver: Maneuver) -> bool:
        other = maneuver.role == READY and maneuver is not self.arm
        return other and self.arm.allowed(fight, action)


@final
class _Live:
    """The marks in which a thrower keeps one grenade that has landed."""

    def __init__(self, fight: Fight, number: int) -> None:
        self.due = fight.claim_mark(name=f"grenade {number} due")
        """The second at whose end it goes off, or 0."""
        self.weapon = fight.claim_mark(name=f"grenade {number} weapon")
        self.across = fight.claim_mark(name=f"grenade {number} across", kind=LENGTH)
        self.down = fight.claim_mark(name=f"grenade {number} down", kind=LENGTH)

    def place(self, fight: Fight, thrower: Fighter) -> Spot:
        return fight.field.marked_spot(thrower, self.across, self.down)

    def lay(self, fight: Fight, thrower: Fighter, weapon: Weapon, where: Spot, due: i64) -> None:
        thrower.marks[self.due] = due
        thrower.marks[self.weapon] = weapon.index
        fight.field.mark_spot(thrower, self.across, self.down, where)
        fight.tell("live", thrower, due, weapon.item.name)


class _RunFrom(Maneuver):
    def __init__(self, rule: "Fuses") -> None:
        super().__init__("run-from-the-grenade", "Move (from the grenade)", OTHER)
        self.rule = rule

    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        fighter = action.fighter
        near = self.rule.nearest(fight, fighter) is not None
        return near and movement.move_allowance(fight, fighter) > 0

    @override
    def worth(self, view: Appraisal, action: Action) -> float:
        fight, fighter = view.fight, view.fighter
        found = self.rule.nearest(fight, fighter) if view.cunning else None
        if found is None:
            return UNWISE
        thrower, slot = found
        weapon = thrower.weapons[thrower.marks[slot.weapon]]
        place = slot.place(fight, thrower)
        yards = fight.field.yards_to(fighter, place)
        staying = danger(weapon, fighter, yards)
        if fight.field.yards_to(view.foe, place) < view.yards:
            # It lies toward the foe, so one who does not run may well walk up to it.
            staying = 0.5 * (staying + danger(weapon, fighter, max(1, yards - view.move)))
        return staying - danger(weapon, fighter, yards + view.move)

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        fighter = action.fighter
        found = self.rule.nearest(fight, fighter)
        if found is not None:
            place, move = found[1].place(fight, found[0]), movement.move_allowance(fight, fighter)
            path = fight.field.escape_from(fighter, place, move)
            path.face_along()
            movement.take(fight, path).face_along()


class Fuses(Rule):
    id = "core.fuses"
    summary = (
        "A grenade with a fuse lies where it lands or is dropped until its time is up. Each turn "
        "that it is held after arming takes a second off."
    )
    source = "B410"
    needs = ("core.arming-grenades", "core.explosions")
    tags = ("fuse-2", "fuse-3", "fuse-4", "fuse-5")
    phrases = {
        "live": "The {what} lies there, and will go off as second {amount} ends.",
        "goes-off": "{actor}'s {what} goes off.",
    }

    @override
    def prepare(self, fight: Fight) -> None:
        self.grenades = grenades = _grenades(fight)
        self.fuses = {item: int(_fuse(each)) for item, each in grenades.items() if _fuse(each) > 0}
        self.radii = {item: int(blast_radius(each)) for item, each in grenades.items()}
        self.throwers = [f for f in fight.fighters if any(item in self.fuses for item in f.items)]
        self.idle = not self.fuses
        if self.fuses:
            self.burning = fight.claim_mark(name="burning")
            """Seconds left on the fuse of the grenade in hand."""
            self.slots = [_Live(fight, number + 1) for number in range(_MOST_LIVE)]

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [_RunFrom(self)]

    @override
    def concerns(self, fighter: Fighter) -> bool:
        return fighter in self.throwers

    @override
    def weapon_worth(self, fight: Fight, fighter: Fighter, weapon: Weapon) -> float:
        """The foe has time to get away."""
        return 0.5 if weapon.item in self.fuses else 1.0

    def nearest(self, fight: Fight, fighter: Fighter) -> tuple[Fighter, _Live] | None:
        """Return the nearest live grenade within a move of hurting a fighter, and its thrower."""
        found: tuple[Fighter, _Live] | None = None
        least: i64 = UNLIMITED
        for thrower in self.throwers:
            for slot in self.slots:
                if thrower.marks[slot.due] > 0:
                    place = slot.place(fight, thrower)
                    yards = fight.field.yards_to(fighter, place)
                    item = thrower.weapons[thrower.marks[slot.weapon]].item
                    near = yards < least and yards <= self.radii[item] + fighter.move
                    if near and fight.field.is_clear(fighter, place):
                        found, least = (thrower, slot), yards
        return found

    @override
    def turn_ended(self, fight: Fight, fighter: Fighter) -> None:
        if isinstance(fighter.maneuver, _Arm):
            fighter.marks[self.burning] = self.fuses.get(fighter.weapon.item, 0)
        elif fighter.marks[self.burning] > 0:
            fighter.marks[self.burning] -= 1

    @override
    def attack_rolled(self, fight: Fight, strike: Strike) -> None:
        thrower, aim = strike.attacker, strike.point
        if aim is None or strike.weapon.item not in self.fuses:
            return
        left = thrower.marks[self.burning]
        thrower.marks[self.burning] = 0
        slot = self._free_slot(thrower)
        if left <= 1 or slot is None:
            return  # It goes off as it lands.
        if strike.hits == 0:
            aim = scatter(fight, strike, aim, -strike.margin)
        strike.hits = 0
        strike.point = None
        slot.lay(fight, thrower, strike.weapon, aim, fight.second + left - 1)

    def _free_slot(self, thrower: Fighter) -> _Live | None:
        for slot in self.slots:
            if thrower.marks[slot.due] == 0:
                return slot
        return None

    def _let_fall(self, fight: Fight, thrower: Fighter) -> None:
        """Leave burning an armed grenade that was dropped, or whose holder is down."""
        for item in thrower.items:
            if item.loaded == 0 or item not in self.fuses:
                continue
            if not thrower.fighting and thrower.state != FLED:
                status.drop(fight, thrower, item)
            slot = self._free_slot(thrower)
            if item.place == DROPPED and slot is not None:
                due = fight.second + thrower.marks[self.burning]
                slot.lay(fight, thrower, self.grenades[item], item, due)
                thrower.marks[self.burning] = 0
                item.loaded = 0
                item.place = STOWED  # Any others are still on the belt.

    @override
    def round_ended(self, fight: Fight) -> None:
        explosions = fight.find(Explosions)
        for thrower in self.throwers:
            self._let_fall(fight, thrower)
            for slot in self.slots:
                if 0 < thrower.marks[slot.due] <= fight.second and explosions is not None:
                    weapon = thrower.weapons[thrower.marks[slot.weapon]]
                    centre = slot.place(fight, thrower)
                    for mark in (slot.due, slot.weapon, slot.across, slot.down):
                        thrower.marks[mark] = 0
                    fight.tell("goes-off", thrower, what=weapon.item.name)
                    explosions.set_off(fight, Strike(fight, thrower, weapon, thrower), centre)
