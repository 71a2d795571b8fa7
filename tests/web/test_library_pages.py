"""The library of fighters, files dropped on any page, and a series, in a real Chromium."""

import tomllib
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from looking import serious
from map_files import as_bytes, two_rooms
from preparing import ARMORY, DUEL, PHONE, click, details, download, downloaded, drop, edit, type_in
from rollunder.table.storage.folder import SHELVES
from serving import Served

__all__ = ["edit"]

FORMATS = Path(__file__).parents[1] / "formats"
NASTY = "<img src=x onerror=alert(1)>"
BEAST = """ST 41; DX 12; IQ 6; HT 12; HP 16; Dodge 9
Claw (13): 1d+1 cutting. Reach C.
Tongue Lash (12): saps the will of the victim."""


def test_a_pasted_monster_is_corrected_and_its_encounter_follows(edit, gm):
    page, _ = edit(DUEL % "")
    page.get_by_role("region", name="Them").get_by_text("Add fighters").click()
    page.get_by_text("Paste a stat block").click()
    page.get_by_label("Stat block").fill(BEAST)
    click(page, "Add it")
    expect(page.locator("#picker-status")).to_contain_text("Not in play: Tongue Lash")
    page.get_by_role("link", name="Check and correct").click()

    page.get_by_text("The stat block, as it was read").click()
    expect(page.locator(".pieces li", has_text="Tongue Lash")).to_contain_text("not read")
    type_in(page.get_by_label("Name", exact=True), f"Lurker {NASTY}")
    type_in(page.get_by_label("ST", exact=True), 14)
    expect(page.get_by_text("was 41")).to_be_visible()
    click(page, "Add a melee attack")
    damage = page.get_by_role("group", name="Strike").get_by_label("Damage")
    type_in(damage, "lots")
    expect(page.locator("#played")).to_contain_text("Strike \u203a Damage: ")
    type_in(damage, "1d fat")
    page.get_by_role("button", name="Dealt with: Tongue Lash").click()
    page.get_by_label("Add a weapon").select_option("Spear")
    page.reload()
    expect(page.get_by_role("table", name="Attacks")).to_contain_text("Spear")

    second = page.context.new_page()
    second.goto(page.url)
    click(second, "Discard them")
    expect(second.get_by_label("ST", exact=True)).to_have_value("41")
    click(page, "Save")
    expect(page.locator("#toast")).to_contain_text("Saved")
    type_in(second.get_by_label("HP", exact=True), 1)
    click(second, "Save")
    expect(second.get_by_role("dialog")).to_contain_text("changed elsewhere")

    page.get_by_role("link", name="To Prepare").click()
    expect(page.get_by_role("region", name="Them")).to_contain_text(f"Lurker {NASTY}ST 14, DX 12")
    expect(page.locator("#odds")).to_contain_text("Trust is whole")
    assert page.locator("main img").count() == 0


def test_a_folder_is_added_and_searched(served, visit, tmp_path):
    for number in range(12):
        trait = "Night Vision 3" if number == 7 else "Luck"
        (tmp_path / f"{number}.toml").write_text(f'name = "Hénchman {number}"\ntraits = "{trait}"')
    (tmp_path / "portrait.png").write_bytes(b"\x89PNG")
    (tmp_path / "broken.gcs").write_text('{"version": 5, "profile"')
    page = visit(served.link)
    page.get_by_role("link", name="Fighters").click()
    page.wait_for_selector("#fighter-list li")
    page.locator("#picker-folder").set_input_files(tmp_path)
    report = page.get_by_role("dialog", name="Not read")
    expect(report.locator("li")).to_contain_text(["broken.gcs"])
    expect(report).to_contain_text("The other 12 came in")
    click(page, "OK")
    page.get_by_label("Search fighters").fill("henchman night")
    expect(page.locator("#fighter-list strong")).to_have_text(["Hénchman 7"])


