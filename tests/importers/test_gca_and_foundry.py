"""GCA 5 sheets and Foundry actors, whole and damaged."""

import copy
import json
import random
import re
from contextlib import suppress

import pytest

from rollunder.importers.fighters import load_fighter, read_fighter
from rollunder.model.errors import InputError
from samples import real


def tags(**values):
    return "".join(f"<{name}>{value}</{name}>" for name, value in values.items())


def trait(name, idkey=0, **values):
    return f'<trait idkey="{idkey}">{tags(name=name, **values)}</trait>'


def mode(name="", **columns):
    return tags(attackmode=tags(name=name, **{f"char{k}": v for k, v in columns.items()}))


SCORES = {"ST": 10, "DX": 12, "IQ": 9, "HT": 11, "Hit Points": 13, "Basic Speed": "5,75"}
PUNCH = {"damtype": "cr", "reach": "C", "parryscore": 10}
SWORD = mode(
    "swing", damage="1d+1", damtype="cut", armordivisor=2, reach=1, parry="0U", parryscore=11,
    skillscore=14, skillused='"SK:Broadsword"', minst=10,
)  # fmt: skip
BOW = mode(damage="1d", damtype="imp", acc=2, rangehalfdam=100, rangemax=150, skillscore=12)
TRAITS = tags(
    attributes="".join(trait(name, score=score) for name, score in SCORES.items())
    + trait("Dodge", score=9)
    + trait("Punch", attackmodes=mode("Punch", damage="1d-3", skillscore=12, **PUNCH)),
    advantages=trait("Combat Reflexes", level=1)
    + trait("Injury Tolerance", level=1, modifiers=tags(modifier=tags(name="Unliving")))
    + trait("Fit", extended=tags(extendedtag=tags(tagname="inactive", tagvalue="yes"))),
    skills=trait(
        "Brawling", level=14, attackmodes=mode("Punch", damage="1d-2", skillscore=14, **PUNCH)
    ),
    equipment=trait("Sword", 1, attackmodes=SWORD)
    + trait("Bow", 2, attackmodes=BOW)
    + trait("Shield", 3, armordata=tags(chardb=2), attackmodes=mode(blockscore=10)),
)
GCA = '<?xml version="1.0" encoding="utf-8"?><gca5 xmlns="gca5">{}</gca5>'.format(
    tags(
        character=tags(
            name="Zoë",
            currentloadout="War",
            body=tags(bodyitem=tags(name="Torso", dr="4/2*+1"))
            + tags(bodyitem=tags(name="Skull", dr=6)),
            traits=TRAITS,
            loadouts=tags(
                loadout=tags(name="War", weight=30, items='<item idkey="1"/><item idkey="3"/>')
            ),
        )
    )
)
ACTOR = {
    "name": "Ann",
    "items": [{"_id": "a", "system": {"bonuses": "DR +3 *torso\nVision +1"}}],
    "system": {
        "attributes": {n: {"import": 12, "value": 10} for n in ("ST", "DX", "IQ", "HT")},
        "HP": {"value": 5, "max": 14},
        "basicmove": {"value": 6},
        "encumbrance": {"0": {"level": 1, "dodge": "9", "current": True}},
        "ads": {"0": {"name": "Gifts", "contains": {"0": {"name": "Night Vision 3"}}}},
        "skills": {"0": {"name": "Guns/TL8 (Rifle)", "import": "14"}},
        "hitlocations": [
            {"where": "Skull", "import": 2},
            {"where": "Torso", "import": "2", "split": {"cut": 4}},
            {"where": "Vitals", "import": 1},
        ],
        "melee": {
            "0": {"name": "Natural Attacks", "mode": "Kick", "import": 10, "damage": "1d cr"},
            "1": {"name": "Axe", "import": 12, "damage": "sw+2 cut", "parry": "9U"},
            "2": {"name": "Shield", "import": 12, "damage": ["1d cr"], "block": "9", "st": "?"},
        },
        "ranged": {
            "0": {
                "name": "Rifle",
                "otf": 'dx-4|S:"Guns*(Rifle)"-1',
                "damage": "5d pi",
                "range": "500/3,000",
                "st": "9\u00e2\u20ac\u00a0",
            }
        },
        "equipment": {
            "carried": {"0": {"name": "Vest", "itemid": "a"}, "1": {"name": "Shield"}},
            "other": {"0": {"name": "Axe"}},
        },
    },
}


