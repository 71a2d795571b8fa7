"""The routes that list, start, delete, export and import fights."""

from typing import Any

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel
from pydantic_core import to_json

from rollunder.api import pick_seed
from rollunder.table.storage.library import Plan
from rollunder.table.storage.shelf import slug
from rollunder.table.views import screens
from rollunder.web.site import download, site_of

router = APIRouter(prefix="/api/fights")


class Start(BaseModel, extra="forbid"):
    encounter: str | Plan
    """The name of a kept or a bundled encounter, or an encounter file's content."""
    seed: int | None = None


@router.get("")
async def listing(request: Request) -> list[dict[str, Any]]:
    return site_of(request).saves.listing()


@router.post("", status_code=201)
async def start(request: Request, body: Start) -> dict[str, str]:
    site, given = site_of(request), body.encounter
    plan = site.library.plan(given) if isinstance(given, str) else given
    encounter, seed = site.library.encounter(plan), pick_seed(body.seed)
    if encounter.map is not None and encounter.map.picture is not None:  # Seconds of work.
        return {"id": await site.workers.run(site.saves.detached().start, encounter, seed)}
    return {"id": site.saves.start(encounter, seed)}


@router.post("/import", status_code=201)
async def take_in(request: Request) -> dict[str, str]:
    site = site_of(request)
    return {"id": await site.workers.run(site.saves.detached().take_in, await request.body())}


@router.delete("/{name}", status_code=204)
async def delete(request: Request, name: str) -> None:
    site = site_of(request)
    site.saves.delete(name)
    site.hub.changed(name)
    if site.featured == name:
        site.featured = None


@router.get("/{name}/log.md")
async def markdown(request: Request, name: str) -> Response:
    game = site_of(request).saves.game(name)
    return download(f"{slug(game.encounter.name)}.md", screens.markdown(game).encode())


@router.get("/{name}/export")
async def export(request: Request, name: str) -> Response:
    game = site_of(request).saves.game(name)
    return download(f"{slug(game.encounter.name)}.fight.json", to_json(game.journal.export()))
