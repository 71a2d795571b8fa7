"""Preparing an encounter, in a real Chromium."""

import re
import tomllib

import pytest
import tomlkit
from playwright.sync_api import expect

from map_files import as_bytes, hut
from preparing import (
    DUEL,
    click,
    details,
    download,
    downloaded,
    edit,
    set_distance,
    started,
    type_in,
)
from rollunder.importers.maps import schema as map_schema
from rollunder.importers.toml import (
    ability_schema,
    character_schema,
    encounter_schema,
    loadout_schema,
)
from rollunder.model.names import key
from rollunder.packs.core.encounter.house_rules import CONDITIONS

__all__ = ["edit"]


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


def test_print_has_what_is_not_saved(edit):
    page, _ = edit()
    type_in(page.get_by_label("Name", exact=True), "Unsaved duel")
    with page.expect_popup() as paper:
        click(page, "Print")
    expect(paper.value.locator("h1")).to_contain_text("Unsaved duel")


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
        expect(page.get_by_role("button", name=name, exact=True)).to_be_disabled()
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
    expect(stale.get_by_role("dialog")).to_contain_text("saved elsewhere since you opened it")
    click(stale, "Cancel")
    stale.reload()
    expect(stale.get_by_role("alert").first).to_contain_text("older draft")
    click(stale, "Save")
    click(stale, "Save the copy")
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
    armor = details(page, "Knight").get_by_label("Suit of armor")
    expect(armor).not_to_contain_text("Rodela")
    labels = armor.locator("option").all_inner_texts()
    assert len(set(labels)) == len(labels)
    assert max(map(len, labels)) * 6 < armor.bounding_box()["width"]
    armor.select_option("aztec-warrior")
    [knight] = downloaded(page)["sides"][0]["members"]
    assert knight == {"use": "knight", "suit": {"use": "aztec-warrior"}}


def test_a_loadout_of_ones_own_is_worn_and_needs_no_other_file(edit, gm):
    coat = {"name": "Buff coat", "pieces": [{"name": "Coat", "covers": ["torso"], "dr": 2}]}
    gm.post("/api/files?name=coat.toml", content=tomlkit.dumps(coat))
    page, _ = edit()
    details(page, "Orc").get_by_label("Suit of armor").select_option(label="Buff coat (yours)")
    assert downloaded(page)["sides"][1]["members"] == [{"use": "orc", "suit": coat}]


def test_a_rule_stays_on_when_its_pack_is_ticked(edit):
    page, _ = edit()
    page.get_by_text("Zombies", exact=True).click()
    page.locator('input[data-key="zombies.head"]').check()
    page.get_by_label("The zombies pack").check()
    assert downloaded(page)["rules"] == ["zombies.head", "zombies"]
    expect(page.locator('input[data-key="zombies.head"]')).to_be_checked()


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
    found = {"count": 196, "runs": 400, "win": 0.79, "reached": True, "interrupted": False}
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
    newer = {
        "name": "Scout v2.toml",
        "mimeType": "text/plain",
        "buffer": b'name = "Scout"\nst = 15',
    }
    page.locator("#picker-file").set_input_files(newer)
    click(page, "Replace")
    expect(page.get_by_role("region", name="Them")).to_contain_text("ST 15")


def test_what_a_side_does_with_the_fallen_is_chosen_and_kept(edit):
    page, path = edit((DUEL % '"orc"').replace('name = "Us",', 'name = "Us", fallen = "spare",'))
    for side in ("Us", "Them"):
        page.get_by_role("region", name=side).get_by_text("Plan, goal and surprise").click()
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
    order = re.compile(f"^{reason}.*Trust is low.*Weather.*to win")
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
    assert box["y"] >= count["y"] + count["height"]
    chip.click()
    expect(chip).to_have_count(0)


def test_a_map_file_is_added_and_fought_on(edit, gm):
    page, _ = edit()
    file = {"name": "Hut.dd2vtt", "mimeType": "application/json", "buffer": as_bytes(hut())}
    expect(page.get_by_role("button", name="Add a map or a picture")).to_be_visible()
    page.locator("#map-file").set_input_files(file)
    expect(page.locator("#map-choice select")).to_have_value("hut.dd2vtt")
    expect(page.locator("#odds")).to_contain_text("1 window")
    assert all(9 < number < 23 for each in started(page, gm) for number in each["at"])


