"""What the GM deals, rolls and rearranges goes through the rules, and can be undone."""

import random
from dataclasses import replace

import pytest

from mixes import staged
from rollunder import api
from rollunder.model.errors import InputError
from rollunder.packs.catalogue import all_packs
from rollunder.table.play import forecast
from rollunder.table.play.edits import EDITS
from rollunder.table.views import sheet as sheets
from story import encounter, member, sheet

SWING = {"weapon": "Broadsword (swung)", "maneuver": "Attack", "location": "torso"}
SWING |= {"style": "Plain"}
NOTHING = {"maneuver": "Do Nothing"}


def hp(table, name):
    return table.card(name)["sheet"]["hp"]


def undo(table):
    table.game.undo(table.game.version)


def level(table, **picks):
    return table.form(**picks)["roll"]["level"]


@pytest.fixture
def trio(play, ann):
    """Ann, Cy and then Bob act, each run by a person."""
    cy = sheet("Cy", speed=6, dr=2, skills={"Stealth": 13, "Swimming": 11})
    table = play(encounter([ann, cy], sheet("Bob", hp=30), distance=5))
    table.edit("control", fighters=["Bob"], run_by="person")
    return table.answer()


def test_damage_meets_dr_and_brings_shock_and_the_victims_own_knockdown_roll(trio):
    trio.type("hurt Cy 6 cut")  # (6 - 2) x 1.5 = 6, which is over half of 10 HP.
    assert (trio.asking, hp(trio, "Cy")) == (("Cy", "knockdown"), 4)
    assert trio.answer(14).asking[0] == "Ann"
    assert (trio.card("Cy")["stunned"], trio.card("Cy")["posture"]) == (True, "lying")
    assert trio.card("Cy")["sheet"]["shock"] == 4
    undo(trio)
    undo(trio)
    assert (hp(trio, "Cy"), trio.card("Cy")["stunned"]) == (10, False)


def test_a_limb_takes_no_more_than_cripples_it_and_mending_leaves_no_trace(trio):
    trio.type("hurt Bob 40 cut right arm")
    assert hp(trio, "Bob") == 30 - 16
    assert "right arm crippled" in trio.card("Bob")["sheet"]["conditions"]
    trio.edit("change", fighter="Bob", mend=True)
    assert not any("crippled" in each for each in trio.card("Bob")["sheet"]["conditions"])


def test_damage_kills_at_five_times_hp_and_ends_the_fight(trio):
    trio.type("Bob 180 tox")
    assert (trio.card("Bob")["state"], trio.game.scene["ending"]["winner"]) == ("dead", "Us")


def test_several_are_hurt_at_once_and_past_dr_if_the_gm_says(trio):
    trio.type("hurt Us 3 burn").type("hurt Cy and Bob 2 tox past DR")
    assert [hp(trio, name) for name in ("Ann", "Cy", "Bob")] == [7, 7, 28]


def test_crushing_damage_knocks_straight_back(trio):
    trio.type("hurt Bob 8 cr")  # A yard for each ST - 2.
    assert trio.card("Bob")["at"] == (6, 0)


def test_a_fall_of_five_yards_is_two_dice_for_10_hp_and_leaves_one_lying(trio):
    trio.edit("control", fighters=["Ann"], real_dice=False)
    trio.type("fall Ann 5")  # Speed 10, times twice 10 HP, over 100 (B431).
    assert any(line.startswith("2d cr to Ann's") for line in trio.log())
    assert trio.card("Ann")["posture"] == "lying"


def test_healing_stops_at_full_and_fp_below_0_cost_hp(trio):
    trio.type("set Ann HP 4").type("heal Ann 20").type("tire Ann 12")
    assert (hp(trio, "Ann"), trio.card("Ann")["sheet"]["fp"]) == (8, -2)
    assert trio.type("heal Ann 5 FP").card("Ann")["sheet"]["fp"] == 3
    with pytest.raises(InputError, match="Ann has at most 10 HP"):
        trio.type("set Ann HP 30")


def test_a_deed_before_the_fight_does_not_begin_it(play, ann):
    table = play(encounter(ann, sheet("Bob"))).type("ask Ann DX").answer(9)
    assert (table.asking, table.game.scene["second"]) == (("", "begin"), 0)


