"""One invented priest and one beast, in each format and each version of GCS's."""

from rollunder.importers.fighters import load_fighter
from samples import each_sheet


def dr(fighter):
    return {each.key: fighter.dr(each) for each in fighter.body.locations if fighter.dr(each)}


@each_sheet("*/*Brother Wystan.*")
def test_a_caster_in_armor(path):
    c = load_fighter(path)
    assert (c.st, c.dx, c.iq, c.ht, c.hp, c.will, c.per, c.fp) == (12, 11, 13, 12, 13, 14, 13, 12)
    # 41 lb is a light load at Basic Lift 29. Defenses are held without Combat Reflexes and DB.
    assert (c.speed, c.move, c.dodge) == ((11 + 12) / 4, int(5 * 0.8), 5 + 3 - 1)
    assert (c.block, c.db, c.trait("Combat Reflexes")) == (13 // 2 + 3, 2, 1)
    # ST 12 has thrust 1d-1 and swing 1d+2. The cudgel does swing+2, and a punch thrust-1.
    assert [(each.level, str(each.damage), each.parry) for each in c.attacks] == [
        (13, "1d+4 cr", 13 // 2 + 3),
        (13, "1d-1 cr", None),
        (12, "1d-2 cr", 12 // 2 + 3),
    ]
    assert dr(c) == {"skull": 2 + 3, "arm": 3, "torso": 3, "groin": 3, "vitals": 3}
    # At IQ 13 and Power Investiture 2: 4 points Very Hard, 4 points Hard, and 1 point Hard.
    assert {each.name: (each.level, each.cost) for each in c.abilities} == {
        "Major Healing": (15 - 1, 1),
        "Armor": (15, 2),
        "Awaken": (15 - 2, 1),
    }
    assert c.unsupported == c.notes == ()


@each_sheet("*/*Fen Hound.gcs")
def test_a_beast_with_venom(path):
    c = load_fighter(path)
    assert (c.st, c.iq, c.will, c.per, c.speed, c.move, c.dodge) == (11, 4, 10, 12, 6, 6 + 3, 6 + 3)
    [bite] = c.attacks
    assert (bite.level, str(bite.damage)) == (12 + 1, "1d-1 cut")
    assert bite.special.words() == ["follow-up 2 tox", "HT-1 to resist"]
    assert (dr(c)["skull"], dr(c)["vitals"], dr(c)["tail"], c.body.has("arm")) == (3, 1, 1, False)
    assert c.unsupported == c.notes == ()
