"""Turning a typed line into an edit, and saying how an unfinished one could go on."""

from typing import Any

from pydantic import ValidationError

from rollunder.model.errors import InputError
from rollunder.table.commands.cast import Cast
from rollunder.table.commands.line import Line
from rollunder.table.commands.verbs import VERBS
from rollunder.table.play.edits import EDITS, Edit
from rollunder.table.play.live import LiveFight

_MOST_OFFERED = 40


def _read(line: Line, live: LiveFight) -> Edit:
    """The names may come first. Then a line with no verb is damage or a roll."""
    cast = Cast(live.fight, live.arranged)
    word = line.maybe(VERBS, shortened=False)
    if word is None and cast.starts(line):
        who = cast.some(line)
        word = line.maybe([k for k, verb in VERBS.items() if verb.of_fighters], shortened=False)
        if word is None:
            word = "hurt" if line.rest[:1].isdigit() else "roll"
            line.read.insert(0, word)
    else:
        line.offer(cast.each if line.rest and word is None else ())
        word = word or line.one_of(VERBS, "a command, such as hurt or roll")
        who = cast.some(line) if VERBS[word].of_fighters else []
    data = VERBS[word].read(line, cast, who)
    line.finish()
    try:
        return EDITS.validate_python(data)
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"{first['loc'][-1]}: {first['msg']}.") from None


def edit_for(text: str, live: LiveFight) -> Edit:
    return _read(Line(text), live)


def completed(text: str, live: LiveFight) -> dict[str, Any]:
    """Say how a line is understood or else what it lacks, and offer words to go on with."""
    line, problem = Line(text), ""
    try:
        _read(line, live)
    except InputError as error:
        problem = str(error)
    offered = [each for each in line.completions.items() if each[1].lower() != line.text.lower()]
    is_first = not text.strip().count(" ") and not text.endswith(" ")
    return {
        "reading": "" if problem else " ".join(line.read).replace(" ,", ","),
        "problem": problem,
        "completions": [
            {"word": word, "line": whole, "example": _example(word) if is_first else ""}
            for word, whole in offered[:_MOST_OFFERED]
        ],
    }


def _example(word: str) -> str:
    verb = VERBS.get(word)
    return "" if verb is None else "WHO " * verb.of_fighters + verb.example
