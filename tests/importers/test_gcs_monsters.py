"""The powers of monsters, in the words that GCS sheets use for them."""

import json

import pytest

from rollunder.engine.rules.omissions import ignored
from rollunder.importers.fighters import load_fighter, read_fighter
from rollunder.model.special import Special
from samples import own, real
from story import Story, hit, ruleset, sheet


def row(name, *modifiers, **keys):
    return {"name": name, "modifiers": [{"name": each} for each in modifiers], **keys}


def blow(name="Fangs", *modifiers, notes="", usage="Bite"):
    damage = {"base": "1d", "type": "cut"}
    line = {"id": "w1", "usage": usage, "reach": "C", "parry": "0", "damage": damage}
    return row(
        name, *modifiers, weapons=[line | {"usage_notes": notes, "defaults": [{"type": "dx"}]}]
    )


def monster(*traits, **keys):
    data = {"version": 5, "profile": {"name": "Ann"}, "traits": list(traits), **keys}
    data["attributes"] = [{"attr_id": name, "adj": 0} for name in ("st", "dx", "iq", "ht")]
    return read_fighter(json.dumps(data).encode(), "ann.gcs")


def whole(*traits, **keys):
    made = monster(*traits, **keys)
    assert ignored([made], ruleset()) == {}
    return made


@pytest.mark.parametrize(
    ("notes", "words"),
    [
        ("Roll HT at -1 per 2 points of penetrating damage or be paralyzed.", ["paralysis"]),
        ("Follow-Up: 2d tox, or 1d with a successful HT roll", ["follow-up 2d tox", "HT to halve"]),
        ("HT-2 or 2 tox damage", ["follow-up 2 tox", "HT-2 to resist"]),
        (
            "HT-1 or stunned for MoF seconds",
            ["stun", "for 1 s a point of failure", "HT-1 to resist"],
        ),
    ],
)
def test_a_note_gives_its_rider(notes, words):
    assert whole(blow(notes=notes)).attacks[0].special.words() == words


def test_a_note_that_says_more_is_still_reported():
    notes = "Roll HT at -1 per 2 points of damage or be paralyzed, and slowly turn into slime."
    assert ignored([monster(blow(notes=notes))], ruleset())


def test_modifiers_become_figures_and_tags():
    said = ("Cannot Parry", "Clumsy 2", "Cosmic (Ignores DR)", "Magical")
    attack = whole(blow("Tail", *said, usage="", notes="Any hit counts as a grapple.")).attacks[0]
    assert (attack.parry, attack.level, attack.tags) == (None, 8, {"holds", "magical"})
    assert str(attack.damage) == "1d(\u221e) cut"


def test_an_affliction_with_no_weapon_line_follows_the_bite():
    venom = row("Affliction", "Paralysis", "Follow-Up (Fangs)", "Reduced Duration, 1/20", levels=4)
    special = whole(blow(), venom).attacks[0].special
    assert special == Special(affliction="paralysis", resist=-3, per_point=3)


def test_a_binding_and_an_aura_need_no_weapon_line():
    engulf = row("Binding", "Engulfing", "Melee Attack, Reach C", levels=20)
    acid = row("Corrosion Attack 1d-1", "Aura", "Melee Attack, Reach C")
    first, second = whole(engulf, acid).attacks
    assert (first.special.binding, first.tags) == (20, {"engulfs"})
    assert (str(second.damage), second.tags) == ("1d-1 cor", {"aura"})


def test_a_malediction_is_a_contest_of_will():
    (curse,) = whole(
        row("Affliction", "Sleep", "Malediction 2", "Based on Will", levels=2)
    ).abilities
    assert (curse.level, curse.falloff, curse.condition) == (10, "table", "sleep")
    assert (curse.resist, curse.resist_modifier) == ("will", -1)


def test_limited_dr_stops_only_its_source():
    bonus = {"type": "dr_bonus", "locations": ["torso"], "amount": 8}
    made = whole(row("Damage Resistance", "Limited, Fire", levels=8, features=[bonus]))
    assert [hit(made, f"10 {kind}")["injury"] for kind in ("burn", "cr")] == [2, 10]


def test_terror_is_at_minus_one_for_each_level_past_its_base_cost():
    assert whole(row("Terror", levels=2, can_level=True, base_points=30)).trait("Terror") == 3


@pytest.mark.parametrize(("dice", "hp"), [([9], 10), ([10, 4], 6)])
def test_a_cloud_poisons_through_armor_those_who_fail_at_ht_minus_2(dice, hp):
    story = Story(load_fighter(own("Marsh Reek")), sheet("Bob", ht=11, speed=5, dr=8))
    assert story.turn("Marsh Reek", "All-Out Defense", dice=dice)["Bob"].hp == hp


def test_steel_does_not_hurt_a_ghost():
    assert hit(load_fighter(own("Pale Lodger")), "20 imp")["injury"] == 0


def test_the_toxifier_poisons_those_who_stand_by_it():
    story = Story(load_fighter(real("sheets/**/Toxifier.gcs")), sheet("Bob", dr=8))
    assert story.turn("Toxifier", "All-Out Defense", dice=[7, 4])["Bob"].hp == 6


def test_steel_does_not_hurt_the_specter():
    assert hit(load_fighter(real("sheets/**/Specter.gcs")), "20 imp")["injury"] == 0
