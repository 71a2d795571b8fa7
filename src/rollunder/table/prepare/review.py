"""A fighter as its page shows it: what was read, what was not, and what the GM has corrected."""

from typing import Any

from rollunder.engine.rules.omissions import omissions
from rollunder.engine.rules.ruleset import select
from rollunder.importers.fighters import read_fighter
from rollunder.importers.files import as_text
from rollunder.importers.printed.block.page import BlockCharacter
from rollunder.model.character import Character
from rollunder.model.documents import as_data
from rollunder.model.errors import InputError
from rollunder.packs.catalogue import all_packs
from rollunder.table.storage.corrections import Corrections, corrected, lapsed, outline_of
from rollunder.table.storage.library import Library
from rollunder.tools.sheet.figures import describe


def _as_played(fighter: Character) -> dict[str, Any]:
    rules = select(all_packs(), ())
    left_out = [{"entry": e.entry, "matters": bool(e.weight)} for e in omissions(fighter, rules)]
    return {"sheet": as_data(describe(fighter, rules)), "left_out": left_out}


def reviewed(library: Library, use: str, trial: Corrections | None = None) -> dict[str, Any]:
    """Describe a fighter with its kept corrections, or with some that are being tried.

    Corrections that cannot be applied are a `problem`, and the sheet is then shown as it was read.
    """
    original, problem, lost = library.as_read(use), None, list[str]()
    outline, fighter, corrections = outline_of(original), original, trial or Corrections()
    try:
        corrections = library.corrections(use) if trial is None else trial
        if corrections:
            text, lost = corrected(original, corrections)
            fighter = read_fighter(text.encode(), use)
    except InputError as error:
        problem = str(error)
    is_block = isinstance(original, BlockCharacter)
    return {
        "id": use,
        "kept": library.is_kept(use),
        "version": library.fighter_version(use),
        "outline": outline,
        "corrections": corrections.model_dump(),
        "problem": problem,
        "lapsed": lapsed(corrections, outline),
        "lost": lost,
        "text": as_text(library.original(use)) if is_block else None,
        "pieces": [each._asdict() for each in getattr(original, "pieces", ())],
        **_as_played(fighter),
    }
