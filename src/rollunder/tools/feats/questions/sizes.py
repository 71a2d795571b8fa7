"""A feat against size."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Annotated

from rollunder.tools.calculator import Reply
from rollunder.tools.feats.questions.asking import Asked, chosen, plotted
from rollunder.tools.feats.sizes import FEATS, against_size
from rollunder.tools.inputs import Input, listed

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def size_plot(asked: Asked, feats: Sequence[str]) -> Callable[["Axes"], None]:
    def draw(axes: "Axes") -> None:
        from rollunder.tools.feats import size_plot  # noqa: PLC0415 - matplotlib is slow to load

        size_plot.against_size(axes, against_size(asked.body, feats), asked.metric)

    return draw


@plotted
def sizes(
    asked: Asked,
    feat: Annotated[
        list[str] | None, Input(f"{', '.join(FEATS)}. Default: run.", box=listed("Feats", FEATS))
    ] = None,
) -> Reply:
    """What the same body could do if it were scaled up or down."""
    feats = chosen("--feat", feat or ["run"], FEATS)
    reply = asked.show(against_size(asked.body, feats), working=True)
    return reply._replace(plot=size_plot(asked, feats))
