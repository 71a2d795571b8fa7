"""The runner behind the commands that play many fights: its flags, progress bar and Ctrl-C."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from rollunder.cli import output

if TYPE_CHECKING:
    from rollunder.simulation.runner import Runner

Jobs = Annotated[
    int | None, typer.Option(help="Processes to use. Default: every core. No effect on results.")
]
Within = Annotated[
    float | None,
    typer.Option(
        metavar="POINTS",
        help="Stop once the chance of winning is known to so many points, either way.",
    ),
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on the Dask cluster at this address.")
]


@contextmanager
def _progress_bar(runs: int | None) -> Iterator[Callable[[int], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import Progress

    # No refresh thread: a process that has threads cannot safely fork its workers.
    with Progress(console=Console(stderr=True), transient=True, auto_refresh=False) as bar:
        task = bar.add_task("Fighting", total=runs)
        yield lambda done: bar.update(task, completed=done, refresh=True)


@contextmanager
def running(jobs: int | None, runs: int | None, scheduler: str | None = None) -> Iterator["Runner"]:
    """Give a runner that shows its progress toward `runs`, if known, and stops on Ctrl-C."""
    from rollunder.present.running import notices
    from rollunder.simulation.runner import Runner

    with _progress_bar(runs) as progress:
        if scheduler is None:
            runner = Runner(jobs, progress, stoppable=True)
        else:
            from rollunder.simulation.cluster import ClusterRunner

            runner = ClusterRunner(scheduler, progress, stoppable=True)
        with runner:
            yield runner
    for notice in notices(runner):
        output.warn(notice)


def warn_if_short(points: float | None, intervals: list[tuple[float, float]]) -> None:
    """Say so if the runs ended before a wanted precision was reached."""
    margin = 50 * max((high - low for low, high in intervals), default=0.0)
    if points is not None and margin > points + 1e-9:
        output.warn(f"The runs ended at a margin of {margin:.2g} points, short of {points:g}.")
