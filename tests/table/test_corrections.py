"""A GM's corrections to a kept sheet, and what a newer sheet does to them."""

import pytest

from rollunder.model.errors import InputError
from rollunder.table.prepare.review import reviewed
from rollunder.table.storage.corrections import Corrections
from rollunder.table.storage.journal import StaleError

BEAST = """ST 14; DX 12; IQ 6; HT 12; HP 16; Dodge 9; DR 2
Claw (13): 1d+1 cutting. Reach C.
Tongue Lash (12): saps the will of the victim.
"""
ANN = """name = "Ann"
st = %d
attacks = [{ name = "Axe", level = %d, damage = "sw+2 cut" }%s]
"""
KNIFE = ', { name = "Knife", level = 11, damage = "thr imp" }'


def ann(st=10, axe=12, more=KNIFE):
    return (ANN % (st, axe, more)).encode()


def attacks(fighter):
    return {each.name: (each.level, str(each.damage)) for each in fighter.attacks}


def test_a_pasted_monster_is_named_corrected_and_given_the_attack_that_was_not_read(library):
    use = library.add_fighter(BEAST.encode(), "")
    review = reviewed(library, use)
    [lost] = [each["entry"] for each in review["left_out"] if each["matters"]]
    assert lost.startswith("Tongue Lash")
    assert [p["text"] for p in review["pieces"] if not p["read_as"]] == [BEAST.splitlines()[2]]

    lash = {"name": "Tongue Lash", "level": 12, "damage": "1d fat", "hands": 0}
    changed = {"name": "Lurker", "hp": 20, "attacks": {"+a": lash, "Claw": {"level": 14}}}
    library.correct(use, Corrections(changed=changed | {"unsupported": {lost: None}}))
    fighter = library.fighter(use)
    assert (fighter.name, fighter.hp, fighter.st, fighter.unsupported) == ("Lurker", 20, 14, ())
    assert attacks(fighter) == {"Claw": (14, "1d+1 cut"), "Tongue Lash": (12, "1d fat")}
    assert library.fighters.read(use) == BEAST.encode()
    assert library.fighter_list()[0]["name"] == "Lurker"


def test_damage_follows_a_corrected_st(library):
    use = library.add_fighter(ann(), "ann.toml")
    library.correct(use, Corrections(changed={"st": 13}))
    assert attacks(library.fighter(use))["Axe"] == (12, "2d+1 cut")  # Swing is 2d-1 at ST 13.


def test_what_is_given_counts_in_the_figures(library):
    use = library.add_fighter(ann(), "ann.toml")
    given = {
        "traits": ["Enhanced Dodge"],
        "weapons": [{"use": "spear", "level": 13}],
        "armor": [{"name": "Coat", "dr": 3, "weight": 25}],
        "spells": {"Sleep": {"level": 15}},
    }
    library.correct(use, Corrections(given=given))
    fighter = library.fighter(use)
    # 25 lb and the spear pass a Basic Lift of 20, for -1 to Dodge. The trait gives that back.
    assert (fighter.encumbrance, fighter.move, fighter.dodge) == (1, 4, 8)
    assert {each.level for each in fighter.attacks if each.name == "Spear" and not each.ranged} == {
        13
    }
    assert [each.dr for each in fighter.armor] == [3]
    assert [(each.name, each.level) for each in fighter.abilities] == [("Sleep", 15)]


def test_a_copy_is_resized_and_leaves_the_first_alone(library):
    use = library.add_fighter(ann(), "ann.toml")
    big = library.copy_fighter(use, Corrections(changed={"name": "Big Ann"}, size=2))
    # SM +2 is five yards to a human's two, by the size table.
    assert [(e.name, e.sm) for e in map(library.fighter, (use, big))] == [
        ("Ann", 0),
        ("Big Ann", 2),
    ]
    assert library.fighter(big).st > 2 * library.fighter(use).st
    assert library.copy_fighter(use, Corrections()) not in (use, big)
    assert library.fighter(library.copy_fighter("orc", Corrections(changed={"hp": 30}))).hp == 30


def test_corrections_outlast_a_newer_sheet_and_encounters_follow_it(library):
    use = library.add_fighter(ann(), "ann.toml")
    changed = {"hp": 15, "attacks": {"Axe": {"damage": "sw+3 cut"}, "Knife": {"level": 16}}}
    library.correct(use, Corrections(changed=changed))
    kept = library.keep({"sides": [{"members": [use]}, {"members": ["dog"]}]})

    newer = library.add_fighter(ann(st=11, axe=14, more=""), "Ann (after the crypt).toml")
    assert library.older_sheet(newer, "Ann (after the crypt).toml") == use
    library.supersede(use, newer)
    fighter = library.encounter(library.plan(kept)).sides[0].members[0].character
    assert (fighter.st, fighter.hp) == (11, 15)
    assert attacks(fighter) == {"Axe": (14, "1d+4 cut")}  # Swing is 1d+1 at ST 11.
    assert reviewed(library, use)["lapsed"] == ["Knife"]
    assert list(library.fighters.files()) == [use]


def test_a_newer_sheet_that_the_corrections_do_not_fit_replaces_nothing(library):
    use = library.add_fighter(ann(), "ann.toml")
    library.correct(use, Corrections(changed={"attacks": {"Axe": {"reach": "1,2"}}}))
    thrown = ann().replace(b'cut" }', b'cut", range = "10" }')
    with pytest.raises(InputError, match="do not fit the newer sheet"):
        library.renew(use, thrown)
    assert library.fighters.read(use) == ann()


def test_a_bad_or_a_stale_correction_is_not_kept(library):
    use = library.add_fighter(ann(), "ann.toml")
    seen = library.fighter_version(use)
    bad = Corrections(changed={"attacks": {"Axe": {"damage": "lots"}}})
    with pytest.raises(InputError, match=r"attacks\[1\]\.damage"):
        library.correct(use, bad, seen)
    assert "attacks[1].damage" in reviewed(library, use, bad)["problem"]
    library.correct(use, Corrections(changed={"hp": 12}), seen)
    with pytest.raises(StaleError):
        library.correct(use, Corrections(changed={"hp": 30}), seen)
    assert library.fighter(use).hp == 12


def test_corrections_never_pass_to_another_fighter(library):
    text = 'name = "Hero"\nst = 8'
    first = library.add_made("Hero", text)
    library.correct(first, Corrections(changed={"st": 18}))
    assert library.fighter(library.add_made("Hero", text)).st == 8
    (library.fighters.folder / first).unlink()  # As an earlier release deletes one.
    assert library.add_fighter(text.encode(), "hero.toml") == first
    assert library.fighter(first).st == 8


def test_damaged_corrections_are_not_passed_over(library):
    use = library.add_fighter(ann(), "ann.toml")
    library.fighters.set_note(use, "corrections", b'{"changed": {"st"')
    with pytest.raises(InputError, match="damaged"):
        library.fighter(use)
    assert "damaged" in reviewed(library, use)["problem"]
    library.correct(use, Corrections())
    assert library.fighter(use).st == 10


def test_the_list_follows_a_sheet_that_is_edited_on_the_disk(library):
    use = library.add_fighter(ann(), "ann.toml")
    assert library.fighter_list()[0]["description"].startswith("ST 10")
    (library.fighters.folder / use).write_bytes(ann(st=9))
    assert library.fighter_list()[0]["description"].startswith("ST 9")
