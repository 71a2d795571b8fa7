"""The JSON Schemas, judged by an independent validator."""

import json
import tomllib

import pytest
from jsonschema import Draft202012Validator

from rollunder.importers.files import DATA, bundled
from rollunder.tools.schemas import TABLES

FOLDERS = {"character": "fighter"}


@pytest.mark.parametrize("kind", [each for each in TABLES if each != "ability"])
def test_every_bundled_file_fits_its_schema_and_a_misspelt_key_does_not(run, kind):
    schema = json.loads(run("schema", kind)[1])
    Draft202012Validator.check_schema(schema)
    validator, files = Draft202012Validator(schema), bundled(FOLDERS.get(kind, kind))
    assert files
    for path in files.values():
        data = tomllib.loads(path.read_text(encoding="utf-8"))
        assert [f"{path.name}: {error.message}" for error in validator.iter_errors(data)] == []
        assert not validator.is_valid({**data, "nmae": "x"})


@pytest.mark.parametrize(
    ("kind", "data"),
    [
        ("character", {"st": 10}),
        ("ability", {"name": "Gaze", "levels": 21}),
        ("ability", {"name": "Gaze", "rnage": 2}),
        ("character", {"name": "Ann", "dx": -1}),
        ("character", {"name": "Ann", "attacks": [{"level": 12}]}),
        ("encounter", {"sides": [{"members": [{"use": "orc", "count": "many"}]}]}),
    ],
)
def test_a_schema_refuses_what_the_reader_refuses(run, kind, data):
    assert not Draft202012Validator(json.loads(run("schema", kind)[1])).is_valid(data)


def test_every_bundled_ability_fits_its_schema(run):
    validator = Draft202012Validator(json.loads(run("schema", "ability")[1]))
    files = [tomllib.loads(each.read_text("utf-8")) for each in (DATA / "abilities").iterdir()]
    rows = [row for each in files for row in each["abilities"] if "attack" not in row]
    assert len(rows) > 70
    for row in rows:
        row.pop("aliases", None)
        assert [error.message for error in validator.iter_errors(row)] == [], row["name"]