def test_a_redraw_keeps_what_is_being_typed(edit):
    page, _ = edit(DUEL % '{ use = "orc", count = 5 }')
    page.get_by_label("Yards apart").fill("4")
    count = page.get_by_role("group", name="Orc").get_by_label("Count")
    count.click(click_count=3)
    expect(page.locator("#odds")).to_contain_text("to win")
    page.keyboard.type("3")
    page.evaluate("dispatchEvent(new Event('library'))")
    expect(page.locator("#odds-working")).to_be_hidden()
    expect(count).to_be_focused()
    expect(count).to_have_value("3")
    page.reload()
    expect(count).to_have_value("3")
    assert downloaded(page)["sides"][1]["members"] == [{"use": "orc", "count": 3}]


def test_a_draft_outlasts_a_link_and_a_closed_tab_and_is_saved_as_a_copy(edit, served, gm):
    page, path = edit()
    before = path.read_text()
    set_distance(page, 3)
    page.get_by_role("link", name="Fighters").click()
    page.get_by_role("link", name="Prepare").click()
    expect(page.get_by_label("Yards apart")).to_have_value("3")

    later = page.context.new_page()
    page.close()
    later.goto(f"{served.address}/start")
    later.get_by_role("link", name="Go on with A duel").click()
    click(later, "Save as…")
    later.get_by_label("Name of the copy").fill("A closer duel")
    later.keyboard.press("Enter")
    later.wait_for_url("**/prepare?encounter=a-closer-duel.toml")
    assert gm.get("/api/encounters/a-closer-duel.toml").json()["distance"] == 3
    assert path.read_text() == before

    gm.delete("/api/encounters/a-closer-duel.toml")
    set_distance(later, 4)
    click(later, "Save")
    expect(later.get_by_role("dialog")).to_contain_text("has been deleted")
    click(later, "Save the copy")
    expect(later.locator("#unsaved")).to_be_hidden()
    assert gm.get("/api/encounters/a-closer-duel.toml").json()["distance"] == 4
    later.goto(f"{served.address}/start")
    expect(later.get_by_role("heading", name="Not saved yet")).to_be_hidden()


def test_lamps_and_house_rules_follow_the_names_that_they_use(edit):
    extras = """rules = ["visibility"]
lights = [{ name = "torch", carried_by = "Orc 2" }, { name = "lantern", carried_by = "Dog" }]
house_rules = [
    { label = "mud", value = -2, rolls = "melee", when = { side = "Them" } },
    { label = "fleas", value = -1, rolls = "dodge", when = { foe_name = "Dog" } },
]
"""
    page, _ = edit(extras + DUEL % '{ use = "orc", count = 2 }, "dog"')
    expect(page.locator("#extras")).to_contain_text(re.compile("mud.*side: Them.*torch.*Orc 2"))
    type_in(page.get_by_role("region", name="Them").get_by_label("Side"), "Raiders")
    type_in(details(page, "Orc").get_by_label("Name", exact=True), "Snaga")
    click(page, "Remove Dog")
    expect(page.locator("#toast")).to_contain_text("the lantern and the house rule “fleas”")
    expect(page.locator("#odds:not(.stale)")).to_contain_text(re.compile("Raiders.*to win"))
    plan = downloaded(page)
    assert plan["lights"] == [{"name": "torch", "carried_by": "Snaga 2"}]
    assert [rule["when"] for rule in plan["house_rules"]] == [{"side": "Raiders"}]
    click(page, "Undo")
    assert [len(downloaded(page)[key]) for key in ("lights", "house_rules")] == [2, 2]


def test_balance_keeps_to_its_member_and_drops_an_answer_that_is_out_of_date(edit):
    page, _ = edit(DUEL % '"dog", "orc", "wolf"')
    page.get_by_role("combobox", name="of", exact=True).select_option(label="Orc")
    click(page, "Remove Dog")
    held = []
    page.route("**/api/balance", lambda route: held.extend([route]))
    with page.expect_request("**/api/balance") as sent:
        click(page, "Balance")
    assert (sent.value.post_data_json["side"], sent.value.post_data_json["member"]) == (1, 0)
    expect(page.get_by_role("progressbar", name="Balancing")).to_be_visible()
    page.get_by_role("combobox", name="Light").select_option("-3")
    held[0].fulfill(json={"count": 9, "win": 0.8, "reached": True, "verdict": ""})
    expect(page.locator("#balanced")).to_contain_text("changed meanwhile. Nothing was changed")
    assert downloaded(page)["sides"][1]["members"] == ["orc", "wolf"]


