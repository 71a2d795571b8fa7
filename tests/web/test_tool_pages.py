"""The calculators, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from looking import PHONE, serious


@pytest.fixture
def page(served, visit):
    return visit(served.link)


def test_a_form_follows_each_change_and_loses_nothing_that_is_being_typed(served, page):
    page.goto(f"{served.address}/tools/threat-class")
    foes, held = page.get_by_role("group", name="Foes", exact=True), []
    page.route("**/tools/threat-class?*", held.append)
    foes.get_by_label("Fighter").last.select_option("dog")
    count = foes.get_by_label("How many").first
    count.fill("1")
    while not held:
        page.wait_for_timeout(20)
    page.unroute("**/tools/threat-class?*")
    expect(foes.get_by_label("How many")).to_have_count(2)
    expect(count).to_be_focused()
    page.keyboard.type("2")
    page.keyboard.press("Enter")
    expect(page.get_by_role("row", name="Orc")).to_contain_text("12")
    page.get_by_label("Remove Foes 1").click()
    expect(page.locator("#answer")).not_to_contain_text("Orc")
    assert serious(page) == []
    page.reload()
    expect(page.locator("#answer")).to_contain_text("Dog")
    expect(page.locator("#answer")).not_to_contain_text("Orc")


def test_an_army_is_made_kept_fought_and_deleted(served, page):
    page.goto(f"{served.address}/tools/make-army")
    page.get_by_label("Name").first.fill('<i>"Hill" folk')
    page.get_by_label("Count").fill("7")
    page.get_by_label("Troops").first.focus()
    expect(page.locator("#answer")).to_contain_text("Elements: 7")
    page.get_by_role("button", name="Keep it among my armies").click()
    page.get_by_role("link", name="Run a battle with it").click()
    expect(page.get_by_role("combobox", name="First army")).to_have_value("i-hill-folk.toml")
    page.goto(f"{served.address}/tools/army?name=i-hill-folk.toml")
    expect(page.locator("#answer h2")).to_have_text('<i>"Hill" folk')
    page.get_by_role("button", name="Delete").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(page.locator("#answer h2")).to_contain_text("Rome")
    expect(page.get_by_role("combobox", name="Army")).not_to_contain_text("Hill")


def test_on_a_phone_the_answer_comes_into_view_and_stays_after_a_reload(served, visit):
    phone = visit(served.link, PHONE, color_scheme="dark")
    phone.goto(f"{served.address}/tools/feats-jump")
    title = phone.locator("#answer h2").first
    expect(title).not_to_be_in_viewport()
    phone.get_by_label("ST", exact=True).fill("14")
    phone.get_by_role("button", name="Work it out").tap()
    expect(title).to_be_in_viewport()
    phone.reload()
    expect(title).to_be_in_viewport()
    assert phone.locator("img.plot").evaluate("image => image.naturalWidth") > 0
    assert serious(phone) == []
    phone.get_by_role("link", name="Throw").tap()
    expect(phone.get_by_label("ST", exact=True)).to_have_value("14")
    assert phone.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


def test_compare_takes_rules_from_a_list_and_plays_on_when_asked(served, page):
    page.goto(f"{served.address}/tools/compare?encounter=porch&rules=")
    page.get_by_label("Rules to try").select_option("-core.dodge")
    judge = page.locator(".judge")

    def pairs():
        return int(
            re.search(r"([\d,]+) pairs of fights, each", judge.inner_text())[1].replace(",", "")
        )

    expect(judge.locator("table")).to_be_visible(timeout=120_000)
    if judge.get_attribute("data-state") == "playing":
        page.get_by_role("button", name="Stop").click()
    expect(page.get_by_role("button", name="Play more")).to_be_visible()
    before = pairs()
    page.get_by_role("button", name="Play more").click()
    expect(judge).not_to_contain_text(f"{before:,} pairs of fights, each", timeout=120_000)
    assert pairs() >= 2 * before
    assert '= "' not in judge.inner_text()
    assert serious(page) == []


def test_a_rule_is_measured_where_it_is_switched_until_the_encounter_changes(served, gm, page):
    sides = [{"members": [{"use": "guard"}]}, {"members": [{"use": "lion"}]}]
    name = gm.post("/api/encounters", json={"name": "Measured", "sides": sides}).json()["id"]
    page.goto(f"{served.address}/prepare?encounter={name}")
    page.get_by_text("Core", exact=True).click()
    page.get_by_role("button", name="Measure core.dodge", exact=True).click()
    measured = page.locator(".measured")
    expect(measured).to_contain_text("If core.dodge is switched off")
    expect(measured.locator(".judge")).to_have_attribute("data-state", "told", timeout=120_000)
    expect(measured).to_contain_text(re.compile("this moves|No difference larger"))
    expect(measured).not_to_contain_text("Too few")
    expect(page.locator('input[data-key="core.dodge"]')).to_be_checked()
    assert serious(page) == []
    page.locator('input[data-key="core.dodge"]').uncheck()
    expect(page.locator("#rules")).not_to_contain_text("If core.dodge")
    page.get_by_role("button", name="Measure core.dodge", exact=True).click()
    expect(measured).to_contain_text("If core.dodge is switched on")
    gm.delete(f"/api/encounters/{name}")


def test_saves_are_told_apart_and_renamed(served, gm, page):
    for _ in range(2):
        gm.post("/api/fights", json={"encounter": "standoff"}).raise_for_status()
    page.goto(f"{served.address}/start")
    latest = page.locator("li:has([data-rename])").first
    expect(latest.locator("strong")).to_have_text(re.compile(r" \(\d+\)$"))
    page.on("dialog", lambda dialog: dialog.accept("<b>Tuesday"))
    latest.get_by_role("button", name="Rename").click()
    expect(latest.locator("strong")).to_have_text("<b>Tuesday")
