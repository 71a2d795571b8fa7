"""The journal on disk."""

import json
import random
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from rollunder import InputError, load_encounter
from rollunder.table.play import live
from rollunder.table.play.game import MOST_FIGHTERS
from rollunder.table.storage import exports
from rollunder.table.storage.disk import SaveError
from rollunder.table.storage.journal import DamagedError, StaleError
from rollunder.table.storage.saves import Saves
from rollunder.table.views import screens
from story import encounter, member, sheet

SWING = {
    "weapon": "Broadsword (swung)",
    "maneuver": "Attack",
    "location": "torso",
    "style": "Plain",
}


def exported(table):
    return json.dumps(json.loads(b"".join(table.saves.export(table.id))))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_export_comes_back_whole_with_its_undo_and_redo(duel, saves, encoding):
    duel.answer(9, **SWING).answer(3)
    ahead = duel.view()
    duel.game.undo(duel.game.version)
    before = duel.view()
    duel.id = saves.take_in(exported(duel).encode(encoding))
    assert duel.view() == before
    duel.game.redo(duel.game.version)
    assert duel.view() == ahead


def test_a_sync_reaches_the_disk_on_macos_too(duel):
    assert duel.game.journal.db.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_a_new_answer_after_an_undo_keeps_the_old_one_in_the_journal(duel):
    duel.answer(9, **SWING)
    duel.game.undo(duel.game.version)
    duel.answer(15, **SWING)
    assert "Rolls 9" in exported(duel)
    assert "Rolls 9" not in " ".join(duel.log())
    with pytest.raises(InputError, match="nothing to redo"):
        duel.game.redo(duel.game.version)


def test_a_changed_rule_does_not_rewrite_what_has_happened(duel, saves):
    duel.answer(9, **SWING).answer(3).stay()
    data = json.loads(exported(duel))
    for side in data["blobs"][0]["encounter"]["sides"]:
        side["members"][0]["character"]["body"]["locations"][5]["dr"] = 50
    log, hp = duel.log(), duel.card("Bob")["sheet"]["hp"]
    duel.id = saves.take_in(json.dumps(data).encode())
    assert (duel.log(), duel.card("Bob")["sheet"]["hp"]) == (log, hp)
    assert hp == 24


def test_an_answer_that_the_rules_no_longer_offer_is_asked_again(duel, saves):
    duel.answer(9, **SWING)
    duel.id = saves.take_in(
        exported(duel).replace('"answer": "attack"', '"answer": "gone"').encode()
    )
    assert duel.asking[0] == "Ann"
    assert "That turn starts again" in duel.view()["notices"][0]
    duel.answer(9, maneuver="Attack", location="neck", style="Plain")
    assert "Ann goes for Bob's neck with Broadsword (swung)." in duel.log()


def test_a_full_disk_refuses_the_answer_and_loses_nothing(duel, saves):
    db = duel.game.journal.db
    db.execute(f"PRAGMA max_page_count = {db.execute('PRAGMA page_count').fetchone()[0]}")

    def fill():
        while True:
            seen.append(duel.view())
            duel.edit("change", fighter="Ann", note=f"note {len(seen)}")

    seen = []
    with pytest.raises(SaveError, match=r"Nothing was changed.*full.*Free some space"):
        fill()
    assert duel.view() == seen[-1]
    saves.close()
    assert duel.view() == seen[-1]
    duel.answer()


