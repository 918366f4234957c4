"""Saved solutions, the cache and checkpoints."""

import json
import math
import os
import pickle
import subprocess
import sys
import zipfile
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import numpy as np
import pytest

import cutthroat as ct
from solver.cfr import training
from solver.core.records import VERSION
from tests.support.paths import DATA
from tests.support.platforms import on_posix
from tests.support.reference import evaluate
from tests.support.storage import forbid_solving, rewritten
from tests.support.whole_tree import evaluate_states

SMALL = ct.Rules(2, 2, ranks=4)
SOLVE = "solve -n 2 --cards 2 --ranks 4 --format json"
RELEASED = DATA


def answers(solution):
    rules = solution.rules
    hand, bids = rules.deck[-rules.cards :], [1] * (rules.players - 1) + [2 * (rules.cards - 1)]
    found = [solution.values, solution.gains, solution.nash_conv, solution.policy(hand, bids[:1])]
    if rules.cards == 2:
        found += [solution.policy(hand, bids, rules.deck[:seat]) for seat in range(rules.players)]
    return found


def test_a_saved_solution_answers_as_before(tmp_path):
    originals = [
        ct.solve(ct.Rules(3), habits={1: "coin"}),
        ct.solve(ct.Rules(3, turned="7H", scoring=[[1, 0.5], [-1, 3]]), "margin"),
        ct.solve(SMALL, habits={1: "trump+greedy"}),
        ct.solve(SMALL, target=1e-4),
    ]
    for original in originals:
        original.save(tmp_path / "saved")
        loaded = ct.load(tmp_path / "saved")
        (tmp_path / "saved").unlink()
        assert answers(loaded) == answers(original) and loaded.rules == original.rules


@pytest.mark.parametrize("path", sorted(RELEASED.glob("*.solution")), ids=lambda path: path.name)
@pytest.mark.slow
def test_released_files_still_open(path, command):
    """Never regenerate these: add files for each new version."""
    solution = ct.load(path)
    is_plain = solution.rules.cards <= 2 and not solution.rules.reshapings
    evaluator = evaluate if is_plain else evaluate_states
    slow = evaluator(solution.rules, solution.strategy.policy, solution.job.objective)
    if solution.certified:
        assert solution.values == pytest.approx(list(slow.values), abs=1e-9)
        assert solution.gains == pytest.approx(list(slow.gains), abs=1e-9)
    else:
        for value, error, exact in zip(
            solution.values, solution.value_errors, slow.values, strict=True
        ):
            assert value == pytest.approx(exact, abs=3 * error)
    assert command("show", path).status == 0


@pytest.mark.parametrize("path", sorted(RELEASED.glob("*.solution")), ids=lambda path: path.name)
def test_every_kind_of_solution_pickles(path, tmp_path):
    solution = ct.load(path)
    for name, copy in ("before", solution), ("after", pickle.loads(pickle.dumps(solution))):
        copy.save(tmp_path / name)
    assert (tmp_path / "before").read_bytes() == (tmp_path / "after").read_bytes()


@pytest.mark.slow
def test_a_fresh_solution_crosses_to_a_worker_process():
    solution = ct.solve(SMALL, lambda scores: scores, {1: "trump+greedy"})
    expected = solution.policy("AS KH", "0,1")
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert pool.submit(ct.Solution.policy, solution, "AS KH", "0,1").result() == expected


def test_every_format_version_has_released_files():
    versions = {path.name.split("-")[0] for path in RELEASED.glob("*.solution")}
    assert versions == {f"v{version + 1}" for version in range(VERSION)}


def flip_a_byte(path):
    content = bytearray(path.read_bytes())
    content[len(content) // 2] ^= 1
    path.write_bytes(content)


def write_other_zip(path):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("meta.json", "[]")


DAMAGE = {
    "empty": lambda path: path.write_bytes(b""),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:-200]),
    "one bit": flip_a_byte,
    "text": lambda path: path.write_text("values: 1, 2"),
    "another zip": write_other_zip,
    "newer": lambda path: rewritten(path, lambda meta, _: meta.update(version=99)),
    "no rules": lambda path: rewritten(path, lambda meta, _: meta["job"].pop("rules")),
    "wrong shape": lambda path: rewritten(path, lambda _, arrays: arrays.update(bids=np.ones(3))),
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.slow
def test_damage_is_an_error_in_a_named_file_and_a_note_in_the_cache(damage, command, cache_folder):
    first = command(SOLVE)
    (entry,) = cache_folder.iterdir()
    DAMAGE[damage](entry)
    with pytest.raises(ct.InputError, match="Upgrade" if damage == "newer" else entry.name):
        ct.load(entry)
    again = command(SOLVE)
    assert again.out == first.out and "Ignoring a cache entry" in again.err
    assert command(SOLVE).err == ""


