"""The pages to print."""

import json
from typing import Annotated
from urllib.parse import parse_qs

from fastapi import APIRouter, Query, Request, Response

from rollunder.engine.rules.ruleset import rule_names
from rollunder.model.errors import InputError
from rollunder.table.paper import pages
from rollunder.table.storage.library import Plan, tidy
from rollunder.web.site import page, site_of

router = APIRouter(prefix="/paper")


@router.get("/fighters/{name}")
async def fighter(
    request: Request, name: str, rules: Annotated[list[str], Query(default_factory=list)]
) -> Response:
    site = site_of(request)
    found = await site.workers.calculate(pages.of_fighter, site.library, name, rule_names(rules))
    return page("paper-fighter", **found)


async def _printed(request: Request, plan: Plan) -> Response:
    site = site_of(request)
    found = await site.workers.calculate(pages.of_encounter, site.library, plan)
    return page("paper-encounter", **found)


@router.get("/encounters/{name}")
async def kept(request: Request, name: str) -> Response:
    return await _printed(request, site_of(request).library.plan(name))


@router.post("/encounters")
async def draft(request: Request) -> Response:
    """Print what the editor holds. It comes as a form, so that it can open in a tab of its own."""
    try:
        plan = json.loads(parse_qs((await request.body()).decode())["plan"][0])
    except (KeyError, ValueError, RecursionError):
        plan = None
    if not isinstance(plan, dict):
        raise InputError('That is not an encounter. Use "Print" under Prepare.')
    return await _printed(request, tidy(plan))
