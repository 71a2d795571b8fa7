"""Sheets with no `calc` blocks. Expected figures follow the Basic Set's rules and tables."""

from dataclasses import replace

import pytest

from rollunder.cli.options import ruleset_for
from rollunder.importers.gcs.calc.dice import parse_dice
from rollunder.importers.gcs.calc.formula import FormulaError, evaluate
from rollunder.importers.gcs.calc.progressions import PROGRESSIONS
from rollunder.model.damage import dice_text
from rollunder.model.documents import as_data
from rollunder.model.errors import InputError
from rollunder.tools.sheet.figures import describe


def sheet(scores=None, settings=None, **rows):
    adjustments = dict.fromkeys(("st", "dx", "iq", "ht", "hp", "fp"), 0) | (scores or {})
    attributes = [{"attr_id": name, "adj": amount} for name, amount in adjustments.items()]
    base = {"version": 5, "profile": {"body_type": "humanoid"}, "attributes": attributes}
    return base | {"settings": settings or {}} | rows


def gear(name, **keys):
    return {"description": name, "quantity": 1, "equipped": True} | keys


def skill(name, difficulty, points, **keys):
    return {"name": name, "difficulty": difficulty, "points": points} | keys


def default(name, modifier=0):
    kind = {"type": "dx"} if name == "DX" else {"type": "skill", "name": name}
    return kind | {"modifier": modifier}


def named(name):
    return {"compare": "is", "qualifier": name}


def feature(kind, amount, **keys):
    return {"type": kind, "amount": amount} | keys


def own(kind, amount, **keys):
    return feature(kind, amount, selection_type="this_weapon", **keys)


def melee(damage, *defaults, **keys):
    return {"sv": 1, "damage": damage, "defaults": list(defaults or [default("DX")])} | keys


def ranged(damage, *defaults, **keys):
    return melee(damage, *defaults, **{"id": "W1", "range": "10/100"} | keys)


def dr(hero, name, kind=""):
    return hero.dr(next(part for part in hero.body.locations if part.key == name), kind)


CUT = {"st": "sw", "base": "1", "type": "cut"}


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("($a+$a)/4", 6),
        ("floor($a / 5) + Math.ceil(0.1 * 30)", 5),
        ("Math.round(-2.5)", -2),
        ("2 + 3 * 4 - 2 ^ 3", 6),
        ("10 - 3 - 2", 5),
        ("$a > 10 && !($a === 11) ? max(1, 2) : 3", 2),
        ("let half = $a / 2; return iff(half < 6, 1, half % 4);", 2),
        ("$a / 4 + 'd'", "3d"),
    ],
)
def test_formulas(formula, value):
    assert evaluate(formula, lambda name, arguments: 12.0) == value


@pytest.mark.parametrize(
    "formula", ["", "1 +", "1 / 0", "9 ** 9 ** 9", "(" * 999, "'a' * 9", "for (;;) {}", "sqrt(-1)"]
)
def test_a_formula_past_the_calculator_is_an_error(formula):
    with pytest.raises(FormulaError):
        evaluate(formula, lambda name, arguments: 1.0)


def test_attributes_follow_their_definitions(gcs):
    definitions = [
        {"id": "frame", "base": "12"},
        {"id": "st", "base": "$frame"},
        {"id": "will", "attribute_base": "10"},
        {"id": "hp", "base": '$st + entity.traitLevel("Bulk") + entity.skillLevel("Sumo") - $dx'},
    ]
    bulk = feature("attribute_bonus", 0.25, attribute="basic_speed", per_level=True)
    hero = gcs(
        sheet(
            {"frame": 1, "iq": 3, "dx": 1},
            {"attributes": definitions},
            traits=[{"name": "Bulk", "levels": 3, "features": [bulk]}],
            skills=[skill("Sumo", "dx/a", 8)],
        )
    )
    assert (hero.st, hero.will, hero.per, hero.hp) == (13, 10, 13, 13 + 3 + 2)
    assert (hero.speed, hero.move, hero.dodge, hero.notes) == (6, 6, 9, ())


