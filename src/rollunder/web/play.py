"""The routes of a fight.

They run on the event loop and never await while they hold a game, so changes cannot interleave.
"""

import asyncio
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, ConfigDict, Field, StrictInt
from pydantic_core import to_json

from rollunder.importers import limits
from rollunder.model.errors import InputError
from rollunder.model.names import key
from rollunder.packs.catalogue import all_packs
from rollunder.present import outlook
from rollunder.table.commands import reading
from rollunder.table.play import forecast
from rollunder.table.play.advice import advise
from rollunder.table.play.draft import Pick
from rollunder.table.play.edits import Edit
from rollunder.table.play.edits.base import Coordinate, Text, find
from rollunder.table.play.edits.rolls import CallRoll
from rollunder.table.play.game import MOST_FIGHTERS, Game
from rollunder.table.play.rollable import FRIGHT_CHECKS
from rollunder.table.views import maps, screens, sheet
from rollunder.tools.rule_list.rows import RuleRow, rule_rows
from rollunder.web.guard import tokens_in
from rollunder.web.keys import GM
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
    hidden: bool = False


class Command(Seen):
    text: Annotated[str, Field(max_length=limits.TEXT)]


class OwnRoll(Seen):
    fighter: Text
    what: Text


def _game(request: Request, name: str) -> Game:
    return site_of(request).saves.game(name)


def _view(request: Request, name: str) -> Response:
    view = site_of(request).hub.view(name, viewer_of(request))
    return Response(view, media_type="application/json")


def _changed(request: Request, name: str) -> Response:
    site_of(request).hub.changed(name)
    return _view(request, name)


def _own(request: Request, game: Game) -> list[str]:
    """Name a player's fighters. The GM has none."""
    names = viewer_of(request).fighters
    return screens.seated(game, names) if names else []


def _side(request: Request, game: Game) -> int | None:
    """Return a player's side, or None for the GM."""
    return next((screens.side_of(game, name) for name in _own(request, game)), None)


def _require(request: Request, game: Game, fighter: str, what: str) -> None:
    if viewer_of(request) != GM and fighter not in _own(request, game):
        raise screens.NotSeatedError(f"That {what} is not for your fighter.")


def _answering_side(request: Request, game: Game, version: int) -> int | None:
    """Return the side of a player who is the one asked, or None for the GM."""
    side = _side(request, game)
    game.expect(version, side)
    _require(request, game, game.scene["asking"]["fighter"], "question")
    return side


@router.post("/{name}/answer")
async def answer(request: Request, name: str, body: Reply) -> Response:
    game = _game(request, name)
    side = _answering_side(request, game, body.version)
    game.answer(game.version, body.listed(), body.total, side)
    if viewer_of(request) == GM:
        site_of(request).gather(name)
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
    site, tokens = site_of(request), tokens_in(request.headers)
    seat, look = site.seat(tokens, name), partial(site.hub.view, name, viewer_of(request))
    return site.hub.follow(name, look, lambda: site.seat(tokens, name) == seat)


@router.get("/{name}/sheet")
async def character_sheet(request: Request, name: str, fighter: str) -> dict[str, Any]:
    game = _game(request, name)
    _require(request, game, fighter, "sheet")
    fight = game.standing().fight
    who = find(fight, fighter)
    more = {"choices": sheet.choices_for_gm(fight, who)} if viewer_of(request) == GM else {}
    version = game.version_for(_side(request, game))
    return {"version": version, **sheet.sheet_of(fight, who), **more}


@router.post("/{name}/roll")
async def roll(request: Request, name: str, body: OwnRoll) -> Response:
    """Roll a line of a sheet in the open, which a player may do for their own."""
    game = _game(request, name)
    _require(request, game, body.fighter, "roll")
    if key(body.what) in FRIGHT_CHECKS:
        raise InputError("what: a Fright Check is the GM's to call for.")
    edit = CallRoll(kind="roll", fighters=[body.fighter], what=body.what)
    game.edit(game.expect(body.version, _side(request, game)), edit, body.fighter)
    return _changed(request, name)


@router.get("/{name}/completions")
async def completions(request: Request, name: str, text: str = "") -> dict[str, Any]:
    return reading.completed(text[: limits.TEXT], _game(request, name).standing())


@router.post("/{name}/command")
async def command(request: Request, name: str, body: Command) -> Response:
    game = _game(request, name)
    game.expect(body.version)
    game.edit(body.version, reading.edit_for(body.text, game.standing()))
    return _changed(request, name)


@router.get("/{name}/rules")
async def rules(request: Request, name: str) -> list[RuleRow]:
    return rule_rows(_game(request, name).live.fight.ruleset, all_packs())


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
    game = _game(request, name)
    game.add(body.version, body.side, character, body.count, body.at, hidden=body.hidden)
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
