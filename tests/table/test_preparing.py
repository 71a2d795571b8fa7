"""What the Prepare page is told of a plan is what the commands and the table make of it."""

import pytest

from rollunder.table.play.forecast import SEED
from rollunder.table.prepare import balancing, odds, staging, watching
from rollunder.table.prepare.balancing import Wanted
from rollunder.table.storage.corrections import Corrections
from rollunder.table.views import screens

ROOMS = "#########\n#1..#..2#\n#1..+..2#\n#########\n"


def versus(ours, theirs, **keys):
    return {"distance": 2, "sides": [{"members": ours}, {"members": theirs}], **keys}


@pytest.fixture(autouse=True)
def few_runs(monkeypatch):
    monkeypatch.setattr(odds, "RUNS", 30)
    monkeypatch.setattr(balancing, "RUNS", 50)
    monkeypatch.setattr(balancing, "_FEWEST_RUNS", 50)


def test_the_odds_are_those_of_the_download(library, document, tmp_path):
    use = library.copy_fighter("guard", Corrections(changed={"hp": 14}, given={"traits": ["Luck"]}))
    plan = versus([use], [{"use": "goblin", "count": 2}], map={"grid": ROOMS})
    found = odds.of_plan(library, plan)
    (tmp_path / "guard.toml").write_bytes(library.sheet(use))
    plan["sides"][0]["members"] = ["../guard.toml"]
    path = library.encounters.folder / library.keep(plan)
    told = document("simulate", path, "--seed", SEED, "--runs", found["runs"], "--jobs", 1)
    assert (found["wins"], found["fighters"]) == (told["wins"], told["fighters"])

    guard, goblins = found["falls"]
    assert (guard["name"], goblins["name"]) == ("Guard", "2 x Goblin")
    assert goblins["falls"] == pytest.approx(sum(e["falls"] for e in told["fighters"][1:]) / 2)
    assert goblins["cause"].startswith("Guard's ")
    assert all(0 < each["at"][0] < 8 and 0 < each["at"][1] < 3 for each in found["places"])
    fallen = sum(each["falls"] for each in found["places"] if each["side"] == 1)
    assert fallen == pytest.approx(2 * goblins["falls"])


def test_a_series_is_that_of_the_command(library, document):
    names = [library.keep(versus(["knight"], [foe], name=foe)) for foe in ("goblin", "orc")]
    found = odds.of_series(library, names, 5)
    paths = [library.encounters.folder / name for name in names]
    flags = "--seed", SEED, "--runs", found["runs"], "--rest", 5, "--jobs", 1
    assert found["stages"] == document("series", *paths, *flags)["stages"]


@pytest.mark.parametrize("keys", [{}, {"map": {"grid": ROOMS}}], ids=["plane", "map"])
def test_a_run_is_watched_and_taken_over_as_it_was_simulated(library, saves, document, keys):
    plan = versus(["guard", "archer"], [{"use": "wolf", "count": 2}], **keys)
    path = library.encounters.folder / library.keep(plan)
    told = document("fight", path, "--seed", SEED, "--run", 3)
    frames = watching.watched(library, plan, 3)["frames"]
    lines = [text for frame in frames for _, text in frame["lines"]]
    assert lines == [event["text"] for event in told["events"] if event["text"]]

    def standing(second):
        cards = {c["name"]: c for f in frames if f["second"] < second for c in f["fighters"]}
        return {name: (card["at"], card["sheet"]["hp"]) for name, card in cards.items()}

    assert {name: hp for name, (_, hp) in standing(999).items()} == {
        each["name"]: each["hp"] for each in told["fighters"]
    }
    assert frames[-1]["second"] > 3
    game = saves.game(watching.taken_over(library, saves, plan, 3, 3))
    cards = game.scene["fighters"]
    assert {card["name"]: (card["at"], card["sheet"]["hp"]) for card in cards} == standing(3)
    assert {card["name"] for card in cards if card["gm"]["run_by"] == "person"} == {
        "Guard",
        "Archer",
    }
    so_far = [text for _, tone, text in screens.log(game, None) if tone != "gm"]
    assert so_far == lines[: len(so_far)] != []


def test_each_token_is_traced_to_its_member(library):
    riders = {"use": "knight", "count": 2, "mount": "warhorse"}
    plan = versus([{"use": "dog", "count": 0}, riders], ["orc", {"use": "orc", "at": [5, 5]}])
    cards = {card["name"]: card for card in staging.staged(library, plan)["fighters"]}
    assert [cards[n]["entry"] for n in ("Knight 2", "Orc 1", "Orc 2")] == [
        (0, 1, 1),
        (1, 0, 0),
        (1, 1, 0),
    ]
    assert (cards["Orc 2"]["at"], cards["Knight's Warhorse 1"]["entry"]) == ((5, 5), None)


def test_a_map_is_shown_while_its_encounter_cannot_be_fought(library):
    off_the_map = {"grid": ROOMS, "walls": [[[50, 50], [60, 60]]]}
    view = staging.staged(library, versus([], ["orc"], map=off_the_map))
    assert "is empty" in view["problem"]
    assert (view["ground"]["box"], len(view["doors"])) == ((-0.5, -0.5, 8.5, 3.5), 1)
    again = staging.staged(library, versus([], [], map={"grid": ROOMS}), view["ground"]["key"])
    assert again["ground"] == {"key": view["ground"]["key"]}


def test_a_figure_is_balanced_and_its_copy_gives_those_odds(library):
    plan = versus(["peasant"], ["peasant"])
    found = balancing.balanced(library, Wanted(encounter=plan, side=1, by="skill", win=0.2))
    own = max(each.level for each in library.fighter("peasant").attacks)
    assert found["count"] > own
    use = balancing.keep_adjusted(library, "peasant", "skill", found["count"])
    assert max(each.level for each in library.fighter(use).attacks) == found["count"]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(odds, "RUNS", found["runs"])
        assert odds.of_plan(library, versus(["peasant"], [use]))["sides"][0]["win"] == found["win"]


def test_a_count_is_not_lowered_past_the_bearer_of_a_lamp(library):
    lamp = {"name": "torch", "carried_by": "Dog 2"}
    plan = versus(["peasant"], [{"use": "dog", "count": 3}], lights=[lamp])
    found = balancing.balanced(library, Wanted(encounter=plan, side=1, win=0.95))
    assert (found["count"], found["reached"]) == (2, False)
