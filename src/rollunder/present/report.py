"""A simulation as one page that needs no other file and no network."""

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from rollunder.importers.maps.files import read_picture
from rollunder.model.errors import InputError
from rollunder.present import report_map, report_plots, series
from rollunder.present.picture import opened
from rollunder.present.summary import fighter_table, grouped
from rollunder.present.verdict import verdict
from rollunder.simulation.digest import Digest
from rollunder.simulation.series import Series
from rollunder.simulation.summary import Summary

_PICTURE_SIDE = 2048


def _template(name: str) -> Template:
    loader = PackageLoader("rollunder", "present")
    environment = Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    return environment.get_template(name)


def series_page(result: Series, replay: str) -> str:
    return _template("series.html").render(
        result=result,
        verdict=series.verdict(result),
        basis=series.basis(result),
        table=series.table(result),
        replay=replay,
        progress=report_plots.shares([(e.name, e.won / result.runs) for e in result.stages]),
        shortages=report_plots.shares(list(result.runs_out_first.items())),
    )


def page(result: Summary, digest: Digest, replay: str, every_fighter: bool) -> str:
    """Return the page for what `simulate` gave. `replay` is the command that lacks only --run."""
    place, picture, trouble = digest.fight.encounter.map, None, ""
    if place is not None and place.picture is not None:
        try:
            picture = opened(read_picture(place.picture)[0], _PICTURE_SIDE)
        except InputError as error:
            trouble = str(error)
    return _template("report.html").render(
        result=result,
        verdict=verdict(result),
        replay=replay,
        fighters=fighter_table(result, every_fighter),
        manners=[group[0].who for _, group in grouped(result.fighters, every_fighter)],
        notable=digest.notable_runs(),
        outcomes=report_plots.outcomes(result),
        lengths=report_plots.lengths(digest),
        hp_over_time=report_plots.hp_over_time(digest),
        maps=report_map.where_they_fall(digest, picture),
        most_falls=max(digest.places.values(), default=0) / digest.runs,
        map_trouble=trouble,
        falls=[
            (side.name, report_plots.falls(digest, index))
            for index, side in enumerate(result.sides)
        ],
    )
