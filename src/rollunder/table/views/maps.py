"""What each browser is sent of a map: its ground, its picture, and the doors and things on it."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any

from PIL.Image import Image

from rollunder.model.errors import InputError
from rollunder.present import picture
from rollunder.table.storage.pictures import SIDE
from rollunder.table.views import ground
from rollunder.table.views.explored import Known
from rollunder.table.views.scene import Scene

if TYPE_CHECKING:
    from rollunder.table.play.game import Game

_FOR_A_PHONE = 2048
"""Pixels a side."""
_FARTHEST_GLOW = 60.0


def ground_for(game: Game, side: int | None) -> ground.Ground:
    """Return the ground as a side knows it, or all of it for the GM."""
    if game.survey is None:
        raise InputError("This fight has no map.")
    known, tiles = game.known(side), game.survey.tiles
    basis = known and (known.seen, known.now and known.now.signature)
    if side not in game.grounds or game.grounds[side][0] != basis:
        drawn = ground.whole(tiles) if known is None else ground.as_known(tiles, known)
        shown = tiles.place.picture if game.picture.content else None
        drawn["picture"] = shown and {
            "box": shown.box if known is None else drawn["box"],
            "key": ground.key_of(drawn["floor"]),
        }
        game.grounds[side] = basis, drawn | {"key": ground.key_of(drawn)}
    return game.grounds[side][1]


@lru_cache(2)
def _decoded(content: bytes) -> Image:
    return picture.opened(content, SIDE)


def _masked(content: bytes, *where: Any) -> bytes:
    part = picture.cut_out(_decoded(content), *where)
    part.thumbnail((_FOR_A_PHONE, _FOR_A_PHONE))
    return picture.as_webp(part)


def picture_for(game: Game, side: int | None) -> Callable[[], bytes]:
    """Return the slow work that gives the picture as WebP, which any thread may do."""
    survey, content, known = game.survey, game.picture.content, game.known(side)
    if survey is None or survey.tiles.place.picture is None or not content:
        raise InputError("This fight has no picture.")
    if known is None:
        return lambda: content
    tiles, hexes = survey.tiles, ground.seen_hexes(known)
    shapes = [list(tiles.outline(one)) for one in hexes]
    box = survey.tiles.place.picture.box
    return partial(_masked, content, box, ground.window(tiles, hexes), shapes)


def _lamplit(
    game: Game, lights: list[Scene], doors: list[Scene], known: Known | None
) -> ground.Ground | None:
    """Return the ground in the full light of some lamps. A door that is not given is shut."""
    if game.survey is None or game.encounter.light == 0:
        return None
    given, tiles = {door["name"]: door["state"] for door in doors}, game.survey.tiles
    states = [given.get(door.name, "shut") for door in tiles.place.doors]
    lamps = ((e["at"][0], e["at"][1], min(e["radius"], _FARTHEST_GLOW) + 0.5) for e in lights)
    lit = (one for one in game.survey.lit(lamps, states) if known is None or known.seen[one])
    return ground.region(tiles, lit, fitted=False)


def for_gm(game: Game) -> Scene | None:
    place = game.encounter.map
    if place is None:
        return None
    notes = [*place.notes, *filter(None, [game.picture.trouble])]
    scene = game.scene
    lit = _lamplit(game, scene["lights"], scene["map"]["doors"], None)
    return {**scene["map"], "ground": ground_for(game, None)["key"], "lit": lit, "notes": notes}


def for_side(game: Game, side: int, lights: list[Scene]) -> Scene | None:
    """`lights` are those that the side knows of."""
    if game.encounter.map is None:
        return None
    scene, hidden, known = game.scene, game.steps[-1].unseen[side], game.known(side)
    if known is not None:  # A weapon stays in plain view when its owner has gone.
        hidden = [card["name"] for card in scene["fighters"] if card["gm"]["hidden"]]
    states = {} if known is None else known.doors
    doors = [
        {"name": door["name"], "line": door["line"], "state": states[door["name"]]}
        for door in scene["map"]["doors"]
        if door["name"] in states
    ]
    return {
        "ground": ground_for(game, side)["key"],
        "doors": doors,
        "lit": _lamplit(game, lights, doors, known),
        "things": [
            {"name": thing["name"], "at": thing["at"]}
            for thing in scene["map"]["things"]
            if thing["owner"] not in hidden and (known is None or known.is_in_view(thing["at"]))
        ],
    }
