"""The battle screen, in Chromium and over HTTP."""

import re

import pytest
from playwright.sync_api import expect

from looking import PHONE, serious
from serving import Served

ROSTER = "name;type;count\n<b>Spears</b>;Medium Infantry;120\n"
LIKE = {"sides": [{"army": "egypt"}, {"army": "egypt"}]}


def tokens(served, name):
    return re.findall(r'/command/([^"]+)" aria-label', served.gm.get(f"/battles/{name}").text)


def test_a_battle_from_a_file_is_played_on_a_phone_and_survives_a_kill(tmp_path, visit):
    with Served(tmp_path, "--lan") as served:
        page = visit(served.link)
        page.get_by_role("link", name="Battles").click()
        with page.expect_file_chooser() as chooser:
            page.get_by_label("Add a file: First army").click()
        chooser.value.set_files(
            {"name": "Hill.csv", "mimeType": "text/csv", "buffer": ROSTER.encode()}
        )
        expect(page.get_by_role("combobox", name="First army")).to_have_value("hill.csv")
        page.get_by_role("combobox", name="Second army").select_option("hill.csv")
        page.get_by_label("Strategy skill").first.fill("14")
        assert serious(page) == []
        page.get_by_role("button", name="Start the battle").click()

        page.get_by_label("Give orders: hill (A)").click()
        page.get_by_role("radio", name="Indirect attack").check()
        assert serious(page) == []
        page.get_by_role("button", name="Seal the orders").click()
        expect(page.locator("#hand")).to_contain_text("Its orders are sealed.")
        expect(page.locator("body")).not_to_contain_text("Indirect")
        name = page.url.rpartition("/")[2]
        token = tokens(served, name)[1]
        phone = visit(f"{served.address}/command/{token}", PHONE, color_scheme="dark")
        phone.get_by_role("radio", name=re.compile("^Defense")).tap()
        assert serious(phone) == []
        phone.get_by_role("button", name="Seal the orders").tap()

        # 14 - 3 + 1 against 12 + 1.
        expect(phone.locator("#hand")).to_contain_text("Waiting for hill (A)'s roll for Strategy")
        page.get_by_label("GM's modifier for hill (A)").fill("1")
        page.get_by_placeholder("Your dice").fill("8")
        expect(page.locator("#hand")).to_contain_text("+1 GM")
        page.keyboard.press("Enter")
        phone.get_by_placeholder("Your dice").fill("11")
        phone.get_by_role("button", name="Roll").tap()
        expect(page.locator(".round h2")).to_contain_text("wins the round by 2, which counts as 4")
        expect(page.locator(".round")).to_contain_text("Rolls 8 against 12")
        page.get_by_text("Elements").first.click()
        expect(page.locator("#armies")).to_contain_text("120 <b>Spears</b>")
        expect(page.locator("#odds")).to_contain_text("The odds from here")
        assert serious(page) == []
        served.process.kill()

    with Served(tmp_path, "--lan") as served:
        phone.goto(f"{served.address}/command/{token}")
        expect(phone.locator(".round")).to_contain_text("Rolls 11 against 13")
        page.goto(f"{served.address}/battles")
        page.get_by_role("link", name="Resume").click()
        page.get_by_role("button", name="Undo").click()
        expect(phone.locator("#hand")).to_contain_text("hill (A) rolled 8 for Strategy.")
        page.get_by_role("button", name="Roll", exact=True).click()
        expect(phone.locator("#hand h2")).to_have_text("Round 2: orders")


@pytest.fixture
def battle(gm):
    return gm.post("/api/battles", json=LIKE).json()["id"]


def test_a_commander_commands_one_side_of_one_battle(served, gm, battle):
    first, second = (f"/api/command/{each}" for each in tokens(served, battle))
    orders = {"version": 1, "round": 1, "strategy": "raid"}
    with served.client() as phone:
        assert phone.post(f"{first}/orders", json=orders | {"side": 1}).status_code == 403
        assert (
            phone.post(f"{first}/orders", json=orders | {"side": 0, "round": 2}).status_code == 409
        )
        assert phone.get(first.replace("-0.", "-1.")).status_code == 401
        assert phone.get(f"/api/battles/{battle}").status_code == 401
        assert phone.post(f"{first}/undo", json={"version": 1}).status_code == 404
        # Both saw version 1.
        for side, path in enumerate((first, second)):
            view = phone.post(f"{path}/orders", json=orders | {"side": side}).json()
        seen = {"version": view["version"]}
        assert phone.post(f"{second}/roll", json=seen).status_code == 403
        assert phone.post(f"{first}/roll", json=seen | {"rest": True}).status_code == 403
        assert len(phone.post(f"{first}/roll", json=seen).json()["rolls"]) == 1
        assert phone.post(f"{second}/roll", json=seen).status_code == 409
        gm.delete(f"/api/battles/{battle}").raise_for_status()
        assert phone.get(first).status_code == 404


@pytest.mark.parametrize(
    ("side", "message"),
    [
        ({"army": "../secret"}, 'Nothing is kept as "../secret"'),
        ({"budget": "$1"}, "this buys no elements"),
        ({"heroes": [{"name": "Al"}, {"name": "Al"}]}, "two are called Al"),
        ({"heroes": [{"name": " "}]}, "Give each hero a name"),
    ],
)
def test_a_battle_that_cannot_be_is_refused_in_words(gm, side, message):
    body = {"sides": [{"army": "egypt"} | side, {"army": "rome"}]}
    assert message in gm.post("/api/battles", json=body).json()["error"]
