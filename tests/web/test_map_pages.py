"""Maps in a real Chromium."""

import re
import tomllib

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from seeing import two_halves

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}
ROOMS = """\
################
#....#....#....#
#1...+....+...2#
#....#....#....#
################"""
ANN = """
name = "Ann"
speed = 7
[[attacks]]
name = "Breath"
level = 14
damage = "1d burn"
cone = 3
range = 6
hands = 0
"""
ROW = 0.07 + 3**0.5
"""The y of the hexes that run along the middle of the rooms."""


class Sitting:
    """A fight on a map, begun, in which Ann is to act against one who never does."""

    def __init__(self, served, visit, place, at=(1.25, ROW), foe_at=(14, 2)):
        self.served, self.visit, self.gm = served, visit, served.gm
        ann = self.gm.post("/api/fighters?name=ann.toml", content=ANN).json()["id"]
        bob = self.gm.post("/api/fighters?name=bob.toml", content='name="Bob"\nmove=0\niq=5')
        sides = [
            {"members": [{"use": use, "at": point}]}
            for use, point in ((ann, at), (bob.json()["id"], foe_at))
        ]
        started = self.gm.post("/api/fights", json={"encounter": {"map": place, "sides": sides}})
        self.id = started.json()["id"]
        self.post("answer")

    def view(self):
        return self.gm.get(f"/api/fights/{self.id}").json()

    def post(self, route, **body):
        body["version"] = self.view()["version"]
        self.gm.post(f"/api/fights/{self.id}/{route}", json=body).raise_for_status()

    def at(self, name):
        return next(each["at"] for each in self.view()["fighters"] if each["name"] == name)

    def screen(self, device=LAPTOP, player=None, **options):
        token = player and self.served.seats(self.id)[player]
        link = f"{self.served.address}/join/{token}" if player else self.served.link
        page = self.visit(link, device, **options)
        page.goto(f"{self.served.address}/fights/{self.id}")
        page.wait_for_selector("#map .in-reach")
        page.locator("#map").scroll_into_view_if_needed()
        return page


@pytest.fixture
def rooms(served, visit):
    return Sitting(served, visit, {"grid": ROOMS})


def pixels(page, x, y):
    place = "([x, y]) => new DOMPoint(x, y).matrixTransform(map.getScreenCTM()).toJSON()"
    found = page.evaluate(place, [x, y])
    return found["x"], found["y"]


def scale(page):
    return page.evaluate("map.getScreenCTM().a")


def test_a_route_shows_its_cost_under_the_pointer_and_a_click_takes_it(rooms):
    page = rooms.screen()
    page.mouse.move(*pixels(page, 3.3, ROW))
    expect(page.locator("#cost")).to_have_text("2 of Move 7.")
    expect(page.locator(".trail.pointed")).to_have_count(1)
    page.mouse.move(*pixels(page, 7.25, ROW))  # Behind the door.
    expect(page.locator("#cost")).to_be_empty()
    page.mouse.click(*pixels(page, 3.3, ROW))
    expect(page.locator("#log")).to_contain_text("Ann moves 2 yd")
    assert rooms.at("Ann") == pytest.approx([3.25, ROW])


def test_a_player_taps_to_move_opens_a_door_and_sees_beyond_it(rooms):
    phone = rooms.screen(PHONE, "Ann")
    expect(phone.locator(".door")).to_have_count(1)
    phone.touchscreen.tap(*pixels(phone, 4.2, ROW))
    expect(phone.locator("#cost")).to_have_text("3 of Move 7. Tap again to go.")
    assert rooms.at("Ann")[0] == 1.25
    phone.touchscreen.tap(*pixels(phone, 4.2, ROW))
    phone.wait_for_selector(".door.usable", state="attached")
    phone.locator("#map").scroll_into_view_if_needed()
    phone.touchscreen.tap(*pixels(phone, 5, 2.3))
    expect(phone.locator("#thing-menu")).not_to_contain_text("GM")
    phone.get_by_role("button", name="Ann: Ready (open a door)").tap()
    expect(phone.get_by_role("radio", name="Ready (open a door)")).to_be_checked()
    phone.get_by_role("button", name="Do it").tap()
    expect(phone.locator(".door")).to_have_count(2)
    expect(phone.locator(".door.open")).to_have_count(1)
    assert "Bob" not in phone.content()


def test_the_gm_locks_a_door_drags_a_foe_and_undoes_both(rooms):
    page = rooms.screen()
    page.mouse.click(*pixels(page, 10, 2))
    page.get_by_role("button", name="GM: Lock it").click()
    expect(page.locator(".door.locked")).to_have_attribute("aria-label", re.compile("^Door 2"))
    before = rooms.at("Bob")
    page.mouse.move(*pixels(page, *before))
    page.mouse.down()
    page.mouse.move(*pixels(page, 7.1, ROW + 0.2), steps=3)
    page.mouse.up()
    expect(page.locator("#log")).to_contain_text("Bob is moved")
    assert rooms.at("Bob") == pytest.approx([7.25, ROW])
    page.keyboard.press("Control+z")
    expect(page.locator("#log")).not_to_contain_text("Bob is moved")
    page.keyboard.press("Control+z")
    expect(page.locator(".door.locked")).to_have_count(0)
    assert rooms.at("Bob") == before


