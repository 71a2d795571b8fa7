"""The GM's kept fighters and encounters."""

import io
import os
import zipfile
from pathlib import Path

import pytest

from map_files import PNG, as_bytes, hut
from rollunder.engine.actions import turns
from rollunder.importers.encounters import load_encounter
from rollunder.importers.maps.files import read_picture
from rollunder.model.errors import InputError
from rollunder.simulation.setup import stage
from rollunder.table.play import carry
from rollunder.table.play.arrangements import Arrangements
from rollunder.table.storage.bundles import packed
from rollunder.table.storage.corrections import Corrections
from rollunder.table.storage.journal import StaleError
from rollunder.table.storage.uploads import WhichSheetError
from story import encounter, sheet


def test_an_encounter_finds_each_sheet_whose_file_name_is_not_in_latin_letters(library):
    for name in ("Иван", "Пётр"):
        library.add_fighter(f'name = "{name}"'.encode(), f"{name}.toml")
    text = 'sides = [{ members = "party/Иван.toml" }, { members = "party/Пётр.toml" }]'
    loaded = library.encounter(library.plan(library.add_encounter(text.encode(), "duel.toml")))
    assert [side.members[0].name for side in loaded.sides] == ["Иван", "Пётр"]


def test_a_long_name_fits_in_a_file_name(library):
    kept = library.add_fighter(b'name = "Ann"', "\U00020000" * 190 + ".toml")
    assert library.fighter(kept).name == "Ann"


@pytest.mark.parametrize(("lost", "left"), [(0, 12), (1, 10), (8, 4)])
def test_a_survivor_whose_hp_a_rule_has_raised_can_be_carried(library, lost, left):
    stout = sheet("Ann", weight=250)  # Fat, for +2 HP
    fight = stage(encounter(stout, "dog", rules=["compendium.natural-encumbrance"]))
    turns.begin(fight, 1, 0)
    ann = fight.fighters[0]
    assert ann.max_hp == 12
    ann.hp -= lost
    plan = library.plan(
        library.keep(carry.carried(library, fight, Arrangements(), 0, finished=True))
    )
    plan["sides"][1]["members"] = ["dog"]
    carried = stage(library.encounter(plan)).fighters[0]
    assert carried.start_hp == left


def test_a_sheet_that_cannot_be_read_is_listed_with_the_reason(library, monkeypatch):
    name = library.add_fighter(b'name = "Ann"', "ann.toml")
    os.utime(library.fighters.folder / name, (1, 1))  # As a change of its mode would mark it.
    read = Path.read_bytes

    def refuse(path):
        if path.name == name:
            raise PermissionError(13, "Permission denied")
        return read(path)

    monkeypatch.setattr(Path, "read_bytes", refuse)
    assert "ann.toml cannot be read: Permission denied" in library.fighter_list()[0]["description"]


def upload(library, file_name, st, name="Leader"):
    return library.add_fighter(f'name = "{name}"\nst = {st}'.encode(), file_name)


def strengths(library, *paths, chosen=None):
    """Import an encounter with one of each path against a dog, and return their ST."""
    text = f"sides = [{{ members = {list(paths)} }}, {{ members = ['dog'] }}]"
    kept = library.add_encounter(text.encode(), "duel.toml", chosen)
    return [each.character.st for each in library.encounter(library.plan(kept)).sides[0].members]


def asked(library, *paths):
    with pytest.raises(WhichSheetError) as doubt:
        strengths(library, *paths)
    assert library.encounters.files() == {}
    return {q["path"]: {each["id"] for each in q["likely"]} for q in doubt.value.questions}


def test_sheets_of_similar_names_are_told_apart(library):
    upload(library, "Orc+.toml", 16)
    assert asked(library, "Orc.toml") == {"Orc.toml": {"orc.toml"}}
    upload(library, "Orc.toml", 12)
    assert strengths(library, "foes/Orc.toml", "foes/Orc+.toml") == [12, 16]


def test_sheets_of_one_name_are_told_apart_by_their_folders(library):
    upload(library, "party/leader.toml", 14)
    upload(library, "foes/leader.toml", 9)
    assert strengths(library, "foes/leader.toml", "../party/Leader.toml") == [9, 14]


def test_without_their_folders_the_gm_is_asked(library):
    paths = "party/leader.toml", "foes/leader.toml"
    first = upload(library, "leader.toml", 14)
    assert asked(library, *paths) == {path: {first} for path in paths}
    second = upload(library, "leader.toml", 9)
    assert asked(library, *paths) == {path: {first, second} for path in paths}
    assert strengths(library, *paths, chosen=dict(zip(paths, (first, second), strict=True))) == [
        14,
        9,
    ]


def test_a_newer_sheet_is_asked_about_until_it_takes_the_older_ones_place(library):
    older, newer = upload(library, "hero.toml", 10), upload(library, "hero.toml", 13)
    assert asked(library, "hero.toml") == {"hero.toml": {older, newer}}
    kept = library.keep({"sides": [{"members": [older]}, {"members": ["dog"]}]})
    assert library.older_sheet(newer, "hero.toml") == older
    library.supersede(older, newer)
    assert strengths(library, "hero.toml") == [13]
    assert library.encounter(library.plan(kept)).sides[0].members[0].character.st == 13


