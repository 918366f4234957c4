"""The sequence-form linear program, against outside values and the deal-by-deal evaluator."""

import subprocess
import sys
import time
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from scipy.optimize import OptimizeResult, linprog

from gametree.errors import InputError, TooLargeError
from gametree.hand import History, InfoSet
from gametree.objective import MARGIN, POINTS
from gametree.rules import Rules
from solver.core.job import Job
from solver.core.locks import Lock
from solver.methods.lp import highs
from solver.methods.lp.solve import solve_lp
from solver.methods.lp.two_card import TwoCardGame
from solver.methods.registry import method_for
from solver.runtime.events import Progress
from solver.runtime.scope import Scope, within
from tests.support import reference

FLOAT32_GAP = 1e-6  # play is stored in float32


def margin_job(cards=2, **rules):
    return Job(Rules(2, cards, **rules), MARGIN, "lp", FLOAT32_GAP)


SMALL = margin_job(suits=3, ranks=3)
SMALL_VALUE = 0.87163013
STUCK = "import time; time.sleep(30)"  # a solver that outlasts any test


@pytest.mark.parametrize(
    ("suits", "trump", "value"),
    [(2, "S", 2.52222222), (2, "NT", 3.44365079), (3, "S", SMALL_VALUE), (3, "NT", 3.45300752)],
)
def test_values_match_openspiels_program(suits, trump, value):
    solution = solve_lp(margin_job(suits=suits, ranks=3, trump=trump))
    assert solution.values == pytest.approx([value, -value], abs=1e-8)
    assert solution.reached_target


@pytest.mark.parametrize(("trump", "value", "notes"), [("S", 0.55765, 1), ("NT", 3.77654, 0)])
@pytest.mark.slow
def test_the_full_deck_agrees_with_cfr(trump, value, notes):
    events = []
    with within(Scope(events.append)):
        solution = solve_lp(margin_job(trump=trump))
    assert solution.values[0] == pytest.approx(value, abs=1e-5)  # the NashConv behind the value
    assert solution.nash_conv <= FLOAT32_GAP
    assert sum(isinstance(event, str) and "nonzeros" in event for event in events) == notes


@pytest.mark.parametrize(
    "rules",
    [
        {"suits": 4, "ranks": 3},
        {"suits": 4, "ranks": 3, "trump": "NT"},
        {"suits": 2, "ranks": 5, "trump": "H"},
        {"suits": 3, "ranks": 4, "turned": "QH"},
        {"suits": 3, "ranks": 3, "hook": False},  # nine runs of bids: two blocks of lanes
        {"suits": 3, "ranks": 3, "free_lead": True},
        {"suits": 3, "ranks": 3, "scoring": "miss-penalty"},
        {"suits": 3, "ranks": 3, "turned": "AS", "free_lead": True, "scoring": "tricks-plus-10"},
        {"suits": 3, "ranks": 3, "scoring": [[0.3, -1, 2], [0.1, 0.7, -3], [1, 0, 0.2]]},
        {"suits": 2, "ranks": 3, "scoring": "0; 0"},
        {"suits": 4, "ranks": 1},  # the only trump is never led
        {"suits": 4, "ranks": 1, "trump": "NT"},  # no choice of a card is stored
        {"suits": 1, "ranks": 4},  # every card is dealt
        {"suits": 4, "ranks": 3, "trump": "AT"},
        {"suits": 3, "ranks": 3, "trump": "AT"},
        {"cards": 1, "trump": "AT", "hook": False},
        {"cards": 1},
        {"cards": 1, "trump": "NT"},
        {"cards": 1, "hook": False},
        {"cards": 1, "hook": False, "turned": "7D", "scoring": "tricks-plus-10"},
        {"cards": 1, "suits": 1, "ranks": 2},
    ],
    ids=str,
)
@pytest.mark.slow
def test_no_seat_gains_deal_by_deal(rules):
    solution = solve_lp(margin_job(**rules))
    slow = reference.evaluate(solution.rules, solution.strategy.policy, "margin")
    assert solution.values == pytest.approx(slow.values, abs=1e-10)
    assert solution.gains == pytest.approx(slow.gains, abs=1e-10)
    assert sum(slow.gains) <= FLOAT32_GAP


@pytest.mark.parametrize("scoring", ["1000 * (5 + bid); 0", "(5 + bid) / 1000000; 0"])
def test_the_size_of_the_scores_does_not_matter(scoring):
    job = margin_job(suits=3, ranks=3, scoring=scoring)
    scale = float(job.rules.scores[0][0]) / 5
    assert solve_lp(job).values[0] / scale == pytest.approx(SMALL_VALUE, abs=1e-8)


