"""An evening at the table in a real Chromium: the GM's tools, and phones with real touches."""

import re
import socket
import tomllib
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from at_the_table import changing, choose, click, open_fight
from serving import Served
from story import FARMYARD

PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}
DICE = "What the dice showed"
JOHN, VINCENT = "Farmer John", "Thug Vincent"


def fighter(gm, fight, name):
    return next(each for each in gm.get(fight).json()["fighters"] if each["name"] == name)


def command(gm, fight, text):
    version = gm.get(fight).json()["version"]
    reply = gm.post(f"{fight}/command", json={"version": version, "text": text})
    assert reply.status_code == 200, reply.text
    return reply.json()


def join(served, visit, fight, *names):
    seats = served.seats(fight.rpartition("/")[2])
    phone = visit(f"{served.address}/join/{seats[names[0]]}", PHONE)
    for name in names[1:]:
        phone.goto(f"{served.address}/join/{seats[name]}")
    phone.wait_for_selector("#question[data-version]")
    return phone


def touch(page, *paths):
    """Put a finger down for each path of points, move them together, and lift them."""
    session = page.context.new_cdp_session(page)
    for number, points in enumerate(zip(*paths, strict=True)):
        fingers = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(points)]
        kind = "touchMove" if number else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def pixels(page, x, y):
    place = "([x, y]) => { const m = map.getScreenCTM(); return [m.a * x + m.e, m.d * y + m.f] }"
    return page.evaluate(place, [x, y])


def line(start, end):
    return [[a + (b - a) * n / 6 for a, b in zip(start, end, strict=True)] for n in range(7)]


def serious(page):
    found = Axe().run(page).response["violations"]
    return [
        (e["id"], e["nodes"][0]["html"]) for e in found if e["impact"] in ("serious", "critical")
    ]


def test_the_gm_hurts_rolls_afflicts_and_turns_fighters_from_a_card(served, gm, visit, fight):
    page = open_fight(served, visit, fight)
    log, card = page.locator("#log"), page.locator(".card", has_text=VINCENT)

    def deed(tab, fields, button):
        card.click()
        click(page, tab)
        for label, value in fields.items():
            page.get_by_label(label, exact=True).first.fill(value)
        changing(page, lambda: click(page, button))

    card.click()
    assert serious(page) == []
    page.get_by_role("button", name=re.compile(r"^Roll HT \d+$")).click()
    expect(page.locator(".result")).to_contain_text(f"{VINCENT} checks HT")
    page.get_by_text("The same for others").click()
    page.get_by_role("checkbox", name=JOHN).check()
    page.get_by_label("Damage", exact=True).fill("2 tox")
    page.get_by_label("Past DR").check()
    before = fighter(gm, fight, JOHN)["sheet"]["hp"]
    changing(page, lambda: click(page, "Deal damage"))
    expect(card).to_contain_text(re.compile("HP 10/12.*shock -2"))
    assert fighter(gm, fight, JOHN)["sheet"]["hp"] == before - 2

    deed("Hurt", {"Points": "1"}, "Heal HP")
    expect(card).to_contain_text("HP 11/12")
    deed("Effect", {"Condition or spell": "drunk", "Seconds": "9"}, "Add effect")
    expect(card).to_contain_text(re.compile(r"drunk, \d+ s"))
    deed("Effect", {}, "End drunk")
    expect(card).not_to_contain_text("drunk")
    deed("Roll", {"Against": "HT", "At": "-1"}, "Ask the player")
    expect(page.get_by_role("heading", name=f"{VINCENT} must roll HT")).to_be_visible()
    page.get_by_label(DICE).fill("3")
    changing(page, lambda: page.keyboard.press("Enter"))
    expect(log).to_contain_text("Rolls 3: a critical success!")
    deed("Act", {}, "Reorder")
    expect(page.locator("#cards .card").last).to_contain_text(VINCENT)
    deed("Act", {}, "Turn away")
    expect(log).to_contain_text(f"{VINCENT} is turned.")
    deed("Hurt", {"Yards fallen": "1"}, "Deal a fall")
    expect(log).to_contain_text(f"{VINCENT} falls 1 yd.")
    changing(page, lambda: click(page, "Undo"))

    click(page, "More")
    click(page, "Light and rules")
    changing(page, lambda: page.get_by_role("combobox", name="Light").select_option("-3"))
    page.get_by_label("Find a rule").fill("core.bleeding")
    changing(page, page.get_by_label("core.bleeding").check)
    assert serious(page) == []
    expect(log).to_contain_text("The light is now -3.The GM switches on core.bleeding.")


