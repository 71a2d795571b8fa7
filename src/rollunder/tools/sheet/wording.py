"""A fighter's figures, in words."""

from collections.abc import Iterable

from rollunder.model.figures import LOAD_NAMES
from rollunder.present.layout import Line, Table
from rollunder.tools.sheet.figures import Sheet
from rollunder.tools.text import Text

_ATTRIBUTES = ("ST", "DX", "IQ", "HT", "HP", "Will", "Per", "FP")
_FIGURES = ("Speed", "Move", "Dodge", "Block", "DB", "SM", "Thrust", "Swing")
_HANDLING = ("Reach", "Parry", "Acc", "Range", "RoF", "Shots", "Rcl", "Bulk")


def text(sheets: Iterable[Sheet]) -> Text:
    for index, sheet in enumerate(sheets):
        yield Line(("\n" if index else "") + sheet.name, "bold underline")
        yield from _one(sheet)


def _listed(figures: object, labels: tuple[str, ...]) -> str:
    values = ((label, getattr(figures, label.lower(), None)) for label in labels)
    return "  ".join(f"{label} {value}" for label, value in values if value is not None)


def _one(sheet: Sheet) -> Text:
    yield _listed(sheet, _ATTRIBUTES)
    yield _listed(sheet, _FIGURES)
    if sheet.load or sheet.encumbrance:
        load = f"Load {sheet.load:,g} lb  " if sheet.load else ""
        yield f"{load}Encumbrance {LOAD_NAMES[sheet.encumbrance]}"
    by_dr: dict[int, list[str]] = {}
    for location, dr in sheet.dr.items():
        by_dr.setdefault(dr, []).append(location)
    layers = (f"{dr} ({', '.join(by_dr[dr])})" for dr in sorted(by_dr, reverse=True))
    yield f"DR {'; '.join(layers)}\n"
    yield Table(
        ["Attack", ">Level", "Damage", ""],
        [[each.label, each.level, each.damage, _listed(each, _HANDLING)] for each in sheet.attacks],
    )
    yield from (f"{each.name}: {'; '.join(each.special)}" for each in sheet.attacks if each.special)
    if sheet.abilities:
        yield ""
        yield Table(
            ["Ability", ">Level", ""],
            [[each.name, each.level or "", each.does] for each in sheet.abilities],
        )
    yield from sheet.notes
    if sheet.read:
        rows: list[list[object]] = [[each.as_, each.text] for each in sheet.read]
        yield ""
        yield Table(["Read as", "Text"], rows + [["not read", each] for each in sheet.not_read])
    if sheet.modelled:
        yield "\nModelled: " + "; ".join(sheet.modelled)
    if sheet.unsupported:
        yield Line("\nNot modelled under these rules: " + "; ".join(sheet.unsupported), "yellow")
