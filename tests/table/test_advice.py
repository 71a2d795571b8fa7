"""The chance of winning after each of the best choices."""

import pytest

from rollunder.model.errors import InputError
from rollunder.table.play import forecast
from rollunder.table.play.advice import advise
from story import encounter, sheet


@pytest.fixture(autouse=True)
def fewer_runs(monkeypatch):
    monkeypatch.setattr(forecast, "RUNS", 2000)
    monkeypatch.setattr(forecast, "_SECONDS", 1e9)


@pytest.fixture
def showdown(play):
    """Ann has one shot at skill 10, before Bob kills her on all but a 17 or an 18."""
    ann, bob = (
        sheet(name, speed=speed, dodge=False, attacks=[{**GUN, "level": level}])
        for name, speed, level in (("Ann", 9, 10), ("Bob", 5, 16))
    )
    return play(encounter(ann, bob, distance=2))


GUN = {"name": "Gun", "damage": "100d pi", "range": "100"}


@pytest.mark.parametrize("real_dice", [True, False])
def test_each_choice_has_its_own_chance_whoever_rolls(showdown, real_dice):
    showdown.answer().edit("control", fighters=["Ann"], real_dice=real_dice)
    game = showdown.game
    found = advise(game.encounter, game.position, [("maneuver", "Attack")])
    rows = {dict(each["picks"])["maneuver"]: each for each in found["choices"]}
    assert rows["Attack"]["chosen"]
    assert rows["Attack"]["win"] == pytest.approx(0.5 + 0.5 * 0.01, abs=0.08)
    assert rows["All-Out Attack (Determined)"]["win"] == pytest.approx(0.625, abs=0.08)
    assert found["choices"][0] is rows["All-Out Attack (Determined)"]
    assert found["runs"] * len(rows) <= 2000


def test_there_is_none_between_two_seconds(showdown):
    with pytest.raises(InputError, match="No fighter has a choice"):
        advise(showdown.game.encounter, showdown.game.position, [])
