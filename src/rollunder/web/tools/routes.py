"""The calculators' pages."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse
from starlette.exceptions import HTTPException

from rollunder.web.site import page, site_of
from rollunder.web.tools import GROUPS, TOOLS, work_out
from rollunder.web.tools.shelves import Shelves

router = APIRouter(prefix="/tools")


@router.get("")
async def first_tool() -> Response:
    return RedirectResponse(f"/tools/{next(iter(TOOLS))}", 303)


@router.get("/{name}")
async def tool(request: Request, name: str) -> Response:
    if name not in TOOLS:
        raise HTTPException(404, "There is no such calculator.")
    site, typed = site_of(request), request.query_params
    query = {each: typed.getlist(each) for each in typed}
    worked = await site.workers.calculate(work_out, name, Shelves(site.library, site.own), query)
    status = 400 if worked.error else 200
    return page("tool", status, groups=GROUPS, name=name, tool=TOOLS[name], **worked._asdict())
