"""Taking a blow that was meant for a friend."""

from typing import Final

from typing_extensions import override

from rollunder.dice.success import chance
from rollunder.engine.actions import legality
from rollunder.engine.field import movement
from rollunder.engine.field.field import CLOSE
from rollunder.engine.resolve import attack
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import CUTTING, NONE
from rollunder.engine.state.marks import FLAG
from rollunder.engine.worth.guards import expected_defense
from rollunder.packs.core.defense.retreat import can_give_ground

_STOUTER: Final = 3
"""The DR that a bot wants over a friend's, before it thinks of standing in for one."""
_OUT_OF_PLACE: Final = 0.1
"""What it makes of leaving its place and losing its retreat."""


def _pays(fight: Fight, strike: Strike, own: Strike) -> bool:
    """Say whether the blow would cost the side less if it fell on the target of `own`."""
    friend = own.target
    theirs = friend.tactic.harm(fight, strike)
    level = expected_defense(fight, strike, theirs)
    theirs *= 1.0 if level == NONE else 1.0 - chance(level)
    return theirs > friend.tactic.harm(fight, own) + _OUT_OF_PLACE


class SacrificialDodge(Rule):
    id = "core.sacrificial-dodge"
    summary = (
        "One who is a step away may dodge into the path of an attack on a friend, and take it. "
        "Win or lose, there is then no retreat."
    )
    source = "B375"
    needs = ("core.dodge",)
    phrases = {
        "steps-in": "{actor} leaps in front of {other}.",
        "takes-the-blow": "{actor} takes what was meant for {other}.",
    }

    @override
    def prepare(self, fight: Fight) -> None:
        self.watchful = fight.claim_mark(name="watchful", kind=FLAG)
        """A table would be stopped at every hit, so only those are asked who have said so. On the
        fight: somebody has."""
        self.sides = [
            [each for each in fight.fighters if each.side == side]
            for side in range(len(fight.foes))
        ]
        least = [min([int(e.torso.dr[CUTTING]) for e in side], default=0) for side in self.sides]
        self.stout = [e.torso.dr[CUTTING] >= least[e.side] + _STOUTER for e in fight.fighters]
        self.idle = all(len(side) < 2 for side in self.sides)

    @override
    def concerns(self, fighter: Fighter) -> bool:
        return len(self.sides[fighter.side]) > 1 and fighter.dodge != NONE

    @override
    def weapon_chosen(self, fight: Fight, fighter: Fighter) -> None:
        if fight.standing[fighter.side] > 1 and not fight.field.is_paired(fighter):
            before = fighter.marks[self.watchful] != 0
            advised = before or (self.stout[fighter.index] and fighter.iq >= 8)
            if fight.confirm(fighter, "Watch over friends?", advised) != before:
                fighter.marks[self.watchful] = 1 - fighter.marks[self.watchful]
                fight.marks[self.watchful] = 1

    @override
    def attack_rolled(self, fight: Fight, strike: Strike) -> None:
        if fight.marks[self.watchful] == 0 or strike.hits == 0 or not strike.defensible:
            return
        if not strike.weapon.harms or strike.area or strike.yards == 0:
            return
        for friend in self.sides[strike.target.side]:
            third = friend is not strike.target and friend is not strike.attacker
            if third and friend.marks[self.watchful] != 0 and self._steps_in(fight, strike, friend):
                return

    def _steps_in(self, fight: Fight, strike: Strike, friend: Fighter) -> bool:
        """Offer a friend the dodge, and say whether the attack is now its own."""
        field, attacker, ward = fight.field, strike.attacker, strike.target
        if not friend.fighting or friend.retreated_from != -1:
            return False
        ahead = max(CLOSE, min(1.0, field.distance(ward, attacker) - 1.0))
        between = field.toward(ward, attacker, ahead).at(ahead)
        if field.yards_to(friend, between) > movement.step_allowance(fight, friend):
            return False
        path = field.toward(friend, between, field.distance(friend, between))
        stand = path.at(path.distance)
        if not (field.is_clear(stand, attacker) and field.is_clear(stand, ward)):
            return False
        own = Strike(fight, attacker, strike.weapon, friend)
        if not legality.can_defend(own) or not can_give_ground(fight, own):
            return False
        own.defense = next(each for each in list(fight.menu.defenses) if each.id == "dodge")
        base = legality.defense_base(fight, own, own.defense)
        if base == NONE:
            return False
        own.part = next((p for p in friend.parts if p.name == strike.part.name), friend.torso)
        if not fight.confirm(friend, f"Take the blow for {ward.name}?", _pays(fight, strike, own)):
            return False

        fight.tell("steps-in", friend, other=ward)
        roll = fight.throw(attack.defense_roll(fight, own, base, fight.listening))
        friend.dodges += 1
        friend.retreated_from = friend.index
        movement.follow(fight, path)
        if roll.fumbled:
            status.fall(fight, friend)
        if not roll.succeeded:
            return False
        fight.tell("takes-the-blow", friend, other=ward)
        strike.target = friend
        strike.part = own.part
        strike.arc = field.arc(friend, attacker)
        strike.defensible = False
        return True
