"""Playing to win, and for users' functions, against the slow evaluator and independent values."""

import math
import random

import numpy as np
import pytest

import cutthroat as ct
from gametree.hand import History, InfoSet
from gametree.parsing import parse_cards
from solver.analysis.standings import gains_from_standings
from solver.core.solution import public_action
from solver.methods.two_card import tuning
from tests.support.paths import DATA
from tests.support.random_play import LAST_HANDS
from tests.support.reference import evaluate
from tests.support.storage import forbid_solving
from tests.support.two_card import deck

slow = pytest.mark.slow


def lopsided(scores):
    """Neither a sum over seats, nor the same for each, nor rising with a seat's own score."""
    return [
        math.sin(own + seat * scores[seat - 1] + max(scores)) for seat, own in enumerate(scores)
    ]


def spelt(by_action):
    return {public_action(action): value for action, value in by_action.items()}


def agrees_with_the_slow_evaluator(solution, objective):
    found = evaluate(solution.rules, solution.chances, objective)
    assert solution.values == pytest.approx(found.values, abs=1e-8)
    assert solution.gains == pytest.approx(found.gains, abs=1e-8)
    return found


@pytest.mark.parametrize(
    ("rules", "totals", "values", "gains"),
    LAST_HANDS,
)
def test_random_play_has_the_reference_values(rules, totals, values, gains):
    solution = ct.solve(rules, ct.Win(totals), dict.fromkeys(range(1, rules.players + 1), "random"))
    assert solution.values == pytest.approx(values, abs=1e-7)
    assert solution.gains == pytest.approx(gains, abs=1e-7)


def test_playing_for_points_or_margin_leaves_the_reference_gains():
    points, margin = (
        gains_from_standings(ct.solve(ct.Rules(3), aim), ct.Win([40] * 3))
        for aim in ("points", "margin")
    )
    assert points == pytest.approx([0.0985, 0.0222, 0.0013], abs=5e-5)
    assert margin[0] == pytest.approx(0.090, abs=5e-4)


@pytest.mark.parametrize("seed", range(12))
def test_one_card_agrees_with_the_slow_evaluator(seed):
    pick = random.Random(seed).choice
    house = {"hook": pick([True, True, False]), "scoring": pick(["cutthroat", "miss-penalty"])}
    rules = ct.Rules(2 + seed % 3, 1, pick(["S", "NT", "AT"]), pick([3, 4]), 3, **house)
    totals = [pick(range(40, 46)) for _ in range(rules.players)]
    objective = lopsided if seed % 4 == 0 else ct.Win(totals)
    solution = ct.solve(rules, objective)
    found = agrees_with_the_slow_evaluator(solution, objective)
    worst = max(max(found.bid_losses(seat).values()) for seat in range(rules.players))
    assert solution.reached_target and solution.worst_loss == pytest.approx(worst, abs=1e-8)


@slow
@pytest.mark.parametrize("players", [2, 3, 4, 5, 6, 7])
def test_one_card_is_certified_on_the_full_deck(players):
    solution = ct.solve(ct.Rules(players), ct.Win([44, 45, 43, 45, 40, 44, 46][:players]))
    assert solution.reached_target and solution.nash_conv <= solution.target == 0.0005
    assert solution.worst_loss <= (0.05 if players < 4 else 0.1) / 6
    assert sum(solution.values) == pytest.approx(1)


@slow
@pytest.mark.parametrize(
    ("rules", "objective"),
    [
        (deck(2, 4, 3), ct.Win([30, 31])),
        (deck(2, 3, 3, "NT", scoring="tricks-plus-10"), ct.Win([30, 30])),
        (deck(3, 3, 3), ct.Win([40, 45, 44])),
        (deck(3, 2, 4, "NT"), ct.Win([30, 45, 44])),
        (deck(3, 3, 3, "AT"), lopsided),
        (deck(4, 2, 4), ct.Win([44, 45, 43, 45])),
    ],
)
def test_two_cards_agree_with_the_slow_evaluator(rules, objective):
    solution = ct.solve(rules, objective)
    agrees_with_the_slow_evaluator(solution, objective)
    assert solution.reached_target


@slow
def test_two_cards_are_certified_on_the_full_deck():
    solution = ct.solve(ct.Rules(3, 2), ct.Win([40, 45, 44]))
    assert solution.reached_target and solution.nash_conv <= 0.0005
    assert solution.worst_loss <= 0.05 / 7 and solution.card_losses.costly[1] <= 0.001


@slow
@pytest.mark.parametrize("cards", [1, 2])
def test_the_linear_program_gives_two_players_the_same_value(cards):
    rules, win = ct.Rules(2, cards, ranks=4), ct.Win([30, 31])
    exact = ct.solve(rules, win, method="lp")
    assert exact.nash_conv < 1e-6
    assert ct.solve(rules, win).values == pytest.approx(exact.values, abs=0.0005)


