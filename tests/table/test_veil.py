"""What players are told."""

import json
import random
from dataclasses import replace

import pytest

from mixes import staged
from rollunder.model.encounter import Cover
from rollunder.table.views import screens
from rollunder.table.views.veil import Veil
from story import encounter, member, sheet

SWING = {
    "weapon": "Broadsword (swung)",
    "maneuver": "Attack",
    "location": "torso",
    "style": "Plain",
}


def sent_to(table, name):
    game, side = table.game, screens.side_of(table.game, name)
    form = table.form(side) if table.asking[0] == name else None
    parts = (
        screens.for_side(game, side),
        screens.for_player(game, name),
        screens.log(game, side),
        form,
    )
    return json.dumps(parts)


def test_a_foes_numbers_are_never_sent(play, ann):
    club = {"name": "Club", "level": 47, "damage": "1d+53 cr", "reach": "1"}
    table = play(
        encounter(
            ann,
            sheet("Bob", hp=977, fp=859, dr=61, attacks=[club]),
            rules=["-core.dodge", "-core.parry"],
        )
    )
    table.edit("change", fighter="Bob", hp=971, note="a spy")
    table.edit("modifier", fighter="Bob", value=37, lasting=True)
    table.edit("control", fighters=["Bob"], run_by="person")
    table.answer().answer(9, **SWING).answer(3).stay().answer(**SWING | {"weapon": "Club"})
    told = " ".join(table.log(0))
    assert "Bob's torso is unharmed." in told
    assert "Bob is on target." in told
    for secret in ("971", "Club 47", "1d+53", "DR 61", "37", "a spy"):
        assert secret in " ".join(table.log())
        assert secret not in told
    [bob] = [card for card in screens.for_side(table.game, 0)["fighters"] if card["name"] == "Bob"]
    assert not {"sheet", "gm"} & set(bob)
    assert not any(number in sent_to(table, "Ann") for number in ("977", "971", "859"))


def test_players_are_told_that_a_foe_has_hold_of_them(play, ann):
    grab = {"name": "Grab", "level": 30, "reach": "C,1", "tags": ["grapple"]}
    grabber = member(sheet("Bob", hp=500, speed=9, attacks=[grab]), tactic="mindless")
    table = play(encounter(ann, grabber, rules=["-core.dodge", "-core.parry"])).answer()
    assert "Bob has hold of Ann." in table.log(0)


def test_a_hidden_foe_is_nowhere_until_it_is_shown(play, ann):
    table = play(
        encounter(ann, [sheet("Bob"), member(sheet("Lurker", weapons=["axe"]), at=(0, 1))])
    )
    table.edit("change", fighter="Lurker", hidden=True)
    for _ in range(6):
        if not table.game.scene["ending"]:
            table.answer()
        assert "Lurker" not in sent_to(table, "Ann")
    assert "Someone unseen attacks Ann." in table.log(0)
    table.edit("change", fighter="Lurker", hidden=False)
    assert "Lurker" in sent_to(table, "Ann")


def test_total_darkness_hides_a_foe_until_it_is_at_arms_length(play, ann):
    table = play(encounter(ann, sheet("Bob"), distance=6, light=-10))
    assert "Bob" not in sent_to(table, "Ann")
    table.edit("place", fighter="Bob", at=[1, 0])
    assert "Bob" in sent_to(table, "Ann")


def test_a_name_is_not_masked_inside_a_longer_one():
    veil = Veil([sheet(name) for name in ("Orc 1", "Orc 12", "Orc 1 King")], ["Orc 1"])
    assert veil.mask("Orc 12, Orc 1 King, Orc 1.") == "Orc 12, Orc 1 King, someone unseen."


@pytest.mark.parametrize("seed", range(8))
def test_under_any_rules_hidden_foes_stay_unnamed(play, seed):
    setup, chooser = staged(3000 + seed).encounter, random.Random(seed)
    table = play(setup, seed)
    hidden = [each.name for each in setup.sides[1].members if chooser.random() < 0.7]
    for name in hidden:
        table.edit("change", fighter=name, hidden=True)
    ours = [each.name for each in setup.sides[0].members]
    for _ in range(25):
        sent = sent_to(table, table.asking[0] if table.asking[0] in ours else ours[0])
        assert Veil(table.game.live.fight.fighters, hidden).mask(sent) == sent
        if not table.game.scene["ending"]:
            table.answer()


