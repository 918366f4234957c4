"""The command, in a process of its own."""

import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest
import segno

from cutthroat.web import serving
from tests.support.paths import ROOT
from tests.support.platforms import on_posix
from tests.support.web import client_for

pytestmark = pytest.mark.slow


@contextmanager
def served(games, *flags):
    command = [
        sys.executable,
        "-X",
        "utf8",
        "-m",
        "cutthroat",
        "serve",
        "--port",
        "0",
        "--games",
        games,
        *flags,
    ]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, cwd=ROOT, **pipes) as process:
        try:
            yield process, process.stdout.readline().strip()
        finally:
            process.kill()


@on_posix
def test_a_killed_server_loses_nothing_and_a_host_needs_the_printed_token(tmp_path):
    games = tmp_path / "not" / "yet"
    with served(games) as (_, link), client_for(link) as client:
        assert link.startswith("http://127.0.0.1:") and "token" not in link
        sheet = client.answer("table/new", {"names": ["Ann", "Bob"], "dealer": 1, "rules": {}})
        sheet = client.answer(
            "table/enter", sheet | {"hand": 1, "key": "bids", "value": 3, "was": None}
        )
        sitting = client.answer("play/new", {"rules": {"players": "2"}, "bots": ["easy"]})
        place = sitting | {"version": client.answer(f"play?game={sitting['game']}")["version"]}
        sitting = client.answer("play/move", place | {"action": 4})

    with served(games, "--host", "127.0.0.1") as (process, link):
        with client_for(link.partition("?")[0]) as client:
            assert client.get("/api/games").status_code == 403
            assert client.get(link, follow_redirects=True).status_code == 200
            assert client.answer(f"table?game={sheet['game']}") == sheet
            assert client.answer(f"play?game={sitting['game']}") == sitting
        process.send_signal(signal.SIGINT)
        code, notes = process.stdout.read(), process.stderr.read()
        assert process.wait() == 130
    assert (sheet["hand"]["bids"], sitting["players"][0]["bid"]) == ([3, None], 4)
    assert notes.endswith("Stopped.\n") and "Traceback" not in notes
    dark = [[sign in " ▄" for sign in line] for line in code.splitlines()]  # the upper halves
    rows = segno.make(link, micro=False).matrix_iter(border=2)
    assert dark == [list(map(bool, row)) for row in rows][::2]


def test_flags_that_cannot_work_get_one_message(command, tmp_path):
    (file := tmp_path / "game.toml").touch()
    with serving.listen(None, 0) as taken:
        for flags, words in [
            (("--port", taken.getsockname()[1]), "is in use"),
            (("--port", 70_000), "The port must be"),
            (("--host", " "), "The host is blank"),
            (("--games", file), "is a file"),
        ]:
            status, out, err = command("serve", *flags)
            assert (status, out, words in err, err.count("\n")) == (2, "", True, 1)
