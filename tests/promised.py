"""Reading the user docs for the names that they show, as lines of surface.txt."""

import inspect
import re
from pathlib import Path

import typer

from rollunder.cli import feats
from rollunder.cli.app import app

ROOT = Path(__file__).parents[1]
FOR_DEVELOPERS = {"development.md", "performance.md"}
PAGES = {
    path.name: path.read_text(encoding="utf-8")
    for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))
    if path.name not in FOR_DEVELOPERS
}


def code_in(text):
    return re.findall(r"`([^`\n]+)`", text)


def rows(page, heading):
    """Return the cells of each row of the table whose first line starts with `heading`."""
    lines = PAGES[page].partition(heading)[2].split("\n\n")[0].splitlines()[2:]
    return [[cell.strip() for cell in re.split(r"(?<!\\)\|", line)[1:-1]] for line in lines]


def commands():
    """Return the flags that each command takes, by its words."""

    def walk(command, words):
        options = (flag for each in command.params for flag in (*each.opts, *each.secondary_opts))
        yield words, {flag for flag in options if flag.startswith("--")}
        for name, child in getattr(command, "commands", {}).items():
            yield from walk(child, f"{words} {name}")

    return {
        **dict(walk(typer.main.get_command(app), "rollunder")),
        **dict(walk(typer.main.get_command(feats.app), "rollunder feats")),
    }


def shown_commands():
    """Yield each command that a page names, with those of its flags that such a page names."""
    for words, flags in commands().items():
        named = re.compile(rf"(?:`|rollunder |^## |`\w+ ){words.split()[-1]}\b", re.MULTILINE)
        pages = [text for text in PAGES.values() if named.search(text) or words == "rollunder"]
        shown = {flag for text in pages for flag in re.findall(r"--[a-z][a-z-]*", text)}
        if pages:
            yield " ".join(["command", words, *sorted(flags & shown)])


def shown_keys():
    for command, keys in rows("scripting.md", "| Command | Main keys |"):
        names = [name for name in code_in(keys) if name.isidentifier()]
        if names:
            yield " ".join([f"json {code_in(command)[0]}:", *sorted(set(names))])


def shown_python():
    for cell, _ in rows("scripting.md", "| Name | Returns |"):
        for name, arguments in re.findall(r"`(\w+)(\([^`]*\))?`", cell):
            yield f"python rollunder.{name}{arguments}"


def shown_plugins():
    for owner, members in rows("extending.md", "| Class | Members |"):
        [name] = code_in(owner)
        yield f"plugins {name}"
        for member in code_in(members.partition(". ")[0]) if "(" not in name else ():
            if member != "pack.name":
                yield f"plugins {name}.{member}"
    for _, hooks in rows("extending.md", "| Kind | Hooks |"):
        for hook in code_in(hooks):
            if not hook.startswith("("):
                shared = "" if "(" in hook else next(c for c in code_in(hooks) if c[0] == "(")
                yield f"plugins Rule.{hook}{shared}"
    yield "plugins Option"


def shown_routes():
    """Yield the table's routes. The page writes "`GET`, `POST /a/b`, `c`" for short."""
    for cell, _ in rows("scripting.md", "| Route | Does |"):
        methods, path = [], ""
        for code in code_in(cell):
            method, _, rest = code.partition(" ")
            if method.isupper():
                methods = [*([] if path else methods), method]
                path = rest.partition("?")[0]
            else:
                path = f"{path.rpartition('/')[0]}/{code}"
            if path:
                yield from (f"route {each} {path}" for each in methods)


def shown_rules():
    shown = re.findall(r"(?:^\||Also answers to) `(\w+\.[\w-]+)`", PAGES["rules.md"], re.M)
    return (f"rule {name}" for name in shown)


def shown():
    kinds = (shown_commands, shown_keys, shown_python, shown_plugins, shown_routes, shown_rules)
    return sorted({line for kind in kinds for line in kind()})


def takes(function, written):
    """Say whether a function takes the arguments of a signature such as "(a, *, b)"."""
    before, _, after = written.strip("()").partition("*")
    placed, named = (re.findall(r"(?:^|,) *(\w+)", part) for part in (before, after))
    parameters = inspect.signature(function).parameters
    if any(each.kind is each.VAR_POSITIONAL for each in parameters.values()):
        return set(named) <= set(parameters)
    return list(parameters)[: len(placed)] == placed and set(named) <= set(parameters)


if __name__ == "__main__":
    print("\n".join(shown()))