def test_an_area_and_a_point_are_shown_before_they_are_used(rooms):
    rooms.post("edit", edit={"kind": "place", "fighter": "Bob", "at": [4.25, ROW]})
    page = rooms.screen()
    expect(page.locator("#map .area")).to_have_count(1)
    maneuvers = page.get_by_role("group", name="maneuver", exact=True)
    maneuvers.get_by_role("button").click()
    maneuvers.get_by_role("radio", name="Wait (cover a point)").check()
    page.wait_for_selector("#map.pointing")
    page.mouse.click(*pixels(page, 2.8, 2.7))
    # The outline of the hex at (2.75, 2.67) starts from its upper left corner.
    expect(page.locator(".goal.chosen")).to_have_attribute("d", re.compile(r"^M2\.25 2\.379"))
    assert rooms.at("Ann")[0] == 1.25


def test_a_large_dungeon_opens_on_the_fighters_and_pans_and_zooms(served, visit):
    def square(x, y):
        if x % 100 == 0 or y % 100 == 0 or x % 10 == y % 10 == 0:
            return "#"
        return "." if x % 10 and y % 10 else "+" if 5 in (x % 10, y % 10) else "#"

    grid = "\n".join("".join(square(x, y) for x in range(101)) for y in range(101))
    page = Sitting(served, visit, {"grid": grid}, (83, 74), (4, 4)).screen()
    ann = page.locator('.token[data-key="Ann"]')
    expect(ann).to_be_in_viewport()
    near = scale(page)
    assert near > 20
    x, y = pixels(page, 81, 72)
    page.mouse.move(x, y)
    page.mouse.wheel(0, 100)
    page.wait_for_function(f"() => map.getScreenCTM().a < {near - 1}")
    assert pixels(page, 81, 72) == pytest.approx((x, y), abs=2)
    page.mouse.down()
    page.mouse.move(x + 60, y + 40, steps=3)
    page.mouse.up()
    assert pixels(page, 81, 72) == pytest.approx((x + 60, y + 40), abs=2)
    page.get_by_role("button", name="All of the map").click()
    frame = page.locator("#map").bounding_box()
    assert 0.9 * frame["height"] < 100 * scale(page) < frame["height"]


def test_two_fingers_zoom(rooms):
    phone = rooms.screen(PHONE, "Ann")
    before, (x, y) = scale(phone), pixels(phone, 2.5, 3)
    session = phone.context.new_cdp_session(phone)
    for kind, apart in (("touchStart", 40), ("touchMove", 60), ("touchMove", 80), ("touchEnd", 0)):
        fingers = [{"x": x + way * apart, "y": y} for way in (-1, 1) if apart]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    assert scale(phone) == pytest.approx(2 * before, rel=0.05)
    assert rooms.at("Ann")[0] == 1.25


@pytest.mark.parametrize(("device", "scheme"), [(LAPTOP, "light"), (PHONE, "dark")])
def test_the_picture_is_drawn_and_the_page_is_accessible(served, visit, tmp_path, device, scheme):
    content = two_halves(tmp_path / "halves.dd2vtt").read_bytes()
    name = served.gm.post("/api/maps?name=halves.dd2vtt", content=content).json()["id"]
    sitting = Sitting(served, visit, {"file": name}, (3, 3), (17, 8))
    sizes = []
    for player in (None, "Ann"):
        page = sitting.screen(device, player, color_scheme=scheme)
        link = page.locator("#map image").get_attribute("href")
        load = "async (s) => { const i = new Image(); i.src = s; await i.decode(); return i.width }"
        sizes.append(page.evaluate(load, link))
        assert [each["id"] for each in Axe().run(page).response["violations"]] == []
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert sizes[0] == 480 > sizes[1]


def test_the_editor_keeps_a_map_a_plan_a_goal_and_an_arrival(served, visit):
    written = f'''
name = "Last stand"
[map]
grid = """
{ROOMS}"""
exits = [{{ at = [2, 1] }}]
doors = [{{ name = "Door 1", state = "locked" }}]
[[sides]]
plan = "hold"
goal = {{ survive = 30 }}
members = [{{ use = "knight" }}, {{ use = "dog", arrives = 5 }}]
[[sides]]
goal = "escape"
members = [{{ use = "ogre" }}]
'''
    name = served.gm.post("/api/encounters/import?name=stand.toml", content=written).json()["id"]
    page = visit(served.link)
    page.goto(f"{served.address}/prepare?encounter={name}")
    for words in (
        "Plan: hold a doorway",
        "Goal: survive for 30 s",
        "Goal: escape",
        "arriving in second 5",
    ):
        expect(page.locator("#sides")).to_contain_text(words)
    page.get_by_label("Name", exact=True).fill("First stand")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator("#toast")).to_contain_text("Saved")
    saved = tomllib.loads((served.folder / "encounters" / name).read_text())
    assert saved == tomllib.loads(written) | {"name": "First stand"}