@pytest.mark.parametrize("seat", [0, 1])
def test_play_after_a_bid_never_made_is_a_best_reply(seat):
    solution = solve_lp(margin_job(suits=3, ranks=3, hook=False))
    rules, policy = solution.rules, solution.strategy.policy
    slow, mattered = reference.evaluate(rules, policy, "margin"), 0
    leads = [(card,) for card in rules.deck] if seat else [()]
    for history in (History(rules, bids, led) for bids in rules.bid_histories(2) for led in leads):
        for hand in combinations(sorted(set(rules.deck) - set(history.played)), 2):
            info = InfoSet(history, hand)
            if policy(InfoSet(History(rules, history.bids[:seat]), hand))[history.bids[seat]]:
                continue
            try:
                values = slow.action_values(info)
            except LookupError:  # the other seat never comes here either
                continue
            earned = sum(chance * values[card] for card, chance in policy(info).items())
            assert earned == pytest.approx(max(values.values()), abs=1e-6)
            mattered += earned > min(values.values()) + 0.1
    assert mattered > 10


def test_dominance_settles_a_choice_but_not_a_dilemma():
    # With one suit and no hook, the dealer's only dilemma is a lead between its two cards.
    form = TwoCardGame(Rules(2, 2, suits=1, ranks=7, hook=False), MARGIN).form
    straddles, leaves = len(list(combinations(range(7), 3))), 9
    assert 0 < len(form.dealer.parents) <= straddles * leaves


@pytest.mark.parametrize(
    ("change", "error", "reason"),
    [
        ({"rules": Rules(3, 2)}, InputError, "has 3 players"),
        ({"objective": POINTS}, InputError, "needs a zero-sum game"),
        ({"locks": {0: Lock("coin")}}, InputError, "no habits"),
        ({"rules": Rules(2, 3)}, TooLargeError, "at most 2 cards, not 3. Use fewer"),
    ],
)
def test_other_games_are_refused_with_the_reason(change, error, reason):
    with pytest.raises(error, match=reason):
        method_for(SMALL).check(replace(SMALL, **change))


def test_checking_a_job_loads_no_heavy_library():
    code = "import sys, cutthroat; sys.exit(bool({'scipy', 'numba'} & set(sys.modules)))"
    subprocess.run([sys.executable, "-c", code], check=True)


def failure(status):
    return OptimizeResult(status=status, message="Numerical trouble.", x=None)


@pytest.mark.parametrize(
    ("status", "reason"), [(1, "not solved in the time allowed"), (2, "trouble"), (4, "trouble")]
)
def test_a_failed_status_is_an_error(monkeypatch, status, reason):
    monkeypatch.setattr(highs, "linprog", lambda *args, **options: failure(status))
    with pytest.raises(InputError, match=reason):
        solve_lp(SMALL, time.monotonic() + 60)


def test_simplex_takes_over_when_the_interior_point_method_fails(monkeypatch):
    def simplex_only(*args, method, **options):
        return linprog(*args, method=method, **options) if method == "highs-ds" else failure(4)

    monkeypatch.setattr(highs, "linprog", simplex_only)
    assert solve_lp(SMALL).values[0] == pytest.approx(SMALL_VALUE, abs=1e-8)


def test_the_certificate_does_not_trust_the_solver(monkeypatch):
    def with_wrong_costs(c, **options):
        return linprog(c * np.linspace(0, 1, len(c)) ** 8, **options)

    monkeypatch.setattr(highs, "linprog", with_wrong_costs)
    solution = solve_lp(SMALL)
    slow = reference.evaluate(solution.rules, solution.strategy.policy, "margin")
    assert solution.stopped == "stalled"
    assert solution.nash_conv == pytest.approx(sum(slow.gains), abs=1e-10)


def test_no_time_at_all_is_a_plain_error():
    with pytest.raises(InputError, match="not solved in the time allowed.*cfr"):
        solve_lp(SMALL, time.monotonic())


@pytest.fixture
def children(monkeypatch):
    """Sends even a small program to a child process, and lists the processes started."""
    started, start = [], subprocess.Popen

    def record(*args, **options):
        started.append(start(*args, **options))
        return started[-1]

    monkeypatch.setattr(highs, "_WORTH_A_PROCESS", 0)
    monkeypatch.setattr(subprocess, "Popen", record)
    return started


def test_running_out_of_time_ends_the_solver(monkeypatch, children):
    monkeypatch.setattr(highs, "_CHILD", STUCK)
    with pytest.raises(InputError, match="not solved in the time allowed"):
        solve_lp(SMALL, time.monotonic() + 0.5)
    assert all(child.returncode for child in children)


def test_ctrl_c_ends_the_solver(monkeypatch, children):
    def press_ctrl_c(event):
        if isinstance(event, Progress) and event.stage == "solving":
            raise KeyboardInterrupt

    monkeypatch.setattr(highs, "_CHILD", STUCK)
    with pytest.raises(KeyboardInterrupt), within(Scope(press_ctrl_c)):
        solve_lp(SMALL)
    (child,) = children
    assert child.returncode  # killed, and waited for


def test_a_crash_of_the_solver_is_reported(monkeypatch, children):
    monkeypatch.setattr(highs, "_CHILD", "raise MemoryError")
    with pytest.raises(InputError, match="status 1: MemoryError"):
        solve_lp(SMALL)
