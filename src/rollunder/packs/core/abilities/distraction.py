"""Losing concentration on an ability that takes more than a second."""

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.field.path import Path
from rollunder.engine.resolve import purposes
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import LYING, WILL
from rollunder.packs.core.abilities.abilities import Abilities, powers_of


class Distraction(Rule):
    id = "core.distraction"
    summary = (
        "One who is part way through a spell, and is hurt, thrown back, grabbed or made to "
        "defend, rolls Will-3 or starts again. Stun always spoils it."
    )
    source = "B236"
    needs = ("core.abilities",)
    phrases = {"distracted": "{actor} loses concentration."}

    @override
    def prepare(self, fight: Fight) -> None:
        self.abilities = fight.find(Abilities)
        self.idle = not any(each.seconds > 1 for each in powers_of(fight))
        self.rolled = -1 if self.idle else fight.claim_mark(name="rolled in")
        """The turn in which it last rolled, since one blow can disturb it in several ways."""

    def _disturb(self, fight: Fight, fighter: Fighter, spoils: bool = False) -> None:
        rule = self.abilities
        if rule is None or fighter.marks[rule.busy_with] == 0:
            return
        if not spoils:
            if fighter.marks[self.rolled] == fight.turns + fight.attacks or not fighter.fighting:
                return
            fighter.marks[self.rolled] = fight.turns + fight.attacks
            roll = fight.check(fighter, purposes.CONCENTRATION, WILL)
            roll.add(-3, "distraction")
            if fight.throw(roll).succeeded:
                return
        rule.interrupt(fighter)
        if fighter.fighting:
            fight.tell("distracted", fighter)

    @override
    def injured(self, fight: Fight, fighter: Fighter, amount: i64) -> None:
        self._disturb(fight, fighter)

    @override
    def attack_ended(self, fight: Fight, strike: Strike) -> None:
        if strike.defense is not fight.menu.no_defense or (strike.weapon.grapple and strike.hits):
            self._disturb(fight, strike.target)

    @override
    def moved(self, fight: Fight, path: Path) -> None:
        if path.forced:
            self._disturb(fight, path.fighter)

    @override
    def condition_changed(self, fight: Fight, fighter: Fighter) -> None:
        spoils = fighter.stunned or not fighter.fighting
        if spoils or fighter.posture == LYING:
            self._disturb(fight, fighter, spoils)
