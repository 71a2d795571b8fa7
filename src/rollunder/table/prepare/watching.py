"""One run of the odds, turn by turn, and that run handed to the table part-way through."""

import time
from collections.abc import Iterator
from typing import Any

from typing_extensions import override

from rollunder.packs.catalogue import all_packs
from rollunder.present.log import phrasebook, sentence
from rollunder.table.play.arrangements import PERSON
from rollunder.table.play.asks import Answer, Ask
from rollunder.table.play.edits.running import Control
from rollunder.table.play.forecast import SEED
from rollunder.table.play.game import Game
from rollunder.table.play.live import AfterTape, LiveFight
from rollunder.table.storage.library import Library, Plan
from rollunder.table.storage.saves import Saves
from rollunder.table.views import scene

MOST_SECONDS = 300
"""Of a run that can be watched."""
_PATIENCE = 15.0
_PAUSE = Ask("pause", "", "")


class _AsAdvised(AfterTape):
    @override
    def ask(self, ask: Ask) -> Answer:
        return ask.suggested


def _frames(live: LiveFight) -> Iterator[dict[str, Any]]:
    """Yield what each unit of play has changed, if it was told of. The first has everything."""
    fight, phrases, began = live.fight, phrasebook(all_packs()), time.monotonic()
    last: dict[str, Any] = {}
    while True:
        lines = [(e["type"], text) for e in fight.log if (text := sentence(e, phrases))]
        fight.log = []
        if lines or not last:
            view = scene.describe(live, _PAUSE)
            now = {"lights": view["lights"], "doors": view["map"] and view["map"]["doors"]}
            cards = {f"card {card['name']}": card for card in view["fighters"]}
            yield {
                "second": max(1, fight.second),
                "turn": view["turn"],
                "lines": lines,
                "fighters": [card for name, card in cards.items() if last.get(name) != card],
                **{name: value for name, value in now.items() if last.get(name) != value},
            }
            last = now | cards
        if fight.over or fight.second > MOST_SECONDS or time.monotonic() - began > _PATIENCE:
            return
        live.play_unit()


def watched(library: Library, plan: Plan, run: int) -> dict[str, Any]:
    live = LiveFight(library.encounter(plan))
    live.load(live.opening((), SEED, run), _AsAdvised())
    return {"frames": list(_frames(live)), "whole": live.fight.over}


def taken_over(library: Library, saves: Saves, plan: Plan, run: int, second: int) -> str:
    """Start a fight that stands where a run did as a second began. People have the first side."""
    encounter = library.encounter(plan)

    def play_up_to_it(game: Game) -> None:
        while (kind := game.scene["asking"]["kind"]) != "over":
            if kind == "pause" and game.scene["second"] >= second - 1:
                break
            game.answer(game.version, [], None, None)
        names = [member.name for member in encounter.sides[0].members]
        game.edit(
            game.version, Control(kind="control", fighters=names, run_by=PERSON, real_dice=True)
        )

    return saves.start_from_run(encounter, SEED, run, play_up_to_it)
