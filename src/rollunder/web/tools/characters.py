"""The pages that make a fighter: the builder, and resizing."""

from rollunder.importers.place import Place
from rollunder.importers.toml.writer import write_character
from rollunder.present.layout import Line
from rollunder.tools.builder import wording as builder_wording
from rollunder.tools.builder.character import build
from rollunder.tools.builder.inputs import NewInputs
from rollunder.tools.scale import resizing
from rollunder.tools.scale import wording as scale_wording
from rollunder.tools.scale.inputs import ScaleInputs
from rollunder.web.tools.answer import Answer, Made
from rollunder.web.tools.shelves import Shelves


def builder(find: Shelves, given: NewInputs) -> Answer:
    """A character from lenses, skills, traits and gear, with its points checked."""
    made = build(given.order())
    yield from (Line(made.name, "bold"), builder_wording.sums(made))
    for problem in made.totals.problems:
        yield Line(f"{problem[0].upper()}{problem[1:]}. Take less, or raise the limit.", "red")
    if not made.totals.problems:
        yield Made("fighters", made.name, made.toml)
    yield from builder_wording.blocks(made)


def resize(find: Shelves, given: ScaleInputs) -> Answer:
    """A creature at another size: its ST, HP, Move, DR, weight and reach."""
    before, ruleset = (
        find.fighter(given.fighter),
        find.ruleset(["size.reach", *(given.rules or ())]),
    )
    with Place("--sm").blamed():
        after = resizing.resize(before, given.sm)
    text, lost = write_character(after)
    yield from scale_wording.text(resizing.compare(before, after, ruleset))
    yield from (Line(f"If it is kept, {note}.", "yellow") for note in lost)
    yield Made("fighters", after.name, text)
