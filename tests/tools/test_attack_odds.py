"""The odds of an attack: cases that can be checked by hand, and the command."""

import subprocess
import sys
import time

import icepool
import pytest

from rollunder.build import engine_kind
from rollunder.engine.resolve.dice_source import Dice
from rollunder.engine.rules.rule import Rule
from rollunder.exact.duel import Duel
from rollunder.exact.odometer import Odometer
from rollunder.exact.survey import survey
from rollunder.importers.fighters import load_fighter
from rollunder.model.documents import as_data
from rollunder.model.errors import InputError
from rollunder.simulation.setup import stage
from rollunder.tools.odds.attacks import of_attack
from samples import sheets
from story import encounter, ruleset, sheet

D3 = 3 @ icepool.d6
NO_TABLES = ("-core.critical-hit-table", "-core.critical-miss-table")
FEW_MANEUVERS = ("-core.feint", "-core.all-out-attack", "-core.move-and-attack")
PISTOL = {"damage": "1d pi", "acc": 2, "range": "100/1000", "rof": 3, "shots": 9, "rcl": 2}


def at_most(level):
    return float(D3.probability("<=", level))


def options(attack, *rules, **keys):
    """Rank the attacks of a fighter with one weapon on a bystander with Dodge 8, DR 1 and 10 HP."""
    attacker = sheet("Ann", attacks=[{"name": "Arm", **attack}])
    defender = sheet("Bob", dr=1)
    chosen = ruleset(*NO_TABLES, "-core.parry", "-core.retreat", *rules)
    return {
        row["label"]: row
        for row in as_data(of_attack(attacker, defender, chosen, **keys))["options"]
    }


@pytest.fixture(scope="module")
def sword():
    return options({"level": 14, "damage": "1d+2 cut", "reach": "1"})


def landing(skill, dodge):
    """A 3 or 4 is a critical hit, which cannot be dodged."""
    return at_most(4) + (at_most(skill) - at_most(4)) * (1 - at_most(dodge))


def test_a_cut_to_the_torso(sword):
    row, hit = sword["Attack, Arm, torso"], landing(14, 8)
    injury = (icepool.d6 + 2 - 1) * 3 // 2
    major_not_final = injury.probability(">", 5) - injury.probability(">=", 10)
    assert row["hit"] == pytest.approx(hit)
    assert row["expected_injury"] == pytest.approx(hit * injury.mean())
    assert row["disable"] == pytest.approx(
        hit * (injury.probability(">=", 10) + major_not_final * (1 - at_most(10)))
    )


def test_a_leg_is_crippled_by_over_half_of_hp_and_takes_no_more(sword):
    row, hit = sword["Attack, Arm, right leg"], landing(12, 8)
    injury = ((icepool.d6 + 1) * 3 // 2).map(lambda points: min(points, 6))
    assert row["expected_injury"] == pytest.approx(hit * injury.mean())
    assert row["disable"] == pytest.approx(hit * injury.probability(6))


def test_a_deceptive_attack_may_not_go_below_10(sword):
    row = sword["Attack, Arm, torso, Deceptive Attack (-4/-2)"]
    assert row["hit"] == pytest.approx(landing(10, 6))
    assert (row["attack"]["level"], row["defense"]["level"]) == (10, 6)
    assert "Attack, Arm, torso, Deceptive Attack (-6/-3)" not in sword
    assert "Attack, Arm, vitals" not in sword


def test_a_feint_counts_every_result_of_its_contest(sword):
    def lead(own, other):
        return max(0, 14 - own - max(0, 10 - other)) if own <= 14 else 0

    leads = icepool.map(lead, D3, D3)
    hit = sum(leads.probability(by) * landing(14, max(4, 8 - by)) for by in leads.outcomes())
    assert sword["All-Out Attack (Feint), Arm, torso"]["hit"] == pytest.approx(hit)


def test_several_blows_give_the_first_and_a_count(sword):
    one, two = sword["Attack, Arm, torso"], sword["All-Out Attack (Double), Arm, torso"]
    assert (one["blows"], one["keeps_defense"]) == (1, True)
    assert (two["blows"], two["keeps_defense"], two["hit"]) == (2, False, one["hit"])


def test_a_burst_adds_up_its_hits():
    rules = (*FEW_MANEUVERS, "-core.dodge", "-core.major-wounds")
    row = options({"level": 14, **PISTOL}, *rules, distance=10, aim=1)["Attack, Arm, torso"]
    # Skill 14, Acc +2 and range -4.
    hits = D3.map(lambda total: 0 if total > 12 else min(3, 1 + (12 - total) // 2))
    injury = hits @ (icepool.d6 - 1)
    assert row["hit"] == pytest.approx(at_most(12))
    assert row["expected_injury"] == pytest.approx(float(injury.mean()))
    assert row["disable"] == pytest.approx(float(injury.probability(">=", 10)))


def test_a_hundred_shots_of_many_dice():
    gun = {"level": 16, **PISTOL, "damage": "30d pi", "rof": 100, "shots": 500, "rcl": 1}
    row = options(gun, *FEW_MANEUVERS, "-core.dodge", distance=2)["Attack, Arm, torso"]
    hits = D3.map(lambda total: 0 if total > 16 else 1 + 16 + 7 - total)
    assert row["expected_injury"] == pytest.approx(float(hits.mean()) * 104)
    assert row["disable"] == pytest.approx(row["hit"])


def test_the_odometer_walks_rolls_that_depend_on_one_another():
    dice, totals = Odometer([]), {}
    while True:
        total = dice.faces("Ann", "first", Dice(1, 20, 0))
        total += 1 + dice.faces("Ann", "second", Dice(2, 6, 1)) if total > 18 else 0
        totals[total] = totals.get(total, 0) + dice.chance()
        if not dice.advance():
            break
    exact = icepool.d20.map(lambda total: total + 2 @ icepool.d6 + 1 if total > 18 else total)
    assert totals == pytest.approx({each: exact.probability(each) for each in exact.outcomes()})


@pytest.mark.parametrize(("by", "figure"), [("disable", "disable"), ("injury", "expected_injury")])
def test_the_command_puts_the_best_first(document, by, figure):
    rules = ",".join(FEW_MANEUVERS)
    rows = document("odds", "dog", "dog", "--by", by, "--rules", rules)["options"]
    assert rows[0].keys() >= {"label", "hit", "expected_injury", "disable"}
    single = [row[figure] for row in rows if row["blows"] == 1]
    assert single == sorted(single, reverse=True)


def test_the_terminal_itemises_the_best(run):
    code, out, _ = run("odds", "dog", "slow-zombie", "--top", 3, "--rules", "-core.feint")
    assert code == 0
    assert all(words in out for words in ("the best 3 of", "Attack:", "Defense:", "* Gives up"))


def test_nothing_reaches(run, document):
    assert "no attack that can hit" in run("odds", "dog", "lion", "--distance", 200)[1]
    assert document("odds", "dog", "lion", "--distance", 200)["options"] == []


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["dog"], "two fighters"),
        (["dog", "dog", "dog"], "two fighters"),
        ([12, "--distance", 3], "need two fighters"),
        (["dog", "lion", "--distanse", 3], 'no option "--distanse"'),
        (["dog", "lion", "--distance", -1], "out of range"),
        (["dog", "lion", "--aim", 99], "out of range"),
        (["dog", "lion", "--top", 0], "out of range"),
        (["dog", "lion", "--by", "injry"], '"injury"'),
    ],
)
def test_bad_input(run, words, message):
    code, _, err = run("odds", *words)
    assert code == 2
    assert message in err


