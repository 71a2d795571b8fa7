"""A GCS equipment library (.eqp), whose pieces are worked out for whoever takes them."""

from dataclasses import dataclass, replace
from typing import Any

from rollunder.importers.documents import KINDS, Document
from rollunder.importers.gcs.armor import read_armor
from rollunder.importers.gcs.calc.sheet import Calculation
from rollunder.importers.gcs.items import read_items
from rollunder.importers.gcs.lines import Line, read_lines
from rollunder.importers.gcs.node import Node
from rollunder.importers.gcs.saved import Referee
from rollunder.importers.gcs.versions import check_version
from rollunder.importers.place import Place, look_up
from rollunder.model.body import Armor
from rollunder.model.character import Character


@dataclass(frozen=True)
class Piece:
    """One row of a library, with the modifiers that were asked for."""

    row: Node
    name: str

    @property
    def is_weapon(self) -> bool:
        return self.row.flag("weapons")

    @property
    def is_armor(self) -> bool:
        return bool(self.armor_names)

    @property
    def armor_names(self) -> list[str]:
        """The ways to ask for it that give DR: as it is, and with each modifier that has some."""
        ways = [(f"{self.name} + {row.text('name')}", row) for row in _modifiers(self.row)]
        return [
            name
            for name, row in [(self.name, self.row), *ways]
            if any(feature.text("type") == "dr_bonus" for feature in row.rows("features"))
        ]

    @property
    def modifiers(self) -> dict[str, Node]:
        return {row.text("name"): row for row in _modifiers(self.row)}

    def having(self, names: list[str]) -> "Piece":
        """Return the piece with these modifiers switched on as well."""
        known = {name.replace(",", ""): row for name, row in self.modifiers.items()}
        what = f"modifier of {self.name}:"
        chosen = [look_up(name.replace(",", ""), known, what) for name in names]
        rows = [
            row.data | {"disabled": False} if any(row.data is c.data for c in chosen) else row.data
            for row in _modifiers(self.row)
        ]
        name = " + ".join([self.name, *(row.text("name") for row in chosen)])
        return Piece(replace(self.row, data=self.row.data | {"modifiers": rows}), name)

    def lines(self, wielder: Character) -> list[Line]:
        """Return its weapon table at the wielder's ST."""
        worked = self._carried_by(wielder)
        return read_lines(worked.items[0], worked, Referee())

    def layers(self, wearer: Character, notes: list[str]) -> tuple[Armor, ...]:
        """Return its DR at those of its locations that the wearer has."""
        rows = {part.key: Node({"id": part.key}, self.row.place) for part in wearer.body.locations}
        features = self.row.rows("features")
        front = [f.data for f in features if f.text("specialization").lower().startswith("front")]
        if front:
            notes.append(f"{self.name}: its DR at the front counts from every side")
        everywhere = [
            f.data | {"specialization": ""} if f.data in front else f.data for f in features
        ]
        piece = replace(self, row=replace(self.row, data=self.row.data | {"features": everywhere}))
        return read_armor(rows, piece._carried_by(wearer), Referee(), notes)

    @property
    def weight(self) -> float:
        """Pounds, with its modifiers."""
        return self._carried_by(Character("")).load

    def _carried_by(self, owner: Character) -> Calculation:
        """Work out a sheet that holds nothing else. What the library saved had no owner."""
        row = _bare(self.row.data) | {"equipped": True, "quantity": 1, "disabled": False}
        row["weapons"] = [_bare(weapon.data) for weapon in self.row.rows("weapons")]
        scores = [{"attr_id": "st", "adj": owner.st - 10}, {"attr_id": "iq", "adj": owner.iq - 10}]
        sheet = {"version": self.row.version, "attributes": scores, "equipment": [row]}
        place = Place(f"{self.row.place.source}: {self.name}")
        return Calculation(Node(sheet, place))


def _bare(row: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in row.items() if name not in ("calc", "children")}


def _modifiers(row: Node) -> list[Node]:
    found = row.walk("modifiers", disabled=True)
    return [modifier for modifier, _ in found if not modifier.flag("children")]


def read_library(document: Document, place: Place) -> list[Piece]:
    """Return the weapons and armor in a library."""
    file = Node(document.data, place)
    if document.kind != "gcs" or "rows" not in file.data:
        kind = "a GCS sheet or template" if document.kind == "gcs" else KINDS[document.kind]
        raise place.error(f"this is {kind}. A library is an .eqp file saved by GCS.")
    check_version(file)
    items = read_items(replace(file, data={"equipment": file.data["rows"]}, owner=file))
    pieces = (Piece(item.row, item.name) for item in items if item.row.flag("description"))
    useful = [piece for piece in pieces if piece.is_weapon or piece.is_armor]
    if not useful:
        raise place.error(
            "this GCS library holds no weapons or armor. Name an .eqp file that does."
        )
    return useful