def test_deleting_a_fighter_in_use_names_its_encounters_and_leaves_the_page_true(edit, gm):
    kept = gm.post("/api/fighters?name=doomed.toml", content='name = "Doomed"').json()["id"]
    page, _ = edit(DUEL % f'"{kept}"')
    expect(page.locator("#odds")).to_contain_text("to win")
    page.get_by_role("region", name="Us").get_by_text("Add fighters").click()
    click(page, "Delete Doomed")
    expect(page.get_by_role("dialog", name="Delete Doomed?")).to_contain_text("A duel")
    click(page, "Delete")
    click(page, "Done")
    expect(page.get_by_role("region", name="Them")).to_contain_text("not among your fighters")
    expect(page.locator("#odds")).to_have_text(re.compile('^Them.*"doomed.toml" is not among'))
    click(page, "Download")
    expect(page.locator("#toast")).to_contain_text("doomed.toml")


def test_messages_use_the_words_on_the_screen(edit, gm):
    unarmed = 'name = "Ida"\n[skills]\nBroadsword = 14'
    kept = gm.post("/api/fighters?name=ida.toml", content=unarmed).json()["id"]
    page, _ = edit(DUEL % f'{{ use = "{kept}", hp = 99 }}')
    expect(page.locator("#odds")).to_contain_text(
        "Them \u203a Ida \u203a HP left: this is what Ida has"
    )
    click(page, "Ida: no longer at 99 HP")
    expect(page.locator("#odds")).to_contain_text("no weapon. Give it one under Details")
    details(page, "Ida").get_by_label("Add a weapon").select_option("Broadsword")
    expect(page.locator("#odds")).to_contain_text("Trust is whole")


def test_all_that_a_file_can_say_of_a_side_is_set_on_the_page(edit):
    page, _ = edit()
    us, knight = page.get_by_role("region", name="Us"), details(page, "Knight")
    us.get_by_text("Plan, goal and surprise").click()
    us.get_by_role("combobox", name="Plan").select_option("hold")
    us.get_by_role("combobox", name="Goal").select_option("survive")
    type_in(us.get_by_label("Seconds to last"), 12)
    us.get_by_label("Surprised").select_option("total")
    type_in(us.get_by_label("Fright Check at"), -2)
    type_in(knight.get_by_label("Arrives in second"), 3)
    more = knight.get_by_label("Add armor, spells, a mount…").first
    for name in ("spells", "abilities", "mount"):
        more.select_option(name)
    knight.get_by_label("Add a spell").select_option("Sleep")
    type_in(knight.get_by_role("group", name="Sleep").get_by_label("Skill level"), 16)
    click(page, "Your own ability")
    knight.get_by_role("group", name="New ability").get_by_label("Condition").select_option("spasm")
    click(page, "Choose a mount")
    page.locator('.pick[data-key="warhorse"]').click()
    click(page, "Done")
    page.get_by_text("House rules, lamps, settings and notes").click()
    click(page, "Add a house rule")
    page.get_by_label("Add a condition").select_option("foe_side")
    page.get_by_label("Foe's side").select_option("Us")
    page.get_by_label("Add a setting").select_option("countdown")
    type_in(page.get_by_label("Countdown: the seconds"), 2)
    expect(page.locator("#odds:not(.stale)")).to_contain_text("to win")

    plan = downloaded(page)
    ability = {"name": "New ability", "range": 5, "resist": "HT", "damage": "1d burn"}
    member = {"use": "knight", "arrives": 3, "spells": {"Sleep": {"level": 16}}}
    member |= {"abilities": [ability | {"condition": "spasm"}], "mount": {"use": "warhorse"}}
    side = {"name": "Us", "plan": "hold", "goal": {"survive": 12}, "surprised": "total"}
    assert plan["sides"][0] == side | {"fright": -2, "members": [member]}
    mud = {"label": "mud", "value": -2, "rolls": ["melee"], "when": {"foe_side": "Us"}}
    assert (plan["house_rules"], plan["settings"]) == ([mud], {"countdown": 2})