@pytest.mark.parametrize("formula", ["$hp + 1", "entity.roll()"])
def test_a_formula_that_fails_gives_way_to_the_usual_one(gcs, formula):
    hero = gcs(sheet({"st": 2}, {"attributes": [{"id": "hp", "base": formula}]}))
    assert hero.hp == 12
    assert formula in hero.unsupported[0]


@pytest.mark.parametrize(
    ("progression", "st", "thrust", "swing"),
    [
        ("basic_set", 19, "2d-1", "3d+1"),
        ("basic_set", 45, "5d", "7d+1"),
        ("basic_set", 70, "8d", "10d"),
        ("basic_set", 100, "11d", "13d"),
        ("knowing_your_own_strength", 16, "2d", "2d+2"),
        ("no_school_grognard_damage", 16, "1d+1", "2d-1"),
        ("thrust_equals_swing_minus_2", 16, "2d", "2d+2"),
        ("swing_equals_thrust_plus_2", 16, "1d+1", "1d+3"),
        ("phoenix_flame_d3", 13, "2d3+1", "2d3+1"),
        ("tbone_1", 16, "1d+2", "3d-2"),
        ("tbone_1_clean", 16, "1d+2", "2d+1"),
        ("tbone_2", 18, "1d+1", "1d+3"),
        ("tbone_2_clean", 18, "1d+1", "2d-1"),
    ],
)
def test_damage_progressions(progression, st, thrust, swing):
    assert [str(table(st)) for table in PROGRESSIONS[progression]] == [thrust, swing]


def test_three_sided_dice_become_six_sided(gcs):
    club = gear("Club", weapons=[melee({"st": "sw", "type": "cr"})])
    hero = gcs(sheet({"st": 6}, {"damage_progression": "phoenix_flame_d3"}, equipment=[club]))
    assert (dice_text(*hero.swing), str(hero.attacks[0].damage)) == ("2d+1", "2d+1 cr")
    assert "4d3" in hero.unsupported[0]


def test_adds_become_dice_and_percentages_keep_the_average():
    assert [str(parse_dice(d).with_adds_as_dice()) for d in ("1d+3", "1d+5", "2d+8")] == [
        "1d+3", "2d+1", "4d+1",
    ]  # fmt: skip
    assert str(parse_dice("2d+2").raised(50)) == "3d+3"


def test_skills_techniques_and_defaults(gcs):
    talent = feature("skill_bonus", 1, per_level=True, tags=named("Athletic, Social"))
    hero = gcs(
        sheet(
            {"dx": 2},
            traits=[{"name": "Gifted", "levels": 2, "features": [talent]}],
            skills=[
                skill("Shortsword", "dx/a", 4, defaults=[default("Broadsword", -2)]),
                skill("Broadsword", "dx/a", 20, defaults=[default("DX", -5)]),
                skill("Knife", "dx/e", 0, defaults=[default("DX", -4)]),
                skill("Karate", "dx/h", 4, encumbrance_penalty_multiplier=1),
                skill("Kicking", "h", 9, default=default("Karate", -2), limit=0),
                skill("Jumping", "dx/e", 1, tags=["Athletic"]),
                skill("Gun!", "dx/w", 12),
                skill("Physics", "iq/vh", 0),
            ],
            equipment=[gear("Sack", base_weight="21 lb")],
        )
    )
    assert dict(hero.skills) == {
        "Shortsword": 16, "Broadsword": 17, "Knife": 8, "Karate": 11,
        "Kicking (Karate)": 11, "Jumping": 14, "Gun!": 11,
    }  # fmt: skip