def read(content):
    text = content if isinstance(content, str) else json.dumps(content)
    return read_fighter(text.encode(), "file")


def lines(fighter):
    return [(each.label, each.level, str(each.damage)) for each in fighter.attacks]


def dr(fighter, damage_type=""):
    return {each.key: fighter.dr(each, damage_type) for each in fighter.body.locations}


def test_a_gca_sheet():
    c = read(GCA)
    assert (c.name, c.st, c.dx, c.hp, c.speed) == ("Zoë", 10, 12, 13, 5.75)
    # 30 lb is a light load at ST 10. Defenses are held without Combat Reflexes.
    assert (c.encumbrance, c.move, c.dodge, c.block, c.db) == (1, 4, 7, 9, 2)
    assert lines(c) == [("Sword (swing)", 14, "1d+1(2) cut"), ("Punch", 14, "1d-2 cr")]
    assert (c.attacks[0].parry, c.attacks[0].tags) == (10, {"unbalanced"})
    assert (dr(c)["vitals"], dr(c, "cr")["torso"], dr(c)["skull"], dr(c)["arm"]) == (5, 3, 6, 0)
    assert list(map(str, c.traits)) == ["Combat Reflexes", "Injury Tolerance (Unliving)"]
    assert c.unsupported == ('Bow: left out, since it is not in the loadout "War"',)


def test_with_no_loadout_all_gear_is_carried():
    bow = read(GCA.replace("<currentloadout>War", "<currentloadout>")).attacks[1]
    assert (bow.name, bow.ranged.acc, bow.ranged.max_range) == ("Bow", 2, 150)


def test_a_foundry_actor():
    c = read(ACTOR)
    assert (c.st, c.hp, c.move, c.dodge, c.block, c.trait("Night Vision")) == (12, 14, 4, 9, 9, 3)
    assert lines(c) == [("Kick", 10, "1d cr"), ("Shield", 12, "1d cr"), ("Rifle", 13, "5d pi")]
    assert (c.attacks[2].hands, c.attacks[2].ranged.max_range) == (2, 3000)
    assert (dr(c)["torso"], dr(c, "cut")["torso"], dr(c)["vitals"], dr(c)["skull"]) == (5, 7, 1, 2)
    for note in ("HP 5 of 14", 'ignores the bonus "Vision +1"', 'Shield: ignores its st of "?"'):
        assert note in " ".join(c.unsupported)


