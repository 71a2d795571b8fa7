"""Who decides for each fighter of a live fight: a person, or any of the tactics."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from typing_extensions import override

from rollunder.engine.actions import legality, turns
from rollunder.engine.actions.action import Action, in_hand
from rollunder.engine.actions.options import Option
from rollunder.engine.actions.person import Asker, Person, Question
from rollunder.engine.actions.tactic import Tactic
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.spot import Spot
from rollunder.engine.state.weapon import Weapon
from rollunder.table.play.arrangements import PERSON, Arrangements
from rollunder.table.play.asks import Answer, Ask, Reconsider
from rollunder.table.play.tape import Tape
from rollunder.tactics.styles import Bots, style_of

_T = TypeVar("_T")
Put = Callable[[Ask], Answer]
Halted = Callable[[Fighter], bool]


def _distinct(names: list[str]) -> tuple[str, ...]:
    if len(set(names)) == len(names):
        return tuple(names)
    return tuple(f"{x} #{n + 1}" if x in names[:n] else x for n, x in enumerate(names))


class _Through(Asker):
    """Puts the engine's questions in the table's form."""

    def __init__(self, put: Put) -> None:
        self.put = put

    @override
    def ask(self, question: Question) -> int:
        labels, ids = _distinct(question.options), _distinct(question.ids)
        advice = labels[question.suggested]
        answer = self.put(Ask("choice", question.fighter, question.topic, labels, advice, ids=ids))
        return labels.index(str(answer))

    @override
    def point(self, fighter: str, suggested: Spot, allows: Callable[[Spot], bool]) -> Spot:
        ask = Ask("point", fighter, "where", (), [suggested.x, suggested.y], reaches=allows)
        answer = self.put(ask)
        return Spot(float(answer[0]), float(answer[1])) if isinstance(answer, list) else suggested


def _decide(fighter: Fighter, act: Callable[[Tactic], _T]) -> _T:
    """Ask whoever runs a fighter, and ask again if the GM steps in meanwhile."""
    while True:
        tactic = fighter.tactic
        with suppress(Reconsider):
            return act(tactic.once if isinstance(tactic, Seat) else tactic)


class _Bot(Person):
    """A tactic whose choices go on the tape.

    A style that it has taken stays open, though a modifier corrected since puts it under its floor.
    """

    def __init__(self, fight: Fight, tape: Callable[[], Tape], tactic: Tactic) -> None:
        super().__init__(_Through(lambda ask: tape().chosen(ask)), tactic)
        self.styles, self.tape = fight.menu.styles, tape

    @override
    def weapon(self, fight: Fight, fighter: Fighter) -> Weapon:
        """What the GM has put in its hand before the fight stays there."""
        return fighter.weapon if fight.opening and fighter.held else super().weapon(fight, fighter)

    @override
    def _option(self, fighter: Fighter, topic: str, legal: list[Any], advice: Any) -> Any:
        if topic == "style" and (taken := self.tape().choices(fighter.name, topic)):
            legal = legal + [e for e in self.styles if e.id == taken[0] and e not in legal]
        return super()._option(fighter, topic, legal, advice)


class Seat(Person):
    """A person's place at the table. The fighter's own tactic advises them."""

    def __init__(self, put: Put, bot: Person, is_halted: Halted) -> None:
        super().__init__(_Through(put), bot.adviser)
        self.is_halted = is_halted
        self.bot = bot
        """Decides what nobody is asked."""
        self.once = Person(self.asker, bot.adviser)
        """Asks each question just once."""
        self.taken: Action | None = None
        """The action that it last chose."""

    @override
    def target(self, fight: Fight, fighter: Fighter) -> Fighter:
        # As a fight opens nobody has acted yet, so there is nothing worth asking.
        if fight.opening:
            return self.bot.target(fight, fighter)
        return _decide(
            fighter,
            lambda who: fighter.target if self.is_halted(fighter) else who.target(fight, fighter),
        )

    @override
    def weapon(self, fight: Fight, fighter: Fighter) -> Weapon:
        if fight.opening:
            return self.bot.weapon(fight, fighter)
        return _decide(
            fighter,
            lambda who: fighter.weapon if self.is_halted(fighter) else who.weapon(fight, fighter),
        )

    @override
    def action(self, fight: Fight, start: Action) -> Action:
        fighter = start.fighter

        def choose(who: Tactic) -> Action:
            if self.is_halted(fighter):
                return turns.decide(fight, fighter)
            # An edit may have put another weapon in hand.
            return who.action(fight, in_hand(fighter, fight.menu.nothing))

        self.taken = _decide(fighter, choose)
        return self.taken

    @override
    def declare(self, fight: Fight, strike: Strike) -> None:
        blank = strike.part, strike.at_random, strike.style, strike.shots

        def afresh(who: Tactic) -> None:
            strike.part, strike.at_random, strike.style, strike.shots = blank
            if not legality.may_target(fight, strike, strike.part):  # An edit has moved someone.
                part = legality.first_open_part(fight, strike)
                strike.part, strike.cancelled = part or strike.part, part is None
            if not strike.cancelled:
                who.declare(fight, strike)

        _decide(strike.attacker, afresh)

    @override
    def defend(self, fight: Fight, strike: Strike) -> None:
        blank = strike.defense, strike.evasion

        def afresh(who: Tactic) -> None:
            strike.defense, strike.evasion = blank
            who.defend(fight, strike)

        _decide(strike.target, afresh)

    @override
    def pick(
        self, fight: Fight, fighter: Fighter, question: str, labels: list[str], advised: int
    ) -> int:
        def choose(who: Tactic) -> int:
            asked = self.adviser if self.is_halted(fighter) else who
            return asked.pick(fight, fighter, question, labels, advised)

        return _decide(fighter, choose)

    @override
    def pick_option(
        self, fight: Fight, fighter: Fighter, topic: str, options: list[Option], advised: int
    ) -> int:
        return _decide(
            fighter, lambda who: who.pick_option(fight, fighter, topic, options, advised)
        )


class GmSeat(Tactic):
    """Puts a rule's question to the GM, whoever runs the fighter that it is about."""

    def __init__(self, put: Put, is_asked: Callable[[], bool]) -> None:
        self.asker, self.is_asked = _Through(put), is_asked

    @override
    def pick(
        self, fight: Fight, fighter: Fighter, question: str, labels: list[str], advised: int
    ) -> int:
        decided = fight.sides_left <= 1
        while self.is_asked():
            if decided != (fight.sides_left <= 1):
                return 0  # An edit has ended or reopened the fight, so the answer is No.
            with suppress(Reconsider):
                return self.asker.ask(Question("", question, labels, labels, advised))
        return advised


class Seating:
    """Keeps each fighter's `tactic` in step with the arrangements.

    `put` asks a person. What a bot chooses goes on the `tape`, unless the tactics are finishing.
    """

    def __init__(self, fight: Fight, put: Put, tape: Callable[[], Tape], is_halted: Halted) -> None:
        self.fight = fight
        self.tape = tape
        self.own = [fighter.tactic for fighter in fight.fighters]
        self.styles = [style_of(fighter) for fighter in fight.fighters]
        self.seats = [Seat(put, _Bot(fight, tape, tactic), is_halted) for tactic in self.own]
        self.bots: Bots | None = None

    def arrange(self, arranged: Arrangements) -> None:
        everyone = zip(self.fight.fighters, self.styles, self.own, self.seats, strict=True)
        for fighter, style, own, seat in everyone:
            wanted = arranged.run_by.get(fighter.name, style)
            if wanted not in (PERSON, style):
                self.bots = self.bots or Bots(self.fight)
                other = self.bots.make(fighter, wanted)
                fighter.tactic = other if arranged.finishing else _Bot(self.fight, self.tape, other)
            elif arranged.finishing:
                fighter.tactic = own
            else:
                fighter.tactic = seat if wanted == PERSON else seat.bot
