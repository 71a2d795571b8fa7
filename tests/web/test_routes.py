"""The library, the odds and the saves, through the server."""

import io
import stat
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from rollunder import load_encounter
from rollunder.importers.encounters import bundled_encounters
from rollunder.table.storage.library import Library
from rollunder.web.site import Site
from rollunder.web.tools import TOOLS

BEAR = "Cave bear\nST 20; DX 11; IQ 4; HT 13\nBite (12): 2d cutting"


def against(*foes, **keys):
    return {"sides": [{"members": ["knight"]}, {"members": list(foes)}], **keys}


def test_many_people_answering_at_once_make_one_answer(gm, fight):
    with ThreadPoolExecutor(8) as pool:
        sent = pool.map(lambda _: gm.post(f"{fight}/answer", json={"version": 2}), range(8))
        assert sorted(response.status_code for response in sent) == [200] + [409] * 7
    assert gm.get(fight).json()["version"] == 3


def test_a_script_hurts_and_heals_one_fighter(gm, fight):
    def hp_after(**edit):
        body = {"version": gm.get(fight).json()["version"], "edit": edit}
        response = gm.post(f"{fight}/edit", json=body)
        assert response.status_code == 200, response.text
        cards = {each["name"]: each for each in gm.get(fight).json()["fighters"]}
        return cards["Farmer John"]["sheet"]["hp"]

    assert hp_after(kind="change", fighter="Farmer John", hp=9) == 9
    assert hp_after(kind="damage", fighter="Farmer John", damage="4 cr", location="torso") == 5
    assert hp_after(kind="heal", fighter="Farmer John", amount=3) == 8


@pytest.mark.parametrize(
    ("route", "body", "message"),
    [
        ("answer", {"total": "nine"}, "total: "),
        ("answer", {"picks": [["where", [1e300, 0]]]}, "picks.0.1"),
        ("edit", {"edit": {"kind": "change", "fighter": "Farmer John", "hp": 10**30}}, "hp: "),
        ("edit", {"edit": {"kind": "arrive", "fighters": ["Farmer John"]}}, "edit: "),
        ("fighters", {"use": "orc", "side": "Hoard"}, 'Did you mean "Horde"'),
        ("fighters", {"use": "orc", "side": "Horde", "count": 199}, "limit of 200"),
        ("redo", {}, "nothing to redo"),
    ],
)
def test_a_bad_request_names_its_field_and_changes_nothing(gm, fight, route, body, message):
    response = gm.post(f"{fight}/{route}", json={"version": 2, **body})
    assert response.status_code == 400
    assert message in response.json()["error"]
    assert gm.get(fight).json()["version"] == 2


@pytest.mark.parametrize("name", bundled_encounters())
def test_an_encounter_is_the_same_after_the_editor_has_kept_it(name, tmp_path):
    (tmp_path / "encounters").mkdir()
    (tmp_path / "fighters").mkdir()
    library = Library(tmp_path)
    kept = load_encounter(tmp_path / "encounters" / library.keep(library.plan(name)))
    assert replace(kept, source=name) == load_encounter(name)


def test_a_download_runs_on_the_command_line(gm, tmp_path, document):
    use = gm.post("/api/fighters", content=BEAR.encode("utf-16")).json()["id"]
    kept = gm.post("/api/encounters", json=against(use, name="Den", light="torchlight")).json()[
        "id"
    ]
    zipfile.ZipFile(io.BytesIO(gm.get(f"/api/encounters/{kept}/file").content)).extractall(tmp_path)
    names = [each["name"] for each in document("fight", tmp_path / "den.toml")["fighters"]]
    assert names == ["Knight", "Cave bear"]

    uploaded = gm.post("/api/encounters/import", content=(tmp_path / "den.toml").read_bytes())
    assert uploaded.json()["id"] == kept


def test_a_second_sheet_of_the_same_name_does_not_replace_the_first(gm):
    sheets = [f'name = "Twin"\nst = {st}' for st in (11, 12, 11)]
    ids = [gm.post("/api/fighters?name=Twin.TOML", content=text).json()["id"] for text in sheets]
    assert ids == ["twin.toml", "twin-2.toml", "twin.toml"]
    assert gm.get("/api/fighters/twin.toml").text == sheets[0]


def test_balancing_finds_more_foes_for_a_lower_chance(gm):
    plan = {"sides": [{"members": ["guard"]}, {"members": ["peasant"]}], "distance": 2}
    assert gm.post("/api/odds", json=plan).json()["sides"][0]["win"] > 0.7
    found = gm.post("/api/balance", json={"encounter": plan, "side": 1, "member": 0, "win": 0.01})
    assert found.json()["count"] > 1
    assert f"With {found.json()['count']} x Peasant" in found.json()["verdict"]


