"""The table in a real Chromium. Without one these are skipped, except in CI."""

import re
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from at_the_table import changing, choose, click, open_fight
from rollunder.web.tools import TOOLS

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}
NASTY = "Bad <img src=x onerror=alert(1)>"
SHEET = Path(__file__).parents[1] / "formats" / "dai.gcs"


def test_a_gm_prepares_and_plays_a_fight_with_a_player_on_a_phone(served, visit):
    page = visit(served.link)
    page.get_by_role("link", name="New encounter").click()
    page.get_by_role("region", name="Party").get_by_text("Add fighters").click()
    page.locator("#picker-file").set_input_files(SHEET)
    expect(page.locator("#picker-status")).to_have_text("Added Dai.")
    click(page, "Done")
    page.get_by_role("region", name="Foes").get_by_text("Add fighters").click()
    page.get_by_text("Paste a stat block").click()
    page.get_by_label("Stat block").fill(f"{NASTY}\nST 9; DX 8; IQ 8; HT 8; HP 16; Dodge 3")
    click(page, "Add it")
    expect(page.locator("#picker-status")).to_contain_text(NASTY)
    click(page, "Done")
    page.get_by_label("Yards apart").fill("1")
    page.get_by_role("combobox", name="Light").select_option("-3")
    page.get_by_label("The visibility pack").check()
    expect(page.locator("#odds")).to_contain_text("to win")
    page.reload()
    expect(page.get_by_label("The visibility pack")).to_be_checked()
    page.get_by_label("The visibility pack").uncheck()
    expect(page.locator(".pack", has_text=re.compile("Visibility"))).to_contain_text("0 of")
    click(page, "Start the fight")

    log = page.locator("#log")
    changing(page, lambda: click(page, "Begin the fight"))
    choose(page, "maneuver", "Attack")
    choose(page, "location", "torso")
    choose(page, "style", "Plain")
    expect(page.locator(".commit")).to_contain_text("darkness \u22123")
    expect(page.locator(".level")).to_have_text("12")
    page.get_by_label("What the dice showed").fill("11")
    changing(page, lambda: page.keyboard.press("Enter"))
    expect(log).to_contain_text("Broadsword 15, darkness -3 = 12. Rolls 11: a hit by 1.")
    changing(page, lambda: click(page, "Undo"))
    expect(log).not_to_contain_text("Rolls 11")
    page.reload()
    expect(page.get_by_role("heading", name="Dai's turn")).to_be_visible()

    token = served.seats(page.url.rpartition("/")[2])["Dai"]
    phone = visit(f"{served.address}/join/{token}", PHONE)
    expect(phone.locator("#own")).to_contain_text("HP 14/14")
    expect(phone.locator("#cards")).to_contain_text(NASTY)
    assert "/16" not in phone.content()
    phone.get_by_label("What the dice showed").fill("4")
    changing(page, phone.get_by_role("button", name="Use 4").tap)
    expect(log).to_contain_text("Rolls 4: a critical success!")
    assert phone.evaluate("document.documentElement.scrollWidth") <= 390

    for _ in range(200):
        if page.locator("#question .primary").count() == 0:
            break
        changing(page, page.locator("#question .primary").click)
    expect(page.locator("#question")).to_contain_text("What the fight cost")
    expect(phone.locator("#question")).to_contain_text("Won by")
    assert page.locator("main img").count() == 0
    click(page, "Prepare a new encounter for Party")
    expect(page.get_by_role("group", name="Dai")).to_be_visible()


def test_the_keyboard_alone_plays_and_a_double_click_answers_once(served, gm, visit, fight):
    page = open_fight(served, visit, fight)
    for key in ("Enter", "Enter", "Control+z"):
        changing(page, lambda key=key: page.keyboard.press(key))
    assert gm.get(fight).json()["version"] == 5
    button = page.locator("#question .primary")
    changing(page, lambda: button.dblclick(delay=150))
    page.wait_for_timeout(300)
    assert gm.get(fight).json()["version"] == 6


