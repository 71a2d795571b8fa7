"""Horde combat: zombies that outnumber their foes two to one are fought as a mass."""

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.options import ESCAPE
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.resolve.wound import Wound
from rollunder.engine.rules.rule import Rule, TraitRule
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import DEAD, DX, ST
from rollunder.engine.state.weapon import Weapon
from rollunder.packs.core.close_combat.grapple import holders_of, release, seize


def _can_get_at(fight: Fight, zombie: Fighter, victim: Fighter) -> bool:
    return fight.field.can_come(zombie, victim, 0, 0, zombie.move, 0)


class Horde(TraitRule):
    id = "zombies.horde"
    summary = (
        "At 2:1, zombies act last, grapple in pairs, and fall one per major wound's worth of "
        "injury."
    )
    source = "Zombies 5.1.4"
    needs = ("core.grapple",)
    traits = ("Horde ST", "Horde DX")
    by_numbers = "at two to one, zombies fight as a horde, which is easier to cut down"
    phrases = {
        "horde": "The zombies are a horde of {amount}.",
        "horde-ends": "With {amount} left, the zombies are a horde no longer.",
        "horde-thinned": "The horde is down to {amount}.",
        "horde-holds": "That is too little to drop one of the horde.",
    }

    @override
    def prepare(self, fight: Fight) -> None:
        super().prepare(fight)
        self.horde_dx = fight.trait_levels("Horde DX")
        zombies = [fighter for fighter in fight.fighters if self.levels[fighter.index] > 0]
        sides = [int(fighter.side) for fighter in zombies]
        self.side: i64 = max(sides, key=sides.count, default=0)
        self.members = [fighter for fighter in zombies if fighter.side == self.side]
        self.bit: i64 = 0 if self.idle else fight.claim_mode()
        self.quota = fight.claim_mark(name="quota")
        """One more than the zombies that a fighter's attack may still remove; 0 for no limit."""
        self.held_by = fight.claim_mark(name="held by")
        """Holders that a fighter had as it began to struggle."""
        self.counted = fight.claim_mark(name="counted")
        """On the fight: the last second in which the numbers were compared."""

    def massed(self, fight: Fight, fighter: Fighter) -> bool:
        """Say whether a fighter is part of a horde right now."""
        if fight.mode & self.bit == 0:
            return False
        return fighter.side == self.side and self.levels[fighter.index] > 0

    def size(self) -> i64:
        count: i64 = 0
        for member in self.members:
            if member.fighting:
                count += 1
        return count

    def _compare(self, fight: Fight) -> None:
        foes = -fight.standing[self.side]
        for standing in fight.standing:
            foes += standing
        size = self.size()
        if (size >= 2 * foes) != (fight.mode & self.bit != 0):
            fight.mode ^= self.bit
            fight.tell("horde" if size >= 2 * foes else "horde-ends", self.members[0], size)

    # Turn order.

    def _comes_last(self, fight: Fight) -> bool:
        """Say whether the horde is already after all others, and each lot in its usual order."""
        last: i64 = -1
        for each in fight.order:
            rank = each.place + (len(fight.order) if self.massed(fight, each) else 0)
            if rank < last:
                return False
            last = rank
        return True

    @override
    def round_started(self, fight: Fight) -> None:
        self._compare(fight)
        if fight.mode & self.bit != 0 and fight.second > 1 and self._comes_last(fight):
            return
        order = fight.order
        for place in range(len(order)):
            while order[place].place != place:
                astray = order[place]
                order[place] = order[astray.place]
                order[astray.place] = astray
        if fight.mode & self.bit == 0:
            return
        rest: list[Fighter] = []
        mass: list[Fighter] = []
        for each in order:
            (mass if self.massed(fight, each) else rest).append(each)
        pounce = fight.second == 1 and all(each.stunned for each in rest)
        fight.order = mass + rest if pounce and mass[0].speed >= 6.0 else rest + mass

    @override
    def turn_started(self, fight: Fight, fighter: Fighter) -> None:
        """Count again once the horde's foes have all acted."""
        if self.massed(fight, fighter) and fight.marks[self.counted] != fight.second:
            fight.marks[self.counted] = fight.second
            self._compare(fight)

    # Injury.

    @override
    def wound_effects(self, fight: Fight, wound: Wound) -> None:
        if self.massed(fight, wound.victim):
            wound.foes_felled = wound.injury // (wound.victim.max_hp // 2 + 1)

    @override
    def attack_declared(self, fight: Fight, strike: Strike) -> None:
        strike.attacker.marks[self.quota] = 3 if strike.attacker.holders > 0 else 0

    @override
    def takes_wound(self, fight: Fight, wound: Wound) -> bool:
        victim, strike = wound.victim, wound.strike
        if not self.massed(fight, victim):
            return False
        count = wound.foes_felled
        if strike is not None and strike.attacker.marks[self.quota] > 0:
            count = min(count, strike.attacker.marks[self.quota] - 1)
            strike.attacker.marks[self.quota] -= count
        for _ in range(min(count, self.size())):
            fallen = victim
            if not victim.fighting:
                fallen = fight.field.nearest(victim, fight.field.in_sight(victim, self.members))
            fallen.hp = min(0, fallen.hp)
            status.put_out(fight, fallen, DEAD)
        if fight.listening:
            fight.tell("horde-thinned" if count > 0 else "horde-holds", victim, self.size())
        return True

    # Grappling.

    @override
    def bars_weapon(self, fight: Fight, fighter: Fighter, weapon: Weapon, foe: Fighter) -> bool:
        return weapon.grapple and foe.holders >= 2 and self.massed(fight, fighter)

    @override
    def melee_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        if strike.weapon.grapple and self.massed(fight, strike.attacker):
            roll.add(self._extra_dx(strike.attacker), "horde DX")

    def _extra_dx(self, member: Fighter) -> i64:
        return max(0, self.horde_dx[member.index] - member.dx)

    @override
    def check_modifier(self, fight: Fight, roll: Roll) -> None:
        member = roll.fighter
        if member.holding is not None and self.massed(fight, member):
            if roll.attribute == ST:
                roll.add(max(0, self.levels[member.index] - member.st), "horde ST")
            elif roll.attribute == DX:
                roll.add(self._extra_dx(member), "horde DX")

    @override
    def attack_ended(self, fight: Fight, strike: Strike) -> None:
        """Bring a second zombie into a hold that one has just taken."""
        first, victim = strike.attacker, strike.target
        took_hold = strike.weapon.grapple and first.holding is victim and victim.holders == 1
        if not took_hold or not self.massed(fight, first):
            return
        partner, least = first, 1e30
        for member in self.members:
            gap = fight.field.gap(victim, member)
            idle = member.holding is None and member.holders == 0 and not member.stunned
            near = member.fighting and idle and gap < least and gap <= float(member.move)
            if near and (not fight.field.hexed or _can_get_at(fight, member, victim)):
                partner, least = member, gap
        if partner is not first:
            fight.field.put(partner, first)
            status.set_target(fight, partner, victim)
            seize(fight, partner, victim, 2)

    @override
    def maneuver_chosen(self, fight: Fight, fighter: Fighter) -> None:
        if fighter.maneuver.role == ESCAPE:
            fighter.marks[self.held_by] = fighter.holders

    @override
    def turn_ended(self, fight: Fight, fighter: Fighter) -> None:
        """A pair holds as one, so whoever breaks free of one zombie is free of both."""
        if fighter.maneuver.role == ESCAPE and 0 < fighter.holders < fighter.marks[self.held_by]:
            for holder in holders_of(fight, fighter):
                if self.massed(fight, holder):
                    release(fight, holder)


class HordeBullets(Rule):
    id = "zombies.horde-bullets"
    summary = (
        "Bullets fired into a horde wound at x1 or better, as in the add-on's example of play."
    )
    source = "Zombies 5.1.5"
    optional = True
    needs = ("zombies.horde",)

    @override
    def prepare(self, fight: Fight) -> None:
        self.horde = fight.find(Horde)

    @override
    def wounding_modifier(self, fight: Fight, wound: Wound) -> None:
        horde = self.horde
        reduced = wound.weapon.firearm and wound.multiplier < 1.0
        if reduced and horde is not None and horde.massed(fight, wound.victim):
            wound.multiplier = 1.0
            wound.note("into the horde")
