"""Neither a request nor a file in the games folder leads to a program, or out of the folder."""

import shutil
import subprocess
import sys

import pytest

import cutthroat as ct
from cutthroat.web import folder
from tests.support.paths import ROOT

SHEET = 'players = ["Ann", "Bob"]\n'
SITTING = SHEET + 'you = "Ann"\ncards = 1\nbots.Bob = {!r}\nplay.seed = 1\n[[hand]]\n'
GAME_ROUTES = "table", "table/chances", "table/learned", "play", "games/review", "games/version"


def refusals(server, name, status):
    return {server.refusal(f"{route}?game={name}", status=status) for route in GAME_ROUTES}


def test_a_request_cannot_leave_the_folder(server, games):
    (outside := games.parent / "outside.toml").write_text(SHEET)
    (games / "link.toml").symlink_to(outside)
    (games / "notes.txt").write_text(SHEET)
    for name in (
        "../outside.toml",
        "..%2Foutside.toml",
        outside,
        "link.toml",
        "notes.txt",
        "%00.toml",
    ):
        (message,) = refusals(server, name, 404)
        assert "There is no game" in message
    assert server.answer("games")["latest"] == []
    assert server.get("/static/%2e%2e/app.py").status_code == 404


def test_the_record_of_drills_cannot_lead_out_of_the_folder(server, games):
    (games / "drill-record.json").symlink_to(outside := games.parent / "outside.json")
    answer = {"rules": {"players": "2"}, "hand": "AS", "answer": "1"}
    assert "not a plain file" in server.refusal("drill/question", answer)
    assert not outside.exists()


def test_a_game_takes_its_rules_only_from_the_folder(server, games):
    (outside := games.parent / "outside.toml").write_text("hook = false")
    (games / "link.toml").symlink_to(outside)
    (games / "wizard").symlink_to(outside)
    for source in "../outside.toml", str(outside), "link.toml", "wizard", "~/rules.toml":
        (games / "game.toml").write_text(f"{SHEET}Rules = {source!r}")
        (message,) = refusals(server, "game.toml", 400)
        assert "neither a preset nor a file in the games folder" in message
    shutil.copy(outside, games / "ours.toml")
    for source, key in ("ours.toml", "hook"), ("Oh Hell", "turned"):
        (games / "game.toml").write_text(f"{SHEET}rules = {source!r}")
        assert key in server.answer("table?game=game.toml")["setup"]["rules"]


def test_nothing_names_a_program_or_a_habits_file(server, games, monkeypatch):
    monkeypatch.chdir(games)
    (games / "bot.py").write_text("open('ran', 'w')")
    for bot in "bot.py", "bot.py:f", str(games / "bot.py"), "50%trump,../ann.toml", "*.csv:Ann":
        body = {"rules": {"players": "2"}, "bots": [bot]}
        assert "only built-in" in server.refusal("play/new", body)
        (games / "game.toml").write_text(SITTING.format(bot))
        (message,) = refusals(server, "game.toml", 400)
        assert "only built-in" in message
        assert server.answer("games")["latest"] == [{"game": "game.toml", "error": message}]
    assert not (games / "ran").exists()


def test_a_saved_solution_with_no_suffix_is_not_opened(server, games, monkeypatch):
    monkeypatch.chdir(games.parent)
    ct.solve(ct.Rules(2)).save("friday")
    rules = {"players": "2", "cards": "1"}
    assert "only built-in" in server.refusal("play/new", {"rules": rules, "bots": ["friday"]})
    table = {"rules": rules, "habits": {1: " friday"}}
    assert "only built-in" in server.refusal("explore/table", table)


def test_the_score_pad_shows_nothing_of_a_game_against_the_bots(server, games):
    (games / "game.toml").write_text(f'bidding = "together"\n{SITTING.format("solver")}bids = "1"')
    assert server.answer("table?game=game.toml") == {"game": "game.toml", "screen": "play"}
    assert "Open it in Play" in server.refusal("table/learned?game=game.toml")


def test_a_game_cannot_ask_for_endless_thinking(server, games):
    text = SITTING.format("solver").replace("[[hand]]", "play.effort = 1000\n[[hand]]")
    (games / "game.toml").write_text(text)
    assert "over the app's limit" in server.refusal("play?game=game.toml", status=413)


@pytest.mark.parametrize(
    ("example", "kept", "goes_on_in"),
    [
        ("friday.csv", "friday.csv", "friday.toml"),
        ("evening.toml", "evening.toml.original", "evening.toml"),
    ],
)
def test_a_file_that_a_person_typed_is_kept_whole(server, games, example, kept, goes_on_in):
    source = ROOT / "examples/games" / example
    shutil.copy(source, games)
    setup = server.answer(f"table?game={example}")["setup"]
    renamed = setup | {"names": ["Zoë", *setup["names"][1:]]}
    assert server.answer("table/setup", {"game": example, "was": setup} | renamed) == {
        "game": goes_on_in
    }
    assert (games / kept).read_bytes() == source.read_bytes()
    before, after = (ct.score(it, chances=False) for it in (source, games / goes_on_in))
    assert after.record.hands == before.record.hands
    assert after.totals["Zoë"] == before.totals[setup["names"][0]]


def test_two_pages_cannot_split_a_spreadsheets_game_in_two(server, games):
    shutil.copy(ROOT / "examples/games/friday.csv", games)
    setup = server.answer("table?game=friday.csv")["setup"]
    change = {"game": "friday.csv", "was": setup} | setup
    server.answer("table/setup", change)
    assert "kept in friday.toml" in server.refusal("table/setup", change)
    assert {file.name for file in games.iterdir()} == {"friday.csv", "friday.toml", folder.LOCK}


ANOTHER_SERVER = """
import pathlib, sys
from cutthroat.web.folder import GamesFolder
with GamesFolder(pathlib.Path(sys.argv[1])).writing():
    print(flush=True)
    input()
"""


@pytest.mark.slow
def test_no_save_is_made_while_another_server_writes(server, games, monkeypatch):
    monkeypatch.setattr(folder, "_PATIENCE", 0.05)
    (game := games / "game.toml").write_text(SHEET)
    bid = {"game": game.name, "hand": 1, "key": "bids", "value": 1, "was": None}
    line, pipe = [sys.executable, "-c", ANOTHER_SERVER, games], subprocess.PIPE
    with subprocess.Popen(line, stdin=pipe, stdout=pipe, cwd=ROOT) as other:
        assert other.stdout.readline()
        assert "nothing was saved" in server.refusal("table/enter", bid, 503)
        assert game.read_text() == SHEET
        other.kill()
    assert server.answer("table/enter", bid)["hand"]["bids"] == [1, None]


def test_the_lock_cannot_lead_out_of_the_folder(server, games):
    (outside := games.parent / "outside.txt").write_text("Mine")
    (games / folder.LOCK).symlink_to(outside)
    sheet = {"names": ["Ann", "Bob"], "dealer": 0, "rules": {}}
    assert "not a plain file" in server.refusal("table/new", sheet)
    assert outside.read_text() == "Mine"
