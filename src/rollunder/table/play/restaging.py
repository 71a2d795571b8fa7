"""Carrying a fight under way over to other light, weather or rules."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rollunder.engine.resolve.events import Event
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.snapshot import Snapshot
from rollunder.model.encounter import Encounter
from rollunder.model.errors import InputError
from rollunder.packs.core.close_combat.grapple import Grapple
from rollunder.simulation.setup import with_rules
from rollunder.table.play.edits.running import SetScene
from rollunder.table.play.live import AfterTape, LiveFight
from rollunder.table.play.tape import Position, gist


def with_scene(encounter: Encounter, scene: SetScene) -> Encounter:
    light = encounter.light if scene.light is None else scene.light
    weather = encounter.weather if scene.weather is None else scene.weather
    rules = [each.lstrip("+") for each in scene.rules]
    named = {each.lstrip("-") for each in rules}
    kept = tuple(each for each in encounter.rules if each.lstrip("-") not in named)
    return with_rules(replace(encounter, light=light, weather=weather, rules=kept), rules, "rules")


def _places(old: Sequence[str], new: Sequence[str]) -> list[int | None]:
    """Return where each of some names has gone to. Those that are alike keep their order."""
    free = list(enumerate(new))
    found = (next((each for each in free if each[1] == name), None) for name in old)
    return [None if each is None else free.pop(free.index(each))[0] for each in found]


def _row(row: Snapshot, old: Fighter, new: Fighter) -> Snapshot:
    """Renumber a fighter's gear, since a rule may add attacks to a sheet."""
    items = _places([e.name for e in old.items], [e.name for e in new.items])
    weapons = _places([e.label for e in old.weapons], [e.label for e in new.weapons])
    states = dict(zip(items, row["items"], strict=False))
    weapon = weapons[row["weapon"]] if row["weapon"] >= 0 else None
    return row | {
        "items": [states.get(index) for index in range(len(new.items))],
        "weapon": -1 if weapon is None else weapon,
        "held": None if row["held"] is None else items[row["held"]],
    }


def _marks(saved: dict[str, Any], fresh: dict[str, Any], old: Fight) -> dict[str, Any]:
    """A rule that is new starts as it would have at the opening."""
    return {name: value for name, value in fresh.items() if name not in old.mark_places} | saved


def _keep_wounds(old: Fighter, new: Fighter) -> None:
    new.hp += new.max_hp - old.max_hp
    new.fp += new.max_fp - old.max_fp
    crippled = {part.name for part in old.parts if old.is_crippled(part)}
    new.crippled = 0
    for part in (each for each in new.parts if each.name in crippled):
        new.cripple(part)


def _refuse_what_cannot_go(old: Fight, new: Fight) -> None:
    """Holds and the like are kept by number, which other rules would read otherwise."""
    kept = {rule.id for rule in new.rules}
    is_grappling = all(rule.id in kept for rule in old.rules if isinstance(rule, Grapple))
    for each, anew in zip(old.fighters, new.fighters, strict=True):
        is_same = [e.name for e in each.parts] == [e.name for e in anew.parts]
        if each.holders and not (is_grappling and is_same):
            raise InputError(f"rules: {each.name} is held. End the hold, and try again.")
    if old.mode and old.modes != new.modes:
        raise InputError("rules: that cannot change while another rule is altering all wounds.")


def carried_over(
    old: LiveFight, new: LiveFight, position: Position, seed: int
) -> tuple[Position, list[Event]]:
    """Return a position in a new staging, with any events that its turn in hand has gained.

    What has been rolled stands. A rule that would change it waits until the turn is over.
    """
    old.load(position, AfterTape())
    _refuse_what_cannot_go(old.fight, new.fight)
    fresh, saved = new.opening((), seed).snapshot, position.snapshot
    pairs = list(zip(old.fight.fighters, new.fight.fighters, strict=True))
    rows = [
        _row(row, *pair) | {"marks": _marks(row["marks"], blank["marks"], old.fight)}
        for row, blank, pair in zip(saved["fighters"], fresh["fighters"], pairs, strict=True)
    ]
    marks = _marks(saved["marks"], fresh["marks"], old.fight)
    new.load(replace(position, snapshot=saved | {"fighters": rows, "marks": marks}), AfterTape())
    for pair in pairs:
        _keep_wounds(*pair)
    moved = replace(position, snapshot=new.checkpoint().snapshot)
    had = {rule.id for rule in old.fight.rules}
    newer = tuple(rule.id for rule in new.fight.rules if rule.id not in had)
    replayed = new.resume(moved) or new.resume(replace(moved, without=(*moved.without, *newer)))
    if replayed is None and all("edit" in each for each in moved.tape):
        # Nothing has been decided, so the turn may open with another question.
        replayed = new.resume(replace(moved.rewound(), told=moved.told))
    if replayed is None:
        raise InputError("That would change the rolls in hand. Make them, and then try again.")
    told, gained = list(position.told), []
    for event in new.fight.log:
        if told and gist(event) == told[0]:
            told.pop(0)
        else:
            gained.append(event)
    return replayed[0], gained