def test_what_is_downloaded_or_dropped_anywhere_goes_to_its_place(edit, served, gm):
    page, path = edit()
    expect(page.locator("#odds")).to_contain_text("to win")
    drop(page.get_by_role("region", name="Us"), {"wanda.toml": b'name = "Wanda"'})
    expect(page.get_by_role("region", name="Us")).to_contain_text("Wanda")
    content = download(page)
    path.unlink()
    gm.delete("/api/fighters/wanda.toml")

    page.goto(f"{served.address}/tools")
    drop(page.locator("main"), {"a-duel.zip": content})
    page.wait_for_url("**/prepare?encounter=a-duel*")
    expect(page.get_by_role("region", name="Us")).to_contain_text("WandaST 10")

    page.get_by_role("link", name="Fights").click()
    page.wait_for_url("**/start")
    sheet = {"name": "xan.toml", "mimeType": "text/plain", "buffer": b'name = "Xan"'}
    page.locator("#file").set_input_files(sheet)
    expect(page.get_by_role("link", name="Xan", exact=True)).to_be_visible()

    name = gm.post("/api/fights", json={"encounter": "porch"}).json()["id"]
    drop(page.locator("h1"), {"porch.json": gm.get(f"/api/fights/{name}/export").content})
    page.wait_for_url("**/fights/*")
    assert name not in page.url


def test_encounters_are_lined_up_as_a_series(served, visit, gm):
    for foe in ("dog", "wolf"):
        sides = [{"name": "Heroes", "members": ["knight"]}, {"members": [foe]}]
        gm.post("/api/encounters", json={"name": f"The {foe}", "distance": 1, "sides": sides})
    page = visit(served.link)
    page.get_by_role("link", name="A series of fights").click()
    for name in ("the-dog.toml", "the-wolf.toml"):
        page.get_by_label("Add an encounter").select_option(name)
    click(page, "Earlier: The wolf")
    type_in(page.get_by_label("Minutes of rest"), 0)
    page.goto(f"{served.address}/series")
    expect(page.locator("#outcome")).to_contain_text("Heroes win both fights")
    expect(page.locator("#outcome")).to_contain_text("with no rest")
    expect(page.locator("#outcome td:first-child")).to_have_text(["The wolf", "The dog"])


@pytest.mark.parametrize(("scheme", "device"), [("light", None), ("dark", PHONE)])
def test_axe_finds_nothing_serious_and_nothing_is_too_wide(edit, served, scheme, device):
    more = 'map.open = true\nhouse_rules = [{ label = "mud", value = -2, rolls = "melee" }]\n'
    page, _ = edit(
        more + DUEL % '{ use = "orc", mount = "horse" }', device=device, color_scheme=scheme
    )
    found = []

    def check():
        for each in Axe().run(page).response["violations"]:
            if each["impact"] in ("serious", "critical"):
                found.append((page.url, each["id"], [node["html"] for node in each["nodes"][:3]]))
        assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]

    details(page, "Orc")
    for words in ("Plan, goal and surprise", "Who falls", "Scale, and all", "mud"):
        page.get_by_text(words).first.click()
    check()
    click(page, "Watch the worst fight")
    click(page, "Pause")
    check()
    for path, ready in (
        ("fighters", "#fighter-list li"),
        ("fighters/wizard", "#played table"),
        ("series?encounter=porch", "#outcome table"),
    ):
        page.goto(f"{served.address}/{path}")
        page.wait_for_selector(ready)
        check()
    assert found == []


