"""The pages to print, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from looking import serious


def sheets_of_paper(page, size):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=size, prefer_css_page_size=True)))


def test_an_encounter_prints_on_one_page_with_its_map_rolls_boxes_and_odds(served, visit):
    page = visit(served.link, color_scheme="dark")
    page.goto(f"{served.address}/start")
    page.get_by_role("link", name="Print The farmhouse").click()
    expect(page.locator(".head")).to_contain_text(re.compile(r"a win [\d.]+% of the time"))
    expect(page.get_by_role("row", name="Bite")).to_contain_text("8")
    assert page.locator("g.token").count() == page.locator(".track").count() == 14
    assert page.locator("path.wall").count() > 0
    assert serious(page) == []
    assert [sheets_of_paper(page, size) for size in ("A4", "Letter")] == [1, 1]


def test_a_page_that_runs_a_little_over_is_made_to_fit(served, gm, visit):
    foes = [{"use": name, "count": 4} for name in ("orc", "goblin", "guard", "dog", "lion")]
    plan = {"name": "A crowd", "sides": [{"members": [{"use": "peasant"}]}, {"members": foes}]}
    name = gm.post("/api/encounters", json=plan).json()["id"]
    page = visit(served.link)
    page.goto(f"{served.address}/paper/encounters/{name}")
    assert "--fit" in page.locator(".paper").get_attribute("style")
    assert sheets_of_paper(page, "Letter") == 1
    gm.delete(f"/api/encounters/{name}")


def test_a_fighters_sheet_has_its_figures_and_its_name_stays_text(served, gm, visit):
    sheet = 'name = "<i>Mo</i>"\nst = 13\nweapons = ["Axe"]\nskills = { "Axe/Mace" = 14 }'
    name = gm.post("/api/fighters?name=paper.toml", content=sheet).json()["id"]
    page = visit(served.link)
    page.goto(f"{served.address}/paper/fighters/{name}")
    expect(page.locator("h1")).to_have_text("<i>Mo</i>")
    # ST 13 swings for 2d-1, and an axe adds 2.
    expect(page.get_by_role("row", name="Axe")).to_contain_text(re.compile(r"14\s*2d\+1 cut"))
    assert serious(page) == []
    assert sheets_of_paper(page, "A4") == 1


@pytest.mark.parametrize("form", [{}, {"plan": "[1]"}, {"plan": "{"}, {"plan": '{"sides": 3}'}])
def test_what_is_no_encounter_is_refused(gm, form):
    assert gm.post("/paper/encounters", data=form).status_code == 400