def test_a_form_that_was_lost_with_the_network_is_asked_for_again(served, gm, visit, fight):
    page = open_fight(served, visit, fight)
    page.route("**/question", lambda route: route.abort(), times=1)
    version = gm.post(f"{fight}/answer", json={"version": 2}).json()["version"]
    expect(page.locator("#question")).to_have_attribute("data-version", str(version))


def test_dragging_moves_the_fighter_whose_turn_it_is_and_places_another(served, gm, visit, fight):
    page = open_fight(served, visit, fight)

    def at(name):
        return next(f["at"] for f in gm.get(fight).json()["fighters"] if f["name"] == name)

    def drag(name, yards):
        box = page.locator(f'.token[data-key="{name}"] .body').bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + yards * page.evaluate("map.getScreenCTM().a"), y, steps=3)
        page.mouse.up()

    changing(page, lambda: drag("Slow Zombie 5", -2))
    assert at("Slow Zombie 5")[0] == 8
    mover = gm.get(fight).json()["turn"]
    drag(mover, 3)
    expect(page.get_by_role("group", name="where")).to_be_visible()
    changing(page, lambda: click(page, "Do it"))
    assert at(mover)[0] == 3


def test_a_drag_gives_its_point_to_the_maneuver_that_asks_for_one(served, visit, fight):
    def as_a_dash(route):
        """Answer as a table would whose rules have a Dash, and which refuses every point."""
        where = {"topic": "where", "options": [], "best": [0, 0], "chosen": [0, 0]}
        dash = {"label": "Dash", "level": None, "success": None}
        maneuver = {"topic": "maneuver", "options": [dash], "best": "Dash", "chosen": "Dash"}
        route.fulfill(json={**route.fetch().json(), "rows": [maneuver, where]})

    page = open_fight(served, visit, fight)
    page.route("**/question", as_a_dash)
    page.reload()
    expect(page.get_by_role("group", name="where")).to_be_visible()
    mover = served.gm.get(fight).json()["turn"]
    page.locator(f'.token[data-key="{mover}"]').focus()
    with page.expect_request("**/question") as asked:
        page.keyboard.press("ArrowRight")
    maneuver, where = asked.value.post_data_json["picks"]
    assert (maneuver, where[0]) == (["maneuver", "Dash"], "where")
    expect(page.locator("#toast")).to_have_text(f"{mover} cannot choose that point.")


def test_the_gm_changes_adds_and_finishes(served, visit, fight):
    page = open_fight(served, visit, fight)
    card = page.locator(".card", has_text="Thug Vincent")
    card.click()
    click(page, "Set")
    page.get_by_label("HP (of 12)").fill("3")
    page.get_by_role("combobox", name="Posture").select_option("kneeling")
    changing(page, lambda: click(page, "Apply"))
    expect(card).to_contain_text(re.compile("HP 3/12.*kneeling"))
    click(page, "More")
    click(page, "Add a fighter")
    page.get_by_label("Search fighters").fill("ogre")
    changing(page, page.locator(".pick").first.click)
    click(page, "Done")
    expect(page.locator("#odds")).to_contain_text("to win")
    click(page, "More")
    click(page, "Finish this fight")
    expect(page.locator("#question")).to_contain_text(re.compile("playing it out cost.*Ogre"))


def card_of(gm, fight, name):
    return next(each for each in gm.get(fight).json()["fighters"] if each["name"] == name)["sheet"]


def test_a_wound_taken_while_a_card_is_open_is_not_erased(served, gm, visit, fight):
    page = open_fight(served, visit, fight)
    page.locator(".card", has_text="Thug Vincent").click()
    click(page, "Set")
    wound = {"kind": "change", "fighter": "Thug Vincent", "hp": 11}
    gm.post(f"{fight}/edit", json={"version": 2, "edit": wound})
    expect(page.locator("#editor")).to_contain_text("Now at 11 HP")
    page.get_by_label("HP (of 12)").press("ArrowDown")
    expect(page.locator("#editor")).to_contain_text("leaves 10 HP")
    changing(page, lambda: click(page, "Apply"))
    assert card_of(gm, fight, "Thug Vincent")["hp"] == 10


