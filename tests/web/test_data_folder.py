"""The data folder, as a real server meets it."""

import os
import shutil
import sqlite3
from contextlib import closing, contextmanager

import pytest

from serving import Served

BOUND = ("setpriv", "--bounding-set=-dac_override") if os.geteuid() == 0 else ()
"""Makes root heed a file's mode, as anyone else does."""


@contextmanager
def read_only(folder):
    modes = {path: path.stat().st_mode for path in (folder, *folder.rglob("*"))}
    for path, mode in modes.items():
        path.chmod(mode & 0o500)
    try:
        yield
    finally:
        for path, mode in modes.items():
            path.chmod(mode)


def said(served):
    """Return what the server prints as it starts."""
    lines = []
    while not lines or "Ctrl-C" not in lines[-1]:
        lines.append(served.process.stdout.readline())
        assert lines[-1]
    return "".join(lines)


@pytest.mark.skipif(bool(BOUND) and not shutil.which("setpriv"), reason="root may write anywhere")
@pytest.mark.parametrize("ending", ["terminate", "kill"])
def test_a_read_only_folder_is_read_and_changes_are_refused_truly(tmp_path, ending):
    with Served(tmp_path, "porch") as served:
        fight = f"/api/fights/{served.gm.get('/api/fights').json()[0]['id']}"
        view = served.gm.post(f"{fight}/answer", json={"version": 1}).json()
        sheet = served.gm.post("/api/fighters?name=ann.toml", content='name = "Ann"').json()["id"]
        getattr(served.process, ending)()
    (tmp_path / "maps").rmdir()
    before = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    with read_only(tmp_path), Served(tmp_path, "porch", under=BOUND) as served:
        gm = served.gm
        assert gm.get(fight).json() == view
        assert "Ann" in gm.get("/api/library").text
        export = gm.get(f"{fight}/export")
        assert len(export.json()["acts"]) == 2
        assert gm.get(f"{fight}/log.md").text.startswith("# ")
        for refused in (
            gm.post(f"{fight}/answer", json={"version": 2}),
            gm.post(f"{fight}/edit", json={"version": 2, "edit": {"kind": "finish"}}),
            gm.post(f"{fight}/undo", json={"version": 2}),
            gm.patch(fight, json={"title": "Mine"}),
            gm.delete(fight),
            gm.delete(f"/api/fighters/{sheet}"),
            gm.post("/api/fights", json={"encounter": "porch"}),
            gm.post("/api/fights/import", content=export.content),
            gm.post("/api/fighters?name=bob.toml", content='name = "Bob"'),
        ):
            assert refused.status_code == 507, refused.text
            assert "the data folder is read-only" in refused.json()["error"]
        assert gm.get(fight).json() == view
    assert {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()} == before


def test_one_server_has_a_folder_and_the_next_clears_up_after_it(tmp_path, run):
    drafts = [tmp_path / "fights" / f"0123456789ab.part{end}" for end in ("", "-wal", "-shm")]
    drafts.append(tmp_path / "fighters" / ".ann.gcs.part")
    with Served(tmp_path, "porch", "--seed=1") as first:
        assert "Starting The porch, with seed 1." in said(first)
        for path in drafts:
            path.touch()
        port = first.address.rpartition(":")[2]
        code, _, error = run("serve", "--port", port, "--data", tmp_path)
        assert code == 2
        assert f"another `rollunder serve` on port {port} is using" in " ".join(error.split())
        assert all(path.exists() for path in drafts)
        first.process.kill()
    with Served(tmp_path, "porch", "--seed=2") as second:
        assert "Starting The porch (2), with seed 2." in said(second)
        assert not any(path.exists() for path in drafts)
    with Served(tmp_path, "porch", "--seed=1") as third:
        assert "Resuming The porch, with seed 1." in said(third)


def test_a_fight_is_finished_apart_and_a_damaged_one_is_not_exported(served, gm, fight):
    finish = {"version": 2, "edit": {"kind": "finish"}}
    assert gm.post(f"{fight}/edit", json=finish).json()["ending"]["played_out"]
    assert gm.post(f"{fight}/edit", json=finish).status_code == 409
    assert gm.post(f"{fight}/undo", json={"version": 3}).json()["ending"] is None
    path = served.folder / "fights" / f"{fight.rpartition('/')[2]}.sqlite"
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute("UPDATE blobs SET data = x'00' WHERE id = 2")
    assert gm.get(f"{fight}/export").status_code == 422
    gm.delete(fight).raise_for_status()
