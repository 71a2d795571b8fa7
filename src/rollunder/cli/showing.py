"""Printing a tool's answer."""

import shutil
import textwrap
from collections.abc import Iterable

from rollunder.cli import output
from rollunder.model.documents import as_data
from rollunder.present.numbers import percent
from rollunder.tools.text import Block, Chances, Part, Unwrapped


def show(result: object, text: Iterable[Part], as_json: bool) -> None:
    """Print a result as JSON, or else its text."""
    if as_json:
        output.emit(as_data(result))
        return
    for index, part in enumerate(text):
        match part:
            case str():
                output.say(part)
            case Unwrapped():
                print(output.plain(part.text))
            case Chances():
                for label, chance in part.shares.items():
                    output.say(f"  {label:<26}{percent(chance):>7}")
            case Block():
                if index:
                    output.say()
                _section(part)
            case _:
                output.show([part])


def _section(block: Block) -> None:
    output.say(block.title, "bold")
    width = max((len(str(label)) for label, _ in block.rows), default=0)
    columns = max(width + 30, shutil.get_terminal_size((100, 24)).columns)
    for label, text in block.rows:
        row = output.plain(f"  {label:{width}}  {text}")
        print(textwrap.fill(row, columns, subsequent_indent=" " * (width + 4)))
    for line in block.text:
        output.say(f"  {line}")
