"""`new`, `init`, `list` and `sheet --toml`."""

import random
import re
import shlex
from contextlib import suppress
from pathlib import Path

import pytest

from rollunder.importers.encounters import bundled_encounters
from rollunder.importers.fighters import bundled_fighters, load_fighter, read_fighter
from rollunder.model.errors import InputError
from rollunder.tools.builder.character import Order, build


@pytest.mark.parametrize(
    ("lens", "points"),
    [
        ("academic", 30), ("academic:mathematics", 30), ("Criminal Past", 14),
        ("criminal-past:intimidation", 14), ("doctor", 30), ("enforcer", 25),
        ("enforcer:weapon", 25), ("hunter", 16), ("outdoorsman", 25), ("survivor", 25),
        ("survivor:danger sense", 25), ("thief", 18), ("thief:pickpocket", 18),
        # Headed 25, but its ten skills come to 1 + 2 + 2 + 2 + 1 + 2 + 8 + 1 + 2 + 2.
        ("police-officer", 23), ("police-officer:karate", 23),
    ],
)  # fmt: skip
def test_a_lens_costs_what_the_add_on_prints(document, lens, points):
    assert document("new", "A", "--lens", lens)["points"] == points


def test_thug_vincent_comes_to_his_fifty_points(document):
    skills = ("Shortsword-14", "hobby skill (comics) 11", "Stealth=10", "Carousing-12")
    traits = ("Fearlessness 1", "bad temper", "Impulsiveness", "Quirk (Criminal tendencies)")
    made = document(
        *("new", "Thug Vincent", "--st", 12, "--gear", "nightstick"),
        *("--lens", "criminal-past:intimidation", "--lens", "enforcer"),
        *(word for each in skills for word in ("--skill", each)),
        *(word for each in traits for word in ("--trait", each)),
    )
    assert (made["points"], made["disadvantages"], made["allowance"]) == (50, -20, 500)
    ours, his = read_fighter(made["toml"].encode(), "v"), load_fighter("thug-vincent")
    assert (ours.st, ours.will, dict(ours.skills)) == (his.st, his.will, dict(his.skills))
    assert (ours.attacks[0].level, str(ours.attacks[0].damage)) == (14, "1d+2 cr")


def test_gear_is_paid_for_and_weighs(document):
    gear = ("--gear", "pump shotgun", "--gear", "tactical vest", "--gear", "Rope, $25, 5 lb")
    made = document("new", "A", "--points", 100, "--skill", "Lasso (DX/A)-12", *gear)
    assert (made["cost"], made["allowance"], made["points"]) == (400 + 900 + 25, 1500, 8)
    # 8 + 9 + 5 lb is past a Basic Lift of 20.
    assert read_fighter(made["toml"].encode(), "a").encumbrance == 1


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("--dx", 13), "costs 60 points of 50"),
        (("--trait", "Greed", "--iq", 9), "disadvantages come to -35"),
        (("--gear", "rifle"), "gear costs $600 of $500"),
        (tuple(w for n in "abcdef" for w in ("--trait", f"Quirk ({n})")), "6 quirks"),
        (("--lens", "theif"), 'Did you mean "thief"'),
        (("--lens", "thief:fence"), "burglar, pickpocket"),
        (("--lens", "doctor:vet"), "has no options"),
        (("--lens", "thief", "--lens", "Thief"), "given twice"),
        (("--skill", "Stealth"), 'like "Stealth-12"'),
        (("--skill", "Stelth-12"), 'Did you mean "Stealth"'),
        (("--skill", "fast-draw-12"), 'as in "Fast-Draw (Pistol)-12"'),
        (("--skill", "Hobby Skill (DX/E)-12"), "needs a specialty"),
        (("--skill", "Stealth-5"), "already buys Stealth-9"),
        (("--trait", "Wings"), "no listed cost"),
        (("--trait", "Luck 2"), "no listed levels"),
        (("--gear", "ray gun"), "give a price"),
        (("--st", 0), "--st: 0 is out of range"),
    ],
)
def test_new_refuses(run, tmp_path, words, message):
    code, out, err = run("new", "A", *words, "--save", tmp_path / "a.toml")
    assert (code, out, list(tmp_path.iterdir())) == (2, "", [])
    assert message in err