def test_the_odds_of_a_level_do_not_load_the_engine():
    script = (
        "import sys; from rollunder.cli.app import app\n"
        "app(['odds', '-2'], standalone_mode=False)\n"
        "sys.exit('rollunder.packs.catalogue' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)


@pytest.mark.skipif(engine_kind() != "compiled", reason="too slow interpreted")
@pytest.mark.parametrize("packs", ["", "zombies compendium visibility size aiming pace feats"])
def test_every_sheet_attacks_and_defends(packs):
    cast = [load_fighter(path) for path in sheets("current/*")]
    rules = ruleset(*packs.split())
    for attacker, defender in zip(cast, cast[7:] + cast[:7], strict=True):
        began = time.process_time()
        for row in as_data(of_attack(attacker, defender, rules))["options"]:
            assert 0 <= row["disable"] <= row["hit"] + 1e-9 <= 1 + 2e-9, row
        assert time.process_time() - began < 30, (attacker.name, defender.name)


def gunner(damage, rof, count=1):
    gun = {"level": 40, "damage": damage, "range": 99, "rof": rof, "rcl": 1}
    return sheet(attacks=[{"name": f"Gun {n}", **gun} for n in range(count)])


@pytest.mark.parametrize(
    ("attacker", "said"),
    [
        (sheet(st=1000), "up to 40 dice"),
        (gunner("1d pi", 1, 101), "up to 100 attacks"),
        (gunner("40dx10 pi", 1000), "too many ways"),
    ],
)
def test_work_past_a_limit_is_refused(attacker, said):
    with pytest.raises(InputError, match=said):
        as_data(of_attack(attacker, sheet("Wall", hp=100_000), ruleset()))


def test_a_slam_into_a_mountain_costs_no_other_answer():
    result = as_data(of_attack(gunner("1d pi", 1), sheet("Wall", hp=100_000), ruleset()))
    assert result["warnings"] == ["Slam is left out: it rolls too many dice for exact odds."]
    assert any("Gun" in row["label"] for row in result["options"])


class Rage(Rule):
    """A die that is rolled before the blow, and is read only when it lands."""

    id = "test.rage"

    def prepare(self, fight):
        self.rage = fight.claim_mark(name="rage")

    def weapon_chosen(self, fight, fighter):
        fighter.marks[self.rage] = fight.dice(fighter, "rage", 1)

    def damage_modifier(self, fight, wound):
        if wound.strike is not None:
            wound.add(wound.strike.attacker.marks[self.rage], "rage")


def test_a_new_rules_state_is_told_apart_with_no_word_to_the_explorer():
    def injury_for_each_hit(*added):
        club = {"name": "Club", "level": 12, "damage": "1d+2 cr"}
        off = ["-core.critical-hit-table", "-core.hit-locations", "-core.all-out-attack"]
        setup = encounter(sheet("Ann", attacks=[club]), sheet("Bob", hp=99), rules=off)
        duel = Duel(stage(setup, added), 0)
        odds = next(each for each in survey(duel, 1, []) if each.plan.part is duel.defender.torso)
        return odds.harm.injury / odds.hit

    assert injury_for_each_hit(Rage) - injury_for_each_hit() == pytest.approx(3.5)