@pytest.mark.parametrize("button", ["Apply", "Add modifier"])
def test_hp_and_a_modifier_are_applied_together(served, gm, visit, fight, button):
    page = open_fight(served, visit, fight)
    page.locator(".card", has_text="Thug Vincent").click()
    click(page, "Set")
    page.get_by_label("HP (of 12)").fill("7")
    page.get_by_label("Amount").fill("-2")
    page.get_by_label("Reason").fill("mud")
    click(page, button)
    expect(page.locator("#editor")).to_be_hidden()
    sheet = card_of(gm, fight, "Thug Vincent")
    assert (sheet["hp"], [(b["label"], b["value"]) for b in sheet["bonuses"]]) == (7, [("mud", -2)])


def test_the_page_of_codes_does_not_show_a_hidden_foe(served, gm, visit, fight):
    foe = "Slow Zombie 1"
    edits = [
        {"kind": "control", "fighters": [foe], "run_by": "person"},
        {"kind": "change", "fighter": foe, "hidden": True},
    ]
    for version, edit in enumerate(edits, 2):
        gm.post(f"{fight}/edit", json={"version": version, "edit": edit})
    page = visit(served.link)
    page.goto(f"{served.address}{fight[4:]}/seats")
    expect(page.get_by_role("heading", name="Farmer John")).to_be_visible()
    expect(page.get_by_text(foe)).to_be_hidden()
    page.get_by_text("For the GM's eyes").click()
    expect(page.get_by_text(foe)).to_be_visible()


def test_a_tab_that_loads_out_of_sight_holds_no_stream(served, visit, fight):
    page, streams = visit(served.link), []
    page.add_init_script("Object.defineProperty(document, 'hidden', { get: () => !window.seen })")
    page.on("request", lambda sent: sent.url.endswith("/stream") and streams.append(sent))
    page.goto(served.address + fight.removeprefix("/api"), wait_until="networkidle")
    assert streams == []
    page.evaluate("window.seen = true; document.dispatchEvent(new Event('visibilitychange'))")
    page.wait_for_selector("#question[data-version]")
    assert len(streams) == 1


@pytest.mark.parametrize(("scheme", "device"), [("light", LAPTOP), ("dark", PHONE)])
def test_axe_finds_nothing_serious(served, visit, fight, scheme, device):
    page, found = open_fight(served, visit, fight, device=device, color_scheme=scheme), []

    def check(page):
        for each in Axe().run(page).response["violations"]:
            if each["impact"] in ("serious", "critical"):
                found.append((page.url, each["id"], [node["html"] for node in each["nodes"][:3]]))

    check(page)
    page.locator(".card").first.dispatch_event("click")
    page.wait_for_selector("#editor[open]")
    check(page)
    # The other questions of feats are made of the same parts as the jump.
    tools = [f"/tools/{e}" for e in TOOLS if not e.startswith("feats-") or e == "feats-jump"]
    for path in (f"{fight[4:]}/seats", "/start", "/nowhere", *tools):
        page.goto(served.address + path)
        check(page)
    page.goto(f"{served.address}/prepare?encounter=porch")
    page.get_by_text("Zombies", exact=True).click()
    page.wait_for_selector("#odds .share")
    check(page)
    page.get_by_text("Add fighters").first.click()
    check(page)
    token = next(iter(served.seats(fight.rpartition("/")[2]).values()))
    phone = visit(f"{served.address}/join/{token}", device, color_scheme=scheme)
    phone.wait_for_selector("#question[data-version]")
    check(phone)
    assert found == []


def test_advice_lists_choices_and_a_click_takes_one(served, visit, fight):
    page = open_fight(served, visit, fight)
    while not page.get_by_role("button", name="Advice").count():
        changing(page, page.locator("[data-key=submit]").click)
    click(page, "Advice")
    other = page.locator(".advice button:has(b)").filter(has_not_text="as chosen").first
    expect(other).to_contain_text(re.compile(r"\d+%"), timeout=30_000)
    label = other.locator("span").inner_text()
    other.click()
    expect(page.get_by_role("button", name="Advice")).to_be_visible()
    chosen = page.locator("#question label:has(:checked)").all_inner_texts()
    assert all(any(word in each for each in chosen) for word in label.split(" · "))
