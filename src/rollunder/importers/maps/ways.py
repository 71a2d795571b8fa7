"""Telling before the run that a fight cannot be fought on its map."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import islice

from rollunder.engine.field.board import WALLED
from rollunder.importers.maps.chart import Chart, spelt
from rollunder.importers.maps.regions import Floor
from rollunder.importers.place import Place
from rollunder.importers.text import quoted
from rollunder.importers.toml.sides import Entry
from rollunder.model.encounter import Member, Side
from rollunder.model.maps import Patch

_HEXES_TRIED = 150
"""From each of two regions, in looking for a line of fire between them."""


def with_exits(chart: Chart, sides: tuple[Side, ...], place: Place) -> Chart:
    """See that a side which would escape has somewhere to go. A picture's edge will do."""
    leaving = [index for index, side in enumerate(sides) if side.goal == "escape"]
    if not leaving or chart.map.exits or chart.map.box is None:
        return chart
    if chart.map.floor:
        raise (place / "sides" / leaving[0] / "goal").error(
            "the map has no exit to escape by. Mark one with > in a grid, or give the map "
            "exits = [[x, y]]."
        )
    left, top, right, bottom = chart.map.box
    strips = (
        (left, top, right, top + 1),
        (left, bottom - 1, right, bottom),
        (left, top, left + 1, bottom),
        (right - 1, top, right, bottom),
    )
    floor = Floor(chart)
    if all(floor.edge.issuperset(floor.board.within(Patch(strip))) for strip in strips):
        exits = tuple(map(Patch, strips))
    else:
        points = map(floor.point, sorted(floor.edge))
        exits = tuple(Patch((x - 0.4, y - 0.4, x + 0.4, y + 0.4)) for x, y in points)
    chart = replace(chart, map=replace(chart.map, exits=exits))
    return chart.noting("The map has no `exits`, so its whole edge is taken as one.")


def check_ways(
    floor: Floor,
    sides: tuple[Side, ...],
    hexes: Mapping[str, int],
    origins: Mapping[str, Entry],
    place: Place,
) -> None:
    """Refuse a fighter whom no foe can reach or shoot at, or who cannot reach an exit."""
    groups: list[dict[int, list[Member]]] = [{} for _ in sides]
    for side, by_region in zip(sides, groups, strict=True):
        for member in side.members:
            by_region.setdefault(floor.region_of[hexes[member.name]], []).append(member)
    fix = "Move them, or add a door."
    if floor.chart.sealed:
        name = quoted(floor.chart.sealed[0].name)
        fix = f"Move them, or make a door of the likes of {name}, under the map's `doors`."
    exits = {floor.region_of[one] for one in floor.board.exits}
    for index, side in enumerate(sides):
        foes = [
            group for other, its in enumerate(groups) if other != index for group in its.items()
        ]
        for region, members in groups[index].items():
            first = members[0]
            whole = len(groups[index]) == 1
            who = f"{quoted(side.name if whole else first.name)}, at "
            who += spelt(floor.point(hexes[first.name]))
            at = place / "sides" / index if whole else origins[first.name].place
            if not any(region == its for its, _ in foes) and not any(
                _can_shoot(floor, hexes, members, others) for _, others in foes
            ):
                raise at.error(
                    f"the sides cannot meet: no way leads from {who}, to any foe, even with every "
                    f"door open. {fix}"
                )
            if side.goal == "escape" and region not in exits:
                raise at.error(
                    f"no way leads from {who}, to an exit, even with every door open. Add a door, "
                    "or give the map exits = [[x, y]]."
                )


def _can_shoot(
    floor: Floor, hexes: Mapping[str, int], some: list[Member], others: list[Member]
) -> bool:
    """Say whether two groups that cannot walk to each other can still trade shots."""
    attacks = (each for member in (*some, *others) for each in member.character.attacks)
    if all(each.ranged is None for each in attacks):
        return False
    near, far = (
        [one for one, _ in islice(floor.spread(hexes[m.name] for m in group), _HEXES_TRIED)]
        for group in (some, others)
    )
    return any(floor.board.sight(one, other) != WALLED for one in near for other in far)
