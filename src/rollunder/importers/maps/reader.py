"""An encounter's [map]: its grid, file or open ground, and what the GM adds to it."""

from rollunder.importers.maps.chart import Chart
from rollunder.importers.maps.grid import read_grid
from rollunder.importers.maps.schema import MapTable
from rollunder.importers.maps.squares import Scale
from rollunder.importers.place import Place
from rollunder.model.maps import Map


def read_map(table: MapTable, place: Place) -> Chart:
    if (table.grid is not None) + table.open != 1:
        raise place.error("give a map one of grid and open = true.")
    if table.grid is None:
        return Chart(Map())
    with (place / "grid").blamed():
        return read_grid(table.grid, Scale(table.yards_per_square or 1.0))
