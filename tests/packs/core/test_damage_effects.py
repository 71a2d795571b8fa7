"""What the parts of a damage figure do: tags, fractions, fragments, links and inner blasts."""

from itertools import product

import pytest

from packs.core.cast import BOB, duel, gunner, shoot, swing, swordsman
from rollunder.importers.toml.writer import write_character
from rollunder.model.documents import as_data
from rollunder.tools.odds.attacks import of_attack
from rollunder.tools.sheet.figures import describe
from story import hit, member, ruleset, sheet

BIG = sheet("Bob", hp=200, dodge=False, parry=False)
PADDED = {"armor": [{"dr": 40, "flexible": True}]}


def blade(damage, foe=BIG, **keys):
    return duel(swordsman(sword={"damage": damage, **keys}), foe, holding={"Ann": "Sword"})


@pytest.mark.rule("core.knockback")
def test_double_knockback_doubles_the_yards_and_no_knockback_gives_none():
    yards = [hit(BIG, f"20 cr {tag}")["knockback"] for tag in ("", "dkb", "nkb")]
    assert yards == [2, 4, 0]
    assert swing(blade("9 cr dkb"), [10, 5]).all("knockback")[0]["amount"] == 2


@pytest.mark.rule("core.blunt-trauma")
def test_blunt_trauma_is_doubled_or_cancelled():
    blows = ("39 cut", "39 cut dbt", "39 cr", "39 cr nbt", "39 burn", "39 burn dbt", "39 tox dbt")
    assert [hit(sheet(**PADDED), each)["injury"] for each in blows] == [3, 7, 7, 0, 0, 3, 0]


def test_no_wounding_leaves_only_knockback_and_blunt_trauma():
    frail = sheet(traits=["Vulnerability (Crushing x2)", "Diffuse"])
    gust = hit(frail, "17 cr nw")
    assert (gust["injury"], gust["shock"], gust["knockback"]) == (0, 0, 2)
    assert (hit(BOB, "5 fat nw")["fatigue"], hit(sheet(**PADDED), "20 cr nw")["injury"]) == (0, 4)


@pytest.mark.rule("core.catching-fire")
def test_an_incendiary_blow_lights_what_is_combustible():
    dry = sheet("Bob", hp=200, traits=["Fragile (Combustible)"])
    assert "ignites" in swing(blade("10 pi inc", dry), [10]).types
    assert "ignites" not in swing(blade("10 pi", dry), [10]).types


def test_a_tight_beam_doubles_at_the_vitals():
    assert [hit(BIG, each, "vitals")["injury"] for each in ("5 burn", "5 tbb")] == [5, 10]


def test_a_tag_with_no_effect_is_reported():
    zap = swordsman(sword={"damage": "2d burn dkb sur"})
    (note,) = as_data(describe(zap, ruleset("-core.surge")))["unsupported"]
    assert note.startswith("Sword: ignores its surge")
    rays = hit(BIG, "9 tox rad")
    assert (rays["injury"], hit(BIG, "9 burn rad")["injury"]) == (0, 9)
    assert "ignores its radiation" in str(rays["ignored"])


@pytest.mark.rule("core.damage-reduction")
@pytest.mark.parametrize(
    ("trait", "keys", "damage", "injury"),
    [
        ("Injury Tolerance (Damage Reduction 2)", PADDED, "40 cut", 2),
        ("Injury Tolerance (Damage Reduction 1.5)", {}, "18 cr", 12),
        ("Damage Reduction 2,5", {}, "11 cr", 5),
        ("Injury Tolerance (Damage Reduction /3)", {}, "9 cr", 3),
        ("Injury Tolerance (Unliving; Damage Reduction 2)", {}, "12 pi", 2),
        ("Injury Tolerance (Damage Reduction 2, Unliving)", {}, "12 pi", 2),
    ],
)
def test_damage_reduction(trait, keys, damage, injury):
    tough = sheet(hp=30, traits=[trait], **keys)
    assert hit(tough, damage)["injury"] == injury
    assert write_character(tough)[1] == []


def test_a_fraction_of_a_roll_is_rounded_down():
    assert swing(blade("3dx0.5 burn"), [10, 11]).damage()["basic"] == 5


