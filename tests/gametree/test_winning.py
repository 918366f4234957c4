import pickle
from fractions import Fraction

import numpy as np
import pytest

import cutthroat as ct
from gametree.game.standings import Standings

THREE = ct.Rules(3)


def test_the_highest_total_wins_and_a_tie_is_shared():
    win = ct.Win([40, 45, 44])
    assert THREE.payoffs([1, 1, 1], [1, 0, 0], win) == (1, 0, 0)
    assert THREE.payoffs([0, 1, 1], [0, 0, 1], win) == (0, 0, 1)
    assert ct.Rules(3, hook=False).payoffs([0, 1, 0], [0, 0, 1], win) == (0.5, 0.5, 0)
    level = ct.Rules(3, scoring="0").payoffs([0, 0, 0], [0, 0, 1], ct.Win([0.3, 0.1 + 0.2, 0.3]))
    assert level == (Fraction(1, 3),) * 3


@pytest.mark.parametrize(
    "scores",
    [
        "40,-5,44.5",
        " 40, -5, 44.5, ",
        "40 \N{MINUS SIGN}5 +44.5",
        "[40;-5;44.5]",
        np.array([40, -5, 44.5]),
    ],
)
def test_scores_are_read_as_people_type_them(scores):
    assert ct.Win(scores) == ct.Win([40, -5, 44.5])


@pytest.mark.parametrize(
    "to_come", ["2..4", "2,3,4", "2 to 4", [2, 3, 4], range(2, 5), np.arange(2, 5)]
)
def test_hands_to_come_are_read_as_a_schedule_is(to_come):
    assert ct.Win([0, 0], to_come).to_come == (2, 3, 4)


@pytest.mark.parametrize(
    ("objective", "cause"),
    [
        (lambda: ct.Win([40, 45]), "3 players, but 2 scores were given"),
        (lambda: ct.Win(40, 45, 44), "Give the scores as a list"),
        (lambda: ct.Win("40,,45"), "'' is not a number"),
        (lambda: ct.Win("40,x,45"), "'x' is not a number"),
        (lambda: ct.Win("40,5;41;42"), "mix ; and ,"),
        (lambda: ct.Win([40, float("nan"), 1]), "not a finite number"),
        (lambda: ct.Win({1: 40, 2: 45, 3: 44}), "Give the scores as a list"),
        (lambda: ct.Win([1e30, 0, 0]), "must lie within"),
        (lambda: ct.Win([0, 0, 0], "2..x"), "is not a hand size"),
        (lambda: ct.Win([0, 0, 0], [2, 18]), "Hand 2 of those to come: 3 hands of 18 need 54"),
        (lambda: ct.Win([0, 0, 0], [2], "S,H"), "more trumps to come"),
        (lambda: "win", "needs each seat's total so far"),
        (lambda: ct.Win, "needs each seat's total so far"),
        (lambda: lambda scores: scores[:2], "a list of 3 numbers"),
        (lambda: lambda scores: sum(scores), "a list of 3 numbers"),
        (lambda: lambda scores: [scores] * 3, "a list of 3 numbers"),
        (lambda: lambda scores: dict(enumerate(scores)), "a list of 3 numbers"),
        (lambda: lambda scores: np.full(3, np.nan), "finite number"),
        (lambda: lambda scores: [10**400] * 3, "must lie within"),
        (lambda: lambda scores: [1 / s for s in scores], r"failed on the scores \[.*ZeroDivision"),
    ],
)
def test_a_bad_objective_gets_one_clear_message(objective, cause):
    with pytest.raises(ct.InputError, match=cause):
        ct.solve(THREE, objective())


def test_hands_to_come_have_no_payoffs_without_their_model():
    with pytest.raises(ct.InputError, match="need a model"):
        THREE.payoffs([0, 0, 0], [1, 0, 0], ct.Win([0, 0, 0], "2..3"))


@pytest.mark.parametrize(
    ("rules", "given", "trumps"),
    [
        (ct.Rules(3, trump="C"), None, ["D", "NT", "S", "H"]),
        (ct.Rules(3, trump="H", suits=2), None, ["NT", "S", "H", "NT"]),
        (ct.Rules(3, trump="AT"), None, ["AT"] * 4),
        (ct.Rules(3, turned="7H"), None, ["H"] * 4),
        (ct.Rules(3), "NT,D", ["NT", "D", "NT", "D"]),
    ],
)
def test_the_trumps_to_come_follow_on(rules, given, trumps):
    to_come = Standings.of(ct.Win([0, 0, 0], "2..5", given), rules).to_come
    assert [hand.trump for hand in to_come] == trumps
    assert all(bool(hand.turned) == bool(rules.turned) for hand in to_come)


def test_the_hands_to_come_keep_the_house_rules():
    house = {"hook": False, "free_lead": True, "scoring": "miss-penalty", "ranks": 6}
    (hand,) = Standings.of(ct.Win([0, 0, 0], 4), ct.Rules(3, **house)).to_come
    assert hand == ct.Rules(3, 4, "H", **house)


def test_a_scoring_function_serves_larger_hands_to_come_and_the_rules_still_pickle():
    rules = ct.Rules(3, scoring=lambda bid, tricks: (10 + bid) * (bid == tricks))
    (hand,) = Standings.of(ct.Win([0, 0, 0], 4), rules).to_come
    assert hand == ct.Rules(3, 4, "H", scoring="ten-plus-bid")
    assert pickle.loads(pickle.dumps(rules)) == rules