def test_a_roll_that_is_asked_for_has_shock_and_leaves_the_roll_in_hand_as_it_was(duel):
    duel.type("ask Ann Broadsword-2")
    assert (duel.game.scene["because"], level(duel)) == ("gm", 10)
    assert "Ann checks Broadsword 12, difficulty -2 = 10. Rolls 11: failure by 1." in (
        duel.answer(11).log(0)
    )
    duel.answer(9, **SWING)
    assert duel.asking == ("Ann", "damage")
    duel.type("hurt Ann 2 tox").type("ask Ann DX")
    assert level(duel) == 8
    assert (duel.answer(5).asking, duel.form()["roll"]["dice"]) == (("Ann", "damage"), "1d+1")


def test_shock_lowers_a_skill_of_dx_and_not_one_of_ht(trio):
    trio.type("hurt Cy 3 tox past DR")
    assert level(trio.type("ask Cy Stealth")) == 10
    assert level(trio.answer().type("ask Cy Swimming")) == 11


def test_a_dodge_that_is_called_for_has_the_posture_of_the_moment(trio):
    assert level(trio.type("set Cy lying").type("ask Cy Dodge")) == 9 - 3


def test_a_secret_roll_reaches_no_player_and_a_foes_open_one_hides_its_level(trio):
    before = trio.log(0)
    trio.type("secret Us Per").type("secret Ann 2d")
    assert trio.log(0) == before
    assert sum(" checks Per 10" in line for line in trio.log()) == 2
    trio.type("roll Bob HT+30")
    assert trio.log(0)[-1].startswith("Bob rolls ")
    assert "30" not in trio.log(0)[-1]


def test_a_quick_contest_goes_by_margins(trio):
    trio.type("ask Cy Stealth vs Bob Per+1").answer(10).answer(9)
    assert trio.log(0)[-1] == "Cy beats Bob by 3."  # 13 - 9, against 11 - 10.


def test_a_failed_fright_check_stuns(trio):
    trio.type("ask Cy Fright-2")
    assert level(trio) == 8
    trio.answer(9).answer(3)  # 3, and 1 for the margin, on the table.
    assert trio.card("Cy")["stunned"]


def test_a_roll_that_one_of_several_cannot_make_changes_nothing(trio):
    version = trio.game.version
    with pytest.raises(InputError, match='Ann has no "Stealth"'):
        trio.edit("roll", fighters=["Cy", "Ann"], what="Stealth", how="ask")
    assert trio.game.version == version


def rounds(table, count):
    for _ in range(3 * count):
        table.answer(**NOTHING)
    return table


@pytest.mark.parametrize(
    ("line", "by"),
    [
        ("effect Cy drunk for 2", -2),
        ("effect Cy cursed rolls-3 for 2", -3),
        ("mod Cy +1 luck for 2", 1),
        ("effect Cy Grace 2 for 2", 2),
    ],
)
def test_an_effect_lasts_for_its_turns_and_is_saved(trio, saves, line, by):
    def dx():
        trio.type("ask Cy DX")
        found = level(trio)
        undo(trio)
        return found

    trio.type(line)
    rounds(trio, 1)
    saves.close()
    assert dx() == 10 + by
    rounds(trio, 1)
    assert dx() == 10


def test_the_gms_own_dr_counts_and_can_be_ended(trio):
    trio.type("effect Bob stone skin dr+4").type("hurt Bob 5 burn")
    assert (hp(trio, "Bob"), trio.card("Bob")["sheet"]["running"]) == (29, ["stone skin"])
    assert hp(trio.type("end Bob stone skin").type("hurt Bob 5 burn"), "Bob") == 24


def test_paralysis_takes_the_turn_in_hand_and_just_so_many(trio):
    trio.type("effect Ann paralysis for 2")
    asked = []
    for _ in range(5):
        asked.append(trio.asking[0])
        trio.answer(**NOTHING)
    assert asked == ["Cy", "Bob", "Cy", "Bob", "Ann"]


