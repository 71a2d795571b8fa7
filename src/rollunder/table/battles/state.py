"""How a battle stands, and what each thing that a person may do makes of it.

Both sides give orders in secret. Those are then revealed, and the round's dice are rolled one by
one. The round is fought again from its start with each die, until it asks for no more.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from typing_extensions import override

from rollunder.importers.place import look_up
from rollunder.model.errors import InputError, within
from rollunder.table.battles.setup import Setup, ground_of
from rollunder.table.storage.journal import StaleError
from rollunder.tools.armies import progress
from rollunder.tools.armies.dice import GivenDice
from rollunder.tools.armies.heroes import Hero
from rollunder.tools.armies.progress import Outcome, Progress
from rollunder.tools.armies.rounds import BothOrders, Orders

Phase = Literal["orders", "dice", "after", "over"]
After = Literal["pursue", "hold"]


class Roll(NamedTuple):
    who: str
    purpose: str
    dice: int
    total: int | None = None


@dataclass(frozen=True)
class Pick:
    """One side's orders."""

    strategy: str | None
    """None leaves it to the commander's plan."""
    risks: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Hand:
    """The round in hand, or the aftermath."""

    picks: tuple[Pick | None, Pick | None] = (None, None)
    modifiers: tuple[int, int] = (0, 0)
    rolls: tuple[Roll, ...] = ()
    after: After | None = None
    outcome: Outcome | None = None


class RollWanted(Exception):  # noqa: N818 - a signal, not an error
    def __init__(self, roll: Roll) -> None:
        self.roll = roll


class Dice(GivenDice):
    """Gives some totals, then up to `more` of the table's own, and then raises `RollWanted`."""

    def __init__(self, seed: int, run: int, totals: list[int], more: float = 0) -> None:
        super().__init__(seed, run, totals)
        self.rolls: list[Roll] = []
        self._most = len(totals) + more

    @override
    def roll(self, who: str, purpose: str, count: int) -> int:
        if len(self.rolls) >= self._most:
            raise RollWanted(Roll(who, purpose, count))
        self.rolls.append(Roll(who, purpose, count, total := super().roll(who, purpose, count)))
        return total


@dataclass(frozen=True)
class State:
    setup: Setup
    now: Progress = field(default_factory=progress.begin)
    hand: Hand = Hand()

    @property
    def phase(self) -> Phase:
        if self.now.ending is None:
            return "orders" if None in self.hand.picks else "dice"
        return "over" if self.hand.outcome else "dice" if self.hand.after else "after"

    @property
    def round(self) -> int:
        return len(self.now.log) + 1

    def name(self, side: int) -> str:
        return ground_of(self.setup).forces[side].name

    def heroes(self, side: int) -> list[Hero]:
        """Return those who are still in the battle."""
        return [e for e in self.setup.heroes[side] if e.name not in self.now.sides[side].out]

    def orders(self) -> BothOrders:
        def of(side: int) -> Orders:
            pick = self.hand.picks[side] or Pick(None)
            heroes = (replace(e, risk=pick.risks.get(e.name, 0)) for e in self.heroes(side))
            return Orders(pick.strategy, self.hand.modifiers[side], tuple(heroes))

        return of(0), of(1)

    def dice(self, *typed: int, more: float = 0) -> Dice:
        totals = [each.total or 0 for each in self.hand.rolls]
        return Dice(self.setup.seed, self.round, [*totals, *typed], more)

    def wanted(self) -> tuple[int, Roll] | None:
        """Return the next roll and whose side makes it, once the orders are in."""
        try:
            if self.phase in ("dice", "after"):
                self._played(self.dice())
        except RollWanted as stop:
            roll = stop.roll
            if roll.purpose in ("heroism", "misfortune"):
                return int(any(each.name == roll.who for each in self.heroes(1))), roll
            return int(roll.who == self.name(1)), roll
        return None

    # What a person may do.

    def order(self, side: int, strategy: str | None, risks: Mapping[str, int]) -> "State":
        self._expect("orders")
        ground, heroes = ground_of(self.setup), {e.name: e for e in self.heroes(side)}
        if strategy is not None:
            known = {each: each for each in progress.open_strategies(ground, self.now, side)}
            strategy = look_up(strategy, known, "strategy")
        most = ground.tables.heroes.most_risk
        taken = {
            look_up(name, heroes, "hero").name: within(f"{name}'s risk", risk, -most, most)
            for name, risk in risks.items()
        }
        pick, (first, second) = Pick(strategy, taken), self.hand.picks
        ordered = self._with(picks=(first, pick) if side else (pick, second))
        return ordered if ordered.phase == "orders" else ordered._rolled(ordered.dice())

    def modify(self, side: int, modifier: int) -> "State":
        if self.now.ending is not None:
            raise StaleError("No round is left to modify.")
        value, (first, second) = within("The modifier", modifier, -100, 100), self.hand.modifiers
        return self._with(modifiers=(first, value) if side else (value, second))

    def roll(self, total: int | None, *, rest: bool) -> "State":
        """Take a total that was rolled, or else have the table roll: one roll, or the `rest`."""
        self._expect("dice")
        if total is None:
            return self._rolled(self.dice(more=float("inf") if rest else 1))
        if (wanted := self.wanted()) and not (dice := wanted[1].dice) <= total <= 6 * dice:
            raise InputError(f"{dice}d cannot show {total}. Type {dice} to {6 * dice}.")
        return self._rolled(self.dice(total))

    def follow_up(self, after: After) -> "State":
        self._expect("after")
        return self._with(after=after)

    def _expect(self, phase: Phase) -> None:
        if self.phase != phase:
            raise StaleError("The battle has moved on since then, so nothing was changed.")

    def _with(self, **changes: object) -> "State":
        return replace(self, hand=replace(self.hand, **changes))  # type: ignore[arg-type]

    def _rolled(self, dice: Dice) -> "State":
        try:
            return self._played(dice)
        except RollWanted:
            return self._with(rolls=tuple(dice.rolls))

    def _played(self, dice: Dice) -> "State":
        ground = ground_of(self.setup)
        if self.now.ending is not None:
            return self._with(outcome=progress.conclude(ground, self.now, dice, self.hand.after))
        after = State(self.setup, progress.next_round(ground, self.now, self.orders(), dice))
        # An aftermath that takes no dice takes no choice either.
        return after if after.now.ending is None else after._rolled(after.dice())