@pytest.mark.parametrize(("seat", "total"), [(0, 0), (1, 0), (2, 0), (0, 99)])
def test_a_seat_whose_fate_is_sealed_bids_for_points(seat, total):
    rules, totals = ct.Rules(3, ranks=4), [total if each == seat else 45 for each in range(3)]
    by_points = evaluate(rules, ct.solve(rules, ct.Win(totals)).chances, "points")
    assert max(by_points.bid_losses(seat).values()) < 1e-6


@slow
@pytest.mark.parametrize("is_stored", [True, False])
@pytest.mark.parametrize("seat", [0, 2])
def test_a_seat_that_cannot_win_plays_two_cards_for_points(monkeypatch, tmp_path, seat, is_stored):
    monkeypatch.setattr(tuning, "_MAX_STORED_BYTES", 1e9 * is_stored)
    rules, win = deck(3, 3, 3), ct.Win([45 * (each != seat) for each in range(3)])
    ct.solve(rules, win).save(tmp_path / "saved")
    solution = ct.load(tmp_path / "saved")
    assert solution.strategy.profile.answers_on_demand != is_stored
    agrees_with_the_slow_evaluator(solution, win)
    assert evaluate(rules, solution.chances, "points").gains[seat] < 0.01


@pytest.mark.parametrize(
    ("rules", "hand", "bids", "played"),
    [
        (ct.Rules(3, ranks=3), "KS", (), ""),
        (ct.Rules(3, ranks=3), "QS", (1,), ""),
        pytest.param(deck(3, 3, 3), "KS AH", (), "", marks=slow),
        pytest.param(deck(3, 3, 3), "KS QH", (1, 1, 1), "AD", marks=slow),
    ],
)
def test_advice_gives_the_chance_and_the_points_of_each_action(rules, hand, bids, played):
    habits, info = (
        {2: "coin", 3: "coin"},
        InfoSet(History(rules, bids, parse_cards(played)), tuple(sorted(parse_cards(hand)))),
    )
    habits = {1: "coin"} | habits if bids else habits
    for totals in [40, 45, 44], [0, 0, 99]:
        win = ct.Win(totals)
        policy = ct.solve(rules, win, habits).chances
        advice = ct.advise(rules, hand, bids, played, habits, objective=win)
        values, points = (
            evaluate(rules, policy, aim).action_values(info) for aim in (win, "points")
        )
        assert advice.values == pytest.approx(spelt(values), abs=1e-8)
    # With the game decided, the best play for the win is the best for points.
    assert advice.points == pytest.approx(spelt(points), abs=1e-8)
    assert advice.tie and advice.best[0] == advice.best_for_points


@pytest.mark.parametrize("rules", [ct.Rules(3, ranks=4), pytest.param(deck(3, 3, 3), marks=slow)])
@pytest.mark.parametrize("others", ["adapt", "fixed"])
def test_a_response_leaves_its_seat_nothing_to_gain(rules, others):
    win = ct.Win([45, 44, 44])
    response = ct.respond(rules, {1: "coin"}, 3, others, objective=win)
    found = agrees_with_the_slow_evaluator(response.solution, win)
    assert found.gains[2] <= 0.0005 < found.gains[0]


def test_a_function_that_is_margin_gives_its_values():
    def margin(scores):
        return np.array(scores) * 1.5 - sum(scores) / 2

    own, usual = (ct.solve(ct.Rules(3), aim, target=1e-5) for aim in (margin, "margin"))
    assert own.objective == "custom" and own.values == pytest.approx(usual.values, abs=1e-6)


def test_the_cache_tells_objectives_apart_by_what_they_pay(monkeypatch):
    rules = ct.Rules(3, ranks=3)
    aims = [lambda s, top=top: [min(each, top) for each in s] for top in (5, 4)]
    aims += [ct.Win([0, 1, 0]), ct.Win([1, 0, 0])]
    values = [tuple(ct.solve(rules, aim).values) for aim in aims]
    assert len(set(values)) == len(aims)
    forbid_solving(monkeypatch)
    assert tuple(ct.solve(rules, lambda s: np.minimum(s, 5)).values) == values[0]


@pytest.mark.parametrize(
    ("name", "objective", "hand"),
    [
        ("one-card-win", "win", "KS"),
        ("one-card-custom", "custom", "KS"),
        ("two-card-win", "win", "KS AH"),
    ],
)
def test_version_4_opens_with_its_payoffs_and_needs_no_function_or_model(name, objective, hand):
    solution = ct.load(DATA / f"v4-{name}.solution")
    assert solution.objective == objective and sum(solution.policy(hand).values()) == pytest.approx(
        1
    )
    agrees_with_the_slow_evaluator(solution, solution.job.objective)


def test_too_large_a_table_is_refused_before_any_payoff_is_asked_for():
    def unused(scores):
        raise AssertionError

    for rules in ct.Rules(14), ct.Rules(10, 2):
        with pytest.raises(ct.TooLargeError):
            ct.solve(rules, unused)