def test_another_game_in_the_cache_entry_is_not_believed(command, cache_folder):
    first = command(SOLVE)
    (entry,) = cache_folder.iterdir()
    ct.solve(ct.Rules(2, 2, "NT", ranks=4), cache=False).save(entry)
    again = command(SOLVE)
    assert again.out == first.out and "another game" in again.err


def test_the_cache_answers_again_and_for_a_looser_target(monkeypatch):
    first = ct.solve(SMALL)
    forbid_solving(monkeypatch)
    assert answers(ct.solve(SMALL)) == answers(first)
    assert ct.solve(SMALL, target=0.1).target == 0.1


def test_a_tighter_target_continues_from_the_cache(command):
    assert command(f"{SOLVE} --target 0.01").json["nash_conv"] > 1e-4
    tighter = command(f"{SOLVE} --target 0.0001")
    assert tighter.json["nash_conv"] <= 1e-4 and "Continuing from the cached" in tighter.err


def test_no_cache_leaves_nothing(command, cache_folder):
    assert command(f"{SOLVE} --no-cache").status == 0
    assert not cache_folder.exists()


def test_an_unwritable_cache_still_answers(command, cache_folder):
    cache_folder.write_text("a file where the folder should be")
    status, out, err = command(SOLVE)
    assert status == 0 and json.loads(out)["certified"] and "Cannot write to the cache" in err


def test_runs_at_once_lose_nothing(cache_folder):
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda _: answers(ct.solve(SMALL)), range(4)))
    (entry,) = cache_folder.iterdir()
    assert results == [answers(ct.load(entry))] * 4


def test_a_failed_save_keeps_the_old_file(tmp_path, monkeypatch):
    solution, path = ct.solve(ct.Rules(2)), tmp_path / "saved"
    path.write_text("old")

    def fail(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(ct.InputError, match="No space"):
        solution.save(path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_the_cache_command_touches_only_its_own_files(command, cache_folder):
    assert "Nothing is stored" in command("cache").out
    command(SOLVE)
    (cache_folder / "thesis.tex").write_text("mine")
    (entry,) = command("cache --format json").json["entries"]
    assert entry["kind"] == "solution" and "4 x 4 deck" in entry["game"]
    assert "Removed 1 file" in command("cache clear").out
    assert [path.name for path in cache_folder.iterdir()] == ["thesis.tex"]


def test_out_of_time_prints_what_was_reached_and_then_resumes(command, cache_folder):
    whole = command(f"{SOLVE} --no-cache").json
    early = command(f"{SOLVE} --max-time 1e-9")
    assert early.status == 3 and "ran out of time" in early.err
    assert early.json["certified"] and early.json["nash_conv"] > 0.001
    resumed = command(SOLVE)
    assert resumed.status == 0 and "Resuming from iteration 1" in resumed.err
    assert resumed.json["values"] == whole["values"]
    assert [path.suffix for path in cache_folder.iterdir()] == [".solution"]


def test_a_damaged_checkpoint_starts_again(command, cache_folder):
    command(f"{SOLVE} --max-time 1e-9")
    flip_a_byte(next(cache_folder.iterdir()))
    status, _, err = command(SOLVE)
    assert status == 0 and "Ignoring a checkpoint" in err


STOPS_ITSELF = """
import os, signal, sys
from cutthroat import cli
from solver.cfr import training
from solver.methods.two_card.trainer import TwoCardTrainer

signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts by ignoring it
training.CHECKPOINT_SECONDS, step = float(sys.argv[1]), TwoCardTrainer.step

def stopping_step(self, iteration):
    if iteration == 4:
        os.kill(os.getpid(), signal.Signals[sys.argv[2]])
    return step(self, iteration)

TwoCardTrainer.step = stopping_step
sys.exit(cli.run(sys.argv[3:]))
"""


@pytest.mark.parametrize(
    ("every", "how", "status"), [(math.inf, "SIGINT", 130), (-1, "SIGKILL", -9)]
)
@pytest.mark.slow
@on_posix
def test_the_same_command_resumes_after_a_signal(command, every, how, status):
    whole = command(f"{SOLVE} --no-cache").json
    arguments = [sys.executable, "-c", STOPS_ITSELF, str(every), how, *SOLVE.split()]
    stopped = subprocess.run(arguments, capture_output=True, text=True)
    assert stopped.returncode == status and "Traceback" not in stopped.stderr
    resumed = command(SOLVE)
    assert "Resuming from iteration 3" in resumed.err and resumed.json == whole


def test_a_stalled_solve_is_not_called_an_equilibrium(command, monkeypatch):
    monkeypatch.setattr(training, "_PATIENCE", 4)
    monkeypatch.setattr(training, "_STALL_RATIO", 1)
    status, out, err = command("solve -n 2 --cards 2 --ranks 4 --target 1e-5")
    assert status == 3 and "stopped improving" in err
    assert "falls short of the target" in " ".join(out.split()) and "equilibrium" not in out
