"""The price of attention: Tunnel Vision, and being unable to look away."""

from typing import Final, final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import AIM, ALL_OUT, ATTACK, Defense, Maneuver
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import FRONT, PER, WILL
from rollunder.engine.state.marks import FIGHTER, FLAG
from rollunder.packs.aiming.advice import can_shoot
from rollunder.packs.aiming.attempt import COMMITTED_AIM, AimRule
from rollunder.packs.aiming.roll import AimingRoll, AimManeuver
from rollunder.packs.core.hitting.arms import anyone_shoots, shoots

_FOR_BREAKING_OFF: Final = "breaking off"


class TunnelVision(Rule):
    id = "aiming.tunnel-vision"
    summary = (
        "Scopes and All-Out or Committed shooting leave a 60-degree front; the last two cost Per."
    )
    source = "On Target, pp. 24-26; B151"

    @override
    def prepare(self, fight: Fight) -> None:
        self.idle = not anyone_shoots(fight)
        self.narrowed = fight.claim_mark(name="narrowed")
        """1 more than the penalty to Per, until the fighter's next turn."""

    @override
    def concerns(self, fighter: Fighter) -> bool:
        return shoots(fighter)

    def narrow(self, fighter: Fighter, to_per: i64) -> None:
        fighter.marks[self.narrowed] = max(fighter.marks[self.narrowed], 1 - to_per)

    @override
    def turn_started(self, fight: Fight, fighter: Fighter) -> None:
        fighter.marks[self.narrowed] = 0

    @override
    def bars_defense(self, fight: Fight, strike: Strike, defense: Defense) -> bool:
        return strike.arc != FRONT and strike.target.marks[self.narrowed] > 0

    @override
    def defense_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        target = strike.target
        if target.marks[self.narrowed] > 0 and not fight.field.is_dead_ahead(
            target, strike.attacker
        ):
            roll.add(-2, "Tunnel Vision")

    @override
    def check_modifier(self, fight: Fight, roll: Roll) -> None:
        if roll.attribute == PER:
            roll.add(min(0, 1 - roll.fighter.marks[self.narrowed]), "intent on the target")


@final
class Pin:
    """Keeps a fighter to its target, weapon and aim through the choices that open a turn."""

    def __init__(self, fight: Fight, aiming: AimingRoll) -> None:
        self.pinned = fight.claim_mark(name="pinned", kind=FLAG)
        self.target = fight.claim_mark(name="target", kind=FIGHTER)
        self.weapon = fight.claim_mark(name="weapon")
        self.seconds = fight.claim_mark(name="seconds")
        self.copies = [
            (aiming.locked, fight.claim_mark(name="locked", kind=FLAG)),
            (aiming.bonus, fight.claim_mark(name="bonus")),
            (aiming.part, fight.claim_mark(name="part")),
        ]

    def holds(self, fighter: Fighter) -> bool:
        return fighter.marks[self.pinned] > 0

    def release(self, fighter: Fighter) -> None:
        fighter.marks[self.pinned] = 0

    def fix(self, fighter: Fighter) -> None:
        """Call as the turn starts."""
        marks = fighter.marks
        marks[self.pinned] = 1
        fighter.mark_fighter(self.target, fighter.target)
        marks[self.weapon] = fighter.weapon.index
        marks[self.seconds] = fighter.aim
        for mark, copy in self.copies:
            marks[copy] = marks[mark]

    def enforce(self, fight: Fight, fighter: Fighter) -> None:
        """Call once the weapon is chosen."""
        if self.holds(fighter):
            marks = fighter.marks
            status.set_target(
                fight, fighter, fight.marked_by(fighter, self.target) or fighter.target
            )
            fighter.weapon = fighter.weapons[marks[self.weapon]]
            fighter.aim = marks[self.seconds]
            for mark, copy in self.copies:
                marks[mark] = marks[copy]


def is_aiming(fight: Fight, fighter: Fighter) -> bool:
    """Say whether a fighter starts its turn with an aim that it could go on with."""
    able = fighter.fighting and not fighter.stunned and fighter.lost_turns == 0
    return fighter.aim > 0 and able and fighter.target.fighting and can_shoot(fight, fighter)


def aims_or_attacks(maneuver: Maneuver) -> bool:
    return maneuver.role in (AIM, ATTACK, ALL_OUT) or isinstance(maneuver, AimManeuver)


class BreakingOff(AimRule):
    id = "aiming.breaking-off"
    summary = "Leaving an All-Out Aim without shooting takes a Will roll; a Committed one, Will+2."
    source = "On Target, p. 25"
    phrases = {"absorbed": "{actor} cannot look away from {other}."}

    @override
    def prepare(self, fight: Fight) -> None:
        super().prepare(fight)
        self.pin = Pin(fight, self.aiming)

    @override
    def turn_started(self, fight: Fight, fighter: Fighter) -> None:
        self.pin.release(fighter)
        if fighter.aim == 0:
            return
        last = fighter.maneuver
        if not isinstance(last, AimManeuver) or last.focus < COMMITTED_AIM:
            return
        if not is_aiming(fight, fighter):
            return
        foe = fight.nearest_foe(fighter)
        crowded = foe is not fighter.target and fight.field.yards(fighter, foe) <= 2
        if fight.confirm(fighter, "Break off the aim?", crowded):
            roll = fight.check(fighter, _FOR_BREAKING_OFF, WILL)
            roll.add(2 if last.focus == COMMITTED_AIM else 0, last.label)
            if fight.throw(roll).succeeded:
                return
            fight.tell("absorbed", fighter, other=fighter.target)
        self.pin.fix(fighter)

    @override
    def weapon_chosen(self, fight: Fight, fighter: Fighter) -> None:
        self.pin.enforce(fight, fighter)

    @override
    def bars_maneuver(self, fight: Fight, action: Action, maneuver: Maneuver) -> bool:
        return self.pin.holds(action.fighter) and not aims_or_attacks(maneuver)
