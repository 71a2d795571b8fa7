"""One round of battle: a Quick Contest of Strategy, and the casualties and ground that follow."""

import math
from dataclasses import dataclass

from rollunder.importers.place import look_up
from rollunder.tools.armies import heroes
from rollunder.tools.armies.deployment import Field
from rollunder.tools.armies.dice import Dice
from rollunder.tools.armies.heroes import Hero
from rollunder.tools.armies.mass_combat import Result, Strategy
from rollunder.tools.armies.reports import HeroRoll, Round, SideInRound, Standing
from rollunder.tools.levels import Modifier

Sides = tuple[Standing, Standing]
Chosen = tuple[Strategy, Strategy]


@dataclass(frozen=True)
class Orders:
    """What is decided for one army in one round."""

    strategy: str | None = None
    """None leaves it to the commander's plan, and to its limit on casualties."""
    modifier: int = 0
    """The GM's, to the Strategy roll."""
    heroes: tuple[Hero, ...] = ()


BothOrders = tuple[Orders, Orders]
Deeds = tuple[HeroRoll, ...]
NO_DEEDS: tuple[Deeds, Deeds] = ((), ())


def may_use(ground: Field, sides: Sides, index: int, strategy: Strategy) -> bool:
    """Say whether a strategy is open. One that takes preparing is otherwise a plain defense."""
    first_round = not sides[index].used
    ready = ground.siege or (ground.forces[index].defense_bonus > 0 and first_round)
    return ready or not strategy.prepared


def choose(ground: Field, sides: Sides, orders: BothOrders) -> Chosen:
    """Return both commanders' strategies for the next round. Two defenses make a skirmish."""
    first, second = (_choice(ground, sides, index, orders[index].strategy) for index in (0, 1))
    if first.kind == second.kind == "defense":
        first = second = ground.tables.strategies["skirmish"]
    return first, second


def _choice(ground: Field, sides: Sides, index: int, ordered: str | None) -> Strategy:
    side, enemy = sides[index], sides[1 - index]
    commander, strategies = ground.forces[index].army.commander, ground.tables.strategies
    if ordered is not None:
        strategy = look_up(ordered, strategies, "strategy")
    elif side.casualties >= commander.retreat_at and side.casualties > enemy.casualties:
        strategy = strategies[commander.retreat]
    else:
        strategy = strategies[commander.plan[min(len(side.used), len(commander.plan) - 1)]]
    return strategy if may_use(ground, sides, index, strategy) else strategies["defense"]