def test_the_box_completes_and_acts_by_keyboard_and_every_undo_counts(served, gm, visit, fight):
    page = open_fight(served, visit, fight)
    box = page.get_by_role("combobox", name="Command")
    page.keyboard.press("/")
    for typed, completed in (("hu", "hurt "), ("vin", f"hurt {VINCENT} ")):
        page.keyboard.type(typed)
        page.keyboard.press("Tab")
        expect(box).to_have_value(completed)
    assert serious(page) == []
    page.keyboard.type("1 tox past DR")
    expect(page.locator("#reading")).to_have_text(f"Enter: hurt {VINCENT} 1 tox past DR")
    changing(page, lambda: page.keyboard.press("Enter"))
    expect(box).to_have_value("")
    assert fighter(gm, fight, VINCENT)["sheet"]["hp"] == 11

    for number in range(9):
        version = command(gm, fight, f"say line {number}")["version"]
    expect(page.locator("#log")).to_contain_text("line 8")
    page.keyboard.type("say")
    page.keyboard.press("Control+z")
    expect(box).to_have_value("")
    for _ in range(10):
        page.keyboard.press("Control+z")
    expect(page.locator("#question")).to_have_attribute("data-version", str(version + 10))
    assert fighter(gm, fight, VINCENT)["sheet"]["hp"] == 12


@pytest.fixture
def melee(gm, fight):
    """The fighter whose turn it is, with a zombie in reach."""
    name = gm.get(fight).json()["turn"]
    x, y = fighter(gm, fight, name)["at"]
    edit = {"kind": "place", "fighter": "Slow Zombie 1", "at": [x + 1, y]}
    gm.post(f"{fight}/edit", json={"version": 2, "edit": edit})
    return name


def test_no_redraw_reload_or_undo_loses_typed_dice_or_a_pick(served, gm, visit, fight, melee):
    page = open_fight(served, visit, fight)
    dice, chosen = page.get_by_label(DICE), page.locator(".commit .chosen")
    choose(page, "target", "Slow Zombie 1")
    choose(page, "weapon", "Punch")
    choose(page, "maneuver", "All-Out Attack (Determined)")
    dice.fill("1")
    changing(page, lambda: command(gm, fight, "say thunder"))
    page.keyboard.type("2")
    changing(page, lambda: click(page, "+1"))
    choose(page, "location", "neck")
    page.reload()
    expect(dice).to_have_value("12")
    expect(chosen).to_contain_text(re.compile(r"^All-Out Attack \(Determined\).*neck"))
    changing(page, lambda: click(page, "Use 12"))
    expect(page.locator("#log")).to_contain_text("Rolls 12")
    changing(page, lambda: click(page, "Undo"))
    expect(dice).to_have_value("")
    expect(chosen).to_contain_text(re.compile(r"^All-Out Attack \(Determined\).*neck"))


