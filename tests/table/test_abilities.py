"""Spells and items at the table."""

import pytest

from rollunder.table.storage.saves import Saves
from story import encounter, sheet

ANN = sheet("Ann", speed=9, fp=20, spells={"Stun": 14, "Shield": 14}, gear=["paut"])


@pytest.fixture
def game(play):
    return play(encounter(ANN, sheet("Bob"), distance=4)).answer()


def test_a_spell_is_offered_with_the_chance_of_its_roll(game):
    [row] = [each for each in game.form()["rows"] if each["topic"] == "maneuver"]
    stun = next(each for each in row["options"] if each["label"] == "Cast Stun")
    assert (stun["level"], stun["success"]) == (10, 0.5)


def test_a_card_shows_what_is_running_and_a_save_keeps_it(game, tmp_path):
    game.answer(10, maneuver="Cast Shield", **{"How many levels?": "2, for 4 energy"})
    running = ["Shield 2, 60 s", "Paut 1/1"]
    assert game.card("Ann")["sheet"]["running"] == running
    game.saves.close()
    game.saves = Saves(tmp_path)
    assert game.card("Ann")["sheet"]["running"] == running
    game.saves.close()


def test_foes_see_a_spell_cast_and_not_its_figures(game):
    game.answer(10, maneuver="Cast Shield", **{"How many levels?": "2, for 4 energy"})
    assert [line for line in game.log(1) if "Shield" in line] == [
        "Ann: Cast Shield.",
        "Ann uses Shield.",
    ]
