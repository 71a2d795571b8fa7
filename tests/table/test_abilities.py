"""Spells and items at the table."""

from itertools import product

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


def test_the_gm_is_told_the_chance_after_resistance_and_a_player_is_not(game):
    def stun(form):
        [row] = [each for each in form["rows"] if each["topic"] == "maneuver"]
        return next(each for each in row["options"] if each["label"] == "Cast Stun")

    # Skill 10 against HT 10: a 3 or 4 always works, and any other success must beat Bob's roll.
    rolls = [sum(dice) for dice in product(range(1, 7), repeat=3)]
    works = sum(own <= 4 or (own <= 10 and own < his) for own in rolls for his in rolls) / 216**2
    assert stun(game.form())["works"] == pytest.approx(works)
    assert (stun(game.form(side=0))["resisted"], stun(game.form(side=0))["works"]) == (True, None)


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
