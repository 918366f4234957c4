"""Safe by default. Every server here listens on loopback, whatever host its checks are set for."""

import socket
from types import SimpleNamespace

import pytest

from cutthroat.web import serving
from cutthroat.web.access import MAX_REQUEST_BYTES
from cutthroat.web.app import create_app
from tests.support.web import running

NEW_SHEET = {"names": ["Ann", "Bob"], "dealer": 0, "rules": {}}


@pytest.fixture
def opened(games):
    """A server with the checks of `--host 0.0.0.0`, and its token."""
    access = serving.access_for("0.0.0.0")
    with running(create_app(games, access)) as client:
        yield client, access.token


def test_by_default_it_listens_on_loopback():
    with serving.listen(None, 0) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


def test_only_this_machine_is_a_known_host(server):
    hosts = dict.fromkeys(["localhost:8000", "127.0.0.1:9", "[::1]:8000"], 200)
    hosts |= dict.fromkeys(["evil.example", "localhost.evil.example", "192.168.1.5", "[", ""], 403)
    assert {it: server.get("/", headers={"host": it}).status_code for it in hosts} == hosts


def test_another_site_cannot_use_the_api(server, games):
    for headers in (
        {"origin": "http://evil.example"},
        {"origin": "null"},
        {"origin": "http://127.0.0.1:1"},
        {"sec-fetch-site": "cross-site"},
        {"sec-fetch-site": "same-site"},
    ):
        assert server.post("/api/table/new", json=NEW_SHEET, headers=headers).status_code == 403
        assert server.get("/api/games", headers=headers).status_code == 403
    assert not list(games.iterdir())
    assert server.get("/table", headers={"sec-fetch-site": "cross-site"}).status_code == 200
    own = server.post("/api/table/new", json=NEW_SHEET, headers={"origin": server.url})
    assert own.status_code == 200
    assert "default-src 'self'" in own.headers["content-security-policy"]


def test_an_opened_server_needs_its_token(opened):
    client, token = opened
    for path in "/", "/static/js/shell.js", "/api/games", "/?token=", "/?token=é", "/?token=x":
        refused = client.get(path)
        assert (refused.status_code, "Open the link" in refused.text) == (403, True)
    let_in = client.get(f"/table?game=a.toml&token={token}")
    assert let_in.headers["location"] == f"{client.url}/table?game=a.toml"
    assert "HttpOnly" in let_in.headers["set-cookie"]
    assert client.answer("games")["latest"] == []
    assert token != serving.access_for("0.0.0.0").token and len(token) >= 22


def test_an_opened_server_takes_its_addresses_but_no_strange_name(opened):
    client, token = opened
    hosts = {"192.168.1.5:8000": 303, f"{socket.gethostname()}.local": 303, "evil.example": 403}
    found = {it: client.get(f"/?token={token}", headers={"host": it}).status_code for it in hosts}
    assert found == hosts


def test_the_link_for_a_phone_has_the_home_networks_address(monkeypatch):
    addresses = "127.0.0.1", "169.254.3.3", "172.17.0.1", "192.168.1.5"
    cards = {it: [SimpleNamespace(family=socket.AF_INET, address=it)] for it in addresses}
    monkeypatch.setattr(serving.psutil, "net_if_addrs", lambda: cards)
    access = serving.access_for("0.0.0.0")
    assert serving.links("0.0.0.0", 8000, access) == [
        f"http://{it}:8000/?token={access.token}"
        for it in ("192.168.1.5", "172.17.0.1", "127.0.0.1")
    ]


def test_an_oversized_request_is_refused(server):
    large = "x" * MAX_REQUEST_BYTES
    assert "too large" in server.refusal("table/new", NEW_SHEET | {"names": [large]}, 413)
    assert "too large" in server.refusal(f"table?game={large}", status=413)
    assert server.post("/api/table/new", content=iter([b"{}"])).status_code == 411


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"names": ["Ann", "ann"]}, "Two players are named"),
        ({"names": []}, "Give players"),
        ({"names": "Ann"}, "'names' is wrong"),
        ({"dealer": 2}, "The dealer must be"),
        ({"rules": {"source": "rules.toml"}}, "Unknown key 'source'"),
        ({"rules": {"rules": "rules.toml"}}, "Unknown key 'rules'"),
        ({"rules": {"scoring": "__import__('os')"}}, "scoring"),
        ({"rules": {"hand_sizes": "99"}}, "not a hand size"),
    ],
)
def test_bad_input_gets_one_message(server, games, change, words):
    assert words in server.refusal("table/new", NEW_SHEET | change)
    assert not list(games.iterdir())


def test_a_name_that_is_no_text_is_refused(server):
    body = rb'{"names": ["Ann", "\ud800"], "dealer": 0, "rules": {}}'
    sent = server.post("/api/table/new", content=body, headers={"content-type": "application/json"})
    assert sent.status_code == 400
