"""Estimates for a forehead hand at any table."""

from itertools import permutations
from random import Random

import numpy as np
import pytest

import cutthroat as ct
from gametree.forehead import Guesses, winning_seats
from gametree.hand import History, State
from gametree.objective import MARGIN, POINTS
from solver.forehead.estimate import ForeheadModel
from solver.forehead.quick import winning_cards
from solver.search.self_play import self_play
from tests.support.whole_tree import SeatValues


@pytest.mark.parametrize("deck", [{}, {"trump": "NT"}, {"trump": "AT"}, {"turned": "9H"}])
def test_tricks_in_arrays_follow_the_rules(deck):
    rules, random = ct.Rules(5, forehead=True, **deck), Random(1)
    for _ in range(150):
        deal, leader, seat = (
            random.sample(range(len(rules.deck)), 5),
            *random.choices(range(5), k=2),
        )
        trick = [rules.deck[card] for card in deal[leader:] + deal[:leader]]
        assert winning_seats(rules, deal, leader) == (leader + rules.trick_winner(trick)) % 5
        guesses = Guesses(rules, seat, seen := deal[:seat] + deal[seat + 1 :])
        tried = (guesses.possible & guesses.wins(leader)).sum()
        assert winning_cards(rules, seat, seen, leader) == tried


@pytest.mark.slow
@pytest.mark.parametrize(
    ("house", "objective", "habits"),
    [
        ({}, POINTS, None),
        ({"first_lead": "highest-bid"}, POINTS, {3: "coin"}),
        ({"first_lead": "dealer", "bidding": "together"}, MARGIN, {1: "coin"}),
    ],
)
def test_advice_and_self_play_agree_with_the_slow_evaluator(house, objective, habits):
    """With three players, no bid that a seat hears is in doubt."""
    rules = ct.Rules(3, suits=2, ranks=3, forehead=True, **house)
    model = ForeheadModel(rules, objective, habits)
    payoffs = objective.pay(model.scores(3000, seed=1))
    for seat in range(3):
        slow = SeatValues(rules, model.chances, objective, seat)
        error = payoffs[:, seat].std() / len(payoffs) ** 0.5
        assert abs(payoffs[:, seat].mean() - slow.value) < 4 * error
        for turn in (turn for turn in slow.worths if turn.sees_others):
            assert model.advise(turn, 0, 1).values == pytest.approx(slow.worths[turn])


def test_the_first_three_seats_get_the_exact_advice():
    rules = ct.Rules(4, suits=3, ranks=2, forehead=True)
    for seen in list(permutations(rules.deck, 3))[::9]:
        for bids in (), (0,), (0, 0):
            exact, rough = (ct.advise(rules, seen, bids, method=it) for it in ("exact", "estimate"))
            assert rough.is_estimate and not exact.is_estimate
            assert rough.values == pytest.approx(exact.values)


def test_a_bot_bids_the_same_whatever_its_own_card():
    rules = ct.Rules(6, forehead=True)
    model, (*others, _) = ForeheadModel(rules), Random(3).sample(rules.deck, 6)
    moves = set()
    for own in set(rules.deck) - set(others):
        hands = tuple((card,) for card in [*others[:3], own, *others[3:]])
        moves.add(model.choose(State(History(rules, (0, 0, 0)), hands).info_set, 1, 1))
    assert len(moves) == 1


def test_the_self_play_behind_winning_chances_honours_the_rule():
    rules = ct.Rules(3, forehead=True)
    scores, exact = self_play(rules, 20_000, 1)[:, :2], ct.solve(rules).values[:2]
    errors = scores.std(axis=0) / len(scores) ** 0.5
    assert (abs(scores.mean(axis=0) - np.array(exact, float)) < 4 * errors).all()