def test_a_phone_has_the_choice_in_view_a_cue_and_its_sheet(served, gm, visit, fight, melee):
    other = next(name for name in (JOHN, VINCENT) if name != melee)
    phone = join(served, visit, fight, other)
    expect(phone.locator("body")).not_to_have_class(re.compile("asked"))
    phone.locator("#own .card").tap()
    phone.get_by_role("button", name=re.compile(r"^Roll DX \d+$")).tap()
    expect(phone.locator(".result")).to_contain_text(f"{other} checks DX")
    assert serious(phone) == []
    command(gm, fight, f"ask {other} Per")
    expect(phone.get_by_role("heading", name=f"{other} must roll Per")).to_be_in_viewport()
    expect(phone.locator("#editor")).to_be_hidden()
    expect(phone).to_have_title(re.compile("Your move"))

    # The reply is lost, though the answer counts.
    phone.route("**/answer", lambda route: (route.fetch(), route.abort()), times=1)
    changing(phone, phone.get_by_role("button", name="Roll", exact=True).tap)
    expect(phone.locator("#toast")).to_be_empty()

    phone.goto(f"{served.address}/join/{served.seats(fight.rpartition('/')[2])[melee]}")
    expect(phone.locator("#own .card")).to_have_count(2)
    choose(phone, "maneuver", "All-Out Attack (Determined)")
    phone.locator(".choices").evaluate("(rows) => rows.scrollTo(0, 999)")
    expect(phone.locator(".commit .chosen")).to_contain_text("All-Out Attack")
    for part in (".commit .chosen", ".commit .primary", "#map"):
        expect(phone.locator(part)).to_be_in_viewport(ratio=1)
    assert serious(phone) == []


def test_a_finger_drags_taps_and_pinches_on_the_plane(served, gm, visit, fight):
    name = gm.get(fight).json()["turn"]
    phone, (x, y) = join(served, visit, fight, name), fighter(gm, fight, name)["at"]
    touch(phone, line(pixels(phone, x, y), pixels(phone, x + 2, y)))
    expect(phone.locator(".commit .chosen")).to_contain_text("Move (to a point)")
    phone.wait_for_selector("#question:not([aria-busy])")
    with phone.expect_response("**/question"):
        touch(phone, [pixels(phone, x + 3, y)])
    changing(phone, phone.get_by_role("button", name="Do it").tap)
    assert fighter(gm, fight, name)["at"] == [x + 3, y]

    scale, box = phone.evaluate("map.getScreenCTM().a"), phone.locator("#map").bounding_box()
    middle = box["y"] + box["height"] / 2
    touch(phone, line((175, middle), (155, middle)), line((215, middle), (235, middle)))
    assert phone.evaluate("map.getScreenCTM().a") == pytest.approx(2 * scale, rel=0.05)


def test_a_finger_taps_a_hex_twice_to_walk_there(served, gm, visit):
    fight = (
        "/api/fights/"
        + gm.post("/api/fights", json={"encounter": "farmhouse", "seed": 1}).json()["id"]
    )
    view = gm.get(fight).json()
    while (
        "walk"
        not in (form := gm.post(f"{fight}/question", json={"version": view["version"]}).json())
        or not form["walk"]
    ):
        view = gm.post(f"{fight}/answer", json={"version": view["version"]}).json()
    phone = join(served, visit, fight, form["fighter"])
    phone.wait_for_selector("#map .in-reach")
    taken = [each["at"] for each in view["fighters"]]
    taken += [each["line"][:2] for each in view["map"]["doors"]]
    ends = [way["route"][-1] for way in form["walk"]["reach"] if way["cost"] == 2]
    end = max(ends, key=lambda at: min(abs(at[0] - x) + abs(at[1] - y) for x, y in taken))
    touch(phone, [pixels(phone, *end)])
    expect(phone.locator("#cost")).to_contain_text("Tap again")
    changing(phone, lambda: touch(phone, [pixels(phone, *end)]))
    assert fighter(gm, fight, form["fighter"])["at"] == pytest.approx(end, abs=0.01)


def test_a_link_that_falls_silent_is_made_afresh(served, visit, fight):
    page = visit(served.link)
    page.clock.install()
    page.goto(served.address + fight.removeprefix("/api"))
    page.wait_for_selector("#question[data-version]")
    with page.expect_request("**/stream"):
        page.clock.fast_forward(13_000)


