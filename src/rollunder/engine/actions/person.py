"""Putting the engine's questions to a person, as lists of legal answers."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from mypy_extensions import i64, mypyc_attr
from typing_extensions import override

from rollunder.engine.actions import legality
from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import POINT, THING, Defense, Evasion, Maneuver, Option
from rollunder.engine.actions.tactic import Tactic
from rollunder.engine.field.doors import Doorway
from rollunder.engine.resolve.attack import attack_roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import NONE
from rollunder.engine.state.spot import Spot
from rollunder.engine.state.weapon import Item, Weapon
from rollunder.engine.worth.appraisal import Appraisal

_T = TypeVar("_T")
_O = TypeVar("_O", bound=Option)


@dataclass
class Question:
    """A choice, answered by an index into `options`."""

    fighter: str
    topic: str
    options: list[str]
    ids: list[str]
    """What each option is known by in a saved fight."""
    suggested: int
    """What the fighter's tactic would answer."""


@mypyc_attr(allow_interpreted_subclasses=True)
class Asker:
    """Where a person's answers come from."""

    def ask(self, question: Question) -> int | None:
        """Return an index, or None to take the suggestion."""
        raise NotImplementedError

    def point(self, fighter: str, suggested: Spot, allows: Callable[[Spot], bool]) -> Spot:
        """Return a point on the field that is allowed."""
        return suggested


def name_of(subject: Spot) -> str:
    return subject.name if isinstance(subject, (Fighter, Item, Doorway)) else ""


@mypyc_attr(allow_interpreted_subclasses=True)
class Person(Tactic):
    """Asks whenever there is more than one legal answer, and suggests the adviser's."""

    def __init__(self, asker: Asker, adviser: Tactic) -> None:
        self.asker = asker
        self.adviser = adviser

    def _choose(
        self,
        fighter: Fighter,
        topic: str,
        legal: list[tuple[str, _T]],
        advice: _T,
        ids: list[str] | None = None,
    ) -> _T:
        """Ask among labelled answers. A name or a number is its own id."""
        answers = [answer for _, answer in legal]
        suggested = answers.index(advice)
        if len(legal) == 1:
            return advice
        labels = [label for label, _ in legal]
        index = self.asker.ask(Question(fighter.name, topic, labels, ids or labels, suggested))
        return answers[suggested if index is None else index]

    def _option(self, fighter: Fighter, topic: str, legal: list[_O], advice: _O) -> _O:
        labelled = [(each.label, each) for each in legal]
        return self._choose(fighter, topic, labelled, advice, [each.id for each in legal])

    @override
    def target(self, fight: Fight, fighter: Fighter) -> Fighter:
        advice = self.adviser.target(fight, fighter)
        legal = [
            (foe.name, foe)
            for foe in fight.foes[fighter.side]
            if foe is advice or (foe.fighting and fight.field.knows(fighter, foe))
        ]
        return self._choose(fighter, "target", legal, advice)

    @override
    def weapon(self, fight: Fight, fighter: Fighter) -> Weapon:
        legal = [(w.label, w) for w in fighter.weapons if legality.may_use(fight, fighter, w)]
        legal = legal or [(fighter.nothing.label, fighter.nothing)]
        return self._choose(fighter, "weapon", legal, self.adviser.weapon(fight, fighter))

    @override
    def action(self, fight: Fight, start: Action) -> Action:
        advice = self.adviser.action(fight, start.doing(start.maneuver))
        ways = {each: self._ways(fight, start, each) for each in fight.menu.maneuvers}
        if advice.maneuver.subject == POINT:
            ways[advice.maneuver] = [advice]
        legal = [each for each, actions in ways.items() if actions]
        maneuver = self._option(start.fighter, "maneuver", legal, advice.maneuver)
        actions = ways[maneuver]
        liked = next((each for each in actions if each.subject is advice.subject), actions[0])
        if maneuver.subject == POINT:

            def allows(spot: Spot) -> bool:
                return legality.may_perform(fight, liked.on(spot), maneuver)

            return liked.on(self.asker.point(start.fighter.name, liked.subject, allows))
        named = [(name_of(action.subject), action) for action in actions]
        return self._choose(
            start.fighter, "what" if maneuver.subject == THING else "whom", named, liked
        )

    def _ways(self, fight: Fight, start: Action, maneuver: Maneuver) -> list[Action]:
        if maneuver is fight.menu.nothing:
            return [start]
        actions = legality.open_actions(fight, start, maneuver)
        if maneuver.subject == POINT and not actions:
            stay = start.doing(maneuver).on(start.fighter.here())
            return [stay] if legality.may_perform(fight, stay, maneuver) else []
        return actions

    @override
    def declare(self, fight: Fight, strike: Strike) -> None:
        attacker, plain = strike.attacker, fight.menu.plain
        self.adviser.declare(fight, strike)
        advice = strike.style
        strike.style = plain

        most = int(strike.weapon.most_shots)
        counts = [(str(count), count) for count in range(1, most + 1)]
        strike.shots = self._choose(attacker, "shots", counts, int(strike.shots))

        parts = [
            ("random" if part is None else part.name, part)
            for part in legality.open_parts(fight, strike)
        ]
        part = self._choose(attacker, "location", parts, None if strike.at_random else strike.part)
        strike.at_random = part is None
        strike.part = strike.target.torso if part is None else part

        roll = attack_roll(fight, strike, False)
        styles = legality.open_styles(fight, strike, min(roll.level, roll.ceiling))
        strike.style = self._option(
            attacker, "style", styles, advice if advice in styles else plain
        )

    @override
    def advise(self, fight: Fight, strike: Strike) -> None:
        self.adviser.advise(fight, strike)

    @override
    def harm(self, fight: Fight, strike: Strike) -> float:
        return self.adviser.harm(fight, strike)

    @override
    def defend(self, fight: Fight, strike: Strike) -> None:
        self.adviser.defend(fight, strike)
        advice = (strike.defense, strike.evasion)
        legal: list[tuple[str, tuple[Defense, Evasion | None]]] = []
        ids: list[str] = []
        for defense in fight.menu.defenses:
            if legality.defense_base(fight, strike, defense) != NONE:
                strike.defense = defense
                legal.append((defense.label, (defense, None)))
                ids.append(defense.id)
                for evasion in list(fight.menu.evasions) if defense.evades else []:
                    if legality.may_evade(fight, strike, evasion) and evasion.bonus(strike) != NONE:
                        legal.append((f"{defense.label} and {evasion.label}", (defense, evasion)))
                        ids.append(f"{defense.id}-and-{evasion.id}")
        legal.append((fight.menu.no_defense.label, (fight.menu.no_defense, None)))
        ids.append(fight.menu.no_defense.id)
        strike.defense, strike.evasion = self._choose(strike.target, "defense", legal, advice, ids)

    @override
    def view(
        self, fight: Fight, fighter: Fighter, weapon: Weapon, foe: Fighter
    ) -> Appraisal | None:
        return self.adviser.view(fight, fighter, weapon, foe)

    @override
    def pick(
        self, fight: Fight, fighter: Fighter, question: str, labels: list[str], advised: i64
    ) -> i64:
        advice = int(self.adviser.pick(fight, fighter, question, labels, advised))
        legal = [(label, index) for index, label in enumerate(labels)]
        return self._choose(fighter, question, legal, advice)

    @override
    def pick_option(
        self, fight: Fight, fighter: Fighter, topic: str, options: list[Option], advised: i64
    ) -> i64:
        advice = options[self.adviser.pick_option(fight, fighter, topic, options, advised)]
        return options.index(self._option(fighter, topic, options, advice))
