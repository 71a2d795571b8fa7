"""A Foundry actor, field by field."""

import json

import pytest

from rollunder.importers.fighters import read_fighter
from rollunder.model.errors import InputError

AXE = {"name": "Axe", "import": 13, "damage": ["1d+4 cut"], "reach": "1", "parry": "", "block": ""}
GUN = {"name": "Needler", "import": 13, "damage": "2d pi-", "range": "80/400", "rof": "12"}


def actor(name="Mook", items=(), effects=(), scores=None, **fields):
    scores = dict.fromkeys(("ST", "DX", "IQ", "HT"), 12) | (scores or {})
    system = {
        "attributes": {each: {"import": score} for each, score in scores.items()},
        "HP": {"max": 14},
        "melee": [AXE],
    }
    data = {"name": name, "system": system | fields, "items": items, "effects": effects}
    return read_fighter(json.dumps(data).encode(), "mook.json")


def dr(fighter, where, damage_type=""):
    return next(fighter.dr(e, damage_type) for e in fighter.body.locations if e.key == where)


def parries(fighter):
    return [each.parry for each in fighter.attacks]


@pytest.mark.parametrize("field", ["parry", "equippedparry"])
def test_the_actors_own_parry_and_block(field):
    knife, bite = AXE | {"name": "Club", "import": 9}, AXE | {"name": "Bite", "import": 15}
    c = actor(melee=[AXE, knife, bite], equippedblock=10, **{field: 11})
    # The axe's skill gives 9, so the actor has +2. The club's gives 7.
    assert (parries(c), c.block, c.unsupported) == ([11, 9, None], 10, ())


def test_a_rows_own_parry_wins_over_the_copy():
    c = actor(melee=[AXE | {"parry": "9U"}, AXE | {"name": "Flail"}], equippedparry=12)
    assert parries(c) == [9, None]


def test_with_no_parry_anywhere_a_weapon_parries_by_its_skill():
    assert parries(actor(melee=[AXE, AXE | {"name": "Tail"}])) == [9, None]


def test_a_stowed_shield_gives_no_block():
    shield = AXE | {"name": "Shield", "block": "10"}
    c = actor(melee=[shield], equippedblock=10, equipment={"other": [{"name": "Shield"}]})
    assert (c.block, c.attacks) == (None, ())


def test_a_block_that_is_a_modifier():
    shield = {"name": "Small Shield", "otf": "[14]", "damage": "1d cr", "block": "+1"}
    assert actor(melee=[shield]).block == 14 // 2 + 3 + 1
    assert actor(melee=[AXE | {"block": "0"}]).block is None


@pytest.mark.parametrize(
    "row",
    [
        {"name": '["Berserk (9)" CR:9 Berserk ]'},
        {"name": "[CR:9 Berserk]"},
        {"name": "Berserk [CR:9 Berserk]"},
        {"name": "Berserk (9) [PDF:B124]"},
        {"name": "Berserk", "cr": 9},
        {"name": "Berserk", "notes": "<p>[CR: 9 (Resist Fairly Often): Berserk]</p>"},
    ],
)
def test_a_trait_with_a_roll_link(row):
    assert list(map(str, actor(ads=[row]).traits)) == ["Berserk 9"]


def test_a_traits_level_counts_once():
    ads = [{"name": "Night Vision", "level": 3}, {"name": "Hard to Kill 2", "level": 2}]
    assert list(map(str, actor(ads=ads).traits)) == ["Night Vision 3", "Hard to Kill 2"]


@pytest.mark.parametrize("dash", ["-", "\u2013", "\u2014", "N/A"])
def test_a_dash_means_none(dash):
    load = [{"level": 0, "dodge": dash, "current": True}]
    c = actor(scores={"IQ": dash}, thrust=dash, swing=dash, FP={"max": dash}, encumbrance=load)
    assert (c.iq, c.fp, c.dodge, c.thrust, c.swing) == (0, 0, None, (1, -1), (1, 2))
    assert c.unsupported == ()


def test_an_actor_with_no_hp_takes_them_from_st():
    c = actor(HP={"max": 0}, FP={"max": 0}, basicspeed={"value": 0})
    assert (c.hp, c.fp, c.speed) == (12, 12, 6)
    assert c.unsupported == ("HP: the actor has none, so it has 12",)


@pytest.mark.parametrize("speed", ["6,75", "6.75", 6.75, "6\u00be", "6 3/4"])
def test_spellings_of_speed(speed):
    assert actor(basicspeed={"value": speed}).speed == 6.75


