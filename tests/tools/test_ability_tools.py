"""What `odds` and `rate` make of abilities."""

from itertools import product

import pytest

from rollunder.tools.odds.attacks import of_attack
from rollunder.tools.threat.rating import rate_fighter
from rollunder.tools.threat.subjects import Subject
from story import ruleset, sheet

THROWS = [sum(faces) for faces in product(range(1, 7), repeat=3)]


def option(attacker, label, distance):
    options = of_attack(attacker, sheet("Bob", ht=11), ruleset(), distance).options
    return next(each for each in options if each.label.startswith(label))


@pytest.mark.parametrize("skill", [12, 16, 22])
def test_a_resisted_spell_has_the_odds_of_every_pair_of_throws(skill):
    level = skill - 3
    critical = 6 if level >= 16 else 4

    def works(own, other):
        resisted = other <= 11 and 11 - other >= min(level, 16) - own
        return own <= critical or (own <= min(level, 16) and not resisted)

    expected = sum(works(*pair) for pair in product(THROWS, THROWS)) / 216**2
    stun = option(sheet(spells={"Stun": skill}), "Cast Stun", 3)
    assert (stun.hit, stun.disable) == pytest.approx((expected, expected))


def test_a_power_that_needs_no_roll_does_its_average_damage():
    ann = sheet(abilities=[{"name": "Zap", "range": 5, "damage": "1d burn"}])
    assert option(ann, "Use Zap", 5).expected_injury == pytest.approx(3.5)
    beyond = of_attack(ann, sheet("Bob"), ruleset(), 6).options
    assert "Zap" not in [each.weapon for each in beyond]


def test_a_touch_must_be_cast_hit_and_get_past_a_defense():
    touch = option(sheet(spells={"Deathtouch": 10}), "Cast Deathtouch", 1)
    # 10 or less is a half. Bob dodges on 8, or 11 with a retreat, but not a 3 or 4.
    assert touch.hit == pytest.approx(0.5 * (4 + 104 * 81 / 216) / 216)


def test_rate_counts_the_best_spell_at_half_healing_at_half_and_a_blocking_spell():
    spells = {"Sleep": 16, "Major Healing": 14, "Iron Arm": 15}
    plain, caster = (
        rate_fighter(Subject(each), ruleset()) for each in (sheet(), sheet(spells=spells))
    )
    offense, protection = caster.parts["offense"], caster.parts["protection"]
    assert (offense["attack"].value, offense["affliction"].value) == (16 - 10, 150 // 5 // 2)
    assert protection["hp"].value == plain.parts["protection"]["hp"].value + 8 // 2
    assert caster.protection == plain.protection + 8 // 2 + (15 - 8)
