"""Drawing an encounter's map, and watching it fought, in a real Chromium."""

import io
import math
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from map_files import as_bytes, hut, two_rooms
from preparing import DUEL, PHONE, click, downloaded, drop, edit, started, type_in

__all__ = ["edit"]

PIXELS = """([x, y]) => {
  const at = new DOMPoint(x, y).matrixTransform(document.getElementById("map").getScreenCTM());
  return [at.x, at.y];
}"""


def pixels(page, point):
    page.locator("#map").scroll_into_view_if_needed()
    return page.evaluate(PIXELS, point)


def drag(page, start, end):
    page.mouse.move(*pixels(page, start))
    page.mouse.down()
    page.mouse.move(*pixels(page, end), steps=3)
    page.mouse.up()


def tap(page, *points):
    for point in points:
        page.mouse.click(*pixels(page, point))


def use(page, tool):
    page.get_by_role("radio", name=tool).check()


def token(page, name):
    return page.get_by_role("button", name=f"{name} on the map")


def place_of(page, name):
    numbers = re.findall(r"-?[\d.]+", token(page, name).get_attribute("transform"))
    return [float(each) for each in numbers]


def settle(page):
    expect(page.locator("#odds:not(.stale)")).to_contain_text("to win")


def test_a_picture_is_drawn_on_and_fought_on(edit, gm):
    page, _ = edit()
    picture = io.BytesIO()
    Image.new("RGB", (240, 120), "green").save(picture, "PNG")
    expect(token(page, "Orc")).to_be_visible()
    drop(page.locator("h1"), {"yard.png": picture.getvalue()})
    page.get_by_label("Yards from its left edge").fill("24")
    page.keyboard.press("Enter")
    expect(page.locator("#map image")).to_be_attached()
    settle(page)

    drag(page, place_of(page, "Knight"), [3, 5])
    settle(page)
    drag(page, place_of(page, "Orc"), [18, 5])
    use(page, "Wall")
    tap(page, [10, 0], [10, 10], [14, 10])
    page.keyboard.press("Escape")
    use(page, "Door")
    drag(page, [10, 4], [10, 6])
    use(page, "Exit")
    drag(page, [21, 1], [22, 3])
    use(page, "Cover")
    tap(page, [6, 2], [6, 8])
    use(page, "Erase")
    tap(page, [6, 8])
    use(page, "Lamp")
    tap(page, [15, 2])
    use(page, "Move")
    tap(page, [10, 5])
    page.locator("#map-selected").get_by_label("State").select_option("locked")
    token(page, "Orc").click()
    click(page, "About face")
    settle(page)

    plan = downloaded(page)
    assert plan["map"]["walls"] == [[[10, 0], [10, 10]], [[10, 10], [14, 10]]]
    assert plan["map"]["doors"] == [{"at": [10, 4], "to": [10, 6], "state": "locked"}]
    near = lambda *point: pytest.approx(point, abs=0.1)  # noqa: E731
    assert [each["at"] for each in plan["cover"] + plan["lights"]] == [near(6, 2), near(15, 2)]
    assert plan["map"]["exits"] == [{"at": near(21, 1), "to": near(22, 3)}]

    page.get_by_text("Scale, and all that you have drawn").click()
    type_in(page.get_by_label("Scale: yards across"), 48)
    assert downloaded(page)["map"]["walls"][0] == [[20, 0], [20, 20]]
    click(page, "Undo")
    cards = {card["name"]: card for card in started(page, gm)}
    assert math.dist(cards["Knight"]["at"], [3, 5]) < 0.7
    assert math.dist(cards["Orc"]["at"], [18, 5]) < 0.7
    assert cards["Orc"]["facing"][0] > 0.4  # Its back is to the knight.