def test_split_dr_is_the_whole_dr_against_that_type():
    torso = {"where": "Torso", "import": 4, "roll": "9-10"}
    c = actor(hitlocations=[torso | {"split": {"cr": 2, "cut": 6, "tox": 0, "cold": 9}}])
    assert [dr(c, "torso", kind) for kind in ("cr", "cut", "tox", "imp")] == [2, 6, 0, 4]
    assert c.unsupported == ('DR: ignores its 9 against "cold"',)


@pytest.mark.parametrize(
    ("row", "expected"),
    [({"import": 0, "dr": "3"}, 3), ({"import": 2, "dr": 0}, 2), ({"import": 2, "drMod": 3}, 5)],
)
def test_the_fields_of_dr(row, expected):
    c = actor(hitlocations=[{"where": "Tronco", "penalty": "0", "roll": "9-10"} | row])
    assert (dr(c, "torso"), dr(c, "leg")) == (expected, 0)


def test_one_location_for_the_whole_body():
    assert dr(actor(hitlocations=[{"where": "Torso", "import": 3, "roll": "3-18"}]), "leg") == 3


@pytest.mark.parametrize(("equipped", "db"), [(True, 2), (False, 0)])
def test_db_in_the_notes_of_equipped_gear(equipped, db):
    shield = {"name": "Shield", "notes": "Oak. [+2 DB]", "equipped": equipped}
    assert actor(equipment={"carried": [shield]}).db == db


def test_item_bonuses_reach_skills_attacks_and_parry():
    items = [{"_id": "r", "system": {"bonuses": '[DX +2]\nM:"Ax*" +1\nS:Stealth +3'}}]
    skills = [{"name": "Stealth", "import": 11, "relativelevel": "DX-1"}]
    c = actor(
        items=items,
        equipment={"carried": [{"name": "Ring", "itemid": "r"}]},
        skills=skills,
        melee=[AXE | {"parry": "9U"}],
    )
    assert (c.dx, c.skill("Stealth"), c.attacks[0].level, parries(c)) == (14, 16, 16, [11])


def test_move_modes():
    modes = [{"mode": "GURPS.moveModeGround", "basic": "2"}]
    modes.append({"mode": "GURPS.moveModeAir", "basic": 11, "default": True})
    c = actor(basicmove={"value": 5}, move=modes, ads=[{"name": "Flight", "notes": "Winged"}])
    assert (c.move, c.trait("Air Move"), c.trait("Flight")) == (2, 11, 1)


@pytest.mark.parametrize(
    ("damage", "expected"),
    [
        (["1d+3 cut", "1d-1 burn"], ["1d+3 cut + 1d-1 burn linked"]),
        ("1d+3 cut, 1d-1 burn", ["1d+3 cut + 1d-1 burn linked"]),
        ("3dx0.5 cr", ["3dx0.5 cr"]),
        ("[2d cut]", ["2d cut"]),
        (["sw cut", "thr imp"], ["1d+2 cut", "1d-1 imp"]),
    ],
)
def test_damage(damage, expected):
    c = actor(melee=[AXE | {"damage": damage}])
    assert ([str(each.damage) for each in c.attacks], c.unsupported) == (expected, ())


def test_a_follow_up_in_the_notes_or_in_a_row_of_its_own():
    rider = {"name": "Axe", "mode": "Follow-up", "damage": "2d tox"}
    for rows in ([AXE | {"notes": "follow up: [2d tox]"}], [AXE, rider]):
        [axe] = actor(melee=rows).attacks
        assert str(axe.special.follow_up) == "2d tox"


def test_ranged_columns():
    rows = [GUN | {"rcl": "0.5"}, GUN | {"range": "", "halfd": "1.000", "max": "3.500"}]
    needler, rifle = (each.ranged for each in actor(melee=[], ranged=rows).attacks)
    assert (needler.rcl, rifle.half_range, rifle.max_range) == (0.5, 1000, 3500)


def test_each_thrown_weapon_that_is_carried_can_be_thrown():
    knife = GUN | {"name": "Knife", "shots": "T(1)"}
    c = actor(melee=[], ranged=[knife], equipment={"carried": [{"name": "Knife", "count": 3}]})
    assert c.attacks[0].ranged.spare == 2


