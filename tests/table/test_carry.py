"""Carrying a party into its next encounter drops nothing in silence."""

import pytest
import tomlkit

from rollunder.model.errors import InputError
from rollunder.table.play.carry import carried, into
from rollunder.table.storage.library import tidy

PLAN = {
    "rules": ["zombies", "pace", "visibility"],
    "light": -3,
    "settings": {"description-bonus": 2},
    "lights": [{"name": "lantern", "carried_by": "Farmer John"}, {"name": "torch", "at": [3, 3]}],
    "house_rules": [
        {"label": "mud", "value": -1, "rolls": ["dodge"], "when": {"side": "Party"}},
        {"label": "frenzy", "value": 1, "rolls": ["attack"], "when": {"side": "Horde"}},
    ],
    "sides": [
        {
            "name": "Party",
            "fallen": "kill",
            "members": [
                {"use": "farmer-john", "tactic": "aggressive", "crippled": ["left leg"]},
                {"use": "detective-avery", "infected": True},
                "thug-vincent",
                "melee-raider",
            ],
        },
        {"name": "Horde", "members": ["slow-zombie"]},
    ],
}


@pytest.fixture
def table(play, library):
    return play(library.encounter(PLAN))


def carry(table, library):
    live = table.game.standing()
    finished = table.asking[1] == "over"
    return library.plan(
        library.keep(carried(library, live.fight, live.arranged, 0, finished=finished))
    )


def next_fight(play, library, plan):
    plan["sides"][1]["members"] = ["dog"]
    return play(library.encounter(plan))


def test_lasting_harm_and_tactics_go_with_each_fighter(table, play, library):
    table.edit("change", fighter="Thug Vincent", blinded=True)
    table.edit("control", fighters=["Melee Raider"], run_by="mindless")
    plan = carry(table, library)
    tactics = [each.get("tactic") for each in plan["sides"][0]["members"]]
    assert tactics == ["aggressive", None, None, "mindless"]
    after = next_fight(play, library, plan)
    assert after.card("Farmer John")["sheet"]["conditions"] == ["left leg crippled"]
    assert after.card("Farmer John")["posture"] == "lying"
    assert after.card("Detective Avery")["sheet"]["conditions"] == ["infected"]
    assert after.card("Thug Vincent")["sheet"]["conditions"] == ["blinded"]


def test_a_bite_that_infects_is_carried(play, library):
    plan = {**PLAN, "sides": [{"name": "Party", "members": ["farmer-john"]}, PLAN["sides"][1]]}
    live = play(library.encounter(plan)).game.standing()
    [mark] = [mark for name, mark in live.fight.shown_marks if name == "infected"]
    live.fight.fighters[0].marks[mark] = 1
    after = carried(library, live.fight, live.arranged, 0, finished=True)
    assert after["sides"][0]["members"][0]["infected"] is True


def test_rules_settings_and_lamps_go_too_or_are_named(table, play, library):
    plan = carry(table, library)
    after = next_fight(play, library, plan).game.encounter
    assert (after.light, after.settings) == (-3, (("description-bonus", 2),))
    assert [side.fallen for side in after.sides] == ["kill", ""]
    assert [each.label for each in after.house_rules] == ["mud"]
    assert [each.carried_by for each in after.lights] == ["Farmer John"]
    for lost in ('"frenzy" is not carried', "torch is left behind", "fight is not finished"):
        assert lost in " ".join(plan["notes"])


def test_neither_the_unconscious_nor_the_dead_start_on_their_feet(table, play, library):
    table.edit("change", fighter="Thug Vincent", hp=-25, state="unconscious")
    table.edit("change", fighter="Melee Raider", state="dead")
    plan = carry(table, library)
    assert plan["sides"][0]["members"][2]["hp"] == -25
    assert "Thug Vincent is unconscious" in " ".join(plan["notes"])
    assert "Melee Raider is dead, and is left out." in plan["notes"]
    names = {card["name"] for card in next_fight(play, library, plan).game.scene["fighters"]}
    assert names == {"Farmer John", "Detective Avery", "Dog"}


