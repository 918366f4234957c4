"""The model of the rest of a game, and the estimates that play to win."""

from collections import Counter

import numpy as np
import pytest

import cutthroat as ct
from gametree.winning import win_shares
from solver.analysis.standings import calibration
from solver.core.outlook import Outlook
from solver.engine import forecaster
from tests.support.reference import evaluate

slow = pytest.mark.slow


def test_an_outlook_is_the_share_of_its_remainders_that_win_and_one_point_always_helps():
    random = np.random.default_rng(0)
    remainders, totals = random.integers(0, 30, (4000, 3)), random.integers(0, 25, (100, 3))
    outlook = Outlook(remainders.astype(float))
    chances = outlook.chances(totals.astype(float))
    counted = win_shares((totals[:, None] + remainders).astype(float)).mean(axis=1)
    assert chances == pytest.approx(counted, abs=0.01)
    assert chances.sum(axis=1) == pytest.approx(1)
    assert (outlook.chances(totals + np.array([1.0, 0, 0]))[:, 0] > chances[:, 0]).all()


def test_an_outlook_takes_huge_leads_and_remainders_that_never_vary():
    totals = np.array([[1e7, 0.0], [3, 3], [0, 1]])
    assert Outlook(np.full((5, 2), 7.0)).chances(totals).tolist() == [[1, 0], [0.5, 0.5], [0, 1]]
    rare = np.zeros((4096, 2))
    rare[0, 1] = 10_000
    assert Outlook(rare).chances(totals)[0].tolist() == [1, 0]


def test_the_deal_moves_left_through_the_hands_to_come(monkeypatch):
    def only_the_dealer_scores(rules, hands, seed):
        return [[0, 0, rules.cards]] * hands

    monkeypatch.setattr(forecaster, "listed_self_play", only_the_dealer_scores)
    to_come = ct.Rules(3, 2), ct.Rules(3, 5)  # seat 1 deals next, and then seat 2
    totals = np.array([[3.0, 0, 5], [4, 0, 5], [0, 0, 4]])
    chances = forecaster.Forecaster(None).chances(totals, to_come)
    assert chances == pytest.approx(np.array([[1 / 3] * 3, [1, 0, 0], [0, 1, 0]]), abs=1e-9)


@slow
@pytest.mark.parametrize(
    "game",
    [ct.GameRules(4, hand_sizes="4..1..4"), ct.GameRules(3, "oh-hell", hand_sizes="3..1")],
    ids=["cutthroat", "oh-hell"],
)
def test_the_model_is_calibrated_on_fresh_games(game):
    tenths = calibration(game.hand_rules, 48_000)
    assert len(tenths) == 10 and max(abs(it.won - it.predicted) for it in tenths) < 0.03


@slow
def test_a_solve_with_hands_to_come_is_certified_for_its_model(monkeypatch):
    rules, win = ct.Rules(3, ranks=4), ct.Win([40, 45, 44], "2..3")
    solution = ct.solve(rules, win)
    found = evaluate(rules, solution.chances, solution.job.objective)
    assert solution.reached_target and solution.gains == pytest.approx(found.gains, abs=1e-8)
    last = ct.solve(rules, ct.Win([40, 45, 44]))
    assert last.values[0] < solution.values[0] < solution.values[1] < last.values[1]
    monkeypatch.setattr("solver.search.self_play.self_play", None)  # the samples are cached
    assert ct.solve(rules, win).values == solution.values


@slow
@pytest.mark.parametrize(
    "objective",
    [ct.Win([43, 45, 44]), ct.Win([43, 45, 44], [2]), lambda s: [max(s) - each for each in s]],
    ids=["last hand", "one to come", "function"],
)
def test_an_estimate_agrees_with_exact_advice(objective):
    ask = ct.Rules(3, ranks=5), "QS", [1], None, {1: "trump", 3: "coin"}
    exact = ct.advise(*ask, objective=objective)
    found = ct.advise(*ask, objective=objective, method="estimate", effort=0.1)
    for bid, value in exact.values.items():
        assert 0 < found.errors[bid] < 0.05
        assert found.values[bid] == pytest.approx(value, abs=4 * found.errors[bid])
    assert found.points == (exact.points and pytest.approx(exact.points, abs=0.3))


@slow
def test_an_estimate_for_a_seat_that_cannot_win_goes_by_points():
    ask = ct.Rules(3, 4), "AS KS 3H 2D"
    advice = ct.advise(*ask, objective=ct.Win([0, 50, 50]), effort=0.05)
    assert Counter(advice.values.values()) == {0.0: 5}
    assert advice.best[0] == advice.best_for_points == 2


@slow
def test_no_points_are_given_up_for_a_chance_that_is_only_the_blur():
    safe = ct.advise(ct.Rules(3), "2S", objective=ct.Win([54, 40, 40], [1]))
    assert safe.best[0] == safe.best_for_points == max(safe.policy, key=safe.policy.get) == 1
    lost = ct.advise(ct.Rules(3, 3), "AS 2H 9D", objective=ct.Win([0, 35, 35], "2..6"), effort=0.03)
    assert max(lost.values.values()) > 0 and lost.best[0] == lost.best_for_points == 1
    assert 0 < lost.point_errors[1] < 0.1
