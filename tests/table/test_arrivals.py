"""Members who arrive by the clock, in a fight that people play."""

import json

import pytest

from map_files import as_bytes, hut
from rollunder.table.views import screens


@pytest.fixture
def lull(play, library):
    """A knight waits in a hut for an orc who comes in second 3."""
    sides = [{"members": "knight"}, {"members": {"use": "orc", "arrives": 3}}]
    plan = {"map": {"file": library.add_map(as_bytes(hut()), "hut.uvtt")}, "sides": sides}
    return play(library.encounter(plan))


def test_a_fight_on_a_map_is_exported_in_a_lull_and_goes_on_to_the_arrival(lull, saves):
    lull.answer()
    assert lull.asking[0] == "Knight"
    assert "Orc" not in json.dumps([screens.for_player(lull.game, "Knight"), lull.form(side=0)])
    before = lull.view()
    lull.id = saves.take_in(json.dumps(lull.game.journal.export()).encode())
    assert lull.view() == before
    for _ in range(12):
        if lull.game.scene["second"] < 3:
            lull.answer()
    assert "Orc joins the fight." in lull.log()


def test_the_gm_can_call_off_an_arrival(lull):
    lull.answer().edit("remove", fighter="Orc")
    lull.answer(maneuver="Do Nothing")  # The turn in hand is played out.
    assert (lull.game.scene["ending"]["winner"], lull.game.scene["second"]) == ("Side 1", 1)
