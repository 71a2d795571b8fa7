"""A result says how far to trust it, and why."""

import pytest

import rollunder
from rollunder.engine.rules.omissions import ignored, unsupported
from rollunder.importers.encounters import bundled_encounters
from rollunder.importers.fighters import read_fighter
from samples import own, real
from story import encounter, ruleset, sheet

LOST = "Engulf: left out, since it has no damage, and is no affliction"
HEALER = "Spells are not modelled: Light, Major Healing, Shield"
CLAWS = [{"name": "Claws", "level": 12, "damage": "1d cut"}]


def hero(name="Ann", **keys):
    arms = {"weapons": ["broadsword"], "skills": {"Broadsword": 18}}
    return sheet(name, st=16, dr=8, **arms | keys)


def result_of(us, them, **keys):
    return rollunder.simulate(encounter(us, them, **keys), runs=10, seed=1)


def first_sentence(result):
    return result["verdict"].partition(". ")[0]


def test_a_creature_that_lost_its_only_attack_is_named_first_and_the_fight_gets_no_grade():
    party = hero(unsupported=["Crowbar: left out, since it is not carried", HEALER])
    result = result_of(party, sheet("Ooze", unsupported=[LOST]))
    assert (result["trust"], result["sides"][0]["win"]) == ("low", 1)
    assert first_sentence(result) == "Low trust: Ooze's only attack, Engulf, was left out"
    assert "easy" not in result["verdict"]
    assert result["ignored"] == {"Ooze": [LOST], "Ann": [HEALER]}
    assert list(result["ignored"]) == ["Ooze", "Ann"]


@pytest.mark.parametrize(
    ("keys", "named"),
    [
        ({"traits": ["Shadow Form"]}, "Shadow Form"),
        ({"traits": ["Astral Form"]}, "Astral Form"),
        ({"traits": ["Mind Control"]}, "Mind Control"),
        ({"unsupported": ["Spells are not modelled: Dozens of Spells at 20+"]}, "Dozens"),
        ({"unsupported": ["Gaze: left out, since the sheet gives it no skill level"]}, "Gaze"),
        ({"unsupported": ['Claws: ignores "This attack ignores all DR"']}, "Claws"),
    ],
)
def test_what_may_decide_the_fight_for_the_losers_opens_the_verdict(keys, named):
    result = result_of(hero(), sheet("Foe", attacks=CLAWS, **keys))
    assert result["trust"] == "low"
    assert named in first_sentence(result)


def test_a_brute_whose_fists_are_its_weapons_has_not_lost_its_only_attack():
    notes = ["Spike: left out, since the sheet gives it no skill level"]
    ape = sheet("Ape", st=43, skills={"Brawling": 14}, unsupported=notes)
    assert result_of(ape, sheet("Foe"))["trust"] == "partial"


def test_what_was_left_out_of_those_who_win_anyway_keeps_its_grade():
    result = result_of(hero(unsupported=[HEALER]), sheet("Foe"))
    assert (result["trust"], result["doubts"]) == ("partial", [])
    assert result["verdict"].startswith("This is an easy fight")


def test_what_does_not_matter_leaves_trust_whole():
    notes = ["Axe: left out, since it is not equipped"]
    result = result_of(hero(traits=["Honesty"], unsupported=notes), sheet("Foe"))
    assert (result["trust"], result["ignored"], result["warnings"]) == ("whole", {}, [])


def test_a_trait_that_is_fought_with_is_not_reported():
    bolt = [{"name": "Innate Attack (Burn)", "level": 12, "damage": "1d burn", "range": 9}]
    assert unsupported(sheet(traits=["Innate Attack"], attacks=bolt), ruleset()) == []


def test_a_skill_or_technique_is_reported_until_a_rule_reads_it():
    skills = {
        "Fast-Draw (Sword)": 14,
        "Feint (Rapier)": 15,
        "Breakfall": 9,
        "Cooking": 12,
        "Judo": 9,
    }
    ann = sheet(skills=skills)
    assert unsupported(ann, ruleset("-core.fast-draw", "-core.penalty-techniques")) == [
        "Fast-Draw (Sword)-14",
        "Feint (Rapier)-15",
        "Breakfall-9",
    ]
    assert ignored([ann], ruleset("-core.penalty-techniques")) == {"Ann": ["Feint (Rapier)-15"]}
    assert ignored([ann], ruleset()) == {}


