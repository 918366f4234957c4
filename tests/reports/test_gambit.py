"""Gambit reads the .efg files that we write, and finds in them the game that we solve."""

import io

import pytest

import cutthroat as ct
from reports.export import export_lines
from tests.support.reference import evaluate, random_policy

gambit = pytest.importorskip("pygambit")
pytestmark = pytest.mark.slow


def in_gambit(rules, objective, merge_suits=False):
    return gambit.read_efg(io.StringIO("".join(export_lines(rules, objective, "efg", merge_suits))))


@pytest.mark.parametrize(
    ("rules", "objective"),
    [
        (ct.Rules(3, suits=2, ranks=2, turned="KH", scoring="miss-penalty"), "margin"),
        (ct.Rules(2, 2, suits=2, ranks=2, scoring='5.25 + bid  # "<é\\'), "points"),
        (ct.Rules(3, suits=1, ranks=3), ct.Win([3, 0, 3])),
    ],
)
def test_random_play_is_worth_the_same_in_gambit(rules, objective):
    game = in_gambit(rules, objective)
    profile = game.mixed_behavior_profile(rational=True)
    values = [float(profile.payoffs[f"Seat {seat + 1}"]) for seat in range(rules.players)]
    assert game.is_perfect_recall
    assert values == pytest.approx(evaluate(rules, random_policy, objective).values, abs=1e-12)


def test_gambit_solves_a_game_to_our_value():
    rules = ct.Rules(2, suits=2, ranks=3, hook=False)
    theirs = gambit.nash.lp_solve(in_gambit(rules, "margin"), rational=True).equilibrium
    ours = ct.solve(rules, "margin", method="lp", cache=False)
    assert abs(ours.values[0]) > 0.1
    assert float(theirs.payoffs["Seat 1"]) == pytest.approx(ours.values[0], abs=1e-9)


def test_a_merged_tree_has_perfect_recall_and_the_whole_games_value():
    assert in_gambit(ct.Rules(2, 2, "NT", suits=3, ranks=2), "margin", True).is_perfect_recall
    rules = ct.Rules(2, suits=3, ranks=2, hook=False)
    theirs = gambit.nash.lp_solve(in_gambit(rules, "margin", True), rational=True).equilibrium
    ours = ct.solve(rules, "margin", method="lp", cache=False)
    assert abs(ours.values[0]) > 0.1
    assert float(theirs.payoffs["Seat 1"]) == pytest.approx(ours.values[0], abs=1e-6)
