"""A typed line, read from the left. Wherever it runs out, what could come next is noted."""

import re
from collections.abc import Iterable

from rollunder.importers.text import clean, plain, quoted
from rollunder.model.errors import InputError, did_you_mean

_ENDS = r"(?=$|[\s,]|[+-]\s*\d)"
"""What may follow a name: a modifier can be joined to it."""


class Line:
    def __init__(self, text: str) -> None:
        self.text = clean(plain(text)) + " " * text.endswith(" ")
        self.at = 0
        self.read: list[str] = []
        """What has been taken, as it was understood."""
        self.completions: dict[str, str] = {}
        """Each word that could be meant, and the whole line with it."""

    @property
    def rest(self) -> str:
        return self.text[self.at :].strip()

    def _start(self) -> int:
        return len(self.text) - len(self.text[self.at :].lstrip())

    def _take(self, end: int, meant: str) -> str:
        self.at = end
        self.read.append(meant)
        return meant

    def offer(self, options: Iterable[str]) -> None:
        """Note those that the rest of the line begins, or begins a word of."""
        before, typed = self.text[: self._start()], self.text[self._start() :].lower()
        if typed or not before or before.endswith(" "):
            fitting = [e for e in options if re.search(rf"(?<!\w){re.escape(typed)}", e.lower())]
            for each in sorted(fitting, key=lambda each: not each.lower().startswith(typed)):
                self.completions.setdefault(each, f"{before}{each} ")

    def maybe(self, options: Iterable[str], *, shortened: bool = True) -> str | None:
        """Take the longest option that comes next, or else the only one that a word begins."""
        options, start = list(options), self._start()
        self.offer(options)
        ahead = self.text[start:]
        for each in sorted(options, key=len, reverse=True):
            if found := re.match(re.escape(clean(plain(each))) + _ENDS, ahead, re.IGNORECASE):
                return self._take(start + found.end(), each)
        word = re.match(rf"[^\s,]{{3,}}?{_ENDS}", ahead) if shortened else None
        begun = {each for each in options if word and each.lower().startswith(word[0].lower())}
        return self._take(start + word.end(), begun.pop()) if word and len(begun) == 1 else None

    def one_of(self, options: Iterable[str], what: str) -> str:
        options = list(options)
        found = self.maybe(options)
        if found is None and self.rest and options:
            word = self.rest.split()[0]
            raise InputError(f"{quoted(word)} is not {what}. {did_you_mean(word, options)}")
        if found is None:
            raise InputError(f"Now give {what}." if options else f"There is not {what} here.")
        return found

    def match(self, pattern: str) -> re.Match[str] | None:
        start = self._start()
        found = re.match(pattern, self.text[start:], re.IGNORECASE)
        if found:
            self._take(start + found.end(), found[0].strip())
        return found

    def number(self, what: str) -> float:
        found = self.match(
            r"([+-]?\d{1,9}(?:\.\d+)?)(?: ?(?:yd|yards?|s|min|minutes|[hf]p))?(?=$|\s)"
        )
        if found is None:
            raise InputError(f"Now give {what}.")
        return float(found[1])

    def modifier(self) -> int:
        found = self.match(r"([+-]) ?(\d{1,3})(?=$|\s)")
        return int(found[1] + found[2]) if found else 0

    def prose(self, what: str) -> str:
        if not self.rest:
            raise InputError(f"Now give {what}.")
        return self._take(len(self.text), self.rest)

    def finish(self) -> None:
        if self.rest:
            raise InputError(f"{quoted(self.rest)} cannot be read there. Leave it out.")
