"""Plain data as TOML, laid out as a person would type it."""

from typing import Any

import tomlkit
from tomlkit.items import Item

_WIDTH = 96


def toml_text(data: dict[str, Any]) -> str:
    return tomlkit.dumps({name: laid_out(value) for name, value in data.items()})


def on_one_line(value: Any) -> Item:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({name: on_one_line(each) for name, each in value.items()})
        return table
    if isinstance(value, list | tuple):
        array = tomlkit.array()
        array.extend(map(on_one_line, value))
        return array
    item: Item = tomlkit.item(value)
    return item


def laid_out(value: Any) -> Item:
    """A list that is long, or of tables, has a line for each entry. Long tables have headings."""
    if isinstance(value, str) and "\n" in value and "\r" not in value:
        return tomlkit.value(f'"""\n{tomlkit.string(value, multiline=True).as_string()[3:]}')
    if isinstance(value, dict):
        table: Item = tomlkit.item({name: laid_out(each) for name, each in value.items()})
        return table
    if not isinstance(value, list | tuple):
        return on_one_line(value)
    array = tomlkit.array()
    array.extend(map(on_one_line, value))
    has_tables = bool(value) and all(isinstance(each, dict) for each in value)
    if has_tables and any(_is_long(each) for each in value):
        tables = tomlkit.aot()
        tables.extend(map(laid_out, value))
        return tables
    return array.multiline(has_tables or len(array.as_string()) > _WIDTH)


def _is_long(table: dict[str, Any]) -> bool:
    lists = (each for each in table.values() if isinstance(each, list | tuple))
    has_tables = any(isinstance(entry, dict) for each in lists for entry in each)
    return has_tables or len(on_one_line(table).as_string()) > _WIDTH