@pytest.mark.parametrize("text", [GCA, json.dumps(ACTOR, indent=1)], ids=["gca", "foundry"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings_and_a_wrong_extension(write, text, encoding):
    content = ("\n" + text).replace("\n", "\r\n").encode(encoding)
    assert load_fighter(write("sheet.toml", content)) == read(text)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (GCA[:900], "broken or cut short"),
        (GCA.replace("<score>12", "<score>many"), "DX: the score is"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><gca5>&b;</gca5>', "DOCTYPE"),
        ("<gca5>" + "<a>" * 60, "nests deeper"),
        ("<gca5>" + "<a/>" * 500_000, "at most 500,000 tags"),
        (GCA.replace("<skills>", "<skills>" + "<trait/>" * 10_000), "at most 10,000 rows"),
        ('<root release="Foundry"><character/></root>', "XML export.*Use the .gcs"),
        ('<template version="2"/>', "old GCS"),
        ({"items": [], "system": {"abilities": {}}}, "not of a GURPS Game Aid actor"),
        (
            {"items": [], "system": {"attributes": {"ST": {"import": "many", "value": 10}}}},
            r"attributes\.ST: the score",
        ),
        (ACTOR | {"items": [{}] * 10_001}, "items: may hold at most 10,000"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_errors(content, message):
    with pytest.raises(InputError, match=f"file: .*{message}"):
        read(content)


def test_a_real_gca_sheet():
    c = load_fighter(real("sheets/other/*.gca5"))
    assert (c.st, c.dx, c.iq, c.ht, c.hp, c.will, c.per, c.sm) == (10, 12, 12, 11, 11, 13, 14, -1)
    assert (c.speed, c.move, c.dodge, c.trait("Night Vision")) == (5.75, 5, 8, 5)
    assert lines(c)[0] == ("Auto Pistol, .40", 13, "2d pi+")
    assert (dr(c, "pi")["torso"], dr(c, "cr")["groin"], dr(c)["skull"]) == (12, 5, 2)


def test_a_real_foundry_actor():
    c = load_fighter(real("sheets/other/*.json"))
    assert (c.st, c.dx, c.iq, c.ht, c.hp, c.speed, c.dodge + 1) == (12, 11, 9, 11, 11, 5.5, 9)
    assert lines(c)[-1] == ("Izhmash AKS-74U, 5.45x39mm", 13, "4d-1 pi")
    assert (dr(c)["torso"], dr(c)["foot"]) == (2 + 15, 2)


NOISE = ["", "-1", "0", "9" * 30, "1e9", "nan", "x" * 300, "(", "d", "\u0663", "\u00b2", "-", "/"]
BLOCK = (
    "Orc\nST 12; DX 11; IQ 9; HT 12; Speed 5.75; SM +1; Dmg 1d/2d; 200 lbs; Height 6'1\"\n"
    "Parry 9; DR 4/2* (torso), 1 (limbs)\nAxe (12): 2d+1 cutting + follow-up 1d toxic. Reach 1.\n"
    "Bow (12): 1d imp. Acc 2, Range 10/20, RoF 1, Shots 1(2)\n"
    "Traits: Night Vision 3; Flight; DR 2.\nSkills: Bow-12.\nSpells: Bow-12."
)


def changed_text(text, pattern, dice):
    spot = dice.choice(list(re.finditer(pattern, text)))
    return text[: spot.start()] + dice.choice(NOISE) + text[spot.end() :]


def changed_actor(dice):
    actor = copy.deepcopy(ACTOR)
    tree, name = actor, dice.choice(["items", *["system"] * 9])
    while isinstance(tree[name], dict | list) and tree[name] and dice.random() < 0.85:
        tree = tree[name]
        name = dice.choice(list(tree) if isinstance(tree, dict) else range(len(tree)))
    tree[name] = dice.choice([*NOISE, None, True, -5, 10**30, 0.5, [], [1], {}, {"a": {}}])
    return actor


@pytest.mark.parametrize(
    "damaged",
    [
        lambda dice: changed_text(GCA, r"(?<=>)[^<]+|<\w", dice),
        changed_actor,
        lambda dice: changed_text(changed_text(BLOCK, r"\w+|\W", dice), r"\d+", dice),
        lambda dice: BLOCK[: dice.randrange(len(BLOCK))],
    ],
    ids=["gca", "foundry", "stat block", "cut short"],
)
def test_a_damaged_file_gives_a_bounded_fighter_or_an_input_error(damaged):
    dice, loaded = random.Random(1), 0
    for _ in range(200):
        with suppress(InputError):
            c = read(damaged(dice))
            numbers = (c.st, c.hp, c.move, *dr(c).values(), *(each.level for each in c.attacks))
            assert all(0 <= number <= 100_002 for number in numbers)
            loaded += 1
    assert loaded > 50


def test_a_gca_loadout_gives_the_db_of_its_shields():
    c = read(GCA.replace("<weight>30</weight>", "<weight>30</weight><shielddb>3</shielddb>"))
    assert (c.db, c.block) == (3, 9)


def test_the_order_of_a_foundry_actors_keys_does_not_matter():
    backwards = json.loads(json.dumps(ACTOR), object_pairs_hook=lambda pairs: dict(pairs[::-1]))
    assert read(backwards) == read(ACTOR)


def item_actor(in_parts):
    """An actor in the newer layout, with its columns in parts, or as text in components."""

    def item(name, kind, component, *actions, **fields):
        outer = {key: fields.pop(key) for key in ("disabled", "containedBy") if key in fields}
        system = outer | (fields if in_parts else {component: fields})
        system["actions"] = dict(zip("ab", actions, strict=False))
        return {"_id": name, "name": name, "type": kind, "system": system}

    def action(kind, component, level, damage, parts, text):
        fields = {"import": level, "damage": damage} | (parts if in_parts else text)
        return {"type": kind} | (fields if in_parts else {component: fields})

    parry = {"canParry": True, "unbalanced": True, "modifier": 1}
    parts = {"reach": {"min": 1, "max": 2}, "parry": parry, "block": {"canBlock": False}}
    swing = action("meleeAttack", "mel", 13, "2d cut", parts, {"reach": "1,2", "parry": "10U"})
    parts = {
        "acc": {"base": 3, "scope": 1},
        "range": {"halfDamage": 40, "max": 800},
        "rateOfFire": {"mode1": {"shotsPerAttack": 2, "secondaryProjectiles": 9}},
        "shots": {"count": 5, "inChamber": 1, "reloadTime": 2, "reloadTimeIsPerShot": True},
        "recoil": {"shot": 2},
        "bulk": {"normal": -5},
    }
    text = {"acc": "3+1", "range": "40/800", "rate_of_fire": "2x9", "shots": "5+1(2i)"}
    shot = action("rangedAttack", "rng", 12, "1d pi", parts, text | {"rcl": "2", "bulk": "-5"})
    worn = {"count": 1, "equipped": True}
    return {
        "name": "Bea",
        "system": {
            "attributes": {name: {"import": 10} for name in ("ST", "DX", "IQ", "HT")},
            "HP": {"max": 12, "damage": 3},
            "basicmove": {"value": 5},
            "dodge": {"value": 9},
            "profile": {"sizemod": 1},
            "hitlocationsV2": {"x": {"where": "Torso", "import": 4, "split": {}}},
        },
        "items": [
            item("Combat Reflexes", "featureV2", "fea"),
            item("Night Vision", "featureV2", "fea", level=4),
            item("Bat Form", "featureV2", "fea", disabled=True),
            item("Flight", "featureV2", "fea", containedBy="Bat Form"),
            item("Guns", "skillV2", "ski", specialization="Shotgun", **{"import": 12}),
            item("Glaive", "equipmentV2", "eqt", swing, weight=8, **worn),
            item("Scattergun", "equipmentV2", "eqt", shot, weight=7, **worn),
            item("Brick", "equipmentV2", "eqt", weight=4, count=2),
            item("Pike", "equipmentV2", "eqt", swing, weight=90, carried=False, **worn),
        ],
    }


@pytest.mark.parametrize("in_parts", [True, False])
def test_a_foundry_actor_that_keeps_all_in_items(in_parts):
    c = read(item_actor(in_parts))
    # 23 lb is a light load at ST 10. Defenses are held without Combat Reflexes.
    assert (c.hp, c.sm, c.encumbrance, c.move, c.dodge, dr(c)["torso"]) == (12, 1, 1, 4, 7, 4)
    assert sorted(map(str, c.traits)) == ["Combat Reflexes", "Night Vision 4"]
    assert c.skills == (("Guns (Shotgun)", 12),)
    assert lines(c) == [("Glaive", 13, "2d cut"), ("Scattergun", 12, "1d pi")]
    glaive, gun = c.attacks[0], c.attacks[1].ranged
    assert (glaive.reach, glaive.parry, glaive.tags) == ((1, 2), 9, {"unbalanced"})
    assert (gun.acc, gun.scope, gun.half_range, gun.max_range, gun.bulk) == (3, 1, 40, 800, -5)
    assert (gun.rof, gun.pellets, gun.shots, gun.reload_each, gun.rcl) == (2, 9, 6, True, 2)
    assert c.unsupported == (
        "Pike: left out, since it is not carried",
        "HP 9 of 12: it starts a fight with all of them",
    )


def test_no_value_in_the_newer_layout_gives_a_traceback():
    def places(tree):
        for name in list(tree) if isinstance(tree, dict) else range(len(tree)):
            yield tree, name
            if isinstance(tree[name], dict | list):
                yield from places(tree[name])

    actor, rng = item_actor(in_parts=True), random.Random(1)
    opened = 0
    for tree, name in list(places(actor)):
        kept = tree[name]
        for tree[name] in rng.sample([None, "x", "Flight", -1, 1e300, 10**11, [], {"a": {}}], 2):
            with suppress(InputError):
                opened += read(actor).hp > 0
        tree[name] = kept
    assert opened > 200


def test_a_gca_block_needs_a_shield():
    own = GCA.replace("<body>", "<basicdefense><blockscore>8</blockscore></basicdefense><body>")
    unscored = own.replace("<charblockscore>10</charblockscore>", "")
    assert read(unscored).block == 8 - 1
    assert read(unscored.replace('<item idkey="3"/>', "")).block is None


def test_a_gca_weapon_with_no_parry_score_parries_by_its_column():
    sword = read(GCA.replace("<charparryscore>11</charparryscore>", "")).attacks[0]
    assert (sword.parry, sword.tags) == (14 // 2 + 3, {"unbalanced"})


def test_gca_numbers_as_a_german_computer_writes_them():
    text = GCA.replace("<currentloadout>War", "<currentloadout>")
    text = text.replace(">100<", ">1.000<").replace(">150<", ">3.500<")
    c = read(text.replace("<body>", "<vitals><weight>70,5 kg</weight></vitals><body>"))
    bow = c.attacks[1].ranged
    assert (bow.half_range, bow.max_range, c.weight) == (1000, 3500, 141)


@pytest.mark.parametrize("name", ["Zoë", "Sword", "Brawling"])
def test_a_gca_name_over_the_limit_is_refused(name):
    with pytest.raises(InputError, match="at most 200 characters"):
        read(GCA.replace(f"<name>{name}<", f"<name>{'x' * 201}<"))


@pytest.mark.parametrize("text", [GCA, json.dumps(ACTOR)], ids=["gca", "foundry"])
def test_colour_codes_are_dropped(text):
    assert read(re.sub(r"(Zo|Ann|12)", "\x1b[1;32m\\1\x1b[0m", text)) == read(text)


def test_a_gca_mode_that_is_a_follow_up_rides_on_its_weapon():
    venom = mode("Follow-up", damage="2d", damtype="tox")
    c = read(GCA.replace(SWORD, SWORD + venom))
    assert (len(c.attacks), str(c.attacks[0].special.follow_up)) == (2, "2d tox")


def test_a_gca_scope_and_radius():
    extra = tags(charscopeacc=2, charradius=4) + "<characc>"
    text = GCA.replace("<currentloadout>War", "<currentloadout>").replace("<characc>", extra)
    bow = read(text).attacks[1]
    assert (bow.ranged.acc, bow.ranged.scope, bow.special.area) == (2, 2, 4)


def test_a_gca_dash_means_none_and_a_speed_may_have_a_fraction():
    text = GCA.replace(trait("IQ", score=9), trait("IQ", score="-")).replace("5,75", "6\u00bc")
    text = text.replace("<attributes>", "<attributes>" + trait("Fatigue Points", score="N/A"))
    c = read_fighter(text.encode(), "zoe.gca5")
    assert (c.iq, c.fp, c.speed) == (0, 0, 6.25)


def test_a_gca_figure_that_no_fight_uses_refuses_nothing():
    text = GCA.replace("<attributes>", "<attributes>" + trait("Money", score="1e30"))
    text = text.replace("<skills>", "<skills>" + trait("Cooking", level=99999))
    text = text.replace("<advantages>", "<advantages>" + trait("Status", level=-2))
    assert read_fighter(text.encode(), "z.gca5").attacks == read_fighter(GCA.encode(), "z").attacks


def test_gca_fighting_gear_that_no_rule_reads_is_listed():
    gear = trait("Elixir of Speed", 1) + trait("Rope", 1)
    c = read_fighter(GCA.replace("<equipment>", "<equipment>" + gear).encode(), "zoe.gca5")
    assert [each for each in c.unsupported if "no rule" in each] == [
        "Elixir of Speed: no rule uses this item"
    ]
