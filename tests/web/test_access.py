"""Who may do what. Every route is tried, so a new one is covered as soon as it exists."""

import json
import re
from contextlib import contextmanager
from importlib import import_module
from pkgutil import walk_packages

import pytest

from rollunder import web
from rollunder.web.guard import BODY_BYTES
from serving import Served

MODULES = [import_module(each.name) for each in walk_packages(web.__path__, "rollunder.web.")]
ROUTES = [
    (method, route.path)
    for module in MODULES
    if hasattr(module, "router")
    for route in module.router.routes
    for method in route.methods
    if not route.path.startswith(("/join/", "/command/", "/api/command/"))
]
"""All but those that have a token in their path."""
FOR_PLAYERS = {
    ("GET", "/"),
    ("GET", "/fights/{name}"),
    *(("GET", "/api/fights/{name}" + tail) for tail in ("", "/stream", "/log")),
    *(("GET", "/api/fights/{name}" + tail) for tail in ("/ground", "/picture", "/sheet")),
    *(("POST", "/api/fights/{name}" + tail) for tail in ("/question", "/answer", "/roll")),
}


def name_of(fight):
    return fight.rpartition("/")[2]


def status(client, method, path, name, **options):
    with client.stream(method, path.replace("{name}", name), **options) as response:
        return response.status_code


@contextmanager
def seated(served, fight, asked):
    """Give a client for the player who is asked, or for one who is not."""
    who = served.gm.get(fight).json()["asking"]["fighter"]
    seats = served.seats(name_of(fight))
    token = next(token for name, token in seats.items() if (name == who) == asked)
    with served.client() as client:
        client.get(f"/join/{token}")
        yield client


def views(lines):
    return (json.loads(line[6:]) for line in lines if line.startswith("data: "))


def test_no_token_or_a_forged_one_gets_nothing(served, fight):
    name = name_of(fight)
    one, other, *_ = (token.split(".") for token in served.seats(name).values())
    forged = ["", "gm", "gm.", f"gm.{one[2]}", ".".join([*other[:2], one[2]]), "a.%%.b", "é.é"]
    with served.client() as client:
        for token in forged:
            headers = {"authorization": f"Bearer {token}".strip().encode()}
            assert {status(client, *route, name, headers=headers) for route in ROUTES} == {401}
        assert client.get("/join/gm.AAAA").status_code == 401


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "rebound.example"},
        {"host": "127.0.0.1.rebound.example:80"},
        {"origin": "http://elsewhere.example"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
        {"sec-fetch-site": "cross-site", "sec-fetch-mode": "no-cors"},
    ],
)
def test_a_foreign_host_or_origin_is_refused_even_with_the_gms_token(gm, fight, headers):
    assert {status(gm, *route, name_of(fight), headers=headers) for route in ROUTES} == {403}


def test_a_player_has_only_the_players_routes_of_their_own_fight(served, gm, fight):
    other = gm.post("/api/fights", json={"encounter": "farmhouse"}).json()["id"]
    with seated(served, fight, asked=True) as player:
        let_in = {r for r in ROUTES if status(player, *r, name_of(fight)) != 403}
        elsewhere = {r for r in ROUTES if status(player, *r, other) != 403}
    assert (let_in, elsewhere) == (FOR_PLAYERS, {("GET", "/")})


def test_a_player_answers_only_for_their_own_fighter(served, gm, fight):
    with seated(served, fight, asked=False) as player:
        asked = gm.get(fight).json()["asking"]["fighter"]
        for name in (asked, "Slow Zombie 1"):
            assert player.get(f"{fight}/sheet", params={"fighter": name}).status_code == 403
            roll = {"version": 2, "fighter": name, "what": "DX"}
            assert player.post(f"{fight}/roll", json=roll).status_code == 403
        assert player.get(fight, params={"as": asked}).json()["you"] != asked
        for route in ("question", "answer"):
            assert player.post(f"{fight}/{route}", json={"version": 2}).status_code == 403
    with seated(served, fight, asked=True) as player:
        assert player.post(f"{fight}/answer", json={"version": 2}).status_code == 200
    assert gm.get(fight).json()["version"] == 3


def test_a_players_stream_follows_the_fight_and_holds_no_secrets(served, gm, fight):
    edits = [
        {"kind": "change", "fighter": "Slow Zombie 2", "hp": -7654, "note": "the mayor"},
        {"kind": "change", "fighter": "Slow Zombie 3", "hidden": True},
    ]
    with seated(served, fight, asked=True) as player, player.stream("GET", f"{fight}/stream") as s:
        stream = views(s.iter_lines())
        assert next(stream)["sheet"]["hp"] > 0
        for version, edit in enumerate(edits, 2):
            told = gm.post(f"{fight}/edit", json={"version": version, "edit": edit}).text
            view = next(stream)
        sent = [
            json.dumps(view),
            player.get(f"{fight}/log").text,
            player.post(f"{fight}/question", json={"version": 4}).text,
            player.get("/").text,
        ]
    assert view["version"] == 4
    assert "Slow Zombie 2" in sent[0]
    for secret in ("7654", "the mayor", "Slow Zombie 3"):
        assert secret in told
        assert secret not in "".join(sent)


