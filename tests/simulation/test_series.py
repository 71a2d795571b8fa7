"""Several fights in a row."""

from dataclasses import replace

import pytest

from rollunder.engine.actions import turns
from rollunder.engine.rules.hooks import in_order
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.kinds import BROKEN, DEAD
from rollunder.engine.state.lasting import Handover, lasting_of
from rollunder.importers.series import load_series
from rollunder.model.lasting import FRESH, Lasting
from rollunder.simulation.days import Day
from rollunder.simulation.job import Job
from rollunder.simulation.precision import Effort
from rollunder.simulation.runner import Runner
from rollunder.simulation.series import play_series
from rollunder.simulation.setup import stage
from story import encounter, member, sheet

DUEL = """
name = "{name}"
[[sides]]
name = "Us"
members = [{{ use = "{us}" }}]
[[sides]]
name = "Them"
members = [{{ use = "{them}" }}]
"""


@pytest.fixture
def duel(tmp_path):
    def duel(name, us, them):
        path = tmp_path / f"{name}.toml"
        path.write_text(DUEL.format(name=name, us=us, them=them))
        return path

    return duel


def test_the_first_stage_is_a_plain_simulation(document, duel):
    first, words = duel("One", "veteran", "orc"), ("--runs", 40, "--seed", 1, "--jobs", 1)
    found = document("series", first, duel("Two", "goblin", "orc"), *words)
    one, two = found["stages"]
    assert one["won"] / 40 == document("simulate", first, *words)["sides"][0]["win"]
    assert found["runs"] == one["reached"] >= one["won"] >= two["reached"] >= two["won"]
    assert found["wins"] == two["won"] > 0


def test_workers_do_not_change_the_answer(document, duel):
    words = ("series", *[duel("One", "veteran", "orc")] * 3, "--runs", 300, "--seed", 1)
    assert document(*words, "--jobs", 1)["stages"] == document(*words, "--jobs", 2)["stages"]


def test_more_rest_wins_more(document, duel):
    words = ("series", *[duel("One", "veteran", "orc")] * 5, "--runs", 100, "--seed", 1)
    none, week = (document(*words, "--jobs", 1, "--rest", n)["wins"] for n in (0, 7 * 24 * 60))
    assert none < week


@pytest.mark.parametrize(
    "names", [("orc-raid", "crypt"), ("last-stand", "last-stand"), ("night-raid", "guardroom")]
)
def test_each_fight_begins_as_the_rest_left_the_party(names):
    day, carried = Day([stage(each) for each in load_series(names)], 10), 0
    for run in range(4):
        for index, fight in enumerate(day.stages(1, run)):
            for before, fighter in zip(*(e.party for e in day.legs), strict=True) if index else ():
                left = replace(lasting_of(day.fights[0], before), effects=())
                assert lasting_of(fight, fighter) == left
                assert fighter.fighting == before.fighting
                carried += left != FRESH
            turns.play_out(fight)
    assert carried


def test_a_run_is_told_fight_by_fight(run, document, duel):
    words = ("series", duel("One", "knight", "goblin"), duel("Two", "orc", "goblin"), "--seed", 1)
    fights = document(*words, "--run", 0)["fights"]
    assert [each["fighters"][0]["name"] for each in fights] == ["Knight", "Knight"]
    assert "Us rest for 10 minutes." in run(*words, "--run", 0)[1]


def test_the_report_keeps_a_name_as_text(run, duel, tmp_path):
    page, first = tmp_path / "day.html", duel("One", "knight", "goblin")
    first.write_text(first.read_text().replace("One", "<b>One"))
    assert run("series", first, first, "--runs", 3, "--jobs", 1, "--report", page)[0] == 0
    assert "&lt;b&gt;One" in page.read_text()
    assert "<b>One" not in page.read_text()


def test_what_is_brought_to_one_run_is_gone_from_the_next():
    worn = Lasting(hp=3, fp=4, crippled=("left leg",), blinded=True, shots=(("Longbow", 2),))
    drunk = Lasting(uses=(("Minor healing potion", 0),), broken=("Mace",))
    party = [member("archer", lasting=worn), member("cleric", lasting=drunk)]
    last, fight = stage(encounter(party, "orc")), stage(encounter(["archer", "cleric"], "orc"))
    fresh = stage(fight.encounter)
    handovers = {
        each: [Handover(each, each.fighters[n], fight.fighters[n]) for n in (0, 1)]
        for each in (last, fresh)
    }
    for earlier, brought in ((last, (worn, drunk)), (fresh, (FRESH, FRESH))):
        turns.begin(earlier, 1, 0)
        for each in handovers[earlier]:
            each.carry()
        turns.begin(fight, 1, 0)
        assert tuple(lasting_of(fight, each) for each in fight.fighters[:2]) == brought


def test_a_weapon_broken_in_one_batch_is_whole_in_the_next():
    fights = [stage(encounter("knight", "goblin")) for _ in range(2)]
    for breaks in (True, False):
        for index, fight in enumerate(Day(fights, 10).stages(1, 0)):
            sword = fight.fighters[0].weapons[0].item
            assert (sword.place == BROKEN) == (breaks and index == 1)
            turns.play_out(fight)
            sword.place = BROKEN if breaks else sword.place
        assert index == 1


def test_a_dead_horse_is_no_death_and_no_fighter_of_the_party():
    gun = {"name": "Gun", "level": 30, "damage": "100d pi", "range": "100"}
    ann = member(sheet("Ann", speed=9, attacks=[gun], skills={"Riding": 30}), at=(0, 0))
    horse = member("horse", name="Nag", at=(0, 0), mount_of="Ann")
    job = Job((encounter([ann, horse], sheet("Bob", dodge=False)),) * 2, 1, rest=0)

    class Slaughter(Rule):
        def fight_ended(self, fight):
            fight.fighters[1].state = DEAD

    for fight in job.fights():
        fight.hooks.fight_ended = in_order([*fight.hooks.fight_ended, Slaughter()])
    found = play_series(Runner(), job, Effort(5))
    assert (found.wins, found.any_death, found.runs_out_first["fighters"]) == (5, 0, 0)
    assert [each.mean_fighters for each in found.stages] == [1, 1]


def test_the_party_keeps_its_own_files_in_an_encounter_of_another_folder(tmp_path, duel):
    home = tmp_path / "party"
    home.mkdir()
    (home / "nag.toml").write_text('based_on = "horse"\nname = "Nag"')
    (home / "coat.toml").write_text('[[pieces]]\nname = "Coat"\ncovers = ["torso"]\ndr = 7')
    text = DUEL.format(name="One", us="guard", them="orc")
    own = '"guard", mount = "nag.toml", suit = "coat.toml", wear = ["coat.toml"]'
    (home / "one.toml").write_text(text.replace('"guard"', own))
    first, second = load_series([home / "one.toml", duel("Two", "dog", "goblin")])
    assert [e.character for e in second.sides[0].members] == [
        e.character for e in first.sides[0].members
    ]


def test_a_focus_on_a_foe_holds_only_where_that_foe_is(duel):
    first = duel("One", 'guard", focus = "orc', "orc")
    day = load_series([first, duel("Two", "dog", "goblin"), duel("Three", "dog", "orc")])
    assert [stage(each).fighters[0].member.focus for each in day] == ["orc", "", "orc"]
