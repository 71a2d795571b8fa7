"""Loadouts that are worn together: their pieces, and what they add up to."""

from dataclasses import dataclass
from typing import NamedTuple

from rollunder.model.loadout import Loadout, Piece
from rollunder.tools.armor.coverage import Stack, dr_table, location_rows, rolls_text
from rollunder.tools.armor.diagram import diagram

_FACINGS = {"front": "front only", "rear": "from behind only", "below": "from below only"}
_HINDERED = {
    "dx": "DX",
    "combat": "combat skills",
    "legs": "DX with the legs",
    "shield": "Shield skill",
}


class ListedPiece(NamedTuple):
    piece: Piece
    effects: list[str]

    def as_document(self) -> dict[str, object]:
        pairs = ("versus", "penalties", "on_roll", "from_above")
        tables = {name: dict(getattr(self.piece, name)) for name in pairs}
        return {**vars(self.piece), **tables, "effects": self.effects}


@dataclass(frozen=True)
class Total:
    """The sum of a column. With any figure unknown there is no total, only a least value."""

    total: float | None
    at_least: float
    unknown: list[str]


@dataclass(frozen=True)
class Suit:
    """DR leaves out the skull's own."""

    name: str
    pieces: list[ListedPiece]
    optional: list[ListedPiece]
    dr: dict[str, int]
    locations: list[Stack]
    totals: dict[str, Total]
    notes: list[str]
    diagram: str


def describe(loadouts: list[Loadout]) -> Suit:
    worn = [piece for each in loadouts for piece in each.worn]
    spare = [piece for each in loadouts for piece in each.pieces if piece.optional]
    return Suit(
        name=" with ".join(each.name for each in loadouts),
        pieces=[ListedPiece(piece, _effects(piece)) for piece in worn],
        optional=[ListedPiece(piece, _effects(piece)) for piece in spare],
        dr=dr_table(worn),
        locations=location_rows(worn),
        totals={figure: _total(worn, figure) for figure in ("cost", "weight", "don")},
        notes=[note for each in loadouts for note in each.notes],
        diagram=diagram(worn),
    )


def _total(pieces: list[Piece], figure: str) -> Total:
    unknown = [piece for piece in pieces if getattr(piece, figure) is None]
    known = sum(getattr(piece, figure) for piece in pieces if piece not in unknown)
    floors = sum(piece.min_cost or 0 for piece in unknown) if figure == "cost" else 0
    total = None if unknown else round(known, 3)
    return Total(total, round(known + floors, 3), [piece.name for piece in unknown])


def _effects(piece: Piece) -> list[str]:
    """Put into words all that a piece does beyond its DR."""
    words = [
        f"DB {piece.db}" if piece.db else "",
        f"HP {piece.hp}" if piece.hp else "",
        f"cover DR {piece.cover_dr}" if piece.cover_dr else "",
        *(f"DR {dr} vs {kind}" for kind, dr in piece.versus),
        f"+{piece.light_missiles} DR vs light missiles" if piece.light_missiles else "",
        *(f"{name} on {rolls_text(rolls)}" for name, rolls in piece.on_roll),
        *(f"{name} on {rolls_text(rolls)} from above" for name, rolls in piece.from_above),
        _FACINGS.get(piece.facing, ""),
        f"{piece.side} side only" if piece.side else "",
        "semi-ablative" if piece.semi_ablative else "",
        *(f"{value} {_HINDERED[kind]}" for kind, value in piece.penalties),
        *piece.traits,
        piece.note,
    ]
    return [each for each in words if each]
