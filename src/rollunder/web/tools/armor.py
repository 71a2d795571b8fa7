"""The pages that show a loadout of armor, and make one."""

from dataclasses import asdict, dataclass
from typing import Annotated

from rollunder.importers.place import Place
from rollunder.importers.toml.loadout import chosen, read_loadout
from rollunder.importers.toml.text import toml_text
from rollunder.model.loadout import MATERIALS
from rollunder.tools.armor import wording
from rollunder.tools.armor.inputs import ArmorInputs
from rollunder.tools.armor.suit import describe
from rollunder.tools.inputs import Box, Inputs, listed, on_page, switch
from rollunder.web.tools.answer import Answer, Made
from rollunder.web.tools.shelves import Shelves

_FACING = listed("Guards only from", ("front", "rear", "below"), "All round", folded=True)
_BASE = Box("Start from", hint="Nothing", shelf="bundled-loadouts", name="loadout")
EXAMPLE = {"pieces.0.name": ["Mail shirt"], "pieces.0.covers": ["torso"], "pieces.0.dr": ["4"]}


@dataclass(frozen=True)
class PieceRow(Inputs):
    """The commonest keys of a piece, by their names in a loadout's file."""

    name: Annotated[str, on_page(Box("Name", hint="Add a piece"))]
    covers: Annotated[list[str] | None, on_page(Box("Covers", hint="Add", shelf="regions"))] = None
    dr: Annotated[int | None, on_page(Box("DR"))] = None
    weight: Annotated[float | None, on_page(Box("Pounds"))] = None
    cost: Annotated[str | None, on_page(Box("Cost", folded=True))] = None
    don: Annotated[int | None, on_page(Box("Seconds to don", folded=True))] = None
    db: Annotated[int | None, on_page(Box("DB, of a shield", folded=True))] = None
    material: Annotated[str | None, on_page(listed("Material", MATERIALS, folded=True))] = None
    facing: Annotated[str | None, on_page(_FACING)] = None
    flexible: Annotated[bool, switch("Flexible.", folded=True)] = False
    optional: Annotated[bool, switch("Optional.", folded=True)] = False


def armor(find: Shelves, given: ArmorInputs) -> Answer:
    """A loadout piece by piece, and its DR at each location."""
    if not given.loadouts:
        raise Place("loadouts").error("choose one.")
    loaded = [find.own.loadout(name) for name in given.loadouts]
    yield from wording.blocks(
        describe(chosen(loaded, given.add or [], given.remove or [], Place("")))
    )


def make(
    find: Shelves,
    name: Annotated[str, on_page(Box("Name", "My armor"))],
    based_on: Annotated[str | None, on_page(_BASE)] = None,
    remove: Annotated[
        list[str] | None, on_page(Box("Leave out", hint="A piece", shelf="worn-pieces"))
    ] = None,
    pieces: Annotated[list[PieceRow] | None, on_page(Box("Pieces"))] = None,
) -> Answer:
    """A loadout of your own. A piece with the name of one that it starts from changes that one."""
    rows = [
        {
            key: value
            for key, value in asdict(row).items()
            if value is not None and value is not False
        }
        for row in pieces or ()
    ]
    table = {"name": name, "based_on": based_on, "remove": remove, "pieces": rows}
    text = toml_text({key: value for key, value in table.items() if value})
    first, *rest = wording.blocks(describe([read_loadout(text.encode(), "")]))
    yield first
    yield Made("loadouts", name, text)
    yield from rest
