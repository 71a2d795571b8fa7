"""The rating of one who rides."""

from rollunder.tools.threat.files import load_sides
from rollunder.tools.threat.riders import mounted
from rollunder.tools.threat.subjects import Subject
from story import sheet

NAG = sheet("Nag", st=25, iq=3, move=8, traits=["Domestic Animal", "Enhanced Move (Ground)"])
LANCER = Subject(sheet(st=12, weapons=["lance"], skills={"Lance": 14, "Riding": 12}), count=3)


def test_a_lancer_has_the_gallop_the_charge_and_no_more_skill_than_riding():
    [rider] = mounted(LANCER, NAG)
    lance = rider.character.attacks[0]
    assert (rider.move, str(lance.damage), lance.level) == (16, "4d+3 imp", 12)  # 25 x 16 / 100.


def test_a_mount_that_fights_is_rated_too():
    warg = sheet("Warg", st=20, iq=4)
    assert [(e.character.name, e.count) for e in mounted(LANCER, warg)] == [("Ann", 3), ("Warg", 3)]


def test_an_encounters_riders_are_rated_in_the_saddle():
    [lancers], afoot = load_sides("open-plain")[1]
    assert lancers.move > lancers.character.move
    assert [each.move for each in afoot] == [None, None]
