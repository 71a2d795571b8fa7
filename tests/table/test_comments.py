"""What a GM has typed in an encounter file outlasts the editor."""

import io
import zipfile
from itertools import pairwise

import pytest

from rollunder.importers.files import bundled
from rollunder.importers.toml_syntax import comments_in
from rollunder.table.storage.bundles import packed
from rollunder.table.storage.corrections import Corrections

DEN = """# For Tuesday.
name = "Den"
distance = 4  # Keep it close.
light = "torchlight"

[[sides]]
members = ["knight"]

# They wake if the door slams.
[[sides]]
members = [
    # The boss.
    { use = "orc", count = 2 },  # Three was too many.
    "goblin",  # Runs at half HP.
]
"""


def kept_text(library, name):
    return library.encounters.read(name).decode()


def test_an_import_and_a_save_change_only_what_was_changed(library):
    name = library.add_encounter(DEN.encode(), "den.toml")
    assert kept_text(library, name) == DEN
    plan = library.plan(name) | {"distance": 7.5}
    plan["sides"][1]["members"][0]["count"] = 5
    library.keep(plan, name)
    assert kept_text(library, name) == DEN.replace("= 4", "= 7.5").replace("= 2", "= 5")


def test_the_comment_of_what_is_removed_goes_to_the_end(library):
    name = library.add_encounter(DEN.encode(), "den.toml")
    plan = library.plan(name)
    del plan["sides"][1]["members"][1]
    library.keep(plan, name)
    assert library.plan(name) == plan
    assert "goblin" not in kept_text(library, name)
    assert comments_in(kept_text(library, name)) == comments_in(DEN)


def test_comments_outlast_a_renamed_fighter_and_go_into_a_download(library):
    use = library.add_fighter(b'name = "Grub"', "grub.toml")
    text = DEN.replace('"goblin"', '"grub.toml"').replace(
        '"knight"', '{ use = "dog", focus = "Grub" }'
    )
    name = library.add_encounter(text.encode(), "den.toml")
    library.correct(use, Corrections(changed={"name": "Mog"}))
    assert kept_text(library, name) == text.replace('"Grub"', '"Mog"')
    archive = zipfile.ZipFile(io.BytesIO(packed(library, library.plan(name), name)[1]))
    assert comments_in(archive.read("den.toml").decode()) == comments_in(DEN)


def test_a_file_from_a_word_processor_keeps_its_comments_and_a_grid_is_none(library):
    grid = '[Map]\ngrid = """\n####\n#12#\n####\n"""\nexit = [1, 1]  # The hatch.\n'
    text = DEN.replace('"Den"', "\u201cDen\u201d") + grid
    name = library.add_encounter(text.replace("\n", "\r\n").encode("utf-16"), "den.toml")
    plan = library.plan(name)
    plan["map"] |= {"grid": "#12..#\n", "exits": [{"at": [2.0, 0.0]}]}
    library.keep(plan, name)
    assert library.plan(name) == plan
    assert comments_in(kept_text(library, name)) == [*comments_in(DEN), "# The hatch."]


@pytest.mark.parametrize(("old", "new"), list(pairwise(bundled("encounter"))))
def test_any_plan_can_take_the_place_of_any_other(library, old, new):
    name = library.encounters.add(
        old, ".toml", b"# Mine.\n" + bundled("encounter")[old].read_bytes()
    )
    library.keep(library.plan(new), name)
    assert library.plan(name) == library.plan(new)
    assert kept_text(library, name).startswith("# Mine.\n")
