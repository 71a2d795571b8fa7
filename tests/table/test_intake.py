"""Any file goes to the right place, and what is downloaded comes back."""

import io
import zipfile

import pytest
from PIL import Image

from map_files import as_bytes, hut, two_rooms
from rollunder.importers.encounters import load_encounter
from rollunder.importers.files import bundled
from rollunder.importers.maps.files import read_picture
from rollunder.model.errors import InputError
from rollunder.table.storage import bundles
from rollunder.table.storage.corrections import Corrections
from rollunder.table.storage.intake import Stores, take_in
from rollunder.table.storage.library import Library
from rollunder.table.storage.own_files import OwnFiles

DUEL = b'sides = [{ members = "knight" }, { members = "orc" }]'


@pytest.fixture
def stores(library, saves, tmp_path):
    for name in ("armies", "loadouts", "tables"):
        (tmp_path / name).mkdir()
    return Stores(library, saves, OwnFiles(tmp_path))


@pytest.fixture
def take(stores):
    return lambda content, name, *more: take_in(stores, content, name, *more)


@pytest.fixture
def other(tmp_path):
    """Another GM's library."""
    for name in ("fighters", "encounters", "maps"):
        (tmp_path / "other" / name).mkdir(parents=True)
    return Library(tmp_path / "other")


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def png(width, height):
    buffer = io.BytesIO()
    Image.new("RGB", (width, height), "green").save(buffer, "PNG")
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        (b'name = "Ann"', "fighter"),
        ("Bear\nST 20; DX 11; IQ 4; HT 13".encode("utf-16"), "fighter"),
        (DUEL, "encounter"),
        (b'name = "Unfinished"\n[[sides]]\nname = "Party"', "encounter"),
        (as_bytes(hut()), "map"),
        (as_bytes(two_rooms()), "map"),
        (bundled("army")["rome"].read_bytes(), "army"),
        (bundled("loadout")["aztec-warrior"].read_bytes(), "loadout"),
        (b"[battle]\nsupport = 20", "tables"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_is_told_by_its_content_and_not_its_name(take, content, kind):
    assert [each["kind"] for each in take(content, "download.bin")] == [kind]


def test_a_spreadsheet_is_an_army(take, stores):
    [kept] = take(b"name,type,count\nLevy,Bowmen,4", "levy.csv")
    assert stores.own.army(kept["id"]).elements[0].count == 4


def test_an_exported_fight_is_a_fight(take, saves):
    exported = b"".join(saves.export(saves.start(load_encounter("porch"), 1)))
    [kept] = take(exported, "sheet.json")
    assert saves.game(kept["id"]).encounter.name == load_encounter("porch").name


def test_a_picture_becomes_a_map_of_the_width_that_is_given(take, library):
    with pytest.raises(InputError, match="how wide"):
        take(png(300, 200), "cave.png")
    [kept] = take(png(300, 200), "cave.png", 30)
    walls = {"file": kept["id"], "walls": [[[10, 0], [10, 8]]]}
    place = library.encounter({"map": walls, "sides": [{"members": "orc"}] * 2}).map
    left, top, right, bottom = place.box
    assert (right - left, bottom - top) == pytest.approx((30, 20))
    assert Image.open(io.BytesIO(read_picture(place.picture)[0])).size == (300, 200)
    assert place.notes == ()


def test_a_picture_that_is_cut_short_is_refused(take, library):
    with pytest.raises(InputError, match=r"cave\.png.*damaged"):
        take(png(300, 200)[:80], "cave.png", 30)
    assert library.maps.files() == {}


def raid(library):
    ann = library.add_fighter(b'name = "Ann"\nst = 11', "ann.toml")
    library.correct(ann, Corrections(changed={"hp": 17}, given={"weapons": [{"use": "axe"}]}))
    bear = library.add_fighter(b"Bear\nST 30; DX 11; IQ 4; HT 13\nBite (12): 2d cut", "")
    sides = [{"members": [{"use": ann, "mount": bear}]}, {"members": [bear, "orc"]}]
    place = {"file": library.add_map(as_bytes(hut()), "hut.dd2vtt"), "rough": [14, 14]}
    return library.plan(library.keep({"name": "Raid", "map": place, "sides": sides}))


def test_a_download_is_the_same_fight_on_the_command_line_and_in_another_library(
    library, other, stores, tmp_path
):
    plan = raid(library)
    name, content = bundles.packed(library, plan)
    zipfile.ZipFile(io.BytesIO(content)).extractall(tmp_path / "out")
    kept = take_in(stores._replace(library=other), content, name)[-1]["id"]
    own = library.encounter(plan)
    assert own.sides[0].members[0].character.hp == 17
    for same in (load_encounter(tmp_path / "out" / "raid.toml"), other.encounter(other.plan(kept))):
        assert (same.sides, same.map.walls, same.map.rough) == (
            own.sides,
            own.map.walls,
            own.map.rough,
        )


def test_a_download_that_comes_back_adds_nothing(library, take):
    name, content = bundles.packed(library, raid(library))
    before = [list(each.files()) for each in (library.fighters, library.maps, library.encounters)]
    assert take(content, name)[-1] == {"kind": "encounter", "id": "raid.toml"}
    assert [list(e.files()) for e in (library.fighters, library.maps, library.encounters)] == before


def test_a_zip_uses_its_own_sheet_and_not_a_namesake_that_is_corrected(library, take):
    sheet = b'name = "Ann"\nst = 11'
    library.correct(library.add_fighter(sheet, "ann.toml"), Corrections(changed={"st": 19}))
    files = {"night/duel.toml": DUEL.replace(b"knight", b"../pcs/ann.toml"), "pcs/Ann.toml": sheet}
    plan = library.plan(take(zipped(files), "night.zip")[-1]["id"])
    assert library.encounter(plan).sides[0].members[0].character.st == 11


@pytest.mark.parametrize(("shelf", "name"), [("fighters", "ann.toml"), ("maps", "hut.dd2vtt")])
def test_a_download_is_refused_if_it_would_lack_a_file(library, shelf, name):
    plan = raid(library)
    assert library.users(name) == [{"id": "raid.toml", "name": "Raid"}]
    getattr(library, shelf).delete(name)
    with pytest.raises(InputError, match=name):
        bundles.packed(library, plan)


def test_a_zip_reads_and_writes_nothing_outside_the_shelves(take, library, tmp_path):
    (tmp_path / "private.toml").write_text('name = "Private"')
    files = {
        "../../up.toml": 'name = "Up"',
        str(tmp_path / "root.toml"): 'name = "Root"',
        "duel.toml": DUEL.replace(b"knight", b"../private.toml"),
        "inner.zip": zipped({"a.toml": 'name = "A"'}),
        "__MACOSX/._up.toml": b"\0\5",
    }
    found = take(zipped(files), "odd.zip")
    assert [each["problem"][:22] for each in found if "problem" in each] == [
        "inner.zip: a zip withi",
        'There is no sheet "../',
    ]
    written = {path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*.toml")}
    assert written == {"private.toml", "fighters/up.toml", "fighters/root.toml"}


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (zipped({f"{n}.toml": "" for n in range(bundles.MOST_FILES + 1)}), "at most 2,000 files"),
        (zipped({"a.toml": b" " * 2000}), "may unpack to at most"),
        (zipped({"a.toml": 'name = "A"'}, zipfile.ZIP_BZIP2), "unusual"),
        (zipped({"a.toml": 'name = "A"'})[:-9], "damaged"),
        (zipped({}), "holds no sheet"),
    ],
    ids=["many", "large", "bzip", "cut", "empty"],
)
def test_a_zip_past_a_limit_is_refused_whole(take, library, monkeypatch, content, words):
    monkeypatch.setattr(bundles, "MOST_BYTES", 1000)
    with pytest.raises(InputError, match=words):
        take(content, "big.zip")
    assert library.fighters.files() == {}
