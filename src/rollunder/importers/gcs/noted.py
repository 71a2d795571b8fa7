"""Modifiers and traits that a sheet spells out in its notes, under a trait's name."""

import re
from dataclasses import replace
from typing import Any

from rollunder.importers import limits
from rollunder.importers.gcs.node import Node

_BLOCK = re.compile(
    r"^(\S[^\n:\[]{0,60}?)(:| \[\d+\])\n((?:[ \t]+\S[^\n]*\n?){1,40})", re.MULTILINE
)
_PRICED = re.compile(r"^[ \t]{1,4}([A-Z][^:{\n]{0,60}?)(?:: [+-]\d+%| \(\d+%\*?\))$", re.MULTILINE)
_TERROR = re.compile(r"^\s+Terror\b", re.MULTILINE)


def _blocks(sheet: Node) -> dict[str, str]:
    rows = sheet.data.get("notes")
    notes = [row for row in rows if isinstance(row, dict)] if isinstance(rows, list) else []
    texts = (row.get("markdown") or row.get("text") for row in notes[: limits.ENTRIES])
    return {
        found[1]: found[3]
        for text in texts
        if isinstance(text, str)
        for found in _BLOCK.finditer(text[: 50 * limits.TEXT])
    }


def with_noted_powers(sheet: Node) -> Node:
    """Give an attack that has no modifiers those that the notes price, and its form any Terror."""
    blocks, traits = _blocks(sheet), sheet.data.get("traits")
    if not blocks or not isinstance(traits, list):
        return sheet
    added: list[Any] = []

    def filled(row: Any, depth: int) -> Any:
        if not isinstance(row, dict) or depth > limits.NESTING:
            return row
        if isinstance(row.get("children"), list):
            return row | {"children": [filled(each, depth + 1) for each in row["children"]]}
        block = blocks.get(str(row.get("name")))
        if not block or not row.get("weapons") or row.get("disabled"):
            return row
        if Node(row, sheet.place).modifiers:
            return row
        added.extend([{"name": "Terror"}] if _TERROR.search(block) else [])
        return row | {"modifiers": [{"name": name} for name in _PRICED.findall(block)]}

    rows = [filled(row, 0) for row in traits]
    return replace(sheet, data=sheet.data | {"traits": [*rows, *added[:1]]})