def test_another_character_in_a_file_of_the_same_name_is_no_newer_sheet(library):
    upload(library, "leader.toml", 14, "Ann")
    assert library.older_sheet(upload(library, "leader.toml", 9, "Bob"), "leader.toml") is None


def test_a_carried_sheet_is_not_taken_for_an_upload(library):
    library.add_made("Hero", 'name = "Hero"\nst = 8')
    upload(library, "hero.toml", 13)
    assert strengths(library, "hero.toml") == [13]


def test_sheets_kept_with_no_note_of_their_names_match_only_when_there_is_one(library):
    (library.fighters.folder / "orc.toml").write_text('name = "Orc"\nst = 16')
    (library.fighters.folder / "orc-2.toml").write_text('name = "Orc"\nst = 12')
    assert asked(library, "Orc.toml") == {"Orc.toml": {"orc.toml", "orc-2.toml"}}
    library.fighters.delete("orc-2.toml")
    assert strengths(library, "Orc.toml") == [16]


def test_a_save_from_an_older_version_is_refused(library):
    name = library.keep({"name": "Den"})
    seen = library.versioned_plan(name)[1]
    library.keep({"name": "Den", "distance": 3}, name, seen)
    with pytest.raises(StaleError):
        library.keep({"name": "Den", "distance": 9}, name, seen)
    assert library.plan(name)["distance"] == 3


def suited(library, use, **keys):
    members = [{"use": use, "suit": "aztec-warrior", **keys}]
    fight = stage(library.encounter({"sides": [{"members": members}, {"members": ["dog"]}]}))
    fighter = fight.fighters[0]
    return fighter.character.dr(fighter.torso.location), fighter.db, fighter.block


@pytest.mark.parametrize(
    ("sheet", "hide"),
    [
        ('based_on = "knight"', 0),
        ('based_on = "conquistador"', 0),
        ('based_on = "ogre"', 2),
        ("dr = 5", 0),
        ('dr = 5\ntraits = ["Damage Resistance 2"]', 2),
        ("dr = 5\niq = 4", 5),
    ],
)
def test_a_suit_replaces_the_armor_and_leaves_the_hide_and_the_shield(library, sheet, hide):
    use = library.add_fighter(f'name = "Wearer"\n{sheet}'.encode(), "wearer.toml")
    own = library.fighter(use)
    cotton = stage(encounter("aztec-warrior", "dog")).fighters[0]
    dr, db, block = suited(library, use)
    assert dr == cotton.character.dr(cotton.torso.location) + hide
    assert (db, block) == (own.db, own.block or block)


def test_a_shield_is_no_suit(library):
    with pytest.raises(InputError, match="Give a shield under wear"):
        suited(library, "knight", suit="rodela")


def test_an_encounter_is_kept_with_its_map_and_downloaded_with_it(library, tmp_path):
    text = b'map.file = "art/The Hut.dd2vtt"\nsides = [{ members = "orc" }, { members = "dog" }]'
    with pytest.raises(WhichSheetError, match="There is no map") as asked:
        library.add_encounter(text, "raid.toml")
    assert asked.value.questions == [{"path": "art/The Hut.dd2vtt", "likely": [], "map": True}]
    assert library.add_map(as_bytes(hut()), "The Hut.dd2vtt") == "the-hut.dd2vtt"
    plan = library.plan(library.add_encounter(text, "raid.toml"))
    kept = library.encounter(plan).map
    assert read_picture(kept.picture)[0] == PNG

    zipfile.ZipFile(io.BytesIO(packed(library, plan)[1])).extractall(tmp_path / "out")
    assert load_encounter(tmp_path / "out" / "raid.toml").map.walls == kept.walls


def test_a_plan_can_name_no_map_outside_the_data_folder(library, tmp_path):
    (tmp_path / "hut.json").write_bytes(as_bytes(hut()))
    for file in ("../hut.json", str(tmp_path / "hut.json")):
        with pytest.raises(InputError, match="there is no map"):
            library.encounter({"map": {"file": file}, "sides": [{"members": "orc"}] * 2})


def test_a_kept_grid_and_its_additions_read_as_they_were_typed(library):
    door = {"from": [1.5, 0.5], "to": [1.5, 1.5]}
    place = {"grid": "#######\n 1.'.2>\n#######\n", "doors": door, "rough": [4, 1]}
    plan = {"name": "A", "map": place, "sides": [{"members": "orc", "goal": {"survive": 9}}] * 2}
    assert library.encounter(library.plan(library.keep(plan))) == library.encounter(plan)


def test_a_sheet_with_no_name_goes_by_that_of_its_file_as_it_was_given(library):
    use = library.add_fighter(b'{"version": 5, "profile": {}, "attributes": []}', "Old Grub.gcs")
    assert (use, library.fighter(use).name) == ("old-grub.gcs", "Old Grub")
    library.correct(use, Corrections(changed={"st": 12}))
    assert library.fighter(use).name == library.entry(use)["name"] == "Old Grub"