@pytest.mark.parametrize(
    ("fields", "note"),
    [
        ({"melee": [AXE | {"damage": ["1d cr", "1d ctrl"]}]}, 'Axe: ignores "1d ctrl"'),
        ({"melee": [AXE | {"import": "0"}]}, "Axe: left out, since it has no skill level"),
        ({"melee": [AXE | {"extraAttacks": 1}]}, "Axe: ignores the extra attacks"),
        ({"effects": [{"name": "Stunned"}]}, 'Mook: ignores the effect "Stunned"'),
        ({"conditions": {"usermods": ["+2 to hit"]}}, 'ignores the modifier "+2 to hit"'),
        ({"conditionalmods": [{"modifier": "-2", "situation": "to Dodge"}]}, '"-2 to Dodge"'),
        ({"spells": [{"name": "Haste"}, {"name": "Blur"}]}, "Spells have no level: Haste, Blur"),
        ({"thrust": "lots"}, 'Thrust: ignores "lots"'),
    ],
)
def test_what_is_lost_is_listed(fields, note):
    [listed] = actor(**fields).unsupported
    assert note in listed


@pytest.mark.parametrize("field", ["name", "skills", "spells", "melee"])
def test_a_name_over_the_limit_is_refused(field):
    with pytest.raises(InputError, match="at most 200 characters"):
        actor(**{field: "x" * 201 if field == "name" else [AXE | {"name": "x" * 201}]})


def test_the_renamed_fields_of_the_newer_layout():
    def attack(level, **fields):
        fields |= {"type": "meleeAttack", "importedLevel": level, "damage": ["2d cut"]}
        return {"actions": {"a": fields | {"parry": {"canParry": True}}}}

    system = {
        "attributes": {n: {"importedValue": 14, "value": 10} for n in ("ST", "DX", "IQ", "HT")},
        "moveV2": {"g": {"mode": "GURPS.moveModeGround", "basic": 7}},
        "dodge": {"value": 10},
        "hitlocationsV2": {"t": {"where": "Torso", "importedDR": 6, "_dr": 0, "roll": "9-10"}},
        "holderItemId": "h",
    }
    sword = attack(18) | {"weight": 30, "count": 1, "bonuses": "[+1 DB]"}
    items = [
        {"_id": "s", "name": "Sword", "type": "equipment", "system": sword},
        {"_id": "h", "name": "Migrated", "type": "feature", "system": attack(12, name="Tail")},
        {"_id": "k", "name": "Stealth", "type": "skill", "system": {"importedLevel": 15}},
    ]

    def read(**more):
        return read_fighter(json.dumps({"system": system | more, "items": items}).encode(), "new")

    c = read()
    assert (c.st, dr(c, "torso"), c.move, c.dodge, c.db, c.traits) == (14, 6, 7, 10, 1, ())
    assert [(a.name, a.level, a.parry) for a in c.attacks] == [("Sword", 18, 12), ("Tail", 12, 9)]
    assert (c.skills, c.unsupported) == ((("Stealth", 15),), ())
    laden = read(additionalresources={"currentEncumbrance": 2})
    assert (laden.move, laden.dodge) == (4, 8)


def test_the_actors_own_bonus_to_its_defenses_is_db():
    both = {each: {"bonus": 2} for each in ("dodge", "parry", "block")}
    assert actor(defenses=both).db == 2
    stowed = {"carried": [{"name": "Shield", "equipped": False, "notes": "[+2 DB]"}]}
    assert actor(defenses=both, equipment=stowed).db == 0
    assert actor(defenses={"parry": {"bonus": 1}}).unsupported == (
        "Parry: ignores its own bonus of +1",
    )


def test_the_actors_own_parry_reaches_a_weapon_with_a_modifier():
    knife = AXE | {"name": "Knife", "parry": "\u20131"}
    # Skill 13 gives 9, so the actor has +2.
    assert parries(actor(melee=[AXE, knife], parry=11)) == [11, 10]


def test_the_actors_own_parry_may_be_a_dash_or_have_a_mark():
    assert parries(actor(parry=0, equippedparry="\u2013")) == [None]
    assert "unbalanced" in actor(parry="11U").attacks[0].tags
    assert "fencing" in actor(equippedparry=11, equippedparryisfencing=True).attacks[0].tags


