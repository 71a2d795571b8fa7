"""The routes of the GM's own fighters and maps, and of any file that is dropped on a page."""

import asyncio
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, TypeVar, TypeVarTuple

from fastapi import APIRouter, Header, Query, Request, Response
from pydantic import BaseModel

from rollunder.importers import limits
from rollunder.importers.maps.files import image_of, read_map_file
from rollunder.importers.place import Place
from rollunder.model.encounter import POSTURES
from rollunder.model.errors import InputError
from rollunder.present import picture
from rollunder.table.prepare.balancing import Figure, keep_adjusted
from rollunder.table.prepare.review import reviewed
from rollunder.table.storage import intake
from rollunder.table.storage.corrections import Corrections
from rollunder.table.storage.pictures import SIDE
from rollunder.tactics.styles import STYLES
from rollunder.web.site import download, site_of

router = APIRouter(prefix="/api")

Seen = Annotated[str | None, Header(alias="if-match")]
_T = TypeVar("_T")
_Arguments = TypeVarTuple("_Arguments")
_one_writer = asyncio.Lock()


class Adjustment(BaseModel, extra="forbid"):
    by: Figure
    value: int


async def write(request: Request, work: Callable[[*_Arguments], _T], *values: *_Arguments) -> _T:
    """Change the kept files in a worker. Two at once could each take one name to be free."""
    async with _one_writer:
        return await site_of(request).workers.run(work, *values)


@router.get("/library")
async def library(request: Request) -> dict[str, Any]:
    """List the fighters and encounters that there are to choose from, and the other files."""
    kept, own = site_of(request).library, site_of(request).own
    return {
        "fighters": await asyncio.to_thread(kept.fighter_list),
        "encounters": kept.encounter_list(),
        "maps": list(kept.maps.files()),
        "equipment": list(kept.equipment.files()),
        **{kind: list(shelf.files()) for kind, shelf in own.shelves.items()},
        "tactics": list(STYLES),
        "postures": POSTURES,
    }


@router.post("/files", status_code=201)
async def add_file(
    request: Request,
    name: str = "",
    yards: Annotated[float | None, Query(ge=2, le=limits.MAP_YARDS)] = None,
) -> list[intake.Kept]:
    """Keep a file of any kind. The body is the file itself, and `yards` a picture's width."""
    site, content = site_of(request), await request.body()
    stores = intake.Stores(site.library, site.saves.detached(), site.own)
    return await write(request, intake.take_in, stores, content, name, yards)


@router.post("/fighters", status_code=201)
async def add_fighter(
    request: Request, name: str = "", replace: str | None = None, seen: Seen = None
) -> intake.Kept:
    """Keep a sheet or a stat block, which is the body: as a new one, or to `replace` one."""
    kept, content = site_of(request).library, await request.body()
    if replace is None:
        return await write(request, intake.add_sheet, kept, content, name)
    await write(request, kept.renew, replace, content, seen)
    return {"id": replace, "older": None}


@router.get("/fighters/{name}")
async def fighter_file(request: Request, name: str, original: bool = False) -> Response:
    kept = site_of(request).library
    if kept.is_kept(name) and (original or name not in kept.fighters.names()):
        return download(name, kept.fighters.read(name))
    return download(kept.sheet_name(name), await asyncio.to_thread(kept.sheet, name))


@router.delete("/fighters/{name}", status_code=204)
async def delete_fighter(request: Request, name: str) -> None:
    site_of(request).library.fighters.delete(name)


@router.get("/fighters/{name}/review")
async def review(request: Request, name: str) -> dict[str, Any]:
    site = site_of(request)
    return await site.workers.calculate(reviewed, site.library, name)


@router.post("/fighters/{name}/review")
async def try_corrections(request: Request, name: str, body: Corrections) -> dict[str, Any]:
    """Show a fighter as some corrections would leave it, and change nothing."""
    site = site_of(request)
    return await site.workers.calculate(reviewed, site.library, name, body)


@router.put("/fighters/{name}/corrections", status_code=204)
async def correct(request: Request, name: str, body: Corrections, seen: Seen = None) -> None:
    await write(request, site_of(request).library.correct, name, body, seen)


@router.post("/fighters/{name}/copy", status_code=201)
async def copy(request: Request, name: str, body: Corrections) -> dict[str, str]:
    return {"id": await write(request, site_of(request).library.copy_fighter, name, body)}


@router.post("/fighters/{name}/adjusted", status_code=201)
async def adjusted(request: Request, name: str, body: Adjustment) -> dict[str, str]:
    kept = site_of(request).library
    return {"id": await write(request, keep_adjusted, kept, name, body.by, body.value)}


@router.post("/fighters/{name}/replace", status_code=204)
async def supersede(request: Request, name: str, by: str) -> None:
    await write(request, site_of(request).library.supersede, name, by)


@router.get("/users/{name}")
async def users(request: Request, name: str) -> list[dict[str, str]]:
    """List the kept encounters that use a fighter, a map or an equipment library."""
    return site_of(request).library.users(name)


@router.post("/maps", status_code=201)
async def add_map(request: Request, name: str = "") -> dict[str, str]:
    """Keep a map file. The body is the file itself."""
    kept = site_of(request).library
    return {"id": await write(request, kept.add_map, await request.body(), name)}


@router.get("/maps/{name}")
async def map_file(request: Request, name: str) -> Response:
    return download(name, await asyncio.to_thread(site_of(request).library.maps.read, name))


@router.delete("/maps/{name}", status_code=204)
async def delete_map(request: Request, name: str) -> None:
    site_of(request).library.maps.delete(name)


@router.get("/equipment/{name}")
async def equipment_file(request: Request, name: str) -> Response:
    return download(name, await asyncio.to_thread(site_of(request).library.equipment.read, name))


@router.delete("/equipment/{name}", status_code=204)
async def delete_equipment(request: Request, name: str) -> None:
    site_of(request).library.equipment.delete(name)


@lru_cache(2)
def _picture_in(path: Path, _written: int) -> bytes:
    image = image_of(read_map_file(path, Place(path.name)))
    if image is None:
        raise InputError("This map has no picture.")
    return picture.as_webp(picture.opened(image, SIDE))


@router.get("/maps/{name}/picture")
async def map_picture(request: Request, name: str) -> Response:
    path, _ = site_of(request).library.find_map(name)
    content = await asyncio.to_thread(_picture_in, path, path.stat().st_mtime_ns)
    return Response(content, media_type="image/webp")