def test_spent_shots_are_carried_and_the_gms_own_marks_are_named(play, library):
    sling = {"name": "Sling", "level": 12, "damage": "1d pi", "range": 60, "shots": 1, "spare": 4}
    use = library.add_fighter(tomlkit.dumps({"name": "Ann", "attacks": [sling]}).encode(), "a.toml")
    table = play(library.encounter({"sides": [{"members": [use]}, {"members": ["dog"]}]}))
    table.edit("change", fighter="Ann", loaded={"Sling": 0}, note="cursed")
    table.edit("modifier", fighter="Ann", value=-2, label="poison", lasting=True)
    plan = carry(table, library)
    [item] = next_fight(play, library, plan).card("Ann")["sheet"]["items"]
    assert (item["loaded"], item["spare"]) == (1, 3)
    assert plan["notes"][1:-1] == [
        "Ann's -2 for poison is not carried.",
        "Your note on Ann: cursed",
    ]


def test_a_crippled_arm_cannot_wield_and_a_wrong_name_is_refused(play, library):
    def with_crippled(part):
        members = [{"use": "greatsword-knight", "crippled": [part]}]
        return play(library.encounter({"sides": [{"members": members}, {"members": ["dog"]}]}))

    weapons = next(
        r for r in with_crippled("Left Arm").answer().form()["rows"] if r["topic"] == "weapon"
    )
    assert not any("sword" in each["label"].lower() for each in weapons["options"])
    with pytest.raises(InputError, match='Did you mean "left arm"'):
        with_crippled("left amr")


def test_all_that_a_member_brings_is_carried_on(play, library):
    gas = {"name": "Gas", "level": 14, "hands": 0, "range": 15, "damage": "1d tox", "uses": 3}
    ann = {"name": "Ann", "attacks": [gas], "weapons": ["axe"], "skills": {"Axe/Mace": 12}}
    venom = {"name": "Fangs", "level": 2, "seconds": 4, "damage": "1d tox", "interval": 9}
    brings = {
        "uses": {"Gas": 1},
        "broken": ["Axe"],
        "effects": [venom | {"resist": 0}, {"name": "afflicted", "level": -2}],
    }
    use = library.add_fighter(tomlkit.dumps(ann).encode(), "a.toml")
    sides = [{"members": [{"use": use, **brings}]}, {"members": ["dog"]}]
    plan = carry(play(library.encounter({"sides": sides})), library)
    assert {name: plan["sides"][0]["members"][0][name] for name in brings} == brings
    assert plan["notes"][1:-1] == []


def test_a_mount_is_carried_with_its_wounds_and_its_rider_weighs_on_it_once(play, library):
    rider = {
        "use": "conquistador-lancer",
        "mount": {"use": "warhorse", "name": "Babieca", "hp": 20},
    }
    sides = [{"members": [rider]}, {"members": ["orc"]}]
    plan = carry(play(library.encounter({"sides": sides})), library)
    plan["sides"][1]["members"] = [{"use": "orc"}]
    _, mount = library.encounter(plan).sides[0].members
    assert (mount.name, mount.lasting.hp, mount.character.move) == ("Babieca", 20, 6)


def test_a_focus_on_an_old_foe_is_left_behind_with_a_note(play, library):
    members = [{"use": "guard", "focus": "orc"}, {"use": "archer", "focus": "weakest"}]
    sides = [{"members": members}, {"members": ["orc"]}]
    plan = carry(play(library.encounter({"sides": sides})), library)
    assert "Guard went for orc. That is not carried." in plan["notes"]
    party = next_fight(play, library, plan).game.encounter.sides[0].members
    assert [each.focus for each in party] == ["", "weakest"]


def test_the_next_encounter_keeps_its_foes_lamps_and_its_high_ground(table, library):
    lamps = [{"name": "torch", "carried_by": name} for name in ("orc 2", "Goblin", "Guard")]
    sides = [
        {"members": [{"use": "guard", "at": [0, 0], "height": 3}]},
        {"members": [{"use": "orc", "count": 2}, "goblin"]},
    ]
    plan = into(library, tidy({"sides": sides, "lights": lamps}), carry(table, library))
    found = library.encounter(plan)
    assert [each.carried_by for each in found.lights] == ["Orc 2", "Goblin", "Farmer John"]
    assert [each.elevation for each in found.sides[0].members] == [3, 0, 0, 0]


def test_a_spell_that_was_cast_on_one_who_died_does_not_stop_the_next_fight(play, library):
    cast = {"spells": {"Shield": 15}, "beforehand": [{"use": "Shield", "on": ["Guard"]}]}
    sides = [{"members": [{"use": "wizard", **cast}, "guard"]}, {"members": ["orc"]}]
    table = play(library.encounter({"sides": sides}))
    table.edit("change", fighter="Guard", state="dead")
    following = next_fight(play, library, carry(table, library))
    assert [each.name for each in following.game.encounter.sides[0].members] == ["Wizard"]
