"""The routes of a fight.

They run on the event loop and never await while they hold a game, so changes cannot interleave.
"""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, ConfigDict, Field, StrictInt
from pydantic_core import to_json

from rollunder.model.errors import within
from rollunder.present import outlook
from rollunder.table.play import forecast
from rollunder.table.play.advice import advise
from rollunder.table.play.carry import carried
from rollunder.table.play.draft import Pick
from rollunder.table.play.edits import Coordinate, Edit, Text
from rollunder.table.play.game import MOST_FIGHTERS, Game
from rollunder.table.views import maps, screens
from rollunder.web.saves import edit_apart
from rollunder.web.site import site_of, viewer_of

router = APIRouter(prefix="/api/fights")

Label = Annotated[str, Field(max_length=1000)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Seen(Body):
    version: int
    """That of the view which the sender acts on."""


class Picks(Seen):
    picks: Annotated[
        list[tuple[Label, Label | tuple[Coordinate, Coordinate]]], Field(max_length=50)
    ] = []

    def listed(self) -> list[Pick]:
        return [(topic, v if isinstance(v, str) else list(v)) for topic, v in self.picks]


class Reply(Picks):
    total: StrictInt | None = None
    """What the dice showed, without adds."""


class Editing(Seen):
    edit: Edit


class Adding(Seen):
    use: Text
    side: Text
    count: Annotated[int, Field(ge=1, le=MOST_FIGHTERS)] = 1
    at: tuple[Coordinate, Coordinate] | None = None


def _game(request: Request, name: str) -> Game:
    return site_of(request).saves.game(name)


def _view(request: Request, name: str) -> Response:
    view = site_of(request).hub.view(name, viewer_of(request))
    return Response(view, media_type="application/json")


def _changed(request: Request, name: str) -> Response:
    site_of(request).hub.changed(name)
    return _view(request, name)


def _side(request: Request, game: Game) -> int | None:
    """Return a player's side, or None for the GM."""
    fighter = viewer_of(request).fighter
    return None if fighter is None else screens.side_of(game, fighter)


def _answering_side(request: Request, game: Game, version: int) -> int | None:
    """Return the side of a player who is the one asked, or None for the GM."""
    game.expect(version)
    fighter = viewer_of(request).fighter
    if fighter is None:
        return None
    if game.scene["asking"]["fighter"] != fighter:
        raise screens.NotSeatedError("That question is not for your fighter.")
    return screens.side_of(game, fighter)


@router.post("/{name}/answer")
async def answer(request: Request, name: str, body: Reply) -> Response:
    game = _game(request, name)
    side = _answering_side(request, game, body.version)
    game.answer(body.version, body.listed(), body.total, side)
    return _changed(request, name)


@router.post("/{name}/question")
async def question(request: Request, name: str, body: Picks) -> Response:
    """Try some picks, and change nothing."""
    game = _game(request, name)
    form = game.form(body.listed(), _answering_side(request, game, body.version))
    return Response(to_json(form), media_type="application/json")


@router.get("/{name}")
async def view(request: Request, name: str) -> Response:
    return _view(request, name)


@router.get("/{name}/stream")
async def stream(request: Request, name: str) -> Response:
    return site_of(request).hub.stream(name, viewer_of(request))


@router.post("/{name}/edit")
async def edit(request: Request, name: str, body: Editing) -> Response:
    if body.edit.kind == "finish":
        await edit_apart(site_of(request), name, body.version, body.edit)
    else:
        _game(request, name).edit(body.version, body.edit)
    return _changed(request, name)


@router.post("/{name}/fighters")
async def add(request: Request, name: str, body: Adding) -> Response:
    character = site_of(request).library.fighter(body.use)
    _game(request, name).add(body.version, body.side, character, body.count, body.at)
    return _changed(request, name)


@router.post("/{name}/undo")
async def undo(request: Request, name: str, body: Seen) -> Response:
    _game(request, name).undo(body.version)
    return _changed(request, name)


@router.post("/{name}/redo")
async def redo(request: Request, name: str, body: Seen) -> Response:
    _game(request, name).redo(body.version)
    return _changed(request, name)


@router.get("/{name}/odds")
async def odds(request: Request, name: str) -> dict[str, Any]:
    game = _game(request, name)
    version, workers = game.version, site_of(request).workers
    found = await workers.calculate(forecast.of_position, game.encounter, game.position)
    return {"version": version, **outlook.document(found)}


@router.post("/{name}/advice")
async def advice(request: Request, name: str, body: Picks) -> dict[str, Any]:
    game = _game(request, name)
    game.expect(body.version)
    workers = site_of(request).workers
    return await workers.calculate(advise, game.encounter, game.position, body.listed())


@router.get("/{name}/log")
async def log(request: Request, name: str) -> list[tuple[int, str, str]]:
    game = _game(request, name)
    return screens.log(game, _side(request, game))


@router.get("/{name}/ground")
async def ground(request: Request, name: str) -> Response:
    game = _game(request, name)
    shapes = maps.ground_for(game, _side(request, game))
    return Response(to_json(shapes), media_type="application/json")


@router.get("/{name}/picture")
async def picture(request: Request, name: str) -> Response:
    game = _game(request, name)
    draw = maps.picture_for(game, _side(request, game))
    return Response(await asyncio.to_thread(draw), media_type="image/webp")


@router.post("/{name}/survivors", status_code=201)
async def survivors(request: Request, name: str, side: int = 0) -> dict[str, Any]:
    game, library = _game(request, name), site_of(request).library
    within("side", side, 0, len(game.encounter.sides) - 1)
    live, finished = game.standing(), game.scene["asking"]["kind"] == "over"
    plan = carried(library, live.fight, live.arranged, side, finished=finished)
    return {"id": library.keep(plan), "notes": plan["notes"]}
