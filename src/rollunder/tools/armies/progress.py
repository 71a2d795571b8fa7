"""A battle, one round at a time.

    ground = draw_up(first, second, tables, defense_bonus=0, siege=False)
    now = begin()
    while now.ending is None:
        now = next_round(ground, now, (Orders("attack", modifier=1), Orders()), dice)
    end = conclude(ground, now, dice)

Every value is frozen and holds no dice, so to undo a round is to keep the value before it, and
nothing can be learned of a round that has not been fought.
"""

from dataclasses import dataclass, replace
from typing import Literal

from rollunder.model.errors import InputError, within
from rollunder.tools.armies.aftermath import count_the_cost, follow_up
from rollunder.tools.armies.deployment import Field
from rollunder.tools.armies.dice import Dice
from rollunder.tools.armies.mass_combat import Strategy
from rollunder.tools.armies.reports import FollowUp, Round, Standing
from rollunder.tools.armies.rounds import (
    NO_DEEDS,
    BothOrders,
    Deeds,
    Orders,
    Sides,
    choose,
    fight_round,
    may_use,
    strategy_modifiers,
)
from rollunder.tools.levels import Modifier, modifiers

MOST_ROUNDS = 100
FRESH = Standing()
Ending = Literal["retreat", "destruction", "withdrawal", "stalemate"]
"""A withdrawal is a retreat that no one contests."""


@dataclass(frozen=True)
class Progress:
    sides: Sides
    log: tuple[Round, ...] = ()
    ending: Ending | None = None


@dataclass(frozen=True)
class Prospect:
    """One army's roll in the next round."""

    strategy: str
    modifiers: tuple[Modifier, ...]
    level: int


@dataclass(frozen=True)
class Outcome:
    sides: Sides
    """After the aftermath."""
    winner: str | None
    follow_up: FollowUp | None
    recovered: list[int]


def begin(first: Standing = FRESH, second: Standing = FRESH) -> Progress:
    """Start a battle, or take one up. Raises `InputError` for how no battle could stand."""
    for letter, side in zip("AB", (first, second), strict=True):
        within(f"casualties of {letter}", side.casualties, 0, 99)
        within(f"logistic casualties of {letter}", side.logistic_casualties, 0, 100)
        within(f"position of {letter}", side.position, 0, 1000)
        within(f"rounds fought by {letter}", len(side.used), 0, MOST_ROUNDS - 1)
    if first.position and second.position:
        raise InputError("position: only one army can have it. Give the difference to the leader.")
    return Progress((first, second))


def open_strategies(ground: Field, now: Progress, index: int) -> list[str]:
    """List what army 0 or 1 may be ordered to do in the next round."""
    known = ground.tables.strategies
    return [name for name, each in known.items() if may_use(ground, now.sides, index, each)]


def level_with(ground: Field, now: Progress, index: int, strategy: Strategy, modifier: int) -> int:
    """Return what an army would roll against if it used a strategy against a plain attack."""
    attack = ground.tables.strategies["attack"]
    chosen = (attack, strategy) if index else (strategy, attack)
    terms = strategy_modifiers(ground, now.sides, index, chosen, Orders(modifier=modifier))
    return ground.forces[index].army.commander.strategy + sum(value for _, value in terms)


def prospects(
    ground: Field, now: Progress, orders: BothOrders, deeds: tuple[Deeds, Deeds] = NO_DEEDS
) -> list[Prospect]:
    """Return what each army would roll against, after any rolls for heroism."""
    chosen, found = choose(ground, now.sides, orders), []
    for index, force in enumerate(ground.forces):
        terms = strategy_modifiers(ground, now.sides, index, chosen, orders[index], deeds[index])
        level = force.army.commander.strategy + sum(value for _, value in terms)
        found.append(Prospect(chosen[index].name, modifiers(t for t in terms if t[1]), level))
    return found


def next_round(ground: Field, now: Progress, orders: BothOrders, dice: Dice) -> Progress:
    """Fight one round. Raises `InputError` for an unknown strategy, or if the battle is over."""
    if now.ending is not None:
        raise InputError("The battle is over, so there is no round to fight.")
    chosen = choose(ground, now.sides, orders)
    if all(each.leaves or each.kind == "defense" for each in chosen):
        first, second = (replace(now.sides[i], left=chosen[i].leaves) for i in (0, 1))
        return Progress((first, second), now.log, "withdrawal")
    record, sides = fight_round(ground, now.sides, chosen, orders, dice)
    ending: Ending | None = None
    if any(side.casualties == 100 for side in sides):
        ending = "destruction"
    elif any(side.left for side in sides):
        ending = "retreat"
    elif record.number >= MOST_ROUNDS:
        ending = "stalemate"
    return Progress(sides, (*now.log, record), ending)


def conclude(ground: Field, end: Progress, dice: Dice, after: str | None = None) -> Outcome:
    """Play the aftermath. `after` is "pursue" or "hold", or None for the victor's usual choice."""
    if end.ending is None:
        raise InputError("The battle is not over. Fight another round.")
    sides, tables = list(end.sides), ground.tables
    destruction = end.ending == "destruction"
    beaten = [side.casualties == 100 if destruction else side.left for side in sides]
    won = beaten.index(False) if sum(beaten) == 1 else None
    pursuit = None
    if won is not None and end.ending == "retreat":
        force = ground.forces[won]
        wish = after or force.army.commander.after
        pursuit, sides[won], sides[1 - won] = follow_up(
            force, sides[won], sides[1 - won], wish, tables, dice
        )
    mutual = destruction and won is None
    final = [count_the_cost(sides[i], mutual or i == won, tables) for i in (0, 1)]
    return Outcome(
        (final[0], final[1]),
        None if won is None else ground.forces[won].name,
        pursuit,
        [sides[i].casualties - final[i].casualties for i in (0, 1)],
    )