def test_without_lan_it_needs_no_token_and_still_checks_the_host(tmp_path):
    with Served(tmp_path, "porch") as served, served.client() as client:
        assert "The porch" in client.get("/").text
        assert client.get("/", headers={"host": "rebound.example"}).status_code == 403
        assert (
            "--lan" in client.get(f"/fights/{client.get('/api/fights').json()[0]['id']}/seats").text
        )


def test_a_body_over_the_limit_is_refused_with_or_without_a_length(gm, fight):
    for content in (b" " * (BODY_BYTES + 1), iter([b" " * BODY_BYTES, b"{}"])):
        response = gm.post(f"{fight}/answer", content=content)
        assert (response.status_code, response.json()["error"][-5:]) == (413, "1 MB.")


def test_no_request_makes_the_server_read_a_path(gm, tmp_path):
    outside = tmp_path / "outside.toml"
    outside.write_text('name = "Private"\n')
    path, escaped = json.dumps(str(outside)), "..%2F" * 20 + str(outside).replace("/", "%2F")
    plan = {"sides": [{"members": [str(outside)]}, {"members": ["dog"]}]}
    kept = gm.post("/api/encounters", json=plan).json()["id"]
    responses = [
        gm.post("/api/fights", json={"encounter": plan}),
        gm.post("/api/fights", json={"encounter": str(outside)}),
        gm.post("/api/fights", json={"encounter": kept}),
        gm.post("/api/odds", json=plan),
        gm.post("/api/fighters", content=f'name = "A"\nbased_on = {path}'),
        gm.post("/api/fighters", content=f'name = "A"\nlibraries = [{path}]'),
        gm.post(
            "/api/encounters/import",
            content=f"sides = [{{members = [{path}]}}, {{members = ['dog']}}]",
        ),
        gm.get("/tools/wounds", params={"fighter": str(outside)}),
        gm.get("/tools/compare", params={"encounter": str(outside)}),
        *(gm.get(f"/{at}/{escaped}") for at in ("api/fighters", "api/encounters", "static")),
        gm.get("/api/fighters/..%5Csecret"),
    ]
    assert {response.status_code for response in responses} == {400, 404}
    responses.append(gm.get(f"/api/encounters/{kept}/file"))
    assert not any("Private" in response.text for response in responses)


def test_a_name_is_text_on_every_page(served, gm):
    nasty = '<img src=x onerror="alert(1)">'
    use = gm.post("/api/fighters", content=f"name = '{nasty}'").json()["id"]
    plan = {"name": nasty, "sides": [{"name": nasty, "members": [use]}, {"members": ["dog"]}]}
    kept = gm.post("/api/encounters", json=plan).json()["id"]
    name = gm.post("/api/fights", json={"encounter": kept}).json()["id"]
    for path in (
        "/start",
        f"/fights/{name}",
        f"/fights/{name}/seats",
        f"/tools/wounds?fighter={use}",
    ):
        page = gm.get(path).text
        assert "&lt;img src=x" in page
        assert not re.search("<img src=x", page)
    gm.delete(f"/api/fighters/{use}")


def test_a_player_is_sent_nothing_while_the_gm_changes_hidden_foes_and_can_then_answer(served, gm):
    sides = [{"members": ["knight"]}, {"members": [{"use": "orc", "count": 3}]}]
    name = gm.post("/api/fights", json={"encounter": {"sides": sides}, "seed": 1}).json()["id"]
    fight = f"/api/fights/{name}"

    def type_in(text):
        body = {"version": gm.get(fight).json()["version"], "text": text}
        gm.post(f"{fight}/command", json=body).raise_for_status()

    type_in("hide Orc 1, Orc 2")
    gm.post(f"{fight}/answer", json={"version": 2}).raise_for_status()
    with seated(served, fight, asked=True) as player, player.stream("GET", f"{fight}/stream") as s:
        sent = views(s.iter_lines())
        seen = {"version": next(sent)["version"]}
        for text in ("set Orc 1 HP 5", "set Orc 2 kneeling", "roll Orc 1 DX"):
            type_in(text)
        sheet = player.get(f"{fight}/sheet", params={"fighter": "Knight"}).json()
        assert (sheet["version"], gm.get(fight).json()["version"]) == (3, 6)
        assert player.post(f"{fight}/question", json={"version": 6}).status_code == 409
        assert player.post(f"{fight}/answer", json=seen).json()["version"] == 4
        assert player.post(f"{fight}/answer", json=seen).status_code == 409
        assert next(sent)["version"] == 4
        roll = {"version": 4, "fighter": "Knight", "what": "DX"}
        assert player.post(f"{fight}/roll", json=roll).json()["version"] == 5