def test_a_loadout_chosen_in_the_editor_is_worn_in_the_fight(gm):
    plan = against({"use": "peasant", "suit": {"use": "conquistador-cavalry"}})
    kept = gm.post("/api/encounters", json=plan).json()["id"]
    name = gm.post("/api/fights", json={"encounter": kept}).json()["id"]
    sides = gm.get(f"/api/fights/{name}/export").json()["blobs"][0]["encounter"]["sides"]
    assert len(sides[1]["members"][0]["character"]["wear"][0]["pieces"]) > 5


def test_survivors_carry_their_wounds_into_the_next_encounter(gm, fight):
    for version, keys in enumerate(
        [{"hp": 4, "fp": 6}, {"fighter": "Thug Vincent", "state": "dead"}], 2
    ):
        edit = {"kind": "change", "fighter": "Farmer John", **keys}
        gm.post(f"{fight}/edit", json={"version": version, "edit": edit})
    plan = gm.get(f"/api/encounters/{gm.post(f'{fight}/survivors').json()['id']}").json()
    plan["sides"][1]["members"] = ["dog"]
    name = gm.post("/api/fights", json={"encounter": plan}).json()["id"]
    cards = {
        each["name"]: each["sheet"] for each in gm.get(f"/api/fights/{name}").json()["fighters"]
    }
    assert set(cards) == {"Detective Avery", "Farmer John", "Dog"}
    assert (cards["Farmer John"]["hp"], cards["Farmer John"]["fp"]) == (4, 6)


def test_a_fight_is_exported_deleted_and_imported(gm, fight):
    view, exported = gm.get(fight).json(), gm.get(f"{fight}/export").content
    assert gm.get(f"{fight}/log.md").text.startswith("# The farmhouse")
    assert gm.delete(fight).status_code == 204
    assert gm.get(fight).status_code == 404
    name = gm.post("/api/fights/import", content=exported).json()["id"]
    assert gm.get(f"/api/fights/{name}").json() == view


def test_each_calculator_answers_its_defaults_and_explains_bad_input(gm):
    for name, tool in TOOLS.items():
        page = gm.get(f"/tools/{name}")
        assert (page.status_code, "</h2>" in page.text) == (200, True), name
        *_, last = tool.form({}).controls()
        page = gm.get(f"/tools/{name}", params={last.name: "?nonsense"})
        assert (page.status_code, 'class="panel problem"' in page.text) == (400, True), name


def test_the_feats_page_leaves_no_fighter_under_typed_figures(gm):
    typed = {"st": "12", "weight": "180 lb", "height": "6 ft"}
    page = gm.get("/tools/feats", params={"fighter": "hill-giant", **typed}).text
    alone = gm.get("/tools/feats", params=typed).text
    assert "Hill Giant is not used" in page
    assert page.partition("<h2>This body")[2] == alone.partition("<h2>This body")[2] != ""
    # 180 lb over ST 12.
    for words in ("Weight to ST (WSR) 15", "distance factor (Jd)", "distance factor (Td)"):
        assert words in page


@pytest.mark.parametrize(("basis", "has_its_move"), [("sheet", True), ("gulliver", False)])
def test_the_feats_page_holds_a_lion_to_its_move_unless_told(gm, basis, has_its_move):
    page = gm.get("/tools/feats", params={"fighter": "lion", "basis": basis})
    assert (page.status_code, "Move 10 yd/s" in page.text) == (200, has_its_move)


def test_the_odds_page_refuses_too_many_dice(gm):
    sheet = 'name = "Titan"\nst = 1000'
    titan = gm.post("/api/fighters?name=titan.toml", content=sheet).json()["id"]
    page = gm.get("/tools/odds", params={"attacker": titan})
    assert (page.status_code, "up to 40 dice" in page.text) == (400, True)


def test_a_sheet_that_is_already_kept_is_not_offered_in_place_of_a_newer_one(gm):
    def upload(st):
        return gm.post("/api/fighters?name=mo.toml", content=f'name = "Mo"\nst = {st}').json()

    first, second = upload(10), upload(13)
    assert second["older"] == first["id"]
    assert [upload(10), upload(13)] == [first, {**second, "older": None}]


def test_the_wounds_page_gives_the_figure_of_the_rules(gm):
    assert "<h2>13 injury</h2>" in gm.get("/tools/wounds?fighter=peasant&damage=9+cut").text