def test_the_gm_sees_a_players_screen(served, gm, visit, fight):
    command(gm, fight, "hide Slow Zombie 2")
    page = visit(served.link)
    page.goto(f"{served.address}{fight[4:]}/seats")
    with page.expect_popup() as opened:
        page.locator(".seat", has_text=JOHN).get_by_role("link").click()
    expect(opened.value.locator("#cards")).to_contain_text("Slow Zombie 3")
    assert "Slow Zombie 2" not in opened.value.content()


def test_a_phone_follows_its_party_to_the_next_fight_and_over_a_restart(tmp_path, visit):
    with socket.create_server(("127.0.0.1", 0)) as free:
        words = ("--lan", f"--port={free.getsockname()[1]}")
    with Served(tmp_path, FARMYARD, *words) as served:
        gm = served.gm
        first = "/api/fights/" + gm.get("/api/fights").json()[0]["id"]
        phone, other = join(served, visit, first, JOHN), join(served, visit, first, VINCENT)
        page = open_fight(served, visit, first)
        gm.post(f"{first}/answer", json={"version": 1})
        for text in (f"set {JOHN} FP 1", f"set {JOHN} HP 2", "set every Slow Zombie dead"):
            view = command(gm, first, text)
        while not view["ending"]:
            view = gm.post(f"{first}/answer", json={"version": view["version"]}).json()
        expect(phone.locator("#question")).to_contain_text("Won by")
        page.get_by_label("Minutes of rest").fill("40")
        changing(page, lambda: click(page, "Rest"))
        rested = fighter(gm, first, JOHN)["sheet"]
        assert rested["fp"] == 1 + 4
        page.get_by_label("The next encounter").select_option("porch")
        click(page, "Go on")
        expect(page.get_by_role("heading", name="From the last fight")).to_be_visible()
        expect(phone.locator("h1")).to_have_text(tomllib.loads(Path(FARMYARD).read_text())["name"])
        click(page, "Begin the fight")
        expect(phone.locator("h1")).to_have_text("The porch")
        expect(phone.locator("#own")).to_contain_text(re.compile(f"HP {rested['hp']}/.*FP 5/"))
        second = page.url.removeprefix(served.address)

        page.on("dialog", lambda dialog: dialog.accept())
        page.get_by_role("link", name="Players").click()
        page.locator(".seat", has_text=VINCENT).get_by_role("button", name="Revoke").click()
        expect(other.locator("body")).to_contain_text("Scan the code")
    expect(phone.locator("#offline")).to_be_visible()
    with Served(tmp_path, FARMYARD, *words) as served:
        assert len(served.gm.get("/api/fights").json()) == 2
        command(served.gm, f"/api{second}", f"ask {JOHN} Will")
        expect(phone.get_by_role("heading", name=f"{JOHN} must roll Will")).to_be_visible()
        assert other.reload().status == 401
        other.goto(f"{served.address}/join/{served.seats(second.rpartition('/')[2])[VINCENT]}")
        expect(other.locator("h1")).to_have_text("The porch")


def test_a_casters_spells_leave_room_for_a_move_in_the_folded_row(served, gm, visit):
    plan = {"distance": 30, "sides": [{"members": ["cleric"]}, {"members": ["orc"]}]}
    name = gm.post("/api/fights", json={"encounter": plan, "seed": 1}).json()["id"]
    gm.post(f"/api/fights/{name}/answer", json={"version": 1}).raise_for_status()
    row = open_fight(served, visit, f"/api/fights/{name}").get_by_role("group", name="maneuver")
    expect(row.get_by_role("radio", name=re.compile(r"^(Best: ?)?Move$"))).to_be_attached()
    expect(row.get_by_role("radio", name=re.compile("^Cast "))).to_have_count(1)
