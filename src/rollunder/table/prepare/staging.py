"""A plan as it would stand before the first second, for the editor to draw.

A plan that cannot be fought yet still shows as much of its map as can be read.
"""

from contextlib import suppress
from functools import lru_cache
from typing import Any

from rollunder.engine.field.board import board_of
from rollunder.importers.maps.chart import Chart
from rollunder.importers.maps.reader import read_map, scale_of
from rollunder.importers.maps.schema import MapTable
from rollunder.importers.toml.encounter import encounter_table
from rollunder.importers.toml.encounter_schema import EncounterTable
from rollunder.model.documents import as_data
from rollunder.model.errors import InputError
from rollunder.model.maps import Map
from rollunder.table.play.asks import Ask
from rollunder.table.play.forecast import SEED
from rollunder.table.play.live import LiveFight
from rollunder.table.storage.library import PLAN, Library, Plan
from rollunder.table.views import ground, scene
from rollunder.table.views.tiles import Tiles

_BARE = ("grid", "file", "open", "yards_per_square", "windows")


@lru_cache(4)
def _ground(place: Map) -> ground.Ground:
    drawn = ground.whole(Tiles(place, board_of(place)))
    shown = place.picture
    drawn["picture"] = shown and {"box": shown.box, "key": f"{shown.digest[:16]}{shown.box}"}
    return drawn | {"key": ground.key_of(drawn)}


def _chart(library: Library, table: EncounterTable) -> Chart | None:
    """Read the map, without the GM's additions if it is they that are at fault."""
    if table.map is None:
        return None
    bare = MapTable.model_construct(**{name: getattr(table.map, name) for name in _BARE})
    for each in (table.map, bare):
        with suppress(InputError):
            return read_map(each, PLAN / "map", (), library.find_map)
    return None


def _tokens(live: LiveFight, table: EncounterTable) -> scene.Scene:
    """Describe the opening. A card's `entry` is its side, its member, and its place in that."""
    live.opening((), SEED)
    view = scene.describe(live, Ask("pause", "", "begin"))
    entries: dict[str, tuple[int, int, int]] = {}
    for s, (side, written) in enumerate(zip(live.fight.encounter.sides, table.sides, strict=True)):
        places = ((s, m, n) for m, each in enumerate(written.members) for n in range(each.count))
        entries |= dict(zip((each.name for each in side.people), places, strict=True))
    cards = [card | {"entry": entries.get(card["name"])} for card in view["fighters"]]
    return {"fighters": cards, "cover": view["cover"], "lights": view["lights"]}


def staged(library: Library, plan: Plan, known: str = "") -> dict[str, Any]:
    """`known` is the key of the ground that the page has, which is then not sent again."""
    table = encounter_table(plan, PLAN)
    chart = _chart(library, table)
    place = chart and chart.map
    view: dict[str, Any] = {"fighters": [], "problem": None}
    view |= {name: as_data(getattr(chart, name, ())) for name in ("cover", "lights", "sealed")}
    view["rock_square"] = scale_of(table.map).yards if table.map and place and place.floor else None
    try:
        encounter = library.encounter(plan)
        view |= _tokens(LiveFight(encounter), table)
        place = encounter.map
    except InputError as error:
        view["problem"] = str(error)
    drawn = place and _ground(place)
    return view | {
        "doors": as_data(place.doors) if place else [],
        "ground": drawn and ({"key": known} if drawn["key"] == known else drawn),
    }
