"""Working the fight's page from a test."""

import re

from playwright.sync_api import expect


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def changing(page, act):
    """Do something, and wait for the question that follows from it."""
    panel = page.locator("#question[data-version]")
    version = panel.get_attribute("data-version")
    act()
    expect(panel).not_to_have_attribute("data-version", version)


def choose(page, topic, label):
    row = page.get_by_role("group", name=topic, exact=True)
    option = row.get_by_role("radio", name=re.compile(rf"^(Best: ?)?{re.escape(label)}( ?\d.*)?$"))
    if not option.count():
        row.get_by_role("button").click()
    if not option.is_checked():
        with page.expect_response("**/question"):
            option.check()
        page.wait_for_selector("#question:not([aria-busy])")
    expect(option).to_be_checked()


def open_fight(served, visit, fight, **options):
    page = visit(served.link, **options)
    page.goto(served.address + fight.removeprefix("/api"))
    page.wait_for_selector("#question[data-version]")
    return page
