"""Preparing an encounter, in a real Chromium."""

import re
import tomllib
from pathlib import Path

import pytest
from playwright.sync_api import expect

from map_files import as_bytes, hut

DUEL = """# Written by a GM.
name = "A duel"
sides = [{ name = "Us", members = ["knight"] }, { name = "Them", members = [%s] }]
"""


@pytest.fixture
def edit(served, visit, request):
    """Put a file among the kept encounters, and open it in the editor. Return both."""

    def edit(text=DUEL % '"orc"'):
        path = served.folder / "encounters" / f"{re.sub('[^a-z]', '', request.node.name)}.toml"
        path.write_text(text)
        page = visit(served.link)
        page.goto(f"{served.address}/prepare?encounter={path.name}")
        return page, path

    return edit


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def set_distance(page, yards):
    page.get_by_label("Yards apart").fill(str(yards))
    page.get_by_label("Yards apart").blur()
    expect(page.locator("#unsaved")).to_be_visible()


def downloaded(page):
    with page.expect_download() as download:
        click(page, "Download")
    return tomllib.loads(Path(download.value.path()).read_text())


def started(page, gm):
    click(page, "Start the fight")
    page.wait_for_url("**/fights/*")
    return gm.get(f"/api/fights/{page.url.rpartition('/')[2]}").json()["fighters"]


def test_only_save_writes(edit, gm):
    page, path = edit()
    before = path.read_text()
    set_distance(page, 3)
    assert downloaded(page)["distance"] == 3
    assert {card["at"][0] for card in started(page, gm)} == {0, 3}
    assert path.read_text() == before
    page.go_back()
    expect(page.get_by_label("Yards apart")).to_have_value("3")
    click(page, "Save")
    expect(page.locator("#toast")).to_contain_text("Saved")
    assert tomllib.loads(path.read_text())["distance"] == 3


def test_a_refused_start_writes_nothing(edit):
    page, path = edit()
    before = path.read_text()
    page.get_by_role("group", name="Orc").get_by_label("Count").fill("0")
    click(page, "Start the fight")
    expect(page.locator("#toast")).to_contain_text("is empty")
    assert path.read_text() == before


def test_starting_from_a_draft_found_by_going_back_leaves_the_save(edit, gm):
    page, path = edit()
    link = page.url
    set_distance(page, 3)
    page.get_by_role("link", name="Fights").click()
    page.wait_for_url("**/start")
    page.goto(link)
    set_distance(page, 7)
    click(page, "Save")
    expect(page.locator("#toast")).to_contain_text("Saved")
    page.go_back()
    page.go_back()
    expect(page.get_by_role("alert").first).to_contain_text("older draft")
    assert {card["at"][0] for card in started(page, gm)} == {0, 3}
    assert tomllib.loads(path.read_text())["distance"] == 7


def test_packs_that_are_ticked_count_before_the_server_has_replied(edit):
    page, _ = edit()
    expect(page.get_by_label("The size pack")).to_be_visible()
    page.route("**/api/rules", lambda route: None)
    for name in ("size", "visibility"):
        page.get_by_label(f"The {name} pack").check()
    assert downloaded(page)["rules"] == ["size", "visibility"]


def test_a_typo_is_named_and_its_file_is_untouched(edit):
    text = "distanse = 3\n" + DUEL % '"orc"'
    page, path = edit(text)
    expect(page.get_by_role("alert").first).to_contain_text("distanse")
    for name in ("Start the fight", "Save", "Download"):
        expect(page.get_by_role("button", name=name)).to_be_disabled()
    assert path.read_text() == text


def test_an_old_draft_does_not_replace_a_save(edit, gm):
    stale, path = edit()
    set_distance(stale, 3)
    fresh = stale.context.new_page()
    fresh.goto(stale.url)
    set_distance(fresh, 7)
    click(fresh, "Save")
    expect(fresh.locator("#toast")).to_contain_text("Saved")

    click(stale, "Save")
    expect(stale.locator("#toast")).to_contain_text("has been changed since you opened it")
    stale.reload()
    expect(stale.get_by_role("alert").first).to_contain_text("older draft")
    stale.once("dialog", lambda dialog: dialog.accept())
    click(stale, "Save")
    expect(stale.locator("#toast")).to_contain_text("Saved")
    assert gm.get(f"/api/encounters/{stale.url.rpartition('=')[2]}").json()["distance"] == 3
    assert tomllib.loads(path.read_text())["distance"] == 7


def test_a_second_orc_chief_is_fresh(edit, gm):
    page, _ = edit(DUEL % '{ use = "orc-chief", hp = 3 }')
    page.get_by_role("region", name="Them").get_by_text("Add fighters").click()
    page.locator('.pick[data-key="orc-chief"]').click()
    click(page, "Done")
    sheets = {card["name"]: card["sheet"] for card in started(page, gm)}
    assert sheets["Orc Chief 1"]["hp"] == 3
    assert sheets["Orc Chief 2"]["hp"] == sheets["Orc Chief 2"]["max_hp"]


def test_a_suit_is_chosen_in_place_of_the_fighters_own(edit):
    page, _ = edit()
    armor = page.get_by_role("group", name="Knight").get_by_label("Armor")
    expect(armor).not_to_contain_text("Rodela")
    armor.select_option("aztec-warrior")
    [knight] = downloaded(page)["sides"][0]["members"]
    assert knight == {"use": "knight", "suit": {"use": "aztec-warrior"}}