@pytest.mark.parametrize(
    ("compare", "qualifier", "level"),
    [
        ("is", "sword", 10),
        ("is_not", "sword", 11),
        ("starts_with", "BROAD", 11),
        ("ends_with", "broad", 10),
        ("contains", "ads", 11),
        ("does_not_end_with", "sword", 10),
    ],
)
def test_a_bonus_picks_skills_by_comparing_names(gcs, compare, qualifier, level):
    bonus = feature("skill_bonus", 1, name={"compare": compare, "qualifier": qualifier})
    hero = gcs(sheet(skills=[skill("Broadsword", "dx/a", 2, features=[bonus])]))
    assert hero.skill("Broadsword") == level


def test_the_sheet_says_which_of_two_skills_leans_on_the_other(gcs):
    rifle = default("Rifle", -2)
    skills = [
        skill("Pistol", "dx/e", 3, defaults=[rifle], defaulted_from=rifle),
        skill("Rifle", "dx/e", 4, defaults=[default("Pistol", -2)]),
    ]
    assert dict(gcs(sheet(skills=skills)).skills) == {"Pistol": 12, "Rifle": 12}


def test_load_counts_contents_modifiers_and_reductions(gcs):
    half = {"weight": "x1/2", "weight_type": "to_base_weight"}
    bag = gear(
        "Bag",
        base_weight="2 lb",
        features=[{"type": "contained_weight_reduction", "reduction": "50%"}],
        children=[gear("Brick", base_weight="2 kg", quantity=10, equipped=False)],
    )
    mail = gear(
        "Mail", base_weight="30 lb", modifiers=[half, {"weight": "+3 lb"}, {"weight": "+10%"}]
    )
    # 2 + 40/2 + (30 + 3 + 3)/2 is twice Basic Lift.
    assert gcs(sheet(equipment=[bag, mail])).encumbrance == 1
    heavier = gcs(sheet(equipment=[bag, mail, gear("Pin", base_weight="1 oz")]))
    assert (heavier.encumbrance, heavier.move, heavier.dodge) == (2, 3, 6)


def test_dr_by_location(gcs):
    mail = gear(
        "Mail",
        features=[
            feature("dr_bonus", 4, locations=["torso"]),
            feature("dr_bonus", -2, locations=["torso"], specialization="crushing"),
        ],
        modifiers=[
            {"features": [feature("dr_bonus", 1)]},
            {"features": [feature("dr_bonus", 9)], "disabled": True},
        ],
    )
    everywhere = feature("dr_bonus", 1, locations=["all"], per_level=True)
    traits = [
        {"name": "Hide", "levels": 1, "features": [everywhere]},
        {"name": "Thick", "features": [feature("trait_bonus", 1, name=named("hide"))]},
        {"name": "Ward", "features": [everywhere | {"per_level": False, "switchable": True}]},
    ]
    hero = gcs(sheet(traits=traits, equipment=[mail, mail | {"equipped": False}]))
    assert (dr(hero, "torso"), dr(hero, "torso", "cr"), dr(hero, "skull")) == (7, 5, 4)


@pytest.mark.parametrize(
    ("note", "crushing", "reported"),
    [("Don: 15 secs; -2 DR vs. crushing.", 2, False), ("Half DR against maces", 4, True)],
)
def test_split_dr_in_a_modifiers_note_is_read_or_reported(gcs, note, crushing, reported):
    rings = {"local_notes": note, "features": [feature("dr_bonus", 4, location="arm")]}
    hero = gcs(sheet(equipment=[gear("Mail", modifiers=[rings])]))
    assert (dr(hero, "arm", "cr"), dr(hero, "arm", "cut")) == (crushing, 4)
    assert any("split DR in its notes" in each for each in hero.unsupported) == reported


