"""What the routes share: the data folder, the workers and the templates."""

import asyncio
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any
from urllib.parse import quote

import jinja2
from fastapi import Request, Response
from fastapi.responses import HTMLResponse

from rollunder.table.battles.kept import Battles
from rollunder.table.storage.folder import make_private, unusable
from rollunder.table.storage.library import Library
from rollunder.table.storage.own_files import OwnFiles
from rollunder.table.storage.party import Party
from rollunder.table.storage.saves import Saves
from rollunder.web.hub import Hub
from rollunder.web.keys import GM, PARTY, Keys, Viewer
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
            self.party = Party(folder)
            self.keys = Keys(folder / "secret", self.party.generations) if lan else None
        except OSError as error:
            raise unusable(folder, error) from None
        self.saves = Saves(folder / "fights")
        self.library = Library(folder)
        self.battles = Battles(folder / "battles")
        self.own = OwnFiles(folder)
        self.hub = Hub(self.saves)
        self.workers = Workers()
        self._opening: dict[str, asyncio.Task[None]] = {}
        self.featured: str | None = None
        """The fight that the command line named, which is shown at /."""
        self.address = ""
        """Where a phone finds this server."""

    async def read_apart(self, fight: str) -> None:
        """Open a save afresh, off the event loop."""
        # The thread is a new one, since each keeps maps that it must not share with another.
        thread = ThreadPoolExecutor(1)
        reading = thread.submit(self.saves.read_for_viewers, fight)
        thread.shutdown(wait=False)
        self.saves.hold(fight, await asyncio.wrap_future(reading))

    async def open(self, fight: str) -> None:
        """See that a fight is open. All who ask meanwhile wait for the same reading of it."""
        if self.saves.is_open(fight):
            return
        if fight not in self._opening:
            self._opening[fight] = asyncio.create_task(self.read_apart(fight))
            self._opening[fight].add_done_callback(lambda _: self._opening.pop(fight))
        await asyncio.shield(self._opening[fight])

    def link(self, viewer: Viewer) -> str:
        return f"{self.address}/join/{self.keys.token(viewer)}" if self.keys else f"{self.address}/"

    def link_for(self, fight: str, fighter: str) -> str:
        """A fighter of the first side has a link that follows it. Any other's is for one fight."""
        lasts = fighter in self.saves.game(fight).names_on(0)
        return self.link(Viewer(PARTY if lasts else fight, fighter))

    def gather(self, fight: str) -> None:
        """Bring the phones of a fight's first side to it."""
        if self.party.go_to(fight, self.saves.game(fight).names_on(0)):
            self.featured = self.featured and fight
            self.hub.changed_all()

    def seat(self, tokens: Iterable[str], fight: str | None) -> Viewer | None:
        """Return whose some tokens are, or None if all are void.

        A player's viewer is of `fight` if any link is good there, and else of their latest fight.
        """
        links = [each for each in map(self.keys.viewer, tokens) if each] if self.keys else [GM]
        if not links or links[0] == GM:
            return next(iter(links), None)
        where = self.party.fights
        seats = [(where.get(e.fighters[0]) if e.fight == PARTY else e.fight, e) for e in links]
        fights = [each for each, _ in seats if each is not None]
        chosen = next((e for e in (fight, self.party.latest, *fights) if e in fights), None)
        names = dict.fromkeys(link.fighters[0] for each, link in seats if each == chosen)
        first, *others = names
        return Viewer(chosen, first, tuple(others))


def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


async def open_fight(request: Request) -> None:
    """Open the fight that a route's path names, if any, before the route is run."""
    if "name" in request.path_params:
        await site_of(request).open(request.path_params["name"])


def viewer_of(request: Request) -> Viewer:
    viewer: Viewer = request.scope["viewer"]
    return viewer


def page(template: str, status: int = 200, **values: Any) -> HTMLResponse:
    return HTMLResponse(_TEMPLATES.get_template(f"{template}.html").render(values), status)


def attachment(name: str) -> dict[str, str]:
    return {"content-disposition": f"attachment; filename*=UTF-8''{quote(name)}"}


def download(name: str, content: bytes) -> Response:
    return Response(content, 200, attachment(name), "application/octet-stream")