@pytest.mark.parametrize(
    "words",
    [
        ("init",),
        ("new", "A", "--save"),
        ("sheet", "dog", "--save"),
        ("scale", "dog", "--sm", 1, "--save"),
    ],
)
def test_nothing_is_overwritten_without_force(run, tmp_path, words):
    path = tmp_path / "mine.toml"
    path.write_text("my work")
    code, _, err = run(*words, path)
    assert (code, path.read_text(), "--force" in err) == (2, "my work", True)
    assert run(*words, path, "--force")[0] == 0
    assert "name = " in path.read_text()
    code, _, err = run(*words, tmp_path / "missing" / "a.toml")
    assert (code, "cannot write" in err) == (2, True)


def test_the_starter_runs_as_written_and_with_every_setting_on(run, document, tmp_path):
    path = tmp_path / "fight.toml"
    assert run("init", path)[0] == 0
    assert len(document("fight", path, "--seed", 1)["fighters"]) == 9
    text = path.read_text()
    assert run("init", "-")[1] == text
    for setting in ("rules =", "light =", "cover =", "surprised =", "{ use"):
        assert f"# {setting}" in text
        text = text.replace(f"# {setting}", setting)
    path.write_text(text)
    assert len(document("fight", path, "--seed", 1)["fighters"]) == 10


def test_an_import_becomes_a_file_that_gives_the_same_sheet(run, document, tmp_path):
    block, file = tmp_path / "orc.txt", tmp_path / "orc.toml"
    block.write_text("Orc\nST 13; DX 11; IQ 9; HT 12; DR 4/2*\nAxe (12): 2d+1 cutting.")
    file.write_text(run("sheet", block, "--toml")[1])
    [from_file], [from_block] = document("sheet", file), document("sheet", block)
    assert from_file == from_block | {"read": []}
    assert "holds one fighter" in run("sheet", "dog", "lion", "--toml")[2]


def test_list_describes_all_that_is_bundled(document):
    listed = document("list")
    for kind, names in (("fighters", bundled_fighters()), ("encounters", bundled_encounters())):
        assert sorted(row["id"] for row in listed[kind]) == names
        assert all(row["name"] and row["group"] and row["description"] for row in listed[kind])


@pytest.mark.parametrize(
    ("kind", "line"),
    [
        ("weapons", "sw+2 cut; $50; 4 lb"),
        ("Armour", "DR 12; $900; 9 lb"),
        ("lens", "16 points: Per 11"),
        ("skills", "Will/A"),
        ("traits", "2 a level"),
        ("equipment", "Lockpicks"),
        ("fighter", "wolf"),
    ],
)
def test_list_of_one_kind(run, kind, line):
    assert line in run("list", kind)[1]


def test_list_of_an_unknown_kind(run):
    code, _, err = run("list", "wepons")
    assert (code, 'Did you mean "weapons"' in err) == (2, True)


@pytest.mark.parametrize("page", ["building.md", "odds.md", "importing.md"])
def test_the_examples_in_the_manual(run, tmp_path, monkeypatch, page):
    monkeypatch.chdir(tmp_path)
    text = (Path(__file__).parents[1] / "docs" / page).read_text("utf-8")
    kind, example = re.findall(r"```(\w*)\n(.*?)```", text, re.DOTALL)[-1]
    if kind == "text":
        hound = read_fighter(example.encode(), "hound")
        assert (hound.name, len(hound.attacks), hound.unsupported) == ("Bog Hound", 2, ())
        return
    command, _, shown = example.replace("\\\n", "").removeprefix("$ ").partition("\n")
    assert run(*shlex.split(command)[1:])[:2] == (0, shown)


@pytest.mark.parametrize("flag", ["lenses", "skills", "traits", "gear"])
def test_any_words_give_a_file_that_loads_or_an_input_error(flag):
    pieces = ["thief", "Luck", "Stealth", "axe", "-12", " 3", " [5]", " (DX/A)", ", $5", " 9 lb"]
    pieces += [*':-=()"\n\x1b\u0663\ud800 ', "9" * 30]
    dice, made = random.Random(1), 0
    for _ in range(300):
        words = "".join([dice.choice(pieces[:4]), *dice.choices(pieces, k=dice.randrange(3))])
        with suppress(InputError):
            text = build(Order(words, **{flag: [words]})).toml
            made += 1
        assert not made or read_fighter(text.encode(), "made").hp == 10
    assert made
