"""Parsing TOML as people type it: with Windows paths, and with a word processor's punctuation."""

import re
import tomllib
from typing import Any

from rollunder.importers import limits
from rollunder.importers.files import MAP_SUFFIXES, SUFFIXES
from rollunder.importers.text import clean, plain, quoted
from rollunder.model.errors import InputError

_TOKEN = re.compile(
    r"""
    (?P<exact> \#.* | '''(?s:.*?)(?:'{3,5}|\Z)
             | \"{3}(?s:\\.|[^\\])*?(?:"{3,5}|\\?\Z) | '[^'\n]*+' )
    | (?P<text> "(?:[^"\\\n]|\\.)*+" )
    | ["\u201c\u201d\u201e] (?P<double>[^"\u201c\u201d\n]*+) ["\u201c\u201d]
    | ['\u2018\u2019] (?P<single>[^'\u2018\u2019\n]*+) ['\u2018\u2019]
    | (?P<unclosed> ["'\u201c\u201e\u2018].* )
    | [^\x00-\x7f]
    """,
    re.VERBOSE,
)
_SEPARATOR = re.compile(r"\\\\|\\(?!u[0-9a-fA-F]{4})")
_DEEP_KEY = re.compile(rf"""(?:\.[ \t]*+[\w"'-]++[ \t]*+){{{limits.NESTING}}}""")
_ADVICE = (
    (r"=\s*[+-]?\d+[,' ]\d", "Write a number with no separators but a decimal point: 1200.5."),
    (r"=\s*(?i:true|false|yes|no)\s*$", "Write true or false, in small letters."),
    (r"\\", "Write a path with / in place of \\."),
    (r"^[^=\[]*$", "Write key = value, or start a title or a remark with #."),
    ("", 'Write each line as key = value, with text in "quotes".'),
)


def parse_toml(text: str) -> dict[str, Any]:
    """Return a file's tables. Raises `InputError` for bad syntax."""
    if len(text) > limits.TOML_CHARACTERS:
        raise InputError(f"a TOML file may hold at most {limits.TOML_CHARACTERS >> 20} MB.")
    if _DEEP_KEY.search(text):
        raise RecursionError
    try:
        return tomllib.loads(strict(text))
    except tomllib.TOMLDecodeError as error:
        raise InputError(_explained(clean(str(error))[-200:], text)) from None


def strict(text: str) -> str:
    """Return what a person has typed as TOML that any reader takes."""
    return _TOKEN.sub(_as_toml, text)


def comments_in(text: str) -> list[str]:
    return [each[0].rstrip() for each in _TOKEN.finditer(text) if each[0].startswith("#")]


def _as_toml(token: re.Match[str]) -> str:
    if token["exact"] or token["unclosed"]:
        return token[0]
    if token["single"] is not None:
        return f"'{token['single']}'"
    if token.lastgroup is None:
        return plain(token[0])
    text = token[0][1:-1]
    # TOML would read the backslash and "t" of a Windows path to thug.gcs as a tab.
    is_path = text.lower().endswith((*SUFFIXES, *MAP_SUFFIXES, ".eqp"))
    return f'"{_SEPARATOR.sub("/", text) if is_path else text}"'


def _explained(fault: str, text: str) -> str:
    number = re.search(r"at line (\d+)", fault)
    line = text.split("\n")[int(number[1]) - 1 if number else -1][: limits.TEXT].strip()
    if not line:
        return f"not valid TOML: {fault}. Close each bracket and quote that is open."
    if re.search("overwrite|twice", fault):
        return f"not valid TOML: {fault}. {quoted(line)} repeats a key or a table. Keep one."
    advice = next(advice for sign, advice in _ADVICE if re.search(sign, line))
    return f"not valid TOML: {fault}, in {quoted(line)}. {advice}"
