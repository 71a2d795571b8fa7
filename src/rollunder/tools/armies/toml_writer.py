"""An army as a file's rows again. A figure is written only if it was not the tables' own."""

from dataclasses import asdict
from fractions import Fraction
from typing import Any

from rollunder.importers.toml.text import toml_text
from rollunder.tools.armies.army import Army, Commander, Element, number
from rollunder.tools.armies.schema import COSTS, FiguresTable

_SHORT = {long: short for short, long in COSTS.items()}


def element_row(element: Element) -> dict[str, Any]:
    row: dict[str, Any] = {
        "name": element.name,
        "type": element.type,
        "count": element.count,
        "equipment": element.equipment,
        "troops": element.troops,
        "features": list(element.features),
    }
    row = {name: value for name, value in row.items() if value not in ("", [])}
    for name in FiguresTable.model_fields:
        if name in element.written:
            value = element.class_labels if name == "classes" else getattr(element, name)
            row[_SHORT.get(name, name)] = number(value) if isinstance(value, Fraction) else value
    return row


def army_head(army: Army) -> dict[str, Any]:
    """Return the keys of an army file but for its elements, and a source's printed totals."""
    usual = asdict(Commander())
    logistics = asdict(army.logistics) if army.logistics else {}
    head = {
        "name": army.name,
        "tl": army.tl,
        "siege_miners": army.siege_miners or None,
        "commander": {k: v for k, v in asdict(army.commander).items() if v != usual[k]},
        "logistics": {k: v for k, v in logistics.items() if v not in (None, "")},
    }
    return {k: v for k, v in head.items() if v not in (None, {})}


def army_toml(army: Army) -> str:
    rows = (f"[[elements]]\n{toml_text(element_row(each))}" for each in army.elements)
    return "\n".join([toml_text(army_head(army)), *rows])
