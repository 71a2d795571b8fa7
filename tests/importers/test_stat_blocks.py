"""Stat blocks as books and forums print them."""

import io
import re
import sys
from dataclasses import replace

import pytest

from rollunder.importers.fighters import load_fighter, read_fighter
from rollunder.model.errors import InputError
from samples import real

BLOCK = """Marsh Stalker
It hides in reeds, and its hide is said to give DR 9 to anyone who can tan it properly.
ST: 14 HP: 16 Speed: 6.25
DX: 12 Will: 11 Move: 7
IQ: 6 Per: 13 Weight: 240 lbs.
HT: 13 FP: N/A SM: -1
Dodge: 10 Parry/Block: 11 DR: 3 (Tough Skin)
Bite (14): 2d+1 cutting + follow-up 1d toxic (HT-2 to resist). Reach
C.
Hook (15): 2d-1 cutting or 1d+2 impaling. Reach C, 1.
Dart (13): 1dx2(2) large piercing. Ranged, with Acc 1, 1/2D 20, Max 40,
Shots 1(2), Bulk -3.
Traits: Combat Reflexes; Injury Tolerance (No Brain; Unliving); Night
Vision 4.
Skills: Brawling-14; Guns/TL8 (Pistol)-12; Stealth-
13.
Notes: Carries a shell (DB 1). The young have ST 9 and DX 10.
"""
HEAD = "ST 12; DX 11; IQ 10; HT 10.\n"


def read(text):
    return read_fighter(text.encode(), "paste.txt")


def lines(fighter):
    return [(each.label, each.level, str(each.damage)) for each in fighter.attacks]


def dr(fighter, damage_type=""):
    return {each.key: fighter.dr(each, damage_type) for each in fighter.body.locations}


def test_the_grid_of_a_monster_book():
    c = read(BLOCK)
    assert (c.name, c.st, c.dx, c.iq, c.ht) == ("Marsh Stalker", 14, 12, 6, 13)
    assert (c.hp, c.will, c.per, c.fp, c.speed, c.move, c.sm) == (16, 11, 13, 0, 6.25, 7, -1)
    # The model holds defenses without the +1 of Combat Reflexes.
    assert (c.dodge, c.block, c.attacks[1].parry, c.db, c.weight) == (9, 10, 10, 1, 240)
    assert (dr(c)["torso"], dr(c)["skull"], dr(c)["eye"], c.armor[0].flexible) == (3, 5, 0, True)
    assert lines(c) == [
        ("Bite", 14, "2d+1 cut"),
        ("Hook (cutting)", 15, "2d-1 cut"),
        ("Hook (impaling)", 15, "1d+2 imp"),
        ("Dart", 13, "1dx2(2) pi+"),
    ]
    bite, hook, _, dart = c.attacks
    assert (str(bite.special.follow_up), bite.special.resist, hook.reach) == ("1d tox", -2, (0, 1))
    assert (dart.ranged.half_range, dart.ranged.max_range, dart.ranged.reload) == (20, 40, 2)
    assert (c.trait("Night Vision"), c.trait("Injury Tolerance (Unliving)")) == (4, 1)
    assert dict(c.skills) == {"Brawling": 14, "Guns (Pistol)": 12, "Stealth": 13}
    assert c.unsupported == ()


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("-", "\u2212").replace("dx2", "d\u00d72").encode(),
        lambda text: text.replace("2d+1", "2d6+1").replace("2d-1", "2D - 1").encode(),
        lambda text: text.replace(" ", "\u00a0").encode("cp1252"),
        lambda text: re.sub(r"(?m)^([\w ()]+:)", r"**\1**", text).encode(),
        lambda text: re.sub(r"(?m)^([\w ()]+):", r"[b]\1[/b]:", text).encode(),
        lambda text: re.sub(r"(?m)^", "> ", text).encode(),
        lambda text: f"```\n{text}```".encode(),
        lambda text: (text[:104] + text[104:].replace("\n", " ")).encode(),
    ],
)
def test_other_ways_to_save_it_read_alike(change):
    assert read_fighter(change(BLOCK), "wrong.gcs") == read(BLOCK)


