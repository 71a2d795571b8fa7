"""Every command and every sample in the README and the manual is run."""

import io
import json
import re
import shlex
import shutil
import tomllib
from pathlib import Path

import pytest

from rollunder.engine.actions import turns
from rollunder.simulation.setup import stage
from serving import Served
from story import encounter, member, sheet

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "ARCHITECTURE.md", *sorted(ROOT.glob("docs/**/*.md"))]
FENCE = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)
BLOCKS = [(page.name, *found) for page in PAGES for found in FENCE.findall(page.read_text("utf-8"))]
TESTED_ELSEWHERE = {"--scheduler": "test_cluster.py", "--rules grit": "test_plugins.py"}
MANY_RUNS = ("simulate", "balance", "compare", "series")
TWO_SIDES = '\n[[sides]]\nname = "Survivors"\nmembers = ["orc"]\n[[sides]]\nmembers = ["dog"]\n'
MAIL = {"name": "Mail, Fine", "features": [{"type": "dr_bonus", "location": "torso", "amount": 4}]}
LIBRARIES = {
    "Basic Set Equipment.eqp": [
        {"id": "e1", "description": "Pot-Helm", "features": MAIL["features"]}
    ],
    "Low Tech Armor (by location).eqp": [{"id": "e2", "description": "Torso", "modifiers": [MAIL]}],
}
READERS = [
    # What to put before and after a sample to make it a whole file, and what reads that file.
    ("", "", "fight sample"),
    ("", TWO_SIDES, "fight sample"),
    ("", "", "sheet sample"),
    ('name = "Sample"\n', "", "sheet sample"),
    ("", "", "armor sample"),
    ("", "", "army sample"),
    ("", "", "rate sample"),
    ("", "", "army rome --tables sample"),
    ("", "", "feats knight --tables sample"),
]


def blocks(*languages, holding=""):
    found = [(page, text) for page, kind, text in BLOCKS if kind in languages and holding in text]
    return [pytest.param(text, id=f"{page}-{n}") for n, (page, text) in enumerate(found)]


def commands():
    """Yield the commands of each block, and each one in the README's tables."""
    for page, _, text in BLOCKS:
        if lines := re.findall(r"^rollunder (.*)", text.replace("\\\n", ""), re.MULTILINE):
            yield pytest.param(lines, id=f"{page}-{lines[0][:20]}")
    for line in re.findall(r"\| `rollunder ([^`]+)` \|", PAGES[0].read_text("utf-8")):
        yield pytest.param([line], id=f"README.md-{line[:20]}")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """A folder with the files of their own that the pages suppose a reader to have."""
    for name in (".", "sheets", "kit"):
        shutil.copytree(ROOT / "tests" / "formats", tmp_path / name, dirs_exist_ok=True)
    shutil.copy(tmp_path / "dai.gcs", tmp_path / "Dai Blackthorn.gcs")
    for name, rows in LIBRARIES.items():
        (tmp_path / name).write_text(json.dumps({"version": 5, "rows": rows}))
    monkeypatch.setattr(
        "sys.stdin", io.TextIOWrapper(io.BytesIO(b"Hound\nST 9; DX 12; IQ 4; HT 11"))
    )
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("lines", list(commands()))
def test_a_command_succeeds(lines, run, folder):
    for line in lines:
        words = shlex.split(line, comments=True)
        if ">" in words:
            words = words[: words.index(">")]
        if words[0] == "serve":
            with Served(folder / "data", *words[1:]) as served:
                assert served.gm.get("/").status_code == 200
        elif not any(part in line for part in TESTED_ELSEWHERE):
            code, _, error = run(*words, *(["--runs", 10] if words[0] in MANY_RUNS else []))
            assert code == 0, f"{line}: {error}"


@pytest.mark.parametrize("text", blocks("console", holding="$ rollunder"))
def test_a_command_prints_what_is_shown(text, run):
    command, _, shown = text.partition("\n")
    code, printed, error = run(*shlex.split(command)[2:])
    assert code == 0, error
    for part in shown.split("...\n"):
        assert " ".join(part.split()) in " ".join(printed.split())


@pytest.mark.parametrize("text", blocks("toml", "csv") + blocks("text", holding="ST "))
def test_a_sample_file_is_read(text, run):
    if text.startswith("[project."):
        example = tomllib.loads((ROOT / "examples/grit/pyproject.toml").read_text("utf-8"))
        assert tomllib.loads(text)["project"].items() <= example["project"].items()
        return
    errors = []
    for before, after, command in READERS:
        Path("sample").write_text(before + text + after, "utf-8")
        code, _, error = run(*command.split())
        if code == 0:
            return
        errors.append(error)
    pytest.fail("".join(errors))


@pytest.mark.parametrize("text", blocks("python"))
def test_a_python_sample_runs(text, capsys):
    exec(text, names := {})
    if rules := [each for each in names.values() if getattr(each, "id", "")]:
        fight = stage(
            encounter(member(sheet(ht=18, speed=9, weapons=["axe"]), hp=0), "peasant"), rules
        )
        fight.listening = True
        turns.play(fight, 1, 0)
        assert "desperation" in str(fight.log)
    else:
        assert capsys.readouterr().out
