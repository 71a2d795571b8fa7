"""What each browser is sent of a battle. Until both sides have ordered, no view reads the picks.

The one exception is a commander's own. The GM's screen gets neither, since people share it.
"""

from contextlib import suppress
from typing import Any

from rollunder.model.documents import as_data
from rollunder.table.battles.kept import KeptBattle
from rollunder.table.battles.setup import ground_of
from rollunder.table.battles.state import RollWanted, State
from rollunder.tools.armies import battle, battle_wording, progress, rounds
from rollunder.tools.armies.army import number
from rollunder.tools.armies.army_wording import figure
from rollunder.tools.armies.course import Course
from rollunder.tools.armies.reports import Odds, Round
from rollunder.tools.armies.strategy_wording import effects, label
from rollunder.tools.armies.totals import army_warnings

View = dict[str, Any]
_RUNS = 2000


def _options(state: State, side: int) -> list[View]:
    ground, modifier = ground_of(state.setup), state.hand.modifiers[side]
    strategies = ground.tables.strategies
    return [
        {
            "id": name,
            "label": label(name),
            "level": progress.level_with(ground, state.now, side, strategies[name], modifier),
            "effects": effects(strategies[name], ground.tables),
        }
        for name in progress.open_strategies(ground, state.now, side)
    ]


def _side(state: State, side: int, viewer: int | None) -> View:
    ground, hand = ground_of(state.setup), state.hand
    force, standing = ground.forces[side], (hand.outcome or state.now).sides[side]
    commander = force.army.commander
    view: View = {
        "name": force.name,
        "commander": commander.name,
        "skill": commander.strategy,
        "strength": figure(number(force.ts)),
        "left": figure(battle.remaining(force, standing)),
        "casualties": standing.casualties,
        "position": standing.position,
        "modifiers": [{"label": name, "value": value} for name, value in force.modifiers],
        "defense_bonus": force.defense_bonus,
        "gm_modifier": hand.modifiers[side],
        "heroes": [
            {"name": e.name, "out": e.name in standing.out} for e in state.setup.heroes[side]
        ],
        "ready": hand.picks[side] is not None,
    }
    if viewer in (None, side):
        view["roster"] = [
            f"{e.count:,} {e.name}" + (f" ({', '.join(e.class_labels)})" if e.class_labels else "")
            for e in force.army.elements
            if e.count
        ]
        view["warnings"] = army_warnings(force.army, ground.tables)
        view["plan"] = battle_wording.plan(commander)
        view["options"] = _options(state, side) if state.phase == "orders" else []
    if viewer == side:
        view["pick"] = as_data(hand.picks[side])
    return view


def _revealed(state: State) -> list[View] | None:
    if state.phase != "dice" or state.now.ending is not None:
        return None
    ground, orders = ground_of(state.setup), state.orders()
    deeds = rounds.NO_DEEDS
    with suppress(RollWanted):
        deeds = rounds.roll_heroism(ground, state.now.sides, orders, state.dice())
    return [
        as_data(prospect)
        | {
            "strategy": label(prospect.strategy),
            "skill": force.army.commander.strategy,
            "ordered": label(order.strategy or prospect.strategy),
            "risks": [f"{e.name} takes risk {e.risk:+}" for e in order.heroes if e.risk],
        }
        for force, order, prospect in zip(
            ground.forces, orders, progress.prospects(ground, state.now, orders, deeds), strict=True
        )
    ]


def _round(record: Round) -> View:
    keys = ("skill", "modifiers", "level", "roll")
    return {
        "number": record.number,
        "verdict": battle_wording.verdict(record),
        "sides": [
            {key: as_data(getattr(side, key)) for key in keys}
            | {"strategy": label(side.strategy), "lines": battle_wording.side_lines(side)}
            for side in record.sides
        ],
    }


def view(kept: KeptBattle, viewer: int | None) -> View:
    """Return the view for the commander of a side, or with None for the GM."""
    state, ground = kept.state, ground_of(kept.state.setup)
    wanted, end = state.wanted(), state.hand.outcome
    shown = {
        "version": kept.version,
        "title": kept.title,
        "you": viewer,
        "phase": state.phase,
        "round": state.round,
        "fighting": state.now.ending is None,
        "most_risk": ground.tables.heroes.most_risk,
        "sides": [_side(state, side, viewer) for side in (0, 1)],
        "revealed": _revealed(state),
        "rolls": as_data(state.hand.rolls),
        "wanted": wanted and {"side": wanted[0], **as_data(wanted[1])},
        "log": [_round(each) for each in state.now.log],
        "ending": end and battle_wording.aftermath(battle.told(ground, state.now, end)),
        "notes": battle.doubts(ground.tables, has_heroes=any(state.setup.heroes)),
    }
    if viewer is None:
        shown |= {"undo": kept.last_change or None, "redo": kept.can_redo}
    return shown


def odds(state: State) -> View:
    """Play on from the last whole round, with both sides by their plans."""
    first, second = (Course(state.now.sides[i], heroes=state.setup.heroes[i]) for i in (0, 1))
    found: Odds = battle.odds(ground_of(state.setup), (first, second), state.setup.seed, _RUNS)
    return {
        "wins": [wins / found.runs for wins in found.wins.values()],
        "about": "If both commanders follow their plans from here: "
        + battle_wording.odds_line(found),
    }