FIELDS = """async () => {
  const { fieldsOf, SIDE, MOUNT, EFFECT, DOOR, RAISED, COVER } =
    await import("/static/encounter-fields.js");
  const { KINDS } = await import("/static/drawing.js");
  const { OUTFIT, ATTACK, LAYER, PIECE, LOADOUT } = await import("/static/outfit.js");
  const { member, gear, lamp, top, extras } = fieldsOf({ sides: [] });
  const { fields: rule } = extras.house_rules;
  const tables = {
    EncounterTable: { ...top, ...extras }, SideTable: SIDE, MemberTable: { ...member, ...gear },
    MountTable: MOUNT, EffectTable: EFFECT, DoorTable: DOOR, RaisedTable: RAISED, CoverTable: COVER,
    LightTable: lamp, HouseRuleTable: rule, MapTable: KINDS, AttackTable: ATTACK, ArmorTable: LAYER,
    PieceTable: PIECE, LoadoutTable: LOADOUT, WeaponTable: OUTFIT.weapons.fields,
    AbilityTable: OUTFIT.abilities.fields, SpellTable: OUTFIT.spells.fields,
    ItemTable: OUTFIT.gear.fields, BeforehandTable: OUTFIT.beforehand.fields,
    when: rule.when.fields,
  };
  return Object.fromEntries(Object.entries(tables).map(([name, e]) => [name, Object.keys(e)]));
}"""
OF_THEIR_OWN = {
    "EncounterTable": {"rules", "map", "sides", "cover"},
    "SideTable": {"name", "members"},
    "MemberTable": {"count"},
    "MapTable": {"grid", "file", "open", "yards_per_square", "windows"},
}
"""The keys whose controls are no plain fields."""


def test_every_key_of_an_encounter_file_has_a_field(edit):
    page, _ = edit()
    fields = page.evaluate(FIELDS)
    assert set(map(key, fields.pop("when"))) == set(CONDITIONS)
    tables = {}
    for module in (ability_schema, character_schema, encounter_schema, loadout_schema, map_schema):
        tables |= vars(module)
    for name, own in fields.items():
        # A kept file may name no other file, so it has no `libraries`.
        keys = set(tables[name].model_fields) - {"use", "libraries"} - OF_THEIR_OWN.get(name, set())
        assert keys - set(own) == set(), name


def test_comments_go_into_a_save_a_copy_and_a_download(edit):
    page, path = edit()
    set_distance(page, 7)
    assert download(page).startswith(b"# Written by a GM.")
    click(page, "Save")
    expect(page.locator("#unsaved")).to_be_hidden()
    assert path.read_text() == DUEL % '"orc"' + "distance = 7.0\n"
    click(page, "Save as…")
    page.get_by_label("Name of the copy").fill("With comments")
    click(page, "Save the copy")
    page.wait_for_url("**/prepare?encounter=with-comments.toml")
    assert path.with_name("with-comments.toml").read_text().startswith("# Written by a GM.")


@pytest.mark.parametrize("is_open", [False, True], ids=["closed", "open"])
def test_a_draft_follows_a_renamed_fighter_and_encounter(edit, served, gm, is_open):
    old, new = ("Zug", "Mog") if is_open else ("Gorm", "Snag")
    use = gm.post(f"/api/fighters?name={old}.toml", content=f'name = "{old}"').json()["id"]
    page, path = edit(DUEL % f'"{use}"' + f'lights = [{{ name = "torch", carried_by = "{old}" }}]')
    set_distance(page, 7)
    if not is_open:
        page.goto(f"{served.address}/tools")
    gm.put(f"/api/fighters/{use}/corrections", json={"changed": {"name": new}}).raise_for_status()
    address = f"/api/encounters/{path.name}"
    gm.put(address, json=gm.get(address).json() | {"name": "The last duel"}).raise_for_status()
    if is_open:
        page.evaluate("dispatchEvent(new Event('focus'))")
    else:
        page.goto(f"{served.address}/start")
        page.get_by_role("link", name="Go on with The last duel").click()
    expect(page.locator("#setting").get_by_label("Name")).to_have_value("The last duel")
    expect(page.locator("#file-problem")).not_to_contain_text("older draft")
    click(page, "Save")
    expect(page.locator("#unsaved")).to_be_hidden()
    kept = gm.get(address).json()
    assert (kept["name"], kept["distance"]) == ("The last duel", 7)
    assert kept["lights"] == [{"name": "torch", "carried_by": new}]
