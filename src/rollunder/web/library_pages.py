"""The pages of the library: its fighters, one fighter, and a series of its encounters."""

import asyncio

from fastapi import APIRouter, Request, Response

from rollunder.web.site import page, site_of

router = APIRouter()


@router.get("/fighters")
async def fighters() -> Response:
    return page("fighters")


@router.get("/fighters/{name}")
async def fighter(request: Request, name: str) -> Response:
    library = site_of(request).library
    as_read = await asyncio.to_thread(library.as_read, name)
    return page("fighter", id=name, name=as_read.name, kept=library.is_kept(name))


@router.get("/series")
async def series() -> Response:
    return page("series")