def test_a_weapon_with_its_bonuses(gcs):
    master = feature(
        "weapon_bonus",
        2,
        per_die=True,
        name=named("@Weapon@"),
        level={"compare": "at_least", "qualifier": 2},
    )
    sword = gear(
        "Sword",
        weapons=[melee(CUT, default("Broadsword"), parry="-1U", reach="1", strength="14")],
        modifiers=[{"features": [own("skill_bonus", 1), own("weapon_max_reach_bonus", 1)]}],
    )
    traits = [{"name": "Master", "features": [master], "replacements": {"Weapon": "Broadsword"}}]
    for points, level, damage in ((8, 12, "2d+4 cut"), (4, 11, "2d cut")):
        skills = [skill("Broadsword", "dx/a", points)]
        (attack,) = gcs(sheet({"st": 3}, traits=traits, skills=skills, equipment=[sword])).attacks
        assert (attack.level, attack.st_penalty, str(attack.damage)) == (level, -1, damage)
        assert (attack.parry, attack.reach) == (level // 2 + 2, (1, 2))


def test_st_is_capped_or_replaced_by_the_weapon(gcs):
    bolt = ranged({"st": "thr", "base": "4", "type": "imp"}, range="x20/x25", strength="7")
    equipment = [
        gear("Knife", weapons=[melee(CUT, strength="6")]),
        gear("Crossbow", rated_strength=11, weapons=[bolt]),
    ]
    knife, crossbow = gcs(sheet({"st": 20}, equipment=equipment)).attacks
    assert (str(knife.damage), str(crossbow.damage)) == ("3d+1 cut", "1d+3 imp")
    assert (crossbow.ranged.half_range, crossbow.ranged.max_range) == (220, 275)


def test_ranged_columns_switches_and_overrides(gcs):
    features = [
        own("weapon_acc_bonus", 1),
        own("weapon_max_range_bonus", 50, percent=True),
        own("weapon_non_chamber_shots_bonus", 2),
        own("weapon_rof_mode_1_shots_bonus", 1),
        own("weapon_recoil_bonus", -1),
        own("weapon_bulk_bonus", -1),
        own("weapon_dr_divisor_bonus", 1),
        own("weapon_switch", 0, switch_type="two-handed", switch_type_value=True),
        {"type": "selector_override", "field": "weapon_damage_type", "value": "pi-"},
        {"type": "time_travel"},
    ]
    columns = {"accuracy": "2+1", "shots": "8+1(3)", "rate_of_fire": "3", "recoil": "3"}
    line = ranged({"base": "2d", "type": "pi"}, range="100/5-1,000", bulk="-2", **columns)
    hero = gcs(sheet(equipment=[gear("Gun", features=features, weapons=[line])]))
    (gun,) = hero.attacks
    shot = gun.ranged
    assert (str(gun.damage), gun.hands, shot.min_range, shot.max_range) == ("2d(2) pi-", 2, 5, 1500)
    assert (shot.acc, shot.scope, shot.shots, shot.rof, shot.rcl, shot.bulk) == (3, 1, 11, 4, 2, -3)
    assert hero.unsupported == ('Gun: cannot work out its feature "time_travel"',)


def test_a_shield_whose_db_is_a_remark(gcs):
    remark = feature("conditional_modifier", 2, situation="to Dodge, Parry & Block from the front")
    shield = gear("Shield", features=[remark], weapons=[melee({}, default("Shield"), block="0")])
    hero = gcs(sheet(skills=[skill("Shield", "dx/e", 4)], equipment=[shield]))
    assert (hero.dodge, hero.block, hero.db, hero.sheet_counts_db) == (8, 9, 2, False)


def test_missile_spells(gcs):
    magery = feature("spell_bonus", 1, per_level=True, match="college_name", name=named("Fire"))
    ball = {"spell_class": "Missile", "college": ["Fire"]}
    ball["weapons"] = [ranged({"base": "1d", "type": "burn/point"}, default("DX", -4))]
    hero = gcs(
        sheet(
            {"iq": 3},
            traits=[{"name": "Magery", "levels": 2, "features": [magery]}],
            skills=[skill("Ritual", "iq/vh", 12, specialization="Fire")],
            spells=[
                skill("Fireball", "iq/h", 2, **ball),
                skill("Rite", "h", 2, base_skill="Ritual", prereq_count=3, **ball),
                skill("Jet", "iq/h", 1, **ball | {"spell_class": "Regular"}),
            ],
        )
    )
    assert [(a.name, a.level, a.special.spell, str(a.damage)) for a in hero.attacks] == [
        ("Fireball", 6, 14, "1d burn"),
        ("Rite", 6, 14, "1d burn"),
    ]
    assert [(each.name, each.acts) for each in hero.abilities] == [("Jet", False)]


def test_special_attacks(gcs):
    def power(name, line, *modifiers, **keys):
        rows = [{"name": each, "local_notes": notes} for each, notes in modifiers]
        return {"name": name, "weapons": [line], "modifiers": rows} | keys

    poison = {"id": "W1", "sv": 1, "damage": {"base_leveled": "1d", "type": "tox"}}
    traits = [
        power("Venom", poison, ("Follow-Up", "Fangs"), ("Cyclic", "10 sec, 3 cycles"), levels=2),
        power("Acid", poison, ("Follow-Up", "Horns"), levels=1),
        power("Teeth", melee({"st": "thr", "type": "imp"}, usage="Bite")),
        power("Affliction", ranged({}), ("Sleep", ""), ("Limited Use", "2/day"), levels=3),
    ]
    hero = gcs(sheet(traits=traits))
    bite, gaze = hero.attacks
    assert (str(bite.special.follow_up), bite.special.cycles, bite.special.interval) == (
        "2d tox", 3, 10,
    )  # fmt: skip
    assert (gaze.special.affliction, gaze.special.resist, gaze.special.uses) == ("sleep", -2, 2)
    assert "Acid: left out, since it names no attack to follow up" in hero.unsupported


def test_version_1(gcs):
    hide = {"name": "Hide", "levels": "2"}
    hide["features"] = [feature("dr_bonus", 1, location="torso", per_level=True)]
    spit = {"type": "ranged_weapon", "range": "5", "damage": {"base": "1d-1", "type": "cor"}}
    hero = gcs(
        {
            "version": 1,
            "profile": {"body_type": "quadruped"},
            "settings": {"base_will_and_per_on_10": True, "use_reduced_swing": True},
            "ST": 16,
            "IQ": 4,
            "HP_adj": 2,
            "advantages": [hide, {"name": "Spit", "levels": "3", "weapons": [spit]}],
        }
    )
    assert (hero.hp, hero.will, hero.swing, hero.body.name) == (18, 10, (2, -1), "quadruped")
    assert (dr(hero, "vitals"), str(hero.attacks[0].damage)) == (2, "3d-3 cor")


def test_gcs_wins_and_a_note_says_so(gcs):
    line = melee(CUT, calc={"level": 13, "damage": "1d+1 cut"})
    data = sheet(equipment=[gear("Axe", weapons=[line])], calc={"dodge": [9, 8, 7, 6, 5]})
    hero = gcs(data)
    assert (hero.dodge, hero.attacks[0].level) == (9, 13)
    assert hero.notes == (
        "Dodge: GCS saved 9, which is used; the sheet gives 8.",
        "Axe, level: GCS saved 13, which is used; the sheet gives 10.",
    )


def printed(hero):
    return as_data(describe(hero, ruleset_for(None)))


def multiplier(attribute, amount, **keys):
    return feature("attribute_bonus", amount, attribute=attribute, multiply=True, **keys)


OPS = {"ops": ["halve_move", "halve_dodge", "halve_st"]}
HALVES = {
    "features": [
        multiplier("move", 0.5),
        multiplier("dodge", 0.5),
        multiplier("st", 0.5, limitation="lifting_only"),
    ]
}


@pytest.mark.parametrize("effects", [OPS, HALVES, OPS | HALVES], ids=["ops", "features", "both"])
@pytest.mark.parametrize("fp", [{"adj": -10}, {"damage": 10}], ids=["no FP", "spent"])
def test_sheet_has_the_halved_figures_of_gcs_and_a_fight_starts_fresh(gcs, effects, fp):
    pool = {"id": "fp", "base": "$ht", "thresholds": [{"value": "0"} | effects]}
    data = sheet(settings={"attributes": [pool]}, equipment=[gear("Pack", base_weight="8 lb")])
    data["attributes"][-1] |= fp
    hero = gcs(data)
    assert (hero.move, hero.dodge, hero.encumbrance) == (5, 8, 0)
    # At ST 5, Basic Lift is 5 lb and the pack is a light load.
    shown = printed(hero)
    assert (shown["move"], shown["dodge"], shown["fresh"]) == (2, 3, {"move": 5, "dodge": 8})
    assert shown["notes"] == [
        "GCS has Move 2 and Dodge 3 for its low HP or FP. A fight starts at Move 5 and Dodge 8."
    ]
    changed = printed(replace(hero, move=7))
    assert (changed["move"], changed["dodge"], changed["gcs"]) == (7, 8, None)


def test_sheet_lists_every_attribute_and_weapon_line(gcs):
    aura = {"name": "Aura", "weapons": [{"sv": 1, "damage": {"base": "2d", "type": "burn"}}]}
    axe = gear("Axe", equipped=False, weapons=[melee(CUT, usage="Swung")])
    settings = {"attributes": [{"id": "luck", "base": "$iq * 2"}, {"id": "a", "type": "separator"}]}
    shown = printed(gcs(sheet({"luck": 1, "a": 0}, settings, traits=[aura], equipment=[axe])))
    assert (shown["gcs"]["attributes"]["luck"], "a" in shown["gcs"]["attributes"]) == (21, False)
    assert shown["gcs"]["weapons"] == [
        {"name": "Axe", "usage": "Swung", "level": 10, "damage": "1d+1 cut", "equipped": False},
        {"name": "Aura", "usage": "", "level": 0, "damage": "2d burn", "equipped": True},
    ]


def test_multipliers_and_a_bonus_to_move(gcs):
    features = [multiplier("st", 1.5), multiplier("dx", 1.25), multiplier("dodge", 2)]
    features.append(feature("attribute_bonus", 2, attribute="move"))
    belt = gear("Belt", features=features, weapons=[melee(CUT)])
    hero = gcs(sheet(equipment=[belt]))
    # HP and Basic Speed rest on the attributes before they are multiplied.
    assert (hero.st, hero.dx, hero.hp, hero.speed, hero.move, hero.dodge) == (15, 13, 10, 5, 7, 16)
    assert (hero.attacks[0].level, str(hero.attacks[0].damage)) == (13, "2d+2 cut")
    assert hero.unsupported == ()


def test_old_formulas_name_traits_and_skills_without_quotes(gcs):
    base = (
        "$st+if(has_trait(Lifting ST),trait_level(Lifting ST),0)"
        "+skill_level(Two-Handed Axe/Mace)+skill_level(Guns, Light Gun, true)"
    )
    data = sheet(
        settings={"attributes": [{"id": "hp", "attribute_base": base}]},
        traits=[{"name": "Lifting ST", "levels": 3}],
        skills=[
            skill("Two-Handed Axe/Mace", "dx/a", 4),
            skill("Guns", "dx/e", 4, specialization="Light Gun"),
        ],
    )
    assert gcs(data).hp == 10 + 3 + 11 + 2


KIT = {"type": "equipped_equipment", "name": named("Kit")}


@pytest.mark.parametrize(
    ("needs", "keys", "equipped", "level"),
    [
        ({"all": True, "prereqs": [KIT]}, {}, True, 10),
        ({"all": True, "prereqs": [KIT]}, {}, False, 5),
        (
            {"prereqs": [{"all": True, "prereqs": [KIT]}]},
            {"tech_level": "8", "points": 4},
            False,
            2,
        ),
        ({"prereqs": [KIT, {"type": "trait_prereq"}]}, {}, False, 10),
        ({"when_tl": {"compare": "at_least", "qualifier": 5}, "prereqs": [KIT]}, {}, False, 10),
    ],
)
def test_a_skill_without_its_equipment(gcs, needs, keys, equipped, level):
    row = skill("First Aid", "iq/e", 1, prereqs=needs) | keys
    hero = gcs(sheet(skills=[row], equipment=[gear("Kit", equipped=equipped)]))
    assert hero.skill("First Aid") == level


def test_skills_may_rest_on_half_an_attribute(gcs):
    data = sheet({"dx": 4}, {"use_half_stat_defaults": True}, skills=[skill("Knife", "dx/e", 2)])
    assert gcs(data).skill("Knife") == 14 // 2 + 5 + 1


@pytest.mark.parametrize(("header", "damage"), [({}, "1d-2"), ({"file_type": "character"}, "1d-1")])
def test_a_newer_gcs_gives_a_technique_the_damage_bonus_of_its_skill(gcs, header, damage):
    level = {"compare": "at_least", "qualifier": 2}
    bonus = feature("weapon_bonus", 1, name=named("Brawling"), level=level, per_die=True)
    skills = [
        skill("Brawling", "dx/e", 4, features=[bonus]),
        skill("Kicking", "h", 2, default=default("Brawling", -2)),
    ]
    kick = melee({"st": "thr", "type": "cr"}, default("Brawling", -2), default("Kicking"))
    hero = gcs(sheet(skills=skills, traits=[{"name": "Kick", "weapons": [kick]}]) | header)
    assert (hero.attacks[0].level, str(hero.attacks[0].damage)) == (11, f"{damage} cr")


def test_a_dr_penalty_thins_the_skull(gcs):
    soft = {"name": "Soft Head", "features": [feature("dr_bonus", -1, locations=["skull"])]}
    assert dr(gcs(sheet(traits=[soft])), "skull") == 1


def test_what_a_later_gcs_adds_does_not_stop_a_sheet(gcs):
    novel = {"type": "grant", "amount": {"script": "1"}, "locations": 3, "name": ["a"]}
    line = melee(CUT | {"st": "novel"}, {"type": "novel"}, default("DX"), novel={})
    axe = gear("Axe", features=[novel], weapons=[line], prereqs={"prereqs": [{"type": "novel"}]})
    hero = gcs(sheet(equipment=[axe], traits=[{"name": "Gift", "features": [novel]}]))
    assert (hero.attacks[0].level, hero.dodge) == (10, 8)
    assert 'Axe: cannot work out its feature "grant"' in hero.unsupported


def test_too_many_bonuses_for_too_many_skills_are_refused(gcs):
    talents = [{"name": "T", "features": [feature("skill_bonus", 1, name=named("x"))] * 1000}] * 5
    with pytest.raises(InputError, match=r"over the limit of [\d,]+ steps"):
        gcs(sheet(traits=talents, skills=[skill("A", "dx/a", 1)] * 1000))


def test_a_default_finds_an_optional_specialty(gcs):
    guns = skill("Guns", "dx/e", 4, specialization="Pistol", optional_specialization="Revolver")
    line = ranged({"base": "2d", "type": "pi"}, default("Guns") | {"specialization": "Revolver"})
    assert gcs(sheet(skills=[guns], equipment=[gear("Gun", weapons=[line])])).attacks[0].level == 12


def test_a_template_of_gear_alone_is_known_for_one(gcs):
    with pytest.raises(InputError, match="a GCS template"):
        gcs({"version": 5, "equipment": [gear("Rope")]})


@pytest.mark.parametrize(("suffix", "encumbrance"), [("", 0), ("_no_lift", 1)])
def test_knowing_your_own_strength_with_and_without_its_lift(gcs, suffix, encumbrance):
    # Basic Lift at ST 16 is 80 lb under those rules, and usually 51 lb.
    settings = {"damage_progression": f"knowing_your_own_strength{suffix}"}
    hero = gcs(sheet({"st": 6}, settings, equipment=[gear("Anvil", base_weight="60 lb")]))
    assert (hero.thrust, hero.swing, hero.encumbrance) == ((2, 0), (2, 2), encumbrance)
