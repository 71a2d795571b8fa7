"""The routes that measure a change to an encounter. A page asks for more until it has enough."""

import secrets
from collections import OrderedDict
from typing import Any

from fastapi import APIRouter, Request

from rollunder.table.judging import Question, Trial
from rollunder.table.storage.disk import MissingError
from rollunder.web.site import site_of

router = APIRouter(prefix="/api/comparisons")
_KEPT = 32
_trials: OrderedDict[str, Trial] = OrderedDict()


def _kept(name: str, trial: Trial) -> dict[str, Any]:
    _trials[name] = trial
    _trials.move_to_end(name)
    if len(_trials) > _KEPT:
        _trials.popitem(last=False)
    return {"id": name, **trial.document()}


@router.post("", status_code=201)
async def begin(request: Request, question: Question) -> dict[str, Any]:
    site = site_of(request)
    return _kept(secrets.token_hex(8), await site.workers.calculate(question.posed, site.library))


@router.post("/{name}")
async def play_on(request: Request, name: str) -> dict[str, Any]:
    if name not in _trials:
        raise MissingError("That comparison has been forgotten. Start it again.")
    return _kept(name, await site_of(request).workers.calculate(_trials[name].played_on))
