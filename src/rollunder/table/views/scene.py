"""The state of a live fight as plain data: everything on the GM's screen but the log."""

from typing import Any

from rollunder.engine.field import movement
from rollunder.engine.field.doors import DOOR_STATES
from rollunder.engine.rules.hooks import overrides
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import (
    BROKEN,
    DEAD,
    DRAW,
    DROPPED,
    FLED,
    IN_HAND,
    STATES,
    STOWED,
    UNLIMITED,
    UNREADY,
)
from rollunder.engine.state.weapon import Item
from rollunder.model import scale
from rollunder.model.encounter import POSTURES
from rollunder.table.play import effects, modifiers, turn_order
from rollunder.table.play.asks import Ask
from rollunder.table.play.live import LiveFight

Scene = dict[str, Any]

_PLACES = {
    STOWED: "stowed",
    IN_HAND: "in hand",
    UNREADY: "unready",
    DROPPED: "dropped",
    BROKEN: "broken",
}


def marks_on(fight: Fight, fighter: Fighter) -> list[str]:
    """Name what the rules have marked a fighter with, such as "infected"."""
    return [name for name, mark in fight.shown_marks if fighter.marks[mark]]


def _lasting(fight: Fight, fighter: Fighter) -> list[str]:
    """Name what still matters of a fighter once it is down."""
    found = marks_on(fight, fighter)
    if fighter.crippled:
        parts = [f"{part.name} crippled" for part in fighter.parts if fighter.is_crippled(part)]
        found = [name for name in found if name != "crippled"] + parts
    return found


def _conditions(fight: Fight, fighter: Fighter) -> list[str]:
    found = _lasting(fight, fighter)
    if fighter.shock:
        found.append(f"shock -{fighter.shock}")
    if fighter.frenzied:
        found.append("berserk")
    if fighter.blinded:
        found.append("blinded")
    if fighter.aim:
        found.append(f"aiming {fighter.aim} s")
    if fighter.holders:
        found.append("grappled")
    if fighter.holding is not None:
        found.append("grappling")
    if not fighter.maneuver.defends:
        found.append("no defense")
    return found


def item_of(item: Item) -> dict[str, Any]:
    return {
        "name": item.name,
        "place": _PLACES[item.place],
        "loaded": item.loaded,
        "capacity": item.capacity,
        "spare": None if item.spare > UNLIMITED // 2 else item.spare,
    }


def _card(live: LiveFight, fighter: Fighter, telling: list[Rule]) -> dict[str, Any]:
    fight, arranged, name, weapon = live.fight, live.arranged, fighter.name, fighter.weapon
    return {
        # What anyone who sees the fighter can tell.
        "name": name,
        "side": fighter.side,
        "at": (fighter.x, fighter.y),
        "facing": (fighter.face_x, fighter.face_y),
        "radius": 0.5 + (fighter.half_length + fighter.half_width) / 2,
        "tall": scale.yards_at(fighter.sm),
        "height": fighter.z,
        "state": STATES[fighter.state],
        "posture": POSTURES[fighter.posture],
        "stunned": fighter.stunned,
        "awaited": fighter.awaited,
        "ridden": fight.field.rider_of(fighter) is not None,
        # What only the GM and its own player know.
        "sheet": {
            "hp": fighter.hp,
            "max_hp": fighter.max_hp,
            "fp": fighter.fp,
            "max_fp": fighter.max_fp,
            "move": movement.move_allowance(fight, fighter),
            "shock": fighter.shock,
            "blinded": fighter.blinded,
            "crippled": fighter.crippled != 0,
            "conditions": _conditions(fight, fighter),
            "lasting": [] if fighter.fighting else _lasting(fight, fighter),
            "running": [
                *(e for rule in telling for e in rule.describes(fight, fighter)),
                *effects.described(fight, arranged, fighter),
            ],
            "reach": weapon.farthest,
            "half_range": weapon.half_range,
            "ranged": weapon.ranged,
            "items": [
                item_of(item) for item in fighter.items if item.capacity or not item.attached
            ],
            "bonuses": modifiers.described(fight, arranged, fighter),
        },
        "gm": {
            "run_by": arranged.run_by.get(name) or live.seating.styles[fighter.index],
            "real_dice": name in arranged.real_dice,
            "hidden": name in arranged.hidden,
            "note": arranged.notes.get(name, ""),
        },
    }


def _ending(live: LiveFight) -> dict[str, Any]:
    """Say who won, and what it cost each fighter: since "finish", or else in all."""
    fight, before = live.fight, live.arranged.before or {}
    costs = []
    for each in fight.fighters:
        hp, fp, _ = before.get(each.name, (each.start_hp, each.start_fp, ""))
        if each.name not in live.arranged.removed:
            lost = {"hp": hp - each.hp, "fp": fp - each.fp, "state": STATES[each.state]}
            marks = [] if each.state == DEAD else marks_on(fight, each)
            costs.append({"name": each.name, "side": each.side, **lost, "conditions": marks})
    return {
        "winner": None if fight.winner == DRAW else fight.encounter.sides[fight.winner].name,
        "played_out": live.arranged.finishing,
        "rested": live.arranged.rested,
        "costs": costs,
    }


def _on_the_map(live: LiveFight) -> Scene:
    """Describe what can change on a map, other than fighters."""
    fight = live.fight
    return {
        "doors": [
            {"name": door.name, "line": door.line, "state": DOOR_STATES[door.state]}
            | {"dr": door.dr, "hp": door.max_hp - door.damage, "max_hp": door.max_hp}
            for door in fight.field.doors
        ],
        "things": [
            {"name": item.name, "at": (item.x, item.y), "owner": each.name}
            for each in fight.fighters
            for item in each.items
            if item.place == DROPPED
        ],
    }


def _because(live: LiveFight, ask: Ask) -> str:
    """Say why a question comes out of turn: an edit of the GM's, or a Wait that goes off."""
    is_waiter = ask.topic == "maneuver" and (live.actor is None or live.actor.name != ask.who)
    return "gm" if ask.aside else "wait" if is_waiter else ""


def describe(live: LiveFight, ask: Ask) -> Scene:
    """Describe a fight that stands at a question. Fighters are in turn order."""
    fight, encounter = live.fight, live.fight.encounter
    telling = [e for e in fight.rules if not e.idle and overrides(type(e), Rule.describes)]
    order = turn_order.as_wanted(fight, live.arranged)
    cards = [_card(live, each, telling) for each in order if each.name not in live.arranged.removed]
    places = {card["name"]: card["at"] for card in cards}
    gone = {each.name for each in fight.fighters if each.state == FLED}
    return {
        "name": encounter.name,
        "second": fight.second,
        "sides": [side.name for side in encounter.sides],
        "turn": None if live.actor is None else live.actor.name,
        "asking": {"kind": ask.kind, "fighter": ask.who, "topic": ask.topic},
        "because": _because(live, ask),
        "fighters": cards,
        "shown": sorted(live.arranged.shown),
        "watching": {
            each.name: (fight.nearest_foe(each) if each.target is each else each.target).name
            for each in fight.order
        },
        "light": encounter.light,
        "weather": encounter.weather,
        "lights": [
            {"name": each.name, "at": places.get(each.carried_by, each.at), "radius": each.radius}
            | {"carried_by": each.carried_by}
            for each in encounter.lights
            if each.carried_by not in gone
        ],
        "cover": [
            {"name": each.name, "at": each.at, "width": each.width, "low": each.low}
            for each in encounter.cover
        ],
        "map": None if encounter.map is None else _on_the_map(live),
        "ending": _ending(live) if fight.over else None,
    }
