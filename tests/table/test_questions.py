"""Forms, picks and real dice."""

import pytest

from rollunder.model.errors import InputError
from rollunder.table.play import draft
from rollunder.table.storage.journal import StaleError
from story import encounter, sheet

SWING = {
    "weapon": "Broadsword (swung)",
    "maneuver": "Attack",
    "location": "torso",
    "style": "Plain",
}


def test_a_form_ends_at_the_roll_with_every_modifier_and_the_exact_odds(duel):
    roll = duel.form(**SWING | {"location": "neck", "maneuver": "All-Out Attack (Determined)"})[
        "roll"
    ]
    assert (roll["skill"], roll["base"], roll["level"]) == ("Broadsword", 12, 11)
    assert sorted(each["value"] for each in roll["modifiers"]) == [-5, 4]
    assert roll["success"] == 135 / 216


def test_each_option_shows_the_roll_that_it_would_lead_to(duel):
    row = next(row for row in duel.form(**SWING)["rows"] if row["topic"] == "location")
    levels = {each["label"]: (each["level"], each["success"]) for each in row["options"]}
    assert levels["torso"] == (12, 160 / 216)
    assert levels["skull"] == (5, 10 / 216)
    assert row["best"] in levels


def test_maneuvers_show_their_rolls_however_many_there_are(duel, monkeypatch):
    monkeypatch.setattr(draft, "_MOST_TRIED", 2)
    row = next(row for row in duel.form(**SWING)["rows"] if row["topic"] == "maneuver")
    levels = {each["label"]: each["level"] for each in row["options"]}
    assert levels["All-Out Attack (Determined)"] == 12 + 4


def test_trying_options_changes_nothing(duel):
    before = duel.view()
    duel.form(maneuver="Move (back away)")
    duel.game.reload()
    assert duel.view() == before


def test_an_attack_is_one_answer_and_its_damage_another(duel):
    duel.answer(9, **SWING)
    assert duel.form()["roll"]["dice"] == "1d+1"
    duel.answer(3)
    assert duel.card("Bob")["sheet"]["hp"] == 30 - (3 + 1) * 3 // 2


@pytest.mark.parametrize(
    ("total", "picks", "message"),
    [
        (19, SWING, "from 3 to 18"),
        (None, {"maneuver": "Atack"}, 'Did you mean "Attack"'),
        (None, {"colour": "red"}, "Leave it out"),
        (9, {"maneuver": "Do Nothing"}, "no roll is asked for"),
    ],
)
def test_a_wrong_answer_is_refused_and_the_question_stands(duel, total, picks, message):
    before = duel.game.version, duel.view()
    with pytest.raises(InputError, match=message):
        duel.answer(total, **picks)
    assert (duel.game.version, duel.view()) == before


def test_an_answer_to_an_earlier_view_is_refused(duel):
    seen = duel.game.version
    duel.answer()
    with pytest.raises(StaleError):
        duel.game.answer(seen, [], None, None)


def test_a_form_never_looks_past_a_die_that_the_table_rolls(duel):
    duel.edit("control", fighters=["Ann"], real_dice=False)
    roll = duel.form(**SWING)["roll"]
    assert (roll["purpose"], roll["typed"]) == ("attack", False)


def test_a_move_to_a_point_stops_at_full_move(play):
    table = play(
        encounter(sheet("Ann", speed=7, move=5), sheet("Bob", move=0), distance=40)
    ).answer()
    picks = {"maneuver": "Move (to a point)", "where": [-6.0, 8.0]}
    assert table.form(**picks)["ends_at"] == pytest.approx([-3, 4])
    table.answer(**picks)
    assert "Ann moves 5 yd" in " ".join(table.log())
    assert table.card("Ann")["at"] == pytest.approx((-3, 4))


def test_a_fight_with_no_people_waits_after_each_second(duel):
    duel.edit("control", fighters=["Ann"], run_by="cautious", real_dice=False)
    assert (duel.asking, duel.game.scene["second"]) == (("", "next second"), 1)
    assert duel.answer().game.scene["second"] == 2


def test_a_percentile_die_is_asked_for_as_one_die(play, ann):
    table = play(encounter(ann, sheet("Bob", dodge=False), rules=["compendium.hit-locations"]))
    table.answer().answer(9, maneuver="Attack", location="random", style="Plain")
    roll = table.form()["roll"]
    assert (roll["purpose"], roll["dice"], roll["least"], roll["most"]) == (
        "hit location",
        "1d100",
        1,
        100,
    )


def test_a_roll_asked_of_all_is_put_to_players_and_made_at_once_for_bots(duel):
    duel.edit("control", fighters=["Ann"], real_dice=False)
    assert duel.type("ask all DX").asking == ("Ann", "check")
    duel.answer(9)
    assert duel.game.scene["because"] != "gm"
    assert [line.split()[0] for line in duel.log() if " checks DX" in line] == ["Ann", "Bob"]
    duel.edit("control", fighters=["Bob"], real_dice=True)
    assert duel.type("ask Bob DX").asking == ("Bob", "check")