def test_a_port_in_use_or_a_bad_folder_is_explained(served, run, tmp_path):
    code, _, error = run("serve", "--port", served.address.rpartition(":")[2], "--data", tmp_path)
    assert (code, "--port: cannot use port" in error) == (2, True)
    (tmp_path / "file").touch()
    code, _, error = run("serve", "--port", 0, "--data", tmp_path / "file")
    assert (code, "--data: cannot write" in error) == (2, True)


def test_the_odds_page_names_the_best_option_that_keeps_a_defense(gm, run):
    printed = run("odds", "thug-vincent", "slow-zombie")[1]
    [line] = [each for each in printed.splitlines() if each.startswith("Best that keeps a defense")]
    assert f"<h2>{line}</h2>" in gm.get("/tools/odds").text


def nested(depth):
    return '{"a":' * depth + "1" + "}" * depth


ODD_JSON = [
    nested(900),
    nested(100_000),
    f'{{"sides": [{{"members": [{{"use": "orc", "armor": {nested(900)}}}]}}]}}',
    f'{{"house_rules": [{{"when": {nested(900)}}}]}}',
    '{"sides": ' + "[" * 900 + "]" * 900 + "}",
    '{"distance": NaN}',
    '{"distance": 1' + "0" * 5000 + "}",
    '{"\\ud800": 1}',
    '{"sides": [{"members": [null]}]}',
    '{"sides": [{"members": ["\\ud800"]}]}',
]


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("POST /api/odds", "?"),
        ("POST /api/balance", '{"side": 1, "member": 0, "encounter": ?}'),
        ("POST /api/encounters", "?"),
        ("POST /api/encounters/file", "?"),
        ("POST /api/encounters/import", "?"),
        ("PUT /api/encounters/den.toml", "?"),
        ("POST /api/fighters", "?"),
        ("POST /api/files", "?"),
        ("POST /api/fighters/orc/copy", '{"changed": {"name": ?}}'),
        ("POST /api/fighters/orc/copy", '{"given": {"weapons": ?}}'),
        ("POST /api/plans", "?"),
        ("POST /api/runs", '{"run": 0, "encounter": ?}'),
        ("POST /api/runs/fight", '{"run": 0, "second": 1, "encounter": ?}'),
        ("POST /api/series", '{"encounters": [?]}'),
        ("POST /api/rules", '{"rules": [?]}'),
        ("POST /api/fights", '{"encounter": ?}'),
        ("POST /api/fights/import", '{"format": "rollunder fight", "version": 1, "blobs": [?]}'),
        ("POST FIGHT/edit", '{"version": 2, "edit": ?}'),
        ("POST FIGHT/answer", '{"version": 2, "picks": [["target", ?]]}'),
        ("POST FIGHT/fighters", '{"version": 2, "side": "Horde", "use": ?}'),
    ],
)
def test_odd_json_is_a_400_with_an_error(gm, fight, route, body):
    method, path = route.replace("FIGHT", fight).split()
    for odd in ODD_JSON:
        sent = {"content": body.replace("?", odd), "headers": {"content-type": "application/json"}}
        response = gm.request(method, path, **sent)
        assert (response.status_code, "error" in response.json()) == (400, True), odd[:60]


def test_a_save_may_carry_the_version_that_it_saw(gm):
    path = f"/api/encounters/{gm.post('/api/encounters', json={'name': 'Twice'}).json()['id']}"
    seen = {"if-match": gm.get(path).headers["etag"]}
    assert gm.put(path, json={"distance": 3}, headers=seen).status_code == 200
    assert gm.put(path, json={"distance": 4}, headers=seen).status_code == 409
    assert gm.get(path).json() == {"distance": 3}
    assert gm.put(path, json={"distance": 5}).status_code == 200


def open_to_others(path):
    return bool(stat.S_IMODE(path.stat().st_mode) & 0o077)


@pytest.mark.parametrize("existing", [False, True])
def test_the_data_folder_is_its_owners_alone(tmp_path, existing):
    folder = tmp_path / "data"
    if existing:
        (folder / "fights").mkdir(0o755, parents=True)
        folder.chmod(0o755)
    site = Site(folder, lan=True)
    site.library.add_fighter(BEAR.encode(), "bear.txt")
    site.saves.start(load_encounter("porch"), 1)
    assert [path for path in (folder, *folder.rglob("*")) if open_to_others(path)] == []


def test_a_folder_that_holds_other_things_keeps_its_mode_and_ours_are_closed(tmp_path):
    (tmp_path / "recipes.txt").touch()
    tmp_path.chmod(0o755)
    Site(tmp_path)
    assert open_to_others(tmp_path)
    assert not any(open_to_others(path) for path in tmp_path.iterdir() if path.is_dir())
