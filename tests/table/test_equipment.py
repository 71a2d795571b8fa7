"""A dropped GCS equipment library arms members, and travels with their encounter."""

import io
import json
import zipfile

import pytest

from preparing import ARMORY
from rollunder import load_encounter
from rollunder.model.errors import InputError
from rollunder.table.play.forecast import SEED
from rollunder.table.prepare import odds
from rollunder.table.storage.bundles import packed
from rollunder.table.storage.intake import Stores, take_in
from rollunder.table.storage.library import Library, written
from rollunder.tools.scale.dial import Dial


def armed(name):
    gear = {"libraries": [name], "weapons": ["Maul"], "armor": ["Coat + Steel"]}
    sides = [{"members": [{"use": "peasant", **gear}]}, {"members": ["goblin"]}]
    return {"name": "Armed", "distance": 2, "sides": sides}


def drop(library, content, name):
    return take_in(Stores(library, None, None), content, name)


def test_a_library_travels_with_its_encounter(library, document, tmp_path, monkeypatch):
    monkeypatch.setattr(odds, "RUNS", 30)
    assert drop(library, ARMORY, "Armory.eqp") == [{"kind": "library", "id": "armory.eqp"}]
    plan = armed("armory.eqp")
    peasant = library.encounter(plan).sides[0].members[0].character
    assert (peasant.attacks[0].name, peasant.armor[-1].dr) == ("Maul", 7)

    content = packed(library, plan)[1]
    zipfile.ZipFile(io.BytesIO(content)).extractall(tmp_path / "out")
    path, found = tmp_path / "out" / "armed.toml", odds.of_plan(library, plan)
    told = document("simulate", path, "--seed", SEED, "--runs", found["runs"], "--jobs", 1)
    assert (found["wins"], found["fighters"]) == (told["wins"], told["fighters"])
    assert odds.of_series(library, [library.keep(plan)] * 2, 5)["runs"] == 30

    moved = tmp_path / "moved.toml"
    moved.write_text(Dial(str(path), "goblin", "count", None).files(2, moved)[0][moved])
    assert load_encounter(moved).sides[0].members[0].character.armor[-1].dr == 7

    for shelf in ("encounters", "equipment"):
        (tmp_path / "other" / shelf).mkdir(parents=True)
    other = Library(tmp_path / "other")
    drop(other, ARMORY.replace(b'"amount": 7', b'"amount": 1'), "armory.eqp")
    back = other.plan(drop(other, content, "armed.zip")[-1]["id"])
    assert other.encounter(back) == library.encounter(plan)


def test_a_path_is_matched_and_never_opened(library, tmp_path):
    (tmp_path / "Armory.eqp").write_bytes(ARMORY)
    for path in (str(tmp_path / "Armory.eqp"), "../Armory.eqp"):
        with pytest.raises(InputError, match="there is no equipment library"):
            library.encounter(armed(path))
    drop(library, ARMORY, "Armory.eqp")
    plan = library.plan(library.add_encounter(written(armed("gear/Armory.eqp")), "a.toml"))
    assert plan["sides"][0]["members"][0]["libraries"] == ["armory.eqp"]

    drop(library, ARMORY + b" ", "Armory.eqp")
    in_doubt = library.plan(library.add_encounter(written(armed("armory.eqp")), "b.toml"))
    with pytest.raises(InputError, match="there is no equipment library"):
        library.encounter(in_doubt)


def test_a_library_with_nothing_to_fight_with_is_not_kept(library):
    with pytest.raises(InputError, match=r"food\.eqp: .* holds no weapons or armor"):
        drop(library, json.dumps({"version": 5, "rows": []}).encode(), "food.eqp")
    assert not library.equipment.names()
