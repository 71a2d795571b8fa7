"""What the routes share: the data folder, the workers and the templates."""

from pathlib import Path
from typing import Any
from urllib.parse import quote

import jinja2
from fastapi import Request, Response
from fastapi.responses import HTMLResponse

from rollunder.table.storage.folder import make_private, unusable
from rollunder.table.storage.library import Library
from rollunder.table.storage.saves import Saves
from rollunder.web.hub import Hub
from rollunder.web.keys import Keys, Viewer
from rollunder.web.workers import Workers

_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("rollunder.web"),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
)


class Site:
    def __init__(self, folder: Path, *, lan: bool = False) -> None:
        try:
            self.exposed = make_private(folder)
            """Folders that others can read, since their mode cannot be changed."""
            self.keys = Keys(folder / "secret") if lan else None
        except OSError as error:
            raise unusable(folder, error) from None
        self.saves = Saves(folder / "fights")
        self.library = Library(folder)
        self.hub = Hub(self.saves)
        self.workers = Workers()
        self.featured: str | None = None
        """The fight that the command line named, which is shown at /."""
        self.address = ""
        """Where a phone finds this server."""

    def link(self, viewer: Viewer) -> str:
        return f"{self.address}/join/{self.keys.token(viewer)}" if self.keys else f"{self.address}/"


def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


def viewer_of(request: Request) -> Viewer:
    viewer: Viewer = request.scope["viewer"]
    return viewer


def page(template: str, status: int = 200, **values: Any) -> HTMLResponse:
    return HTMLResponse(_TEMPLATES.get_template(f"{template}.html").render(values), status)


def attachment(name: str) -> dict[str, str]:
    return {"content-disposition": f"attachment; filename*=UTF-8''{quote(name)}"}


def download(name: str, content: bytes) -> Response:
    return Response(content, 200, attachment(name), "application/octet-stream")
