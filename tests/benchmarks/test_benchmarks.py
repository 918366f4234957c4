"""The benchmark's bookkeeping. Nothing here needs a peer or depends on speed."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from benchmarks.__main__ import main
from benchmarks.cases import all_cases, select
from benchmarks.games import Game
from benchmarks.measurement import Certificate, Failure, Measurement, median
from benchmarks.ours import Ours
from benchmarks.processes import ROOT
from benchmarks.scaling import measure_scaling
from benchmarks.table import Table
from benchmarks.targets import FasterThanPeers, FractionOf, SameButFaster, Within
from benchmarks.workers.peer import race
from tests.support.platforms import on_posix

CASES = {case.name: case for case in all_cases(peer_cap=1)}
ANSWER = {
    "values": [3.0, 2.0],
    "gains": [0.5, 0.0],
    "nash_conv": 0.5,
    "iterations": 7,
    "certified": True,
    "target": 0.001,
}


def took(seconds, **rest):
    return Measurement(seconds, **{"memory": 10**8, "uniform_gap": 2.0} | rest)


def chosen(*patterns, quick=False):
    return [case.name for case in select(list(CASES.values()), patterns, quick)]


def cells(name, outcome, baseline=None):
    table = Table(has_baseline=baseline is not None)
    lines = table.heading().splitlines()[0], table.row(CASES[name], outcome, {}, baseline)
    return dict(zip(*(line[2:-2].split(" | ") for line in lines), strict=True))


@pytest.mark.parametrize(
    ("name", "result"), [("adviser-3", "**missed**"), ("adviser-three-cards-2", "")]
)
def test_a_loss_is_shown_with_or_without_a_target(name, result):
    row = cells(name, took(1, points=(0.25, 0.2, 0.3)))
    assert (row["Ratio"], row["Result"]) == ("+0.250 \u00b1 0.050 (95%)", result)


def test_a_row_comes_after_those_it_needs():
    names = chosen()
    for name, case in CASES.items():
        assert set(case.needs) <= set(names[: names.index(name)])
    assert chosen("respond-*") == ["solve-4", "respond-adapt", "respond-fixed"]


def test_quick_leaves_out_the_peers_and_the_largest_game():
    assert chosen("small-2", "solve-*", "advise", quick=True) == ["small-2", "solve-2", "solve-3"]


def test_a_smaller_deck_is_not_held_to_the_full_decks_limits():
    assert next(case for case in all_cases(1, ranks=5) if case.name == "solve-4").target is None


@pytest.mark.parametrize(
    ("peers", "is_met", "ratio"),
    [
        ({"a": took(20), "b": took(100, is_capped=True)}, True, "2,000x faster than a"),
        ({"a": took(20), "b": took(5)}, False, "500x faster than b"),
        ({"b": took(100, is_capped=True)}, True, "> 10,000x faster than b"),
        ({"b": took(5, is_capped=True)}, None, "> 500x faster than b"),
        ({"a": took(20, uniform_gap=1.0)}, None, ""),  # other units
        ({}, None, ""),
    ],
)
def test_the_ratio_is_to_the_best_peer(peers, is_met, ratio):
    assert FasterThanPeers(1000, ("a", "b")).judge(took(0.01), peers)[:2] == (is_met, ratio)


def test_limits():
    assert Within(2, memory=10**9).judge(took(2), {}).is_met
    assert Within(2, memory=10**7).judge(took(1), {}).is_met is False
    assert FractionOf(0.5, "a").judge(took(4), {"a": took(10)})[:2] == (True, "0.4 of a")
    assert FractionOf(0.5, "a").judge(took(5), {"a": took(10)}).is_met is False


def test_two_threads_must_give_the_same_result():
    certificate = Certificate.from_json(ANSWER)
    target, one = SameButFaster(1.8, "one"), {"one": took(2, certificate=certificate)}
    assert target.judge(took(1, certificate=certificate), one).is_met
    other = replace(certificate, values=[3.0, 2.0 + 1e-12])
    assert target.judge(took(1, certificate=other), one).is_met is False


def test_workers_must_give_the_same_result_within_a_fifth():
    certificate = Certificate.from_json(ANSWER)
    target, threads = CASES["cluster-workers"].target, took(10, certificate=certificate)
    earlier = {"cluster-threads": threads}
    assert target.judge(took(11.9, certificate=certificate), earlier).is_met
    assert target.judge(took(12.1, certificate=certificate), earlier).is_met is False
    other = replace(certificate, iterations=1000)
    assert target.judge(took(10, certificate=other), earlier).is_met is False


def test_a_lone_responder_answers_only_for_its_own_gain():
    assert not Certificate.from_json(ANSWER).meets_target
    assert Certificate.from_json(ANSWER | {"others": "fixed", "seats": [2]}).meets_target
    assert not Certificate.from_json(ANSWER | {"others": "fixed", "seats": [1]}).meets_target


def test_the_median_keeps_the_worst_memory_and_any_fault():
    middle = median([took(9, fault="short"), took(1, memory=10**9), took(2)])
    assert (middle.seconds, middle.memory, middle.fault) == (2, 10**9, "short")


def test_rows():
    row = cells("solve-2", took(1.5), baseline=took(3))
    assert (row["Time"], row["Speed-up"], row["Result"]) == ("1.5 s", "2x", "met")
    assert cells("solve-2", took(1, fault="stopped short"))["Result"] == "**missed**"
    assert cells("liteefg-2", took(120, is_capped=True))["Time"] == "> 120 s"
    assert cells("liteefg-2", Failure("not installed"))["Notes"] == "not installed"


def test_start_up_is_judged_against_the_baseline():
    baselines = took(2), took(1.9), Failure("no such command"), None
    results = [cells("start-up", took(1), baseline)["Result"] for baseline in baselines]
    assert results == ["met", "**missed**", "not judged", "not judged"]


class SteadyPeer:
    """Takes a second for each iteration, and far longer to measure its gap."""

    iterations = now = 0

    def step(self):
        self.iterations += 1
        self.now += 1

    def nash_conv(self):
        self.now += 1000
        return 1 / (self.iterations + 1)


def test_a_peer_pays_for_neither_its_checks_nor_the_wait_between_them():
    peer = SteadyPeer()
    report = race(peer, target=0.001, cap=1e6, clock=lambda: peer.now)
    assert report["gap"] <= 0.001
    assert 995 <= report["seconds"] <= 999


def test_a_capped_peer_reports_the_gap_it_reached():
    peer = SteadyPeer()
    report = race(peer, target=0.001, cap=9, clock=lambda: peer.now)
    assert (report["seconds"], report["gap"]) == (9, 0.1)


@pytest.mark.slow
@on_posix
def test_a_whole_command_is_measured(capsys):
    assert main(["--only", "one-card-4"]) == 0
    assert "| one-card-4 | 3.8654, 4.7012, 4.7728, 2.0440 |" in capsys.readouterr().out


@pytest.mark.parametrize("flags", ["--only nothing", "--baseline no-such-revision"])
def test_bad_flags_are_refused(flags, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(flags.split())
    assert flags.split()[1] in capsys.readouterr().err


def test_five_players_are_scaled_by_the_dealers_nodes_and_the_pairs_of_cards():
    """With 6 and 13 ranks the dealer has 48,564 and 1,268,020 nodes: 26.1 x (52 / 24)^2 = 122.6."""
    half_an_hour = SimpleNamespace(solve_time=lambda game, threads: took(1800))
    note = measure_scaling(half_an_hour, Game(5, ranks=6)).note
    assert "123 times the work, or 123 core-hours" in note


@pytest.mark.slow
@on_posix
def test_five_players_can_be_timed(tmp_path):
    certificate = Ours(ROOT, tmp_path).solve_time(Game(5, suits=2, ranks=5), threads=1).certificate
    assert certificate.meets_target and len(certificate.values) == 5
