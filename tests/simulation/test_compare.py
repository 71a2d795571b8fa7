"""Paired comparisons, and whether the intervals can be trusted."""

import random
import statistics
from dataclasses import replace

import pytest

import rollunder
from mixes import staged
from rollunder.engine.rules.hooks import SLOTS, overrides
from rollunder.engine.rules.rule import Rule
from rollunder.model.encounter import HouseRule
from rollunder.packs.catalogue import all_packs
from rollunder.present.comparison import verdict
from rollunder.simulation.changes import Change, changed, one_by_one
from rollunder.simulation.compare import compare
from rollunder.simulation.precision import Effort
from rollunder.simulation.runner import Runner
from rollunder.simulation.setup import stage
from story import FARMYARD, encounter, sheet


def test_both_halves_are_what_simulate_gives_and_the_change_is_the_mean_over_pairs(document):
    words = ("porch", "--runs", 40, "--seed", 3)
    result = document("compare", *words, "--with", "-zombies.rapid-fire,-zombies.close-shot")
    assert result["baseline"]["fighters"] == document("simulate", *words)["fighters"]

    def length(run, rules):
        return rollunder.fight("porch", seed=3, run=run, rules=rules)["seconds_elapsed"]

    changes = [
        length(run, "-zombies.rapid-fire,-zombies.close-shot") - length(run, ())
        for run in range(40)
    ]
    seconds = result["difference"]["seconds"]
    assert seconds["change"] == pytest.approx(statistics.mean(changes))
    low, high = seconds["interval"]
    assert (high - low) / 2 == pytest.approx(1.96 * statistics.stdev(changes) / 40**0.5, rel=0.1)


def test_a_rule_that_never_comes_up_is_no_difference_at_all(run, document):
    words = ("compare", "porch", "--with", "-zombies.worrying", "--runs", 50)
    assert " ".join(run(*words)[1].split()).count("All 50 pairs came out the same") == 1
    assert not any(each["real"] for each in document(*words)["difference"].values())


def test_a_rule_that_only_adds_rolls_leaves_the_other_dice_paired(document):
    result = document(
        "compare", FARMYARD, "--with", "-zombies.infection", "--runs", 30, "--seed", 1
    )
    assert result["baseline"]["turns"] == result["variant"]["turns"]
    assert result["difference"]["rolls"]["change"] < 0


def test_two_files(document, run):
    result = document("compare", FARMYARD, "last-stand", "--runs", 150, "--seed", 1)
    assert (result["side"], result["variant"]["encounter"]) == ("Survivors", "The last stand")
    assert result["difference"]["win"]["real"]
    assert "moves wins from" in run("compare", FARMYARD, "last-stand", "--runs", 150)[1]


def test_each_ranks_the_rules_of_a_pack(document, run):
    words = (
        "compare",
        FARMYARD,
        "--with",
        "zombies.horde,zombies.worrying,zombies.head,core.step",
        "--each",
    )
    result = document(*words, "--runs", 200, "--seed", 1)
    ranked = [row["rule"] for row in result["each"]]
    assert set(ranked[:2]) == {"-zombies.horde", "zombies.head"}
    assert [row["identical"] for row in result["each"]] == [False, False, True, True]
    assert "Changed no fight: " in run(*words, "--runs", 5)[1]


@pytest.mark.parametrize(
    ("words", "hint"),
    [
        ([], "--with RULES"),
        (["--with", "sise"], '--with sise: There is no pack or rule "sise"'),
        (["porch", "--each"], "--each"),
    ],
)
def test_bad_input(run, words, hint):
    code, out, err = run("compare", "porch", *words)
    assert (code, out, hint in err) == (2, "", True)


GUNS = 'distance = 25\nsides = [{ members = "rifleman" }, { members = "gangster" }]\n'
MUD = 'house_rules = [{ label = "%s", value = -4, rolls = "attack", when = { side = "Side 1" } }]'


def test_a_rule_is_measured_beside_what_it_needs_and_that_is_named(run, document, tmp_path):
    (path := tmp_path / "guns.toml").write_text(GUNS)
    words = ("compare", path, "--with", "aiming.bows", "--runs", 20, "--seed", 1)
    for row in (document(*words), document(*words, "--each")["each"][0]):
        assert (row["identical"], "aiming.roll" in row["needs"]) == (True, True)
    assert "aiming.bows (given aiming.roll" in run(*words, "--each")[1]


