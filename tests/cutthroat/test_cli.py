"""The command line as a new user meets it."""

import csv
import io
import re
import subprocess
import sys

import pytest

import cutthroat as ct
from gametree.cards import RANK_LETTERS
from reports.formats import FORMATS
from tests.support.paths import ROOT

TWO = "solve -n 2 --cards 2"
VIEWS = [
    "solve -n 4",
    "solve -n 10 --trump NT --seat 3",
    "solve -n 3 --bids 1 --objective margin",
    TWO,
    f"{TWO} --trump NT --seat 2",
    f"{TWO} --bids 2",
    f"{TWO} --bids 1,0",
    f"{TWO} --bids 1,0 --seat 2",
    f"{TWO} --bids 1,0 --played 9H",
    f"{TWO} --suits 1 --ranks 4",
    f"{TWO} --ranks 1 --trump NT --habit 1=random",
    "respond -n 4 --habit 1=trump",
    "respond -n 2 --cards 2 --ranks 6 --habit 1=coin+greedy",
    "advise -n 4 --hand 9S --bids 1",
    "advise -n 2 --hand 9S2C --bids 1,0 --played 5H",
    "cache",
]


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.slow
def test_every_view_prints_in_every_format(command, view):
    for format in FORMATS:
        status, out, err = command(f"{view} --format {format}")
        assert status == 0, err
        assert not re.search(r"\bnan\b|\x1b", out)
        if format == "table":
            assert 0 < max(map(len, out.splitlines())) <= 80
        if format == "csv":
            assert len({len(row) for row in csv.reader(io.StringIO(out))}) <= 1


def test_json_has_the_fixed_keys_and_the_inputs(command):
    answer = command("solve -n 2 --trump none --format json").json
    assert answer["values"] == [90 / 17, 12 / 17] and answer["values_exact"] == ["90/17", "12/17"]
    assert (answer["gains"], answer["nash_conv"], answer["certified"]) == ([0, 0], 0, True)
    assert (answer["rules"]["players"], answer["rules"]["trump"]) == (2, "NT")


@pytest.mark.parametrize(("players", "trump"), [(4, "clubs"), (5, "no"), (9, "no"), (10, "no")])
def test_it_says_which_trump_a_real_game_has(command, players, trump):
    assert f"({trump} trump)" in command(f"solve -n {players} --trump NT").out


def grid(out, title):
    """{(row, column): cell} of the grid under a title."""
    header, _, *rows = out.split(title)[1].split("\n\n")[0].splitlines()[1:]
    starts = {match.start(): match[0] for match in re.finditer(r"\S+", header)}
    cells = ((row[0], match) for row in rows for match in re.finditer(r"(?<= )\S+", row))
    return {(rank, starts[match.start()]): match[0] for rank, match in cells}


@pytest.mark.slow
def test_grids_say_what_the_policy_does(command):
    solution = ct.solve(ct.Rules(2, 2))
    views = [
        ("", "One trump", "SH", None, None),
        ("", "Unsuited", "DC", None, None),
        ("--bids 1,0 --played 9H", "Two hearts", "HH", "1,0", "9H"),
    ]
    for flags, title, suits, bids, played in views:
        cells = grid(command(f"{TWO} {flags}").out, f"\n{title} (")
        assert len(cells) > len(RANK_LETTERS)
        for (row, column), cell in cells.items():
            policy = solution.policy([row + suits[0], column + suits[1]], bids, played)
            chance = {str(action): p for action, p in policy.items()}[cell.rstrip("*")]
            assert chance == max(policy.values()) and (chance < 0.95) == cell.endswith("*")


def test_csv_rows_add_up_to_the_values(command):
    rows = list(csv.DictReader(io.StringIO(command(f"{TWO} --format csv").out)))
    for seat in "12":
        own = [row for row in rows if row["seat"] == seat]
        best = sum(
            float(row["reach"]) * max(float(row[f"value_{bid}"] or 0) for bid in range(3))
            for row in own
        )
        assert best == pytest.approx(float(own[0]["seat_value"]) + float(own[0]["seat_gain"]))