def strategy_modifiers(
    ground: Field, sides: Sides, index: int, chosen: Chosen, orders: Orders, deeds: Deeds = ()
) -> list[tuple[str, int]]:
    """Return all that modifies one army's roll."""
    force, side, own, theirs = ground.forces[index], sides[index], chosen[index], chosen[1 - index]
    favor = min(own.most_favor, len(force.superior.intersection(own.favors)))
    defense = force.defense_bonus if own.kind == "defense" else 0
    return [
        *force.modifiers,
        ("strategy", own.modifier),
        ("suited troops", favor),
        ("repeated", own.repeated if side.used[-1:] == (own.name,) else 0),
        ("defense bonus", math.ceil(defense * theirs.enemy_defense)),
        ("position", side.position),
        ("casualties", -(side.casualties // ground.tables.casualty_step)),
        ("GM", orders.modifier),
        ("heroism", _heroic_bonus(ground, deeds)),
    ]


def _heroic_bonus(ground: Field, deeds: Deeds) -> int:
    figures = ground.tables.heroes
    return min(figures.most_bonus, figures.bonus * sum(each.result == "heroic" for each in deeds))


def _present(side: Standing, orders: Orders) -> list[Hero]:
    return [each for each in orders.heroes if each.name not in side.out]


def roll_heroism(
    ground: Field, sides: Sides, orders: BothOrders, dice: Dice
) -> tuple[Deeds, Deeds]:
    first, second = (
        tuple(heroes.heroism(each, ground.tables.heroes, dice) for each in present)
        for present in map(_present, sides, orders)
    )
    return first, second


def fight_round(
    ground: Field, sides: Sides, chosen: Chosen, orders: BothOrders, dice: Dice
) -> tuple[Round, Sides]:
    """Fight a round, and return the record of it and how it leaves the two armies.

    The rolls are for heroism, then Strategy, then misfortune: of each, the first army's first.
    """
    figures, forces = ground.tables.heroes, ground.forces
    deeds = roll_heroism(ground, sides, orders, dice)
    modifiers = [strategy_modifiers(ground, sides, i, chosen, orders[i], deeds[i]) for i in (0, 1)]
    levels = [forces[i].army.commander.strategy + sum(n for _, n in modifiers[i]) for i in (0, 1)]
    rolls = [dice.roll(force.name, "Strategy", 3) for force in forces]
    lead = (levels[0] - rolls[0]) - (levels[1] - rolls[1])
    ahead = 0 if lead > 0 else 1
    margin = _margin(abs(lead), chosen[ahead], sides[ahead])
    result = next(row for row in reversed(ground.tables.results) if margin >= row.margin)
    margins = [margin if i == ahead else -margin for i in (0, 1)]
    gains = [_gain(result, margins[i], chosen[i], chosen[1 - i], sides[1 - i]) for i in (0, 1)]
    balance = sides[0].position + gains[0] - sides[1].position - gains[1]
    records, after = [], []
    for i, side in enumerate(sides):
        own = chosen[i]
        losses = min(100 - side.casualties, _losses(result, margins[i], own, chosen[1 - i]))
        present = _present(side, orders[i])
        fates = tuple(heroes.misfortune(each, losses, figures, dice) for each in present)
        exposed = own.kind == "flight" or (own.kind == "retreat" and margins[i] < 0)
        after.append(
            Standing(
                casualties=side.casualties + losses,
                logistic_casualties=min(100, side.logistic_casualties + losses * exposed),
                position=max(0, -balance if i else balance),
                used=(*side.used, own.name),
                left=own.kind == "flight" or (own.kind == "retreat" and margins[i] >= 0),
                out=(*side.out, *(each.name for each in fates if each.result == heroes.OUT)),
            )
        )
        records.append(
            SideInRound(
                name=forces[i].name,
                strategy=own.name,
                skill=forces[i].army.commander.strategy,
                modifiers=tuple(Modifier(label, n) for label, n in modifiers[i] if n),
                level=levels[i],
                roll=rolls[i],
                losses=losses,
                casualties=after[i].casualties,
                position=after[i].position,
                heroism=deeds[i],
                misfortunes=fates,
            )
        )
    number = max(len(side.used) for side in after)
    winner = forces[ahead].name if margin else None
    return Round(number, winner, abs(lead), margin, records), (after[0], after[1])


def _margin(won_by: int, strategy: Strategy, winner: Standing) -> int:
    """Return the margin that the winner's strategy makes of a win: up if it grows, else down."""
    factor = strategy.margin
    if strategy.margin_again is not None and strategy.name in winner.used:
        factor = strategy.margin_again
    return math.ceil(won_by * factor) if factor > 1 else math.floor(won_by * factor)


def _losses(result: Result, margin: int, own: Strategy, theirs: Strategy) -> int:
    if margin > 0:
        base, change = result.winner, -own.saves_on_win
    elif margin < 0:
        base, change = result.loser, theirs.inflicts_on_win - own.saves_on_loss
    else:
        base, change = result.loser, theirs.inflicts_on_tie - own.saves_on_tie
    return math.floor(max(0, base * own.own_losses + change) * theirs.enemy_losses)


def _gain(result: Result, margin: int, own: Strategy, theirs: Strategy, enemy: Standing) -> int:
    """Return the position that a side takes. A raid can only undo the enemy's."""
    if margin <= 0:
        return 0 if margin else theirs.yields_on_tie
    taken = max(0, result.position - theirs.holds) if own.kind in ("attack", "raid") else 0
    if own.kind == "raid" and not theirs.yields_on_loss:
        return min(taken, enemy.position)
    return taken + theirs.yields_on_loss
