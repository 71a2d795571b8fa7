"""The HTML pages. The fight and the encounter editor are drawn by the modules in static/."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, Request, Response

from rollunder.table.storage.disk import MissingError
from rollunder.web.keys import GM
from rollunder.web.site import page, site_of, viewer_of

router = APIRouter()


@router.get("/")
async def home(request: Request) -> Response:
    site, viewer = site_of(request), viewer_of(request)
    if viewer != GM:
        with suppress(MissingError):
            return await fight(request, viewer.fight or "")
        return page("waiting", player=True, names=viewer.fighters)
    name = site.featured
    return await (start(request) if name is None else fight(request, name))


@router.get("/start")
async def start(request: Request) -> Response:
    site = site_of(request)
    fights = await asyncio.to_thread(site.saves.listing)
    return page("start", fights=fights, encounters=site.library.encounter_list())


@router.get("/prepare")
async def prepare() -> Response:
    return page("prepare")


@router.get("/fights/{name}")
async def fight(request: Request, name: str) -> Response:
    await site_of(request).open(name)
    title = site_of(request).saves.game(name).encounter.name
    player = viewer_of(request).fighter
    previewed = player if request.query_params.get("as") == player else None
    return page("fight", id=name, title=title, player=player, previewed=previewed)
