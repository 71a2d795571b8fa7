"""Drawing, picking up and loading weapons."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64
from typing_extensions import override

from rollunder.dice.success import chance
from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import READY, Maneuver, Option
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import BROKEN, DROPPED, IN_HAND, STANDING, STOWED, UNREADY
from rollunder.engine.state.weapon import Item, Weapon
from rollunder.engine.worth.appraisal import Appraisal
from rollunder.engine.worth.scale import UNWISE
from rollunder.model.training import extra_st
from rollunder.packs.core.maneuvers.attacks import spare_step

_ARMS_LENGTH: Final = 2
"""Yards from which a dropped weapon can be picked up: a step and a reach."""


def can_reload(item: Item) -> bool:
    return item.loaded < item.capacity and item.spare > 0


def load_size(item: Item) -> i64:
    """Return the shots that one reload adds."""
    room: i64 = 1 if item.reload_each else item.capacity - item.loaded
    return room if room < item.spare else item.spare


def take_in_hand(fight: Fight, fighter: Fighter, weapon: Weapon) -> None:
    """Put a weapon in hand, held for this use of it."""
    status.wield(fight, fighter, weapon.item)
    weapon.item.grip = weapon.grip


class _Ready(Maneuver):
    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        item = action.weapon.item
        if item.place == IN_HAND:
            return can_reload(item) or action.weapon.misheld
        return item.place != BROKEN

    @override
    def worth(self, view: Appraisal, action: Action) -> float:
        weapon, item = view.weapon, view.weapon.item
        if weapon.index < 0:
            return UNWISE
        if not weapon.ready:
            # What lies on the ground is best picked up before rising.
            held = chance(view.fighter.dx - 4) if view.fighter.holders > 0 else 1.0
            return held * view.rate * (2.0 if item.place == DROPPED else 1.1)
        lull = view.short > 0 and view.foe_is_coming and can_reload(item)
        return 0.5 * view.rate if lull else UNWISE

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        fighter = action.fighter
        item = fighter.weapon.item
        if not fighter.fighting or fighter.stunned:
            return  # A Wait has cut in.
        shifting = item.place == IN_HAND and fighter.weapon.misheld
        loading, fetching = item.place == IN_HAND and not shifting, item.place == DROPPED
        if item.work == 0:
            stooping = fetching and fighter.posture == STANDING
            item.work = item.reload if loading else 2 if stooping else 1
        if item.work > 1:
            item.work -= 1
            fight.tell("loading" if loading else "stooping", fighter, item.work, item.name)
        elif loading:
            shots = load_size(item)
            item.work = 0
            item.loaded += shots
            item.spare -= shots
            fight.tell("loaded", fighter, item.loaded, item.name)
        else:
            take_in_hand(fight, fighter, fighter.weapon)
            if shifting:
                fight.tell("regripped", fighter, fighter.weapon.farthest, item.name)
            else:
                fight.tell("readied", fighter, what=item.name)
        if not fetching:
            spare_step(fight, fighter)


class Ready(Rule):
    id = "core.ready"
    summary = "Ready: draw a weapon, pick one up (two turns, if standing) or work at reloading."
    source = "B366, B382"
    phrases = {
        "readied": "{actor} readies the {what}.",
        "regripped": "{actor} shifts grip on the {what}, to reach {amount}.",
        "stooping": "{actor} reaches for the {what}.",
        "loading": "{actor} is reloading the {what} ({amount} s to go).",
        "loaded": "{actor} loads the {what} ({amount} ready to shoot).",
    }

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [_Ready("ready", "Ready", READY)]

    @override
    def bars_weapon(self, fight: Fight, fighter: Fighter, weapon: Weapon, foe: Fighter) -> bool:
        item = weapon.item
        if item.place != DROPPED:
            return False
        field = fight.field
        return field.yards_to(fighter, item) > _ARMS_LENGTH or not field.is_clear(fighter, item)

    @override
    def attack_ended(self, fight: Fight, strike: Strike) -> None:
        item, fighter = strike.weapon.item, strike.attacker
        if item.place == IN_HAND:
            item.work = 0
        if item.thrown and strike.weapon.empty and fighter.held is item:
            # It has left the hand. The next one, if there is one, waits to be drawn.
            fighter.held = None
            item.place = STOWED
            shots = load_size(item)
            item.loaded += shots
            item.spare -= shots


class UnreadyWeapons(Rule):
    id = "core.unready-weapons"
    summary = (
        "Some heavy weapons need a Ready after each attack, unless ST is 1.5 times their minimum."
    )
    source = "B270"
    phrases = {"unready": "{actor} must ready the {what} again."}

    @override
    def prepare(self, fight: Fight) -> None:
        self.idle = not fight.any_tagged("unready")
        self.extra = [
            vec[i64]([extra_st(each.character, weapon.attack) for weapon in each.weapons])
            for each in fight.profiles
        ]

    def strength(self, fighter: Fighter, weapon: Weapon) -> i64:
        if weapon.index < 0:
            return fighter.st
        return fighter.st + self.extra[fighter.profile][weapon.index]

    @override
    def attack_ended(self, fight: Fight, strike: Strike) -> None:
        self.swung(fight, strike.attacker, strike.weapon)

    def swung(self, fight: Fight, fighter: Fighter, weapon: Weapon) -> None:
        if weapon.tagged("unready") and not weapon.ranged:
            least: i64 = weapon.attack.min_st
            if least == 0 or 2 * self.strength(fighter, weapon) < 3 * least:
                unready(fight, fighter, weapon.item)


def unready(fight: Fight, fighter: Fighter, item: Item) -> None:
    if item.place == IN_HAND and not item.attached:
        item.place = UNREADY
        fight.tell("unready", fighter, what=item.name)
