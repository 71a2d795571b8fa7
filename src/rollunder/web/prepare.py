"""The routes for getting an encounter ready: the library, the rules and the odds."""

from typing import Annotated, Any

from fastapi import APIRouter, Header, Query, Request, Response
from fastapi.responses import JSONResponse
from pydantic import Field

from rollunder.engine.rules.ruleset import select
from rollunder.importers.catalogue import bundled_catalogue
from rollunder.importers.toml.surroundings import LIGHT, WEATHER
from rollunder.model.documents import as_data
from rollunder.model.encounter import POSTURES
from rollunder.packs.catalogue import all_packs
from rollunder.present import balance, summary
from rollunder.table.play import forecast
from rollunder.table.storage.library import Plan, tidy
from rollunder.tactics.styles import STYLES
from rollunder.tools.rule_list.rows import rule_rows
from rollunder.web.play import Body, Label
from rollunder.web.site import download, site_of

router = APIRouter(prefix="/api")


class Rules(Body):
    rules: Annotated[list[Label], Field(max_length=1000)]


class Balancing(Body):
    encounter: Plan
    side: Annotated[int, Field(ge=0)]
    member: Annotated[int, Field(ge=0)]
    win: Annotated[float, Field(gt=0, lt=1)] = 0.8


def _one_name_each(named: dict[str, int]) -> list[tuple[int, str]]:
    return sorted({value: name for name, value in reversed(named.items())}.items(), reverse=True)


@router.get("/health")
async def health() -> Response:
    return Response(status_code=204)


@router.get("/library")
async def library(request: Request) -> dict[str, Any]:
    """List all that the pages offer to choose from."""
    kept = site_of(request).library
    return {
        "fighters": kept.fighter_list(),
        "encounters": kept.encounter_list(),
        "maps": list(kept.maps.files()),
        "suits": [each for each in bundled_catalogue()["loadouts"] if each["group"] != "Shields"],
        "tactics": list(STYLES),
        "postures": POSTURES,
        "light": _one_name_each(LIGHT),
        "weather": _one_name_each(WEATHER),
    }


@router.post("/fighters", status_code=201)
async def add_fighter(request: Request, name: str = "") -> dict[str, str | None]:
    """Keep a sheet or a stat block. The body is the file itself."""
    site = site_of(request)
    before = site.library.fighters.files()
    kept = await site.workers.run(site.library.add_fighter, await request.body(), name)
    if kept in before:  # Encounters may use it by that name, and it may be the older of the two.
        return {"id": kept, "older": None}
    return {"id": kept, "older": await site.workers.run(site.library.older_sheet, kept, name)}


@router.post("/fighters/{name}/replace", status_code=204)
async def supersede(request: Request, name: str, by: str) -> None:
    site_of(request).library.supersede(name, by)


@router.get("/fighters/{name}")
async def fighter_file(request: Request, name: str) -> Response:
    return download(name, site_of(request).library.fighters.read(name))


@router.delete("/fighters/{name}", status_code=204)
async def delete_fighter(request: Request, name: str) -> None:
    site_of(request).library.fighters.delete(name)


@router.post("/maps", status_code=201)
async def add_map(request: Request, name: str = "") -> dict[str, str]:
    """Keep a map file. The body is the file itself."""
    site = site_of(request)
    return {"id": await site.workers.run(site.library.add_map, await request.body(), name)}


def _kept(request: Request, name: str) -> dict[str, str]:
    return {"id": name, "version": site_of(request).library.versioned_plan(name)[1]}


@router.post("/encounters", status_code=201)
async def keep(request: Request, plan: Plan) -> dict[str, str]:
    return _kept(request, site_of(request).library.keep(plan))


@router.post("/encounters/import", status_code=201)
async def add_encounter(
    request: Request,
    path: Annotated[list[str], Query(default_factory=list)],
    sheet: Annotated[list[str], Query(default_factory=list)],
    name: str = "",
) -> dict[str, str]:
    """Keep an encounter file. Each `path` in it that was asked about comes with its `sheet`."""
    chosen = dict(zip(path, sheet, strict=False))
    return {"id": site_of(request).library.add_encounter(await request.body(), name, chosen)}


@router.post("/encounters/file")
async def draft_file(request: Request, plan: Plan) -> Response:
    return download(*site_of(request).library.download(plan))


@router.get("/encounters/{name}")
async def plan_of(request: Request, name: str) -> Response:
    plan, version = site_of(request).library.versioned_plan(name)
    return JSONResponse(plan, headers={"etag": f'"{version}"'})


@router.put("/encounters/{name}")
async def replace(
    request: Request, name: str, plan: Plan, if_match: Annotated[str | None, Header()] = None
) -> dict[str, str]:
    seen = None if if_match is None else if_match.strip('"')
    return _kept(request, site_of(request).library.keep(plan, name, seen))


@router.delete("/encounters/{name}", status_code=204)
async def delete_encounter(request: Request, name: str) -> None:
    site_of(request).library.encounters.delete(name)


@router.get("/encounters/{name}/file")
async def encounter_file(request: Request, name: str) -> Response:
    kept = site_of(request).library
    return download(*kept.download(kept.plan(name)))


@router.post("/rules")
async def rules(body: Rules) -> dict[str, Any]:
    ruleset = select(all_packs(), body.rules)
    packs = [{"name": p.name, "summary": p.summary, "fixed": p.always_on} for p in ruleset.packs]
    return {"packs": packs, "rules": as_data(rule_rows(ruleset, ruleset.packs))}


@router.post("/odds")
async def odds(request: Request, plan: Plan) -> dict[str, Any]:
    site = site_of(request)
    found = await site.workers.calculate(forecast.of_plan, site.library, tidy(plan))
    return summary.document(found)


@router.post("/balance")
async def balanced(request: Request, body: Balancing) -> dict[str, Any]:
    site, what = site_of(request), (tidy(body.encounter), body.side, body.member, body.win)
    found, name = await site.workers.calculate(forecast.balanced, site.library, *what)
    return balance.document(found, balance.Varied(name))
