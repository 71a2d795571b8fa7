"""What each browser is sent. A player's view is built up from what may be known, key by key."""

import math
from functools import partial
from itertools import chain, islice
from typing import Any

from rollunder.engine.field.lattice import step_x, step_y, way_of
from rollunder.engine.resolve.events import Event
from rollunder.importers.text import clean
from rollunder.model.errors import InputError
from rollunder.table.play.game import Game, Step
from rollunder.table.views import maps
from rollunder.table.views.scene import Scene
from rollunder.table.views.veil import UNSEEN

LINES = 60
"""The lines of the log that come with a view."""

_VISIBLE: tuple[str, ...] = ("name", "side", "at", "facing", "radius", "height")
_VISIBLE += ("state", "posture", "stunned", "awaited")
_SHARED = ("name", "second", "light")


class NotSeatedError(InputError):
    """The player's fighter is not in this fight, or it is not the one who is asked."""


def _tone(event: Event, side: int | None) -> str:
    kind: str = event["type"]
    if side is not None and "was_hidden" in event and event["was_hidden"][side]:
        return "maneuver"  # It is the first that they see of that turn.
    return kind if kind in ("maneuver", "damage", "out", "gm", "end") else ""


def _last_target(game: Game, step: Step, index: int) -> str | None:
    """Return whom the actor of one of a step's events had last attacked or aimed at."""
    actor = step.events[index].get("actor")
    before = (reversed(each.events) for each in reversed(game.trail) if each.id < step.id)
    events = chain(reversed(step.events[:index]), chain.from_iterable(before))
    aimed = (each for each in events if each["type"] in ("attack", "aim"))
    return next((each["other"] for each in aimed if each["actor"] == actor), None)


def lines_of(game: Game, step: Step, side: int | None) -> list[tuple[int, str, str]]:
    """Return one step's part of the `log`."""
    if side not in step.lines:
        veil = game.veil(side, step)
        friends = () if side is None else game.names_on(side)

        def words(index: int, event: Event) -> str:
            if side is None:
                return str(event["text"])
            target = partial(_last_target, game, step, index)
            return veil.at(event, side).line(event, side, friends, target)

        step.lines[side] = [
            (event["second"], _tone(event, side), text)
            for index, event in enumerate(step.events)
            if (text := words(index, event))
        ]
    return step.lines[side]


def log(game: Game, side: int | None, most: int | None = None) -> list[tuple[int, str, str]]:
    """Return the end of the log as (second, tone, text): for a side, or in full for the GM."""
    backward = (
        line for step in reversed(game.steps) for line in reversed(lines_of(game, step, side))
    )
    return list(islice(backward, most))[::-1]


def for_gm(game: Game) -> Scene:
    last = game.trail[-1]
    return {
        **game.scene,
        "map": maps.for_gm(game),
        "version": game.version,
        "asked": game.asked,
        "you": None,
        "unseen": game.steps[-1].unseen,
        "notices": [
            each["text"] for step in game.unwritten for each in step.events if each.get("notice")
        ],
        "log": log(game, None, LINES),
        "undo": None if last.kind == "start" else f"{last.who or 'the GM'}'s {last.kind}",
        "redo": game.can_redo,
    }


def side_of(game: Game, name: str) -> int:
    for index in range(len(game.encounter.sides)):
        if name in game.names_on(index):
            return index
    raise NotSeatedError("Your fighter is not in this fight. Ask the GM for a new code.")


def _token(card: Scene, *, watches_unseen: bool, on_hexes: bool) -> Scene:
    """Two exact facings would cross where an unseen foe stands, so such a one is only rough."""
    token = {name: card[name] for name in _VISIBLE}
    if watches_unseen and on_hexes:
        way = way_of(*card["facing"])
        token["facing"] = (step_x(way), step_y(way))
    elif watches_unseen:
        x, y = card["facing"]
        along = abs(x) >= abs(y)
        token["facing"] = (math.copysign(1, x), 0.0) if along else (0.0, math.copysign(1, y))
    return token


def _is_own_cover(piece: Scene, places: list[tuple[float, float]]) -> bool:
    """Say whether a piece is what a member's `cover` put a yard in front of one of some places."""
    return piece["width"] == 1 and any(abs(math.dist(piece["at"], at) - 1) < 1e-4 for at in places)


def for_side(game: Game, side: int) -> Scene:
    """Return what all the players of a side see."""
    scene, hidden = game.scene, game.steps[-1].unseen[side]
    ending = scene["ending"]
    knows, on_hexes = game.veil(side).knows, scene["map"] is not None
    lights = [e for e in scene["lights"] if knows(e["at"]) and e["carried_by"] not in hidden]
    lairs = [m.at for each in game.encounter.sides for m in each.members if m.name in hidden]
    return {
        **{name: scene[name] for name in _SHARED},
        "version": game.version,
        "asked": game.asked,
        "sides": [
            UNSEEN if game.names_on(index) <= set(hidden) else name
            for index, name in enumerate(scene["sides"])
        ],
        "turn": None if scene["turn"] in hidden else scene["turn"],
        "fighters": [
            _token(
                card, watches_unseen=scene["watching"][card["name"]] in hidden, on_hexes=on_hexes
            )
            for card in scene["fighters"]
            if card["name"] not in hidden
        ],
        "cover": [e for e in scene["cover"] if knows(e["at"]) and not _is_own_cover(e, lairs)],
        "lights": lights,
        "map": maps.for_side(game, side, lights),
        "log": log(game, side, LINES),
        "ending": ending and {"winner": ending["winner"]},
    }


def for_player(game: Game, name: str) -> dict[str, Any]:
    """Return what one player sees besides `for_side`."""
    asking, side = game.scene["asking"], side_of(game, name)
    if asking["fighter"] == name:
        asking = asking | {"topic": game.veil(side).mask(asking["topic"])}
    else:
        who = asking["fighter"] if asking["fighter"] in game.names_on(side) else ""
        asking = {"kind": "over" if asking["kind"] == "over" else "wait", "fighter": who}
    card = next((card for card in game.scene["fighters"] if card["name"] == name), None)
    sheet = card and card["sheet"]
    if sheet:
        mask = game.veil(side).mask
        sheet = sheet | {"bonuses": [b | {"label": mask(b["label"])} for b in sheet["bonuses"]]}
    return {"you": name, "asking": asking, "sheet": sheet}


def markdown(game: Game) -> str:
    """Return the GM's whole log as a Markdown page."""
    lines, now = [f"# {_literal(game.encounter.name)}"], None
    for second, tone, text in log(game, None):
        if second != now:
            lines += ["", f"## Second {second}" if second else "## Before the fight", ""]
            now = second
        lines.append(f"- **{_literal(text)}**" if tone == "maneuver" else f"- {_literal(text)}")
    return "\n".join(lines) + "\n"


def _literal(text: str) -> str:
    return "".join(f"\\{each}" if each in "\\`*_[]<>#|~&" else each for each in clean(text))