def test_venom_is_ended_with_no_last_dose(play):
    fang = {"name": "Fang", "level": 30, "damage": "1 cr", "follow_up": "1 tox", "cycles": 9}
    snake = member(sheet("Snake", speed=9, attacks=[fang]), tactic="mindless")
    table = play(encounter(sheet("Ann", hp=50), snake, rules=["-core.dodge", "-core.parry"]))
    before = hp(table.answer(), "Ann")
    table.type("end Ann Fang").type("effect Snake sleep")
    for _ in range(3):
        table.answer(**NOTHING)
    assert hp(table, "Ann") == before < 50


def test_stunning_the_fighter_who_is_choosing_ends_its_turn(trio):
    trio.edit("control", fighters=["Ann"], real_dice=False)
    trio.edit("change", fighter="Ann", stunned=True)
    assert trio.asking[0] == "Cy"
    assert "Ann: Do Nothing." in trio.log()


def test_a_deed_that_no_rule_models_takes_the_turn_as_one_step(trio):
    trio.type("do Ann pulls the lever")
    assert (trio.asking[0], trio.log(0)[-2:]) == (
        "Cy",
        ["Ann pulls the lever.", "Ann: Something else."],
    )
    undo(trio)
    assert (trio.asking[0], "Ann pulls the lever." in trio.log()) == ("Ann", False)


def test_a_turned_back_outlasts_a_drag_and_do_nothing_but_not_a_move(trio):
    trio.type("face Bob away from Ann")
    trio.edit("place", fighter="Bob", at=[6, 0])
    assert rounds(trio, 1).card("Bob")["facing"] == (1, 0)
    trio.answer(**NOTHING).answer(**NOTHING).answer(maneuver="Move")
    assert trio.card("Bob")["facing"][0] < 0


def test_one_who_is_dragged_behind_a_foe_before_the_fight_faces_it_and_defends(play, ann):
    table = play(encounter(ann, sheet("Bob"), distance=9))
    table.edit("place", fighter="Bob", at=[-1, 0])
    table.answer().answer(9, **SWING)
    assert any(line.startswith("Bob defends") for line in table.log())


def test_what_is_put_in_a_bots_hand_before_the_fight_stays_there(play, ann):
    bob = sheet("Bob", skills={"Broadsword": 14}, weapons=["broadsword", "large knife"])
    table = play(encounter(ann, bob, distance=9)).type("wield Bob Large knife").answer()
    places = {each["name"].lower(): each["place"] for each in table.card("Bob")["sheet"]["items"]}
    assert places == {"broadsword": "stowed", "large knife": "in hand"}


def test_gear_is_dropped_and_spare_shots_and_height_are_set(play):
    gun = {"name": "Gun", "level": 12, "damage": "1d pi", "range": 99, "shots": 6}
    table = play(encounter(sheet("Ann", speed=9, attacks=[gun]), sheet("Bob"), distance=9)).answer()
    table.type("set Ann spare 7").type("drop Ann Gun").type("set Ann height 3")
    [item] = table.card("Ann")["sheet"]["items"]
    assert (item["spare"], item["place"], table.card("Ann")["height"]) == (7, "dropped", 3)


@pytest.mark.parametrize(
    "edit",
    [{"kind": "release", "fighters": ["Ann"]}, {"kind": "place", "fighter": "Ann", "at": [-4, 0]}],
)
def test_a_hold_is_ended_by_the_gm_or_by_a_drag(play, ann, edit):
    grab = {"name": "Grab", "level": 30, "reach": "C,1", "tags": ["grapple"]}
    grabber = member(sheet("Bob", speed=9, attacks=[grab]), tactic="mindless")
    table = play(encounter(ann, grabber, rules=["-core.dodge", "-core.parry"])).answer()
    assert "grappled" in table.card("Ann")["sheet"]["conditions"]
    table.edit(**edit)
    assert "grappled" not in table.card("Ann")["sheet"]["conditions"]


@pytest.mark.parametrize(
    ("line", "turns"),
    [
        ("order Bob first", "Cy Bob Bob Ann Cy"),
        ("order Ann last", "Cy Bob Cy Bob Ann"),
        ("order Bob after Ann", "Cy Bob Ann Bob Cy"),
    ],
)
def test_a_new_order_gives_nobody_two_turns_in_a_second(trio, line, turns):
    trio.answer(**NOTHING).type(line)
    asked = []
    for _ in range(5):
        asked.append(trio.asking[0])
        trio.answer(**NOTHING)
    assert " ".join(asked) == turns