def test_a_question_about_a_hidden_foe_does_not_name_it(play):
    giant = sheet("Giant", st=50, sm=4, move=9, speed=9)
    foes = [member(sheet("Lurker"), at=(5, 0)), member(sheet("Bob"), at=(30, 0))]
    table = play(encounter(giant, foes, rules=["size"]))
    table.edit("change", fighter="Lurker", hidden=True)
    table.answer()
    run = {"maneuver": "Move (to a point)", "where": [9.0, 0.0]}
    assert table.form(**run)["rows"][-1]["topic"] == "Slam Lurker in passing?"
    assert "Lurker" not in json.dumps(table.form(0, **run))
    asked = table.form(0, **run)["rows"][-1]
    [other] = [each["label"] for each in asked["options"] if each["label"] != asked["chosen"]]
    assert table.form(0, **run, **{asked["topic"]: other})["rows"][-1]["chosen"] == other


def test_trying_a_move_does_not_show_where_a_hidden_foe_stands(play, ann):
    table = play(encounter(ann, sheet("Bob"), distance=4))
    table.edit("change", fighter="Bob", hidden=True)
    table.answer()
    assert table.form(maneuver="Move")["ends_at"] == [3, 0]
    assert table.form(0, maneuver="Move")["ends_at"] is None
    assert table.form(0, maneuver="Move (to a point)", where=[0.0, 2.0])["ends_at"] == [0, 2]


def foes_sent_to(table, name):
    sent = sent_to(table, name)
    return [each.name for each in table.game.encounter.sides[1].members if each.name in sent]


@pytest.mark.parametrize("light", [0, -10])
def test_the_blinded_see_no_foe_beyond_arms_length(play, ann, light):
    foes = [member(sheet("Bob"), at=(1, 0)), member(sheet("Di"), at=(6, 0))]
    table = play(encounter(member(ann, at=(0, 0)), foes, light=light))
    table.edit("change", fighter="Ann", blinded=True)
    assert [each["name"] for each in screens.for_side(table.game, 0)["fighters"]] == ["Ann", "Bob"]
    assert foes_sent_to(table.answer(), "Ann") == ["Bob"]


def test_a_blinded_friend_shows_nobody_in_total_darkness(play, ann):
    table = play(encounter([ann, sheet("Cy")], sheet("Bob"), distance=6, light=-10))
    table.edit("change", fighter="Cy", blinded=True)
    assert foes_sent_to(table, "Ann") == []


def test_spotting_one_foe_shows_its_like_and_not_a_sniper_far_off(play, ann):
    rifle = {"name": "Rifle", "level": 40, "damage": "1d-5 pi", "range": 900}
    foes = [
        member(sheet("Bob", move=0), at=(30, 0)),
        member(sheet("Cy", move=0), at=(29, 7)),
        member(sheet("Sniper", attacks=[rifle], per=30), at=(200, 0)),
    ]
    # In full daylight, a foe at 30 yards would be seen with no roll.
    table = play(encounter(member(ann, at=(0, 0)), foes, rules=["visibility"], light=-1)).answer()
    assert (table.asking, foes_sent_to(table, "Ann")) == (("Ann", "spotting"), [])
    table.answer(3)
    while "Someone unseen attacks Ann." not in table.log(0):
        assert foes_sent_to(table, "Ann") == ["Bob", "Cy"]
        table.answer(**{"maneuver": "Do Nothing"} if table.game.scene["turn"] == "Ann" else {})
    assert foes_sent_to(table, "Ann") == ["Bob", "Cy"]
    table.edit("change", fighter="Sniper", shown=True)
    assert "Sniper" in foes_sent_to(table, "Ann")


def test_a_foe_who_lies_behind_cover_is_unseen_until_it_attacks(play, ann):
    pistol = {"name": "Pistol", "level": 40, "damage": "1d-5 pi", "range": 100}
    di = member(sheet("Di", attacks=[pistol]), at=(10, 0), posture="lying")
    foes = [member(sheet("Bob"), at=(5, 5)), di]
    cover = (Cover("table", (9.0, 0.0)),)
    table = play(encounter(member(ann, at=(0, 0)), foes, rules=["visibility"], cover=cover))
    assert foes_sent_to(table.answer(), "Ann") == ["Bob"]
    assert screens.for_side(table.game, 0)["cover"] == []
    while not any(line.startswith("Di fires") for line in table.log()):
        table.answer(**{"maneuver": "Do Nothing"} if table.game.scene["turn"] == "Ann" else {})
    assert foes_sent_to(table, "Ann") == ["Bob", "Di"]
    assert len(screens.for_side(table.game, 0)["cover"]) == 1


