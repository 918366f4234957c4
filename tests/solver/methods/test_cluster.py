"""Solves on real worker processes, all on the loopback address."""

import functools
import json
import os
import pickle
import socket
import subprocess
import sys

import numpy as np
import pytest

import cutthroat as ct
from gametree.errors import InputError, TooLargeError
from gametree.objective import POINTS
from gametree.public_tree import public_tree
from gametree.situation import read_info_set
from solver.cfr import training
from solver.core.job import Job
from solver.methods.cluster import address, connection, memory, solve
from solver.methods.cluster.pieces import Cutting
from solver.methods.cluster.play import ClusterPlay
from solver.methods.two_card import tuning
from solver.methods.two_card.size import solve_size
from solver.methods.two_card.trainer import TwoCardTrainer
from solver.storage import listing
from solver.storage.cache import usual_folder
from tests.support.reference import evaluate

pytestmark = pytest.mark.slow

THREE = ct.Rules(3, 2, ranks=7)  # the smallest with several units and skipped blocks
SOLVE = "solve -n 3 --cards 2 --ranks 7 --format json"


@pytest.fixture(scope="module")
def running():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CUTTHROAT_THREADS", "2")
        with connection.connect("local") as cluster:
            yield cluster


@pytest.fixture
def scheduler(running):
    """The address of a scheduler with two workers."""
    assert len(running.wait_for_workers(print)) == 2
    return running._client.scheduler.address


@pytest.fixture(scope="module")
def alone():
    return ct.solve(THREE, cache=False)


def saved(solution, folder):
    solution.save(folder / "saved")
    return (folder / "saved").read_bytes()


SOLVES_BOTH_WAYS = """
import pickle, sys
import cutthroat as ct

rules, settings, scheduler, folder = pickle.load(sys.stdin.buffer)
for name, cluster in ("here", None), ("there", scheduler):
    ct.solve(rules, **settings, cache=False, cluster=cluster).save(folder / name)
"""


def saved_both_ways(rules, settings, scheduler, folder):
    """By a process that loads cached code as the workers do: fresh code can round differently."""
    ct.solve(rules, **settings, cache=False)
    job = pickle.dumps((rules, settings, scheduler, folder))
    subprocess.run([sys.executable, "-c", SOLVES_BOTH_WAYS], input=job, check=True)
    return (folder / "here").read_bytes(), (folder / "there").read_bytes()


def before_step(monkeypatch, action):
    """Calls `action(iteration)` before each one, and returns the list of those begun."""
    step, begun = TwoCardTrainer.step, []

    def watched(self, iteration):
        begun.append(iteration)
        action(iteration)
        return step(self, iteration)

    monkeypatch.setattr(TwoCardTrainer, "step", watched)
    return begun


def interrupt_at_four(iteration):
    if iteration == 4:
        raise KeyboardInterrupt


@pytest.mark.parametrize(
    ("rules", "settings"),
    [
        (THREE, {}),
        (THREE, {"habits": {1: "trump", 2: "greedy"}}),
        (THREE, {"habits": dict.fromkeys((1, 2, 3), "coin+greedy")}),
        (ct.Rules(3, 2, trump="AT", ranks=7), {}),
        (ct.Rules(2, 2, trump="NT", ranks=3), {"target": 1e-6}),
        (ct.Rules(5, 2, trump="NT", ranks=3), {"method": "cfr"}),
        (THREE, {"method": "compact", "target": 0.004}),
    ],
    ids=["plain", "habits", "all locked", "all-trump", "tight", "five", "compact"],
)
def test_the_result_is_the_single_process_one(scheduler, tmp_path, rules, settings):
    here, there = saved_both_ways(rules, settings, scheduler, tmp_path)
    assert there == here


@pytest.mark.parametrize("ranks", [6, 8], ids=["cold", "rehearsed"])
def test_a_dealer_on_demand_gives_the_single_process_result(scheduler, tmp_path, ranks):
    rules = ct.Rules(4, 2, ranks=ranks)
    assert not tuning.stores_dealer(rules)
    here, there = saved_both_ways(rules, {"target": 100}, scheduler, tmp_path)
    assert there == here


def test_the_five_player_certificate_is_the_references(scheduler):
    """The reference lists every deal for each run of bids, so habits keep those runs few."""
    rules = ct.Rules(5, 2, suits=2, ranks=5)

    def bid(seat, hand):
        return int(seat == 0 and max(hand).rank > 12)

    @functools.cache
    def play(seat, hand):
        low, high = sorted(hand)
        chance = (seat + low.rank % 3 + high.rank % 2 + 1) / 16
        return {low: chance, high: 1 - chance}

    def policy(info):
        history, hand = info
        if history.is_bidding:
            return {min(info.legal_actions, key=lambda b: abs(b - bid(history.seat, hand))): 1}
        return play(len(history.played), hand)

    habit = ct.Habit(lambda t: bid(t.seat - 1, t.hand), lambda t: play(t.seat - 1, t.hand))
    habits = dict.fromkeys(range(1, 6), habit)
    solution = ct.solve(rules, habits=habits, method="cfr", cache=False, cluster=scheduler)
    slow = evaluate(rules, policy)
    assert solution.values == pytest.approx(slow.values, abs=1e-10)
    assert solution.gains == pytest.approx(slow.gains, abs=1e-10)
    info = read_info_set(rules, "KS JH", [1, 0], None)
    found = solution.strategy.assess(info)
    assert found.values == pytest.approx(slow.action_values(info), abs=1e-9)
    for seat, hands in slow.beliefs(info).items():
        assert {tuple(sorted(h)): p for h, p in found.beliefs[seat].items()} == pytest.approx(hands)


