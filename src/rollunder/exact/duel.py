"""Two fighters set up so that one makes a chosen attack on the other."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions import legality, turns
from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import AIM, Maneuver, Style
from rollunder.engine.actions.tactic import Tactic
from rollunder.engine.field import lineup
from rollunder.engine.field.field import CLOSE
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.part import Part
from rollunder.engine.state.weapon import Weapon


@final
class AttackPlan:
    """One way to attack. A `part` of None is a random location."""

    def __init__(
        self, weapon: Weapon, yards: i64, maneuver: Maneuver, part: Part | None, style: Style
    ) -> None:
        self.weapon = weapon
        self.yards = yards
        """The distance as the turn begins."""
        self.maneuver = maneuver
        self.part = part
        self.style = style


@final
class Duel(Tactic):
    """The tactic of both: the first follows a plan, and the second defends as it usually would.

    The fight is taken to be under way, so there are no opening rolls for nerve or surprise.
    """

    def __init__(self, fight: Fight, aim: i64) -> None:
        self.fight = fight
        self.aim = aim
        """Turns of Aim before a ranged attack."""
        self.marks = list(range(len(fight.marks)))
        """All of them, since any may matter until the defense is rolled."""
        self.attacker = fight.fighters[0]
        self.defender = fight.fighters[1]
        self.usual = self.defender.tactic
        self.attacker.tactic = self
        self.defender.tactic = self
        self.attacker.hooks = fight.hooks  # One set, for the explorer to join.
        self.defender.hooks = fight.hooks
        fight.hooks.entered = fight.hooks.fight_started = vec[Rule]()
        fight.hooks.fixed_roll = vec[Rule]()  # Dice that were rolled beforehand have the same odds.
        fight.hooks.roll_made = vec[Rule]()  # Luck is for its owner to spend.

        menu = fight.menu
        self.plan = AttackPlan(self.attacker.nothing, -1, menu.nothing, None, menu.plain)
        self.guard: Weapon = self.defender.nothing
        self.aiming: bool = False
        self.declared: bool = False
        """The maneuver let the attacker choose a location and a style."""
        self.asked_where: bool = False
        """A rule wanted the location before the attack was declared."""

    def follow(self, plan: AttackPlan) -> None:
        """Take up a plan, and stand the defender at its distance with what it would hold there."""
        fight, attacker, defender = self.fight, self.attacker, self.defender
        moved = plan.yards != self.plan.yards
        self.plan = plan
        if moved:
            gap = float(plan.yards) if plan.yards > 0 else CLOSE
            lineup.stand_off(defender, attacker, gap)
            turns.begin(fight, 0, 0)
            status.set_target(fight, defender, attacker)
            self.guard = self.usual.weapon(fight, defender)

    def open(self, seed: i64, run: i64) -> None:
        """Begin afresh, with weapons in hand."""
        turns.begin(self.fight, seed, run)
        turns.advance(self.fight)
        self.fight.attacks = 1
        self.declared = False

    def play(self, seed: i64, run: i64) -> None:
        """Play the attacker's turns: any of Aim, and then the plan's."""
        fight = self.fight
        self.open(seed, run)
        if self.plan.weapon.ranged:
            self.aiming = True
            for _ in range(self.aim):
                turns.take_turn(fight, self.attacker)
                fight.second += 1
            self.aiming = False
        turns.take_turn(fight, self.attacker)

    @override
    def target(self, fight: Fight, fighter: Fighter) -> Fighter:
        return self.defender if fighter is self.attacker else self.attacker

    @override
    def weapon(self, fight: Fight, fighter: Fighter) -> Weapon:
        return self.plan.weapon if fighter is self.attacker else self.guard

    @override
    def action(self, fight: Fight, start: Action) -> Action:
        wanted = list(fight.menu.by_role[AIM]) if self.aiming else [self.plan.maneuver]
        for maneuver in wanted:
            if legality.may_perform(fight, start, maneuver):
                return start.doing(maneuver)
        return start

    @override
    def declare(self, fight: Fight, strike: Strike) -> None:
        if strike.attacker is not self.attacker or self.aiming:
            strike.cancelled = True
            return
        self.declared = True
        part = self.plan.part
        strike.shots = strike.weapon.most_shots
        strike.at_random = part is None
        strike.part = self.defender.torso if part is None else part
        strike.style = self.plan.style

    @override
    def defend(self, fight: Fight, strike: Strike) -> None:
        self.usual.defend(fight, strike)

    @override
    def pick(
        self, fight: Fight, fighter: Fighter, question: str, labels: list[str], advised: i64
    ) -> i64:
        if self.aiming and "Stay" in labels:
            return labels.index("Stay")  # A step would change the distance that was asked about.
        if fighter is self.attacker and self.defender.torso.name in labels:
            self.asked_where = True
            name = (self.plan.part or self.defender.torso).name
            if name in labels:
                return labels.index(name)
        return advised