def test_yards_apart_says_when_it_does_not_apply(edit):
    page, _ = edit(DUEL % '{ use = "orc", at = [4, 0] }')
    expect(page.get_by_label("Yards apart")).to_be_disabled()
    expect(page.get_by_label("Yards apart")).to_have_accessible_description(re.compile("not apply"))
    click(page, "Orc: no longer at 4, 0")
    expect(page.get_by_label("Yards apart")).to_be_enabled()


@pytest.mark.parametrize(
    ("reply", "words", "count"),
    [
        ({"interrupted": True}, "ran out of time", "2"),
        ({"reached": False}, "No count of Orc gives a win of 80%", "2"),
        ({}, "The win is 79%", "196"),
    ],
)
def test_balance_changes_the_count_only_when_it_is_sure(edit, reply, words, count):
    page, _ = edit(DUEL % '{ use = "orc", count = 2 }')
    found = {"count": 196, "win": 0.79, "reached": True, "interrupted": False}
    found |= {"trust": "whole", "warnings": [], "verdict": "The win is 79%.", **reply}
    page.route("**/api/balance", lambda route: route.fulfill(json=found))
    click(page, "Balance")
    expect(page.locator("#balanced")).to_contain_text(words)
    expect(page.get_by_role("group", name="Orc").get_by_label("Count")).to_have_value(count)


def test_importing_asks_which_of_two_sheets_is_meant(served, gm, visit):
    for name in ("Ann", "Bob"):
        gm.post("/api/fighters?name=chief.toml", content=f'name = "{name}"')
    page = visit(served.link)
    text = DUEL.replace("knight", "party/chief.toml") % '"foes/chief.toml"'
    file = {"name": "duel.toml", "mimeType": "text/plain", "buffer": text.encode()}
    page.locator("#file").set_input_files(file)
    page.get_by_role("combobox", name="party/chief.toml").select_option("chief-2.toml")
    sheet = {**file, "name": "chief.toml", "buffer": b'name = "Cy"'}
    page.get_by_label("Upload the sheet for foes/chief.toml").set_input_files(sheet)
    expect(page.get_by_role("combobox", name="foes/chief.toml")).to_have_value("chief-3.toml")
    click(page, "Import")
    expect(page.get_by_role("region", name="Us")).to_contain_text("Bob")
    expect(page.get_by_role("region", name="Them")).to_contain_text("Cy")


def test_a_newer_sheet_may_take_the_older_ones_place(edit, gm):
    kept = gm.post("/api/fighters?name=scout.toml", content='name = "Scout"').json()["id"]
    page, _ = edit(DUEL % f'"{kept}"')
    page.get_by_role("region", name="Us").get_by_text("Add fighters").click()
    page.once("dialog", lambda dialog: dialog.accept())
    newer = {"name": "scout.toml", "mimeType": "text/plain", "buffer": b'name = "Scout"\nst = 15'}
    page.locator("#picker-file").set_input_files(newer)
    expect(page.get_by_role("region", name="Them")).to_contain_text("ST 15")


def test_what_a_side_does_with_the_fallen_is_chosen_and_kept(edit):
    page, path = edit((DUEL % '"orc"').replace('name = "Us",', 'name = "Us", fallen = "spare",'))
    expect(page.get_by_role("region", name="Us").get_by_label("If it wins")).to_have_value("spare")
    page.get_by_role("region", name="Them").get_by_label("If it wins").select_option("kill")
    click(page, "Save")
    expect(page.locator("#toast")).to_contain_text("Saved")
    for plan in (downloaded(page), tomllib.loads(path.read_text())):
        assert [side["fallen"] for side in plan["sides"]] == ["spare", "kill"]


def test_with_low_trust_the_reason_comes_before_the_odds(edit, gm):
    sheet = 'name = "Ooze"\nunsupported = ["Engulf: left out, since it has no damage"]'
    kept = gm.post("/api/fighters?name=ooze.toml", content=sheet).json()["id"]
    page, _ = edit("weather = -1\ndistance = 1\n" + DUEL % f'"{kept}"')
    reason = "Low trust: Ooze's only attack, Engulf, was left out"
    order = re.compile(f"^{reason}.*Trust is low.*weather.*to win")
    expect(page.locator("#odds")).to_have_text(order)
    click(page, "Start the fight")
    page.wait_for_url("**/fights/*")
    expect(page.locator("#odds")).to_have_text(re.compile(f"^{reason}.*to win"))


def test_with_whole_trust_the_odds_come_first(edit):
    page, _ = edit()
    expect(page.locator("#odds")).to_have_text(re.compile("^Us.*to win.*wiped out.*Trust is whole"))


def test_a_long_condition_leaves_room_to_click_it(edit):
    john = '{ use = "farmer-john", shots = { "Double-Barreled Shotgun, 12G" = 1 } }'
    page, _ = edit(DUEL % john)
    chip = page.get_by_role("button", name="no longer down to 1 shot of Double-Barreled")
    count = page.get_by_role("group", name="Farmer John").get_by_label("Count").bounding_box()
    box = chip.bounding_box()
    assert box["x"] + box["width"] <= count["x"]
    chip.click()
    expect(chip).to_have_count(0)


def test_a_map_file_is_added_and_fought_on(edit, gm):
    page, _ = edit()
    file = {"name": "Hut.dd2vtt", "mimeType": "application/json", "buffer": as_bytes(hut())}
    page.get_by_label("Add a map file").set_input_files(file)
    expect(page.locator("#map-choice select")).to_have_value("hut.dd2vtt")
    expect(page.locator("#odds")).to_contain_text("1 window")
    assert all(9 < number < 23 for each in started(page, gm) for number in each["at"])
