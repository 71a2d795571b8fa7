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
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Delete").click()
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
