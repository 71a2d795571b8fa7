"""Pre-rolled dice as text, and as a page to print."""

from collections.abc import Iterator
from html import escape

from rollunder.present.layout import Line
from rollunder.tools.preroll.dice import DiceSheet, FighterDice
from rollunder.tools.text import Block, Text, Unwrapped

_STYLE = """
body { font: 11pt system-ui, sans-serif; margin: 1.5em; }
h1 { font-size: 14pt; margin: 0; }
table { border-collapse: collapse; margin-top: 1em; break-inside: avoid; }
caption { text-align: left; font-weight: bold; }
th { width: 17em; text-align: left; font-weight: normal; font-size: 9pt; padding-right: 1em; }
td { border: 1px solid #777; width: 2em; height: 1.7em; text-align: center; }
"""
_HOW_TO_USE = "Cross each number off as you use it. A fighter's damage lines share their columns."


def _title(sheet: DiceSheet) -> str:
    return f"{sheet.encounter}: pre-rolled dice, seed {sheet.seed}"


def text(sheet: DiceSheet) -> Text:
    yield Line(_title(sheet), "bold")
    yield _HOW_TO_USE
    for fighter in sheet.fighters:
        yield Line(f"\n{fighter.name}", "bold")
        for line in fighter.lines:
            numbers = "".join(f"{total:>4}" for total in line.rolls)
            yield Unwrapped(f"  {line.list_:<8}{numbers}   {line.label}".rstrip())


def blocks(sheet: DiceSheet) -> Iterator[Block]:
    yield Block(_title(sheet), [_HOW_TO_USE])
    for fighter in sheet.fighters:
        rows = [[f"{e.list_.capitalize()} {e.label}", *e.rolls] for e in fighter.lines]
        yield Block(fighter.name, [], ["", *">" * (len(rows[0]) - 1)], rows)


def _table(fighter: FighterDice) -> str:
    rows = "".join(
        f"<tr><th><b>{line.list_.capitalize()}</b> {escape(line.label)}</th>"
        + "".join(f"<td>{total}</td>" for total in line.rolls)
        + "</tr>\n"
        for line in fighter.lines
    )
    return f"<table><caption>{escape(fighter.name)}</caption>\n{rows}</table>\n"


def page(sheet: DiceSheet) -> str:
    title = escape(_title(sheet))
    return (
        f'<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n<title>{title}</title>\n'
        f"<style>{_STYLE}</style>\n<h1>{title}</h1>\n<p>{_HOW_TO_USE}</p>\n"
        + "".join(map(_table, sheet.fighters))
        + "</html>\n"
    )
