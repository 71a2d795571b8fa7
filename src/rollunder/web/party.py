"""The players' links, and taking their characters on to the next fight."""

from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from rollunder.api import pick_seed
from rollunder.model.errors import within
from rollunder.table.play import carry
from rollunder.table.play.arrangements import PERSON
from rollunder.table.play.edits.base import Text
from rollunder.table.storage.library import Plan
from rollunder.web.guard import GM_COOKIE, MOST_SEATS, SEAT_COOKIE
from rollunder.web.keys import GM, qr_code
from rollunder.web.saves import started
from rollunder.web.site import Site, page, site_of

router = APIRouter()

_A_YEAR = 365 * 24 * 3600


class Revoking(BaseModel, extra="forbid"):
    fighter: Text


class Next(BaseModel, extra="forbid"):
    encounter: str
    """The name of a kept or a bundled encounter."""
    side: int = 0
    seed: int | None = None


@router.get("/fights/{name}/seats")
async def seats(request: Request, name: str) -> Response:
    site = site_of(request)
    game = site.saves.game(name)
    site.gather(name)
    cards, party = game.scene["fighters"], game.names_on(0)
    people = [card["name"] for card in cards if card["gm"]["run_by"] == PERSON]
    links = {each: site.link_for(name, each) for each in people}
    shown = [
        {"name": each, "link": link, "lasts": each in party} | {"code": qr_code(link)}
        for each, link in links.items()
    ]
    about = {"id": name, "title": game.encounter.name, "unseen": game.veil(0).hidden}
    return page("seats", 200, lan=bool(site.keys), seats=shown, **about)


@router.get("/join/{token}")
async def join(request: Request, token: str) -> Response:
    """Swap a link's token for a cookie, which keeps it out of the address bar."""
    keys = site_of(request).keys
    viewer = keys.viewer(token) if keys else None
    if keys is None or viewer is None:
        raise HTTPException(401, "That link is not one of this table's. Ask the GM for a new code.")
    held = request.cookies.get(SEAT_COOKIE, "").split("~")[:MOST_SEATS]
    tokens = [*dict.fromkeys([token, *filter(keys.viewer, held)])][:MOST_SEATS]
    name, value = (GM_COOKIE, token) if viewer == GM else (SEAT_COOKIE, "~".join(tokens))
    response = RedirectResponse("/", 303)
    response.set_cookie(name, value, _A_YEAR, httponly=True, samesite="lax")
    return response


@router.post("/api/links/revoke", status_code=204)
async def revoke(request: Request, body: Revoking) -> None:
    site = site_of(request)
    site.party.revoke(body.fighter)
    site.hub.changed_all()


def _carried(site: Site, name: str, side: int) -> Plan:
    game = site.saves.game(name)
    within("side", side, 0, len(game.encounter.sides) - 1)
    live, finished = game.standing(), game.scene["asking"]["kind"] == "over"
    return carry.carried(site.library, live.fight, live.arranged, side, finished=finished)


@router.post("/api/fights/{name}/survivors", status_code=201)
async def survivors(request: Request, name: str, side: int = 0) -> dict[str, Any]:
    site = site_of(request)
    plan = _carried(site, name, side)
    return {"id": site.library.keep(plan), "notes": plan["notes"]}


@router.post("/api/fights/{name}/next", status_code=201)
async def next_fight(request: Request, name: str, body: Next) -> dict[str, Any]:
    """Start an encounter with a side of this fight in the place of its first."""
    site = site_of(request)
    plan, party = site.library.plan(body.encounter), _carried(site, name, body.side)
    encounter = site.library.encounter(carry.into(site.library, plan, party))
    return {"id": await started(site, encounter, pick_seed(body.seed)), "notes": party["notes"]}