@pytest.mark.parametrize("harm", ["empty", "cut", "noise", "no tables", "bad blob"])
def test_a_damaged_save_is_named_and_harms_no_other(duel, play, ann, saves, harm):
    other = play(encounter(ann, "dog")).answer()
    saves.close()
    path = saves.folder / f"{duel.id}.sqlite"
    whole = path.read_bytes()
    if harm in ("no tables", "bad blob"):
        with closing(sqlite3.connect(path, isolation_level=None)) as db:
            db.execute("DROP TABLE acts" if harm == "no tables" else "UPDATE blobs SET data = 'x'")
    else:
        noise = random.Random(1).randbytes(9000)
        path.write_bytes({"empty": b"", "cut": whole[: len(whole) // 3], "noise": noise}[harm])
    with pytest.raises(DamagedError, match=f"{path.name} is damaged"):
        duel.answer()
    assert {entry["id"] for entry in saves.listing()} == {duel.id, other.id}
    other.answer()


def test_a_save_that_is_read_only_is_not_blamed_on_a_full_disk(duel):
    duel.game.journal.db.execute("PRAGMA query_only = ON")
    with pytest.raises(SaveError, match=r"Nothing was changed.*readonly.*may be written"):
        duel.answer()


@pytest.mark.parametrize("harm", [{"events": [{}]}, {"events": None}, {"unseen": []}])
def test_an_export_is_refused_if_redo_would_lead_to_a_damaged_step(duel, saves, harm):
    duel.answer(9, **SWING).game.undo(duel.game.version)
    data = json.loads(exported(duel))
    data["steps"][-1][-1] |= harm
    with pytest.raises(InputError, match="exported fight is damaged"):
        saves.take_in(json.dumps(data).encode())


def test_a_save_from_a_later_release_is_left_alone(duel, saves):
    duel.game.journal.db.execute("PRAGMA user_version = 99")
    saves.close()
    assert "Upgrade" in saves.listing()[0]["error"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "not JSON"),
        (b"[" * 10**5, "not JSON"),
        (b'{"profile": {}}', "not an exported fight"),
        (b'{"format": "rollunder fight", "version": 9}', "Upgrade"),
        (b'{"format": "rollunder fight", "version": 1}', "damaged"),
    ],
)
def test_a_file_that_is_no_export_is_refused_and_leaves_nothing(saves, content, message):
    with pytest.raises(InputError, match=message):
        saves.take_in(content)
    assert not list(saves.folder.iterdir())


def spots(data):
    for key, value in enumerate(data) if isinstance(data, list) else data.items():
        yield data, key
        if isinstance(value, list | dict):
            yield from spots(value)


def test_a_mangled_export_opens_or_is_refused_in_words(duel, saves):
    text, chooser, refused = exported(duel.answer(9, **SWING)), random.Random(1), 0
    for _ in range(80):
        data = json.loads(text)
        owner, key = chooser.choice(list(spots(data[chooser.choice(["blobs", "steps", "acts"])])))
        owner[key] = chooser.choice([None, "x", -1, 10**30, 1e308, [], {}, True])
        try:
            screens.for_gm(saves.game(saves.take_in(json.dumps(data).encode())))
        except InputError:
            refused += 1
    assert refused > 20


def test_a_worker_and_the_server_cannot_both_change_one_version(duel, saves):
    with closing(Saves(saves.folder)) as second:
        game = second.game(duel.id)
        duel.answer(9, **SWING)
        with pytest.raises(StaleError):
            game.answer(game.version, [], 15, None)
        assert game.version == duel.game.version


def test_the_same_encounter_resumes_until_it_is_over(play, saves):
    setup = load_encounter(Path(__file__).parents[1] / "formats" / "encounter.toml")
    duel = play(setup)
    assert [saves.unfinished(setup, seed) for seed in (None, 1, 2)] == [duel.id, duel.id, None]
    duel.edit("finish")
    assert saves.unfinished(setup) is None


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_an_export_as_it_is_written_comes_back(duel, saves, encoding, line_end):
    before, journal = duel.answer(9, **SWING).view(), duel.game.journal
    export = saves.export(duel.id)
    duel.answer(3)
    content = b"".join(export)
    assert len(content) == export.size
    assert json.loads(content)["steps"] == json.loads(json.dumps(journal.export()))["steps"][:-1]
    duel.id = saves.take_in(content.decode().replace("\n", line_end).encode(encoding))
    assert duel.view() == before


def test_an_export_is_read_a_line_at_a_time_and_only_if_it_is_whole(duel, saves, monkeypatch):
    content = b"".join(saves.export(duel.answer(9, **SWING).id))
    monkeypatch.setattr(exports, "_MOST_AT_ONCE", max(map(len, content.splitlines())) + 1)
    assert saves.game(saves.take_in(content)).version == duel.game.version
    with pytest.raises(InputError, match="cut short"):
        saves.take_in(b"\n".join(content.splitlines()[:-2]))
    monkeypatch.setattr(exports, "MOST_BYTES", len(content) - 1)
    with pytest.raises(InputError, match=f"Copy {duel.id}.sqlite from the data folder"):
        saves.export(duel.id)


def test_saves_of_one_encounter_are_told_apart_and_keep_their_names(play, saves):
    setup = load_encounter("porch")
    first, second, third = (play(setup).id for _ in range(3))
    saves.delete(first)
    assert saves.titles() == {second: f"{setup.name} (2)", third: f"{setup.name} (3)"}
    saves.rename(third, " Tuesday\n")
    with pytest.raises(InputError, match='Another saved fight is called "Tuesday"'):
        saves.rename(second, "Tuesday")
    copy = saves.take_in(b"".join(saves.export(third)))
    assert saves.titles()[copy] == "Tuesday (2)"
    for name in (second, third, copy):  # As the saves of an earlier release are.
        saves.game(name).journal.db.execute("DROP TABLE title")
    assert set(saves.titles().values()) == {setup.name + e for e in ("", " (2)", " (3)")}


def test_a_save_that_names_a_rule_which_is_gone_opens_and_says_so(duel, saves):
    data = json.loads(exported(duel.answer(9, **SWING)))
    data["blobs"][0]["encounter"]["rules"] += ["core.gone", "-core.went", "lost-pack"]
    data["blobs"][0]["encounter"]["settings"] = [["lost-setting", 3]]
    duel.id = saves.take_in(json.dumps(data).encode())
    assert duel.view()["notices"] == [
        "The fight goes on without what is not installed: core.gone, lost-pack, lost-setting."
    ]
    assert duel.answer(3).card("Bob")["sheet"]["hp"] == 24


def test_a_long_finish_logs_its_start_and_its_end_and_ends_as_it_would(play, saves, monkeypatch):
    whole, cut = (play(load_encounter("farmhouse")) for _ in range(2))
    whole.edit("finish")
    monkeypatch.setattr(live, "MOST_TOLD", 50)
    cut.edit("finish")
    saves.close()
    assert cut.game.scene == whole.game.scene
    [gap] = [n for n, line in enumerate(cut.log()) if line.startswith("The log leaves out")]
    start, end = cut.log()[:gap], cut.log()[gap + 1 :]
    assert len(start) + len(end) < len(whole.log()) / 2
    assert (start, end) == (whole.log()[:gap], whole.log()[-len(end) :])
    assert cut.log(0)


def test_a_save_whose_file_has_been_removed_takes_no_answer(duel, saves):
    duel.game.journal.path.unlink()
    with pytest.raises(SaveError, match="has been removed"):
        duel.answer()


def test_too_many_fighters_are_refused(saves):
    crowd = [member("dog", name=f"Dog {n}") for n in range(MOST_FIGHTERS)]
    with pytest.raises(InputError, match=f"limit of {MOST_FIGHTERS}"):
        saves.start(encounter("lion", crowd), 1)


def test_names_stay_text_in_the_markdown_log(play):
    table = play(encounter(sheet("<b>*Ann*[x](y)", speed=9), "dog")).answer().answer()
    assert "- **\\<b\\>\\*Ann\\*\\[x\\](y): " in screens.markdown(table.game)
