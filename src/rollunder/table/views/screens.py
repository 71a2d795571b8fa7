"""What each browser is sent. A player's view is built up from what may be known, key by key."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING, Any

from rollunder.engine.field.lattice import step_x, step_y, way_of
from rollunder.engine.resolve.events import Event
from rollunder.importers.text import clean
from rollunder.model.errors import InputError
from rollunder.model.maps import Point
from rollunder.table.play.steps import Step
from rollunder.table.views import maps
from rollunder.table.views.scene import Scene
from rollunder.table.views.telling import line_for

if TYPE_CHECKING:
    from rollunder.table.play.game import Game

LINES = 60
"""The lines of the log that come with a view."""

_VISIBLE: tuple[str, ...] = ("name", "side", "at", "radius", "tall", "height")
_VISIBLE += ("state", "posture", "stunned", "awaited", "ridden")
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
            return line_for(veil.at(event, side), event, side, friends, target, game.phrases)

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


def _recent(game: Game, side: int | None) -> Scene:
    """`news` counts the lines of the latest step that a side noticed."""
    latest = next(step for step in reversed(game.steps) if side not in step.unnoticed)
    news = len(lines_of(game, latest, side))
    return {"log": log(game, side, LINES), "news": min(news, LINES)}


def _undone(step: Step) -> str:
    return f"{step.who}'s answer" if step.who else f"the GM's {step.kind}"


def for_gm(game: Game) -> Scene:
    last = game.trail[-1]
    return {
        **game.scene,
        "map": maps.for_gm(game),
        "version": game.version,
        "asked": game.asked(None),
        "you": None,
        "unseen": game.steps[-1].unseen,
        "notices": [
            each["text"] for step in game.unwritten for each in step.events if each.get("notice")
        ],
        **_recent(game, None),
        "undo": None if last.kind == "start" else _undone(last),
        "redo": game.can_redo,
    }


def side_of(game: Game, name: str) -> int:
    for index in range(len(game.encounter.sides)):
        if name in game.names_on(index):
            return index
    raise NotSeatedError("Your fighter is not in this fight. Ask the GM for a new code.")


def _way_to(card: Scene, other: Scene) -> Point:
    yards = math.dist(card["at"], other["at"]) or 1.0
    return (other["at"][0] - card["at"][0]) / yards, (other["at"][1] - card["at"][1]) / yards


def _facing(card: Scene, scene: Scene, seen: list[Scene], unseen: list[Scene]) -> Point:
    """Return a facing that points to no `unseen` foe: to the nearest in sight, or else east."""
    facing, watched = card["facing"], scene["watching"][card["name"]]
    if any(e["name"] == watched or math.dist(_way_to(card, e), facing) < 1e-6 for e in unseen):
        foes = [e for e in seen if e["side"] != card["side"] and e["at"] != card["at"]]
        foes.sort(key=lambda each: (each["state"] != "fighting", math.dist(card["at"], each["at"])))
        facing = _way_to(card, foes[0]) if foes else (1.0, 0.0)
    if scene["map"] is None:
        return facing[0], facing[1]
    return step_x(way_of(*facing)), step_y(way_of(*facing))


def _is_own_cover(piece: Scene, places: list[tuple[float, float]]) -> bool:
    """Say whether a piece is what a member's `cover` put a yard in front of one of some places."""
    return piece["width"] == 1 and any(abs(math.dist(piece["at"], at) - 1) < 1e-4 for at in places)


def for_side(game: Game, side: int) -> Scene:
    """Return what all the players of a side see."""
    counts = {"version": game.version_for(side), "asked": game.asked(side)}
    return _field(game, side) | counts | _recent(game, side)


def in_sight(game: Game, side: int) -> Scene:
    """Return all that any player of a side is sent, but for the log and the counts of steps."""
    return _field(game, side) | for_player(game, *sorted(game.names_on(side)))


def _field(game: Game, side: int) -> Scene:
    scene, hidden = game.scene, game.steps[-1].unseen[side]
    ending = scene["ending"]
    seen = [card for card in scene["fighters"] if card["name"] not in hidden]
    # On a map nobody turns to a foe whom they know nothing of, unless the GM has hidden it.
    unseen = [
        card
        for card in scene["fighters"]
        if card["name"] in hidden and (scene["map"] is None or card["gm"]["hidden"])
    ]
    knows = game.veil(side).knows
    sides = ["" if game.names_on(n) <= set(hidden) else e for n, e in enumerate(scene["sides"])]
    while not sides[-1]:
        sides.pop()
    lights = [e for e in scene["lights"] if knows(e["at"]) and e["carried_by"] not in hidden]
    lairs = [m.at for each in game.encounter.sides for m in each.members if m.name in hidden]
    return {
        **{name: scene[name] for name in _SHARED},
        "sides": sides,
        "turn": None if scene["turn"] in hidden else scene["turn"],
        "fighters": [
            {name: card[name] for name in _VISIBLE} | {"facing": _facing(card, scene, seen, unseen)}
            for card in seen
        ],
        "cover": [e for e in scene["cover"] if knows(e["at"]) and not _is_own_cover(e, lairs)],
        "lights": lights,
        "map": maps.for_side(game, side, lights),
        "ending": ending and {"winner": ending["winner"]},
    }


def seated(game: Game, names: Sequence[str]) -> list[str]:
    """Return those of one phone's fighters who are on its side, the one who is asked first."""
    sides = [game.names_on(index) for index in range(len(game.encounter.sides))]
    there = [name for name in names if any(name in side for side in sides)] or [names[0]]
    own = sides[side_of(game, there[0])]
    asked = game.scene["asking"]["fighter"]
    return sorted((name for name in there if name in own), key=lambda name: name != asked)


def for_player(game: Game, *names: str) -> dict[str, Any]:
    """Return what the player of some `seated` fighters sees besides `for_side`."""
    asking, side = game.scene["asking"], side_of(game, names[0])
    mask = game.veil(side).mask
    if asking["fighter"] in names:
        asking = asking | {"topic": mask(asking["topic"])}
    else:
        who = asking["fighter"] if asking["fighter"] in game.names_on(side) else ""
        asking = {"kind": "over" if asking["kind"] == "over" else "wait", "fighter": who}
    sheets = {e["name"]: e["sheet"] for e in game.scene["fighters"] if e["name"] in names}
    for name, sheet in sheets.items():
        bonuses = [each | {"label": mask(each["label"])} for each in sheet["bonuses"]]
        sheets[name] = sheet | {"bonuses": bonuses, "running": list(map(mask, sheet["running"]))}
    because = game.scene["because"] if asking["fighter"] in names else ""
    own = {"you": names[0], "sheet": sheets.get(names[0]), "sheets": sheets}
    return {**own, "asking": asking, "because": because}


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