def test_a_member_takes_library_gear_and_keeps_its_names_as_it_multiplies(edit):
    named = """lights = [{ name = "torch", carried_by = "Orc" }]
[[house_rules]]
label = "mud"
value = -1
rolls = "melee"
when = { name = "Orc's Warhorse" }
"""
    page, _ = edit(DUEL % '{ use = "orc", mount = "warhorse" }' + named)
    row = details(page, "Orc")
    drop(row, {"Armory.eqp": ARMORY})
    row.get_by_label("Take gear from").select_option("armory.eqp")
    row.get_by_label("Add a library weapon").select_option("Maul")
    row.get_by_label("Add library armor").select_option("Coat + Steel")
    for kind in ("Infantry", "Cavalry", "Strike Force"):
        row.get_by_label("Suit of armor").select_option(label=f"Conquistador {kind}")
        expect(row.locator(".conditions")).to_contain_text(f"in the suit Conquistador {kind}")
    type_in(row.get_by_label("Count"), 2)
    plan = downloaded(page)
    [orc] = plan["sides"][1]["members"]
    assert orc["libraries"] == ["equipment/armory.eqp"]
    assert (orc["weapons"], orc["armor"]) == ([{"use": "Maul"}], [{"use": "Coat + Steel"}])
    assert plan["lights"][0]["carried_by"] == "Orc 1"
    assert plan["house_rules"][0]["when"] == {"name": "Orc's Warhorse 1"}
    click(page, "Start the fight")
    page.wait_for_url("**/fights/*")


def test_a_body_plan_is_corrected(served, visit, gm):
    snake = """name = "Snake"
body_plan.locations = [{ name = "coils", kind = "torso", slots = 16 }]"""
    path = f"/fighters/{gm.post('/api/fighters?name=snake.toml', content=snake).json()['id']}"
    page = visit(served.link)
    page.goto(served.address + path)

    def saved():
        with page.expect_response("**/corrections"):
            click(page, "Save")
        expect(page.locator("#unsaved")).to_be_hidden()
        return tomllib.loads(gm.get(f"/api{path}").text)

    click(page, "Add a location")
    type_in(page.get_by_role("group", name="tail", exact=True).get_by_label("Its own DR"), 3)
    coils, tail = saved()["body_plan"]["locations"]
    assert (coils["slots"], tail["name"], tail["dr"]) == (16, "tail", 3)
    page.get_by_label("Start from").select_option("quadruped")
    assert saved()["body"] == "quadruped"
    page.get_by_label("Start from").select_option("humanoid")
    expect(page.get_by_role("group", name="torso", exact=True)).to_contain_text("of 9\u201310")
    click(page, "Use the usual body")
    assert saved()["body"] == "humanoid"


def test_every_kind_of_kept_file_is_deleted_once_its_users_are_named(tmp_path, visit):
    member = {"use": "zed.toml", "libraries": ["armory.eqp"]}
    files = {
        "zed.toml": b'name = "Zed"',
        "rooms.json": as_bytes(two_rooms()),
        "armory.eqp": ARMORY,
        "greaves.toml": (FORMATS / "greaves.toml").read_bytes(),
        "tables.toml": b'[elements]\n"Kite Riders" = { ts = 4, raise = "$60K", maintain = "$8K" }',
        "gliders.toml": b'name = "Gliders"\n[[elements]]\ntype = "Kite Riders"\ncount = 3',
    }
    with Served(tmp_path) as served:
        for name, content in files.items():
            served.gm.post(f"/api/files?name={name}", content=content).raise_for_status()
        plan = {"name": "Den", "map": {"file": "rooms.json"}, "sides": [{"members": [member]}]}
        served.gm.post("/api/encounters", json=plan).raise_for_status()
        page = visit(f"{served.address}/fighters")
        expect(page.locator("#file-list li")).to_have_count(5)
        assert serious(page) == []
        assert served.gm.get("/api/equipment/armory.eqp").content == ARMORY
        for name, users in {
            **dict.fromkeys(("Zed", "rooms.json", "armory.eqp"), "another:Den"),
            "tables.toml": "without it:gliders.toml",
            **dict.fromkeys(("gliders.toml", "greaves.toml"), "No other file needs it."),
        }.items():
            click(page, f"Delete {name}")
            expect(page.get_by_role("dialog")).to_contain_text(users)
            click(page, "Delete")
            expect(page.get_by_label(f"Delete {name}", exact=True)).to_have_count(0)
        page.goto(f"{served.address}/start")
        page.on("dialog", lambda dialog: dialog.accept())
        click(page, "Delete")
        expect(page.get_by_label("Play Den")).to_have_count(0)
    assert [path for shelf in SHELVES for path in (tmp_path / shelf).iterdir()] == []