@pytest.mark.parametrize("seed", range(6))
def test_a_rule_that_cannot_apply_changes_no_fight(seed):
    base = replace(staged(seed).encounter, rules=())
    packs = [pack.name for pack in all_packs() if not pack.always_on]
    tried = []
    for change in random.Random(seed).sample(one_by_one(base, packs)[0], 25):
        [rule] = [each for each in stage(change.variant).rules if each.id == change.name]
        rewrites = rule.replaces or overrides(type(rule), Rule.adapt)
        if rule.idle and not rewrites and not any(overrides(type(rule), slot) for slot in SLOTS):
            with Runner() as runner:
                tried.append((change.name, compare(runner, change, 0, Effort(3), seed).identical))
    assert tried
    assert [name for name, identical in tried if not identical] == []


@pytest.mark.parametrize(
    ("name", "said"),
    [("zombies.horde", "is already on"), ("zombies", "is already on"), ("-size", "is already off")],
)
def test_a_switch_that_is_already_so_is_pointed_out(document, name, said):
    result = document("compare", "porch", "--with", name, "--runs", 2)
    assert result["already"] == [name]
    assert result["verdict"].startswith(f"{name.lstrip('-')} {said}")


@pytest.mark.parametrize("label", ["mud", "Mud, deep"])
def test_a_house_rule_is_measured_by_its_label(document, tmp_path, label):
    (dry := tmp_path / "dry.toml").write_text(GUNS)
    (wet := tmp_path / "wet.toml").write_text(GUNS + MUD % label)
    few = ("--runs", 20, "--seed", 1)
    files = document("compare", dry, wet, *few)["difference"]
    assert document("compare", wet, "--with", label, *few)["difference"] == files
    assert files["rolls"]["change"] != 0
    off = document("compare", wet, "--with", f"-{label}", *few)["difference"]
    [row] = document("compare", wet, "--with", label, "--each", *few)["each"]
    assert (
        off["rolls"]["change"] == row["difference"]["rolls"]["change"] == -files["rolls"]["change"]
    )


@pytest.mark.parametrize(
    ("interval", "opening"),
    [
        ([0.005, 0.113], "Too few fights to tell: after 200 pairs, the change in wins may be"),
        ([-0.03, 0.01], "Too few fights to tell"),
        ([-0.004, 0.0112], "No difference larger than 1.2 points in wins or any death."),
    ],
)
def test_no_difference_is_claimed_only_within_a_bound(interval, opening):
    change = changed(rollunder.load_encounter("porch"), ["-zombies.worrying"])
    result = compare(Runner(), change, 0, Effort(2), seed=1)
    shifts = {
        name: replace(result.difference[name], interval=bounds)
        for name, bounds in (("win", interval), ("any_death", [0, 0]))
    }
    result = replace(
        result, baseline=replace(result.baseline, runs=200), difference=result.difference | shifts
    )
    assert verdict(result).startswith(opening)


def shootout(bonus):
    """Ann fires first at 8 + bonus and Bob at 10. Any hit kills, and nothing can be dodged."""

    def gunner(name, level, speed):
        gun = {"name": "Gun", "level": level, "damage": "99 pi", "range": 9}
        return sheet(name, speed=speed, move=0, dodge=False, tactic="mindless", attacks=[gun])

    rules = ["zombies.simple-criticals", "-core.all-out-attack"]
    luck = (HouseRule("luck", bonus, ("attack",), (("name", "Ann"),)),)
    return encounter(
        gunner("Ann", 8, 6), gunner("Bob", 10, 5), distance=2, rules=rules, house_rules=luck
    )


def test_the_95_percent_intervals_cover_the_true_value_about_95_times_in_100():
    # She hits 56 or 81 times in 216 and he half the time, so she wins p / (p + (1 - p) / 2).
    before, after = (2 * hits / (216 + hits) for hits in (56, 81))
    pair, trials = (shootout(0), shootout(1)), 400
    shares = changes = 0
    with Runner() as runner:
        for seed in range(trials):
            result = compare(runner, Change("luck", *pair), side=0, effort=Effort(120), seed=seed)
            low, high = result.baseline.sides[0].win_interval
            shares += low <= before <= high
            low, high = result.difference["win"].interval
            changes += low <= after - before <= high
    # 3.5 standard errors of a share of 95% over 400 trials are 15.
    assert 365 <= shares <= 395
    assert 365 <= changes <= 395
