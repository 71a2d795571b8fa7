"""Files as other programs save them, and files that are something else."""

import json
import re
from pathlib import Path

import pytest

from rollunder.importers.encounters import load_encounter
from rollunder.importers.fighters import load_fighter
from rollunder.model.errors import InputError


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_encodings_and_line_endings(write, encoding, newline):
    hero = load_fighter(write("a.toml", f'name = "Zoë"{newline}st = 12'.encode(encoding)))
    assert (hero.name, hero.st) == ("Zoë", 12)


def test_the_examples_in_the_reference_load_with_their_fences(write):
    reference = Path(__file__).parents[2] / "docs" / "files.md"
    yard, knight, coif, serpent = re.findall(
        r"```toml.*?```", reference.read_text("utf-8"), re.DOTALL
    )
    assert (
        load_fighter(
            write("asp.toml", serpent.replace("[body_plan]", 'name = "Asp"\n[body_plan]'))
        ).body.dice
        == 3
    )
    assert load_fighter(write("knight.toml", knight)).block == 10
    coif = coif.replace("[[armor]]", 'name = "A"\n[[armor]]')
    assert load_fighter(write("coif.toml", coif)).armor[0].against("cr") == 2
    assert [len(side.members) for side in load_encounter(write("yard.toml", yard)).sides] == [2, 7]


def test_curled_quotes(write):
    assert load_fighter(write("a.toml", "name = \u201cAnn\u201d")).name == "Ann"


def test_names_lose_control_characters(write):
    assert load_fighter(write("a.toml", r'name = "A\u001bn\u202en\nLee"')).name == "Ann Lee"


def test_content_decides_the_format(write, blank_sheet):
    assert load_fighter(write("sheet.toml", json.dumps(blank_sheet()))).name == "Sample"


def test_a_missing_file_suggests_its_neighbour(write):
    folder = write("brienne.toml", 'name = "B"').parent
    with pytest.raises(InputError, match=r'no such file\. Did you mean "brienne\.toml"'):
        load_fighter("briene.toml", relative_to=folder)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ('<?xml version="1.0"?><gca5><character/></gca5>', "Character Assistant 5"),
        ('<?xml version="1.0"?><character version="2"/>', "old GCS"),
        ('{"name": "A", "system": {}, "items": []}', "Foundry VTT"),
        ('{"version": 6, "profile": {}, "attributes": []}', "version 6.*Update"),
        ('{"version": 5, "rows": []}', "library"),
        ('{"version": 5, "traits": []}', "template"),
        ('{"version": 5, "profile": {"na', "cut short"),
        ('{"version": 5,\n}', "comma too many"),
        ('{"hello": 1}', "not a GCS sheet"),
        ("%PDF-1.7", "not a text file"),
        pytest.param('{"a":' * 500_000, "nests deeper", id="deep JSON"),
        pytest.param("a = " + "[" * 5000, "nests deeper", id="deep TOML"),
        pytest.param("a." * 5000 + "a = 1", "nests deeper", id="deep key"),
        pytest.param("st = " + "9" * 5000, "too many digits", id="long number"),
        pytest.param("#" * (2**20 + 1), "at most 1 MB", id="large"),
    ],
)
def test_another_kind_of_file_is_told_apart(write, content, message):
    with pytest.raises(InputError, match=rf"odd\.gcs: .*{message}"):
        load_fighter(write("odd.gcs", content))


def test_a_folder_or_a_fighter_is_no_encounter(write):
    path = write("hero.toml", 'name = "Hero"\nst = 12')
    with pytest.raises(InputError, match="this is a fighter"):
        load_encounter(path)
    with pytest.raises(InputError, match="this is a folder"):
        load_encounter(path.parent)
