"""The routes for the GM's own armies, loadouts and Mass Combat tables."""

import asyncio

from fastapi import APIRouter, Request, Response

from rollunder.table.storage.own_files import Kind
from rollunder.web.library import write
from rollunder.web.site import download, site_of

router = APIRouter(prefix="/api/own/{kind}")


@router.get("")
async def choices(request: Request, kind: Kind) -> list[tuple[str, str, str]]:
    return await asyncio.to_thread(site_of(request).own.choices, kind)


@router.post("", status_code=201)
async def add(request: Request, kind: Kind, name: str = "") -> dict[str, str]:
    """Keep a file. The body is the file itself."""
    site = site_of(request)
    return {"id": await write(request, site.own.add, kind, await request.body(), name)}


@router.get("/{name}")
async def file(request: Request, kind: Kind, name: str) -> Response:
    return download(name, site_of(request).own.shelves[kind].read(name))


@router.get("/{name}/users")
async def users(request: Request, kind: Kind, name: str) -> list[str]:
    return await asyncio.to_thread(site_of(request).own.users, kind, name)


@router.delete("/{name}", status_code=204)
async def delete(request: Request, kind: Kind, name: str) -> None:
    site_of(request).own.shelves[kind].delete(name)
