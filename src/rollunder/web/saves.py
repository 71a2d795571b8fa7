"""The routes that list, start, rename, delete, export and import fights.

What grows with the size of a save, or with their number, is done off the event loop.
"""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, Field

from rollunder.api import pick_seed
from rollunder.importers import limits
from rollunder.model.encounter import Encounter
from rollunder.table.play.edits import Edit
from rollunder.table.storage.library import Plan
from rollunder.table.storage.shelf import slug
from rollunder.web.site import Site, attachment, download, site_of

router = APIRouter(prefix="/api/fights")


class Start(BaseModel, extra="forbid"):
    encounter: str | Plan
    """The name of a kept or a bundled encounter, or an encounter file's content."""
    seed: int | None = None


class Renaming(BaseModel, extra="forbid"):
    title: Annotated[str, Field(max_length=limits.TEXT)]


async def edit_apart(site: Site, name: str, version: int, edit: Edit) -> None:
    """Make an edit that may take long, in a worker. Any change made meanwhile comes first."""
    game = site.saves.game(name)
    game.expect(version)
    game.journal.check_writable()
    try:
        await site.workers.calculate(site.saves.detached().edit_apart, name, version, edit)
        await site.read_apart(name)
    finally:
        site.saves.game(name).catch_up()
        site.hub.changed(name)


async def started(site: Site, encounter: Encounter, seed: int) -> str:
    if encounter.map is not None and encounter.map.picture is not None:  # Seconds of work.
        return await site.workers.run(site.saves.detached().start, encounter, seed)
    return site.saves.start(encounter, seed)


@router.get("")
async def listing(request: Request) -> list[dict[str, Any]]:
    return await asyncio.to_thread(site_of(request).saves.listing)


@router.post("", status_code=201)
async def start(request: Request, body: Start) -> dict[str, str]:
    site, given = site_of(request), body.encounter
    plan = site.library.plan(given) if isinstance(given, str) else given
    return {"id": await started(site, site.library.encounter(plan), pick_seed(body.seed))}


@router.post("/import", status_code=201)
async def take_in(request: Request) -> dict[str, str]:
    site = site_of(request)
    with site.saves.draft() as path:
        with path.open("wb") as file:
            async for chunk in request.stream():
                await asyncio.to_thread(file.write, chunk)
        return {"id": await site.workers.run(site.saves.detached().take_in, path)}


@router.patch("/{name}", status_code=204)
async def rename(request: Request, name: str, body: Renaming) -> None:
    await asyncio.to_thread(site_of(request).saves.rename, name, body.title)


@router.delete("/{name}", status_code=204)
async def delete(request: Request, name: str) -> None:
    site = site_of(request)
    site.saves.delete(name)
    site.hub.changed(name)
    if site.featured == name:
        site.featured = None


@router.get("/{name}/log.md")
async def markdown(request: Request, name: str) -> Response:
    site = site_of(request)
    content = await site.workers.run(site.saves.detached().markdown_apart, name)
    titles = await asyncio.to_thread(site.saves.titles)
    return download(f"{slug(titles.get(name, ''))}.md", content)


@router.get("/{name}/export")
async def export(request: Request, name: str) -> Response:
    file = await asyncio.to_thread(site_of(request).saves.export, name)
    headers = attachment(f"{slug(file.title)}.fight.json") | {"content-length": str(file.size)}
    return StreamingResponse(file, 200, headers, "application/octet-stream")