@pytest.mark.parametrize("approach", ["ambush", "sneak"])
@pytest.mark.parametrize(("stealth", "dice", "seen"), [(1, 3, ["Bob"]), (40, 18, [])])
def test_ambushers_are_unseen_until_they_are_noticed(play, ann, approach, stealth, dice, seen):
    bob = sheet("Bob", skills={"Stealth": stealth, "Camouflage": stealth})
    setup = encounter(ann, bob, distance=9, rules=["zombies.ambush"])
    table = play(replace(setup, sides=(setup.sides[0], replace(setup.sides[1], approach=approach))))
    assert foes_sent_to(table, "Ann") == []
    assert (table.answer().asking, foes_sent_to(table, "Ann")) == (("Ann", "noticing"), [])
    assert foes_sent_to(table.answer(dice), "Ann") == seen


def test_a_side_that_is_to_be_surprised_sees_no_foe_before_the_fight(play, ann):
    setup = encounter(ann, sheet("Bob"), distance=9)
    table = play(replace(setup, sides=(replace(setup.sides[0], surprised=True), setup.sides[1])))
    assert foes_sent_to(table, "Ann") == []
    assert foes_sent_to(table.answer(), "Ann") == ["Bob"]


def test_neither_a_facing_nor_a_modifier_gives_a_hidden_foe_away(play, ann):
    table = play(encounter(member(ann, at=(0, 0)), member(sheet("Lurker"), at=(4, 3))))
    table.edit("change", fighter="Lurker", hidden=True)
    table.edit("modifier", fighter="Ann", value=-1, label="Lurker's curse")
    assert screens.for_side(table.game, 0)["fighters"][0]["facing"] == (1, 0)
    assert "Lurker" not in sent_to(table, "Ann")


def test_a_spot_check_does_not_tell_how_far_off_the_foe_is(play, ann):
    sniper = member(sheet("Sniper"), at=(200, 0))
    table = play(encounter(member(ann, at=(0, 0)), sniper, rules=["visibility"], light=-7))
    assert table.answer().asking == ("Ann", "spotting")
    assert {"label": "range", "value": -12} in table.form()["roll"]["modifiers"]
    assert "level" not in table.form(0)["roll"]
    table.answer(10)
    assert "Ann rolls 10 for spotting." in table.log(0)
    assert "-12" not in sent_to(table, "Ann")


@pytest.mark.parametrize(("maneuver", "purpose"), [("Attack", "attack"), ("Aim", "aiming")])
def test_a_shot_at_an_unseen_foe_does_not_tell_its_range(play, maneuver, purpose):
    gun = {"name": "Gun", "level": 25, "damage": "1d pi", "range": 500, "acc": 3}
    shooter = member(sheet("Ann", speed=9, attacks=[gun]), at=(0, 0))
    bob = member(sheet("Bob", hp=50), at=(200, 0))
    table = play(encounter(shooter, bob, rules=["aiming"] * (maneuver == "Aim"))).answer()
    table.edit("change", fighter="Bob", hidden=True)
    shot = {"weapon": "Gun", "maneuver": maneuver}
    if maneuver == "Aim":
        shot["Quick Aim?"] = "No"
    assert table.form(**shot)["roll"]["level"] < 25
    form = table.form(0, **shot)
    assert "level" not in form["roll"]
    assert {each["level"] for row in form["rows"] for each in row["options"]} == {None}
    table.answer(15, **shot)
    assert f"Ann rolls 15 for {purpose}." in table.log(0)
    assert "range" not in " ".join(table.log(0))


def test_a_side_is_not_named_until_one_of_it_is_seen(play, ann):
    table = play(encounter(ann, [sheet("Bob"), sheet("Cy")]))
    table.edit("change", fighter="Bob", hidden=True)
    assert screens.for_side(table.game, 0)["sides"] == ["Us", "Them"]
    table.edit("change", fighter="Cy", hidden=True)
    assert "Them" not in sent_to(table, "Ann")