def test_light_counts_at_once_is_saved_and_is_undone(duel, saves):
    duel.type("light torchlight")
    saves.close()
    assert level(duel, **SWING) == 12 - 3
    undo(duel)
    assert (level(duel, **SWING), duel.game.scene["light"]) == (12, 0)


def test_a_rule_is_switched_in_mid_turn_and_what_was_rolled_stands(duel):
    duel.type("set Bob HP 20").type("effect Bob stun for 1").type("set Bob lying").answer(
        9, **SWING
    ).type("rule on core.bleeding")
    assert (duel.asking, hp(duel, "Bob")) == (("Ann", "damage"), 20)
    with pytest.raises(InputError, match="would change the rolls in hand"):
        duel.type("rule on core.dodge")
    duel.answer(1).stay().type("rule on core.dodge")
    duel.answer(9, **SWING)
    assert sum(line.startswith("Bob defends: Dodge") for line in duel.log()) == 1


def test_a_late_pc_is_run_by_a_person_and_a_late_foe_can_come_unseen(duel):
    duel.game.add(duel.game.version, "Us", sheet("Di"), 1, None)
    duel.game.add(duel.game.version, "Them", sheet("Lurker"), 1, None, hidden=True)
    assert [duel.card(name)["gm"]["run_by"] == "person" for name in ("Di", "Lurker")] == [
        True,
        False,
    ]
    assert "Lurker" not in " ".join(duel.log(0))


def test_typed_dice_for_a_location_and_a_players_own_damage_are_in_their_log(duel):
    duel.answer(9, **SWING | {"location": "random"}).answer(10).answer(3)
    assert "Ann's dice show 10 for hit location." in duel.log(0)
    assert "Ann rolls 4 on 1d+1 cut. Bob's torso is hurt." in duel.log(0)


def test_each_roll_of_a_burst_says_which_hit_it_is(play):
    gun = {"name": "Gun", "level": 14, "damage": "1d pi", "range": 99, "rof": 3, "rcl": 1}
    shooter = sheet("Ann", speed=9, attacks=[gun])
    table = play(encounter(shooter, sheet("Bob", hp=90), distance=2, rules=["-core.dodge"]))
    table.answer().answer(10, maneuver="Attack", shots="3", location="torso")
    told = [table.form()["roll"]["about"]] + [table.answer(2).form()["roll"]["about"] for _ in "ab"]
    assert told == [f"Hit {number} of 3 on Bob" for number in (1, 2, 3)]


def test_a_cone_on_the_plane_is_drawn_and_names_whom_it_catches(play):
    breath = {"name": "Breath", "level": 12, "damage": "2 burn", "range": 10, "cone": 5}
    dragon = sheet("Ann", speed=9, attacks=[breath | {"hands": 0, "recharge": 5}])
    foes = [
        member(sheet(n), at=at) for n, at in (("Bob", (4, 0)), ("Cy", (8, 1.9)), ("Di", (2, 3)))
    ]
    table = play(encounter(dragon, foes)).answer()
    picks = {"target": "Bob", "weapon": "Breath", "maneuver": "Attack"}
    form = table.form(**picks)
    assert form["caught"] == ["Bob", "Cy"]
    area = sum((b[0] - a[0]) * (c[1] - b[1]) for a, b, c, _ in form["area"]["shapes"])
    assert area == pytest.approx(10.5 * 5.25 / 2, rel=0.15)
    assert "Breath in 6 s" in table.answer(10, **picks).card("Ann")["sheet"]["running"]


def test_a_card_shows_a_held_missile_and_infection_once_its_fighter_is_down(play):
    bolt = {"name": "Bolt", "level": 12, "damage": "1d burn", "spell": 15, "range": 50, "hands": 0}
    mage = member(sheet("Ann", speed=9, attacks=[bolt]), infected=True)
    table = play(encounter([mage, sheet("Cy")], sheet("Bob"), distance=9, rules=["zombies"]))
    table.answer().answer(9, weapon="Bolt", maneuver="Concentrate (cast)")
    assert "holds Bolt, 1 energy" in table.card("Ann")["sheet"]["running"]
    assert table.type("set Ann unconscious").card("Ann")["sheet"]["lasting"] == ["infected"]