@pytest.mark.parametrize("cache", [True, False])
def test_a_killed_worker_costs_only_the_time_since_the_checkpoint(
    running, scheduler, alone, monkeypatch, tmp_path, cache
):
    def checkpoint_once_and_kill(iteration):
        is_first_time = begun.count(iteration) == 1
        monkeypatch.setattr(training, "CHECKPOINT_SECONDS", -1 if iteration == 2 else 1000)
        if iteration == 5 and is_first_time:
            running._local._processes[0].kill()

    monkeypatch.setattr(connection, "RETURN_SECONDS", 0)
    begun, notes = before_step(monkeypatch, checkpoint_once_and_kill), []
    solution = ct.solve(THREE, cache=cache, cluster=scheduler, progress=notes.append)
    assert begun == [1, 2, 3, 4, 5, *range(3, alone.iterations + 1)]
    assert "on 1 worker." in [note for note in notes if "Solving" in str(note)][-1]
    assert saved(solution, tmp_path) == saved(alone, tmp_path)
    assert [entry.kind for entry in listing.entries(usual_folder())] == ["solution"] * cache


def test_workers_that_keep_dying_end_the_solve(scheduler, monkeypatch):
    def lose(iteration):
        raise connection.WorkerLost("one")

    before_step(monkeypatch, lose)
    with pytest.raises(InputError, match="lost 3 times"):
        ct.solve(THREE, cluster=scheduler)


@pytest.mark.parametrize("is_damaged", [False, True])
def test_the_same_command_resumes(command, scheduler, alone, monkeypatch, cache_folder, is_damaged):
    with monkeypatch.context() as patch:
        before_step(patch, interrupt_at_four)
        assert command(SOLVE, "--cluster", scheduler).status == 130
    assert [entry.kind for entry in listing.entries(usual_folder())] == ["checkpoint", "regrets"]
    if is_damaged:
        max(cache_folder.glob("*.regrets/*/*")).write_text("torn")
    resumed = command(SOLVE, "--cluster", scheduler)
    assert ("starting again" if is_damaged else "Resuming from iteration 3") in resumed.err
    assert (resumed.json["values"], resumed.json["gains"]) == (alone.values, alone.gains)


def test_clearing_the_cache_removes_the_workers_pieces(scheduler, cache_folder):
    assert ct.solve(THREE, cluster=scheduler, max_time=1e-3).stopped == "time"
    assert listing.clear(usual_folder())[-1].size > 1e6
    assert not list(cache_folder.iterdir())


def test_a_folder_that_the_workers_cannot_see_is_said_at_once(scheduler, alone, monkeypatch):
    monkeypatch.setattr(ClusterPlay, "can_see", lambda self, path: False)
    monkeypatch.setattr(training, "CHECKPOINT_SECONDS", -1)
    notes = []
    assert ct.solve(THREE, cluster=scheduler, progress=notes.append).values == alone.values
    assert sum("not every worker sees it" in str(note) for note in notes) == 1
    assert [entry.kind for entry in listing.entries(usual_folder())] == ["solution"]


def test_workers_keep_nothing_afterwards(running, scheduler):
    def held():
        from solver.methods.cluster import shard

        return len(shard._SHARDS)

    ct.solve(THREE, cluster=scheduler)
    assert list(running.call(running.workers(), held).values()) == [0, 0]


def test_a_job_too_large_for_the_workers_is_refused(command, running, scheduler):
    def limit(size, dask_worker):
        dask_worker.memory_manager.memory_limit = size

    running.call(running.workers(), limit, 10**9)
    try:
        status, _, err = command("solve -n 4 --cards 2 --suits 3 --trump AT --cluster", scheduler)
    finally:
        running.call(running.workers(), limit, None)
    assert status == 2 and "GB of memory on its workers" in err and "on the worker tcp" in err


@pytest.mark.parametrize("cluster", [None, "local"])
def test_the_full_deck_is_refused_without_building_its_tree(monkeypatch, cluster):
    monkeypatch.setattr(solve, "available_memory", lambda: 16e9)
    monkeypatch.setattr("solver.methods.two_card.size.available_memory", lambda: 16e9)
    with pytest.raises(TooLargeError, match=r"needs about \d\d\d?\.\d GB"):
        ct.solve(ct.Rules(5, 2), method="cfr", cluster=cluster)
    assert "layout" not in vars(public_tree(ct.Rules(5, 2)))


