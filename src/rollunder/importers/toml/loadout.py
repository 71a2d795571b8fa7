"""Loadouts: bundled, in a file of their own, or written out under `wear`."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from rollunder.importers.documents import KINDS, Document, parse_document, read_document
from rollunder.importers.files import bundled, locate, locate_from
from rollunder.importers.place import Place, look_up
from rollunder.importers.text import quoted
from rollunder.importers.toml.armor import split_dr
from rollunder.importers.toml.loadout_schema import LoadoutTable, PieceTable, region_rolls
from rollunder.importers.toml.schema import validate
from rollunder.model.errors import did_you_mean
from rollunder.model.loadout import Loadout, Piece
from rollunder.model.names import key

MOST_PIECES = 100


def load_loadout(name_or_path: str | Path) -> Loadout:
    """Load a bundled loadout or a file. Raises `InputError`."""
    path, place = locate(name_or_path, "loadout")
    return _from_document(read_document(path, place), place)


def bundled_loadout(name: str) -> Loadout:
    """Load a bundled loadout. A path is refused as an unknown name."""
    path = look_up(name, bundled("loadout"), "loadout")
    place = Place(path.stem)
    return _from_document(read_document(path, place), place)


def read_loadout(content: bytes, name: str) -> Loadout:
    """Read a file's content. It opens no path, so it is fit for an upload."""
    place = Place(name[-300:])
    return _from_document(parse_document(content, place), place)


def _from_document(document: Document, place: Place) -> Loadout:
    if document.kind != "toml":
        raise place.error(f"this is {KINDS[document.kind]}. A loadout is TOML, with [[pieces]].")
    table = validate(LoadoutTable, document.data, place)
    with (place / "based_on").blamed():
        base = None if table.use is None else bundled_loadout(table.use)
    return _built(table, base, place)


def worn_loadout(table: LoadoutTable, place: Place) -> Loadout:
    """Return one entry of `wear`, without the optional pieces that it did not ask for."""
    base = None
    if table.use is not None and place.folder is None and not Path(table.use).suffix:
        with place.blamed():
            base = bundled_loadout(table.use)
    elif table.use is not None:
        path, inner = locate_from(place, table.use, "loadout")
        with place.blamed():
            base = _from_document(read_document(path, inner), inner)
    loadout = _built(table, base, place)
    return Loadout(loadout.name, loadout.worn)


def _built(table: LoadoutTable, base: Loadout | None, place: Place) -> Loadout:
    """Lay a table over the loadout that it uses. A piece of the same name changes that one."""
    if base is None and not table.pieces:
        raise (place / "pieces").error("a loadout needs [[pieces]], each with name, covers and dr.")
    pieces = {key(piece.name): piece for piece in base.pieces} if base else {}
    names = [piece.name for piece in pieces.values()]
    seen = set()
    for index, entry in enumerate(table.pieces):
        here, name = place / "pieces" / index, key(entry.name)
        if name in seen:
            raise (here / "name").error(f"two pieces are called {quoted(entry.name)}. Rename one.")
        seen.add(name)
        if name not in pieces:
            _check_new(entry, names, here)
        pieces[name] = _checked(
            replace(pieces.get(name, Piece(entry.name)), **_figures(entry, here)), here
        )
    if len(pieces) > MOST_PIECES:
        raise (place / "pieces").error(f"may hold at most {MOST_PIECES} entries.")
    name = table.name or (base.name if base else "Loadout")
    notes = (*(base.notes if base else ()), *table.notes)
    return chosen([Loadout(name, tuple(pieces.values()), notes)], table.add, table.remove, place)[0]


def chosen(
    loadouts: list[Loadout], add: list[str], remove: list[str], place: Place
) -> list[Loadout]:
    """Put on the optional pieces named in `add`, and take away those in `remove`."""
    known = {piece.name: key(piece.name) for each in loadouts for piece in each.pieces}
    with (place / "add").blamed():
        added = {look_up(name, known, "piece") for name in add}
    with (place / "remove").blamed():
        removed = {look_up(name, known, "piece") for name in remove}
    return [
        replace(
            each,
            pieces=tuple(
                replace(piece, optional=False) if key(piece.name) in added else piece
                for piece in each.pieces
                if key(piece.name) not in removed
            ),
        )
        for each in loadouts
    ]


def _check_new(entry: PieceTable, names: list[str], place: Place) -> None:
    if not (entry.covers or entry.on_roll or entry.from_above or entry.db):
        fix = 'Give a new piece covers = ["chest"], or a shield a db.'
        if names:
            hint = did_you_mean(entry.name, names)
            raise (place / "name").error(f"unknown piece {quoted(entry.name)}. {hint} {fix}")
        raise (place / "covers").error(f"this piece covers nothing. {fix}")
    if not entry.db and "dr" not in entry.model_fields_set:
        raise (place / "dr").error("give the piece a dr, even if it is 0.")


def _checked(piece: Piece, place: Place) -> Piece:
    if piece.db and (piece.covers or piece.on_roll or piece.from_above):
        raise (place / "db").error("a shield covers no location. Make the two separate pieces.")
    return piece


def _figures(entry: PieceTable, place: Place) -> dict[str, Any]:
    """Return the fields of a `Piece` that an entry gives."""
    figures = {name: getattr(entry, name) for name in entry.model_fields_set - {"name"}}
    for name, value in figures.items():
        if name in ("on_roll", "from_above"):
            with (place / name).blamed():
                figures[name] = region_rolls(value)
        elif name == "versus":
            figures[name] = split_dr(value, place / name)
        elif name == "penalties":
            figures[name] = tuple((kind, amount) for kind, amount in value if amount)
        elif isinstance(value, list):
            figures[name] = tuple(value)
    return figures
