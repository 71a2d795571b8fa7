"""The GM's box."""

import random
import re
from pathlib import Path

import pytest

from rollunder import load_encounter
from rollunder.model.errors import InputError
from rollunder.table.commands.reading import completed, edit_for
from rollunder.table.commands.verbs import VERBS
from story import encounter, member, sheet

ORCS = ["Orc 1", "Orc 12"]


@pytest.fixture
def live(play):
    ann = sheet("Ann Lee", skills={"Fast-Draw (Knife)": 14, "Climbing": 12}, weapons=["axe"])
    orcs = [member(sheet("Orc"), name=name) for name in ORCS]
    return play(encounter([ann, sheet("Иван")], orcs)).game.standing()


@pytest.mark.parametrize(
    ("text", "edit"),
    [
        (
            "hurt orc 1 2d+1 cut arm",
            {"fighters": ["Orc 1"], "damage": "2d+1 cut", "location": "arm"},
        ),
        ("Orc 12 7(2) pi to the left leg", {"fighters": ["Orc 12"], "location": "left leg"}),
        ("hurt Orc 1 12 cr", {"fighters": ["Orc 1"], "damage": "12 cr"}),
        ("HURT every orc, ann 1d6 burn all over", {"fighters": [*ORCS, "Ann Lee"]}),
        ("ann fall 4 yd", {"kind": "fall", "fighters": ["Ann Lee"], "yards": 4}),
        ("heal иван 1d + 1 fp", {"fighters": ["Иван"], "amount": "1d + 1", "pool": "fp"}),
        ("ann dx\u22122", {"kind": "roll", "what": "DX", "modifier": -2}),
        ("ask Us fright -3", {"what": "Fright Check", "modifier": -3, "how": "ask"}),
        ("roll ann fast-draw+1", {"what": "Fast-Draw", "modifier": 1}),
        ("secret ann clim", {"what": "Climbing", "how": "secret"}),
        (
            "mod ann +2 attack high ground for 3",
            {"label": "high ground", "on": "attack", "seconds": 3},
        ),
        ("mod ann -1 for 3 s", {"label": "the GM", "seconds": 3}),
        ('effect ann "on watch" for 60', {"name": "on watch", "modifiers": {}, "seconds": 60}),
        ("effect ann war paint attack+1 dr +2", {"modifiers": {"attack": 1, "dr": 2}}),
        ("effect ann severe pain", {"name": "severe pain", "modifiers": None}),
        ("face ann north-east", {"toward": "north-east", "away": False}),
        ("light -4", {"light": -4}),
        ("rule off core.shock", {"rules": ["-core.shock"]}),
    ],
)
def test_a_line_is_read_as_a_gm_says_it(live, text, edit):
    assert edit.items() <= edit_for(text, live).model_dump().items()


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("hrut ann 4 cr", 'Did you mean "hurt"'),
        ("hurt orc 4 cr", "is not a fighter"),
        ("hurt ann 4", "type"),
        ("hurt ann 4 cr elbow room", "cannot be read there"),
        ("effect ann hastte", 'Did you mean "Haste"'),
        ("roll ann Cooking", "not something that Ann Lee can roll"),
        ("light -30", "light"),
        ("fall ann -2", "yards"),
        ("door 1 open", "not a door"),
    ],
)
def test_a_line_that_is_not_understood_says_why(live, text, problem):
    with pytest.raises(InputError, match=problem):
        edit_for(text, live)


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("hu", "hurt "),
        ("hurt l", "hurt Ann Lee "),
        ("hurt Ann Lee 2d cu", "hurt Ann Lee 2d cut "),
        ("hurt Ann Lee 2d cut sk", "hurt Ann Lee 2d cut skull "),
        ("roll Orc 1 ST vs Ann Lee cl", "roll Orc 1 ST vs Ann Lee Climbing "),
        ("wield Ann Lee ", "wield Ann Lee Axe "),
        ("rule on core.blee", "rule on core.bleeding "),
    ],
)
def test_the_word_in_hand_is_completed(live, text, first):
    assert completed(text, live)["completions"][0]["line"] == first


def test_an_empty_box_lists_every_command_and_no_line_is_a_crash(live):
    assert [each["word"] for each in completed("", live)["completions"]] == list(VERBS)
    chooser, understood = random.Random(1), 0
    for _ in range(150):
        text = ""
        for _ in range(6):
            reply = completed(text, live)
            understood += bool(reply["reading"])
            lines = [each["line"] for each in reply["completions"]]
            noise = text + chooser.choice(["2d cut ", "-3 ", "4 ", '" ', ", ", "( ", "9" * 12])
            text = chooser.choice(lines) if lines and chooser.random() < 0.8 else noise
    assert understood > 50


SCENE_OF_THE_MANUAL = """
map = { grid = "#########\\n#1..+..2#\\n#1..#..2#\\n#########" }
[[sides]]
name = "Party"
members = [{ use = "knight", weapons = ["axe"] }, "archer", { use = "assassin", name = "Thief" }]
[[sides]]
members = [{ use = "orc", count = 2 }, "guard", { use = "gargoyle", name = "Bat" }]
"""


def test_every_line_in_the_manual_is_understood(play, tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "table.md").read_text(encoding="utf-8")
    tables = re.findall(r"^\| Type \| To \|\n(.*?)\n\n", manual, re.DOTALL | re.MULTILINE)
    cells = [row.split("|")[1] for table in tables for row in table.splitlines()]
    lines = [line for cell in cells for line in re.findall(r"`([^`]+)`", cell)]
    assert {line.split()[0] for line in lines} >= set(VERBS) - {"rest"}  # Only after a fight.
    (file := tmp_path / "scene.toml").write_text(SCENE_OF_THE_MANUAL)
    for line in lines:
        table = play(load_encounter(file)).type("effect Knight drunk")
        before = table.game.version
        assert table.type(line).game.version > before, line