@pytest.mark.parametrize(
    ("fields", "note"),
    [
        (
            {"melee": [AXE, AXE | {"name": "Club"}], "equipment": {"other": [{"name": "Axe"}]}},
            "Axe: left out, since it is not carried",
        ),
        (
            {
                "melee": [AXE, AXE | {"name": "Club"}],
                "equipment": {"carried": [{"name": "Axe", "equipped": False}]},
            },
            "Axe: left out, since it is not equipped",
        ),
        (
            {"equipment": {"carried": [{"name": "Rope"}, {"name": "Flight Potion"}]}},
            "Flight Potion: no rule uses this item",
        ),
        (
            {"notes": [{"title": "Fume.", "notes": "<p>Roll HT-2.</p>"}, {"notes": "It hums."}]},
            'Not read: "Fume. Roll HT-2."',
        ),
        (
            {"hitlocations": [{"where": "Right Arm", "dr": 6}, {"where": "Left Arm", "dr": 1}]},
            "Left Arm: ignores its DR of 1, since every arm has the first one's",
        ),
        (
            {"hitlocations": [{"where": "Torso", "dr": "thick", "roll": "9-10"}]},
            'Torso: ignores its DR of "thick"',
        ),
        (
            {"skills": [{"name": "Cooking", "import": 99999}]},
            "Cooking: ignores its level of 99,999, which is over 1,000",
        ),
    ],
)
def test_gear_notes_and_figures_that_are_not_used_are_listed(fields, note):
    assert actor(**fields).unsupported == (note,)


def test_traits_wherever_they_are_kept():
    folder = {"name": "Gifts", "contains": [{"name": "Extra Attack 1"}]}
    parent = {"name": "Flight", "contains": [{"name": "Feathers"}]}
    off, poor = {"name": "Fit", "disabled": True}, {"name": "Status", "level": -2}
    c = actor(ads=[folder, parent, off, poor], disads=[{"name": "Berserk (9)"}])
    expected = ["Extra Attack", "Flight", "Feathers", "Status -2", "Berserk 9"]
    assert (list(map(str, c.traits)), c.unsupported) == (expected, ())


def test_with_no_locations_dr_is_that_of_the_traits():
    assert dr(actor(ads=[{"name": "Damage Resistance 5"}]), "torso") == 5


def test_locations_in_another_language_are_told_by_their_rolls():
    table = [("Sch\u00e4del", "3-4", -7, 6), ("Rumpf", "9-10", 0, 4), ("Bein", "6-7", -2, 3)]
    rows = [dict(zip(("where", "roll", "penalty", "import"), row, strict=True)) for row in table]
    c = actor(hitlocations=rows)
    assert [dr(c, each) for each in ("skull", "torso", "leg", "arm")] == [6, 4, 3, 0]


def test_the_game_aids_marks_on_a_damage():
    c = actor(melee=[AXE | {"damage": "1d-2! cut *Costs 2FP"}])
    assert (str(c.attacks[0].damage), c.attacks[0].special.fp, c.unsupported) == ("1d-2 cut", 2, ())


def test_a_thrown_weapon_with_no_shots_is_thrown():
    hatchet = {"name": "Thrown Hatchet", "import": 9, "damage": "1d cut", "range": "15/25"}
    assert "thrown" in actor(melee=[], ranged=[hatchet]).attacks[0].tags


def test_a_least_range_in_the_newer_layout():
    shell = {
        "type": "rangedAttack",
        "import": 12,
        "damage": ["4d cr"],
        "range": {"min": 30, "max": 400},
    }
    item = {
        "_id": "a",
        "name": "Mortar",
        "type": "equipmentV2",
        "system": {"count": 1, "actions": [shell]},
    }
    ranged = actor(items=[item], hitlocationsV2=[]).attacks[0].ranged
    assert (ranged.min_range, ranged.max_range) == (30, 400)


def test_a_mode_over_the_limit_is_refused():
    with pytest.raises(InputError, match="at most 200 characters"):
        actor(melee=[AXE | {"mode": "x" * 201}])


def test_a_quirk_as_long_as_a_paragraph_refuses_no_sheet():
    [quirk] = actor(ads=[{"name": "Hates " + "x" * 300}]).traits
    assert (len(quirk.name), quirk.name[-4:]) == (200, "x...")


def test_an_actor_whose_weapons_are_all_stowed_takes_the_first_and_says_so():
    club = AXE | {"name": "Club"}
    c = actor(melee=[AXE, club], equipment={"other": [{"name": "Axe"}, {"name": "Club"}]})
    assert [each.name for each in c.attacks] == ["Axe"]
    assert "It takes Axe, the first of the weapons" in " ".join(c.unsupported)


def test_a_guns_malf_is_read_from_its_notes():
    c = actor(ranged=[GUN | {"notes": "Malf. 15"}])
    assert "malf-15" in c.attacks[-1].tags
