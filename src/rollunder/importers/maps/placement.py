"""Where fighters stand on a map."""

from dataclasses import replace
from itertools import cycle

from rollunder.importers.maps.chart import Chart
from rollunder.model.encounter import Side


def placed(sides: tuple[Side, ...], chart: Chart) -> tuple[Side, ...]:
    """Put those who have no place of their own on their side's marked squares."""
    return tuple(_on_marks(side, chart, index) for index, side in enumerate(sides))


def _on_marks(side: Side, chart: Chart, index: int) -> Side:
    if index not in chart.starts:
        return side
    boxes = [patch.box for patch in chart.starts[index]]
    marks = cycle(((box[0] + box[2]) / 2, (box[1] + box[3]) / 2) for box in boxes)
    members = (replace(m, at=next(marks)) if m.in_ranks else m for m in side.members)
    return replace(side, members=tuple(members))
