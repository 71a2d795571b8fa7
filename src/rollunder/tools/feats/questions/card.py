"""The card, which is what `feats` gives when nothing is asked."""

from rollunder.physique import units
from rollunder.tools.calculator import Reply
from rollunder.tools.feats.card import card as card_of
from rollunder.tools.feats.inputs import CardInputs
from rollunder.tools.feats.questions.asking import Asked, plotted
from rollunder.tools.feats.questions.sizes import size_plot

_SPEEDS = ("run", "swim", "climb", "fly")


@plotted
def card(asked: Asked, given: CardInputs) -> Reply:
    """Every everyday feat at a glance."""
    feats = card_of(asked.body, units.optional(units.pounds, given.throw, "--throw"))
    return asked.show(feats, working=given.working)._replace(plot=size_plot(asked, _SPEEDS))
