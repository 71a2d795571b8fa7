"""A calculator's form, made from the statement of its inputs and from what was typed into it.

All that a form holds is in the page's address. A list has one empty entry at its end, and to
fill that in is to add another.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from inspect import Parameter
from typing import Any, get_args, get_origin

from rollunder.importers.text import figure, quoted
from rollunder.model.errors import InputError
from rollunder.physique.units import one_of
from rollunder.tools.inputs import Box, Input, Stated, is_statement, parameters, stated_by

Query = Mapping[str, Sequence[str]]
MOST_ENTRIES = 100
_MOST_CHARACTERS = 1000
_NUMBERS = {int: "a whole number", float: "a number"}


def _unwrapped(kind: Any) -> tuple[Any, bool]:
    """Return the kind of one value, and whether there may be many."""
    if type(None) in get_args(kind):
        kind = get_args(kind)[0]
    return (get_args(kind)[0], True) if get_origin(kind) is list else (kind, False)


def _box_of(stated: Stated) -> Box | None:
    box, default = stated.about.box, stated.default
    if box is None:
        return None
    if isinstance(box, str):
        box = Box(box, note=stated.about.help)
    if isinstance(default, bool):
        usual = box.choices[default][0] if box.choices else ""
    else:
        usual = "" if default is None or stated.is_required else str(default)
    return box._replace(name=box.name or stated.name, start=box.start or usual)


@dataclass
class Control:
    """One input's box, or its list of boxes."""

    stated: Stated
    box: Box
    prefix: str
    texts: list[str]

    def __post_init__(self) -> None:
        self.kind, self.many = _unwrapped(self.stated.kind)
        self.name = self.prefix + self.box.name

    @property
    def given(self) -> list[str]:
        return [text for text in self.texts if text]

    @property
    def is_changed(self) -> bool:
        return self.given != [self.box.start] * bool(self.box.start)

    def read(self, where: str = "") -> Any:
        values = [self._value(text, where + self.box.label) for text in self.given]
        if values:
            return values if self.many else values[0]
        if self.stated.is_required:
            raise InputError(f"{where}{self.box.label}: this is needed.")
        return self.stated.default

    def _value(self, text: str, label: str) -> object:
        if self.kind is bool:
            words = [value for value, _ in self.box.choices] or ["off", "on"]
            return one_of(label, text, words) == words[1]
        if self.kind not in _NUMBERS:
            return text
        try:
            return self.kind(figure(text))
        except ValueError:
            raise InputError(f"{label}: {quoted(text)} is not {_NUMBERS[self.kind]}.") from None


@dataclass
class Group:
    """An input that takes several boxes, or a row of them for each entry of a list."""

    stated: Stated
    box: Box
    rows: list[list[Control]]
    """Of a list, one whose first box is empty has that box alone."""

    def __post_init__(self) -> None:
        self.kind, self.many = _unwrapped(self.stated.kind)

    @property
    def is_changed(self) -> bool:
        return any(each.is_changed for row in self.rows for each in row)

    def read(self) -> Any:
        rows = [row for row in self.rows if row[0].given or not self.many]
        values = [value for row in rows if (value := self._value(row))]
        if values:
            return values if self.many else values[0]
        if self.stated.is_required:
            raise InputError(f"{self.box.label}: this is needed.")
        return self.stated.default

    def _value(self, row: list[Control]) -> object:
        if not is_statement(self.kind):
            return self.box.joint.join(e.box.prefix + text for e in row for text in e.given)
        where = f"{self.box.label}, row {self.rows.index(row) + 1}, "
        return self.kind(**{each.stated.name: each.read(where) for each in row})


Field = Control | Group


class Form:
    def __init__(
        self, statement: Sequence[Parameter], query: Query, example: Query | None = None
    ) -> None:
        """`example` is what the form holds at first, for each input that the query leaves out."""
        asked = {name.partition(".")[0] for name in query}
        starts = {k: v for k, v in (example or {}).items() if k.partition(".")[0] not in asked}
        self.query: Query = {**starts, **query}
        self.statement = statement
        self._fields: dict[tuple[str, str], Field] = {}
        for outer in statement:
            is_spread = is_statement(outer.annotation)
            for parameter in parameters(outer.annotation) if is_spread else [outer]:
                if (stated := stated_by(parameter)) and (box := _box_of(stated)):
                    self._fields[outer.name, parameter.name] = self._field(stated, box)

    @property
    def fields(self) -> list[Field]:
        return list(self._fields.values())

    def controls(self) -> Iterator[Control]:
        for field in self.fields:
            rows = field.rows if isinstance(field, Group) else [[field]]
            yield from (each for row in rows for each in row)

    def beside(self, control: Control) -> Callable[[str], list[str]]:
        """Return a way to see what other boxes hold, which some lists depend on."""
        held = {each.name: each.given for each in self.controls()}
        return lambda name: held.get(control.prefix + name, held.get(name, []))

    def _control(self, stated: Stated, box: Box, prefix: str = "") -> Control:
        texts = self.query.get(prefix + box.name, [box.start])
        control = Control(stated, box, prefix, [e.strip()[:_MOST_CHARACTERS] for e in texts])
        if not control.many:
            del control.texts[:-1]
        elif control.texts[-1]:
            control.texts.append("")
        return control

    def _field(self, stated: Stated, box: Box) -> Field:
        kind, many = _unwrapped(stated.kind)
        if is_statement(kind):
            inner = filter(None, map(stated_by, parameters(kind)))
            members = [(each, own) for each in inner if (own := _box_of(each))]
        else:
            members = [(Stated(e.name, str, None, Input("")), e) for e in box.parts]
        if not members:
            return self._control(stated, box)

        def row(prefix: str) -> list[Control]:
            controls = [self._control(*member, prefix) for member in members]
            return controls[:1] if many and not controls[0].given else controls

        if not many:
            return Group(stated, box, [row(f"{box.name}.")])
        numbers = (re.match(rf"{box.name}\.(\d{{1,4}})\.", name) for name in self.query)
        count = 1 + max((int(each[1]) for each in numbers if each), default=0)
        rows = [row(f"{box.name}.{n}.") for n in range(min(count, MOST_ENTRIES + 1))]
        if rows[-1][0].given:
            rows.append(row(f"{box.name}.{len(rows)}."))
        return Group(stated, box, rows)

    def read(self) -> dict[str, Any]:
        """Return the calculator's arguments. Inputs with no box are left to their defaults."""
        for field in self.fields:
            entries = field.rows if isinstance(field, Group) else field.texts
            if len(entries) > MOST_ENTRIES + 1:
                raise InputError(f"{field.box.label}: give at most {MOST_ENTRIES}.")
        found = {}
        for outer in self.statement:
            own = {inner: e.read() for (of, inner), e in self._fields.items() if of == outer.name}
            if is_statement(outer.annotation):
                found[outer.name] = outer.annotation(**own)
                found[outer.name].check()
            else:
                found[outer.name] = own.get(outer.name, outer.default)
        return found
