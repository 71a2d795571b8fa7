"""Putting a calculator's messages, which name flags and keys, into the words of its page."""

import re

from rollunder.web.tools.form import Form, Group

_FLAG = re.compile(r"(?<![\w-])--[a-z][a-z-]*")
_ENTRY = re.compile(r"\b([a-z]+?)s?\[(\d+)\]\.?")
_CODE = re.compile(r"`(?:rollunder |feats )?([^`]+)`")


class ScreenWords:
    def __init__(self, form: Form) -> None:
        self._labels: dict[str, str] = {}
        """By flag, and by each name with which a message may begin."""
        for field in form.fields:
            stated, label = field.stated, field.box.label
            about = stated.about
            names = [stated.flag, stated.name, field.box.name, *(about.limits or ())[:1]]
            for name in [*names, about.metavar] if about.positional else names:
                self._labels.setdefault(str(name), label)
            for part in field.rows[0] if isinstance(field, Group) else ():
                self._labels.setdefault(f"--{part.box.name}", part.box.label)

    def _quoted(self, flag: re.Match[str]) -> str:
        return f"“{self._labels.get(flag[0], flag[0][2:].replace('-', ' '))}”"

    def __call__(self, text: str) -> str:
        return _CODE.sub(r"“\1”", _FLAG.sub(self._quoted, text))

    def of_error(self, message: str) -> str:
        """An error begins with the place of the fault: a flag, or a path of keys."""
        message = _ENTRY.sub(r"\1 \2, ", message).replace(", :", ":")
        place, colon, rest = message.partition(": ")
        if colon and place in self._labels:
            message = f"{self._labels[place]}: {rest}"
        return self(message[:1].upper() + message[1:])
