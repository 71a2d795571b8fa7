"""The HTML pages. The fight and the encounter editor are drawn by the modules in static/."""

import asyncio
from typing import Any

import segno
from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse
from starlette.exceptions import HTTPException

from rollunder.model.errors import InputError
from rollunder.table.play.arrangements import PERSON
from rollunder.web import tools
from rollunder.web.guard import GM_COOKIE, SEAT_COOKIE
from rollunder.web.keys import GM, Viewer
from rollunder.web.site import page, site_of, viewer_of
from rollunder.web.tools.form import choices

router = APIRouter()

_A_YEAR = 365 * 24 * 3600


@router.get("/")
async def home(request: Request) -> Response:
    name = viewer_of(request).fight or site_of(request).featured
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
    title = site_of(request).saves.game(name).encounter.name
    return page("fight", id=name, title=title, player=viewer_of(request).fighter)


@router.get("/fights/{name}/seats")
async def seats(request: Request, name: str) -> Response:
    site = site_of(request)
    game = site.saves.game(name)
    people = [card["name"] for card in game.scene["fighters"] if card["gm"]["run_by"] == PERSON]
    links = {each: site.link(Viewer(name, each)) for each in people} if site.keys else {}
    codes = [
        (each, link, segno.make(link).svg_data_uri(scale=5, light="#fff"))
        for each, link in links.items()
    ]
    about: dict[str, Any] = {
        "id": name,
        "title": game.encounter.name,
        "unseen": game.veil(0).hidden,
    }
    return page("seats", lan=bool(site.keys), seats=codes, **about)


@router.get("/join/{token}")
async def join(request: Request, token: str) -> Response:
    """Swap a link's token for a cookie, which keeps it out of the address bar."""
    keys = site_of(request).keys
    viewer = keys.viewer(token) if keys else None
    if viewer is None:
        raise HTTPException(401, "That link is not one of this table's. Ask the GM for a new code.")
    response = RedirectResponse("/", 303)
    cookie = GM_COOKIE if viewer == GM else SEAT_COOKIE
    response.set_cookie(cookie, token, _A_YEAR, httponly=True, samesite="lax")
    return response


@router.get("/tools")
async def first_tool() -> Response:
    return RedirectResponse(f"/tools/{next(iter(tools.TOOLS))}", 303)


@router.get("/tools/{name}")
async def tool(request: Request, name: str) -> Response:
    if name not in tools.TOOLS:
        raise HTTPException(404, "There is no such calculator.")
    site, chosen = site_of(request), tools.TOOLS[name]
    values = {each.name: request.query_params.get(each.name, each.start) for each in chosen.fields}
    blocks, error = [], None
    try:
        blocks = await site.workers.calculate(tools.work_out, name, site.library, values)
    except InputError as refusal:
        error = str(refusal)
    return page(
        "tool",
        400 if error else 200,
        tools=tools.TOOLS,
        name=name,
        choices={each.name: choices(each, site.library) for each in chosen.fields},
        values=values,
        blocks=blocks,
        error=error,
    )
