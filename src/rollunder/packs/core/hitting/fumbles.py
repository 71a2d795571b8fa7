"""Critical misses, on attack and on defense."""

from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.resolve import injury, purposes
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.resolve.wound import Wound
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import (
    ARM,
    BLOCK,
    CRUSHING,
    DODGE,
    DX,
    FLED,
    HUGE_PIERCING,
    IMPALING,
    LEG,
    PARRY,
    UNCONSCIOUS,
)
from rollunder.engine.state.marks import FLAG
from rollunder.engine.state.weapon import Weapon
from rollunder.model.training import has_hands
from rollunder.packs.core.defense.defenses import Block
from rollunder.packs.core.harm.crippling import lose_hand
from rollunder.packs.core.maneuvers.ready import unready

_FOR_CRITICAL_MISS: Final = "critical miss"
_FOR_YARDS: Final = "yards"
_FOR_DIRECTION: Final = "direction"

_BREAKS: Final = (3, 4, 17, 18)


class CriticalMissTable(Rule):
    id = "core.critical-miss-table"
    summary = (
        "A critical miss, a botched parry or a foe's critical defense rolls on a Critical Miss "
        "Table."
    )
    source = "B381, B556"
    phrases = {
        "fumble": "{actor} fumbles; the critical miss table gives {amount}.",
        "off-balance": "{actor} is off balance, and defends at -2 until the next turn.",
        "own-goal": "The blow goes astray, and hurts {actor}'s own {what}.",
        "strain": "{actor} strains a muscle.",
        "flies": "The {what} flies {amount} yd.",
        "stumble": "{actor} stumbles past, and ends facing away.",
        "loses-nerve": "{actor} loses its nerve, and will flee as soon as it can.",
    }

    @override
    def prepare(self, fight: Fight) -> None:
        self.off_balance = fight.claim_mark(name="off balance", kind=FLAG)
        self.routed = fight.claim_mark(name="routed", kind=FLAG)

    @override
    def turn_started(self, fight: Fight, fighter: Fighter) -> None:
        fighter.marks[self.off_balance] = 0
        if fighter.marks[self.routed] > 0 and fighter.fighting and not fighter.stunned:
            if fighter.lame or fighter.holders > 0:
                fighter.lost_turns = max(1, fighter.lost_turns)  # It cowers.
            else:
                status.put_out(fight, fighter, FLED)

    @override
    def defense_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        if strike.target.marks[self.off_balance] > 0:
            roll.add(-2, "off balance")

    @override
    def attack_rolled(self, fight: Fight, strike: Strike) -> None:
        if strike.fumbled:
            self._fumble(fight, strike.attacker, strike.weapon)

    @override
    def defense_rolled(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        if roll.critical and not strike.weapon.ranged:
            strike.fumbled = True
            self._fumble(fight, strike.attacker, strike.weapon)
        elif roll.fumbled and strike.defense.kind == DODGE:
            status.fall(fight, strike.target)
        elif roll.fumbled and strike.defense.kind == PARRY:
            self._fumble(fight, strike.target, strike.guard, True)
        elif roll.fumbled and strike.defense.kind == BLOCK:
            block = fight.find(Block)
            if block is not None:
                block.loosen(fight, strike.target)

    def _fumble(self, fight: Fight, fighter: Fighter, weapon: Weapon, parry: bool = False) -> None:
        total = fight.dice(fighter, _FOR_CRITICAL_MISS, 3)
        fight.tell("fumble", fighter, total)
        if weapon.unarmed:
            self._unarmed(fight, fighter, weapon, 8 if parry and total in {7, 14} else total)
        elif total == 14 and weapon.swung and not parry and not weapon.item.attached:
            _let_fly(fight, fighter, weapon)
        else:
            self._armed(fight, fighter, weapon, total)

    def _lose_balance(self, fight: Fight, fighter: Fighter) -> None:
        fighter.marks[self.off_balance] = 1
        fight.tell("off-balance", fighter)

    def _armed(self, fight: Fight, fighter: Fighter, weapon: Weapon, total: i64) -> None:
        item = weapon.item
        if total in _BREAKS:
            # Guns and solid clubs break only if a second roll agrees.
            sturdy = weapon.firearm or (weapon.type == CRUSHING and not weapon.ranged)
            if not sturdy or fight.dice(fighter, _FOR_CRITICAL_MISS, 3) in _BREAKS:
                status.break_item(fight, fighter, item)
            else:
                status.drop(fight, fighter, item)
        elif total in {5, 6}:
            # A point or a missile is hard to turn on oneself: that too takes a second roll.
            awkward = weapon.ranged or IMPALING <= weapon.type <= HUGE_PIERCING
            again = fight.dice(fighter, _FOR_CRITICAL_MISS, 3) if awkward else total
            if again in {5, 6}:
                _hit_self(fight, fighter, weapon, again == 6)
            else:
                self._armed(fight, fighter, weapon, again)
        elif total in {8, 12}:
            unready(fight, fighter, item)
        elif 9 <= total <= 11 or total == 14:
            status.drop(fight, fighter, item)
        elif total == 15 and not item.attached:
            fight.tell("strain", fighter)
            lose_hand(fight, fighter, item.off_hand)
        elif total == 16 and not weapon.ranged:
            status.fall(fight, fighter)
        else:
            self._lose_balance(fight, fighter)

    def _unarmed(self, fight: Fight, fighter: Fighter, weapon: Weapon, total: i64) -> None:
        if total in {3, 18}:
            status.put_out(fight, fighter, UNCONSCIOUS)
        elif total == 17 and 3 <= fighter.iq <= 5 and not has_hands(fighter.character):
            fighter.marks[self.routed] = 1
            fight.tell("loses-nerve", fighter)
        elif total in {4, 17}:
            fight.tell("strain", fighter)
            status.injure(fight, fighter, 1)
            if weapon.kick:
                fighter.lame = True
                status.fall(fight, fighter)
            elif weapon.punch or weapon.grapple:
                # With a weapon in the main hand, it was the other that struck.
                lose_hand(fight, fighter, fighter.held is not None and fighter.main_hand)
        elif total in {5, 6, 16}:
            _hit_self(fight, fighter, weapon, total == 6)
        elif total in {7, 14}:
            fight.tell("stumble", fighter)
            fight.field.turn_about(fighter)
        elif total == 8:
            status.fall(fight, fighter)
        elif total == 12:
            roll = fight.check(fighter, purposes.BALANCE, DX)
            roll.add(-4 if weapon.kick else 0, "kicking")
            if not fight.throw(roll).succeeded:
                status.fall(fight, fighter)
        else:
            if total == 15:
                fight.tell("strain", fighter)
                status.injure(fight, fighter, fight.dice(fighter, purposes.DAMAGE, 1, -3))
            self._lose_balance(fight, fighter)


def _let_fly(fight: Fight, fighter: Fighter, weapon: Weapon) -> None:
    """Send a swung weapon 1d yards, straight ahead or straight behind."""
    item = weapon.item
    yards = fight.dice(fighter, _FOR_YARDS, 1)
    along = float(yards if fight.dice(fighter, _FOR_DIRECTION, 1) <= 3 else -yards)
    status.drop(fight, fighter, item)
    fight.field.put(item, fight.field.landing(fighter, fight.field.ahead_of(fighter, along)))
    fight.tell("flies", fighter, yards, item.name)


def _hit_self(fight: Fight, fighter: Fighter, weapon: Weapon, halved: bool) -> None:
    leg = weapon.kick if weapon.unarmed else fight.dice(fighter, purposes.HIT_LOCATION, 1) > 3
    part = fighter.part(LEG if leg else ARM) or fighter.torso
    wound = Wound(fighter, part, weapon, None)
    if weapon.unarmed:
        dice, adds = fighter.character.thrust
        wound.dice = dice
        wound.adds = adds
        wound.type = CRUSHING
    if halved:
        wound.scale *= 0.5
    fight.tell("own-goal", fighter, what=part.name)
    injury.deal(fight, wound)