@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_letter_case(case):
    def figures(c):
        attacks = [(a.level, a.damage, a.reach, a.ranged, a.special, a.parry) for a in c.attacks]
        return replace(c, name="", skills=(), attacks=()), attacks, c.skill("Stealth")

    assert figures(read(case(BLOCK))) == figures(read(BLOCK))


def test_one_line_from_a_forum():
    c = read("ST 13; DX 12; \u2026 Bite (14): 1d+1 cutting")
    assert (c.name, c.st, c.dx, c.hp, lines(c)) == ("paste", 13, 12, 13, [("Bite", 14, "1d+1 cut")])
    assert "IQ: the stat block gives none, so it is 10" in c.unsupported


def test_the_long_form_with_point_costs():
    c = read(
        "Ser Ode, 120 points\nAttributes: ST 13 [30], DX 12 [40], IQ 10 [0], HT 11 [10]\n"
        "Secondary Characteristics: Dmg 1d/2d, BL 34 lbs., HP 15, Basic Speed 6.00, Basic Move 5\n"
        "Advantages: High Pain Threshold [10], Hard to Kill 2 [4].\n"
        "Skills: Broadsword (A) DX+2 [8]-14; one of Knife-13, Spear-12.\n"
        "Weapons: Broadsword: 2 dice cutting, 1d+1 crushing."
    )
    assert (c.name, c.hp, c.swing, c.move, c.weight) == ("Ser Ode", 15, (2, 0), 5, None)
    assert (c.trait("Hard to Kill"), c.skill("Knife")) == (2, 13)
    assert [line[1:] for line in lines(c)] == [(14, "2d cut"), (14, "1d+1 cr")]


def test_a_loose_layout():
    c = read(
        "Strength 14, Dexterity 9\nClub (12): 2d cr; Combat Reflexes\nMove 3; DR: Torso 4, Head 1\n"
        "Skills\nBrawling 12\nStealth 10\nTraits\nFit\nNight Vision 2"
    )
    assert (c.st, c.dx, c.move, dr(c)["torso"], dr(c)["face"]) == (14, 9, 3, 4, 1)
    assert sorted(map(str, c.traits)) == ["Combat Reflexes", "Fit", "Night Vision 2"]
    assert dict(c.skills) == {"Brawling": 12, "Stealth": 10}


def test_a_table_of_attributes():
    c = read("# Imp\n| ST | DX | IQ | HT |\n|---|---|---|---|\n| 7 | 13 | 9 | 11 |")
    assert (c.name, c.st, c.dx, c.iq, c.ht) == ("Imp", 7, 13, 9, 11)
    assert "No attack line" in c.unsupported[0]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Punch/Kick (11/9): 1d-1 cr, or 1d cr.", [("Punch", 11, "1d-1 cr"), ("Kick", 9, "1d cr")]),
        ("Bite or Claw (12): 1d cut.", [("Bite", 12, "1d cut"), ("Claw", 12, "1d cut")]),
        ("Axe (13): 2d cut, Bite (12): 1d imp", [("Axe", 13, "2d cut"), ("Bite", 12, "1d imp")]),
        ("Bite 14 1d cut\nKick: 12, 1d cr", [("Bite", 14, "1d cut"), ("Kick", 12, "1d cr")]),
        ("Sting (12): 1d imp plus 2d toxic.", [("Sting", 12, "1d imp")]),
        ("Mace-13: sw+3 crushing", [("Mace", 13, "1d+5 cr")]),
        ("Weapon (12): Axe (2d cutting), mace (2d+1 crushing).", [("Axe", 12, "2d cut")]),
        ("Pump Shotgun (11): 1d+1 with shot.", [("Pump Shotgun", 11, "1d+1 pi")]),
    ],
)
def test_attack_lines(line, expected):
    assert lines(read(HEAD + line)) == expected