@pytest.mark.parametrize(
    "words", ["simulate", "balance --vary ooze --most 2", "compare --with zombies.head"]
)
def test_each_command_gives_trust_and_opens_with_the_reason(words, run, document, tmp_path):
    (tmp_path / "ooze.toml").write_text(f'name = "Ooze"\nunsupported = "{LOST}"')
    path = tmp_path / "pit.toml"
    path.write_text('sides = [{ members = "knight" }, { members = "ooze.toml" }]')
    asked = (*words.split(), path, "--runs", 4, "--jobs", 1)
    assert document(*asked)["trust"] == "low"
    assert run(*asked)[1].startswith("Low trust: Ooze's only attack")


@pytest.mark.parametrize("name", bundled_encounters())
def test_no_bundled_encounter_has_a_warning(name):
    result = rollunder.simulate(name, runs=1, seed=1)
    assert (result["trust"], result["ignored"], result["warnings"]) == ("whole", {}, [])


@pytest.mark.parametrize("name", ["Tallow King", "Lich"])
def test_monsters_that_we_cannot_play_have_low_trust(name):
    path = own(name) if own(name).exists() else real(f"sheets/**/{name}.gcs")
    monster = rollunder.load_fighter(path)
    result = result_of([hero(name) for name in "ABC"], monster)
    assert result["trust"] == "low"
    assert name in first_sentence(result)


@pytest.mark.parametrize(
    "trait",
    [
        "Affliction 4",
        "Innate Attack (Burn) 6",
        "Binding 10",
        "Death Gaze",
        "Poison Stinger",
        "Immunity to Non-magical Weapons",
        "Only Harmed by Magic",
        "Forest Invisibility",
        "Summon Wolves",
    ],
)
def test_an_attack_or_a_defense_that_is_only_a_trait_takes_the_grade_away(trait):
    result = result_of(hero(), sheet("Foe", attacks=CLAWS, traits=[trait]))
    assert result["trust"] == "low"
    assert trait.split()[0] in first_sentence(result)


@pytest.mark.parametrize(
    "trait", ["Immunity to Disease", "Resistant to Poison 3", "Breath-Holding 2", "See Invisible"]
)
def test_a_lesser_trait_of_like_name_keeps_the_grade(trait):
    assert result_of(hero(), sheet("Foe", attacks=CLAWS, traits=[trait]))["doubts"] == []


def test_a_power_that_an_attack_may_stand_for_keeps_the_grade():
    spit = [{"name": "Spit", "level": 9, "damage": "1d-4 cor", "range": 9}]
    foe = sheet("Foe", attacks=spit, traits=["Corrosion Attack"])
    assert result_of(hero(), foe)["trust"] == "partial"


@pytest.mark.parametrize(
    ("note", "reason"),
    [
        (
            'Not read: "Immune to non-magical weapons."',
            '"Immune to non-magical weapons" was not read for Foe',
        ),
        (
            'Not read: "Regenerates 2 HP per second."',
            '"Regenerates 2 HP per second" was not read for Foe',
        ),
        ('Not read: "Attacks twice per turn."', '"Attacks twice per turn" was not read for Foe'),
        ("ST: the stat block gives none, so it is 10", "Foe's ST was not read"),
    ],
)
def test_what_a_stat_block_did_not_yield_may_open_the_verdict(note, reason):
    result = result_of(hero(), sheet("Foe", unsupported=[note]))
    assert first_sentence(result) == f"Low trust: {reason}"


def test_an_immunity_that_no_blow_meets_keeps_the_grade():
    foe = sheet("Foe", unsupported=['Not read: "Immune to mind control."'])
    assert result_of(hero(), foe)["trust"] == "partial"


def test_a_kicking_technique_that_sets_the_kick_is_not_reported():
    block = b"Monk\nST 11; DX 11; IQ 10; HT 11.\nSkills: Karate-12; Kicking (Karate)-12."
    assert unsupported(read_fighter(block, "monk.txt"), ruleset()) == []
