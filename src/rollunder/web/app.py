"""The application: its routes, and how each kind of failure is answered."""

from pathlib import Path

from fastapi import Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from rollunder.model.errors import InputError
from rollunder.table.storage.disk import MissingError, SaveError
from rollunder.table.storage.journal import DamagedError, StaleError
from rollunder.table.storage.uploads import WhichSheetError
from rollunder.table.views.screens import NotSeatedError
from rollunder.web import (
    battles,
    judging,
    library,
    library_pages,
    own_files,
    pages,
    paper,
    party,
    play,
    prepare,
    saves,
)
from rollunder.web.guard import Guard
from rollunder.web.keys import GM
from rollunder.web.site import Site, open_fight, page
from rollunder.web.tools import routes as tools

_STATUS: dict[type, int] = {
    NotSeatedError: 403,
    MissingError: 404,
    StaleError: 409,
    DamagedError: 422,
    SaveError: 507,
}


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        status, message = error.status_code, error.detail
    elif isinstance(error, RequestValidationError):
        first = error.errors()[0]
        field = ".".join(map(str, first["loc"][1:])) or "the request"
        status, message = 400, f"{field[:200]}: {first['msg'][:300]}."
    else:
        status, message = _STATUS.get(type(error), 400), str(error)
    message = message.encode(errors="replace").decode()
    if request.url.path.startswith("/api/"):
        asked = {"questions": error.questions} if isinstance(error, WhichSheetError) else {}
        return JSONResponse({"error": message, **asked}, status)
    return page("error", status, message=message, player=request.scope["viewer"] != GM)


def create_app(site: Site) -> FastAPI:
    app = FastAPI(openapi_url=None, redirect_slashes=False)
    app.state.site = site
    of_fights = (saves, party, play, prepare, library, library_pages, pages)
    for module in (*of_fights, battles, own_files, judging, tools, paper):
        first = [Depends(open_fight)] if module in (party, play) else []
        app.include_router(module.router, dependencies=first)
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    for kind in (InputError, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, _refuse)
    app.add_middleware(Guard, site=site)
    return app