def test_a_saved_solution_shows_the_same_tables(command, tmp_path):
    solved = command(f"{TWO} --ranks 4 --seat 2 --save", tmp_path / "kept")
    assert command("show --seat 2", tmp_path / "kept").out == solved.out


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("solve", "-n 4"),
        ("solve -n 1", "from 2 to 52"),
        ("solve -n four", "a valid int"),
        ("solve -n 4 --cards 14", "the deck has 52"),
        ("solve -n 4 --cards 13", "5.4e28 deals"),
        ("solve -n 11 --cards 2", "two cards with up to 10. Or use advise"),
        ("solve -n 40", "up to 14 players"),
        ("solve -n 4 --trump X", "not a trump"),
        ("solve -n 4 --trump S --turned 7H", "Give one of the two"),
        ("solve -n 4 --trmp S", "--trump"),
        ("solve -n 4 --format xml", "Unknown format"),
        ("solve -n 4 --target nan", "positive number"),
        ("solve -n 4 --target 1e-30", "smallest target"),
        ("solve -n 4 --max-time 0", "positive number"),
        ("solve -n 4 --cards 2 --method exact", "one card"),
        ("solve -n 4 --cards 2 --seat 5", "no seat 5"),
        ("solve -n 4 --cards 2 --bids 1,1,0,0", "hook"),
        ("solve -n 4 --cards 2 --bids 0,0,0,0 --played 1S", "'1S'"),
        ("solve -n 4 --cards 2 --save /no/such/folder/file", "no folder"),
        ("solve -n 2 --save ~nobody-at-all/file", "no folder"),
        (f"solve -n 2 --save {'x' * 300}", "too long"),
        ("advise -n 3 --hand AS --bids 0,1,0 --played KD5H", "Read as a 1-card hand"),
        ("show missing.solution", "missing.solution"),
        ("cache wipe", "list, clear"),
        ("slove", "solve"),
    ],
)
def test_bad_input_gets_one_message(command, flags, cause):
    status, out, err = command(flags)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_a_job_past_this_machines_memory_is_refused(command, monkeypatch):
    monkeypatch.setattr("solver.methods.two_card.size.available_memory", lambda: 400_000_000)
    status, _, err = command("solve -n 4 --cards 2")
    assert status == 2 and "400 MB is free" in err and "--ranks" in err


def test_a_solve_says_its_size_first_and_reports_its_gap():
    events = []
    ct.solve(ct.Rules(2, 2, ranks=4), progress=events.append)
    assert re.search(r"about (a second|\d+ seconds) and \d+ MB", events[0])
    gaps = [event.gap for event in events if isinstance(event, ct.Progress) and event.gap]
    assert gaps[-1] < gaps[0] / 100


@pytest.mark.slow
def test_one_card_answers_load_no_heavy_library():
    script = (
        "import sys; from cutthroat import cli; cli.run(['solve', '-n', '4']);"
        "sys.exit(len({'numba', 'scipy', 'networkx', 'nashpy'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0


@pytest.mark.slow
def test_the_python_manual_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.S)
    exec("".join(examples), {})
    printed = capsys.readouterr().out
    assert "['5H']" in printed and "from the checkpoint" in printed


@pytest.mark.slow
def test_a_solve_loads_neither_games_nor_bridge_but_every_name_is_there():
    script = """
import sys, cutthroat
from cutthroat import cli
assert cli.run(["solve", "-n", "2"]) == 0
assert not {"cutthroat.games", "cutthroat.bridge", "cutthroat.cli.play"} & set(sys.modules)
assert all(getattr(cutthroat, name) for name in cutthroat.__all__)
assert not hasattr(cutthroat, "nothing")
assert cli.app is cli.app
cli.app(["play", "--help"])
"""
    finished = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert finished.returncode == 0 and "GAME_FILE" in finished.stdout, finished.stderr