def test_a_lance_is_no_limited_attack_on_a_card(play):
    rider = next(
        e for e in api.loaded("open-plain", ()).sides if any(m.mount_of for m in e.members)
    )
    spit = {"name": "Spit", "level": 12, "damage": "1d cor", "range": 9, "uses": 2, "hands": 0}
    setup = encounter(sheet("Ann"), sheet("Bob", attacks=[spit]), distance=60)
    table = play(replace(setup, sides=(rider, setup.sides[1])))
    told = [each for card in table.game.scene["fighters"] for each in card["sheet"]["running"]]
    assert [each for each in told if "Lance" in each or "Spit" in each] == ["Spit 2/2"]


def test_a_side_rests_once_after_the_fight(duel):
    with pytest.raises(InputError, match="once the fight is over"):
        duel.type("rest 30")
    duel.type("set Ann FP 2").type("set Bob dead").type("rest 30")
    assert duel.card("Ann")["sheet"]["fp"] == 2 + 3
    with pytest.raises(InputError, match="had their rest"):
        duel.type("rest 30")


def test_the_sheet_has_each_level_as_it_now_stands(trio):
    trio.type("effect Cy drunk")
    fight = trio.game.standing().fight
    shown = sheets.sheet_of(fight, fight.fighters[1])
    assert {"name": "Stealth", "level": 13, "now": 11} in shown["skills"]
    assert {each["name"]: each["dr"] for each in shown["armor"]}["skull"] == 4


def test_the_live_odds_play_on_from_a_roll_that_the_gm_has_asked_for(trio):
    trio.type("effect Bob paralysis").type("ask Ann HT")
    found = forecast.of_position(trio.game.encounter, trio.game.position)
    assert found.sides[0].win == 1


def any_edit(table, chooser):
    fight = table.game.standing().fight
    names = [each.name for each in fight.fighters]
    who = chooser.choice(fight.fighters)
    some = {"fighters": [who.name, chooser.choice(names)]}
    offered = sheets.choices_for_gm(fight, who)
    pack = chooser.choice(list(all_packs()))
    rule = chooser.choice([pack.name, chooser.choice(list(pack.rules)).id])
    how = chooser.choice(["open", "secret", "ask"])
    return chooser.choice(
        [
            {"kind": "damage", **some, "damage": chooser.choice(["2d cut", "3d cr ex", "1d fat"])}
            | {"location": chooser.choice(offered["locations"])},
            {"kind": "fall", **some, "yards": 3},
            {"kind": "heal", **some, "amount": "2d"},
            {"kind": "tire", **some, "amount": "1d"},
            {
                "kind": "roll",
                "fighters": [who.name],
                "what": chooser.choice(offered["rolls"]),
                "how": how,
            },
            {"kind": "effect", **some, "name": chooser.choice(offered["effects"]), "seconds": 2},
            {"kind": "end", **some, "name": chooser.choice([*offered["upon"], "stun"])},
            {"kind": "face", **some, "toward": "north"},
            {"kind": "order", "fighter": who.name, "before": chooser.choice(names)},
            {"kind": "release", **some},
            {"kind": "say", "fighter": who.name, "text": "whistles"},
            {"kind": "change", "fighter": who.name, "height": chooser.choice([0, 4])},
            {"kind": "scene", "light": -chooser.randint(0, 10)},
            {"kind": "scene", "rules": [chooser.choice(["", "-"]) + rule]},
        ]
    )


@pytest.mark.parametrize("seed", range(12))
def test_any_deeds_under_any_rules_replay_from_the_save_just_as_they_went(play, saves, seed):
    setup, chooser = staged(5000 + seed).encounter, random.Random(seed)
    table, made = play(replace(setup, name="Any"), seed), 0
    for _ in range(30):
        if chooser.random() < 0.5 and not table.game.scene["ending"]:
            table.answer()
            continue
        version = table.game.version
        try:
            table.game.edit(version, EDITS.validate_python(any_edit(table, chooser)))
            made += 1
        except InputError:
            assert table.game.version == version
        if chooser.random() < 0.2:
            view = table.view()
            saves.close()
            assert table.view() == view
    assert made > 5
