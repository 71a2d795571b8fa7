"""`rollunder feats`: its inputs, its errors and its printing."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from pytest import approx  # noqa: PT013

from rollunder.cli.feats import app
from rollunder.importers.fighters import bundled_fighters, load_fighter, read_fighter
from rollunder.importers.toml.feat_tables import read_tables
from rollunder.model.documents import as_data
from rollunder.model.errors import InputError
from rollunder.physique import units
from rollunder.physique.given import Given, body_for
from rollunder.tools.feats.card import card
from rollunder.tools.feats.wording import sections
from samples import sheets

FILES = sheets("current/*", "older/*", "other/*")
QUESTIONS = sorted(command.name for command in app.registered_commands)
NEEDS = {"thrust": ("--gees", 1), "fall": ("--drop", 5)}


def sheet(text):
    return read_fighter(f'name = "Ann"\n{text}'.encode(), "ann.toml")


@pytest.mark.parametrize(
    ("text", "pounds"),
    [
        ("150", 150), ("80kg", 176.37), ("2 oz", 0.125), ("100 tons", 200_000), ("1 t", 2204.62),
        ("2,420 LBS.", 2420), ("1/2 lb", 0.5), ("11 st 4 lb", 158), ("5e-3", 0.005),
    ],
)  # fmt: skip
def test_weights(text, pounds):
    assert units.pounds(text, "--weight") == approx(pounds, rel=1e-5)


@pytest.mark.parametrize(
    ("text", "inches"),
    [
        ("5'10\"", 70), ("5\u201910\u201d", 70), ("5' 10", 70), ("5 ft 10 in", 70),
        ("1.8 m", 70.866), ("254cm", 100), ("2 yards", 72),
    ],
)  # fmt: skip
def test_lengths(text, inches):
    assert units.yards(text, "--height", bare="") * 36 == approx(inches, rel=1e-5)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ((), "name a fighter, or describe a body"),
        (("--weight", "0"), '--weight: "0" must be more than zero'),
        (("--weight", "-5kg"), "is negative"),
        (("--weight", "80 kilograns"), 'unknown unit. Did you mean "kilogram'),
        (("--weight", "6ft"), "unknown unit"),
        (("--weight", "heavy"), "is not a quantity"),
        (("--weight", "1,5kg"), "is not a quantity"),
        (("--weight", "1e999"), "out of range"),
        (("--height", "180"), '--height: "180" needs a unit'),
        (("--st", "0"), "--st: 0 is out of range"),
        (("--st", "nan"), "--st: nan is out of range"),
        (("--st", "9", "--gravity", "-1"), "--gravity"),
        (("--st", "9", "--gravity", "1e-300"), "--gravity: give 0, or at least"),
        (("--st", "9", "--throw", "0"), "--throw"),
        (("--st", "9", "--medium", "watr"), 'Did you mean "water"?'),
        (("--st", "9", "--skill", "Running"), "Write it like Running=14"),
        (("--st", "9", "--enhanced", "land=1/0"), "Write it like land=2"),
        (("--st", "9", "--tables", "nowhere.toml"), "nowhere.toml"),
        (("--st", "9", "--plot", "out.doc"), "must end in .png"),
        (("climb", "--st", "9", "--slope", "200"), "--slope"),
        (("skills", "orc", "--other", "orc", "--other-size", "1"), "not both"),
        (("farmer-jon",), "farmer-john"),
    ],
)
def test_bad_input_is_named(run, words, message):
    code, out, err = run("feats", *words)
    assert (code, out) == (2, "")
    assert message in err


@pytest.mark.parametrize("question", QUESTIONS)
def test_every_question_answers(run, question):
    code, out, err = run("feats", question, "gargoyle", *NEEDS.get(question, ()))
    assert (code, err) == (0, "")
    assert out.startswith("Gargoyle\n")
    assert "Cannot: " in out or any(character.isdigit() for character in out.split("\n\n")[1])


def test_the_card_from_flags(document):
    result = document("feats", "--st", 12, "--weight", 180, "--load", 45, "--height", "6ft")
    assert result["assumed"] == []
    assert (result["run"]["move"], result["lift"]["pounds"]) == (4, 300)
    assert {"swim", "climb", "dodge", "balance"} <= result.keys()


def test_a_question_shows_its_working_in_either_word_order(run):
    out = run("feats", "run", "peasant", "--load", 35, "--enhanced", "land=2")[1]
    assert "Move Modifier x0.8 Enhancements x2 Move = 8 yd/s" in " ".join(out.split())
    assert run("feats", "peasant", "run", "--load", 35, "--enhanced", "land=2")[1] == out


def test_metric_changes_the_text_and_not_the_json(run, document):
    words = ("feats", "--st", 10, "--weight", "68kg", "--height", "1.8m", "--metric")
    out = run(*words)[1]
    assert "68 kg, 1.8 m" in out
    assert "Move 4.57 m/s" in out
    assert not {"yd", "yd/s", "lb", "oz"} & set(out.replace(";", " ").split())
    assert document(*words)["run"]["move"] == 5


def test_an_impossible_feat_is_a_plain_cannot(run):
    code, out, _ = run("feats", "run", "--weight", "100 tons")
    assert code == 0
    assert "Cannot: it is too heavy for its ST" in out


def test_a_sheets_st_is_scaled_by_its_size_and_traits_carry_over():
    traits = '["Lifting ST 2", "Enhanced Move 2 (Water)", "Extra Legs (Six Legs)", "Amphibious"]'
    grunt = body_for(sheet(f"st = 24\nsm = 2\nweight = 1360\ntraits = {traits}"))
    assert (grunt.load_st, grunt.scale, grunt.legs, grunt.home) == (52, 2, 6, "both")
    assert grunt.enhanced == {"water": 4}


def test_what_a_sheet_lacks_is_assumed_aloud():
    body = body_for(replace(sheet("st = 12"), encumbrance=1))
    assert (body.weight, body.height, body.load) == (180, 2, 1.5 * 29)
    assert [sentence.split()[1] for sentence in body.assumed] == ["height", "weight", "load"]


def test_a_weight_sets_the_size_unless_it_could_be_a_humans():
    assert body_for(None, Given(st=12, weight="400")).scale == 1
    assert body_for(None, Given(st=100, weight="75 tons")).scale == approx(10)


def test_a_stronger_sheet_with_no_weight_throws_farther():
    yards = [as_data(card(body_for(sheet(f"st = {st}"))))["throw"]["yards"] for st in (11, 12)]
    assert yards == approx([110 / 4, 120 / 4])


def test_an_elephant_with_a_sheet_can_stand_unless_told_otherwise():
    elephant = sheet("st = 45\nsm = 3\nweight = 12000")
    assert as_data(card(body_for(elephant)))["encumbrance"]["level"] == "Heavy"
    assert as_data(card(body_for(elephant, Given(support=1))))["run"]["cannot"]


@pytest.mark.parametrize("names", [bundled_fighters(), FILES], ids=["bundled", "imported"])
def test_every_sheet_has_a_card_that_says_what_it_assumed(names):
    for name in names:
        fighter = load_fighter(name)
        result = card(body_for(fighter))
        json.dumps(as_data(result), allow_nan=False)
        head = " ".join(next(sections(result)).text)
        assert ("No weight" in head) == (not fighter.weight), name
        assert ("No height" in head) == (not fighter.height and not fighter.length), name


def test_a_file_replaces_table_values(document, tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text("[encumbrance.Light]\nmove = 0.9\n[scale]\n2 = 2.5\n[pace]\nsprint = 1.5\n")
    body = ("--size", 2, "--load-st", 10, "--weight", 180)
    result = document("feats", "run", *body, "--tables", path)["run"]
    assert (result["move"], result["sprint"]) == approx((5 * 0.9 * 2.5, 5 * 0.9 * 2.5 * 1.5))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[encumbrance.lite]\nmove = 1", 'Did you mean "light"'),
        ("[encumbrance.light]\nmove = 2", "move is out of order: 1 at None, then 2 at Light"),
        ("[encumbrance.extreme]\nwsr = 99", "no limit"),
        ("[scale]\nbig = 2", "must be a Size"),
        ("[pace]\nsprint = 0", "at least"),
        ("[paces]\nsprint = 2", 'Did you mean "pace"'),
        ("ST 10; DX 10; IQ 10; HT 10", "Give a TOML file"),
    ],
)
def test_a_bad_table_is_named(text, message):
    with pytest.raises(InputError, match=r"mine\.toml") as error:
        read_tables(text.encode(), "mine.toml")
    assert message in str(error.value)


def test_a_feat_against_size_follows_the_square_cube_law(document, tmp_path):
    plot = tmp_path / "sizes.svg"
    result = document("feats", "sizes", "--st", 10, "--feat", "lift,run", "--plot", plot)
    assert [result["lift"][size] for size in ("-2", "0", "2")] == approx([62.5, 250, 1000])
    assert (result["run"]["2"], result["run"]["4"]) == (approx(5 * 0.2 * 2), "cannot")
    assert "Running, yd/s" in plot.read_text()


def test_the_manuals_commands_and_table_file_work(run):
    manual = (Path(__file__).parents[3] / "docs" / "feats.md").read_text(encoding="utf-8")
    commands = re.findall(r"^rollunder (feats .*)", manual, re.MULTILINE)
    assert {run(*command.split())[0] for command in commands} == {0}
    [sample] = re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)
    assert read_tables(sample.encode(), "sample").effort["lift"] == 0.15


def test_the_card_throws_a_sheets_own_weapons():
    spear = 'level = 16\ndamage = "thr imp"\nrange = 9\nshots = "T(1)"'
    rows = [f'[[attacks]]\nname = "Spear"\n{spear}\nweight = {pounds}\n' for pounds in (2, 0, 400)]
    rows = [row.replace("Spear", f"Spear {n}") for n, row in enumerate(rows)]
    found = as_data(card(body_for(sheet("".join(rows)))))["thrown_weapons"]
    assert found["weapon_1"] == approx(10 * 10 / (3 + 2) * 1.3)
    assert "no weight" in found["weapon_2"]
    assert "too heavy" in found["weapon_3"]
    assert "thrown_weapons" not in as_data(card(body_for(sheet(""))))


def test_a_gcs_sheets_encumbrance_counts_once():
    def loaded(pounds):
        skills = [
            {"id": f"s{name}", "name": name, "difficulty": "dx/a", "points": 8}
            | {"encumbrance_penalty_multiplier": 1}
            for name in ("Climbing", "Stealth")
        ]
        pack = {"id": "e1", "description": "Pack", "quantity": 1, "equipped": True}
        data = {
            "version": 5,
            "attributes": [{"attr_id": name, "adj": 0} for name in ("st", "dx", "iq", "ht")],
            "skills": skills,
            "equipment": [pack | {"base_weight": f"{pounds} lb"}],
        }
        return read_fighter(json.dumps(data).encode(), "ann.gcs")

    laden = loaded(50)
    assert (laden.encumbrance, laden.skill("Climbing")) == (2, 10)
    assert body_for(laden).skills == body_for(loaded(1)).skills == {"climbing": 12, "stealth": 12}