def test_workers_on_one_machine_share_its_memory():
    size = solve_size(Job(ct.Rules(5, 2), POINTS, "cfr", 0.003), False)
    client, free = memory.Room(1, "login", 64e9, 64e9), 0.8 * size.learning
    apart = {name: memory.Room(8, name, free, free) for name in "ab"}
    assert memory.check_memory(size, apart, client) > size.learning
    with pytest.raises(TooLargeError, match="on the machine a"):
        memory.check_memory(size, dict.fromkeys("ab", apart["a"]), client)


def test_workers_with_other_code_are_refused(scheduler, monkeypatch):
    monkeypatch.setattr(solve, "code_digest", lambda: "edited")
    with pytest.raises(InputError, match="runs other code"):
        ct.solve(THREE, cluster=scheduler)


def test_an_unreachable_scheduler(command, monkeypatch):
    monkeypatch.setattr(connection, "CONNECT_SECONDS", 0.3)
    with socket.socket() as reserved:  # bound, so nobody else has the port, but not listening
        reserved.bind(("127.0.0.1", 0))
        where = f"tcp://127.0.0.1:{reserved.getsockname()[1]}"
        status, out, err = command(SOLVE, "--cluster", where)
    assert (status, out) == (2, "")
    assert err.startswith(f"Error: Cannot reach the scheduler at {where}") and err.count("\n") == 1


@pytest.mark.parametrize("text", ["", "locale", "127.0.0.1:8786", "tcp://x", "tcp://x:0", 3, True])
def test_bad_addresses(text):
    with pytest.raises(InputError, match="is not a cluster"):
        address.parse_cluster(text)


def test_a_missing_extra(command, monkeypatch):
    monkeypatch.setattr(address, "find_spec", lambda name: None)
    status, _, err = command(f"{SOLVE} --cluster local")
    assert status == 2 and "cutthroat-solver[cluster]" in err


def test_other_methods_say_that_they_run_here(command):
    status, _, err = command("solve -n 3 --cluster local")
    assert status == 0 and "solved here" in err


@pytest.mark.parametrize(
    "rules",
    [ct.Rules(4, 2, ranks=5), ct.Rules(5, 2, "NT", ranks=4), ct.Rules(4, 2, turned="KS", ranks=5)],
    ids=ct.Rules.describe,
)
@pytest.mark.parametrize("stores_dealer", [False, True])
def test_every_row_and_lead_is_in_one_piece(rules, stores_dealer):
    cutting, tree = Cutting(rules, stores_dealer), public_tree(rules)
    rows = np.concatenate([unit.take(np.arange(cutting.rows)) for unit in cutting.units])
    assert sorted(rows) == list(range(cutting.root_rows, cutting.rows))
    leads = [tree.cards[card] for unit in cutting.units for card in unit.leads]
    assert sorted(leads) == sorted(rules.deck)
    assert np.bincount(tree.layout.nodes["seat"]).tolist() == tree.node_counts


def test_shares_follow_the_threads():
    cutting = Cutting(ct.Rules(4, 2, ranks=7), tuning.stores_dealer(ct.Rules(4, 2, ranks=7)))
    shares = cutting.share({"small": 1, "large": 3})
    small, large = (sum(len(cutting.units[p.unit].steps) for p in own) for own in shares.values())
    assert large / small == pytest.approx(3, rel=0.05)


# Python runs this in every process that has its folder on the path, workers included.
ONLY_LOOPBACK = """
import os, sys

def watch(event, arguments):
    is_aimed = event in ("socket.bind", "socket.connect", "socket.sendto")
    if is_aimed and isinstance(arguments[1], tuple):
        with open(os.path.join(os.path.dirname(__file__), "sockets"), "a") as log:
            print(os.getpid(), repr(arguments[1][0]), file=log)
        if arguments[1][0] != "127.0.0.1":
            raise OSError("not the loopback address")

sys.addaudithook(watch)
"""


def test_local_stays_on_loopback_and_needs_no_guard_in_the_script(alone, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(ONLY_LOOPBACK)
    (tmp_path / "script.py").write_text(
        "import cutthroat as ct\nprint(ct.solve(ct.Rules(3, 2, ranks=7), cluster='local').values)"
    )
    path = os.pathsep.join([str(tmp_path), *filter(None, [os.environ.get("PYTHONPATH")])])
    settings = os.environ | {"PYTHONPATH": path, "CUTTHROAT_THREADS": "2"}
    ran = subprocess.run(
        [sys.executable, tmp_path / "script.py"], capture_output=True, text=True, env=settings
    )
    processes, hosts = zip(
        *map(str.split, (tmp_path / "sockets").read_text().splitlines()), strict=True
    )
    assert (set(hosts), len(set(processes))) == ({"'127.0.0.1'"}, 3)
    assert ran.stderr == "" and json.loads(ran.stdout) == alone.values