def test_a_group_moves_as_one_or_is_split_and_the_keyboard_does_as_much(edit):
    page, _ = edit(DUEL % '{ use = "orc", count = 3 }')
    expect(token(page, "Orc 3")).to_be_visible()
    drag(page, place_of(page, "Orc 2"), [7, -2])
    expect(token(page, "Orc 1")).to_have_attribute("transform", "translate(7,-2)")
    page.get_by_label("Move a group as one").uncheck()
    drag(page, place_of(page, "Orc 3"), [4, 3])
    expect(page.locator('.member[aria-label="Orc"]')).to_have_count(2)
    settle(page)
    token(page, "Knight").focus()
    page.keyboard.press("ArrowRight")
    us, them = (side["members"] for side in downloaded(page)["sides"])
    assert us == [{"use": "knight", "at": [1, 0]}]
    assert them == [{"use": "orc", "count": 2, "at": [7, -2]}, {"use": "orc", "at": [4, 3]}]

    use(page, "Wall")
    page.locator("#map").focus()
    for key in ("Enter", "ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    place = downloaded(page)["map"]
    [[start, end]] = place["walls"]
    assert (place["open"], end) == (True, [start[0], start[1] + 2])
    click(page, "Line everyone up afresh")
    assert "at" not in downloaded(page)["sides"][0]["members"][0]


def test_a_secret_door_is_opened_and_a_map_is_deleted(edit, gm):
    page, _ = edit()
    expect(token(page, "Orc")).to_be_visible()
    drop(page.locator("h1"), {"vault.json": as_bytes(two_rooms(kind=6))})
    expect(page.locator("#map .sealed")).to_be_attached()
    page.get_by_text("Scale, and all that you have drawn").click()
    click(page, "Secret door 1")
    click(page, "Make a door of it")
    expect(page.get_by_role("button", name="Secret door 1: shut")).to_be_attached()
    settle(page)
    before = downloaded(page)
    drag(page, place_of(page, "Orc"), [10, 3.5])
    expect(page.locator("#toast")).to_contain_text("Nobody can stand there")
    assert downloaded(page) == before

    click(page, "Delete this map")
    expect(page.get_by_role("dialog")).to_contain_text("A duel (not saved)")
    click(page, "Delete")
    expect(page.locator("#map-choice select")).to_have_value("/plane")
    assert "vault.json" not in gm.get("/api/library").json()["maps"]


def test_the_odds_are_explained_and_a_run_is_watched_and_taken_over(edit, gm):
    page, _ = edit("distance = 4\nmap.open = true\n" + DUEL % '"ogre"')
    settle(page)
    page.get_by_text("Who falls").click()
    expect(page.get_by_role("table", name="Who falls")).to_contain_text("mostly to Knight's")
    page.get_by_label("Show where they fall").check()
    expect(page.locator("#map .fall").first).to_be_attached()

    click(page, "Watch a typical fight")
    click(page, "Pause")
    while "second 3 of" not in page.locator("#watch b").inner_text():
        click(page, "The next turn")
    click(page, "The turn before")
    seen = {name: place_of(page, name) for name in ("Knight", "Ogre")}
    click(page, "The next turn")
    click(page, "Take over from second 3")
    page.wait_for_url("**/fights/*")
    view = gm.get(f"/api/fights/{page.url.rpartition('/')[2]}").json()
    assert (view["second"], view["asking"]["kind"]) == (2, "pause")
    assert all(math.dist(card["at"], seen[card["name"]]) < 0.4 for card in view["fighters"])

    page.go_back()
    page.get_by_text("Which plan is best").click()
    click(page, "Rank the plans")
    click(page, "Use the plan: Hold a doorway")
    assert downloaded(page)["sides"][0]["plan"] == "hold"


def test_a_finger_places_a_fighter_and_draws_a_wall(edit):
    page, _ = edit(device=PHONE)
    screen = page.context.new_cdp_session(page)

    def swipe(*points):
        steps = [[{"x": x, "y": y}] for x, y in (pixels(page, point) for point in points)]
        kinds = ["touchStart", *["touchMove"] * (len(steps) - 1), "touchEnd"]
        for kind, touches in zip(kinds, [*steps, []], strict=True):
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    expect(token(page, "Orc")).to_be_visible()
    swipe([10, 0], [9, -1], [8, -3])
    use(page, "Wall")
    swipe([5, -2], [5, 0], [5, 2])
    plan = downloaded(page)
    assert plan["sides"][1]["members"] == [{"use": "orc", "at": [8, -3]}]
    assert plan["map"]["walls"] == [[[5, -2], [5, 2]]]


def test_a_files_own_door_and_walls_are_erased_and_come_back_with_undo(edit, gm):
    gm.post("/api/maps?name=hut.dd2vtt", content=as_bytes(hut())).raise_for_status()
    page, _ = edit(DUEL % '"orc"' + '[map]\nfile = "hut.dd2vtt"\nyards_per_square = 1')
    door = page.get_by_role("button", name="Door 1: shut")
    expect(door).to_be_attached()
    use(page, "Erase")
    tap(page, [5.5, 9], [2, 2], [9, 13.5])
    expect(door).to_have_count(0)
    drag(page, [8, 5], [10, 6])
    settle(page)
    drawn = downloaded(page)["map"]
    assert drawn["doors"] == [{"name": "Door 1", "erased": True}]
    corners = [round(n, 1) for area in drawn["erase"] for corner in area.values() for n in corner]
    assert corners == pytest.approx([9, 13.5, 8, 5, 10, 6], abs=0.11)
    for _ in range(3):
        click(page, "Undo")
    expect(door).to_be_attached()