@pytest.mark.rule("core.rapid-fire")
def test_half_a_point_of_recoil_is_two_hits_for_each_point_of_margin():
    needler = gunner(gun={"damage": "1 pi", "rof": 10, "rcl": 0.5})
    story = shoot(duel(needler, BIG, distance=2), [11], shots=10)
    assert (story.roll()["margin"], len(story.all("damage"))) == (3, 7)


@pytest.mark.rule("core.explosions")
def test_fragments_have_their_own_adds_type_and_divisor():
    shell = gunner(gun={"damage": "1 cr ex [1d+2(2) burn]"})
    story = duel(shell, sheet("Bob", hp=200, dr=4), distance=20, holding={"Ann": "Gun"})
    shoot(story, [5, 10, 3])
    assert [story.damage(1)[name] for name in ("dice", "damage_type", "dr")] == ["1d+2", "burn", 2]


@pytest.mark.rule("core.linked")
def test_linked_damage_meets_dr_by_itself_and_gains_nothing_from_the_blow():
    story = blade("1d+3 cut + 1d-1 burn linked", sheet("Bob", hp=200, dr=2))
    swing(story, [10, 8, 5], "All-Out Attack (Strong)", location="right arm")
    wounds = [(each["location"], each["injury"]) for each in story.all("damage")]
    assert wounds == [("right arm", 9), ("right arm", 3)]
    both = hit(sheet(dr=2), "6 cut, 5 burn")
    assert (both["injury"], both["hp"], len(both["wounds"])) == (9, 1, 2)


@pytest.mark.rule("core.follow-up")
def test_a_blast_inside_the_body_is_tripled_and_one_outside_catches_others():
    ann = gunner(gun={"damage": "3 pi + follow-up 1d burn ex"})
    for dr, dice, injuries in ((0, [10, 4], [3, 12]), (3, [10, 4, 6], [0, 1, 2])):
        foes = [member(sheet("Bob", hp=200, dr=dr), at=(3, 0)), member(sheet("Cy"), at=(4, 0))]
        story = shoot(duel(ann, foes), dice, target="Bob")
        assert [each["injury"] for each in story.all("damage")] == injuries
    assert hit(BIG, "3 pi + follow-up 4 cr ex")["injury"] == 15


def test_the_odds_count_linked_damage_and_a_follow_up():
    sword = {"damage": "1d cut + 1d-1 burn linked + follow-up 1d tox", "resist": 0}
    foe = sheet("Bob", hp=200, dr=2, dodge=False, parry=False)
    rows = as_data(of_attack(swordsman(sword=sword), foe, ruleset("-core.critical-hit-table")))[
        "options"
    ]
    (row,) = (each for each in rows if each["label"] == "Attack, Sword, torso")
    injuries = [
        max(0, cut - 2) * 3 // 2 + max(0, burn - 3) + (venom / 2 if cut > 2 else 0)
        for cut, burn, venom in product(range(1, 7), repeat=3)
    ]
    assert row["expected_injury"] == pytest.approx(row["hit"] * sum(injuries) / 216)


def test_two_small_wounds_of_one_hit_disable_together():
    ann = swordsman(sword={"damage": "5 burn + 5 cor linked"})
    rows = as_data(of_attack(ann, sheet(dodge=False), ruleset("-core.critical-hit-table")))[
        "options"
    ]
    (row,) = (each for each in rows if each["label"] == "Attack, Sword, torso")
    assert row["disable"] == pytest.approx(row["hit"])


def test_a_character_file_keeps_all_of_it():
    damage = (
        "sw+1x1.5(2) cut dkb [1d+2 burn] + 1d burn sur linked + follow-up 1d tox + follow-up 1 fat"
    )
    for fighter in (swordsman(sword={"damage": damage}), gunner(gun={"rcl": 0.5})):
        assert write_character(fighter)[1] == []


def test_a_follow_up_that_is_stopped_meets_the_armor_that_stopped_it():
    assert hit(sheet(dr={"arms": 4}), "3 pi + follow-up 6 burn", "arm")["injury"] == 2
