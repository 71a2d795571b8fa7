"""Fights in each format, and a data folder, as they were stored, with what was shown for each.

The fights stand in mid-turn under every pack, after GM edits of every kind. Never edit a sample.
"""

import json
import lzma
import tarfile
from contextlib import closing
from pathlib import Path

import pytest

from rollunder.table.play.edits.places import Place
from rollunder.table.play.edits.running import Finish
from rollunder.table.storage.migrations import FORMAT
from rollunder.table.views import screens
from rollunder.web.site import Site

SAMPLES = Path(__file__).parents[1] / "formats"
FIGHTS = {
    f"{number}/{name}": fight
    for number in range(1, FORMAT + 1)
    for name, fight in json.loads(
        lzma.decompress((SAMPLES / f"fights-{number}.json.xz").read_bytes())
    ).items()
}
CORRECTED = {
    *("1/causeway", "1/porch+aiming", "1/mix-1", "1/mix-8", "1/mix-10", "1/wrap-up-answered"),
    "2/mix-11",  # In these, one who could only Do Nothing rolled for consciousness.
    *("1/night-raid", "1/night-raid+pace", "1/mix-3"),  # Only the nearest foe was looked for.
    "1/dragons-lair+size",  # A cone was dodged with no dive.
}
"""Each opens as it was left. Undo reaches an earlier turn that a rule, since corrected, rewinds."""


def as_much_as(old, new):
    """Return `new` less the keys that later releases have added."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {name: as_much_as(old[name], new[name]) for name in old}
    if isinstance(old, list) and isinstance(new, list | tuple) and len(old) == len(new):
        return [as_much_as(*pair) for pair in zip(old, new, strict=True)]
    return new


def check(game, shown):
    if shown["asking"]["topic"] == "Wrap the fight up?":  # It is now put to the GM.
        shown = {**shown, "asking": {**shown["asking"], "fighter": ""}}
    now = as_much_as(shown, {**game.scene, "log": screens.log(game, None)})
    for old, card in zip(shown["fighters"], now["fighters"], strict=True):
        if "gm" in old and old["name"] not in game.live.arranged.run_by:
            card["gm"]["run_by"] = old["gm"]["run_by"]  # A release may choose another tactic.
        if "items" in old["sheet"] and game.live.fight.opening:
            # Format 1 kept nothing of what a bot took in hand as the fight opened.
            card["sheet"] |= {
                k: old["sheet"][k] for k in ("items", "reach", "half_range", "ranged")
            }
    assert now == shown


@pytest.mark.parametrize("name", FIGHTS)
def test_a_fight_opens_as_it_was_left_undoes_and_plays_to_its_end(saves, name):
    shown = FIGHTS[name]["shown"]
    game = saves.game(saves.take_in(json.dumps(FIGHTS[name]["export"]).encode()))
    check(game, shown)

    steps = len(game.trail) - 1
    for move in [game.undo] * steps + [game.redo] * steps:
        move(game.version)
        notices = screens.for_gm(game)["notices"]
        assert len(notices) <= (name in CORRECTED), "a turn was rewound, or a mark was lost"
        assert all("That turn starts again" in each for each in notices)
    check(game, shown)

    left_at = len(game.trail)
    while game.scene["asking"]["kind"] != "over":
        if len(game.trail) < left_at + 5 or game.scene["ending"]:
            game.answer(game.version, [], None, None)
        else:
            game.edit(game.version, Finish(kind="finish"))
    assert [list(line) for line in screens.log(game, None)[: len(shown["log"])]] == shown["log"]
    while len(game.trail) > left_at:
        game.undo(game.version)
    check(game, shown)


def test_a_roll_that_a_save_owed_outlasts_an_edit(saves):
    saved = FIGHTS["1/infection-owed"]
    game = saves.game(saves.take_in(json.dumps(saved["export"]).encode()))
    game.edit(game.version, Place(kind="place", fighter="Farmer John", at=(0, 0)))
    assert game.scene["asking"] == saved["shown"]["asking"]


@pytest.mark.parametrize("name", ["pre-rolled", "deceptive"])
def test_a_bots_turn_in_format_1_keeps_the_dice_and_the_style_that_its_log_shows(saves, name):
    """The lists have new dice since, and the GM's -5 now counts toward Deceptive Attack's floor."""
    packed = Path(__file__).with_name("bots-turns-1.json.xz").read_bytes()
    saved = json.loads(lzma.decompress(packed))[name]
    game = saves.game(saves.take_in(json.dumps(saved["export"]).encode()))
    assert game.scene["asking"] == saved["asking"]
    assert [text for _, _, text in screens.log(game, None)] == saved["log"]
    assert game.draft([], None).form()["roll"]["level"] == saved["level"]


def test_a_data_folder_opens_whole(tmp_path):
    with tarfile.open(SAMPLES / "data-folder-1.tar.xz") as archive:
        for entry in filter(tarfile.TarInfo.isfile, archive):
            (tmp_path / entry.name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / entry.name).write_bytes(archive.extractfile(entry).read())
    shown = json.loads((tmp_path / "shown.json").read_text())
    site = Site(tmp_path / "data")
    library = site.library

    kept = [each for each in library.fighter_list() if each.get("kept")]
    assert {e["id"]: [e["name"], library.fighter(e["id"]).st] for e in kept} == shown["fighters"]
    names = [each["id"] for each in library.encounter_list() if each.get("kept")]
    assert {name: library.plan(name) for name in names} == shown["encounters"]
    for name, members in shown["members"].items():
        sides = library.encounter(library.plan(name)).sides
        assert [
            [m.name, m.character.st, m.lasting.hp] for side in sides for m in side.members
        ] == members
    with closing(site.saves) as saves:
        assert {each["id"] for each in saves.listing()} == set(shown["fights"])
        for name, fight in shown["fights"].items():
            check(saves.game(name), fight)