def test_a_breath_is_a_natural_ranged_cone():
    [breath] = read(HEAD + "Breath (12): 2d burning in a 3-yard-wide, 9-yard-long cone.").attacks
    assert (breath.hands, breath.special.cone, breath.ranged.max_range) == (0, 3, 9)


@pytest.mark.parametrize(
    ("line", "note"),
    [
        ("Web (12): Binding ST 20.", "Web: left out"),
        ("Halo: 2d burning to all who touch it.", "Halo: left out, since it has no skill level"),
        ("Smite (12): 9999d crushing.", "Smite: left out"),
        ("Bite (12): 1d cut. It can constrict.", 'Not read: "It can constrict."'),
        ("Musket (12): 4d pi++", "Musket: it gives no range"),
        ("DR: 8 (not vs. silver)", 'Not read: "not vs. silver"'),
        ("Spells: many spells.", "Spells are not named: many spells"),
    ],
)
def test_what_is_lost_is_listed(line, note):
    assert note in " ".join(read(HEAD + line).unsupported)


def test_dr_by_location_and_split():
    places = dr(read(HEAD + "DR 5 (torso), 2 (limbs); Dodge 8"))
    assert [places[name] for name in ("vitals", "leg", "face")] == [5, 2, 0]
    mail, vest = read(HEAD + "DR 4/2*"), read(HEAD + "DR 12/5*")
    assert [dr(mail, kind)["torso"] for kind in ("cut", "imp", "cr")] == [4, 4, 2]
    assert [dr(vest, kind)["torso"] for kind in ("pi", "imp", "cr")] == [12, 5, 5]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (BLOCK + BLOCK, "holds 2 stat blocks"),
        (HEAD + "PD/DR: 1/2", "Third Edition"),
        ("ST 10; DX 5000", "dx: must be at most 1,000"),
        ("Dear diary, today I met an orc.", "plain text.*Give a stat block"),
        (HEAD + "x " * 25_000, "at most 50,000 characters"),
        (HEAD + "Axe (9): 1d cr\n" * 1001, "at most 1,000 attacks"),
        ('name = "ST 10, DX 10"\nst = ', "not valid TOML"),
    ],
    ids=lambda value: value[:20],
)
def test_errors(text, message):
    with pytest.raises(InputError, match=rf"paste\.txt: .*{message}"):
        read(text)


@pytest.mark.parametrize("words", [("sheet", "-"), ("rate", "-"), ("hit", "-", "--damage", "3 cr")])
def test_standard_input(document, monkeypatch, words):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(BLOCK.encode("utf-16"))))
    result = document(*words)
    assert (result[0] if isinstance(result, list) else result)["name"] == "Marsh Stalker"


def test_a_file_cannot_name_standard_input(encounter):
    with pytest.raises(InputError, match="unknown fighter"):
        encounter('"-"')


@pytest.mark.parametrize(
    ("start", "name"),
    [
        ("Detective Avery, [50]", "Detective Avery"),
        ("Thug Vincent, [50]", "Thug Vincent"),
        ("Slow Zombie ST:", "Slow Zombie"),
        ("Fast Zombie ST:", "Fast Zombie"),
        ("Dog ST:", "Dog"),
        ("Lion ST:", "Lion"),
    ],
)
def test_the_add_ons_blocks_give_the_bundled_fighters(start, name):
    def figures(c):
        # The Fast Zombie's block leaves its weapon to the GM, and the bundled one has a club.
        damages = {str(each.damage) for each in c.attacks if each.name != "Club"}
        names = ("name", "st", "dx", "iq", "ht", "hp", "will", "per", "fp", "move", "dodge", "sm")
        return [getattr(c, each) for each in names], dr(c)["torso"], damages

    text = real("sources/zombies.txt").read_text("utf-8").partition(start)[2].partition("Notes:")[0]
    assert figures(read(start + text)) == figures(load_fighter(name))


