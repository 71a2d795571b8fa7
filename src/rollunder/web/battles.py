"""The pages and routes of a Mass Combat battle.

The GM's are under `/api/battles/ID`. A commander's are the few under `/api/command/TOKEN`, which
the guard leaves open: the token says which battle and side, and is checked here.
"""

import asyncio
import hmac
from collections.abc import Callable
from typing import Annotated, Any, Literal, NamedTuple

from fastapi import APIRouter, Depends, Request, Response
from pydantic import BaseModel, Field, StrictInt
from pydantic_core import to_json
from starlette.exceptions import HTTPException

from rollunder.api import pick_seed
from rollunder.table.battles import views
from rollunder.table.battles.kept import KeptBattle
from rollunder.table.battles.setup import GivenBattle, Words, set_up
from rollunder.table.battles.state import After
from rollunder.table.storage.journal import StaleError
from rollunder.web.keys import qr_code
from rollunder.web.saves import Renaming
from rollunder.web.site import Site, page, site_of

router = APIRouter()
_GMS, _COMMANDERS = "/api/battles/{name}", "/api/command/{token}"
Side = Literal[0, 1]


class Seen(BaseModel, extra="forbid"):
    version: int


class Ordering(Seen):
    """It holds for as long as its round is open, so that both sides may order at once."""

    round: int
    side: Side
    strategy: Words | None = None
    risks: Annotated[dict[Words, StrictInt], Field(max_length=100)] = {}


class Rolling(Seen):
    total: StrictInt | None = None
    rest: bool = False


class Following(Seen):
    after: After


class Modifying(Seen):
    side: Side
    modifier: StrictInt


class Seat(NamedTuple):
    site: Site
    battle: str
    side: int | None
    """None for the GM."""

    def look(self) -> bytes:
        with self.site.battles.opened(self.battle) as kept:
            return to_json(views.view(kept, self.side))

    def answer(self) -> Response:
        return Response(self.look(), media_type="application/json")

    def act(self, version: int | None, deed: Callable[[KeptBattle], None]) -> Response:
        with self.site.battles.opened(self.battle) as kept:
            kept.expect(kept.version if version is None else version)
            deed(kept)
        self.site.hub.changed(self.battle)
        return self.answer()

    def must_command(self, side: int | None) -> None:
        if self.side not in (None, side):
            raise HTTPException(403, "That is not for your side.")


def _token(site: Site, battle: str, side: int) -> str:
    return site.keys.signed(f"command-{battle}-{side}") if site.keys else ""


async def _seat(request: Request) -> Seat:
    site, named = site_of(request), request.path_params
    if "token" not in named:
        return Seat(site, named["name"], None)
    battle = named["token"].removeprefix("command-").partition("-")[0]
    for side in (0, 1):
        if hmac.compare_digest(_token(site, battle, side).encode(), named["token"].encode()):
            return Seat(site, battle, side)
    raise HTTPException(401, "That link is not one of this table's. Ask the GM for a new code.")


Seated = Annotated[Seat, Depends(_seat)]


@router.get("/battles")
async def battles_page(request: Request) -> Response:
    return page("battles", battles=await listing(request))


@router.get("/battles/{name}")
@router.get("/command/{token}")
async def battle_page(request: Request, seat: Seated) -> Response:
    site, codes = seat.site, []
    with site.battles.opened(seat.battle) as kept:
        for side in (0, 1) if site.keys and seat.side is None else ():
            link = f"{site.address}/command/{_token(site, seat.battle, side)}"
            code = qr_code(link)
            codes.append((kept.state.name(side), link, code))
    about: dict[str, Any] = {"title": kept.title, "path": request.url.path[1:], "codes": codes}
    return page("battle", player=seat.side is not None, **about)


@router.get("/api/battles")
async def listing(request: Request) -> list[dict[str, Any]]:
    return await asyncio.to_thread(site_of(request).battles.listing)


@router.post("/api/battles", status_code=201)
async def start(request: Request, body: GivenBattle) -> dict[str, str]:
    site = site_of(request)
    return {"id": site.battles.start(set_up(body, site.own, pick_seed(body.seed)))}


@router.patch(_GMS, status_code=204)
async def rename(seat: Seated, body: Renaming) -> None:
    await asyncio.to_thread(seat.site.battles.rename, seat.battle, body.title)


@router.delete(_GMS, status_code=204)
async def delete(seat: Seated) -> None:
    seat.site.battles.delete(seat.battle)
    seat.site.hub.changed(seat.battle)


@router.post(f"{_GMS}/modifier")
async def modify(seat: Seated, body: Modifying) -> Response:
    def deed(kept: KeptBattle) -> None:
        what = f"the modifier for {kept.state.name(body.side)}"
        kept.change(what, lambda state: state.modify(body.side, body.modifier))

    return seat.act(body.version, deed)


@router.post(f"{_GMS}/undo")
async def undo(seat: Seated, body: Seen) -> Response:
    return seat.act(body.version, KeptBattle.undo)


@router.post(f"{_GMS}/redo")
async def redo(seat: Seated, body: Seen) -> Response:
    return seat.act(body.version, KeptBattle.redo)


@router.get(f"{_GMS}/odds")
async def odds(seat: Seated) -> dict[str, Any]:
    with seat.site.battles.opened(seat.battle) as kept:
        state = kept.state
    if state.now.ending is not None:
        raise StaleError("The fighting is over.")
    return {"round": state.round, **await seat.site.workers.calculate(views.odds, state)}


@router.get(_GMS)
@router.get(_COMMANDERS)
async def view(seat: Seated) -> Response:
    return seat.answer()


@router.get(f"{_GMS}/stream")
@router.get(f"{_COMMANDERS}/stream")
async def stream(seat: Seated) -> Response:
    return seat.site.hub.follow(seat.battle, seat.look)


@router.post(f"{_GMS}/orders")
@router.post(f"{_COMMANDERS}/orders")
async def order(seat: Seated, body: Ordering) -> Response:
    def deed(kept: KeptBattle) -> None:
        seat.must_command(body.side)
        if body.round != kept.state.round:
            raise StaleError("Those orders were for another round, so nothing was changed.")
        what = f"the orders of {kept.state.name(body.side)}"
        kept.change(what, lambda state: state.order(body.side, body.strategy, body.risks))

    return seat.act(None, deed)


@router.post(f"{_GMS}/roll")
@router.post(f"{_COMMANDERS}/roll")
async def roll(seat: Seated, body: Rolling) -> Response:
    def deed(kept: KeptBattle) -> None:
        wanted = kept.state.wanted()
        seat.must_command(None if body.rest or wanted is None else wanted[0])
        kept.change("the roll", lambda state: state.roll(body.total, rest=body.rest))

    return seat.act(body.version, deed)


@router.post(f"{_GMS}/after")
@router.post(f"{_COMMANDERS}/after")
async def follow_up(seat: Seated, body: Following) -> Response:
    def deed(kept: KeptBattle) -> None:
        wanted = kept.state.wanted()
        seat.must_command(wanted[0] if wanted else None)
        kept.change(f"the order to {body.after}", lambda state: state.follow_up(body.after))

    return seat.act(body.version, deed)
