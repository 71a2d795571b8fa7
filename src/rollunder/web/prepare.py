"""The routes for getting an encounter ready: keeping it, its map, its rules and its odds."""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Header, Query, Request, Response
from fastapi.responses import JSONResponse
from pydantic import Field

from rollunder.engine.rules.ruleset import select
from rollunder.importers import limits
from rollunder.model.documents import as_data
from rollunder.packs.catalogue import all_packs
from rollunder.table.play.forecast import RUNS
from rollunder.table.prepare import balancing, odds, staging, watching
from rollunder.table.prepare.choices import choices, own_equipment, own_loadouts
from rollunder.table.storage.bundles import packed
from rollunder.table.storage.library import Plan, tidy
from rollunder.tools.rule_list.rows import rule_rows
from rollunder.web.play import Body, Label
from rollunder.web.site import download, site_of

router = APIRouter(prefix="/api")


class Rules(Body):
    rules: Annotated[list[Label], Field(max_length=1000)]


class Renamed(Body):
    encounter: Plan
    old_names: dict[Label, Label]
    """By what a member has as its `use`."""


class Run(Body):
    encounter: Plan
    run: Annotated[int, Field(ge=0, lt=RUNS)]


class Takeover(Run):
    second: Annotated[int, Field(ge=1, le=watching.MOST_SECONDS + 1)]


class Series(Body):
    encounters: Annotated[list[Label], Field(min_length=1, max_length=limits.SERIES)]
    rest: Annotated[int, Field(ge=0, le=limits.REST_MINUTES)] = 10


@router.get("/health")
async def health() -> Response:
    return Response(status_code=204)


@router.get("/choices")
async def listed_choices(request: Request) -> dict[str, Any]:
    own = await asyncio.to_thread(own_loadouts, site_of(request).own)
    gear = await asyncio.to_thread(own_equipment, site_of(request).library)
    return await asyncio.to_thread(choices) | {"own_loadouts": own, "equipment": gear}


def _kept(request: Request, name: str) -> dict[str, Any]:
    plan, version = site_of(request).library.versioned_plan(name)
    return {"id": name, "version": version, "plan": plan}


@router.post("/encounters", status_code=201)
async def keep(request: Request, plan: Plan, like: str | None = None) -> dict[str, Any]:
    """Keep a new encounter, with the comments of the kept one that it is `like`."""
    kept = site_of(request).library
    return _kept(request, kept.keep(plan, like=kept.as_typed(like)))


@router.post("/encounters/renamed")
async def with_new_names(request: Request, body: Renamed) -> Plan:
    """Have a draft follow fighters who have been renamed since it was made."""
    kept = site_of(request).library
    return await asyncio.to_thread(kept.with_new_names, tidy(body.encounter), body.old_names)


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
async def draft_file(request: Request, plan: Plan, like: str | None = None) -> Response:
    return download(*await asyncio.to_thread(packed, site_of(request).library, plan, like))


@router.get("/encounters/{name}")
async def plan_of(request: Request, name: str) -> Response:
    plan, version = site_of(request).library.versioned_plan(name)
    return JSONResponse(plan, headers={"etag": f'"{version}"'})


@router.put("/encounters/{name}")
async def replace(
    request: Request, name: str, plan: Plan, if_match: Annotated[str | None, Header()] = None
) -> dict[str, Any]:
    seen = None if if_match is None else if_match.strip('"')
    return _kept(request, site_of(request).library.keep(plan, name, seen))


@router.delete("/encounters/{name}", status_code=204)
async def delete_encounter(request: Request, name: str) -> None:
    site_of(request).library.encounters.delete(name)


@router.get("/encounters/{name}/file")
async def encounter_file(request: Request, name: str) -> Response:
    kept = site_of(request).library
    return download(*await asyncio.to_thread(packed, kept, kept.plan(name), name))


@router.post("/rules")
async def rules(body: Rules) -> dict[str, Any]:
    ruleset = select(all_packs(), body.rules)
    packs = [{"name": p.name, "summary": p.summary, "fixed": p.always_on} for p in ruleset.packs]
    return {"packs": packs, "rules": as_data(rule_rows(ruleset, ruleset.packs))}


@router.post("/stage")
async def stage(request: Request, plan: Plan, ground: str = "") -> dict[str, Any]:
    site = site_of(request)
    return await site.workers.calculate(staging.staged, site.library, tidy(plan), ground)


@router.post("/odds")
async def chances(request: Request, plan: Plan) -> dict[str, Any]:
    site = site_of(request)
    return await site.workers.calculate(odds.of_plan, site.library, tidy(plan))


@router.post("/plans")
async def plans(request: Request, plan: Plan) -> dict[str, Any]:
    site = site_of(request)
    return await site.workers.calculate(odds.ranked_plans, site.library, tidy(plan))


@router.post("/balance")
async def balance(request: Request, body: balancing.Wanted) -> dict[str, Any]:
    site, body.encounter = site_of(request), tidy(body.encounter)
    return await site.workers.calculate(balancing.balanced, site.library, body)


@router.post("/series")
async def series(request: Request, body: Series) -> dict[str, Any]:
    site = site_of(request)
    return await site.workers.calculate(odds.of_series, site.library, body.encounters, body.rest)


@router.post("/runs")
async def watch(request: Request, body: Run) -> dict[str, Any]:
    site, plan = site_of(request), tidy(body.encounter)
    return await site.workers.calculate(watching.watched, site.library, plan, body.run)


@router.post("/runs/fight", status_code=201)
async def take_over(request: Request, body: Takeover) -> dict[str, str]:
    site, what = site_of(request), (tidy(body.encounter), body.run, body.second)
    saves = site.saves.detached()
    return {"id": await site.workers.run(watching.taken_over, site.library, saves, *what)}