def beast(text, figures="ST 14; DX 11; IQ 4; HT 12.\n"):
    return read_fighter((figures + text).encode(), "beast.txt")


def blows(fighter):
    return [(each.name, each.level, str(each.damage)) for each in fighter.attacks]


@pytest.mark.parametrize(
    "text",
    [
        "DR: 1 Gore (13): 2d+1 pi+ Tail Lash (12): 1d crushing Hook (11): 1d cut Traits: Fit.",
        "Gore: skill 13, damage 2d+1 pi+\nTail Lash, skill 12, 1d cr\nHook [11] 1d cut",
    ],
)
def test_attack_lines_as_wikis_and_forums_have_them(text):
    assert blows(beast(text)) == [
        ("Gore", 13, "2d+1 pi+"),
        ("Tail Lash", 12, "1d cr"),
        ("Hook", 11, "1d cut"),
    ]


def test_an_attack_with_no_roll_is_listed_and_leaves_its_neighbour_alone():
    hound = beast(
        "Breath (12): 2d burning. Range 10. Costs 2 FP, with no recharge time or limit on uses/day."
        "\nStare (Resisted by HT): 1d toxic."
    )
    assert [each.special.words() for each in hound.attacks] == [["costs 2 FP"]]
    assert any(note.startswith("Stare: left out") for note in hound.unsupported)


@pytest.mark.parametrize(
    ("traits", "dr", "flexible"),
    [
        ("DR 3 (Tough Skin)", 3, [True]),
        (
            "Damage Resistance DR 1 (Tough Skin, -40%) [3]; DR 10 (Force Field) [60]",
            11,
            [True, False],
        ),
        ("DR 2; DR 5 (against fire)", 2, [False]),
        ("DR 4 (Skull only)", 0, []),
    ],
)
def test_dr_that_is_only_among_the_traits(traits, dr, flexible):
    hound = beast(f"Traits: Fit; {traits}.")
    torso = next(each for each in hound.body.locations if each.key == "torso")
    layers = [layer for layer in hound.armor if layer.dr and "torso" in layer.covers]
    assert (hound.dr(torso), [layer.flexible for layer in layers]) == (dr, flexible)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        # ST 14 thrusts for 1d. Blunt claws, and Brawling at DX+2, each add 1 a die.
        ("Traits: Fangs; Sharp Claws.", [("Bite", 11, "1d-1 imp"), ("Claw", 11, "1d-1 cut")]),
        (
            "Traits: Blunt Claws; Teeth (Sharp).\nSkills: Brawling-13.",
            [("Bite", 13, "1d cut"), ("Claw", 13, "1d+1 cr")],
        ),
        ("Gore (12): 1d imp.\nTraits: Fangs.", [("Gore", 12, "1d imp")]),
    ],
)
def test_a_beast_with_no_attack_line_has_its_teeth_and_claws(text, expected):
    assert blows(beast(text)) == expected


def test_ground_and_air_move_by_their_letters():
    bat = beast("Move G2 A12.\nTraits: Flight.")
    assert (bat.move, bat.trait("Air Move")) == (2, 12)


@pytest.mark.parametrize("heading", ["Traits: ", ""])
def test_a_bare_variety_is_fragile(heading):
    husk = beast(f"Claw (12): 1d cut, reach C\n{heading}Brittle, Combustible, Flammable")
    varieties = [name for name, _ in husk.varieties("Fragile")]
    assert varieties == ["Brittle", "Combustible", "Flammable"]


def test_a_guns_malf_and_a_grenades_fuse():
    c = read(
        f"{HEAD}Musket (12): 4d pi++, Acc 2, Range 100/1500, RoF 1, Shots 1(15), Malf. 14.\n"
        "Grenade (12): 4d cr ex, Range 30, Fuse 4-5.\n"
    )
    assert [each.tags for each in c.attacks] == [{"firearm", "malf-14"}, {"thrown", "fuse-4"}]
    assert not [each for each in c.unsupported if each.startswith("Not read")]
