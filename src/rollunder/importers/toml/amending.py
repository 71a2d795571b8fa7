"""Changing a person's TOML file, and leaving its comments and all that is unchanged as typed."""

import json
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Array, InlineTable

from rollunder.importers.toml.text import laid_out, on_one_line, toml_text
from rollunder.importers.toml_syntax import comments_in, strict
from rollunder.model.errors import InputError
from rollunder.model.names import key

Data = dict[str, Any]


def amended(text: str, data: Data, read: Callable[[str], Data]) -> str:
    """Return a text that `read` makes `data` of, as it may make something else of `text`.

    A comment that has lost its place goes to the end.
    """
    result = None
    with suppress(InputError, TOMLKitError):
        document = tomlkit.parse(strict(text))
        _amend_table(document, read(text), data)
        if read(changed := document.as_string()) == data:
            result = changed
    result = toml_text(data) if result is None else result
    lost = list((Counter(comments_in(text)) - Counter(comments_in(result))).elements())
    return "\n".join([result.rstrip("\n"), "", *lost, ""]) if lost else result


def _amend(holder: Any, at: str | int, was: Any, now: Any) -> None:
    """`was` is how the entry reads, which may be a table or a list where it is a short form."""
    if was == now:
        return
    item = holder[at]
    if isinstance(item, dict) and isinstance(was, dict) and isinstance(now, dict):
        _amend_table(item, was, now)
    elif all(isinstance(e, list) and e for e in (item, was, now)) and len(item) == len(was):
        _amend_list(item, was, now)
    else:
        holder[at] = _fit_for(holder, now)


def _fit_for(holder: Any, value: Any) -> Any:
    return on_one_line(value) if isinstance(holder, Array | InlineTable) else laid_out(value)


def _amend_table(table: Any, was: Data, now: Data) -> None:
    """A key that is typed as a synonym is written again under its usual name."""
    typed = {key(name): name for name in table}
    kept = {name: typed[key(name)] for name in now if name in was and key(name) in typed}
    for name in set(table) - set(kept.values()):
        del table[name]
    for name, value in now.items():
        if name in kept:
            _amend(table, kept[name], was[name], value)
        else:
            table[name] = _fit_for(table, value)


def _amend_list(items: AoT | Array, was: list[Any], now: list[Any]) -> None:
    old, new = ([json.dumps(each, sort_keys=True) for each in one] for one in (was, now))
    for _, start, stop, first, last in reversed(SequenceMatcher(None, old, new).get_opcodes()):
        pairs = list(zip_longest(range(start, stop), now[first:last]))
        for at, value in reversed(pairs):
            if at is None:
                items.insert(stop, _fit_for(items, value))
            elif value is None:
                del items[at]
            else:
                _amend(items, at, was[at], value)
